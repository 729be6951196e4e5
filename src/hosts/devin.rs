//! Devin's CLI and desktop agent. It also runs Claude Code's hooks, and knows `block` but not `ask`.

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload, Shell, ToolCall};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

pub(crate) struct Devin;

impl Host for Devin {
    fn recognises(&self, payload: &Payload) -> bool {
        // The variable leaks into agents started from Devin, but those name a folder or a transcript.
        let is_bare = !payload.has("transcript_path") && !payload.has("cwd");
        payload.is_from("devin")
            || payload.is_tool(&["exec"])
            || (is_bare && std::env::var_os("DEVIN_PROJECT_DIR").is_some())
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("devin")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        vec![ToolCall::standard(&payload.fields).with_shell_named("exec")]
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.decided("block"))
    }

    fn note(&self, event: Event) -> Option<Note> {
        (event != Event::Before).then_some(Note::Nested)
    }
}

const TOOLS: &[&str] = &["^(exec|write|edit|apply_patch|notebook_edit|mcp_.*)$"];

pub(crate) fn setup(places: &Places) -> Setup {
    let entry = || HookEntry {
        arguments: &["--agent", "devin"],
        allows_comments: true,
        ..HookEntry::group(HookList::around(TOOLS, &["PreToolUse", "PostToolUse"], "UserPromptSubmit"))
    };
    let folder = if cfg!(windows) { places.moved("APPDATA", "AppData/Roaming") } else { places.config.clone() };
    let folder = folder.join("devin");
    Setup {
        user_file: folder.join("config.json"),
        project_file: Some(places.project.join(".devin/hooks.v1.json")),
        project_form: Some(Form::Json(HookEntry { section: None, ..entry() })),
        payload: |command| json!({"hook_event_name": "PreToolUse", "tool_name": "exec", "tool_input": {"command": command}}),
        ..Setup::new("devin", "Devin", "devin", folder, Form::Json(entry()))
    }
}
