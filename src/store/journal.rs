//! A file of JSON lines that many processes append to, and any of them may die half-way.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bstr::ByteSlice;
use jiff::Timestamp;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{At, DAY_SECONDS, Error, Result, files};

/// Opens every line. JSON escapes the quotes inside strings, so no content can hold it, and a reader
/// finds the next record even where a torn one has no end.
const LINE_START: &str = r#"{"dcg_format":1,"#;

/// A stopped process may hold a lock for ever, and a hook has to answer.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Journal {
    path: PathBuf,
}

/// The state of a journal just before an append.
pub(crate) struct Before(Metadata);

#[derive(Serialize)]
struct Line<'a, T> {
    dcg_format: u8,
    #[serde(flatten)]
    record: &'a T,
}

impl Journal {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path }
    }

    /// Adds one record with one write.
    pub(crate) fn append(&self, record: &impl Serialize) -> Result<Before> {
        let line = encode(record).at(&self.path)?;
        let _lock = self.lock(File::try_lock_shared)?;
        let mut file = files::open_private(&self.path)?;
        let before = file.metadata().at(&self.path)?;
        if before.is_file() && files::mode(&before) & 0o077 != 0 {
            files::set_mode(&self.path, 0o600).at(&self.path)?;
        }
        file.write_all(&line).at(&self.path)?;
        Ok(Before(before))
    }

    /// Every whole record of this version, oldest first.
    pub(crate) fn read<T: DeserializeOwned>(&self) -> Result<Vec<T>> {
        let bytes = match fs::metadata(&self.path) {
            Ok(found) if found.is_file() => fs::read(&self.path).at(&self.path)?,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error).at(&self.path),
            _ => Vec::new(),
        };
        let starts = bytes.find_iter(LINE_START).chain([bytes.len()]).collect::<Vec<_>>();
        let first_value = |text| serde_json::Deserializer::from_slice(text).into_iter().next()?.ok();
        Ok(starts.windows(2).filter_map(|pair| first_value(&bytes[pair[0]..pair[1]])).collect())
    }

    /// Changes the records while no other process can. Once this returns, the change is on disk.
    pub(crate) fn update<T, R>(&self, change: impl FnOnce(&mut Vec<T>) -> R) -> Result<R>
    where
        T: Serialize + DeserializeOwned + Clone + PartialEq,
    {
        let _lock = self.lock(File::try_lock)?;
        let before = self.read()?;
        let mut records = before.clone();
        let result = change(&mut records);
        if records != before {
            let mut file = files::replace_private(&self.path)?;
            let lines: Vec<_> = records.iter().map(encode).collect::<serde_json::Result<_>>().at(&self.path)?;
            file.write_all(&lines.concat()).at(&self.path)?;
            file.commit().at(&self.path)?;
        }
        Ok(result)
    }

    /// Moves the file away at a moment when nobody is writing to it. Later appends start a new one.
    pub(crate) fn seal(&self, destination: &Path) -> Result<()> {
        let _lock = self.lock(File::try_lock)?;
        match fs::rename(&self.path, destination) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            moved => moved.at(&self.path),
        }
    }

    /// The lock is a file of its own, because the journal's file gets replaced.
    fn lock(&self, attempt: fn(&File) -> std::result::Result<(), TryLockError>) -> Result<File> {
        let path = files::with_suffix(&self.path, ".lock");
        let file = files::open_private(&path)?;
        let start = Instant::now();
        loop {
            match attempt(&file) {
                Ok(()) => return Ok(file),
                Err(TryLockError::Error(error)) => return Err(error).at(&path),
                Err(TryLockError::WouldBlock) if start.elapsed() > LOCK_PATIENCE => {
                    return Err(Error::new(format_args!("another process holds {}", path.display())));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }
}

impl Before {
    /// Upkeep is due once the journal has reached this size, and on the first append of a day.
    pub(crate) fn needs_upkeep(&self, size: u64, now: Timestamp) -> bool {
        let written = self.0.modified().ok().and_then(|time| Timestamp::try_from(time).ok());
        let day = |time: Timestamp| time.as_second() / DAY_SECONDS;
        self.0.len() >= size || written.is_some_and(|written| day(written) < day(now))
    }
}

fn encode(record: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(&Line { dcg_format: 1, record })?;
    line.push(b'\n');
    Ok(line)
}
