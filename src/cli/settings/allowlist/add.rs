//! `dcg allowlist add`, `add-command` and `add-folder`.

use jiff::Timestamp;
use serde_json::json;

use super::{LevelFlags, file_of, unchanged};
use crate::cli::options::when;
use crate::cli::{DryRun, ErrorCode, Exit, Failure, Globals, done};
use crate::config::allowlist::{self, Entry, Level, NewEntry, Selector};
use crate::config::trust::Trust;
use crate::config::{Redaction, Settings, files, time};
use crate::model::path;
use crate::store::redact::{HIDDEN, redact};
use crate::world;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Terms {
    /// Why it is safe
    #[arg(short, long)]
    reason: Option<String>,
    #[command(flatten)]
    level: LevelFlags,
    /// When it ends: 7d, its last day, or an RFC 3339 time
    #[arg(long, value_name = "TIME", value_parser = when::expiry)]
    expires: Option<String>,
    /// How long it holds, such as 45m or 2d
    #[arg(short, long, value_name = "TIME", conflicts_with = "expires", value_parser = time::lifetime)]
    temporary: Option<jiff::SignedDuration>,
    /// Hold only while the hook's environment has this variable
    #[arg(long, value_name = "NAME=VALUE", value_parser = condition)]
    condition: Vec<(String, String)>,
    /// Hold only for a command that acts within this folder or glob
    #[arg(long, value_name = "GLOB")]
    path: Vec<String>,
    #[command(flatten)]
    dry_run: DryRun,
}

pub(crate) fn rule(rule: &str, terms: &Terms, settings: &Settings, globals: &Globals) -> Exit {
    let selector = Selector::rule(rule).map_err(refusal)?;
    settings.unknown_rule(selector.parts().1).map(refusal).map_or(Ok(()), Err)?;
    add(selector, None, terms, settings, globals)
}

pub(crate) fn command(command: &str, is_prefix: bool, terms: &Terms, settings: &Settings, globals: &Globals) -> Exit {
    let (command, hidden) = (command.trim(), without_secrets(command.trim()));
    let (selector, note) = match (is_prefix, hidden == command) {
        _ if command.is_empty() => return Err(refusal("the command is empty")),
        (true, true) => (
            Selector::CommandPrefix(hidden),
            Some("It is a prefix: more words may follow, but no further target, and never the root or a home.".into()),
        ),
        (true, false) => {
            return Err(refusal(format!("an allowlist keeps no secrets; end the prefix before the one in `{hidden}`")));
        }
        (false, true) => (Selector::ExactCommand(hidden), None),
        (false, false) => (
            Selector::ExactCommand(hidden),
            Some(format!(
                "warning: the command holds a secret, which was not stored. {HIDDEN} stands for any secret there."
            )),
        ),
    };
    add(selector, note, terms, settings, globals)
}

pub(crate) fn folder(folder: &str, terms: &Terms, settings: &Settings, globals: &Globals) -> Exit {
    let absolute = terms.absolute(folder, settings);
    if folder.trim().is_empty() || is_too_wide(&absolute, settings) || absolute == settings.project {
        return Err(refusal(format!("{absolute} is a whole project, a home or a system folder; name one within it")));
    }
    let note = "It and all that it holds may be deleted or overwritten, by any program.".to_owned();
    add(Selector::Folder(terms.portable(folder, settings)?), Some(note), terms, settings, globals)
}

/// The text as an allowlist may hold it, and as it may be shown.
pub(crate) fn without_secrets(text: &str) -> String {
    Some(redact(text, Redaction::Secrets, 0))
        .filter(|hidden| hidden.contains(HIDDEN))
        .unwrap_or_else(|| text.to_owned())
}

impl Terms {
    fn level(&self, settings: &Settings) -> Level {
        let is_project = world::is_top(&settings.project)
            || (settings.projects.contains(&settings.project) && !is_too_wide(&settings.project, settings));
        self.level.chosen().unwrap_or(if is_project { Level::Project } else { Level::User })
    }

    fn absolute(&self, written: &str, settings: &Settings) -> String {
        files::resolve(written, &settings.context.cwd, settings.folders.home.as_deref())
    }

