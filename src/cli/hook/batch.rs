//! `dcg hook --batch`: one payload a line in, one verdict a line out.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitCode;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use serde::Serialize;

use super::{context, not_json};
use crate::cli::{ErrorCode, Exit, Failure, Globals, harmless_json};
use crate::config::{self, MAX_HOOK_INPUT_BYTES, Settings};
use crate::engine::gate;
use crate::hosts::{self, Event};
use crate::model::{Decision, Verdict};

const MAX_WORKERS: usize = 64;
const READ_BYTES: usize = 512 * 1024;
/// As much as the main thread has, which is what the analysis's depth limit counts on.
const STACK_BYTES: usize = 8 * 1024 * 1024;

#[derive(Default, Serialize)]
struct Line {
    index: usize,
    decision: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pack_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<String>,
}

/// The settings for the lines that arrived together, by folder and agent. A later line may follow an edit, so it
/// gets new ones.
type Loaded = Mutex<HashMap<(String, Option<&'static str>), Arc<Settings>>>;

pub(crate) fn run(workers: usize, globals: &Globals) -> Exit {
    let (mut input, mut count) = (BufReader::with_capacity(READ_BYTES, io::stdin().lock()), 0);
    loop {
        let payloads = arrived_lines(&mut input).map_err(|error| Failure::io("cannot read standard input", &error))?;
        if payloads.is_empty() {
            return Ok(ExitCode::SUCCESS);
        }
        let mut text = String::new();
        for (index, line) in (count..).zip(judge_all(&payloads, workers.min(MAX_WORKERS), globals)?) {
            text +=
                &serde_json::to_string(&Line { index, ..line }).map_err(|error| Failure::new(ErrorCode::Io, error))?;
            text.push('\n');
        }
        count += payloads.len();
        let written = io::stdout().write_all(harmless_json(&text).as_bytes());
        written.map_err(|error| Failure::io("cannot write to standard output", &error))?;
    }
}

/// The next line that is not blank, and those that can follow without waiting. Of one that is past the limit, just
/// enough to show that.
fn arrived_lines(input: &mut BufReader<impl Read>) -> io::Result<Vec<Vec<u8>>> {
    let mut lines = Vec::new();
    while lines.is_empty() || input.buffer().contains(&b'\n') {
        let mut line = Vec::new();
        if input.by_ref().take(MAX_HOOK_INPUT_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        if line.len() > MAX_HOOK_INPUT_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        lines.extend(Some(line).filter(|line| !line.trim_ascii().is_empty()));
    }
    Ok(lines)
}

fn judge_all(payloads: &[Vec<u8>], workers: usize, globals: &Globals) -> Result<Vec<Line>, Failure> {
    let loaded = Loaded::default();
    let work = |share: &[Vec<u8>]| Vec::from_iter(share.iter().map(|payload| judge(payload, &loaded, globals)));
    let mut shares = payloads.chunks(payloads.len().div_ceil(workers));
    let own_share = shares.next().unwrap_or_default();
    thread::scope(|scope| {
        let start = |share| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(share));
        let started: Vec<_> = shares.map(start).collect();
        let mut lines = work(own_share);
        for thread in started {
            let thread = thread.map_err(|error| Failure::io("cannot start a worker", &error))?;
            lines.extend(thread.join().map_err(|_| Failure::new(ErrorCode::Io, "a line could not be judged"))?);
        }
        Ok(lines)
    })
}

fn judge(payload: &[u8], loaded: &Loaded, globals: &Globals) -> Line {
    let call = hosts::read_call(payload, globals.agent.as_deref());
    let (mut decisions, mut notices) = (Vec::new(), Vec::new());
    for (cwd, requests) in call.by_folder().filter(|_| call.event == Event::Before) {
        let load = || Arc::new(config::load(&context(&call, cwd, globals)));
        let key = (cwd.to_owned(), call.agent);
        let settings =
            Arc::clone(loaded.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(load));
        decisions.extend(requests.iter().map(|request| gate::verdict(request, &settings)));
        decisions
            .extend(call.unread(settings.hook.max_input_bytes).map(|unread| Decision::new(Vec::new(), Some(unread))));
        let has_matched = decisions.iter().any(|decision| !decision.rulings.is_empty());
        notices.extend(settings.problems_to_tell(has_matched).iter().map(ToString::to_string));
    }
    let Some(decision) = decisions.into_iter().min_by_key(|decision| std::cmp::Reverse(decision.verdict)) else {
        return Line { decision: "skip", ..Line::default() };
    };
    if let Some(error) = call.malformed.as_ref().filter(|_| !decision.verdict.blocks()) {
        return Line { decision: "error", error: Some(not_json(error).message), ..Line::default() };
    }
    let finding = decision.deciding();
    Line {
        decision: if decision.verdict.blocks() { decision.verdict } else { Verdict::Allow }.name(),
        mode: finding.and(decision.rulings.first()).map(|ruling| ruling.mode.name()),
        rule_id: finding.map(|finding| finding.rule.id()),
        pack_id: finding.map(|finding| finding.rule.pack.clone()),
        notices,
        ..Line::default()
    }
}
