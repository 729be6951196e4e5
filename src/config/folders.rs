//! Where dcg keeps its own files.

use std::fs::{DirBuilder, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use etcetera::base_strategy::Xdg;

pub(crate) const CONFIG_FILE: &str = "config.toml";
pub(crate) const ALLOWLIST_FILE: &str = "allowlist.toml";
/// Relative to the project, as are the next three.
pub(crate) const PROJECT_CONFIG: &str = ".dcg.toml";
pub(crate) const PROJECT_FOLDER: &str = ".dcg";
pub(crate) const PROJECT_PACKS: &str = ".dcg/packs";
pub(crate) const PROJECT_ALLOWLIST: &str = ".dcg/allowlist.toml";

/// None of these need exist. Without a home folder there is no user config and no state.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    pub home: Option<PathBuf>,
    /// Holds the user's config, allowlist and packs, and by default history and grants.
    pub config: Option<PathBuf>,
    /// Holds snapshots, the record of trusted projects, and parsed settings.
    pub state: Option<PathBuf>,
    /// `/etc/dcg`, or `%ProgramData%\dcg`.
    pub system: PathBuf,
}

impl Folders {
    pub(crate) fn locate() -> Self {
        let system = match std::env::var_os("ProgramData") {
            Some(folder) if cfg!(windows) => Path::new(&folder).join("dcg"),
            _ => PathBuf::from("/etc/dcg"),
        };
        let Ok(xdg) = Xdg::new() else { return Self { system, ..Self::default() } };
        Self {
            home: Some(xdg.home_dir().to_owned()),
            config: Some(holder_of(CONFIG_FILE, &xdg).unwrap_or_else(|| xdg.config_dir().join("dcg"))),
            state: xdg.state_dir().map(|state| state.join("dcg")),
            system,
        }
    }

    pub(crate) fn user_config(&self) -> Option<PathBuf> {
        Some(self.config.as_ref()?.join(CONFIG_FILE))
    }

    pub(crate) fn user_allowlist(&self) -> Option<PathBuf> {
        let config = self.config.clone()?;
        Some(holder_of(ALLOWLIST_FILE, &Xdg::new().ok()?).unwrap_or(config).join(ALLOWLIST_FILE))
    }
}

/// Makes a folder, with those above it, that only its user can read.
pub(crate) fn create_private(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// A write past `ulimit -f` raises a signal that would end the hook before it had answered, and
/// hosts run the command then. With a handler, the write fails as it does on a full disk.
pub(crate) fn survive_size_limit() {
    #[cfg(unix)]
    {
        static HANDLED: std::sync::Once = std::sync::Once::new();
        HANDLED.call_once(|| drop(signal_hook::flag::register(libc::SIGXFSZ, std::sync::Arc::default())));
    }
}

/// The first of the user's possible config folders that holds the file.
fn holder_of(file: &str, xdg: &Xdg) -> Option<PathBuf> {
    let mut folders = vec![xdg.config_dir(), xdg.home_dir().join(".config")];
    if cfg!(target_os = "macos") {
        folders.push(xdg.home_dir().join("Library/Application Support"));
    } else if cfg!(windows) {
        folders.extend(std::env::var_os("APPDATA").map(PathBuf::from));
    }
    folders.dedup();
    let is_only_choice = folders.len() == 1;
    folders.into_iter().map(|folder| folder.join("dcg")).find(|folder| is_only_choice || folder.join(file).exists())
}

/// Makes git ignore a folder of dcg's own. A home may be a repository, and nothing that dcg keeps may be committed.
pub(crate) fn hide_from_git(folder: &Path) -> io::Result<()> {
    let ignore = folder.join(".gitignore");
    if ignore.symlink_metadata().is_ok_and(|found| found.len() > 0) {
        return Ok(());
    }
    create_private(folder)?;
    survive_size_limit();
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(true).open(ignore)?.write_all(b"*\n")
}
