//! What is not work, because something rebuilds it. The verdict and the net both ask here.

use std::collections::VecDeque;

use crate::model::path;
use crate::packs::names::PathsList;
use crate::packs::places;
use crate::world::{Kind, Tracking, World};

/// How far dcg looks into temp, a cache or build output for something valuable.
const DEEPEST_LOOK: usize = 4;
const MOST_ENTRIES_LOOKED_AT: usize = 2000;

/// Whether this very entry is a cache or build output. That it lies in a folder which is one is not asked.
pub(crate) fn is_rebuilt(world: &dyn World, entry: &str, kind: Kind) -> bool {
    let is_cache =
        places::listed(PathsList::CacheNames, path::name(entry)) || (kind == Kind::Folder && is_marked(world, entry));
    if is_cache {
        return !holds_tracked_files(world, entry);
    }
    // Where `dist/*` is ignored and `dist` is not, the output is what lies in it.
    let is_output = has_output_name(entry) || (path::parent(entry).is_some_and(has_output_name) && !is_valuable(entry));
    is_output && world.tracking(entry) == Some(Tracking::Ignored)
}

pub(crate) fn has_output_name(entry: &str) -> bool {
    places::listed(PathsList::BuildNames, path::name(entry))
}

/// Whether it is named like build output or a cache.
pub(crate) fn has_generated_name(entry: &str) -> bool {
    has_output_name(entry) || places::listed(PathsList::CacheNames, path::name(entry))
}

/// Whether a file in the folder says that it is a cache.
pub(crate) fn is_marked(world: &dyn World, folder: &str) -> bool {
    let markers = PathsList::CacheMarkerNames.entries();
    markers.iter().any(|marker| world.kind(&format!("{folder}/{marker}")) == Some(Kind::File))
}

fn holds_tracked_files(world: &dyn World, entry: &str) -> bool {
    world.work_tree(entry).is_some() && world.tracked_files(entry).is_none_or(|files| !files.is_empty())
}

/// A repository's own folder, a secret or a database.
pub(crate) fn is_valuable(entry: &str) -> bool {
    let name = path::name(entry);
    name == ".git" || places::is_secret(name) || places::is_database(name)
}

/// The valuables near the top of a folder. For a repository, that is its work tree.
pub(crate) struct Valuables {
    pub found: Vec<String>,
    /// Whether all of the folder was looked at.
    pub is_complete: bool,
}

impl Valuables {
    /// Other people's packages are not entered: their keys and databases are test data.
    pub(crate) fn in_folder(world: &dyn World, folder: &str) -> Self {
        let mut valuables = Self { found: Vec::new(), is_complete: true };
        let (mut pending, mut looked_at) = (VecDeque::from([(folder.to_owned(), 0)]), 0);
        while let Some((folder, depth)) = pending.pop_front() {
            let may_look = depth < DEEPEST_LOOK && looked_at < MOST_ENTRIES_LOOKED_AT;
            let Some(entries) = may_look.then(|| world.entries(&folder)).flatten() else {
                valuables.is_complete = false;
                continue;
            };
            looked_at += entries.len();
            if entries.iter().any(|(name, _)| name == ".git") {
                valuables.found.push(folder);
                continue;
            }
            let is_dependency = places::listed(PathsList::DependencyNames, path::name(&folder));
            for (name, kind) in entries {
                let entry = format!("{folder}/{name}");
                match kind {
                    Kind::Folder if !is_dependency => pending.push_back((entry, depth + 1)),
                    Kind::File if is_valuable(&entry) => valuables.found.push(entry),
                    _ => {}
                }
            }
        }
        valuables
    }
}
