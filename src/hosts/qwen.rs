//! Qwen Code. Its payload is Claude Code's with Gemini CLI's tools.

use std::env;

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload, Shell};
use super::setup::{Fault, Form, HookEntry, HookList, Places, Registered, Setup, read_settings};

pub(crate) struct Qwen;

impl Host for Qwen {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_from("qwen")
            || (payload.has("timestamp") && (payload.has("permission_mode") || payload.is_tool(&["run_shell_command"])))
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("qwen-code")
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        // Started from Git Bash, it keeps that shell.
        if env::var_os("MSYSTEM").is_some() { Shell::POSIX } else { Shell::POSIX_OR_CMD }
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.nested_with_details())
    }

    fn note(&self, event: Event) -> Option<Note> {
        (event != Event::Before).then_some(Note::Nested)
    }
}

const TOOLS: &[&str] = &["^(run_shell_command|monitor|write_file|edit|notebook_edit|exit_worktree|mcp__.*)$"];

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Json(HookEntry {
        arguments: &["--agent", "qwen"],
        // The versions that count seconds still take a number this large for milliseconds.
        timeout: Some(("timeout", 10_000)),
        allows_comments: true,
        // It shows the user no `systemMessage`, so the model has to pass this on.
        tell_user: Some(
            |text| json!({"hookSpecificOutput": {"hookEventName": "UserPromptSubmit", "additionalContext": text}}),
        ),
        ..HookEntry::group(HookList::usual(TOOLS))
    });
    let folder = places.moved("QWEN_HOME", ".qwen");
    Setup {
        user_file: folder.join("settings.json"),
        project_file: Some(places.project.join(".qwen/settings.json")),
        payload: |command| json!({"hook_event_name": "PreToolUse", "timestamp": "", "tool_name": "run_shell_command", "tool_input": {"command": command}}),
        project_step: Some("Trust the folder if Qwen Code asks. Until then it skips the project's hooks."),
        obstacles,
        ..Setup::new("qwen", "Qwen Code", "qwen", folder, form)
    }
}

fn obstacles(setup: &Setup, places: &Places, _hook: &Registered) -> Vec<Fault> {
    let usual = || places.managed("etc/qwen-code", "Library/Application Support/QwenCode", "C:/ProgramData/qwen-code");
    let managed =
        env::var_os("QWEN_CODE_SYSTEM_SETTINGS_PATH").map_or_else(|| usual().join("settings.json"), Into::into);
    // The first file that has the switch decides.
    let mut files = [&managed].into_iter().chain(&setup.project_file).chain([&setup.user_file]);
    match files.find_map(|file| Some((read_settings(file)["disableAllHooks"].as_bool()?, file))) {
        Some((true, file)) if *file == managed => vec![Fault::managed("disableAllHooks", file)],
        Some((true, file)) => vec![Fault::disabled("disableAllHooks", file)],
        _ => Vec::new(),
    }
}
