//! A project's files as the net last saw them, with every piece of work among them saved.
//!
//! Each frame of the ledger's log has the head and the rows that changed. A row holds only what a sweep needs to see
//! that nothing has; its entries are an object of their own, read when something has.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use bytes::Bytes;

use super::format::{Entry, FileState, FolderRole, Gap, Hash, Head, ListingState, QuickCheck, RawPath, Row, Watching};
use super::log::{self, Log};
use super::objects::{Objects, encode};
use super::raw;
use super::vault::Vault;
use crate::store::{At, Result};

pub(crate) const FILE: &str = "ledger";
/// Where a ledger goes that could not be read whole.
pub(crate) const DAMAGED_FILE: &str = "ledger.damaged";
/// The log is written anew once its later frames take this much more than a quarter of the first.
const SLACK_BYTES: usize = 32 * 1024;

pub(crate) type Entries = BTreeMap<Vec<u8>, Entry>;
type Frame<'a> = (&'a [u8], Vec<(&'a [u8], Option<(Row, &'a [u8])>)>);

pub(crate) struct Ledger {
    pub head: Head,
    pub folders: BTreeMap<RawPath, Folder>,
    pub is_damaged: bool,
    path: PathBuf,
    objects: Objects,
    changed: BTreeSet<RawPath>,
    stored_head: Bytes,
    /// How much the log may still grow.
    room: usize,
}

#[derive(Default)]
pub(crate) struct Folder {
    pub row: Row,
    pub checks: Bytes,
    /// `None` inside if their object is damaged.
    entries: OnceCell<Option<Entries>>,
}

impl Ledger {
    pub(crate) fn read(project_folder: &Path, objects: &Objects) -> Result<Self> {
        let path = project_folder.join(FILE);
        let log = Log::read(&path)?;
        let (mut folders, mut stored_head, mut is_damaged) = (BTreeMap::new(), Bytes::new(), log.is_damaged);
        for bytes in &log.frames {
            let Ok((head, rows)) = postcard::from_bytes::<Frame>(bytes) else {
                is_damaged = true;
                continue;
            };
            stored_head = bytes.slice_ref(head);
            let folder = |(row, checks)| Folder { row, checks: bytes.slice_ref(checks), entries: OnceCell::new() };
            if folders.is_empty() {
                folders = rows.into_iter().filter_map(|(path, row)| Some((path.to_vec(), folder(row?)))).collect();
                continue;
            }
            for (path, row) in rows {
                match row {
                    Some(row) => folders.insert(path.to_vec(), folder(row)),
                    None => folders.remove(path),
                };
            }
        }
        let first = log.frames.first().map_or(0, Bytes::len);
        let room = (first + first / 4 + SLACK_BYTES).saturating_sub(log.bytes);
        let head = postcard::from_bytes(&stored_head).unwrap_or_default();
        let (objects, changed) = (objects.clone(), BTreeSet::new());
        Ok(Self { head, folders, is_damaged, path, objects, changed, stored_head, room })
    }

    /// Sets a damaged log aside, and starts over if the objects behind it are gone. Whether it had to.
    pub(crate) fn repair(&mut self) -> Result<bool> {
        if self.folders.values().next().is_some_and(|first| !self.objects.is_sound(&first.row.entries)) {
            self.folders.clear();
            self.head.repositories.clear();
            self.is_damaged = true;
        }
        if self.is_damaged {
            fs::copy(&self.path, self.path.with_file_name(DAMAGED_FILE)).at(&self.path)?;
            (self.room, self.stored_head) = (0, Bytes::new());
        }
        Ok(std::mem::take(&mut self.is_damaged))
    }

    pub(crate) fn write(&mut self, vault: &mut Vault) -> Result<()> {
        for path in &self.changed {
            if let Some(folder) = self.folders.get_mut(path) {
                folder.seal(vault)?;
            }
        }
        let head = encode(&self.head)?;
        if self.changed.is_empty() && head == self.stored_head {
            return Ok(());
        }
        let frame = |paths: &mut dyn Iterator<Item = &RawPath>| {
            let row = |path: &RawPath| self.folders.get(path).map(|it| (&it.row, Raw(&it.checks)));
            encode(&(Raw(&head), paths.map(|path| (Raw(path), row(path))).collect::<Vec<_>>()))
        };
        let added = frame(&mut self.changed.iter())?;
        if added.len() < self.room {
            self.room -= added.len();
            vault.count(log::append(&self.path, &[added])? as u64);
        } else {
            self.room = log::replace(&self.path, &[frame(&mut self.folders.keys())?])? / 4 + SLACK_BYTES;
        }
        self.changed.clear();
        self.stored_head = head.into();
        Ok(())
    }

    /// `None` if the folder is not watched, or what was known of it is damaged.
    pub(crate) fn entries(&self, folder: &[u8]) -> Option<&Entries> {
        let folder = self.folders.get(folder)?;
        folder.entries.get_or_init(|| self.objects.decode(&folder.row.entries).ok()).as_ref()
    }

    pub(crate) fn entry(&self, path: &[u8]) -> Option<&Entry> {
        let (folder, name) = raw::split(path);
        self.entries(folder)?.get(name)
    }

