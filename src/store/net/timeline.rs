//! The records of what each call changed, a log for each project.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::format::{Changer, FileChange, FolderRole, Harm, Hash, Record, Time};
use super::log::{self, Log};
use super::objects::encode;
use super::raw;
use super::vault::Vault;
use crate::model::text::{counted, listed};
use crate::store::Result;
use crate::world::stat::nanoseconds;

pub(crate) const FILE: &str = "timeline";

/// Every project's records, oldest first.
pub struct Timeline {
    pub records: Vec<Record>,
    /// By id: when each record was taken back.
    undone: HashMap<String, i64>,
}

impl Timeline {
    pub fn read(vault: &Vault) -> Result<Self> {
        Self::of_projects(vault.project_folders())
    }

    /// Only the projects that have had a record since then.
    pub(crate) fn read_active(vault: &Vault, since: Time) -> Result<Self> {
        let written = |folder: &PathBuf| folder.join(FILE).metadata().and_then(|found| found.modified());
        let mut folders = vault.project_folders();
        folders.retain(|folder| written(folder).is_ok_and(|time| nanoseconds(time) >= since));
        Self::of_projects(folders)
    }

    fn of_projects(folders: Vec<PathBuf>) -> Result<Self> {
        let mut records = Vec::new();
        for folder in folders {
            records.extend(read(&folder)?);
        }
        records.sort_by_key(|record| record.at);
        let mut undone = HashMap::new();
        for record in records.iter().rev() {
            if let (Changer::Undo(ids), false) = (&record.cause, undone.contains_key(&record.id)) {
                undone.extend(ids.iter().map(|id| (id.clone(), record.at)));
            }
        }
        Ok(Self { records, undone })
    }

    pub(crate) fn undone_at(&self, record: &Record) -> Option<i64> {
        self.undone.get(&record.id).copied()
    }
}

/// One project's records. A call whose changes were found by several sweeps has a frame for each.
pub(crate) fn read(project_folder: &Path) -> Result<Vec<Record>> {
    let (mut records, mut positions) = (Vec::<Record>::new(), HashMap::new());
    for frame in Log::read(&project_folder.join(FILE))?.frames {
        let Ok(record) = postcard::from_bytes::<Record>(&frame) else { continue };
        match positions.get(&record.id) {
            Some(&at) => Record::extend(&mut records[at], record),
            None => {
                positions.insert(record.id.clone(), records.len());
                records.push(record);
            }
        }
    }
    Ok(records)
}

pub(crate) fn append(project_folder: &Path, records: &[Record]) -> Result<usize> {
    log::append(&project_folder.join(FILE), &records.iter().map(encode).collect::<Result<Vec<_>>>()?)
}

pub(crate) fn replace(project_folder: &Path, records: &[Record]) -> Result<usize> {
    log::replace(&project_folder.join(FILE), &records.iter().map(encode).collect::<Result<Vec<_>>>()?)
}

impl Record {
    fn extend(&mut self, later: Self) {
        let mut files: BTreeMap<_, _> = self.files.drain(..).map(|file| (file.path.clone(), file)).collect();
        for file in later.files {
            let merge =
                |known: &mut FileChange| (known.after, known.harm) = (file.after.clone(), known.harm.max(file.harm));
            files.entry(file.path.clone()).and_modify(merge).or_insert(file);
        }
        self.files = files.into_values().collect();
        self.repositories.extend(later.repositories);
        self.is_announced |= later.is_announced;
    }

    pub fn harm(&self) -> Harm {
        let parts = self.files.iter().map(|file| file.harm).chain(self.repositories.iter().map(|change| change.harm));
        parts.chain(self.is_announced.then_some(Harm::Lost)).max().unwrap_or_default()
    }

    /// The objects that taking it back may need.
    pub(crate) fn hashes(&self) -> impl Iterator<Item = Hash> {
        let of_files = self.files.iter().flat_map(|file| [&file.before, &file.after]).filter_map(|node| node.saved());
        of_files.copied().chain(self.repositories.iter().filter_map(|change| change.pack))
    }

    /// What of the person's went.
    pub(crate) fn losses(&self) -> Vec<String> {
        let files =
            self.files.iter().filter(|file| file.harm == Harm::Lost).map(|file| raw::shown(&file.path, &self.cwd));
        let in_git: BTreeSet<&String> = self.repositories.iter().flat_map(|change| &change.lost).collect();
        in_git.into_iter().cloned().chain(files).collect()
    }

    pub fn announcement(&self) -> String {
        let unsaved = self.files.iter().filter(|file| file.harm == Harm::Lost && file.before.gap().is_some()).count();
        let exception =
            if unsaved > 0 { format!(" dcg had no copy of {}.", counted(unsaved, "file")) } else { String::new() };
        format!("dcg: `{}` destroyed {}.{exception} {}", self.label, listed(&self.losses()), way_back(&self.id))
    }

    /// In a few words, such as "3 files, 1 ref".
    pub fn summary(&self) -> String {
        let files = self
            .files
            .iter()
            .filter(|it| it.role == FolderRole::Work && !it.before.is_folder() && !it.after.is_folder());
        let (mut refs, mut parts) = (BTreeSet::new(), BTreeSet::new());
        for change in &self.repositories {
            let Some((before, after)) = change.states() else {
                parts.insert("a repository");
                continue;
            };
            refs.extend(
                before.refs.keys().chain(after.refs.keys()).filter(|it| before.refs.get(*it) != after.refs.get(*it)),
            );
            parts.extend((before.stashes != after.stashes).then_some("stashes"));
            parts.extend((before.staged != after.staged).then_some("the index"));
        }
        let counts = [(files.count(), "file"), (refs.len(), "ref")].into_iter().filter(|(count, _)| *count > 0);
        let all: Vec<String> =
            counts.map(|(count, noun)| counted(count, noun)).chain(parts.into_iter().map(String::from)).collect();
        if all.is_empty() { counted(self.files.len(), "path") } else { all.join(", ") }
    }

    /// How much it holds of what was there before.
    pub fn bytes(&self) -> u64 {
        self.files.iter().filter(|file| file.before.saved().is_some()).map(|file| file.before.size()).sum()
    }
}

pub(crate) fn way_back(id: &str) -> String {
    format!("To get it back: dcg undo {id}")
}
