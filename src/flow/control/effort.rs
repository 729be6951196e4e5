//! Keeps the analysis of a large script close to linear.
//!
//! Following every call and every round multiplies: a function in a loop in a function is read thousands
//! of times. A review, or a project's own script that has taken long, only needs each command seen with
//! the values that it can have, so a body that has had its share of work is not read again in full.

use std::collections::{BTreeMap, BTreeSet};

use crate::flow::scripts::Code;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Action, Effect, Role, Segment, Span, Word};
use crate::packs::names::ShellList;
use crate::syntax::tree::{self, Redirect, RedirectTarget, Simple};

/// The steps that the runs of one function or loop body may take together.
const SHARE: usize = 600;
/// The same for a loop in a review, where one more round stands for all the rest.
const LOOP_SHARE: usize = 150;
/// A run this cheap is always followed. It may be a wrapper, such as `run() { "$@"; }`, or may exit.
const CHEAP: usize = 60;
/// The steps after which a project's own scripts have taken long.
const PATIENCE: usize = 20_000;

#[derive(Default)]
pub(crate) struct Effort {
    /// By the source and offset where the body starts.
    by_body: BTreeMap<(usize, usize), Spent>,
    /// The code that has run in a process of its own since patience ran out, with all that it was given.
    processes: BTreeSet<String>,
}

#[derive(Default)]
struct Spent {
    total: usize,
    last: usize,
    /// Set once a function has ended the script, run its arguments or touched a file.
    has_acted: bool,
    /// Whether its last run left every variable as it was.
    is_idle: bool,
}

impl Flow<'_> {
    /// Runs the body written at `body`, and notes what that cost.
    pub(crate) fn metered<T>(&mut self, body: Span, run: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        let before = self.steps;
        let result = run(self)?;
        let spent = self.calls.effort.by_body.entry((body.source, body.start)).or_default();
        spent.last = self.steps - before;
        spent.total += spent.last;
        Ok(result)
    }

    /// Whether running the body once more is worth avoiding.
    pub(crate) fn is_costly(&self, body: Span) -> bool {
        self.has_spent(body, SHARE)
    }

    fn has_spent(&self, body: Span, share: usize) -> bool {
        let spent = self.calls.effort.by_body.get(&(body.source, body.start));
        spent.is_some_and(|spent| spent.total > share && spent.last > CHEAP)
    }

    /// Whether the call that began at these indexes of the trace ran text or touched a file, or is a guard.
    pub(crate) fn has_acted(&self, body: Span, first_segment: usize, first_action: usize, scope: &Scope) -> bool {
        let runs_text = |segment: &Segment| {
            segment.argv.first().is_some_and(|program| program.indirect)
                || (segment.role == Role::NestedScript && scope.role != Role::NestedScript)
        };
        let touches_files = |action: &Action| !matches!(action.effect, Effect::Run(_) | Effect::Opaque);
        // A guard may not have needed to leave so far.
        ["exit", "return 1", "die"].iter().any(|word| self.trace.text(body).contains(word))
            || self.trace.segments[first_segment..].iter().any(runs_text)
            || self.trace.actions[first_action..].iter().any(touches_files)
    }

    pub(crate) fn note_conduct(&mut self, body: Span, has_acted: bool, is_idle: bool) {
        let spent = self.calls.effort.by_body.entry((body.source, body.start)).or_default();
        (spent.has_acted, spent.is_idle) = (spent.has_acted || has_acted, is_idle);
    }

    /// Whether a review has seen enough of a function that only prints or tests, such as one that logs.
    pub(crate) fn is_just_talk(&self, body: Span, state: &State) -> bool {
        let spent = self.calls.effort.by_body.get(&(body.source, body.start));
        state.output.is_none() && spent.is_some_and(|it| it.is_idle && !it.has_acted && it.total > it.last)
    }

    /// Whether one run of the command tells a review as much as a run for each value of its words.
    pub(crate) fn only_talks(&self, command: &Simple, state: &State) -> bool {
        let Some(name) = command.words.first().and_then(tree::Word::bare).filter(|_| self.is_review()) else {
            return false;
        };
        match state.functions.get(name) {
            Some(bodies) => bodies.iter().all(|body| self.is_just_talk(body.span, state)),
            None => self.is_unheard_echo(name, state),
        }
    }

    /// Whether it is an `echo` in a review whose output nothing reads and that no rule is about.
    pub(crate) fn is_unheard_echo(&self, name: &str, state: &State) -> bool {
        let has_rules = || self.limits.custom_programs.iter().any(|it| it == name);
        name == "echo" && self.is_review() && state.output.is_none() && !has_rules()
    }

    /// Whether all that the redirects do is to add to a log, which nothing runs.
    pub(crate) fn only_logs(&self, redirects: &[Redirect]) -> bool {
        redirects.iter().all(|redirect| match &redirect.target {
            RedirectTarget::Append(file) => ShellList::Logs.holds(self.trace.text(file.span)),
            RedirectTarget::Duplicate(other) => matches!(other.bare(), Some("1" | "2")),
            _ => false,
        })
    }

    /// Whether the body is costly, and may be read less exactly for that.
    pub(crate) fn has_had_its_share(&self, body: Span) -> bool {
        if self.is_review() {
            return self.has_spent(body, LOOP_SHARE);
        }
        self.is_costly(body) && self.has_taken_long(body)
    }

    /// Whether code for a new process need not be read, having run just so before. Recipes lead to each other many times over.
    pub(crate) fn is_repeated(&mut self, code: &Code<'_>, state: &State, scope: &Scope) -> bool {
        if !self.has_taken_long(code.text.span) {
            return false;
        }
        let input = scope.stdin.iter().flat_map(|streams| streams.iter().map(|stream| stream.without_files()));
        let mut key =
            format!("{}\0{:?}\0{:?}\0{:?}", code.text.span.start, code.language, scope.route.machine, state.cwd);
        key.extend([code.text].into_iter().chain(code.arguments).map(Word::text).flat_map(|text| ["\0", text]));
        key.extend(state.environment().flat_map(|(name, text)| ["\0", name, "=", text]));
        input.for_each(|text| key.push_str(text.text()));
        !self.calls.effort.processes.insert(key)
    }

    fn has_taken_long(&self, text: Span) -> bool {
        self.charged_steps() > PATIENCE && self.is_the_projects_source(text.source)
    }
}
