//! Cursor, through either of its two events.

use serde_json::json;

use super::host::Payload;
use super::tools::{Shell, ToolCall};
use super::{Answer, Host, Reply};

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
