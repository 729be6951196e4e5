//! How much a delete takes, by its path alone.

use super::location::{HOME, Location};
use super::reviewed::Reviewed;
use crate::model::{mark, path};
use crate::packs::names::ReviewList;
use crate::packs::places;

/// The folders at the top that a pattern such as `/v*` is tried on.
const TOP_FOLDERS: [&str; 8] = ["bin", "boot", "etc", "home", "lib", "opt", "usr", "var"];

/// What a delete takes whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Whole {
    /// The root, a system folder, a home, or a folder that many programs share.
    Machine,
    /// The folder that the file starts in, one above it, or the project's history.
    Project,
}

impl Location {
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
