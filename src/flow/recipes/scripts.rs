//! package.json scripts, in the nearest package or in the workspaces that the options pick.

use crate::flow::programs::Run;
use crate::flow::shells::Code;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::formats::package_json::{Package, pnpm_workspaces};
use crate::model::{Language, Span, Word, mark, path};
use crate::packs::schema::{Behaviour, Reader};
use crate::world::Kind;

/// How many folders down a `**` in a workspace glob is followed.
const DEEPEST_WORKSPACE: usize = 4;

/// A package and its folder.
type Placed = (String, Package);

impl Flow<'_> {
    pub fn package_script(
        &mut self,
        behaviour: &Behaviour,
        run: &Run<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        let words = run.select(&behaviour.arguments);
        let Some((name, arguments)) = words.split_first() else { return Ok(()) };
        let arguments = &arguments[usize::from(arguments.first().is_some_and(|word| word.text() == "--"))..];
        let mut is_script = false;
        for start in state.cwd.clone().iter() {
            for placed in self.packages(start, run, state, scope)? {
                let calls: Vec<(&str, &[Word])> = match behaviour.reader {
                    Some(Reader::PackageScripts) => {
                        let patterns: Vec<&str> =
                            words.iter().filter_map(|word| word.text().split(' ').next()).collect();
                        let is_named = |script: &&str| patterns.iter().any(|pattern| names_script(pattern, script));
                        placed.1.script_names().filter(is_named).map(|script| (script, &[][..])).collect()
                    }
                    Some(Reader::PackageLifecycle) => vec![(name.text(), arguments)],
                    _ => placed.1.script(name.text()).map(|_| (name.text(), arguments)).into_iter().collect(),
                };
                for (script, arguments) in calls {
                    is_script = true;
                    self.run_with_hooks(&placed, script, arguments, run, state, scope)?;
                }
            }
        }
        if !is_script && behaviour.reader == Some(Reader::PackageScriptOrProgram) {
            self.run_wrapped(words, run.span, state, scope)?;
        }
        Ok(())
    }

    fn run_with_hooks(
        &mut self,
        (folder, package): &Placed,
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
                flow.run_code(&Code::new(&code, Language::Bash), state, scope)
            })?;
        }
        Ok(())
    }

    /// The packages that a package manager started in `start` would act on.
    fn packages(&mut self, start: &str, run: &Run<'_>, state: &State, scope: &Scope) -> Step<Vec<Placed>> {
        let invocation = run.invocation;
        let selectors: Vec<&str> =
            invocation.values("workspace").chain(invocation.values("filter")).map(Word::text).collect();
        let wants_members = !selectors.is_empty() || invocation.has("workspaces") || invocation.has("recursive");
        for folder in path::ancestors(start) {
            let Some(package) = self.package_in(folder, run.span, state, scope)? else { continue };
            if !wants_members && !invocation.has("workspace-root") {
                return Ok(vec![(folder.to_owned(), package)]);
            }
            let listed = self.project_file(&path::join(folder, "pnpm-workspace.yaml"), run.span, state, scope)?;
            let globs = listed.map_or_else(|| package.workspaces.clone(), |text| pnpm_workspaces(text.text()));
            if globs.is_empty() {
                continue;
            }
            if !wants_members {
                return Ok(vec![(folder.to_owned(), package)]);
            }
            let mut members = Vec::new();
            for member in self.workspace_folders(folder, &globs, scope)? {
                let package = self.package_in(&member, run.span, state, scope)?;
                members.extend(
                    package.map(|package| (member, package)).filter(|placed| is_selected(placed, &selectors, start)),
                );
            }
            return Ok(members);
        }
        Ok(Vec::new())
    }

    fn package_in(&mut self, folder: &str, at: Span, state: &State, scope: &Scope) -> Step<Option<Package>> {
        let text = self.project_file(&path::join(folder, "package.json"), at, state, scope)?;
        // No package manager runs a script from a file that it cannot parse.
        Ok(text.map(|text| Package::parse(&text).unwrap_or_default()))
    }

    fn workspace_folders(&mut self, top: &str, globs: &[String], scope: &Scope) -> Step<Vec<String>> {
        let mut found = Vec::new();
        for glob in globs.iter().filter(|glob| !glob.starts_with('!')) {
            let mut folders = vec![top.to_owned()];
            for part in path::normalize(glob).split('/') {
                if part != "**" {
                    folders = self.subfolders(&folders, part, scope)?;
                    continue;
                }
                let mut level = folders.clone();
                for _ in 0..DEEPEST_WORKSPACE {
                    level = self.subfolders(&level, "*", scope)?;
                    folders.extend_from_slice(&level);
                }
            }
            found.extend(folders.into_iter().filter(|folder| folder != top));
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    fn subfolders(&mut self, folders: &[String], glob: &str, scope: &Scope) -> Step<Vec<String>> {
        self.spend(folders.len())?;
        let (world, pattern) = (self.world(scope), mark::glob(glob));
        let fits = |(name, kind): &(String, Kind)| {
            *kind == Kind::Folder && !name.starts_with('.') && name != "node_modules" && mark::fits(&pattern, name)
        };
        let within = |folder: &String| -> Vec<String> {
            world
                .entries(folder)
                .into_iter()
                .flatten()
                .filter(fits)
                .map(|(name, _)| path::join(folder, &name))
                .collect()
        };
        Ok(folders.iter().flat_map(within).collect())
    }
}

/// In npm-run-all's patterns, `*` stops at a colon and `**` does not.
fn names_script(pattern: &str, script: &str) -> bool {
    let same_depth = pattern.contains("**") || pattern.matches(':').count() == script.matches(':').count();
    same_depth && mark::fits(&mark::glob(pattern), script)
}

/// A selector is a package's name or folder, perhaps with wildcards. One that dcg cannot work out, such
/// as pnpm's `api...` for a package with its dependencies, takes every package.
fn is_selected((folder, package): &Placed, selectors: &[&str], start: &str) -> bool {
    let name = package.name.as_deref().unwrap_or_default();
    let takes = |selector: &&str| {
        let pattern = mark::glob(selector.trim_matches(['{', '}']));
        let place = path::normalize(&path::join(start, &pattern));
        selector.contains("...")
            || selector.starts_with(['[', '!'])
            || [name, path::name(name)].iter().any(|name| mark::fits(&pattern, name))
            || path::ancestors(folder).any(|folder| mark::fits(&place, folder) && folder != start)
    };
    selectors.is_empty() || selectors.iter().any(takes)
}
