//! Files and environment to resolved settings.

use std::path::PathBuf;

use crate::model::Limits;
use crate::packs::Selection;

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

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub packs: Selection,
    pub limits: Limits,
    /// What was wrong with the files. Every valid part still applies.
    pub problems: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub message: String,
}

impl std::fmt::Display for Problem {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.message)
    }
}

pub fn load(context: &Context) -> Settings {
    let mut settings = Settings::default();
    settings.packs.enabled.clone_from(&context.extra_packs);
    settings
}
