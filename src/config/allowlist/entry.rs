//! One exception: what it selects, for how long, and where.

use std::env;
use std::path::Path;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::config::document::{ConfigNode, Fault, Setting};
use crate::config::{files, rule_id, time};
use crate::model::{Language, Place, path};
use crate::packs::custom::Pattern;

const SELECTORS: [&str; 5] = ["rule", "folder", "exact_command", "command_prefix", "pattern"];
const OTHER_KEYS: [&str; 11] = [
    "reason",
    "risk_acknowledged",
    "expires_at",
    "ttl",
    "session",
    "added_by",
    "added_at",
    "context",
    "environments",
    "conditions",
    "paths",
];
/// Nothing ties a file's entry to one of a host's sessions, so a session is a working day.
const SESSION: SignedDuration = SignedDuration::from_hours(12);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub selector: Selector,
    pub reason: String,
    #[serde(skip)]
    pub layer: &'static str,
    #[serde(skip)]
    pub file: Arc<str>,
    /// The project whose file it is in, and beyond which it does not hold.
    #[serde(skip)]
    pub project: Option<Arc<str>>,
    pub line: usize,
    pub added_by: Option<String>,
    pub added_at: Option<String>,
    pub expires_at: Option<String>,
    /// The end of whichever lifetime it has.
    #[serde(with = "time::in_microseconds")]
    pub ends: Option<Timestamp>,
    /// Variables that must be set, each to the given value if there is one.
    pub conditions: Vec<(String, Option<String>)>,
    /// Folders, or globs for them, within which the command must act. Empty for anywhere.
    pub paths: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Selector {
    /// A [`rule_id`], or `pack:*`.
    Rule(String),
    /// A folder or glob whose content may be deleted or overwritten, in whatever way.
    Folder(String),
    ExactCommand(String),
    CommandPrefix(String),
    Pattern(Pattern),
    /// A heredoc or inline script that is handed to a command with this prefix.
    ScriptFor(String),
    /// A heredoc or inline script that holds this text.
    ScriptWith(Option<Language>, String),
    /// A heredoc or inline script with this SHA-256.
    ScriptHash(String),
}

/// The file that entries come from.
pub(crate) struct EntrySource<'a> {
    pub layer: &'static str,
    pub file: Arc<str>,
    pub project: Option<Arc<str>>,
    /// Where its relative paths start.
    pub folder: &'a str,
    pub home: Option<&'a Path>,
}

impl Selector {
    /// Its key in a file, and its value.
    pub(crate) fn parts(&self) -> (&'static str, &str) {
        match self {
            Self::Rule(id) => ("rule", id),
            Self::Folder(folder) => ("folder", folder),
            Self::ExactCommand(command) => ("exact_command", command),
            Self::CommandPrefix(prefix) => ("command_prefix", prefix),
            Self::Pattern(pattern) => ("pattern", pattern.source()),
            Self::ScriptFor(prefix) => ("commands", prefix),
            Self::ScriptWith(_, text) => ("patterns", text),
            Self::ScriptHash(hash) => ("content_hashes", hash),
        }
    }

    pub(crate) fn rule(written: &str) -> Result<Self, String> {
        let id = rule_id(written);
        match id.split_once(':') {
            Some((pack, _)) if pack.contains('*') => {
                Err(format!("`{id}` has a wildcard pack; name one, as in `core.git:*`"))
            }
            Some((pack, name)) if !pack.is_empty() && !name.is_empty() => Ok(Self::Rule(id)),
            _ => Err(format!("`{id}` is not a rule id such as `core.git:reset-hard` or `core.git:*`")),
        }
    }

    fn read(entry: &ConfigNode, source: &EntrySource) -> Result<Self, Fault> {
        let mut given = SELECTORS.into_iter().filter_map(|key| Some((key, entry.get(key)?)));
        let (Some((key, node)), None) = (given.next(), given.next()) else {
            return Err(entry.fault(format!("it needs exactly one of {}", SELECTORS.join(", "))));
        };
        match key {
            "rule" => Self::rule(node.text()?).map_err(|message| node.fault(message)),
            "folder" => Ok(Self::Folder(source.folder_glob(node.filled()?))),
            "exact_command" => Ok(Self::ExactCommand(node.filled()?.to_owned())),
            "command_prefix" => Ok(Self::CommandPrefix(node.filled()?.to_owned())),
            _ if entry.get("risk_acknowledged").map(ConfigNode::flag).transpose()? == Some(true) => {
                node.regex().map(Self::Pattern)
            }
            _ => Err(node.fault("a `pattern` needs `risk_acknowledged = true`")),
        }
    }
}

