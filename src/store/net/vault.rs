//! The store's folder: where each part lies, its locks, and how full it is.
//!
//! A hook locks its project and then shares the store's lock. Only upkeep, which deletes, takes that one whole.

use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::format::Hash;
use super::objects::{self, Objects};
use crate::config::{Settings, Snapshots};
use crate::store::{At, Error, Result, files};

pub(crate) const VERSION: u32 = 2;
/// What the smallest file takes on disk. The length of the usage file is the store's size in these.
pub(crate) const BLOCK: u64 = 4096;
/// How long to wait for a lock whose holder has had more time than any hook takes.
const WAIT_FOR_STUCK: Duration = Duration::from_millis(200);

pub struct Vault {
    pub root: PathBuf,
    pub objects: Objects,
    pub limits: Snapshots,
    /// When waiting and saving stop. `None` for a person, who can wait.
    pub deadline: Option<Instant>,
    lock: Option<File>,
    /// The project whose lock this process holds, with that lock.
    project: Option<(PathBuf, File)>,
    used: Option<u64>,
    added: u64,
    /// What this process leans on and no ledger names yet.
    pub fresh: HashSet<Hash>,
    pub is_full: bool,
}

impl Vault {
    /// Touches nothing.
    pub fn new(settings: &Settings, deadline: Option<Instant>) -> Result<Self> {
        let root = folder(settings)?.join(format!("v{VERSION}"));
        Ok(Self {
            objects: Objects { folder: root.join("objects") },
            root,
            limits: settings.snapshots.clone(),
            deadline,
            lock: None,
            project: None,
            used: None,
            added: 0,
            fresh: HashSet::new(),
            is_full: false,
        })
    }

    pub(crate) fn project_folder(&self, project: &str) -> PathBuf {
        self.root.join("projects").join(hex::encode(&objects::digest(project.as_bytes())[..8]))
    }

    pub(crate) fn project_folders(&self) -> Vec<PathBuf> {
        fs::read_dir(self.root.join("projects")).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    pub(crate) fn held_project(&self) -> Option<&Path> {
        self.project.as_ref().map(|(folder, _)| folder.as_path())
    }

    pub(crate) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    pub(crate) fn enter(&mut self, project: &Path) -> Result<()> {
        let lock = self.wait_for(&project.join("lock"), File::try_lock)?;
        let _ = lock.set_modified(SystemTime::now());
        self.project = Some((project.to_owned(), lock));
        self.share()
    }

    pub(crate) fn share(&mut self) -> Result<()> {
        self.lock = None;
        self.lock = Some(self.wait_for(&self.root.join("lock"), File::try_lock_shared)?);
        Ok(())
    }

    /// Runs `work` while no other process is in the store.
    pub(crate) fn alone<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.lock = None;
        let done = self.wait_for(&self.root.join("lock"), File::try_lock).and_then(|lock| {
            let _ = lock.set_modified(SystemTime::now());
            work(self)
        });
        self.share()?;
        // Another process may have had the store to itself in between.
        if !self.fresh.iter().all(|hash| self.objects.path(hash).exists()) {
            return Err(Error::new("the store was being cleared"));
        }
        done
    }

    fn wait_for(&self, path: &Path, attempt: fn(&File) -> std::result::Result<(), TryLockError>) -> Result<File> {
        // Windows sets the time only of a file that is open for writing.
        let opened = File::options().read(true).append(cfg!(windows)).open(path);
        let file = opened.or_else(|_| self.create().and_then(|()| files::open_private(path)))?;
        files::survive_size_limit();
        let start = Instant::now();
        let is_stuck = || {
            let taken = file.metadata().and_then(|found| found.modified()).ok().and_then(|time| time.elapsed().ok());
            self.deadline.is_some() && start.elapsed() > WAIT_FOR_STUCK && taken > Some(2 * self.limits.time)
        };
        loop {
            match attempt(&file) {
                Ok(()) => return Ok(file),
                Err(TryLockError::Error(error)) => return Err(error).at(path),
                Err(TryLockError::WouldBlock) if self.is_late() || is_stuck() || start.elapsed().as_secs() > 30 => {
                    return Err(Error::new(format_args!("another process holds {}", path.display())));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1).max(start.elapsed() / 64)),
            }
        }
    }

    fn create(&self) -> Result<()> {
        files::hide_from_git(&self.root)
    }

    pub(crate) fn used_bytes(&mut self) -> u64 {
        let measure = || fs::metadata(self.root.join("usage")).map_or(0, |found| found.len() * BLOCK);
        *self.used.get_or_insert_with(measure) + self.added
    }

    pub(crate) fn count(&mut self, bytes: u64) {
        self.added += bytes;
    }

    pub(crate) fn set_usage(&mut self, bytes: u64) -> Result<()> {
        (self.used, self.added) = (Some(bytes), 0);
        files::set_length(&self.root.join("usage"), bytes / BLOCK)
    }

    /// Appending lets any number of processes add to it at once.
    pub(crate) fn write_usage(&mut self) -> Result<()> {
        let (path, blocks) = (self.root.join("usage"), self.added.div_ceil(BLOCK));
        self.used = self.used.map(|used| used + self.added);
        self.added = 0;
        self.fresh.clear();
        if blocks == 0 { Ok(()) } else { files::open_private(&path)?.write_all(&vec![0; blocks as usize]).at(&path) }
    }

    /// Stores a content, or a part of the ledger, whatever the limits say.
    pub(crate) fn put(&mut self, bytes: &[u8]) -> Result<Hash> {
        let hash = objects::digest(bytes);
        if !self.fresh.contains(&hash) && !self.objects.is_sound(&hash) {
            self.objects.write(&hash, bytes)?;
            self.count((bytes.len() as u64).next_multiple_of(BLOCK));
        }
        self.fresh.insert(hash);
        Ok(hash)
    }
}

/// The folder of every version of the store.
pub(crate) fn folder(settings: &Settings) -> Result<PathBuf> {
    Ok(settings.folders.state.as_ref().ok_or_else(Error::no_home)?.join("snapshots"))
}
