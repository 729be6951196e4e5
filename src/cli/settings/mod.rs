//! Subcommands that show and change policy.

mod allowlist;
mod config;
mod init;
mod report;
mod trust;

use clap::Subcommand;

use super::{Exit, Globals};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Write a config file to start from
    Init(init::Arguments),
    /// Show each setting and where it came from, or check them all
    Config(config::Arguments),
    /// Let this project's config, allowlist and grammars, as they are now, loosen the guard
    Trust(trust::Arguments),
    /// The same as `trust --revoke`
    Untrust(trust::ProjectArguments),
    /// Add, list, remove and check standing exceptions
    #[command(subcommand)]
    Allowlist(allowlist::Command),
    /// The same as `allowlist add`
    Allow(allowlist::AddRule),
    /// The same as `allowlist remove`
    Unallow(allowlist::remove::Arguments),
}

impl Command {
    pub(crate) fn run(self, globals: &Globals) -> Exit {
        match self {
            Self::Init(arguments) => init::run(&arguments, globals),
            Self::Config(arguments) => config::run(arguments, globals),
            Self::Trust(arguments) => trust::run(&arguments, globals),
            Self::Untrust(place) => trust::revoke(&place, globals),
            Self::Allowlist(command) => command.run(globals),
            Self::Allow(arguments) => allowlist::Command::Add(arguments).run(globals),
            Self::Unallow(arguments) => allowlist::Command::Remove(arguments).run(globals),
        }
    }
}
