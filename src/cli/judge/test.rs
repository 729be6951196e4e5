//! `dcg test`.

use anstyle::AnsiColor;
use clap::ValueEnum;
use serde::Serialize;

use super::input::{Input, report_problems};
use super::{Named, decision_and_mode, explain};
use crate::cli::{Exit, Failure, Globals, OutputFormat, Status, print, print_json, tell};
use crate::config::{Agent, Settings};
use crate::engine::gate::{self, Caller, Outcome};
use crate::hosts;
use crate::model::text::printable;
use crate::model::{Exception, Mode, Verdict};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Show how the command was read, as `dcg explain` does
    #[arg(long)]
    explain: bool,
    /// With `warn`, a warning fails too
    #[arg(long, default_value = "deny", ignore_case = true)]
    fail_on: FailOn,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FailOn {
    #[value(alias = "error")]
    Deny,
    #[value(alias = "warning")]
    Warn,
}

#[derive(Serialize)]
struct Report<'a> {
    schema_version: u32,
    dcg_version: &'static str,
    robot_mode: bool,
    command: String,
    decision: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    mode: Option<Mode>,
    #[serde(flatten)]
    finding: Option<Named<'a>>,
    /// Why the verdict is indeterminate, in the place of a finding's reason.
    #[serde(rename = "reason", skip_serializing_if = "Option::is_none")]
    unfinished: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    matched_span: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    allowlist: Option<&'a Exception>,
    /// The denial, as a model would read it.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    allow_once_code: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notices: Vec<String>,
    /// What was saved before it went, and how to get it back.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    losses: &'a [String],
    agent: &'a Agent,
}

pub(crate) fn run(arguments: &Arguments, globals: &Globals) -> Exit {
    if arguments.explain {
        return explain::run(&arguments.input, globals);
    }
    let (request, settings) = arguments.input.load(globals)?;
    // A bridge that names its agent stands in for the hook, and the command will really run.
    let caller = (globals.robot && globals.agent.is_some()).then(bridged_caller);
    let outcome = gate::judge(&request, &settings, caller.as_ref());
    report_problems(&settings, globals);
    match globals.output() {
        OutputFormat::Compact => print(explain::compact(&outcome.evaluation))?,
        format if format.is_json() => print_json(&report(&outcome, &settings, globals))?,
        _ if globals.quiet => {}
        _ => print_pretty(&outcome, &settings, globals)?,
    }
    let status = match outcome.evaluation.decision.verdict {
        verdict if verdict.blocks() => Status::No,
        Verdict::Warn if arguments.fail_on == FailOn::Warn => Status::Warned,
        _ => Status::Done,
    };
    Ok(status.exit(globals))
}

/// What a hook's payload would say about the call.
fn bridged_caller() -> Caller {
    let id = |name| std::env::var(name).ok().filter(|id| !id.is_empty());
    Caller { session_id: id("DCG_SESSION_ID"), call_id: id("DCG_CALL_ID"), ..Caller::default() }
}

fn report<'a>(outcome: &'a Outcome, settings: &'a Settings, globals: &Globals) -> Report<'a> {
    let (evaluation, decision) = (&outcome.evaluation, &outcome.evaluation.decision);
    let (verdict, mode) = decision_and_mode(decision);
    let span = decision.deciding().map(|finding| evaluation.trace.in_judged_text(finding.span));
    let problems = settings.all_problems().into_iter().map(|problem| format!("dcg: {problem}"));
    Report {
        schema_version: 1,
        dcg_version: env!("CARGO_PKG_VERSION"),
        robot_mode: globals.robot,
        command: evaluation.secrets().command(),
        decision: verdict,
        mode,
        finding: decision.deciding().map(Named::of),
        unfinished: decision
            .unfinished
            .as_ref()
            .filter(|_| span.is_none())
            .map(|why| format!("dcg could not finish: {why}.")),
        matched_span: span.map(|span| evaluation.secrets().moved(span)).map(|span| [span.start, span.end]),
        allowlist: decision.rulings.iter().find_map(|ruling| ruling.exception.as_ref()),
        message: verdict.blocks().then(|| hosts::denial_text(evaluation)),
        allow_once_code: outcome.allow_once.as_ref().map(|offer| offer.code.as_str()),
        losses: &outcome.losses,
        notices: outcome.notices.iter().cloned().chain(problems).collect(),
        agent: &settings.agent,
    }
}

fn print_pretty(outcome: &Outcome, settings: &Settings, globals: &Globals) -> Result<(), Failure> {
    let (evaluation, agent) = (&outcome.evaluation, &settings.agent);
    if evaluation.decision.verdict.blocks() {
        print(hosts::denial_box(evaluation))?;
    } else {
        let green = AnsiColor::Green.on_default().bold();
        print(format_args!("{green}ALLOWED{green:#}"))?;
        hosts::warnings(evaluation).iter().try_for_each(print)?;
    }
    for ruling in &evaluation.decision.rulings {
        if let Some(Exception { layer, reason }) = &ruling.exception {
            print(printable(&format!("{} is excepted ({layer}): {reason}", ruling.finding.rule.id())))?;
        }
    }
    if globals.verbose > 0 || settings.output.verbose {
        print(printable(&format!("Agent: {}\nTrust level: {}", agent.name, agent.trust_level.name())))?;
    }
    if globals.verbose > 1 {
        let evidence = agent.evidence.as_ref().map(|evidence| format!(" ({evidence})")).unwrap_or_default();
        let profile = agent.profile.as_deref().unwrap_or("none");
        print(printable(&format!("Detection method: {}{evidence}\nProfile: {profile}", agent.detection.name())))?;
    }
    if globals.verbose > 2 {
        evaluation.stages.iter().for_each(|(stage, time)| tell(format_args!("{stage}: {time:?}")));
    }
    Ok(())
}
