//! Takes secrets out of a command before it is stored or shown.
//!
//! A secret may stand in any language, in a comment or in code that does not parse, so the search reads text, and
//! leniently. [`Secrets`] adds what the analysis knows. When in doubt they hide too much, but never what is blocked.

mod arguments;
mod forms;
mod guesses;
mod input;
mod names;
mod needed;
mod search;
mod secrets;
mod shapes;
mod traced;
mod words;

use std::ops::Range;

pub(crate) use secrets::Secrets;
pub(crate) use traced::Shown;

use crate::config::Redaction;
use crate::model::{Span, Word, mark};

pub(crate) const HIDDEN: &str = "[REDACTED]";

/// No more of a command is stored, so that one long heredoc costs neither time nor space.
const LONGEST_STORED: usize = 8 * 1024;

/// A text as it may be stored. `longest_argument` counts only for [`Redaction::Arguments`].
pub fn redact(text: &str, redaction: Redaction, longest_argument: usize) -> String {
    Secrets::in_text(text).stored(redaction, longest_argument)
}

pub(crate) fn holds_secret(text: &str) -> bool {
    !search::ranges(text).is_empty()
}

/// Each known character of a word, with where it was written.
fn characters(word: &Word) -> impl Iterator<Item = (Range<usize>, Span)> {
    let known = word.text().char_indices().filter(|(_, character)| *character != mark::UNKNOWN);
    known.map(|(at, character)| at..at + character.len_utf8()).map(|range| (range.clone(), word.span_of(range)))
}

/// In order and apart from each other.
fn merged(mut ranges: Vec<Range<usize>>) -> Vec<Range<usize>> {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let meet = later.start <= earlier.end;
        if meet {
            earlier.end = earlier.end.max(later.end);
        }
        meet
    });
    ranges
}

/// Those of the [`merged`] ranges that reach into `part`.
fn overlapping<'a>(ranges: &'a [Range<usize>], part: &Range<usize>) -> &'a [Range<usize>] {
    let rest = &ranges[ranges.partition_point(|range| range.end <= part.start)..];
    &rest[..rest.partition_point(|range| range.start < part.end && !part.is_empty())]
}

/// A part of a text without the [`merged`] ranges.
fn hide(text: &str, part: Range<usize>, ranges: &[Range<usize>]) -> String {
    let (mut shown, mut done) = (String::new(), part.start);
    for range in overlapping(ranges, &part) {
        shown.extend([&text[done..range.start.max(done)], HIDDEN]);
        done = range.end.min(part.end);
    }
    shown + &text[done..part.end]
}
