//! The secrets of one evaluation, and its texts without them.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::needed::{needed, without_needed};
use super::traced::Shown;
use super::{HIDDEN, LONGEST_STORED, characters, hide, merged, overlapping, search, traced};
use crate::config::Redaction;
use crate::model::{Accident, Decision, Finding, Source, Span, Trace, Word};

/// A shorter value would be found in any text.
const SHORTEST_VALUE: usize = 3;
/// Where only matches are searched, those of so many findings, the strictest first.
const MOST_SEARCHED_FINDINGS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Secrets {
    /// Each source's text, with the [`merged`] ranges that are hidden.
    sources: Vec<(Arc<str>, Vec<Range<usize>>)>,
    /// The secrets as they were written and as programs get them.
    values: Vec<String>,
    /// The commands in the judged text that a rule matched.
    matched: Vec<Range<usize>>,
}

impl Secrets {
    /// What the text alone shows.
    pub(crate) fn in_text(text: &str) -> Self {
        Self { sources: vec![(text.into(), search::ranges(text))], ..Self::default() }
    }

    /// The trace also shows what reaches a program through a variable, a list or a followed file. What is not
    /// searched is hidden.
    pub(crate) fn of(text: &Arc<str>, trace: &Trace, decision: &Decision, shown: Shown) -> Self {
        let judged = [Source { text: text.clone(), path: None, reached_from: None }];
        let sources = if trace.sources.is_empty() { &judged } else { &trace.sources[..] };
        // A fault in the search must cost neither the verdict nor a secret.
        catch_unwind(AssertUnwindSafe(|| Self::search(sources, trace, decision, shown))).unwrap_or_else(|_| {
            let hidden = |source: &Source| (source.text.clone(), std::iter::once(0..source.text.len()).collect());
            Self { sources: sources.iter().map(hidden).collect(), ..Self::default() }
        })
    }

    fn search(sources: &[Source], trace: &Trace, decision: &Decision, shown: Shown) -> Self {
        let findings = || decision.rulings.iter().map(|ruling| &ruling.finding);
        let command = |finding: &Finding| finding.segment.map_or(finding.span, |it| trace.segments[it].span);
        let spans = |finding: &Finding| [command(finding), trace.in_judged_text(finding.span), finding.span];
        let matches: Vec<Span> = match shown {
            Shown::Findings => quoted(&Vec::from_iter(findings()), trace),
            _ => findings().take(MOST_SEARCHED_FINDINGS).flat_map(spans).collect(),
        };
        let parts =
            sources.iter().enumerate().map(|(index, source)| traced::searched_parts(index, source, &matches, shown));
        let parts: Vec<_> = parts.collect();
        let needed: Vec<Span> = findings().flat_map(|finding| needed(finding, trace)).collect();
        let (mut found, mut secrets, mut given_up) = (traced::in_segments(trace, &parts), Self::default(), Vec::new());
        for (index, (source, parts)) in sources.iter().zip(&parts).enumerate() {
            for written in parts.iter().map(|part| traced::in_part(index, source, part)) {
                found.spans.extend(written.spans);
                found.values.extend(written.values);
            }
            let here = |spans: &[Span]| -> Vec<_> {
                spans.iter().filter(|span| span.source == index).map(|span| source.range(*span)).collect()
            };
            let (mut hidden, dropped) = without_needed(&source.text, merged(here(&found.spans)), here(&needed));
            found.values.extend(hidden.iter().map(|range| source.text[range.clone()].to_owned()));
            given_up.extend(dropped.into_iter().map(|range| &source.text[range]));
            let gap_starts = [0].into_iter().chain(parts.iter().map(|part| part.end));
            let gap_ends = parts.iter().map(|part| part.start).chain([source.text.len()]);
            hidden.extend(gap_starts.zip(gap_ends).map(|(start, end)| start..end));
            secrets.sources.push((source.text.clone(), merged(hidden)));
        }
        let judged = findings().map(|finding| sources[0].range(trace.in_judged_text(command(finding))));
        secrets.matched = merged(judged.collect());
        let is_secret = |value: &String| value.trim().len() >= SHORTEST_VALUE && !given_up.contains(&value.as_str());
        Self { values: found.values.into_iter().filter(is_secret).collect(), ..secrets }
    }

    /// The judged text.
    pub(crate) fn command(&self) -> String {
        self.source(0)
    }

    /// The judged text or a followed file.
    pub(crate) fn source(&self, source: usize) -> String {
        self.at(Span::new(source, 0..usize::MAX))
    }

    pub(crate) fn at(&self, span: Span) -> String {
        let Some((text, hidden)) = self.sources.get(span.source) else { return String::new() };
        let start = text.floor_char_boundary(span.start);
        hide(text, start..text.ceil_char_boundary(span.end).max(start), hidden)
    }

    /// Where a span lies in [`Secrets::source`].
    pub(crate) fn moved(&self, span: Span) -> Span {
        let before = self.hidden(Span { start: 0, ..span });
        let start = before.last().filter(|range| range.end > span.start).map_or(span.start, |range| range.start);
        let offset = |at: usize| {
            let ranges = self.hidden(Span::new(span.source, 0..at));
            at + ranges.len() * HIDDEN.len() - ranges.iter().map(|range| range.end.min(at) - range.start).sum::<usize>()
        };
        Span::new(span.source, offset(start)..offset(span.end))
    }

