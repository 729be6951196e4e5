mod expansions;
mod origin;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use compact_str::CompactString;
use smallvec::SmallVec;

use super::{Expansion, Span, mark, text};
use origin::WrittenAt;

/// A resolved value: an argument, a variable's content or a nested script. It may hold
/// [marks](super::mark), and it remembers where each piece of it was written.
#[derive(Debug, Default)]
pub struct Word {
    text: CompactString,
    pieces: SmallVec<[WrittenAt; 3]>,
    /// Where the word as a whole is used.
    pub span: Span,
    /// Whether part of it came through a variable or a substitution.
    pub indirect: bool,
    expansions: Option<Arc<SmallVec<[Expansion; 1]>>>,
}

/// `SmallVec` clones item by item, and words are what flow copies most.
impl Clone for Word {
    fn clone(&self) -> Self {
        let pieces = SmallVec::from_slice(&self.pieces);
        Self { text: self.text.clone(), pieces, expansions: self.expansions.clone(), ..*self }
    }
}

impl Word {
    pub(crate) fn new(text: &str, span: Span) -> Self {
        let mut word = Self::empty(span);
        word.push(text, span);
        word
    }

    pub(crate) fn empty(span: Span) -> Self {
        Self { span, ..Self::default() }
    }

    pub(crate) fn unknown(span: Span) -> Self {
        Self::new(mark::UNKNOWN.encode_utf8(&mut [0; 4]), span)
    }

    /// The whole of a source's text.
    pub fn whole(source: usize, text: &str) -> Self {
        Self::new(text, Span::new(source, 0..text.len()))
    }

