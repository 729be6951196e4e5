//! `dcg replay`

mod choice;
mod entry;
mod input;
mod pretty;
mod report;

use std::collections::HashSet;

use super::trial::{Judges, Trial};
use super::{Done, Filters};
use crate::cli::{Globals, InputFile, Limit, print_json};
use crate::config::Settings;
use crate::engine::gate::hindsight::Retrospect;
use crate::store::history::{Database, Filter};
use crate::transcripts::{RecordedCall, Transcript};
use entry::{Judged, Outcome};
use input::{Input, Step};
use report::Report;

/// How many calls of each outcome are listed, if no option says.
const LISTED: usize = 10;
const LISTED_IN_JSON: usize = 1000;

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("file", |file| file.help("Read this transcript, or those in this folder, in place of the hosts' own")))]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: InputFile,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    trial: Trial,
    #[command(flatten)]
    limit: Limit,
}

struct Replay<'a> {
    judges: Judges,
    filter: &'a Filter,
    report: Report<'a>,
    /// For the proposed config, and for today's.
    retrospects: [Retrospect; 2],
    /// The identities of the calls so far.
    seen: HashSet<u64>,
}

pub(crate) fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Done {
    let filter = &arguments.filters.resolve(&Database::holding(&[])?, settings, globals)?;
    let listed = arguments.limit.or(if globals.is_json() { LISTED_IN_JSON } else { LISTED });
    let mut replay = Replay {
        judges: arguments.trial.judges(&globals.context()?, globals)?,
        filter,
        report: Report::new(&arguments.trial, listed),
        retrospects: Default::default(),
        seen: HashSet::new(),
    };
    let input = Input::find(arguments, filter, settings, globals)?;
    let reading = input.read(&mut |transcript, step| replay.take(transcript, step))?;
    let summary = replay.report.finish(reading);
    if globals.is_json() { print_json(&summary) } else { pretty::show(&summary, listed, settings) }
}

impl Replay<'_> {
    fn take(&mut self, transcript: &Transcript, step: Step) {
        match step {
            Step::Start => self.retrospects.iter_mut().for_each(Retrospect::start_conversation),
            Step::Prompt(time) => self.retrospects.iter_mut().for_each(|retrospect| retrospect.start_turn(time)),
            Step::Call(call) => self.judge(transcript, call),
        }
    }

    /// A call that is not counted is judged all the same, since it tells whose work the later ones take.
    fn judge(&mut self, transcript: &Transcript, call: &RecordedCall) {
        let (RecordedCall { request, ending, .. }, agent) = (call, Some(call.agent));
        let [proposed, todays] = &mut self.retrospects;
        let before = self.judges.current.as_mut().map(|current| {
            let settings = current.settings(&request.cwd, agent);
            Outcome::of(&todays.judge(request, *ending, settings), settings)
        });
        let settings = self.judges.proposed.settings(&request.cwd, agent);
        let hindsight = proposed.judge(request, *ending, settings);
        let outcome = Outcome::of(&hindsight, settings);
        let judged = Judged { transcript, call, project: &settings.project, hindsight, outcome, before };
        if choice::is_chosen(&judged, self.filter) && self.seen.insert(call.identity) {
            self.report.add(&judged);
        }
    }
}
