//! The folders that have settings of their own: a repository, a subfolder of one, or a project without git.

use std::fs;

use super::Folders;
use super::folders::{PROJECT_CONFIG, PROJECT_FOLDER};
use crate::model::path;
use crate::world;

const MARKERS: [&str; 3] = [PROJECT_CONFIG, PROJECT_FOLDER, ".kaijutsu"];

/// Those at or above the starting folder, the outermost first. A home or temp counts only as the command's own.
pub(super) fn around(cwd: &str, top: Option<&str>, folders: &Folders) -> Vec<String> {
    let home = folders.home.as_deref().map(path::from_native).unwrap_or_default();
    let counts = |folder: &&str| match *folder == top.unwrap_or(cwd) {
        true => is_marked(folder),
        // Every call pays for these questions, so the cheapest comes first.
        false => !path::is_within(&home, folder) && is_marked(folder) && !is_too_wide(folder, folders),
    };
    let mut found: Vec<String> = path::ancestors(cwd).filter(counts).map(str::to_owned).collect();
    found.reverse();
    found
}

pub(super) fn is_marked(folder: &str) -> bool {
    MARKERS.iter().any(|name| fs::symlink_metadata(path::join(folder, name)).is_ok())
}

pub(super) fn is_too_wide(folder: &str, folders: &Folders) -> bool {
    world::project::is_too_wide(folder, folders.home.as_deref().map(path::from_native).as_deref())
}
