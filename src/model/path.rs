//! Paths as text. They use `/` on every platform, may hold marks, and may belong to another machine.
//!
//! A Windows path starts with its drive: `C:/x`, or for a share `\\host\share/x`, which no Unix path can be taken for.

use std::path::Path;

use super::mark;

/// No system opens a longer path.
pub(crate) const LONGEST: usize = 4096;

/// The text form of a path on this machine.
pub fn from_native(path: &Path) -> String {
    let text = path.to_string_lossy();
    if cfg!(windows) { from_windows(&text) } else { text.into_owned() }
}

/// The text form of a Windows path, which may be relative.
pub(crate) fn from_windows(written: &str) -> String {
    let mut text = written.replace('\\', "/");
    if text.get(..8).is_some_and(|start| ["//?/unc/", "//./unc/"].iter().any(|unc| start.eq_ignore_ascii_case(unc))) {
        text.replace_range(..8, "//");
    }
    if let Some(remote) = text.strip_prefix("//") {
        let is_letter = |name: &str| matches!(name.as_bytes(), [only] if only.is_ascii_alphabetic());
        let mut names = remote.splitn(3, '/');
        let (host, share) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
        let rest = remote.get(host.len() + share.len() + 1..).unwrap_or_default();
        let whole_drive = share.strip_suffix('$').filter(|letter| is_letter(letter));
        text = match (host, whole_drive) {
            ("?" | ".", _) if drive_len(share) == 2 && !rest.is_empty() => [share, rest].concat(),
            // A device, or Git Bash's `//c/x`.
            _ if matches!(host, "" | "?" | ".") || is_letter(host) || share.is_empty() => return text,
            (_, Some(letter)) if host.eq_ignore_ascii_case("localhost") || host == "127.0.0.1" => {
                format!("{letter}:{rest}")
            }
            _ => format!(r"\\{host}\{share}{rest}"),
        };
    }
    if drive_len(&text) == 2 {
        text[..1].make_ascii_uppercase();
    }
    text
}

/// The length of a leading `C:` or `\\host\share`, or 0.
pub(crate) fn drive_len(path: &str) -> usize {
    match path.as_bytes() {
        [letter, b':'] | [letter, b':', b'/', ..] if letter.is_ascii_alphabetic() => 2,
        [b'\\', b'\\', ..] => {
            let share = path.split('/').next().unwrap_or(path);
            let is_whole = share[2..].split('\\').map(str::is_empty).eq([false, false]);
            if is_whole { share.len() } else { 0 }
        }
        _ => 0,
    }
}

/// Whether the path does not depend on the working directory. One that starts unknown may not.
pub(crate) fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', mark::UNKNOWN, mark::UNSET_TEMP]) || drive_len(path) > 0
}

pub(crate) fn join(folder: &str, path: &str) -> String {
    if is_absolute(path) { path.to_owned() } else { [folder.trim_end_matches('/'), "/", path].concat() }
}

/// Drops `.` and empty components and applies `..`, without looking at any disk.
pub fn normalize(path: &str) -> String {
    let has_odd_name = path.as_bytes().windows(2).any(|pair| matches!(pair, b"//" | b"/."));
    if path.starts_with(['/', mark::UNKNOWN]) && !path.ends_with('/') && !has_odd_name {
        return path.to_owned();
    }
    let (drive, rest) = path.split_at(drive_len(path));
    let rooted = !drive.is_empty() || rest.starts_with('/');
    let mut kept = String::with_capacity(path.len() + 1);
    kept.extend([drive, if rooted { "/" } else { "" }]);
    let root = kept.len();
    for component in rest.split(['/']) {
        match (component, if component == ".." { name(&kept[root..]) } else { "" }) {
            ("" | ".", _) => {}
            // An unknown may hold any number of components, so its parent could be anywhere.
            ("..", last) if last.contains(mark::UNKNOWN) => return mark::UNKNOWN.to_string(),
            ("..", "") if rooted => {}
            ("..", last) if !matches!(last, "" | "..") => {
                kept.truncate(root.max((kept.len() - last.len()).saturating_sub(1)))
            }
            _ => kept.extend([if kept.len() > root { "/" } else { "" }, component]),
        }
    }
    kept
}

/// What follows `folder` in a normal path: empty for the folder itself, `None` outside it. On a drive, letter case
/// makes no difference.
pub fn relative<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let folder = folder.trim_end_matches('/');
    let (start, rest) = path.split_at_checked(folder.len())?;
    let rest = if rest.is_empty() { rest } else { rest.strip_prefix('/')? };
    (start == folder || (drive_len(folder) > 0 && start.to_lowercase() == folder.to_lowercase())).then_some(rest)
}

pub(crate) fn is_within(path: &str, folder: &str) -> bool {
    relative(path, folder).is_some()
}

pub(crate) fn is_below(path: &str, folder: &str) -> bool {
    relative(path, folder).is_some_and(|rest| !rest.is_empty())
}

pub(crate) fn name(path: &str) -> &str {
    let path = path.trim_end_matches('/');
    last_slash(path).map_or(path, |slash| &path[slash + 1..])
}

/// Names are too short to repay the set-up of `rfind`.
fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

/// Whether it is written so that it can only be a folder.
pub(crate) fn names_folder(path: &str) -> bool {
    path.ends_with('/') || matches!(name(path), "." | "..")
}

/// The usual name of a path that macOS also shows in `/private` or on its data volume.
pub(crate) fn usual_name(path: &str) -> &str {
    let path = match path.strip_prefix("/System/Volumes/Data") {
        Some("") => "/",
        Some(rest) if rest.starts_with('/') => rest,
        _ => path,
    };
    let is_linked = |rest: &&str| ["/etc", "/tmp", "/var"].iter().any(|folder| is_within(rest, folder));
    path.strip_prefix("/private").filter(is_linked).unwrap_or(path)
}

/// The folder that holds a normal path; `None` for a root or a bare name.
pub(crate) fn parent(path: &str) -> Option<&str> {
    let slash = last_slash(path).filter(|slash| slash + 1 < path.len())?;
    Some(&path[..slash.max(drive_len(path) + 1)])
}

/// The path and each folder above it, innermost first.
pub(crate) fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| parent(path))
}
