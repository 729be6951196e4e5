//! Factory Droid. With its permission prompts off, its `ask` runs the command.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload, SYSTEM_MESSAGE, Shell, ToolCall};
use super::setup::{Fault, Form, HookEntry, HookList, Places, Registered, Setup, read_settings, system_message};

pub(crate) struct Droid;

impl Host for Droid {
    fn recognises(&self, payload: &Payload) -> bool {
        let modes = ["off", "spec", "auto-low", "auto-medium", "auto-high"];
        payload.is_from("droid")
            || payload.is_tool(&["Execute", "Create", "ApplyPatch"])
            || modes.iter().any(|mode| payload.fields.is("permission_mode", mode))
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("factory-droid")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let call = ToolCall::standard(&payload.fields);
        vec![match call.name.split_once("___") {
            Some((server, tool)) => ToolCall::mcp(Some(server), tool, call.input),
            None => call.with_shell_named("Execute"),
        }]
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::NATIVE
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.nested_with_details())
    }

    fn user_key(&self, _is_blocked: bool) -> Option<&'static str> {
        SYSTEM_MESSAGE
    }

    fn note(&self, event: Event) -> Option<Note> {
        (event != Event::Before).then_some(Note::Nested)
    }
}

const TOOLS: &[&str] = &["^(Execute|Create|Edit|MultiEdit|ApplyPatch|.*__.*)$"];

pub(crate) fn setup(places: &Places) -> Setup {
    let folder = places.home.join(".factory");
    let (user_file, project_file) = (hooks_file(&folder), hooks_file(&places.project.join(".factory")));
    let (form, project_form) = (form(&user_file), Some(form(&project_file)));
    Setup {
        user_file,
        project_file: Some(project_file),
        project_form,
        payload: |command| json!({"hook_event_name": "PreToolUse", "tool_name": "Execute", "tool_input": {"command": command}}),
        obstacles,
        ..Setup::new("droid", "Factory Droid", "droid", folder, form)
    }
}

/// The file that holds the hooks now. A new `hooks.json` would hide those in the two older places.
fn hooks_file(folder: &Path) -> PathBuf {
    let [usual, older, settings] = ["hooks.json", "hooks/hooks.json", "settings.json"].map(|name| folder.join(name));
    match () {
        () if usual.exists() => usual,
        () if older.exists() => older,
        () if read_settings(&settings)["hooks"].is_object() => settings,
        () => usual,
    }
}

/// In `hooks.json` Droid reads the events only at the top level, whatever its manual shows.
fn form(file: &Path) -> Form {
    Form::Json(HookEntry {
        section: Some("hooks").filter(|_| file.ends_with("settings.json")),
        arguments: &["--agent", "droid"],
        tell_user: Some(system_message),
        ..HookEntry::group(HookList::around(TOOLS, &["PreToolUse", "PostToolUse"], "UserPromptSubmit"))
    })
}

fn obstacles(setup: &Setup, places: &Places, _hook: &Registered) -> Vec<Fault> {
    let managed = places.managed("etc/factory", "Library/Application Support/Factory", "C:/Program Files/Factory");
    let managed = managed.join("settings.json");
    if read_settings(&managed)["allowManagedHooksOnly"] == true {
        return vec![Fault::managed("allowManagedHooksOnly", &managed)];
    }
    let disables = |file: &&PathBuf| {
        let settings = read_settings(file);
        settings["hooksDisabled"] == true || settings["hooks"]["hooksDisabled"] == true
    };
    setup.files().filter(disables).map(|file| Fault::disabled("hooksDisabled", file)).collect()
}
