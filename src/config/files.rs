//! Reading and writing the files that hold settings.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use gix_ignore::glob::wildmatch;
use gix_ignore::glob::wildmatch::Mode;

use crate::model::{Platform, path, text};
use crate::world::{ThisMachine, World};

const MAX_BYTES: u64 = 1024 * 1024;
const MAX_LINKS: usize = 40;

/// A file's text, or `None` if there is no such file. A repository can put anything at these
/// paths, and a hook that hangs lets the command run, so only a small regular file is read.
pub(crate) fn read(path: impl AsRef<Path>) -> io::Result<Option<String>> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    let file = match options.read(true).open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
        opened => opened?,
    };
    let metadata = file.metadata()?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::with_capacity(metadata.len().min(MAX_BYTES) as usize + 1);
    if file.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other("it is larger than 1 MiB"));
    }
    Ok(Some(text::decode_lines(&bytes)))
}

/// Where the file's content lives, which need not exist yet.
pub(crate) fn link_target(file: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(file.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

/// Replaces the content in one step. A symlink stays one, the owner and permissions stay, and
/// missing folders are made.
pub(crate) fn write(file: &Path, text: &str) -> io::Result<()> {
    let target = link_target(file);
    fs::create_dir_all(target.parent().unwrap_or(&target))?;
    let mut replacement = AtomicWriteFile::open(&target)?;
    replacement.write_all(text.as_bytes())?;
    replacement.commit()
}

/// The text with the line endings that `original` uses.
pub(crate) fn with_line_endings_of(original: &str, text: &str) -> String {
    if original.contains("\r\n") { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text.to_owned() }
}

/// A path or glob as absolute path text: `~` is `home`, and a relative one starts in `folder`.
pub(crate) fn resolve(written: &str, folder: &str, home: Option<&Path>) -> String {
    let written = path::from_native(Path::new(written.trim()));
    let in_home =
        ["~", "$HOME", "$USERPROFILE", "%USERPROFILE%"].into_iter().find_map(|name| path::relative(&written, name));
    path::normalize(&match (in_home, home) {
        (Some(rest), Some(home)) => path::join(&path::from_native(home), rest),
        _ => ThisMachine::default().path_style().join(folder, &written),
    })
}

pub(crate) fn is_glob(text: &str) -> bool {
    text.contains(['*', '?', '['])
}

/// `*` stays within one component, and `**` crosses them.
pub(crate) fn glob_matches(glob: &str, text: &str) -> bool {
    let case = if Platform::HERE.ignores_case() { Mode::IGNORE_CASE } else { Mode::empty() };
    // The backslashes in a share's name escape nothing.
    let (drive, rest) = glob.split_at(path::drive_len(glob));
    let glob = &*[&drive.replace('\\', r"\\"), rest].concat();
    wildmatch(glob.into(), text.into(), Mode::NO_MATCH_SLASH_LITERAL | case)
}