    /// A project's file is shared, so its paths must not depend on where the project is.
    fn portable(&self, written: &str, settings: &Settings) -> Result<String, Failure> {
        let absolute = self.absolute(written, settings);
        match (self.level(settings), path::relative(&absolute, &settings.project)) {
            _ if written.starts_with("**") => Ok(written.to_owned()),
            (Level::Project, Some(inside)) => Ok(format!("./{inside}")),
            (Level::Project, None) => Err(refusal(format!(
                "a project's entry holds only in that project, and {absolute} is outside; add --user"
            ))),
            _ => Ok(absolute),
        }
    }

    fn entry(&self, selector: Selector, settings: &Settings) -> Result<NewEntry, Failure> {
        let reason = self.reason.as_deref().map(str::trim).filter(|reason| !reason.is_empty());
        let temporary = self.temporary.map(|lifetime| time::written(time::after(Timestamp::now(), lifetime)));
        let mut paths: Vec<String> =
            self.path.iter().map(|it| self.portable(it, settings)).collect::<Result<_, _>>()?;
        // A folder without git is a project too, though its entries go to the user's list.
        let is_for_here = self.level.chosen().is_none() && self.level(settings) == Level::User;
        let names_its_place = !paths.is_empty() || matches!(selector, Selector::Folder(_));
        if is_for_here && !names_its_place && !is_too_wide(&settings.project, settings) {
            paths.push(settings.project.clone());
        }
        Ok(NewEntry {
            selector,
            reason: without_secrets(reason.unwrap_or("No reason was given.")),
            added_by: ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok()),
            expires_at: self.expires.clone().or(temporary),
            conditions: self.condition.clone(),
            paths,
        })
    }
}

fn add(selector: Selector, note: Option<String>, terms: &Terms, settings: &Settings, globals: &Globals) -> Exit {
    let (level, dry_run) = (terms.level(settings), terms.dry_run.is_dry_run());
    let (new, file) = (terms.entry(selector, settings)?, file_of(level, settings));
    let (kind, selected) = new.selector.parts();
    let list = settings.allowlists().iter().find(|list| list.path == file);
    let is_same = |entry: &&Entry| match &entry.selector {
        Selector::Folder(folder) => kind == "folder" && *folder == files::resolve(selected, &settings.project, None),
        selector => selector.parts() == (kind, selected),
    };
    let is_unlimited = |entry: &&Entry| entry.ends.is_none() && entry.conditions.is_empty() && entry.paths.is_empty();
    let covering = list.iter().flat_map(|list| &list.entries).filter(is_same).find(is_unlimited);
    let trust = match covering {
        None if !dry_run => allowlist::add(settings, level, &new).map_err(|error| unchanged(&file, &error))?,
        _ => list.filter(|list| !list.entries.is_empty()).map_or(Trust::Trusted, |list| list.trust),
    };
    let until = new.expires_at.as_ref().map(|end| format!(" until {end}")).unwrap_or_default();
    let verb = if dry_run { "Would add" } else { "Added" };
    let mut lines = vec![match covering {
        Some(entry) => format!("`{selected}` is already allowed, without limits, by {file}:{}.", entry.line),
        None => format!("{verb} `{selected}` to the {} allowlist{until}: {file}", level.name()),
    }];
    lines.extend(note);
    lines.extend(match (level, new.paths.is_empty()) {
        _ if covering.is_some() || kind == "folder" => None,
        (_, false) => Some(format!("It holds for targets in {}.", new.paths.join(" and "))),
        (Level::Project, true) => Some("It holds for targets in this project.".to_owned()),
        (_, true) => Some("It holds in every project.".to_owned()),
    });
    if trust != Trust::Trusted {
        lines.push("That file is not trusted, so none of it applies. Review it and run `dcg trust`.".to_owned());
    }
    if new.expires_at.as_ref().is_some_and(|end| time::end(end).is_ok_and(|end| end < Timestamp::now())) {
        lines.push("That time has passed, so the entry allows nothing.".to_owned());
    }
    let facts = json!({
        "added": covering.is_none(), "layer": level.name(), "path": file, "trust": trust, "dry_run": dry_run,
        "selector": {"type": kind, "value": selected}, "paths": new.paths,
    });
    done(&lines.join("\n"), facts, globals)
}

fn is_too_wide(folder: &str, settings: &Settings) -> bool {
    world::project::is_too_wide(folder, settings.folders.home.as_deref().map(path::from_native).as_deref())
}

fn condition(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) =
        text.split_once('=').filter(|(name, _)| !name.trim().is_empty()).ok_or("expected NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

fn refusal(message: impl std::fmt::Display) -> Failure {
    Failure::new(ErrorCode::BadInput, message)
}
