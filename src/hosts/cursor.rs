//! Cursor. Its events for shell and MCP calls enforce `ask`, and its general one does not.

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload, Shell, ToolCall};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

const ASKING_EVENTS: &[&str] = &["beforeShellExecution", "beforeMCPExecution"];

pub(crate) struct Cursor;

impl Host for Cursor {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("cursor_version") || payload.is_event(ASKING_EVENTS)
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("cursor")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let call = ToolCall::standard(&payload.fields);
        vec![match payload.fields.get("command") {
            // Here `command` starts the server.
            _ if payload.is_event(&["beforeMCPExecution", "afterMCPExecution"]) => {
                ToolCall::mcp(payload.fields.text(&["mcp_server_name"]).as_deref(), &call.name, call.input)
            }
            Some(command) if !payload.has("tool_name") => ToolCall::new(None, Some(command)),
            _ => call,
        }]
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn can_ask(&self, payload: &Payload) -> bool {
        payload.is_event(ASKING_EVENTS)
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(json!({"permission": block.decision(), "agent_message": block.reason}))
    }

    fn user_key(&self, is_blocked: bool) -> Option<&'static str> {
        is_blocked.then_some("user_message")
    }

    fn note(&self, event: Event) -> Option<Note> {
        (event == Event::After).then_some(Note::Key("additional_context"))
    }
}

pub(crate) fn setup(places: &Places) -> Setup {
    let any_call = &["Shell|Write|StrReplace|EditNotebook|Delete|MCP:.*"];
    let lists = vec![
        HookList::new("beforeShellExecution", &[]),
        HookList::new("beforeMCPExecution", &[]),
        HookList::new("preToolUse", &["^(Write|StrReplace|EditNotebook|Delete)$"]),
        HookList::new("postToolUse", any_call),
        HookList::new("postToolUseFailure", any_call),
        HookList::new("beforeSubmitPrompt", &[]),
    ];
    let form = Form::Json(HookEntry { version_key: Some("version"), ..HookEntry::flat(lists) });
    let folder = places.home.join(".cursor");
    Setup {
        user_file: folder.join("hooks.json"),
        project_file: Some(places.project.join(".cursor/hooks.json")),
        payload: |command| json!({"hook_event_name": "beforeShellExecution", "command": command}),
        project_step: Some("Trust the workspace in Cursor. Until then it skips the project's hooks."),
        ..Setup::new("cursor", "Cursor", "cursor-agent", folder, form)
    }
}
