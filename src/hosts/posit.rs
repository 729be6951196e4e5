//! Posit Assistant. How strictly it reads a reply is not documented, so it gets the barest one.

use super::answer::Block;
use super::host::Payload;
use super::{Answer, Host, Reply};

pub struct Posit;

impl Host for Posit {
    fn recognises(&self, payload: &Payload) -> bool {
        // Its payload is Claude Code's, but for tool names in lower case.
        let tool = payload.fields.text(&["tool_name"]).unwrap_or_default();
        tool.starts_with(char::is_lowercase) && std::env::var_os("PA_PROJECT_DIR").is_some()
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        // Its variable leaks into agents started from it, so every other marker comes first.
        None
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, Block::nested)
    }
}
