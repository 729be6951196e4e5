//! From the bytes that a host sends to the requests in them.

use std::borrow::Cow;
use std::env;
use std::io::{self, BufReader, Read};
use std::time::Duration;

use super::event::NAME_KEYS;
use super::host::Payload;
use super::json::{self, Json, Object};
use super::paths::{is_absolute, resolve};
use super::tools::within_limit;
use super::{Answer, Event, Host, Shell, ToolCall};
use crate::config::MAX_HOOK_INPUT_BYTES;
use crate::engine::gate::Caller;
use crate::hosts::recognise;
use crate::model::text::decode;
use crate::model::{Effect, Request, Subject, Unfinished, Word, path};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

const SESSION_KEYS: &[&str] =
    &["session_id", "sessionId", "conversation_id", "conversationId", "trajectory_id", "taskId"];
const TURN_KEYS: &[&str] = &["turn_id", "prompt_id", "promptId", "generation_id", "execution_id"];
const CALL_KEYS: &[&str] = &["tool_use_id", "toolUseId", "tool_call_id"];
const SUBAGENT_KEYS: &[&str] = &["agent_id", "agentId", "subagent_id"];
/// In milliseconds.
const DURATION_KEYS: &[&str] = &["duration_ms", "durationMs", "duration"];

/// One call of the hook.
pub struct HookCall {
    pub host: &'static dyn Host,
    pub event: Event,
    /// As the host spells it, which is how a reply must.
    pub(super) event_name: String,
    /// What the call printed, where a note must be added to that.
    pub(super) output: Option<String>,
    /// The agent that the payload gave away.
    pub agent: Option<&'static str>,
    pub caller: Caller,
    /// The folder that the call starts in.
    pub cwd: String,
    /// What is about to run, or has run. Empty for a prompt, and for a tool that dcg does not judge.
    pub requests: Vec<Request>,
    unfinished: Option<Unfinished>,
    bytes: usize,
    /// Why the payload is not a JSON object. Its raw text is then the one request.
    pub malformed: Option<String>,
}

pub fn read_call(bytes: &[u8], agent_flag: Option<&str>) -> HookCall {
    if bytes.len() > MAX_HOOK_INPUT_BYTES {
        return read_oversized(bytes, io::empty(), agent_flag);
    }
    let decoded = decode(bytes);
    let text = decoded.trim_start_matches(BYTE_ORDER_MARK);
    let (fields, parsed) = Object::read(text);
    let payload = Payload { fields, agent_flag };
    let mut call = HookCall::without_requests(&payload);
    call.bytes = text.len();
    if call.bytes > MAX_HOOK_INPUT_BYTES || matches!(call.event, Event::Prompt | Event::Other) {
        return call;
    }
    if let (Err(error), Event::Before) = (parsed, call.event) {
        let effects = vec![Effect::Unparsed(Word::whole(0, text))];
        call.requests.push(Request::new(text, Subject::Effects { tool: "payload".into(), effects }, call.cwd.clone()));
        call.malformed = Some(error.to_string());
    } else {
        let tool_calls = call.host.tool_calls(&payload);
        call.unfinished = within_limit(&tool_calls).err();
        for tool_call in tool_calls {
            match tool_call.request(call.host.shell(&payload), &call.cwd) {
                Ok(request) => call.requests.extend(request),
                Err(unfinished) => call.unfinished = Some(unfinished),
            }
        }
    }
    call
}

/// The request for a call to the tool `name`, whose arguments are a JSON object.
pub(crate) fn read_tool_call(name: &str, arguments: &str, cwd: &str) -> Result<Request, String> {
    Object::read(arguments).1.map_err(|error| format!("the tool's arguments are not a JSON object: {error}"))?;
    let request = ToolCall::new(Some(name.into()), Some(Json::new(arguments.trim()))).request(Shell::POSIX, cwd);
    let unjudged = || format!("dcg does not judge this call to `{name}`; an MCP tool is named `mcp__SERVER__TOOL`");
    request.map_err(|why| format!("dcg cannot read this call, because {why}"))?.ok_or_else(unjudged)
}

