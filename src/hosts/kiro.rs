//! Kiro, which reads only the exit status.

use std::borrow::Cow;

use serde_json::{Value, json};

use super::protocol::{Block, Host, Json, Payload, ToolCall};
use super::setup::{Form, HookFile, MARKER, Places, Setup};

pub(crate) struct Kiro;

const OWN_TOOLS: &[&str] = &[
    "execute_bash",
    "execute_pwsh",
    "execute_cmd",
    "control_bash_process",
    "control_pwsh_process",
    "fs_write",
    "fs_append",
    "str_replace",
    "delete_file",
    "use_aws",
];

impl Host for Kiro {
    fn recognises(&self, payload: &Payload) -> bool {
        let is_bare = !payload.has("transcript_path") && !payload.has("timestamp");
        payload.is_from("kiro")
            || payload.is_event(&["preToolUse", "postToolUse", "userPromptSubmit"])
            || (is_bare && is_own_tool(payload))
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("kiro")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let call = ToolCall::standard(&payload.fields);
        vec![match call.name.strip_prefix('@').and_then(|name| name.split_once('/')) {
            Some((server, tool)) => ToolCall::mcp(Some(server), tool, call.input),
            None if ["use_aws", "aws"].contains(&&*call.name) => ToolCall::argv(aws_words(call.input)),
            None => call,
        }]
    }

    fn refusal(&self, _block: &Block) -> Option<Value> {
        None
    }
}

fn is_own_tool(payload: &Payload) -> bool {
    payload.is_tool(OWN_TOOLS) || payload.fields.text(&["tool_name"]).is_some_and(|name| name.starts_with('@'))
}

/// The command that Kiro makes of a call to its AWS tool. An empty value stands for a flag.
fn aws_words(input: Option<Json>) -> Vec<String> {
    let input = input.map(Json::object).unwrap_or_default();
    let named = ["service_name", "operation_name"].into_iter().filter_map(|key| input.text(&[key]));
    let positional = input.list(&["positional_args"]).into_iter().filter_map(Json::text);
    let mut words: Vec<String> =
        ["aws".into()].into_iter().chain(named).chain(positional).map(Cow::into_owned).collect();
    let parameters = input.object("parameters");
    for key in parameters.keys() {
        words.push(format!("--{}", crate::packs::tools::snake_case(key.trim_start_matches('-')).replace('_', "-")));
        let value = parameters.get(key).map(|value| value.text().unwrap_or(value.raw().into()));
        words.extend(value.filter(|value| !value.is_empty()).map(Cow::into_owned));
    }
    words
}

pub(crate) fn setup(places: &Places) -> Setup {
    let folder = places.home.join(".kiro");
    Setup {
        user_file: folder.join("hooks/dcg.json"),
        project_file: Some(places.project.join(".kiro/hooks/dcg.json")),
        step: Some("Before Kiro CLI 3, start it with `--v3`: its older engine does not read this file."),
        payload: |command| json!({"hook_event_name": "PreToolUse", "tool_name": "execute_bash", "tool_input": {"command": command}}),
        ..Setup::new("kiro", "Kiro", "kiro-cli", folder, Form::Own(file))
    }
}

/// No hook has a matcher, because Kiro's engines name their tools differently.
fn file(target: HookFile) -> String {
    let action = json!({"type": "command", "command": target.line_for("kiro")});
    let hook = |event| json!({"name": format!("dcg {event}"), "description": MARKER, "trigger": event, "action": action, "timeout": 10});
    format!("{:#}\n", json!({"version": "v1", "hooks": (["PreToolUse", "PostToolUse", "UserPromptSubmit"].map(hook))}))
}
