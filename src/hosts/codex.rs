//! Codex CLI. One unknown key voids a reply, and `ask` runs the command.

use super::answer::Block;
use super::host::Payload;
use super::tools::Shell;
use super::{Answer, Host, Reply};

pub struct Codex;

impl Host for Codex {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("turn_id")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("codex-cli")
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::with_system_message(answer, Block::nested)
    }
}
