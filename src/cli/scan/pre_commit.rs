//! `dcg scan install-pre-commit` and `dcg scan uninstall-pre-commit`.

use std::path::Path;

use clap::Subcommand;
use serde_json::json;

use crate::cli::setup::lasting_program;
use crate::cli::{ErrorCode, Exit, Failure, Globals, done};
use crate::config;
use crate::scan::pre_commit::Hook;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make git run `dcg scan --staged` before each commit. An existing hook keeps running
    InstallPreCommit,
    /// Take dcg out of the pre-commit hook, and leave the rest as it was
    UninstallPreCommit,
}

pub(crate) fn run(command: &Command, dry_run: bool, globals: &Globals) -> Exit {
    let context = globals.context()?;
    let hook = Hook::locate(Path::new(&context.cwd)).map_err(|why| Failure::new(ErrorCode::Unusable, why))?;
    let file = hook.file.display().to_string();
    let failed = |error| Failure::io(format_args!("cannot change {file}"), &error);
    let (status, sentence) = match command {
        Command::InstallPreCommit if dry_run => ("installed", "Would install dcg scan in"),
        Command::InstallPreCommit => {
            hook.install(&lasting_program(&config::load(&context))?).map_err(failed)?;
            ("installed", "Installed dcg scan in")
        }
        Command::UninstallPreCommit if dry_run && hook.is_installed() => ("removed", "Would remove dcg scan from"),
        Command::UninstallPreCommit if !dry_run && hook.uninstall().map_err(failed)? => {
            ("removed", "Removed dcg scan from")
        }
        Command::UninstallPreCommit => ("absent", "dcg scan is not in"),
    };
    done(&format!("{sentence} {file}"), json!({"status": status, "hook": file, "dry_run": dry_run}), globals)
}
