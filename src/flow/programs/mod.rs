//! Runs a program by the behaviours in its grammar.

pub(crate) mod effects;
mod feeders;
pub(crate) mod find;
mod git_alias;
mod http;
mod launchers;
mod named_files;
mod opaque;
pub(crate) mod printers;
pub(crate) mod printf;
mod readings;
mod search;

use std::sync::Arc;

use super::commands::{Launch, Lookup};
use super::scripts::Code;
use super::state::State;
use super::{Flow, Scope, Step};
use crate::argv::{self, Program, Reading};
use crate::model::{Effect, Invocation, Language, Machine, Role, Span, Word, mark, path};
use crate::packs::schema::{Behaviour, OwnReader, Select};

/// One segment's program, with its words read.
pub(crate) struct Run<'a> {
    pub segment: usize,
    pub argv: &'a [Word],
    pub invocation: &'a Invocation,
    pub span: Span,
    /// The known text of standard input.
    pub stdin: Option<Arc<Word>>,
}

impl Run<'_> {
    pub(crate) fn select(&self, selectors: &[Select]) -> Vec<Word> {
        argv::select(selectors, self.invocation, self.stdin.as_deref())
    }
}

impl Flow<'_> {
    pub(crate) fn run_program(
        &mut self,
        segment: usize,
        launch: &Launch<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        if let Some(call) = crate::packs::tools::invocation(&launch.argv) {
            return self.call_tool(segment, launch, call, state, scope);
        }
        let (command_word, arguments) = (&launch.argv[0], &launch.argv[1..]);
        let program = self.library.program(command_word.text(), scope.route.language);
        let reading = argv::read(&program, command_word.span, arguments);
        let others = self.telling_readings(&program, &reading, arguments, scope)?;
        let before = (!others.is_empty()).then(|| state.clone().printing_to(None));
        self.run_reading(segment, launch, &program, reading, state, scope)?;
        for (other, mut state) in others.into_iter().zip(before.into_iter().cycle()) {
            let segment = self.add_segment(&Launch::program(launch.argv.clone(), launch.span), &state, scope)?;
            self.run_reading(segment, launch, &program, other, &mut state, scope)?;
        }
        Ok(())
    }

    fn run_reading(
        &mut self,
        segment: usize,
        launch: &Launch<'_>,
        program: &Program,
        mut reading: Reading<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        let command_word = &launch.argv[0];
        self.trace.segments[segment]
            .stdin
            .iter()
            .for_each(|input| Arc::make_mut(&mut reading.invocation).take_answers(input));
        let is_opaque = self.is_saved_first(scope) && !opaque::is_understood(program, command_word, &reading, state);
        if reading.is_inert() {
            if is_opaque {
                self.add_opaque(segment, &program.name, scope);
            }
            state.print_unknown(launch.span);
            return Ok(());
        }
        let folders =
            reading.grammars.iter().flat_map(|grammar| argv::select(&grammar.chdir, &reading.invocation, None));
        let as_path_text = |folder: Word| match state.paths.with_slashes(folder.text()) {
            text if path::is_absolute(&text) => state.paths.join(&state.cwd[0], folder.text()),
            text => text.into_owned(),
        };
        let folder = folders.map(as_path_text).reduce(|outer, inner| path::join(&outer, &inner));
        Arc::make_mut(&mut reading.invocation).folder = folder;
        self.add_action(segment, &program.name, Effect::Run(reading.invocation.clone()));
        if is_opaque {
            self.add_opaque(segment, &program.name, scope);
        }

        let stdin = self.trace.segments[segment].stdin.clone();
        let run = Run { segment, argv: &launch.argv, invocation: &reading.invocation, span: launch.span, stdin };
        let shell_cwd = state.cwd.clone();
        if let Some(folder) = &run.invocation.folder {
            state.move_to(state.locate(&command_word.with_text(folder)));
        }
        let is_file = state.paths.with_slashes(command_word.text()).contains('/') && launch.lookup != Lookup::Guess;
        let mut accounted = is_file && self.run_by_shebang(&run, state, scope)?;
        for behaviour in reading.behaviours() {
            accounted |= self.behave(behaviour, &run, state, scope)?;
        }
        if !accounted {
            self.run_hidden_command(program, &reading, &run, state, scope)?;
        }
        if !Arc::ptr_eq(&state.cwd, &shell_cwd) {
            state.cwd = shell_cwd;
        }
        if !accounted {
            state.print_unknown(launch.span);
        }
        Ok(())
    }

    /// Whether the behaviour accounts for what the program prints.
    pub(crate) fn behave(
        &mut self,
        behaviour: &Behaviour,
        run: &Run<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<bool> {
        self.use_named_files(behaviour, run, state, scope)?;
        self.file_effects(behaviour, run, state, scope)?;
        if let Some(http) = &behaviour.http {
            self.send_requests(http, run, state, scope)?;
        }
        if let Some(printer) = behaviour.prints {
            self.print_with(printer, run, state, scope)?;
        }
        if let Some(search) = &behaviour.searches {
            let inner = scope.wrapped_by(&run.invocation.program, Role::Wrapped);
            return self.search(search, run, state, &inner).map(|()| true);
        }
        if let Some(reader) = behaviour.windows {
            return self.read_windows(reader, run, state, scope).map(|()| true);
        }
        let starts_something = behaviour.reader.is_some()
            || !(behaviour.runs.is_empty() && behaviour.code.is_empty() && behaviour.file.is_empty());
        if !starts_something {
            return Ok(behaviour.prints.is_some());
        }
        let mut inner = scope.wrapped_by(&run.invocation.program, Role::Wrapped);
        let Some(machine) = behaviour.machine.filter(|machine| *machine != Machine::Local) else {
            return self.start_inside(behaviour, run, state, &inner);
        };
        inner.route.machine = machine;
        // What is piped in comes from this side, so it is read here.
        inner.stdin = inner.stdin.map(|stdin| self.preload(&stdin, scope)).transpose()?;
        let mut elsewhere = State::new(&mark::UNKNOWN.to_string()).printing_to(state.output.take());
        let accounted = self.start_inside(behaviour, run, &mut elsewhere, &inner)?;
        state.output = elsewhere.output.take();
        Ok(accounted)
    }

    fn start_inside(&mut self, behaviour: &Behaviour, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<bool> {
        let segments_before = self.trace.segments.len();
        match behaviour.reader {
            Some(OwnReader::Shell) => self.run_shell(run, state, scope)?,
            Some(OwnReader::Find) => return self.find(run, state, scope).map(|()| true),
            Some(OwnReader::Xargs) => self.xargs(run, state, scope)?,
            Some(OwnReader::Parallel) => self.parallel(run, state, scope)?,
            Some(OwnReader::GitAlias) => self.git_alias(run, state, scope)?,
            Some(runner) => self.follow_recipes(runner, behaviour, run, state, scope)?,
            None => self.start_declared(behaviour, run, state, scope)?,
        }
        Ok(self.trace.segments.len() > segments_before)
    }

    fn start_declared(&mut self, behaviour: &Behaviour, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let mut words = run.select(&behaviour.runs);
        let mut child = state.clone();
        while behaviour.assignments
            && let Some((name, value)) = words.first().and_then(|word| word.text().split_once('='))
        {
            child.export(name, words[0].sub(value));
            words.remove(0);
        }
        self.run_wrapped(words, run.span, &mut child, scope)?;
        state.absorb(child);

        let (arguments, stdin) = (run.select(&behaviour.arguments), Word::new("-", run.span));
        let language = behaviour.language.unwrap_or(Language::Bash);
        let like = Code { engine: behaviour.engine.as_deref(), arguments: &arguments, ..Code::new(&stdin, language) };
        let reads_stdin = |selectors: &[Select]| selectors.contains(&Select::Stdin);
        let mut texts = argv::select(&behaviour.code, run.invocation, None);
        if behaviour.joined && !texts.is_empty() {
            texts = vec![Word::joined(&texts, " ")];
        }
        for text in &texts {
            self.run_code(&Code { text, ..like }, state, scope)?;
        }
        let mut files = argv::select(&behaviour.file, run.invocation, None);
        files.extend((reads_stdin(&behaviour.code) || reads_stdin(&behaviour.file)).then(|| stdin.clone()));
        files.iter().try_for_each(|file| self.run_file(run.segment, file, &like, state, scope))
    }

    /// Runs words as a program of their own, for a wrapper that stands at `outer`.
    pub(crate) fn run_wrapped(&mut self, argv: Vec<Word>, outer: Span, state: &mut State, scope: &Scope) -> Step<()> {
        if !argv.is_empty()
            && let Some(child) =
                self.deeper(|flow| flow.launch(Launch::wrapped(argv, outer), state.clone(), scope))?.merged()
        {
            state.absorb(child);
        }
        Ok(())
    }
}
