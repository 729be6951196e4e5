//! Copilot Chat in VS Code. It ignores matchers, so dcg sees every tool.

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Json, Note, Payload, SYSTEM_MESSAGE, Shell, ToolCall, USUAL_EVENTS};
use super::setup::{Places, Setup};

pub(crate) struct VsCode;

impl Host for VsCode {
    fn recognises(&self, payload: &Payload) -> bool {
        let is_prompt = || payload.has("transcript_path") && payload.has("prompt");
        payload.is_event(USUAL_EVENTS) && payload.has("timestamp") && (payload.has("tool_use_id") || is_prompt())
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("vscode-copilot")
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.nested_with_details())
    }

    fn user_key(&self, _is_blocked: bool) -> Option<&'static str> {
        SYSTEM_MESSAGE
    }

    fn note(&self, event: Event) -> Option<Note> {
        (event != Event::Prompt).then_some(Note::Nested)
    }
}

/// Several calls in one payload. Which shape its sender reads is not documented, so it gets both.
pub(crate) struct VsCodeBatch;

impl Host for VsCodeBatch {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("toolCalls")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("vscode-copilot")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let calls = payload.fields.list(&["toolCalls"]);
        let listed = calls.into_iter().map(Json::object);
        let listed = listed.map(|call| ToolCall::new(call.text(&["name"]), call.first(&["args", "arguments"])));
        listed.chain([ToolCall::standard(&payload.fields)]).collect()
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.flat_and_nested())
    }
}

pub(crate) fn setup(places: &Places) -> Setup {
    // It reads Copilot CLI's files, so a file of its own would make both fire twice.
    let copilot = super::copilot::setup(places);
    Setup {
        user_file: places.home.join(".copilot/hooks/dcg.json"),
        project_file: copilot.project_file,
        payload: |command| json!({"hook_event_name": "PreToolUse", "timestamp": "", "tool_use_id": "probe", "tool_name": "run_in_terminal", "tool_input": {"command": command}}),
        ..Setup::new("vscode", "VS Code Copilot Chat", "code", places.home.join(".vscode"), copilot.form)
    }
}
