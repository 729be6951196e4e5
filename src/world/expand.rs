//! From a path that holds wildcards to the paths that exist.

use super::{Kind, WORK_LIMIT, World};
use crate::model::{mark, path};

/// The existing paths that an absolute pattern names, sorted. `None` if a part of it is unknown, or
/// if there is too much to look at.
///
/// As in a shell, a wildcard skips names that start with a dot. After a descent it takes them, as
/// `find` does, and the descent itself follows no symlink.
pub fn expand(world: &dyn World, pattern: &str) -> Option<Vec<String>> {
    let pattern = pattern.replace(mark::UNSET_TEMP, "");
    let expandable =
        |character| !mark::is_mark(character) || mark::is_wildcard(character) || mark::is_descent(character);
    if !path::is_absolute(&pattern) || !pattern.chars().all(expandable) {
        return None;
    }
    let (drive, rest) = pattern.split_at(path::drive_len(&pattern));
    let mut walk = Walk { world, steps_left: WORK_LIMIT };
    let mut found = vec![format!("{drive}/")];
    let mut descent = None;
    let mut components = rest.split('/').filter(|component| !matches!(*component, "" | ".")).peekable();
    while let Some(component) = components.next() {
        if let Some(mark) = component.chars().find(|character| mark::is_descent(*character)) {
            descent = Some(mark);
            found = walk.with_subfolders(found)?;
            if components.peek().is_none() {
                found = walk.matching(&found, |_| true)?;
            }
        } else if mark::is_known(component) {
            found = found.iter().map(|folder| child(folder, component)).collect();
        } else {
            let takes_hidden = descent.is_some() || component.starts_with('.');
            found =
                walk.matching(&found, |name| (takes_hidden || !name.starts_with('.')) && mark::fits(component, name))?;
        }
    }
    let mut existing = Vec::with_capacity(found.len());
    for path in found {
        let wanted = match (world.kind(&path)?, descent) {
            (Kind::Absent, _) | (Kind::Folder, Some(mark::FILES_BELOW)) => false,
            (Kind::Folder, Some(mark::EMPTY_BELOW)) => world.entries(&path)?.is_empty(),
            (Kind::File, Some(mark::EMPTY_BELOW)) => world.read(&path, 1)?.is_empty(),
            (_, Some(mark::EMPTY_BELOW)) => false,
            (Kind::File | Kind::Special, _) => !pattern.ends_with('/'),
            _ => true,
        };
        if wanted {
            existing.push(path);
        }
    }
    existing.sort_unstable();
    existing.dedup();
    Some(existing)
}

fn child(folder: &str, name: &str) -> String {
    format!("{}/{name}", folder.trim_end_matches('/'))
}

struct Walk<'a> {
    world: &'a dyn World,
    steps_left: usize,
}

impl Walk<'_> {
    /// What a folder holds; nothing for anything else.
    fn entries(&mut self, folder: &str) -> Option<Vec<(String, Kind)>> {
        let entries = match self.world.entries(folder) {
            Some(entries) => entries,
            None if self.world.kind(&self.world.real_path(folder)?)? == Kind::Folder => return None,
            None => Vec::new(),
        };
        // A name that is not UTF-8 cannot be given back as text, and must not drop out unnoticed.
        if entries.iter().any(|(name, _)| name.contains(char::REPLACEMENT_CHARACTER)) {
            return None;
        }
        self.steps_left = self.steps_left.checked_sub(entries.len() + 1)?;
        Some(entries)
    }

    fn matching(&mut self, folders: &[String], fits: impl Fn(&str) -> bool) -> Option<Vec<String>> {
        let mut found = Vec::new();
        for folder in folders {
            found.extend(
                self.entries(folder)?.iter().filter(|(name, _)| fits(name)).map(|(name, _)| child(folder, name)),
            );
        }
        Some(found)
    }

    fn with_subfolders(&mut self, mut pending: Vec<String>) -> Option<Vec<String>> {
        let mut found = Vec::new();
        while let Some(folder) = pending.pop() {
            let subfolders = self.entries(&folder)?.into_iter().filter(|(_, kind)| *kind == Kind::Folder);
            pending.extend(subfolders.map(|(name, _)| child(&folder, &name)));
            found.push(folder);
        }
        Some(found)
    }
}