    pub(crate) fn touches(&self, span: Span) -> bool {
        !self.hidden(span).is_empty()
    }

    /// A resolved word's text, without the parts that were written in a secret.
    pub(crate) fn word(&self, word: &Word) -> String {
        let hidden = characters(word).filter(|(_, written)| self.touches(*written)).map(|(range, _)| range);
        let hidden = merged(hidden.collect());
        hide(word.text(), 0..word.text().len(), &hidden)
    }

    /// A text that dcg made from the command's words, which it may have cut short with `…`.
    pub(crate) fn without_values(&self, text: &str) -> String {
        let mut hidden = Vec::new();
        for value in &self.values {
            let found = text.match_indices(value).map(|(at, _)| at..at + value.len());
            hidden.extend(found.filter(|range| !is_own_word(text, range)));
            for (cut, _) in text.match_indices('…') {
                let starts = cut.saturating_sub(value.len())..(cut + 1).saturating_sub(SHORTEST_VALUE);
                let mut halves = starts.filter(|start| text.get(*start..cut).is_some_and(|it| value.starts_with(it)));
                hidden.extend(halves.next().map(|start| start..cut));
            }
        }
        hide(text, 0..text.len(), &merged(hidden))
    }

    /// The judged text as a record keeps it. Of a long one, that is the start and the commands that a rule matched.
    pub(crate) fn stored(&self, redaction: Redaction, longest_argument: usize) -> String {
        let Some((text, secrets)) = self.sources.first() else { return String::new() };
        let hidden = match redaction {
            Redaction::Full => return HIDDEN.to_owned(),
            Redaction::None => Vec::new(),
            Redaction::Secrets => secrets.clone(),
            Redaction::Arguments => merged([secrets.clone(), long_arguments(text, longest_argument)].concat()),
        };
        let start_of = |part: Range<usize>, room: usize| {
            let end = text.floor_char_boundary(part.end.min(part.start + room));
            hide(text, part.start..end, &hidden) + if end < part.end { "…" } else { "" }
        };
        // They come first, since the cut may leave a quote or a heredoc open.
        let mut stored = String::new();
        for command in self.matched.iter().filter(|command| command.start > 0 && command.end > LONGEST_STORED) {
            if let Some(room) = LONGEST_STORED.checked_sub(stored.len()) {
                stored += &(start_of(command.clone(), room) + "\n");
            }
        }
        let heading = if stored.is_empty() { "" } else { "# That is from a longer command, which starts:\n" };
        stored + heading + &start_of(0..text.len(), LONGEST_STORED)
    }

    fn hidden(&self, span: Span) -> &[Range<usize>] {
        self.sources.get(span.source).map_or(&[], |(_, hidden)| overlapping(hidden, &(span.start..span.end)))
    }
}

/// Where all that a report repeats was written: the commands, their values, and what makes them go wrong.
fn quoted(findings: &[&Finding], trace: &Trace) -> Vec<Span> {
    let accidents: Vec<Span> = findings.iter().flat_map(|it| &it.accident).flat_map(Accident::spans).collect();
    // An accident's reason names the whole path that goes.
    let steps = trace.segments.windows(2).filter(|pair| !accidents.is_empty() && pair[0].cwd != pair[1].cwd);
    let segments = findings.iter().filter_map(|it| trace.segments.get(it.segment?)).chain(steps.map(|pair| &pair[0]));
    let words = segments.flat_map(|segment| segment.argv.iter().flat_map(Word::written).chain([segment.span]));
    words.chain(findings.iter().map(|finding| finding.span)).chain(accidents.iter().copied()).collect()
}

/// Whether a range is a word of dcg's sentence, or part of one, that a weak password happens to equal.
fn is_own_word(text: &str, range: &Range<usize>) -> bool {
    let start = text[..range.start].rfind(' ').map_or(0, |space| space + 1);
    let word = text[start..].split(' ').next().unwrap_or_default().trim_end_matches(['.', ',']);
    let is_quoted = text[..start].matches('`').count() % 2 == 1;
    !is_quoted && range.end <= start + word.len() && word.chars().all(char::is_alphabetic)
}

/// The words, quoted or not, of more than `longest` bytes.
fn long_arguments(text: &str, longest: usize) -> Vec<Range<usize>> {
    let commands = super::words::split(&Word::whole(0, text));
    let words = commands.iter().flat_map(|command| command.words.iter().chain(&command.outputs).chain(&command.inputs));
    let spans = words.filter(|word| word.text().len() > longest).map(|word| word.span_of(0..word.text().len()));
    let with_quotes = |span: Span| {
        let quotes = ['"', '\''];
        let (opens, closes) = (text[..span.start].ends_with(quotes), text[span.end..].starts_with(quotes));
        span.start - usize::from(opens)..span.end + usize::from(closes)
    };
    spans.map(with_quotes).collect()
}
