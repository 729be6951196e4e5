//! Kimi Code. Its `ask` runs the command, and a key that it does not know voids its config.

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

/// How much of a call's output Kimi shows a hook.
const MOST_OUTPUT: usize = 2000;

pub(crate) struct Kimi;

impl Host for Kimi {
    fn recognises(&self, payload: &Payload) -> bool {
        let client = payload.fields.text(&["client_type"]).unwrap_or_default();
        // Its forerunner names no client, but only it and Qwen Code call a call's id this.
        payload.is_from("kimi") || client.starts_with("kimi") || payload.has("tool_call_id")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("kimi-code")
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.nested_with_details())
    }

    fn note(&self, event: Event) -> Option<Note> {
        match event {
            Event::Prompt => Some(Note::Nested),
            Event::After => Some(Note::Output),
            Event::Before | Event::Other => None,
        }
    }

    fn output(&self, payload: &Payload) -> Option<String> {
        let output = payload.fields.get("tool_output")?.text()?;
        (output.encode_utf16().count() < MOST_OUTPUT).then(|| output.into_owned())
    }
}

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Toml(HookEntry {
        arguments: &["--agent", "kimi"],
        event_key: Some("event"),
        tell_user: Some(|text| json!({"message": text})),
        ..HookEntry::flat(HookList::usual(&["^(Bash|Write|Edit|mcp__.*)$"]))
    });
    let folder = places.moved("KIMI_CODE_HOME", ".kimi-code");
    Setup { user_file: folder.join("config.toml"), ..Setup::new("kimi", "Kimi Code", "kimi", folder, form) }
}
