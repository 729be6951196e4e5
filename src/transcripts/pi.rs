//! Pi: `sessions/PROJECT/TIME_SESSION.jsonl`.

use std::borrow::Cow;
use std::path::PathBuf;

use super::{Conversation, Flaw, TranscriptFormat, pass_over};
use crate::engine::gate::hindsight::Ending;
use crate::hosts::setup::Places;
use crate::hosts::{Json, Object, Shell};

pub(crate) const FORMAT: TranscriptFormat =
    TranscriptFormat { id: "pi", agent: "pi", folders: &["sessions"], recognises, read };

const BOOKKEEPING: &str = "model_change thinking_level_change usage compaction context_edit branch_summary custom \
    custom_message label session_info";

/// Where Pi has been told to keep them instead.
pub(crate) fn moved_folder(places: &Places) -> Option<PathBuf> {
    Some(places.moved("PI_CODING_AGENT_SESSION_DIR", "")).filter(|folder| *folder != places.home)
}

fn recognises(line: &Object) -> bool {
    line.is("type", "session") || line.has("parentId")
}

fn read(line: &Object, conversation: &mut Conversation) -> Result<(), Flaw> {
    match &*line.text(&["type"]).unwrap_or_default() {
        "session" => {
            conversation.set_folder(line);
            conversation.session = line.text(&["id"]).map(Cow::into_owned);
            Ok(())
        }
        "message" => {
            conversation.set_time(line);
            read_message(&line.object("message"), conversation)
        }
        kind => pass_over(kind, BOOKKEEPING),
    }
}

fn read_message(message: &Object, conversation: &mut Conversation) -> Result<(), Flaw> {
    let ending = |has_failed| if has_failed { Ending::Failed } else { Ending::Done };
    match &*message.text(&["role"]).ok_or(Flaw::Unknown)? {
        "user" => conversation.prompt(),
        "assistant" => {
            let blocks = message.list(&["content"]).into_iter().map(Json::object);
            blocks.filter(|block| block.is("type", "toolCall")).for_each(|call| read_call(&call, conversation));
        }
        "toolResult" => {
            let has_failed = message.get("isError").is_some_and(Json::is_true);
            conversation.result(&message.text(&["toolCallId"]).unwrap_or_default(), ending(has_failed));
            // The calls that a script has made.
            let nested = message.object("nestedCalls");
            for call in nested.list(&["calls"]).into_iter().map(Json::object) {
                read_call(&call, conversation);
                conversation.result(&call.text(&["id"]).unwrap_or_default(), ending(call.is("status", "error")));
            }
            if nested.get("complete").is_some_and(|is_complete| !is_complete.is_true()) {
                return Err(Flaw::Incomplete);
            }
        }
        _ => {}
    }
    Ok(())
}

fn read_call(call: &Object, conversation: &mut Conversation) {
    let [id, name] = ["id", "name"].map(|key| call.text(&[key]).unwrap_or_default());
    conversation.call(&id, &name, call.get("arguments"), Shell::POSIX);
}
