//! Copilot Chat in VS Code. It ignores matchers, so dcg sees every tool.

use serde_json::json;

use super::protocol::{Answer, Block, Host, Json, Payload, Reply, Shell, ToolCall};
use super::setup::{Places, Setup};

pub struct VsCode;

impl Host for VsCode {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_event("PreToolUse") && payload.has("timestamp") && payload.has("tool_use_id")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("vscode-copilot")
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::with_system_message(answer, Block::nested_with_details)
    }
}

/// Several calls in one payload. Which shape its sender reads is not documented, so it gets both.
pub struct VsCodeBatch;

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

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, Block::flat_and_nested)
    }
}

pub fn setup(places: &Places) -> Setup {
    // It reads Copilot CLI's files, so a file of its own would make both fire twice.
    let copilot = super::copilot::setup(places);
    Setup {
        user_file: places.home.join(".copilot/hooks/dcg.json"),
        project_file: copilot.project_file,
        payload: |command| json!({"hook_event_name": "PreToolUse", "timestamp": "", "tool_use_id": "probe", "tool_name": "run_in_terminal", "tool_input": {"command": command}}),
        ..Setup::new("vscode", "VS Code Copilot Chat", "code", places.home.join(".vscode"), copilot.form)
    }
}
