//! Grok CLI. It also runs Claude Code's hook files, but reads that shape as a pass.

use serde_json::json;

use super::protocol::{Answer, Host, Json, Payload, Reply, Shell, ToolCall};
use super::setup::{Entry, Form, Places, Setup};

pub struct Grok;

impl Host for Grok {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_event("pre_tool_use")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("grok")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let is_cut_off = payload.fields.get("toolInputTruncated").is_some_and(Json::is_true);
        vec![ToolCall { is_cut_off, ..ToolCall::standard(&payload.fields) }]
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, |block| block.decided("deny"))
    }
}

pub fn setup(places: &Places) -> Setup {
    let form = Form::Json(Entry::group("Bash"));
    let folder = places.home.join(".grok");
    Setup {
        user_file: folder.join("hooks/dcg.json"),
        project_file: Some(places.project.join(".grok/hooks/dcg.json")),
        payload: |command| json!({"hookEventName": "pre_tool_use", "toolName": "run_terminal_command", "toolInput": {"command": command}}),
        project_step: Some("Run /hooks-trust in Grok. Until then it skips the project's hooks."),
        ..Setup::new("grok", "Grok CLI", "grok", folder, form)
    }
}
