//! The bash builtins that change the shell's own state. Those that only print are in `grammars/`.

use std::rc::Rc;

use super::{Launch, Lookup};
use crate::flow::control::conditions;
use crate::flow::control::jumps::Waiting;
use crate::flow::programs::printf;
use crate::flow::state::{Ends, State};
use crate::flow::words::variables;
use crate::flow::{Flow, Scope, Step, zsh};
use crate::model::{Language, Role, Word};

#[derive(Clone, Copy)]
pub(crate) enum Builtin {
    Alias,
    Break,
    Cd,
    Command,
    Constant(Option<bool>),
    Continue,
    Declare,
    Eval,
    Exit,
    Getopts,
    Let,
    Mapfile,
    Popd,
    Printf,
    Pushd,
    Read,
    Return,
    Set,
    Shift,
    Shopt,
    Source,
    Test,
    Trap,
    Unset,
    Zsh(zsh::Builtin),
}

pub(crate) fn find(name: &str, language: Language) -> Option<Builtin> {
    if !language.is_posix() {
        return None;
    }
    Some(match name {
        "alias" => Builtin::Alias,
        "break" => Builtin::Break,
        "cd" => Builtin::Cd,
        "command" | "builtin" => Builtin::Command,
        "true" => Builtin::Constant(Some(true)),
        "false" => Builtin::Constant(Some(false)),
        ":" | "wait" | "umask" => Builtin::Constant(None),
        "continue" => Builtin::Continue,
        "export" | "local" | "declare" | "typeset" | "readonly" => Builtin::Declare,
        "eval" => Builtin::Eval,
        "exit" => Builtin::Exit,
        "getopts" => Builtin::Getopts,
        "let" => Builtin::Let,
        "mapfile" | "readarray" => Builtin::Mapfile,
        "popd" => Builtin::Popd,
        "printf" => Builtin::Printf,
        "pushd" => Builtin::Pushd,
        "read" => Builtin::Read,
        "return" => Builtin::Return,
        "set" => Builtin::Set,
        "shift" => Builtin::Shift,
        "shopt" => Builtin::Shopt,
        "source" | "." => Builtin::Source,
        "test" | "[" => Builtin::Test,
        "trap" => Builtin::Trap,
        "unset" => Builtin::Unset,
        _ if language == Language::Zsh => return zsh::find(name),
        _ => return None,
    })
}

impl Flow<'_> {
    pub(crate) fn builtin(
        &mut self,
        builtin: Builtin,
        launch: &Launch<'_>,
        mut state: State,
        scope: &Scope,
    ) -> Step<Ends> {
        let argv = &launch.argv[..];
        let operands = &argv[1 + usize::from(argv.get(1).is_some_and(|word| word.text() == "--"))..];
        let mut outcome = None;
        match builtin {
            Builtin::Cd => return Ok(self.cd(argv, state, scope)),
            Builtin::Pushd => return Ok(self.pushd(argv, state, scope)),
            Builtin::Popd => return Ok(super::navigation::popd(state)),
            Builtin::Zsh(builtin) => return self.zsh_builtin(builtin, launch, state, scope),
            Builtin::Source => return self.source(argv, state, scope),
            Builtin::Eval => {
                return self.evaluate(
                    &Word::joined(operands, " "),
                    state,
                    &scope.wrapped_by("eval", Role::NestedScript),
                );
            }
            Builtin::Command => return self.command_builtin(launch, state, scope),
            Builtin::Exit => return Ok(jump(&mut self.jumps.exited, state)),
            Builtin::Return => return Ok(jump(&mut self.jumps.returned, state)),
            Builtin::Break => return Ok(jump(&mut self.jumps.broke, state)),
            Builtin::Continue => return Ok(jump(&mut self.jumps.continued, state)),
            // A literal `false` decides nothing: nobody writes a destructive command in order not to run it.
            Builtin::Constant(succeeds) => outcome = succeeds.filter(|_| argv[0].indirect),
            Builtin::Test => {
                let words = match argv {
                    [name, words @ ..] if name.text() == "test" => words,
                    [_, words @ .., last] if last.text() == "]" => words,
                    _ => return Ok(Ends::either(state)),
                };
                let mut ends = conditions::tested(words, state);
                self.narrow_by_test(words, &mut ends);
                return Ok(ends);
            }
            Builtin::Getopts => outcome = variables::getopts(argv, &mut state),
            Builtin::Declare => self.declare(argv, launch.declared, &mut state),
            Builtin::Read => self.read_into(argv, false, &mut state, scope)?,
            Builtin::Mapfile => self.read_into(argv, true, &mut state, scope)?,
            Builtin::Set => variables::set(argv, &mut state),
            Builtin::Shopt => {
                if let [switch, names @ ..] = operands
                    && matches!(switch.text(), "-s" | "-u")
                {
                    names.iter().for_each(|name| state.options.set(name.text(), switch.text() == "-s"));
                }
            }
            Builtin::Shift => variables::shift(argv, &mut state),
            Builtin::Unset => variables::unset(argv, &mut state),
            Builtin::Let => operands.iter().for_each(|expression| variables::forget_assigned(expression, &mut state)),
            Builtin::Printf => match operands {
                [option, name, rest @ ..] if option.text() == "-v" => state.set(name.text(), self.format(rest)?),
                _ if state.output.is_some() => state.print(&printf::printed(self.format(operands)?)),
                _ => {}
            },
            Builtin::Trap => {
                let code = operands.first().filter(|code| operands.len() > 1 && !code.text().starts_with('-'));
                if let Some(code) = code.filter(|code| state.traps.iter().all(|old| old.text() != code.text())) {
                    Rc::make_mut(&mut state.traps).push(code.clone());
                }
            }
            Builtin::Alias => {
                for (definition, (name, text)) in
                    operands.iter().filter_map(|word| Some((word, word.text().split_once('=')?)))
                {
                    self.calls.define_alias(name, definition.sub(text), &mut state);
                }
            }
        }
        Ok(Ends::decided(state, outcome))
    }

    /// `command` and `builtin` skip functions, and stay in this shell.
    fn command_builtin(&mut self, launch: &Launch<'_>, mut state: State, scope: &Scope) -> Step<Ends> {
        let options = launch.argv[1..].iter().take_while(|word| word.text().starts_with('-')).count();
        let (options, rest) = launch.argv[1..].split_at(options);
        if options.iter().any(|option| option.text().contains(['v', 'V'])) {
            rest.iter().for_each(|name| state.print(&crate::flow::programs::printers::program_path(name)));
            return Ok(Ends::either(state));
        }
        let inner = Launch { lookup: Lookup::Builtin, ..Launch::wrapped(rest.to_vec(), launch.span) };
        self.deeper(|flow| flow.launch(inner, state, &scope.wrapped_by(launch.argv[0].text(), Role::Wrapped)))
    }
}

pub(crate) fn jump(destination: &mut Waiting, state: State) -> Ends {
    destination.add(state);
    Ends::default()
}
