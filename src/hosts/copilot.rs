//! GitHub Copilot CLI. The spelling of the event in the hook file picks one of two dialects.

use super::answer::Block;
use super::host::Payload;
use super::tools::Shell;
use super::{Answer, Host, Reply};

/// Registered as `preToolUse`.
pub struct Copilot;

impl Host for Copilot {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("toolArgs") || payload.fields.is("event", "pre-tool-use")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("copilot-cli")
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, |block| block.with_details(block.flat()))
    }
}

/// Registered as `PreToolUse`. The tool is called `Bash` even where the shell is PowerShell.
pub struct CopilotPascal;

impl Host for CopilotPascal {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.is_event("PreToolUse") && payload.has("timestamp")
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("copilot-cli")
    }

    fn shell(&self) -> Shell {
        Shell::Native
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, Block::flat_and_nested)
    }
}
