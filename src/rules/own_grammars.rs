//! The rules of a pack whose grammars are not trusted. Only they see the words as those grammars read them.

use std::sync::Arc;

use crate::argv;
use crate::loss::{Facts, Losses};
use crate::model::{Effect, Finding, Trace};
use crate::packs::Selection;
use crate::packs::custom::IndexedPack;

/// Whether the trace may run a program for which the pack has a grammar that flow did not use.
pub(crate) fn are_needed(pack: &IndexedPack, trace: &Trace) -> bool {
    let command_words = || trace.segments.iter().filter_map(|segment| segment.argv.first());
    let is_run = |name: &str| command_words().any(|it| it.text().to_lowercase().contains(name.trim_end_matches('*')));
    !pack.is_trusted && pack.grammar_names().any(is_run)
}

pub(crate) fn judge(facts: Facts<'_>, pack: &Arc<IndexedPack>, selection: &Selection) -> Vec<Finding> {
    let alone = Selection { custom: vec![Arc::clone(pack)], ..selection.clone() };
    let readings: Vec<Vec<Effect>> = (0..facts.trace.actions.len()).map(|it| readings(facts.trace, it, pack)).collect();
    let (mut trace, mut findings) = (facts.trace.clone(), Vec::<Finding>::new());
    for round in 0..readings.iter().map(Vec::len).max().unwrap_or(0).max(1) {
        for (action, effect) in
            trace.actions.iter_mut().zip(&readings).filter_map(|(it, all)| Some((it, all.get(round)?)))
        {
            effect.invocation().inspect(|invocation| action.by.clone_from(&invocation.program));
            action.effect = effect.clone();
        }
        let facts = Facts { trace: &trace, ..facts };
        let mut found = super::judge(facts, &Losses::new(facts), &alone);
        found.retain(|new| new.rule.pack == pack.id && !findings.iter().any(|earlier| earlier.is_same_match(new)));
        findings.extend(found);
    }
    findings
}

/// What the action is in each way that the pack's grammar can read its words. Empty if it has none for them.
fn readings(trace: &Trace, index: usize, pack: &IndexedPack) -> Vec<Effect> {
    let action = &trace.actions[index];
    let segment = &trace.segments[action.segment];
    let Some((command_word, arguments)) = action.effect.invocation().and(segment.argv.split_first()) else {
        return Vec::new();
    };
    let Some(program) = argv::program_among(&pack.open().grammars, command_word.text(), segment.route.language) else {
        return Vec::new();
    };
    let first = argv::read(&program, command_word.span, arguments);
    if first.is_inert() {
        return vec![Effect::Opaque];
    }
    let others = argv::other_readings(&program, &first, arguments);
    [first].into_iter().chain(others).map(|reading| Effect::Run(reading.invocation)).collect()
}
