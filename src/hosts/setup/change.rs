//! `install` and `uninstall`, for one host.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::installation::Installation;
use super::receipt::Receipt;
use super::{Places, Setup, files};
use crate::config::files::{link_target, write};

#[derive(Clone, Copy, Default)]
pub(crate) struct SetupOptions {
    /// The project's file rather than the user's.
    pub project: bool,
    pub dry_run: bool,
    /// Replace what is there, whoever wrote it and whatever they added.
    pub force: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Done {
    Installed,
    Updated,
    Unchanged,
    Removed,
    Absent,
}

pub(crate) struct SettingsEdit {
    pub action: Done,
    pub file: PathBuf,
    /// What is left for the user to do.
    pub steps: Vec<String>,
}

pub(crate) fn install(setup: &Setup, places: &Places, options: SetupOptions) -> Result<SettingsEdit, String> {
    let file = chosen_file(setup, options)?;
    let mut change = install_in(file, setup, places, options)?;
    for companion in setup.companions_of(file) {
        match install_in(companion, setup, places, options) {
            Ok(other) if change.action == Done::Unchanged && other.action != Done::Unchanged => {
                change.action = Done::Updated;
            }
            Ok(_) => {}
            // The host is guarded without it.
            Err(why) => change.steps.push(why),
        }
    }
    Ok(change)
}

fn install_in(file: &Path, setup: &Setup, places: &Places, options: SetupOptions) -> Result<SettingsEdit, String> {
    let refuse = |why| format!("{} was left alone, because {why}", file.display());
    let now = Installation::read(setup, places, file).map_err(refuse)?;
    let is_current = now.is_installed() && now.staleness().is_none() && !options.force;
    let before = now.text.clone().unwrap_or_default();
    let after = if is_current { before.clone() } else { now.with_dcg(options.force).map_err(refuse)? };
    let copies = now.copy_is_due();
    let action = match now.is_installed() {
        _ if after == before && !copies && !now.is_switched_off() => Done::Unchanged,
        true => Done::Updated,
        false => Done::Installed,
    };
    if copies && !options.dry_run {
        places.renew_copy().map_err(|error| format!("cannot copy dcg to {}: {error}", places.program))?;
    }
    if after != before && !options.dry_run {
        let earlier = Receipt::load(&places.state, file).filter(|_| now.is_installed());
        let original = now.without_dcg(earlier.as_ref()).map_err(refuse)?;
        let missing_folders = link_target(file).ancestors().skip(1).take_while(|folder| !folder.exists()).count();
        let made_folders = earlier.map_or(missing_folders, |receipt| receipt.made_folders);
        write(file, &after).map_err(|error| format!("cannot write {}: {error}", file.display()))?;
        Receipt::new(original.as_deref(), &after, made_folders).save(&places.state, file);
    }
    if let Some(permissions) = files::to_run(file).filter(|_| after.starts_with("#!") && !options.dry_run) {
        std::fs::set_permissions(file, permissions)
            .map_err(|error| format!("cannot make {} executable: {error}", file.display()))?;
    }
    let steps = [setup.step, setup.project_step.filter(|_| options.project)].into_iter().flatten().map(str::to_owned);
    let steps = steps.chain(now.unreadable_comments().map(|fault| fault.remedy)).collect();
    Ok(SettingsEdit { action, file: file.to_owned(), steps })
}

pub(crate) fn uninstall(setup: &Setup, places: &Places, options: SetupOptions) -> Result<SettingsEdit, String> {
    let file = chosen_file(setup, options)?;
    // The first file goes last, and takes the folders that it made with it.
    for companion in setup.companions_of(file) {
        uninstall_from(companion, setup, places, options)?;
    }
    uninstall_from(file, setup, places, options)
}

fn uninstall_from(file: &Path, setup: &Setup, places: &Places, options: SetupOptions) -> Result<SettingsEdit, String> {
    let refuse = |why| format!("{} was left alone, because {why}", file.display());
    let now = Installation::read(setup, places, file).map_err(refuse)?;
    let receipt = Receipt::load(&places.state, file);
    let after = now.without_dcg(receipt.as_ref()).map_err(refuse)?;
    let action = if now.is_installed() { Done::Removed } else { Done::Absent };
    if action == Done::Removed && !options.dry_run {
        let written = match &after {
            Some(text) => write(file, text),
            None => files::delete(&link_target(file), receipt.map_or(0, |receipt| receipt.made_folders)),
        };
        written.map_err(|error| format!("cannot change {}: {error}", file.display()))?;
        Receipt::discard(&places.state, file);
    }
    Ok(SettingsEdit { action, file: file.to_owned(), steps: Vec::new() })
}

fn chosen_file(setup: &Setup, options: SetupOptions) -> Result<&Path, String> {
    if options.project {
        return setup.project_file.as_deref().ok_or_else(|| "it reads no hooks from a project".to_owned());
    }
    setup.refusal.clone().map_or(Ok(&setup.user_file), Err)
}
