//! The record of the project files that the user has approved, one record a project.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Folders, files, folders};
use crate::model::path;
use crate::model::text::sha256;
use crate::world;

const SCHEMA_VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TrustRecord {
    schema_version: u32,
    pub project: String,
    /// The digest of each file's approved text, by its path within the project.
    files: BTreeMap<String, String>,
    /// Those of the repository's other worktrees, in which the same bytes are as trusted.
    #[serde(skip)]
    others: Vec<TrustRecord>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Trust {
    Trusted,
    /// Other content was trusted.
    Changed,
    Untrusted,
}

impl TrustRecord {
    /// A record that is missing or damaged trusts nothing.
    pub(crate) fn load(folders: &Folders, project: &str) -> Self {
        let project = fs::canonicalize(project).map_or_else(|_| project.to_owned(), |real| path::from_native(&real));
        let of = |project: String| {
            let empty = Self { schema_version: SCHEMA_VERSION, project, files: BTreeMap::new(), others: Vec::new() };
            empty.location(folders).ok().and_then(|path| Self::read(&path)).unwrap_or(empty)
        };
        let others = world::project::worktrees(&project).into_iter().filter(|top| *top != project).map(of).collect();
        Self { others, ..of(project) }
    }

    pub(crate) fn all(folders: &Folders) -> Vec<Self> {
        let entries = folder(folders).and_then(fs::read_dir).into_iter().flatten().flatten();
        let mut records: Vec<Self> = entries.filter_map(|entry| Self::read(&entry.path())).collect();
        records.sort_by(|left, right| left.project.cmp(&right.project));
        records
    }

    /// The paths within the project of the files that were approved.
    pub(crate) fn files(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub(crate) fn trust_in(&self, file: &str, text: &str) -> Trust {
        self.trust_in_digest(file, &text_digest(text))
    }

    pub(super) fn trust_in_digest(&self, file: &str, digest: &str) -> Trust {
        let approved: Vec<&String> = self.others.iter().chain([self]).filter_map(|it| it.files.get(file)).collect();
        match approved[..] {
            [] => Trust::Untrusted,
            _ if approved.iter().any(|it| *it == digest) => Trust::Trusted,
            _ => Trust::Changed,
        }
    }

    pub(crate) fn approve(&mut self, file: &str, text: &str) {
        self.files.insert(file.to_owned(), text_digest(text));
    }

    pub(crate) fn save(&self, folders: &Folders) -> io::Result<()> {
        folders::create_private(&folder(folders)?)?;
        files::write(&self.location(folders)?, &serde_json::to_string_pretty(self)?)
    }

    /// Whether there was anything to revoke.
    pub(crate) fn revoke(&self, folders: &Folders) -> io::Result<bool> {
        self.others.iter().chain([self]).try_fold(false, |any, record| {
            match fs::remove_file(record.location(folders)?) {
                Err(error) if error.kind() == ErrorKind::NotFound => Ok(any),
                removed => removed.map(|()| true),
            }
        })
    }

    fn read(path: &Path) -> Option<Self> {
        let record: Self = serde_json::from_str(&files::read(path).ok()??).ok()?;
        (record.schema_version == SCHEMA_VERSION).then_some(record)
    }

    fn location(&self, folders: &Folders) -> io::Result<PathBuf> {
        Ok(folder(folders)?.join(format!("{}.json", sha256(&self.project))))
    }
}

impl Trust {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Trusted => "trusted",
            Self::Changed => "changed",
            Self::Untrusted => "untrusted",
        }
    }

    /// Follows "it is not applied".
    pub(super) fn remedy(self) -> &'static str {
        match self {
            Self::Changed => "the file has changed since it was trusted; review it and run `dcg trust` there",
            _ => "a project can only tighten the guard until you review its files and run `dcg trust` there",
        }
    }
}

/// The folder whose record vouches for a file of `project`, which is its repository's, and the file's path from there.
pub(crate) fn keeper<'a>(project: &'a str, file: &'a str) -> (&'a str, &'a str) {
    let top = world::find_top(project).unwrap_or(project);
    (top, path::relative(file, top).unwrap_or(file))
}

/// git may change the line endings on checkout.
pub(super) fn text_digest(text: &str) -> String {
    sha256(&text.replace("\r\n", "\n"))
}

fn folder(folders: &Folders) -> io::Result<PathBuf> {
    folders.state.as_ref().map(|state| state.join("trust")).ok_or_else(|| io::Error::other("there is no home folder"))
}
