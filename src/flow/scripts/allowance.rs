//! A project's own scripts get a share of the budget, so that a large build does not stop at a limit.
//!
//! What such a script has shown by then still counts, and the rest of its files is [skimmed](super::skim).

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Word, path};
use crate::world::Tracking;

/// The part of the remaining steps that one script may take, with all that it calls.
const SHARE: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    last_step: usize,
    /// The script's index in the trace's sources. What it has led to comes after it.
    first_source: usize,
}

/// For each file that git has been asked about, whether it is the project's own.
#[derive(Default)]
pub(crate) struct Ownership(RefCell<BTreeMap<String, bool>>);

impl Flow<'_> {
    /// Runs the followed file that is the source at `first_source`.
    pub(crate) fn within_allowance(
        &mut self,
        first_source: usize,
        scope: &Scope,
        run: impl FnOnce(&mut Self) -> Step<()>,
    ) -> Step<()> {
        if self.allowance.is_some() {
            return run(self);
        }
        let last_step = self.charged_steps() + self.limits.steps.saturating_sub(self.charged_steps()) / SHARE;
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
        self.skim_files(first_source, scope)
    }

    pub(crate) fn has_used_its_allowance(&mut self) -> bool {
        self.allowance.is_some_and(|allowance| self.charged_steps() > allowance.last_step) && self.gives_up_following()
    }

    /// Whether the script being followed should stop here. One that is not the project's own goes on.
    pub(crate) fn gives_up_following(&mut self) -> bool {
        let Some(allowance) = self.allowance else { return false };
        self.allowance = Some(Allowance { last_step: usize::MAX, ..allowance });
        self.are_the_projects(allowance.first_source)
    }

    /// Whether git has the file as it is, or ignores it as generated.
    pub(crate) fn is_the_projects(&self, file: &str) -> bool {
        let ask_git = || matches!(self.this_machine.tracking(file), Some(Tracking::Clean | Tracking::Ignored));
        *self.ownership.0.borrow_mut().entry(file.to_owned()).or_insert_with(ask_git)
    }

    /// All that a review reads is the project's own.
    pub(crate) fn is_the_projects_source(&self, source: usize) -> bool {
        let file = self.trace.sources.get(source).and_then(|source| source.path.as_ref());
        self.is_review() || file.is_some_and(|file| self.is_the_projects(&path::join(&self.request.cwd, file)))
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

    fn skim_files(&mut self, first_source: usize, scope: &Scope) -> Step<()> {
        let mut scope = scope.clone();
        scope.route.committed = true;
        for index in self.distinct_files(first_source).map(|(_, index)| index).collect::<Vec<_>>() {
            let text = Word::whole(index, &self.trace.sources[index].text).without_marks().with_unix_line_ends();
            match self.coverage.language(index) {
                Some(language) => self.skim(&text, language, &scope)?,
                None => self.leave_unparsed(text, &State::new(&self.request.cwd), &scope)?,
            }
        }
        Ok(())
    }
}
