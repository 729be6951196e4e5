//! Subcommands that read and change what dcg has stored.

mod allow_once;
mod filters;
mod history;
mod rejudge;
mod replay;
mod simulate;
mod stats;
mod status;
mod suggest;
mod trial;

use std::process::ExitCode;

use clap::Subcommand;

use super::{ErrorCode, Exit, Failure, Globals};
use crate::config::{self, Settings};
use crate::model::path;
use crate::model::text::{printable, shorten};
use crate::store;
use filters::Filters;

/// How much of a command a row of a table shows.
const ROW_CHARACTERS: usize = 100;

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Show which hosts are guarded, how full the safety net is, and what was stopped and saved lately
    Status(status::Arguments),
    /// Read your agents' past conversations, and show what dcg would have stopped and saved
    Replay(replay::Arguments),
    /// Let one denied command through, in its folder, for 24 hours
    AllowOnce(allow_once::Arguments),
    /// List, export and maintain the record of dcg's decisions
    History(history::Arguments),
    /// Count blocks, warnings and exceptions by pack, rule, project, conversation or agent
    Stats(stats::Arguments),
    /// Judge commands or history again, and show what a proposed config would change
    Simulate(simulate::Arguments),
    /// Propose narrow allowlist entries for what you have granted again and again
    SuggestAllowlist(suggest::Arguments),
}

impl Command {
    pub(crate) fn run(self, globals: &Globals) -> Exit {
        if matches!(self, Self::Replay(_)) {
            config::leave_cache_as_it_is();
        }
        let settings = config::load(&globals.context()?);
        match self {
            Self::AllowOnce(arguments) => return allow_once::run(&arguments, &settings, globals),
            Self::History(arguments) => return history::run(&arguments, &settings, globals),
            Self::Status(arguments) => status::run(&arguments, &settings, globals),
            Self::Replay(arguments) => replay::run(&arguments, &settings, globals),
            Self::Stats(arguments) => stats::run(&arguments, &settings, globals),
            Self::Simulate(arguments) => simulate::run(&arguments, &settings, globals),
            Self::SuggestAllowlist(arguments) => return suggest::run(&arguments, &settings, globals),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

pub(crate) type Done = Result<(), Failure>;

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        Self::new(ErrorCode::Io, error)
    }
}

/// Users' text as part of one line of a terminal.
pub(crate) fn inline(text: &str) -> String {
    printable(text).replace('\n', "\\n")
}

pub(crate) fn row(command: &str) -> String {
    inline(&shorten(command, ROW_CHARACTERS))
}

/// A path, with `~` for the home folder.
fn from_home(whole: &str, settings: &Settings) -> String {
    let home = settings.folders.home.as_deref().map(path::from_native);
    let below = home.as_deref().and_then(|home| path::relative(whole, home));
    below.map_or_else(|| whole.to_owned(), |below| format!("~/{below}"))
}

fn percent(part: usize, whole: usize) -> f64 {
    if whole == 0 { 0.0 } else { (part as f64 * 1000.0 / whole as f64).round() / 10.0 }
}

fn open_history(settings: &Settings) -> Result<store::history::Database, Failure> {
    Ok(store::history::open(settings, jiff::Timestamp::now())?)
}
