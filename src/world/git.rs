//! The one way that dcg runs git: nothing that a repository configures runs with it.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

use bstr::ByteSlice;

/// With one of these set, git works on something other than the repository around its folder.
const REDIRECTING_VARIABLES: [&str; 6] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE"];
/// Filters, the remaining way to run a program, are avoided by not letting git read a work tree's file.
const SETTINGS: [&str; 3] = ["core.fsmonitor=false", "core.quotePath=true", "log.showSignature=false"];
const NO_HOOKS: &str = "core.hooksPath=/dev/null";
const VARIABLES: [(&str, &str); 5] = [
    ("GIT_OPTIONAL_LOCKS", "0"),
    ("GIT_NO_LAZY_FETCH", "1"),
    ("GIT_ALLOW_PROTOCOL", ""),
    ("GIT_NO_REPLACE_OBJECTS", "1"),
    ("LC_ALL", "C"),
];

pub(crate) struct Git {
    folder: PathBuf,
    follows_environment: bool,
}

impl Git {
    /// For the repository around the folder.
    pub(crate) fn at(folder: impl AsRef<Path>) -> Self {
        Self { folder: folder.as_ref().to_owned(), follows_environment: false }
    }

    /// For the repository and index that dcg's caller means, as git tells a pre-commit hook.
    pub(crate) fn as_called(folder: impl AsRef<Path>) -> Self {
        Self { follows_environment: true, ..Self::at(folder) }
    }

    pub(crate) fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new("git");
        command.arg("-C").arg(&self.folder).args(SETTINGS.iter().flat_map(|setting| ["-c", setting]));
        // `rev-parse` runs no hook, and is asked where the hooks are.
        if arguments.first().is_none_or(|first| first.as_ref() != "rev-parse") {
            command.args(["-c", NO_HOOKS]);
        }
        for name in REDIRECTING_VARIABLES.iter().filter(|_| !self.follows_environment) {
            command.env_remove(name);
        }
        command.args(arguments).envs(VARIABLES);
        command
    }

    /// What git printed. The error is its first complaint.
    pub(crate) fn run(&self, arguments: &[impl AsRef<OsStr>]) -> io::Result<Vec<u8>> {
        self.feed(arguments, &[])
    }

    pub(crate) fn feed(&self, arguments: &[impl AsRef<OsStr>], input: &[u8]) -> io::Result<Vec<u8>> {
        let mut command = self.command(arguments);
        let spawned = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|error| io::Error::other(format!("cannot run git: {error}")))?;
        let stdin = child.stdin.take();
        let output = thread::scope(|scope| {
            scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output()
        })?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let complaint = output.stderr.lines().next().unwrap_or_default().to_str_lossy();
        Err(io::Error::other(format!("git: {}", complaint.trim_start_matches("fatal: "))))
    }
}
