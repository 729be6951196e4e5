//! The position in the text, and the limits that hold across nested scans.

use std::ops::Range;

use crate::model::{self, Language, Limits, Span, Unfinished};
use crate::syntax::tree::{Parsed, Word};
use std::cell::OnceCell;
use std::rc::Rc;

pub(crate) type Scanning<T> = Result<T, Unfinished>;

/// Memory grows with the words of a script more than with its bytes.
const MOST_WORDS: usize = 200_000;

/// What every scan of one script adds to, including those of backticks and heredoc bodies.
#[derive(Default)]
pub(crate) struct Totals {
    pub parsed: Parsed,
    pub brace_bytes: usize,
    code_bytes: usize,
    words: usize,
    depth: usize,
    is_zsh: bool,
}

impl Totals {
    pub(crate) fn new(language: Language) -> Self {
        Self { is_zsh: language == Language::Zsh, ..Self::default() }
    }
}

/// What ends a script.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Closer {
    End,
    Parenthesis,
}

pub(crate) struct Scanner<'a> {
    pub code: &'a model::Word,
    pub at: usize,
    pub heredocs: Vec<PendingHeredoc>,
    pub report: &'a mut Totals,
    limits: &'a Limits,
    /// Text before this offset is already counted as code, or is data.
    counted: usize,
}

pub(crate) fn ends_word(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b';' | b'&' | b'|' | b'(' | b')' | b'<' | b'>')
}

pub(crate) fn name_len(text: &str) -> usize {
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return 0;
    }
    text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(code: &'a model::Word, limits: &'a Limits, report: &'a mut Totals) -> Self {
        Self { code, at: 0, heredocs: Vec::new(), report, limits, counted: 0 }
    }

    pub(crate) fn is_zsh(&self) -> bool {
        self.report.is_zsh
    }

    /// Scans other text, such as a heredoc's body, one level deeper.
    pub(crate) fn scan_apart<T>(
        &mut self,
        code: &model::Word,
        scan: impl FnOnce(&mut Scanner<'_>) -> Scanning<T>,
    ) -> Scanning<T> {
        Scanner::new(code, self.limits, self.report).deeper(scan)
    }

    pub(crate) fn deeper<T>(&mut self, scan: impl FnOnce(&mut Self) -> Scanning<T>) -> Scanning<T> {
        self.report.depth += 1;
        self.check_depth(0)?;
        let result = scan(self);
        self.report.depth -= 1;
        result
    }

    pub(crate) fn check_depth(&self, open_compounds: usize) -> Scanning<()> {
        if self.report.depth + open_compounds > self.limits.depth {
            return Err(self.limits.too_deep());
        }
        Ok(())
    }

    /// Counts the text read so far as code.
    pub(crate) fn count_code(&mut self) -> Scanning<()> {
        self.report.code_bytes += self.at.saturating_sub(self.counted);
        self.counted = self.at;
        if self.report.code_bytes > self.limits.code_bytes {
            return Err(self.limits.too_much_code());
        }
        Ok(())
    }

    pub(crate) fn count_word(&mut self) -> Scanning<()> {
        self.report.words += 1;
        if self.report.words > MOST_WORDS {
            return Err(Unfinished::Limit { limit: MOST_WORDS, what: "words in one script" });
        }
        self.count_code()
    }

    /// Moves over text that does not count as code.
    pub(crate) fn skip_data(&mut self, to: usize) -> Scanning<()> {
        self.count_code()?;
        (self.at, self.counted) = (to, to);
        Ok(())
    }

    pub(crate) fn rest(&self) -> &'a str {
        self.code.text().get(self.at..).unwrap_or_default()
    }

    /// As far as it is worth looking ahead for the end of some code.
    pub(crate) fn rest_within_limit(&self) -> &'a str {
        &self.rest()[..self.rest().floor_char_boundary(self.limits.code_bytes)]
    }

    /// The next byte, after any line continuations.
    #[inline]
    pub(crate) fn peek(&mut self) -> Option<u8> {
        let bytes = self.code.text().as_bytes();
        loop {
            match bytes.get(self.at) {
                Some(b'\\') if bytes.get(self.at + 1) == Some(&b'\n') => self.at += 2,
                next => return next.copied(),
            }
        }
    }

    /// Takes `expected` if it is next, even with line continuations inside it.
    pub(crate) fn eat(&mut self, expected: &str) -> bool {
        let start = self.at;
        for byte in expected.bytes() {
            if self.peek() != Some(byte) {
                self.at = start;
                return false;
            }
            self.at += 1;
        }
        true
    }

    /// Takes `expected` if it is the whole of the next word.
    pub(crate) fn eat_word(&mut self, expected: &str) -> bool {
        let start = self.at;
        let whole = self.eat(expected) && self.peek().is_none_or(ends_word);
        if !whole {
            self.at = start;
        }
        whole
    }

    /// Takes the first of the candidates that `take` takes. Only those that start with the next byte are tried.
    pub(crate) fn eat_one<T: Copy>(
        &mut self,
        candidates: &[T],
        text: fn(T) -> &'static str,
        take: fn(&mut Self, &str) -> bool,
    ) -> Option<T> {
        let next = self.peek()?;
        candidates
            .iter()
            .copied()
            .find(|&candidate| text(candidate).as_bytes()[0] == next && take(self, text(candidate)))
    }

    /// Whether `expected` is the whole of the next word.
    pub(crate) fn sees_word(&mut self, expected: &str) -> bool {
        let start = self.at;
        let whole = self.eat_word(expected);
        self.at = start;
        whole
    }

    /// Skips spaces, tabs and a comment.
    pub(crate) fn skip_blanks(&mut self) {
        while matches!(self.peek(), Some(b' ' | b'\t')) {
            self.at += 1;
        }
        if self.peek() == Some(b'#') {
            let start = self.at;
            self.at += self.rest().find('\n').unwrap_or(self.rest().len());
            self.report.parsed.comments.push(self.code.slice(start + 1..self.at));
        }
    }

    /// Skips blanks and line ends, with the heredoc bodies that follow them.
    pub(crate) fn skip_lines(&mut self, closer: Closer) -> Scanning<()> {
        self.skip_blanks();
        while self.eat("\n") {
            self.heredoc_bodies(closer)?;
            self.skip_blanks();
        }
        Ok(())
    }

    /// Skips line ends and single semicolons.
    pub(crate) fn skip_separators(&mut self, closer: Closer) -> Scanning<()> {
        while {
            self.skip_lines(closer)?;
            !self.rest().starts_with(";;") && self.eat(";")
        } {}
        Ok(())
    }

    pub(crate) fn span(&self, range: Range<usize>) -> Span {
        self.code.span_of(range)
    }

    pub(crate) fn span_from(&self, start: usize) -> Span {
        self.span(start..self.at)
    }

    pub(crate) fn note_error(&mut self) {
        self.report.parsed.has_errors = true;
    }

    /// A quote that never closes hides the rest of the text, so that goes to the regex fallback.
    pub(crate) fn note_unclosed(&mut self, start: usize) {
        self.note_error();
        self.report.parsed.unread.push(self.code.slice(start..self.code.text().len()));
    }
}

pub(crate) struct PendingHeredoc {
    pub delimiter: String,
    pub quoted: bool,
    pub strips_tabs: bool,
    pub body: Rc<OnceCell<Word>>,
}
