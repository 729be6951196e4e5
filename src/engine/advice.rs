//! Gives findings their advice, once dcg has read that advice and found it safe to run and to show.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::Evaluation;
use super::evaluate::run_stages;
use crate::config::Settings;
use crate::model::{Effect, Purpose, Request, Span, Subject, Trace, Verdict, Word};
use crate::rules::advice::{Adviser, Proposal};
use crate::store::redact::holds_secret;
use crate::world::World;

/// Each piece of advice costs an evaluation. A call's denial shows only the first, and a scan shows them all.
const MOST_FOR_A_CALL: usize = 4;
const MOST_FOR_A_FILE: usize = 200;

impl Evaluation {
    pub(super) fn advise(&mut self, request: &Request, world: &dyn World, settings: &Settings) {
        // The verdict stands without advice.
        let _ = catch_unwind(AssertUnwindSafe(|| self.add_advice(request, world, settings)));
    }

    fn add_advice(&mut self, request: &Request, world: &dyn World, settings: &Settings) {
        let most = if request.purpose == Purpose::Run { MOST_FOR_A_CALL } else { MOST_FOR_A_FILE };
        let shown = self.decision.rulings.iter().enumerate().filter(|(_, ruling)| ruling.verdict() != Verdict::Allow);
        let mut findings = shown.map(|(index, ruling)| (index, &ruling.finding)).take(most).peekable();
        let Some(adviser) = findings.peek().and_then(|_| Adviser::new(request, &self.trace, &settings.packs)) else {
            return;
        };
        let is_sound = |text: &str, proposal: &Proposal<'_>| {
            let subject = Subject::Code { code: Word::whole(0, text), language: adviser.shell };
            let Evaluation { trace, decision, .. } =
                run_stages(&Request { text: text.into(), subject, ..request.clone() }, world, settings);
            let is_read_whole = !trace.actions.iter().any(|action| matches!(action.effect, Effect::Unparsed(_)));
            decision.verdict == Verdict::Allow && is_read_whole && proposal.is_carried_out_by(&trace)
        };
        let mut advice = Vec::new();
        for (index, finding) in findings {
            let Some(proposal) = adviser.propose(finding) else { continue };
            let mut lines = proposal.origins.iter().flat_map(|&origin| end_lines(origin, &self.trace));
            if !lines.any(|line| self.secrets().touches(line))
                && let Some(text) = proposal.spellings.iter().find(|text| is_sound(text, &proposal))
                && !holds_secret(text)
                && self.secrets().without_values(text) == *text
            {
                advice.push((index, text.clone()));
            }
        }
        for (index, text) in advice {
            Arc::make_mut(&mut self.decision.rulings[index].finding.rule).instead = Some(text);
        }
    }
}

/// The lines on which a span starts and ends.
fn end_lines(span: Span, trace: &Trace) -> [Span; 2] {
    let Some(source) = trace.sources.get(span.source) else { return [span; 2] };
    [span.start, span.end].map(|at| Span::new(span.source, source.lines(Span::new(span.source, at..at))))
}
