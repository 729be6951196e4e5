//! The record of what dcg decided.
//!
//! A hook only appends one line to a spool, since opening SQLite would cost more than the verdict.
//! Whoever opens the database first folds the spool into it.

mod database;
pub(crate) mod log;
mod record;
mod spool;

use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;

pub(crate) use database::Database;
pub use database::Filter;
pub(crate) use record::{Disposition, HistoryRecord, stamp};

use super::{Error, Result};
use crate::config::Settings;
use spool::Spool;

const HOOK_PATIENCE: Duration = Duration::from_millis(20);
const READER_PATIENCE: Duration = Duration::from_secs(30);

/// Adds a record, and now and then folds the spool.
pub(crate) fn append(settings: &Settings, record: &HistoryRecord, now: Timestamp) -> Result<()> {
    let spool = Spool::beside(&configured_path(settings)?);
    if spool.append(record, now)? {
        // Sealing comes first, so that a database that will not open is not tried by every hook.
        spool.seal()?;
        if Database::open(settings, &spool, HOOK_PATIENCE, now).is_err() {
            spool.trim(settings.history.max_bytes)?;
        }
    }
    Ok(())
}

/// The database, with every record so far in it.
pub fn open(settings: &Settings, now: Timestamp) -> Result<Database> {
    let spool = Spool::beside(&configured_path(settings)?);
    spool.seal()?;
    Database::open(settings, &spool, READER_PATIENCE, now)
}

/// Whether anything has ever been recorded. Unlike [`open`], it makes no file.
pub(crate) fn exists(settings: &Settings) -> bool {
    configured_path(settings).is_ok_and(|path| path.exists() || Spool::beside(&path).exists())
}

pub(crate) fn configured_path(settings: &Settings) -> Result<PathBuf> {
    let default = || Some(settings.folders.config.as_ref()?.join("history.db"));
    settings.history.database.clone().or_else(default).ok_or_else(Error::no_home)
}
