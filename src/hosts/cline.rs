//! Cline, in the terminal and in an editor. It runs a script for each event, and a denial ends its turn.

use std::borrow::Cow;

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::protocol::{Block, Event, Host, Json, Note, Payload, Shell, ToolCall};
use super::setup::{Form, HookFile, MARKER, Places, Setup};

pub(crate) struct Cline;

impl Host for Cline {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("hookName")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("cline")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        // The editor sends only the last two, in which each argument is a string.
        let call = payload.fields.first(&["tool_call", "tool_result", "preToolUse", "postToolUse"]);
        let call = call.map(Json::object).unwrap_or_default();
        let call = ToolCall::new(call.text(&["name", "toolName"]), call.first(&["input", "parameters"]));
        match call.input {
            Some(input) if call.name == "run_commands" => commands(input.object().get("commands").unwrap_or(input)),
            _ => vec![call],
        }
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::USERS_NATIVE
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(json!({"cancel": true, "errorMessage": block.reason}))
    }

    fn note(&self, event: Event) -> Option<Note> {
        (event != Event::Prompt).then_some(Note::Key("contextModification"))
    }
}

/// One command or a list of them, or a string that holds either as JSON.
fn commands(input: Json) -> Vec<ToolCall<'static>> {
    let held = unquoted(input);
    let input = Json::new(&held);
    if held.starts_with('[') { input.list().into_iter().map(command).collect() } else { vec![command(input)] }
}

/// A line for the shell, or a program and its `args`.
fn command(item: Json) -> ToolCall<'static> {
    let fields = item.object();
    let arguments = fields.get("args").map(unquoted).unwrap_or_default();
    let arguments = Json::new(&arguments).list();
    match fields.text(&["command"]) {
        Some(program) if !arguments.is_empty() => ToolCall::argv(
            [program].into_iter().chain(arguments.into_iter().filter_map(Json::text)).map(Cow::into_owned).collect(),
        ),
        _ => ToolCall::shell(item.raw().to_owned()),
    }
}

/// The list or object that a string holds, or else the value as it is.
fn unquoted(value: Json) -> String {
    let is_json = |text: &Cow<str>| text.starts_with(['[', '{']) && serde_json::from_str::<IgnoredAny>(text).is_ok();
    value.text().filter(is_json).map_or_else(|| value.raw().to_owned(), Cow::into_owned)
}

const EVENTS: [&str; 3] = ["PreToolUse", "PostToolUse", "UserPromptSubmit"];

pub(crate) fn setup(places: &Places) -> Setup {
    // Both the editor and the terminal read these two folders.
    let (users, projects) = (places.home.join("Documents/Cline/Hooks"), places.project.join(".clinerules/hooks"));
    let suffix = if cfg!(windows) { ".ps1" } else { "" };
    let [user_file, users_others @ ..] = EVENTS.map(|event| users.join([event, suffix].concat()));
    let [project_file, projects_others @ ..] = EVENTS.map(|event| projects.join(event));
    let for_windows = EVENTS.map(|event| projects.join(event).with_extension("ps1"));
    Setup {
        user_file,
        project_file: Some(project_file),
        companions: [&users_others[..], &projects_others, &for_windows].concat(),
        step: Some("In an editor, see that Hooks are on in Cline's settings."),
        payload: |command| json!({"hookName": "PreToolUse", "preToolUse": {"toolName": "run_commands", "parameters": {"commands": command}}}),
        ..Setup::new("cline", "Cline", "cline", places.home.join(".cline"), Form::Own(script))
    }
}

fn script(target: HookFile) -> String {
    let line = target.line_for("cline");
    match target.file.extension() {
        Some(_) => format!("# {MARKER}\n{line}\nexit $LASTEXITCODE\n"),
        None => format!("#!/bin/sh\n# {MARKER}\nexec {line}\n"),
    }
}
