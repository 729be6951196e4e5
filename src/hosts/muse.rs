//! Muse Code. Its payload is Codex's, so its registered command says who calls.

use super::answer::Block;
use super::host::Payload;
use super::tools::Shell;
use super::{Answer, Host, Reply};

pub struct Muse;

impl Host for Muse {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("turn_id") && payload.agent_flag == Some("muse")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("muse")
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, Block::nested)
    }
}
