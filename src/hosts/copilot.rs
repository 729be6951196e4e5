//! GitHub Copilot CLI. The spelling of the event in the hook file picks one of two dialects.

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload, Shell, ToolCall, USUAL_EVENTS};
use super::setup::{Fault, Form, HookEntry, HookList, Places, Registered, Setup, read_settings};

/// Registered as `preToolUse`.
pub(crate) struct Copilot;

impl Host for Copilot {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("toolArgs")
            || payload.fields.is("event", "pre-tool-use")
            || (["sessionId", "timestamp", "prompt"].iter().all(|key| payload.has(key))
                && !payload.is_event(USUAL_EVENTS))
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("copilot-cli")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        // An MCP tool is named `SERVER-TOOL`, and either may hold more hyphens.
        let call = ToolCall::standard(&payload.fields);
        vec![if call.name.contains('-') { ToolCall::mcp(None, &call.name, call.input) } else { call }]
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.with_details(block.flat()))
    }

    fn user_line(&self, text: &str) -> Option<Value> {
        Some(progress(text))
    }

    fn note(&self, _event: Event) -> Option<Note> {
        Some(Note::Key("additionalContext"))
    }
}

fn progress(text: &str) -> Value {
    json!({"type": "progress", "message": text})
}

/// Registered as `PreToolUse`. The tool is called `Bash` even where the shell is PowerShell.
pub(crate) struct CopilotPascal;

impl Host for CopilotPascal {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_event(USUAL_EVENTS) && payload.has("timestamp")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("copilot-cli")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        Copilot.tool_calls(payload)
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::NATIVE
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.flat_and_nested())
    }

    fn note(&self, event: Event) -> Option<Note> {
        Copilot.note(event)
    }
}

const TOOLS: &[&str] =
    &["bash|powershell|create|edit|apply_patch|str_replace_editor|write_bash|write_powershell|.*-.*"];

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Json(HookEntry {
        command_key: if cfg!(windows) { "powershell" } else { "bash" },
        other_command_key: Some(if cfg!(windows) { "bash" } else { "powershell" }),
        blocks_on_failure: true,
        tell_user: Some(progress),
        timeout: Some(("timeoutSec", 10)),
        version_key: Some("version"),
        is_grouped: false,
        ..HookEntry::group(HookList::around(
            TOOLS,
            &["preToolUse", "postToolUse", "postToolUseFailure"],
            "userPromptSubmitted",
        ))
    });
    let folder = places.moved("COPILOT_HOME", ".copilot");
    Setup {
        user_file: folder.join("hooks/dcg.json"),
        project_file: Some(places.project.join(".github/hooks/dcg.json")),
        payload: |command| json!({"toolName": "bash", "toolArgs": {"command": command}}),
        project_step: Some("Trust the folder when Copilot asks. Until then it skips the project's hooks."),
        obstacles,
        ..Setup::new("copilot", "Copilot CLI", "copilot", folder, form)
    }
}

fn obstacles(setup: &Setup, places: &Places, hook: &Registered) -> Vec<Fault> {
    let settings = [
        setup.folder.join("settings.json"),
        setup.folder.join("config.json"),
        places.project.join(".github/copilot/settings.json"),
    ];
    let disabling = settings.iter().chain([&hook.file]).filter(|file| read_settings(file)["disableAllHooks"] == true);
    disabling.map(|file| Fault::disabled("disableAllHooks", file)).collect()
}
