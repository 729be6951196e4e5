//! Records on their way to the database: one file that hooks append to, and sealed batches.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::HistoryRecord;
use crate::store::journal::Journal;
use crate::store::{At, Result, files};

/// About a thousand records, which take a hook a few milliseconds to fold.
const FOLD_AT_BYTES: u64 = 512 * 1024;
const BATCH_SUFFIX: &str = ".batch";

pub(crate) struct Spool {
    folder: PathBuf,
    open: Journal,
}

impl Spool {
    pub(crate) fn beside(database: &Path) -> Self {
        let folder = files::with_suffix(database, ".spool");
        Self { open: Journal::new(folder.join("open.jsonl")), folder }
    }

    pub(crate) fn exists(&self) -> bool {
        self.folder.exists()
    }

    /// Adds a record, and says whether it is time to fold.
    pub(crate) fn append(&self, record: &HistoryRecord, now: Timestamp) -> Result<bool> {
        Ok(self.open.append(record)?.needs_upkeep(FOLD_AT_BYTES, now))
    }

    /// Turns what has been appended into a batch, under a name that is never used again.
    pub(crate) fn seal(&self) -> Result<()> {
        let name = format!("{:020}-{}{BATCH_SUFFIX}", Timestamp::now().as_nanosecond(), std::process::id());
        self.open.seal(&self.folder.join(name))
    }

    /// The names of the batches, oldest first.
    pub(crate) fn batches(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in fs::read_dir(&self.folder).at(&self.folder)? {
            let name = entry.at(&self.folder)?.file_name().into_string();
            names.extend(name.ok().filter(|name| name.ends_with(BATCH_SUFFIX)));
        }
        names.sort_unstable();
        Ok(names)
    }

    pub(crate) fn read(&self, batch: &str) -> Result<Vec<HistoryRecord>> {
        Journal::new(self.folder.join(batch)).read()
    }

    pub(crate) fn remove(&self, batch: &str) -> Result<()> {
        let path = self.folder.join(batch);
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.at(&path),
        }
    }

    /// Keeps history's size limit while the database takes nothing in.
    pub(crate) fn trim(&self, most_bytes: u64) -> Result<()> {
        let mut bytes = 0;
        for batch in self.batches()?.iter().rev() {
            bytes += files::look(&self.folder.join(batch))?.map_or(0, |found| found.len());
            if bytes > most_bytes {
                self.remove(batch)?;
            }
        }
        Ok(())
    }
}
