//! Hook mode.

use std::process::ExitCode;

use super::Globals;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Arguments {}

pub fn run(_arguments: &Arguments, _globals: &Globals) -> ExitCode {
    ExitCode::FAILURE
}
