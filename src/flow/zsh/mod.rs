//! Where zsh runs the same text otherwise than bash.

mod builtins;
mod modifiers;
mod parameters;

pub(crate) use builtins::{Builtin, find};

use super::state::{NameNote, State, Values};

/// Notes an assignment, and says whether the variable is an array after it.
pub(crate) fn note_array(name: &str, is_array: bool, adds: bool, state: &mut State) -> bool {
    let key = NameNote::Array.key(name);
    let was_array = state.variables.contains_key(&key);
    if is_array && !was_array {
        state.assign(&key, Values::one(Vec::new()));
    } else if was_array && !is_array && !adds {
        state.forget(&key);
    }
    is_array || (was_array && adds)
}
