//! The snapshot store: one SQLite database, so that a snapshot is either all there or not at all.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, params};
use sha2::{Digest, Sha256};

use super::git::Git;
use super::manifest::Hash;
use super::{Budget, Content, Draft, Manifest, Node};
use crate::config::Settings;
use crate::store::sqlite::{self, Schema};
use crate::store::{At, Error, Result, days_before, files, hex, show_size};

const SCHEMA: Schema = Schema {
    id: *b"dcgS",
    version: 1,
    tables: "
        CREATE TABLE snapshots (
            serial INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, taken_at INTEGER NOT NULL, command TEXT NOT NULL,
            cwd TEXT NOT NULL, projects TEXT NOT NULL, holds TEXT NOT NULL, bytes INTEGER NOT NULL,
            by_undo INTEGER NOT NULL, restored INTEGER NOT NULL, manifest BLOB NOT NULL
        );
        CREATE TABLE chunks (hash BLOB NOT NULL UNIQUE, data BLOB NOT NULL);
        CREATE TABLE uses (snapshot TEXT, hash BLOB, PRIMARY KEY (hash, snapshot)) WITHOUT ROWID;",
};

const CHUNK_BYTES: u64 = 1 << 20;
const ID_BYTES: usize = 5;
const PAGES_FREED_AT_ONCE: u32 = 4096;
const LONGEST_WAIT: Duration = Duration::from_secs(30);

pub struct Vault {
    connection: Connection,
    path: PathBuf,
}

/// Why a snapshot is taken.
pub struct Label {
    /// Already redacted.
    pub command: String,
    pub cwd: String,
    /// The projects in which `dcg undo` finds it, that of `cwd` first.
    pub projects: Vec<String>,
    pub by_undo: bool,
    /// Equal when a host fires twice for one call, which then leaves one snapshot.
    pub call: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Summary {
    pub id: String,
    /// Unix seconds.
    pub taken_at: i64,
    pub command: String,
    pub cwd: String,
    pub projects: Vec<String>,
    /// Such as "3 files, 1 ref".
    pub holds: String,
    pub bytes: u64,
    pub by_undo: bool,
    pub restored: bool,
}

impl Vault {
    pub fn path(settings: &Settings) -> Result<PathBuf> {
        Ok(settings.folders.state.as_ref().ok_or_else(Error::no_home)?.join("snapshots").join("store.db"))
    }

    /// Opens the store for a person, who can wait.
    pub fn open(settings: &Settings) -> Result<Self> {
        Self::open_within(settings, Budget::unlimited())
    }

    /// Saves a command's draft, after making room by dropping the snapshots that have had their time.
    pub fn take(settings: &Settings, draft: Draft, label: &Label, now: Timestamp) -> Result<Summary> {
        let mut vault = Self::open_within(settings, draft.budget)?;
        vault.expire(days_before(now, settings.snapshots.max_age_days), draft.budget).at(&vault.path)?;
        vault.save(draft, label, now)
    }

    fn open_within(settings: &Settings, budget: Budget) -> Result<Self> {
        let path = Self::path(settings)?;
        if SCHEMA.is_foreign(&path) {
            return Err(Error::new("it is not a snapshot store")).at(&path);
        }
        // A home folder may be a repository itself, and what is saved here must never be committed.
        let ignore = path.with_file_name(".gitignore");
        if files::look(&ignore)?.is_none_or(|found| found.len() == 0) {
            files::open_private(&ignore)?.write_all(b"*\n").at(&ignore)?;
        }
        Ok(Self { connection: SCHEMA.open(&path, budget.time_left().min(LONGEST_WAIT))?, path })
    }

