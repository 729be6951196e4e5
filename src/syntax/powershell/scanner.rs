//! Text to tokens, with brackets and strings nested.

use std::ops::Range;

use super::tokens::{Token, TokenKind};
use crate::model::{self, Limits, Unfinished};
use crate::syntax::tree::Parsed;
use crate::syntax::windows::{redirection_len, split_arguments};

// PowerShell takes typographic quotes and dashes for plain ones.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];
const DOUBLE_QUOTES: [char; 4] = ['"', '“', '”', '„'];
const DASHES: [char; 3] = ['–', '—', '―'];

type Scanned<T> = Result<T, Unfinished>;

struct Scanner<'a> {
    code: &'a model::Word,
    at: usize,
    depth: usize,
    /// Bytes inside `@' … '@`, which are data.
    data_bytes: usize,
    limits: &'a Limits,
    report: &'a mut Parsed,
}

pub(crate) fn scan(code: &model::Word, limits: &Limits, report: &mut Parsed) -> Scanned<Vec<Token>> {
    Scanner { code, at: 0, depth: 0, data_bytes: 0, limits, report }.tokens(None)
}

fn is_blank(character: char) -> bool {
    (character.is_whitespace() && !matches!(character, '\n' | '\r')) || character == '\u{FEFF}'
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn starts_expansion(text: &str) -> bool {
    text.strip_prefix('$')
        .is_some_and(|rest| rest.starts_with(is_name_character) || rest.starts_with(['{', '(', '?', '$', '^']))
}

fn starts_continuation(text: &str) -> bool {
    text.starts_with("`\n") || text.starts_with("`\r")
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.code.text()[self.at..]
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    fn eat_one_of(&mut self, characters: &[char]) -> bool {
        let found = self.rest().chars().next().filter(|next| characters.contains(next));
        self.at += found.map_or(0, char::len_utf8);
        found.is_some()
    }

    fn take(&mut self, length: usize) -> model::Word {
        self.at += length;
        self.code.slice(self.at - length..self.at)
    }

    fn take_line(&mut self) -> model::Word {
        self.take(self.rest().find(['\n', '\r']).unwrap_or(self.rest().len()))
    }

    fn token(&self, kind: TokenKind, range: Range<usize>, attached: bool) -> Token {
        Token { kind, span: self.code.span_of(range), attached }
    }

    fn check_size(&self) -> Scanned<()> {
        let limit = self.limits.code_bytes;
        if self.at - self.data_bytes > limit { Err(Unfinished::Limit { limit, what: "bytes of code" }) } else { Ok(()) }
    }

    /// Notes that a string or comment that starts at `start` never ends.
    fn unterminated(&mut self, start: usize) {
        self.at = self.code.text().len();
        self.report.has_errors = true;
        self.report.unread.push(self.code.slice(start..self.at));
    }

    fn tokens(&mut self, closer: Option<char>) -> Scanned<Vec<Token>> {
        if self.depth == self.limits.depth {
            return Err(Unfinished::Limit { limit: self.limits.depth, what: "levels of nesting" });
        }
        self.depth += 1;
        let mut tokens = Vec::new();
        loop {
            let before = self.at;
            self.skip_blanks_and_comments();
            self.check_size()?;
            let start = self.at;
            if self.rest().is_empty() {
                self.report.has_errors |= closer.is_some();
                break;
            } else if self.eat_one_of(closer.as_slice()) {
                break;
            } else if start > before && self.eat("--% ") {
                let line = self.take(self.rest().find(['\n', '\r', '|']).unwrap_or(self.rest().len()));
                let verbatim =
                    |word: model::Word| Token { span: word.span, kind: TokenKind::Text(word), attached: false };
                tokens.extend(split_arguments(&line).into_iter().map(verbatim));
            } else {
                let kind = self.kind()?;
                tokens.push(self.token(kind, start..self.at, start == before));
            }
        }
        self.depth -= 1;
        Ok(tokens)
    }

    fn skip_blanks_and_comments(&mut self) {
        loop {
            self.at = self.code.text().len() - self.rest().trim_start_matches(is_blank).len();
            if self.rest().starts_with('#') {
                let comment = self.take_line();
                self.report.comments.push(comment);
            } else if let Some(inside) = self.rest().strip_prefix("<#") {
                let Some(length) = inside.find("#>") else { return self.unterminated(self.at) };
                let comment = self.take(length + "<##>".len());
                self.report.comments.push(comment);
            } else if !(self.eat("`\r\n") || self.eat("`\n") || self.eat("`\r")) {
                return;
            }
        }
    }

    fn kind(&mut self) -> Scanned<TokenKind> {
        let start = self.at;
        Ok(if let Some(length) = redirection_len(self.rest()) {
            TokenKind::Redirection(self.take(length))
        } else if let Some(punctuation) = self.punctuation() {
            punctuation
        } else if self.eat("(") {
            TokenKind::Parentheses(self.tokens(Some(')'))?)
        } else if self.eat("@(") {
            TokenKind::Array(self.tokens(Some(')'))?)
        } else if self.eat("@{") {
            TokenKind::Table(self.tokens(Some('}'))?)
        } else if self.eat("{") {
            let tokens = self.tokens(Some('}'))?;
            let inside = &self.code.text()[start + 1..self.at];
            TokenKind::Block(tokens, self.code.sub(inside.strip_suffix('}').unwrap_or(inside)))
        } else if let Some(string) = self.here_string()? {
            string
        } else if self.eat_one_of(&SINGLE_QUOTES) {
            self.verbatim_string(start)
        } else if self.eat_one_of(&DOUBLE_QUOTES) {
            self.expandable_string(start, None)?
        } else if starts_expansion(self.rest()) {
            self.expansion()?
        } else if let Some(name) = self.splat() {
            TokenKind::Splat(name)
        } else {
            TokenKind::Bare(self.bare())
        })
    }

    fn punctuation(&mut self) -> Option<TokenKind> {
        let (kind, length) = match self.rest().as_bytes() {
            [b'&', b'&', ..] => (TokenKind::And, 2),
            [b'|', b'|', ..] => (TokenKind::Or, 2),
            [b'\r', b'\n', ..] => (TokenKind::Newline, 2),
            [b'\r' | b'\n', ..] => (TokenKind::Newline, 1),
            [b'&', ..] => (TokenKind::Ampersand, 1),
            [b'|', ..] => (TokenKind::Pipe, 1),
            [b',', ..] => (TokenKind::Comma, 1),
            [b';', ..] => (TokenKind::Semicolon, 1),
            [b'=', ..] => return Some(TokenKind::Bare(self.take(1))),
            [b')' | b'}', ..] => {
                self.report.has_errors = true;
                (TokenKind::Semicolon, 1)
            }
            _ => return None,
        };
        self.at += length;
        Some(kind)
    }

    fn splat(&mut self) -> Option<String> {
        let rest = self.rest().strip_prefix('@')?;
        let (name, after) = rest.split_at(rest.find(|next| !is_name_character(next)).unwrap_or(rest.len()));
        // `@scope/package` is a plain word.
        if name.is_empty() || after.starts_with(['/', '.', '-']) {
            return None;
        }
        self.at += 1 + name.len();
        Some(name.to_lowercase())
    }

    fn bare(&mut self) -> model::Word {
        let start = self.at;
        let mut word = model::Word::empty(self.code.span);
        let after_value = self.code.text()[..start].ends_with(|last| is_name_character(last) || last == ')');
        let names_member = after_value && self.rest().starts_with('.');
        if self.eat_one_of(&DASHES) {
            word.push("-", self.code.span_of(start..self.at));
        }
        while let Some(next) = self.rest().chars().next() {
            let ends = next.is_whitespace()
                || "(){};,|&=".contains(next)
                || SINGLE_QUOTES.contains(&next)
                || DOUBLE_QUOTES.contains(&next)
                || starts_expansion(self.rest())
                || (names_member && matches!(next, '/' | '\\'))
                // `[ordered]@{`, but not `HEAD@{1}`.
                || (word.text().ends_with(']') && next == '@')
                || starts_continuation(self.rest());
            if ends && self.at > start {
                break;
            }
            self.character(&mut word);
        }
        word.span = self.code.span_of(start..self.at);
        word
    }

    /// Moves one character, or one backtick escape, into the word.
    fn character(&mut self, word: &mut model::Word) {
        let start = self.at;
        let escaped = self.eat("`");
        let Some(next) = self.rest().chars().next() else { return };
        self.at += next.len_utf8();
        let meant = match next {
            'n' if escaped => '\n',
            'r' if escaped => '\r',
            't' if escaped => '\t',
            other => other,
        };
        word.push(meant.encode_utf8(&mut [0; 4]), self.code.span_of(start..self.at));
    }

    fn expansion(&mut self) -> Scanned<TokenKind> {
        if self.eat("$(") {
            return Ok(TokenKind::Subexpression(self.tokens(Some(')'))?));
        }
        let start = self.at;
        if self.eat("${") {
            let Some((name, _)) = self.rest().split_once('}') else {
                self.unterminated(start);
                return Ok(TokenKind::Semicolon);
            };
            self.at += name.len() + 1;
            return Ok(TokenKind::Variable(name.to_lowercase()));
        }
        self.at += 1;
        let name_len = |text: &str| text.find(|next| !is_name_character(next)).unwrap_or(text.len());
        let rest = self.rest();
        let mut length = name_len(rest).max(1);
        if let Some(after_scope) = rest[length..].strip_prefix(':').map(name_len).filter(|more| *more > 0) {
            length += 1 + after_scope;
        }
        self.at += length;
        Ok(TokenKind::Variable(rest[..length].to_lowercase()))
    }

    fn verbatim_string(&mut self, start: usize) -> TokenKind {
        let mut content = model::Word::empty(self.code.span);
        loop {
            let Some(length) = self.rest().find(SINGLE_QUOTES) else {
                self.unterminated(start);
                break;
            };
            content.append(&self.take(length));
            self.eat_one_of(&SINGLE_QUOTES);
            let doubled = self.at;
            if !self.eat_one_of(&SINGLE_QUOTES) {
                break;
            }
            content.append_part(self.code, doubled..self.at);
        }
        content.span = self.code.span_of(start..self.at);
        TokenKind::Text(content)
    }

    fn here_string(&mut self) -> Scanned<Option<TokenKind>> {
        let start = self.at;
        let closer = match self.rest().as_bytes() {
            [b'@', b'\'', ..] => "\n'@",
            [b'@', b'"', ..] => "\n\"@",
            _ => return Ok(None),
        };
        let body = self.rest()[2..].trim_start_matches([' ', '\t', '\r']);
        if !body.starts_with('\n') {
            return Ok(None);
        }
        self.at = self.code.text().len() - body.len();
        let Some(length) = body.find(closer) else {
            self.unterminated(start);
            return Ok(Some(TokenKind::Semicolon));
        };
        let content = body[..length].get(1..).unwrap_or(&body[..0]);
        if closer.contains('"') && content.contains(['$', '`']) {
            self.at += 1;
            return self.expandable_string(start, Some(closer)).map(Some);
        }
        self.at += length + closer.len();
        self.data_bytes += length;
        Ok(Some(TokenKind::Text(self.code.sub(content.strip_suffix('\r').unwrap_or(content)))))
    }

    /// The inside of `" … "`, or of a here-string that ends with `closer`.
    fn expandable_string(&mut self, start: usize, closer: Option<&str>) -> Scanned<TokenKind> {
        let mut pieces = Vec::new();
        let mut text = self.code.slice(self.at..self.at);
        loop {
            self.check_size()?;
            let from = self.at;
            if self.rest().is_empty() {
                self.unterminated(start);
                break;
            } else if closer.is_some_and(|closer| self.eat(closer)) {
                break;
            } else if closer.is_none() && self.eat_one_of(&DOUBLE_QUOTES) {
                if !self.eat_one_of(&DOUBLE_QUOTES) {
                    break;
                }
                text.push("\"", self.code.span_of(from..self.at));
            } else if starts_expansion(self.rest()) {
                let before = std::mem::replace(&mut text, self.code.slice(from..from));
                pieces.push(self.token(TokenKind::Text(before), start..from, true));
                let expansion = self.expansion()?;
                pieces.push(self.token(expansion, from..self.at, true));
            } else {
                self.character(&mut text);
            }
        }
        pieces.push(self.token(TokenKind::Text(text), start..self.at, true));
        Ok(TokenKind::Expandable(pieces))
    }
}
