//! Files and environment to resolved settings.

mod agent;
pub(crate) mod allowlist;
mod cache;
mod check;
mod defaults;
mod document;
pub(crate) mod files;
pub(crate) mod folders;
mod guarded;
mod loader;
mod markers;
mod overrides;
mod policy;
mod problem;
mod projects;
mod settings;
pub(crate) mod time;
pub(crate) mod trust;

use std::path::PathBuf;

pub(crate) use agent::{Agent, Detection, TrustLevel, canonical as agent_name};
pub(crate) use cache::leave_cache_as_it_is;
pub(crate) use check::check;
pub(crate) use defaults::defaults;
pub(crate) use document::is_set;
pub(crate) use folders::Folders;
pub(crate) use guarded::GUARD;
pub(crate) use loader::load;
pub(crate) use policy::{Modes, Policy, implied_mode, rule_id};
pub(crate) use problem::{Problem, ProblemKind, hint};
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
    /// A proposed config, which goes on top of every file and variable.
    pub proposed_file: Option<PathBuf>,
    /// From `--with-packs`.
    pub extra_packs: Vec<String>,
    /// From `--heredoc-scan` or `--no-heredoc-scan`.
    pub heredoc: Option<bool>,
    /// From `--heredoc-languages`.
    pub heredoc_languages: Option<Vec<String>>,
    /// Obey the project's files without a record of trust, as `scan` does.
    pub trust_project: bool,
}
