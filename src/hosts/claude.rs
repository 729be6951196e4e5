//! Claude Code, and whatever else speaks its protocol.

use super::protocol::{Answer, Block, Host, Payload, Reply};
use super::setup::{Entry, Fault, Form, Places, Registered, Setup, read_settings};

pub struct Claude;

impl Host for Claude {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("session_id")
    }

    fn agent(&self, payload: &Payload) -> Option<&'static str> {
        // Other programs imitate the payload, but they have no transcript to name.
        payload.has("transcript_path").then_some("claude-code")
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::with_system_message(answer, Block::nested_with_details)
    }
}

/// Wrappers and the pi-dcg bridge, which takes any output without a decision for a failure.
pub struct Compatible;

impl Host for Compatible {
    fn recognises(&self, _payload: &Payload) -> bool {
        true
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        None
    }

    fn can_ask(&self, _payload: &Payload) -> bool {
        true
    }

    fn reply(&self, answer: &Answer) -> Reply {
        Reply::json(answer, Block::nested_with_details)
    }
}

pub fn setup(places: &Places) -> Setup {
    let form = Form::Json(Entry::group("Bash|PowerShell|Monitor|Write|Edit"));
    let folder = places.moved("CLAUDE_CONFIG_DIR", ".claude");
    Setup {
        user_file: folder.join("settings.json"),
        project_file: Some(places.project.join(".claude/settings.json")),
        obstacles,
        ..Setup::new("claude", "Claude Code", "claude", folder, form)
    }
}

fn obstacles(setup: &Setup, places: &Places, _hook: &Registered) -> Vec<Fault> {
    // The nearest file that has the switch decides.
    let files = [".claude/settings.local.json", ".claude/settings.json"].map(|file| places.project.join(file));
    let switch = files
        .into_iter()
        .chain([setup.user_file.clone()])
        .find_map(|file| Some((read_settings(&file)["disableAllHooks"].as_bool()?, file)));
    match switch {
        Some((true, file)) => vec![Fault::disabled("disableAllHooks", &file)],
        _ => Vec::new(),
    }
}
