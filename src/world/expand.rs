//! From a place that holds wildcards to the paths that exist.

use super::{Kind, WORK_LIMIT, World};
use crate::model::{Base, Finds, Place, PlacePart, mark};

/// The existing paths that a place names, sorted. `None` if a part of it is unknown, or if there is too much to
/// look at. A descent leaves out what lies in the folders that `skips` picks.
///
/// As in a shell, a wildcard skips names that start with a dot. After a descent it takes them, as
/// `find` does, and the descent itself follows no symlink.
pub fn expand(world: &dyn World, place: &Place, skips: &dyn Fn(&str) -> bool) -> Option<Vec<String>> {
    let mut found = match place.base() {
        Base::Root => vec!["/".to_owned()],
        Base::Drive(base) => vec![format!("{base}/")],
        Base::Unknown => return None,
    };
    let mut walk = Walk { world, skips, steps_left: 5 * WORK_LIMIT };
    let mut descent = None;
    let mut parts = place.parts().peekable();
    while let Some(part) = parts.next() {
        found = match part {
            PlacePart::Name(name) => found.iter().map(|folder| child(folder, name)).collect(),
            PlacePart::Glob(glob) => {
                let takes_hidden = descent.is_some() || mark::display(glob).starts_with('.');
                walk.matching(&found, |name| (takes_hidden || !name.starts_with('.')) && place.fits(glob, name))?
            }
            PlacePart::Descent(finds) => {
                descent = Some(finds);
                let folders = walk.with_subfolders(found)?;
                if parts.peek().is_none() { walk.matching(&folders, |_| true)? } else { folders }
            }
            PlacePart::Fresh(_) | PlacePart::Unknown(_) => return None,
        };
    }
    let mut existing = Vec::with_capacity(found.len());
    for path in found {
        let is_followed = place.follows_link && world.kind(&path)? == Kind::Symlink;
        let path = if is_followed { world.real_path(&path)? } else { path };
        let wanted = match (world.kind(&path)?, descent) {
            (Kind::Absent, _) | (Kind::Folder, Some(Finds::Files)) => false,
            (Kind::Folder, Some(Finds::Empty)) => world.entries(&path)?.is_empty(),
            (Kind::File, Some(Finds::Empty)) => world.read(&path, 1)?.is_empty(),
            (_, Some(Finds::Empty)) => false,
            (kind, _) => kind == Kind::Folder || !place.names_folders,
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
    skips: &'a dyn Fn(&str) -> bool,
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
            pending.extend(subfolders.map(|(name, _)| child(&folder, &name)).filter(|inner| !(self.skips)(inner)));
            found.push(folder);
        }
        Some(found)
    }
}