    /// Reads everything that the draft lists. Once this returns, all of it is on disk.
    pub(super) fn save(&mut self, draft: Draft, label: &Label, now: Timestamp) -> Result<Summary> {
        self.connection.busy_timeout(draft.budget.time_left().min(LONGEST_WAIT))?;
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate).at(&self.path)?;
        let mut intake = Intake { connection: &transaction, store: &self.path, budget: draft.budget, bytes: 0 };
        let manifest = intake.read(draft)?;
        let encoded = postcard::to_allocvec(&manifest).map_err(Error::new)?;
        let occasion = label.call.clone().unwrap_or_else(|| format!("{now} {}", std::process::id()));
        let summary = Summary {
            id: hex(&Sha256::new().chain_update(&encoded).chain_update(occasion).finalize()[..ID_BYTES]),
            taken_at: now.as_second(),
            command: label.command.clone(),
            cwd: label.cwd.clone(),
            projects: label.projects.clone(),
            holds: manifest.describe(),
            bytes: intake.bytes,
            by_undo: label.by_undo,
            restored: false,
        };
        insert(&transaction, &summary, &manifest, &encoded).at(&self.path)?;
        intake.check_room()?;
        transaction.commit().at(&self.path)?;
        Ok(summary)
    }

    /// Newest first.
    pub fn list(&self) -> Result<Vec<Summary>> {
        let columns = "id, taken_at, command, cwd, projects, holds, bytes, by_undo, restored";
        let query = format!("SELECT {columns} FROM snapshots ORDER BY serial DESC");
        let mut select = self.connection.prepare(&query).at(&self.path)?;
        select.query_map([], summary).and_then(Iterator::collect).at(&self.path)
    }

    pub fn manifest(&self, id: &str) -> Result<Manifest> {
        let select = "SELECT manifest FROM snapshots WHERE id = ?";
        let encoded: Vec<u8> = self.connection.query_row(select, [id], |row| row.get(0)).at(&self.path)?;
        postcard::from_bytes(&encoded).at(&self.path)
    }

    /// The content piece by piece, each checked against its hash.
    pub fn chunks<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = Result<Vec<u8>>> + 'a {
        content.chunks.iter().map(|hash| {
            let mut select = self.connection.prepare_cached("SELECT data FROM chunks WHERE hash = ?").at(&self.path)?;
            let data: Option<Vec<u8>> = select.query_row([hash], |row| row.get(0)).optional().at(&self.path)?;
            data.filter(|data| Sha256::digest(data) == *hash).ok_or("a saved file is damaged").at(&self.path)
        })
    }

    pub fn bytes(&self, content: &Content) -> Result<Vec<u8>> {
        self.chunks(content).try_fold(Vec::new(), |mut bytes, chunk| {
            bytes.extend(chunk?);
            Ok(bytes)
        })
    }

    pub fn mark_restored(&self, id: &str) -> Result<()> {
        self.connection.execute("UPDATE snapshots SET restored = 1 WHERE id = ?", [id]).map(drop).at(&self.path)
    }

    /// Deletes a snapshot and overwrites whatever only it held.
    pub fn forget(&mut self, id: &str) -> Result<()> {
        self.connection.pragma_update(None, "secure_delete", true).at(&self.path)?;
        self.delete(id, None).at(&self.path)
    }

    /// It stops when half of the time is spent: the next snapshot goes on from there.
    fn expire(&mut self, before: Timestamp, budget: Budget) -> rusqlite::Result<()> {
        let select = "SELECT id FROM snapshots WHERE taken_at < ? LIMIT 1";
        while budget.time_left() > budget.time / 2
            && let Some(id) =
                self.connection.query_row(select, [before.as_second()], |row| row.get::<_, String>(0)).optional()?
        {
            self.delete(&id, Some(PAGES_FREED_AT_ONCE))?;
        }
        Ok(())
    }

    fn delete(&mut self, id: &str, pages_to_free: Option<u32>) -> rusqlite::Result<()> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        transaction.execute("DELETE FROM snapshots WHERE id = ?", [id])?;
        transaction.execute("DELETE FROM uses WHERE snapshot = ?", [id])?;
        transaction.execute("DELETE FROM chunks WHERE hash NOT IN (SELECT hash FROM uses)", [])?;
        sqlite::shrink(&transaction, pages_to_free)?;
        transaction.commit()
    }
}

