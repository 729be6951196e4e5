//! Most of a project's scripts source the same few files, so a scan parses each once on a thread.
//!
//! A tree's spans name its source by index, so a library has the same index in every trace.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use crate::flow::{Flow, Step};
use crate::model::{Language, Source, Word, path};
use crate::syntax::tree::Parsed;

const MOST_LIBRARIES: usize = 256;
const MOST_BYTES: usize = 512 << 10;

#[derive(Clone)]
struct SourcedFile {
    path: String,
    text: Arc<str>,
    language: Language,
    parsed: Rc<Parsed>,
}

thread_local! {
    /// The first is source 1.
    static LIBRARIES: RefCell<Vec<SourcedFile>> = const { RefCell::new(Vec::new()) };
}

impl Flow<'_> {
    /// Makes the file a source of the trace, and gives its tree.
    pub(super) fn parsed_library(&mut self, file: &Word, text: &str, language: Language) -> Step<Rc<Parsed>> {
        let shown = path::relative(file.text(), &self.request.cwd).unwrap_or(file.text());
        let is_it =
            |library: &SourcedFile| library.path == shown && library.language == language && &*library.text == text;
        let (index, known) = LIBRARIES.with_borrow_mut(|libraries| {
            let bytes: usize = libraries.iter().map(|library| library.text.len()).sum();
            if self.trace.sources.len() == 1 && (libraries.len() > MOST_LIBRARIES || bytes > MOST_BYTES) {
                libraries.clear();
            }
            let at = libraries.iter().position(is_it).unwrap_or(libraries.len());
            (at + 1, libraries.get(at).cloned())
        });
        let sources = &mut self.trace.sources;
        if sources.len() <= index {
            sources.resize(index + 1, Source { text: Arc::default(), path: None, reached_from: None });
        }
        if sources[index].path.as_ref().is_some_and(|other| other != shown) {
            let code = self.add_source(file, text).with_unix_line_ends();
            return self.parse(&code, language).map(Rc::new);
        }
        let text = known.as_ref().map_or_else(|| text.into(), |library| Arc::clone(&library.text));
        if sources[index].path.is_none() {
            sources[index] = Source { text: text.clone(), path: Some(shown.to_owned()), reached_from: Some(file.span) };
        }
        if let Some(library) = known {
            return Ok(library.parsed);
        }
        let parsed = Rc::new(self.parse(&Word::whole(index, &text).without_marks().with_unix_line_ends(), language)?);
        let library = SourcedFile { path: shown.to_owned(), text, language, parsed: Rc::clone(&parsed) };
        LIBRARIES.with_borrow_mut(|libraries| libraries.push(library));
        Ok(parsed)
    }
}
