//! Files that only their user can read.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind};
#[cfg(unix)]
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{At, Result};
use crate::config::folders;
pub(crate) use crate::config::folders::survive_size_limit;

/// Opens a file to append to it, and creates it and its folders if need be.
pub(crate) fn open_private(path: &Path) -> Result<File> {
    survive_size_limit();
    let mut options = OpenOptions::new();
    options.read(true).append(true).create(true);
    // Without O_NONBLOCK, a FIFO that nobody reads would hold the hook until its host gave up on it.
    #[cfg(unix)]
    options.mode(0o600).custom_flags(libc::O_NONBLOCK);
    match (options.open(path), path.parent()) {
        (Err(error), Some(folder)) if error.kind() == ErrorKind::NotFound => {
            create_private_folder(folder)?;
            options.open(path).at(path)
        }
        (opened, _) => opened.at(path),
    }
}

/// Makes a file so long, and creates it if need be.
pub(crate) fn set_length(path: &Path, length: u64) -> Result<()> {
    open_private(path)?;
    // Windows cannot resize a file through a handle that only appends.
    OpenOptions::new().write(true).open(path).and_then(|file| file.set_len(length)).at(path)
}

/// Fails if anything is at the path, even a symlink.
pub(crate) fn create_new_private(path: &Path) -> Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    options.mode(0o600);
    options.write(true).create_new(true).open(path).at(path)
}

/// Makes git ignore the folder that holds this path.
pub(crate) fn hide_from_git(beside: &Path) -> Result<()> {
    let folder = beside.parent().unwrap_or(beside);
    folders::hide_from_git(folder).at(folder)
}

pub(crate) fn create_private_folder(folder: &Path) -> Result<()> {
    folders::create_private(folder).at(folder)
}

/// A new file that takes the place of `path`, whole, when it is committed.
pub(crate) fn replace_private(path: &Path) -> Result<AtomicWriteFile> {
    survive_size_limit();
    let options = &mut AtomicWriteFile::options();
    #[cfg(unix)]
    atomic_write_file::unix::OpenOptionsExt::preserve_mode(options.mode(0o600), false);
    options.open(path).at(path)
}

/// The permission bits. Where the platform has only a read-only flag, the bits that stand for it.
pub(crate) fn mode(metadata: &Metadata) -> u32 {
    #[cfg(unix)]
    return metadata.permissions().mode() & 0o7777;
    #[cfg(not(unix))]
    return if metadata.permissions().readonly() { 0o400 } else { 0o600 };
}

pub(crate) fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    #[cfg(unix)]
    let permissions = fs::Permissions::from_mode(mode);
    #[cfg(not(unix))]
    let permissions = {
        let mut permissions = fs::metadata(path)?.permissions();
        permissions.set_readonly(mode & 0o200 == 0);
        permissions
    };
    fs::set_permissions(path, permissions)
}

/// What is at the path, without following a final symlink; `None` if nothing is.
pub(crate) fn look(path: &Path) -> Result<Option<Metadata>> {
    match fs::symlink_metadata(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        found => found.map(Some).at(path),
    }
}

pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
