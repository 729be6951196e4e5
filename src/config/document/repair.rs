//! Parses TOML around its syntax errors.
//!
//! A bad statement is not dropped but replaced by a marker, so that an exception whose expiry
//! cannot be read does not become one without an expiry. The `toml` crate's `DeTable::parse_recoverable` does just
//! that: given `expires_at "2020-01-01"`, version 1 drops the key, and every table after it.

use std::ops::Range;

use toml_edit::{Document, Key, Table};

use super::Fault;

/// Stands in for a value that could not be read.
pub(crate) const UNREADABLE: &str = "\u{FDD0}unreadable";
const MAX_REPAIRS: usize = 50;
/// Each repair parses the file again.
const MAX_PARSED_BYTES: usize = 4 * 1024 * 1024;

pub(crate) struct Repaired {
    pub table: Option<Table>,
    pub lines: Lines,
    pub faults: Vec<Fault>,
}

/// Where each line of the user's file starts in the parsed text.
pub(crate) struct Lines(Vec<usize>);

pub(crate) fn parse(text: &str) -> Repaired {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let mut faults: Vec<Fault> = Vec::new();
    let mut repairs = 0;
    loop {
        let starts = Lines::of(&lines);
        let error = match Document::parse(lines.join("\n")) {
            Ok(document) => return Repaired { table: Some(document.into_table()), lines: starts, faults },
            Err(error) => error,
        };
        let line = starts.at(error.span()).max(1);
        let gives_up = repairs >= MAX_REPAIRS || repairs * text.len() >= MAX_PARSED_BYTES;
        repairs += 1;
        let blamed = if gives_up { None } else { replace_statement(&mut lines, line - 1) };
        let Some(blamed) = blamed else {
            faults.push(Fault::new(line, format!("invalid TOML, so none of the file applies: {}", error.message())));
            return Repaired { table: None, lines: starts, faults };
        };
        if faults.iter().all(|fault| fault.line != blamed + 1) {
            faults.push(Fault::new(blamed + 1, format!("invalid TOML: {}", error.message())));
        }
    }
}

impl Lines {
    fn of(lines: &[String]) -> Self {
        Self(lines.iter().scan(0, |at, line| Some(std::mem::replace(at, *at + line.len() + 1))).collect())
    }

    pub(crate) fn at(&self, span: Option<Range<usize>>) -> usize {
        span.map_or(0, |span| self.0.partition_point(|&start| start <= span.start))
    }
}

/// Replaces what failed at a line, and gives the line to blame. `None` if nothing is left to replace.
fn replace_statement(lines: &mut [String], failed: usize) -> Option<usize> {
    let statement_at = |line: usize| {
        let first = (0..=line).rfind(|&at| starts_statement(&lines[at])).unwrap_or(0);
        first..(line + 1..lines.len()).find(|&at| starts_statement(&lines[at])).unwrap_or(lines.len())
    };
    let parses = |range: Range<usize>| Document::parse(lines[range].join("\n")).is_ok();
    lines.get(failed)?;
    let mut statement = statement_at(failed);
    // An unclosed list is noticed only where the next statement starts.
    if statement.start == failed && failed > 0 && !parses(statement_at(failed - 1)) && parses(statement.clone()) {
        statement = statement_at(failed - 1);
    }
    let (first, line) = (statement.start, lines.get(failed)?.trim());
    let is_inside = failed > first && statement.contains(&failed) && !line.is_empty();
    let (marker, stray) = (format!("\"{UNREADABLE}\""), format!("\"{UNREADABLE}{failed}\" = \"{UNREADABLE}\""));
    let (replaced, replacement) = if is_inside && parses(first..failed) {
        (failed..failed + 1, stray)
    } else if is_inside && line.starts_with(['{', '"', '\'']) && !line.contains(UNREADABLE) {
        (failed..failed + 1, format!("{marker},"))
    } else if lines[first].trim_start().starts_with('[') {
        // Its keys must not fall to the table before. A sub-table may have held that table's conditions.
        let before = if lines[first].trim_start().starts_with("[allow.") { stray.as_str() } else { "" };
        (first..first + 1, format!("{before}\n[\"{UNREADABLE}{first}\"]"))
    } else {
        let key = key_of(&lines[first]).filter(|_| !lines[first].contains(UNREADABLE) && !parses(statement.clone()));
        (statement, key.map_or(stray, |key| format!("{key}= {marker}")))
    };
    if lines[replaced.start] == replacement {
        return None;
    }
    lines[replaced.clone()].fill(String::new());
    lines[replaced.start] = replacement;
    Some(if is_inside { failed } else { replaced.start })
}

fn starts_statement(line: &str) -> bool {
    line.trim_start().starts_with('[') || key_of(line).is_some()
}

fn key_of(line: &str) -> Option<&str> {
    line.split_once('=').map(|(key, _)| key).filter(|key| Key::parse(key).is_ok())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    /// The document without the stand-ins for whole statements, and the lines of its errors.
    fn read(text: &str) -> (Value, Vec<usize>) {
        fn tidy(value: &mut Value) {
            if let Value::Object(fields) = value {
                fields.retain(|key, _| !key.starts_with(super::UNREADABLE));
                fields.values_mut().for_each(tidy);
            }
        }
        let (node, faults) = crate::config::document::parse(text);
        let mut value = node.to_json();
        tidy(&mut value);
        (value, faults.iter().map(|fault| fault.line).collect())
    }

    #[test]
    fn only_the_broken_part_is_lost() {
        let cases = [
            ("a = 1\nb = oops\nc = 3", json!({"a": 1, "b": null, "c": 3}), vec![2]),
            ("a = \"open\nb = 2", json!({"a": null, "b": 2}), vec![1]),
            ("a = [1, 2\nb = 2", json!({"a": null, "b": 2}), vec![1]),
            ("a = [\n\"x\",\n\"\\s\",\n\"y\",\n]\nb = 2", json!({"a": ["x", null, "y"], "b": 2}), vec![3]),
            ("a = 1\nstray words\nb = 2", json!({"a": 1, "b": 2}), vec![2]),
            ("stray words\nb = 2", json!({"b": 2}), vec![1]),
            ("a = 1\na = 2\nb = 2", json!({"a": 1, "b": 2}), vec![2]),
            ("[t]\na = 1\n[u\nb = 2\n[v]\nc = 3", json!({"t": {"a": 1}, "v": {"c": 3}}), vec![3]),
            ("[t]\na = 1\n[t]\nb = 2", json!({"t": {"a": 1}}), vec![3]),
            ("[t]\n<<<<<<< HEAD\na = 1\n=======\n>>>>>>> main", json!({"t": {"a": 1}}), vec![2, 4, 5]),
            ("a = 1\nb = [", json!({"a": 1, "b": null}), vec![2]),
        ];
        for (text, value, lines) in cases {
            assert_eq!(read(text), (value, lines), "{text}");
        }
    }
}
