//! Paths as bytes.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use bstr::ByteSlice;

use super::format::RawPath;

pub(crate) fn join(folder: &[u8], name: &[u8]) -> RawPath {
    [folder.strip_suffix(b"/").unwrap_or(folder), b"/", name].concat()
}

/// The folder and the name. A root keeps its slash.
pub(crate) fn split(path: &[u8]) -> (&[u8], &[u8]) {
    let Some((folder, name)) = path.rsplit_once_str("/") else { return (b"", path) };
    if folder.contains(&b'/') { (folder, name) } else { (&path[..=folder.len()], name) }
}

/// The path and each folder above it, innermost first.
pub(crate) fn ancestors(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::successors(Some(path), |path| Some(split(path)).filter(|(_, name)| !name.is_empty()).map(|it| it.0))
}

/// What follows the folder: empty for the folder itself, `None` outside it.
pub(crate) fn relative(path: &[u8], folder: impl AsRef<[u8]>) -> Option<&[u8]> {
    let folder = folder.as_ref();
    let rest = path.strip_prefix(folder.strip_suffix(b"/").unwrap_or(folder))?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix(b"/") }
}

pub(crate) fn is_within(path: &[u8], folder: impl AsRef<[u8]>) -> bool {
    relative(path, folder).is_some()
}

/// The paths below a folder, in the order of their bytes: `0` is the one after `/`.
pub(crate) fn below(folder: &[u8]) -> Range<RawPath> {
    join(folder, b"")..[folder.strip_suffix(b"/").unwrap_or(folder), b"0"].concat()
}

pub(crate) fn native(path: &[u8]) -> Cow<'_, Path> {
    path.to_path_lossy()
}

pub(crate) fn text(path: &[u8]) -> Cow<'_, str> {
    path.to_str_lossy()
}

/// As a person in `cwd` would name it.
pub(crate) fn shown(path: &[u8], cwd: &str) -> String {
    text(relative(path, cwd).filter(|rest| !rest.is_empty()).unwrap_or(path)).into_owned()
}
