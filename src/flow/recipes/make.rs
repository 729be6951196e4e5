//! `make`: the recipes of its goals and of all that they need.

use std::rc::Rc;

use crate::flow::programs::Run;
use crate::flow::shells::Code;
use crate::flow::state::{Ends, State, Values};
use crate::flow::variables::BELIEVED;
use crate::flow::{Flow, Scope, Step};
use crate::formats::make::{Command, EXPANSION_BUDGET, Host, Make};
use crate::model::{Language, Span, Unfinished, Word, mark, path};
use crate::world::Tracking;

const DEFAULT_FILES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
/// What make hands down to the makes that it starts, under a name that no variable can have.
const HANDED_DOWN: &str = "make arguments";
const DRY_RUN: &str = "-n";
/// A generator names itself within so many bytes.
const HEADER_BYTES: usize = 512;

/// The analysis, as make's view of the outside.
struct Outside<'flow, 'a> {
    flow: &'flow mut Flow<'a>,
    state: &'flow mut State,
    scope: &'flow Scope,
    at: Span,
    /// The limit that was reached while make was asking.
    stopped: Option<Unfinished>,
}

impl Flow<'_> {
    pub fn make(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let name = Word::joined(run.argv, " ");
        for folder in state.cwd.clone().iter() {
            self.follow_in(folder, name.text(), state, scope, |flow, state, scope| flow.make_here(run, state, scope))?;
        }
        Ok(())
    }

    fn make_here(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let invocation = run.invocation;
        let (assignments, goals): (Vec<&Word>, Vec<&Word>) =
            invocation.operands.iter().partition(|word| word.text().contains('='));
        let mut handed_down =
            state.variables.get(HANDED_DOWN).and_then(|values| values.first().cloned()).unwrap_or_default();
        handed_down.extend(assignments.into_iter().cloned());
        if ["dry-run", "question", "touch"].iter().any(|option| invocation.has(option)) {
            handed_down.push(Word::new(DRY_RUN, run.span));
        }
        let is_dry = handed_down.iter().any(|word| word.text() == DRY_RUN);
        // The number in `-j 4` is an option's value, though only a number can be.
        let is_count =
            |goal: &&str| (invocation.has("jobs") || invocation.has("load-average")) && goal.parse::<f32>().is_ok();
        let named: Vec<&str> = goals.iter().map(|goal| goal.text()).filter(|goal| !is_count(goal)).collect();
        let mut goals = named.clone();
        // An unknown word, as in `make $FLAGS`, need not be a goal.
        goals.retain(|goal| !goal.chars().eq([mark::UNKNOWN]));

        let folder = state.cwd[0].clone();
        let mut outside = Outside { flow: self, state, scope, at: run.span, stopped: None };
        let mut make = Make::new(&mut outside, &folder, &named.join(" "));
        handed_down.iter().for_each(|word| make.pin(word.text()));
        invocation.values("eval").for_each(|text| make.read(text));
        if invocation.has("file") {
            for file in invocation.values("file") {
                make.read_file(file.text());
            }
        } else {
            DEFAULT_FILES.iter().any(|file| make.read_file(file));
        }
        let commands = make.commands(&goals);
        if make.is_exhausted() {
            outside
                .stopped
                .get_or_insert(Unfinished::Limit { limit: EXPANSION_BUDGET, what: "bytes of make's expansions" });
        }
        let stopped = outside.stopped;

        state.assign(HANDED_DOWN, Values::one(handed_down));
        Rc::make_mut(&mut state.exported).insert(HANDED_DOWN.to_owned());
        for command in commands.iter().filter(|command| command.always_runs || !is_dry) {
            self.run_recipe_line(command, state, scope)?;
        }
        stopped.map_or(Ok(()), Err)
    }

    fn run_recipe_line(&mut self, command: &Command, state: &mut State, scope: &Scope) -> Step<()> {
        let mut shell = state.clone();
        for (name, value) in &command.variables {
            shell.export(name, Word::new(value, command.code.span));
        }
        self.run_code(&Code::new(&command.code, command.language), &mut shell, scope)?;
        state.absorb(shell);
        Ok(())
    }
}

impl Outside<'_, '_> {
    fn ask<T>(&mut self, question: impl FnOnce(&mut Flow<'_>, &mut State, &Scope) -> Step<Option<T>>) -> Option<T> {
        if self.stopped.is_some() {
            return None;
        }
        question(self.flow, self.state, self.scope).map_err(|limit| self.stopped = Some(limit)).ok().flatten()
    }
}

impl Host for Outside<'_, '_> {
    /// A makefile that CMake or Automake wrote is their program, like an installed one, and counts as empty.
    fn read(&mut self, name: &str) -> Option<Word> {
        let at = self.at;
        self.ask(|flow, state, scope| {
            let Some(text) = flow.project_file(name, at, state, scope)? else { return Ok(None) };
            let header = text.text()[..text.text().floor_char_boundary(HEADER_BYTES)].to_lowercase();
            let says_generated = header.lines().any(|line| line.starts_with('#') && line.contains("generated"));
            let file = path::normalize(&path::join(&state.cwd[0], name));
            let is_product =
                || matches!(flow.world(scope).tracking(&file), Some(Tracking::Ignored | Tracking::Untracked));
            let is_generated = says_generated && !state.files.contains_key(&file) && is_product();
            Ok(Some(if is_generated { Word::empty(at) } else { text }))
        })
    }

    fn environment(&mut self, name: &str) -> Option<String> {
        if !(self.state.exported.contains(name) || BELIEVED.contains(&name) || name == "PWD") {
            return None;
        }
        match &*self.flow.variable(name, self.at, self.state, self.scope) {
            [value] => value.first().map(|word| word.text().to_owned()),
            _ => Some(mark::UNKNOWN.to_string()),
        }
    }

    fn shell(&mut self, code: &Word) -> String {
        let output = self.ask(|flow, state, scope| {
            let printed = flow.capture(state, scope, |flow, mut state| {
                flow.run_code(&Code::new(code, Language::Bash), &mut state, scope)?;
                Ok(Ends::either(state))
            })?;
            Ok(if let [only] = &flow.read_streams(&printed, scope)?[..] { Some(only.text().to_owned()) } else { None })
        });
        output.unwrap_or_else(|| mark::UNKNOWN.to_string())
    }
}
