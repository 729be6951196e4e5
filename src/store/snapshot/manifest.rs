//! What a snapshot holds. These types are stored: changing one changes the vault's version.

use std::collections::BTreeMap;
use std::ffi::OsString;

use serde::{Deserialize, Serialize};

use crate::model::text::counted;

pub type Hash = [u8; 32];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Manifest {
    /// Absolute paths that had no symlink above them, each folder before what it holds.
    pub files: Vec<(OsString, Node)>,
    pub repositories: Vec<Repository>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Node {
    File {
        mode: u32,
        content: Content,
    },
    Symlink {
        target: OsString,
    },
    Folder {
        mode: u32,
    },
    /// A folder above what was saved. It is made again if it is gone, and otherwise left alone.
    Parent {
        mode: u32,
    },
    /// Nothing was here, and the command would put something here.
    Absent,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Content {
    pub size: u64,
    pub chunks: Vec<Hash>,
}

/// The part of a git repository that a command would change.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Repository {
    pub top: OsString,
    /// By path from the top. A path without entries was not in the index.
    pub index: BTreeMap<Vec<u8>, Vec<Staged>>,
    pub refs: BTreeMap<String, Ref>,
    /// The whole list, newest first.
    pub stashes: Vec<Stash>,
    /// A git pack of the objects behind all this that git might prune.
    pub pack: Option<Content>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Staged {
    pub mode: u32,
    pub id: String,
    pub stage: u32,
    pub intent_to_add: bool,
    pub assume_unchanged: bool,
    pub skip_worktree: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ref {
    Object(String),
    Symbolic(String),
    Absent,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stash {
    pub id: String,
    pub message: String,
    /// Whether the command would drop it.
    pub at_stake: bool,
}

impl Manifest {
    pub fn contents(&self) -> impl Iterator<Item = &Content> {
        let files = self.files.iter().filter_map(|(_, node)| match node {
            Node::File { content, .. } => Some(content),
            _ => None,
        });
        files.chain(self.repositories.iter().filter_map(|repository| repository.pack.as_ref()))
    }

    /// In a few words, such as "3 files, 1 ref".
    pub fn describe(&self) -> String {
        let nodes = |wanted: fn(&Node) -> bool| self.files.iter().filter(|(_, node)| wanted(node)).count();
        let in_git = |count: fn(&Repository) -> usize| self.repositories.iter().map(count).sum();
        let counts = [
            (nodes(|node| matches!(node, Node::File { .. } | Node::Symlink { .. })), "file"),
            (nodes(|node| matches!(node, Node::Folder { .. })), "folder"),
            (nodes(|node| matches!(node, Node::Absent)), "absent path"),
            (in_git(|repository| repository.refs.len()), "ref"),
            (in_git(|repository| repository.stashes.iter().filter(|stash| stash.at_stake).count()), "stashed change"),
        ];
        let parts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(*count, noun));
        Some(parts.collect::<Vec<_>>().join(", ")).filter(|parts| !parts.is_empty()).unwrap_or("the index".to_owned())
    }
}

impl Repository {
    pub fn is_empty(&self) -> bool {
        self.index.is_empty() && self.refs.is_empty() && !self.stashes.iter().any(|stash| stash.at_stake)
    }
}
