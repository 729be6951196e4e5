//! The settings of the other projects that a command reaches.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::markers::{is_marked, is_too_wide};
use super::{Context, Settings};
use crate::model::{Place, path};
use crate::world;

/// What settings have found out about the folders that commands went to.
#[derive(Clone, Debug, Default)]
pub struct Visits(Arc<Mutex<Known>>);

#[derive(Debug, Default)]
struct Known {
    is_marked: BTreeMap<String, bool>,
    loaded: BTreeMap<String, Arc<Settings>>,
}

impl Settings {
    /// The innermost of the projects around the starting folder that holds the file, unless it is the user's own.
    pub(crate) fn project_of(&self, file: &str) -> Option<&str> {
        let holders = self.projects.iter().chain([&self.project]).filter(|project| path::is_within(file, project));
        let is_users = |project: &String| {
            let config = self.folders.config.as_deref().map(path::from_native);
            config.is_some_and(|config| path::is_within(&config, project) && path::is_within(file, &config))
        };
        holders.max_by_key(|project| project.len()).filter(|project| !is_users(project)).map(String::as_str)
    }

    /// The innermost project around the folder whose files, or whose `[projects]` table, these settings lack.
    pub(crate) fn other_project<'a>(&self, folder: &'a str) -> Option<&'a str> {
        let own = Some(self.context.cwd.as_str()).filter(|_| !self.project.is_empty())?;
        let levels = path::ancestors(folder).skip_while(|level| level.len() > path::LONGEST);
        let mut unseen = levels.take_while(|level| !path::is_within(own, level));
        unseen.find(|level| {
            let has_table = |table: &String| Place::new(level).is_within(table) && Place::new(table).is_within(level);
            let is_project = || is_marked(level) && (world::is_top(level) || !is_too_wide(level, &self.folders));
            self.other_tables.iter().any(has_table)
                || *self.visits.known().is_marked.entry((*level).to_owned()).or_insert_with(is_project)
        })
    }

    /// The settings of a command that starts there.
    pub(crate) fn in_folder(&self, folder: &str) -> Arc<Self> {
        let load = || Arc::new(super::load(&Context { cwd: folder.to_owned(), ..self.context.clone() }));
        Arc::clone(self.visits.known().loaded.entry(folder.to_owned()).or_insert_with(load))
    }

    /// What [`in_folder`](Self::in_folder) has loaded.
    pub(crate) fn visited(&self) -> Vec<Arc<Self>> {
        self.visits.known().loaded.values().cloned().collect()
    }

    /// The settings of each subfolder of the project that has its own. It walks all that git does not ignore.
    pub(crate) fn nested(&self) -> Vec<Arc<Self>> {
        let is_project = world::is_top(&self.project) || self.projects.contains(&self.project);
        if !is_project || is_too_wide(&self.project, &self.folders) {
            return Vec::new();
        }
        let is_own_folder = |entry: &ignore::DirEntry| {
            entry.file_type().is_some_and(|kind| kind.is_dir())
                && entry.file_name() != ".git"
                && !world::is_top(&path::from_native(entry.path()))
        };
        let mut walk = ignore::WalkBuilder::new(&self.project);
        let walk = walk.hidden(false).sort_by_file_name(Ord::cmp).filter_entry(is_own_folder).build();
        let folders = walk.flatten().map(|entry| path::from_native(entry.path()));
        folders.filter(|it| is_marked(it) && !self.projects.contains(it)).map(|it| self.in_folder(&it)).collect()
    }
}

impl Visits {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
