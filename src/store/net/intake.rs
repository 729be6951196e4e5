//! Finds the content of each new or changed file: in git's last commit, or else by saving it.

use std::fs;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::format::{Content, FileState, FolderRole, Gap, RawPath};
use super::objects::{self, LARGE};
use super::raw;
use super::sweep::{Difference, Sweep};
use crate::model::path;
use crate::store::Result;
use crate::world::{self, Repository};

/// git's objects are saved last, a slice with each call: they matter only when the repository itself is destroyed.
const HISTORY_TIME: Duration = Duration::from_secs(1);
/// git packs its loose objects at 6,700.
const MOST_HISTORY_FILES: usize = 10_000;
const LARGEST_COMPARED: u64 = 16 << 20;

/// In the order of saving.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Wanted {
    is_unnamed: bool,
    role: FolderRole,
    size: u64,
    path: RawPath,
}

impl Sweep<'_> {
    pub(crate) fn take_in(&mut self, takes: fn(FolderRole) -> bool) {
        let role = |sweep: &Self, path: &[u8]| sweep.ledger.folders.get(raw::split(path).0).map(|it| it.row.role);
        let (mut wanted, mut last_repository) = (Vec::new(), None);
        for (path, asks_git) in std::mem::take(&mut self.unread) {
            let (Some(role), Some(entry)) = (role(self, &path), self.ledger.entry(&path)) else { continue };
            let (size, is_saved) = (entry.node.size(), entry.node.saved().is_some());
            if !takes(role) {
                self.unread.insert(path, asks_git);
            } else if asks_git
                && role == FolderRole::Work
                && let Some(id) = self.committed(&path, &mut last_repository)
            {
                self.found.committed.extend(is_saved.then(|| entry.own.as_ref().map(|own| own.author)));
                self.set_content(&path, Content::Committed(id));
            } else if !is_saved {
                wanted.push(Wanted { is_unnamed: !self.is_named(&path), role, size, path });
            }
        }
        wanted.sort_unstable();
        self.save_all(wanted);
    }

    /// `last` remembers the repository of the last folder, since paths come in order.
    fn committed(&self, file: &[u8], last: &mut Option<(RawPath, Option<Rc<Repository>>)>) -> Option<Vec<u8>> {
        let (folder, _) = raw::split(file);
        if last.as_ref().is_none_or(|(known, _)| known != folder) {
            let repository = world::find_top(&raw::text(folder)).map(|top| self.world.repository_at(top));
            *last = Some((folder.to_vec(), repository));
        }
        let repository = last.as_ref()?.1.as_ref()?;
        let id = repository.committed_blob(path::relative(str::from_utf8(file).ok()?, &repository.top)?)?;
        Some(id.as_bytes().to_vec())
    }

    fn save_all(&mut self, wanted: Vec<Wanted>) {
        let limits = self.vault.limits.clone();
        let is_for_person = self.vault.deadline.is_none();
        // One project's present may take half of the store, so that there is always room for what it loses.
        let kept = || self.ledger.folders.values().map(|folder| folder.row.saved_bytes).sum::<u64>();
        let mut share_left = if wanted.is_empty() { 0 } else { (limits.max_store_bytes / 2).saturating_sub(kept()) };
        let (mut bytes_left, mut history_files, mut history_start) = (limits.max_bytes, 0, None);
        for Wanted { is_unnamed, role, size, path } in wanted {
            let is_spare = is_unnamed && role == FolderRole::History;
            history_files += usize::from(is_spare);
            let is_late = self.vault.is_late()
                || (is_spare && history_start.get_or_insert_with(Instant::now).elapsed() > HISTORY_TIME);
            // An undo saves what it replaces, whatever the limits.
            let is_forced = is_for_person && !is_unnamed;
            let gap = if is_forced {
                None
            } else if size > limits.max_bytes {
                Some(Gap::TooLarge)
            } else if history_files > MOST_HISTORY_FILES || (is_unnamed && size > share_left) {
                Some(Gap::NoRoom)
            } else {
                (is_late || size > bytes_left).then_some(Gap::Later)
            };
            let content = match gap.or(self.found.failure.as_ref().map(|_| Gap::Later)) {
                Some(gap) => Content::Unsaved(gap),
                None => self.save(&path, size, is_forced).unwrap_or_else(|error| {
                    self.found.failure = Some(error);
                    Content::Unsaved(Gap::Later)
                }),
            };
            match content {
                Content::Unsaved(gap) => self.found.gaps.push((path.clone(), role, size, gap)),
                _ => (bytes_left, share_left) = (bytes_left.saturating_sub(size), share_left.saturating_sub(size)),
            }
            self.set_content(&path, content);
        }
    }

    /// An error is the store's. A file that cannot be read is a gap.
    fn save(&mut self, path: &[u8], size: u64, is_forced: bool) -> Result<Content> {
        let native = raw::native(path);
        let (hash, size) = if size < LARGE {
            let Ok(bytes) = fs::read(&native) else { return Ok(Content::Unsaved(Gap::Unreadable)) };
            let size = bytes.len() as u64;
            let is_held = |vault: &super::vault::Vault| vault.objects.is_sound(&objects::digest(&bytes));
            let fits = self.vault.used_bytes() + size <= self.vault.limits.max_store_bytes;
            if !(fits || is_forced || is_held(self.vault) || self.vault.make_room(size)) {
                return Ok(Content::Unsaved(Gap::NoRoom));
            }
            (self.vault.put(&bytes)?, size)
        } else {
            if fs::File::open(&native).is_err() {
                return Ok(Content::Unsaved(Gap::Unreadable));
            }
            let copy = self.vault.objects.copy(&native)?;
            if !self.vault.objects.is_sound(&copy.hash) {
                if !is_forced && !self.vault.make_room(copy.size) {
                    return Ok(Content::Unsaved(Gap::NoRoom));
                }
                self.vault.objects.keep(&copy)?;
                self.vault.count(copy.size);
            }
            self.vault.fresh.insert(copy.hash);
            (copy.hash, copy.size)
        };
        // The file may have grown since it was looked at.
        if let Some(FileState::File { size: known, .. }) = self.ledger.entry_mut(path).map(|entry| &mut entry.node) {
            *known = size;
        }
        Ok(Content::Saved(hash))
    }

    fn set_content(&mut self, path: &[u8], content: Content) {
        if self.ledger.entry(path).is_some_and(|entry| entry.node.content() != Some(&content)) {
            self.ledger.entry_mut(path).into_iter().for_each(|entry| entry.node.set_content(content.clone()));
        }
    }

    /// Whether a file was only touched, or only went into or out of git's last commit.
    pub(crate) fn is_unchanged(&self, difference: &Difference) -> bool {
        let Difference { path, before, after, .. } = difference;
        let (
            FileState::File { mode, size, content: old },
            FileState::File { mode: new_mode, size: new_size, content: new },
        ) = (&before.node, &after.node)
        else {
            return before.node == after.node;
        };
        let bytes = || fs::read(raw::native(path)).ok().filter(|_| *size <= LARGEST_COMPARED);
        let has_same_content = || match (old, new) {
            (Content::Unsaved(_), _) | (_, Content::Unsaved(_)) => before.stamp == after.stamp,
            (Content::Saved(hash), Content::Committed(_)) => bytes().is_some_and(|it| objects::digest(&it) == *hash),
            (Content::Committed(id), Content::Saved(_)) => {
                let repository = world::find_top(&raw::text(path)).map(|top| self.world.repository_at(top));
                let blob_id = repository.and_then(|repository| repository.blob_id(&bytes()?));
                blob_id.is_some_and(|found| found.as_bytes() == id)
            }
            _ => old == new,
        };
        (mode, size) == (new_mode, new_size) && has_same_content()
    }
}
