//! `dcg install` and `dcg uninstall`.

use std::fs;

use serde_json::{Value, json};

use super::choice::Choice;
use super::places;
use super::purge::Purge;
use crate::cli::{Consent, DryRun, ErrorCode, Exit, Failure, Globals, Status, print, print_json, tell};
use crate::config;
use crate::hosts::setup::{Done, Places, SettingsEdit, Setup, SetupOptions, install, is_hooked, uninstall};
use crate::hosts::setups;
use crate::model::text::{decode, printable};

#[derive(clap::Args)]
struct Common {
    /// Use this project's settings rather than the user's
    #[arg(long)]
    project: bool,
    #[command(flatten)]
    hosts: Choice,
}

#[derive(clap::Args)]
pub(crate) struct Install {
    /// Rewrite dcg's entry without your changes to it, and replace a bridge that another program wrote
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    dry_run: DryRun,
    #[command(flatten)]
    common: Common,
}

#[derive(clap::Args)]
pub(crate) struct Uninstall {
    /// Also delete your dcg config, allowlist, history and trust. Your packs and snapshots stay
    #[arg(long, conflicts_with = "project")]
    purge: bool,
    #[command(flatten)]
    consent: Consent,
    #[command(flatten)]
    common: Common,
}

type Results<'a> = Vec<(&'a Setup, Result<SettingsEdit, String>)>;

impl Install {
    pub(crate) fn run(&self, globals: &Globals) -> Exit {
        let places = places(&config::load(&globals.context()?))?;
        let options =
            SetupOptions { project: self.common.project, dry_run: self.dry_run.is_dry_run(), force: self.force };
        let setups = self.common.hosts.setups(&places);
        let mut chosen: Vec<&Setup> =
            setups.iter().filter(|setup| self.common.covers(setup, setup.is_present())).collect();
        let mut notes = Vec::new();
        if chosen.is_empty() {
            chosen.extend(setups.first());
            notes.push(
                "No agent host was found, so this is for Claude Code. `dcg install --help` lists the others.".into(),
            );
        }
        if self.common.hosts.is_empty() && !options.project {
            // A second hook would judge each call again.
            chosen.retain(|setup| {
                let provider = (setup.provider)(setup, &places).filter(|_| !is_hooked(setup, &places));
                notes.extend(
                    provider.iter().map(|it| format!("{}: already hooked by {}", setup.name, it.file.display())),
                );
                provider.is_none()
            });
        }
        let results = chosen.into_iter().map(|setup| (setup, install(setup, &places, options))).collect();
        if options.project {
            notes.push("The hook runs the `dcg` on PATH, so the file can be committed.".into());
        } else if places.runs_copy() {
            notes.push(format!(
                "This dcg is in a folder that will not last, so the hook runs a copy: {}. `dcg install` renews it.",
                places.program
            ));
        }
        if !options.dry_run {
            notes.push("Restart any agent that is running, then check with `dcg doctor`.".into());
            notes.push(
                "`dcg replay` shows what dcg would have done so far, and `dcg status` what it does from now on.".into(),
            );
        }
        report(&results, &notes, options, globals)
    }
}

