//! What a path's name alone says about it, by the lists in `grammars/names/paths.yaml`.

use super::names::PathsList;
use crate::model::{mark, path};

/// The levels of `/System/Volumes/Data/Users/ann`.
const DEEPEST_HOME: usize = 5;

/// Whether the text fits one of the patterns in a list. A wildcard in the text reads as it was typed.
pub(crate) fn listed(list: PathsList, text: &str) -> bool {
    list.holds(path::usual_name(&mark::display(text)))
}

pub(crate) fn is_secret(file: &str) -> bool {
    let name = path::name(file);
    (listed(PathsList::SecretNames, name) || listed(PathsList::SecretPlaces, file))
        && !listed(PathsList::PublicNames, name)
}

pub(crate) fn is_database(file: &str) -> bool {
    let name = path::name(file);
    listed(PathsList::DatabaseNames, name) && !listed(PathsList::ScratchDatabaseNames, name)
}

pub(crate) fn is_home(folder: &str) -> bool {
    path::parent(path::usual_name(folder)).is_some_and(|parent| PathsList::HomeParents.holds(parent))
}

/// The homes that hold a path, or are it. None lies deep, so only the top levels are tried.
pub(crate) fn homes_around(place: &str) -> impl Iterator<Item = &str> {
    let too_deep = place.bytes().enumerate().filter(|(_, byte)| *byte == b'/').nth(DEEPEST_HOME);
    path::ancestors(too_deep.map_or(place, |(at, _)| &place[..at])).filter(|folder| is_home(folder))
}

/// `/`, a drive, a top-level system folder, or somebody's home.
pub(crate) fn is_vital(folder: &str) -> bool {
    let on_drive = folder
        .get(path::drive_len(folder)..)
        .filter(|_| path::drive_len(folder) > 0)
        .map(|rest| rest.trim_matches('/'));
    listed(PathsList::Vital, folder)
        || is_home(folder)
        || on_drive.is_some_and(|rest| rest.is_empty() || listed(PathsList::WindowsVitalNames, rest))
}

pub(crate) fn is_in_dependencies(file: &str) -> bool {
    file.split('/').any(|name| listed(PathsList::DependencyNames, name))
}

/// Whether a file outside the project belongs to an installed program.
pub(crate) fn is_installed(file: &str, home: &str) -> bool {
    let in_dot_folder = path::relative(file, home).is_some_and(|rest| rest.starts_with('.'));
    listed(PathsList::Installed, file) || in_dot_folder || is_in_dependencies(file)
}

pub(crate) fn is_in_temp(place: &str) -> bool {
    path::ancestors(place).skip(1).any(|folder| listed(PathsList::Temp, folder))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_home_is_found_under_its_longest_name() {
        let found = super::homes_around("/System/Volumes/Data/Users/ann/.zshrc").next();
        assert_eq!(found, Some("/System/Volumes/Data/Users/ann"));
    }
}
