//! Claude Code, and whatever else speaks its protocol.

use super::answer::Block;
use super::host::Payload;
use super::{Answer, Host, Reply};

pub struct Claude;

impl Host for Claude {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("session_id")
    }

    fn agent(&self, payload: &Payload) -> Option<&'static str> {
        // Other programs imitate the payload, but they have no transcript to name.
        payload.has("transcript_path").then_some("claude-code")
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::with_system_message(answer, Block::nested_with_details)
    }
}

/// Wrappers and the pi-dcg bridge, which takes any output without a decision for a failure.
pub struct Compatible;

impl Host for Compatible {
    fn recognises(&self, _payload: &Payload) -> bool {
        true
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        None
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, Block::nested_with_details)
    }
}
