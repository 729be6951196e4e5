//! The machine that dcg runs on.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::env;
use std::rc::Rc;

use super::repository::{self, Repository};
use super::{Kind, Tracking, World, disk, git_config};
use crate::model::{PathStyle, Platform, path, text};

/// For all the questions of one evaluation together.
const MOST_ENTRIES_LISTED: usize = 20 * super::WORK_LIMIT;
/// What opening a folder costs, in entries.
const OPENING: usize = 4;

/// This machine. It remembers what it has read, so make a new one for each evaluation.
#[derive(Default)]
pub struct ThisMachine {
    repositories: RefCell<Vec<Rc<Repository>>>,
    entries_listed: Cell<usize>,
    /// A long script makes many new files in a few folders.
    real_folders: RefCell<BTreeMap<String, Option<String>>>,
}

impl ThisMachine {
    /// The real path of the entry itself: a final symlink is not followed.
    fn place_of(path: &str) -> Option<String> {
        if disk::kind(path)? != Kind::Symlink {
            return disk::real_path(path);
        }
        Some(path::join(&disk::real_path(path::parent(path)?)?, path::name(path)))
    }

    pub(crate) fn repository_at(&self, top: &str) -> Rc<Repository> {
        let mut opened = self.repositories.borrow_mut();
        let known = opened.iter().find(|repository| repository.top == top).cloned();
        known.unwrap_or_else(|| {
            let repository = Rc::new(Repository::at(top));
            opened.push(Rc::clone(&repository));
            repository
        })
    }

    /// The repository that git would use when run in the folder.
    fn repository_in(&self, folder: &str) -> Option<Rc<Repository>> {
        Some(self.repository_at(repository::find_top(&disk::real_path(folder)?)?))
    }
}

impl World for ThisMachine {
    fn platform(&self) -> Platform {
        Platform::HERE
    }

    fn variable(&self, name: &str) -> Option<Option<String>> {
        if !Platform::HERE.shared_variables().contains(&name) {
            return None;
        }
        let read = |name: &str| env::var_os(name).map(|value| path::from_native(value.as_ref()));
        Some(match name {
            // Git Bash makes `HOME` where there is none, and may hand it on in its own spelling.
            "HOME" if cfg!(windows) => {
                let home = read(name).filter(|home| !home.is_empty()).or_else(|| read("USERPROFILE"));
                home.map(|home| PathStyle::Windows.join("", &home))
            }
            _ => read(name),
        })
    }

    fn kind(&self, path: &str) -> Option<Kind> {
        disk::kind(path)
    }

    fn real_path(&self, path: &str) -> Option<String> {
        let name = path::name(path);
        let folder =
            path::parent(path).filter(|_| !matches!(name, "." | "..") && disk::kind(path) == Some(Kind::Absent));
        let Some(folder) = folder else { return disk::real_path(path) };
        let mut known = self.real_folders.borrow_mut();
        let real = known.entry(folder.to_owned()).or_insert_with(|| disk::real_path(folder)).as_ref()?;
        let joined = path::join(real, name);
        // Past a `..`, the same name may be somewhere else, and exist there.
        if folder.contains("..") { disk::real_path(&joined) } else { Some(joined) }
    }

    fn entries(&self, folder: &str) -> Option<Vec<(String, Kind)>> {
        let listed = Some(self.entries_listed.get()).filter(|listed| *listed < MOST_ENTRIES_LISTED)?;
        let entries = disk::entries(folder);
        self.entries_listed.set(listed + OPENING + entries.as_ref().map_or(0, Vec::len));
        entries
    }

    fn read(&self, path: &str, limit: usize) -> Option<String> {
        Some(text::decode_lines(&disk::bytes(path, limit)?))
    }

    fn work_tree(&self, path: &str) -> Option<String> {
        repository::find_top(path).map(str::to_owned)
    }

    fn tracking(&self, path: &str) -> Option<Tracking> {
        match self.locate(path) {
            Some((repository, relative)) => repository.tracking(&relative),
            None => Self::place_of(path).map(|_| Tracking::Untracked),
        }
    }

    fn tracked_files(&self, path: &str) -> Option<Vec<String>> {
        let Some((repository, relative)) = self.locate(path) else { return Self::place_of(path).map(|_| Vec::new()) };
        let tracked = repository.tracked(&relative)?;
        let mut files: Vec<_> = tracked.map(|(name, _)| repository.absolute(&String::from_utf8_lossy(name))).collect();
        // An unmerged file has an entry for each side.
        files.dedup();
        Some(files)
    }

    fn has_ref(&self, folder: &str, name: &str) -> Option<bool> {
        self.repository_in(folder)?.has_ref(name)
    }

    fn names_revision(&self, folder: &str, name: &str) -> Option<bool> {
        self.repository_in(folder)?.names_revision(name)
    }

    fn git_setting(&self, folder: &str, key: &str) -> Option<String> {
        match self.repository_in(folder) {
            Some(repository) => git_config::setting(repository.config(), key),
            None => git_config::setting(&git_config::load(None), key),
        }
    }

    fn locate(&self, path: &str) -> Option<(Rc<Repository>, String)> {
        let place = Self::place_of(path)?;
        let is_folder = disk::kind(&place)? == Kind::Folder;
        let top = repository::find_top(if is_folder { &place } else { path::parent(&place)? })?;
        Some((self.repository_at(top), path::relative(&place, top)?.to_owned()))
    }
}
