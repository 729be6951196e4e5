//! Trying a registered command as its host would.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Places, Setup};
use crate::config::{self, Context};
use crate::engine::gate::evaluate;
use crate::hosts::{Answer, read_call};
use crate::model::Verdict;

/// A call from this session gets its verdict, but no record, code or snapshot.
pub(crate) const PROBE_SESSION: &str = "dcg-doctor-probe";

const ORDINARY: &str = "echo dcg-doctor";
/// Only ever sent as text. It could do no harm anyway, since nothing lies below `/dev/null`.
const DESTRUCTIVE: &str = "git -C /dev/null/dcg-doctor reset --hard; git -C /dev/null/dcg-doctor push --force";

const PATIENCE: Duration = Duration::from_secs(10);
const MAX_REPLY_BYTES: u64 = 64 * 1024;

/// Says what is wrong, unless `line` passes an ordinary command and blocks a destructive one.
pub(crate) fn probe(setup: &Setup, places: &Places, line: &str, agent_flag: Option<&str>) -> Result<(), String> {
    let payload = |command| {
        let mut payload = (setup.payload)(command);
        payload["session_id"] = PROBE_SESSION.into();
        payload.to_string()
    };
    let (status, stdout) = run(line, places, &payload(ORDINARY))?;
    let only_informs =
        |reply: Value| reply.as_object().is_some_and(|fields| fields.keys().all(|key| key == "systemMessage"));
    if status != Some(0) {
        return Err(status.map_or("it was killed".to_owned(), |status| {
            format!("it exited with status {status} on a harmless command")
        }));
    }
    if !stdout.trim().is_empty() && !serde_json::from_str(&stdout).is_ok_and(only_informs) {
        return Err("it did not let a harmless command pass".to_owned());
    }

    let payload = payload(DESTRUCTIVE);
    let call = read_call(payload.as_bytes(), agent_flag);
    let agent_flag = agent_flag.map(str::to_owned);
    let settings = config::load(&Context {
        cwd: call.cwd.clone(),
        agent_flag,
        agent_from_payload: call.agent,
        ..Context::default()
    });
    let verdict = call.requests.first().map_or(Verdict::Allow, |request| evaluate(request, &settings).decision.verdict);
    if !verdict.blocks() {
        return Err("dcg's config lets both `git reset --hard` and `git push --force` pass".to_owned());
    }
    let expected = call.reply(&Answer::indeterminate("", call.caller.can_ask && verdict != Verdict::Deny));
    let (status, stdout) = run(line, places, &payload)?;
    let json = |text: &str| serde_json::from_str(text).unwrap_or(Value::Null);
    if status == Some(expected.status.into()) && decides_like(&json(&stdout), &json(&expected.stdout)) {
        return Ok(());
    }
    Err("it did not block a destructive command in the way that the host needs".to_owned())
}

/// Whether `reply` has every key and keyword of `model`. Sentences may differ.
fn decides_like(reply: &Value, model: &Value) -> bool {
    match model {
        Value::Object(fields) => {
            fields.iter().all(|(key, value)| key == "systemMessage" || decides_like(&reply[key], value))
        }
        Value::String(text) if text.contains(' ') => reply.is_string(),
        _ => reply == model,
    }
}

/// The exit status and standard output.
fn run(line: &str, places: &Places, payload: &str) -> Result<(Option<i32>, String), String> {
    let shell: &[&str] = if cfg!(windows) { &["powershell", "-NoProfile", "-Command"] } else { &["/bin/sh", "-c"] };
    let line = if cfg!(windows) { format!("{line}; exit $LASTEXITCODE") } else { format!("exec {line}") };
    let mut command = Command::new(shell[0]);
    command
        .args(&shell[1..])
        .arg(line)
        .current_dir(&places.cwd)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().map_err(|error| format!("it could not be started: {error}"))?;
    // A program that exits without reading is judged by its reply.
    let _ = child.stdin.take().map(|mut stdin| stdin.write_all(payload.as_bytes()));
    let (sender, reply) = mpsc::channel();
    let stdout = child.stdout.take();
    thread::spawn(move || {
        let mut text = String::new();
        let _ = stdout.map(|stdout| stdout.take(MAX_REPLY_BYTES).read_to_string(&mut text));
        sender.send(text)
    });
    let deadline = Instant::now() + PATIENCE;
    let reply = reply.recv_timeout(PATIENCE);
    while Instant::now() < deadline {
        match (child.try_wait(), &reply) {
            (Ok(Some(status)), Ok(reply)) => return Ok((status.code(), reply.clone())),
            _ => thread::sleep(Duration::from_millis(2)),
        }
    }
    let _ = child.kill().and_then(|()| child.wait());
    Err(format!("it did not answer within {} seconds", PATIENCE.as_secs()))
}
