//! Plain questions about this machine's files.

use std::fs::{self, FileType, OpenOptions};
use std::io::{ErrorKind, Read};
use std::path::Path;

use super::{Kind, WORK_LIMIT};
use crate::model::{mark, path};

/// Bounds both symlink loops and the number of components that do not exist.
const MOST_UNRESOLVED: usize = 128;

/// The path as this system takes it. `C:/x` on Unix and `/x` on Windows name nothing here.
pub(crate) fn native(path: &str) -> Option<&Path> {
    Some(Path::new(path)).filter(|native| native.is_absolute() && mark::is_known(path))
}

pub(crate) fn kind_of(file_type: FileType) -> Kind {
    if file_type.is_symlink() {
        Kind::Symlink
    } else if file_type.is_dir() {
        Kind::Folder
    } else if file_type.is_file() {
        Kind::File
    } else {
        Kind::Special
    }
}

pub(crate) fn kind(path: &str) -> Option<Kind> {
    match fs::symlink_metadata(native(path)?) {
        Ok(metadata) => Some(kind_of(metadata.file_type())),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Some(Kind::Absent),
        // Windows says so of a name with `?` or `:` in it, which nothing there can have.
        Err(error) if cfg!(windows) && error.kind() == ErrorKind::InvalidFilename => Some(Kind::Absent),
        Err(_) => None,
    }
}

pub(crate) fn real_path(path: &str) -> Option<String> {
    resolve(path, &mut { MOST_UNRESOLVED })
}

fn resolve(path: &str, steps_left: &mut usize) -> Option<String> {
    if let Ok(real) = fs::canonicalize(native(path)?) {
        return Some(path::from_native(&real));
    }
    *steps_left = steps_left.checked_sub(1)?;
    let path = path.trim_end_matches('/');
    let parent = resolve(path::parent(path)?, steps_left)?;
    let joined = path::normalize(&format!("{parent}/{}", path::name(path)));
    match fs::read_link(&joined) {
        Ok(link) => resolve(&path::join(&parent, &path::from_native(&link)), steps_left),
        Err(_) => Some(joined),
    }
}

/// The names in a folder, in no order.
fn list(folder: &str) -> Option<impl Iterator<Item = (String, Kind)> + use<>> {
    let entries = fs::read_dir(native(folder)?).ok()?.map_while(Result::ok);
    Some(entries.map(|entry| {
        (entry.file_name().to_string_lossy().into_owned(), entry.file_type().map_or(Kind::Special, kind_of))
    }))
}

pub(crate) fn entries(folder: &str) -> Option<Vec<(String, Kind)>> {
    let mut entries: Vec<_> = list(folder)?.take(WORK_LIMIT + 1).collect();
    if entries.len() > WORK_LIMIT {
        return None;
    }
    entries.sort_unstable_by(|(one, _), (other, _)| one.cmp(other));
    Some(entries)
}

/// The first `limit` bytes of a regular file.
pub(crate) fn bytes(path: &str, limit: usize) -> Option<Vec<u8>> {
    let path = native(path)?;
    // Merely opening a device can act on it.
    let size = fs::metadata(path).ok().filter(fs::Metadata::is_file)?.len();
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let mut bytes = Vec::with_capacity(size.min(limit as u64) as usize);
    options.read(true).open(path).ok()?.take(limit as u64).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}
