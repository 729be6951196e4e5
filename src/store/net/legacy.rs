//! Brings the snapshots of a version 1 store, one SQLite file, into this one.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bstr::ByteVec;
use rusqlite::Connection;
use serde::Deserialize;

use super::format::{
    Changer, Content, FileChange, FileState, FolderRole, GitState, Harm, Hash, RawPath, Record, Ref, RepositoryChange,
    Staged, Stash, Time,
};
use super::project::Project;
use super::repositories::{index_entries, read_state};
use super::vault::Vault;
use super::{objects, raw, timeline};
use crate::store::sqlite::Schema;
use crate::store::{At, Error, Result, files};
use crate::world::stat::{self, SECOND, Stat};
use crate::world::{Kind, ThisMachine, Tracking, World};

const SCHEMA: Schema = Schema { id: *b"dcgS", version: 1, tables: "" };
/// Version 1 did not record what a command left. What changed this soon after a snapshot is taken for that.
const COMMAND_TIME: Time = 60 * SECOND;

#[derive(Deserialize)]
struct Manifest {
    files: Vec<(OsString, OldNode)>,
    repositories: Vec<OldRepository>,
}

#[derive(Deserialize)]
enum OldNode {
    File { mode: u32, content: Chunks },
    Symlink { target: OsString },
    Folder { mode: u32 },
    Parent { mode: u32 },
    Absent,
}

#[derive(Deserialize)]
struct Chunks {
    size: u64,
    chunks: Vec<Hash>,
}

#[derive(Deserialize)]
struct OldRepository {
    top: OsString,
    index: BTreeMap<Vec<u8>, Vec<Staged>>,
    refs: BTreeMap<String, OldRef>,
    /// Each with whether the command would drop it.
    stashes: Vec<(Stash, bool)>,
    pack: Option<Chunks>,
}

#[derive(Deserialize)]
enum OldRef {
    Object(String),
    Symbolic(String),
    Absent,
}

struct Import<'a> {
    vault: &'a mut Vault,
    database: Connection,
    world: ThisMachine,
    /// What each path will hold once the newer snapshots have been taken back.
    next: BTreeMap<RawPath, FileState>,
}

fn file(vault: &Vault) -> PathBuf {
    vault.root.with_file_name("store.db")
}

/// The old file is removed only once all of it is here. The snapshots' age then counts from now.
pub(crate) fn import(vault: &mut Vault, now: Time) -> Result<()> {
    let path = file(vault);
    if files::look(&path)?.is_none_or(|found| found.len() == 0) {
        return Ok(());
    }
    if SCHEMA.is_foreign(&path) {
        return Err(Error::new("it is not a snapshot store")).at(&path);
    }
    vault.alone(|vault| {
        let database = SCHEMA.open(&path, Duration::from_secs(5))?;
        let mut import = Import { vault, database, world: ThisMachine::default(), next: BTreeMap::new() };
        for record in import.records(now).at(&path)? {
            let folder = import.vault.project_folder(&record.project);
            if timeline::read(&folder)?.iter().all(|known| known.id != record.id) {
                timeline::append(&folder, &[record])?;
            }
        }
        drop(import);
        vault.write_usage()?;
        remove(&path)
    })
}

/// A store that no undo has opened goes when all in it is too old, and this version has been in use as long.
pub(crate) fn expire(vault: &Vault, oldest: Time) {
    let is_old = |time: Option<Time>| time.is_some_and(|time| time < oldest);
    if is_old(stat::modified(&file(vault))) && is_old(stat::birth(&vault.root)) && !SCHEMA.is_foreign(&file(vault)) {
        let _ = remove(&file(vault));
    }
}

fn remove(path: &Path) -> Result<()> {
    let _ = fs::remove_file(files::with_suffix(path, "-journal"));
    fs::remove_file(path).at(path)
}

