//! What the hook would have done about a past call. Its conversation stands in for the net's record.

mod analyses;
mod authorship;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use jiff::Timestamp;

use super::Gate;
use crate::config::Settings;
use crate::engine::Evaluation;
use crate::model::{
    Change, Decision, Effect, Extent, Finding, IfRecorded, Leniency, Machine, Owner, Place, Request, Trace, Unfinished,
};
use crate::world::ThisMachine;
use analyses::{Analyses, Analysis};
use authorship::Authorship;

/// How a file tool's call ended, as far as the host says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Unknown,
    /// It changed nothing.
    Failed,
    Done,
    /// It wrote a file that was not there.
    Created,
    /// It wrote over one that was.
    Replaced,
}

pub struct Hindsight {
    pub evaluation: Rc<Evaluation>,
    /// Whose work the rules that matched are about, where the conversation shows that.
    pub owner: Option<Owner>,
    /// The person's files and folders that the call removed or replaced.
    pub taken: Vec<Place>,
    /// Whether other files than today's could have led to another verdict.
    pub rests_on_files: bool,
}

/// Follows conversations under one config.
#[derive(Default)]
pub struct Retrospect {
    authorship: Authorship,
    analyses: Analyses,
}

impl Retrospect {
    pub(crate) fn start_conversation(&mut self) {
        self.authorship = Authorship::default();
    }

    pub fn start_turn(&mut self, time: Timestamp) {
        self.authorship.start_turn(time);
    }

    /// Judges the next call, and notes what it did. Nothing is written, and no grant counts.
    pub fn judge(&mut self, request: &Request, ending: Ending, settings: &Settings) -> Hindsight {
        let gate = Gate { request, settings, world: &ThisMachine::default(), now: Timestamp::now() };
        let look_back =
            || gate.look_back(&self.analyses.of(request, settings, gate.world), ending, &mut self.authorship);
        catch_unwind(AssertUnwindSafe(look_back)).unwrap_or_else(|_| {
            let evaluation = Rc::new(Evaluation::without_findings(request, Some(Unfinished::Crash)));
            Hindsight { evaluation, owner: None, taken: Vec::new(), rests_on_files: false }
        })
    }
}

impl Gate<'_> {
    fn look_back(&self, analysis: &Analysis, ending: Ending, authorship: &mut Authorship) -> Hindsight {
        let (mut evaluation, mut owner, mut is_shown) = (Rc::clone(&analysis.evaluation), None, false);
        if evaluation.decision.verdict.blocks() {
            let evaluation = Rc::make_mut(&mut evaluation);
            (owner, is_shown) = self.spare_by_authorship(evaluation, authorship);
            self.rehearse_saving(evaluation);
        }
        let Evaluation { trace, decision, .. } = &*evaluation;
        let rests_on_files = match decision.rulings.first() {
            Some(ruling) => ruling.finding.span.source != 0 || (!is_shown && self.weighs_files(&ruling.finding)),
            None => passes_by_files(trace),
        };

        // The call did run, whatever dcg would have said.
        let (mut changes, mut taken) = (analysis.changes.iter().peekable(), Vec::new());
        for (index, action) in trace.actions.iter().enumerate().filter(|_| ending != Ending::Failed) {
            let segment = &trace.segments[action.segment];
            if let Some(invocation) = action.effect.invocation().filter(|_| segment.route.machine == Machine::Local) {
                authorship.note_run(invocation);
            }
            while let Some((_, change)) = changes.next_if(|(of, _)| *of == index) {
                let gone = authorship.note(change, ending, &self.settings.project);
                // In a followed script, any line may be one that does not run.
                taken.extend(gone.filter(|place| segment.span.source == 0 && !taken.contains(place)));
            }
        }
        Hindsight { evaluation, owner, taken, rests_on_files }
    }

    /// As [`Gate::spare_by_record`]. Says whose work is at stake, and whether the conversation shows that for every stop.
    fn spare_by_authorship(&self, evaluation: &mut Evaluation, authorship: &Authorship) -> (Option<Owner>, bool) {
        let (mut rulings, mut owners) = (std::mem::take(&mut evaluation.decision.rulings), Vec::new());
        for ruling in rulings.iter_mut().filter(|ruling| ruling.verdict().blocks()) {
            let changes = &ruling.finding.changes;
            let is_scratch = ruling.finding.risk.is_some() && authorship.made_repositories_in_temp(changes);
            let owner = if is_scratch { Some(Owner::Agent) } else { authorship.owner(changes) };
            let leniency = match (self.record_may_spare(ruling).map(|(_, it)| it), owner) {
                _ if is_scratch => Some(Leniency::ScratchRepository),
                (Some(IfRecorded::WithinTurn | IfRecorded::AllOwn), Some(Owner::Agent)) => Some(Leniency::OwnWork),
                (Some(IfRecorded::WithinTurn), None) if authorship.is_in_turn() => Some(Leniency::NothingToLose),
                _ => None,
            };
            let is_sparable = leniency.is_some() || !is_broad(&ruling.finding);
            owners.push(owner.filter(|owner| is_sparable || *owner == Owner::Person));
            if let Some(leniency) = leniency.filter(|_| self.settings.snapshots.enabled) {
                self.spare(ruling, leniency);
            }
        }
        evaluation.decision = Decision::new(rulings, evaluation.decision.unfinished.clone());
        let is_shown = !owners.is_empty() && owners.iter().all(Option::is_some);
        let is_persons = owners.contains(&Some(Owner::Person));
        (if is_persons { Some(Owner::Person) } else { is_shown.then_some(Owner::Agent) }, is_shown)
    }

    /// A discard of everything is stopped in any state, and so is a delete of the root or of a target that is not known.
    fn weighs_files(&self, finding: &Finding) -> bool {
        let has_lost_repository = |change: &Change| {
            change.repository().and_then(Place::exact).is_some_and(|folder| self.world.work_tree(folder).is_none())
        };
        finding.risk.is_some() && (!is_broad(finding) || finding.changes.iter().any(has_lost_repository))
    }
}

fn is_broad(finding: &Finding) -> bool {
    finding.risk.as_ref().is_some_and(|risk| risk.extent != Extent::Named)
}

/// Whether no rule matched because of what a script holds today, or of what a folder is today.
fn passes_by_files(trace: &Trace) -> bool {
    trace.sources.iter().skip(1).any(|source| source.path.is_some())
        || trace.actions.iter().any(|action| matches!(action.effect, Effect::DeleteTree(_)))
}
