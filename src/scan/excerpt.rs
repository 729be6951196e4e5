//! The part of a file that a report shows.

use std::cell::OnceCell;
use std::ops::Range;

use super::{Options, Redact};
use crate::config::Redaction;
use crate::model::text::shorten;
use crate::store::redact::{HIDDEN, redact};

/// Under aggressive redaction, a longer argument is taken for a secret.
const LONGEST_ARGUMENT: usize = 32;
/// The most bytes of the surrounding line that are kept on either side.
const CONTEXT_BYTES: usize = 120;

/// A command, redacted and shortened, between what else stands on its lines.
#[derive(Clone, Debug)]
pub struct Excerpt {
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
    pub fn new(text: &'a str) -> Self {
        Self { text, starts: OnceCell::new() }
    }

    /// The line and column, both from 1. Columns count characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let after_newlines = || self.text.match_indices('\n').map(|(at, _)| at + 1);
        let starts = self.starts.get_or_init(|| [0].into_iter().chain(after_newlines()).collect());
        let line = starts.partition_point(|&start| start <= offset);
        (line, self.text[starts[line - 1]..offset].chars().count() + 1)
    }

    /// The text from the start of its line up to the offset.
    pub fn before(&self, offset: usize) -> &'a str {
        self.text[..offset].rsplit('\n').next().unwrap_or_default()
    }

    /// The text from the offset to the end of its line.
    pub fn after(&self, offset: usize) -> &'a str {
        self.text[offset..].split('\n').next().unwrap_or_default()
    }

    pub fn excerpt(&self, range: Range<usize>, options: &Options) -> Excerpt {
        let (before, written, after) = (self.before(range.start), &self.text[range.clone()], self.after(range.end));
        let command = options.redact.show(written, options.truncate);
        let context = |text: &str, wanted: bool| {
            let shown = wanted && options.redact == Redact::None && text.len() <= CONTEXT_BYTES;
            if shown { text.to_owned() } else { String::new() }
        };
        Excerpt { before: context(before, true), after: context(after, command == written), command }
    }
}

impl Redact {
    /// A command as a report may show it, in at most `truncate` characters. 0 is no limit.
    pub fn show(self, command: &str, truncate: usize) -> String {
        let redacted = match self {
            Self::None => command.to_owned(),
            Self::Quoted => hide_quoted(command),
            Self::Aggressive => redact(&hide_quoted(command), Redaction::Arguments, LONGEST_ARGUMENT),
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
