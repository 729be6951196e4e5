//! Gemini CLI: `tmp/PROJECT/chats/session-*.jsonl`. It writes a message again whenever the message changes.
//! Older versions write one JSON document.

use std::borrow::Cow;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Conversation, Flaw, TranscriptFormat, pass_over};
use crate::engine::gate::hindsight::Ending;
use crate::hosts::{Json, Object, Shell, resolve};
use crate::model::text::decode;

pub(crate) const FORMAT: TranscriptFormat =
    TranscriptFormat { id: "gemini", agent: "gemini-cli", folders: &["tmp"], recognises, read };

const BOOKKEEPING: &str = "info error warning";
/// The keys of the lines that are no messages.
const HOUSEKEEPING_KEYS: [&str; 4] = ["projectHash", "$set", "$patch", "$rewindTo"];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ToolCall<'a> {
    #[serde(default)]
    id: String,
    name: String,
    status: Option<String>,
    #[serde(borrow)]
    args: Option<&'a RawValue>,
    #[serde(borrow)]
    result_display: Option<&'a RawValue>,
}

/// Whether a file is where the main agent's or a subagent's transcript would be.
pub(crate) fn is_chat(file: &Path) -> bool {
    chats_folder(file).is_some()
}

/// The folder that it was started in, which only a file beside `chats` names.
pub(crate) fn project(file: &Path) -> Option<String> {
    let named = fs::read(chats_folder(&file.canonicalize().ok()?)?.with_file_name(".project_root")).ok()?;
    Some(resolve("/", decode(&named).trim()))
}

fn chats_folder(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).take(2).find(|folder| folder.ends_with("chats"))
}

fn recognises(line: &Object) -> bool {
    HOUSEKEEPING_KEYS.iter().any(|key| line.has(key)) || line.is("type", "gemini")
}

fn read(line: &Object, conversation: &mut Conversation) -> Result<(), Flaw> {
    if !HOUSEKEEPING_KEYS.iter().any(|key| line.has(key)) {
        return read_message(line, conversation);
    }
    conversation.session = conversation.session.take().or(line.text(&["sessionId"]).map(Cow::into_owned));
    let Some(messages) = line.get("messages").or_else(|| line.object("$set").get("messages")) else { return Ok(()) };
    for message in serde_json::from_str::<Vec<&RawValue>>(messages.raw()).map_err(|_| Flaw::Unknown)? {
        if let Err(flaw) = read_message(&Json::new(message.get()).object(), conversation) {
            conversation.skip(flaw);
        }
    }
    Ok(())
}

fn read_message(message: &Object, conversation: &mut Conversation) -> Result<(), Flaw> {
    conversation.set_time(message);
    let message_id = message.text(&["id"]);
    match &*message.text(&["type"]).unwrap_or_default() {
        "user" => {
            // A tool's result is the user's message too. Its key comes first, and the rest may be long.
            let first_key = message.get("content").and_then(|content| content.raw().split('"').nth(1));
            if first_key != Some("functionResponse") && conversation.is_new(&message_id) {
                conversation.prompt();
            }
        }
        "gemini" => {
            let calls = message.get("toolCalls").map_or("[]", Json::raw);
            for call in serde_json::from_str::<Vec<ToolCall>>(calls).map_err(|_| Flaw::Unknown)? {
                if conversation.is_new((&message_id, &call.id)) {
                    conversation.call(&call.id, &call.name, call.args.map(|it| Json::new(it.get())), Shell::NATIVE);
                }
                if let Some(ending) = conversation.is_waiting().then(|| call.ending()).flatten() {
                    conversation.result(&call.id, ending);
                }
            }
        }
        kind => return pass_over(kind, BOOKKEEPING),
    }
    Ok(())
}

impl ToolCall<'_> {
    /// `None` while it has not ended.
    fn ending(&self) -> Option<Ending> {
        let is_new_file = || Json::new(self.result_display?.get()).object().get("isNewFile").map(Json::is_true);
        match self.status.as_deref()? {
            "error" | "cancelled" => Some(Ending::Failed),
            "success" => Some(match is_new_file() {
                Some(true) => Ending::Created,
                Some(false) => Ending::Replaced,
                None => Ending::Done,
            }),
            _ => None,
        }
    }
}