    pub fn joined<'a>(words: impl IntoIterator<Item = &'a Word>, separator: &str) -> Self {
        let mut words = words.into_iter();
        let mut joined = words.next().cloned().unwrap_or_default();
        for word in words {
            joined.push_filler(separator);
            joined.append(word);
            joined.span = joined.span.cover(word.span);
        }
        joined
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The text, if it is exactly what the program will get.
    pub(crate) fn known(&self) -> Option<&str> {
        mark::is_known(&self.text).then_some(self.text())
    }

    /// How many separately written pieces it is made of.
    pub(crate) fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    /// Where each of those pieces was written.
    pub(crate) fn written(&self) -> impl Iterator<Item = Span> {
        self.pieces.iter().map(|piece| piece.span())
    }

    /// Other text in this word's place.
    pub(crate) fn with_text(&self, text: &str) -> Self {
        let mut other = Self { indirect: self.indirect, ..Self::new(text, self.span) };
        if self.expansions.is_some() {
            other.inherit_expansions(self);
        }
        other
    }

    /// Adds text that was written at `from`. Equal lengths map byte by byte; others map as a whole.
    pub(crate) fn push(&mut self, text: &str, from: Span) {
        if text.is_empty() {
            return;
        }
        let at = self.text.len();
        self.text.push_str(text);
        match self.pieces.last_mut() {
            Some(last)
                if last.span().len() == at - last.at()
                    && from.len() == text.len()
                    && (last.span().source, last.span().end) == (from.source, from.start) =>
            {
                *last = WrittenAt::new(last.at(), last.span().cover(from));
            }
            _ => self.pieces.push(WrittenAt::new(at, from)),
        }
    }

    /// Adds text that nobody wrote, such as the newline after `echo`.
    pub(crate) fn push_filler(&mut self, text: &str) {
        let last = self.pieces.last().map_or(self.span, |piece| piece.span());
        self.push(text, Span { start: last.end, ..last });
    }

    pub(crate) fn append(&mut self, other: &Word) {
        self.append_part(other, 0..other.text.len());
    }

    /// As [`Word::append`], without a copy when this word is still empty.
    pub(crate) fn absorb(&mut self, other: Word) {
        if self.text.is_empty() && self.expansions.is_none() {
            *self = Self { span: self.span, indirect: self.indirect | other.indirect, ..other };
        } else {
            self.append(&other);
        }
    }

    /// The word with its `*`, `?` and `[…]` as wildcards.
    pub(crate) fn globbed(self) -> Self {
        let Cow::Owned(marked) = mark::glob(&self.text) else { return self };
        let (mut globbed, mut copied) = (Self::empty(self.span), 0);
        for ((at, before), after) in self.text.char_indices().zip(marked.chars()) {
            if before != after {
                globbed.append_part(&self, copied..at);
                copied = at + 1;
                globbed.push(after.encode_utf8(&mut [0; 4]), self.span_of(at..copied));
            }
        }
        globbed.append_part(&self, copied..self.text.len());
        globbed
    }

    /// Text from outside must not pass for a mark. The replacement character is as long, so every span holds.
    pub(crate) fn without_marks(mut self) -> Self {
        if !mark::is_known(&self.text) {
            self.text = self.text.chars().map(mark::disarmed).collect();
        }
        self
    }

    /// A file saved with CRLF reads like a clean one.
    pub(crate) fn with_unix_line_ends(self) -> Self {
        if self.text.contains('\r') { self.replace("\r", &Word::default()) } else { self }
    }

    /// The word in single quotes, so that bash reads it back as it is.
    pub(crate) fn quoted(&self) -> Self {
        let mut quoted = Self::new("'", Span { end: self.span.start, ..self.span });
        quoted.append(&self.replace("'", &Word::new(r"'\''", self.span)));
        quoted.push_filler("'");
        Self { span: self.span, ..quoted }
    }

    /// The word with `replacement` in place of each `placeholder`.
    pub(crate) fn replace(&self, placeholder: &str, replacement: &Word) -> Self {
        let mut replaced = Self::empty(self.span);
        for (index, between) in self.text.split(placeholder).enumerate() {
            if index > 0 {
                replaced.append(replacement);
            }
            replaced.append(&self.sub(between));
        }
        replaced
    }

    /// Adds a byte range of another word. A range that is not within its text adds nothing.
    pub(crate) fn append_part(&mut self, other: &Word, range: Range<usize>) {
        self.indirect |= other.indirect;
        if other.expansions.is_some() && other.text.get(range.clone()).is_some() {
            self.copy_expansions(other, range.clone(), self.text.len());
        }
        for (part, from) in other.origins(range) {
            self.push(other.text.get(part).unwrap_or_default(), from);
        }
    }

    /// Keeps the first `len` bytes, which must end on a character.
    pub(crate) fn truncate(&mut self, len: usize) {
        let kept = self.pieces.partition_point(|piece| piece.at() < len);
        let end = self.pieces.get(kept).map_or(self.text.len(), |next| next.at());
        self.pieces.truncate(kept);
        if let Some(last) = self.pieces.last_mut().filter(|last| last.span().len() == end - last.at()) {
            *last = WrittenAt::new(last.at(), Span { end: last.span().end - end.saturating_sub(len), ..last.span() });
        }
        self.text.truncate(len);
        if let Some(expansions) = &mut self.expansions {
            Arc::make_mut(expansions).retain(|expansion| expansion.range.end <= len);
        }
    }

    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        if let Some((text, from)) = self.within_one_piece(range.clone()).filter(|_| self.expansions.is_none()) {
            let pieces = SmallVec::from_buf_and_len([WrittenAt::new(0, from); 3], 1);
            return Self { text: text.into(), pieces, span: from, indirect: self.indirect, expansions: None };
        }
        let mut part = Self::empty(self.span_of(range.clone()));
        part.append_part(self, range);
        part
    }

    /// The word with its C-style backslash escapes decoded.
    pub(crate) fn unescaped(&self) -> Self {
        let (mut decoded, mut copied) = (Self::empty(self.span), 0);
        for (backslash, _) in self.text.match_indices('\\') {
            if backslash >= copied
                && let Some((character, length)) = text::escape(&self.text[backslash + 1..])
            {
                decoded.append_part(self, copied..backslash);
                copied = backslash + 1 + length;
                decoded.push(character.encode_utf8(&mut [0; 4]), self.span_of(backslash..copied));
            }
        }
        decoded.append_part(self, copied..self.text.len());
        decoded
    }

    /// The part of this word that `part`, a subslice of its text, stands for.
    pub(crate) fn sub(&self, part: &str) -> Self {
        let start = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()).min(self.text.len());
        self.slice(start..start + part.len())
    }

    /// Where a byte range of the text was written.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        if let Some((_, from)) = self.within_one_piece(range.clone()) {
            return from;
        }
        self.origins(range).map(|(_, from)| from).reduce(Span::cover).unwrap_or(self.span)
    }

    /// The text of a range and where it was written, if the word is one text as it stands in its source.
    fn within_one_piece(&self, range: Range<usize>) -> Option<(&str, Span)> {
        let [only] = self.pieces[..] else { return None };
        let from = only.span();
        let text = self.text.get(range.clone()).filter(|text| !text.is_empty() && from.len() == self.text.len())?;
        Some((text, Span::new(from.source, from.start + range.start..from.start + range.end)))
    }

    fn origins(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, Span)> {
        let first = self.pieces.partition_point(|piece| piece.at() <= range.start).saturating_sub(1);
        (first..self.pieces.len()).map_while(move |index| {
            let (at, from) = (self.pieces[index].at(), self.pieces[index].span());
            let piece_end = self.pieces.get(index + 1).map_or(self.text.len(), |next| next.at());
            let part = range.start.max(at)..range.end.min(piece_end);
            if part.is_empty() {
                return None;
            }
            let exact = from.start + (part.start - at)..from.start + (part.end - at);
            Some((part, if from.len() == piece_end - at { Span::new(from.source, exact) } else { from }))
        })
    }
}
