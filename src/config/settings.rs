//! The resolved settings, and their defaults.

use std::path::PathBuf;
use std::time::Duration;

use super::allowlist::Exceptions;
use super::document::ConfigNode;
use super::projects::Visits;
use super::{Agent, Context, Folders, Policy, Problem};
use crate::model::Limits;
use crate::packs::Selection;
use crate::packs::custom::IndexedRegexPack;

pub(super) const MEBIBYTE: u64 = 1024 * 1024;

/// No setting lets a payload be larger, so the hook can read one before it knows the project.
pub(crate) const MAX_HOOK_INPUT_BYTES: usize = 16 * MEBIBYTE as usize;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub packs: Selection,
    /// `packs` without what the project added on its own authority, if it added anything. A new rule
    /// can make a catch-all step aside, so what these packs find must count as well.
    pub users_packs: Option<Selection>,
    pub regex_packs: Vec<IndexedRegexPack>,
    pub policy: Policy,
    pub exceptions: Exceptions,
    pub limits: Limits,
    pub agent: Agent,
    pub hook: Hook,
    pub output: Output,
    pub history: History,
    pub logging: Logging,
    pub grants: GrantSettings,
    pub snapshots: Snapshots,
    pub folders: Folders,
    /// The nearest folder with a `.git`, else the nearest of `projects`, else the starting folder, as path text.
    pub project: String,
    /// The folders around the starting one that have settings of their own, the outermost first.
    pub projects: Vec<String>,
    /// The folders of the `[projects]` tables that do not apply here.
    pub other_tables: Vec<String>,
    /// What they were loaded for.
    pub context: Context,
    pub visits: Visits,
    /// The errors in the files that were read. Every valid part still applies.
    pub problems: Vec<Problem>,
    /// The problems that are not errors.
    pub remarks: Vec<Problem>,
    /// The file named by `--config` could not be read.
    pub config_missing: bool,
    /// The config files and packs that were read, in order.
    pub files: Vec<ReadFile>,
    /// Every value that a file or variable gave, from the lowest layer to the highest.
    pub given: Vec<Given>,
}

#[derive(Clone, Debug)]
pub struct ReadFile {
    pub layer: &'static str,
    pub path: String,
    pub trusted: bool,
}

#[derive(Clone, Debug)]
pub struct Given {
    /// The tables and then the key.
    pub key: Vec<String>,
    pub(super) node: ConfigNode,
    pub layer: &'static str,
    /// A file's path, or a variable's name.
    pub file: String,
    pub line: usize,
    pub standing: SettingStanding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingStanding {
    Applies,
    /// A higher layer gave another value.
    Replaced,
    /// It waits for `dcg trust`.
    Untrusted,
}

#[derive(Clone, Debug)]
pub struct Hook {
    /// `DCG_BYPASS` is on in dcg's own environment. The evaluation ignores it; the gate obeys it.
    pub bypass: bool,
    pub max_input_bytes: usize,
}

#[derive(Clone, Debug)]
pub struct Output {
    /// `None` leaves it to the terminal.
    pub color: Option<bool>,
    pub verbose: bool,
    /// Whether to underline the offending segment.
    pub highlight: bool,
    /// Whether a denial carries its rule's longer explanation.
    pub explanations: bool,
}

#[derive(Clone, Debug)]
pub struct History {
    /// `history.enabled`: record allowed commands too.
    pub records_allowed: bool,
    /// `DCG_HISTORY_DISABLED`: record nothing.
    pub disabled: bool,
    pub redaction: Redaction,
    pub retention_days: u64,
    pub max_bytes: u64,
    /// Replaces the database in the state folder.
    pub database: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Redaction {
    None,
    /// Whatever looks like a secret.
    Secrets,
    /// Secrets, and arguments longer than `Logging::max_argument_len`.
    Arguments,
    /// The whole command.
    Full,
}

#[derive(Clone, Debug)]
pub struct Logging {
    /// `general.log_file`: a line for each block.
    pub blocked_file: Option<PathBuf>,
    /// `logging.enabled`, which turns on the fields below.
    pub enabled: bool,
    pub file: Option<PathBuf>,
    pub json: bool,
    /// `logging.redaction.enabled`. Secrets are redacted without it; it adds `redaction`.
    pub redacts: bool,
    pub redaction: Redaction,
    pub max_argument_len: usize,
    pub logs_deny: bool,
    pub logs_warn: bool,
    pub logs_allow: bool,
}

/// Allow-once codes and grants.
#[derive(Clone, Debug, Default)]
pub struct GrantSettings {
    /// `DCG_PENDING_EXCEPTIONS_PATH`
    pub pending_path: Option<PathBuf>,
    /// `DCG_ALLOW_ONCE_PATH`
    pub granted_path: Option<PathBuf>,
    /// `DCG_ALLOW_ONCE_SECRET`
    pub secret: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Snapshots {
    pub enabled: bool,
    /// `exclude`: what is never saved, as lines of a `.gitignore`.
    pub excludes: Vec<String>,
    /// `max_size_mb`: the most that one snapshot may hold.
    pub max_bytes: u64,
    /// `max_store_mb`: the most that all of them may hold.
    pub max_store_bytes: u64,
    /// `max_age_days`: how long each is kept.
    pub max_age_days: u64,
    /// `timeout_ms`: the longest that taking one may last.
    pub time: Duration,
}

impl Given {
    pub(crate) fn value(&self) -> serde_json::Value {
        self.node.to_json()
    }
}

impl Default for Hook {
    fn default() -> Self {
        Self { bypass: false, max_input_bytes: MAX_HOOK_INPUT_BYTES }
    }
}

impl Default for Output {
    fn default() -> Self {
        Self { color: None, verbose: false, highlight: true, explanations: true }
    }
}

impl Default for History {
    fn default() -> Self {
        Self {
            records_allowed: false,
            disabled: false,
            redaction: Redaction::Secrets,
            retention_days: 90,
            max_bytes: 500 * MEBIBYTE,
            database: None,
        }
    }
}

impl Default for Logging {
    fn default() -> Self {
        Self {
            blocked_file: None,
            enabled: false,
            file: None,
            json: false,
            redacts: false,
            redaction: Redaction::Arguments,
            max_argument_len: 50,
            logs_deny: true,
            logs_warn: true,
            logs_allow: false,
        }
    }
}

impl Default for Snapshots {
    fn default() -> Self {
        // The time stays under the five seconds after which the least patient hosts run the command anyway.
        Self {
            enabled: true,
            excludes: Vec::new(),
            max_bytes: 256 * MEBIBYTE,
            max_store_bytes: 2048 * MEBIBYTE,
            max_age_days: 7,
            time: Duration::from_secs(3),
        }
    }
}
