use serde_json::Value;

use super::json::Object;
use super::tools::{Shell, ToolCall};
use super::{Block, Event};

/// Claude Code's names for the events, which most hosts copy.
pub(crate) const USUAL_EVENTS: &[&str] = &["PreToolUse", "PostToolUse", "PostToolUseFailure", "UserPromptSubmit"];
/// Where most hosts take text for the user.
pub(crate) const SYSTEM_MESSAGE: Option<&str> = Some("systemMessage");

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
    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::POSIX
    }

    /// Whether `ask` stops the call until a person agrees, and never hangs without one.
    fn can_ask(&self, _payload: &Payload) -> bool {
        false
    }

    /// The JSON that blocks a call, or `None` if the host reads only the exit status.
    fn refusal(&self, block: &Block) -> Option<Value>;

    /// The key for text that the user reads and the model does not.
    fn user_key(&self, _is_blocked: bool) -> Option<&'static str> {
        None
    }

    /// A line of output that shows the user `text`, for a host that has no key for that.
    fn user_line(&self, _text: &str) -> Option<Value> {
        None
    }

    fn note(&self, _event: Event) -> Option<Note> {
        None
    }

    /// The whole output of a call that has run, for [`Note::Output`].
    fn output(&self, _payload: &Payload) -> Option<String> {
        None
    }
}

impl Payload<'_> {
    pub(crate) fn has(&self, key: &str) -> bool {
        self.fields.has(key)
    }

    /// Whether the registered command names this agent.
    pub(crate) fn is_from(&self, agent: &str) -> bool {
        self.agent_flag == Some(agent)
    }

    pub(crate) fn is_tool(&self, names: &[&str]) -> bool {
        self.fields.text(&["tool_name"]).is_some_and(|name| names.contains(&&*name))
    }

    pub(crate) fn is_event(&self, names: &[&str]) -> bool {
        self.fields.text(&["hookEventName", "hook_event_name"]).is_some_and(|name| names.contains(&&*name))
    }
}

/// The place in a reply for a note to the model, which decides nothing.
#[derive(Clone, Copy)]
pub enum Note {
    /// `additionalContext` in `hookSpecificOutput`.
    Nested,
    Key(&'static str),
    /// At the end of the call's output, which the reply replaces.
    Output,
}
