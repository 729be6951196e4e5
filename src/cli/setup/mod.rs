//! Subcommands that connect dcg to agent hosts.

use clap::Subcommand;

use super::{Exit, Globals, hook};

#[derive(Subcommand)]
pub enum Command {
    /// Judge a host's tool call from standard input, as dcg does with no subcommand
    Hook(hook::Subcommand),
}

impl Command {
    pub fn run(self, globals: &Globals) -> Exit {
        match self {
            Self::Hook(arguments) => arguments.run(globals),
        }
    }
}
