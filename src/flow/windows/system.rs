//! What depends on the system that a command runs on: how paths are read, the environment, and the system's shell.

use crate::flow::scripts::Code;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Language, PathStyle, Platform, Word};
use crate::world::Kind;

impl Flow<'_> {
    /// How the code that a process with `outer` paths starts reads its own.
    pub(crate) fn path_style(&self, language: Language, outer: &PathStyle, scope: &Scope) -> PathStyle {
        let world = self.world(scope);
        match language {
            _ if world.platform() != Platform::Windows => PathStyle::Unix,
            Language::PowerShell => PathStyle::Windows,
            _ if *outer == PathStyle::Wsl && language != Language::Cmd => PathStyle::Wsl,
            // cmd's own commands take `/x` for a switch, so there such a path goes to one of Git's tools.
            Language::Bash | Language::Zsh | Language::Cmd | Language::Awk | Language::Perl => world.path_style(),
            // To Python, `/tmp/x` is `C:\tmp\x`. Without that folder, it can only be an argument that Git Bash converts.
            _ if world.kind(&PathStyle::Windows.join(&self.request.cwd, "/tmp")) == Some(Kind::Folder) => {
                PathStyle::Windows
            }
            _ => world.path_style(),
        }
    }

    pub(crate) fn shared_variables(&self) -> &'static [&'static str] {
        self.this_machine.platform().shared_variables()
    }

    /// Runs a package's script, or the line that code hands to `system()`. On Windows cmd gets it, unless a setting
    /// or the package manager picks a shell like bash, so a line that the two read differently is read both ways.
    pub(crate) fn run_in_system_shell(&mut self, line: &Word, state: &mut State, scope: &Scope) -> Step<()> {
        if !matches!(state.paths, PathStyle::Unix | PathStyle::Wsl) && self.differs_in_cmd(line, state, scope) {
            self.run_code(&Code::new(line, Language::Cmd), &mut state.clone().printing_to(None), scope)?;
        }
        self.run_code(&Code::new(line, Language::Bash), state, scope)
    }

    fn differs_in_cmd(&mut self, line: &Word, state: &State, scope: &Scope) -> bool {
        let text = line.text();
        // Neither single quotes nor `#` hide an operator from cmd.
        let has_hidden_operator = text.contains(['\'', '#']) && text.contains(['&', '|', '>']);
        let mut words = text.split([' ', '\t', '\n', '&', '|', '(', '@']).filter(|word| !word.is_empty());
        text.contains(['\\', '%', '^'])
            || has_hidden_operator
            || words.any(|word| {
                let before_switch = word.split('/').next().unwrap_or(word);
                word.eq_ignore_ascii_case("/d")
                    || self.library.program(before_switch, Language::Cmd).grammar.shell.is_some()
                    || self.batch_file(&line.sub(word), state, scope).is_some()
            })
    }
}
