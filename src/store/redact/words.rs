//! Splits any text into commands and words, roughly as a shell would. A list in JSON, YAML or a program's code comes
//! out as a command too. Nothing is an error.

use std::mem::take;
use std::ops::Range;

use crate::model::{Word, mark};

#[derive(Default)]
pub(crate) struct LooseCommand {
    /// Without their quotes.
    pub words: Vec<Word>,
    /// The files that it is redirected to.
    pub outputs: Vec<Word>,
    /// Heredocs and here-strings.
    pub inputs: Vec<Word>,
    pub is_piped_on: bool,
}

/// What the next word is.
#[derive(Clone, Copy, Default)]
enum Next {
    #[default]
    Argument,
    Output,
    Input,
    Delimiter,
}

#[derive(Default)]
struct Splitter {
    commands: Vec<LooseCommand>,
    command: LooseCommand,
    word: Option<Word>,
    next: Next,
    /// The heredocs that start on the next line: each one's command and delimiter.
    heredocs: Vec<(usize, String)>,
}

/// The text with a mark for each `$(…)`, `<(…)` and pair of backticks, and the code in those.
pub(crate) fn without_substitutions(text: &Word) -> (Word, Vec<Word>) {
    let (source, mut flat, mut codes) = (text.text(), Word::empty(text.span), Vec::new());
    let (mut copied, mut at) = (0, 0);
    while let Some(&byte) = source.as_bytes().get(at) {
        let code = match byte {
            b'$' | b'<' if source[at + 1..].starts_with('(') => match closing_parenthesis(source, at + 2) {
                Some(end) => Some(at + 2..end),
                None => break,
            },
            b'`' => closing_quote(source, at).map(|end| at + 1..end),
            _ => None,
        };
        if let Some(code) = code.filter(|code| !code.is_empty()) {
            flat.append_part(text, copied..at);
            flat.push(mark::UNKNOWN.encode_utf8(&mut [0; 4]), text.span_of(code.clone()));
            (at, copied) = (code.end, code.end + 1);
            codes.push(text.slice(code));
        }
        at += 1;
    }
    flat.append_part(text, copied..source.len());
    (flat, codes)
}

pub(crate) fn closing_parenthesis(text: &str, start: usize) -> Option<usize> {
    let mut depth = 1;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth == 0
    };
    text[start..].bytes().position(closes).map(|length| start + length)
}

/// Where the quote that opens at `start` closes, if that is on the same line.
pub(crate) fn closing_quote(text: &str, start: usize) -> Option<usize> {
    quote_end(text, start, Some(b'\n'))
}

/// The same, on any line.
pub(crate) fn closing_quote_below(text: &str, start: usize) -> Option<usize> {
    quote_end(text, start, None)
}

fn quote_end(text: &str, start: usize, limit: Option<u8>) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), start + 1);
    while let Some(&byte) = bytes.get(at).filter(|byte| Some(**byte) != limit) {
        if byte == bytes[start] {
            return Some(at);
        }
        at += 1 + usize::from(byte == b'\\' && bytes[start] == b'"');
    }
    None
}

pub(crate) fn line_end(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length)
}

pub(crate) fn split(text: &Word) -> Vec<LooseCommand> {
    let (mut splitter, mut at) = (Splitter::default(), 0);
    while at < text.text().len() {
        at = splitter.step(text, at);
    }
    splitter.end_command(false);
    joined_items(splitter.commands)
}

/// The one-word items of a YAML list are the words of one command.
fn joined_items(mut commands: Vec<LooseCommand>) -> Vec<LooseCommand> {
    let is_item = |command: &LooseCommand| matches!(&command.words[..], [dash, _] if dash.text() == "-");
    commands.dedup_by(|item, list| {
        let joins = is_item(item) && list.words.first().is_some_and(|first| first.text() == "-");
        if joins {
            list.words.extend(item.words.pop());
            list.inputs.append(&mut item.inputs);
        }
        joins
    });
    commands
}

