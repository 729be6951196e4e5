//! Codex CLI. One unknown key voids a reply, and `ask` runs the command.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload, SYSTEM_MESSAGE, Shell};
use super::setup::{Fault, Form, HookEntry, HookList, Places, Registered, Setup, read_settings, system_message};
use crate::model::text::sha256;

pub(crate) struct Codex;

impl Host for Codex {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("turn_id")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("codex-cli")
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.nested())
    }

    fn user_key(&self, _is_blocked: bool) -> Option<&'static str> {
        SYSTEM_MESSAGE
    }

    fn note(&self, _event: Event) -> Option<Note> {
        Some(Note::Nested)
    }
}

/// Codex trusts each matcher's hook by its hash, so a tool that is added gets a matcher of its own.
const TOOLS: &[&str] = &["^(Bash|apply_patch)$", "^mcp__.*"];

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Json(HookEntry {
        tell_user: Some(system_message),
        ..HookEntry::group(HookList::around(TOOLS, &["PreToolUse", "PostToolUse"], "UserPromptSubmit"))
    });
    let folder = places.moved("CODEX_HOME", ".codex");
    Setup {
        user_file: folder.join("hooks.json"),
        project_file: Some(places.project.join(".codex/hooks.json")),
        payload: |command| json!({"hook_event_name": "PreToolUse", "turn_id": "probe", "tool_name": "Bash", "tool_input": {"command": command}}),
        step: Some(TRUST),
        obstacles,
        ..Setup::new("codex", "Codex CLI", "codex", folder, form)
    }
}

const TRUST: &str =
    "Start Codex and trust the hooks when it asks, or with /hooks. Until then Codex skips them without a word.";

/// The key that turns hooks off in these settings.
fn switch(settings: &Value) -> Option<String> {
    let feature = ["hooks", "codex_hooks"].into_iter().find(|feature| settings["features"][feature] == false);
    feature.map(|feature| format!("features.{feature}"))
}

fn obstacles(setup: &Setup, places: &Places, hook: &Registered) -> Vec<Fault> {
    let managed = places.managed("etc/codex", "etc/codex", "C:/ProgramData/OpenAI/Codex");
    for file in ["requirements.toml", "managed_config.toml"].map(|name| managed.join(name)) {
        let settings = read_settings(&file);
        let only_managed = Some("allow_managed_hooks_only").filter(|key| settings[key] == true);
        if let Some(switch) = switch(&settings).as_deref().or(only_managed) {
            return vec![Fault::managed(switch, &file)];
        }
    }
    let file = setup.folder.join("config.toml");
    let config = read_settings(&file);
    if let Some(switch) = switch(&config) {
        return vec![Fault::disabled(&switch, &file)];
    }
    // Codex resolves symlinks in its own folder only if CODEX_HOME names it.
    let resolved =
        hook.file.parent().and_then(|folder| folder.canonicalize().ok()).map(|folder| folder.join("hooks.json"));
    let key =
        |file: &PathBuf| format!("{}:{}:{}:{}", file.display(), snake_case(hook.event), hook.item, hook.handler_index);
    let keys: Vec<String> = [&hook.file].into_iter().chain(&resolved).map(key).collect();
    if keys.iter().any(|key| config["hooks"]["state"][key]["enabled"] == false) {
        return vec![Fault::disabled("hooks.state", &file)];
    }
    let hash = trust_hash(hook);
    if keys.iter().any(|key| config["hooks"]["state"][key]["trusted_hash"] == hash) {
        return Vec::new();
    }
    vec![Fault::error("untrusted: Codex has no record of trust for the hook as it is now", TRUST)]
}

fn snake_case(event: &str) -> String {
    let words = event.chars().flat_map(|letter| letter.is_uppercase().then_some('_').into_iter().chain([letter]));
    words.skip(1).collect::<String>().to_lowercase()
}

/// Codex hashes the entry with its defaults filled in and its keys sorted.
fn trust_hash(hook: &Registered) -> String {
    let mut handler = json!({"async": false, "timeout": 600});
    for key in ["async", "command", "statusMessage", "timeout", "type"] {
        if let Some(value) = hook.handler.get(key) {
            handler[key] = value.clone();
        }
    }
    let mut entry = json!({"event_name": snake_case(hook.event), "hooks": [handler]});
    if let Some(matcher) = &hook.matcher {
        entry["matcher"] = matcher.as_str().into();
    }
    entry.sort_all_objects();
    format!("sha256:{}", sha256(&entry.to_string()))
}
