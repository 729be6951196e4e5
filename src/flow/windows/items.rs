//! The commands that list, make and delete files. They expand wildcards themselves, quoted or not.

use super::paths::is_outside_the_file_system;
use super::print_lines;
use crate::flow::programs::Run;
use crate::flow::programs::effects::Transfer;
use crate::flow::scripts::Code;
use crate::flow::state::State;
use crate::flow::state::choices::Choices;
use crate::flow::state::files::FileEntry;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Effect, Invocation, Language, Opt, Word, mark, path};
use crate::packs::pattern;
use crate::world::Kind;

fn lines(word: &Word) -> impl Iterator<Item = Word> {
    word.text()
        .lines()
        .filter(|line| !line.is_empty())
        .map(|line| if line == word.text() { word.clone() } else { word.sub(line) })
}

/// `*.*` also fits names without a dot.
fn wildcards(text: &str) -> String {
    let text = text
        .strip_suffix("*.*")
        .filter(|folder| folder.is_empty() || folder.ends_with('/'))
        .map_or(text.to_owned(), |folder| format!("{folder}*"));
    mark::glob(&text).into_owned()
}

fn name_filters(invocation: &Invocation) -> Vec<String> {
    // Windows PowerShell ignores `-Include` beside `-LiteralPath`, and lists everything.
    let named = if invocation.has("include") && !invocation.has("literalpath") { "include" } else { "filter" };
    invocation.values(named).flat_map(lines).map(|filter| wildcards(filter.text())).collect()
}

