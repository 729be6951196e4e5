//! Functions and aliases.

mod reuse;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem;
use std::rc::Rc;

use super::effort::Effort;
use crate::flow::state::choices::Choices;
use crate::flow::state::outside::from_outside;
use crate::flow::state::stream::{Stream, Streams};
use crate::flow::state::{ARGUMENTS, Ends, NameNote, State, Value, Values};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Effect, Purpose, Role, Word};
use crate::syntax::tree::{Command, Kind, Statement};
use reuse::{Analyses, Analysis, Exits};

/// A function is followed into itself this often.
const RECURSIONS: usize = 2;
/// A file with so many functions that it never calls is a library.
const FEWEST_IN_A_LIBRARY: usize = 3;

#[derive(Default)]
pub(crate) struct Calls {
    frames: Vec<Frame>,
    uncalled: Vec<(String, Rc<Command>)>,
    /// Where each function starts that a review has stopped following.
    skipped: BTreeSet<usize>,
    has_aliases: bool,
    /// How often code has been loaded, or an analysis reused that depends on files.
    file_uses: usize,
    analyses: Analyses,
    pub effort: Effort,
}

/// A function that is running.
#[derive(Default)]
struct Frame {
    name: String,
    locals: Vec<String>,
    /// The other variables that it has read.
    reads: RefCell<BTreeSet<String>>,
}

impl Calls {
    pub(crate) fn note_definition(&mut self, name: &str, body: &Rc<Command>) {
        // A sourced file has a review of its own.
        if body.span.source == 0 {
            self.uncalled.push((name.to_owned(), Rc::clone(body)));
        }
    }

    /// A call that is not followed may take any branch, so the body is reviewed once more with unknown arguments.
    fn note_skipped(&mut self, name: &str, body: &Rc<Command>) {
        if body.span.source == 0 && self.skipped.insert(body.span.start) {
            self.note_definition(name, body);
        }
    }

    pub(crate) fn note_local(&mut self, name: &str) {
        if let Some(frame) = self.frames.last_mut().filter(|frame| frame.locals.iter().all(|local| local != name)) {
            frame.locals.push(name.to_owned());
        }
    }

    pub(crate) fn note_read(&self, name: &str) {
        if let Some(Frame { locals, reads, .. }) = self.frames.last()
            && name != ARGUMENTS
            && !reads.borrow().contains(name)
            && locals.iter().all(|local| local != name)
        {
            reads.borrow_mut().insert(name.to_owned());
        }
    }

    pub(crate) fn note_file_use(&mut self) {
        self.file_uses += 1;
    }

    pub(crate) fn define_alias(&mut self, name: &str, text: Word, state: &mut State) {
        state.set(&NameNote::Alias.key(name), text);
        // What has been analysed so far did not look for aliases.
        if !mem::replace(&mut self.has_aliases, true) {
            self.analyses = Analyses::default();
        }
    }

    fn enter(&mut self, name: &str) {
        self.frames.push(Frame { name: name.to_owned(), ..Frame::default() });
    }

    fn leave(&mut self) -> Frame {
        let frame = self.frames.pop().unwrap_or_default();
        frame.reads.borrow().iter().for_each(|name| self.note_read(name));
        frame
    }

    pub(crate) fn depth(&self) -> usize {
        self.frames.len()
    }

    pub(crate) fn unwind_to(&mut self, depth: usize) {
        self.frames.truncate(depth);
    }

    fn depth_of(&self, name: &str) -> usize {
        self.frames.iter().filter(|frame| frame.name == name).count()
    }
}

