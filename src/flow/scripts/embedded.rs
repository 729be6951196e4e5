//! Turns the effects of code in other languages into segments and actions.

use super::Code;
use crate::embedded::{self, Act, EmbeddedCode};
use crate::flow::commands::Launch;
use crate::flow::programs::effects::Transfer;
use crate::flow::state::State;
use crate::flow::state::choices::Choices;
use crate::flow::state::files::FileEntry;
use crate::flow::state::stream::{Stream, Streams};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Effect, Language, Role, Word, path};

impl Flow<'_> {
    pub(crate) fn run_embedded(&mut self, code: &Code<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        if code.text.text().len() > self.limits.code_bytes && !matches!(code.language, Language::Sql | Language::Redis)
        {
            return Err(self.limits.too_much_code());
        }
        let (world, start) = (self.world(scope), state.cwd.clone());
        let variable = |name: &str| match state.variables.get(name) {
            Some(values) => values.iter().map(|value| Word::joined(value, " ").text().to_owned()).collect(),
            None => world.variable(name).flatten().into_iter().collect(),
        };
        let path = code.name.and_then(|name| state.locate(name).pop());
        let reading = embedded::read(&EmbeddedCode {
            code: code.text,
            language: code.language,
            engine: code.engine,
            arguments: code.arguments,
            path: path.as_deref(),
            folders: &start,
            paths: &state.paths,
            custom_calls: &self.limits.custom_calls,
            custom_patterns: &self.limits.custom_patterns,
            variable: &variable,
        });
        self.spend(reading.work)?;
        for step in reading.steps {
            state.cwd = start.clone();
            if !step.folders.is_empty() {
                let folders = step.folders.iter().map(|folder| state.paths.join(&start[0], folder));
                state.move_to(folders.collect::<Vec<_>>());
            }
            self.take_step(step, code, state, scope)?;
        }
        reading.unfinished.map_or(Ok(()), Err)
    }

    fn take_step(&mut self, step: embedded::Occurrence, code: &Code<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        if let Act::Print(line) = step.act {
            state.print(&Streams::one(Stream::line(line)));
            return Ok(());
        }
        let (by, span) = (step.by.as_str(), step.call.span);
        let role = if matches!(step.act, Act::Effect(Effect::Unparsed(_))) { Role::Regex } else { scope.role };
        let launch = Launch::program([step.call].into_iter().chain(step.act.operands()).collect::<Vec<_>>(), span);
        let segment = self.add_segment(&launch, state, &scope.with_role(role).with_stdin(None))?;
        // A child process reads the script's own input, unless the call gives it other text.
        let child = |stdin: Option<Word>| {
            let inner = scope.wrapped_by(&format!("{}.{by}", code.language.name()), Role::Embedded);
            stdin.map_or_else(|| inner.clone(), |text| inner.with_stdin(Some(Streams::one(Stream::line(text)))))
        };
        match step.act {
            Act::Effect(Effect::Delete(path)) => self.affect(segment, by, Effect::Delete, &path, state),
            Act::Effect(Effect::DeleteTree(path)) => self.affect(segment, by, Effect::DeleteTree, &path, state),
            Act::Effect(Effect::Create(path)) => {
                self.affect(segment, by, Effect::Create, &path, state);
                state.remember(&path, Choices::one(FileEntry::Folder));
            }
            Act::Effect(Effect::Move { from, to }) => {
                self.place(segment, by, Transfer::Move, [&from, &to], state, scope)
            }
            Act::Effect(Effect::Link { from, to }) => {
                self.place(segment, by, Transfer::Link, [&from, &to], state, scope)
            }
            Act::Copy { from, to } => self.place(segment, by, Transfer::Copy, [&from, &to], state, scope),
            Act::Effect(effect) => self.add_action(segment, by, effect),
            Act::Write { path, content, append } => {
                self.affect(segment, by, if append { Effect::Edit } else { Effect::Overwrite }, &path, state);
                state.write(&path, &Streams::one(Stream::text(content)), append, scope);
            }
            Act::Code { code: line, language: Language::Bash, stdin } => {
                self.run_in_system_shell(&line, state, &child(stdin))?
            }
            Act::Code { code: text, language, stdin } => {
                let nested = if language.is_shell() {
                    Code::new(&text, language)
                } else {
                    Code { text: &text, language, ..*code }
                };
                self.run_code(&nested, state, &child(stdin))?;
            }
            Act::Spawn { argv, stdin } => self.run_wrapped(argv, span, state, &child(stdin))?,
            Act::Include { path, database } => {
                let like = Code { arguments: database.as_slice(), name: None, ..*code };
                self.run_file(segment, &path, &like, state, scope)?;
                // psql's `\ir` looks beside the file that holds it.
                let beside =
                    code.name.and_then(|name| path::parent(name.text())).map(|folder| path::join(folder, path.text()));
                if let Some(beside) = beside.filter(|beside| beside != path.text()) {
                    self.run_file(segment, &path.with_text(&beside), &like, state, scope)?;
                }
            }
            Act::Print(_) => {}
        }
        Ok(())
    }

    fn place(
        &mut self,
        segment: usize,
        by: &str,
        transfer: Transfer,
        [from, to]: [&Word; 2],
        state: &mut State,
        scope: &Scope,
    ) {
        let to = self.destination(from, to, false, state, scope);
        self.transfer(segment, by, transfer, [from, &to], state, scope);
    }
}
