//! Every subcommand in clap's own tree, with arguments that make it do its job in a well-used home.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Command, CommandFactory};

use super::{RESET, Run, Sandbox};

/// Escape sequences in seven and eight bits, a bell, a backspace, DEL, hidden text and a right-to-left override.
pub(crate) const CONTROLS: &str = "\x1b]0;t\x07\u{9b}2J\u{9d}0;t\u{9c}\x08\x7f\x1b[8m\u{202e}";

/// A subcommand with no row here is called with no arguments.
const ARGUMENTS: &[(&str, &[&str])] = &[
    ("test", &["COMMAND", "ls"]),
    ("explain", &["COMMAND", "acme.release:wipe"]),
    ("install", &["--codex"]),
    ("uninstall", &["--claude", "--purge"]),
    ("doctor", &["--codex", "--codex --fix"]),
    ("scan", &["", "--fix", "--write-baseline base.json"]),
    ("pack info", &["acme.release", "core.git:reset-hard"]),
    ("pack validate", &[".dcg/packs/shipit.yaml"]),
    ("init", &["--force", "--output -"]),
    ("trust", &["", "--list", "--revoke"]),
    ("allow", &["core.git:clean-force --expires 7d"]),
    ("allowlist add", &["core.git:clean-force"]),
    ("allowlist add-command", &["'make wipe'"]),
    ("allowlist add-folder", &["docs"]),
    ("unallow", &["core.git:stash-drop"]),
    ("allowlist remove", &["core.git:stash-drop"]),
    ("allow-once", &["CODE"]),
    ("allow-once revoke", &["CODE"]),
    ("allow-once clear", &["--all"]),
    ("undo", &["", "--list", "--show", "--to ../out", "--forget gone.txt"]),
    ("history", &["--verbose"]),
    ("history export", &["", "--output out.json"]),
    ("history prune", &["--older-than 0d"]),
    ("history backup", &["copy.db"]),
    ("stats", &["", "--rules", "--by project", "--by conversation"]),
    ("simulate", &["--history"]),
    ("suggest-allowlist", &["", "--undo 1h"]),
    ("completions", &["bash"]),
];

/// These speak a host's protocol.
const SERVERS: [&str; 2] = ["hook", "mcp-server"];

pub(crate) struct Call {
    /// Such as `history prune`.
    pub subcommand: String,
    pub line: String,
    definition: Command,
}

impl Call {
    pub(crate) fn takes(&self, option: &str) -> bool {
        self.definition.get_arguments().any(|argument| argument.get_long() == Some(option))
    }

    /// The same call, with `--dry-run` if it takes that.
    pub(crate) fn rehearsal(&self) -> String {
        format!("{}{}", self.line, if self.takes("dry-run") { " --dry-run" } else { "" })
    }

    pub(crate) fn with_consent(&self) -> String {
        let takes_yes = self.takes("yes") && self.line != "suggest-allowlist";
        format!("{}{}", self.line, if takes_yes { " --yes" } else { "" })
    }
}

pub(crate) fn subcommands() -> Vec<(String, Command)> {
    fn below(name: &str, command: &Command) -> Vec<(String, Command)> {
        let inner = command.get_subcommands().filter(|inner| inner.get_name() != "help").flat_map(|inner| {
            let name = format!("{name} {}", inner.get_name()).trim().to_owned();
            [vec![(name.clone(), inner.clone())], below(&name, inner)].concat()
        });
        inner.collect()
    }
    let mut root = dcg::cli::Cli::command();
    root.build();
    below("", &root)
}

pub(crate) struct UsedHome {
    pub sandbox: Sandbox,
    pub calls: Vec<Call>,
}

impl UsedHome {
    /// Whatever dcg may show of it holds control characters.
    pub(crate) fn new() -> Self {
        let sandbox = Sandbox::new();
        let command = format!("{RESET} '{CONTROLS}'");
        let escaped: String = CONTROLS.chars().map(|it| format!("\\u{:04x}", u32::from(it))).collect();
        let pack = format!(
            "schema_version: 2\nid: acme.release\nname: \"{escaped}\"\ndescription: \"{escaped}\"\nrules:\n  - {{ name: wipe, \
             match: {{ program: shipit, subcommand: wipe }}, severity: critical, reason: \"{escaped}\", \
             blocks: [shipit wipe], allows: [shipit log] }}\n"
        );
        sandbox.write(".dcg/packs/shipit.yaml", pack);
        sandbox.write(
            "../.config/dcg/config.toml",
            format!("[overrides]\nblock = [{{ pattern = 'nuke', reason = \"{escaped}\" }}]"),
        );
        sandbox.write(".dcg.toml", "[packs]\ncustom_paths = ['.dcg/packs/*.yaml']\n");
        sandbox.write(format!("{CONTROLS}/tidy.sh"), format!("{command}\nshipit wipe\nrm -rf $OUT/*\n"));
        let allow = sandbox.dcg(&["allow", "core.git:stash-drop", "--reason", CONTROLS]);
        assert_eq!(allow.status, Some(0), "{allow:?}");
        for line in ["trust", "install --claude", "scan install-pre-commit"] {
            sandbox.ends(0, line);
        }
        let fields = serde_json::json!({"session_id": CONTROLS, "cwd": sandbox.project.join(CONTROLS)});
        sandbox.hook_with(&command, fields, &[]);
        let code = sandbox.code_for(&command);

        sandbox.write("gone.txt", CONTROLS);
        sandbox.ends(0, &format!("allow-once {}", sandbox.code_for(&format!("git push --force # {CONTROLS}"))));
        assert_eq!(sandbox.hook(&format!("rm gone.txt # {CONTROLS}")).decision(), "allow");
        sandbox.sh("rm gone.txt");
        // These take in what the hooks have left, and the second listing tidies up after the first.
        for line in ["history", "history", "undo --list"] {
            sandbox.ends(0, line);
        }
        sandbox.sh("cp -a ~ ~/../saved");

        let mut calls = Vec::new();
        for (subcommand, definition) in subcommands() {
            if definition.is_subcommand_required_set() || SERVERS.contains(&&*subcommand) {
                continue;
            }
            let rows = ARGUMENTS.iter().find(|(name, _)| *name == subcommand).map_or(&[""][..], |(_, rows)| rows);
            for row in rows {
                let arguments = row.replace("CODE", &code).replace("COMMAND", &format!("\"{command}\""));
                let line = format!("{subcommand} {arguments}").trim().to_owned();
                calls.push(Call { subcommand: subcommand.clone(), line, definition: definition.clone() });
            }
        }
        Self { sandbox, calls }
    }

    /// Runs a line, says which files it changed, and puts them back.
    pub(crate) fn try_out(&self, line: &str) -> (Run, Vec<PathBuf>) {
        let before = contents(&self.sandbox.home);
        let run = self.sandbox.line(line);
        let after = contents(&self.sandbox.home);
        let differs = |path: &&PathBuf| before.get(*path) != after.get(*path);
        let changed: Vec<PathBuf> = before.keys().chain(after.keys()).filter(differs).cloned().collect();
        if !changed.is_empty() {
            self.sandbox.sh("cd ~/..; rm -rf home; cp -a saved home");
        }
        (run, changed)
    }
}

/// Caches and locks aside.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.ends_with(".cache") {
            continue;
        }
        if path.is_dir() {
            files.extend(contents(&path));
        } else {
            files.extend(fs::read(&path).ok().filter(|bytes| !bytes.is_empty()).map(|bytes| (path, bytes)));
        }
    }
    files
}
