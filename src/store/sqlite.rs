//! Opening dcg's own SQLite databases, and no one else's.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use super::{At, Error, Result, files};

const APPLICATION_ID_OFFSET: usize = 68;

pub(crate) struct Schema {
    /// SQLite's `application_id`.
    pub id: [u8; 4],
    /// SQLite's `user_version`.
    pub version: i64,
    pub tables: &'static str,
}

impl Schema {
    /// Whether some other program's file is at the path. Only its header is read: opening it with
    /// SQLite could already change it.
    pub(crate) fn is_foreign(&self, path: &Path) -> bool {
        let Ok(found) = fs::metadata(path) else { return false };
        let mut header = [0; APPLICATION_ID_OFFSET + 4];
        let mut is_ours = || {
            let read = File::open(path).and_then(|mut file| file.read_exact(&mut header));
            read.is_ok() && self.opens_with(&header)
        };
        !found.is_file() || (found.len() > 0 && !is_ours())
    }

    pub(crate) fn opens_with(&self, bytes: &[u8]) -> bool {
        bytes.get(APPLICATION_ID_OFFSET..).is_some_and(|rest| rest.starts_with(&self.id))
    }

    /// Opens or creates the database. `patience` is how long to wait for another process.
    pub(crate) fn open(&self, path: &Path, patience: Duration) -> Result<Connection> {
        // SQLite would create it readable by all. Its journal takes the same permissions.
        let found = files::open_private(path)?.metadata().at(path)?;
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let mut connection = Connection::open_with_flags(path, flags).at(path)?;
        connection.busy_timeout(patience).at(path)?;
        let version = self.prepare(&mut connection).at(path)?;
        if version != self.version {
            let problem = format!("its format is version {version}, and this dcg reads version {}", self.version);
            return Err(Error::new(problem)).at(path);
        }
        if files::mode(&found) & 0o077 != 0 {
            files::set_mode(path, 0o600).at(path)?;
        }
        Ok(connection)
    }

    /// Gives a new database its tables, and returns the version.
    fn prepare(&self, connection: &mut Connection) -> rusqlite::Result<i64> {
        let version = |connection: &Connection| connection.pragma_query_value(None, "user_version", |row| row.get(0));
        // The commit is the journal's truncation, which is synced, and not its removal, which is not.
        connection.execute_batch("PRAGMA journal_mode = TRUNCATE; PRAGMA secure_delete = FAST")?;
        let found = version(connection)?;
        if found != 0 {
            return Ok(found);
        }
        // Compiling this pragma sets it. Running it would also write a header without dcg's id in it.
        connection.prepare("PRAGMA auto_vacuum = INCREMENTAL")?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if version(&transaction)? == 0 {
            transaction.pragma_update(None, "application_id", i32::from_be_bytes(self.id))?;
            transaction.pragma_update(None, "user_version", self.version)?;
            transaction.execute_batch(self.tables)?;
        }
        transaction.commit()?;
        version(connection)
    }
}

/// The bytes in use, counting the open transaction's changes.
pub(crate) fn used_bytes(connection: &Connection) -> rusqlite::Result<u64> {
    let number = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i64>(0));
    Ok(((number("page_count")? - number("freelist_count")?) * number("page_size")?).unsigned_abs())
}

/// Gives so many unused pages back to the file system; all of them, for `None`.
pub(crate) fn shrink(connection: &Connection, pages: Option<u32>) -> rusqlite::Result<()> {
    connection.pragma(None, "incremental_vacuum", pages.unwrap_or(0), |_| Ok(()))
}
