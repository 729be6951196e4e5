//! The builtins that only zsh has.

use crate::flow::commands::{Launch, Lookup, builtins};
use crate::flow::state::stream::{Stream, Streams};
use crate::flow::state::{Ends, State};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Role, Word, mark};

#[derive(Clone, Copy)]
pub(crate) enum Builtin {
    Emulate,
    /// `noglob` and `-`, which run the rest as a command.
    Precommand,
    Print,
    SetOptions {
        on: bool,
    },
}

pub(crate) fn find(name: &str) -> Option<builtins::Builtin> {
    Some(builtins::Builtin::Zsh(match name {
        "emulate" => Builtin::Emulate,
        "noglob" | "-" => Builtin::Precommand,
        "print" => Builtin::Print,
        "setopt" => Builtin::SetOptions { on: true },
        "unsetopt" => Builtin::SetOptions { on: false },
        "bye" | "logout" => return Some(builtins::Builtin::Exit),
        "chdir" => return Some(builtins::Builtin::Cd),
        "integer" | "float" | "private" => return Some(builtins::Builtin::Declare),
        _ => return None,
    }))
}

impl Flow<'_> {
    pub(crate) fn zsh_builtin(
        &mut self,
        builtin: Builtin,
        launch: &Launch<'_>,
        mut state: State,
        scope: &Scope,
    ) -> Step<Ends> {
        let (name, words) = (launch.argv[0].text(), &launch.argv[1..]);
        match builtin {
            Builtin::SetOptions { on } => words.iter().for_each(|option| state.options.set(option.text(), on)),
            Builtin::Print => self.print_words(launch, &mut state, scope)?,
            Builtin::Precommand => {
                let literal = |word: &Word| if name == "noglob" { without_wildcards(word) } else { word.clone() };
                let argv = words.iter().map(literal).collect();
                let inner = Launch { lookup: Lookup::Function, ..Launch::wrapped(argv, launch.span) };
                return self.deeper(|flow| flow.launch(inner, state, &scope.wrapped_by(name, Role::Wrapped)));
            }
            Builtin::Emulate => {
                let before = state.options;
                if let Some(shell) = words.iter().find(|word| !word.text().starts_with('-')) {
                    let is_other = shell.text() != "zsh";
                    (state.options.splits_parameters, state.options.globs_parameters) = (is_other, is_other);
                }
                if let Some(code) = words.iter().skip_while(|word| word.text() != "-c").nth(1) {
                    let mut ends = self.evaluate(code, state, &scope.wrapped_by(name, Role::NestedScript))?;
                    ends.each().for_each(|state| state.options = before);
                    return Ok(ends);
                }
            }
        }
        Ok(Ends::either(state))
    }

    fn print_words(&mut self, launch: &Launch<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let program = self.library.program("print", scope.route.language);
        let print = crate::argv::read(&program, launch.span, &launch.argv[1..]).invocation;
        let words = &print.operands[usize::from(print.operands.first().is_some_and(|word| word.text() == "-"))..];
        let mut text = match print.value("f") {
            Some(format) => self.format(&[std::slice::from_ref(format), words].concat())?,
            None if print.has("r") || print.has("R") => Word::joined(words, separator(&print)),
            None => Word::joined(words, separator(&print)).unescaped(),
        };
        if let Some(name) = print.value("v") {
            state.set(name.text(), text);
            return Ok(());
        }
        if !print.has("n") && !print.has("f") {
            text.push_filler("\n");
        }
        if print.value("u").is_none_or(|descriptor| descriptor.text() == "1") {
            state.print(&Streams::one(Stream::text(text)));
        }
        Ok(())
    }
}

fn separator(print: &crate::model::Invocation) -> &'static str {
    if print.has("l") || print.has("N") { "\n" } else { " " }
}

fn without_wildcards(word: &Word) -> Word {
    let plain = |character: char| match character {
        mark::ANY | mark::BELOW => '*',
        mark::ONE => '?',
        mark::CLASS => '[',
        other => other,
    };
    if word.known().is_some() {
        word.clone()
    } else {
        word.with_text(&word.text().chars().map(plain).collect::<String>())
    }
}
