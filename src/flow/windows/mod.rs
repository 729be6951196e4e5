//! What PowerShell and cmd do themselves, and the programs that lead into them.

mod items;
mod operators;
mod paths;
mod processes;
mod system;

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::commands::builtins::Builtin as Shared;
use super::commands::{Launch, Lookup};
use super::programs::Run;
use super::scripts::Code;
use super::state::stream::{Stream, Streams};
use super::state::{ARGUMENTS, Ends, State, Values};
use super::{Flow, Scope, Step};
use crate::model::{Language, Role, Word, mark, path};
use crate::packs::schema::WindowsReader;
use crate::syntax::windows::{Keyword, Operator};
use crate::world::Kind;

#[derive(Clone, Copy)]
pub(crate) enum Builtin {
    Operator(Operator),
    /// One that the lowering wrote, and that works as in bash.
    Shared(Shared),
    /// It changes folder as this bash builtin does.
    Moves(Shared),
    ChangeDrive,
    Evaluate,
    InvokeBlock,
    Source,
    SetAlias,
    SetVariable,
    Print,
    PrintFreshName,
    /// Between text and bytes, which are kept as text.
    Recode,
    ToBase64,
    FromBase64,
    Script(Language),
}

/// What a command word means to the shell itself. Git Bash starts batch files too.
pub(crate) fn find(name: &str, language: Language) -> Option<Builtin> {
    if let Some(language) = script_language(name) {
        return Some(Builtin::Script(language));
    } else if language.is_posix() {
        return None;
    } else if let Some(operator) = Operator::named(name) {
        return Some(Builtin::Operator(operator));
    } else if let Some(keyword) = Keyword::named(name) {
        return Some(Builtin::Shared(match keyword {
            Keyword::Local | Keyword::Export => Shared::Declare,
            Keyword::Exit => Shared::Exit,
            Keyword::Return => Shared::Return,
        }));
    }
    Some(match (name.to_ascii_lowercase().as_str(), language) {
        ("cd" | "chdir" | "set-location" | "sl", _) => Builtin::Moves(Shared::Cd),
        ("pushd" | "push-location", _) => Builtin::Moves(Shared::Pushd),
        ("popd" | "pop-location", _) => Builtin::Moves(Shared::Popd),
        (drive, _) if drive.len() == 2 && path::drive_len(drive) == 2 => Builtin::ChangeDrive,
        (_, Language::Cmd) => return None,
        ("invoke-expression" | "iex", _) => Builtin::Evaluate,
        (".invoke", _) => Builtin::InvokeBlock,
        (".", _) => Builtin::Source,
        ("set-alias" | "sal" | "new-alias" | "nal", _) => Builtin::SetAlias,
        ("set-variable" | "sv" | "set" | "new-variable" | "nv", _) => Builtin::SetVariable,
        ("write-output" | "write" | "echo", _) => Builtin::Print,
        ("new-guid" | "get-random" | "[guid]::newguid" | "[io.path]::getrandomfilename", _) => Builtin::PrintFreshName,
        (".getbytes" | ".getstring", _) => Builtin::Recode,
        ("[convert]::tobase64string", _) => Builtin::ToBase64,
        ("[convert]::frombase64string", _) => Builtin::FromBase64,
        _ => return None,
    })
}

fn script_language(name: &str) -> Option<Language> {
    let extension = name.get(name.len().checked_sub(4)?..)?;
    let known = [(".ps1", Language::PowerShell), (".bat", Language::Cmd), (".cmd", Language::Cmd)];
    known.into_iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)).map(|(_, language)| language)
}

