use std::ops::Range;
use std::sync::Arc;

/// Text that a person wrote: the judged command, or a file that it leads to.
#[derive(Clone, Debug)]
pub struct Source {
    pub text: Arc<str>,
    /// Set for a followed file.
    pub path: Option<String>,
    /// The segment that made dcg read this file.
    pub reached_from: Option<Span>,
}

/// A byte range of one [`Source`]. Nested scripts are mapped back as they are unwrapped, so a span
/// never points into text that dcg made up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// An index into `Trace::sources`; 0 is the judged text.
    pub source: usize,
    pub start: usize,
    pub end: usize,
}

impl Source {
    /// The line and column, both from 1, of a byte offset. Columns count characters.
    pub(crate) fn position(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let line = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        (line, before[line_start..].chars().count() + 1)
    }

    /// The span's range, widened to whole lines.
    pub(crate) fn lines(&self, span: Span) -> Range<usize> {
        let Range { start, end } = self.range(span);
        let start = self.text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        start..self.text[end..].find('\n').map_or(self.text.len(), |newline| end + newline)
    }

    /// The span's range, widened to whole characters and kept within the text.
    pub(crate) fn range(&self, span: Span) -> Range<usize> {
        let start = self.text.floor_char_boundary(span.start);
        start..self.text.ceil_char_boundary(span.end).max(start)
    }
}

impl Span {
    pub(crate) fn new(source: usize, range: Range<usize>) -> Self {
        Self { source, start: range.start, end: range.end }
    }

    pub(crate) fn len(self) -> usize {
        self.end.saturating_sub(self.start)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.len() == 0
    }

    pub(crate) fn contains(self, other: Span) -> bool {
        self.source == other.source && self.start <= other.start && other.end <= self.end
    }

    /// The smallest span that covers both, or this one if they lie in different sources.
    pub(crate) fn cover(self, other: Span) -> Span {
        if self.source != other.source {
            return self;
        }
        Self::new(self.source, self.start.min(other.start)..self.end.max(other.end))
    }
}
