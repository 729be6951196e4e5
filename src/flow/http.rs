//! The HTTP requests that a client's words describe.

use super::programs::Run;
use super::state::State;
use super::{Flow, Scope, Step};
use crate::packs::schema::HttpReading;

impl Flow<'_> {
    pub fn send_requests(
        &mut self,
        _reading: &HttpReading,
        _run: &Run<'_>,
        _state: &mut State,
        _scope: &Scope,
    ) -> Step<()> {
        Ok(())
    }
}
