//! The commands to replay.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use serde::Serialize;

use super::Arguments;
use crate::cli::records::{open_history, rejudge};
use crate::cli::{ErrorCode, Failure, Globals};
use crate::config::{Context, Settings};
use crate::hosts;
use crate::model::text::decode;
use crate::model::{Language, Request};
use crate::store::history::{Disposition, HistoryRecord};
use crate::store::net;

/// A payload for a tool that dcg does not judge holds one of these.
const TOOL_KEYS: [&str; 4] = [r#""tool_name""#, r#""toolName""#, r#""toolCall""#, r#""hook_event_name""#];

pub(crate) struct Case {
    /// Its line, or its place among the records; from 1.
    pub line: usize,
    pub request: Request,
    pub agent: Option<String>,
    /// What history says was decided.
    pub recorded: Option<Ruled>,
}

#[derive(Default, Serialize)]
pub(crate) struct Reading {
    pub lines: usize,
    pub stopped_at_limit: bool,
    pub skipped: Vec<Skipped>,
}

#[derive(Serialize)]
pub(crate) struct Skipped {
    pub line: usize,
    pub reason: String,
}

pub(crate) fn from_lines(
    arguments: &Arguments,
    here: &Context,
    replay: &mut dyn FnMut(Case),
) -> Result<Reading, Failure> {
    let mut reading = Reading::default();
    let bytes = read(arguments)?;
    let most_bytes = arguments.trial.max_bytes.unwrap_or(usize::MAX);
    let decoded = decode(&bytes[..bytes.len().min(most_bytes)]);
    reading.stopped_at_limit = bytes.len() > most_bytes;
    // Half a command is another command.
    let text = if reading.stopped_at_limit { &decoded[..decoded.rfind('\n').unwrap_or(0)] } else { &decoded };
    for line in text.lines().map(|line| line.trim().trim_start_matches('\u{FEFF}')) {
        if !reading.next_line(arguments) {
            break;
        }
        // A line that starts with a brace and no quote is a shell's group.
        let is_payload = line.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'));
        let is_record = is_payload && line.contains(r#""working_dir""#);
        if let Some(record) = is_record.then(|| serde_json::from_str(line).ok()).flatten() {
            reading.offer_record(arguments, record, replay)?;
            continue;
        }
        let (requests, agent) = if is_payload {
            let call = hosts::read_call(line.as_bytes(), here.agent_flag.as_deref());
            if let Some(error) = call.malformed {
                reading.skip(arguments, format!("it is not valid JSON: {error}"))?;
                continue;
            }
            if call.event != hosts::Event::Before {
                continue;
            }
            if call.requests.is_empty() && !TOOL_KEYS.iter().any(|key| line.contains(key)) {
                reading.skip(arguments, "it is neither a hook's payload nor a record of history".to_owned())?;
            }
            (call.requests, call.agent.map(str::to_owned))
        } else if line.is_empty() {
            continue;
        } else {
            (vec![Request::command(line, Language::Bash, here.cwd.clone())], None)
        };
        for request in requests {
            reading.offer(
                arguments,
                Case { line: reading.lines, request, agent: agent.clone(), recorded: None },
                replay,
            )?;
        }
    }
    Ok(reading)
}

pub(crate) fn from_history(
    arguments: &Arguments,
    settings: &Settings,
    globals: &Globals,
    replay: &mut dyn FnMut(Case),
) -> Result<Reading, Failure> {
    let mut reading = Reading::default();
    let database = open_history(settings)?;
    let ids = database.find(&arguments.filters.resolve(&database, settings, globals)?)?;
    for record in database.records(&ids) {
        let record = record?;
        if !reading.next_line(arguments) {
            break;
        }
        reading.offer_record(arguments, record, replay)?;
    }
    Ok(reading)
}

/// One byte more than `--max-bytes`, to tell whether the input goes on.
fn read(arguments: &Arguments) -> Result<Vec<u8>, Failure> {
    let file = arguments.input.path().filter(|file| *file != Path::new("-"));
    if arguments.input.path().is_none() && io::stdin().is_terminal() {
        return Err(Failure::new(ErrorCode::BadInput, "give commands on standard input, or use --file or --history"));
    }
    let (mut bytes, most) =
        (Vec::new(), arguments.trial.max_bytes.map_or(u64::MAX, |most| (most as u64).saturating_add(1)));
    let read = match file {
        Some(file) => File::open(file).and_then(|file| file.take(most).read_to_end(&mut bytes)),
        None => io::stdin().take(most).read_to_end(&mut bytes),
    };
    let name = file.map_or("standard input".into(), Path::to_string_lossy);
    read.map_err(|error| Failure::io(format_args!("cannot read {name}"), &error))?;
    Ok(bytes)
}

impl Reading {
    fn next_line(&mut self, arguments: &Arguments) -> bool {
        let is_within = arguments.trial.max_lines.is_none_or(|most| self.lines < most);
        self.lines += usize::from(is_within);
        self.stopped_at_limit |= !is_within;
        is_within
    }

    fn offer_record(
        &mut self,
        arguments: &Arguments,
        record: HistoryRecord,
        replay: &mut dyn FnMut(Case),
    ) -> Result<(), Failure> {
        let Some(request) = rejudge::request(&record) else {
            return self.skip(arguments, "history holds no shell command for it".to_owned());
        };
        let was_saved = record.allowlist_layer.as_deref() == Some(net::LAYER);
        let decision = if was_saved { net::LAYER.to_owned() } else { record.decision };
        let recorded = (record.outcome != Disposition::Bypass).then_some(Ruled { decision, rule_id: record.rule_id });
        self.offer(arguments, Case { line: self.lines, request, agent: Some(record.agent_type), recorded }, replay)
    }

    fn offer(&mut self, arguments: &Arguments, case: Case, replay: &mut dyn FnMut(Case)) -> Result<(), Failure> {
        match arguments.trial.max_command_bytes.filter(|&most| case.request.text.len() > most) {
            Some(most) => self.skip(arguments, format!("its command is longer than {most} bytes")),
            None => {
                replay(case);
                Ok(())
            }
        }
    }

    fn skip(&mut self, arguments: &Arguments, reason: String) -> Result<(), Failure> {
        if arguments.trial.strict {
            return Err(Failure::new(ErrorCode::BadInput, format_args!("line {}: {reason}", self.lines)));
        }
        self.skipped.push(Skipped { line: self.lines, reason });
        Ok(())
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Ruled {
    pub decision: String,
    pub rule_id: Option<String>,
}
