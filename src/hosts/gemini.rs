//! Gemini CLI. It never reads Claude Code's shape, and without a terminal its `ask` hangs.

use std::env;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload, SYSTEM_MESSAGE, Shell, ToolCall};
use super::setup::{
    Fault, Form, HookEntry, HookList, Places, Provider, Registered, Setup, read_settings, system_message,
};

pub(crate) struct Gemini;

impl Host for Gemini {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_event(&["BeforeTool", "AfterTool", "BeforeAgent"])
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("gemini-cli")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let (call, context) = (ToolCall::standard(&payload.fields), payload.fields.object("mcp_context"));
        let server = context.text(&["server_name"]);
        vec![match context.text(&["tool_name"]) {
            Some(tool) => ToolCall::mcp(server.as_deref(), &tool, call.input),
            None => call,
        }]
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::NATIVE
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.with_details(block.decided("deny")))
    }

    fn user_key(&self, _is_blocked: bool) -> Option<&'static str> {
        SYSTEM_MESSAGE
    }

    fn note(&self, event: Event) -> Option<Note> {
        (event != Event::Before).then_some(Note::Nested)
    }
}

const TOOLS: &[&str] = &["^(run_shell_command|write_file|replace|mcp_.*)$"];

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Json(HookEntry {
        timeout: Some(("timeout", 10_000)),
        allows_comments: true,
        blocks_on_failure: true,
        tell_user: Some(system_message),
        ..HookEntry::group(HookList::around(TOOLS, &["BeforeTool", "AfterTool"], "BeforeAgent"))
    });
    let folder = places.moved("GEMINI_CLI_HOME", "").join(".gemini");
    Setup {
        lodgers: &["config", "antigravity"],
        user_file: folder.join("settings.json"),
        project_file: Some(places.project.join(".gemini/settings.json")),
        payload: |command| json!({"hook_event_name": "BeforeTool", "tool_name": "run_shell_command", "tool_input": {"command": command}}),
        step: Some(TRUST),
        obstacles,
        provider,
        ..Setup::new("gemini", "Gemini CLI", "gemini", folder, form)
    }
}

const TRUST: &str = "Trust each project folder when Gemini CLI asks. In any other folder it runs no hook.";

fn managed_file(places: &Places) -> PathBuf {
    let usual =
        || places.managed("etc/gemini-cli", "Library/Application Support/GeminiCli", "C:/ProgramData/gemini-cli");
    env::var_os("GEMINI_CLI_SYSTEM_SETTINGS_PATH").map_or_else(|| usual().join("settings.json"), PathBuf::from)
}

fn provider(setup: &Setup, places: &Places) -> Option<Provider> {
    let extensions = setup.folder.join("extensions");
    // Each override is a folder and `*`, after `!` if it turns the extension off. The last that fits decides.
    let overrides = read_settings(&extensions.join("extension-enablement.json"))["dcg"]["overrides"].take();
    let fits = |rule: &&str| places.cwd.starts_with(rule.trim_start_matches('!').trim_end_matches('*'));
    let rule = overrides.as_array().into_iter().flatten().filter_map(Value::as_str).rfind(fits);
    let is_on = extensions.join("dcg").is_dir() && rule.is_none_or(|rule| !rule.starts_with('!'));
    setup.hooked_by(vec![managed_file(places)], places).or(is_on.then(|| Provider::plugin(extensions.join("dcg"))))
}

fn obstacles(setup: &Setup, places: &Places, hook: &Registered) -> Vec<Fault> {
    let mut faults = Vec::new();
    let managed = managed_file(places);
    for file in setup.files().chain([&managed]) {
        let switches = &read_settings(file)["hooksConfig"];
        let is_ours = |name: &Value| *name == hook.command.as_str() || Some(name) == hook.handler.get("name");
        if switches["enabled"] == false
            || switches["disabled"].as_array().is_some_and(|names| names.iter().any(is_ours))
        {
            let fault = if *file == managed { Fault::managed } else { Fault::disabled };
            faults.push(fault("hooksConfig", file));
        }
    }
    let needs_trust = read_settings(&setup.user_file)["security"]["folderTrust"]["enabled"] != false
        && env::var("GEMINI_CLI_TRUST_WORKSPACE").as_deref() != Ok("true");
    if needs_trust {
        match is_trusted(&read_settings(&setup.folder.join("trustedFolders.json")), &places.cwd) {
            Some(true) => {}
            Some(false) => faults.push(Fault::error("untrusted: Gemini CLI is told not to trust this folder", TRUST)),
            None => faults.push(Fault::warning("Gemini CLI has no record of trust for this folder yet", TRUST)),
        }
    }
    faults
}

/// The longest rule that covers the folder decides.
fn is_trusted(rules: &Value, folder: &Path) -> Option<bool> {
    let covers = |(path, level): &(&String, &Value)| match Path::new(path).parent() {
        Some(parent) if *level == "TRUST_PARENT" => folder.starts_with(parent),
        _ => folder.starts_with(path),
    };
    let (_, level) = rules.as_object()?.iter().filter(covers).max_by_key(|(path, _)| path.len())?;
    Some(level != "DO_NOT_TRUST")
}
