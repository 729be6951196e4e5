//! dcg's part of git's pre-commit hook.
//!
//! A hook that is a plain shell script gets a marked block after its first line, so it keeps its name and
//! its place. Any other hook is moved aside, and dcg's own calls it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use bstr::ByteSlice;

use super::git;
use crate::formats::{self, Format};
use crate::model::{Word, path};

const MARKER: &str = "# dcg:scan-pre-commit";
const END_MARKER: &str = "# end of dcg:scan-pre-commit\n";
const SHEBANG: &str = "#!/bin/sh\n";
const KEPT_NAME: &str = "pre-commit.before-dcg";

/// The repository's pre-commit hook, which need not exist.
pub(crate) struct Hook {
    pub file: PathBuf,
    kept: PathBuf,
}

impl Hook {
    pub(crate) fn locate(cwd: &Path) -> Result<Self, String> {
        let top = git::location(cwd, &["--show-toplevel"])?;
        let normal = |folder: PathBuf| PathBuf::from(path::normalize(&path::from_native(&folder)));
        let folder = normal(git::location(&top, &["--git-path", "hooks"])?);
        if !folder.starts_with(&top) && !folder.starts_with(normal(git::location(&top, &["--git-common-dir"])?)) {
            return Err(format!(
                "core.hooksPath is {}, which other repositories may share. Add `dcg scan --staged` to the hook there yourself",
                folder.display()
            ));
        }
        Ok(Self { file: folder.join("pre-commit"), kept: folder.join(KEPT_NAME) })
    }

    /// Adds or renews dcg's block, which runs the binary at `dcg`.
    pub(crate) fn install(&self, dcg: &Path) -> io::Result<()> {
        self.uninstall()?;
        let is_script = |text: &Vec<u8>| {
            text.starts_with(b"#!")
                && matches!(formats::by_shebang(&text.to_str_lossy()), Some(Format::Script(shell)) if shell.is_posix())
                && text.contains(&b'\n')
        };
        let existing = self.file.symlink_metadata().ok();
        let is_live = existing.as_ref().is_some_and(|hook| hook.is_file() && is_executable(hook));
        let script = if is_live { Some(fs::read(&self.file)?).filter(is_script) } else { None };
        if existing.is_some() && script.is_none() {
            if self.kept.symlink_metadata().is_ok() {
                return Err(io::Error::other(format!("{KEPT_NAME} is in the way")));
            }
            fs::rename(&self.file, &self.kept)?;
        }
        let text = script.as_deref().unwrap_or(SHEBANG.as_bytes());
        let (first_line, rest) = text.split_at(text.find_byte(b'\n').map_or(0, |newline| newline + 1));
        let calls_kept = existing.is_some() && script.is_none();
        self.write(&[first_line, block(dcg, calls_kept).as_bytes(), rest].concat())
    }

    pub(crate) fn is_installed(&self) -> bool {
        fs::read(&self.file).is_ok_and(|text| text.contains_str(MARKER))
    }

    /// Takes dcg's block out and puts back what was there. Tells whether there was a block.
    pub(crate) fn uninstall(&self) -> io::Result<bool> {
        let text = match fs::read(&self.file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(false),
            other => other?,
        };
        let Some(start) = text.find(MARKER) else { return Ok(false) };
        let Some(length) = text[start..].find(END_MARKER) else {
            return self.retire_unbounded();
        };
        let (removed, rest) = text[start..].split_at(length + END_MARKER.len());
        let remainder = [&text[..start], rest].concat();
        let calls_kept = removed.contains_str(KEPT_NAME) && self.kept.symlink_metadata().is_ok();
        match (remainder == SHEBANG.as_bytes(), calls_kept) {
            (true, true) => fs::rename(&self.kept, &self.file)?,
            (true, false) => fs::remove_file(&self.file)?,
            (false, true) => self.write(&[&text[..start], call_kept().as_bytes(), rest].concat())?,
            (false, false) => self.write(&remainder)?,
        }
        Ok(true)
    }

    /// The original dcg marks a whole file as its own. Someone may have added to it, so it is kept as a backup.
    fn retire_unbounded(&self) -> io::Result<bool> {
        let backups = (1..).map(|number| self.file.with_extension(format!("dcg-backup-{number}")));
        let backup = backups.into_iter().find(|backup| backup.symlink_metadata().is_err()).unwrap_or_default();
        fs::rename(&self.file, backup).map(|()| true)
    }

    fn write(&self, content: &[u8]) -> io::Result<()> {
        fs::create_dir_all(self.file.parent().unwrap_or(Path::new("")))?;
        let is_new = !self.file.exists();
        let mut output = AtomicWriteFile::open(self.file.canonicalize().as_deref().unwrap_or(&self.file))?;
        output.write_all(content)?;
        if is_new {
            make_executable(output.as_file())?;
        }
        output.commit()
    }
}

fn block(dcg: &Path, calls_kept: bool) -> String {
    let dcg = Word::whole(0, &path::from_native(dcg)).quoted();
    format!(
        "{MARKER}\ndcg_program={}\n[ -x \"$dcg_program\" ] || dcg_program=dcg\n\"$dcg_program\" scan --staged || exit\n{}{END_MARKER}",
        dcg.text(),
        if calls_kept { call_kept() } else { String::new() },
    )
}

fn call_kept() -> String {
    format!("kept_hook=\"$(dirname \"$0\")/{KEPT_NAME}\"\n[ ! -x \"$kept_hook\" ] || \"$kept_hook\" \"$@\" || exit\n")
}

#[cfg(unix)]
fn is_executable(file: &fs::Metadata) -> bool {
    std::os::unix::fs::PermissionsExt::mode(&file.permissions()) & 0o100 != 0
}

#[cfg(unix)]
fn make_executable(file: &fs::File) -> io::Result<()> {
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))
}

/// Git for Windows goes by the first line.
#[cfg(not(unix))]
fn is_executable(_: &fs::Metadata) -> bool {
    true
}

#[cfg(not(unix))]
fn make_executable(_: &fs::File) -> io::Result<()> {
    Ok(())
}
