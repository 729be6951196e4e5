//! Hook mode: one event in, its host's reply out.

mod batch;
mod crash;

use std::io::{self, IsTerminal, Read, Write};
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use anstream::ColorChoice;
use clap::ValueEnum;

use super::{ErrorCode, Failure, Globals, harmless_json, tell};
use crate::config::{self, Context, MAX_HOOK_INPUT_BYTES, Settings, Snapshots};
use crate::engine::gate;
use crate::hosts::setup::PROBE_SESSION;
use crate::hosts::{self, Answer, Event, HookCall, Reply};
use crate::model::text::printable;
use crate::model::{Limits, Unfinished};

/// Room for an ordinary payload, so that one read gets it all.
const USUAL_PAYLOAD_BYTES: usize = 16 * 1024;

#[derive(clap::Args, Default)]
#[group(skip)]
pub(crate) struct Arguments {
    /// How the hook answers
    #[arg(long, value_name = "NAME", default_value = "auto", ignore_case = true)]
    protocol: Protocol,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Protocol {
    /// As the host that sent the payload expects
    #[default]
    Auto,
    /// With {"continue": false, "stopReason", "matched_command"} and exit status 2
    Stop,
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Subcommand {
    #[command(flatten)]
    hook: Arguments,
    /// Read one payload a line, and print one verdict a line. Nothing is recorded
    #[arg(long, conflicts_with = "protocol")]
    batch: bool,
    /// Judge several lines at once; the output keeps their order
    #[arg(long, requires = "batch")]
    parallel: bool,
    /// How many lines to judge at once [default with --parallel: one a processor]
    #[arg(long, requires = "batch", value_name = "N")]
    workers: Option<usize>,
    /// Accepted for scripts that pass it: a bad line never stops a batch
    #[arg(long, requires = "batch")]
    continue_on_error: bool,
}

impl Subcommand {
    pub(crate) fn run(&self, globals: &Globals) -> super::Exit {
        if !self.batch {
            return Ok(run(&self.hook, globals));
        }
        let workers = match self.workers {
            Some(workers @ 1..) => workers,
            _ if self.parallel => std::thread::available_parallelism().map_or(1, NonZero::get),
            _ => 1,
        };
        batch::run(workers, globals)
    }
}

pub(crate) fn run(arguments: &Arguments, globals: &Globals) -> ExitCode {
    let call = match read_call(globals.agent.as_deref()) {
        Ok(call) => call,
        Err(failure) => return failure.report(),
    };
    if call.is_skipped() {
        return ExitCode::SUCCESS;
    }
    let shape = |answer: &Answer| match arguments.protocol {
        Protocol::Auto => call.reply(answer),
        Protocol::Stop => hosts::stop_reply(answer),
    };
    let indeterminate = |why: &str| call.unfinished_answer(why);
    crash::stand_by(shape(&indeterminate("dcg crashed or ran far past its time limit")), Limits::default().time);
    let answer = catch_unwind(AssertUnwindSafe(|| respond(&call, globals)));
    let answer = answer.unwrap_or_else(|_| indeterminate(&Unfinished::Crash.to_string()));
    let reply = shape(&answer);
    crash::stand_down();
    match &call.malformed {
        Some(error) if answer.block.is_none() => not_json(error).report(),
        _ => send(&reply, &answer, globals),
    }
}

fn read_call(agent_flag: Option<&str>) -> Result<HookCall, Failure> {
    let mut stdin = io::stdin().lock();
    if stdin.is_terminal() {
        let message = "with no subcommand, dcg reads a host's tool call from standard input; see `dcg --help`";
        return Err(Failure::new(ErrorCode::BadInput, message));
    }
    let mut bytes = Vec::with_capacity(USUAL_PAYLOAD_BYTES);
    let read = stdin.by_ref().take(MAX_HOOK_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Failure::io("cannot read standard input", &error))?;
    if bytes.len() > MAX_HOOK_INPUT_BYTES {
        return Ok(hosts::read_oversized(&bytes, stdin, agent_flag));
    }
    Ok(hosts::read_call(&bytes, agent_flag))
}

fn respond(call: &HookCall, globals: &Globals) -> Answer {
    match call.event {
        Event::Before => judge(call, globals),
        Event::Prompt | Event::After => tell_net(call, globals),
        Event::Other => Answer::default(),
    }
}

fn tell_net(call: &HookCall, globals: &Globals) -> Answer {
    let mut answer = Answer::default();
    for (cwd, requests) in call.by_folder() {
        let settings = config::load(&context(call, cwd, globals));
        extend_time_limit(&settings);
        let at_prompt = (call.event == Event::Prompt).then(|| gate::at_prompt(&settings, &call.caller, cwd));
        let after_calls = requests.iter().map(|request| gate::after_call(&settings, &call.caller, &request.text));
        for report in at_prompt.into_iter().chain(after_calls) {
            answer.losses.extend(report.losses);
            answer.notices.extend(report.notices);
        }
    }
    answer
}

fn judge(call: &HookCall, globals: &Globals) -> Answer {
    let can_ask = call.caller.can_ask;
    let is_probe = call.caller.session_id.as_deref() == Some(PROBE_SESSION);
    let mut answer = Answer::default();
    for (cwd, requests) in call.by_folder() {
        let settings = config::load(&context(call, cwd, globals));
        extend_time_limit(&settings);
        if let Some(unread) = call.unread(settings.hook.max_input_bytes).filter(|_| !settings.hook.bypass) {
            answer.block = answer.block.or(Answer::indeterminate(&unread.to_string(), can_ask).block);
        }
        for request in requests {
            answer.add(gate::judge(request, &settings, (!is_probe).then_some(&call.caller)), can_ask);
        }
        answer.notices.extend(settings.all_problems().iter().map(|problem| format!("dcg: {problem}")));
        if let Some(has_color) = settings.output.color {
            if has_color { ColorChoice::Always } else { ColorChoice::Never }.write_global();
        }
    }
    answer
}

/// The timers' grace already covers a snapshot that takes its default time.
fn extend_time_limit(settings: &Settings) {
    let limit = settings.limits.time.saturating_add(settings.snapshots.time.saturating_sub(Snapshots::default().time));
    if limit > Limits::default().time {
        crash::set_limit(limit);
    }
}

fn context(call: &HookCall, cwd: &str, globals: &Globals) -> Context {
    Context {
        cwd: cwd.to_owned(),
        agent_flag: globals.agent.clone(),
        agent_from_payload: call.agent,
        ..Context::default()
    }
}

fn not_json(error: &str) -> Failure {
    Failure::new(ErrorCode::BadJson, format_args!("the hook's input is not a JSON object: {error}"))
}

fn send(reply: &Reply, answer: &Answer, globals: &Globals) -> ExitCode {
    let is_written = reply.stdout.is_empty() || io::stdout().write_all(harmless_json(&reply.stdout).as_bytes()).is_ok();
    let reply = if is_written { reply } else { &Reply::by_status(answer) };
    if reply.status != 0 {
        // The model reads this, so nothing that is meant for the user goes with it.
        let _ = io::stderr().write_all(printable(&reply.stderr).as_bytes());
    } else if let Some(text) = answer.for_terminal() {
        globals.clone().with_environment();
        tell(text);
    }
    reply.status.into()
}
