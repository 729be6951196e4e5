//! The shapes that replies are put together from. A pass never holds a decision: an explicit
//! `allow` would skip the host's own permission prompt.

use serde_json::{Value, json};

use super::answer::{Answer, Block};
use super::host::Note;
use super::{Event, HookCall};

const NESTED: &str = "hookSpecificOutput";

#[derive(Debug, Default)]
pub struct Reply {
    pub stdout: String,
    /// Set only where the host passes it on to the model.
    pub stderr: String,
    pub status: u8,
}

impl Reply {
    /// The status that means "blocked" wherever a status is read.
    pub(crate) const BLOCKED: u8 = 2;

    /// For a host that reads only the exit status, and for a block that could not be written.
    pub(crate) fn by_status(answer: &Answer) -> Self {
        let blocked = |block: Block| Self { stdout: String::new(), stderr: block.reason + "\n", status: Self::BLOCKED };
        answer.block_with_losses().map(blocked).unwrap_or_default()
    }

    /// Nothing for `Null`.
    fn json(body: &Value) -> Self {
        Self { stdout: if body.is_null() { String::new() } else { body.to_string() + "\n" }, ..Self::default() }
    }
}

impl HookCall {
    /// The answer in the shape that this host reads at this event.
    pub fn reply(&self, answer: &Answer) -> Reply {
        let block = answer.block_with_losses().filter(|_| self.event == Event::Before);
        let mut body = match block.as_ref().map(|block| self.host.refusal(block)) {
            Some(Some(body)) => body,
            Some(None) => return Reply::by_status(answer),
            None => Value::Null,
        };
        if let (Some(key), Some(text)) = (self.host.user_key(block.is_some()), answer.for_user()) {
            body[key] = text.into();
        }
        let is_denied = block.as_ref().is_some_and(|block| !block.asks);
        // A denial's reason has told the model, but a question's goes to the user.
        match (self.host.note(self.event), answer.loss_text().filter(|_| !is_denied)) {
            (Some(Note::Nested), Some(text)) => body[NESTED]["additionalContext"] = text.into(),
            (Some(Note::Key(key)), Some(text)) => body[key] = text.into(),
            (Some(Note::Output), Some(text)) if let Some(output) = &self.output => {
                body[NESTED]["updatedToolOutput"] = format!("{output}\n\n{text}").into();
            }
            _ => {}
        }
        if let Some(nested) = body.get_mut(NESTED) {
            nested["hookEventName"] = self.event_name.as_str().into();
        }
        // A version of the host that does not know the line would drop a block along with it.
        let line = answer.loss_text().filter(|_| block.is_none()).and_then(|text| self.host.user_line(&text));
        Reply { stdout: Reply::json(&line.unwrap_or_default()).stdout + &Reply::json(&body).stdout, ..Reply::default() }
    }
}

/// The reply of `--protocol stop`.
pub(crate) fn stop_reply(answer: &Answer) -> Reply {
    let stop = |block: Block| json!({"continue": false, "stopReason": block.reason, "matched_command": block.command});
    let body = answer.block_with_losses().map(stop).unwrap_or_default();
    Reply { stdout: Reply::json(&body).stdout, ..Reply::by_status(answer) }
}

impl Block {
    pub(crate) fn flat(&self) -> Value {
        json!({"permissionDecision": self.decision(), "permissionDecisionReason": self.reason})
    }

    /// Claude Code's shape, with not one key more.
    pub(crate) fn nested(&self) -> Value {
        json!({NESTED: self.flat()})
    }

    pub(crate) fn nested_with_details(&self) -> Value {
        json!({NESTED: self.with_details(self.flat())})
    }

    /// For hosts that pass the tool's input to a hook in one runtime and read the reply in another.
    pub(crate) fn flat_and_nested(&self) -> Value {
        merged(self.nested_with_details(), &self.flat())
    }

    pub(crate) fn decided(&self, decision: &str) -> Value {
        json!({"decision": decision, "reason": self.reason})
    }

    pub(crate) fn with_details(&self, body: Value) -> Value {
        merged(body, &self.details)
    }
}

fn merged(mut body: Value, more: &Value) -> Value {
    for (key, value) in more.as_object().into_iter().flatten() {
        body[key] = value.clone();
    }
    body
}
