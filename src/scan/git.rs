//! What git says has changed, and the content that it holds.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};

use bstr::ByteSlice;

use crate::world::Git;

/// A regular file that a diff adds or changes.
pub(super) struct ChangedFile {
    /// From the top of the work tree.
    pub path: PathBuf,
    /// Its new content; `None` when that is the working copy.
    pub blob: Option<String>,
}

/// Runs git in `folder` and gives what it printed.
pub(super) fn output(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
    Git::as_called(folder).run(arguments).map_err(|error| error.to_string())
}

/// A path that `git rev-parse` knows.
pub(super) fn location(folder: &Path, question: &[&str]) -> Result<PathBuf, String> {
    let answer = output(folder, &[&["rev-parse"], question].concat())?;
    Ok(folder.join(answer.trim_end_with(|last| last == '\n').to_path_lossy()))
}

/// The changes that `git diff` shows with these arguments.
pub(super) fn changes(root: &Path, which: &[&str]) -> Result<Vec<ChangedFile>, String> {
    // Outside a repository, `git diff` would answer with its usage.
    location(root, &["--show-toplevel"])?;
    let options = ["diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--no-relative", "--diff-filter=d"];
    let listing = output(root, &[&options, which, &["--"]].concat())?;
    let fields: Vec<&[u8]> = listing.split_str("\0").collect();
    let change = |[status, path]: &[&[u8]; 2]| {
        // `:MODE… BLOB… LETTER`, with the new mode and blob last of their kind. A merge has more than two.
        let words: Vec<&str> = status.to_str().ok()?.split(' ').collect();
        let (mode, blob) = (words.get((words.len() / 2).checked_sub(1)?)?, words[words.len() - 2]);
        let blob = blob.contains(|digit| digit != '0').then(|| blob.to_owned());
        (!matches!(*mode, "120000" | "160000")).then(|| ChangedFile { path: path.to_path_lossy().into_owned(), blob })
    };
    Ok(fields.as_chunks().0.iter().filter_map(change).collect())
}

/// One `git cat-file` that serves every blob.
pub(super) struct Blobs {
    git: Child,
    replies: BufReader<ChildStdout>,
}

impl Blobs {
    pub(crate) fn open(root: &Path) -> io::Result<Self> {
        let mut command = Git::as_called(root).command(&["cat-file", "--batch"]);
        let mut git = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let replies = BufReader::new(git.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        Ok(Self { git, replies })
    }

    /// The start of a blob, up to `limit` bytes.
    pub(crate) fn read(&mut self, blob: &str, limit: u64) -> io::Result<Vec<u8>> {
        self.git.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(format!("{blob}\n").as_bytes())?;
        let mut header = String::new();
        self.replies.read_line(&mut header)?;
        let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok());
        let size = size.ok_or_else(|| io::Error::other("git does not have its content"))?;
        let mut content = Vec::new();
        self.replies.by_ref().take(size.min(limit)).read_to_end(&mut content)?;
        // The rest, and the newline after it.
        let unwanted = size.saturating_sub(limit) + 1;
        if io::copy(&mut self.replies.by_ref().take(unwanted), &mut io::sink())? < unwanted {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        Ok(content)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        // Waiting closes git's input first, which ends it. Every read has had its own answer.
        let _ = self.git.wait();
    }
}
