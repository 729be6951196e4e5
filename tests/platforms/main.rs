//! The verdicts that dcg gives on Windows and on macOS, worked out on this machine.
#![cfg(unix)]

mod machine;
#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::process::Command;
use std::time::Duration;

use dcg::config::Settings;
use dcg::model::{Effect, Language, Platform, Request, Subject, Word, path};
use dcg::world::{ThisMachine, World};
use machine::Machine;
use serde::Deserialize;
use support::Sandbox;
use tempfile::TempDir;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Group {
    cwd: Option<String>,
    /// `PowerShell`, or `Write`, whose cases are paths.
    tool: Option<String>,
    /// By the rule that must be named.
    block: BTreeMap<String, Vec<String>>,
    allow: Vec<String>,
}

/// The folder lasts as long as the first value.
fn disk() -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    let made = Command::new("bash")
        .args(["-c", include_str!("disk.sh")])
        .current_dir(&folder)
        .env("HOME", folder.path())
        .status();
    assert!(made.unwrap().success());
    let top = path::from_native(&folder.path().canonicalize().unwrap());
    (folder, top)
}

fn request(group: &Group, text: &str, cwd: String) -> Request {
    match group.tool.as_deref() {
        None => Request::command(text, Language::Bash, cwd),
        Some("PowerShell") => Request::command(text, Language::PowerShell, cwd),
        Some(tool) => {
            let effects = vec![Effect::Overwrite(Word::whole(0, text))];
            Request::new(text, Subject::Effects { tool: tool.into(), effects }, cwd)
        }
    }
}

fn check(machine: &Machine, project: &str, cases: &str) {
    let mut settings = Settings::default();
    settings.limits.time = Duration::from_secs(60);
    let mut faults = Vec::new();
    for group in serde_saphyr::from_str::<Vec<Group>>(cases).unwrap() {
        let cwd = path::normalize(&machine.path_style().join(project, group.cwd.as_deref().unwrap_or(".")));
        for (wanted, texts) in group.block.iter().map(|(rule, texts)| (Some(rule), texts)).chain([(None, &group.allow)])
        {
            for text in texts {
                let decision = dcg::engine::review(&request(&group, text, cwd.clone()), machine, &settings).decision;
                let rule = decision.deciding().map(|finding| finding.rule.id());
                let is_wrong_rule = wanted.is_some() && rule.as_ref() != wanted;
                if decision.verdict.blocks() != wanted.is_some() || is_wrong_rule {
                    faults.push(format!("{} by {rule:?} in {cwd}: {text}", decision.verdict.name()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

#[test]
fn windows() {
    let (_folder, top) = disk();
    let machine = Machine {
        platform: Platform::Windows,
        mounts: vec![(r"\\nas\share", format!("{top}/shares/nas/share")), ("C:", top)],
        variables: &[
            ("HOME", "C:/Users/ann"),
            ("USERPROFILE", "C:/Users/ann"),
            ("USERNAME", "ann"),
            ("LOCALAPPDATA", "C:/Users/ann/AppData/Local"),
            ("TEMP", "C:/Users/ann/AppData/Local/Temp"),
            ("SYSTEMROOT", "C:/Windows"),
        ],
        host: ThisMachine::default(),
    };
    check(&machine, "C:/Users/ann/project", include_str!("windows.yaml"));
}

#[test]
fn macos() {
    let (_folder, top) = disk();
    let variables = &[("HOME", "/Users/ann")];
    let machine =
        Machine { platform: Platform::MacOs, mounts: vec![("", top)], variables, host: ThisMachine::default() };
    check(&machine, "/Users/ann/project", include_str!("macos.yaml"));
}

#[test]
fn a_scan_knows_the_windows_profile_on_every_platform() {
    let sandbox = Sandbox::new();
    sandbox.write("clean.sh", "rm -rf \"$USERPROFILE\"\n");
    let report = sandbox.dcg(&["scan", "--format", "json"]).json();
    assert_eq!(report["findings"][0]["severity"], "error", "{report}");
}
