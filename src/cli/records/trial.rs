//! What `simulate` and `replay` share: a config to try, limits on the input, and how commands are shown.

use std::path::PathBuf;

use super::Done;
use super::rejudge::Judge;
use crate::cli::{ErrorCode, Failure, Globals, warn};
use crate::config::{self, Context};
use crate::scan::Redact;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Trial {
    /// A proposed config, tried on top of today's
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Try the proposed config in place of every layer
    #[arg(long, requires = "config")]
    replace: bool,
    /// Propose turning these packs on
    #[arg(long, value_name = "PACKS", value_delimiter = ',')]
    with_packs: Vec<String>,
    /// Fail at the first line that cannot be replayed
    #[arg(long)]
    pub strict: bool,
    /// Stop after so many lines
    #[arg(long, value_name = "N")]
    pub max_lines: Option<usize>,
    /// Stop after so many bytes
    #[arg(long, value_name = "N")]
    pub max_bytes: Option<usize>,
    /// Skip longer commands
    #[arg(long, value_name = "N")]
    pub max_command_bytes: Option<usize>,
    /// What to hide in the commands shown, besides secrets
    #[arg(long, default_value = "none", ignore_case = true)]
    redact: Redact,
    /// How many characters of a command to show; 0 for all
    #[arg(long, value_name = "N", default_value_t = 120)]
    truncate: usize,
}

pub(crate) struct Judges {
    /// With today's config if nothing is proposed.
    pub proposed: Judge,
    /// Only if something is.
    pub current: Option<Judge>,
}

impl Trial {
    pub(crate) fn judges(&self, here: &Context, globals: &Globals) -> Result<Judges, Failure> {
        let (config_file, proposed_file) =
            if self.replace { (self.config.clone(), None) } else { (None, self.config.clone()) };
        let proposal = Context { config_file, proposed_file, extra_packs: self.with_packs.clone(), ..here.clone() };
        check_proposal(&proposal, globals)?;
        let is_proposed = self.config.is_some() || !self.with_packs.is_empty();
        Ok(Judges { proposed: Judge::new(proposal), current: is_proposed.then(|| Judge::new(here.clone())) })
    }

    /// A command, whose secrets are hidden already, as the options want it.
    pub(crate) fn shown(&self, command: &str) -> String {
        self.redact.finish(command, self.truncate)
    }
}

/// A proposal that did not load would pass for one that changes nothing.
fn check_proposal(proposal: &Context, globals: &Globals) -> Done {
    if let Some(file) = proposal.config_file.iter().chain(&proposal.proposed_file).find(|file| !file.exists()) {
        return Err(Failure::new(ErrorCode::ConfigMissing, format_args!("{} does not exist", file.display())));
    }
    let settings = config::load(proposal);
    config::check(&settings).iter().filter(|problem| problem.is_fault()).for_each(|problem| warn(problem, globals));
    Ok(())
}