impl Splitter {
    /// Reads what starts at `at`, and returns where that ends.
    fn step(&mut self, text: &Word, at: usize) -> usize {
        let (source, bytes) = (text.text(), text.text().as_bytes());
        let (before, next) = (bytes[..at].last().copied().unwrap_or(b' '), bytes.get(at + 1).copied().unwrap_or(b'\n'));
        let is_quote = |byte: u8| matches!(byte, b'"' | b'\'');
        match bytes[at] {
            b'\\' | b'`' | b'^' if matches!(next, b'\n' | b'\r') => return line_end(source, at) + 1,
            b'\\' if next.is_ascii_punctuation() || next == b' ' => return self.add_escaped(text, at),
            b'"' | b'\'' => {
                // An apostrophe in prose must not quote the lines below it.
                let closing = if before.is_ascii_alphanumeric() { closing_quote } else { closing_quote_below };
                let Some(end) = closing(source, at) else { return self.add(text, at..at + 1) };
                self.add_quoted(text, at + 1..end);
                return end + 1;
            }
            b'\n' => {
                self.end_word();
                if !self.command.words.is_empty() {
                    self.end_command(false);
                }
                return self.read_heredocs(text, at + 1);
            }
            b' ' | b'\t' | b'\r' | b'(' | b')' => self.end_word(),
            b'[' if self.word.is_none() || is_quote(next) => self.end_word(),
            b',' | b']' | b'}' if is_quote(before) || (bytes[at] == b',' && next.is_ascii_whitespace()) => {
                self.end_word()
            }
            b'#' if self.word.is_none() && next == b' ' => self.end_command(false),
            b'&' if before == b'>' || next == b'>' => self.end_word(),
            b';' | b'&' | b'|' => self.end_command(bytes[at] == b'|' && next != b'|' && before != b'|'),
            b'>' | b'<' => {
                let length = bytes[at..].iter().take_while(|byte| **byte == bytes[at]).count();
                self.word.take_if(|word| matches!(word.text(), "1" | "2"));
                self.end_word();
                self.next = match (bytes[at], length) {
                    (b'>', _) => Next::Output,
                    (_, 2) => Next::Delimiter,
                    (_, 3) => Next::Input,
                    _ => Next::Argument,
                };
                return at + length;
            }
            _ => {
                let is_plain =
                    |byte: &&u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-_./=:".contains(byte);
                return self.add(text, at..at + 1 + bytes[at + 1..].iter().take_while(is_plain).count());
            }
        }
        at + 1
    }

    fn add(&mut self, text: &Word, part: Range<usize>) -> usize {
        self.word.get_or_insert_default().append_part(text, part.clone());
        part.end
    }

    fn add_escaped(&mut self, text: &Word, backslash: usize) -> usize {
        let end = backslash + 2;
        self.word.get_or_insert_default().push(&text.text()[backslash + 1..end], text.span_of(backslash..end));
        end
    }

    fn add_quoted(&mut self, text: &Word, inside: Range<usize>) {
        let (bytes, mut at) = (text.text().as_bytes(), inside.start);
        let is_escape = |at: &usize| bytes[*at] == b'\\' && b"\"\\$`".contains(&bytes[at + 1]);
        while let Some(backslash) = (at..inside.end).find(is_escape).filter(|_| bytes[inside.end] == b'"') {
            self.add(text, at..backslash);
            at = self.add_escaped(text, backslash);
        }
        self.add(text, at..inside.end);
    }

    fn end_word(&mut self) {
        let Some(word) = self.word.take() else { return };
        match take(&mut self.next) {
            Next::Argument => self.command.words.push(word),
            Next::Output => self.command.outputs.push(word),
            Next::Input => self.command.inputs.push(word),
            Next::Delimiter => {
                self.heredocs.push((self.commands.len(), word.text().trim_start_matches('-').to_owned()));
            }
        }
    }

    fn end_command(&mut self, is_piped_on: bool) {
        self.end_word();
        self.next = Next::Argument;
        self.commands.push(LooseCommand { is_piped_on, ..take(&mut self.command) });
    }

    fn read_heredocs(&mut self, text: &Word, mut at: usize) -> usize {
        let source = text.text();
        for (command, delimiter) in take(&mut self.heredocs) {
            let rest = source.get(at..).unwrap_or_default();
            let body: usize =
                rest.split_inclusive('\n').take_while(|line| line.trim() != delimiter).map(str::len).sum();
            self.commands.get_mut(command).unwrap_or(&mut self.command).inputs.push(text.slice(at..at + body));
            at = line_end(source, source.len().min(at + body)) + 1;
        }
        at
    }
}
