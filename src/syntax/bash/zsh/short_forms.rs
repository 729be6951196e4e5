//! Compound commands without their keywords: `if [[ … ]] { … }`, `for x (a b) cmd`, `repeat`, `always`.
//!
//! The keywords that a short form leaves out are added as tokens.

use crate::model;
use crate::syntax::bash::commands::Level;
use crate::syntax::bash::keywords::Open;
use crate::syntax::bash::scanner::{Scanner, Scanning, name_len};
use crate::syntax::bash::tokens::Joint;
use crate::syntax::bash::tokens::TokenKind::{self, Keyword};
use crate::syntax::tree::{Kind, Part, Simple, Word};

/// What zsh itself calls a function without a name.
const ANONYMOUS: &str = "(anon)";

impl Scanner<'_> {
    /// Reads a keyword that bash does not have or reads otherwise, if one is next.
    pub(crate) fn zsh_keyword(&mut self, level: &mut Level) -> Scanning<bool> {
        let start = self.at;
        if self.eat_word("nocorrect") {
        } else if self.eat_word("repeat") {
            self.skip_blanks();
            let count = self.word()?;
            let items = Some(vec![Word { span: count.span, parts: vec![Part::Opaque(count)] }]);
            self.open_loop_body(level, Open::LOOP_LIST)?;
            self.push(level, TokenKind::For { names: Vec::new(), items }, start)?;
        } else if self.eat_word("foreach") {
            let (names, items) = self.zsh_loop_list(level)?;
            self.open_loop_body(level, Open::Foreach)?;
            self.push(level, TokenKind::For { names, items }, start)?;
        } else if level.open.last() == Some(&Open::Foreach) && self.eat_word("end") {
            level.open.pop();
            self.push(level, Keyword("done;"), start)?;
        } else if let Some(&Open::Condition { opener, closer }) = level.open.last()
            && ["fi", "done", "}"].iter().any(|end| self.sees_word(end))
        {
            // A condition that the block around it ends has an empty body.
            level.open.pop();
            for kind in [Keyword(opener), TokenKind::Leaf(Kind::Expression(Vec::new())), Keyword(closer)] {
                self.push(level, kind, start)?;
            }
        } else if self.starts_anonymous_function() {
            self.push(level, Keyword("{"), start)?;
            level.prefix.function = Some((ANONYMOUS.to_owned(), self.span_from(start)));
            level.open.push(Open::Anonymous);
            self.push(level, Keyword("{"), start)?;
        } else if self.empty_parentheses() {
            // What follows runs at once, as it would without them.
        } else if self.eat_opening_brace() {
            level.open.push(Open::Other);
            self.push(level, Keyword("{"), start)?;
        } else if level.open.last() == Some(&Open::Anonymous) && self.eat_word("}") {
            self.call_anonymous_function(level, start)?;
        } else if level.open.last() == Some(&Open::Brace("fi;")) && self.eat_word("}") {
            self.close_branch(level, start)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Adds the keywords that the command just read leads up to.
    pub(crate) fn finish_short_forms(&mut self, level: &mut Level) -> Scanning<()> {
        loop {
            self.skip_blanks();
            let (start, rest) = (self.at, self.rest());
            if rest.starts_with(['|']) || rest.starts_with("&&") {
                return Ok(());
            }
            if let Some(last) = level.tokens.last_mut().filter(|last| matches!(last.kind, Keyword("};")))
                && self.eat_word("always")
            {
                last.joint = Joint::Always;
                return Ok(());
            }
            match level.open.last() {
                Some(&Open::Short(closer)) => {
                    level.open.pop();
                    self.push(level, Keyword(closer), start)?;
                }
                Some(&Open::Condition { opener, closer })
                    if !rest.is_empty() && !rest.starts_with([';', '\n', '&', ')', '}']) && !self.sees_word(opener) =>
                {
                    level.open.pop();
                    level.open.push(if self.eat_opening_brace() { Open::Brace(closer) } else { Open::Short(closer) });
                    return self.push(level, Keyword(opener), start);
                }
                _ => return Ok(()),
            }
        }
    }

    /// The names of a `for`, and its items after `in` or in parentheses.
    pub(crate) fn zsh_loop_list(&mut self, level: &Level) -> Scanning<(Vec<String>, Option<Vec<Word>>)> {
        let mut names = Vec::new();
        loop {
            self.skip_blanks();
            let length = self.rest().bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
            if length == 0 || (!names.is_empty() && (self.sees_word("in") || self.sees_word("do"))) {
                break;
            }
            names.push(self.rest()[..length].to_owned());
            self.at += length;
        }
        let items = if self.eat("(") { Some(self.array_items(level.closer)?) } else { self.items_after_in(level)? };
        Ok((names, items))
    }

    /// A loop's body is `do … done`, a block, or as given.
    pub(crate) fn open_loop_body(&mut self, level: &mut Level, otherwise: Open) -> Scanning<()> {
        self.skip_separators(level.closer)?;
        level.open.push(match () {
            () if self.eat_word("do") => Open::Other,
            () if self.eat_opening_brace() => Open::Brace("done;"),
            () => otherwise,
        });
        Ok(())
    }

    /// A brace needs no space after it. `{name}>file` is a redirect.
    fn eat_opening_brace(&mut self) -> bool {
        let names_descriptor =
            |inside: &str| ["}>", "}<"].iter().any(|end| inside[name_len(inside)..].starts_with(end));
        self.rest().strip_prefix('{').is_some_and(|inside| !names_descriptor(inside)) && self.eat("{")
    }

    /// `() {` or `function {`
    fn starts_anonymous_function(&mut self) -> bool {
        let start = self.at;
        if self.eat_word("function") | {
            self.skip_blanks();
            self.empty_parentheses()
        } {
            self.at += self.rest().len() - self.rest().trim_start().len();
            // Braces that touch more text are part of a name, as in `function {get,set}_x`.
            if self.eat_word("{") || (self.code.text()[start..self.at].contains(')') && self.eat_opening_brace()) {
                return true;
            }
        }
        self.at = start;
        false
    }

    fn call_anonymous_function(&mut self, level: &mut Level, start: usize) -> Scanning<()> {
        level.open.pop();
        self.push(level, Keyword("};"), start)?;
        let text = model::Word::new(ANONYMOUS, self.span_from(start));
        let name = Word { span: text.span, parts: vec![Part::Text { text, quoted: true }] };
        self.skip_blanks();
        self.simple_command(Simple { words: vec![name], ..Simple::default() }, level)?;
        self.push(level, Keyword("};"), start)
    }

    /// After the block of a short `if`, another branch may follow on the same line.
    fn close_branch(&mut self, level: &mut Level, start: usize) -> Scanning<()> {
        level.open.pop();
        self.skip_blanks();
        if self.eat_word("elif") {
            level.open.push(Open::IF);
            return self.push(level, Keyword("elif"), start);
        }
        if !self.eat_word("else") {
            return self.push(level, Keyword("fi;"), start);
        }
        self.skip_lines(level.closer)?;
        level.open.push(if self.eat_opening_brace() { Open::Brace("fi;") } else { Open::Other });
        self.push(level, Keyword("else"), start)
    }
}
