//! What these subcommands print in common.

use std::process::ExitCode;

use serde_json::{Value, json};

use crate::cli::{Exit, Format, Globals, print, print_json};
use crate::config::{Problem, ProblemKind};
use crate::model::text::{counted, printable};

const ROBOT_CONFIG_ERROR: u8 = 3;

#[derive(clap::Args)]
#[group(skip)]
pub struct Validation {
    /// Fail on warnings and notes too
    #[arg(long)]
    strict: bool,
    /// pretty or json
    #[arg(short, long, ignore_case = true, hide_possible_values = true)]
    format: Option<Format>,
}

impl Validation {
    /// Prints the problems of the files, and fails if the user has something to correct.
    pub fn conclude(&self, files: &[&str], problems: &[Problem], globals: &Globals) -> Exit {
        let faults = problems.iter().filter(|problem| self.strict || problem.is_fault()).count();
        if globals.format(self.format).is_json() {
            print_json(&json!({"schema_version": 1, "ok": faults == 0, "files": files, "problems": problems}))?;
        } else {
            problems.iter().try_for_each(|problem| print(labelled(problem)))?;
            match (faults, files.len()) {
                (0, _) if globals.quiet => {}
                (0, 0) => print("OK: there are no files to check.")?,
                (0, count) => print(format_args!("OK: {} checked.", counted(count, "file")))?,
                _ => print(format_args!("{} to correct.", counted(faults, "problem")))?,
            }
        }
        Ok(match faults {
            0 => ExitCode::SUCCESS,
            _ if globals.robot => ROBOT_CONFIG_ERROR.into(),
            _ => ExitCode::FAILURE,
        })
    }
}

pub fn labelled(problem: &Problem) -> String {
    let label = match problem.kind {
        ProblemKind::Error | ProblemKind::NoEffect => "error",
        ProblemKind::Untrusted => "warning",
        ProblemKind::Note => "note",
    };
    format!("{label}: {}", printable(&problem.to_string()))
}

/// Says what a subcommand did: in words, or as JSON with these facts.
pub fn done(message: &str, mut facts: Value, globals: &Globals) -> Exit {
    if globals.format(None).is_json() {
        facts["message"] = message.into();
        print_json(&facts)?;
    } else if !globals.quiet {
        print(printable(message))?;
    }
    Ok(ExitCode::SUCCESS)
}
