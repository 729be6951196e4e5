//! The places that a reviewed path may name.

use super::listed;
use crate::model::{Segment, mark, path};
use crate::packs::names::{PathsList, ReviewList};
use crate::packs::places;

/// A home folder whose name is not known. It reads like a top-level folder.
pub(crate) const HOME: &str = "/~";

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

    pub(crate) fn is_listed(&self, list: ReviewList) -> bool {
        listed(list, self.folder().strip_prefix('/').filter(|rest| rest.starts_with('~')).unwrap_or(self.folder()))
    }

    pub(crate) fn is_scratch(&self) -> bool {
        places::is_in_temp(&self.place)
            || places::listed(PathsList::Temp, &self.place)
            || self.is_listed(ReviewList::Rebuildable)
    }
}

/// Whether a path component takes everything in its folder.
pub(crate) fn is_everything(component: &str) -> bool {
    let is_wide = |character: char| character == mark::ANY || mark::is_descent(character);
    component.contains(is_wide) && component.chars().all(|character| character == '.' || is_wide(character))
}
