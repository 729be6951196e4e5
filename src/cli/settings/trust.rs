//! `dcg trust`

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::json;

use super::allowlist::{summary, without_secrets};
use super::config::assignment;
use super::report::labelled;
use crate::cli::{DryRun, ErrorCode, Exit, Failure, Globals, done, print, print_json};
use crate::config::allowlist::Level;
use crate::config::folders::{PROJECT_ALLOWLIST, PROJECT_CONFIG};
use crate::config::trust::{self, TrustRecord};
use crate::config::{self, Context, Folders, Settings, files};
use crate::model::path;
use crate::model::text::{listed, printable};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    #[command(flatten)]
    place: ProjectArguments,
    /// Take the trust back
    #[arg(long, alias = "remove")]
    revoke: bool,
    /// List the trusted projects, and whether their files have changed
    #[arg(long, alias = "status", conflicts_with_all = ["revoke", "folder"])]
    list: bool,
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct ProjectArguments {
    /// A folder of the project, if not the current one
    folder: Option<PathBuf>,
    #[command(flatten)]
    dry_run: DryRun,
}

pub(crate) fn run(arguments: &Arguments, globals: &Globals) -> Exit {
    if arguments.revoke {
        return revoke(&arguments.place, globals);
    }
    if arguments.list {
        return list(globals);
    }
    let (settings, dry_run) = (arguments.place.settings(globals)?, arguments.place.dry_run.is_dry_run());
    if !std::path::Path::new(&settings.project).is_dir() {
        return Err(Failure::new(ErrorCode::BadInput, format_args!("{} is not a folder", settings.project)));
    }
    let (mut records, mut trusted, mut applies) = (BTreeMap::new(), Vec::new(), Vec::new());
    let nested = settings.nested();
    for here in [&settings].into_iter().chain(nested.iter().map(|it| &**it)) {
        for (file, asked) in wishes(here) {
            let project = here.project_of(&file).filter(|project| path::is_within(project, &settings.project));
            let Some(project) = project.filter(|_| !trusted.contains(&file)) else { continue };
            let text = files::read(&file).map_err(|error| Failure::io(format_args!("cannot read {file}"), &error))?;
            let (top, name) = trust::keeper(project, &file);
            let record = records.entry(top.to_owned()).or_insert_with(|| TrustRecord::load(&settings.folders, top));
            if let Some(text) = text {
                record.approve(name, &text);
                applies.extend(asked);
                trusted.push(file);
            }
        }
    }
    if trusted.is_empty() {
        let project = &settings.project;
        let message = format!("{project} has no {PROJECT_CONFIG}, {PROJECT_ALLOWLIST} or pack with a grammar to trust");
        return Err(Failure::new(ErrorCode::ConfigMissing, message));
    }
    for record in records.values().filter(|_| !dry_run) {
        record.save(&settings.folders).map_err(|error| Failure::io("cannot record the trust", &error))?;
    }
    let verb = if dry_run { "Would trust" } else { "Trusted" };
    let mut lines = vec![format!("{verb} {}, until the content changes.", listed(&trusted))];
    lines.extend(applies.iter().map(|line| format!("  {}", line.replace('\n', " "))));
    lines.extend(config::check(&settings).iter().filter(|problem| problem.is_fault()).map(labelled));
    let facts = json!({"project": settings.project, "files": trusted, "applies": applies, "dry_run": dry_run});
    done(&lines.join("\n"), facts, globals)
}

pub(crate) fn revoke(place: &ProjectArguments, globals: &Globals) -> Exit {
    let Settings { folders, project, .. } = place.settings(globals)?;
    if place.dry_run.is_dry_run() {
        let message = format!("Would take back any trust in {project}.");
        return done(&message, json!({"project": project, "dry_run": true}), globals);
    }
    let revoked = TrustRecord::load(&folders, &project).revoke(&folders);
    let revoked = revoked.map_err(|error| Failure::io("cannot revoke the trust", &error))?;
    let outcome = if revoked { "is no longer trusted" } else { "was not trusted" };
    let message = format!("{project} {outcome}. Its files can only tighten the guard.");
    done(&message, json!({"project": project, "revoked": revoked, "dry_run": false}), globals)
}

impl ProjectArguments {
    fn settings(&self, globals: &Globals) -> Result<Settings, Failure> {
        let context = globals.context()?;
        let cwd = self.folder.as_ref().map(|folder| path::join(&context.cwd, &path::from_native(folder)));
        Ok(config::load(&Context { cwd: cwd.unwrap_or_else(|| context.cwd.clone()), ..context }))
    }
}

/// Each file that may be a project's and may loosen the guard, with all that it asks for.
fn wishes(settings: &Settings) -> Vec<(String, Vec<String>)> {
    let configs = settings.projects.iter().map(|project| path::join(project, PROJECT_CONFIG)).map(|file| {
        let keys = settings.given.iter().filter(|given| given.file == file);
        (file.clone(), keys.map(|given| without_secrets(&assignment(given))).collect())
    });
    let allowlists = settings.allowlists().iter().filter(|list| list.level == Level::Project).map(|list| {
        let entries = list.entries.iter().map(|entry| format!("allow {}  # {}", summary(entry), entry.reason));
        (list.path.clone(), entries.collect())
    });
    let packs = settings.packs.custom.iter().filter(|pack| pack.grammar_names().next().is_some()).map(|pack| {
        let wish = |name| format!("every rule reads `{name}`, and what it writes and runs, as {} says", pack.id);
        (pack.file.clone(), pack.grammar_names().map(wish).collect())
    });
    configs.chain(allowlists).chain(packs).collect()
}

fn list(globals: &Globals) -> Exit {
    let mut rows = Vec::new();
    for record in TrustRecord::all(&Folders::locate()) {
        for name in record.files().chain([PROJECT_CONFIG, PROJECT_ALLOWLIST]).collect::<BTreeSet<_>>() {
            let text = files::read(path::join(&record.project, name)).ok().flatten();
            rows.extend(text.map(|text| (record.project.clone(), name.to_owned(), record.trust_in(name, &text))));
        }
    }
    if globals.is_json() {
        let row = |(project, file, trust): &_| json!({"project": project, "file": file, "trust": trust});
        print_json(&json!({"files": rows.iter().map(row).collect::<Vec<_>>()}))?;
    } else if rows.is_empty() {
        print("No project is trusted.")?;
    } else {
        for (project, file, trust) in rows {
            print(format_args!("{:<9}  {}", trust.name(), printable(&path::join(&project, &file))))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
