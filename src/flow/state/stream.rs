//! Text on its way through pipes and into files.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::choices::{Choice, Choices, Few};
use crate::model::{Span, Word};

pub(crate) type Streams = Choices<Stream>;

/// A log that many branches append to would otherwise be kept in every version.
const MOST_PARTS_KEPT_APART: usize = 64;
const MOST_PARTS: usize = 256;

/// Branches share it until one of them adds to it.
#[derive(Clone, Default)]
pub(crate) struct Stream(Rc<Few<Part>>);

#[derive(Clone)]
enum Part {
    Chunk(Chunk),
    Summary(Arc<Summary>),
}

/// Several versions of a text, then an unknown line. Few are ever read, so what they repeat is dropped only then.
struct Summary(Vec<Part>);

#[derive(Clone)]
pub(crate) enum Chunk {
    Text(Arc<Word>),
    /// The content of the file at this absolute path, which is read only if something runs it.
    File(Arc<Word>),
}

impl Part {
    fn identity(&self) -> usize {
        match self {
            Self::Chunk(Chunk::Text(word) | Chunk::File(word)) => Arc::as_ptr(word).addr(),
            Self::Summary(summary) => Arc::as_ptr(summary).addr(),
        }
    }
}

/// Summaries nest as deep as a script is long, which is too deep to drop by recursion.
impl Drop for Summary {
    fn drop(&mut self) {
        while let Some(part) = self.0.pop() {
            if let Part::Summary(shared) = part
                && let Some(mut inner) = Arc::into_inner(shared)
            {
                self.0.append(&mut inner.0);
            }
        }
    }
}

impl FromIterator<Chunk> for Stream {
    fn from_iter<I: IntoIterator<Item = Chunk>>(chunks: I) -> Self {
        Self(Rc::new(chunks.into_iter().map(Part::Chunk).collect()))
    }
}

impl Stream {
    pub(crate) fn text(text: Word) -> Self {
        Self::from_iter([Chunk::Text(Arc::new(text))])
    }

    pub(crate) fn file(path: Word) -> Self {
        Self::from_iter([Chunk::File(Arc::new(path))])
    }

    pub(crate) fn line(mut text: Word) -> Self {
        text.push_filler("\n");
        Self::text(text)
    }

    pub(crate) fn unknown(span: Span) -> Self {
        Self::line(Word::unknown(span))
    }

    fn and(&self, more: &Self) -> Self {
        Self(Rc::new([&self.0[..], &more.0].concat().into()))
    }

    fn add(&mut self, more: &Self) {
        match Rc::get_mut(&mut self.0) {
            Some(parts) if !parts.is_empty() => parts.extend(more.0.iter().cloned()),
            _ => *self = if self.0.is_empty() { more.clone() } else { self.and(more) },
        }
    }

    pub(crate) fn has_summary(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Summary(_)))
    }

    /// The path, if the stream is one file's content and nothing else.
    pub(crate) fn only_file(&self) -> Option<&str> {
        if let [Part::Chunk(Chunk::File(path))] = &self.0[..] { Some(path.text()) } else { None }
    }

    pub(crate) fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        let (mut parts, mut summarised, mut seen) = (self.0.iter(), Vec::new(), BTreeSet::new());
        std::iter::from_fn(move || {
            loop {
                let is_nested = !summarised.is_empty();
                let part = match summarised.pop() {
                    Some(part) if !seen.insert(Part::identity(part)) => continue,
                    Some(part) => part,
                    None => parts.next()?,
                };
                match part {
                    Part::Chunk(chunk) => return Some(chunk),
                    // One unknown, at the end of the outermost summary, stands for those of the others.
                    Part::Summary(summary) => summarised.extend(summary.0.iter().rev().skip(usize::from(is_nested))),
                }
            }
        })
    }

    /// Its text, with each file's content as unknown.
    pub(crate) fn without_files(&self) -> Arc<Word> {
        let text = |chunk: &Chunk| match chunk {
            Chunk::Text(text) => Arc::clone(text),
            Chunk::File(path) => Arc::new(Word::unknown(path.span)),
        };
        concatenate(self.chunks().map(text).collect())
    }
}

pub(crate) fn concatenate(mut texts: Vec<Arc<Word>>) -> Arc<Word> {
    if texts.len() > 1 {
        return Arc::new(Word::joined(texts.iter().map(Arc::as_ref), ""));
    }
    texts.pop().unwrap_or_default()
}

impl Choice for Stream {
    fn same(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): (&Part, &Part)| ours.identity() == theirs.identity();
        let are_alike = || self.0.len() == other.0.len() && self.0.iter().zip(other.0.iter()).rev().all(is_same);
        Rc::ptr_eq(&self.0, &other.0) || are_alike()
    }

    /// Everything that any of them says, once, and then something unknown.
    fn summary(many: Vec<Self>) -> Self {
        let mut parts = Vec::with_capacity(many.iter().map(|stream| stream.0.len()).sum::<usize>() + 1);
        many.iter().chain([&Self::unknown(Span::default())]).for_each(|stream| parts.extend_from_slice(&stream.0));
        Self(Rc::new(Few::from_buf([Part::Summary(Arc::new(Summary(parts)))])))
    }
}

impl Streams {
    pub(crate) fn append(&mut self, more: &Streams) {
        if let [only] = &**more {
            self.each_mut().iter_mut().for_each(|stream| stream.add(only));
        } else if let Some(both) = Self::of(self.iter().flat_map(|first| more.iter().map(|second| first.and(second)))) {
            *self = both;
        }
        // Every branch copies what has been printed so far.
        if self.weight() > MOST_PARTS {
            *self = Self::one(Stream::summary(self.to_vec()));
        }
    }

    /// The same, or one summary where the versions have grown too long to keep apart.
    pub(crate) fn condensed(self) -> Self {
        let is_summarised = |stream: &Stream| matches!(stream.0.first(), Some(Part::Summary(_)));
        if self.len() > 1 && (self.weight() > MOST_PARTS_KEPT_APART || self.iter().any(is_summarised)) {
            return Self::one(Stream::summary(self.to_vec()));
        }
        self
    }

    /// Roughly how much work it is to copy them.
    pub(crate) fn weight(&self) -> usize {
        self.iter().map(|stream| stream.0.len()).sum()
    }
}
