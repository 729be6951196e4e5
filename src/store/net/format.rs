//! What the net stores. Changing one of these types changes the store's version.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::loss::Spot;

pub(crate) type Hash = [u8; 32];
/// The start of a hash, which is enough to recognise content that was seen before.
pub(crate) type Mark = [u8; 8];
/// Absolute, with `/` between names that need not be text.
pub(crate) type RawPath = Vec<u8>;
/// Nanoseconds since 1970.
pub(crate) type Time = i64;
/// One agent in one turn.
pub(crate) type Author = u64;

/// What is at a path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum FileState {
    #[default]
    Absent,
    Folder {
        mode: u32,
    },
    Symlink {
        target: Vec<u8>,
    },
    File {
        mode: u32,
        size: u64,
        content: Content,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Content {
    Saved(Hash),
    /// The id of a blob in the last commit.
    Committed(Vec<u8>),
    Unsaved(Gap),
}

/// Why the net does not hold something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Gap {
    /// The next checkpoint tries again.
    Later,
    TooLarge,
    NoRoom,
    Unreadable,
    Excluded,
    Forgotten,
}

/// One name in a folder, as it was last seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub stamp: u64,
    /// It was seen so soon after a change that another could leave the same stamp.
    pub is_racy: bool,
    pub inode: u64,
    /// It was there when the net first looked, and has not changed since.
    pub is_first_sight: bool,
    pub node: FileState,
    pub reach: Watching,
    pub own: Option<Own>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Watching {
    #[default]
    Kept,
    /// Build output, which is only searched for valuables.
    Searched,
    /// A cache.
    PassedOver,
    Excluded,
}

/// That an agent made this version, and nobody else's work is in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Own {
    pub author: Author,
    /// Whether the agent made the path too, and not only an edit to a committed file.
    pub is_new: bool,
    /// The person's files that it was copied from, with their stamps then.
    pub sources: Vec<(RawPath, u64)>,
}

/// One folder, as it was last seen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Row {
    pub stamp: u64,
    pub listing: ListingState,
    pub role: FolderRole,
    /// The object that holds its entries by name.
    pub entries: Hash,
    /// How many checks there are, and how many bytes those of work take. They come first.
    pub checks: usize,
    pub work_bytes: usize,
    pub saved_bytes: u64,
    pub has_gaps: bool,
    pub has_gaps_to_retry: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ListingState {
    /// Only the names that some call named are known.
    #[default]
    Named,
    /// It has yet to be listed.
    Unread,
    Whole,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FolderRole {
    #[default]
    Work,
    /// A repository's own files.
    Git,
    /// Its objects, which never change.
    History,
}

/// What a sweep needs of an entry to see that it is unchanged, and the mark of the person's work in it.
pub(crate) type QuickCheck<'a> = (&'a [u8], [u8; 8], Option<Mark>);