impl Flow<'_> {
    pub(crate) fn call(
        &mut self,
        segment: usize,
        argv: &[Word],
        bodies: &Choices<Rc<Command>>,
        mut state: State,
        scope: &Scope,
    ) -> Step<Ends> {
        let name = argv[0].text();
        if bodies.iter().any(|body| is_fork_bomb(name, body)) {
            self.add_action(segment, name, Effect::ForkBomb);
        } else if self.calls.depth_of(name) < RECURSIONS {
            let mut ends = Ends::default();
            for body in bodies.iter() {
                let mut after = self.call_or_reuse(name, body, argv[1..].to_vec(), &state, scope)?;
                if self.is_beyond_review(body.span) {
                    self.narrow_by_program(argv, &mut after);
                }
                ends = ends.or(after);
            }
            return Ok(ends);
        }
        state.print_unknown(argv[0].span);
        Ok(Ends::either(state))
    }

    fn call_or_reuse(
        &mut self,
        name: &str,
        body: &Rc<Command>,
        arguments: Value,
        caller: &State,
        scope: &Scope,
    ) -> Step<Ends> {
        if self.is_just_talk(body.span, caller) || self.is_beyond_review(body.span) {
            return Ok(self.skip_call(name, body, caller.clone()));
        }
        if !self.is_costly(body.span) {
            return self.call_body(name, body, arguments, caller, scope);
        }
        if let Some(analysis) = self.earlier_analysis(body, &arguments, caller, scope) {
            self.spend(1 + analysis.reads.len() / 4)?;
            analysis.reads.iter().for_each(|name| self.calls.note_read(name));
            self.calls.file_uses += usize::from(analysis.uses_files);
            return Ok(self.resume(analysis.outcome_from(caller), caller));
        }
        if !self.is_review() {
            return self.call_body(name, body, arguments, caller, scope);
        }
        Ok(self.skip_call(name, body, caller.clone()))
    }

    /// In a review, a call that is not followed.
    fn skip_call(&mut self, name: &str, body: &Rc<Command>, mut state: State) -> Ends {
        self.calls.note_skipped(name, body);
        if self.is_beyond_review(body.span) {
            self.assume_assignments(body.span, &mut state);
        }
        state.print_unknown(body.span);
        Ends::either(state)
    }

    fn call_body(
        &mut self,
        name: &str,
        body: &Rc<Command>,
        arguments: Value,
        caller: &State,
        scope: &Scope,
    ) -> Step<Ends> {
        self.spend(self.calls.uncalled.len() / 64)?;
        self.calls.uncalled.retain(|(_, defined)| !Rc::ptr_eq(defined, body));
        let (first_action, file_uses) = (self.trace.actions.len(), self.calls.file_uses);
        let first_segment = self.trace.segments.len();
        let arguments = Values::one(arguments);
        let mut state = caller.clone().printing_to(caller.output.as_ref().map(|_| Streams::one(Stream::default())));
        state.assign(ARGUMENTS, arguments.clone());
        self.calls.enter(name);
        let (inner, outer_exits) =
            (scope.wrapped_by(&format!("{name}()"), Role::Command), mem::take(&mut self.jumps.exited));
        let ends = self.metered(body.span, |flow| flow.until_return(|flow| flow.command(body, state, &inner)))?;
        let mut outcome = Exits { ends, exited: mem::replace(&mut self.jumps.exited, outer_exits).take() };
        let Frame { locals, reads, .. } = self.calls.leave();
        for state in outcome.ends.each() {
            locals.iter().map(String::as_str).chain([ARGUMENTS]).for_each(|local| state.restore(local, caller));
        }
        if self.is_review() {
            let is_unchanged =
                |end: &mut State| end.cwd == caller.cwd && end.variables.changed_keys(&caller.variables).is_empty();
            let is_idle = outcome.ends.each().all(is_unchanged);
            let has_acted = outcome.exited.is_some() || self.has_acted(body.span, first_segment, first_action, scope);
            self.note_conduct(body.span, has_acted, is_idle);
        }
        if self.is_costly(body.span) {
            let removes =
                |effect: &Effect| matches!(effect, Effect::Delete(_) | Effect::DeleteTree(_) | Effect::Move { .. });
            let uses_files = self.calls.file_uses > file_uses
                || self.trace.actions[first_action..].iter().any(|action| removes(&action.effect));
            let (arguments, entry, scope, reads) =
                (arguments[0].clone(), caller.clone(), scope.clone(), reads.into_inner());
            self.calls
                .analyses
                .keep(body, Analysis { arguments, entry, scope, reads, uses_files, outcome: outcome.clone() });
        }
        Ok(self.resume(outcome, caller))
    }

    /// Goes on after a call, whose output follows the caller's.
    fn resume(&mut self, mut outcome: Exits, caller: &State) -> Ends {
        for state in outcome.each() {
            if let Some(printed) = mem::replace(&mut state.output, caller.output.clone()) {
                state.print(&printed);
            }
        }
        self.jumps.exited.extend(outcome.exited);
        outcome.ends
    }

    /// Runs a function's body or a sourced file, and catches its `return`.
    pub(crate) fn until_return(&mut self, run: impl FnOnce(&mut Self) -> Step<Ends>) -> Step<Ends> {
        let outer = mem::take(&mut self.jumps.returned);
        let ends = self.deeper(run)?;
        let returned = mem::replace(&mut self.jumps.returned, outer).take();
        Ok(ends.or(returned.map(Ends::either).unwrap_or_default()))
    }

    /// A reviewed script may be sourced, so what it only defines counts too.
    pub(crate) fn review_uncalled_functions(&mut self, state: State, scope: &Scope) -> Step<()> {
        if self.request.purpose == Purpose::Run {
            return Ok(());
        }
        // Whoever sources a library picks which of its functions to call.
        let scope = &scope.in_arm(self.calls.uncalled.len() >= FEWEST_IN_A_LIBRARY);
        // Callers usually stand after what they call, and their arguments say more than unknown ones.
        while let Some((name, body)) = self.calls.uncalled.pop() {
            let arguments = vec![from_outside(ARGUMENTS, body.span)];
            self.in_shell(state.clone(), scope, |flow, state| flow.call_body(&name, &body, arguments, &state, scope))?;
        }
        Ok(())
    }

    pub(crate) fn call_alias(&mut self, argv: &[Word], state: &State, scope: &Scope) -> Step<Option<Ends>> {
        if !self.calls.has_aliases {
            return Ok(None);
        }
        let key = NameNote::Alias.key(argv[0].text());
        self.calls.note_read(&key);
        let Some(texts) = state.variables.get(&key).filter(|_| self.calls.depth_of(&key) == 0) else { return Ok(None) };
        // Only an interactive shell expands aliases by default, so the plain program may run too.
        let mut ends = Ends::default();
        self.calls.enter(&key);
        for text in texts.iter().flatten().chain([&argv[0]]) {
            let code = Word::joined(
                [text.clone()].into_iter().chain(argv[1..].iter().map(Word::quoted)).collect::<Vec<_>>().iter(),
                " ",
            );
            ends = ends.or(self.evaluate(&code, state.clone(), &scope.wrapped_by(&key, Role::Variable))?);
        }
        self.calls.leave();
        Ok(Some(ends))
    }
}

/// Whether the first thing that a function does is to start itself in another process.
fn is_fork_bomb(name: &str, body: &Command) -> bool {
    let (Kind::Group(script) | Kind::Subshell(script)) = &body.kind else { return false };
    let is_itself = |command: &Command| matches!(&command.kind, Kind::Simple(simple) if simple.words.first().and_then(|word| word.bare()) == Some(name));
    let is_unconditional = |statement: &&Statement| {
        statement.rest.is_empty()
            && statement.first.commands.iter().all(|command| matches!(command.kind, Kind::Simple(_)))
    };
    let forks = |statement: &Statement| {
        (statement.background || statement.first.commands.len() > 1) && statement.first.commands.iter().any(is_itself)
    };
    script.iter().take_while(is_unconditional).any(forks)
}
