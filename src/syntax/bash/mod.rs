//! Bash. tree-sitter-bash loses commands and can crash on raw text, so it never sees any.
//!
//! A scan reads words, redirects and heredocs, and leaves a flat list of tokens. Every run of plain
//! commands is then masked as `z`, and tree-sitter nests the keywords around them.

mod braces;
mod commands;
mod dollar;
mod keywords;
mod nesting;
mod redirects;
mod scanner;
mod tokens;
mod words;

use super::tree::Parsed;
use crate::model::{self, Limits, Unfinished};
use scanner::{Closer, Report, Scanner};

pub fn parse(code: &model::Word, limits: &Limits) -> Result<Parsed, Unfinished> {
    let mut report = Report::default();
    let script = Scanner::new(code, limits, &mut report).script(Closer::End)?;
    Ok(Parsed { script, ..report.parsed })
}
