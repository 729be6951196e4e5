//! Puts a snapshot back, after saving whatever that would overwrite.

mod repository;
mod tree;

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;
use jiff::Timestamp;

pub use tree::Step;

use super::{Budget, Draft, Label, Manifest, Node, Summary, Vault};
use crate::store::{Error, Result};
use repository::Changes;

/// The differences between a snapshot and the present.
pub struct Restoration {
    pub steps: Vec<Step>,
    repositories: Vec<Changes>,
}

impl Restoration {
    /// Only looks. It fails if putting the snapshot back would write anywhere but at its own paths.
    pub fn compare(manifest: &Manifest) -> Result<Self> {
        let mut repositories = Vec::new();
        // A repository that was saved file by file comes back with its index and refs.
        let is_saved_whole =
            |top: &OsString| manifest.files.iter().any(|(file, _)| *file == Path::new(top).join(".git"));
        for saved in manifest.repositories.iter().filter(|saved| !is_saved_whole(&saved.top)) {
            repositories.extend(Changes::compare(saved)?);
        }
        Ok(Self { steps: tree::compare(&manifest.files)?, repositories })
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.repositories.is_empty()
    }

    /// A line for each index entry, ref and stash that would change.
    pub fn git_changes(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.repositories.iter().flat_map(Changes::describe).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    /// Checks that all that is needed is still there, before anything is touched.
    pub fn verify(&self, vault: &Vault) -> Result<()> {
        for step in &self.steps {
            if let Node::File { content, .. } = &step.node {
                vault.chunks(content).try_for_each(|chunk| chunk.map(drop))?;
            }
        }
        self.repositories.iter().try_for_each(|changes| changes.bring_objects(vault))
    }

    /// Takes a snapshot of whatever would change, whether or not the store is full.
    pub fn save_replaced(&self, vault: &mut Vault, label: &Label, now: Timestamp) -> Result<Option<Summary>> {
        let mut replaced = Draft::new(Budget::unlimited());
        self.steps.iter().try_for_each(|step| step.add_replaced(&mut replaced))?;
        self.repositories.iter().try_for_each(|changes| changes.add_replaced(&mut replaced))?;
        if replaced.is_empty() { Ok(None) } else { vault.save(replaced, label, now).map(Some) }
    }

    /// git goes first: it fails while another process holds its locks, and then nothing has changed.
    pub fn apply(&self, vault: &Vault) -> Result<()> {
        self.repositories.iter().try_for_each(Changes::apply)?;
        tree::apply(&self.steps, vault)?;
        self.repositories.iter().try_for_each(Changes::mark_entries)
    }
}

/// Keeps only the files and index entries at or below the paths, each of which must name some.
pub fn narrow(manifest: &mut Manifest, paths: &[PathBuf]) -> Result<()> {
    let is_wanted = |file: &Path| paths.iter().any(|path| file.starts_with(path));
    for path in paths {
        if !manifest.files.iter().any(|(file, _)| Path::new(file).starts_with(path)) {
            return Err(Error::new(format_args!("the snapshot holds nothing at {}", path.display())));
        }
    }
    manifest.files.retain_mut(|(file, node)| match *node {
        _ if is_wanted(Path::new(file)) => true,
        Node::Folder { mode } | Node::Parent { mode } => {
            *node = Node::Parent { mode };
            paths.iter().any(|path| path.starts_with(&file))
        }
        _ => false,
    });
    for repository in &mut manifest.repositories {
        repository.index.retain(|name, _| is_wanted(&Path::new(&repository.top).join(name.to_path_lossy())));
        repository.refs.clear();
        repository.stashes.clear();
    }
    manifest.repositories.retain(|repository| !repository.is_empty());
    Ok(())
}

/// Keeps only the files, and moves them below `folder`: by their path from the first of `projects`
/// that holds them all, else by their whole path.
pub fn relocate(manifest: &mut Manifest, projects: &[String], folder: &Path) {
    manifest.repositories.clear();
    let holds_all = |project: &&Path| manifest.files.iter().all(|(file, _)| Path::new(file).starts_with(project));
    let base = projects.iter().map(Path::new).find(holds_all).unwrap_or(Path::new(""));
    manifest.files.retain(|(file, node)| *node != Node::Absent && file != base);
    for (file, _) in &mut manifest.files {
        let components = Path::new(file).components().skip(base.components().count());
        *file = folder.join(components.filter(|part| matches!(part, Component::Normal(_))).collect::<PathBuf>()).into();
    }
}