    /// The folder's row and entries, to be changed. One that is not watched yet starts with no name known.
    pub(crate) fn edit(&mut self, path: &[u8]) -> (&mut Row, &mut Entries) {
        let is_lost = self.entries(path).is_none();
        if !self.changed.contains(path) {
            self.changed.insert(path.to_vec());
        }
        let folder = self.folders.entry(path.to_vec()).or_default();
        if is_lost && folder.row.listing == ListingState::Whole {
            folder.row.listing = ListingState::Unread;
        }
        folder.entries.get_or_init(|| None);
        let entries = folder.entries.get_mut().expect("it was just set").get_or_insert_default();
        (&mut folder.row, entries)
    }

    pub(crate) fn entry_mut(&mut self, path: &[u8]) -> Option<&mut Entry> {
        let (folder, name) = raw::split(path);
        self.entry(path)?;
        self.edit(folder).1.get_mut(name)
    }

    /// The folder at a path and those below it.
    pub(crate) fn folders_within(&self, path: &[u8]) -> impl Iterator<Item = (&RawPath, &Folder)> {
        self.folders.get_key_value(path).into_iter().chain(self.folders.range(raw::below(path)))
    }

    /// Every entry at or below a path.
    pub(crate) fn entries_within(&self, path: &[u8]) -> impl Iterator<Item = (RawPath, &Entry, FolderRole)> {
        let role = self.folders.get(raw::split(path).0).map_or(FolderRole::Work, |parent| parent.row.role);
        let own = self.entry(path).map(|entry| (path.to_vec(), entry, role));
        own.into_iter().chain(self.folders_within(path).flat_map(|folder| self.entries_of(folder)))
    }

    pub(crate) fn all_entries(&self) -> impl Iterator<Item = (RawPath, &Entry, FolderRole)> {
        self.folders.iter().flat_map(|folder| self.entries_of(folder))
    }

    fn entries_of<'a>(
        &'a self,
        (path, folder): (&'a RawPath, &'a Folder),
    ) -> impl Iterator<Item = (RawPath, &'a Entry, FolderRole)> {
        self.entries(path).into_iter().flatten().map(|(name, entry)| (raw::join(path, name), entry, folder.row.role))
    }

    /// Stops watching what lies below a path.
    pub(crate) fn drop_below(&mut self, path: &[u8]) {
        let dropped: Vec<RawPath> = self.folders_within(path).map(|(folder, _)| folder.clone()).collect();
        for folder in dropped {
            self.folders.remove(&folder);
            self.changed.insert(folder);
        }
    }

    /// Stops watching a path and what lies below it.
    pub(crate) fn unwatch(&mut self, path: &[u8]) {
        self.drop_below(path);
        let (folder, name) = raw::split(path);
        if self.folders.get(folder).is_some_and(|parent| parent.row.listing == ListingState::Named) {
            let entries = self.edit(folder).1;
            entries.remove(name);
            if entries.is_empty() {
                self.folders.remove(folder);
            }
        }
    }

    /// The objects that it needs.
    pub(crate) fn hashes(&self) -> Vec<Hash> {
        let of_folders = self.folders.iter().flat_map(|(path, folder)| {
            let saved = self.entries(path).into_iter().flatten().filter_map(|(_, entry)| entry.node.saved().copied());
            saved.chain([folder.row.entries])
        });
        of_folders.chain(self.head.repositories.values().filter_map(|known| known.state)).collect()
    }
}

impl Folder {
    /// Stores the entries, and works out the rest of the row from them.
    fn seal(&mut self, vault: &mut Vault) -> Result<()> {
        let Some(Some(entries)) = self.entries.get() else { return Ok(()) };
        let row = &mut self.row;
        let (mut work, mut others) = (Vec::new(), Vec::new());
        (row.checks, row.saved_bytes, row.has_gaps, row.has_gaps_to_retry) = (0, 0, false, false);
        for (name, entry) in entries {
            row.saved_bytes += entry.node.saved().map_or(0, |_| entry.node.size());
            row.has_gaps |= entry.node.gap().is_some();
            row.has_gaps_to_retry |= entry.node.gap() == Some(Gap::Later);
            if row.role == FolderRole::History || matches!(entry.reach, Watching::PassedOver | Watching::Excluded) {
                continue;
            }
            let is_work = row.role == FolderRole::Work && entry.node.is_work();
            let stamp = if entry.is_racy { [0; 8] } else { entry.stamp.to_le_bytes() };
            let mark =
                entry.node.mark().filter(|_| is_work && entry.own.as_ref().is_none_or(|own| !own.sources.is_empty()));
            let check: QuickCheck = (name, stamp, mark);
            if is_work || row.listing == ListingState::Named { &mut work } else { &mut others }.extend(encode(&check)?);
            row.checks += 1;
        }
        row.entries = vault.put(&encode(entries)?)?;
        row.work_bytes = work.len();
        self.checks = [work, others].concat().into();
        Ok(())
    }

    pub(crate) fn work_checks(&self) -> &[u8] {
        self.checks.get(..self.row.work_bytes).unwrap_or_default()
    }
}

pub(crate) fn checks(mut encoded: &[u8]) -> impl Iterator<Item = QuickCheck<'_>> {
    std::iter::from_fn(move || {
        let (check, rest) = postcard::take_from_bytes(encoded).ok()?;
        encoded = rest;
        Some(check)
    })
}

impl Entry {
    pub(crate) fn is_absent(&self) -> bool {
        self.node == FileState::Absent
    }
}

/// Bytes that are written with one copy, where serde would take them one by one.
struct Raw<'a>(&'a [u8]);

impl serde::Serialize for Raw<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}
