//! Claude Code: `projects/PROJECT/SESSION.jsonl`, and a file for each subagent below that.

use std::borrow::Cow;

use super::{Conversation, Flaw, TranscriptFormat, pass_over};
use crate::engine::gate::hindsight::Ending;
use crate::hosts::{Json, Object, Shell};

pub(crate) const FORMAT: TranscriptFormat =
    TranscriptFormat { id: "claude", agent: "claude-code", folders: &["projects"], recognises, read };

const BOOKKEEPING: &str = "attachment system progress summary queue-operation last-prompt api-request api-request-blob \
    api-request-route api-request-shape call-started tools-used atis-latch cost-state file-history-snapshot \
    file-history-delta attribution-snapshot content-replacement custom-title ai-title tag mode permission-mode \
    agent-name agent-color agent-setting pr-link worktree-state bridge-session";

fn recognises(line: &Object) -> bool {
    line.has("type") && ["sessionId", "leafUuid", "messageId"].iter().any(|key| line.has(key))
}

fn read(line: &Object, conversation: &mut Conversation) -> Result<(), Flaw> {
    match &*line.text(&["type"]).unwrap_or_default() {
        "assistant" => read_calls(line, conversation),
        "user" => read_prompt_or_results(line, conversation),
        kind => return pass_over(kind, BOOKKEEPING),
    }
    Ok(())
}

fn read_calls(line: &Object, conversation: &mut Conversation) {
    for block in blocks(line).filter(|block| block.is("type", "tool_use")) {
        conversation.set_folder(line);
        conversation.set_time(line);
        conversation.session = line.text(&["sessionId"]).map(Cow::into_owned);
        let [id, name] = ["id", "name"].map(|key| block.text(&[key]).unwrap_or_default());
        conversation.call(&id, &name, block.get("input"), Shell::USERS_POSIX);
    }
}

fn read_prompt_or_results(line: &Object, conversation: &mut Conversation) {
    let results = || blocks(line).filter(|block| block.is("type", "tool_result"));
    if conversation.is_waiting() {
        for result in results() {
            let ending = match line.object("toolUseResult").text(&["type"]).as_deref() {
                _ if result.get("is_error").is_some_and(Json::is_true) => Ending::Failed,
                Some("create") => Ending::Created,
                Some("update") => Ending::Replaced,
                _ => Ending::Done,
            };
            conversation.result(&result.text(&["tool_use_id"]).unwrap_or_default(), ending);
        }
    }
    conversation.set_time(line);
    let is_hosts_own = || ["isMeta", "isCompactSummary"].iter().any(|key| line.get(key).is_some_and(Json::is_true));
    line.text(&["promptId"]).inspect(|id| conversation.enter_turn(id));
    // A fork gives all that it copies one id, and older versions have none.
    if !line.has("toolUseResult") && !is_hosts_own() && results().next().is_none() {
        conversation.prompt();
    }
}

fn blocks<'a>(line: &Object<'a>) -> impl Iterator<Item = Object<'a>> + use<'a> {
    line.object("message").list(&["content"]).into_iter().map(Json::object)
}