/// The folder and the last component. The folder is empty or ends with a slash.
fn split_name(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

fn is_any(name: &str) -> bool {
    name.chars().eq([mark::ANY])
}

/// The entries of a folder, or those that a wildcard names, as a pattern for each filter.
fn children(path: &Word, is_folder: bool, descent: Option<char>, filters: &[String]) -> Vec<Word> {
    let inside = format!("{}/{}", path.text().trim_end_matches('/'), mark::ANY);
    let (folder, name) = split_name(if is_folder { &inside } else { path.text() });
    let descent = descent.map(|mark| format!("{mark}/")).unwrap_or_default();
    let folder = if folder.is_empty() { "./" } else { folder };
    let names =
        if is_any(name) && !filters.is_empty() { filters.iter().map(String::as_str).collect() } else { vec![name] };
    names.into_iter().map(|name| path.with_text(&format!("{folder}{descent}{name}"))).collect()
}

/// Outside Windows, PowerShell's `rm` is the Unix program, which takes `-rf`.
fn is_unix_recursion(option: &Opt) -> bool {
    option.name.contains('r') && option.name.chars().all(|letter| "rfvid".contains(letter))
}

fn ends_in_wildcard(path: &Word) -> bool {
    split_name(path.text()).1.contains(mark::is_wildcard)
}

impl Flow<'_> {
    /// The files that a command is given as parameters or operands, or else through the pipeline.
    pub(super) fn item_paths(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<Vec<Word>> {
        let invocation = run.invocation;
        let is_switch = |word: &&Word| pattern::matches("/s|/q|/f|/s/q|/q/s", word.text());
        let patterns = invocation.values("path").chain(invocation.operands.iter().filter(|word| !is_switch(word)));
        let mut given: Vec<(Word, bool)> = patterns.map(|word| (word.clone(), true)).collect();
        given.extend(invocation.values("literalpath").map(|word| (word.clone(), false)));
        if given.is_empty() {
            given.extend(self.input_lines(scope)?.into_iter().map(|line| (line, true)));
        }
        let mut paths = Vec::new();
        for (word, expands) in &given {
            for line in lines(word).filter(|line| !is_outside_the_file_system(line.text())) {
                self.spend(1)?;
                let path = self.windows_path(&line, state, scope);
                paths.push(if *expands && path.text().contains(['*', '?', '[']) {
                    path.with_text(&wildcards(path.text()))
                } else {
                    path
                });
            }
        }
        Ok(paths)
    }

    /// `Remove-Item` and `rd`.
    pub(super) fn remove_items(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let invocation = run.invocation;
        // PowerShell has `rd` too, and whoever gives it cmd's switch means the same.
        let has_cmd_switch = invocation.operands.iter().any(|word| pattern::matches("/s|/s/q|/q/s", word.text()));
        let recurses = invocation.has("recurse")
            || invocation.has("s")
            || has_cmd_switch
            || invocation.options.iter().any(is_unix_recursion);
        let filters = name_filters(invocation);
        for path in self.item_paths(run, state, scope)? {
            let targets = match (filters.is_empty(), recurses) {
                (true, _) => vec![path],
                (false, true) => children(&path, !ends_in_wildcard(&path), Some(mark::BELOW), &filters),
                (false, false) => children(&path, false, None, &filters),
            };
            for target in targets {
                self.spend(1)?;
                self.affect(
                    run.segment,
                    &invocation.program,
                    if recurses { Effect::DeleteTree } else { Effect::Delete },
                    &target,
                    state,
                );
            }
        }
        Ok(())
    }

    /// `del` takes the files in a folder that it is given, and with `/s` looks in every folder below.
    pub(super) fn delete_files(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let descent = run.invocation.has("s").then_some(mark::FILES_BELOW);
        for path in self.item_paths(run, state, scope)? {
            let name = split_name(path.text()).1;
            let may_be_folder =
                descent.is_some() && !ends_in_wildcard(&path) && !name.trim_start_matches('.').contains('.');
            let is_folder = may_be_folder
                || name.is_empty()
                || state.locate(&path).iter().any(|located| self.is_folder(located, state, scope));
            let targets =
                if is_folder || descent.is_some() { children(&path, is_folder, descent, &[]) } else { vec![path] };
            targets
                .iter()
                .for_each(|target| self.affect(run.segment, &run.invocation.program, Effect::Delete, target, state));
        }
        Ok(())
    }

    /// `forfiles` runs a command line for each file, with `@path` and `@file` replaced.
    pub(super) fn for_files(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let invocation = run.invocation;
        let Some(command) = invocation.value("c") else { return Ok(()) };
        let folder =
            invocation.value("p").map_or(Word::new(".", run.span), |folder| self.windows_path(folder, state, scope));
        let filters: Vec<String> = invocation.values("m").map(|mask| wildcards(mask.text())).collect();
        for file in children(&folder, true, invocation.has("s").then_some(mark::BELOW), &filters) {
            let file = file.with_text(&format!("\"{}\"", file.text()));
            let mut line = command.clone();
            for placeholder in ["@path", "@PATH", "@file", "@FILE", "@relpath", "@RELPATH"] {
                line = self.replaced(&line, placeholder, &file)?;
            }
            self.run_code(&Code::new(&line, Language::Cmd), state, scope)?;
        }
        Ok(())
    }

    /// `Get-ChildItem` and `dir /b`.
    pub(super) fn list_children(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let invocation = run.invocation;
        let recurses = ["recurse", "depth", "s"].iter().any(|name| invocation.has(name));
        let descent = recurses.then_some(if invocation.has("file") { mark::FILES_BELOW } else { mark::BELOW });
        let is_given = !invocation.operands.is_empty()
            || invocation.has("path")
            || invocation.has("literalpath")
            || scope.stdin.is_some();
        let paths = if is_given { self.item_paths(run, state, scope)? } else { vec![Word::new(".", run.span)] };
        let filters = name_filters(invocation);
        for path in paths {
            let is_file = state.locate(&path).iter().all(|located| self.world(scope).kind(located) == Some(Kind::File));
            // What comes through the pipeline is a folder to look into, even where a wildcard stands for it.
            let is_folder = !is_file && (!ends_in_wildcard(&path) || scope.stdin.is_some());
            let listed = children(&path, is_folder, descent, &filters);
            self.spend(listed.len())?;
            let names_only = invocation.has("name") || (invocation.has("b") && !recurses);
            print_lines(
                listed.into_iter().map(|entry| if names_only { entry.sub(split_name(entry.text()).1) } else { entry }),
                state,
            );
        }
        Ok(())
    }

    /// `Where-Object Name -like x` narrows a listing as `-Filter` does. Other tests let anything through.
    pub(super) fn filter_by_name(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let filters: Vec<String> = match run.invocation.operands.as_slice() {
            [property, test, wanted @ ..]
                if pattern::matches("-eq|-like|-in", test.text())
                    && wanted.iter().all(|word| word.known().is_some()) =>
            {
                let prefix = [("name", ""), ("extension", "*")]
                    .into_iter()
                    .find(|(name, _)| property.text().eq_ignore_ascii_case(name));
                prefix
                    .iter()
                    .flat_map(|(_, prefix)| {
                        wanted
                            .iter()
                            .filter(|word| word.text() != test.text())
                            .map(move |word| wildcards(&[prefix, word.text()].concat()))
                    })
                    .collect()
            }
            _ => Vec::new(),
        };
        if filters.is_empty() {
            scope.stdin.iter().for_each(|input| state.print(input));
            return Ok(());
        }
        for line in self.input_lines(scope)? {
            self.spend(filters.len())?;
            print_lines(
                if is_any(split_name(line.text()).1) { children(&line, false, None, &filters) } else { vec![line] },
                state,
            );
        }
        Ok(())
    }

    /// `New-Item` and `mkdir`, which print what they made.
    pub(super) fn new_item(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let invocation = run.invocation;
        let by = invocation.program.as_str();
        let kind = invocation.value("itemtype").map_or(if by == "mkdir" { "directory" } else { "file" }, Word::text);
        let mut paths = self.item_paths(run, state, scope)?;
        if let Some(name) = invocation.value("name") {
            paths.extend(paths.is_empty().then(|| name.with_text(".")));
            paths = paths
                .iter()
                .map(|folder| folder.with_text(&path::join(folder.text(), &name.text().replace('\\', "/"))))
                .collect();
        }
        for path in &paths {
            if pattern::matches("d*|container", kind) {
                self.affect(run.segment, by, Effect::Create, path, state);
                state.remember(path, Choices::one(FileEntry::Folder));
            } else if let Some(target) =
                invocation.value("value").filter(|_| pattern::matches("sym*|junction|hardlink", kind))
            {
                let target = self.windows_path(target, state, scope);
                self.transfer(run.segment, by, Transfer::Link, [&target, path], state, scope);
            } else {
                // With `-Force`, a file that exists is emptied.
                self.affect(
                    run.segment,
                    by,
                    if invocation.has("force") { Effect::Overwrite } else { Effect::Create },
                    path,
                    state,
                );
            }
        }
        print_lines(paths, state);
        Ok(())
    }
}
