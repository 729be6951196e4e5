//! `dcg undo`

mod diff;
mod list;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};

use super::records::{Done, inline, row};
use super::{Consent, ErrorCode, Exit, Failure, Globals, Limit, done, print, print_json, warn};
use crate::config::Settings;
use crate::model::path;
use crate::model::text::{counted, printable};
use crate::store::net::format::{FileState, FolderRole};
use crate::store::net::undo::{Choice, Restoration, Restored, Rewrite, View, Way, Wish};
use crate::store::net::{Vault, forget, raw};

/// How many restored paths are named, without `--verbose`.
const PATHS_SHOWN: usize = 20;

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("limit", |limit| limit.requires("list")))]
pub(crate) struct Arguments {
    /// A snapshot's id, paths to bring back, or an id and then paths. If left out, the latest loss in this project
    #[arg(value_name = "ID|PATH")]
    operands: Vec<String>,
    /// Take back every call since the last prompt
    #[arg(long, conflicts_with = "forget")]
    turn: bool,
    /// List the calls that changed something in this project, newest first
    #[arg(short, long, conflicts_with_all = ["operands", "turn", "show", "to", "forget"])]
    list: bool,
    /// List those of every project
    #[arg(long, requires = "list")]
    all: bool,
    /// Show what the undo would change, as a diff
    #[arg(long, conflicts_with_all = ["to", "forget"])]
    show: bool,
    /// Put the old files in this folder and leave the project alone
    #[arg(long, value_name = "DIR")]
    to: Option<PathBuf>,
    /// Delete a snapshot, or every copy of the paths, for good
    #[arg(long, requires = "operands", conflicts_with = "to")]
    forget: bool,
    #[command(flatten)]
    limit: Limit,
    #[command(flatten)]
    consent: Consent,
}

