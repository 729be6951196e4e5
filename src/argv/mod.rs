//! Words to a parsed invocation, by the grammar of the program.

mod described;
mod lookup;
mod matching;
mod reader;
mod select;

pub(crate) use described::is_described;
pub(crate) use lookup::{Library, Program, program_among};
pub(crate) use matching::words_match;
pub(crate) use reader::{Reading, other_readings, read};
pub(crate) use select::select;
