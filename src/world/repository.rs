//! One git work tree, read in-process: no lock is taken and nothing that it configures can run.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

use bstr::BString;
use gix_index::Entry;
use gix_index::entry::Stage;

use super::ignore::Ignore;
use super::{Kind, Tracking, disk, git_config};
use crate::model::{path, text};

pub struct Repository {
    pub top: String,
    pub git_dir: String,
    /// What linked worktrees share: objects, branches and configuration.
    pub common_dir: String,
    config: OnceCell<gix_config::File>,
    index: OnceCell<Option<gix_index::File>>,
    ignore: OnceCell<Ignore>,
    refs: OnceCell<gix_ref::file::Store>,
    objects: OnceCell<Option<gix_odb::Handle>>,
    pub(super) listed_refs: OnceCell<Option<Refs>>,
    pub(super) staged: OnceCell<Option<BTreeSet<BString>>>,
}

/// The innermost folder at or above the path that has a `.git`. As git, it does not go up into a ceiling.
pub(crate) fn find_top(path: &str) -> Option<&str> {
    disk::native(path)?;
    let ceilings = env::var_os("GIT_CEILING_DIRECTORIES").unwrap_or_default();
    let is_ceiling = |folder: &str| folder != path && env::split_paths(&ceilings).any(|it| it == Path::new(folder));
    path::ancestors(path).take_while(|folder| !is_ceiling(folder)).find(|folder| is_top(folder))
}

pub(crate) fn is_top(folder: &str) -> bool {
    let marker = format!("{folder}/.git");
    fs::metadata(&marker).is_ok_and(|found| found.is_file() || fs::symlink_metadata(marker + "/HEAD").is_ok())
}

/// The folder that a one-line file such as `.git` or `commondir` points to.
pub(super) fn pointer(folder: &str, file: &str, prefix: &str) -> Option<String> {
    let bytes = disk::bytes(&format!("{folder}/{file}"), 4096)?;
    disk::real_path(&path::join(folder, text::decode(&bytes).strip_prefix(prefix)?.trim()))
}

impl Repository {
    pub(crate) fn at(top: &str) -> Self {
        let git_dir = pointer(top, ".git", "gitdir:").unwrap_or_else(|| path::join(top, ".git"));
        Self {
            top: top.to_owned(),
            common_dir: pointer(&git_dir, "commondir", "").unwrap_or_else(|| git_dir.clone()),
            git_dir,
            config: OnceCell::new(),
            index: OnceCell::new(),
            ignore: OnceCell::new(),
            refs: OnceCell::new(),
            objects: OnceCell::new(),
            listed_refs: OnceCell::new(),
            staged: OnceCell::new(),
        }
    }

    pub(crate) fn absolute(&self, relative: &str) -> String {
        if relative.is_empty() { self.top.clone() } else { format!("{}/{relative}", self.top.trim_end_matches('/')) }
    }

    /// Whether deleting the work tree leaves its commits where they are.
    pub(crate) fn keeps_history_elsewhere(&self) -> bool {
        !path::is_within(&self.common_dir, &self.top)
    }

    pub(crate) fn config(&self) -> &gix_config::File {
        self.config.get_or_init(|| {
            // The ref store needs the hash kind, which is in the configuration.
            let head = disk::bytes(&format!("{}/HEAD", self.git_dir), 4096).unwrap_or_default();
            let head = text::decode(&head);
            let branch = head.strip_prefix("ref:").and_then(|name| name.trim().try_into().ok());
            git_config::load(Some(&git_config::IncludeContext {
                git_dir: &self.git_dir,
                common_dir: &self.common_dir,
                branch,
            }))
        })
    }

    pub(crate) fn hash_kind(&self) -> gix_hash::Kind {
        let format = self.config().string("extensions.objectFormat");
        if format.is_some_and(|name| name == "sha256") { gix_hash::Kind::Sha256 } else { gix_hash::Kind::Sha1 }
    }

    pub(crate) fn index(&self) -> Option<&gix_index::File> {
        let load = || {
            let file = format!("{}/index", self.git_dir);
            disk::kind(&file).filter(|kind| *kind != Kind::Special)?;
            let options = gix_index::decode::Options { thread_limit: Some(1), ..Default::default() };
            gix_index::File::at_or_default(file, self.hash_kind(), true, options).ok()
        };
        self.index.get_or_init(load).as_ref()
    }

    /// Whether git's rules ignore the path, which is not looked for in the index.
    pub(crate) fn ignores(&self, relative: &str, is_folder: bool) -> bool {
        !path::is_within(relative, ".git") && self.ignore().covers(relative, is_folder)
    }

    fn ignore(&self) -> &Ignore {
        self.ignore.get_or_init(|| Ignore::new(&self.top, &self.common_dir, self.config()))
    }

    /// `None` where refs are kept in a reftable, which gix-ref cannot read.
    pub(super) fn ref_store(&self) -> Option<&gix_ref::file::Store> {
        if self.config().string("extensions.refStorage").is_some_and(|storage| storage != "files") {
            return None;
        }
        Some(self.refs.get_or_init(|| {
            let (own, shared) = (self.git_dir.as_str().into(), self.common_dir.as_str().into());
            if own == shared {
                gix_ref::file::Store::at(own, self.hash_kind())
            } else {
                gix_ref::file::Store::for_linked_worktree(own, shared, self.hash_kind())
            }
        }))
    }

    pub(crate) fn objects(&self) -> Option<&gix_odb::Handle> {
        self.objects.get_or_init(|| gix_odb::at(format!("{}/objects", self.common_dir), self.hash_kind()).ok()).as_ref()
    }

    /// The index entries at or below a relative path, with their paths.
    pub(crate) fn tracked(&self, relative: &str) -> Option<impl Iterator<Item = (&[u8], &Entry)> + use<'_>> {
        let index = self.index()?;
        let all = index.entries();
        // Entries are sorted by their bytes, and `0` is the byte after `/`.
        let from = |start: &str| all.partition_point(|entry| entry.path(index) < start);
        let (exact, below) = if relative.is_empty() {
            (0..0, 0..all.len())
        } else {
            (
                from(relative)..from(&format!("{relative}\0")),
                from(&format!("{relative}/"))..from(&format!("{relative}0")),
            )
        };
        Some(all.get(exact)?.iter().chain(all.get(below)?).map(move |entry| (&**entry.path(index), entry)))
    }

    pub(crate) fn tracking(&self, relative: &str) -> Option<Tracking> {
        let Some((name, entry)) = self.tracked(relative)?.next() else {
            let is_folder = matches!(disk::kind(&self.absolute(relative))?, Kind::Folder | Kind::Absent);
            return Some(if self.ignores(relative, is_folder) { Tracking::Ignored } else { Tracking::Untracked });
        };
        Some(if name != relative.as_bytes() || entry.mode.is_submodule() {
            Tracking::HoldsTracked
        } else if entry.stage() != Stage::Unconflicted {
            Tracking::Unmerged
        } else if self.differs_on_disk(relative, entry) || self.staged()?.contains(name) {
            Tracking::Modified
        } else {
            Tracking::Clean
        })
    }
}

/// By full name, `HEAD` included.
pub(crate) type Refs = std::collections::BTreeMap<String, gix_ref::Target>;
