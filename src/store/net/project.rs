//! Which project a folder belongs to, and so which ledger has its files.

use super::ledger;
use super::vault::Vault;
use crate::model::path;
use crate::packs::names::GitList;
use crate::world::project::{is_too_wide, outermost_work_tree, worktrees};
use crate::world::{self, Repository, ThisMachine, World};

pub(crate) struct Project {
    /// The main work tree, or the top of a project without git.
    pub key: String,
    /// The folders that a checkpoint sweeps, that of the call first. None for a home folder or the root.
    pub trees: Vec<String>,
    pub home: Option<String>,
}

impl Project {
    pub(crate) fn around(cwd: &str, vault: &Vault) -> Self {
        let world = ThisMachine::default();
        let real = |folder: &str| world.real_path(folder).unwrap_or_else(|| path::normalize(folder));
        let (cwd, home) = (real(cwd), world.variable("HOME").flatten().map(|home| real(&home)));
        let is_narrow = |folder: &&str| !is_too_wide(folder, home.as_deref());
        if let Some(top) = outermost_work_tree(&cwd, home.as_deref()) {
            let mut trees = worktrees(top);
            let key = trees[0].clone();
            trees.retain(|tree| tree != top && is_narrow(&tree.as_str()));
            trees.insert(0, top.to_owned());
            return Self { key, trees, home };
        }
        // Nothing marks the top of a project without git, but for the folder that an earlier call started in.
        let has_ledger = |folder: &&str| vault.project_folder(folder).join(ledger::FILE).exists();
        let top = path::ancestors(&cwd).take_while(is_narrow).filter(has_ledger).last().unwrap_or(&cwd);
        Self { key: top.to_owned(), trees: Some(top).filter(is_narrow).map(str::to_owned).into_iter().collect(), home }
    }

    pub(crate) fn is_too_wide(&self, folder: &str) -> bool {
        is_too_wide(folder, self.home.as_deref())
    }
}

/// git's own files for a work tree, where they lie in none of `trees`, as a bare repository's do.
pub(crate) fn git_data_beyond(top: &str, trees: &[String]) -> Vec<String> {
    let common_dir = Repository::at(top).common_dir;
    if trees.iter().any(|tree| path::is_within(&common_dir, tree)) || !world::is_top(top) {
        return Vec::new();
    }
    let names = GitList::SharedFiles.entries();
    let parts: Vec<String> = match path::name(&common_dir) {
        ".git" => vec![common_dir],
        _ => names.iter().map(|name| format!("{common_dir}/{name}")).collect(),
    };
    parts.into_iter().chain([format!("{top}/.git")]).collect()
}
