//! Standing exceptions: the allowlist files, and those that config files hold.

mod edit;
mod entry;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use jiff::Timestamp;

pub use edit::{NewEntry, add, remove};
pub(super) use entry::Source;
pub use entry::{Entry, Selector};

use super::folders::{ALLOWLIST_FILE, PROJECT_ALLOWLIST};
use super::trust::{Record, Trust};
use super::{Problem, ProblemKind, Settings, document, files, problem};
use crate::model::path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Project,
    User,
    System,
}

#[derive(Clone, Debug, Default)]
pub struct Exceptions {
    /// From `[overrides] allow`, `[heredoc.allowlist]` and the agent's profile.
    pub configured: Vec<Entry>,
    /// Whether the allowlist files count. An agent's profile can switch them off.
    pub uses_files: bool,
    pub(super) trusts_project: bool,
    /// Most commands match no rule, and should not pay for reading these.
    pub(super) files: OnceLock<Vec<Allowlist>>,
}

#[derive(Clone, Debug)]
pub struct Allowlist {
    pub level: Level,
    pub path: String,
    pub trust: Trust,
    pub entries: Vec<Entry>,
    pub problems: Vec<Problem>,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::User => "user",
            Self::System => "system",
        }
    }

    pub fn path(self, settings: &Settings) -> Option<PathBuf> {
        match (self, std::env::var_os("DCG_ALLOWLIST_SYSTEM_PATH")) {
            (Self::Project, _) => Some(path::join(&settings.project, PROJECT_ALLOWLIST).into()),
            (Self::User, _) => settings.folders.user_allowlist(),
            (Self::System, Some(path)) => (!path.is_empty()).then(|| path.into()),
            (Self::System, None) => Some(settings.folders.system.join(ALLOWLIST_FILE)),
        }
    }
}

impl Settings {
    /// The allowlist files that exist, in the order in which they are tried.
    pub fn allowlists(&self) -> &[Allowlist] {
        self.exceptions.files.get_or_init(|| {
            // Settings that were not loaded for a folder have no files.
            let levels = [Level::Project, Level::User, Level::System].into_iter().filter(|_| !self.project.is_empty());
            levels.filter_map(|level| Allowlist::read(level, &level.path(self)?, self)).collect()
        })
    }

    /// The entries that may clear a finding now, in the order in which they are tried.
    pub fn exceptions_in_force(&self, now: Timestamp) -> Vec<&Entry> {
        let files = self.allowlists().iter().filter(|file| self.exceptions.uses_files && file.trust == Trust::Trusted);
        let entries = files.flat_map(|file| &file.entries).chain(&self.exceptions.configured);
        entries.filter(|entry| !entry.has_expired(now) && entry.conditions_hold()).collect()
    }
}

impl Allowlist {
    fn read(level: Level, path: &Path, settings: &Settings) -> Option<Self> {
        let (entries, problems) = (Vec::new(), Vec::new());
        let mut list = Self { level, path: path::from_native(path), trust: Trust::Trusted, entries, problems };
        match files::read(path).transpose()? {
            Ok(text) => list.fill(&text, settings),
            Err(error) => list.report(ProblemKind::Error, 0, format!("cannot read it: {error}")),
        }
        Some(list)
    }

    fn fill(&mut self, text: &str, settings: &Settings) {
        let (root, mut faults) = document::parse(text);
        let own_folder = path::parent(&self.path).unwrap_or_default();
        let source = Source {
            layer: self.level.name(),
            file: &self.path,
            folder: if self.level == Level::Project { &settings.project } else { own_folder },
            home: settings.folders.home.as_deref(),
        };
        for (key, node) in root.fields().unwrap_or_default() {
            match (key.to_lowercase().as_str(), node.items()) {
                ("allow", Ok(items)) => {
                    for item in items {
                        match Entry::read(item, &source) {
                            Ok(entry) => self.entries.push(entry),
                            Err(fault) if fault.message.is_empty() => {}
                            Err(fault) => faults
                                .push(document::Fault::new(fault.line, format!("entry skipped: {}", fault.message))),
                        }
                    }
                }
                ("allow", Err(_)) => faults.push(node.fault("each entry starts with `[[allow]]`, in double brackets")),
                ("schema_version", _) if node.number() == Ok(1) => {}
                _ => faults.push(node.fault(format!("unknown key `{key}`{}", problem::hint(key, ["allow"])))),
            }
        }
        for fault in faults.into_iter().filter(|fault| !fault.message.is_empty()) {
            self.report(ProblemKind::Error, fault.line, fault.message);
        }
        if self.level == Level::Project && !settings.exceptions.trusts_project {
            self.trust = Record::load(&settings.folders, &settings.project).trust_in(PROJECT_ALLOWLIST, text);
        }
        if let Some(first) = self.entries.first().filter(|_| self.trust != Trust::Trusted) {
            let message = format!("this allowlist is not applied: {}", self.trust.remedy());
            self.report(ProblemKind::Untrusted, first.line, message);
        }
    }

    fn report(&mut self, kind: ProblemKind, line: usize, message: String) {
        self.problems.push(Problem::new(kind, &self.path, line, message));
    }
}
