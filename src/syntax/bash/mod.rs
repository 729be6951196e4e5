//! Bash and zsh. tree-sitter-bash loses commands and can crash on raw text, so it never sees any.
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
mod zsh;

use super::tree::{Parsed, Word};
use crate::model::{self, Language, Limits, Unfinished};
use scanner::{Closer, Scanner, Totals};

pub(crate) fn parse(code: &model::Word, language: Language, limits: &Limits) -> Result<Parsed, Unfinished> {
    let mut report = Totals::new(language);
    let script = Scanner::new(code, limits, &mut report).script(Closer::End)?;
    Ok(Parsed { script, ..report.parsed })
}

/// Reads text in which only `$`, backticks and backslashes are special.
pub(crate) fn parse_expandable(text: &model::Word, language: Language, limits: &Limits) -> Result<Word, Unfinished> {
    Scanner::new(text, limits, &mut Totals::new(language)).expandable_text(text)
}
