//! package.json scripts and commands, in the nearest package or in the workspaces that the options pick.

use super::workspaces::{Member, TOP, selectors};
use crate::flow::programs::Run;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Word, mark};
use crate::packs::schema::{Behaviour, OwnReader};

impl Flow<'_> {
    pub(super) fn package_script(
        &mut self,
        behaviour: &Behaviour,
        words: Vec<Word>,
        run: &Run<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        let Some((name, arguments)) = words.split_first() else { return Ok(()) };
        let arguments = &arguments[usize::from(arguments.first().is_some_and(|word| word.text() == "--"))..];
        let is_command = behaviour.reader == Some(OwnReader::PackageCommand);
        let (mut is_script, mut folders) = (false, Vec::new());
        for start in state.cwd.clone().iter().filter(|_| !is_command || wants_members(run)) {
            for member in self.packages(start, run, state, scope)? {
                let scripts = member.package.script_names();
                let calls: Vec<(&str, &[Word])> = match behaviour.reader {
                    Some(OwnReader::PackageCommand) => Vec::new(),
                    Some(OwnReader::PackageScripts) => {
                        let patterns: Vec<&str> =
                            words.iter().filter_map(|word| word.text().split(' ').next()).collect();
                        let is_named = |script: &&str| patterns.iter().any(|pattern| names_script(pattern, script));
                        scripts.filter(is_named).map(|script| (script, &[][..])).collect()
                    }
                    Some(OwnReader::PackageLifecycle) => vec![(name.text(), arguments)],
                    _ => scripts
                        .filter(|script| is_called(name.text(), script))
                        .map(|script| (script, arguments))
                        .collect(),
                };
                for (script, arguments) in calls {
                    is_script = true;
                    self.run_with_hooks(&member, script, arguments, run, state, scope)?;
                }
                folders.extend(wants_members(run).then_some(member.folder));
            }
        }
        if is_script || (!is_command && behaviour.reader != Some(OwnReader::PackageScriptOrProgram)) {
            return Ok(());
        }
        let start = |flow: &mut Self, state: &mut State| match behaviour.joined {
            true => flow.run_in_system_shell(&Word::joined(&words, " "), state, scope),
            false => flow.run_wrapped(words.clone(), run.span, state, scope),
        };
        if folders.is_empty() {
            return start(self, state);
        }
        for folder in folders {
            let mut child = state.clone();
            child.move_to([folder]);
            start(self, &mut child)?;
            state.absorb(child);
        }
        Ok(())
    }

    pub(super) fn run_with_hooks(
        &mut self,
        Member { folder, package }: &Member,
        name: &str,
        arguments: &[Word],
        run: &Run<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        let steps = [("pre", &[][..]), ("", arguments), ("post", &[])];
        let wanted = steps.into_iter().filter(|(prefix, _)| prefix.is_empty() || !run.invocation.has("ignore-scripts"));
        for (prefix, arguments) in wanted {
            let name = format!("{prefix}{name}");
            let Some(script) = package.script(&name) else { continue };
            let quoted: Vec<Word> = arguments.iter().map(Word::quoted).collect();
            let code = Word::joined([script].into_iter().chain(&quoted), " ");
            self.follow_in(folder, &name, state, scope, |flow, state, scope| {
                flow.run_in_system_shell(&code, state, scope)
            })?;
        }
        Ok(())
    }

    /// The packages that a package manager started in `start` would act on.
    fn packages(&mut self, start: &str, run: &Run<'_>, state: &State, scope: &Scope) -> Step<Vec<Member>> {
        let invocation = run.invocation;
        if !wants_members(run) {
            return Ok(self
                .package_around(start, invocation.has("workspace-root"), run.span, state, scope)?
                .into_iter()
                .collect());
        }
        let (workspace, selectors) = (self.workspace(start, run.span, state, scope)?, selectors(invocation));
        let mut picked = workspace.picked(&selectors, start);
        let is_foreach = invocation.subcommands.iter().any(|name| name == "foreach") && selectors.is_empty();
        if is_foreach || invocation.has("include-workspace-root") || invocation.has("workspace-root") {
            picked.insert(TOP);
        }
        Ok(workspace
            .0
            .into_iter()
            .enumerate()
            .filter(|(index, _)| picked.contains(index))
            .map(|(_, member)| member)
            .collect())
    }
}

fn wants_members(run: &Run<'_>) -> bool {
    let invocation = run.invocation;
    invocation.program == "lerna"
        || invocation.subcommands.first().is_some_and(|name| name == "workspaces")
        || invocation.has("workspaces")
        || invocation.has("recursive")
        || !selectors(invocation).is_empty()
}

/// pnpm also takes a `/regex/` for a script's name.
fn is_called(name: &str, script: &str) -> bool {
    let pattern = name.strip_prefix('/').and_then(|rest| rest.strip_suffix('/'));
    let finds = |pattern| fancy_regex::Regex::new(pattern).is_ok_and(|regex| regex.is_match(script).unwrap_or(true));
    name == script || pattern.is_some_and(finds)
}

/// In npm-run-all's patterns, `*` stops at a colon and `**` does not.
fn names_script(pattern: &str, script: &str) -> bool {
    let same_depth = pattern.contains("**") || pattern.matches(':').count() == script.matches(':').count();
    same_depth && mark::fits(&mark::glob(pattern), script)
}
