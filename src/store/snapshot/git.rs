//! Runs git in such a way that nothing that a repository configures runs with it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

use bstr::ByteSlice;
use gix_index::entry::Flags;

use super::Budget;
use super::manifest::{Ref, Repository, Staged, Stash};
use crate::store::{At, Error, Result};

/// With one of these set, git works on something other than the repository around its folder.
pub const REDIRECTING_VARIABLES: [&str; 6] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE"];

/// Filters, the remaining way to run a program, are avoided by never letting git read a work tree's file.
const SETTINGS: [&str; 4] =
    ["core.hooksPath=/dev/null", "core.fsmonitor=false", "core.quotePath=true", "log.showSignature=false"];
const VARIABLES: [(&str, &str); 5] = [
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("GIT_NO_LAZY_FETCH", "1"),
    ("GIT_ALLOW_PROTOCOL", ""),
    ("GIT_NO_REPLACE_OBJECTS", "1"),
    ("LC_ALL", "C"),
];

pub struct Git {
    folder: PathBuf,
    budget: Budget,
}

/// A work tree, with git ready to run at its top.
pub struct WorkTree {
    pub git: Git,
    pub top: PathBuf,
    pub git_dir: PathBuf,
    /// From the top to the folder that it was found from: empty, or with a final slash.
    pub prefix: String,
    hash: gix_hash::Kind,
}

impl Git {
    pub fn new(folder: &Path, budget: Budget) -> Self {
        Self { folder: folder.to_owned(), budget }
    }

    pub fn run(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Vec<u8>> {
        self.feed(arguments, &mut io::empty())
    }

    pub fn feed(&self, arguments: &[impl AsRef<OsStr>], input: &mut (dyn Read + Send)) -> Result<Vec<u8>> {
        let mut output = Vec::new();
        self.stream(arguments, input, &mut |stdout| Ok(stdout.read_to_end(&mut output).map(drop)?))?;
        Ok(output)
    }

    /// One line of output; `None` where git answers no, by failing without a complaint.
    pub fn ask(&self, arguments: &[&str]) -> Result<Option<String>> {
        let mut output = String::new();
        let read = &mut |stdout: &mut dyn Read| Ok(stdout.read_to_string(&mut output).map(drop)?);
        match self.spawn(arguments, &mut io::empty(), read)? {
            Ended::Well => Ok(Some(output.trim_end().to_owned())),
            Ended::WithNo => Ok(None),
            Ended::Badly(complaint) => Err(failure(arguments, &complaint)),
        }
    }

    pub fn stream(
        &self,
        arguments: &[impl AsRef<OsStr>],
        input: &mut (dyn Read + Send),
        consume: &mut dyn FnMut(&mut dyn Read) -> Result<()>,
    ) -> Result<()> {
        match self.spawn(arguments, input, consume)? {
            Ended::Well => Ok(()),
            Ended::WithNo => Err(failure(arguments, "it gave no reason")),
            Ended::Badly(complaint) => Err(failure(arguments, &complaint)),
        }
    }

    fn spawn(
        &self,
        arguments: &[impl AsRef<OsStr>],
        input: &mut (dyn Read + Send),
        consume: &mut dyn FnMut(&mut dyn Read) -> Result<()>,
    ) -> Result<Ended> {
        self.budget.check_time()?;
        let mut command = Command::new("git");
        command.arg("-C").arg(&self.folder).args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).args(arguments);
        REDIRECTING_VARIABLES.iter().for_each(|name| _ = command.env_remove(name));
        command.envs(VARIABLES).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().at(Path::new("git"))?;
        let (Some(mut stdin), Some(mut stdout), Some(mut stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(Error::new("git's pipes did not open"));
        };
        let (consumed_all, until_consumed) = mpsc::channel::<()>();
        let (time_left, mut complaint) = (self.budget.time_left(), Vec::new());
        let consumed = thread::scope(|scope| {
            let (child, complaint) = (&mut child, &mut complaint);
            scope.spawn(move || io::copy(input, &mut stdin));
            scope.spawn(move || stderr.read_to_end(complaint));
            scope.spawn(move || {
                if until_consumed.recv_timeout(time_left) == Err(RecvTimeoutError::Timeout) {
                    let _ = child.kill();
                }
            });
            let consumed = consume(&mut stdout);
            drop((stdout, consumed_all));
            consumed
        });
        let status = child.wait()?;
        self.budget.check_time().and(consumed)?;
        Ok(match status.code() {
            Some(0) => Ended::Well,
            Some(1) if complaint.is_empty() => Ended::WithNo,
            _ => Ended::Badly(complaint.lines().next().unwrap_or_default().to_str_lossy().into_owned()),
        })
    }

    /// The object that a revision names.
    pub fn resolve(&self, revision: &str) -> Result<Option<String>> {
        self.ask(&["rev-parse", "--quiet", "--verify", "--end-of-options", revision])
    }

    pub fn read_ref(&self, name: &str) -> Result<Ref> {
        Ok(match self.ask(&["symbolic-ref", "--quiet", "--", name])? {
            Some(target) => Ref::Symbolic(target),
            None => self.resolve(name)?.map_or(Ref::Absent, Ref::Object),
        })
    }

    /// Newest first.
    pub fn stashes(&self) -> Result<Vec<Stash>> {
        if self.resolve("refs/stash")?.is_none() {
            return Ok(Vec::new());
        }
        let log = self.run(&["log", "--walk-reflogs", "--no-notes", "--format=%H %gs", "refs/stash", "--"])?;
        let stash = |(id, message): (&str, &str)| Stash { id: id.into(), message: message.into(), at_stake: false };
        Ok(log.to_str_lossy().lines().filter_map(|line| line.split_once(' ')).map(stash).collect())
    }
}

enum Ended {
    Well,
    WithNo,
    Badly(String),
}

fn failure(arguments: &[impl AsRef<OsStr>], complaint: &str) -> Error {
    let subcommand = arguments.first().map(|first| first.as_ref().to_string_lossy()).unwrap_or_default();
    Error::new(format_args!("git {subcommand} failed: {complaint}"))
}

impl WorkTree {
    pub fn find(folder: &Path, budget: Budget) -> Result<Self> {
        let questions = ["rev-parse", "--show-toplevel", "--absolute-git-dir", "--show-object-format", "--show-prefix"];
        let answer = Git::new(folder, budget).run(&questions)?;
        let [top, git_dir, format, prefix, []] = answer.split_str("\n").collect::<Vec<_>>()[..] else {
            return Err(Error::new(format_args!("git names no plain work tree for {}", folder.display())));
        };
        let top = top.to_path_lossy().into_owned();
        Ok(Self {
            git: Git::new(&top, budget),
            top,
            git_dir: git_dir.to_path_lossy().into_owned(),
            prefix: prefix.to_str_lossy().into_owned(),
            hash: if format == b"sha256" { gix_hash::Kind::Sha256 } else { gix_hash::Kind::Sha1 },
        })
    }

