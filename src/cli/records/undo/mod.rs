//! `dcg undo`

mod diff;

use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Done, Shape, inline, row};
use crate::cli::{Code, Failure, Globals, print, print_json};
use crate::config::Settings;
use crate::model::path;
use crate::model::text::counted;
use crate::store::snapshot::restore::{self, Restoration};
use crate::store::snapshot::{Label, Manifest, Node, Summary, Vault};
use crate::store::{show_size, show_time};
use crate::world::{ThisMachine, World};

/// How many restored paths are named, without `--verbose`.
const PATHS_SHOWN: usize = 20;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// The snapshot; if left out, this project's latest that has not been restored
    id: Option<String>,
    /// Restore only these paths
    paths: Vec<PathBuf>,
    /// List this project's snapshots, newest first
    #[arg(short, long, conflicts_with_all = ["id", "show", "to", "forget"])]
    list: bool,
    /// List those of every project
    #[arg(long, requires = "list")]
    all: bool,
    /// Show what restoring it would change, as a diff
    #[arg(long, conflicts_with_all = ["to", "forget"])]
    show: bool,
    /// Put its files in this folder and leave the project alone
    #[arg(long, value_name = "DIR")]
    to: Option<PathBuf>,
    /// Delete the snapshot for good
    #[arg(long, requires = "id", conflicts_with_all = ["to", "paths"])]
    forget: bool,
    #[command(flatten)]
    shape: Shape,
}

pub fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Done {
    let json = arguments.shape.format(globals).is_json();
    let cwd = globals.context()?.cwd;
    let mut vault = Vault::open(settings)?;
    let everything = vault.list()?;
    let here = of_project(&everything, &cwd);
    if arguments.list {
        return list(&if arguments.all { everything.iter().collect() } else { here }, json);
    }
    let summary = match &arguments.id {
        Some(id) => named(&everything, id)?,
        None => latest(&here, &vault)?,
    };
    if arguments.forget {
        vault.forget(&summary.id)?;
        return if json {
            print_json(&json!({"forgotten": summary.id}))
        } else {
            print(format_args!("Deleted snapshot {}.", summary.id))
        };
    }
    let mut manifest = vault.manifest(&summary.id)?;
    if !arguments.paths.is_empty() {
        let absolute = |given: &PathBuf| path::normalize(&path::join(&cwd, &path::from_native(given))).into();
        restore::narrow(&mut manifest, &arguments.paths.iter().map(absolute).collect::<Vec<_>>())
            .map_err(|error| Failure::new(Code::BadInput, error))?;
    }
    if let Some(folder) = &arguments.to {
        let real = fs::create_dir_all(folder).and_then(|()| fs::canonicalize(folder));
        let real = real.map_err(|error| Failure::io(format_args!("cannot make {}", folder.display()), &error))?;
        restore::relocate(&mut manifest, &summary.projects, &real);
    }
    if arguments.show {
        return diff::show(summary, &Restoration::compare(&manifest)?, &vault, &cwd, json);
    }
    let (restoration, replaced) = put_back(summary, &manifest, &mut vault, &cwd, arguments.to.is_some())?;
    if arguments.paths.is_empty() && arguments.to.is_none() {
        vault.mark_restored(&summary.id)?;
    }
    if json {
        let paths: Vec<_> = restoration.steps.iter().map(|step| step.path.to_string_lossy()).collect();
        let replaced = replaced.map(|replaced| replaced.id);
        return print_json(
            &json!({"id": summary.id, "paths": paths, "git": restoration.git_changes(), "undo_id": replaced}),
        );
    }
    report(summary, &restoration, replaced.as_ref(), &cwd, globals)
}

fn of_project<'a>(everything: &'a [Summary], cwd: &str) -> Vec<&'a Summary> {
    let work_tree = ThisMachine::default().work_tree(cwd);
    let is_here = |project: &String| {
        path::is_within(cwd, project) && work_tree.as_ref().is_none_or(|top| path::is_within(project, top))
    };
    everything.iter().filter(|summary| summary.projects.iter().any(is_here)).collect()
}

