//! The command line: one file a subcommand, in folders by purpose.

mod catalogue;
mod failure;
mod globals;
mod hook;
mod judge;
mod manual;
mod output;
mod records;
mod review;
mod settings;
mod setup;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use failure::{Code, Failure};
pub use globals::{Format, Globals};
pub use output::{print, print_json, tell};

/// A subcommand's exit status, or why it could not do its job.
pub type Exit = Result<ExitCode, Failure>;

/// Stops coding agents from running shell commands that destroy work.
///
/// With no subcommand, dcg is the hook: it reads one tool call as JSON from standard input.
#[derive(Parser)]
#[command(name = "dcg", version = concat!(env!("CARGO_PKG_VERSION"), " (", env!("DCG_BUILD"), ")"))]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    hook: hook::Arguments,
    #[command(flatten, next_help_heading = "Global options")]
    globals: Globals,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Judge(judge::Command),
    #[command(flatten)]
    Setup(setup::Command),
    #[command(flatten)]
    Review(review::Command),
    #[command(flatten)]
    Catalogue(catalogue::Command),
    #[command(flatten)]
    Settings(settings::Command),
    #[command(flatten)]
    Records(records::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

pub fn main() -> ExitCode {
    // Hosts start the hook without arguments, and building the parser would cost more than a verdict.
    if std::env::args_os().len() <= 1 {
        return hook::run(&hook::Arguments::default(), &Globals::default());
    }
    // Help and usage errors obey the colour variables too.
    Globals::default().with_environment();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return failure::report_usage(&error),
    };
    let Some(command) = cli.command else { return hook::run(&cli.hook, &cli.globals) };
    let globals = cli.globals.with_environment();
    let exit = match command {
        Command::Judge(command) => command.run(&globals),
        Command::Setup(command) => command.run(&globals),
        Command::Review(command) => command.run(&globals),
        Command::Catalogue(command) => command.run(&globals),
        Command::Settings(command) => command.run(&globals),
        Command::Records(command) => command.run(&globals),
        Command::Manual(command) => command.run(),
    };
    exit.unwrap_or_else(|failure| failure.report(globals.robot))
}
