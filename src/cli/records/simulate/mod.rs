//! `dcg simulate`

mod input;
mod report;

use super::rejudge::Judge;
use super::trial::{Judges, Trial};
use super::{Done, Filters};
use crate::cli::{ErrorCode, Failure, Globals, InputFile, Limit};
use crate::config::{Redaction, Settings};
use crate::engine::evaluate;
use crate::model::{Decision, Mode, Verdict};
use input::{Case, Ruled};
use report::Report;

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("format", |format| format.short_alias('F')), mut_arg("limit", |limit| limit.alias("top")))]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: InputFile,
    /// Replay history, in place of the commands, hook payloads or exported records that --file or standard input has, one a line
    #[arg(long, conflicts_with = "file")]
    history: bool,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    trial: Trial,
    #[command(flatten)]
    limit: Limit,
}

pub(crate) fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Done {
    let is_mixed = if arguments.history { arguments.input.path().is_some() } else { arguments.filters.is_given() };
    if is_mixed {
        return Err(Failure::new(ErrorCode::Unusable, "--history takes filters, and no file; a file takes no filters"));
    }
    let here = globals.context()?;
    let Judges { mut proposed, mut current } = arguments.trial.judges(&here, globals)?;
    let mut report = Report::new(arguments);
    let mut replay = |case: Case| {
        let judge = |judge: &mut Judge| judged(&judge.decide(&case.request, case.agent.as_deref()));
        let before = current.as_mut().map(judge).or_else(|| case.recorded.clone());
        let after = judge(&mut proposed);
        report.add(&case, before, after, || {
            let settings = proposed.settings(&case.request.cwd, case.agent.as_deref());
            evaluate(&case.request, settings).secrets().stored(Redaction::Secrets, 0)
        });
    };
    let reading = if arguments.history {
        input::from_history(arguments, settings, globals, &mut replay)?
    } else {
        input::from_lines(arguments, &here, &mut replay)?
    };
    report.print(&reading, globals.is_json())
}

/// Whether a snapshot would be whole depends on the moment, so that mode is a verdict of its own here.
fn judged(decision: &Decision) -> Ruled {
    let mut blocking = decision.rulings.iter().filter(|ruling| ruling.verdict().blocks());
    let is_saved = decision.verdict == Verdict::Deny && blocking.all(|ruling| ruling.mode == Mode::Snapshot);
    Ruled {
        decision: if is_saved { Mode::Snapshot.name() } else { decision.verdict.name() }.to_owned(),
        rule_id: decision.deciding().map(|finding| finding.rule.id()),
    }
}
