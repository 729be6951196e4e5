//! How a work tree's files differ from its index and its last commit.
//!
//! This module and its neighbours use gix's parts and not `gix` itself, since a verdict asks about a few paths only.
//! On 1,000 files, `gix` 0.91 took 6.2 ms to discover the repository and give its status, and all of this code
//! 2.1 ms to judge `git reset --hard` and count its loss.

use std::collections::HashMap;
use std::fs;

use bstr::ByteSlice;
use gix_hash::ObjectId;
use gix_index::Entry;
use gix_index::entry::{Flags, Mode, Stage, Stat, stat};

use super::repository::Repository;
use super::{disk, git_config};
use crate::model::path;

/// A larger file is not read: it counts as modified once its timestamps differ.
const LARGEST_COMPARED: usize = 16 << 20;

#[derive(PartialEq)]
enum Likeness {
    Same,
    /// git may have converted them on checkout. If not, they are still no work worth a stop.
    OtherLineEnds,
    Different,
}

impl Repository {
    /// The blob that the last commit holds for a file, if that is what the file holds too.
    pub(crate) fn committed_blob(&self, relative: &str) -> Option<ObjectId> {
        let entry = self.index()?.entry_by_path_and_stage(relative.into(), Stage::Unconflicted)?;
        let is_committed =
            !self.staged()?.contains(relative.as_bytes()) && self.likeness(relative, entry) == Likeness::Same;
        is_committed.then_some(entry.id)
    }

    pub(crate) fn differs_on_disk(&self, relative: &str, entry: &Entry) -> bool {
        entry.stage() != Stage::Unconflicted || self.likeness(relative, entry) == Likeness::Different
    }

    fn likeness(&self, relative: &str, entry: &Entry) -> Likeness {
        let file = self.absolute(relative);
        let Ok(metadata) = gix_index::fs::Metadata::from_path_no_follow(file.as_ref()) else {
            return if entry.flags.contains(Flags::SKIP_WORKTREE) { Likeness::Same } else { Likeness::Different };
        };
        let mode_differs = metadata.is_file() && metadata.is_executable() != (entry.mode == Mode::FILE_EXECUTABLE);
        let mode_counts = || cfg!(unix) && git_config::flag(self.config(), "core.fileMode") != Some(false);
        if entry.flags.contains(Flags::INTENT_TO_ADD) || (mode_differs && mode_counts()) {
            return Likeness::Different;
        }
        // A file written in the instant that the index was could have changed with no trace in its timestamps.
        let options = stat::Options { use_nsec: true, ..Default::default() };
        let trusted = self.index().is_some_and(|index| !entry.stat.is_racy(index.timestamp(), options));
        if trusted && Stat::from_fs(&metadata).is_ok_and(|now| entry.stat.matches(&now, options)) {
            return Likeness::Same;
        }
        let content = if metadata.is_symlink() {
            fs::read_link(&file).ok().map(|link| path::from_native(&link).into_bytes())
        } else {
            (metadata.len() <= LARGEST_COMPARED as u64).then(|| disk::bytes(&file, LARGEST_COMPARED)).flatten()
        };
        match content {
            Some(content) if self.blob_id(&content) == Some(entry.id) => Likeness::Same,
            Some(content) if self.blob_id(&content.replace("\r\n", "\n")) == Some(entry.id) => Likeness::OtherLineEnds,
            _ => Likeness::Different,
        }
    }

    /// The id that git would give this content.
    pub(crate) fn blob_id(&self, content: &[u8]) -> Option<ObjectId> {
        gix_object::compute_hash(self.hash_kind(), gix_object::Kind::Blob, content).ok()
    }

    /// Lines added and removed in a file since it was this blob.
    pub(crate) fn changed_lines(&self, relative: &str, since: Option<ObjectId>) -> Option<usize> {
        let before = since.map_or(Some(Vec::new()), |blob| self.blob(&blob))?;
        Some(differing_lines(&before, &disk::bytes(&self.absolute(relative), LARGEST_COMPARED).unwrap_or_default()))
    }
}

/// A line that only moved does not differ. Binary files have no lines.
fn differing_lines(before: &[u8], after: &[u8]) -> usize {
    if before.contains(&0) || after.contains(&0) {
        return 0;
    }
    let mut balance: HashMap<&[u8], isize> = HashMap::new();
    for (line, change) in before.lines().map(|line| (line, -1)).chain(after.lines().map(|line| (line, 1))) {
        *balance.entry(line).or_default() += change;
    }
    balance.values().map(|count| count.unsigned_abs()).sum()
}
