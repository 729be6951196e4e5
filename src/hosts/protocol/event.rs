//! When a host fires the hook.

use std::borrow::Cow;

use super::json::{Json, Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The person has sent a prompt.
    Prompt,
    /// A tool is about to run. Only this one can be blocked.
    Before,
    /// A tool has run, whether or not it failed.
    After,
    Other,
}

pub(super) const NAME_KEYS: &[&str] = &["hook_event_name", "hookEventName", "event", "agent_action_name", "hookName"];

/// Lower case, without `-` and `_`.
const EVENTS: &[(Event, &str)] = &[
    (
        Event::Before,
        "pretooluse preskillshellcommand beforetool beforeshellexecution beforemcpexecution pretoolcall preruncommand \
         prewritecode premcptooluse toolcall",
    ),
    (
        Event::After,
        "posttooluse posttoolusefailure aftertool aftershellexecution aftermcpexecution posttoolcall postruncommand \
         postwritecode postmcptooluse toolresult",
    ),
    (
        Event::Prompt,
        "userpromptsubmit userpromptsubmitted promptsubmit beforeagent beforesubmitprompt prellmcall preuserprompt",
    ),
];

impl Event {
    pub(crate) fn named(name: &str) -> Self {
        look_up(EVENTS, name).unwrap_or(Self::Other)
    }

    /// The event and its name. Copilot CLI, Antigravity and wrappers name none, so there the fields tell.
    pub(super) fn read<'a>(fields: &Object<'a>) -> (Self, Cow<'a, str>) {
        match fields.text(NAME_KEYS) {
            // Hermes fires `pre_llm_call` once a turn, but Muse fires its namesake at every step.
            Some(name) if name == "PreLLMCall" => (Self::Other, name),
            Some(name) if name == "UserPromptSubmit" && is_step(fields) => (Self::Other, name),
            Some(name) => (Self::named(&name), name),
            None if fields.first(&["toolResult", "error"]).is_some() => (Self::After, "PostToolUse".into()),
            None if fields.has("prompt") && fields.first(&["tool_name", "toolName", "tool_input"]).is_none() => {
                (Self::Prompt, "UserPromptSubmit".into())
            }
            None => (Self::Before, "PreToolUse".into()),
        }
    }
}

/// Qwen Code fires its prompt event at every step too, and then it has no text.
fn is_step(fields: &Object) -> bool {
    let is_empty = fields.get("prompt").and_then(Json::text).is_some_and(|prompt| prompt.is_empty());
    is_empty && fields.has("timestamp") && !fields.has("submitted_prompt")
}

/// The row whose list of names holds `name`, whatever its case and its `-` and `_`.
pub(super) fn look_up<T: Copy>(table: &[(T, &str)], name: &str) -> Option<T> {
    let letters = || name.bytes().filter(|byte| !b"-_".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    table.iter().find(|(_, names)| names.split(' ').any(|name| name.bytes().eq(letters()))).map(|(row, _)| *row)
}
