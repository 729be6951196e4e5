//! Antigravity. Its plain `ask` yields to saved approvals, and any stray output denies.

use super::host::Payload;
use super::tools::{Shell, ToolCall};
use super::{Answer, Host, Reply};

pub struct Antigravity;

impl Host for Antigravity {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("toolCall")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("antigravity")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let call = payload.fields.object("toolCall");
        vec![ToolCall::new(call.text(&["name"]), call.get("args"))]
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, |block| block.decided(if block.asks { "force_ask" } else { "deny" }))
    }
}