/// Reads just enough of a payload that is past the limit to answer in its host's shape.
pub(crate) fn read_oversized(mut start: &[u8], rest: impl Read, agent_flag: Option<&str>) -> HookCall {
    while let Some(after) = start.strip_prefix(BYTE_ORDER_MARK.as_bytes()) {
        start = after;
    }
    let mut stream = BufReader::new(start.chain(rest));
    let kept = [NAME_KEYS, SESSION_KEYS, TURN_KEYS, CALL_KEYS, SUBAGENT_KEYS, &["tool_name", "cwd"]].concat();
    let outline = json::outline(&mut stream, &kept);
    // A host that cannot finish writing takes the hook for broken, and runs the command.
    let _ = io::copy(&mut stream, &mut io::sink());
    let payload = Payload { fields: Object::read(&outline).0, agent_flag };
    HookCall { bytes: usize::MAX, ..HookCall::without_requests(&payload) }
}

impl HookCall {
    /// Whether dcg has no use for the event, or does not judge the tool.
    pub(crate) fn is_skipped(&self) -> bool {
        match self.event {
            Event::Prompt => false,
            Event::Before | Event::After => self.requests.is_empty() && self.unread(MAX_HOOK_INPUT_BYTES).is_none(),
            Event::Other => true,
        }
    }

    /// What to say when dcg could not do its work. `why` completes "because".
    pub(crate) fn unfinished_answer(&self, why: &str) -> Answer {
        if self.event == Event::Before { Answer::indeterminate(why, self.caller.can_ask) } else { Answer::default() }
    }

    /// The requests, in runs that share a folder and so their settings. A prompt, or a call that
    /// could not be read, has one empty run.
    pub(crate) fn by_folder(&self) -> impl Iterator<Item = (&str, &[Request])> {
        let runs = self.requests.chunk_by(|one, next| one.cwd == next.cwd).map(|run| (run[0].cwd.as_str(), run));
        runs.chain((self.requests.is_empty() && !self.is_skipped()).then_some((self.cwd.as_str(), &[][..])))
    }

    /// Why not all that would run can be judged, if payloads may have `limit` bytes.
    pub(crate) fn unread(&self, limit: usize) -> Option<Unfinished> {
        let too_large = (self.bytes > limit).then_some(Unfinished::Limit { limit, what: "bytes of payload" });
        too_large.or_else(|| self.unfinished.clone())
    }

    fn without_requests(payload: &Payload) -> Self {
        let host = recognise(payload);
        // Hermes keeps its ids apart.
        let extra = payload.fields.object("extra");
        let id = |keys| payload.fields.text(keys).or_else(|| extra.text(keys)).map(Cow::into_owned);
        let caller = Caller {
            session_id: id(SESSION_KEYS),
            turn_id: id(TURN_KEYS),
            subagent_id: id(SUBAGENT_KEYS),
            call_id: id(CALL_KEYS),
            duration: payload.fields.first(DURATION_KEYS).or_else(|| extra.first(DURATION_KEYS)).and_then(duration),
            can_ask: host.can_ask(payload),
            hears_only_afterwards: host.note(Event::Before).is_none() && host.note(Event::After).is_some(),
        };
        let (event, event_name) = Event::read(&payload.fields);
        Self {
            host,
            event,
            event_name: event_name.into_owned(),
            output: host.output(payload),
            agent: host.agent(payload),
            caller,
            cwd: starting_folder(&payload.fields),
            requests: Vec::new(),
            unfinished: None,
            bytes: 0,
            malformed: None,
        }
    }
}

fn duration(milliseconds: Json) -> Option<Duration> {
    Duration::try_from_secs_f64(milliseconds.number()? / 1000.0).ok()
}

/// Some hosts start the hook in their own settings folder, so its own folder is the last resort.
fn starting_folder(fields: &Object) -> String {
    let first_root = || fields.list(&["workspace_roots", "workspacePaths", "workspaceRoots"]).first()?.text();
    match fields
        .text(&["cwd", "workspaceRoot", "working_dir"])
        .or_else(first_root)
        .filter(|folder| folder.len() <= path::LONGEST)
    {
        Some(folder) if is_absolute(&folder) => resolve("/", &folder),
        folder => {
            let own = env::current_dir().map_or_else(|_| "/".to_owned(), |own| path::from_native(&own));
            resolve(&own, &folder.unwrap_or_default())
        }
    }
}
