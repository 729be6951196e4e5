//! SQL text to tokens, by one dialect's rules for quotes and comments.

use crate::embedded::quoted_len;
use crate::model::mark;
use crate::packs::schema::{ClientCommand, Dialect};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A keyword, number or bare name.
    Word,
    QuotedName,
    Text,
    Punctuation,
    /// What ends a statement.
    Delimiter,
    /// One of the client's own commands, if dcg knows it. `inner` is the rest of its line.
    Command(Option<ClientCommand>),
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The text without its quotes.
    pub inner: &'a str,
    pub starts_line: bool,
}

pub(crate) struct Tokens<'a> {
    rest: &'a str,
    dialect: &'a Dialect,
    pub delimiter: &'a str,
    starts_line: bool,
    starts_statement: bool,
}

impl Token<'_> {
    /// Whether it is one of these keywords or signs, which are separated by spaces.
    pub(crate) fn is(&self, words: &str) -> bool {
        let (text, words) = (self.text.as_bytes(), words.as_bytes());
        // This runs several times for each token of a dump, and most of those are not in the list at all.
        matches!(self.kind, Kind::Word | Kind::Punctuation)
            && text.first().is_some_and(|first| words.contains(&first.to_ascii_lowercase()))
            && words.split(|&byte| byte == b' ').any(|word| text.eq_ignore_ascii_case(word))
    }
}

impl<'a> Tokens<'a> {
    pub(crate) fn new(text: &'a str, dialect: &'a Dialect) -> Self {
        Self { rest: text, dialect, delimiter: ";", starts_line: true, starts_statement: true }
    }

    /// Passes over the rows that follow `COPY … FROM stdin`.
    pub(crate) fn skip_rows(&mut self) {
        self.rest = self.rest.split_once("\n\\.").map_or("", |(_, after)| after);
    }

    fn skip_blanks(&mut self) {
        loop {
            let text = self.rest.trim_start_matches(|blank: char| blank.is_whitespace() || blank == '\u{FEFF}');
            self.starts_line |= self.rest[..self.rest.len() - text.len()].contains('\n');
            self.rest = if self.dialect.line_comments.iter().any(|opener| text.starts_with(opener)) {
                &text[text.find('\n').unwrap_or(text.len())..]
            } else if self.dialect.running_comments && text.starts_with("/*!") {
                text[3..].trim_start_matches(|digit: char| digit.is_ascii_digit())
            } else if self.dialect.running_comments && text.starts_with("*/") {
                &text[2..]
            } else if text.starts_with("/*") {
                after_comment(text, self.dialect.nested_comments)
            } else {
                self.rest = text;
                return;
            };
        }
    }

    /// The command, the length of its name, and the length of the whole.
    fn command(&self) -> Option<(Option<ClientCommand>, usize, usize)> {
        let anywhere = self.rest.starts_with('\\');
        if !anywhere && !self.starts_line && !self.starts_statement {
            return None;
        }
        let name =
            if self.rest.starts_with("\\!") { "\\!" } else { self.rest.split([' ', '\t', '\r', '\n', ';']).next()? };
        let known = self
            .dialect
            .commands
            .iter()
            .find(|(names, _)| names.split(' ').any(|known| known.eq_ignore_ascii_case(name)));
        let known = known.map(|(_, command)| *command);
        let opens = self.starts_statement && (known.is_some() || name.starts_with(['.', '!']));
        if !anywhere && !opens && known != Some(ClientCommand::Send) {
            return None;
        }
        let line = self.rest.split('\n').next()?;
        let end = match known {
            Some(ClientCommand::Shell | ClientCommand::Delimiter) => None,
            _ => line[name.len()..].find("\\\\").or_else(|| line[name.len()..].find(';')),
        };
        let end = end
            .map_or(line.len(), |end| name.len() + end + usize::from(line[name.len() + end..].starts_with('\\')) * 2);
        Some((known, name.len(), end))
    }

    /// The kind, the length of the opening quote, the closing quote, and whether backslashes escape.
    fn quote(&self) -> Option<(Kind, usize, &'a str, bool)> {
        let (text, dialect) = (self.rest, self.dialect);
        let escapes = dialect.backslash_escapes;
        Some(match text.as_bytes() {
            [b'\'', b'\'', b'\'', ..] | [b'"', b'"', b'"', ..] if dialect.triple_quotes => {
                (Kind::Text, 3, &text[..3], escapes)
            }
            [b'\'', ..] => (Kind::Text, 1, "'", escapes),
            [b'E' | b'e', b'\'', ..] if dialect.dollar_quotes => (Kind::Text, 2, "'", true),
            [b'"', ..] => (Kind::QuotedName, 1, "\"", escapes),
            [b'`', ..] => (Kind::QuotedName, 1, "`", false),
            [b'[', ..] if dialect.bracket_names => (Kind::QuotedName, 1, "]", false),
            [b'$', second, ..] if dialect.dollar_quotes && !second.is_ascii_digit() => {
                let tag_len = text[1..].find(|character: char| !character.is_alphanumeric() && character != '_')?;
                let tag = text.get(..tag_len + 2).filter(|tag| tag.ends_with('$'))?;
                (Kind::Text, tag.len(), tag, false)
            }
            _ => return None,
        })
    }

    /// The next token's kind, length and inner text.
    fn measure(&self) -> (Kind, usize, &'a str) {
        let text = self.rest;
        if text.starts_with(self.delimiter) {
            return (Kind::Delimiter, self.delimiter.len(), "");
        }
        if let Some((command, name_len, len)) = self.command() {
            return (Kind::Command(command), len, text[name_len..len].trim_end_matches('\\').trim());
        }
        if let Some((kind, open_len, close, escapes)) = self.quote() {
            let mut len = open_len - close.len();
            loop {
                let (part, closed) = quoted_len(&text[len..], close, escapes);
                len += part;
                // A doubled quote is part of the text.
                if !closed || close.len() > 1 || !text[len..].starts_with(close) {
                    return (kind, len, &text[open_len..len - if closed { close.len() } else { 0 }]);
                }
            }
        }
        let in_word =
            |character: char| character.is_alphanumeric() || "_#@".contains(character) || mark::is_mark(character);
        match text.find(|character| !in_word(character)).unwrap_or(text.len()) {
            0 => (Kind::Punctuation, text.ceil_char_boundary(1), ""),
            len => (Kind::Word, len, &text[..len]),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_blanks();
        if self.rest.is_empty() {
            return None;
        }
        let (kind, len, inner) = self.measure();
        let token = Token { kind, text: &self.rest[..len], inner, starts_line: self.starts_line };
        self.rest = &self.rest[len..];
        self.starts_line = false;
        self.starts_statement = match kind {
            Kind::Delimiter | Kind::Command(Some(ClientCommand::Send | ClientCommand::SendResults)) => true,
            Kind::Command(_) => self.starts_statement,
            _ => false,
        };
        Some(token)
    }
}

fn after_comment(text: &str, nests: bool) -> &str {
    let (mut depth, mut at) = (1, 2);
    while at < text.len() && depth > 0 {
        match &text.as_bytes()[at..] {
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            [b'/', b'*', ..] if nests => (depth, at) = (depth + 1, at + 2),
            _ => at += 1,
        }
    }
    &text[at..]
}
