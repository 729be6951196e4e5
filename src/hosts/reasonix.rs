//! Reasonix, which reads only the exit status.

use serde_json::json;

use super::protocol::{Answer, Host, Payload, Reply};
use super::setup::{Entry, Form, Places, Setup};

pub struct Reasonix;

impl Host for Reasonix {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.fields.is("event", "PreToolUse") && payload.has("toolName")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("reasonix")
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::by_status(answer)
    }
}

pub fn setup(places: &Places) -> Setup {
    let form = Form::Json(Entry {
        timeout: Some(("timeout", 10_000)),
        ..Entry::flat(Some(("match", "bash|pwsh|write_file|edit_file")))
    });
    let folder = places.moved("REASONIX_HOME", if cfg!(windows) { "AppData/Roaming/reasonix" } else { ".reasonix" });
    Setup {
        user_file: folder.join("settings.json"),
        project_file: Some(places.project.join(".reasonix/settings.json")),
        payload: |command| json!({"event": "PreToolUse", "toolName": "bash", "toolArgs": {"command": command}}),
        ..Setup::new("reasonix", "Reasonix", "reasonix", folder, form)
    }
}
