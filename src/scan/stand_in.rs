//! The scanned project as the analysis sees it. It always lies at the same place, on a machine about which nothing is
//! known, so neither the checkout's folder nor its state changes a result.

use std::path::Path;

use jiff::Timestamp;

use crate::config::Settings;
use crate::config::allowlist::{Entry, Selector};
use crate::model::{Place, path};
use crate::world::World;

/// Deep enough that `../..` is no system folder, and short, since it starts most paths.
pub(super) const TOP: &str = "/_1/_2/_3/_4/_top";

/// The world of one scanned file.
pub(super) struct StandIn<'a> {
    /// The path from the top, and the text, of the script that the file means by a path.
    pub find: &'a dyn Fn(&str) -> Option<(&'a str, String)>,
}

impl World for StandIn<'_> {
    fn work_tree(&self, place: &str) -> Option<String> {
        path::is_within(place, TOP).then(|| TOP.to_owned())
    }

    fn sourced_script(&self, written: &str) -> Option<(String, String)> {
        (self.find)(written).map(|(file, text)| (path::join(TOP, file), text))
    }
}

/// Makes the exceptions that hold in some of the checkout's folders hold in those of the stand-in.
pub(super) fn move_exceptions(settings: &mut Settings, root: &Path) {
    let root = path::from_native(root);
    let mut entries: Vec<_> = settings.exceptions_in_force(Timestamp::now()).into_iter().cloned().collect();
    let moved = |glob: &String| match path::relative(glob, &root) {
        _ if Entry::covers(glob, &Place::new(&root)) => Some(TOP.to_owned()),
        inside => Some(path::normalize(&path::join(TOP, inside?))),
    };
    for entry in &mut entries {
        entry.paths.extend(Vec::from_iter(entry.paths.iter().filter_map(moved)));
        if let Selector::Folder(folder) = &mut entry.selector {
            *folder = moved(folder).unwrap_or_else(|| folder.clone());
        }
    }
    settings.exceptions.keep_only(entries);
}
