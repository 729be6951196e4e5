use super::json::Object;
use super::tools::{Shell, ToolCall};
use super::{Answer, Reply};

/// What dcg knows of a call before it knows who made it.
pub struct Payload<'a> {
    pub fields: Object<'a>,
    /// From `--agent`.
    pub agent_flag: Option<&'a str>,
}

/// One hook protocol. The defaults are those of Claude Code's payload, which most hosts copy.
pub trait Host: Sync {
    fn recognises(&self, payload: &Payload) -> bool;

    /// The profile name of the agent, if the payload proves who it is.
    fn agent(&self, payload: &Payload) -> Option<&'static str>;

    fn tool_calls<'a>(&self, payload: &Payload<'a>) -> Vec<ToolCall<'a>> {
        vec![ToolCall::standard(&payload.fields)]
    }

    /// What runs a command whose tool is not named after PowerShell.
    fn shell(&self) -> Shell {
        Shell::Posix
    }

    /// Whether `ask` stops the call until a person agrees, and never hangs without one.
    fn can_ask(&self, _payload: &Payload) -> bool {
        false
    }

    fn reply(&self, answer: &Answer) -> Reply;
}

impl Payload<'_> {
    pub fn has(&self, key: &str) -> bool {
        self.fields.has(key)
    }

    pub fn is_event(&self, name: &str) -> bool {
        self.fields.is("hook_event_name", name) || self.fields.is("hookEventName", name)
    }
}
