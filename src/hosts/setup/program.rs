//! The path by which a hook names dcg. It must outlive an upgrade and a cleared cache.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use atomic_write_file::AtomicWriteFile;

use super::Places;
use crate::model::path;

/// How a project's file names dcg, since each clone finds it elsewhere.
pub(crate) const ON_PATH: &str = "dcg";

/// Folders that are emptied or rebuilt as a matter of course, in lower case.
const PASSING: [&str; 8] = [".cache", "cache", "caches", "_npx", ".venv", "venv", ".tox", "downloads"];
/// What Scoop and mise call the link that they keep beside a program's versions.
const NEWEST: [&str; 2] = ["current", "latest"];

impl Places {
    /// The running binary's own path if that lasts, else a link to it that does, else the place for a copy.
    pub(crate) fn lasting_program(&self) -> PathBuf {
        let real = self.running.canonicalize().unwrap_or_else(|_| self.running.clone());
        let is_same = |name: &PathBuf| name.canonicalize().is_ok_and(|target| target == real);
        let mut names = [self.running.clone()].into_iter().chain(managers_links(&real)).chain(on_path());
        let lasting = names.find(|name| is_same(name) && !names_version(name) && !self.is_passing(name));
        lasting.filter(|_| !self.is_passing(&real)).unwrap_or_else(|| self.copy())
    }

    /// Where dcg keeps a copy of a binary that will not stay where it is.
    pub(crate) fn copy(&self) -> PathBuf {
        self.moved("XDG_DATA_HOME", ".local/share").join("dcg/bin").join(file_name())
    }

    pub(crate) fn runs_copy(&self) -> bool {
        self.program == path::from_native(&self.copy()) && self.running != self.copy()
    }

    pub(super) fn copy_is_due(&self) -> bool {
        self.runs_copy() && fs::read(self.copy()).ok() != fs::read(&self.running).ok()
    }

    /// In one step, since a hook may start it at any moment.
    pub(crate) fn renew_copy(&self) -> io::Result<()> {
        if !self.copy_is_due() {
            return Ok(());
        }
        let copy = self.copy();
        fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
        let (mut source, mut target) = (File::open(&self.running)?, AtomicWriteFile::open(&copy)?);
        io::copy(&mut source, &mut target)?;
        target.set_permissions(source.metadata()?.permissions())?;
        target.commit()
    }

    /// A folder that also holds the home folder lasts as long as the hook's own file.
    fn is_passing(&self, file: &Path) -> bool {
        let named = [env::temp_dir(), self.moved("XDG_CACHE_HOME", ".cache"), self.project.join("node_modules")];
        let named: Vec<PathBuf> = named.iter().flat_map(|folder| folder.canonicalize()).collect();
        let home = self.home.canonicalize().unwrap_or_else(|_| self.home.clone());
        let folders = file.ancestors().skip(1).flat_map(Path::canonicalize);
        folders.filter(|folder| !home.starts_with(folder)).any(|folder| {
            let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            // uv also tags the environment of an installed tool.
            let is_tagged = folder.join("CACHEDIR.TAG").exists() && !folder.join("pyvenv.cfg").exists();
            is_tagged || PASSING.contains(&name.as_str()) || named.contains(&folder)
        })
    }
}

/// Each `dcg` that a shell would find. A relative folder would mean one of the project's.
pub(super) fn on_path() -> Vec<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&folders).filter(|folder| folder.is_absolute());
    let names = [file_name(), format!("{ON_PATH}.cmd")];
    folders.flat_map(|folder| names.clone().map(|name| folder.join(name))).filter(|file| file.is_file()).collect()
}

fn file_name() -> String {
    [ON_PATH, env::consts::EXE_SUFFIX].concat()
}

/// Whether an upgrade would put the binary elsewhere.
fn names_version(file: &Path) -> bool {
    file.iter().any(|name| name == "Cellar" || name.to_string_lossy().contains(env!("CARGO_PKG_VERSION")))
}

/// The paths by which package managers reach whichever version is installed.
fn managers_links(file: &Path) -> Vec<PathBuf> {
    let mut links = Vec::new();
    for version in file.ancestors().skip(1) {
        let (Some(package), Ok(rest)) = (version.parent(), file.strip_prefix(version)) else { continue };
        links.extend(NEWEST.map(|name| package.join(name).join(rest)));
        if let Some(cellar) = package.parent().filter(|folder| folder.ends_with("Cellar")) {
            links.push(cellar.with_file_name("opt").join(package.file_name().unwrap_or_default()).join(rest));
        }
    }
    links
}
