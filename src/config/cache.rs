//! What was parsed from a group of files, kept for as long as the file system says that each is unchanged.
//!
//! It holds only what follows from a file's text. Whether that text is trusted is settled anew on every call.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use atomic_write_file::AtomicWriteFile;
use bytes::Bytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Folders, files, folders};
use crate::model::text::sha256;
use crate::world::Kind;
use crate::world::stat::{self, Stat};

const FOLDER: &str = "cache";
/// Less text than this is parsed about as soon as a cache is opened.
const LEAST_BYTES: u64 = 2048;
const KEPT_FOR: Duration = Duration::from_hours(30 * 24);

static IS_READ_ONLY: AtomicBool = AtomicBool::new(false);

/// A file's size, inode, and times of modification and change.
type Stamp = (u64, u64, i64, i64);
/// dcg's version and its program's stamp, since another build may parse or encode in another way.
type Build<'a> = (&'a str, Stamp);
/// By a file's path and what it was read as.
type Entries<Key, Value> = BTreeMap<(Key, Key), (Stamp, Value)>;

#[derive(Default)]
pub(crate) struct Cache {
    folder: Option<PathBuf>,
    group: String,
    /// `None` until some file is found.
    entries: Option<Entries<String, Bytes>>,
    has_news: bool,
    /// How much text it has been asked about.
    pub bytes: u64,
}

/// From now on this process only reads the cache.
pub(crate) fn leave_cache_as_it_is() {
    IS_READ_ONLY.store(true, Ordering::Relaxed);
}

impl Cache {
    pub(crate) fn new(folders: &Folders, group: String) -> Self {
        Self { folder: folders.state.as_ref().map(|state| state.join(FOLDER)), group, ..Self::default() }
    }

    /// What `parse` makes of the file, or `None` if there is no such file. `kind` names all else that `parse` depends on.
    pub(crate) fn read<T>(&mut self, path: &str, kind: &str, parse: impl FnOnce(&str) -> T) -> io::Result<Option<T>>
    where
        T: Serialize + DeserializeOwned,
    {
        let Some(stamp) = stamp(Path::new(path))? else { return Ok(None) };
        let (key, (size, .., changed)) = ((path.to_owned(), kind.to_owned()), stamp);
        let entries = self.entries.take().or_else(|| self.open()).unwrap_or_default();
        let entries = self.entries.insert(entries);
        if let Some((_, encoded)) = entries.get(&key).filter(|(known, _)| *known == stamp)
            && let Ok(parsed) = postcard::from_bytes(encoded)
        {
            self.bytes += size;
            return Ok(Some(parsed));
        }
        let may_change_unseen = stat::is_recent(changed, stat::nanoseconds(SystemTime::now()));
        let Some(parsed) = files::read(path)?.as_deref().map(parse) else { return Ok(None) };
        self.bytes += size;
        if !may_change_unseen && let Ok(encoded) = postcard::to_allocvec(&parsed) {
            entries.insert(key, (stamp, encoded.into()));
            self.has_news = true;
        }
        Ok(Some(parsed))
    }

    /// Without a cache, calls are only slower.
    pub(crate) fn save(self) {
        if self.has_news && self.bytes >= LEAST_BYTES && !IS_READ_ONLY.load(Ordering::Relaxed) {
            self.write();
        }
    }

    fn open(&self) -> Option<Entries<String, Bytes>> {
        let file = Bytes::from(fs::read(self.file()?).ok()?);
        let (content, sum) = file.split_last_chunk()?;
        let (writer, rest): (Build, _) = postcard::take_from_bytes(content).ok()?;
        if writer != build()? || crc32fast::hash(content) != u32::from_le_bytes(*sum) {
            return None;
        }
        let entries: Entries<String, &[u8]> = postcard::from_bytes(rest).ok()?;
        Some(entries.into_iter().map(|(key, (stamp, encoded))| (key, (stamp, file.slice_ref(encoded)))).collect())
    }

    fn write(&self) -> Option<()> {
        let is_current = |path: &str, known: Stamp| stamp(Path::new(path)).is_ok_and(|now| now == Some(known));
        let current = self.entries.iter().flatten().filter(|((path, _), (known, _))| is_current(path, *known));
        let entries: Entries<&str, &[u8]> =
            current.map(|((path, kind), (stamp, encoded))| ((&**path, &**kind), (*stamp, &**encoded))).collect();
        let mut content = postcard::to_allocvec(&(build()?, entries)).ok()?;
        content.extend(crc32fast::hash(&content).to_le_bytes());

        let folder = self.folder.as_ref()?;
        folders::create_private(folder).ok()?;
        for old in fs::read_dir(folder).ok()?.flatten() {
            let age = old.metadata().and_then(|found| found.modified()).ok().and_then(|time| time.elapsed().ok());
            age.filter(|age| *age > KEPT_FOR).map(|_| fs::remove_file(old.path()));
        }
        folders::survive_size_limit();
        folders::hide_from_git(folder).ok()?;
        let mut file = AtomicWriteFile::open(self.file()?).ok()?;
        file.write_all(&content).and_then(|()| file.commit()).ok()
    }

    fn file(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(sha256(&self.group)))
    }
}

fn build() -> Option<Build<'static>> {
    Some((env!("CARGO_PKG_VERSION"), stamp(&env::current_exe().ok()?).ok()??))
}

fn stamp(path: &Path) -> io::Result<Option<Stamp>> {
    let mut found = Stat::of(path)?;
    if found.kind == Kind::Symlink {
        found = Stat::of(&files::link_target(path))?;
    }
    Ok((found.kind != Kind::Absent).then_some((found.size, found.inode, found.modified, found.changed)))
}
