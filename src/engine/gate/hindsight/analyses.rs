//! The part of a judgement that no conversation changes. Agents repeat their calls, and asking the disk is the slow part.

use std::collections::HashMap;
use std::rc::Rc;

use crate::config::Settings;
use crate::engine::Evaluation;
use crate::engine::evaluate::reach_verdict;
use crate::loss::{Facts, Losses};
use crate::model::{Change, Request, Subject};
use crate::world::World;

const MOST_BYTES: usize = 16 << 20;
/// Rough sizes in memory.
const BYTES_PER_STEP: usize = 1024;
const BYTES_PER_FILE: usize = 256;

#[derive(Default)]
pub(crate) struct Analyses {
    /// By agent, folder, what the text is, and the text.
    known: HashMap<[String; 4], Rc<Analysis>>,
    bytes: usize,
}

pub(crate) struct Analysis {
    pub evaluation: Rc<Evaluation>,
    /// What the call changes on this machine, each with the index of its action.
    pub changes: Vec<(usize, Change)>,
}

impl Analyses {
    /// The agent and the folder must decide the settings.
    pub(crate) fn of(&mut self, request: &Request, settings: &Settings, world: &dyn World) -> Rc<Analysis> {
        let subject = match &request.subject {
            Subject::Code { language, .. } => language.name().to_owned(),
            other => format!("{other:?}"),
        };
        let key = [settings.agent.name.clone(), request.cwd.clone(), subject, request.text.to_string()];
        if let Some(known) = self.known.get(&key) {
            return Rc::clone(known);
        }
        let analysis = Rc::new(Analysis::new(request, settings, world));
        if analysis.has_asked_the_disk() {
            if self.bytes > MOST_BYTES {
                *self = Self::default();
            }
            self.bytes += analysis.bytes() + key.iter().map(String::len).sum::<usize>();
            self.known.insert(key, Rc::clone(&analysis));
        }
        analysis
    }
}

impl Analysis {
    fn new(request: &Request, settings: &Settings, world: &dyn World) -> Self {
        let evaluation = reach_verdict(request, world, settings);
        let facts = Facts { request, trace: &evaluation.trace, this_machine: world };
        let (losses, mut changes) = (Losses::new(facts), Vec::new());
        for (index, _) in facts.trace.actions.iter().enumerate().filter(|(_, it)| facts.is_here(facts.segment(it))) {
            let findings = evaluation.decision.rulings.iter().map(|ruling| &ruling.finding);
            let found = findings.filter(|it| it.actions.first() == Some(&index)).flat_map(|it| &it.changes);
            let in_git = found.filter(|change| change.repository().is_some()).cloned();
            changes.extend(losses.changes(index).into_iter().chain(in_git).map(|change| (index, change)));
        }
        changes.retain(|(_, change)| *change != Change::Anything);
        Self { evaluation: Rc::new(evaluation), changes }
    }

    fn has_asked_the_disk(&self) -> bool {
        let Evaluation { trace, decision, .. } = &*self.evaluation;
        !self.changes.is_empty() || !decision.rulings.is_empty() || trace.sources.len() > 1
    }

    fn bytes(&self) -> usize {
        let Evaluation { trace, decision, .. } = &*self.evaluation;
        let steps = trace.segments.len() + trace.actions.len() + decision.rulings.len() + self.changes.len();
        let risks = decision.rulings.iter().filter_map(|ruling| ruling.finding.risk.as_deref());
        let files: usize = risks.map(|risk| risk.files.len()).sum();
        // The words hold the text again.
        let text: usize = trace.sources.iter().map(|source| 3 * source.text.len()).sum();
        steps * BYTES_PER_STEP + files * BYTES_PER_FILE + text
    }
}
