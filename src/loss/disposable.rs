//! What can be deleted without losing anything: temp, caches, build output and what was just made.

use super::target::Target;
use super::work;
use crate::model::{Place, path};
use crate::packs::names::PathsList;
use crate::packs::places;
use crate::world::{Kind, Tracking};

/// How many folders are opened to see whether a tree holds no file.
const MOST_EMPTY_FOLDERS: usize = 64;

impl Target<'_> {
    pub(crate) fn is_disposable(&self) -> bool {
        if self.is_temp() || self.is_home_cache() {
            return true;
        }
        let is_expendable = || self.is_cache() || self.is_build_output() || self.is_made_here() || self.is_own_output();
        self.is_in_project() && !self.receives_a_link() && is_expendable()
    }

    /// Whether nothing here is work, unless it is valuable or was moved here. It may lie outside the project.
    pub(crate) fn holds_no_work(&self) -> bool {
        let fixed = self.fixed();
        let around = self.losses.surroundings();
        let top = around.tree_of(&fixed.place).map(str::to_owned).or_else(|| self.world.work_tree(self.place.fixed()));
        let is_inside =
            |level: &&str| top.as_ref().map_or(!around.is_too_wide(level), |top| path::is_below(level, top));
        let mut levels = path::ancestors(self.place.fixed()).take_while(is_inside);
        let is_rebuilt =
            |level: &str| self.world.kind(level).is_some_and(|kind| work::is_rebuilt(self.world, level, kind));
        (top.is_none() && self.is_temp()) || self.is_home_cache() || levels.any(is_rebuilt)
    }

    pub(crate) fn is_temp(&self) -> bool {
        if self.place.is_fresh() {
            return true;
        }
        if self.place.is_listed() && self.relative {
            return self.place.levels().nth(1).is_some_and(|folder| self.at(folder).is_temp());
        }
        let Some(root) = self.temp_folder() else { return false };
        if !self.is_here() {
            return true;
        }
        // A project or home that lies in temp is no more disposable for that.
        let around = self.losses.surroundings();
        let is_precious = |folder: &str, inside_counts: bool| {
            let is_hit = self.takes(folder) || (inside_counts && self.place.is_within(folder));
            path::is_below(folder, root) && is_hit
        };
        !self.is_temp_folder(self.place.marked())
            && !is_precious(&around.project, self.relative || around.is_work_tree)
            && !around.home.as_ref().is_some_and(|home| is_precious(home, true))
            && !self.is_worktree_with_changes()
    }

    /// The temp folder that it lies in.
    pub(crate) fn temp_folder(&self) -> Option<&str> {
        path::ancestors(self.place.marked()).skip(1).find(|folder| self.is_temp_folder(folder))
    }

    fn is_temp_folder(&self, folder: &str) -> bool {
        places::listed(PathsList::Temp, folder)
            || (self.is_here() && self.losses.surroundings().temp.iter().any(|temp| temp == folder))
    }

    /// Whether it takes the whole of a folder.
    fn takes(&self, folder: &str) -> bool {
        let taken = self.place.emptied();
        !taken.is_unknown() && !taken.descends() && taken.takes(folder)
    }

    fn is_worktree_with_changes(&self) -> bool {
        let fixed = self.place.fixed();
        let is_linked = |top: &String| self.world.kind(&format!("{top}/.git")) == Some(Kind::File);
        self.world.work_tree(fixed).is_some_and(|top| is_linked(&top)) && self.fixed().holds_changes()
    }

    /// A download or build cache that a tool keeps in the user's home, unless the project lies in it.
    fn is_home_cache(&self) -> bool {
        let around = self.losses.surroundings();
        let from_home = around.home.as_ref().and_then(|home| path::relative(self.place.marked(), home));
        let holds_project = self.place.is_within(&around.project) && !around.is_too_wide(&around.project);
        self.is_here()
            && from_home.is_some_and(|rest| places::listed(PathsList::HomeCaches, rest))
            && !self.place.is_unknown()
            && !holds_project
            && !self.takes(&around.project)
    }

    /// Inside one of the project's work trees, and not that folder itself.
    pub(crate) fn is_in_project(&self) -> bool {
        self.levels().next().is_some()
    }

    /// The place and the folders above it, within the project.
    pub(crate) fn levels(&self) -> impl Iterator<Item = Place> {
        let top = self.is_here().then(|| self.losses.surroundings().tree_of(&self.place)).flatten();
        self.place.levels().take_while(move |level| top.is_some_and(|top| level.is_below(top)))
    }

    pub(crate) fn is_cache(&self) -> bool {
        let is_marked = |level: &Place| level.exact().is_some_and(|folder| work::is_marked(self.world, folder));
        let is_cache = |level: &Place| places::listed(PathsList::CacheNames, level.name()) || is_marked(level);
        self.levels().filter(is_cache).any(|level| !self.at(level).takes_tracked_files())
    }

    pub(crate) fn is_build_output(&self) -> bool {
        let mut outputs = self.levels().filter(|level| work::has_output_name(level.marked())).peekable();
        outputs.peek().is_some()
            && (outputs.any(|level| self.at(level).is_ignored_without_valuables()) || self.takes_only_ignored())
    }

    fn is_made_here(&self) -> bool {
        let fixed = self.fixed();
        let written = if self.place.is_pattern() || self.place.is_unknown() { &fixed } else { self };
        fixed.kind() == Some(Kind::Absent) && written.is_created()
    }

    /// A project's own build may clear whatever git ignores, and what is not there at all. The second holds also once
    /// the script has changed, as a Makefile has after `./configure`.
    fn is_own_output(&self) -> bool {
        let fixed = self.fixed();
        let is_absent = fixed.kind() == Some(Kind::Absent);
        let is_idle = || is_absent && !self.place.is_unknown() && self.script_tracking() == Some(Tracking::Modified);
        let holds_no_work = || is_absent || fixed.is_ignored_without_valuables();
        let is_cleared_by_build = || self.is_committed() && holds_no_work();
        fixed.is_in_project() && (is_cleared_by_build() || is_idle())
    }

    pub(crate) fn is_ignored_without_valuables(&self) -> bool {
        match self.kind() {
            Some(Kind::Absent) => self.is_ignored(),
            Some(Kind::Folder) => {
                let entries = self.world.entries(self.place.marked());
                self.is_ignored() && entries.is_some_and(|all| !all.iter().any(|(name, _)| work::is_valuable(name)))
            }
            _ => self.is_ignored() && !work::is_valuable(self.place.marked()),
        }
    }

    /// A folder counts when the rules name all that may lie in it, as `dist/*` or its own `.gitignore` does.
    pub(crate) fn is_ignored(&self) -> bool {
        let is_ignored = |path: &str| self.world.tracking(path) == Some(Tracking::Ignored);
        let holds_only_ignored = |folder: &str| {
            let entries = self.world.entries(folder).unwrap_or_default();
            let names = entries.iter().map(|(name, _)| name.as_str()).chain(["any-name"]);
            names.map(|name| format!("{folder}/{name}")).all(|entry| is_ignored(&entry))
        };
        match self.tracking() {
            Some(Tracking::Untracked) => holds_only_ignored(self.place.marked()),
            tracking => tracking == Some(Tracking::Ignored),
        }
    }

    /// `dist/*`, where only a hidden file keeps the folder in git.
    fn takes_only_ignored(&self) -> bool {
        let is_ignored = |path: &String| self.at_path(path).is_ignored_without_valuables();
        let would_be_ignored = || self.at_path(&format!("{}/any-name", self.place.fixed())).is_ignored();
        let is_inside = work::has_output_name(self.place.fixed()) && self.place.is_pattern();
        match self.place.exact() {
            Some(_) => self.is_ignored_without_valuables(),
            None => is_inside && would_be_ignored() && self.existing().is_some_and(|all| all.iter().all(is_ignored)),
        }
    }

    /// Whether it names a tracked file, or a folder that holds one. True if git cannot be asked.
    pub(crate) fn takes_tracked_files(&self) -> bool {
        let fixed = self.place.fixed();
        let may_take = |files: Vec<String>| files.iter().any(|file| self.place.takes(file));
        self.world.work_tree(fixed).is_some() && self.world.tracked_files(fixed).is_none_or(may_take)
    }

    pub(crate) fn is_empty_tree(&self) -> bool {
        let mut pending = vec![self.place.marked().to_owned()];
        for _ in 0..MOST_EMPTY_FOLDERS {
            let Some(folder) = pending.pop() else { return true };
            let Some(entries) =
                self.world.entries(&folder).filter(|entries| entries.iter().all(|(_, kind)| *kind == Kind::Folder))
            else {
                return false;
            };
            pending.extend(entries.iter().map(|(name, _)| format!("{folder}/{name}")));
        }
        false
    }
}
