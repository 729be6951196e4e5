//! What the analysis adds to the search: followed files, and words that reach a program by a detour.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use super::names::{assigned, is_listed, is_secret_file};
use super::search::{Found, Kind, Search};
use super::words::LooseCommand;
use super::{LONGEST_STORED, merged, overlapping};
use crate::model::{Segment, Source, Span, Trace, Word};
use crate::packs::names::RedactionList;

/// No longer source is searched whole.
const LONGEST_SEARCHED: usize = 256 * 1024;
/// How much around a match may be shown. As much again is searched, since half a secret might not look like one.
const MARGIN: usize = 512;

thread_local! {
    /// A scan evaluates one file's text once for each of its snippets, and they may all stand on one line.
    static LAST_SEARCH: RefCell<Option<Searched>> = const { RefCell::new(None) };
}

struct Searched {
    text: Arc<str>,
    part: Range<usize>,
    found: Found,
}

/// How much of the sources is to be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shown {
    /// The lines of the findings and of their fixes.
    Findings,
    /// The judged text, and the findings in followed files.
    JudgedText,
    Everything,
}

/// The [`merged`] parts of a source that are searched, and so may be shown.
pub(crate) fn searched_parts(index: usize, source: &Source, matches: &[Span], shown: Shown) -> Vec<Range<usize>> {
    let matches = matches.iter().filter(|span| span.source == index);
    if shown == Shown::Findings {
        let lines = merged(matches.map(|span| source.lines(*span)).collect());
        // The text between lines so near is searched anyway.
        let near = lines.chunk_by(|earlier, later| later.start - earlier.end <= 2 * MARGIN);
        return near.map(|lines| lines[0].start..lines[lines.len() - 1].end).collect();
    }
    let within = |start: usize, end: usize| source.range(Span::new(index, start..end));
    if source.text.len() <= LONGEST_SEARCHED && (index == 0 || shown == Shown::Everything) {
        return vec![within(0, source.text.len())];
    }
    let around = |it: &Span| within(it.start.saturating_sub(MARGIN), it.end.min(it.start + LONGEST_STORED) + MARGIN);
    let start = (index == 0).then(|| within(0, LONGEST_STORED));
    merged(matches.map(around).chain(start).collect())
}

pub(crate) fn in_part(index: usize, source: &Source, part: &Range<usize>) -> Found {
    let mut around = source.range(Span::new(index, part.start.saturating_sub(MARGIN)..part.end + MARGIN));
    // In the middle of a line, a quote may be open.
    let line_start = source.text[..around.start].rfind('\n').unwrap_or(0);
    if around.start - line_start <= LONGEST_STORED {
        around.start = line_start;
    }
    if index > 0 {
        return search(index, source, around);
    }
    LAST_SEARCH.with_borrow_mut(|last| {
        last.take_if(|last| !Arc::ptr_eq(&last.text, &source.text) || last.part != around);
        let search =
            || Searched { text: source.text.clone(), part: around.clone(), found: search(index, source, around) };
        last.get_or_insert_with(search).found.clone()
    })
}

fn search(index: usize, source: &Source, part: Range<usize>) -> Found {
    let text = Word::new(&source.text[part.clone()], Span::new(index, part)).without_marks();
    let (mut search, path) = (Search::default(), source.path.as_deref().unwrap_or_default());
    search.text(&text, Kind::Script);
    // Nobody chose to show a followed env file, so its names need not say what is secret.
    if is_listed(RedactionList::EnvFiles, path) || (is_secret_file(path) && !text.text().starts_with("#!")) {
        for line in text.text().lines().map(|line| line.trim().trim_start_matches("export ")) {
            let value = assigned(line).map(|name| line[name.len() + 1..].trim_matches(['"', '\'']));
            let value = value.or((!line.contains(' ')).then_some(line)).filter(|value| !value.contains("$("));
            value.into_iter().for_each(|value| search.hide(&text.sub(value)));
        }
    }
    search.finish()
}

/// `parts` are the searched parts of each source.
pub(crate) fn in_segments(trace: &Trace, parts: &[Vec<Range<usize>>]) -> Found {
    let (mut search, mut seen) = (Search::default(), HashSet::new());
    let may_show =
        |span: Span| parts.get(span.source).is_some_and(|it| !overlapping(it, &(span.start..span.end)).is_empty());
    let matters = |segment: &&Segment| {
        segment.argv.iter().chain(segment.stdin.as_deref()).flat_map(Word::written).any(may_show)
            && !reads_as_written(segment, trace)
    };
    for segment in trace.segments.iter().filter(matters) {
        let words: Vec<&str> = segment.argv.iter().chain(segment.stdin.as_deref()).map(Word::text).collect();
        if seen.insert((segment.span, words)) {
            search.segment(segment);
        }
    }
    search.finish()
}

impl Search {
    fn segment(&mut self, segment: &Segment) {
        let is_inert = segment.argv.first().is_some_and(|program| is_listed(RedactionList::Inert, program.text()));
        if is_inert && segment.redirects.iter().all(|redirect| redirect.operator.contains('&')) {
            return;
        }
        let takes_stdin = self.arguments(&segment.argv);
        if let Some(input) = segment.stdin.as_deref().filter(|input| input.indirect) {
            let written = segment.redirects.iter().filter(|redirect| redirect.operator.contains('>'));
            let outputs = written.map(|redirect| redirect.target.clone()).collect();
            let command =
                LooseCommand { words: segment.argv.to_vec(), outputs, inputs: vec![input.clone()], is_piped_on: false };
            self.input(&[command], takes_stdin);
        }
        // A word in one piece has been searched where it was written.
        for pair in segment.argv.windows(2).filter(|pair| pair[1].piece_count() > 1) {
            self.word(&pair[1], pair[0].text());
        }
    }
}

/// Whether the search of its source has seen the same words.
fn reads_as_written(segment: &Segment, trace: &Trace) -> bool {
    segment.argv.iter().flat_map(Word::written).all(|span| segment.span.contains(span))
        && segment.stdin.as_ref().is_none_or(|input| !input.indirect)
        && !trace.text(segment.span).bytes().any(|byte| matches!(byte, b'\n' | b'\\'))
}
