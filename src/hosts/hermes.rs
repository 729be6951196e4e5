//! Hermes Agent. It knows `block`, and neither `deny` nor `ask`.

use super::host::Payload;
use super::{Answer, Host, Reply};

pub struct Hermes;

impl Host for Hermes {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_event("pre_tool_call")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("hermes")
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, |block| block.decided("block"))
    }
}
