//! `dcg scan install-pre-commit` and `dcg scan uninstall-pre-commit`.

use std::path::Path;
use std::process::ExitCode;

use clap::Subcommand;
use serde_json::json;

use crate::cli::{Code, Exit, Failure, Globals, print, print_json};
use crate::model::text::printable;
use crate::scan::pre_commit::Hook;

#[derive(Subcommand)]
pub enum Command {
    /// Make git run `dcg scan --staged` before each commit. An existing hook keeps running
    InstallPreCommit,
    /// Take dcg out of the pre-commit hook, and leave the rest as it was
    UninstallPreCommit,
}

pub fn run(command: &Command, globals: &Globals) -> Exit {
    let hook = Hook::locate(Path::new(&globals.context()?.cwd)).map_err(|why| Failure::new(Code::BadInput, why))?;
    let file = hook.file.display().to_string();
    let failed = |error| Failure::io(format_args!("cannot change {file}"), &error);
    let (status, sentence) = match command {
        Command::InstallPreCommit => {
            std::env::current_exe().and_then(|dcg| hook.install(&dcg)).map_err(failed)?;
            ("installed", "Installed dcg scan in")
        }
        Command::UninstallPreCommit if hook.uninstall().map_err(failed)? => ("removed", "Removed dcg scan from"),
        Command::UninstallPreCommit => ("absent", "dcg scan is not in"),
    };
    if globals.format(None).is_json() {
        print_json(&json!({"status": status, "hook": file}))?;
    } else if !globals.quiet {
        print(format_args!("{sentence} {}", printable(&file)))?;
    }
    Ok(ExitCode::SUCCESS)
}
