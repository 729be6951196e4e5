//! Where dcg keeps its own files.

use std::path::PathBuf;

use etcetera::BaseStrategy;

/// None of these need exist. Without a home folder there is no user config and no state.
#[derive(Clone, Debug, Default)]
pub struct Folders {
    pub home: Option<PathBuf>,
    /// Holds the user's `config.toml`, `allowlist.toml` and `packs/`.
    pub config: Option<PathBuf>,
    /// Holds history, grants, snapshots and the record of trusted projects.
    pub state: Option<PathBuf>,
    /// `/etc/dcg`, or `%ProgramData%\dcg`.
    pub system: PathBuf,
}

impl Folders {
    pub fn locate() -> Self {
        let xdg = etcetera::base_strategy::Xdg::new().ok();
        Self {
            home: xdg.as_ref().map(|xdg| xdg.home_dir().to_owned()),
            config: xdg.as_ref().map(|xdg| xdg.config_dir().join("dcg")),
            state: xdg.and_then(|xdg| xdg.state_dir()).map(|state| state.join("dcg")),
            system: PathBuf::from("/etc/dcg"),
        }
    }
}
