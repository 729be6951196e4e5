//! How much a delete takes, by its path alone.

use super::listed;
use super::reviewed::Reviewed;
use crate::model::{Segment, mark, path};
use crate::packs::names::{PathsList, ReviewList};
use crate::packs::places;

/// The folders at the top that a pattern such as `/v*` is tried on.
const TOP_FOLDERS: [&str; 8] = ["bin", "boot", "etc", "home", "lib", "opt", "usr", "var"];
/// A home folder whose name is not known. It reads like a top-level folder.
pub(crate) const HOME: &str = "/~";

/// What a delete takes whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whole {
    /// The root, a system folder, a home, or a folder that many programs share.
    Machine,
    /// The folder that the file starts in, one above it, or the project's history.
    Project,
}

/// One place that a path may name.
pub(crate) struct Location {
    /// Absolute and normal, with [`HOME`] for a home folder.
    pub place: String,
}

impl Location {
    /// One for each folder that the segment may run in.
    pub(crate) fn all(text: &str, segment: &Segment) -> Vec<Self> {
        let folders = if path::is_absolute(text) { &segment.cwd[..1] } else { &segment.cwd };
        folders.iter().map(|folder| Self::at(&path::normalize(&path::join(folder, text)))).collect()
    }

    pub(crate) fn at(place: &str) -> Self {
        let home = places::homes_around(place).find(|folder| !folder.contains(mark::is_wildcard));
        let home = home.or(path::is_within(place, "/root").then_some("/root"));
        Self { place: home.map_or_else(|| place.to_owned(), |home| format!("{HOME}{}", &place[home.len()..])) }
    }

    /// The place without the wildcards at its end that take everything.
    pub(crate) fn folder(&self) -> &str {
        path::ancestors(&self.place).find(|part| !is_everything(path::name(part))).unwrap_or(&self.place)
    }

    pub(crate) fn is_unknown(&self) -> bool {
        self.place.contains([mark::UNKNOWN, mark::LISTED, mark::FRESH, mark::UNSET_TEMP])
    }

    pub(crate) fn whole(&self, script: &Reviewed<'_>) -> Option<Whole> {
        let folder = self.folder();
        let fits_a_top_folder =
            || path::parent(folder) == Some("/") && TOP_FOLDERS.iter().any(|name| mark::fits(&folder[1..], name));
        let is_machines = || {
            folder == HOME
                || places::is_vital(folder)
                || self.is_listed(ReviewList::SharedFolders)
                || fits_a_top_folder()
        };
        if self.is_unknown() || self.is_listed(ReviewList::Rebuildable) {
            None
        } else if is_machines() {
            Some(Whole::Machine)
        } else {
            (path::is_within(&script.facts.request.cwd, folder) || folder == path::join(&script.top, ".git"))
                .then_some(Whole::Project)
        }
    }

    pub(crate) fn is_listed(&self, list: ReviewList) -> bool {
        listed(list, self.folder().strip_prefix('/').filter(|rest| rest.starts_with('~')).unwrap_or(self.folder()))
    }

    pub(crate) fn is_scratch(&self) -> bool {
        places::is_in_temp(&self.place)
            || places::listed(PathsList::Temp, &self.place)
            || self.is_listed(ReviewList::Rebuildable)
    }

    /// As its reader would write it.
    pub(crate) fn shown(&self, script: &Reviewed<'_>) -> String {
        match path::relative(&self.place, &script.top) {
            Some("") => "the whole project".to_owned(),
            Some(rest) => mark::display(&format!("./{rest}")).into_owned(),
            None if path::is_within(&script.top, self.folder()) && self.folder() != "/" => {
                "the folders around the project".to_owned()
            }
            None => {
                mark::display(self.place.strip_prefix('/').filter(|rest| rest.starts_with('~')).unwrap_or(&self.place))
                    .into_owned()
            }
        }
    }
}

/// Whether a path component takes everything in its folder.
pub(crate) fn is_everything(component: &str) -> bool {
    let is_wide = |character: char| character == mark::ANY || mark::is_descent(character);
    component.contains(is_wide) && component.chars().all(|character| character == '.' || is_wide(character))
}
