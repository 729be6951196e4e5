//! Grok CLI. It also runs Claude Code's hook files, but reads that shape as a pass.

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Json, Note, Payload, Shell, ToolCall};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

pub(crate) struct Grok;

impl Host for Grok {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_event(&["pre_tool_use", "post_tool_use", "post_tool_use_failure", "user_prompt_submit"])
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("grok")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let is_cut_off = payload.fields.get("toolInputTruncated").is_some_and(Json::is_true);
        vec![ToolCall { is_cut_off, ..ToolCall::standard(&payload.fields) }]
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.decided("deny"))
    }

    fn note(&self, event: Event) -> Option<Note> {
        (event != Event::Prompt).then_some(Note::Nested)
    }
}

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Json(HookEntry::group(HookList::usual(&["Bash|Write|Edit", ".*__.*"])));
    let folder = places.home.join(".grok");
    Setup {
        user_file: folder.join("hooks/dcg.json"),
        project_file: Some(places.project.join(".grok/hooks/dcg.json")),
        payload: |command| json!({"hookEventName": "pre_tool_use", "toolName": "run_terminal_command", "toolInput": {"command": command}}),
        project_step: Some("Run /hooks-trust in Grok. Until then it skips the project's hooks."),
        ..Setup::new("grok", "Grok CLI", "grok", folder, form)
    }
}
