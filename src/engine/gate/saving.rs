//! The net's part in a call: what is saved first, whose work is at stake, and which stops that lifts.

use std::sync::Arc;

use super::{Gate, Outcome, blocking, except};
use crate::config::Redaction;
use crate::engine::Evaluation;
use crate::loss::{Facts, Fate, Losses, ToSave};
use crate::model::{
    Caller, Decision, Effect, Exception, Extent, Finding, IfRecorded, Leniency, Mode, Origin, Owner, Risk, RuleInfo,
    Ruling, Severity, Span, Verdict, path,
};
use crate::policy;
use crate::store::net::undo::Wish;
use crate::store::net::{self, LAYER, Net, Report, Unsaved};
use crate::store::{Error, Result, last_call, redact};
use crate::world::stat::Stat;
use crate::world::{Kind, ThisMachine, Tracking, World};

const UNDO_RULE: &str = "core.guard:undo";

impl Gate<'_> {
    /// Lifts the rulings in snapshot mode as the hook would, without looking at the store.
    pub(super) fn rehearse_saving(&self, evaluation: &mut Evaluation) {
        let (limits, store) = (&self.settings.snapshots, net::folder(self.settings).map(|it| path::from_native(&it)));
        self.lift_saved(evaluation, |risk| {
            let work = risk.files.iter().filter(|(_, file)| file.standing.is_work());
            match &store {
                _ if !limits.enabled => Some("saving is turned off".to_owned()),
                Err(error) => Some(error.to_string()),
                Ok(store) if risk.removed.iter().any(|it| path::is_within(store, it)) => {
                    Some("it holds dcg's snapshots".to_owned())
                }
                Ok(_) => (work.map(|(_, file)| file.bytes).sum::<u64>() > limits.max_bytes)
                    .then(|| "it is larger than `snapshots.max_size_mb`".to_owned()),
            }
        });
    }

    /// Saves what a call that may run could destroy, and settles its verdict by what the net then knows.
    pub(super) fn save(&self, outcome: &mut Outcome, caller: &Caller) {
        let evaluation = &mut outcome.evaluation;
        if !self.settings.snapshots.enabled {
            return self.rehearse_saving(evaluation);
        }
        let may_run = blocking(&evaluation.decision).all(|ruling| self.may_pass(ruling, caller))
            && (evaluation.decision.unfinished.is_none() || caller.can_ask);
        let to_save = if may_run { self.to_save(evaluation) } else { ToSave::default() };
        if to_save.is_nothing() {
            if net::is_waiting(self.settings, caller, false) {
                outcome.add(net::after_call(self.settings, caller, None).unwrap_or_default());
            }
            if may_run {
                self.lift_saved(&mut outcome.evaluation, |_| Some("dcg cannot tell where it acts".to_owned()));
            }
            return;
        }
        last_call::note(self.settings);
        let before = (evaluation.decision.clone(), evaluation.owner);
        match self.save_in_net(evaluation, &to_save, caller) {
            Ok(report) => outcome.add(report),
            Err(error) => {
                (evaluation.decision, evaluation.owner) = before;
                self.lift_saved(evaluation, |_| Some(error.to_string()));
                self.ask_about_unsaved(evaluation, &to_save, |_| Some(error.to_string()));
                outcome.notices.push(cannot_save(&error));
            }
        }
    }

    fn may_pass(&self, ruling: &Ruling, caller: &Caller) -> bool {
        let has_record = caller.session_id.is_some() && self.record_may_spare(ruling).is_some();
        ruling.mode == Mode::Snapshot
            || (ruling.mode == Mode::Ask && caller.can_ask)
            || ruling.finding.rule.id() == UNDO_RULE
            || has_record
    }

    pub(super) fn record_may_spare<'a>(&self, ruling: &'a Ruling) -> Option<(&'a Risk, &'a IfRecorded)> {
        let risk = ruling.finding.risk.as_deref()?;
        Some((risk, risk.if_recorded.as_ref()?))
    }

    fn to_save(&self, evaluation: &Evaluation) -> ToSave {
        let facts = Facts { request: self.request, trace: &evaluation.trace, this_machine: self.world };
        let mut to_save = Losses::new(facts).to_save();
        if self.settings.history.redaction == Redaction::Full {
            to_save.label = redact::HIDDEN.to_owned();
        }
        let risks = evaluation.decision.rulings.iter().filter_map(|ruling| ruling.finding.risk.as_deref());
        risks.filter(|risk| risk.leniency.is_none_or(Leniency::needs_saving)).for_each(|risk| to_save.add(risk));
        to_save
    }

    fn save_in_net(&self, evaluation: &mut Evaluation, to_save: &ToSave, caller: &Caller) -> Result<Report> {
        let cwd = &self.request.cwd;
        let (mut net, prepared) = Net::before_call(self.settings, caller, cwd, to_save)?;
        self.spare_by_record(evaluation, &mut net);
        let why = |net: &Net, Unsaved { path, gap }: Unsaved| match net.failure() {
            Some(error) => error.to_string(),
            None => format!("{} is not saved, as {}", net::raw::shown(path.as_bytes(), cwd), gap.reason()),
        };
        self.lift_saved(evaluation, |risk| net.unsaved(risk, to_save).map(|unsaved| why(&net, unsaved)));
        self.ask_about_unsaved(evaluation, to_save, |file| {
            net.unsaved_at(file, to_save).filter(|it| !it.is_wanted() && !net.is_own(file)).map(|it| why(&net, it))
        });
        let verdict = evaluation.decision.verdict;
        if !verdict.blocks() || (caller.can_ask && verdict != Verdict::Deny) {
            let went = what_goes(&evaluation.decision).or_else(|| net.removed_work(to_save, cwd));
            net.begin(prepared, &self.request.text, went);
        }
        let failure = net.failure().map(cannot_save);
        let mut report = net.close()?;
        report.notices.extend(failure);
        Ok(report)
    }

    /// The rows of the table that need the net's record of this turn.
    fn spare_by_record(&self, evaluation: &mut Evaluation, net: &mut Net) {
        let mut rulings = evaluation.decision.rulings.clone();
        let mut owners = Vec::new();
        for ruling in rulings.iter_mut().filter(|ruling| ruling.verdict().blocks()) {
            if ruling.finding.rule.id() == UNDO_RULE {
                let is_own =
                    self.wish(evaluation, &ruling.finding).is_some_and(|(wish, cwd)| net.is_own_undo(&wish, &cwd));
                let reason = "it takes back only the agent's own calls of this turn".to_owned();
                ruling.exception = is_own.then(|| Exception { layer: LAYER.to_owned(), reason });
            }
            let leniency = self.record_may_spare(ruling).and_then(|(risk, if_recorded)| match if_recorded {
                IfRecorded::WithinTurn => net.is_in_turn().then_some(Leniency::NothingToLose),
                IfRecorded::AllOwn => net.owns(risk).then_some(Leniency::OwnWork),
                IfRecorded::Made(tops) => {
                    tops.iter().all(|top| net.has_made(top)).then_some(Leniency::ScratchRepository)
                }
            });
            owners.push(leniency == Some(Leniency::OwnWork));
            if let Some(leniency) = leniency {
                self.spare(ruling, leniency);
            }
        }
        if !owners.is_empty() && owners.iter().all(|is_own| *is_own) {
            evaluation.owner = Some(Owner::Agent);
        }
        evaluation.decision = Decision::new(rulings, evaluation.decision.unfinished.clone());
    }

    /// Lets a ruling pass for what the record shows, if the policy allows that.
    pub(super) fn spare(&self, ruling: &mut Ruling, leniency: Leniency) {
        if !self.settings.policy.denies_own_work && policy::may_be_spared(&ruling.finding, &self.settings.policy) {
            policy::spare(ruling, leniency);
        }
    }

    /// What a `dcg undo` asks for, and where. `None` if that is not known.
    fn wish(&self, evaluation: &Evaluation, finding: &Finding) -> Option<(Wish, String)> {
        let action = &evaluation.trace.actions[*finding.actions.first()?];
        let (Effect::Run(undo), [cwd]) = (&action.effect, &*evaluation.trace.segments[action.segment].cwd) else {
            return None;
        };
        let operands = undo.operands.iter().map(|word| word.known().map(str::to_owned)).collect::<Option<_>>()?;
        // Each undo changes what the next one finds.
        let is_alone = evaluation.decision.rulings.iter().filter(|it| it.finding.rule.id() == UNDO_RULE).count() == 1;
        is_alone.then(|| (Wish { operands, whole_turn: undo.has("turn") }, cwd.clone()))
    }

    /// Lifts the rulings in snapshot mode together, unless `why_not` has a reason for one, or another ruling denies.
    fn lift_saved(&self, evaluation: &mut Evaluation, why_not: impl Fn(&Risk) -> Option<String>) {
        let is_lifted = |ruling: &Ruling| ruling.mode == Mode::Snapshot && ruling.exception.is_none();
        let decision = &mut evaluation.decision;
        if !decision.rulings.iter().any(is_lifted) {
            return;
        }
        if blocking(decision).any(|ruling| ruling.mode == Mode::Deny) {
            // The denial is for that one. Sorting puts it first.
            return;
        }
        let reason = |ruling: &Ruling| match ruling.finding.risk.as_deref() {
            Some(risk) if risk.extent != Extent::Unbounded => why_not(risk),
            _ => Some("its target is not known before it runs, or is the root or the home folder".to_owned()),
        };
        let Some(why) = decision.rulings.iter().filter(|ruling| is_lifted(ruling)).find_map(reason) else {
            let reason = "what it would lose is saved first".to_owned();
            return except(decision, is_lifted, &Exception { layer: LAYER.to_owned(), reason });
        };
        // The agent can often do something about it, such as to name its target.
        for ruling in decision.rulings.iter_mut().filter(|ruling| is_lifted(ruling)) {
            let rule = Arc::make_mut(&mut ruling.finding.rule);
            rule.reason = format!("{} No snapshot could be taken: {why}.", rule.reason);
        }
    }

    /// The one stop that saving adds: a named file of the person's would go, and there is no copy of it.
    fn ask_about_unsaved(
        &self,
        evaluation: &mut Evaluation,
        to_save: &ToSave,
        why_not: impl Fn(&str) -> Option<String>,
    ) {
        let is_granted = evaluation.decision.rulings.iter().any(|ruling| ruling.exception.is_some());
        let world = ThisMachine::default();
        let is_work = |file: &str| {
            Stat::of(file.as_ref()).is_ok_and(|found| found.kind == Kind::File && found.size > 0)
                && world.tracking(file) != Some(Tracking::Clean)
        };
        let named = to_save
            .spots
            .iter()
            .filter(|(_, it)| matches!(it.fate, Fate::Replaced | Fate::Removed) && !it.holds_no_work);
        let mut unsaved = named.filter_map(|(file, _)| Some((file, why_not(file)?))).filter(|(file, _)| is_work(file));
        let Some((file, why)) = unsaved.next().filter(|_| !evaluation.decision.verdict.blocks() && !is_granted) else {
            return;
        };
        let name = net::raw::shown(file.as_bytes(), &self.request.cwd);
        let rule = Arc::new(RuleInfo {
            mode: Some(Mode::Ask),
            ..RuleInfo::new(
                "snapshots",
                "unsaved-file",
                Severity::High,
                format!("Removes or replaces {name}, which could not be brought back: {why}."),
            )
        });
        let finding = Finding::new(rule, None, Span::new(0, 0..self.request.text.len()), 1.0, Origin::Pack);
        let asked = crate::engine::evaluate::decide(self.request, &evaluation.trace, vec![finding], self.settings);
        evaluation.decision = Decision::new([&evaluation.decision.rulings[..], &asked.rulings].concat(), None);
    }
}

impl Outcome {
    fn add(&mut self, report: Report) {
        self.losses.extend(report.losses);
        self.notices.extend(report.notices);
    }
}

/// What a stop would have kept, where saving or a person lets the call run all the same.
fn what_goes(decision: &Decision) -> Option<String> {
    let is_let_through = |ruling: &&Ruling| ruling.mode >= Mode::Snapshot && !ruling.is_harmless();
    Risk::together(decision.rulings.iter().filter(is_let_through).filter_map(|it| it.finding.risk.as_deref()))
        .describe_with_names()
}

fn cannot_save(error: &Error) -> String {
    format!("dcg could not save what this call may destroy: {error}.")
}
