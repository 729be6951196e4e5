//! Reserved words, which count only where a command starts.

use super::commands::Level;
use super::scanner::{Scanner, Scanning, name_len};
use super::tokens::TokenKind::{self, Keyword, Leaf};
use crate::syntax::tree::{Kind, Part, Word};

/// A compound command that has not been closed yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Open {
    Parenthesis,
    /// A body whose `}` stands for this keyword, as in `for … { … }`.
    Brace(&'static str),
    /// A condition, whose body zsh lets start without its opener.
    Condition {
        opener: &'static str,
        closer: &'static str,
    },
    /// A body of zsh that is one list, after which this keyword is understood.
    Short(&'static str),
    /// zsh's `foreach … end`
    Foreach,
    /// zsh's `() { … } arguments`
    Anonymous,
    Other,
}

impl Open {
    pub(crate) const IF: Self = Self::Condition { opener: "then", closer: "fi;" };
    pub(crate) const LOOP_LIST: Self = Self::Short("done;");
    const WHILE: Self = Self::Condition { opener: "do", closer: "done;" };
}

const KEYWORDS: [&str; 20] = [
    "if", "then", "elif", "else", "fi", "while", "until", "for", "select", "do", "done", "case", "esac", "{", "}",
    "[[", "!", "function", "time", "coproc",
];

impl Scanner<'_> {
    /// Reads a keyword or a parenthesis, if one is next.
    pub(crate) fn keyword(&mut self, level: &mut Level) -> Scanning<bool> {
        let start = self.at;
        if let Some(expression) = self.arithmetic()? {
            self.push(level, Leaf(Kind::Expression(vec![expression])), start)?;
            return Ok(true);
        }
        let parenthesis = self.eat_one(&["(", ")"], |text| text, Self::eat);
        let Some(keyword) = parenthesis.or_else(|| self.eat_one(&KEYWORDS, |text| text, Self::eat_word)) else {
            return Ok(false);
        };
        match keyword {
            "(" => level.open.push(Open::Parenthesis),
            "if" => level.open.push(Open::IF),
            "while" | "until" => level.open.push(Open::WHILE),
            "case" | "{" => level.open.push(Open::Other),
            "elif" => level.open.last_mut().into_iter().for_each(|open| *open = Open::IF),
            "then" | "do" => level.open.last_mut().into_iter().for_each(|open| *open = Open::Other),
            _ => {}
        }
        let closed = if matches!(keyword, ")" | "fi" | "done" | "esac" | "}") { level.open.pop() } else { None };
        let kind = match keyword {
            "!" | "function" | "time" | "coproc" => return self.prefix(keyword, start, level),
            "[[" => Leaf(Kind::Test(self.test_words(level)?)),
            "for" | "select" => self.loop_header(level)?,
            "case" => TokenKind::Case(self.case_subject(level)?),
            "until" => TokenKind::Until,
            "}" if let Some(Open::Brace(closer)) = closed => Keyword(closer),
            "done" => Keyword("done;"),
            "fi" => Keyword("fi;"),
            "esac" => Keyword("esac;"),
            "}" => Keyword("};"),
            ")" => Keyword(");"),
            _ => Keyword(keyword),
        };
        self.push(level, kind, start)?;
        if keyword == "case" {
            self.case_patterns(level)?;
        }
        Ok(true)
    }

    /// Reads a keyword that only qualifies the command after it.
    fn prefix(&mut self, keyword: &str, start: usize, level: &mut Level) -> Scanning<bool> {
        self.skip_blanks();
        match keyword {
            "!" => level.prefix.negated = !level.prefix.negated,
            "function" => {
                let name = self.word()?;
                level.prefix.function = Some((name.bare().unwrap_or_default().to_owned(), self.span_from(start)));
                self.skip_blanks();
                while self.is_zsh() && self.peek() != Some(b'{') && self.peek() != Some(b'(') && self.at_word() {
                    self.word()?;
                    self.skip_blanks();
                }
                self.empty_parentheses();
            }
            "coproc" => {
                let name = name_len(self.rest());
                if self.rest()[name..].trim_start_matches([' ', '\t']).starts_with(['{', '(']) {
                    self.at += name;
                }
            }
            _ => {
                while self.eat_word("-p") || self.eat_word("--") {
                    self.skip_blanks();
                }
                // Other options are those of the program `time`, which a plain `sh` would run.
                if self.peek() == Some(b'-') {
                    self.at = start;
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn loop_header(&mut self, level: &mut Level) -> Scanning<TokenKind> {
        self.skip_blanks();
        let (names, items) = match self.arithmetic()? {
            Some(expression) => {
                let name = counter_name(&expression);
                (vec![name], Some(vec![Word { span: expression.span, parts: vec![Part::Opaque(expression)] }]))
            }
            None if self.is_zsh() => self.zsh_loop_list(level)?,
            None => (vec![self.word()?.bare().unwrap_or_default().to_owned()], self.items_after_in(level)?),
        };
        self.open_loop_body(level, Open::LOOP_LIST)?;
        if !self.is_zsh() && level.open.last() == Some(&Open::LOOP_LIST) {
            self.note_error();
        }
        Ok(TokenKind::For { names, items })
    }

    pub(crate) fn items_after_in(&mut self, level: &Level) -> Scanning<Option<Vec<Word>>> {
        self.skip_lines(level.closer)?;
        if !self.eat_word("in") {
            return Ok(None);
        }
        let mut items = Vec::new();
        while {
            self.skip_blanks();
            self.at_word()
        } {
            self.expanded_word(&mut items)?;
        }
        Ok(Some(items))
    }

    fn case_subject(&mut self, level: &mut Level) -> Scanning<Word> {
        self.skip_blanks();
        let subject = self.word()?;
        self.skip_separators(level.closer)?;
        if self.is_zsh() && self.eat_word("{") {
            level.open.pop();
            level.open.push(Open::Brace("esac;"));
        } else if !self.eat_word("in") {
            self.note_error();
        }
        Ok(subject)
    }

    /// Reads the patterns that open an arm, unless the `case` ends here.
    pub(crate) fn case_patterns(&mut self, level: &mut Level) -> Scanning<()> {
        self.skip_separators(level.closer)?;
        let start = self.at;
        if level.open.is_empty() || self.sees_word("esac") || (self.is_zsh() && self.sees_word("}")) {
            return Ok(());
        }
        if !self.starts_with_glob_group()? {
            self.eat("(");
        }
        let mut patterns = Vec::new();
        loop {
            self.skip_blanks();
            patterns.push(self.word()?);
            self.skip_blanks();
            if !self.eat("|") {
                break;
            }
        }
        if self.eat(")") {
            return self.push(level, TokenKind::Patterns(patterns), start);
        }
        // zsh's patterns may hold blanks, where parentheses are around the whole.
        self.skip_data(start)?;
        if self.at_glob_group() {
            let pattern = self.word()?;
            return self.push(level, TokenKind::Patterns(vec![pattern]), start);
        }
        // Not a pattern after all: read it again as a command. The limit on code bounds the rereading.
        self.note_error();
        Ok(())
    }

    /// Whether the parenthesis before an arm's patterns belongs to the first of them, as in zsh's `(a|b)*)`.
    fn starts_with_glob_group(&mut self) -> Scanning<bool> {
        if !self.at_glob_group() {
            return Ok(false);
        }
        let start = self.at;
        self.word()?;
        self.skip_blanks();
        let goes_on = matches!(self.peek(), Some(b'|' | b')'));
        self.skip_data(start)?;
        Ok(goes_on)
    }

    /// The words up to `]]`, with each operator character as a word of its own.
    fn test_words(&mut self, level: &Level) -> Scanning<Vec<Word>> {
        let (mut words, mut parentheses) = (Vec::new(), 0_usize);
        loop {
            // A `#` that touches the text before it is part of a regex.
            if self.peek() != Some(b'#') {
                self.skip_lines(level.closer)?;
            }
            self.count_code()?;
            if self.eat_word("]]") {
                return Ok(words);
            }
            let is_pattern = || matches!(words.last().and_then(Word::bare), Some("=" | "==" | "!=" | "=~"));
            if self.at_word() && (self.peek() != Some(b'(') || is_pattern()) {
                words.push(self.word()?);
                continue;
            }
            match self.peek() {
                Some(b'(') => parentheses += 1,
                Some(b')') if parentheses > 0 => parentheses -= 1,
                None | Some(b')') => break,
                Some(b';') if parentheses == 0 => break,
                Some(_) => {}
            }
            self.at += 1;
            let text = self.code.slice(self.at - 1..self.at);
            words.push(Word { span: text.span, parts: vec![Part::Text { text, quoted: false }] });
        }
        self.note_error();
        Ok(words)
    }
}

/// The `i` of `for ((i = 0; …))`.
fn counter_name(expression: &Word) -> String {
    let Some(Part::Text { text, .. }) = expression.parts.first() else { return String::new() };
    let text = text.text().trim_start();
    text[..name_len(text)].to_owned()
}
