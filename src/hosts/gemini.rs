//! Gemini CLI. It never reads Claude Code's shape, and without a terminal its `ask` hangs.

use super::host::Payload;
use super::tools::Shell;
use super::{Answer, Host, Reply};

pub struct Gemini;

impl Host for Gemini {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_event("BeforeTool")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("gemini-cli")
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::with_system_message(answer, |block| block.with_details(block.decided("deny")))
    }
}
