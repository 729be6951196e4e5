//! A throwaway home with one small git project in it, and the real binary run inside.
#![allow(dead_code)] // Each test program uses a part of it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const NEW_PROJECT: &str = "
git init -q -b main .
mkdir src docs
echo 'fn main() {}' > src/main.rs
echo notes > docs/notes.md
echo .env > .gitignore
echo KEY=value > .env
git add -A
git commit -qm start
";

pub(crate) struct Sandbox {
    _root: TempDir,
    pub home: PathBuf,
    pub project: PathBuf,
}

#[derive(Debug)]
pub(crate) struct Run {
    /// `None` when a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    /// `~/project` has `src/main.rs` and `docs/notes.md` committed, and an ignored `.env`.
    pub(crate) fn new() -> Self {
        // Not in the system's temp folder, whose files dcg treats as disposable.
        Self::within(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub(crate) fn within(root: TempDir) -> Self {
        let home = root.path().canonicalize().unwrap().join("home");
        let sandbox = Self { project: home.join("project"), home, _root: root };
        fs::create_dir_all(&sandbox.project).unwrap();
        sandbox.write("../.gitconfig", "[user]\nname = User\nemail = user@example.com\n");
        sandbox.sh(NEW_PROJECT);
        sandbox
    }

    /// Really runs a script in the project, and gives its output. Only for a test's own set-up.
    pub(crate) fn sh(&self, script: &str) -> String {
        let run = run(self.command("bash").args(["-ec", script]), b"");
        assert_eq!(run.status, Some(0), "{script}\n{}", run.stderr);
        run.stdout
    }

    /// Writes a file, at a path relative to the project.
    pub(crate) fn write(&self, path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.project.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub(crate) fn read(&self, path: impl AsRef<Path>) -> String {
        fs::read_to_string(self.project.join(path)).unwrap()
    }

    /// A program that starts in the project and sees nothing of the real environment but `PATH`.
    pub(crate) fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        let inherited = std::env::var_os("PATH").unwrap();
        let path = [self.home.join(".local/bin")].into_iter().chain(std::env::split_paths(&inherited));
        command.current_dir(&self.project).env_clear().env("PATH", std::env::join_paths(path).unwrap());
        command.env("HOME", &self.home).env("TMPDIR", "/tmp").env("USER", "user");
        // A project that has lost its `.git` must not be taken for a part of the repository that holds these tests.
        command.env("GIT_CEILING_DIRECTORIES", self.home.parent().unwrap());
        command
    }

    pub(crate) fn dcg_command(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_dcg"))
    }

    pub(crate) fn dcg(&self, arguments: &[&str]) -> Run {
        run(self.dcg_command().args(arguments), b"")
    }

    /// What Claude Code sends before it runs `command` in the project.
    pub(crate) fn payload(&self, command: &str) -> Value {
        json!({
            "session_id": "test", "cwd": self.project, "hook_event_name": "PreToolUse",
            "tool_name": "Bash", "tool_input": {"command": command},
        })
    }

    pub(crate) fn hook(&self, command: &str) -> Run {
        run(&mut self.dcg_command(), self.payload(command).to_string().as_bytes())
    }
}

impl Run {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// The hook's `deny` or `ask`, or `allow` when it gave no decision.
    pub(crate) fn decision(&self) -> String {
        assert_eq!(self.status, Some(0), "{self:?}");
        let reply = if self.stdout.is_empty() { Value::Null } else { self.json() };
        reply["hookSpecificOutput"]["permissionDecision"].as_str().unwrap_or("allow").to_owned()
    }
}

pub(crate) fn run(command: &mut Command, stdin: &[u8]) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may exit without reading.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}
