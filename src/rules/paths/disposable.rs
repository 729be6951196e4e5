//! What can be deleted without losing anything: temp, caches, build output and what was just made.

use super::target::Target;
use crate::model::{mark, path};
use crate::packs::places;
use crate::world::{Kind, Tracking};

/// How many folders are opened to see whether a tree holds no file.
const MOST_EMPTY_FOLDERS: usize = 64;

impl Target<'_> {
    pub fn is_disposable(&self) -> bool {
        self.is_temp()
            || self.is_in_project()
                && !self.receives_a_link()
                && (self.is_cache() || self.is_build_output() || self.is_made_here() || self.is_own_output())
    }

    pub fn is_temp(&self) -> bool {
        if self.path.contains(mark::FRESH) {
            return true;
        }
        if self.path.contains(mark::LISTED) && self.relative {
            return path::parent(&self.path).is_some_and(|folder| self.at(folder).is_temp());
        }
        let around = self.is_here().then(|| self.paths.surroundings());
        let is_root = |folder: &&str| {
            places::listed("temp", folder) || around.is_some_and(|around| around.temp.iter().any(|temp| temp == folder))
        };
        let Some(root) = path::ancestors(&self.path).skip(1).find(is_root) else { return false };
        let Some(around) = around else { return true };
        // A project or home that lies in temp is no more disposable for that.
        let is_precious = |folder: &str, inside_counts: bool| {
            path::is_below(folder, root) && (self.takes(folder) || inside_counts && path::is_within(&self.path, folder))
        };
        !is_root(&self.path.as_str())
            && !is_precious(&around.project, self.relative || around.is_work_tree)
            && !around.home.as_ref().is_some_and(|home| is_precious(home, true))
            && !self.is_worktree_with_changes()
    }

    /// Whether it takes the whole of a folder.
    fn takes(&self, folder: &str) -> bool {
        let taken = self.emptied_folder();
        let whole = !taken.contains(mark::UNKNOWN)
            && !taken.contains(mark::is_descent)
            && taken.split('/').count() <= folder.split('/').count();
        whole && taken.split('/').zip(folder.split('/')).all(|(pattern, name)| mark::fits(pattern, name))
    }

    fn is_worktree_with_changes(&self) -> bool {
        let fixed = self.fixed_part();
        let is_linked = |top: &String| self.world.kind(&format!("{top}/.git")) == Some(Kind::File);
        self.world.work_tree(fixed).is_some_and(|top| is_linked(&top)) && self.world.has_changes(fixed) != Some(false)
    }

    /// Inside the project, and not the project itself.
    pub fn is_in_project(&self) -> bool {
        self.is_here() && path::is_below(&self.path, &self.paths.surroundings().project)
    }

    /// The path and the folders above it, within the project.
    fn levels(&self) -> impl Iterator<Item = &str> {
        path::ancestors(&self.path).take_while(|level| path::is_below(level, &self.paths.surroundings().project))
    }

    fn is_cache(&self) -> bool {
        let is_marked = |folder: &str| {
            let markers = crate::packs::builtin::names("paths/cache-marker-names");
            mark::is_known(folder)
                && markers.iter().any(|marker| self.world.kind(&format!("{folder}/{marker}")) == Some(Kind::File))
        };
        let is_cache = |level: &&str| places::listed("cache-names", path::name(level)) || is_marked(level);
        self.levels().filter(is_cache).any(|level| !self.at(level).takes_tracked_files())
    }

    fn is_build_output(&self) -> bool {
        let is_output = |level: &&str| places::listed("build-names", path::name(level));
        self.levels().filter(is_output).any(|level| self.at(level).is_ignored_without_valuables())
    }

    fn is_made_here(&self) -> bool {
        let fixed = self.at(self.fixed_part());
        let written = if self.is_pattern() || self.is_unknown() { &fixed } else { self };
        fixed.kind() == Some(Kind::Absent) && written.is_created()
    }

    /// A project's own build may clear whatever git ignores, and what is not there at all.
    fn is_own_output(&self) -> bool {
        let fixed = self.at(self.fixed_part());
        let is_clear =
            || fixed.is_in_project() && (fixed.kind() == Some(Kind::Absent) || fixed.is_ignored_without_valuables());
        self.is_committed() && is_clear()
    }

    fn is_ignored_without_valuables(&self) -> bool {
        let is_valuable = |name: &str| name == ".git" || places::is_secret(name) || places::is_database(name);
        let holds_valuables = || match self.kind() {
            Some(Kind::Absent) => false,
            Some(Kind::Folder) => {
                self.world.entries(&self.path).is_none_or(|entries| entries.iter().any(|(name, _)| is_valuable(name)))
            }
            _ => is_valuable(path::name(&self.path)),
        };
        self.tracking() == Some(Tracking::Ignored) && !holds_valuables()
    }

    /// Whether it names a tracked file, or a folder that holds one. True if git cannot be asked.
    pub fn takes_tracked_files(&self) -> bool {
        let fixed = self.fixed_part();
        if self.world.work_tree(fixed).is_none() {
            return false;
        }
        let pattern: Vec<&str> = self.path.split('/').collect();
        self.world
            .tracked_files(fixed)
            .is_none_or(|files| files.iter().any(|file| names_start(&pattern, &file.split('/').collect::<Vec<_>>())))
    }

    pub fn is_empty_tree(&self) -> bool {
        let mut pending = vec![self.path.clone()];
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

/// Whether the components of a pattern fit the first components of a path.
fn names_start(pattern: &[&str], file: &[&str]) -> bool {
    match pattern.iter().position(|component| component.contains(mark::is_descent)) {
        None => pattern.len() <= file.len() && pattern.iter().zip(file).all(|(wanted, name)| mark::fits(wanted, name)),
        Some(descent) => {
            // Whatever follows a second descent can only narrow the match.
            let after: Vec<&str> = pattern[descent + 1..]
                .iter()
                .copied()
                .take_while(|component| !component.contains(mark::is_descent))
                .collect();
            names_start(&pattern[..descent], file)
                && (descent..file.len()).any(|skipped| names_start(&after, &file[skipped..]))
        }
    }
}