impl Uninstall {
    pub(crate) fn run(&self, globals: &Globals) -> Exit {
        let settings = config::load(&globals.context()?);
        let places = places(&settings)?;
        let options = SetupOptions { project: self.common.project, dry_run: self.consent.is_dry_run(), force: false };
        let setups = self.common.hosts.setups(&places);
        // Another host's broken file is no concern of ours, unless dcg may be in it.
        let may_hold_dcg = |setup: &Setup| {
            let file = setup.project_file.as_ref().filter(|_| options.project).unwrap_or(&setup.user_file);
            let names_dcg = |bytes: Vec<u8>| ["dcg", &places.program].iter().any(|name| decode(&bytes).contains(name));
            let mut files = [file].into_iter().chain(setup.companions_of(file));
            files.any(|file| file.is_file() && fs::read(file).ok().is_none_or(names_dcg))
        };
        let chosen: Vec<&Setup> =
            setups.iter().filter(|setup| self.common.covers(setup, may_hold_dcg(setup))).collect();
        let purge = self.purge.then(|| Purge::plan(&settings.folders, &places));
        if let Some(purge) = &purge {
            refuse_while_hooked(&chosen, &places)?;
            if !purge.doomed.is_empty() {
                self.consent.require(purge.deed(), globals)?;
            }
        }
        let mut results: Results =
            chosen.into_iter().map(|setup| (setup, uninstall(setup, &places, options))).collect();
        let mut notes = Vec::new();
        if self.common.hosts.is_empty() {
            results.retain(|(_, result)| !result.as_ref().is_ok_and(|change| change.action == Done::Absent));
            notes.extend(results.is_empty().then(|| "dcg is not registered with any host.".to_owned()));
        }
        // A host whose file could not be changed is still hooked.
        if let Some(purge) = purge.filter(|_| results.iter().all(|(_, result)| result.is_ok())) {
            if !options.dry_run {
                purge.carry_out()?;
            }
            notes.extend(purge.lines(if options.dry_run { "Would delete" } else { "Deleted" }));
        }
        report(&results, &notes, options, globals)
    }
}

/// A host that stays hooked would go on without the user's rules.
fn refuse_while_hooked(leaving: &[&Setup], places: &Places) -> Result<(), Failure> {
    let stays = |setup: &Setup| {
        (is_hooked(setup, places) && leaving.iter().all(|other| other.user_file != setup.user_file))
            || (setup.provider)(setup, places).is_some()
    };
    let names: Vec<&str> = setups(places).into_iter().filter(stays).map(|setup| setup.name).collect();
    if names.is_empty() {
        return Ok(());
    }
    let message = format!(
        "nothing was changed: dcg would stay hooked in {}, without your rules; remove it there too",
        names.join(", ")
    );
    Err(Failure::new(ErrorCode::BadInput, message))
}

impl Common {
    /// A host that was named always is, so that the user hears why it cannot be done.
    fn covers(&self, setup: &Setup, is_found: bool) -> bool {
        !self.hosts.is_empty() || (is_found && (!self.project || setup.project_file.is_some()))
    }
}

fn report(results: &Results, notes: &[String], options: SetupOptions, globals: &Globals) -> Exit {
    let is_ok = results.iter().all(|(_, result)| result.is_ok());
    if globals.is_json() {
        let hosts: Vec<Value> = results.iter().map(|(setup, result)| match result {
                Ok(change) => json!({"host": setup.id, "action": change.action, "file": change.file.to_string_lossy(), "steps": change.steps}),
                Err(error) => json!({"host": setup.id, "error": error}),
            }).collect();
        print_json(&json!({"ok": is_ok, "dry_run": options.dry_run, "hosts": hosts, "notes": notes}))?;
    } else {
        for (setup, result) in results {
            match result {
                Ok(change) => show(setup, change, options, globals)?,
                Err(error) => {
                    Failure::new(ErrorCode::ConfigInvalid, format_args!("{}: {error}", setup.name)).report();
                }
            }
        }
        notes.iter().filter(|_| is_ok && !globals.quiet).try_for_each(|note| print(printable(note)))?;
    }
    Ok(if is_ok { Status::Done } else { Status::No }.exit(globals))
}

fn show(setup: &Setup, change: &SettingsEdit, options: SetupOptions, globals: &Globals) -> Result<(), Failure> {
    let done = match (change.action, options.dry_run) {
        (Done::Installed, false) => "installed in",
        (Done::Installed, true) => "would install in",
        (Done::Updated, false) => "updated in",
        (Done::Updated, true) => "would update in",
        (Done::Removed, false) => "removed from",
        (Done::Removed, true) => "would remove from",
        (Done::Unchanged, _) => "already installed in",
        (Done::Absent, _) => "not installed in",
    };
    if !globals.quiet {
        print(printable(&format!("{}: {done} {}", setup.name, change.file.display())))?;
    }
    for step in &change.steps {
        let line = printable(&format!("  Your step for {}: {step}", setup.name)).into_owned();
        if globals.quiet { tell(line) } else { print(line)? }
    }
    Ok(())
}
