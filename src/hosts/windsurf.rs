//! Windsurf's Cascade, which names an action rather than a tool and reads only the exit status.

use super::host::Payload;
use super::tools::{Shell, ToolCall};
use super::{Answer, Host, Reply};

pub struct Windsurf;

impl Host for Windsurf {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("agent_action_name")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("windsurf")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let tool = match payload.fields.text(&["agent_action_name"]).as_deref() {
            Some("pre_run_command") => "shell",
            Some("pre_write_code") => "edit",
            _ => return Vec::new(),
        };
        vec![ToolCall::new(Some(tool.into()), payload.fields.get("tool_info"))]
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::by_status(answer)
    }
}
