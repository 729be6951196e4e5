//! Carries out the steps of an undo. No file is ever half written, and none is written through a link.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::super::format::{FileState, RawPath};
use super::super::objects::LARGE;
use super::super::raw;
use super::files::{Rewrite, Way};
use super::version::{Version, VersionReader};
use crate::store::{At, Error, Result, files};

/// Returns the paths that could not be restored, each with why. The steps that remain were carried out.
pub(crate) fn apply(steps: &mut Vec<Rewrite>, reader: &VersionReader<'_>, suffix: &str) -> Vec<(RawPath, Error)> {
    // A read-only folder is opened for the time of the writing.
    let mut modes = BTreeMap::new();
    for folder in steps.iter().map(|step| raw::split(&step.path).0) {
        let found = files::look(&raw::native(folder)).ok().flatten();
        if let Some(mode) =
            found.filter(fs::Metadata::is_dir).map(|it| files::mode(&it)).filter(|mode| mode & 0o200 == 0)
        {
            modes.insert(folder.to_vec(), mode);
            let _ = files::set_mode(&raw::native(folder), mode | 0o700);
        }
    }
    let mut failures = Vec::new();
    // Last first, so that a folder is empty by its turn.
    steps.reverse();
    steps.retain_mut(|step| match clear(step) {
        Ok(()) => true,
        // What has been put in it since stays.
        Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => {
            step.path.extend(suffix.bytes());
            step.way = Way::Beside;
            step.version.node() != FileState::Absent
        }
        Err(error) => {
            failures.push((step.path.clone(), error.into()));
            false
        }
    });
    steps.reverse();
    steps.retain(|step| create(step, reader).map_err(|error| failures.push((step.path.clone(), error))).is_ok());
    for step in steps.iter() {
        if let FileState::Folder { mode } = step.version.node() {
            modes.insert(step.path.clone(), mode);
        }
    }
    for (folder, mode) in modes.into_iter().rev() {
        if fs::symlink_metadata(raw::native(&folder)).is_ok_and(|found| found.is_dir()) {
            let _ = files::set_mode(&raw::native(&folder), mode);
        }
    }
    failures
}

/// A file that another takes the place of stays until that one is whole.
fn clear(step: &Rewrite) -> io::Result<()> {
    let path = raw::native(&step.path);
    match (&step.present, step.version.node()) {
        (FileState::Absent, _) | (FileState::Folder { .. }, FileState::Folder { .. }) => Ok(()),
        (FileState::Folder { .. }, _) => fs::remove_dir(path),
        // To Windows, a link to a folder is a folder.
        (FileState::Symlink { .. }, _) if cfg!(windows) => fs::remove_file(&path).or_else(|_| fs::remove_dir(&path)),
        (_, FileState::Absent | FileState::Folder { .. }) => fs::remove_file(path),
        _ => Ok(()),
    }
}

fn create(step: &Rewrite, reader: &VersionReader<'_>) -> Result<()> {
    let (path, node) = (raw::native(&step.path), step.version.node());
    if node == FileState::Absent {
        return Ok(());
    }
    let folder = raw::native(raw::split(&step.path).0);
    fs::create_dir_all(&folder).at(&folder)?;
    let temporary = folder.join(format!(".dcg-undo-{}", std::process::id()));
    let written = match &node {
        FileState::Absent | FileState::Folder { .. } => return files::create_private_folder(&path),
        FileState::Symlink { target } => symlink(&raw::native(target), &temporary).map_err(Error::from),
        FileState::File { mode, .. } => {
            write(step, &temporary, reader).and_then(|()| Ok(files::set_mode(&temporary, *mode)?))
        }
    };
    let renamed = written.and_then(|()| Ok(fs::rename(&temporary, &path)?));
    renamed.inspect_err(|_| drop(fs::remove_file(&temporary)))
}

fn write(step: &Rewrite, file: &Path, reader: &VersionReader<'_>) -> Result<()> {
    if let Version::Recorded(node) = &step.version
        && let Some(hash) = node.saved().filter(|hash| node.size() >= LARGE && reader.objects.is_sound(hash))
    {
        return Ok(reflink_copy::reflink_or_copy(reader.objects.path(hash), file).map(drop)?);
    }
    let bytes = reader.bytes(&step.origin, &step.version)?;
    Ok(files::create_new_private(file)?.write_all(&bytes)?)
}

fn symlink(target: &Path, path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, path);
    #[cfg(windows)]
    return if path.with_file_name(target).is_dir() {
        std::os::windows::fs::symlink_dir(target, path)
    } else {
        std::os::windows::fs::symlink_file(target, path)
    };
}
