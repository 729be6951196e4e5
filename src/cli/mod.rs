//! The command line: one file a subcommand, in folders by purpose.

mod catalogue;
mod conclusion;
mod failure;
mod globals;
mod hook;
mod judge;
mod manual;
mod mcp_server;
mod names;
pub(crate) mod options;
mod output;
mod records;
mod scan;
mod settings;
mod setup;
mod undo;
mod usage;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::config;
pub(crate) use failure::{ErrorCode, Failure, Status};
pub(crate) use globals::Globals;
pub(crate) use options::{Consent, DryRun, InputFile, Limit, OutputFormat, TimeRange};
pub(crate) use output::{Versioned, done, harmless_json, print, print_document, print_json, tell, warn};

/// A subcommand's exit status, or why it could not do its job.
pub(crate) type Exit = Result<ExitCode, Failure>;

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

// Some hosts start the hook with arguments, so the groups with many options `defer` building them.
#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Judge(judge::Command),
    #[command(flatten)]
    Setup(setup::Command),
    #[command(flatten)]
    Single(Box<Single>),
    #[command(flatten)]
    Catalogue(catalogue::Command),
    #[command(flatten)]
    Settings(settings::Command),
    #[command(flatten)]
    Records(Box<records::Command>),
    #[command(flatten)]
    Manual(manual::Command),
}

/// The subcommands that belong to no group.
#[derive(Subcommand)]
#[command(defer = true)]
enum Single {
    /// Bring back what a command destroyed
    Undo(undo::Arguments),
    /// Look for destructive commands in scripts, Makefiles, Dockerfiles and CI files
    ///
    /// Exits with 0 when clean, 1 when a finding reaches --fail-on, and 2 when something could not be scanned.
    Scan(Box<scan::Arguments>),
    /// Serve check_command, scan_file and explain_pattern to an MCP client, on standard input and output
    McpServer,
}

pub fn main() -> ExitCode {
    // Hosts start the hook without arguments, and building the parser would cost more than a verdict.
    if std::env::args_os().len() <= 1 {
        return hook::run(&hook::Arguments::default(), &Globals::default());
    }
    let cli = match usage::parse() {
        Ok(cli) => cli,
        Err(error) => return usage::report(&error),
    };
    let Some(command) = cli.command else { return hook::run(&cli.hook, &cli.globals) };
    let globals = cli.globals.with_environment();
    output::lay_out_for(globals.output());
    command.run(&globals).unwrap_or_else(|failure| failure.conclude(globals.robot))
}

impl Command {
    fn run(self, globals: &Globals) -> Exit {
        if !matches!(self, Self::Setup(setup::Command::Hook(_))) {
            names::doubt_agent(globals)?;
        }
        match self {
            Self::Judge(command) => command.run(globals),
            Self::Setup(command) => command.run(globals),
            Self::Single(command) => command.run(globals),
            Self::Catalogue(command) => command.run(globals),
            Self::Settings(command) => command.run(globals),
            Self::Records(command) => command.run(globals),
            Self::Manual(command) => command.run(),
        }
    }
}

impl Single {
    fn run(self, globals: &Globals) -> Exit {
        match self {
            Self::Undo(arguments) => undo::run(&arguments, &config::load(&globals.context()?), globals),
            Self::Scan(arguments) => scan::run(*arguments, globals),
            Self::McpServer => mcp_server::run(globals),
        }
    }
}
