//! The analysis, as a task runner's view of files, the environment and commands' output.

use crate::flow::scripts::Code;
use crate::flow::state::{Ends, State};
use crate::flow::{Flow, Scope, Step};
use crate::formats::runner::{EXPANSION_BUDGET, RunnerHost};
use crate::model::{Language, Span, Unfinished, Word, mark, path};
use crate::world::{Kind, Tracking};

/// A generator names itself within so many bytes.
const HEADER_BYTES: usize = 512;

pub(crate) struct Outside<'flow, 'a> {
    flow: &'flow mut Flow<'a>,
    state: &'flow mut State,
    scope: &'flow Scope,
    at: Span,
    /// The limit that was reached while the runner was asking.
    stopped: Option<Unfinished>,
}

impl<'flow, 'a> Outside<'flow, 'a> {
    pub(crate) fn new(flow: &'flow mut Flow<'a>, state: &'flow mut State, scope: &'flow Scope, at: Span) -> Self {
        Self { flow, state, scope, at, stopped: None }
    }

    /// Whether the runner saw everything.
    pub(crate) fn outcome(self, is_exhausted: bool) -> Step<()> {
        let too_far = Unfinished::Limit { limit: EXPANSION_BUDGET, what: "bytes of a task runner's expansions" };
        self.stopped.or(is_exhausted.then_some(too_far)).map_or(Ok(()), Err)
    }

    fn ask<T>(&mut self, question: impl FnOnce(&mut Flow<'_>, &mut State, &Scope) -> Step<Option<T>>) -> Option<T> {
        if self.stopped.is_some() {
            return None;
        }
        question(self.flow, self.state, self.scope).map_err(|limit| self.stopped = Some(limit)).ok().flatten()
    }
}

impl RunnerHost for Outside<'_, '_> {
    /// A makefile that CMake or Automake wrote is their program, like an installed one, and counts as empty.
    fn read(&mut self, name: &str) -> Option<Word> {
        let at = self.at;
        self.ask(|flow, state, scope| {
            let Some(text) = flow.project_file(name, at, state, scope)? else { return Ok(None) };
            let header = text.text()[..text.text().floor_char_boundary(HEADER_BYTES)].to_lowercase();
            let says_generated = header.lines().any(|line| line.starts_with('#') && line.contains("generated"))
                && header.contains("make");
            let file = path::normalize(&path::join(&state.cwd[0], name));
            let is_product =
                || matches!(flow.world(scope).tracking(&file), Some(Tracking::Ignored | Tracking::Untracked));
            let is_generated = says_generated && !state.files.contains_key(&file) && is_product();
            Ok(Some(if is_generated { Word::empty(at) } else { text }))
        })
    }

    fn files_below(&mut self, folder: &str) -> Vec<String> {
        let listing = self.ask(|flow, _, scope| {
            let (mut files, mut pending) = (Vec::new(), vec![String::new()]);
            while let Some(inner) = pending.pop() {
                for (name, kind) in
                    flow.world(scope).entries(&path::normalize(&path::join(folder, &inner))).into_iter().flatten()
                {
                    flow.spend(1)?;
                    if kind == Kind::Folder {
                        pending.push(format!("{inner}{name}/"))
                    } else {
                        files.push(format!("{inner}{name}"))
                    }
                }
            }
            Ok(Some(files))
        });
        listing.unwrap_or_default()
    }

    fn environment(&mut self, name: &str) -> Option<String> {
        if !(self.state.exported.contains(name) || self.flow.shared_variables().contains(&name) || name == "PWD") {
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
