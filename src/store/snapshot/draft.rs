//! A snapshot whose contents have not been read yet.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use super::manifest::Repository;
use super::{Budget, Content, Node};
use crate::store::{At, Error, Result, files};

pub struct Draft {
    pub(super) files: BTreeMap<PathBuf, Node>,
    /// Each with the objects to pack, as `git pack-objects --revs` reads them.
    pub(super) repositories: Vec<(Repository, Vec<String>)>,
    pub(super) budget: Budget,
    bytes: u64,
}

impl Draft {
    pub fn new(budget: Budget) -> Self {
        Self { files: BTreeMap::new(), repositories: Vec::new(), budget, bytes: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.repositories.is_empty() && self.files.values().all(|node| matches!(node, Node::Parent { .. }))
    }

    /// The saved paths that lie in no other saved folder.
    pub fn roots(&self) -> impl Iterator<Item = &Path> {
        let is_saved = |path: &Path| self.files.get(path).is_some_and(|node| !matches!(node, Node::Parent { .. }));
        let files = self.files.keys().filter(move |path| is_saved(path) && !path.parent().is_some_and(is_saved));
        files.map(PathBuf::as_path).chain(self.repositories.iter().map(|(repository, _)| Path::new(&repository.top)))
    }

    /// Adds whatever is at the path and below it, and follows no symlink.
    pub(super) fn add_tree(&mut self, path: &Path, found: &Metadata) -> Result<()> {
        let mut folders = Vec::from_iter(found.is_dir().then(|| path.to_owned()));
        self.add_one(path, found)?;
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(&folder).at(&folder)? {
                let entry = entry.at(&folder)?;
                let (path, found) = (entry.path(), entry.metadata());
                let found = found.at(&path)?;
                self.add_one(&path, &found)?;
                folders.extend(found.is_dir().then_some(path));
            }
        }
        Ok(())
    }

    /// Adds a path of a work tree as git would meet it: what stands in the way of its folders goes too.
    pub(super) fn add_in_work_tree(&mut self, top: &Path, relative: &Path) -> Result<()> {
        let mut path = top.to_owned();
        let mut components = relative.components().peekable();
        while let Some(component) = components.next() {
            path.push(component);
            let is_last = components.peek().is_none();
            if !is_last && matches!(self.files.get(&path), Some(Node::Parent { .. })) {
                continue;
            }
            match files::look(&path)? {
                None => self.add(path.clone(), Node::Absent)?,
                Some(found) if is_last || !found.is_dir() => return self.add_tree(&path, &found),
                Some(found) => self.add(path.clone(), Node::Parent { mode: files::mode(&found) })?,
            }
        }
        Ok(())
    }

    /// Adds what is at the path, but not what a folder holds.
    pub(super) fn add_one(&mut self, path: &Path, found: &Metadata) -> Result<()> {
        let mode = files::mode(found);
        let node = if found.is_file() {
            Node::File { mode, content: Content { size: found.len(), chunks: Vec::new() } }
        } else if found.is_dir() {
            Node::Folder { mode }
        } else if found.is_symlink() {
            Node::Symlink { target: fs::read_link(path).at(path)?.into() }
        } else {
            return Err(Error::new(format_args!("{} is a device, a pipe or a socket", path.display())));
        };
        self.add(path.to_owned(), node)
    }

    pub(super) fn add(&mut self, path: PathBuf, node: Node) -> Result<()> {
        if self.files.get(&path).is_none_or(|known| matches!(known, Node::Parent { .. })) {
            if let Node::File { content, .. } = &node {
                self.bytes = self.bytes.saturating_add(content.size);
            }
            self.files.insert(path, node);
        }
        self.budget.check(self.bytes)
    }

    pub(super) fn add_repository(&mut self, repository: Repository, objects: Vec<String>) {
        if !repository.is_empty() {
            self.repositories.push((repository, objects));
        }
    }
}
