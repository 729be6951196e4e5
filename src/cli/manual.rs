//! `dcg completions` and `dcg man`, both made from the definition of the command line.

use std::process::ExitCode;

use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;

use super::{Cli, Exit, Failure, print};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print a completion script for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: Shell,
    },
    /// Print the man page
    Man,
}

impl Command {
    pub(crate) fn run(self) -> Exit {
        // clap_complete panics if a write fails, so both write to memory.
        let mut text = Vec::new();
        match self {
            Self::Completions { shell } => clap_complete::generate(shell, &mut Cli::command(), "dcg", &mut text),
            Self::Man => clap_mangen::Man::new(Cli::command())
                .render(&mut text)
                .map_err(|error| Failure::io("cannot make the man page", &error))?,
        }
        print(String::from_utf8_lossy(&text).trim_end())?;
        Ok(ExitCode::SUCCESS)
    }
}
