//! Words: quotes, escapes, backticks, process substitutions and the tilde.

use std::ops::Range;
use std::rc::Rc;

use super::scanner::{Closer, Scanner, Scanning, ends_word, name_len};
use super::{braces, zsh};
use crate::model::{self, Span};
use crate::syntax::tree::{Part, Script, Word};

/// Where text stands, which decides what ends it and which characters are special in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Context {
    Bare,
    /// As `Bare`, where braces and wildcards are expanded.
    Argument,
    DoubleQuotes,
    /// An unquoted heredoc's body, or arithmetic.
    Expandable,
    /// The operand of `${name…}`, up to `}` or `stop`.
    Operand {
        quoted: bool,
        stop: u8,
    },
    /// Inside the parentheses of an extended glob.
    Pattern,
}

impl Context {
    pub(crate) fn is_quoted(self) -> bool {
        matches!(self, Self::DoubleQuotes | Self::Expandable | Self::Operand { quoted: true, .. })
    }

    fn is_bare(self) -> bool {
        matches!(self, Self::Bare | Self::Argument)
    }

    fn ends_at(self, byte: u8) -> bool {
        match self {
            Self::Bare | Self::Argument => ends_word(byte),
            Self::DoubleQuotes => byte == b'"',
            Self::Expandable => false,
            Self::Operand { stop, .. } => byte == b'}' || byte == stop,
            Self::Pattern => matches!(byte, b'(' | b')'),
        }
    }

    fn is_special(self, byte: u8) -> bool {
        match byte {
            b'\\' | b'$' | b'`' => true,
            b'"' => self != Self::Expandable,
            b'\'' => !self.is_quoted(),
            _ => self.ends_at(byte),
        }
    }

    fn escapes(self, character: char) -> bool {
        match self {
            Self::Expandable => matches!(character, '$' | '`' | '\\'),
            Self::DoubleQuotes => matches!(character, '$' | '`' | '\\' | '"'),
            Self::Operand { quoted: true, .. } => matches!(character, '$' | '`' | '\\' | '"' | '}'),
            _ => true,
        }
    }
}

