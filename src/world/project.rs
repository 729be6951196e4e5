//! Which folders make up one project.

use super::repository::{self, Repository};
use super::{Kind, disk};
use crate::model::path;
use crate::packs::names::PathsList;
use crate::packs::places;

/// Every work tree of the repository at `top`, the main one first. They are one project.
pub(crate) fn worktrees(top: &str) -> Vec<String> {
    let common_dir = Repository::at(top).common_dir;
    let main = path::parent(&common_dir).filter(|_| path::name(&common_dir) == ".git");
    let registry = format!("{common_dir}/worktrees");
    let linked = disk::entries(&registry).unwrap_or_default().into_iter().filter_map(|(name, _)| {
        let pointer = repository::pointer(&format!("{registry}/{name}"), "gitdir", "")?;
        let linked = path::parent(&pointer).filter(|_| disk::kind(&pointer) == Some(Kind::File))?;
        (Repository::at(linked).common_dir == common_dir).then(|| linked.to_owned())
    });
    let mut tops: Vec<String> = main.map(str::to_owned).into_iter().chain(linked).collect();
    // A `.git` file alone proves nothing: anyone can write one that points at a trusted repository.
    let real = disk::real_path(top).unwrap_or_else(|| top.to_owned());
    if !tops.contains(&real) {
        tops = vec![real];
    }
    tops
}

/// The outermost work tree around a real folder, short of a home, the root or temp: a submodule or a nested
/// clone belongs to the project that holds it.
pub(crate) fn outermost_work_tree<'a>(folder: &'a str, home: Option<&str>) -> Option<&'a str> {
    path::ancestors(folder).take_while(|level| !is_too_wide(level, home)).filter(|it| repository::is_top(it)).last()
}

/// Whether a folder holds far more than any project: a home or one above it, a system folder, or temp itself.
pub(crate) fn is_too_wide(folder: &str, home: Option<&str>) -> bool {
    home.is_some_and(|home| path::is_within(home, folder))
        || places::is_vital(folder)
        || places::listed(PathsList::Temp, folder)
}
