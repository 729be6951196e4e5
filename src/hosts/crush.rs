//! Crush. Its shell is a built-in POSIX one on every platform, and its `ask` runs the command.

use super::host::Payload;
use super::{Answer, Host, Reply};

pub struct Crush;

impl Host for Crush {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.fields.is("event", "PreToolUse") && payload.has("tool_name")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("crush")
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, |block| block.decided("deny"))
    }
}