impl Scanner<'_> {
    /// A word that brace expansion leaves alone.
    pub(crate) fn word(&mut self) -> Scanning<Word> {
        Ok(expand_tilde(self.text_in(Context::Bare)?, Tilde::AtStart))
    }

    /// Adds the words that brace expansion makes of the next one.
    pub(crate) fn expanded_word(&mut self, words: &mut Vec<Word>) -> Scanning<()> {
        let spent_before = self.report.brace_bytes;
        let mut word = self.text_in(Context::Argument)?;
        if self.is_zsh() {
            zsh::equals_command(&mut word);
        }
        if !braces::may_expand(&word) {
            words.push(expand_tilde(word, Tilde::AlsoAfterName));
            return Ok(());
        }
        let nested_bytes = self.report.brace_bytes - spent_before;
        let expanded = braces::expand(word, nested_bytes, &mut self.report.brace_bytes)?;
        words.extend(expanded.into_iter().map(|word| expand_tilde(word, Tilde::AlsoAfterName)));
        Ok(())
    }

    /// Text in which only `$`, backticks and backslashes are special.
    pub(crate) fn expandable_text(&mut self, text: &model::Word) -> Scanning<Word> {
        self.scan_apart(text, |inner| inner.text_in(Context::Expandable))
    }

    pub(crate) fn text_in(&mut self, context: Context) -> Scanning<Word> {
        let (start, mut parts) = (self.at, Vec::with_capacity(1));
        self.parts(context, &mut parts)?;
        Ok(Word { parts, span: self.span_from(start) })
    }

    pub(crate) fn at_process_substitution(&self) -> bool {
        self.rest().starts_with("<(") || self.rest().starts_with(">(")
    }

    /// In zsh every parenthesis in a word is part of a pattern, but for the `()` of a function.
    pub(crate) fn at_glob_group(&self) -> bool {
        self.is_zsh()
            && self.rest().strip_prefix('(').is_some_and(|inside| !inside.trim_start_matches(' ').starts_with(')'))
    }

    pub(crate) fn at_number_range(&self) -> Option<usize> {
        zsh::number_range_len(self.rest()).filter(|_| self.is_zsh())
    }

    /// In zsh a `}` at the end of a word closes a block, unless the word has opened it.
    fn ends_with_closing_brace(&self, word: Range<usize>) -> bool {
        let (written, after) = (&self.code.text()[word.clone()], &self.code.text()[word.end..]);
        self.is_zsh()
            && written.ends_with('}')
            && after.bytes().next().is_none_or(ends_word)
            && written.matches('}').count() > written.matches('{').count()
    }

    fn parts(&mut self, context: Context, parts: &mut Vec<Part>) -> Scanning<()> {
        let word_start = self.at;
        while let Some(byte) = self.peek() {
            let start = self.at;
            match byte {
                b'<' if context.is_bare()
                    && let Some(length) = self.at_number_range() =>
                {
                    self.at += length;
                    parts.push(Part::Text { text: model::Word::new("[0-9]*", self.span_from(start)), quoted: false });
                }
                b'<' | b'>' | b'='
                    if context.is_bare()
                        && self.rest()[1..].starts_with('(')
                        && (byte != b'=' || (self.is_zsh() && start == word_start)) =>
                {
                    self.at += 2;
                    let script = self.substitution()?;
                    parts.push(Part::Process { script, reads: byte == b'>', span: self.span_from(start) });
                }
                b'(' if context == Context::Pattern => drop(self.extended_glob(parts)?),
                b'(' if context.is_bare() && self.at_glob_group() => self.glob_group(context, parts)?,
                b'(' if context.is_bare()
                    && !self.is_zsh()
                    && let Some(operator) = take_glob_operator(parts) =>
                {
                    let mut inside = Vec::new();
                    let span = self.extended_glob(&mut inside)?;
                    // `!(keep)` takes nearly everything, as `*` does; the others take some unknown part.
                    let plain = inside.iter().all(|part| matches!(part, Part::Text { .. }));
                    parts.push(match operator {
                        '!' if plain => Part::Text { text: model::Word::new("*", span), quoted: false },
                        _ => Part::Opaque(Word { parts: inside, span }),
                    });
                }
                _ if context.ends_at(byte) => break,
                b'\\' => self.escape(context, parts),
                b'$' => self.dollar(context, parts)?,
                b'`' => self.backticks(context, parts)?,
                b'\'' if context.is_special(byte) => self.single_quotes(parts),
                b'"' if context.is_special(byte) => self.double_quotes(parts)?,
                _ => {
                    let end = start + self.rest().bytes().take_while(|&byte| !context.is_special(byte)).count();
                    if context.is_bare() && self.ends_with_closing_brace(word_start..end) {
                        self.at = end - 1;
                        if start < self.at {
                            self.add_text(parts, start..self.at, false);
                        }
                        break;
                    }
                    self.add_text(parts, start..end, context.is_quoted());
                    if context == Context::Expandable { self.skip_data(end)? } else { self.at = end }
                }
            }
            self.count_code()?;
        }
        Ok(())
    }

    pub(crate) fn add_text(&self, parts: &mut Vec<Part>, range: Range<usize>, is_quoted: bool) {
        match parts.last_mut() {
            Some(Part::Text { text, quoted }) if *quoted == is_quoted => text.append_part(self.code, range),
            _ => parts.push(Part::Text { text: self.code.slice(range), quoted: is_quoted }),
        }
    }

    fn escape(&mut self, context: Context, parts: &mut Vec<Part>) {
        let escaped = self.rest()[1..].chars().next().filter(|&next| context.escapes(next));
        let range = escaped.map_or(self.at..self.at + 1, |next| self.at + 1..self.at + 1 + next.len_utf8());
        self.at = range.end;
        self.add_text(parts, range, true);
    }

    fn single_quotes(&mut self, parts: &mut Vec<Part>) {
        let inside = self.at + 1;
        let length = self.rest()[1..].find('\'');
        if length.is_none() {
            self.note_unclosed(inside);
        }
        self.at = length.map_or(self.code.text().len(), |length| inside + length);
        self.add_text(parts, inside..self.at, true);
        self.eat("'");
    }

    pub(crate) fn double_quotes(&mut self, parts: &mut Vec<Part>) -> Scanning<()> {
        self.at += 1;
        let inside = self.at;
        if self.peek() == Some(b'"') {
            self.add_text(parts, inside..inside, true);
        }
        self.parts(Context::DoubleQuotes, parts)?;
        if !self.eat("\"") {
            self.note_unclosed(inside);
        }
        Ok(())
    }

    /// The script after `$(`, `<(` or `>(`. Heredocs of the line around it wait until it ends.
    pub(crate) fn substitution(&mut self) -> Scanning<Rc<Script>> {
        let mut waiting = std::mem::take(&mut self.heredocs);
        let script = self.deeper(|inner| inner.script(Closer::Parenthesis))?;
        waiting.append(&mut self.heredocs);
        self.heredocs = waiting;
        Ok(Rc::new(script))
    }

    /// Backticks hold a script with one level of backslashes to remove.
    fn backticks(&mut self, context: Context, parts: &mut Vec<Part>) -> Scanning<()> {
        let (start, bytes) = (self.at, self.code.text().as_bytes());
        let (mut inside, mut copied, mut end) = (model::Word::default(), start + 1, start + 1);
        while end < bytes.len() && bytes[end] != b'`' {
            let next = bytes.get(end + 1).filter(|_| bytes[end] == b'\\');
            if matches!(next, Some(b'$' | b'`' | b'\\')) || (next == Some(&b'"') && context == Context::DoubleQuotes) {
                inside.append_part(self.code, copied..end);
                end += 1;
                copied = end;
            }
            end += 1;
        }
        inside.append_part(self.code, copied..end);
        inside.span = self.span(start..end);
        self.skip_data(end)?;
        let closed = self.eat("`");
        if !closed {
            self.note_error();
        }
        // In a heredoc, a stray backtick only makes the expansion fail.
        if closed || context != Context::Expandable {
            let script = Rc::new(self.scan_apart(&inside, |inner| inner.script(Closer::End))?);
            parts.push(Part::Substitution { script, quoted: context.is_quoted(), span: self.span_from(start) });
        }
        Ok(())
    }

    pub(crate) fn extended_glob(&mut self, parts: &mut Vec<Part>) -> Scanning<Span> {
        let start = self.at;
        self.at += 1;
        self.deeper(|inner| inner.parts(Context::Pattern, parts))?;
        if !self.eat(")") {
            self.note_unclosed(start + 1);
        }
        Ok(self.span_from(start))
    }
}

