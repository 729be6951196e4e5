//! Standing exceptions: the allowlist files, and those that config files hold.

mod edit;
mod entry;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use jiff::Timestamp;

pub(crate) use edit::{NewEntry, add, remove};
pub(super) use entry::EntrySource;
pub(crate) use entry::{Entry, Selector};

use super::cache::Cache;
use super::document::Fault;
use super::folders::{ALLOWLIST_FILE, PROJECT_ALLOWLIST};
use super::trust::{self, Trust, TrustRecord};
use super::{Problem, ProblemKind, Settings, document, problem};
use crate::model::path;
use crate::packs::custom::Encoded;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Project,
    User,
    System,
}

#[derive(Clone, Debug, Default)]
pub struct Exceptions {
    /// From `[heredoc.allowlist]` and the agent's profile.
    pub(super) configured: Vec<Entry>,
    pub(super) overrides: Vec<AllowOverrides>,
    /// Whether the allowlist files count. An agent's profile can switch them off.
    pub uses_files: bool,
    /// Most commands match no rule, and should not pay for reading these.
    pub(super) files: OnceLock<Vec<Allowlist>>,
    override_entries: OnceLock<Vec<Entry>>,
}

/// One file's `[overrides] allow`.
#[derive(Clone, Debug)]
pub(super) struct AllowOverrides {
    pub entries: Encoded<Vec<Entry>>,
    pub file: Arc<str>,
    pub project: Option<Arc<str>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Allowlist {
    pub level: Level,
    pub path: String,
    pub trust: Trust,
    pub entries: Vec<Entry>,
    pub problems: Vec<Problem>,
}

impl Level {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Project => "project",
            Self::User => "user",
            Self::System => "system",
        }
    }

    pub(crate) fn path(self, settings: &Settings) -> Option<PathBuf> {
        match (self, std::env::var_os("DCG_ALLOWLIST_SYSTEM_PATH")) {
            (Self::Project, _) => Some(path::join(&settings.project, PROJECT_ALLOWLIST).into()),
            (Self::User, _) => settings.folders.user_allowlist(),
            (Self::System, Some(path)) => (!path.is_empty()).then(|| path.into()),
            (Self::System, None) => Some(settings.folders.system.join(ALLOWLIST_FILE)),
        }
    }
}

impl Exceptions {
    /// These entries, in place of all that config and allowlists hold.
    pub(crate) fn keep_only(&mut self, entries: Vec<Entry>) {
        *self = Self { configured: entries, files: std::mem::take(&mut self.files), ..Self::default() };
    }

    /// The entries that config files hold.
    pub(super) fn in_config(&self) -> impl Iterator<Item = &Entry> {
        let placed = |AllowOverrides { entries, file, project }: &AllowOverrides| {
            let place = |entry| Entry { layer: "config", file: file.clone(), project: project.clone(), ..entry };
            Vec::from_iter(entries.clone().into_value().into_iter().map(place))
        };
        self.override_entries
            .get_or_init(|| self.overrides.iter().flat_map(placed).collect())
            .iter()
            .chain(&self.configured)
    }
}

impl Settings {
    /// The allowlist files that exist, in the order in which they are tried.
    pub(crate) fn allowlists(&self) -> &[Allowlist] {
        self.exceptions.files.get_or_init(|| {
            // Settings that were not loaded for a folder have no files.
            if self.project.is_empty() {
                return Vec::new();
            }
            let of_projects =
                self.projects.iter().rev().map(|it| (Level::Project, path::join(it, PROJECT_ALLOWLIST), Some(&**it)));
            let others = [Level::User, Level::System].into_iter();
            let others = others.filter_map(|level| Some((level, path::from_native(&level.path(self)?), None)));
            let mut cache = Cache::new(&self.folders, format!("allowlists {:?}", self.projects));
            let read = |(level, file, project)| Allowlist::read(level, file, project, self, &mut cache);
            let lists = of_projects.chain(others).filter_map(read).collect();
            cache.save();
            lists
        })
    }

    /// The entries that may clear a finding now, in the order in which they are tried.
    pub(crate) fn exceptions_in_force(&self, now: Timestamp) -> Vec<&Entry> {
        let files = self.allowlists().iter().filter(|file| self.exceptions.uses_files && file.trust == Trust::Trusted);
        let entries = files.flat_map(|file| &file.entries).chain(self.exceptions.in_config());
        entries.filter(|entry| !entry.has_expired(now) && entry.conditions_hold()).collect()
    }
}

impl Allowlist {
    fn read(level: Level, path: String, project: Option<&str>, settings: &Settings, cache: &mut Cache) -> Option<Self> {
        let source = EntrySource {
            layer: level.name(),
            file: path.as_str().into(),
            project: project.map(Into::into),
            folder: project.or(path::parent(&path)).unwrap_or_default(),
            home: settings.folders.home.as_deref(),
        };
        let kind = format!("allowlist from {} at home in {:?}", source.folder, source.home);
        let parsed = cache.read(&path, &kind, |text| (parse(text, &source), trust::text_digest(text))).transpose()?;
        let ((mut entries, faults), digest) = parsed.unwrap_or_else(|error| {
            ((Vec::new(), vec![Fault::new(0, format!("cannot read it: {error}"))]), String::new())
        });
        for entry in &mut entries {
            (entry.layer, entry.file, entry.project) = (source.layer, source.file.clone(), source.project.clone());
        }
        let keeper = project.filter(|_| !settings.context.trust_project).map(|project| trust::keeper(project, &path));
        let trust = keeper.map_or(Trust::Trusted, |(top, name)| {
            TrustRecord::load(&settings.folders, top).trust_in_digest(name, &digest)
        });
        let mut list = Self { level, path, trust, entries, problems: Vec::new() };
        for fault in faults.into_iter().filter(|fault| !fault.message.is_empty()) {
            list.report(ProblemKind::Error, fault.line, fault.message);
        }
        if let Some(first) = list.entries.first().filter(|_| trust != Trust::Trusted) {
            list.report(
                ProblemKind::Untrusted,
                first.line,
                format!("this allowlist is not applied: {}", trust.remedy()),
            );
        }
        Some(list)
    }

    fn report(&mut self, kind: ProblemKind, line: usize, message: String) {
        self.problems.push(Problem::new(kind, &self.path, line, message));
    }
}

fn parse(text: &str, source: &EntrySource) -> (Vec<Entry>, Vec<Fault>) {
    let ((root, mut faults), mut entries) = (document::parse(text), Vec::new());
    for (key, node) in root.fields().unwrap_or_default() {
        match (key.to_lowercase().as_str(), node.items()) {
            ("allow", Ok(items)) => {
                for item in items {
                    match Entry::read(item, source) {
                        Ok(entry) => entries.push(entry),
                        Err(fault) if fault.message.is_empty() => {}
                        Err(fault) => faults.push(Fault::new(fault.line, format!("entry skipped: {}", fault.message))),
                    }
                }
            }
            ("allow", Err(_)) => faults.push(node.fault("each entry starts with `[[allow]]`, in double brackets")),
            ("schema_version", _) if node.number() == Ok(1) => {}
            _ => faults.push(node.fault(format!("unknown key `{key}`{}", problem::hint(key, ["allow"])))),
        }
    }
    (entries, faults)
}
