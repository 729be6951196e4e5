//! What the file system says of a path without opening it. Paths are bytes here, as a name need not be text.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use super::Kind;

pub(crate) const SECOND: i64 = 1_000_000_000;

/// Times are nanoseconds since 1970.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stat {
    pub kind: Kind,
    /// The permission bits. Where the platform has only a read-only flag, the bits that stand for it.
    pub mode: u32,
    pub size: u64,
    /// 0 where the file system has none.
    pub inode: u64,
    pub modified: i64,
    /// When anything about it last changed. No program can set this back. On Windows it is only the later of
    /// its birth and its last modification.
    pub changed: i64,
}

impl Stat {
    pub(crate) const ABSENT: Self = Self { kind: Kind::Absent, mode: 0, size: 0, inode: 0, modified: 0, changed: 0 };

    /// Follows no final symlink.
    pub(crate) fn of(path: &Path) -> io::Result<Self> {
        or_absent(platform::stat(path))
    }
}

/// A folder whose entries can be looked at without walking its path again.
pub(crate) struct OpenFolder(platform::Folder);

impl OpenFolder {
    pub(crate) fn at(path: &Path) -> io::Result<Self> {
        platform::open(path).map(Self)
    }

    pub(crate) fn stat(&self, name: &Path) -> io::Result<Stat> {
        or_absent(platform::stat_in(&self.0, name))
    }
}

/// When the file or folder was made, where the file system records that. A move keeps it.
pub(crate) fn birth(path: &Path) -> Option<i64> {
    fs::symlink_metadata(path).and_then(|found| found.created()).ok().map(nanoseconds)
}

pub(crate) fn nanoseconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos().try_into().unwrap_or(i64::MAX))
}

/// Whether a file that changed then could change again after `now` and keep its times. Clocks tick every 16 ms
/// at worst, and some file systems keep only even seconds.
pub(crate) fn is_recent(changed: i64, now: i64) -> bool {
    let tick = if changed % SECOND == 0 { 2 * SECOND } else { SECOND / 50 };
    now.abs_diff(changed) <= tick.unsigned_abs()
}

fn or_absent(found: io::Result<Stat>) -> io::Result<Stat> {
    match found {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(Stat::ABSENT),
        found => found,
    }
}

#[cfg(unix)]
mod platform {
    use std::io;
    use std::os::fd::{AsFd, OwnedFd};
    use std::path::Path;

    use rustix::fs::{AtFlags, CWD, FileType, Mode, OFlags};

    use super::{Kind, SECOND, Stat};

    pub(crate) type Folder = OwnedFd;

    pub(crate) fn open(path: &Path) -> io::Result<Folder> {
        Ok(rustix::fs::open(path, OFlags::DIRECTORY | OFlags::NOFOLLOW | OFlags::CLOEXEC, Mode::empty())?)
    }

    pub(crate) fn stat(path: &Path) -> io::Result<Stat> {
        stat_in(&CWD, path)
    }

    // The fields' types differ between systems.
    #[allow(clippy::unnecessary_cast)]
    pub(crate) fn stat_in(folder: &impl AsFd, name: &Path) -> io::Result<Stat> {
        let found = rustix::fs::statat(folder, name, AtFlags::SYMLINK_NOFOLLOW)?;
        let time = |seconds: i64, nanoseconds: i64| seconds.saturating_mul(SECOND).saturating_add(nanoseconds);
        Ok(Stat {
            kind: match FileType::from_raw_mode(found.st_mode) {
                FileType::RegularFile => Kind::File,
                FileType::Directory => Kind::Folder,
                FileType::Symlink => Kind::Symlink,
                _ => Kind::Special,
            },
            mode: found.st_mode as u32 & 0o7777,
            size: found.st_size as u64,
            inode: found.st_ino as u64,
            modified: time(found.st_mtime as i64, found.st_mtime_nsec as i64),
            changed: time(found.st_ctime as i64, found.st_ctime_nsec as i64),
        })
    }
}

#[cfg(windows)]
mod platform {
    use std::fs::OpenOptions;
    use std::io;
    use std::os::windows::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};

    use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_BACKUP_SEMANTICS, FILE_FLAG_OPEN_REPARSE_POINT};

    use super::{Kind, Stat, nanoseconds};
    use crate::world::disk::kind_of;

    pub(crate) type Folder = PathBuf;

    pub(crate) fn open(path: &Path) -> io::Result<Folder> {
        if stat(path)?.kind == Kind::Folder { Ok(path.to_owned()) } else { Err(io::ErrorKind::NotADirectory.into()) }
    }

    pub(crate) fn stat(path: &Path) -> io::Result<Stat> {
        // A handle with no access opens a folder, a link itself, and a file that another program has locked.
        let flags = FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT;
        let handle = OpenOptions::new().access_mode(0).custom_flags(flags).open(path)?;
        let found = handle.metadata()?;
        let modified = nanoseconds(found.modified()?);
        Ok(Stat {
            kind: kind_of(found.file_type()),
            mode: if found.permissions().readonly() { 0o400 } else { 0o600 },
            size: found.len(),
            inode: winapi_util::file::information(&handle)?.file_index(),
            modified,
            changed: found.created().map_or(0, nanoseconds).max(modified),
        })
    }

    pub(crate) fn stat_in(folder: &Folder, name: &Path) -> io::Result<Stat> {
        stat(&folder.join(name))
    }
}

pub(crate) fn modified(file: &std::path::Path) -> Option<i64> {
    file.metadata().and_then(|found| found.modified()).ok().map(nanoseconds)
}