fn named<'a>(everything: &'a [Summary], id: &str) -> Result<&'a Summary, Failure> {
    let typed = id.trim().to_lowercase();
    let problem = match everything.iter().filter(|summary| summary.id.starts_with(&typed)).collect::<Vec<_>>()[..] {
        [only] if typed.len() >= 4 => return Ok(only),
        [_, _, ..] => "several snapshots start with",
        _ => "there is no snapshot",
    };
    Err(Failure::new(Code::BadInput, format_args!("{problem} `{id}`; see `dcg undo --list`")))
}

/// Each plain `dcg undo` steps back one more command. When none is left, it takes back the last undo.
/// A snapshot that changes nothing is passed over: its command was refused, or failed.
fn latest<'a>(here: &[&'a Summary], vault: &Vault) -> Result<&'a Summary, Failure> {
    for summary in here.iter().filter(|summary| !summary.by_undo && !summary.restored) {
        if !Restoration::compare(&vault.manifest(&summary.id)?).is_ok_and(|restoration| restoration.is_empty()) {
            return Ok(summary);
        }
    }
    let none =
        || Failure::new(Code::BadInput, "this project has no snapshot; `dcg undo --list --all` shows every project's");
    here.first().copied().ok_or_else(none)
}

fn put_back(
    summary: &Summary,
    manifest: &Manifest,
    vault: &mut Vault,
    cwd: &str,
    is_copy: bool,
) -> Result<(Restoration, Option<Summary>), Failure> {
    let restoration = Restoration::compare(manifest)?;
    let (command, projects) = (format!("dcg undo {}", summary.id), summary.projects.clone());
    let label = Label { command, cwd: cwd.to_owned(), projects, by_undo: true, call: None };
    restoration.verify(vault)?;
    let is_harmless = is_copy && restoration.steps.iter().all(|step| step.found.is_none());
    let replaced = if is_harmless { None } else { restoration.save_replaced(vault, &label, Timestamp::now())? };
    restoration.apply(vault).map_err(|error| match &replaced {
        Some(replaced) => {
            Failure::new(Code::Io, format_args!("{error}; what was there before is in snapshot {}", replaced.id))
        }
        None => error.into(),
    })?;
    Ok((restoration, replaced))
}

fn report(
    summary: &Summary,
    restoration: &Restoration,
    replaced: Option<&Summary>,
    cwd: &str,
    globals: &Globals,
) -> Done {
    if restoration.is_empty() {
        return print(format_args!("Everything is already as snapshot {} has it.", summary.id));
    }
    print(format_args!("Restored snapshot {}, from before: {}", summary.id, row(&summary.command)))?;
    let line = |step: &restore::Step| {
        format!("{}{}", shown(&step.path, cwd), if step.node == Node::Absent { " removed" } else { "" })
    };
    let lines: Vec<String> = restoration.steps.iter().map(line).chain(restoration.git_changes()).collect();
    let most = if globals.verbose > 0 { usize::MAX } else { PATHS_SHOWN };
    lines.iter().take(most).try_for_each(|line| print(format_args!("  {}", inline(line))))?;
    if lines.len() > most {
        print(format_args!("  and {}", counted(lines.len() - most, "more change")))?;
    }
    replaced.map_or(Ok(()), |replaced| print(format_args!("To take this back: dcg undo {}", replaced.id)))
}

fn list(summaries: &[&Summary], json: bool) -> Done {
    if json {
        return print_json(&json!({"snapshots": summaries.iter().copied().map(summary_json).collect::<Vec<_>>()}));
    }
    if summaries.is_empty() {
        return print("No snapshots.");
    }
    summaries.iter().try_for_each(|summary| print(heading(summary)))
}

fn heading(summary: &Summary) -> String {
    let Summary { id, taken_at, command, holds, bytes, restored, .. } = summary;
    let restored = if *restored { "; restored" } else { "" };
    format!("{id}  {}  {}  ({holds}; {}{restored})", show_time(*taken_at), row(command), show_size(*bytes))
}

fn summary_json(summary: &Summary) -> Value {
    json!({
        "id": summary.id, "created_at": show_time(summary.taken_at), "command": summary.command, "cwd": summary.cwd,
        "projects": summary.projects, "holds": summary.holds, "bytes": summary.bytes, "by_undo": summary.by_undo,
        "restored": summary.restored,
    })
}

fn shown(file: &Path, cwd: &str) -> String {
    let text = path::from_native(file);
    path::relative(&text, cwd).filter(|relative| !relative.is_empty()).unwrap_or(&text).to_owned()
}
