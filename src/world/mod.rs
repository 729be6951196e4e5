//! Every read-only question about files and git. Paths are absolute [path text](crate::model::path)
//! without marks.

mod changes;
mod disk;
mod expand;
mod git;
mod git_config;
mod history;
mod ignore;
pub(crate) mod project;
mod repository;
pub(crate) mod stat;
mod this_machine;
mod trees;

use std::rc::Rc;

use crate::model::{PathStyle, Platform};

pub use expand::expand;
pub(crate) use git::Git;
pub(crate) use ignore::Patterns;
pub(crate) use repository::{Repository, find_top, is_top};
pub use this_machine::ThisMachine;

/// How many files, index entries or commits one question may look at.
pub(crate) const WORK_LIMIT: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Symlink,
    /// A device, FIFO or socket.
    Special,
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tracking {
    /// In the index, with the same content on disk and nothing staged.
    Clean,
    Modified,
    Unmerged,
    /// A folder with tracked files in it, or a submodule.
    HoldsTracked,
    Ignored,
    /// Neither tracked nor ignored, which includes everything outside a work tree.
    Untracked,
}

/// What one machine can tell. `None` means that it cannot, and then a block stands.
pub trait World {
    /// A machine about which nothing is known is read as Linux.
    fn platform(&self) -> Platform {
        Platform::Linux
    }

    /// How its bash reads a path, which on Windows covers most ways of writing one.
    fn path_style(&self) -> PathStyle {
        if self.platform() != Platform::Windows {
            return PathStyle::Unix;
        }
        let temp = ["TMP", "TEMP"].into_iter().find_map(|name| self.variable(name)?.filter(|it| !it.is_empty()));
        PathStyle::GitBash { temp: temp.as_deref().unwrap_or("/tmp").into() }
    }

    /// One of the platform's [shared variables](Platform::shared_variables), as path text; `Some(None)` if unset.
    fn variable(&self, _name: &str) -> Option<Option<String>> {
        None
    }

    /// What is at the path, without following a final symlink.
    fn kind(&self, _path: &str) -> Option<Kind> {
        None
    }

    /// The path with `..` and every symlink resolved. Components that do not exist stay as written.
    fn real_path(&self, _path: &str) -> Option<String> {
        None
    }

    /// The names in a folder, with their kinds. `None` also when there are too many to read.
    fn entries(&self, _folder: &str) -> Option<Vec<(String, Kind)>> {
        None
    }

    /// The decoded start of a regular file, up to `limit` bytes. It never waits on a FIFO or device.
    fn read(&self, _path: &str, _limit: usize) -> Option<String> {
        None
    }

    /// In a review, the project's script that `source PATH` means: its own path, and its text. `path` may hold marks.
    fn sourced_script(&self, _path: &str) -> Option<(String, String)> {
        None
    }

    /// The top of the innermost git work tree that holds the path, whose symlinks stay unresolved.
    fn work_tree(&self, _path: &str) -> Option<String> {
        None
    }

    /// How git sees the path, which need not exist. An absent path is tried as a folder too.
    fn tracking(&self, _path: &str) -> Option<Tracking> {
        None
    }

    /// The absolute paths of the index entries at or below the path.
    fn tracked_files(&self, _path: &str) -> Option<Vec<String>> {
        None
    }

    /// Whether the repository at `folder` has this full ref name, loose or packed.
    fn has_ref(&self, _folder: &str, _name: &str) -> Option<bool> {
        None
    }

    /// Whether `git checkout NAME` in `folder` would find a branch, tag or remote-tracking branch.
    fn names_revision(&self, _folder: &str, _name: &str) -> Option<bool> {
        None
    }

    /// A setting such as `alias.co` for git run in `folder`, from any level of its configuration.
    fn git_setting(&self, _folder: &str, _key: &str) -> Option<String> {
        None
    }

    /// The repository that holds the path, and the path relative to its top.
    fn locate(&self, _path: &str) -> Option<(Rc<Repository>, String)> {
        None
    }
}

/// Another machine, or a build that has not started, about which nothing is known.
pub struct Elsewhere;

impl World for Elsewhere {}
