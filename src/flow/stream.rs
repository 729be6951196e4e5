//! Text on its way through pipes and into files.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::choices::{Choice, Choices};
use crate::model::{Span, Word};

pub type Streams = Choices<Stream>;

#[derive(Clone, Default)]
pub struct Stream(pub Vec<Chunk>);

#[derive(Clone)]
pub enum Chunk {
    Text(Arc<Word>),
    /// The content of the file at this absolute path, which is read only if something runs it.
    File(Arc<Word>),
}

impl Chunk {
    fn identity(&self) -> *const Word {
        let (Self::Text(word) | Self::File(word)) = self;
        Arc::as_ptr(word)
    }
}

impl Stream {
    pub fn text(text: Word) -> Self {
        Self(vec![Chunk::Text(Arc::new(text))])
    }

    pub fn line(mut text: Word) -> Self {
        text.push_filler("\n");
        Self::text(text)
    }

    pub fn unknown(span: Span) -> Self {
        Self::line(Word::unknown(span))
    }

    /// Its text, with each file's content as unknown.
    pub fn without_files(&self) -> Arc<Word> {
        let text = |chunk: &Chunk| match chunk {
            Chunk::Text(text) => Arc::clone(text),
            Chunk::File(path) => Arc::new(Word::unknown(path.span)),
        };
        concatenate(self.0.iter().map(text).collect())
    }
}

pub fn concatenate(mut texts: Vec<Arc<Word>>) -> Arc<Word> {
    if texts.len() > 1 {
        return Arc::new(Word::joined(texts.iter().map(Arc::as_ref), ""));
    }
    texts.pop().unwrap_or_default()
}

impl Choice for Stream {
    fn same(&self, other: &Self) -> bool {
        self.0.iter().map(Chunk::identity).eq(other.0.iter().map(Chunk::identity))
    }

    /// Everything that any of them says, once, and then something unknown.
    fn summary(many: Vec<Self>) -> Self {
        let mut seen = BTreeSet::new();
        let mut chunks: Vec<Chunk> = many.into_iter().flat_map(|stream| stream.0).collect();
        chunks.retain(|chunk| seen.insert(chunk.identity()));
        Self([chunks, Self::unknown(Span::default()).0].concat())
    }
}

impl Streams {
    pub fn append(&mut self, more: &Streams) {
        if let [only] = &**more {
            self.each_mut().iter_mut().for_each(|stream| stream.0.extend_from_slice(&only.0));
        } else if let Some(both) =
            Self::of(self.iter().flat_map(|first| more.iter().map(|second| Stream([&first.0[..], &second.0].concat()))))
        {
            *self = both;
        }
    }

    pub fn chunk_count(&self) -> usize {
        self.iter().map(|stream| stream.0.len()).sum()
    }
}
