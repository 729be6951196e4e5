//! Make recipes and package.json scripts.

use super::programs::Run;
use super::state::State;
use super::{Flow, Scope, Step};
use crate::packs::schema::Behaviour;

impl Flow<'_> {
    pub fn make(&mut self, _run: &Run<'_>, _state: &mut State, _scope: &Scope) -> Step<()> {
        Ok(())
    }

    pub fn package_script(
        &mut self,
        _behaviour: &Behaviour,
        _run: &Run<'_>,
        _state: &mut State,
        _scope: &Scope,
    ) -> Step<()> {
        Ok(())
    }
}
