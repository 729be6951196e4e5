//! The packages of a workspace, and which of them a command's options pick.

use std::collections::BTreeSet;

use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::formats::package_json::{Package, listed_workspaces};
use crate::model::{Invocation, Span, Word, mark, path};
use crate::world::Kind;

/// How many folders down a `**` in a workspace glob is followed.
const DEEPEST_WORKSPACE: usize = 4;
/// Options, by their names in the grammars, that pick packages, and that leave some out.
const PICKING: [&str; 7] = ["workspace", "filter", "filter-prod", "scope", "include", "from", "projects"];
const DROPPING: [&str; 2] = ["exclude", "ignore"];
/// The index of the package at the top.
pub(crate) const TOP: usize = 0;

pub(crate) struct Member {
    pub folder: String,
    pub package: Package,
}

/// The package at the top, and then its members.
pub(crate) struct Workspace(pub Vec<Member>);

impl Flow<'_> {
    pub(super) fn package_in(&mut self, folder: &str, at: Span, state: &State, scope: &Scope) -> Step<Option<Member>> {
        let text = self.project_file(&path::join(folder, "package.json"), at, state, scope)?;
        Ok(text.map(|text| Member { folder: folder.to_owned(), package: Package::parse(&text) }))
    }

    /// The nearest package, or with `needs_members` the nearest one that lists workspaces.
    pub(super) fn package_around(
        &mut self,
        start: &str,
        needs_members: bool,
        at: Span,
        state: &State,
        scope: &Scope,
    ) -> Step<Option<Member>> {
        for folder in path::ancestors(start) {
            let mut found = self.package_in(folder, at, state, scope)?;
            for name in ["lerna.json", "pnpm-workspace.yaml"].into_iter().filter(|_| needs_members) {
                let listed = self.project_file(&path::join(folder, name), at, state, scope)?;
                if let Some(globs) = listed.map(|text| listed_workspaces(name, &text)) {
                    let top =
                        found.get_or_insert_with(|| Member { folder: folder.to_owned(), package: Package::default() });
                    top.package.workspaces.extend(globs);
                }
            }
            if let Some(top) = found.filter(|top| !needs_members || !top.package.workspaces.is_empty()) {
                return Ok(Some(top));
            }
        }
        Ok(None)
    }

    /// The workspace around `start`. A package outside any is one by itself.
    pub(super) fn workspace(&mut self, start: &str, at: Span, state: &State, scope: &Scope) -> Step<Workspace> {
        let Some(top) = self.package_around(start, true, at, state, scope)? else {
            return Ok(Workspace(self.package_around(start, false, at, state, scope)?.into_iter().collect()));
        };
        let folders = self.folders_matching(&top.folder, &top.package.workspaces, scope)?;
        let mut members = vec![top];
        for folder in folders {
            members.extend(self.package_in(&folder, at, state, scope)?);
        }
        Ok(Workspace(members))
    }

    fn folders_matching(&mut self, top: &str, globs: &[String], scope: &Scope) -> Step<BTreeSet<String>> {
        let mut found = BTreeSet::new();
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
        Ok(found)
    }

    pub(super) fn subfolders(&mut self, folders: &[String], glob: &str, scope: &Scope) -> Step<Vec<String>> {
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

/// The selectors in a command's options. One that leaves packages out starts with `!`.
pub(crate) fn selectors(invocation: &Invocation) -> Vec<String> {
    let values = |name| invocation.values(name).map(Word::text);
    let split = |list: &'_ str| -> Vec<String> {
        if list.contains('{') { vec![list.to_owned()] } else { list.split(',').map(str::to_owned).collect() }
    };
    let dropped = DROPPING.into_iter().flat_map(values).flat_map(split).map(|selector| format!("!{selector}"));
    PICKING.into_iter().flat_map(values).flat_map(split).chain(dropped).collect()
}

impl Workspace {
    /// The members that the selectors pick, or all of them. The top counts only if it is named or alone.
    pub(crate) fn picked(&self, selectors: &[String], start: &str) -> BTreeSet<usize> {
        let (dropping, picking): (Vec<&String>, Vec<&String>) = selectors.iter().partition(|it| it.starts_with('!'));
        let all = || (usize::from(self.0.len() > 1)..self.0.len()).collect::<BTreeSet<usize>>();
        let mut picked: BTreeSet<usize> =
            picking.iter().flat_map(|it| self.selected(it, start).unwrap_or_else(all)).collect();
        picked.extend(picking.is_empty().then(all).unwrap_or_default());
        let dropped: BTreeSet<usize> =
            dropping.iter().filter_map(|it| self.selected(&it[1..], start)).flatten().collect();
        &picked - &dropped
    }

    /// A selector is a package's name or folder, perhaps with wildcards. `api...` adds what it depends on and
    /// `...api` what depends on it. `None` for one that dcg cannot work out, such as `[main]`.
    fn selected(&self, selector: &str, start: &str) -> Option<BTreeSet<usize>> {
        let bare = selector.trim_start_matches("...").trim_end_matches("...").trim_matches('^');
        let bare = bare.strip_prefix('{').and_then(|inner| inner.strip_suffix('}')).unwrap_or(bare);
        if bare.contains(['[', '{', ',', mark::UNKNOWN]) || bare.starts_with("tag:") {
            return None;
        }
        let (pattern, place) = (mark::glob(bare), path::normalize(&path::join(start, &mark::glob(bare))));
        let fits = |&index: &usize| {
            let (folder, name) = (&self.0[index].folder, self.name(index));
            [name, path::name(name)].iter().any(|name| mark::fits(&pattern, name))
                || (index == TOP && bare == "//")
                || path::ancestors(folder).any(|above| mark::fits(&place, above) && (above != start || above == folder))
        };
        let mut chosen: BTreeSet<usize> = (0..self.0.len()).filter(fits).collect();
        let mut pending: Vec<usize> = chosen.iter().copied().filter(|_| selector.contains("...")).collect();
        while let Some(index) = pending.pop() {
            let is_reached = |&other: &usize| {
                (selector.ends_with("...") && self.depends_on(index, other))
                    || (selector.starts_with("...") && self.depends_on(other, index))
            };
            pending.extend((0..self.0.len()).filter(is_reached).filter(|&other| chosen.insert(other)));
        }
        Some(chosen)
    }

    pub(crate) fn name(&self, index: usize) -> &str {
        let Member { folder, package } = &self.0[index];
        package.nx.name.as_deref().or(package.name.as_deref()).unwrap_or(path::name(folder))
    }

    pub(crate) fn depends_on(&self, index: usize, other: usize) -> bool {
        self.0[other].package.name.as_ref().is_some_and(|name| self.0[index].package.dependencies.contains(name))
    }

    /// The innermost member that holds a folder.
    pub(crate) fn holding(&self, folder: &str) -> Option<usize> {
        let around = (0..self.0.len()).filter(|&index| path::is_within(folder, &self.0[index].folder));
        around.max_by_key(|&index| self.0[index].folder.len())
    }
}
