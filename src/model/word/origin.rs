//! Where one piece of a word was written.

use crate::model::Span;

/// The text from an offset of the word up to its next piece. The numbers are narrow so that a word keeps several
/// without allocating; no limit lets a text outgrow them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WrittenAt {
    at: u32,
    source: u32,
    start: u32,
    end: u32,
}

impl WrittenAt {
    pub(crate) fn new(at: usize, span: Span) -> Self {
        let narrow = |number: usize| u32::try_from(number).unwrap_or(u32::MAX);
        Self { at: narrow(at), source: narrow(span.source), start: narrow(span.start), end: narrow(span.end) }
    }

    pub(crate) fn at(self) -> usize {
        self.at as usize
    }

    pub(crate) fn span(self) -> Span {
        Span::new(self.source as usize, self.start as usize..self.end as usize)
    }
}