impl Import<'_> {
    fn records(&mut self, now: Time) -> Result<Vec<Record>> {
        let query = "SELECT id, taken_at, serial, command, cwd, by_undo, restored, manifest FROM snapshots ORDER BY serial DESC";
        type Row = (String, i64, i64, String, String, bool, bool, Vec<u8>);
        let rows: Vec<Row> =
            self.database.prepare(query)?.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?;
        let mut records = Vec::new();
        for (id, taken_at, serial, label, cwd, by_undo, restored, manifest) in rows {
            let manifest: Manifest = postcard::from_bytes(&manifest).map_err(Error::new)?;
            let at = taken_at.saturating_mul(SECOND).saturating_add(serial);
            let cause = if by_undo { Changer::Undo(Vec::new()) } else { Changer::Call { turn: at, author: None } };
            let project = Project::around(&cwd, self.vault).key;
            let mut record = Record {
                id,
                at,
                stored_at: now,
                label,
                cwd,
                project,
                cause,
                is_announced: !by_undo,
                ..Record::default()
            };
            self.add_files(&mut record, manifest.files, !by_undo && !restored)?;
            for repository in manifest.repositories {
                let change = self.repository(repository, at)?;
                record.repositories.push(change);
            }
            if restored {
                let (id, cause) = (format!("{}-undo", record.id), Changer::Undo(vec![record.id.clone()]));
                records.push(Record {
                    id,
                    at: at + 1,
                    stored_at: now,
                    project: record.project.clone(),
                    cause,
                    ..Record::default()
                });
            }
            records.push(record);
        }
        Ok(records)
    }

    fn add_files(&mut self, record: &mut Record, saved: Vec<(OsString, OldNode)>, is_pending: bool) -> Result<()> {
        for (path, node) in saved {
            let path = Vec::from_os_str_lossy(&path).into_owned();
            let before = match node {
                OldNode::File { mode, content } => {
                    FileState::File { mode, size: content.size, content: self.content(&content)? }
                }
                OldNode::Symlink { target } => {
                    FileState::Symlink { target: Vec::from_os_str_lossy(&target).into_owned() }
                }
                OldNode::Folder { mode } | OldNode::Parent { mode } => FileState::Folder { mode },
                OldNode::Absent => FileState::Absent,
            };
            let after = self.next.get(&path).cloned().unwrap_or_else(|| self.left_by_command(&path, record.at));
            if is_pending {
                self.next.insert(path.clone(), before.clone());
            }
            if let ((top, b".git"), true) = (raw::split(&path), before.is_folder()) {
                let (top, git_dir) = (raw::text(top).into_owned(), raw::text(&path).into_owned());
                record.repositories.push(RepositoryChange {
                    top,
                    git_dir,
                    is_replaced: true,
                    ..RepositoryChange::default()
                });
            }
            let is_git_data = raw::ancestors(&path).skip(1).any(|level| raw::split(level).1 == b".git");
            let role = if is_git_data { FolderRole::Git } else { FolderRole::Work };
            let harm = if before.is_work() && !is_git_data { Harm::Lost } else { Harm::None };
            record.files.push(FileChange { path, role, before, after, harm });
        }
        Ok(())
    }

    /// What is at a path, if the command may have left it there. Anything else has moved on since.
    fn left_by_command(&self, path: &[u8], at: Time) -> FileState {
        let (native, text) = (raw::native(path), raw::text(path));
        let Stat { kind, mode, changed, .. } = Stat::of(&native).unwrap_or(Stat::ABSENT);
        match kind {
            _ if changed > at + COMMAND_TIME && self.world.tracking(&text) != Some(Tracking::Clean) => {
                FileState::Absent
            }
            Kind::File => objects::hash_file(&native).map_or(FileState::Absent, |(hash, size)| FileState::File {
                mode,
                size,
                content: Content::Saved(hash),
            }),
            Kind::Symlink => FileState::Symlink {
                target: Vec::from_path_lossy(&fs::read_link(native).unwrap_or_default()).into_owned(),
            },
            _ => FileState::Absent,
        }
    }

    fn repository(&mut self, saved: OldRepository, at: Time) -> Result<RepositoryChange> {
        let top = saved.top.to_string_lossy().into_owned();
        let repository = self.world.repository_at(&top);
        let mut present = read_state(&repository).unwrap_or_default().refs;
        let is_later_commit =
            |id: &String| repository.commit_time(id).is_none_or(|time| time * SECOND > at + COMMAND_TIME);
        present.retain(|name, value| {
            saved.refs.contains_key(name) && !matches!(value, Ref::Object(id) if is_later_commit(id))
        });
        let value = |(name, value): (String, OldRef)| match value {
            OldRef::Object(id) => Some((name, Ref::Object(id))),
            OldRef::Symbolic(target) => Some((name, Ref::Symbolic(target))),
            OldRef::Absent => None,
        };
        let now_staged = |name: &Vec<u8>| Some((name.clone(), index_entries(repository.index()?, name)));
        let stashes = |keeps_all: bool| {
            saved.stashes.iter().filter(move |(_, dropped)| keeps_all || !dropped).map(|it| it.0.clone())
        };
        let staged = saved.index.keys().filter_map(now_staged).collect();
        let after = GitState { refs: present, stashes: stashes(false).collect(), staged, ..GitState::default() };
        let (stashes, refs) = (stashes(true).collect(), saved.refs.into_iter().filter_map(value).collect());
        let before = GitState { refs, stashes, staged: saved.index, ..GitState::default() };
        let pack = match saved.pack.map(|pack| self.content(&pack)).transpose()? {
            Some(Content::Saved(hash)) => Some(hash),
            _ => None,
        };
        let (git_dir, before, after) = (repository.git_dir.clone(), Some(before), Some(after));
        Ok(RepositoryChange { top, git_dir, before, after, pack, harm: Harm::Lost, ..RepositoryChange::default() })
    }

    fn content(&mut self, content: &Chunks) -> Result<Content> {
        let mut bytes = Vec::new();
        for hash in &content.chunks {
            let select = "SELECT data FROM chunks WHERE hash = ?";
            match self.database.query_row(select, [hash], |row| row.get::<_, Vec<u8>>(0)) {
                Ok(data) if objects::digest(&data) == *hash => bytes.extend(data),
                Ok(_) | Err(rusqlite::Error::QueryReturnedNoRows) => {
                    return Ok(Content::Unsaved(super::format::Gap::Unreadable));
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(Content::Saved(self.vault.put(&bytes)?))
    }
}
