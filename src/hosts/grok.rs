//! Grok CLI. It also runs Claude Code's hook files, but reads that shape as a pass.

use super::host::Payload;
use super::json::Json;
use super::tools::{Shell, ToolCall};
use super::{Answer, Host, Reply};

pub struct Grok;

impl Host for Grok {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_event("pre_tool_use")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("grok")
    }

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        let is_cut_off = payload.fields.get("toolInputTruncated").is_some_and(Json::is_true);
        vec![ToolCall { is_cut_off, ..ToolCall::standard(&payload.fields) }]
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, |block| block.decided("deny"))
    }
}
