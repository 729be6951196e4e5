//! From a simple command to a function, a builtin or a program.

pub(crate) mod builtins;
mod navigation;
mod redirects;
pub(crate) mod tools;

use std::rc::Rc;
use std::sync::Arc;

use super::state::stream::{Stream, concatenate};
use super::state::{Ends, State};
use super::windows::Builtin as Windows;
use super::{Flow, Scope, Step};
use crate::model::{Language, Role, Segment, Span, Word, mark, path};
use crate::packs::names::ShellList;
use crate::syntax::tree::{self, Command, Redirect, RedirectTarget, Simple};
use crate::world::Kind;
use builtins::Builtin;
use redirects::Redirected;

/// One run of a command whose words are resolved.
pub(crate) struct Launch<'a> {
    pub argv: Arc<[Word]>,
    pub span: Span,
    pub lookup: Lookup,
    pub redirected: Option<&'a Redirected>,
    /// The names that an `export` or `local` has just assigned.
    pub declared: &'a [&'a str],
}

/// What the command word may name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lookup {
    /// The words after an unknown command word, which may not be a command at all.
    Guess,
    Program,
    /// After `command` or `builtin`.
    Builtin,
    Function,
}

impl Launch<'_> {
    pub(crate) fn program(argv: impl Into<Arc<[Word]>>, span: Span) -> Self {
        Self { argv: argv.into(), span, lookup: Lookup::Program, redirected: None, declared: &[] }
    }

    /// A command that a wrapper at `outer` runs. Words from elsewhere, such as a pipe, do not widen its span.
    pub(crate) fn wrapped(argv: Vec<Word>, outer: Span) -> Self {
        let span = argv.iter().map(|word| word.span).filter(|span| outer.contains(*span)).reduce(Span::cover);
        Self::program(argv, span.unwrap_or(outer))
    }
}

