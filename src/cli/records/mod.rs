//! Subcommands that read and change what dcg has stored.

use clap::Subcommand;

use super::{Exit, Globals};

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _globals: &Globals) -> Exit {
        match self {}
    }
}
