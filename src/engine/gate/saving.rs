//! The snapshot that goes before a destructive command.

use std::sync::Arc;

use super::{Gate, blocking, except};
use crate::engine::Evaluation;
use crate::model::{Exception, Mode, Ruling, path};
use crate::store::snapshot::plan::Planner;
use crate::store::snapshot::{self, Budget, Draft, Label, Summary, Vault};
use crate::store::{Error, Result, redact, show_size};
use crate::world::{ThisMachine, World};

#[derive(Clone, Copy, PartialEq)]
pub enum Saving {
    Real,
    /// Everything is worked out, and nothing is read or written.
    Rehearsed,
}

/// What can be saved of a command's losses.
struct Losses {
    draft: Draft,
    /// Why each of the rest cannot.
    gaps: Vec<(Mode, Error)>,
}

impl Gate<'_> {
    /// Lifts the rulings in snapshot mode, if all that they would lose is saved. Returns a notice.
    pub(super) fn save_for_policy(&self, evaluation: &mut Evaluation, saving: Saving) -> Vec<String> {
        let is_lifted = |ruling: &Ruling| ruling.mode == Mode::Snapshot && ruling.exception.is_none();
        let may_run = |ruling: &Ruling| {
            is_lifted(ruling) || ruling.mode == Mode::Ask && (self.caller.can_ask || saving == Saving::Rehearsed)
        };
        if !evaluation.decision.rulings.iter().any(is_lifted) || !blocking(&evaluation.decision).all(may_run) {
            return Vec::new();
        }
        let saved = self.losses(evaluation).and_then(|Losses { draft, gaps }| {
            if let Some((_, why)) = gaps.iter().find(|(mode, _)| *mode == Mode::Snapshot) {
                return Err(why.clone());
            }
            Ok((if saving == Saving::Real { self.take(draft)? } else { None }, gaps))
        });
        match saved {
            Ok((summary, gaps)) => {
                let reason = summary.as_ref().map_or("what it would lose is saved first".to_owned(), announce);
                except(&mut evaluation.decision, is_lifted, &Exception { layer: snapshot::LAYER.to_owned(), reason });
                summary.iter().map(announce).chain(gaps.first().map(|(_, why)| apologize(why))).collect()
            }
            Err(why) => {
                // The agent can often do something about it, such as to split its command.
                for ruling in evaluation.decision.rulings.iter_mut().filter(|ruling| is_lifted(ruling)) {
                    let rule = Arc::make_mut(&mut ruling.finding.rule);
                    rule.reason = format!("{} No snapshot could be taken: {why}.", rule.reason);
                }
                Vec::new()
            }
        }
    }

    /// A person has the last word here, so the command may run with as much saved as can be. Returns notices.
    pub(super) fn save_for_person(&self, evaluation: &Evaluation) -> Vec<String> {
        if !blocking(&evaluation.decision).any(|ruling| ruling.finding.stake.is_some()) {
            return Vec::new();
        }
        match self.losses(evaluation).and_then(|losses| Ok((self.take(losses.draft)?, losses.gaps))) {
            Ok((summary, gaps)) => {
                summary.iter().map(announce).chain(gaps.first().map(|(_, why)| apologize(why))).collect()
            }
            Err(why) => vec![apologize(&why)],
        }
    }

    fn losses(&self, evaluation: &Evaluation) -> Result<Losses> {
        let budget = Budget::new(&self.settings.snapshots);
        let planner = Planner::new(&evaluation.trace, self.settings, budget)?;
        let mut losses = Losses { draft: Draft::new(budget), gaps: Vec::new() };
        let is_local = |ruling: &&Ruling| ruling.finding.stake.is_some() || ruling.mode == Mode::Snapshot;
        for ruling in blocking(&evaluation.decision).filter(is_local) {
            let added = planner.add(&mut losses.draft, &ruling.finding);
            losses.gaps.extend(added.err().map(|why| (ruling.mode, why)));
        }
        Ok(losses)
    }

    /// `None` when the command would lose nothing.
    fn take(&self, draft: Draft) -> Result<Option<Summary>> {
        if draft.is_empty() {
            return Ok(None);
        }
        let world = ThisMachine::default();
        let real = |place: &str| world.real_path(place).unwrap_or_else(|| place.to_owned());
        let cwd = real(&self.request.cwd);
        let mut projects = vec![world.work_tree(&cwd).unwrap_or_else(|| cwd.clone())];
        // An agent often starts in one folder and works in another.
        for root in draft.roots().map(path::from_native) {
            if !projects.iter().skip(1).any(|project| path::is_within(&root, project)) {
                let folder = || path::parent(&root).unwrap_or(&root).to_owned();
                projects.push(world.work_tree(&root).unwrap_or_else(folder));
            }
        }
        projects.dedup();
        let command = redact::for_display(&self.request.text, self.settings.history.redaction);
        let label = Label { command, cwd, projects, by_undo: false, call: self.call() };
        Vault::take(self.settings, draft, &label, self.now).map(Some)
    }
}

fn announce(summary: &Summary) -> String {
    let Summary { holds, id, bytes, .. } = summary;
    format!("dcg saved a snapshot first ({holds}; {}). To get it back: dcg undo {id}", show_size(*bytes))
}

fn apologize(why: &Error) -> String {
    format!("dcg could not save all that this command destroys: {why}.")
}
