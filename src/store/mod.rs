//! What dcg keeps between calls: history, grants and snapshots.

mod files;
pub mod grants;
pub mod history;
mod journal;
pub(crate) mod last_call;
pub mod net;
pub mod redact;
mod sqlite;

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

use jiff::Timestamp;

pub(crate) use files::replace_private;

const DAY_SECONDS: i64 = 24 * 60 * 60;

/// Why something could not be stored or read, as a clause for a person.
#[derive(Clone, Debug)]
pub struct Error(String);

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    fn no_home() -> Self {
        Self::new("there is no home folder to keep dcg's state in")
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::new(error)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

trait At<T> {
    /// Names the file in an error.
    fn at(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> At<T> for std::result::Result<T, E> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| Error(format!("{}: {error}", path.display())))
    }
}

/// The time so many days before `now`, but not before 1970.
pub(crate) fn days_before(now: Timestamp, days: u64) -> Timestamp {
    let seconds = i64::try_from(days).unwrap_or(i64::MAX).saturating_mul(DAY_SECONDS);
    let then = now.checked_sub(jiff::SignedDuration::from_secs(seconds));
    then.unwrap_or(Timestamp::UNIX_EPOCH).max(Timestamp::UNIX_EPOCH)
}

/// Unix seconds in RFC 3339 form.
pub(crate) fn show_time(seconds: i64) -> String {
    Timestamp::from_second(seconds).unwrap_or_default().to_string()
}
