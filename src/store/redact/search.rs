//! The walk through a text and the texts that are quoted in it, which collects where secrets were written.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::names::{assigned, is_listed, leading_name, names_secret};
use super::words::{self, LooseCommand};
use crate::model::{Span, Word, mark};
use crate::packs::names::{MentionsList, RedactionList};

/// Below this many levels of quoting, a text is no longer split into commands.
const DEEPEST: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// In `NAME=a b`, the `b` is a command.
    Script,
    /// There it is part of the value.
    Data,
}

#[derive(Clone, Default)]
pub(crate) struct Found {
    /// Where the secrets were written.
    pub spans: Vec<Span>,
    /// The secrets as programs get them.
    pub values: HashSet<String>,
}

#[derive(Default)]
pub(crate) struct Search {
    found: Found,
    /// The variables that stand where a secret belongs.
    variables: Vec<String>,
    assignments: HashMap<String, Vec<Word>>,
    /// The code that each mark stands for.
    substitutions: HashMap<Span, Word>,
    depth: usize,
    /// In a heredoc or a quoted argument, a line that starts with an unknown word is seldom a command.
    pub is_in_prose: bool,
}

/// The [merged](super::merged) ranges of the secrets in a text.
pub(crate) fn ranges(text: &str) -> Vec<Range<usize>> {
    let mut search = Search::default();
    search.text(&Word::whole(0, text).without_marks(), Kind::Script);
    super::merged(search.finish().spans.into_iter().map(|span| span.start..span.end).collect())
}

impl Search {
    pub(crate) fn finish(mut self) -> Found {
        while let Some(name) = self.variables.pop() {
            self.assignments.remove(&name).into_iter().flatten().for_each(|value| self.hide(&value));
        }
        self.found
    }

    pub(crate) fn text(&mut self, text: &Word, kind: Kind) {
        if self.depth >= DEEPEST {
            return self.flat(text, kind);
        }
        self.depth += 1;
        let (flat, codes) = words::without_substitutions(text);
        for code in codes {
            self.text(&code, Kind::Script);
            self.substitutions.insert(code.span, code);
        }
        self.flat(&flat, kind);
        for pipeline in words::split(&flat).chunk_by(|command, _| command.is_piped_on) {
            self.pipeline(pipeline, flat.text().len());
        }
        self.depth -= 1;
    }

    /// `whole` is the length of the text that it stands in. A word that long has been read already.
    fn pipeline(&mut self, pipeline: &[LooseCommand], whole: usize) {
        for (index, command) in pipeline.iter().enumerate() {
            let takes_stdin = self.arguments(&command.words);
            self.input(&pipeline[index.saturating_sub(DEEPEST)..=index], takes_stdin);
            let mut previous = "";
            for word in command.words.iter().chain(&command.outputs).filter(|word| word.text().len() < whole) {
                self.word(word, previous);
                previous = word.text();
            }
            let is_settings = |word: &Word| is_listed(RedactionList::SettingsFiles, word.text());
            for input in &command.inputs {
                let is_data = command.outputs.iter().chain(command.words.last()).any(is_settings);
                self.quoted(
                    input,
                    if is_data { Kind::Data } else { Kind::Script },
                    !command.has(RedactionList::Shells),
                );
            }
        }
    }

    pub(crate) fn word(&mut self, word: &Word, previous: &str) {
        let text = word.text();
        if let Some(name) = assigned(text).filter(|name| !name.starts_with('-')) {
            self.assignments.entry(name.to_owned()).or_default().push(word.sub(&text[name.len() + 1..]));
        }
        let is_text = text.bytes().any(|byte| matches!(byte, b' ' | b'\t' | b'\n' | b'"' | b'\''));
        if is_text && !MentionsList::ProseOptions.holds(previous) {
            let is_script = is_listed(RedactionList::BeforeScripts, previous);
            self.quoted(word, if is_script { Kind::Script } else { Kind::Data }, !is_script);
        } else if word.piece_count() > 1 || text.bytes().any(|byte| matches!(byte, b'=' | b':' | b'>')) {
            self.flat(word, Kind::Data);
        }
    }

    fn quoted(&mut self, text: &Word, kind: Kind, is_prose: bool) {
        let outer = std::mem::replace(&mut self.is_in_prose, is_prose);
        self.text(text, kind);
        self.is_in_prose = outer;
    }

    fn flat(&mut self, text: &Word, kind: Kind) {
        self.forms(text, kind);
        self.shapes(text);
    }

    /// Hides a value, unless it only says where the secret comes from. Code in it stays.
    pub(crate) fn hide(&mut self, value: &Word) {
        let text = value.text();
        let variables = text.split('$').skip(1).map(|rest| leading_name(rest.trim_start_matches('{')));
        self.variables.extend(variables.map(str::to_owned));
        if is_reference(text) || is_listed(RedactionList::NoSecrets, text.trim()) {
            return;
        }
        self.found.values.extend(text.split(mark::is_mark).map(str::to_owned));
        for (at, character) in text.char_indices() {
            let span = value.span_of(at..at + character.len_utf8());
            match self.found.spans.last_mut() {
                _ if character == mark::UNKNOWN => self.hide_output_of(span),
                Some(last) if (last.source, last.end) == (span.source, span.start) => last.end = span.end,
                _ => self.found.spans.push(span),
            }
        }
    }

    pub(crate) fn hide_part(&mut self, text: &Word, part: Range<usize>) {
        if !part.is_empty() {
            self.hide(&text.slice(part));
        }
    }

    fn hide_output_of(&mut self, substitution: Span) {
        if let Some(code) = self.substitutions.remove(&substitution) {
            let commands = words::split(&words::without_substitutions(&code).0);
            commands.iter().take(1).flat_map(LooseCommand::printed).for_each(|word| self.hide(word));
        }
    }
}

/// `$NAME`, `${name}`, `%NAME%` or a template's `{{ name }}`. A password may start with a dollar too.
fn is_reference(text: &str) -> bool {
    let is_name =
        |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    let between = |open: &str, close: char| text.strip_prefix(open)?.strip_suffix(close);
    let is_variable = |name: &str| {
        let is_capital = |byte: u8| byte.is_ascii_uppercase() || byte == b'_';
        is_name(name) && (name.len() <= 2 || name.bytes().all(is_capital) || name.contains('_') || names_secret(name))
    };
    is_listed(RedactionList::References, text)
        || between("${", '}').is_some_and(|inner| is_name(inner.split(":?").next().unwrap_or_default()))
        || between("%", '%').is_some_and(is_name)
        || text.strip_prefix('$').is_some_and(|name| is_variable(name.trim_start_matches('$')))
}
