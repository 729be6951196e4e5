//! `dcg allowlist`, `dcg allow` and `dcg unallow`.

mod add;
pub(crate) mod remove;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Subcommand;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::report::{Validation, labelled};
use crate::cli::{ErrorCode, Exit, Failure, Globals, Versioned, print, print_json, tell};
use crate::config::allowlist::{Allowlist, Entry, Level};
use crate::config::trust::Trust;
use crate::config::{self, Problem, ProblemKind, Settings, time};
use crate::model::path;
use crate::model::text::printable;
use add::Terms;
pub(crate) use add::without_secrets;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Allow every match of a rule, or of a pack as `pack:*`
    Add(AddRule),
    /// Allow one exact command
    #[command(name = "add-command")]
    AddExact {
        command: String,
        /// Allow every command that starts with these words, and has no further target
        #[arg(long)]
        prefix: bool,
        #[command(flatten)]
        terms: Terms,
    },
    /// Let any program delete or overwrite one folder, and nothing else
    AddFolder {
        /// A folder, or a glob for some
        folder: String,
        #[command(flatten)]
        terms: Terms,
    },
    /// List the entries of every level, in the order in which they are tried
    List {
        #[command(flatten)]
        level: LevelFlags,
    },
    /// Remove the entries for a rule, a command or a folder, and say what still allows it
    Remove(remove::Arguments),
    /// Check the allowlists, and fail if anything needs correcting
    Validate {
        #[command(flatten)]
        level: LevelFlags,
        #[command(flatten)]
        validation: Validation,
    },
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct AddRule {
    /// A rule id, such as core.git:reset-hard
    rule: String,
    #[command(flatten)]
    terms: Terms,
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct LevelFlags {
    /// The project's allowlist, which is the default inside a repository
    #[arg(long, conflicts_with = "user")]
    project: bool,
    /// Your own allowlist, which holds in every project
    #[arg(long)]
    user: bool,
}

impl Command {
    pub(crate) fn run(self, globals: &Globals) -> Exit {
        let settings = config::load(&globals.context()?);
        match self {
            Self::Add(AddRule { rule, terms }) => add::rule(&rule, &terms, &settings, globals),
            Self::AddExact { command, prefix, terms } => add::command(&command, prefix, &terms, &settings, globals),
            Self::AddFolder { folder, terms } => add::folder(&folder, &terms, &settings, globals),
            Self::List { level } => list(&level.lists(&settings), globals),
            Self::Remove(arguments) => remove::run(&arguments, &settings, globals),
            Self::Validate { level, validation } => {
                let files: Vec<&str> = level.lists(&settings).iter().map(|list| list.path.as_str()).collect();
                let mut problems = config::check(&settings);
                problems.extend(stored_secrets(&settings));
                problems.retain(|problem| files.contains(&problem.file.as_str()));
                validation.conclude(&files, &problems, globals)
            }
        }
    }
}

impl LevelFlags {
    fn chosen(&self) -> Option<Level> {
        if self.user { Some(Level::User) } else { self.project.then_some(Level::Project) }
    }

    fn lists<'a>(&self, settings: &'a Settings) -> Vec<&'a Allowlist> {
        settings.allowlists().iter().filter(|list| self.chosen().is_none_or(|level| level == list.level)).collect()
    }
}

/// The entries that hold a secret, as one that an older dcg or an editor wrote may.
pub(crate) fn stored_secrets(settings: &Settings) -> impl Iterator<Item = Problem> {
    let entries = settings.allowlists().iter().flat_map(|list| &list.entries);
    let message = "the entry holds a secret; write [REDACTED] in its place, or add the command again";
    let holds_secret = |entry: &&Entry| matches!(entry.selector.parts(), ("exact_command", command) if without_secrets(command) != command);
    entries.filter(holds_secret).map(move |entry| Problem::new(ProblemKind::Note, &entry.file, entry.line, message))
}

fn list(lists: &[&Allowlist], globals: &Globals) -> Exit {
    let now = Timestamp::now();
    let entries = || lists.iter().flat_map(|list| list.entries.iter().map(|entry| (list.trust, entry)));
    if globals.is_json() {
        // Scripts read this report as a list, so each entry carries the version.
        print_json(&entries().map(|(trust, entry)| Versioned::new(as_json(entry, trust, now))).collect::<Vec<_>>())?;
        return Ok(ExitCode::SUCCESS);
    }
    for list in lists.iter().filter(|list| !list.entries.is_empty()) {
        let standing = if list.trust == Trust::Trusted { "" } else { " (not trusted, so not applied)" };
        print(printable(&format!("{}: {}{standing}", list.level.name(), list.path)))?;
        list.entries
            .iter()
            .try_for_each(|entry| print(printable(&format!("  {}\n    {}", summary(entry), entry.reason))))?;
    }
    if entries().next().is_none() {
        print("There are no allowlist entries.")?;
    }
    lists.iter().flat_map(|list| &list.problems).for_each(|problem| tell(labelled(problem)));
    Ok(ExitCode::SUCCESS)
}

/// What an entry selects, with its limits.
pub(crate) fn summary(entry: &Entry) -> String {
    let (kind, selected) = entry.selector.parts();
    let lifetime = if entry.has_expired(Timestamp::now()) { "expired" } else { "until" };
    let end = entry.ends.map(|end| format!("{lifetime} {}", time::written(end)));
    let conditions =
        entry.conditions.iter().map(|(name, value)| format!("if {name}={}", value.as_deref().unwrap_or("*")));
    let limits = end.into_iter().chain(conditions).chain(entry.paths.iter().map(|glob| format!("in {glob}")));
    format!("{kind} {}{}", without_secrets(selected), limits.map(|limit| format!(" ({limit})")).collect::<String>())
}

fn as_json(entry: &Entry, trust: Trust, now: Timestamp) -> Value {
    let (kind, selected) = entry.selector.parts();
    json!({
        "layer": entry.layer, "path": *entry.file, "selector": {"type": kind, "value": without_secrets(selected)},
        "paths": entry.paths,
        "reason": entry.reason, "added_by": entry.added_by, "added_at": entry.added_at,
        "expires_at": entry.expires_at.clone().or(entry.ends.map(time::written)),
        "expired": entry.has_expired(now), "trusted": trust == Trust::Trusted,
    })
}

fn file_of(level: Level, settings: &Settings) -> String {
    level.path(settings).map_or_else(|| format!("the {} allowlist", level.name()), |file| path::from_native(&file))
}

fn unchanged(file: &str, error: &io::Error) -> Failure {
    let code = if error.kind() == ErrorKind::InvalidData { ErrorCode::AllowlistUnloadable } else { ErrorCode::Io };
    Failure::new(code, format_args!("cannot change {file}: {error}"))
}
