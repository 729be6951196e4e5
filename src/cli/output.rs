//! All that a subcommand writes. No control character gets through but dcg's own styles, which are dropped where
//! colour is off. A failed write is an error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::Serialize;
use serde_json::Value;

use super::{ErrorCode, Exit, Failure, Globals, OutputFormat};
use crate::model::text::printable;

/// Of every report that does not state its own.
const SCHEMA_VERSION: u32 = 1;
const STYLE_START: &str = "\x1b[";

static IS_JSON_ONE_LINE: AtomicBool = AtomicBool::new(false);

/// A JSON object, with `schema_version` before its own fields.
#[derive(Serialize)]
pub(crate) struct Versioned<T> {
    schema_version: u32,
    #[serde(flatten)]
    fields: T,
}

impl<T> Versioned<T> {
    pub(crate) fn new(fields: T) -> Self {
        Self { schema_version: SCHEMA_VERSION, fields }
    }
}

/// Settles how JSON is laid out, for the rest of the process.
pub(super) fn lay_out_for(format: OutputFormat) {
    IS_JSON_ONE_LINE.store(format.is_one_line(), Ordering::Relaxed);
}

/// Prints a line on standard output.
pub(crate) fn print(line: impl Display) -> Result<(), Failure> {
    writeln!(anstream::stdout(), "{}", harmless(&line.to_string())).map_err(unwritten)
}

/// Prints a line on standard error. Nobody could be told if that fails.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{}", harmless(&line.to_string()));
}

/// Tells of something that does not stop the subcommand. A robot's standard error stays empty.
pub(crate) fn warn(problem: impl Display, globals: &Globals) {
    if !globals.robot {
        tell(format_args!("warning: {}", printable(&problem.to_string())));
    }
}

/// Prints a report. An object gets a `schema_version` if it has none.
pub(crate) fn print_json(report: &impl Serialize) -> Result<(), Failure> {
    match serde_json::to_value(report) {
        Ok(Value::Object(fields)) if !fields.contains_key("schema_version") => print_document(&Versioned::new(report)),
        _ => print_document(report),
    }
}

/// Prints JSON whose fields someone else has laid down, such as SARIF.
pub(crate) fn print_document(value: &impl Serialize) -> Result<(), Failure> {
    let is_one_line = IS_JSON_ONE_LINE.load(Ordering::Relaxed);
    let text = if is_one_line { serde_json::to_string(value) } else { serde_json::to_string_pretty(value) };
    let text = text.map_err(|error| Failure::new(ErrorCode::Io, error))?;
    writeln!(io::stdout(), "{}", harmless_json(&text)).map_err(unwritten)
}

/// Says what a subcommand did: in words, or as JSON with these facts.
pub(crate) fn done(message: &str, mut facts: Value, globals: &Globals) -> Exit {
    if globals.is_json() {
        facts["message"] = message.into();
        print_json(&facts)?;
    } else if !globals.quiet {
        print(printable(message))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// The same JSON, with the control characters escaped that JSON lets stand in a string: DEL, C1 and those that reorder text.
pub(crate) fn harmless_json(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        let mut bytes = [0; 4];
        let text: &str = character.encode_utf8(&mut bytes);
        if character < '\x7f' || printable(text) == text {
            safe.push(character);
        } else {
            safe.push_str(&format!("\\u{:04x}", u32::from(character)));
        }
    }
    safe
}

fn harmless(text: &str) -> String {
    let mut pieces = text.split(STYLE_START);
    let mut safe = printable(pieces.next().unwrap_or_default()).into_owned();
    for piece in pieces {
        let is_style = piece.split_once('m').is_some_and(|(code, _)| is_own_style(code));
        safe.push_str(&if is_style { STYLE_START.into() } else { printable(STYLE_START) });
        safe.push_str(&printable(piece));
    }
    safe
}

/// Reset, bold, faint, underline and the colours of text. None of them hides anything.
fn is_own_style(code: &str) -> bool {
    matches!(code.parse::<u8>(), Ok(0..=4 | 31..=36 | 90..=97))
}

fn unwritten(error: io::Error) -> Failure {
    Failure::io("cannot write to standard output", &error)
}
