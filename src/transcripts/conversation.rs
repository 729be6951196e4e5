//! What a transcript shows, whichever host wrote it.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use jiff::Timestamp;
use serde::Serialize;

use crate::engine::gate::hindsight::Ending;
use crate::hosts::{Json, Object, Shell, ToolCall, resolve};
use crate::model::{Request, Subject, path};

/// More calls than any host makes at once.
const MOST_WAITING: usize = 64;

pub enum Happening {
    /// A turn begins.
    Prompt(Timestamp),
    Call(Box<RecordedCall>),
    Skipped {
        line: usize,
        flaw: Flaw,
    },
}

/// A call of a kind that the hook judges.
pub struct RecordedCall {
    pub request: Request,
    pub ending: Ending,
    pub agent: &'static str,
    pub session: Option<String>,
    pub time: Timestamp,
    pub line: usize,
    /// Equal for the copies that a forked conversation holds of a call.
    pub identity: u64,
    id: String,
}

/// Why a line is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    Torn,
    Unknown,
    TooLong,
    Incomplete,
}

impl Flaw {
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Torn => "torn, or not JSON",
            Self::Unknown => "unknown kind",
            Self::TooLong => "too long",
            Self::Incomplete => "it stands for calls that the host did not write down",
        }
    }
}

#[derive(Default)]
pub(super) struct Conversation {
    pub agent: &'static str,
    pub session: Option<String>,
    pub line: usize,
    pub events: Vec<Happening>,
    /// Whether the host writes down the calls that a script makes.
    pub lists_scripts_calls: bool,
    /// Whether a fork's copy of a call keeps its turn's id, rather than its time.
    pub dates_copies_anew: bool,
    cwd: String,
    time: Timestamp,
    turn_id: String,
    /// A file tool's call waits for its result, and the later calls wait behind it.
    waiting: Vec<RecordedCall>,
    seen: HashSet<u64>,
}

impl Conversation {
    pub(crate) fn new(cwd: String, time: Timestamp) -> Self {
        Self { cwd, time, ..Self::default() }
    }

    pub(crate) fn cwd(&self) -> &str {
        &self.cwd
    }

    /// Takes the `cwd` among these fields, if there is one.
    pub(crate) fn set_folder(&mut self, fields: &Object) {
        if let Some(cwd) = fields.text(&["cwd"]).filter(|cwd| *cwd != self.cwd && cwd.len() <= path::LONGEST) {
            self.cwd = resolve("/", &cwd);
        }
    }

    /// The same for `timestamp`.
    pub(crate) fn set_time(&mut self, fields: &Object) {
        self.time = fields.text(&["timestamp"]).and_then(|time| time.parse().ok()).unwrap_or(self.time);
    }

    pub(crate) fn prompt(&mut self) {
        self.stop_waiting();
        self.events.push(Happening::Prompt(self.time));
    }

    /// A new id starts a turn, as it does in the hook.
    pub(crate) fn enter_turn(&mut self, id: &str) {
        if self.turn_id != id {
            id.clone_into(&mut self.turn_id);
            self.prompt();
        }
    }

    pub(crate) fn has_turn_ids(&self) -> bool {
        !self.turn_id.is_empty()
    }

    /// For a host that writes a message again whenever it changes.
    pub(crate) fn is_new(&mut self, key: impl Hash) -> bool {
        self.seen.insert(hash(key))
    }

    pub(crate) fn call(&mut self, id: &str, tool: &str, input: Option<Json>, shell: Shell) {
        let request = match ToolCall::new(Some(tool.into()), input).request(shell, &self.cwd) {
            Ok(Some(request)) => request,
            Ok(None) => return,
            Err(_) => return self.skip(Flaw::TooLong),
        };
        // Ids alone repeat with some providers.
        let moment = if self.dates_copies_anew && self.has_turn_ids() { hash(&self.turn_id) } else { hash(self.time) };
        let identity = hash((id, moment, &request.text));
        let waits = self.is_waiting() || matches!(request.subject, Subject::Effects { .. });
        let Self { agent, time, line, .. } = *self;
        let (session, ending, id) = (self.session.clone(), Ending::Unknown, id.to_owned());
        self.waiting.push(RecordedCall { request, ending, agent, session, time, line, identity, id });
        if !waits || self.waiting.len() > MOST_WAITING {
            self.stop_waiting();
        }
    }

    /// Whether a result is worth reading.
    pub(crate) fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(crate) fn result(&mut self, id: &str, ending: Ending) {
        let is_open = |call: &RecordedCall| {
            call.ending == Ending::Unknown && matches!(call.request.subject, Subject::Effects { .. })
        };
        // A command that fails may still have done most of its work.
        if let Some(call) = self.waiting.iter_mut().find(|call| call.id == id && is_open(call)) {
            call.ending = ending;
        }
        if !self.waiting.iter().any(is_open) {
            self.stop_waiting();
        }
    }

    pub(crate) fn stop_waiting(&mut self) {
        self.events.extend(self.waiting.drain(..).map(|call| Happening::Call(Box::new(call))));
    }

    pub(crate) fn skip(&mut self, flaw: Flaw) {
        self.events.push(Happening::Skipped { line: self.line, flaw });
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