/// All that a project's ledger holds beside its rows.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Head {
    pub project: String,
    pub trees: Vec<String>,
    /// By the top of their work trees.
    pub repositories: BTreeMap<String, KnownRepository>,
    /// The places that are watched because a call named them.
    pub watched: BTreeMap<String, Watch>,
    pub excludes: Vec<String>,
    pub swept_whole_at: Time,
    pub sessions: Vec<Session>,
    /// The calls whose changes may not all have been found.
    pub calls: Vec<WatchedCall>,
    /// Content that has lately gone, so that it keeps its owner when it comes back. `None` is the person.
    pub gone: Vec<(Mark, Option<Own>)>,
    /// By shared git folder and full name.
    pub own_refs: BTreeMap<(String, String), Author>,
    /// The gaps that the user has been told of.
    pub told: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct KnownRepository {
    pub git_dir: String,
    pub common_dir: String,
    /// It differs for a new repository at the same path.
    pub identity: u64,
    /// The object that holds its [`GitState`], if git could be read.
    pub state: Option<Hash>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Watch {
    pub until: Time,
    /// Work was moved here, so it is kept even in temp or build output.
    pub holds_moved_work: bool,
}

/// One conversation with an agent.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Session {
    pub id: String,
    /// When its current turn began, which also names the turn.
    pub turn: Time,
    pub turn_id: Option<String>,
    pub shows_turns: bool,
    /// Whether its host sends events other than the one before a call.
    pub shows_events: bool,
    pub shows_ends: bool,
    pub seen_at: Time,
    /// When this turn's finished calls ran, but for those beside another agent's.
    pub windows: Vec<(Author, Time, Time)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct WatchedCall {
    pub id: String,
    pub session: String,
    /// What pairs the events before and after it.
    pub key: u32,
    pub author: Option<Author>,
    pub turn: Time,
    pub label: String,
    pub cwd: String,
    pub started: Time,
    pub end: End,
    /// Whether a sweep has followed its end.
    pub is_settled: bool,
    /// The work trees that it may change, each with whether all its files were checked at the start.
    pub trees: Vec<(String, bool)>,
    pub spots: BTreeMap<String, Spot>,
    /// Set if another agent's call ran beside it: the paths that both named.
    pub rivals: Option<Vec<String>>,
    pub applies_stash: bool,
    pub is_announced: bool,
    /// A line that waits for the event after it, since the model would not have heard it before.
    pub announcement: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum End {
    #[default]
    Running,
    /// The host said when it ran.
    Reported { from: Time, to: Time },
    /// It is over, since some time unknown.
    Assumed,
}

/// What one call changed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub at: Time,
    /// Its age counts from here.
    pub stored_at: Time,
    pub label: String,
    pub cwd: String,
    pub project: String,
    pub cause: Changer,
    pub is_announced: bool,
    pub files: Vec<FileChange>,
    pub repositories: Vec<RepositoryChange>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Changer {
    /// The person, or a program that outlived its call.
    #[default]
    Outside,
    Call {
        turn: Time,
        author: Option<Author>,
    },
    /// With the records that it took back whole.
    Undo(Vec<String>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileChange {
    pub path: RawPath,
    pub role: FolderRole,
    pub before: FileState,
    pub after: FileState,
    pub harm: Harm,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Harm {
    #[default]
    None,
    /// What git holds was changed.
    Edited,
    /// Work was changed, or the agent's own or a committed file was removed.
    Replaced,
    /// The person's work was removed, emptied or set back to the last commit.
    Lost,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RepositoryChange {
    pub top: String,
    pub git_dir: String,
    /// `None` where there was no repository that git could read. Of the refs, only `HEAD` and those that differ.
    pub before: Option<GitState>,
    pub after: Option<GitState>,
    /// The git folder was removed, or another took its place. The record then holds every file of the old one.
    pub is_replaced: bool,
    pub harm: Harm,
    /// What went, in a few words each.
    pub lost: Vec<String>,
    /// A git pack of the objects that `before` needs, in a record of version 1.
    pub pack: Option<Hash>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GitState {
    /// The last commit, and its tree.
    pub commit: Option<String>,
    pub tree: Option<String>,
    pub refs: BTreeMap<String, Ref>,
    /// Newest first.
    pub stashes: Vec<Stash>,
    /// Where the index is not that tree, by path from the top. A path without entries is not in the index.
    pub staged: BTreeMap<Vec<u8>, Vec<Staged>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ref {
    Object(String),
    Symbolic(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stash {
    pub id: String,
    pub message: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Staged {
    pub mode: u32,
    pub id: String,
    pub stage: u32,
    pub intent_to_add: bool,
    pub assume_unchanged: bool,
    pub skip_worktree: bool,
}

impl FileState {
    pub(crate) fn content(&self) -> Option<&Content> {
        if let Self::File { content, .. } = self { Some(content) } else { None }
    }

    pub(crate) fn saved(&self) -> Option<&Hash> {
        if let Some(Content::Saved(hash)) = self.content() { Some(hash) } else { None }
    }

    pub(crate) fn gap(&self) -> Option<Gap> {
        if let Some(Content::Unsaved(gap)) = self.content() { Some(*gap) } else { None }
    }

    pub(crate) fn set_content(&mut self, new: Content) {
        if let Self::File { content, .. } = self {
            *content = new;
        }
    }

    pub(crate) fn size(&self) -> u64 {
        if let Self::File { size, .. } = self { *size } else { 0 }
    }

    pub(crate) fn is_folder(&self) -> bool {
        matches!(self, Self::Folder { .. })
    }

    pub(crate) fn is_committed(&self) -> bool {
        matches!(self.content(), Some(Content::Committed(_)))
    }

    /// A file that git cannot bring back.
    pub(crate) fn is_work(&self) -> bool {
        self.content().is_some() && !self.is_committed()
    }

    /// Empty files are all alike, and have none.
    pub(crate) fn mark(&self) -> Option<Mark> {
        self.saved().filter(|_| self.size() > 0)?.first_chunk().copied()
    }
}

impl Gap {
    /// Follows "is not saved:".
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::Later => "it did not fit into one call's limits on time and size",
            Self::TooLarge => "it is larger than `snapshots.max_size_mb`",
            Self::NoRoom => "the store has no room for it",
            Self::Unreadable => "it cannot be read",
            Self::Excluded => "it is excluded from saving",
            Self::Forgotten => "its copies were forgotten",
        }
    }
}
