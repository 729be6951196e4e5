//! What redaction must leave in sight, because a person is asked about it.

use std::ops::Range;

use super::{characters, merged, search};
use crate::model::{Effect, Finding, Span, Trace, Word};

/// What a person must see to judge a finding: the program, its subcommands and flags, its statement and what it deletes.
pub(crate) fn needed(finding: &Finding, trace: &Trace) -> Vec<Span> {
    let Some(segment) = finding.segment else { return Vec::new() };
    let argv = &trace.segments[segment].argv;
    let (mut starts, mut paths): (Vec<&Word>, Vec<&Word>) = (argv.iter().take(1).collect(), Vec::new());
    let first = trace.actions.partition_point(|action| action.segment < segment);
    let own = (first..trace.actions.len()).take_while(|index| trace.actions[*index].segment == segment);
    for index in own.chain(finding.actions.iter().copied()) {
        match &trace.actions[index].effect {
            Effect::Run(run) => {
                let names = || {
                    run.subcommands.iter().map(String::as_str).chain(run.options.iter().map(|it| it.spelling.as_str()))
                };
                starts.extend(argv.iter().filter(|word| word.indirect && names().any(|name| name == word.text())));
            }
            Effect::Statement(statement) if finding.actions.contains(&index) => starts.push(&statement.text),
            Effect::Delete(path) | Effect::DeleteTree(path) | Effect::Overwrite(path) => paths.push(path),
            _ => {}
        }
    }
    let starts = starts.into_iter().flat_map(|word| characters(word).take(1));
    starts.chain(paths.into_iter().flat_map(characters)).map(|(_, written)| written).collect()
}

/// Gives up each range that covers something needed, but for the secrets inside it. Returns those kept and given up.
pub(crate) fn without_needed(
    text: &str,
    ranges: Vec<Range<usize>>,
    mut needed: Vec<Range<usize>>,
) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
    needed.retain(|range| !range.is_empty());
    needed.sort_unstable_by_key(|range| range.start);
    let covers = |range: &Range<usize>| {
        let starts_inside = needed[needed.partition_point(|it| it.start < range.start)..].iter();
        starts_inside.take_while(|it| it.start < range.end).any(|it| it.end <= range.end)
    };
    let (given_up, mut kept): (Vec<_>, Vec<_>) = ranges.into_iter().partition(covers);
    for range in &given_up {
        let inner = search::ranges(&text[range.clone()]).into_iter();
        kept.extend(inner.map(|it| range.start + it.start..range.start + it.end).filter(|it| !covers(it)));
    }
    (merged(kept), given_up)
}
