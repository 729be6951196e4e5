//! Which files a scan looks at.

use std::io;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};
use ignore::WalkBuilder;

use super::{Options, Unread, git};
use crate::model::{Platform, path};
use crate::world;

/// Folders of other people's files, even where nothing ignores them.
const FOREIGN_FOLDERS: [&str; 5] = [".git", ".hg", ".svn", ".jj", "node_modules"];

#[derive(Clone, Debug)]
pub(crate) enum Scanned {
    /// Files and folders; at least one.
    Paths(Vec<PathBuf>),
    Staged,
    /// A revision or range, as `git diff` takes it.
    Diff(String),
}

pub(super) struct ListedFile {
    /// The name in reports: as the user gave it, or as git does.
    pub shown: String,
    /// From the top of the repository; absolute for a file outside it.
    pub in_project: String,
    pub absolute: PathBuf,
    pub blob: Option<String>,
}

#[derive(Default)]
pub(super) struct Listing {
    pub files: Vec<ListedFile>,
    pub gaps: Vec<Unread>,
}

impl Scanned {
    /// The top of the repository that the first path lies in. Outside any, it is the current folder
    /// if that holds the path, and otherwise the path's own.
    pub(super) fn root(&self, cwd: &Path) -> PathBuf {
        let cwd = cwd.canonicalize().unwrap_or_else(|_| cwd.to_owned());
        let first = match self {
            Self::Paths(paths) => paths.iter().find_map(|path| resolved(path).ok()),
            _ => None,
        };
        let start = first.as_deref().unwrap_or(&cwd);
        let is_top = |folder: &&Path| world::is_top(&path::from_native(folder));
        let top = start.ancestors().find(is_top).or_else(|| start.starts_with(&cwd).then_some(&cwd));
        top.or_else(|| start.ancestors().find(|folder| folder.is_dir())).unwrap_or(&cwd).to_owned()
    }
}

impl Listing {
    pub(crate) fn new(target: &Scanned, root: &Path, options: &Options) -> Result<Self, String> {
        let mut listing = Self::default();
        let filter = Filter { include: glob_set(&options.include)?, exclude: glob_set(&options.exclude)? };
        match target {
            Scanned::Paths(paths) => paths.iter().for_each(|path| listing.add_path(path, root, &filter)),
            Scanned::Staged => listing.add_changes(root, &["--cached"])?,
            Scanned::Diff(range) => listing.add_changes(root, &["--end-of-options", range])?,
        }
        listing.files.retain(|file| filter.keeps(&file.in_project) && !filter.excludes(&file.shown));
        listing.files.sort_by(|one, other| one.absolute.cmp(&other.absolute));
        listing.files.dedup_by(|one, other| one.absolute == other.absolute);
        Ok(listing)
    }

    fn add_path(&mut self, given: &Path, root: &Path, filter: &Filter) {
        let top = match resolved(given) {
            Ok(top) => top,
            Err(error) => {
                return self.gaps.push(Unread::new(&path::from_native(given), format!("cannot be read: {error}")));
            }
        };
        let candidate = |absolute: &Path| {
            let below = absolute.strip_prefix(&top).unwrap_or(absolute);
            let shown: PathBuf = given.join(below).components().skip_while(|part| part.as_os_str() == ".").collect();
            let in_project = path::from_native(absolute.strip_prefix(root).unwrap_or(absolute));
            ListedFile { shown: path::from_native(&shown), in_project, absolute: absolute.to_owned(), blob: None }
        };
        if !top.is_dir() {
            return self.files.push(candidate(&top));
        }
        let mut walk = WalkBuilder::new(&top);
        // Outside a repository a `.gitignore` still counts, but not one above the folder.
        let in_repository = world::is_top(&path::from_native(root));
        walk.hidden(false).require_git(in_repository).parents(in_repository).git_global(false);
        walk.filter_entry(|entry| !FOREIGN_FOLDERS.iter().any(|name| entry.file_name() == *name));
        for entry in walk.build() {
            match entry {
                Ok(entry) if entry.file_type().is_some_and(|kind| kind.is_file()) => {
                    self.files.push(candidate(entry.path()))
                }
                Ok(_) => {}
                Err(error) => {
                    let folder = candidate(failed_path(&error).unwrap_or(&top));
                    let cause = error.io_error().map_or_else(|| error.to_string(), |cause| cause.kind().to_string());
                    if !filter.excludes(&format!("{}/", folder.in_project)) {
                        self.gaps.push(Unread::new(&folder.shown, format!("cannot be read: {cause}")));
                    }
                }
            }
        }
    }

    fn add_changes(&mut self, root: &Path, which: &[&str]) -> Result<(), String> {
        for git::ChangedFile { path, blob } in git::changes(root, which)? {
            let name = path::from_native(&path);
            self.files.push(ListedFile { shown: name.clone(), in_project: name, absolute: root.join(path), blob });
        }
        Ok(())
    }

    /// The sorted paths of all the repository's files. Outside one, the folder may be a whole home, so only these.
    pub(crate) fn whole_project(&self, root: &Path) -> Vec<String> {
        let mut rest = Self::default();
        if world::is_top(&path::from_native(root)) {
            rest.add_path(root, root, &Filter::default());
        }
        let mut files: Vec<String> = self.files.iter().chain(&rest.files).map(|file| file.in_project.clone()).collect();
        files.sort_unstable();
        files.dedup();
        files
    }
}

/// The absolute path. A link to a file keeps its own name, which may be what tells its format.
fn resolved(given: &Path) -> io::Result<PathBuf> {
    let real = given.canonicalize()?;
    match (given.parent(), given.file_name()) {
        (Some(folder), Some(name)) if !real.is_dir() => Ok(Path::new(".").join(folder).canonicalize()?.join(name)),
        _ => Ok(real),
    }
}

fn failed_path(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => failed_path(err),
        _ => None,
    }
}

#[derive(Default)]
struct Filter {
    include: GlobSet,
    exclude: GlobSet,
}

impl Filter {
    fn keeps(&self, file: &str) -> bool {
        (self.include.is_empty() || self.include.is_match(file)) && !self.excludes(file)
    }

    fn excludes(&self, file: &str) -> bool {
        self.exclude.is_match(file)
    }
}

/// A glob that names a folder takes all that is in it, and one without a `/` applies at any depth.
fn glob_set(globs: &[String]) -> Result<GlobSet, String> {
    let mut set = GlobSet::builder();
    for glob in globs {
        let with_slashes = path::from_native(glob.as_ref());
        let bare = with_slashes.trim_start_matches("./").trim_end_matches('/');
        let placed = if bare.contains('/') { bare.trim_start_matches('/').to_owned() } else { format!("**/{bare}") };
        for form in [format!("{placed}/**"), placed] {
            let built = GlobBuilder::new(&form).case_insensitive(Platform::HERE.ignores_case()).build();
            set.add(built.map_err(|error| format!("the glob {glob} is not valid: {}", error.kind()))?);
        }
    }
    set.build().map_err(|error| error.to_string())
}
