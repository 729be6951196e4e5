//! Whether one host is really guarded.

use std::path::{Path, PathBuf};

use super::command::HookCommand;
use super::fault::Fault;
use super::installation::Installation;
use super::probe::probe;
use super::program::{ON_PATH, on_path};
use super::{Places, Provider, Registered, Setup};
use crate::model::path;

/// The state of one registration, or of the user's file if there is none.
pub(crate) struct Checkup {
    pub file: PathBuf,
    pub is_installed: bool,
    pub faults: Vec<Fault>,
}

pub(crate) fn check(setup: &Setup, places: &Places) -> Vec<Checkup> {
    let checkups = setup.files().map(|file| check_file(setup, places, file));
    let (installed, others): (Vec<_>, Vec<_>) = checkups.partition(|checkup| checkup.is_installed);
    match (setup.provider)(setup, places) {
        _ if !installed.is_empty() => installed,
        Some(Provider { file, command }) => {
            let mut faults = (setup.obstacles)(setup, places, &Registered::provided(&file));
            faults.extend(match command.program.as_str() {
                ON_PATH => try_on_path(setup, places, &command.arguments),
                _ => try_line(setup, places, &command.start(), &command),
            });
            vec![Checkup { file, is_installed: true, faults }]
        }
        None => others.into_iter().take(1).collect(),
    }
}

/// Whether the host starts dcg in every project.
pub(crate) fn is_hooked(setup: &Setup, places: &Places) -> bool {
    Installation::read(setup, places, &setup.user_file).is_ok_and(|now| now.is_installed())
}

/// Whether the user's file or the project's holds dcg.
pub(crate) fn is_registered(setup: &Setup, places: &Places) -> bool {
    let mut read = setup.files().flat_map(|file| Installation::read(setup, places, file));
    read.any(|now| now.is_installed())
}

fn check_file(setup: &Setup, places: &Places, file: &Path) -> Checkup {
    let (is_installed, faults) = match (&setup.refusal, Installation::read(setup, places, file)) {
        (Some(why), _) if file == setup.user_file => (false, vec![Fault::error(why, "Correct the variable.")]),
        (_, Err(why)) => (false, vec![Fault::error(why, "Repair the file, then run `dcg install`.")]),
        (_, Ok(now)) if now.is_installed() => (true, faults(setup, places, &now)),
        (_, Ok(_)) => (false, vec![Fault::error("missing: dcg is not registered", "")]),
    };
    Checkup { file: file.to_owned(), is_installed, faults }
}

/// Each obstacle once. One that spares the first hook lets no destructive command through.
fn obstacles(setup: &Setup, places: &Places, hooks: &[Registered]) -> Vec<Fault> {
    let mut faults: Vec<Fault> = Vec::new();
    for (position, hook) in hooks.iter().enumerate() {
        for fault in (setup.obstacles)(setup, places, hook) {
            if faults.iter().all(|known| known.message != fault.message) {
                faults.push(Fault { is_error: fault.is_error && position == 0, ..fault });
            }
        }
    }
    faults
}

fn faults(setup: &Setup, places: &Places, now: &Installation) -> Vec<Fault> {
    let old_copy = now.copy_is_due().then(|| Fault::stale(false, "the copy of dcg that it runs is not this version"));
    let mut faults: Vec<Fault> = now.staleness().or(old_copy).into_iter().chain(now.unreadable_comments()).collect();
    for file in setup.companions_of(now.target().file) {
        let is_current = Installation::read(setup, places, file).is_ok_and(|other| other.staleness().is_none());
        faults.extend(
            (!is_current).then(|| Fault::stale(false, format_args!("{} does not run this dcg", file.display()))),
        );
    }
    faults.extend(obstacles(setup, places, &now.hooks));
    let target = now.target();
    let bridged = target.command_for(setup.id);
    let (command, line) = now.hooks.first().map_or((&bridged, bridged.start()), |hook| {
        (&hook.parsed, hook.command.trim_end_matches(&hook.parsed.tail).to_owned())
    });
    let is_this_binary = command.program == places.program;
    // Anyone may have written a project's file, so what it names is never run.
    faults.extend(match command.program.as_str() {
        _ if !target.is_project => try_line(setup, places, &line, command),
        ON_PATH => try_on_path(setup, places, &command.arguments),
        _ if is_this_binary => try_line(setup, places, &command.start(), command),
        _ => Some(Fault::error("not tried: it is a project's hook, and names another program", "")),
    });
    faults
}

fn try_on_path(setup: &Setup, places: &Places, arguments: &[String]) -> Option<Fault> {
    let remedy = format!("Put {} on PATH, before any other `dcg`.", places.program);
    let Some(program) = on_path().first().map(|file| path::from_native(file)) else {
        return Some(Fault::error("it runs `dcg`, which is not on PATH", &remedy));
    };
    let command = HookCommand { program, arguments: arguments.to_vec(), tail: String::new() };
    let fault = try_line(setup, places, &command.start(), &command)?;
    Some(if fault.install_helps() { Fault { remedy, ..fault } } else { fault })
}

fn try_line(setup: &Setup, places: &Places, line: &str, command: &HookCommand) -> Option<Fault> {
    let agent_flag = command.arguments.iter().skip_while(|argument| *argument != "--agent").nth(1);
    let why = probe(setup, places, line, agent_flag.map(String::as_str)).err()?;
    let is_this_binary = command.program == places.program && Path::new(&places.program).exists();
    let remedy = if is_this_binary { "See `dcg config` and `dcg allowlist list`." } else { "" };
    Some(Fault::error(format_args!("`{line}` failed its probe: {why}"), remedy))
}
