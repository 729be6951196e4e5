//! For a review: the values that come from outside a script, and may be empty.

use super::ARGUMENTS;
use crate::model::{Cause, Emptiness, Span, Word};
use crate::packs::names::ShellList;

/// An unknown value that may be empty.
pub(crate) fn maybe_empty(cause: Cause, name: &str, span: Span) -> Word {
    let mut word = Word::unknown(span);
    word.note_expansion(Some(name), span, Some(Emptiness::new(cause, Some(name), span)));
    word
}

/// The value of a variable that the script has not set.
pub(crate) fn from_outside(name: &str, span: Span) -> Word {
    match name {
        ARGUMENTS => maybe_empty(Cause::MissingArgument, name, span),
        // A table is also filled by keys that are not known.
        _ if name.ends_with(']') => Word::unknown(span),
        _ if !name.bytes().any(|byte| byte.is_ascii_lowercase()) && ShellList::AlwaysSet.holds(name) => {
            Word::unknown(span)
        }
        _ => maybe_empty(Cause::Unset, name, span),
    }
}
