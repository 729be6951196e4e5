//! Writing to the terminal. Styles are dropped where colour is off, and a failed write is an error.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use super::{Code, Failure};

/// Prints a line on standard output.
pub fn print(line: impl Display) -> Result<(), Failure> {
    writeln!(anstream::stdout(), "{line}").map_err(|error| Failure::io("cannot write to standard output", &error))
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    let text = serde_json::to_string_pretty(value).map_err(|error| Failure::new(Code::Io, error))?;
    writeln!(io::stdout(), "{text}").map_err(|error| Failure::io("cannot write to standard output", &error))
}

/// Prints a line on standard error. Nobody could be told if that fails.
pub fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}
