//! Lists, pipelines, branches and subshells.

pub(crate) mod conditions;
mod effort;
pub(crate) mod functions;
pub(crate) mod jumps;
mod loops;

use std::mem;
use std::rc::Rc;

use super::state::choices::Choices;
use super::state::stream::{Stream, Streams};
use super::state::{Ends, State, join};
use super::{Flow, Scope, Step};
use crate::model::{Language, Role, Span};
use crate::syntax::tree::{self, Arm, Command, Connector, Kind, Pipeline, Script, Statement};

impl Flow<'_> {
    pub(crate) fn script(&mut self, script: &Script, state: State, scope: &Scope) -> Step<Ends> {
        self.deeper(|flow| {
            let mut ends = Ends::ok(state);
            for statement in script {
                let Some(state) = mem::take(&mut ends).merged() else { break };
                ends = if statement.background {
                    Ends::ok(flow.subshell(state, scope, |flow, state| flow.statement(statement, state, scope))?)
                } else {
                    flow.statement(statement, state, scope)?
                };
            }
            Ok(ends)
        })
    }

    fn statement(&mut self, statement: &Statement, state: State, scope: &Scope) -> Step<Ends> {
        if statement.rest.is_empty() {
            return self.pipeline(&statement.first, state, scope);
        }
        let testing = scope.testing();
        let scope_of = |index: usize| if index < statement.rest.len() { &testing } else { scope };
        let mut ends = self.pipeline(&statement.first, state, scope_of(0))?;
        for (index, (connector, pipeline)) in statement.rest.iter().enumerate() {
            let runs = if *connector == Connector::And { ends.ok.take() } else { ends.failed.take() };
            if let Some(state) = runs {
                // After a program, `&&` only puts two steps in order.
                let is_a_choice = *connector == Connector::Or || statement.first.is_a_test();
                let arm = scope_of(index + 1).in_arm(is_a_choice && (ends.ok.is_some() || ends.failed.is_some()));
                ends = ends.or(self.pipeline(pipeline, state, &arm)?);
            }
        }
        Ok(ends)
    }

    pub(crate) fn pipeline(&mut self, pipeline: &Pipeline, mut state: State, scope: &Scope) -> Step<Ends> {
        if let [only] = pipeline.commands.as_slice() {
            if pipeline.negated {
                return Ok(self.command(only, state, &scope.testing())?.negated());
            }
            let mut ends = self.command(only, state, scope)?;
            if !scope.tested && matches!(only.kind, Kind::Simple(_)) && ends.ok.is_some() {
                ends.failed.take_if(|failed| failed.options.exits_on_error);
            }
            return Ok(ends);
        }
        let mut stage = scope.clone();
        for (index, command) in pipeline.commands.iter().enumerate() {
            let segments_before = self.trace.segments.len();
            let run = |flow: &mut Self, state: State| flow.command(command, state, &stage);
            let is_last = index + 1 == pipeline.commands.len();
            // zsh runs the last stage itself.
            if is_last && scope.route.language == Language::Zsh {
                return Ok(run(self, state)?.merged().map(Ends::either).unwrap_or_default());
            } else if is_last {
                state = self.subshell(state, &stage, run)?;
            } else {
                stage.stdin = Some(self.capture(&mut state, &stage, run)?);
                stage.upstream = (segments_before..self.trace.segments.len()).last();
            }
        }
        Ok(Ends::either(state))
    }

    pub(crate) fn command(&mut self, command: &Command, mut state: State, scope: &Scope) -> Step<Ends> {
        let words =
            if let Kind::Simple(simple) = &command.kind { simple.words.len() + command.redirects.len() } else { 0 };
        self.coverage.note_command(command.span, words);
        self.spend(1 + state.output.as_ref().map_or(0, Streams::weight) / 32)?;
        let sinks_before = self.sinks.len();
        let mut ends = match &command.kind {
            Kind::Simple(simple) => self.simple(simple, command, state, scope)?,
            _ if command.redirects.is_empty() => self.compound(&command.kind, state, scope)?,
            kind => {
                let redirected = self.redirects(&command.redirects, &mut state, scope)?;
                self.redirect_only(&redirected, command.span, &state, scope)?;
                self.with_redirects(&redirected, state, scope, |flow, state, scope| flow.compound(kind, state, scope))?
            }
        };
        self.run_sinks(sinks_before, &mut ends, scope)?;
        Ok(ends)
    }

    fn compound(&mut self, kind: &Kind, mut state: State, scope: &Scope) -> Step<Ends> {
        match kind {
            Kind::Simple(_) => Ok(Ends::either(state)),
            Kind::Group(script) => self.script(script, state, scope),
            Kind::Subshell(script) => {
                self.subshell(state, scope, |flow, state| flow.script(script, state, scope)).map(Ends::either)
            }
            Kind::Maybe(script) => Ok(self.script(script, state.clone(), scope)?.or(Ends::either(state))),
            Kind::If { branches, otherwise } => self.branches(branches, otherwise, state, scope),
            Kind::Case { subject, arms } => self.case(subject, arms, state, scope),
            Kind::Always { body, cleanup } => self.always(body, cleanup, state, scope),
            Kind::For { names, items, body } => {
                self.in_loop(|flow| flow.for_each(names, items.as_deref(), body, state, scope))
            }
            Kind::While { condition, body, until } => {
                self.in_loop(|flow| flow.repeat_while(condition, *until, body, state, scope))
            }
            Kind::Function { name, body } => {
                self.calls.note_definition(name, body);
                if self.is_review() && body.span.source == 0 {
                    self.trace.functions.push(name.clone());
                }
                state.functions.insert(name, Choices::one(Rc::clone(body)));
                Ok(Ends::ok(state))
            }
            Kind::Test(words) => self.test(words, state, scope),
            Kind::Expression(words) => {
                words.iter().try_for_each(|word| self.arithmetic(word, &mut state, scope))?;
                Ok(Ends::either(state))
            }
        }
    }

    /// The cleanup also runs on the way out of a `return`, `break` or `exit`.
    fn always(&mut self, body: &Command, cleanup: &Command, state: State, scope: &Scope) -> Step<Ends> {
        let outer = mem::take(&mut self.jumps);
        let finished = self.command(body, state, &scope.testing())?.merged();
        let leaving = self.jumps.clone().merged();
        let inner = mem::replace(&mut self.jumps, outer);
        self.jumps.add(inner);
        let goes_on = finished.is_some();
        let Some(state) = join(finished, leaving) else { return Ok(Ends::default()) };
        let after = self.command(cleanup, state, scope)?.merged();
        Ok(after.filter(|_| goes_on).map(Ends::either).unwrap_or_default())
    }

    fn branches(
        &mut self,
        branches: &[(Script, Script)],
        otherwise: &Script,
        state: State,
        scope: &Scope,
    ) -> Step<Ends> {
        let (mut ends, mut undecided, mut is_open) = (Ends::default(), state, false);
        for (condition, body) in branches {
            self.read_by_condition.clear();
            let mut tested = self.script(condition, undecided, &scope.testing())?;
            self.narrow_by_condition(&mut tested);
            is_open |= tested.ok.is_some() && tested.failed.is_some();
            if let Some(state) = tested.ok {
                ends = ends.or(self.script(body, state, &scope.in_arm(is_open))?);
            }
            let Some(state) = tested.failed else { return Ok(ends) };
            undecided = state;
        }
        Ok(ends.or(self.script(otherwise, undecided, &scope.in_arm(is_open))?))
    }

    fn case(&mut self, subject: &tree::Word, arms: &[Arm], mut state: State, scope: &Scope) -> Step<Ends> {
        let mut unmatched = self.expand_whole(subject, &mut state, scope)?;
        let (mut ends, mut falling) = (Ends::default(), None);
        let subjects = unmatched.clone();
        let inner = scope.in_arm(!matches!(&subjects[..], [only] if only.known().is_some()));
        for arm in arms {
            let (mut entered, mut takes_empty) = (false, false);
            for pattern in &arm.patterns {
                let patterns = self.expand_pattern(pattern, &mut state, scope)?;
                let fit = |subject: &str| {
                    conditions::agreed(patterns.iter().map(|pattern| conditions::fits(pattern.text(), subject)))
                };
                takes_empty |= fit("") != Some(false) || fit("0") == Some(true);
                entered |= unmatched.iter().any(|subject| fit(subject.text()) != Some(false));
                unmatched.retain(|subject| arm.falls_through || fit(subject.text()) != Some(true));
            }
            let mut entry = entered.then(|| state.clone());
            if let Some(filled) = if takes_empty { Some(&mut state) } else { entry.as_mut() } {
                subjects.iter().for_each(|subject| filled.rule_out_in(subject));
            }
            if let Some(entry) = join(entry, falling.take()) {
                let after = self.script(&arm.body, entry, &inner)?;
                falling = arm.falls_through.then(|| after.clone().merged()).flatten();
                ends = ends.or(after);
            }
        }
        Ok(if unmatched.is_empty() { ends } else { ends.or(Ends::ok(state)) })
    }

    /// Runs a whole shell process, with its traps, and gives its last state.
    pub(crate) fn in_shell(
        &mut self,
        mut state: State,
        scope: &Scope,
        run: impl FnOnce(&mut Self, State) -> Step<Ends>,
    ) -> Step<State> {
        let outer = mem::take(&mut self.jumps);
        if !state.traps.is_empty() {
            state.traps = Rc::default();
        }
        let no_traps = Rc::clone(&state.traps);
        let finished = run(self, state.clone())?.merged();
        let mut early = mem::take(&mut self.jumps).merged();
        // A trap is written for the variables that the script sets on its way, even if it leaves before.
        if let (Some(early), Some(finished)) = (&mut early, &finished)
            && !finished.traps.is_empty()
        {
            for name in finished.variables.changed_keys(&early.variables) {
                if !early.variables.contains_key(&name) {
                    early.restore(&name, finished);
                }
            }
        }
        let mut last = join(finished, early).unwrap_or(state);
        let traps = if last.traps.is_empty() { no_traps } else { mem::replace(&mut last.traps, no_traps) };
        for trap in traps.iter() {
            let after = self.evaluate(trap, last.clone(), &scope.wrapped_by("trap", Role::NestedScript))?;
            last = after.merged().unwrap_or(last);
        }
        self.jumps = outer;
        Ok(last)
    }

    pub(crate) fn subshell(
        &mut self,
        mut state: State,
        scope: &Scope,
        run: impl FnOnce(&mut Self, State) -> Step<Ends>,
    ) -> Step<State> {
        let child = self.in_shell(state.clone(), scope, run)?;
        state.absorb(child);
        Ok(state)
    }

    /// Runs a subshell and gives what it prints.
    pub(crate) fn capture(
        &mut self,
        state: &mut State,
        scope: &Scope,
        run: impl FnOnce(&mut Self, State) -> Step<Ends>,
    ) -> Step<Streams> {
        let silence = Streams::one(Stream::default());
        let child = self.in_shell(state.clone().printing_to(Some(silence.clone())), scope, run)?;
        state.files = child.files.clone();
        let printed = child.output.clone().unwrap_or(silence);
        // A large program's functions print in thousands of ways, and each reader would go through them all.
        let is_too_varied = self.is_review() && printed.iter().any(Stream::has_summary);
        Ok(if is_too_varied { Streams::one(Stream::unknown(Span::default())) } else { printed })
    }
}
