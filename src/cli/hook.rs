//! Hook mode: one tool call in, its host's reply out.

mod batch;
mod crash;

use std::io::{self, IsTerminal, Read, Write};
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::ExitCode;

use clap::ValueEnum;

use super::{Code, Failure, Globals, tell};
use crate::config::{self, Context};
use crate::engine::gate::admit;
use crate::hosts::{self, Answer, Call, MAX_PAYLOAD_BYTES, Reply};
use crate::model::{Limits, Unfinished};

/// Room for an ordinary payload, so that one read gets it all.
const USUAL_PAYLOAD_BYTES: usize = 16 * 1024;

#[derive(clap::Args, Default)]
#[group(skip)]
pub struct Arguments {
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
pub struct Subcommand {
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
    pub fn run(&self, globals: &Globals) -> super::Exit {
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

pub fn run(arguments: &Arguments, globals: &Globals) -> ExitCode {
    let call = match read_call(globals.agent.as_deref()) {
        Ok(call) => call,
        Err(failure) => return failure.report(false),
    };
    if call.requests.is_empty() && call.unfinished.is_none() {
        return ExitCode::SUCCESS;
    }
    let shape = |answer: &Answer| match arguments.protocol {
        Protocol::Auto => call.host.reply(answer),
        Protocol::Stop => hosts::stop_reply(answer),
    };
    let indeterminate = |why: &str| Answer::indeterminate(why, call.caller.can_ask);
    crash::stand_by(shape(&indeterminate("dcg crashed or ran far past its time limit")), Limits::default().time);
    let answer = catch_unwind(AssertUnwindSafe(|| judge(&call, globals)));
    let answer = answer.unwrap_or_else(|_| indeterminate(&Unfinished::Crash.to_string()));
    let reply = shape(&answer);
    crash::stand_down();
    match &call.malformed {
        Some(error) if answer.block.is_none() => not_json(error).report(false),
        _ => send(&reply, &answer, globals),
    }
}

fn read_call(agent_flag: Option<&str>) -> Result<Call, Failure> {
    let mut stdin = io::stdin().lock();
    if stdin.is_terminal() {
        let message = "with no subcommand, dcg reads a host's tool call from standard input; see `dcg --help`";
        return Err(Failure::new(Code::BadInput, message));
    }
    let mut bytes = Vec::with_capacity(USUAL_PAYLOAD_BYTES);
    let read = stdin.by_ref().take(MAX_PAYLOAD_BYTES as u64 + 1).read_to_end(&mut bytes);
    read.map_err(|error| Failure::io("cannot read standard input", &error))?;
    if bytes.len() > MAX_PAYLOAD_BYTES {
        return Ok(hosts::read_oversized(&bytes, stdin, agent_flag));
    }
    Ok(hosts::read_call(&bytes, agent_flag))
}

fn judge(call: &Call, globals: &Globals) -> Answer {
    let can_ask = call.caller.can_ask;
    let mut answer = match &call.unfinished {
        Some(unfinished) => Answer::indeterminate(&unfinished.to_string(), can_ask),
        None => Answer::default(),
    };
    for requests in call.requests.chunk_by(|one, next| one.cwd == next.cwd) {
        let settings = config::load(&context(call, &requests[0].cwd, globals));
        if settings.limits.time > Limits::default().time {
            crash::set_limit(settings.limits.time);
        }
        for request in requests {
            answer.add(request, admit(request, &settings, &call.caller), can_ask);
        }
        answer.notices.extend(settings.problems.iter().map(|problem| format!("dcg: {problem}")));
    }
    answer
}

fn context(call: &Call, cwd: &str, globals: &Globals) -> Context {
    Context {
        cwd: cwd.to_owned(),
        agent_flag: globals.agent.clone(),
        agent_from_payload: call.agent,
        ..Context::default()
    }
}

fn not_json(error: &str) -> Failure {
    Failure::new(Code::BadJson, format_args!("the hook's input is not a JSON object: {error}"))
}

fn send(reply: &Reply, answer: &Answer, globals: &Globals) -> ExitCode {
    let is_written = reply.stdout.is_empty() || io::stdout().write_all(reply.stdout.as_bytes()).is_ok();
    let reply = if is_written { reply } else { &Reply::by_status(answer) };
    if reply.status != 0 {
        // The model reads this, so nothing that is meant for the user goes with it.
        let _ = io::stderr().write_all(reply.stderr.as_bytes());
    } else if let Some(text) = answer.for_terminal() {
        globals.clone().with_environment();
        tell(text);
    }
    reply.status.into()
}
