//! Judges past or listed commands again, each with the settings of its own folder and agent.

use std::collections::HashMap;

use crate::config::{self, Context, Settings};
use crate::engine::gate;
use crate::model::{Decision, Request};
use crate::store::history::HistoryRecord;
use crate::store::redact::HIDDEN;

/// Years of conversations have run in more folders than memory should hold settings for.
const MOST_LOADED: usize = 256;

pub(crate) struct Judge {
    base: Context,
    loaded: HashMap<(String, Option<String>), Settings>,
}

impl Judge {
    pub(crate) fn new(base: Context) -> Self {
        Self { base, loaded: HashMap::new() }
    }

    /// `--agent` wins over `agent`.
    pub(crate) fn settings(&mut self, cwd: &str, agent: Option<&str>) -> &Settings {
        let agent_flag = self.base.agent_flag.clone().or(agent.map(str::to_owned));
        if self.loaded.len() > MOST_LOADED {
            self.loaded.clear();
        }
        self.loaded
            .entry((cwd.to_owned(), agent_flag.clone()))
            .or_insert_with(|| config::load(&Context { cwd: cwd.to_owned(), agent_flag, ..self.base.clone() }))
    }

    pub(crate) fn decide(&mut self, request: &Request, agent: Option<&str>) -> Decision {
        gate::verdict(request, self.settings(&request.cwd, agent))
    }
}

/// The record's command, if history kept one that a shell could read.
pub(crate) fn request(record: &HistoryRecord) -> Option<Request> {
    let language = serde_json::from_value(record.language.clone()?.into()).ok()?;
    // The brackets would read as a wildcard.
    let command = if record.verbatim { record.command.clone() } else { record.command.replace(HIDDEN, "REDACTED") };
    (record.command != HIDDEN).then(|| Request::command(&command, language, record.working_dir.clone()))
}
