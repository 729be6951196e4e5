//! Shell text to a typed tree.

mod bash;
mod outline;
pub mod tree;

pub use outline::{Node, outline};

use crate::model::{self, Language, Limits, Unfinished};
use tree::Parsed;

/// Reads `code` in a shell language. Only a limit stops it: what is not valid is kept as `unread`.
pub fn parse(code: &model::Word, _language: Language, limits: &Limits) -> Result<Parsed, Unfinished> {
    bash::parse(code, limits)
}
