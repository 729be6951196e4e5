//! `--dry-run`, `--yes`, and questions for the person at the terminal.
//!
//! A subcommand that changes something takes [`DryRun`], or [`Consent`] if it may ask first.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use clap::Args;

use crate::cli::{ErrorCode, Failure, Globals};
use crate::config::is_set;
use crate::model::text::printable;

#[derive(Args, Clone, Copy, Default)]
#[group(skip)]
pub(crate) struct DryRun {
    /// Say what would change, and change nothing
    #[arg(long, global = true)]
    dry_run: bool,
}

#[derive(Args, Clone, Copy, Default)]
#[group(skip)]
pub(crate) struct Consent {
    #[command(flatten)]
    dry_run: DryRun,
    /// Do not ask first
    #[arg(short, long, global = true)]
    yes: bool,
}

impl DryRun {
    pub(crate) fn is_dry_run(self) -> bool {
        self.dry_run
    }
}

impl Consent {
    pub(crate) fn is_dry_run(self) -> bool {
        self.dry_run.is_dry_run()
    }

    /// For what cannot be taken back: asks at a terminal, and needs `--yes` elsewhere. A dry run needs neither.
    /// `deed` ends the sentence "This will …".
    pub(crate) fn require(self, deed: impl Display, globals: &Globals) -> Result<(), Failure> {
        if self.yes || self.is_dry_run() || can_ask(globals) {
            return self.ask(deed, globals);
        }
        Err(Failure::new(ErrorCode::BadInput, format_args!("this would {deed}; add --yes to do it")))
    }

    /// For what can be taken back: asks at a terminal, and goes on elsewhere.
    pub(crate) fn ask(self, deed: impl Display, globals: &Globals) -> Result<(), Failure> {
        if self.yes || self.is_dry_run() || !can_ask(globals) || confirm(&format!("This will {deed}. Go on?"))? {
            return Ok(());
        }
        Err(Failure::new(ErrorCode::BadInput, "you did not agree, so nothing was changed"))
    }
}

pub(crate) fn can_ask(globals: &Globals) -> bool {
    !globals.robot && !is_set("DCG_NON_INTERACTIVE") && io::stdin().is_terminal()
}

/// The answer without the spaces around it; empty at the end of input.
pub(crate) fn ask(question: &str) -> Result<String, Failure> {
    let mut answer = String::new();
    let asked = write!(io::stderr(), "{} ", printable(question)).and_then(|()| io::stdin().read_line(&mut answer));
    asked.map_err(|error| Failure::io("cannot ask at the terminal", &error))?;
    Ok(answer.trim().to_lowercase())
}

pub(crate) fn confirm(question: &str) -> Result<bool, Failure> {
    Ok(matches!(ask(&format!("{question} [y/N]"))?.as_str(), "y" | "yes"))
}