impl Flow<'_> {
    pub(crate) fn windows_builtin(
        &mut self,
        builtin: Builtin,
        launch: &Launch<'_>,
        mut state: State,
        scope: &Scope,
    ) -> Step<Ends> {
        let (name, arguments) = (&launch.argv[0], &launch.argv[1..]);
        // What the lowering wrote is no segment of the user's.
        if let Builtin::Operator(_) | Builtin::Shared(_) = builtin {
            launch
                .redirected
                .iter()
                .try_for_each(|redirected| self.redirect_only(redirected, launch.span, &state, scope))?;
        } else {
            self.add_segment(launch, &state, scope)?;
        }
        let segment = self.trace.segments.len().saturating_sub(1);
        let is_option = |word: &Word| {
            (word.text().len() > 1 && word.text().starts_with('-')) || word.text().eq_ignore_ascii_case("/d")
        };
        let operands = || arguments.iter().filter(|word| !is_option(word)).cloned().collect::<Vec<_>>();
        match builtin {
            Builtin::Operator(operator) => return self.operator(operator, arguments, launch.span, state, scope),
            Builtin::Shared(shared) => {
                let argv = [&[name.sub(name.text().trim_matches(['<', '>']))], arguments].concat();
                return self.builtin(shared, &Launch { argv: Arc::from(argv), ..*launch }, state, scope);
            }
            Builtin::Moves(shared) => {
                let is_cmd = scope.route.language == Language::Cmd;
                // cmd takes a name with blanks in it without quotes, and with no name stays where it is.
                let folder = if is_cmd { Some(Word::joined(&operands(), " ")) } else { operands().into_iter().next() };
                let folder = folder.map(|folder| self.windows_path(&folder, &mut state, scope));
                let argv: Vec<Word> = [name.clone()].into_iter().chain(folder).collect();
                return self.builtin(shared, &Launch { argv: Arc::from(argv), ..*launch }, state, scope);
            }
            Builtin::ChangeDrive => state.move_to([format!("{}/{}", name.text().to_uppercase(), mark::UNKNOWN)]),
            Builtin::Evaluate => {
                let given = operands().pop().map(|code| Streams::one(Stream::text(code)));
                let Some(code) = given.or_else(|| scope.stdin.clone()) else { return Ok(Ends::either(state)) };
                return self.evaluate_each(
                    segment,
                    &code,
                    None,
                    state,
                    &scope.wrapped_by("invoke-expression", Role::NestedScript),
                );
            }
            Builtin::InvokeBlock => {
                let Some((code, arguments)) = arguments.split_first() else { return Ok(Ends::either(state)) };
                let code = Streams::one(Stream::text(code.clone()));
                return self.evaluate_each(
                    segment,
                    &code,
                    Some(arguments),
                    state,
                    &scope.with_role(Role::NestedScript),
                );
            }
            Builtin::Source => {
                let Some((file, arguments)) = arguments.split_first() else { return Ok(Ends::either(state)) };
                let file = self.script_path(file, &mut state, scope);
                if script_language(file.text()) != Some(Language::PowerShell) {
                    return self.deeper(|flow| {
                        flow.launch(Launch { argv: launch.argv[1..].into(), redirected: None, ..*launch }, state, scope)
                    });
                }
                let (code, before) = (state.content(&file, scope), state.clone());
                state.set("0", file);
                let mut ends = self.evaluate_each(
                    segment,
                    &code,
                    Some(arguments),
                    state,
                    &scope.wrapped_by("source", Role::NestedScript),
                )?;
                ends.each().for_each(|after| after.restore("0", &before));
                return Ok(ends);
            }
            Builtin::SetAlias | Builtin::SetVariable => {
                let operands = operands();
                match (builtin, operands.as_slice()) {
                    (Builtin::SetAlias, [alias, command, ..]) => {
                        self.calls.define_alias(alias.text(), command.clone(), &mut state)
                    }
                    (_, [variable, value]) => state.set(&variable.text().to_lowercase(), value.clone()),
                    _ => operands
                        .iter()
                        .for_each(|word| state.set(&word.text().to_lowercase(), Word::unknown(word.span))),
                }
            }
            Builtin::Print if arguments.is_empty() => scope.stdin.iter().for_each(|input| state.print(input)),
            Builtin::Print => print_lines(arguments.iter().cloned(), &mut state),
            Builtin::PrintFreshName => {
                print_lines([name.with_text(&format!("{}{}", mark::FRESH, self.steps))], &mut state)
            }
            Builtin::Recode | Builtin::ToBase64 | Builtin::FromBase64 => {
                let converted = arguments.last().and_then(|text| match builtin {
                    Builtin::ToBase64 => Some(text.with_text(&STANDARD.encode(text.known()?))),
                    Builtin::FromBase64 => processes::decoded(text),
                    _ => Some(text.clone()),
                });
                print_lines([converted.unwrap_or_else(|| Word::unknown(launch.span))], &mut state);
            }
            Builtin::Script(language) => {
                self.run_script(segment, name, arguments, language, &mut state, scope)?;
                // `npm.cmd` and `gradlew.bat` are also the programs that their names say.
                let program = name.sub(name.text().rsplit(['/', '\\']).next().unwrap_or_default());
                let argv = [&[program], arguments].concat();
                self.run_program(segment, &Launch { argv: Arc::from(argv), ..*launch }, &mut state, scope)?;
            }
        }
        Ok(Ends::either(state))
    }

    /// Runs code in this shell, with `arguments` of its own if it is given any.
    fn evaluate_each(
        &mut self,
        segment: usize,
        code: &Streams,
        arguments: Option<&[Word]>,
        state: State,
        scope: &Scope,
    ) -> Step<Ends> {
        let mut entry = state.clone();
        arguments.into_iter().for_each(|arguments| entry.assign(ARGUMENTS, Values::one(arguments.to_vec())));
        let mut ends = Ends::default();
        self.with_each_text(segment, code, Language::PowerShell, &scope.with_stdin(None), |flow, loaded, scope| {
            ends = std::mem::take(&mut ends)
                .or(flow.until_return(|flow| flow.evaluate(&loaded.text, entry.clone(), scope))?);
            Ok(())
        })?;
        ends.each().for_each(|after| after.restore(ARGUMENTS, &state));
        Ok(if ends.each().next().is_some() { ends } else { Ends::either(state) })
    }

    /// A script's path in full, since `$PSScriptRoot` and `%~dp0` hold wherever it moves to.
    fn script_path(&self, file: &Word, state: &mut State, scope: &Scope) -> Word {
        let file = self.windows_path(file, state, scope);
        match state.locate(&file).as_slice() {
            [only] => file.with_text(only),
            _ => file,
        }
    }

    fn run_script(
        &mut self,
        segment: usize,
        file: &Word,
        arguments: &[Word],
        language: Language,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        let file = if file.text() == "-" { file.clone() } else { self.script_path(file, state, scope) };
        self.run_file(segment, &file, &Code { arguments, ..Code::new(&file, language) }, state, scope)
    }

    /// cmd finds `build.bat` by the name `build`.
    fn batch_file(&self, name: &Word, state: &State, scope: &Scope) -> Option<Word> {
        let exists = |file: &String| state.files.contains_key(file) || self.world(scope).kind(file) == Some(Kind::File);
        let mut files =
            [".bat", ".cmd"].into_iter().map(|extension| name.with_text(&[name.text(), extension].concat()));
        files.find(|file| state.locate(file).iter().any(exists))
    }

    /// The launch with its paths written as the rest of the flow reads them.
    pub(crate) fn with_windows_paths<'l>(
        &mut self,
        mut launch: Launch<'l>,
        state: &mut State,
        scope: &Scope,
    ) -> Launch<'l> {
        let language = scope.route.language;
        let Some(name) = launch.argv.first().filter(|_| !language.is_posix() && launch.lookup == Lookup::Function)
        else {
            return launch;
        };
        if find(name.text(), language).is_some() || state.functions.contains_key(name.text()) {
            return launch;
        }
        let program = self.library.program(name.text(), language);
        if program.grammar.does.iter().all(|behaviour| behaviour.windows.is_none()) {
            launch.argv = self.portable_arguments(&launch.argv, program.grammar.style, state, scope).into();
        }
        if language == Language::Cmd
            && program.grammar.shell.is_none()
            && let Some(file) = self.batch_file(&launch.argv[0], state, scope)
        {
            Arc::make_mut(&mut launch.argv)[0] = file;
        }
        launch
    }

    pub(crate) fn read_windows(
        &mut self,
        reader: WindowsReader,
        run: &Run<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        let inside = || scope.wrapped_by(&run.invocation.program, Role::Wrapped);
        match reader {
            WindowsReader::Cmd => self.run_cmd(run, state, &inside()),
            WindowsReader::Powershell => self.run_powershell(run, state, &inside()),
            WindowsReader::Wsl => self.run_wsl(run, state, &inside()),
            WindowsReader::StartProcess => self.start_process(run, state, &inside()),
            WindowsReader::Forfiles => self.for_files(run, state, &inside()),
            WindowsReader::RemoveItems => self.remove_items(run, state, scope),
            WindowsReader::DeleteFiles => self.delete_files(run, state, scope),
            WindowsReader::NewItem => self.new_item(run, state, scope),
            WindowsReader::Items => self.item_paths(run, state, scope).map(|paths| print_lines(paths, state)),
            WindowsReader::ChildItems => self.list_children(run, state, scope),
            WindowsReader::NamedItems => self.filter_by_name(run, state, scope),
        }
    }
}

fn print_lines(lines: impl IntoIterator<Item = Word>, state: &mut State) {
    lines.into_iter().for_each(|line| state.print(&Streams::one(Stream::line(line))));
}
