//! The part of a file that a report shows.

use std::cell::OnceCell;
use std::ops::Range;

use super::{Options, Redact};
use crate::config::Redaction;
use crate::model::Span;
use crate::model::text::shorten;
use crate::store::redact::{HIDDEN, Secrets, redact};

/// Under aggressive redaction, a longer argument is taken for a secret.
const LONGEST_ARGUMENT: usize = 32;
/// The most bytes of the surrounding line that are kept on either side.
const CONTEXT_BYTES: usize = 120;

/// A command, redacted and shortened, between what else stands on its lines.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    pub before: String,
    pub command: String,
    pub after: String,
}

/// A file's text by lines. Most files have no finding, so the lines are found on first use.
pub(super) struct Lines<'a> {
    pub text: &'a str,
    starts: OnceCell<Vec<usize>>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, starts: OnceCell::new() }
    }

    /// The line and column, both from 1. Columns count characters.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let starts = self.starts();
        let line = starts.partition_point(|&start| start <= offset);
        (line, self.text[starts[line - 1]..offset].chars().count() + 1)
    }

    /// The reverse of [`Lines::position`].
    pub(crate) fn offset(&self, (line, column): (usize, usize)) -> Option<usize> {
        let start = *self.starts().get(line.checked_sub(1)?)?;
        let boundaries = self.text[start..].char_indices().map(|(at, _)| start + at);
        boundaries.chain([self.text.len()]).nth(column.checked_sub(1)?)
    }

    fn starts(&self) -> &[usize] {
        self.starts.get_or_init(|| [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect())
    }

    /// The words of a range's lines, and of the nearest line on either side that has any.
    pub(crate) fn neighbourhood(&self, range: &Range<usize>) -> String {
        let has_words = |line: &&str| !line.trim().is_empty();
        let above = self.text[..range.start].rsplit('\n').skip(1).find(has_words).unwrap_or_default();
        let below = self.text[range.end..].split('\n').skip(1).find(has_words).unwrap_or_default();
        let parts = [above, self.before(range.start), &self.text[range.clone()], self.after(range.end), below];
        parts.map(|part| shorten(part, CONTEXT_BYTES).split_whitespace().collect::<Vec<_>>().join(" ")).join("\n")
    }

    /// The text from the start of its line up to the offset.
    pub(crate) fn before(&self, offset: usize) -> &'a str {
        self.text[..offset].rsplit('\n').next().unwrap_or_default()
    }

    /// The text from the offset to the end of its line.
    pub(crate) fn after(&self, offset: usize) -> &'a str {
        self.text[offset..].split('\n').next().unwrap_or_default()
    }

    pub(crate) fn excerpt(&self, range: Range<usize>, secrets: &Secrets, options: &Options) -> Excerpt {
        let (before, written, after) = (self.before(range.start), &self.text[range.clone()], self.after(range.end));
        let command = options.redact.finish(&self.part(range.clone(), secrets, options.redact), options.truncate);
        let short = |text: &'a str| if text.len() <= CONTEXT_BYTES { text } else { "" };
        let lines = Span::new(0, range.start - short(before).len()..range.end + short(after).len());
        // The rest of the line is shown only if there is nothing to hide in it.
        let is_open = options.redact == Redact::None || (options.redact == Redact::Secrets && !secrets.touches(lines));
        let context = |text: &'a str, wanted: bool| if wanted && is_open { short(text) } else { "" }.to_owned();
        Excerpt { before: context(before, true), after: context(after, command == written), command }
    }

    /// A range of the text, without its secrets unless they are asked for.
    pub(crate) fn part(&self, range: Range<usize>, secrets: &Secrets, redact: Redact) -> String {
        if redact == Redact::None { self.text[range].to_owned() } else { secrets.at(Span::new(0, range)) }
    }
}

impl Redact {
    /// Text whose secrets are gone as a report may show it, in at most `truncate` characters. 0 is no limit.
    pub(crate) fn finish(self, text: &str, truncate: usize) -> String {
        let redacted = match self {
            Self::None | Self::Secrets => text.to_owned(),
            Self::Quoted => hide_quoted(text),
            Self::Aggressive => redact(&hide_quoted(text), Redaction::Arguments, LONGEST_ARGUMENT),
        };
        if truncate > 0 && redacted.chars().count() > truncate {
            shorten(&redacted, truncate - 1).into_owned()
        } else {
            redacted
        }
    }
}

/// Hides what stands between quotes, also where a file format has escaped them.
fn hide_quoted(command: &str) -> String {
    let mut shown = String::new();
    let mut rest = command;
    while let Some(opening) = rest.find(['"', '\'']) {
        let backslashes = |before: &str| before.len() - before.trim_end_matches('\\').len();
        let (quote, inside) = (&rest[opening..=opening], &rest[opening + 1..]);
        let escaping = backslashes(&rest[..opening]);
        let closes = |at: &usize| quote == "'" || backslashes(&inside[..*at]) == escaping;
        shown.extend([&rest[..=opening], HIDDEN]);
        let Some(closing) = inside.match_indices(quote).map(|(at, _)| at).find(closes) else { return shown };
        shown.extend([&rest[opening - escaping..opening], quote]);
        rest = &inside[closing + 1..];
    }
    shown + rest
}
