//! Reasonix, which reads only the exit status.

use serde_json::{Value, json};

use super::protocol::{Block, Host, Payload, USUAL_EVENTS};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

pub(crate) struct Reasonix;

impl Host for Reasonix {
    fn recognises(&self, payload: &Payload) -> bool {
        USUAL_EVENTS.iter().any(|name| payload.fields.is("event", name))
            && (payload.has("toolName") || payload.has("prompt"))
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("reasonix")
    }

    fn refusal(&self, _block: &Block) -> Option<Value> {
        None
    }
}

const TOOLS: &[&str] =
    &["bash|pwsh|write_file|edit_file|multi_edit|notebook_edit|delete_range|delete_symbol|move_file|mcp__.*"];

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Json(HookEntry {
        timeout: Some(("timeout", 10_000)),
        matcher_key: "match",
        ..HookEntry::flat(HookList::usual(TOOLS))
    });
    let folder = places.moved("REASONIX_HOME", if cfg!(windows) { "AppData/Roaming/reasonix" } else { ".reasonix" });
    Setup {
        user_file: folder.join("settings.json"),
        project_file: Some(places.project.join(".reasonix/settings.json")),
        payload: |command| json!({"event": "PreToolUse", "toolName": "bash", "toolArgs": {"command": command}}),
        ..Setup::new("reasonix", "Reasonix", "reasonix", folder, form)
    }
}
