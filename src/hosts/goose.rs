//! Goose. Any decision but `block` is none to it.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::protocol::{Block, Host, Payload, Shell};
use super::setup::{Fault, Form, HookEntry, HookList, Places, Registered, Setup, read_settings};

pub(crate) struct Goose;

impl Host for Goose {
    fn recognises(&self, payload: &Payload) -> bool {
        payload.has("event")
            && (payload.is_from("goose") || payload.has("matcher_context") || payload.has("working_dir"))
    }

    fn agent(&self, _payload: &Payload) -> Option<&'static str> {
        Some("goose")
    }

    fn shell(&self, _payload: &Payload) -> Shell {
        Shell::POSIX_OR_CMD
    }

    fn refusal(&self, block: &Block) -> Option<Value> {
        Some(block.decided("block"))
    }
}

const PLUGIN: &str = ".agents/plugins/dcg/hooks/hooks.json";

pub(crate) fn setup(places: &Places) -> Setup {
    let lists = HookList::usual(&["^(shell|write|edit|.*__.*)$"]);
    let form = Form::Json(HookEntry { arguments: &["--agent", "goose"], ..HookEntry::group(lists) });
    let folder = if cfg!(windows) { places.home.join("AppData/Roaming/Block") } else { places.config.clone() };
    Setup {
        user_file: places.home.join(PLUGIN),
        project_file: Some(places.project.join(PLUGIN)),
        payload: |command| json!({"event": "PreToolUse", "matcher_context": "shell", "tool_name": "shell", "tool_input": {"command": command}}),
        obstacles,
        // A `goose` on PATH is as likely to be the tool that migrates databases.
        ..Setup::new("goose", "Goose", "", folder.join("goose"), form)
    }
}

fn obstacles(_setup: &Setup, places: &Places, _hook: &Registered) -> Vec<Fault> {
    let files = [&places.home, &places.project].map(|folder| folder.join(".config/goose/settings.json"));
    let disables = |file: &&PathBuf| {
        read_settings(file)["disabledPlugins"].as_array().is_some_and(|names| names.contains(&"dcg".into()))
    };
    files.iter().filter(disables).map(|file| Fault::disabled("disabledPlugins", file)).collect()
}
