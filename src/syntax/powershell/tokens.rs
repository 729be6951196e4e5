//! The pieces of PowerShell text. They are the same in a command and in an expression.

use crate::model::{self, Span};

pub(crate) struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// Whether it touches the token before it.
    pub attached: bool,
}

pub(crate) enum TokenKind {
    /// Unquoted text, with its escapes resolved. A `=` is always a token of its own.
    Bare(model::Word),
    /// The content of a `'` string, or a stretch of a `"` string.
    Text(model::Word),
    /// A `"` string: text, variables and subexpressions.
    Expandable(Vec<Token>),
    /// In lower case, with any drive or scope.
    Variable(String),
    /// `@name`
    Splat(String),
    Parentheses(Vec<Token>),
    /// `$( … )`
    Subexpression(Vec<Token>),
    /// `@( … )`
    Array(Vec<Token>),
    /// `@{ … }`
    Table(Vec<Token>),
    /// `{ … }`, and the text between the braces.
    Block(Vec<Token>, model::Word),
    Redirection(model::Word),
    Comma,
    Pipe,
    Ampersand,
    And,
    Or,
    Semicolon,
    Newline,
}

impl Token {
    pub(crate) fn bare(&self) -> Option<&str> {
        match &self.kind {
            TokenKind::Bare(text) => Some(text.text()),
            _ => None,
        }
    }

    pub(crate) fn is(&self, word: &str) -> bool {
        self.bare().is_some_and(|text| text.eq_ignore_ascii_case(word))
    }

    /// The text of a word or string that has nothing to expand.
    pub(crate) fn constant(&self) -> Option<&str> {
        match &self.kind {
            TokenKind::Bare(text) | TokenKind::Text(text) => Some(text.text()),
            TokenKind::Expandable(pieces) if pieces.len() == 1 => pieces[0].constant(),
            _ => None,
        }
    }

    pub(crate) fn block(&self) -> Option<&[Token]> {
        match &self.kind {
            TokenKind::Block(tokens, _) => Some(tokens),
            _ => None,
        }
    }

    pub(crate) fn parenthesized(&self) -> Option<&[Token]> {
        match &self.kind {
            TokenKind::Parentheses(tokens) => Some(tokens),
            _ => None,
        }
    }

    pub(crate) fn is_newline(&self) -> bool {
        matches!(self.kind, TokenKind::Newline)
    }

    pub(crate) fn is_comma(&self) -> bool {
        matches!(self.kind, TokenKind::Comma)
    }

    pub(crate) fn ends_statement(&self) -> bool {
        matches!(self.kind, TokenKind::Newline | TokenKind::Semicolon)
    }
}

pub(crate) fn span_of(tokens: &[Token]) -> Span {
    tokens.first().zip(tokens.last()).map(|(first, last)| first.span.cover(last.span)).unwrap_or_default()
}

pub(crate) fn skip(tokens: &mut &[Token], skipped: impl Fn(&Token) -> bool) {
    *tokens = &tokens[tokens.iter().take_while(|token| skipped(token)).count()..];
}

/// Takes the next token after any line ends, if `wanted` finds something in it.
pub(crate) fn take<'t, T>(tokens: &mut &'t [Token], wanted: impl Fn(&'t Token) -> Option<T>) -> Option<T> {
    let mut rest = *tokens;
    skip(&mut rest, Token::is_newline);
    let found = wanted(rest.split_off_first()?)?;
    *tokens = rest;
    Some(found)
}

pub(crate) fn take_word(tokens: &mut &[Token], word: &str) -> bool {
    take(tokens, |token| token.is(word).then_some(())).is_some()
}

/// Whether the tokens start an expression, and not a command.
pub(crate) fn starts_expression(tokens: &[Token]) -> bool {
    let Some(first) = tokens.first() else { return false };
    let Some(text) = first.bare() else {
        return !matches!(first.kind, TokenKind::Ampersand | TokenKind::Redirection(_));
    };
    let text = text.to_ascii_lowercase();
    let digits = ["kb", "mb", "gb", "tb"].iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(&text);
    let is_number = digits.starts_with(|first: char| first.is_ascii_digit())
        && (digits.starts_with("0x") || !digits.contains(char::is_alphabetic));
    is_number || text.starts_with(['[', '!', '-', '+'])
}