pub(crate) fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Exit {
    let cwd = globals.context()?.cwd;
    let (view, notices) = View::open(settings, &cwd)?;
    notices.iter().for_each(|notice| warn(inline(notice), globals));
    if arguments.forget {
        return forget(arguments, &view, settings, globals);
    }
    if arguments.list {
        list::run(&view, arguments.all, arguments.limit.or(0), globals.is_json())?;
    } else {
        restore(arguments, &view, &cwd, settings, globals)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn restore(arguments: &Arguments, view: &View, cwd: &str, settings: &Settings, globals: &Globals) -> Done {
    let (json, dry_run) = (globals.is_json(), arguments.consent.is_dry_run());
    let wish = Wish { operands: arguments.operands.clone(), whole_turn: arguments.turn };
    let choice = view.choose(&wish).map_err(|problem| Failure::new(ErrorCode::BadInput, problem))?;
    if choice.records.is_empty() {
        let nothing = json!({"id": null, "ids": [], "paths": [], "git": [], "remarks": [], "undo_id": null});
        return if json { print_json(&nothing) } else { print("There is nothing more to undo.") };
    }
    let restoration = Restoration::new(settings, view, &choice)?;
    if let Some(folder) = arguments.to.as_ref().filter(|_| dry_run) {
        let ids: Vec<&str> = choice.records.iter().map(|record| record.id.as_str()).collect();
        let message = format!("Would put the old files of {} in {}.", ids.join(", "), folder.display());
        return done(&message, json!({"ids": ids, "dry_run": true}), globals).map(drop);
    }
    if arguments.show || dry_run {
        return show(&restoration, &choice, view, cwd, json);
    }
    let outcome = match &arguments.to {
        Some(folder) => {
            let real = fs::create_dir_all(folder).and_then(|()| fs::canonicalize(folder));
            let real = real.map_err(|error| Failure::io(format_args!("cannot make {}", folder.display()), &error))?;
            restoration.copy_to(&path::from_native(&real))?
        }
        None => restoration.apply()?,
    };
    if json {
        print_json(&as_json(&choice, &outcome))?
    } else {
        report(&choice, &outcome, cwd, globals)?
    }
    let failures: Vec<String> = outcome
        .failures
        .iter()
        .take(PATHS_SHOWN)
        .map(|(path, why)| format!("{}: {why}", raw::shown(path, cwd)))
        .collect();
    match outcome.failures.len() {
        0 => Ok(()),
        count => Err(Failure::new(
            ErrorCode::Io,
            format_args!("{} not restored\n{}", counted(count, "path"), failures.join("\n")),
        )),
    }
}

fn forget(arguments: &Arguments, view: &View, settings: &Settings, globals: &Globals) -> Exit {
    let (operands, consent, mut vault) = (&arguments.operands, arguments.consent, Vault::new(settings, None)?);
    let (dry_run, verb) = (consent.is_dry_run(), if consent.is_dry_run() { "Would delete" } else { "Deleted" });
    if let [id] = &operands[..]
        && let Some(record) = view.by_id(id).map_err(|problem| Failure::new(ErrorCode::BadInput, problem))?
    {
        let going = format!("snapshot {} ({})", record.id, record.summary());
        consent.require(format_args!("delete {going} for good"), globals)?;
        if !dry_run {
            forget::record(&mut vault, record)?;
        }
        return done(&format!("{verb} {going}."), json!({"forgotten": record.id, "dry_run": dry_run}), globals);
    }
    let paths: Vec<String> = operands.iter().map(|typed| view.locate(typed)).collect();
    let (copies, named) = (forget::count(&mut vault, &paths)?, inline(&operands.join(", ")));
    if copies == 0 && paths.iter().all(|path| fs::symlink_metadata(path).is_err()) {
        return Err(Failure::new(
            ErrorCode::BadInput,
            format_args!("there is no snapshot, by id or path, of `{named}`"),
        ));
    }
    let going = format!("{} of {named}", counted(copies, "saved version"));
    if copies > 0 {
        consent.require(format_args!("delete {going} for good"), globals)?;
        if !dry_run {
            forget::paths(&mut vault, &paths)?;
        }
    }
    let advice = "A file is saved again when it changes, unless `snapshots.exclude` names it.";
    let facts = json!({"forgotten": paths, "copies": copies, "dry_run": dry_run});
    done(&format!("{verb} {going}. {advice}"), facts, globals)
}

fn show(restoration: &Restoration<'_>, choice: &Choice<'_>, view: &View, cwd: &str, json: bool) -> Done {
    let outcome = restoration.rehearse()?;
    let mut parts: Vec<String> = outcome.steps.iter().map(|step| diff::describe(step, restoration, cwd)).collect();
    parts.extend(outcome.git.iter().chain(&outcome.remarks).map(|line| inline(line)));
    if json {
        let mut report = list::as_json(choice.records[0], view);
        report["dry_run"] = true.into();
        report["diff"] = parts.join("\n").into();
        return print_json(&report);
    }
    choice.records.iter().try_for_each(|record| print(list::heading(record, view)))?;
    if parts.is_empty() {
        return print("Everything is already as it was before.");
    }
    parts.iter().try_for_each(|part| print(printable(part)))
}

/// git's own files are told by the lines about refs and repositories.
fn shown_steps(outcome: &Restored) -> impl Iterator<Item = &Rewrite> {
    outcome.steps.iter().filter(|step| step.role == FolderRole::Work || outcome.git.is_empty())
}

fn as_json(choice: &Choice<'_>, outcome: &Restored) -> Value {
    let ids: Vec<&str> = choice.records.iter().map(|record| record.id.as_str()).collect();
    let paths: Vec<_> = shown_steps(outcome).map(|step| raw::text(&step.path)).collect();
    json!({"id": ids.last(), "ids": ids, "paths": paths, "git": outcome.git, "remarks": outcome.remarks, "undo_id": outcome.id})
}

fn report(choice: &Choice<'_>, outcome: &Restored, cwd: &str, globals: &Globals) -> Done {
    let line = |step: &Rewrite| {
        let how = match step.way {
            _ if step.version.node() == FileState::Absent => " removed",
            Way::Merged => " merged with the changes made since",
            Way::Restored | Way::Beside => "",
        };
        format!("{}{how}", raw::shown(&step.path, cwd))
    };
    let lines: Vec<String> = shown_steps(outcome).map(line).chain(outcome.git.iter().cloned()).collect();
    match choice.records[..] {
        _ if lines.is_empty() && !(outcome.remarks.is_empty() && outcome.failures.is_empty()) => {}
        _ if lines.is_empty() => print("Everything is already as it was before.")?,
        [only] => print(format_args!("Restored snapshot {}, from before: {}", only.id, row(&only.label)))?,
        ref several => print(format_args!("Took back {}.", counted(several.len(), "call")))?,
    }
    let most = if globals.verbose > 0 { usize::MAX } else { PATHS_SHOWN };
    lines.iter().take(most).try_for_each(|line| print(format_args!("  {}", inline(line))))?;
    if lines.len() > most {
        print(format_args!("  and {}", counted(lines.len() - most, "more change")))?;
    }
    outcome.remarks.iter().try_for_each(|remark| print(format_args!("Note: {}.", inline(remark))))?;
    outcome.id.as_ref().map_or(Ok(()), |id| print(format_args!("To take this back: dcg undo {id}")))
}
