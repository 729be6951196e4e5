//! Augment's Auggie CLI. Its `ask` runs the command.

use super::answer::Block;
use super::host::Payload;
use super::tools::Shell;
use super::{Answer, Host, Reply};

pub struct Augment;

impl Host for Augment {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("conversation_id") && (payload.has("is_mcp_tool") || payload.has("workspace_roots"))
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("augment-code")
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, Block::nested_with_details)
    }
}
