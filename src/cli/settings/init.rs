//! `dcg init`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;
use toml_edit::{DocumentMut, Item, Table, value};

use crate::cli::{DryRun, ErrorCode, Exit, Failure, Globals, done, print, print_json};
use crate::config::folders::PROJECT_CONFIG;
use crate::config::trust::{Trust, TrustRecord};
use crate::config::{self, Settings, files, rule_id};
use crate::model::{Mode, Severity, path};
use crate::packs::schema::{Loss, Rule};
use crate::packs::{alias_id, builtin};

/// The category of the rules for embedded code, which are too many to list.
const SCRIPTS: &str = "heredoc";
const STARTER: &str = include_str!("starter.toml");

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// Write this file, or standard output for `-`, in place of your own config
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the project's .dcg.toml, and trust it
    #[arg(long, conflicts_with = "output")]
    project: bool,
    /// Replace an existing file, and keep it as FILE.bak
    #[arg(long)]
    force: bool,
    /// Save what a command would destroy and let it run, where that can be undone. This adds to an existing file
    #[arg(long)]
    unattended: bool,
    #[command(flatten)]
    dry_run: DryRun,
}

pub(crate) fn run(arguments: &Arguments, globals: &Globals) -> Exit {
    let context = globals.context()?;
    let settings = config::load(&context);
    let projects_file = path::join(&settings.project, PROJECT_CONFIG);
    let file = match &arguments.output {
        Some(output) if output == Path::new("-") => {
            let content = arguments.content(STARTER, "the starter")?;
            if globals.is_json() { print_json(&json!({"content": content})) } else { print(content.trim_end()) }?;
            return Ok(ExitCode::SUCCESS);
        }
        Some(output) => path::normalize(&path::join(&context.cwd, &path::from_native(output))),
        None if arguments.project => projects_file.clone(),
        None => users_file(&settings)?,
    };
    let cannot = |doing: &str, error| Failure::io(format_args!("cannot {doing} {file}"), &error);
    let existing = files::read(&file).map_err(|error| cannot("read", error))?.filter(|text| !text.trim().is_empty());
    let kept = existing.as_deref().filter(|_| !arguments.force);
    if kept.is_some() && !arguments.unattended {
        return Err(Failure::new(ErrorCode::BadInput, format_args!("{file} already exists; --force replaces it")));
    }
    let content = arguments.content(kept.unwrap_or(STARTER), &file)?;
    let facts = json!({"path": file, "unattended": arguments.unattended, "dry_run": arguments.dry_run.is_dry_run()});
    if arguments.dry_run.is_dry_run() {
        let verb = if kept.is_some() {
            "update"
        } else if existing.is_some() {
            "replace"
        } else {
            "write"
        };
        return done(&format!("Would {verb} {file}"), facts, globals);
    }
    let mut lines = vec![format!("{} {file}", if kept.is_some() { "Updated" } else { "Wrote" })];
    if arguments.force && existing.as_ref().is_some_and(|old| *old != content) {
        let backup = unused_backup(&file);
        std::fs::copy(&file, &backup).map_err(|error| cannot("back up", error))?;
        lines.push(format!("The old file is now {backup}"));
    }
    files::write(Path::new(&file), &content).map_err(|error| cannot("write", error))?;
    if file == projects_file {
        let mut record = TrustRecord::load(&settings.folders, &settings.project);
        if kept.is_none_or(|old| record.trust_in(PROJECT_CONFIG, old) == Trust::Trusted) {
            record.approve(PROJECT_CONFIG, &content);
            record.save(&settings.folders).map_err(|error| cannot("trust", error))?;
        } else {
            lines.push(
                "The file is not trusted, so it can only tighten the guard. Review it and run `dcg trust`.".into(),
            );
        }
    }
    if arguments.unattended {
        lines.push("Discards and deletes that dcg can save whole now run, and `dcg undo` brings them back.".into());
    }
    done(&lines.join("\n"), facts, globals)
}

impl Arguments {
    /// A mode that the file already gives a rule stays.
    fn content(&self, base: &str, file: &str) -> Result<String, Failure> {
        if !self.unattended {
            return Ok(base.to_owned());
        }
        let invalid = |why: &str| Failure::new(ErrorCode::ConfigInvalid, format_args!("cannot add to {file}: {why}"));
        let mut document: DocumentMut =
            base.parse().map_err(|_| invalid("it is not valid TOML, as `dcg config validate` shows"))?;
        let policy = document.entry("policy").or_insert_with(implicit_table).as_table_like_mut();
        let policy = policy.ok_or_else(|| invalid("`policy` is not a table"))?;
        let packs = policy.entry("packs").or_insert(toml_edit::table()).as_table_like_mut();
        packs
            .ok_or_else(|| invalid("`policy.packs` is not a table"))?
            .entry(SCRIPTS)
            .or_insert(value(Mode::Snapshot.name()));
        let rules = policy.entry("rules").or_insert(toml_edit::table()).as_table_like_mut();
        let rules = rules.ok_or_else(|| invalid("`policy.rules` is not a table"))?;
        for pack in builtin::pack_ids().filter_map(builtin::pack) {
            // A category's mode does not reach critical rules.
            let needs_a_line = |rule: &Rule| !pack.id.starts_with(SCRIPTS) || rule.severity == Severity::Critical;
            for rule in pack.rules.iter().filter(|rule| suits_snapshots(rule) && needs_a_line(rule)) {
                let ids: Vec<String> =
                    [&rule.name].into_iter().chain(&rule.aliases).map(|it| alias_id(&pack.id, it)).collect();
                if !rules.iter().any(|(given, _)| ids.contains(&rule_id(given))) {
                    rules.insert(&ids[0], value(Mode::Snapshot.name()));
                }
            }
        }
        Ok(files::with_line_endings_of(base, &document.to_string()))
    }
}

/// What it would lose is the project's own, and can be saved.
fn suits_snapshots(rule: &Rule) -> bool {
    let is_local =
        |loss: &Loss| matches!(loss, Loss::Tree | Loss::Glob | Loss::Secret | Loss::Database | Loss::GitData);
    rule.matchers.iter().filter(|matcher| matcher.via.is_empty()).any(|matcher| match &*matcher.destroys {
        [] => rule.stake.is_some(),
        losses => losses.iter().any(is_local),
    })
}

/// A file that `DCG_CONFIG` names takes the place of the user's own.
fn users_file(settings: &Settings) -> Result<String, Failure> {
    let named = settings.files.iter().find(|file| file.layer == "DCG_CONFIG").map(|file| file.path.clone());
    let file = named.or_else(|| settings.folders.user_config().as_deref().map(path::from_native));
    file.ok_or_else(|| Failure::new(ErrorCode::ConfigMissing, "there is no home folder; name a file with --output"))
}

fn implicit_table() -> Item {
    let mut table = Table::new();
    table.set_implicit(true);
    table.into()
}

fn unused_backup(file: &str) -> String {
    let mut backup = format!("{file}.bak");
    while Path::new(&backup).exists() {
        backup.push_str(".bak");
    }
    backup
}
