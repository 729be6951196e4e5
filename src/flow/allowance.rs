//! A project's own scripts get a share of the budget, so that a large build does not stop at a limit.
//!
//! What such a script has shown by then still counts, and the regex fallback reads all of its files.

use std::collections::BTreeMap;

use super::launch::Launch;
use super::state::State;
use super::{Flow, Scope, Step};
use crate::model::{Effect, Role, Word, path};
use crate::world::Tracking;

/// The part of the remaining steps that one script may take, with all that it calls.
const SHARE: usize = 3;

#[derive(Clone, Copy)]
pub struct Allowance {
    last_step: usize,
    /// The script's index in the trace's sources. What it has led to comes after it.
    first_source: usize,
}

impl Flow<'_> {
    /// Runs the followed file that is the source at `first_source`.
    pub fn within_allowance(
        &mut self,
        first_source: usize,
        scope: &Scope,
        run: impl FnOnce(&mut Self) -> Step<()>,
    ) -> Step<()> {
        if self.allowance.is_some() {
            return run(self);
        }
        let last_step = self.steps + self.limits.steps.saturating_sub(self.steps) / SHARE;
        self.allowance = Some(Allowance { last_step, first_source });
        let (following, sinks, calls, jumps) =
            (self.following.len(), self.sinks.len(), self.calls.depth(), self.jumps.clone());
        let result = run(self);
        self.allowance = None;
        if result.is_ok() || self.started.elapsed() > self.limits.time || !self.are_the_projects(first_source) {
            return result;
        }
        self.following.truncate(following);
        self.sinks.truncate(sinks);
        self.calls.unwind_to(calls);
        self.jumps = jumps;
        self.leave_to_the_fallback(first_source, scope)
    }

    /// Whether the script being followed should stop here. One that is not the project's own goes on.
    pub fn has_used_its_allowance(&mut self) -> bool {
        let Some(allowance) = self.allowance.filter(|allowance| self.steps > allowance.last_step) else { return false };
        self.allowance = Some(Allowance { last_step: usize::MAX, ..allowance });
        self.are_the_projects(allowance.first_source)
    }

    /// Whether git has the file as it is, or ignores it as generated.
    pub fn is_the_projects(&self, file: &str) -> bool {
        matches!(self.this_machine.tracking(file), Some(Tracking::Clean | Tracking::Ignored))
    }

    fn are_the_projects(&self, first_source: usize) -> bool {
        self.distinct_files(first_source).all(|(file, _)| self.is_the_projects(&path::join(&self.request.cwd, file)))
    }

    /// Each file from a source on, once, with its index.
    fn distinct_files(&self, first_source: usize) -> impl Iterator<Item = (&str, usize)> {
        let sources = self.trace.sources.iter().enumerate().skip(first_source).rev();
        let files = sources.filter_map(|(index, source)| Some((source.path.as_deref()?, index)));
        files.collect::<BTreeMap<_, _>>().into_iter()
    }

    fn leave_to_the_fallback(&mut self, first_source: usize, scope: &Scope) -> Step<()> {
        let mut scope = scope.with_role(Role::Regex);
        scope.route.committed = true;
        let state = State::new(&self.request.cwd);
        for index in self.distinct_files(first_source).map(|(_, index)| index).collect::<Vec<_>>() {
            let text = Word::whole(index, &self.trace.sources[index].text);
            let segment = self.add_segment(&Launch::program(Vec::new(), text.span), &state, &scope)?;
            self.add_action(segment, scope.route.language.name(), Effect::Unparsed(text));
        }
        Ok(())
    }
}
