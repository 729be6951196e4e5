//! Turns the effects of code in other languages into segments and actions.

use super::shells::Code;
use super::state::State;
use super::{Flow, Scope, Step};

impl Flow<'_> {
    pub fn run_embedded(&mut self, _code: &Code<'_>, _state: &mut State, _scope: &Scope) -> Step<()> {
        Ok(())
    }
}
