//! Subcommands that show and check packs.

pub(crate) mod info;
mod list;
mod validate;
pub(crate) mod view;

use clap::Subcommand;

use super::{Exit, Globals};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the rule packs, and how much of each is on
    Packs(list::Arguments),
    /// Show or check one pack
    #[command(subcommand)]
    Pack(PackCommand),
}

#[derive(Subcommand)]
pub(crate) enum PackCommand {
    /// Show a pack's rules
    Info(info::Arguments),
    /// Check packs' files, and run their examples through dcg
    Validate(validate::Arguments),
}

impl Command {
    pub(crate) fn run(self, globals: &Globals) -> Exit {
        match self {
            Self::Packs(arguments) => list::run(&arguments, globals),
            Self::Pack(PackCommand::Info(arguments)) => info::run(&arguments, globals),
            Self::Pack(PackCommand::Validate(arguments)) => validate::run(&arguments, globals),
        }
    }
}
