//! Files and environment to resolved settings.

mod agent;
mod folders;
mod problem;
mod settings;

use std::path::PathBuf;

pub use agent::{Agent, Detection, TrustLevel};
pub use folders::Folders;
pub use problem::Problem;
pub use settings::*;

/// What the caller knows before any file is read.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// The folder whose project config applies, as path text.
    pub cwd: String,
    /// From `--agent`.
    pub agent_flag: Option<String>,
    /// The agent that the hook's payload gave away.
    pub agent_from_payload: Option<&'static str>,
    /// From `--config`: replaces every layer.
    pub config_file: Option<PathBuf>,
    /// From `--with-packs`.
    pub extra_packs: Vec<String>,
    /// Obey the project's files without a record of trust, as `scan` does.
    pub trust_project: bool,
}

pub fn load(context: &Context) -> Settings {
    let mut settings = Settings { folders: Folders::locate(), ..Settings::default() };
    settings.packs.enabled.clone_from(&context.extra_packs);
    settings
}

/// Every problem, including those of files that the hook reads only once a rule has matched.
pub fn check(settings: &Settings) -> Vec<Problem> {
    settings.problems.clone()
}