impl Flow<'_> {
    pub(crate) fn simple(&mut self, simple: &Simple, command: &Command, mut state: State, scope: &Scope) -> Step<Ends> {
        // Bash expands the words first, so `HOME=/tmp rm -rf $HOME` sees the old value.
        let only_talks = self.only_talks(simple, &state) && self.only_logs(&command.redirects);
        let is_idle = only_talks && simple.words.iter().all(tree::Word::only_reads);
        let mut lists =
            self.expand_words(if is_idle { &simple.words[..1] } else { &simple.words }, &mut state, scope)?;
        if only_talks {
            lists.truncate(1);
        }
        let opened = self.before_placeholder(&command.redirects, &state, scope);
        let redirected = self.redirects(opened, &mut state, scope)?;
        let before = (!simple.assignments.is_empty() && !simple.words.is_empty()).then(|| state.clone());
        for assignment in simple.assignments.iter().chain(&simple.declared) {
            self.assignment(assignment, &mut state, scope)?;
        }
        if before.is_some() {
            Rc::make_mut(&mut state.exported)
                .extend(simple.assignments.iter().map(|assignment| assignment.name.clone()));
        }
        let declared: Vec<&str> = simple.declared.iter().map(|assignment| assignment.name.as_str()).collect();
        let mut ends = Ends::default();
        for (state, argv) in std::iter::repeat_n(state, lists.len()).zip(lists) {
            let launch = Launch {
                argv: argv.into(),
                span: command.span,
                lookup: Lookup::Function,
                redirected: Some(&redirected),
                declared: &declared,
            };
            ends =
                ends.or(self.with_redirects(&redirected, state, scope, |flow, state, scope| {
                    flow.launch(launch, state, scope)
                })?);
        }
        if self.is_review() && simple.words.is_empty() {
            self.narrow_by_assignments(&simple.assignments, command.span, &mut ends);
        }
        if let Some(before) = before {
            for state in ends.each() {
                simple.assignments.iter().for_each(|assignment| state.restore(&assignment.name, &before));
                state.exported = Rc::clone(&before.exported);
            }
        }
        Ok(ends)
    }

    /// The redirects before a `<placeholder>`. The shell finds no such file to read, and opens nothing after it.
    fn before_placeholder<'r>(&self, redirects: &'r [Redirect], state: &State, scope: &Scope) -> &'r [Redirect] {
        let is_placeholder = |redirect: &Redirect| {
            let RedirectTarget::Read(word) = &redirect.target else { return false };
            let Some(name) = word.bare().filter(|name| !name.contains(['.', '/', '*'])) else { return false };
            let is_absent = |file: &String| {
                mark::is_known(file)
                    && !state.files.contains_key(file)
                    && self.world(scope).kind(file) == Some(Kind::Absent)
            };
            self.trace.text(Span { start: word.span.end, end: word.span.end + 1, ..word.span }) == ">"
                && state.locate(&Word::new(name, word.span)).iter().all(is_absent)
                && !self.trace.segments.iter().flat_map(|earlier| earlier.argv.iter()).any(|word| word.text() == name)
        };
        &redirects[..redirects.iter().position(is_placeholder).unwrap_or(redirects.len())]
    }

    pub(crate) fn launch(&mut self, launch: Launch<'_>, mut state: State, scope: &Scope) -> Step<Ends> {
        let launch = self.with_windows_paths(launch, &mut state, scope);
        let Some(command_word) = launch.argv.first() else {
            // With only a redirect of its input, zsh runs `cat`.
            if let Some(input) = launch.redirected.and_then(|redirected| redirected.stdin.as_ref())
                && scope.route.language == Language::Zsh
            {
                state.print(input);
            }
            if let Some(redirected) = launch.redirected {
                self.redirect_only(redirected, launch.span, &state, scope)?;
            }
            return Ok(Ends::either(state));
        };
        let name = command_word.text();
        if let Some(builtin) = super::windows::find(name, scope.route.language) {
            let segment = self.trace.segments.len();
            let ends = self.windows_builtin(builtin, &launch, state, scope);
            if matches!(builtin, Windows::Script(_) | Windows::Source | Windows::Evaluate | Windows::InvokeBlock)
                && segment < self.trace.segments.len()
            {
                self.add_opaque(segment, name, scope);
            }
            return ends;
        }
        let segment = self.add_segment(&launch, &state, scope)?;
        if launch.lookup == Lookup::Function {
            if let Some(ends) = self.call_alias(&launch.argv, &state, scope)? {
                return Ok(ends);
            }
            if let Some(bodies) = state.functions.get(name).cloned() {
                return self.call(segment, &launch.argv, &bodies, state, scope);
            }
        }
        if launch.lookup >= Lookup::Builtin
            && let Some(builtin) = builtins::find(name, scope.route.language)
        {
            if matches!(builtin, Builtin::Source) {
                self.add_opaque(segment, name, scope);
            }
            return self.builtin(builtin, &launch, state, scope);
        }
        if path::name(name).contains(mark::UNKNOWN) || name.chars().all(|character| character == mark::UNSET_TEMP) {
            self.add_opaque(segment, name, scope);
            return self.guess(&launch, state, scope);
        }
        if self.is_unheard_echo(name, &state) {
            return Ok(Ends::either(state));
        }
        if self.is_review() && ShellList::EndTheScript.holds(name) {
            return Ok(builtins::jump(&mut self.jumps.exited, state));
        }
        self.run_program(segment, &launch, &mut state, scope)?;
        let mut ok = state.clone();
        ok.succeeded = state.succeeded.and(segment);
        let mut ends = Ends { ok: Some(ok), failed: Some(state) };
        self.narrow_by_program(&launch.argv, &mut ends);
        Ok(ends)
    }

    /// An unknown command word may be a wrapper, as in `$SUDO rm -rf x`, so the rest is judged too.
    fn guess(&mut self, launch: &Launch<'_>, mut state: State, scope: &Scope) -> Step<Ends> {
        let is_skipped = |word: &&Word| word.text().starts_with('-') || path::name(word.text()).contains(mark::UNKNOWN);
        let rest: Vec<Word> = launch.argv[1..].iter().skip_while(is_skipped).cloned().collect();
        let inner = scope.wrapped_by(self.trace.text(launch.argv[0].span), Role::Variable);
        if let Some(program) = self.program_of_variable(&launch.argv, scope) {
            self.run_guess([&[program], &launch.argv[1..]].concat(), launch.span, &state, &inner)?;
        } else if rest.first().is_some_and(|word| !word.text().is_empty()) {
            self.run_guess(rest, launch.span, &state, &inner)?;
        }
        state.print_unknown(launch.span);
        Ok(Ends::either(state))
    }

    /// Records a segment, with the writes of its redirects, and gives its index.
    pub(crate) fn add_segment(&mut self, launch: &Launch<'_>, state: &State, scope: &Scope) -> Step<usize> {
        self.spend(2 + launch.argv.len())?;
        let indirect = launch.argv.iter().any(|word| word.indirect);
        let stdin = scope
            .stdin
            .as_ref()
            .map(|streams| concatenate(streams.iter().map(|stream| stream.without_files()).collect()));
        if let Some(copied) = stdin.as_ref().filter(|_| {
            scope.stdin.as_ref().is_some_and(|streams| streams.iter().flat_map(Stream::chunks).nth(1).is_some())
        }) {
            self.spend_on(copied)?;
        }
        let environment = match self.trace.segments.last().map(|last| &last.environment) {
            Some(last) if state.environment().eq(last.iter().map(|(name, text)| (&**name, &**text))) => last.clone(),
            _ => state.environment().map(|(name, text)| (name.to_owned(), text.to_owned())).collect(),
        };
        let segments = &self.trace.segments;
        let segment = segments.len();
        let parent = std::iter::successors(segment.checked_sub(1), |&earlier| segments[earlier].parent)
            .find(|&earlier| segments[earlier].route.wrappers.len() < scope.route.wrappers.len());
        self.trace.segments.push(Segment {
            argv: launch.argv.clone(),
            redirects: launch.redirected.map(|redirected| redirected.shown.clone()).unwrap_or_default(),
            stdin: stdin.filter(|text| !text.text().trim_end().chars().eq([mark::UNKNOWN])),
            cwd: state.cwd.clone(),
            paths: state.paths.clone(),
            unchecked_cd: state.unchecked_cd,
            parent,
            after: state.succeeded.clone(),
            environment,
            earlier: state.earlier,
            upstream: scope.upstream,
            role: if indirect { scope.role.max(Role::Variable) } else { scope.role },
            route: scope.route.clone(),
            span: launch.span,
        });
        for effect in launch.redirected.iter().flat_map(|redirected| redirected.effects()) {
            self.add_action(segment, "redirect", state.softened(effect));
        }
        if scope.role == Role::Regex {
            self.add_opaque(segment, scope.route.language.name(), scope);
        }
        Ok(segment)
    }
}
