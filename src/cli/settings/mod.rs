//! Subcommands that show and change policy.

use clap::Subcommand;

use super::{Exit, Globals};

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _globals: &Globals) -> Exit {
        match self {}
    }
}