/// Cuts a stream into chunks as the vault does, and hands each to `each`.
pub(super) fn measure(stream: &mut dyn Read, mut each: impl FnMut(&Hash, &[u8]) -> Result<()>) -> Result<Content> {
    let (mut content, mut data) = (Content::default(), Vec::with_capacity(16 * 1024));
    loop {
        data.clear();
        let length = stream.take(CHUNK_BYTES).read_to_end(&mut data)? as u64;
        if length > 0 {
            let hash = Sha256::digest(&data).into();
            each(&hash, &data)?;
            content.chunks.push(hash);
            content.size += length;
        }
        if length < CHUNK_BYTES {
            return Ok(content);
        }
    }
}

/// Contents on their way into an open transaction.
struct Intake<'a> {
    connection: &'a Connection,
    store: &'a Path,
    budget: Budget,
    bytes: u64,
}

impl Intake<'_> {
    fn read(&mut self, draft: Draft) -> Result<Manifest> {
        let mut manifest = Manifest::default();
        for (path, mut node) in draft.files {
            if let Node::File { content, .. } = &mut node {
                *content = self.store(&mut File::open(&path).at(&path)?)?;
            }
            manifest.files.push((path.into(), node));
        }
        for (mut repository, objects) in draft.repositories {
            if !objects.is_empty() {
                let pack = ["pack-objects", "--revs", "--stdout", "--quiet", "--window=0", "--delta-base-offset"];
                let wanted = objects.join("\n") + "\n";
                Git::new(Path::new(&repository.top), self.budget).stream(
                    &pack,
                    &mut wanted.as_bytes(),
                    &mut |stdout| self.store(stdout).map(|content| repository.pack = Some(content)),
                )?;
            }
            manifest.repositories.push(repository);
        }
        Ok(manifest)
    }

    fn store(&mut self, stream: &mut dyn Read) -> Result<Content> {
        // A new snapshot must not lean on a chunk that has gone bad.
        let upsert = "INSERT INTO chunks VALUES (?1, ?2) ON CONFLICT (hash) DO UPDATE SET data = ?2 WHERE data != ?2";
        measure(stream, |hash, data| {
            self.bytes += data.len() as u64;
            self.budget.check(self.bytes)?;
            let mut statement = self.connection.prepare_cached(upsert).at(self.store)?;
            statement.execute(params![hash, data]).map(drop).at(self.store)
        })
    }

    fn check_room(&self) -> Result<()> {
        if sqlite::used_bytes(self.connection).at(self.store)? > self.budget.store_bytes {
            let limit = show_size(self.budget.store_bytes);
            return Err(Error::new(format_args!("the snapshot store is full at {limit}")));
        }
        self.budget.check_time()
    }
}

fn insert(connection: &Connection, summary: &Summary, manifest: &Manifest, encoded: &[u8]) -> rusqlite::Result<()> {
    let Summary { id, taken_at, command, cwd, projects, holds, bytes, by_undo, restored } = summary;
    let (projects, bytes) = (serde_json::Value::from(projects.clone()).to_string(), bytes.cast_signed());
    connection.execute(
        "INSERT OR REPLACE INTO snapshots VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![id, taken_at, command, cwd, projects, holds, bytes, by_undo, restored, encoded],
    )?;
    let mut uses = connection.prepare("INSERT OR IGNORE INTO uses VALUES (?, ?)")?;
    manifest
        .contents()
        .flat_map(|content| &content.chunks)
        .try_for_each(|hash| uses.execute(params![id, hash]).map(drop))
}

fn summary(row: &Row) -> rusqlite::Result<Summary> {
    Ok(Summary {
        id: row.get(0)?,
        taken_at: row.get(1)?,
        command: row.get(2)?,
        cwd: row.get(3)?,
        projects: serde_json::from_str(row.get_ref(4)?.as_str()?).unwrap_or_default(),
        holds: row.get(5)?,
        bytes: row.get::<_, i64>(6)?.cast_unsigned(),
        by_undo: row.get(7)?,
        restored: row.get(8)?,
    })
}