    pub fn index(&self) -> Result<gix_index::File> {
        let path = self.git_dir.join("index");
        let options = gix_index::decode::Options { thread_limit: Some(1), ..Default::default() };
        gix_index::File::at_or_default(&path, self.hash, true, options).at(&path)
    }

    pub fn null_id(&self) -> String {
        self.hash.null().to_string()
    }

    /// A record of this repository with nothing in it yet.
    pub fn blank(&self) -> Repository {
        Repository { top: self.top.clone().into(), ..Repository::default() }
    }
}

/// The index's entries for each of the paths.
pub fn entries<'a>(
    index: &gix_index::File,
    paths: impl Iterator<Item = &'a Vec<u8>>,
) -> BTreeMap<Vec<u8>, Vec<Staged>> {
    let staged = |entry: &gix_index::Entry| Staged {
        mode: entry.mode.bits(),
        id: entry.id.to_string(),
        stage: entry.stage_raw(),
        intent_to_add: entry.flags.contains(Flags::INTENT_TO_ADD),
        assume_unchanged: entry.flags.contains(Flags::ASSUME_VALID),
        skip_worktree: entry.flags.contains(Flags::SKIP_WORKTREE),
    };
    let of = |path: &[u8]| index.entry_range(path.as_bstr()).map_or(&[][..], |range| &index.entries()[range]);
    paths.map(|path| (path.clone(), of(path).iter().map(staged).collect())).collect()
}

/// The ids of the file contents among index entries.
pub fn blobs(entries: &[Staged]) -> impl Iterator<Item = String> {
    let submodule = gix_index::entry::Mode::COMMIT.bits();
    entries.iter().filter(move |entry| entry.mode != submodule && !entry.intent_to_add).map(|entry| entry.id.clone())
}
