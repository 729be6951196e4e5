//! What these subcommands print in common.

use serde_json::json;

use crate::cli::{Exit, Globals, Status, print, print_json};
use crate::config::{Problem, ProblemKind};
use crate::model::text::{counted, printable};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Validation {
    /// Fail on notes too. A file that only waits for trust never fails
    #[arg(long)]
    strict: bool,
}

impl Validation {
    /// Prints the problems of the files, and fails if the user has something to correct.
    pub(crate) fn conclude(&self, files: &[&str], problems: &[Problem], globals: &Globals) -> Exit {
        let faults = problems
            .iter()
            .filter(|problem| problem.is_fault() || (self.strict && problem.kind == ProblemKind::Note))
            .count();
        if globals.is_json() {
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
        Ok(if faults == 0 { Status::Done } else { Status::Invalid }.exit(globals))
    }
}

pub(crate) fn labelled(problem: &Problem) -> String {
    let label = match problem.kind {
        ProblemKind::Error | ProblemKind::NoEffect => "error",
        ProblemKind::Untrusted => "warning",
        ProblemKind::Note => "note",
    };
    format!("{label}: {}", printable(&problem.to_string()))
}
