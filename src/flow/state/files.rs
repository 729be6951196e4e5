//! The command's own earlier writes, and the content of files and streams.

use std::borrow::Cow;
use std::sync::Arc;

use super::State;
use super::choices::{Choice, Choices};
use super::stream::{Chunk, Stream, Streams, concatenate};
use super::table::Table;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Arrival, Effect, Place, Source, Span, Transfer, Word, mark, path};
use crate::packs::places;
use crate::world::Kind;

/// A file that is read as data, such as a list of names, is unknown beyond this size.
const LARGEST_DATA_FILE: usize = 64 * 1024;

/// By normal absolute path.
pub(crate) type Files = Table<FileEntry>;

#[derive(Clone)]
pub(crate) enum FileEntry {
    File(Stream),
    Folder,
    Gone,
}

impl FileEntry {
    /// Whatever is at the path before the command starts.
    pub(crate) fn on_disk(path: &str, span: Span) -> Self {
        Self::File(Stream::file(Word::new(path, span)))
    }

    pub(crate) fn holding(content: &Streams) -> Choices<Self> {
        Choices::of(content.iter().cloned().map(Self::File)).unwrap_or_else(|| Choices::one(Self::Gone))
    }

    fn into_stream(self) -> Stream {
        if let Self::File(stream) = self { stream } else { Stream::default() }
    }
}

impl Choice for FileEntry {
    fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::File(ours), Self::File(theirs)) if ours.only_file().is_some() => {
                ours.only_file() == theirs.only_file()
            }
            (Self::File(ours), Self::File(theirs)) => ours.same(theirs),
            (Self::Folder, Self::Folder) | (Self::Gone, Self::Gone) => true,
            _ => false,
        }
    }

    fn summary(many: Vec<Self>) -> Self {
        Self::File(Stream::summary(many.into_iter().map(Self::into_stream).collect()))
    }
}

impl State {
    /// Each normal absolute path that a word may name.
    pub(crate) fn locate(&self, word: &Word) -> Vec<String> {
        let folders = if path::is_absolute(word.text()) { &self.cwd[..1] } else { &self.cwd };
        folders.iter().map(|folder| path::normalize(&self.paths.join(folder, word.text()))).collect()
    }

    /// The path with `/` between its names, for taking it apart.
    pub(crate) fn with_slashes<'w>(&self, path: &'w Word) -> Cow<'w, Word> {
        match self.paths.with_slashes(path.text()) {
            Cow::Owned(text) if text != path.text() => Cow::Owned(path.with_text(&text)),
            _ => Cow::Borrowed(path),
        }
    }

    pub(crate) fn remember(&mut self, path: &Word, entries: Choices<FileEntry>) {
        for located in self.locate(path) {
            self.files.insert(&located, entries.clone());
        }
    }

    /// The effect, unless it replaces a file that is sure to be gone by now, and so only writes a new one.
    pub(crate) fn softened(&self, effect: Effect) -> Effect {
        let is_gone = |located: &String| {
            let entries = self.files.get(located).filter(|_| mark::is_known(located));
            entries.is_some_and(|entries| entries.iter().all(|entry| matches!(entry, FileEntry::Gone)))
        };
        match effect {
            Effect::Overwrite(file) if !self.files.is_empty() && self.locate(&file).iter().all(is_gone) => {
                Effect::Edit(file)
            }
            other => other,
        }
    }

    /// What reading the path gives. Nothing is read from disk yet.
    pub(crate) fn content(&self, path: &Word, scope: &Scope) -> Streams {
        let unknown = || Streams::one(Stream::unknown(path.span));
        match path.text() {
            "-" | "/dev/stdin" | "/dev/fd/0" | "/proc/self/fd/0" => return scope.stdin.clone().unwrap_or_else(unknown),
            "/dev/null" => return Streams::one(Stream::default()),
            _ => {}
        }
        let entries = |located: String| {
            self.files
                .get(&located)
                .map_or_else(|| vec![FileEntry::on_disk(&located, path.span)], |entries| entries.to_vec())
        };
        Streams::of(self.locate(path).into_iter().flat_map(entries).map(FileEntry::into_stream))
            .map_or_else(unknown, Streams::condensed)
    }

    pub(crate) fn write(&mut self, path: &Word, content: &Streams, appends: bool, scope: &Scope) {
        let mut whole = if appends { self.content(path, scope) } else { Streams::one(Stream::default()) };
        whole.append(content);
        self.remember(path, FileEntry::holding(&whole.condensed()));
    }

    pub(crate) fn print(&mut self, printed: &Streams) {
        if self.output.is_some() {
            self.output.iter_mut().for_each(|output| output.append(printed));
        }
    }

    pub(crate) fn print_unknown(&mut self, span: Span) {
        if self.output.is_some() {
            self.print(&Streams::one(Stream::unknown(span)));
        }
    }
}

