//! Windsurf's Cascade, which names an action rather than a tool and reads only the exit status.

use serde_json::{Value, json};

use super::protocol::{Block, Host, Payload, Shell, ToolCall};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

pub(crate) struct Windsurf;

impl Host for Windsurf {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("agent_action_name")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("windsurf")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let tool = match payload.fields.text(&["agent_action_name"]).as_deref() {
            Some("pre_run_command" | "post_run_command") => "shell",
            Some("pre_write_code" | "post_write_code") => "edit",
            Some("pre_mcp_tool_use" | "post_mcp_tool_use") => {
                let call = payload.fields.object("tool_info");
                let (server, tool) =
                    (call.text(&["mcp_server_name"]), call.text(&["mcp_tool_name"]).unwrap_or_default());
                return vec![ToolCall::mcp(server.as_deref(), &tool, call.get("mcp_tool_arguments"))];
            }
            _ => return Vec::new(),
        };
        vec![ToolCall::new(Some(tool.into()), payload.fields.get("tool_info"))]
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn refusal(&self, _block: &Block) -> Option<Value> {
        None
    }
}

pub(crate) fn setup(places: &Places) -> Setup {
    let events = [
        "pre_run_command",
        "pre_write_code",
        "pre_mcp_tool_use",
        "post_run_command",
        "post_write_code",
        "post_mcp_tool_use",
    ];
    let form =
        Form::Json(HookEntry { timeout: None, ..HookEntry::flat(HookList::around(&[], &events, "pre_user_prompt")) });
    let folder = places.home.join(".codeium/windsurf");
    Setup {
        user_file: folder.join("hooks.json"),
        project_file: Some(places.project.join(".windsurf/hooks.json")),
        payload: |command| json!({"agent_action_name": "pre_run_command", "tool_info": {"command_line": command}}),
        ..Setup::new("windsurf", "Windsurf", "windsurf", folder, form)
    }
}
