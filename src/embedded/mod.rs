//! Code in other languages to a list of effects. It never calls back into the shell analyzer.