impl Flow<'_> {
    /// Enters a move, copy or link in the ledger, for the action that comes next. Paths are relative to the segment.
    pub(crate) fn add_arrival(&mut self, segment: usize, kind: Transfer, [from, to]: [&Word; 2], state: &mut State) {
        for cwd in self.trace.segments[segment].cwd.clone().iter() {
            let platform = self.this_machine.platform();
            let locate = |folder: &str, word: &Word| {
                Place::on(platform, &state.paths.join(folder, word.text()).replace(mark::UNSET_TEMP, ""))
            };
            let to = locate(cwd, to);
            // A relative link is read from the folder that holds it.
            let start = path::parent(to.marked()).filter(|_| kind == Transfer::Link).unwrap_or(cwd);
            let from = locate(start, from);
            state.earlier = state.earlier.with(self.trace.arrivals.len());
            self.trace.arrivals.push(Arrival { action: self.trace.actions.len(), kind, from, to });
        }
    }

    /// Whether a normal absolute path is sure to be a folder at this point.
    pub(crate) fn is_folder(&self, located: &str, state: &State, scope: &Scope) -> bool {
        if let Some(entries) = state.files.get(located) {
            return entries.iter().all(|entry| matches!(entry, FileEntry::Folder));
        }
        let is_gone = |folder: &str| {
            state.files.get(folder).is_some_and(|entries| entries.iter().any(|entry| matches!(entry, FileEntry::Gone)))
        };
        let world = self.world(scope);
        match mark::is_known(located).then(|| world.kind(located)).flatten() {
            _ if path::ancestors(located).any(is_gone) => false,
            Some(Kind::Symlink) => world.real_path(located).and_then(|real| world.kind(&real)) == Some(Kind::Folder),
            Some(kind) => kind == Kind::Folder,
            None => matches!(located, "/" | "/tmp" | "/var/tmp"),
        }
    }

    /// Each text that the streams may hold, as data.
    pub(crate) fn read_streams(&mut self, streams: &Streams, scope: &Scope) -> Step<Vec<Arc<Word>>> {
        let mut texts = Vec::new();
        for stream in streams.iter() {
            let read = |chunk: &Chunk| match chunk {
                Chunk::Text(text) => Arc::clone(text),
                // A secret's content would show in `explain`.
                Chunk::File(path) if places::is_secret(path.text()) => Arc::new(Word::unknown(path.span)),
                Chunk::File(path) => {
                    let text = self
                        .read_file(path, LARGEST_DATA_FILE + 1, scope)
                        .filter(|text| text.len() <= LARGEST_DATA_FILE);
                    Arc::new(text.map_or_else(|| Word::unknown(path.span), |text| self.add_source(path, &text)))
                }
            };
            let text = concatenate(stream.chunks().map(read).collect());
            self.spend_on(&text)?;
            texts.push(text);
        }
        Ok(texts)
    }

    /// Every line that standard input may hold, or none if nothing is fed in.
    pub(crate) fn input_lines(&mut self, scope: &Scope) -> Step<Vec<Word>> {
        let Some(stdin) = &scope.stdin else { return Ok(Vec::new()) };
        let mut lines = Vec::new();
        for text in self.read_streams(stdin, scope)? {
            for line in text.text().split(['\n', '\0']).filter(|line| !line.is_empty()) {
                self.spend(1)?;
                lines.push(text.sub(line));
            }
        }
        Ok(lines)
    }

    /// The start of a file on disk, at an absolute path.
    pub(crate) fn read_file(&self, path: &Word, limit: usize, scope: &Scope) -> Option<String> {
        self.world(scope).read(path.known()?, limit)
    }

    /// Makes a file's text a source of its own, so that findings can name its lines.
    pub(crate) fn add_source(&mut self, path: &Word, text: &str) -> Word {
        let shown = path::relative(path.text(), &self.request.cwd).unwrap_or(path.text());
        self.trace.sources.push(Source {
            text: text.into(),
            path: Some(shown.to_owned()),
            reached_from: Some(path.span),
        });
        Word::whole(self.trace.sources.len() - 1, text).without_marks()
    }
}
