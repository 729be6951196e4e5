//! A costly function that is called again in the same circumstances is not analysed again.
//!
//! Its segments are in the trace already, so only its changes to the state are made once more.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use crate::flow::state::choices::Choice;
use crate::flow::state::table::Table;
use crate::flow::state::{Ends, State, Value};
use crate::flow::{Flow, Scope};
use crate::model::Word;
use crate::syntax::tree::Command;

/// The analyses that are kept of one function with the same arguments.
const MOST_KEPT: usize = 4;
/// What the shell reads without expanding it.
const ALWAYS_READ: [&str; 3] = ["IFS", "DIRSTACK", "PATH"];

/// By the function's body and the text of its arguments.
#[derive(Default)]
pub(crate) struct Analyses(BTreeMap<(*const Command, Vec<String>), Vec<Rc<Analysis>>>);

pub(crate) struct Analysis {
    pub arguments: Value,
    pub entry: State,
    pub scope: Scope,
    /// The variables of its callers that it read.
    pub reads: BTreeSet<String>,
    /// Whether what the command had done to files could matter to it.
    pub uses_files: bool,
    pub outcome: Exits,
}

/// Where a call leads. Each state's output is only what the call itself printed.
#[derive(Clone)]
pub(crate) struct Exits {
    pub ends: Ends,
    pub exited: Option<State>,
}

impl Exits {
    pub(crate) fn each(&mut self) -> impl Iterator<Item = &mut State> {
        self.ends.each().chain(&mut self.exited)
    }
}

fn key(body: &Rc<Command>, arguments: &[Word]) -> (*const Command, Vec<String>) {
    (Rc::as_ptr(body), arguments.iter().map(|word| word.text().to_owned()).collect())
}

impl Analyses {
    pub(crate) fn keep(&mut self, body: &Rc<Command>, mut analysis: Analysis) {
        // Where a variable is set on only some paths, its earlier value lives on.
        for end in analysis.outcome.ends.each() {
            analysis.reads.extend(end.variables.changed_keys(&analysis.entry.variables).iter().map(Rc::to_string));
        }
        analysis.reads.extend(ALWAYS_READ.map(str::to_owned));
        let kept = self.0.entry(key(body, &analysis.arguments)).or_default();
        kept.truncate(MOST_KEPT - 1);
        kept.insert(0, Rc::new(analysis));
    }
}

impl Flow<'_> {
    /// An earlier analysis that stands for this call.
    pub(super) fn earlier_analysis(
        &self,
        body: &Rc<Command>,
        arguments: &Value,
        state: &State,
        scope: &Scope,
    ) -> Option<Rc<Analysis>> {
        let kept = self.calls.analyses.0.get(&key(body, arguments))?;
        let alike =
            || kept.iter().filter(|it| !arguments.says_more_than(&it.arguments) && it.has_setting(state, scope));
        // A call in another function may do with one whose variables differed. One at the top is read as it stands.
        let may_differ = || kept.len() == MOST_KEPT && self.calls.depth() > 0 && self.has_had_its_share(body.span);
        alike().find(|analysis| analysis.has_inputs(state)).or_else(|| alike().next().filter(|_| may_differ())).cloned()
    }
}

impl Analysis {
    fn has_setting(&self, state: &State, scope: &Scope) -> bool {
        let (ours, entry) = (&self.scope, &self.entry);
        let same_input = match (&ours.stdin, &scope.stdin) {
            (Some(ours), Some(theirs)) => ours.same(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        same_input
            && (ours.tested, ours.role, ours.route.machine) == (scope.tested, scope.role, scope.route.machine)
            && (&entry.cwd, entry.unchecked_cd, entry.options) == (&state.cwd, state.unchecked_cd, state.options)
            && entry.output.is_some() == state.output.is_some()
            && entry.functions.same(&state.functions)
    }

    fn has_inputs(&self, state: &State) -> bool {
        self.reads.iter().all(|name| self.entry.variables.agrees_on(&state.variables, name))
            && self.entry.environment().eq(state.environment())
            && (!self.uses_files || (self.entry.earlier == state.earlier && self.entry.files.same(&state.files)))
    }

    /// The outcome of the same call from another state.
    pub(crate) fn outcome_from(&self, state: &State) -> Exits {
        let mut outcome = self.outcome.clone();
        for end in outcome.each() {
            end.variables = replayed(&self.entry.variables, &end.variables, &state.variables);
            end.files = replayed(&self.entry.files, &end.files, &state.files);
            (end.succeeded, end.earlier) = (state.succeeded.clone(), end.earlier.or(state.earlier));
            end.add_exports_and_traps(state);
        }
        outcome
    }
}

/// The table `now` with the changes that led from `before` to `after`. What it has changed itself may stay.
fn replayed<T: Choice>(before: &Table<T>, after: &Table<T>, now: &Table<T>) -> Table<T> {
    let mut result = now.clone();
    for key in after.changed_keys(before) {
        match (after.get(&key), now.get(&key).filter(|_| !now.agrees_on(before, &key))) {
            (Some(new), Some(own)) => result.insert(&key, new.union(own)),
            (Some(new), None) => result.insert(&key, new.clone()),
            (None, Some(_)) => {}
            (None, None) => result.remove(&key),
        }
    }
    result
}
