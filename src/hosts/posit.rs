//! Posit Assistant. How strictly it reads a reply is not documented, so it gets the barest one.

use serde_json::Value;

use super::protocol::{Block, Host, Payload};
use super::setup::{Form, HookEntry, HookList, Places, Setup};

pub(crate) struct Posit;

impl Host for Posit {
    fn recognises(&self, payload: &Payload) -> bool {
        // Its payload is Claude Code's, but for tool names in lower case.
        let tool = payload.fields.text(&["tool_name"]).unwrap_or_default();
        tool.starts_with(char::is_lowercase) && std::env::var_os("PA_PROJECT_DIR").is_some()
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        // Its variable leaks into agents started from it, so every other marker comes first.
        None
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.nested())
    }
}

pub(crate) fn setup(places: &Places) -> Setup {
    // The unit of its timeout is not documented.
    let form = Form::Json(HookEntry {
        timeout: None,
        ..HookEntry::group(vec![HookList::new("PreToolUse", &["bash|write|edit"])])
    });
    let folder = places.home.join(".posit/assistant");
    Setup {
        user_file: folder.join("settings.json"),
        project_file: Some(places.project.join(".posit/assistant/settings.json")),
        ..Setup::new("posit", "Posit Assistant", "", folder, form)
    }
}
