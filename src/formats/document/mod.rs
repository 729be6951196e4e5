//! YAML, JSON and TOML as one kind of tree, whose scalars know where they were written. YAML's aliases and merge
//! keys are resolved.

mod json;
mod toml;
mod yaml;

use std::cell::Cell;

use super::{Extraction, Snippet};
use crate::model::{Span, Word};

/// Aliases let a small file stand for a huge one, so reading is paid for, by the node and the byte.
const READING_BUDGET: usize = 20_000_000;
/// How far a reader may follow nesting, merges and references.
pub(super) const MAX_DEPTH: usize = 48;

#[derive(Default)]
pub(super) struct Document {
    values: Vec<Content>,
    /// A YAML file may have several.
    tops: Vec<usize>,
    spent: Cell<usize>,
    syntax_error: Option<String>,
}

enum Content {
    Scalar(Word),
    Sequence {
        items: Vec<usize>,
        is_reference: bool,
    },
    /// Keys and values in turn.
    Mapping(Vec<usize>),
}

/// A node, or the absence of one, so that look-ups can be chained.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    document: &'a Document,
    value: Option<&'a Content>,
}

impl Content {
    fn list(items: impl Iterator<Item = usize>) -> Self {
        Self::Sequence { items: items.collect(), is_reference: false }
    }
}

impl Document {
    pub(crate) fn tops(&self) -> impl Iterator<Item = Node<'_>> {
        self.tops.iter().map(|&top| self.node(top))
    }

    pub(crate) fn top(&self) -> Node<'_> {
        self.tops().next().unwrap_or(Node { document: self, value: None })
    }

    /// Why part of it has not been read.
    pub(crate) fn fault(&self) -> Option<String> {
        let is_spent = self.spent.get() > READING_BUDGET;
        is_spent.then(|| "its aliases and references expand too far".to_owned()).or(self.syntax_error.clone())
    }

    pub(crate) fn extract(&self, collect: fn(Node<'_>, &mut Vec<Snippet>)) -> Extraction {
        let mut snippets = Vec::new();
        self.tops().for_each(|top| collect(top, &mut snippets));
        Extraction { snippets, fault: self.fault(), ..Extraction::default() }
    }

    fn add(&mut self, value: Content) -> usize {
        self.values.push(value);
        self.values.len() - 1
    }

    fn add_key(&mut self, key: &str) -> usize {
        self.add(Content::Scalar(Word::new(key, Span::default())))
    }

    fn node(&self, index: usize) -> Node<'_> {
        Node { document: self, value: self.values.get(index).filter(|_| self.spend(1)) }
    }

    fn spend(&self, amount: usize) -> bool {
        self.spent.set(self.spent.get().saturating_add(amount));
        self.spent.get() <= READING_BUDGET
    }
}

impl<'a> Node<'a> {
    pub(crate) fn exists(self) -> bool {
        self.value.is_some()
    }

    pub(crate) fn or(self, other: Self) -> Self {
        if self.exists() { self } else { other }
    }

    pub(crate) fn word(self) -> Option<&'a Word> {
        match self.value? {
            Content::Scalar(word) => self.document.spend(word.text().len()).then_some(word),
            _ => None,
        }
    }

    pub(crate) fn text(self) -> Option<&'a str> {
        self.word().map(Word::text)
    }

    /// A sequence's scalars, or a scalar by itself.
    pub(crate) fn words(self) -> Vec<&'a Word> {
        self.one_or_many().into_iter().filter_map(Self::word).collect()
    }

    pub(crate) fn texts(self) -> Vec<&'a str> {
        self.words().into_iter().map(Word::text).collect()
    }

    /// Whether it is tagged `!reference`.
    pub(crate) fn is_reference(self) -> bool {
        matches!(self.value, Some(Content::Sequence { is_reference: true, .. }))
    }

    pub(crate) fn items(self) -> Vec<Self> {
        match self.value {
            Some(Content::Sequence { items, .. }) if self.document.spend(items.len()) => {
                items.iter().map(|&item| self.document.node(item)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A sequence's items, or any other node by itself.
    pub(crate) fn one_or_many(self) -> Vec<Self> {
        if matches!(self.value, Some(Content::Sequence { .. })) { self.items() } else { vec![self] }
    }

    /// A mapping's entries, the merged ones first, so that a later one overrides an earlier one.
    pub(crate) fn entries(self) -> Vec<(&'a str, Self)> {
        self.entries_within(MAX_DEPTH)
    }

    fn entries_within(self, depth: usize) -> Vec<(&'a str, Self)> {
        let Some(Content::Mapping(children)) = self.value else { return Vec::new() };
        if !self.can_descend(depth) {
            return Vec::new();
        }
        let entry = |pair: &[usize; 2]| Some((self.document.node(pair[0]).text()?, self.document.node(pair[1])));
        let (merges, own): (Vec<_>, Vec<_>) =
            children.as_chunks().0.iter().filter_map(entry).partition(|(key, _)| *key == "<<");
        let merged = merges.into_iter().flat_map(|(_, sources)| sources.one_or_many()).rev();
        merged.flat_map(|source| source.entries_within(depth - 1)).chain(own).collect()
    }

    pub(crate) fn get(self, key: &str) -> Self {
        let found = self.entries().into_iter().rfind(|(name, _)| *name == key);
        found.map_or(Self { value: None, ..self }, |(_, value)| value)
    }

    /// Whether a reader with `depth` levels left may go on. If not, the file counts as unread.
    pub(crate) fn can_descend(self, depth: usize) -> bool {
        self.document.spend(if depth == 0 { usize::MAX } else { 1 })
    }

    /// Whether any scalar in it holds the lower-case text, in any letter case.
    pub(crate) fn mentions(self, text: &str) -> bool {
        let mut pending = vec![self];
        while let Some(node) = pending.pop() {
            if node.text().is_some_and(|own| own.to_lowercase().contains(text)) {
                return true;
            }
            pending.extend(node.items());
            pending.extend(node.entries().into_iter().map(|(_, value)| value));
        }
        false
    }

    /// Variables, written as a mapping or as a list of `NAME=value` or of mappings.
    pub(crate) fn assignments(self) -> Vec<(&'a str, Word)> {
        let mut found = Vec::new();
        for item in self.one_or_many() {
            let written = item.word().and_then(|word| Some((word, word.text().split_once('=')?)));
            found.extend(written.map(|(word, (name, value))| (name, word.sub(value))));
            if let (Some(name), Some(value)) = (item.get("name").text(), item.get("value").word()) {
                found.push((name, value.clone()));
                continue;
            }
            for (name, value) in item.entries() {
                found.extend(value.get("value").or(value).word().map(|value| (name, value.clone())));
            }
        }
        found
    }
}
