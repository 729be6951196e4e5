//! Crush. Its shell is a built-in POSIX one on every platform, and its `ask` runs the command.

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

pub(crate) struct Crush;

impl Host for Crush {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.fields.is("event", "PreToolUse") && payload.has("tool_name")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("crush")
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.decided("deny"))
    }

    fn note(&self, _event: Event) -> Option<Note> {
        Some(Note::Key("context"))
    }
}

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Json(HookEntry {
        label: Some(("name", "dcg")),
        ..HookEntry::flat(vec![HookList::new("PreToolUse", &["^(bash|write|edit|multiedit|mcp_.*)$"])])
    });
    let hidden = places.project.join(".crush.json");
    let folder = places.config.join("crush");
    Setup {
        user_file: folder.join("crush.json"),
        project_file: Some(if hidden.exists() { hidden } else { places.project.join("crush.json") }),
        payload: |command| json!({"event": "PreToolUse", "tool_name": "bash", "tool_input": {"command": command}}),
        ..Setup::new("crush", "Crush", "crush", folder, form)
    }
}
