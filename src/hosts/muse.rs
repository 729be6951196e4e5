//! Muse Code. Its payload is Codex's, so its registered command says who calls.

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload, SYSTEM_MESSAGE, Shell};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

pub(crate) struct Muse;

impl Host for Muse {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("turn_id") && payload.is_from("muse")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("muse")
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.nested())
    }

    fn user_key(&self, _is_blocked: bool) -> Option<&'static str> {
        SYSTEM_MESSAGE
    }

    fn note(&self, _event: Event) -> Option<Note> {
        Some(Note::Nested)
    }
}

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Json(HookEntry {
        arguments: &["--agent", "muse"],
        user_version_key: Some("schema_version"),
        ..HookEntry::group(HookList::usual(&["Bash|Write|Edit", "mcp__.*"]))
    });
    let folder = places.config.join("muse");
    Setup {
        user_file: folder.join("settings.json"),
        project_file: Some(places.project.join(".muse/hooks.json")),
        payload: |command| json!({"hook_event_name": "PreToolUse", "turn_id": "probe", "tool_name": "bash", "tool_input": {"command": command}}),
        ..Setup::new("muse", "Muse Code", "muse", folder, form)
    }
}
