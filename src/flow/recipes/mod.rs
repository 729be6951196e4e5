//! Commands that a project keeps under a name: the recipes of make, just, Task and mise, and packages' scripts.

mod make;
mod monorepo;
mod outside;
mod scripts;
mod tasks;
mod workspaces;

use super::programs::Run;
use super::scripts::Code;
use super::state::State;
use super::state::stream::{Chunk, Stream};
use super::{Flow, Scope, Step};
use crate::formats::runner::RecipeCommand;
use crate::model::{Role, Span, Word};
use crate::packs::schema::{Behaviour, OwnReader};

/// A recipe or script may lead back to itself this often.
const REPEATS: usize = 2;

impl Flow<'_> {
    pub(crate) fn follow_recipes(
        &mut self,
        runner: OwnReader,
        behaviour: &Behaviour,
        run: &Run<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        let words = run.select(&behaviour.arguments);
        if let OwnReader::PackageScript
        | OwnReader::PackageScriptOrProgram
        | OwnReader::PackageScripts
        | OwnReader::PackageLifecycle
        | OwnReader::PackageCommand = runner
        {
            return self.package_script(behaviour, words, run, state, scope);
        }
        let name = Word::joined(run.argv, " ");
        for folder in state.cwd.clone().iter() {
            self.follow_in(folder, name.text(), state, scope, |flow, state, scope| match runner {
                OwnReader::Make => flow.make(run, state, scope),
                OwnReader::Turbo => flow.turbo(run, state, scope),
                OwnReader::Nx => flow.nx(run, state, scope),
                _ => flow.run_tasks(runner, &words, run, state, scope),
            })?;
        }
        Ok(())
    }

    /// The text of a project's file: what this command wrote there, or else what is on disk.
    fn project_file(&mut self, name: &str, at: Span, state: &State, scope: &Scope) -> Step<Option<Word>> {
        let streams = self.preload(&state.content(&Word::new(name, at), scope), scope)?;
        let is_read = |stream: &&Stream| stream.chunks().any(|chunk| matches!(chunk, Chunk::Text(_)));
        Ok(streams.iter().find(is_read).map(|stream| Word::clone(&stream.without_files())))
    }

    /// Runs `follow` in a process that starts in `folder`, unless `name` has led to itself too often.
    fn follow_in(
        &mut self,
        folder: &str,
        name: &str,
        state: &mut State,
        scope: &Scope,
        follow: impl FnOnce(&mut Self, &mut State, &Scope) -> Step<()>,
    ) -> Step<()> {
        let key = format!("{folder}\0{name}");
        if self.following.iter().filter(|followed| **followed == key).count() >= REPEATS {
            return Ok(());
        }
        let mut child = state.inherited();
        child.move_to([folder.to_owned()]);
        self.following.push(key);
        follow(self, &mut child, &scope.with_role(Role::FollowedFile))?;
        self.following.pop();
        state.absorb(child);
        Ok(())
    }

    fn run_recipe_line(&mut self, command: &RecipeCommand, state: &mut State, scope: &Scope) -> Step<()> {
        let word = |text: &String| Word::new(text, command.code.span);
        let mut shell = state.clone();
        for (name, value) in &command.variables {
            shell.export(name, word(value));
        }
        if let Some(folder) = &command.folder {
            shell.move_to(state.locate(&word(folder)));
        }
        let arguments: Vec<Word> = command.arguments.iter().map(word).collect();
        self.run_code(
            &Code { arguments: &arguments, ..Code::new(&command.code, command.language) },
            &mut shell,
            scope,
        )?;
        state.absorb(shell);
        Ok(())
    }
}
