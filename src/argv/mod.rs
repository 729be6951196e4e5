//! Words to a parsed invocation, by the grammar of the program.
