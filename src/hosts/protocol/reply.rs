//! The shapes that replies are put together from. A pass never holds a decision: an explicit
//! `allow` would skip the host's own permission prompt.

use serde_json::{Value, json};

use super::answer::{Answer, Block};

#[derive(Debug, Default)]
pub struct Reply {
    pub stdout: String,
    /// Set only where the host passes it on to the model.
    pub stderr: String,
    pub status: u8,
}

impl Reply {
    /// The status that means "blocked" wherever a status is read.
    pub const BLOCKED: u8 = 2;

    /// Nothing for a pass, and the shape for a block.
    pub fn json(answer: &Answer, shape: impl FnOnce(&Block) -> Value) -> Self {
        Self::from(answer.block.as_ref().map(shape))
    }

    /// The same, for a host that shows `systemMessage` to the user and not to the model.
    pub fn with_system_message(answer: &Answer, shape: impl FnOnce(&Block) -> Value) -> Self {
        let mut body = answer.block.as_ref().map(shape);
        if let Some(message) = answer.for_user() {
            body.get_or_insert_default()["systemMessage"] = message.into();
        }
        Self::from(body)
    }

    /// For a host that reads only the exit status, and for a block that could not be written.
    pub fn by_status(answer: &Answer) -> Self {
        let blocked =
            |block: &Block| Self { stdout: String::new(), stderr: block.reason.clone() + "\n", status: Self::BLOCKED };
        answer.block.as_ref().map(blocked).unwrap_or_default()
    }
}

impl From<Option<Value>> for Reply {
    fn from(body: Option<Value>) -> Self {
        Self { stdout: body.map(|body| body.to_string() + "\n").unwrap_or_default(), ..Self::default() }
    }
}

/// The reply of `--protocol stop`.
pub fn stop_reply(answer: &Answer) -> Reply {
    let stop = |block: &Block| json!({"continue": false, "stopReason": block.reason, "matched_command": block.command});
    Reply { stdout: Reply::json(answer, stop).stdout, ..Reply::by_status(answer) }
}

impl Block {
    pub fn flat(&self) -> Value {
        json!({"permissionDecision": self.decision(), "permissionDecisionReason": self.reason})
    }

    /// Claude Code's shape, with not one key more.
    pub fn nested(&self) -> Value {
        nest(self.flat())
    }

    pub fn nested_with_details(&self) -> Value {
        nest(self.with_details(self.flat()))
    }

    /// For hosts that pass the tool's input to a hook in one runtime and read the reply in another.
    pub fn flat_and_nested(&self) -> Value {
        merged(self.nested_with_details(), &self.flat())
    }

    pub fn decided(&self, decision: &str) -> Value {
        json!({"decision": decision, "reason": self.reason})
    }

    pub fn with_details(&self, body: Value) -> Value {
        merged(body, &self.details)
    }
}

fn nest(mut output: Value) -> Value {
    output["hookEventName"] = "PreToolUse".into();
    Value::from_iter([("hookSpecificOutput", output)])
}

fn merged(mut body: Value, more: &Value) -> Value {
    for (key, value) in more.as_object().into_iter().flatten() {
        body[key] = value.clone();
    }
    body
}