impl Entry {
    /// An entry without a lifetime or conditions.
    pub(in crate::config) fn new(selector: Selector, reason: &str, source: &EntrySource, line: usize) -> Self {
        Self {
            selector,
            reason: reason.to_owned(),
            layer: source.layer,
            file: source.file.clone(),
            project: source.project.clone(),
            line,
            added_by: None,
            added_at: None,
            expires_at: None,
            ends: None,
            conditions: Vec::new(),
            paths: Vec::new(),
        }
    }

    pub(super) fn read(node: &ConfigNode, source: &EntrySource) -> Result<Self, Fault> {
        if let Some((_, broken)) = node.fields()?.iter().find(|(_, field)| field.is_unreadable()) {
            return Err(broken.fault(""));
        }
        node.only_keys(&[SELECTORS.as_slice(), &OTHER_KEYS].concat())?;
        let text = |key: &str| node.get(key).map(|field| field.text().map(str::to_owned)).transpose();
        let conditions = node.get("conditions").map_or(Ok(&[][..]), ConfigNode::fields)?;
        let paths = node.get("paths").map_or(Ok(&[][..]), ConfigNode::items)?;
        Ok(Self {
            added_by: text("added_by")?,
            added_at: text("added_at")?,
            expires_at: text("expires_at")?,
            ends: end_of(node, &source.file)?,
            conditions: conditions.iter().map(condition).collect::<Result<_, _>>()?,
            paths: paths.iter().map(|glob| Ok(source.folder_glob(glob.filled()?))).collect::<Result<_, _>>()?,
            ..Self::new(Selector::read(node, source)?, node.required("reason")?.filled()?, source, node.line)
        })
    }

    pub(crate) fn has_expired(&self, now: Timestamp) -> bool {
        self.ends.is_some_and(|end| end < now)
    }

    /// They are about dcg's own environment, which the judged command cannot change.
    pub(super) fn conditions_hold(&self) -> bool {
        self.conditions.iter().all(|(name, wanted)| {
            env::var(name).is_ok_and(|value| wanted.as_ref().map_or(!value.is_empty(), |wanted| *wanted == value))
        })
    }

    /// Whether the place is at or below a folder that one of its globs names.
    pub(crate) fn covers(glob: &str, place: &Place) -> bool {
        let fits = |folder: &str| files::glob_matches(glob.strip_suffix("/**").unwrap_or(glob), folder);
        let is_found = || !place.fixed().is_empty() && path::ancestors(place.fixed()).any(fits);
        glob == "**" || place.is_within(glob) || (files::is_glob(glob) && is_found())
    }
}

impl EntrySource<'_> {
    pub(crate) fn folder_glob(&self, written: &str) -> String {
        match written {
            "*" => "**".to_owned(),
            _ if written.starts_with("**") => written.to_owned(),
            _ => files::resolve(written, self.folder, self.home),
        }
    }
}

fn condition((name, node): &(String, ConfigNode)) -> Result<(String, Option<String>), Fault> {
    let value = match node.value {
        Setting::Flag(_) | Setting::Integer(_) => node.to_json().to_string(),
        _ => node.text()?.to_owned(),
    };
    Ok((name.trim().to_owned(), Some(value)))
}

fn end_of(entry: &ConfigNode, file: &str) -> Result<Option<Timestamp>, Fault> {
    let added = |node: &ConfigNode| time::start(node.text()?).map_err(|message| node.fault(message));
    let added_at = entry.get("added_at").map(added).transpose();
    let is_for_session = entry.get("session").map(ConfigNode::flag).transpose()? == Some(true);
    match (entry.get("expires_at"), entry.get("ttl"), is_for_session) {
        (None, None, false) => Ok(None),
        (Some(end), None, false) => end.deadline().map(Some),
        (None, Some(ttl), false) => {
            let lifetime = time::lifetime(ttl.text()?).map_err(|message| ttl.fault(message))?;
            let start = added_at?.ok_or_else(|| ttl.fault("a `ttl` counts from `added_at`, which is missing"))?;
            Ok(Some(time::after(start, lifetime)))
        }
        (None, None, true) => {
            let saved = || Timestamp::try_from(Path::new(file).metadata().ok()?.modified().ok()?).ok();
            Ok(Some(added_at?.or_else(saved).map_or(Timestamp::MIN, |start| time::after(start, SESSION))))
        }
        _ => Err(entry.fault("it may have only one of expires_at, ttl and session")),
    }
}
