//! Reasonix, which reads only the exit status.

use super::host::Payload;
use super::{Answer, Host, Reply};

pub struct Reasonix;

impl Host for Reasonix {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.fields.is("event", "PreToolUse") && payload.has("toolName")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("reasonix")
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::by_status(answer)
    }
}
