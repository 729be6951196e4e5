//! YAML as a tree whose scalars know where they were written, with aliases and merge keys resolved.

use std::cell::Cell;
use std::collections::HashMap;

use granit_parser::{Event, Parser, ScalarStyle, ScanError};

use super::template::{Escapes, locate};
use super::{Extraction, Snippet};
use crate::model::{Span, Word};

/// Aliases let a small file stand for a huge one, so reading is paid for, by the node and the byte.
const READING_BUDGET: usize = 20_000_000;
/// How far a reader may follow nesting, merges and references.
pub(super) const MAX_DEPTH: usize = 48;

#[derive(Default)]
struct Tree {
    values: Vec<Value>,
    documents: Vec<usize>,
    spent: Cell<usize>,
}

enum Value {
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
    tree: &'a Tree,
    value: Option<&'a Value>,
}

/// Gives each document to `collect`, including what stands before a syntax error.
pub(super) fn extract(text: &str, collect: fn(Node<'_>, &mut Vec<Snippet>)) -> Extraction {
    let mut tree = Tree::default();
    let mut fault = tree.read(text).err().map(|error| format!("not valid YAML: {error}"));
    let mut snippets = Vec::new();
    for &document in &tree.documents {
        collect(tree.node(document), &mut snippets);
    }
    if tree.spent.get() > READING_BUDGET {
        fault = Some("its aliases and references expand too far".to_owned());
    }
    Extraction { snippets, fault }
}

impl Tree {
    fn read(&mut self, text: &str) -> Result<(), ScanError> {
        let mut anchors: HashMap<usize, usize> = HashMap::new();
        let mut open: Vec<usize> = Vec::new();
        for next in Parser::new_from_str(text) {
            let (event, span) = next?;
            let mut index = self.values.len();
            anchors.extend(event.anchor_id().map(|anchor| (anchor, index)));
            let parent = open.last().copied();
            match &event {
                Event::Scalar { value, style, .. } => {
                    let at = Span::new(0, span.byte_range().unwrap_or_default());
                    self.values.push(Value::Scalar(scalar(value, *style, text, at)));
                }
                Event::SequenceStart { tag, .. } => {
                    let is_reference = tag.as_ref().is_some_and(|tag| tag.suffix() == "reference");
                    self.values.push(Value::Sequence { items: Vec::new(), is_reference });
                    open.push(index);
                }
                Event::MappingStart { .. } => {
                    self.values.push(Value::Mapping(Vec::new()));
                    open.push(index);
                }
                Event::Alias { anchor_id, .. } => index = anchors.get(anchor_id).copied().unwrap_or(usize::MAX),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    open.pop();
                    continue;
                }
                _ => continue,
            }
            match parent.map(|parent| &mut self.values[parent]) {
                Some(Value::Sequence { items, .. } | Value::Mapping(items)) => items.push(index),
                _ => self.documents.push(index),
            }
        }
        Ok(())
    }

    fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, value: self.values.get(index).filter(|_| self.spend(1)) }
    }

    fn spend(&self, amount: usize) -> bool {
        self.spent.set(self.spent.get().saturating_add(amount));
        self.spent.get() <= READING_BUDGET
    }
}

fn scalar(value: &str, style: ScalarStyle, text: &str, mut at: Span) -> Word {
    if matches!(style, ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. }) {
        at = Span::new(at.source, at.start + 1..at.end.saturating_sub(1));
    }
    let escapes = if matches!(style, ScalarStyle::DoubleQuoted { .. }) { Escapes::Backslash } else { Escapes::None };
    locate(value, text.get(at.start..at.end).unwrap_or_default(), at, escapes)
}

impl<'a> Node<'a> {
    pub fn exists(self) -> bool {
        self.value.is_some()
    }

    pub fn or(self, other: Self) -> Self {
        if self.exists() { self } else { other }
    }

    pub fn word(self) -> Option<&'a Word> {
        match self.value? {
            Value::Scalar(word) => self.tree.spend(word.text().len()).then_some(word),
            _ => None,
        }
    }

    pub fn text(self) -> Option<&'a str> {
        self.word().map(Word::text)
    }

    /// Whether it is tagged `!reference`.
    pub fn is_reference(self) -> bool {
        matches!(self.value, Some(Value::Sequence { is_reference: true, .. }))
    }

    pub fn items(self) -> Vec<Self> {
        match self.value {
            Some(Value::Sequence { items, .. }) if self.tree.spend(items.len()) => {
                items.iter().map(|&item| self.tree.node(item)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// A sequence's items, or any other node by itself.
    pub fn one_or_many(self) -> Vec<Self> {
        if matches!(self.value, Some(Value::Sequence { .. })) { self.items() } else { vec![self] }
    }

    /// A mapping's entries, the merged ones first, so that a later one overrides an earlier one.
    pub fn entries(self) -> Vec<(&'a str, Self)> {
        self.entries_within(MAX_DEPTH)
    }

    fn entries_within(self, depth: usize) -> Vec<(&'a str, Self)> {
        let Some(Value::Mapping(children)) = self.value else { return Vec::new() };
        if !self.can_descend(depth) {
            return Vec::new();
        }
        let entry = |pair: &[usize; 2]| Some((self.tree.node(pair[0]).text()?, self.tree.node(pair[1])));
        let (merges, own): (Vec<_>, Vec<_>) =
            children.as_chunks().0.iter().filter_map(entry).partition(|(key, _)| *key == "<<");
        let merged = merges.into_iter().flat_map(|(_, sources)| sources.one_or_many()).rev();
        merged.flat_map(|source| source.entries_within(depth - 1)).chain(own).collect()
    }

    pub fn get(self, key: &str) -> Self {
        let found = self.entries().into_iter().rfind(|(name, _)| *name == key);
        found.map_or(Self { value: None, ..self }, |(_, value)| value)
    }

    /// Whether a reader with `depth` levels left may go on. If not, the file counts as unread.
    pub fn can_descend(self, depth: usize) -> bool {
        self.tree.spend(if depth == 0 { usize::MAX } else { 1 })
    }

    /// Whether any scalar in it holds the lower-case text, in any letter case.
    pub fn mentions(self, text: &str) -> bool {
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
    pub fn assignments(self) -> Vec<(&'a str, Word)> {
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
