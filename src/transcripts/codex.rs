//! Codex CLI: `sessions/YEAR/MONTH/DAY/rollout-*.jsonl`.
//!
//! Later models reach every tool from a script that they hand to `exec`. Its calls show only as completed items.

use std::borrow::Cow;
use std::collections::BTreeMap;

use percent_encoding::percent_decode_str;
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

use super::{Conversation, Flaw, TranscriptFormat, pass_over};
use crate::engine::gate::hindsight::Ending;
use crate::hosts::{Json, Object, Shell};
use crate::model::path;

pub(crate) const FORMAT: TranscriptFormat =
    TranscriptFormat { id: "codex", agent: "codex-cli", folders: &["sessions", "archived_sessions"], recognises, read };

const BOOKKEEPING: &str = "compacted world_state token_usage_record inter_agent_communication \
    inter_agent_communication_metadata retained_context security_risk_score realtime_item";
/// Starts the id of a call that a script has made.
const FROM_SCRIPT: &str = "exec-";

#[derive(Deserialize)]
struct Completion<'a> {
    #[serde(borrow)]
    item: Item<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Item<'a> {
    #[serde(rename = "type")]
    kind: String,
    id: String,
    status: Option<String>,
    command: Vec<String>,
    cwd: Option<String>,
    changes: BTreeMap<String, FileChange>,
    server: Option<String>,
    tool: Option<String>,
    #[serde(borrow)]
    arguments: Option<&'a RawValue>,
}

#[derive(Deserialize)]
struct FileChange {
    #[serde(rename = "type")]
    kind: String,
    move_path: Option<String>,
}

fn recognises(line: &Object) -> bool {
    line.has("payload") && line.has("type")
}

fn read(line: &Object, conversation: &mut Conversation) -> Result<(), Flaw> {
    let payload = line.get("payload").ok_or(Flaw::Unknown)?;
    let kind = line.text(&["type"]).unwrap_or_default();
    conversation.set_time(line);
    match &*kind {
        "session_meta" => {
            let payload = payload.object();
            conversation.set_folder(&payload);
            // A fork repeats its parent's after its own.
            conversation.session = conversation.session.take().or(payload.text(&["id"]).map(Cow::into_owned));
            conversation.dates_copies_anew = true;
            conversation.lists_scripts_calls |= payload.is("history_mode", "paginated");
        }
        "turn_context" => {
            let payload = payload.object();
            conversation.set_folder(&payload);
            payload.text(&["turn_id"]).inspect(|id| conversation.enter_turn(id));
        }
        "event_msg" => match &*kind_of(payload) {
            "user_message" if !conversation.has_turn_ids() => conversation.prompt(),
            "item_completed" => return read_item(payload, conversation),
            _ => {}
        },
        "response_item" => match &*kind_of(payload) {
            "function_call" | "custom_tool_call" | "local_shell_call" => {
                return read_call(&payload.object(), conversation);
            }
            "custom_tool_call_output" if conversation.lists_scripts_calls && ended_at_a_hook(payload) => {
                return Err(Flaw::Incomplete);
            }
            "function_call_output" | "custom_tool_call_output" if conversation.is_waiting() => {
                let payload = payload.object();
                let has_failed = payload.text(&["output"]).is_some_and(|output| !output.contains("Success."));
                let ending = if has_failed { Ending::Failed } else { Ending::Done };
                conversation.result(&payload.text(&["call_id"]).unwrap_or_default(), ending);
            }
            _ => {}
        },
        kind => return pass_over(kind, BOOKKEEPING),
    }
    Ok(())
}

/// Codex writes `type` first, which spares a second pass over a long output.
fn kind_of(payload: Json<'_>) -> Cow<'_, str> {
    let first = payload.raw().strip_prefix(r#"{"type":""#).and_then(|rest| Some(rest.split_once('"')?.0.into()));
    first.or_else(|| payload.object().text(&["type"])).unwrap_or_default()
}

/// A script's call that a hook has blocked leaves no item, only this error.
fn ended_at_a_hook(output: Json) -> bool {
    output.raw().contains(r#""text":"Script error:"#) && output.raw().contains("blocked by PreToolUse hook")
}

fn read_call(call: &Object, conversation: &mut Conversation) -> Result<(), Flaw> {
    let input = call.first(&["arguments", "input", "action"]);
    let name = match (call.text(&["namespace"]), call.text(&["name"]).as_deref()) {
        (Some(server), Some(tool)) if server.starts_with("mcp__") => {
            format!("{}__{}", server.trim_end_matches('_'), tool.trim_start_matches('_'))
        }
        (_, Some("exec")) => {
            let calls_tools = || input.is_some_and(|script| script.raw().contains("tools."));
            return if !conversation.lists_scripts_calls && calls_tools() { Err(Flaw::Incomplete) } else { Ok(()) };
        }
        (_, None | Some("shell_command" | "container.exec")) => "shell".to_owned(),
        (_, Some(name)) => name.to_owned(),
    };
    conversation.call(&call.text(&["call_id", "id"]).unwrap_or_default(), &name, input, Shell::USERS_NATIVE);
    Ok(())
}

fn read_item(payload: Json, conversation: &mut Conversation) -> Result<(), Flaw> {
    let Completion { item } = serde_json::from_str(payload.raw()).map_err(|_| Flaw::Unknown)?;
    // Any other has had a line of its own, or is a command that the person typed.
    if !item.id.starts_with(FROM_SCRIPT) {
        return Ok(());
    }
    let (tool, input) = match item.kind.as_str() {
        "CommandExecution" => {
            let folder = item.cwd.as_deref().map_or_else(|| conversation.cwd().to_owned(), folder_of);
            let input = match &item.command[..] {
                [shell, option, command] if matches!(option.as_str(), "-c" | "-lc") => {
                    json!({"command": command, "shell": shell, "workdir": folder})
                }
                words => json!({"command": words, "workdir": folder}),
            };
            ("shell".to_owned(), input.to_string())
        }
        "FileChange" => ("apply_patch".to_owned(), json!({"patch": patch(&item.changes)}).to_string()),
        "McpToolCall" => {
            let [server, tool] = [&item.server, &item.tool].map(|name| name.as_deref().unwrap_or_default());
            (format!("mcp__{server}__{tool}"), item.arguments.map_or("{}", RawValue::get).to_owned())
        }
        _ => return Ok(()),
    };
    conversation.call(&item.id, &tool, Some(Json::new(&input)), Shell::USERS_NATIVE);
    let has_failed = matches!(item.status.as_deref(), Some("failed" | "declined"));
    conversation.result(&item.id, if has_failed { Ending::Failed } else { Ending::Done });
    Ok(())
}

/// From a path, or from a URL such as `file:///C:/work`.
fn folder_of(written: &str) -> String {
    let Some(encoded) = written.strip_prefix("file://") else { return written.to_owned() };
    let decoded = percent_decode_str(encoded).decode_utf8_lossy();
    decoded.strip_prefix('/').filter(|rest| path::drive_len(rest) > 0).unwrap_or(&decoded).to_owned()
}

/// The headers of a patch that makes these changes.
fn patch(changes: &BTreeMap<String, FileChange>) -> String {
    let header = |(file, change): (&String, &FileChange)| match (change.kind.as_str(), &change.move_path) {
        ("add", _) => format!("*** Add File: {file}\n"),
        ("delete", _) => format!("*** Delete File: {file}\n"),
        (_, Some(to)) => format!("*** Update File: {file}\n*** Move to: {to}\n"),
        (_, None) => format!("*** Update File: {file}\n"),
    };
    changes.iter().map(header).collect()
}
