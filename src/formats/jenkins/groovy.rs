//! Groovy as nested tokens: enough to tell strings from comments and code, and where each bracket closes.

use crate::formats::template::is_name_character;
use crate::model::{Span, Word};

const DEEPEST_BRACKET: usize = 128;

pub(crate) enum Token<'a> {
    /// Also a number, and names with dots between them.
    Name(&'a str),
    Text(Vec<Part<'a>>),
    /// Any other character, a line's end included.
    Sign(char),
    /// What stands between a pair of brackets, by the opening one.
    Group(char, Vec<Token<'a>>),
}

pub(crate) enum Part<'a> {
    Literal(Word),
    /// `$name` or `${…}`
    Hole(Vec<Token<'a>>, Span),
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    error: Option<usize>,
}

/// The tokens, and the offset of the first string, comment or bracket that has no partner.
pub(crate) fn parse(text: &str) -> (Vec<Token<'_>>, Option<usize>) {
    let at = if text.starts_with("#!") { text.find('\n').unwrap_or(text.len()) } else { 0 };
    let mut lexer = Lexer { text, at, error: None };
    (lexer.tokens(None, 0), lexer.error)
}

impl<'a> Lexer<'a> {
    fn tokens(&mut self, close: Option<char>, depth: usize) -> Vec<Token<'a>> {
        let (opened, mut tokens) = (self.at, Vec::new());
        while let Some(next) = self.rest().chars().next().filter(|_| depth < DEEPEST_BRACKET) {
            let rest = self.rest();
            // After a value, a slash divides.
            let expects_value = matches!(tokens.last(), None | Some(Token::Sign(_) | Token::Name("return" | "case")));
            let quotes = [("'''", "'''"), ("\"\"\"", "\"\"\""), ("'", "'"), ("\"", "\""), ("$/", "/$"), ("/", "/")];
            let quote = quotes.into_iter().find(|(open, _)| rest.starts_with(open) && (*open != "/" || expects_value));
            if rest.starts_with("//") {
                self.at += rest.find('\n').unwrap_or(rest.len());
            } else if let Some(comment) = rest.strip_prefix("/*") {
                let length = comment.find("*/").map(|inside| inside + 4);
                self.error = self.error.or(length.is_none().then_some(self.at));
                self.at += length.unwrap_or(rest.len());
            } else if let Some((open, close)) = quote {
                self.at += open.len();
                tokens.push(Token::Text(self.string(close, depth)));
            } else if is_name_character(next) {
                tokens.push(self.name());
            } else if rest.starts_with("\\\n") {
                self.at += 2;
            } else {
                self.at += next.len_utf8();
                match next {
                    _ if Some(next) == close => return tokens,
                    '(' => tokens.push(Token::Group(next, self.tokens(Some(')'), depth + 1))),
                    '[' => tokens.push(Token::Group(next, self.tokens(Some(']'), depth + 1))),
                    '{' => tokens.push(Token::Group(next, self.tokens(Some('}'), depth + 1))),
                    ')' | ']' | '}' => self.error = self.error.or(Some(self.at - 1)),
                    ' ' | '\t' => {}
                    _ => tokens.push(Token::Sign(next)),
                }
            }
        }
        self.error = self.error.or(close.map(|_| opened));
        tokens
    }

    fn name(&mut self) -> Token<'a> {
        let rest = self.rest();
        let continues = |at: usize, next: char| {
            is_name_character(next)
                || (next == '.' && rest[at + 1..].starts_with(|after: char| after.is_ascii_alphabetic()))
        };
        let length = rest.char_indices().find(|&(at, next)| !continues(at, next)).map_or(rest.len(), |(at, _)| at);
        self.at += length;
        Token::Name(&rest[..length])
    }

    fn string(&mut self, close: &str, depth: usize) -> Vec<Part<'a>> {
        let (opened, is_slashy, has_holes) = (self.at, close.starts_with('/'), !close.starts_with('\''));
        let (mut parts, mut literal) = (Vec::new(), Word::empty(Span::new(0, self.at..self.at)));
        while let Some(next) = self.rest().chars().next().filter(|_| !self.rest().starts_with(close)) {
            let (start, after) = (self.at, &self.rest()[next.len_utf8()..]);
            self.at += next.len_utf8();
            let text = match (next, after.chars().next()) {
                ('\n', _) if matches!(close, "'" | "\"") => break,
                ('$', Some(first)) if has_holes && (first == '{' || first == '_' || first.is_ascii_alphabetic()) => {
                    self.at += usize::from(first == '{');
                    let inside = if first == '{' { self.tokens(Some('}'), depth + 1) } else { vec![self.name()] };
                    parts.extend([
                        Part::Literal(std::mem::take(&mut literal)),
                        Part::Hole(inside, Span::new(0, start..self.at)),
                    ]);
                    continue;
                }
                ('\\', Some(escaped)) if !is_slashy || (close == "/" && escaped == '/') => self.escape(escaped),
                ('$', Some(escaped @ ('$' | '/'))) if close == "/$" => self.escape(escaped),
                _ => &self.text[start..self.at],
            };
            literal.push(text, Span::new(0, start..self.at));
        }
        if self.rest().starts_with(close) {
            self.at += close.len();
        } else {
            self.error = self.error.or(Some(opened));
        }
        parts.push(Part::Literal(literal));
        parts
    }

    fn escape(&mut self, escaped: char) -> &'a str {
        let written = &self.rest()[..escaped.len_utf8()];
        self.at += written.len();
        match escaped {
            '\n' => "",
            'n' => "\n",
            't' => "\t",
            _ => written,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }
}
