//! Claude Code, and whatever else speaks its protocol.

use std::path::PathBuf;

use serde_json::Value;

use super::protocol::{Block, Event, Host, Note, Payload, SYSTEM_MESSAGE, Shell};
use super::setup::{
    Fault, Form, HookEntry, HookList, Places, Provider, Registered, Setup, read_settings, system_message,
};

pub(crate) struct Claude;

impl Host for Claude {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("session_id")
    }

    fn agent(&self, payload: &Payload) -> Option<&'static str> {
        // Other programs imitate the payload, but they have no transcript to name.
        payload.has("transcript_path").then_some("claude-code")
    }

    fn shell(&self, payload: &Payload) -> Shell {
        // The bridges send this payload too.
        if matches!(payload.agent_flag, Some("pi" | "omp" | "amp")) { Shell::POSIX } else { Shell::USERS_POSIX }
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.nested_with_details())
    }

    fn user_key(&self, _is_blocked: bool) -> Option<&'static str> {
        SYSTEM_MESSAGE
    }

    fn note(&self, _event: Event) -> Option<Note> {
        Some(Note::Nested)
    }
}

/// Wrappers and the pi-dcg bridge, which takes any output without a decision for a failure.
pub(crate) struct Compatible;

impl Host for Compatible {
    fn recognises(&self, _payload: &Payload) -> bool {
        true
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        None
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.nested_with_details())
    }
}

/// A plain list of names stands apart from a pattern, because other hosts translate such a list.
const TOOLS: &[&str] = &["Bash|PowerShell|Monitor|Write|Edit|MultiEdit|NotebookEdit|ExitWorktree", "mcp__.*"];

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Json(HookEntry {
        fail_closed: Some(("onFailure", "block")),
        tell_user: Some(system_message),
        ..HookEntry::group(HookList::usual(TOOLS))
    });
    let folder = places.moved("CLAUDE_CONFIG_DIR", ".claude");
    Setup {
        user_file: folder.join("settings.json"),
        project_file: Some(places.project.join(".claude/settings.json")),
        obstacles,
        provider,
        ..Setup::new("claude", "Claude Code", "claude", folder, form)
    }
}

/// The nearest of the user's files that has the setting, which is the one that decides.
fn nearest(setup: &Setup, places: &Places, setting: impl Fn(&Value) -> Option<bool>) -> Option<(bool, PathBuf)> {
    let files = [".claude/settings.local.json", ".claude/settings.json"].map(|file| places.project.join(file));
    files.into_iter().chain([setup.user_file.clone()]).find_map(|file| Some((setting(&read_settings(&file))?, file)))
}

/// The one that decides comes first: what the organisation's server sent, then the drop-ins from the last.
fn managed_files(setup: &Setup, places: &Places) -> Vec<PathBuf> {
    let folder =
        places.managed("etc/claude-code", "Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode");
    let drop_ins = folder.join("managed-settings.d").read_dir().into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = drop_ins.map(|entry| entry.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "json"));
    files.sort_by(|one, next| next.cmp(one));
    [vec![setup.folder.join("remote-settings.json")], files, vec![folder.join("managed-settings.json")]].concat()
}

fn enables_plugin(settings: &Value) -> Option<bool> {
    settings["enabledPlugins"].as_object()?.iter().find(|(name, _)| name.starts_with("dcg@"))?.1.as_bool()
}

fn provider(setup: &Setup, places: &Places) -> Option<Provider> {
    let managed = managed_files(setup, places);
    let by_administrator = managed.iter().find_map(|file| Some((enables_plugin(&read_settings(file))?, file.clone())));
    let plugin = by_administrator.or_else(|| nearest(setup, places, enables_plugin)).filter(|(is_on, _)| *is_on);
    setup.hooked_by(managed, places).or(plugin.map(|(_, file)| Provider::plugin(file)))
}

fn obstacles(setup: &Setup, places: &Places, hook: &Registered) -> Vec<Fault> {
    let managed = managed_files(setup, places);
    let is_managed = managed.contains(&hook.file);
    let switches = [
        ("disableAllHooks", true),
        ("allowManagedHooksOnly", !is_managed),
        ("strictPluginOnlyCustomization", !hook.is_provided()),
    ];
    let forbidding = |switch: &str| {
        let (value, file) = managed.iter().find_map(|file| Some((read_settings(file).get(switch)?.clone(), file)))?;
        let is_on = value == true || value.as_array().is_some_and(|kinds| kinds.contains(&"hooks".into()));
        is_on.then(|| Fault::managed(switch, file))
    };
    let mut faults: Vec<Fault> =
        switches.into_iter().filter(|(_, applies)| *applies).filter_map(|(switch, _)| forbidding(switch)).collect();
    if let Some((true, file)) = nearest(setup, places, |settings| settings["disableAllHooks"].as_bool()) {
        faults.extend((!is_managed).then(|| Fault::disabled("disableAllHooks", &file)));
    }
    faults
}
