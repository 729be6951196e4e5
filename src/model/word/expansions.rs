//! What was filled into a word.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Word;
use crate::model::{Emptiness, Expansion, Span, mark};

/// A long text, such as a heredoc, keeps track of this many.
const MOST_EXPANSIONS: usize = 32;

impl Word {
    /// Each comes after those that it holds: `$B` after the `$A` of `B=$A/lib`.
    pub fn expansions(&self) -> &[Expansion] {
        self.expansions.as_deref().map_or(&[], |all| all.as_slice())
    }

    /// Why each part that may be empty may be so.
    pub fn emptinesses(&self) -> impl Iterator<Item = &Emptiness> {
        self.expansions().iter().filter_map(|expansion| expansion.emptiness.as_ref())
    }

    /// Why the whole word may be empty, if it may.
    pub(crate) fn emptiness(&self) -> Option<&Emptiness> {
        self.emptinesses().next().filter(|_| self.text.char_indices().all(|(at, _)| self.may_vanish(at)))
    }

    /// The text when every part that may be empty is.
    pub fn when_empty(&self) -> String {
        self.text.char_indices().filter(|(at, _)| !self.may_vanish(*at)).map(|(_, character)| character).collect()
    }

    fn may_vanish(&self, at: usize) -> bool {
        self.expansions().iter().any(|it| it.emptiness.is_some() && it.range.contains(&at))
    }

    /// Notes that the whole text is what the variable or substitution at `span` gave.
    pub(crate) fn note_expansion(&mut self, name: Option<&str>, span: Span, emptiness: Option<Emptiness>) {
        let range = 0..self.text.len();
        let outer = Expansion { range, name: name.map(Into::into), span, emptiness, splits: false };
        let mut expansions = SmallVec::new();
        if self.emptiness().is_none() {
            let doubtful = self.expansions().iter().filter(|inner| inner.emptiness.is_some());
            doubtful.take(MOST_EXPANSIONS - 1).for_each(|inner| expansions.push(inner.clone()));
        }
        expansions.push(outer);
        self.expansions = Some(Arc::new(expansions));
    }

    /// Notes that the shell splits this value.
    pub(crate) fn note_split(&mut self) {
        if let Some(expansions) = &mut self.expansions {
            Arc::make_mut(expansions).iter_mut().for_each(|expansion| expansion.splits = true);
        }
    }

    /// The word without the doubts that have been ruled out.
    pub(crate) fn filled(mut self, is_ruled_out: impl Fn(&Emptiness) -> bool) -> Self {
        if !self.emptinesses().any(&is_ruled_out) {
            return self;
        }
        for expansion in self.expansions.iter_mut().flat_map(Arc::make_mut) {
            expansion.emptiness.take_if(|emptiness| is_ruled_out(emptiness));
        }
        self
    }

    /// Takes over the expansions of the word that this text was made from.
    pub(super) fn inherit_expansions(&mut self, old: &Word) {
        if let Some(at) = self.text.rfind(old.text()) {
            self.copy_expansions(old, 0..old.text.len(), at);
        } else if self.text.matches(mark::UNKNOWN).count() == old.text.matches(mark::UNKNOWN).count() {
            // The known text is spelled otherwise, and each unknown part is still the same.
            self.copy_expansions(old, 0..0, 0);
            let places: Vec<usize> = self.text.match_indices(mark::UNKNOWN).map(|(at, _)| at).collect();
            for ((from, unknown), to) in old.text.match_indices(mark::UNKNOWN).zip(places) {
                self.copy_expansions(old, from..from + unknown.len(), to);
            }
        }
    }

    /// Takes over the expansions in a range of another word, whose text lands at `to`.
    pub(super) fn copy_expansions(&mut self, other: &Word, range: Range<usize>, to: usize) {
        for expansion in other.expansions() {
            let (start, end) = (expansion.range.start.max(range.start), expansion.range.end.min(range.end));
            if start > end || (start == end && !expansion.range.is_empty()) {
                continue;
            }
            let moved = Expansion { range: to + start - range.start..to + end - range.start, ..expansion.clone() };
            if self.expansions().len() < MOST_EXPANSIONS && !self.expansions().contains(&moved) {
                Arc::make_mut(self.expansions.get_or_insert_default()).push(moved);
            }
        }
    }
}
