//! Augment's Auggie CLI. Its `ask` runs the command.

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Json, Note, Payload, SYSTEM_MESSAGE, Shell, ToolCall};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

pub(crate) struct Augment;

impl Host for Augment {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("conversation_id") && (payload.has("is_mcp_tool") || payload.has("workspace_roots"))
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("augment-code")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let call = ToolCall::standard(&payload.fields);
        if !payload.fields.get("is_mcp_tool").is_some_and(Json::is_true) {
            return vec![call];
        }
        // An MCP tool is named `TOOL_SERVER`.
        let (tool, server) =
            call.name.rsplit_once('_').map_or((&*call.name, None), |(tool, server)| (tool, Some(server)));
        vec![ToolCall::mcp(server, tool, call.input)]
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.nested_with_details())
    }

    fn user_key(&self, _is_blocked: bool) -> Option<&'static str> {
        SYSTEM_MESSAGE
    }

    fn note(&self, event: Event) -> Option<Note> {
        (event == Event::After).then_some(Note::Nested)
    }
}

const TOOLS: &[&str] = &["launch-process|bash|save-file|str-replace-editor|remove-files|apply_patch", "mcp:*"];

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Json(HookEntry {
        timeout: Some(("timeout", 10_000)),
        allows_comments: true,
        ..HookEntry::group(HookList::around(TOOLS, &["PreToolUse", "PostToolUse"], "PromptSubmit"))
    });
    let folder = places.home.join(".augment");
    Setup {
        user_file: folder.join("settings.json"),
        project_file: Some(places.project.join(".augment/settings.json")),
        payload: |command| json!({"hook_event_name": "PreToolUse", "conversation_id": "probe", "is_mcp_tool": false, "tool_name": "launch-process", "tool_input": {"command": command}}),
        ..Setup::new("augment", "Augment", "auggie", folder, form)
    }
}