/// Removes the `@` of `@(…)` and its kin from the end of a word.
fn take_glob_operator(parts: &mut [Part]) -> Option<char> {
    let Some(Part::Text { text, quoted: false }) = parts.last_mut() else { return None };
    let operator = text.text().chars().next_back().filter(|last| "?*+@!".contains(*last))?;
    text.truncate(text.text().len() - 1);
    Some(operator)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tilde {
    AtStart,
    /// As in `dd of=~/disk`.
    AlsoAfterName,
}

pub(crate) fn expand_tilde(mut word: Word, place: Tilde) -> Word {
    let Some(Part::Text { text, quoted: false }) = word.parts.first() else { return word };
    if !text.text().as_bytes().contains(&b'~') {
        return word;
    }
    let name = name_len(text.text());
    let tilde =
        if place == Tilde::AlsoAfterName && name > 0 && text.text()[name..].starts_with('=') { name + 1 } else { 0 };
    let Some(after) = text.text()[tilde..].strip_prefix('~') else { return word };
    let Some(user_len) = after.find('/').or((word.parts.len() == 1).then_some(after.len())) else { return word };
    let end = tilde + 1 + user_len;
    let span = text.span_of(tilde..end);
    let literal = |path: &str| Part::Text { text: model::Word::new(path, span), quoted: true };
    let home = match &after[..user_len] {
        "" => Part::Home(span),
        "+" => literal("."),
        "-" => Part::Opaque(Word { parts: Vec::new(), span }),
        "root" => literal("/root"),
        user if name_len(user) > 0 => literal(&format!("/home/{user}")),
        _ => return word,
    };
    let piece =
        |range: Range<usize>| (!range.is_empty()).then(|| Part::Text { text: text.slice(range), quoted: false });
    let replacement: Vec<Part> =
        [piece(0..tilde), Some(home), piece(end..text.text().len())].into_iter().flatten().collect();
    word.parts.splice(..1, replacement);
    word
}
