//! Crush. Its shell is a built-in POSIX one on every platform, and its `ask` runs the command.

use serde_json::json;

use super::protocol::{Answer, Host, Payload, Reply};
use super::setup::{Entry, Form, Places, Setup};

pub struct Crush;

impl Host for Crush {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.fields.is("event", "PreToolUse") && payload.has("tool_name")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("crush")
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, |block| block.decided("deny"))
    }
}

pub fn setup(places: &Places) -> Setup {
    let form = Form::Json(Entry {
        label: Some(("name", "dcg")),
        ..Entry::flat(Some(("matcher", "^(bash|write|edit|multiedit)$")))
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
