//! Git's ignore rules. Each folder's file is read when a path below it is first asked about.

use std::cell::RefCell;
use std::collections::HashMap;

use gix_ignore::glob::pattern::Case;
use gix_ignore::glob::wildmatch::Mode;

use super::{disk, git_config};
use crate::model::path;

const LARGEST_FILE: usize = 1 << 20;

pub(crate) struct Ignore {
    top: String,
    case: Case,
    /// The user's file, then `info/exclude`.
    everywhere: Patterns,
    by_folder: RefCell<HashMap<String, Patterns>>,
}

impl Ignore {
    pub(crate) fn new(top: &str, common_dir: &str, config: &gix_config::File) -> Self {
        let of_user = git_config::excludes_file(config).map(|file| path::join(top, &path::from_native(&file)));
        let files = of_user.into_iter().chain([format!("{common_dir}/info/exclude")]);
        Self {
            top: top.to_owned(),
            case: if git_config::flag(config, "core.ignoreCase") == Some(true) { Case::Fold } else { Case::Sensitive },
            everywhere: Patterns(files.flat_map(|file| Patterns::read(&file).0).collect()),
            by_folder: RefCell::default(),
        }
    }

    /// Whether the path, relative to the top, is ignored. Nothing in an ignored folder can be let back in.
    pub(crate) fn covers(&self, relative: &str, is_folder: bool) -> bool {
        relative.match_indices('/').any(|(slash, _)| self.names(&relative[..slash], true))
            || (!relative.is_empty() && self.names(relative, is_folder))
    }

    /// Whether the rules ignore this very entry, whatever they say of the folders above it.
    fn names(&self, relative: &str, is_folder: bool) -> bool {
        let mut by_folder = self.by_folder.borrow_mut();
        let mut innermost_first = relative.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
        let nearest = innermost_first.find_map(|start| {
            let (folder, rest) = relative.split_at(start);
            let read = || Patterns::read(&format!("{}/{folder}.gitignore", self.top));
            by_folder.entry(folder.to_owned()).or_insert_with(read).ignores(rest, is_folder, self.case)
        });
        nearest.or_else(|| self.everywhere.ignores(relative, is_folder, self.case)).unwrap_or(false)
    }
}

/// Lines as a `.gitignore` has them.
pub(crate) struct Patterns(Vec<gix_ignore::glob::Pattern>);

impl Patterns {
    pub(crate) fn of(lines: &[String]) -> Self {
        Self::parse(lines.join("\n").as_bytes())
    }

    /// Whether they name a relative path, or a folder above it.
    pub(crate) fn covers(&self, relative: &str, is_folder: bool) -> bool {
        let mut folders = relative.match_indices('/').map(|(slash, _)| (&relative[..slash], true));
        let names = |(level, is_folder)| self.ignores(level, is_folder, Case::Sensitive) == Some(true);
        !self.0.is_empty() && (folders.any(names) || names((relative, is_folder)))
    }

    fn read(file: &str) -> Self {
        Self::parse(&disk::bytes(file, LARGEST_FILE).unwrap_or_default())
    }

    fn parse(bytes: &[u8]) -> Self {
        Self(gix_ignore::parse(bytes, false).map(|(pattern, ..)| pattern).collect())
    }

    /// What the last pattern that fits says.
    fn ignores(&self, relative: &str, is_folder: bool, case: Case) -> Option<bool> {
        let name_start = relative.rfind('/').map(|slash| slash + 1);
        let mode = Mode::NO_MATCH_SLASH_LITERAL;
        let mut last_first = self.0.iter().rev();
        last_first
            .find(|pattern| {
                pattern.matches_repo_relative_path(relative.into(), name_start, Some(is_folder), case, mode)
            })
            .map(|pattern| !pattern.is_negative())
    }
}
