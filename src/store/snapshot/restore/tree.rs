//! Puts files, folders and symlinks back, and never writes through a symlink.

use std::collections::{BTreeMap, HashMap};
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::store::snapshot::{Draft, Node, Vault, vault};
use crate::store::{At, Error, Result, files};

/// One path that is not as the snapshot has it.
pub struct Step {
    pub path: PathBuf,
    pub node: Node,
    /// What is there now.
    pub found: Option<Metadata>,
    /// Whether a file or a symlink stands where one of its folders belongs.
    is_covered: bool,
}

/// What stands where a folder is needed.
#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Folder,
    Nothing,
    /// Something else, which the snapshot replaces.
    Replaced,
}

pub(super) fn compare(saved: &[(OsString, Node)]) -> Result<Vec<Step>> {
    let (mut steps, mut grounds) = (Vec::new(), HashMap::new());
    for (path, node) in saved {
        let path = Path::new(path);
        let ground = ground_below(path, &mut grounds)?;
        let found = if ground == Ground::Folder { files::look(path)? } else { None };
        if matches!(node, Node::Folder { .. } | Node::Absent) && found.as_ref().is_some_and(|found| !found.is_dir()) {
            grounds.insert(path, Ground::Replaced);
        }
        if !is_as_saved(path, node, found.as_ref())? {
            steps.push(Step {
                path: path.to_owned(),
                node: node.clone(),
                found,
                is_covered: ground == Ground::Replaced,
            });
        }
    }
    Ok(steps)
}

fn ground_below<'a>(path: &'a Path, grounds: &mut HashMap<&'a Path, Ground>) -> Result<Ground> {
    let unseen: Vec<&Path> = path.ancestors().skip(1).take_while(|folder| !grounds.contains_key(folder)).collect();
    let seen = path.ancestors().nth(unseen.len() + 1);
    let mut ground = seen.and_then(|folder| grounds.get(folder).copied()).unwrap_or(Ground::Folder);
    for folder in unseen.into_iter().rev() {
        if ground == Ground::Folder {
            ground = match files::look(folder)? {
                None => Ground::Nothing,
                Some(found) if found.is_dir() => Ground::Folder,
                Some(found) => {
                    let kind = if found.is_symlink() { "a symlink" } else { "a file" };
                    let advice = "move it away, or restore elsewhere with --to";
                    return Err(Error::new(format_args!(
                        "{} was a folder and is {kind} now; {advice}",
                        folder.display()
                    )));
                }
            };
        }
        grounds.insert(folder, ground);
    }
    Ok(ground)
}

fn is_as_saved(path: &Path, node: &Node, found: Option<&Metadata>) -> Result<bool> {
    let Some(found) = found else { return Ok(*node == Node::Absent) };
    Ok(match node {
        Node::Absent => false,
        Node::Parent { .. } => true,
        Node::Folder { mode } => found.is_dir() && files::mode(found) == *mode,
        Node::Symlink { target } => found.is_symlink() && fs::read_link(path).at(path)?.as_os_str() == target,
        Node::File { mode, content } => {
            found.is_file()
                && (files::mode(found), found.len()) == (*mode, content.size)
                && vault::measure(&mut File::open(path).at(path)?, |_, _| Ok(()))? == *content
        }
    })
}

impl Step {
    pub(super) fn add_replaced(&self, draft: &mut Draft) -> Result<()> {
        match (&self.found, &self.node) {
            (None, _) if self.is_covered => Ok(()),
            (None, _) => draft.add(self.path.clone(), Node::Absent),
            (Some(found), Node::Folder { .. } | Node::Absent) => draft.add_one(&self.path, found),
            (Some(found), _) => draft.add_tree(&self.path, found),
        }
    }

    fn was_folder(&self) -> bool {
        self.found.as_ref().is_some_and(Metadata::is_dir)
    }

    fn clear(&self) -> io::Result<()> {
        match (&self.found, &self.node) {
            (None, _) => Ok(()),
            (Some(_), _) if !self.was_folder() => fs::remove_file(&self.path),
            (Some(_), Node::Folder { .. } | Node::Parent { .. }) => Ok(()),
            // What has been put in it since stays.
            (Some(_), Node::Absent) => match fs::remove_dir(&self.path) {
                Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => Ok(()),
                removed => removed,
            },
            (Some(_), _) => fs::remove_dir_all(&self.path),
        }
    }

    fn create(&self, vault: &Vault) -> Result<()> {
        let path = &self.path;
        if let Some(folder) = path.parent().filter(|_| self.node != Node::Absent) {
            fs::create_dir_all(folder).at(folder)?;
        }
        match &self.node {
            Node::Absent => Ok(()),
            Node::Folder { .. } | Node::Parent { .. } => files::create_private_folder(path),
            Node::Symlink { target } => symlink(target, path).at(path),
            Node::File { mode, content } => {
                let mut file = files::create_new_private(path)?;
                vault.chunks(content).try_for_each(|chunk| file.write_all(&chunk?).at(path))?;
                files::set_mode(path, *mode).at(path)
            }
        }
    }
}

pub(super) fn apply(steps: &[Step], vault: &Vault) -> Result<()> {
    // A read-only folder is opened for the time of the writing.
    let mut modes = BTreeMap::new();
    for folder in steps.iter().filter(|step| !step.is_covered).filter_map(|step| step.path.parent()) {
        if let Some(found) = files::look(folder)?.filter(|found| found.is_dir() && files::mode(found) & 0o200 == 0) {
            modes.insert(folder, files::mode(&found));
            files::set_mode(folder, files::mode(&found) | 0o700).at(folder)?;
        }
    }
    steps.iter().rev().try_for_each(|step| step.clear().at(&step.path))?;
    for step in steps {
        step.create(vault)?;
        if let Node::Folder { mode } | Node::Parent { mode } = step.node {
            modes.insert(&step.path, mode);
        }
    }
    for (folder, mode) in modes.into_iter().rev() {
        if files::look(folder)?.is_some_and(|found| found.is_dir()) {
            files::set_mode(folder, mode).at(folder)?;
        }
    }
    Ok(())
}

fn symlink(target: &OsString, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, path);
    #[cfg(windows)]
    return if path.with_file_name(target).is_dir() {
        std::os::windows::fs::symlink_dir(target, path)
    } else {
        std::os::windows::fs::symlink_file(target, path)
    };
}
