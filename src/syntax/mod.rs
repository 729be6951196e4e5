//! Shell text to a typed tree.

mod bash;
mod cmd;
mod outline;
mod powershell;
pub(crate) mod tree;
pub(crate) mod windows;

pub(crate) use bash::parse_expandable;
pub use outline::{Outline, outline};

use crate::model::{self, Language, Limits, Unfinished};
use tree::Parsed;

/// Reads `code` in a shell language. Only a limit stops it: what is not valid is kept as `unread`.
pub fn parse(code: &model::Word, language: Language, limits: &Limits) -> Result<Parsed, Unfinished> {
    match language {
        Language::PowerShell => powershell::parse(code, limits),
        Language::Cmd => cmd::parse(code, limits),
        _ => bash::parse(code, language, limits),
    }
}
