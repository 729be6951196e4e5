//! Which of the project's scripts a path means. A script is often called from an unknown folder or inside an image,
//! so the end of the path counts.

use std::collections::HashMap;

use super::stand_in::TOP;
use crate::model::{mark, path};

/// Bats's `load` adds the first of these.
const IMPLIED_ENDINGS: [&str; 2] = ["", ".bash"];

/// The project's files by their names.
pub(super) struct Scripts<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Scripts<'a> {
    pub(crate) fn new(files: &'a [String]) -> Self {
        let mut by_name: HashMap<&str, Vec<&str>> = HashMap::new();
        files.iter().for_each(|file| by_name.entry(path::name(file)).or_default().push(file));
        Self(by_name)
    }

    /// The files that `user` may mean by an absolute path. `copies` are those that it puts into an image.
    pub(crate) fn meant_by(&self, written: &str, user: &str, copies: &[(String, String)]) -> Vec<&'a str> {
        let copied = copies.iter().rev().filter_map(|(from, to)| {
            let (rest, from) = (path::relative(written, to)?, mark::glob(from));
            let is_the_file = rest.is_empty() || mark::fits(path::name(&from), rest);
            let folder = if is_the_file && !rest.is_empty() { path::parent(&from).unwrap_or(".") } else { &from };
            Some(path::normalize(&format!("{TOP}/{}/{folder}/{rest}", path::parent(user).unwrap_or("."))))
        });
        let found = copied.chain([written.to_owned()]).map(|place| self.ending_like(&place, user));
        found.into_iter().find(|files| !files.is_empty()).unwrap_or_default()
    }

    fn ending_like(&self, place: &str, user: &str) -> Vec<&'a str> {
        let name = path::name(place);
        let is_pattern = name.contains(mark::is_wildcard);
        let candidates: Vec<&'a str> = if is_pattern {
            self.0.iter().filter(|(own, _)| mark::fits(name, own)).flat_map(|(_, files)| files).copied().collect()
        } else {
            IMPLIED_ENDINGS
                .iter()
                .filter_map(|ending| self.0.get(format!("{name}{ending}").as_str()))
                .flatten()
                .copied()
                .collect()
        };
        let folder = path::parent(place).unwrap_or_default();
        // `/tmp/install.sh` may as well be a download, so outside the project a folder's name has to agree too.
        let is_in_project = path::is_within(folder, TOP) || (folder.contains(mark::UNKNOWN) && !is_pattern);
        let closeness = |file: &str| {
            let own_folder = format!("{TOP}/{}", path::parent(file).unwrap_or_default());
            let agreeing = shared(own_folder.trim_end_matches('/').rsplit('/'), folder.rsplit('/'));
            let nearness = shared(file.split('/'), user.split('/'));
            (agreeing > 0 || (is_in_project && !is_pattern)).then_some((
                agreeing,
                nearness,
                usize::MAX - file.matches('/').count(),
            ))
        };
        let best = candidates.iter().filter(|file| **file != user).filter_map(|file| closeness(file)).max();
        candidates.into_iter().filter(|file| *file != user && best.is_some() && closeness(file) == best).collect()
    }
}

fn shared<'a>(one: impl Iterator<Item = &'a str>, other: impl Iterator<Item = &'a str>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}
