//! Antigravity. Its plain `ask` yields to saved approvals, and any stray output denies.

use serde_json::{Value, json};

use super::protocol::{Block, Host, Payload, Shell, ToolCall};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

pub(crate) struct Antigravity;

impl Host for Antigravity {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("toolCall")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("antigravity")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let call = payload.fields.object("toolCall");
        vec![ToolCall::new(call.text(&["name"]), call.get("args"))]
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.decided(if block.asks { "force_ask" } else { "deny" }))
    }
}

const TOOLS: &[&str] = &[
    "run_command|write_to_file|replace_file_content|multi_replace_file_content|send_command_input|call_mcp_tool|mcp_.*",
];

/// No field names its event, and after a call it neither names the tool nor reads a reply. So only one is registered.
pub(crate) fn setup(places: &Places) -> Setup {
    let form =
        Form::Json(HookEntry { section: Some("dcg"), ..HookEntry::group(vec![HookList::new("PreToolUse", TOOLS)]) });
    let folder = places.home.join(".gemini/config");
    Setup {
        user_file: folder.join("hooks.json"),
        project_file: Some(places.project.join(".agents/hooks.json")),
        payload: |command| json!({"toolCall": {"name": "run_command", "args": {"CommandLine": command}}}),
        ..Setup::new("antigravity", "Antigravity", "agy", folder, form)
    }
}
