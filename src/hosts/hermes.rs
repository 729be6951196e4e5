//! Hermes Agent. It knows `block`, and neither `deny` nor `ask`.

use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Note, Payload};
use super::setup::{Fault, Form, HookEntry, HookList, Places, Registered, Setup, read_settings};

pub(crate) struct Hermes;

impl Host for Hermes {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_event(&["pre_tool_call", "post_tool_call", "pre_llm_call"])
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("hermes")
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.decided("block"))
    }

    fn note(&self, event: Event) -> Option<Note> {
        (event == Event::Prompt).then_some(Note::Key("context"))
    }
}

pub(crate) fn setup(places: &Places) -> Setup {
    let tools = &["terminal|write_file|patch|execute_code|mcp_.*"];
    let form =
        Form::Yaml(HookEntry::flat(HookList::around(tools, &["pre_tool_call", "post_tool_call"], "pre_llm_call")));
    let folder = places.moved("HERMES_HOME", ".hermes");
    Setup {
        user_file: folder.join("config.yaml"),
        payload: |command| json!({"hook_event_name": "pre_tool_call", "tool_name": "terminal", "tool_input": {"command": command}}),
        step: Some(CONSENT),
        obstacles,
        ..Setup::new("hermes", "Hermes Agent", "hermes", folder, form)
    }
}

const CONSENT: &str = "Start Hermes in a terminal and approve the hooks when it asks. Until then Hermes skips them.";

fn obstacles(setup: &Setup, _places: &Places, hook: &Registered) -> Vec<Fault> {
    let consents = read_settings(&setup.folder.join("shell-hooks-allowlist.json"));
    let is_ours = |approval: &Value| approval["event"] == hook.event && approval["command"] == hook.command;
    let is_approved = consents["approvals"].as_array().is_some_and(|approvals| approvals.iter().any(is_ours))
        || read_settings(&hook.file)["hooks_auto_accept"] == true
        || std::env::var("HERMES_ACCEPT_HOOKS").as_deref() == Ok("1");
    if is_approved {
        Vec::new()
    } else {
        vec![Fault::error("untrusted: Hermes has no record of consent for the hook", CONSENT)]
    }
}
