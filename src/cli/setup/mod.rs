//! Subcommands that connect dcg to agent hosts.

mod choice;
mod doctor;
mod install;
mod purge;

use std::env;
use std::path::PathBuf;

use clap::Subcommand;

use super::{ErrorCode, Exit, Failure, Globals, hook};
use crate::config::Settings;
use crate::hosts::setup::Places;
use crate::model::path;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Register dcg with every agent host on this machine, or with those named
    Install(install::Install),
    /// Remove what `install` added
    Uninstall(install::Uninstall),
    /// Check that each host really is guarded; exit 1 if not
    Doctor(doctor::Arguments),
    /// Judge a host's tool call from standard input, as dcg does with no subcommand
    Hook(hook::Subcommand),
}

impl Command {
    pub(crate) fn run(self, globals: &Globals) -> Exit {
        match self {
            Self::Install(arguments) => arguments.run(globals),
            Self::Uninstall(arguments) => arguments.run(globals),
            Self::Doctor(arguments) => arguments.run(globals),
            Self::Hook(arguments) => arguments.run(globals),
        }
    }
}

/// The path by which any hook should name dcg. A binary that will not stay where it is gets copied there.
pub(crate) fn lasting_program(settings: &Settings) -> Result<PathBuf, Failure> {
    let places = places(settings)?;
    places.renew_copy().map_err(|error| Failure::io(format_args!("cannot copy dcg to {}", places.program), &error))?;
    Ok(places.lasting_program())
}

pub(crate) fn places(settings: &Settings) -> Result<Places, Failure> {
    let (Some(home), Some(state)) = (settings.folders.home.clone(), settings.folders.state.clone()) else {
        return Err(Failure::new(ErrorCode::Io, "cannot find the home folder; set HOME"));
    };
    let running = env::current_exe().map_err(|error| Failure::io("cannot find dcg's own path", &error))?;
    let cwd = env::current_dir().map_err(|error| Failure::io("cannot find the current folder", &error))?;
    let project = PathBuf::from(&settings.project);
    let places = Places { home, state, project, cwd, root: "/".into(), running, ..Places::default() };
    let program = places.lasting_program();
    if program.to_str().is_none() {
        return Err(Failure::new(ErrorCode::Io, "dcg's own path is not Unicode, so no settings file can name it"));
    }
    Ok(Places { config: places.moved("XDG_CONFIG_HOME", ".config"), program: path::from_native(&program), ..places })
}
