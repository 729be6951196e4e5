//! What an expression may stand for.

use std::slice;

use super::tree::SyntaxNode;
use crate::model::{Span, Word};

/// More combinations than this count as unknown.
const MAX_COMBINATIONS: usize = 64;

#[derive(Clone)]
pub(crate) enum Evaluated<'t> {
    Unknown,
    /// `None`, `null` or a missing argument.
    Nothing,
    Truth(bool),
    Number(Word),
    Text(Word),
    /// Anything known only by its dotted name: a module, a function of one, or what that returned.
    Object(Object),
    /// A list, or with pairs in it a dictionary. One item with a wildcard stands for all that fit.
    List(Vec<Evaluated<'t>>),
    Pair(String, Box<Evaluated<'t>>),
    /// Items on their way into a list or call.
    Spread(Vec<Evaluated<'t>>),
    Either(Vec<Evaluated<'t>>),
    Function(SyntaxNode<'t>),
    /// A condition that compares a listed name with patterns.
    Test(NameTest),
}

#[derive(Clone)]
pub(crate) struct Object {
    pub name: String,
    /// The file or database that it, or the object it came from, was opened on.
    pub source: Option<Word>,
    /// Whether it can stand in for the path in `source`.
    pub is_path: bool,
}

impl<'t> Evaluated<'t> {
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self::Object(Object { name: name.into(), source: None, is_path: false })
    }

    pub(crate) fn either(values: impl IntoIterator<Item = Self>) -> Self {
        let mut choices: Vec<Self> = Vec::new();
        for value in values {
            for choice in value.choices() {
                if !choices.iter().rev().take(MAX_COMBINATIONS).any(|known| known.is(choice)) {
                    choices.push(choice.clone());
                }
            }
        }
        if choices.len() > 1 { Self::Either(choices) } else { choices.pop().unwrap_or(Self::Nothing) }
    }

    pub(crate) fn any_text(words: Vec<Word>) -> Self {
        Self::either(words.into_iter().map(Self::Text))
    }

    pub(crate) fn choices(&self) -> &[Self] {
        match self {
            Self::Either(choices) => choices,
            other => slice::from_ref(other),
        }
    }

    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Unknown, Self::Unknown) | (Self::Nothing, Self::Nothing) => true,
            (Self::Truth(one), Self::Truth(other)) => one == other,
            (Self::Text(one), Self::Text(other)) | (Self::Number(one), Self::Number(other)) => {
                one.text() == other.text()
            }
            (Self::Object(one), Self::Object(other)) => {
                one.name == other.name && one.source.as_ref().map(Word::text) == other.source.as_ref().map(Word::text)
            }
            (Self::List(one), Self::List(other)) => {
                one.len() == other.len() && one.iter().zip(other).all(|(one, other)| one.is(other))
            }
            (Self::Pair(key, one), Self::Pair(other_key, other)) => key == other_key && one.is(other),
            _ => false,
        }
    }

    /// A measure of the work that copying it takes.
    pub(crate) fn weight(&self) -> usize {
        1 + match self {
            Self::Text(word) => word.text().len() / 128,
            Self::Object(object) => object.name.len() / 128,
            Self::Pair(_, value) => value.weight(),
            Self::List(items) | Self::Spread(items) | Self::Either(items) => items.iter().map(Self::weight).sum(),
            _ => 0,
        }
    }

    pub(crate) fn known(&self) -> Option<&str> {
        match self {
            Self::Text(word) | Self::Number(word) => word.known(),
            _ => None,
        }
    }

    pub(crate) fn truth(&self) -> Option<bool> {
        match self {
            Self::Truth(truth) => Some(*truth),
            Self::Nothing => Some(false),
            _ => None,
        }
    }

    /// What a loop over it goes through.
    pub(crate) fn items(&self) -> Vec<Self> {
        match self {
            Self::List(items) | Self::Spread(items) => items.clone(),
            Self::Either(choices) => choices.iter().flat_map(Self::items).collect(),
            Self::Nothing => Vec::new(),
            // Perl and Ruby take one path where they take a list of them.
            Self::Text(_) => vec![self.clone()],
            _ => vec![Self::Unknown],
        }
    }

    /// The value of a keyword argument, or of a key in a dictionary.
    pub(crate) fn keyed(&self, key: &str) -> Option<&Self> {
        match self {
            Self::Pair(name, value) if name == key => Some(value),
            Self::List(items) => items.iter().rev().filter(|item| item.is_pair()).find_map(|item| item.keyed(key)),
            _ => None,
        }
    }

    pub(crate) fn is_pair(&self) -> bool {
        matches!(self, Self::Pair(..))
    }

    fn is_options(&self) -> bool {
        match self {
            Self::List(items) => !items.is_empty() && items.iter().all(Self::is_pair),
            other => matches!(other, Self::Pair(..) | Self::Function(_)),
        }
    }

    /// Every text that it, or one of its items, may be. What is unknown is placed `at` a span.
    pub(crate) fn texts(&self, at: Span) -> Vec<Word> {
        match self {
            Self::Text(word) | Self::Number(word) => vec![word.clone()],
            Self::Object(Object { source: Some(path), is_path: true, .. }) => vec![path.clone()],
            Self::List(items) | Self::Spread(items) | Self::Either(items) => {
                let wanted = |item: &&Self| !matches!(item, Self::Nothing) && !item.is_options();
                items.iter().filter(wanted).flat_map(|item| item.texts(at)).collect()
            }
            _ => vec![Word::unknown(at)],
        }
    }

    /// Every sequence of words that it may be, with lists flattened and options left out.
    pub(crate) fn sequences(&self, at: Span) -> Vec<Vec<Word>> {
        match self {
            Self::List(items) | Self::Spread(items) => {
                let items = items.iter().filter(|item| !item.is_options());
                items.fold(vec![Vec::new()], |mut heads, item| {
                    let mut tails = item.sequences(at);
                    if heads.len() * tails.len() > MAX_COMBINATIONS {
                        tails = vec![vec![Word::unknown(at)]];
                    }
                    if let [tail] = &tails[..] {
                        heads.iter_mut().for_each(|head| head.extend_from_slice(tail));
                        return heads;
                    }
                    heads.iter().flat_map(|head| tails.iter().map(move |tail| [&head[..], tail].concat())).collect()
                })
            }
            Self::Either(choices) => choices.iter().flat_map(|choice| choice.sequences(at)).collect(),
            other => vec![other.texts(at)],
        }
    }

    pub(crate) fn map_text(&self, at: Span, change: impl Fn(&Word) -> Word) -> Self {
        Self::any_text(self.texts(at).iter().map(change).collect())
    }

    /// Combines every text of this with every text of `other`.
    pub(crate) fn combine(&self, other: &Self, at: Span, combine: impl Fn(&Word, &Word) -> Word) -> Self {
        let (heads, mut tails) = (self.texts(at), other.texts(at));
        if tails.is_empty() || (tails.len() > 1 && heads.len() * tails.len() > MAX_COMBINATIONS) {
            tails = vec![Word::unknown(at)];
        }
        Self::any_text(heads.iter().flat_map(|head| tails.iter().map(|tail| combine(head, tail))).collect())
    }

    pub(crate) fn concat(&self, other: &Self, at: Span) -> Self {
        self.combine(other, at, |head, tail| Word::joined([head, tail], ""))
    }
}

impl Object {
    pub(crate) fn member(&self, property: &str) -> Self {
        Self { name: format!("{}.{property}", self.name), source: self.source.clone(), is_path: false }
    }
}

#[derive(Clone)]
pub(crate) struct NameTest {
    /// The call that made the listing. Every path built from one of its names is narrowed alike.
    pub listing: Span,
    /// The name fits one of these.
    pub patterns: Vec<String>,
    pub negated: bool,
}
