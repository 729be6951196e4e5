//! Muse Code. Its payload is Codex's, so its registered command says who calls.

use serde_json::json;

use super::protocol::{Answer, Block, Host, Payload, Reply, Shell};
use super::setup::{Entry, Form, Places, Setup};

pub struct Muse;

impl Host for Muse {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("turn_id") && payload.agent_flag == Some("muse")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("muse")
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, Block::nested)
    }
}

pub fn setup(places: &Places) -> Setup {
    let form = Form::Json(Entry {
        arguments: &["--agent", "muse"],
        user_version_key: Some("schema_version"),
        ..Entry::group("Bash")
    });
    let folder = places.config.join("muse");
    Setup {
        user_file: folder.join("settings.json"),
        project_file: Some(places.project.join(".muse/hooks.json")),
        payload: |command| json!({"hook_event_name": "PreToolUse", "turn_id": "probe", "tool_name": "bash", "tool_input": {"command": command}}),
        ..Setup::new("muse", "Muse Code", "muse", folder, form)
    }
}
