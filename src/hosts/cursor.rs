//! Cursor, through either of its two events.

use serde_json::json;

use super::protocol::{Answer, Host, Payload, Reply, Shell, ToolCall};
use super::setup::{Entry, Form, Places, Setup};

pub struct Cursor;

impl Host for Cursor {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("cursor_version") || payload.is_event("beforeShellExecution")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("cursor")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        match payload.fields.get("command") {
            Some(command) if !payload.has("tool_name") => vec![ToolCall::new(None, Some(command))],
            _ => vec![ToolCall::standard(&payload.fields)],
        }
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn can_ask(&self, payload: &Payload) -> bool {
        payload.is_event("beforeShellExecution")
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(
            answer,
            |block| json!({"permission": block.decision(), "user_message": answer.for_user(), "agent_message": block.reason}),
        )
    }
}

pub fn setup(places: &Places) -> Setup {
    let form = Form::Json(Entry {
        list: &["hooks", "beforeShellExecution"],
        version_key: Some("version"),
        ..Entry::flat(None)
    });
    let folder = places.home.join(".cursor");
    Setup {
        user_file: folder.join("hooks.json"),
        project_file: Some(places.project.join(".cursor/hooks.json")),
        payload: |command| json!({"hook_event_name": "beforeShellExecution", "command": command}),
        project_step: Some("Trust the workspace in Cursor. Until then it skips the project's hooks."),
        ..Setup::new("cursor", "Cursor", "cursor-agent", folder, form)
    }
}
