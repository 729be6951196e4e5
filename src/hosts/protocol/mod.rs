//! What the hook protocols have in common: payloads in, replies out.

mod answer;
mod denial;
mod event;
mod host;
mod json;
mod mcp;
mod patch;
mod paths;
mod payload;
mod reply;
mod tools;

pub use answer::Answer;
pub(crate) use answer::Block;
pub(crate) use denial::{denial_box, denial_text, warnings};
pub use event::Event;
pub(crate) use host::{Host, Note, Payload, SYSTEM_MESSAGE, USUAL_EVENTS};
pub(crate) use json::{Json, Object};
pub(crate) use paths::resolve;
pub use payload::read_call;
pub(crate) use payload::{HookCall, read_oversized, read_tool_call};
pub(crate) use reply::{Reply, stop_reply};
pub(crate) use tools::{Shell, ToolCall};
