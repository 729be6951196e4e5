//! Splits a script into tokens, and reads simple commands.

use super::keywords::Open;
use super::scanner::{Closer, Scanner, Scanning, ends_word, name_len};
use super::tokens::{Joint, Prefix, Token, TokenKind};
use super::{nesting, zsh};
use crate::syntax::tree::{Assigned, Assignment, Connector, Kind, Redirect, Script, Simple, Word};

/// Builtins whose arguments are read as assignments.
const DECLARATIONS: [&str; 8] = ["export", "local", "declare", "typeset", "readonly", "integer", "float", "private"];
const JOINTS: [(&str, Joint); 6] = [
    ("&&", Joint::Connect(Connector::And)),
    ("||", Joint::Connect(Connector::Or)),
    ("|&", Joint::Pipe),
    ("|", Joint::Pipe),
    ("&", Joint::Background),
    (";", Joint::Sequence),
];
const ARM_ENDS: [(&str, bool); 4] = [(";;&", true), (";|", true), (";&", true), (";;", false)];
/// Bounds the look-ahead for the `]=` of an element's assignment.
const LONGEST_SUBSCRIPT: usize = 256;

/// The tokens of one script so far.
pub(crate) struct Level {
    pub tokens: Vec<Token>,
    pub open: Vec<Open>,
    pub prefix: Prefix,
    pub closer: Closer,
}

impl Scanner<'_> {
    pub(crate) fn script(&mut self, closer: Closer) -> Scanning<Script> {
        let mut level = Level { tokens: Vec::new(), open: Vec::new(), prefix: Prefix::default(), closer };
        let mut outermost = self.at;
        loop {
            self.skip_lines(closer)?;
            self.count_code()?;
            self.check_depth(level.open.len())?;
            let start = self.at;
            if level.open.is_empty() {
                outermost = start;
            }
            if self.peek().is_none() {
                if !level.open.is_empty() {
                    self.report.parsed.unclosed = Some(self.span(outermost..outermost + 1));
                }
                if closer == Closer::Parenthesis {
                    self.note_error();
                }
                break;
            }
            if closer == Closer::Parenthesis && !level.open.contains(&Open::Parenthesis) && self.eat(")") {
                break;
            }
            if let Some((_, falls_through)) = self.eat_one(&ARM_ENDS, |(operator, _)| operator, Self::eat) {
                self.push(&mut level, TokenKind::ArmEnd { falls_through }, start)?;
                self.case_patterns(&mut level)?;
            } else if let Some(joint) = self.joint() {
                match level.tokens.last_mut().filter(|last| last.kind.ends_command()) {
                    Some(last) => last.joint = joint,
                    None if self.is_zsh() && joint == Joint::Sequence => {}
                    None => self.note_error(),
                }
            } else {
                self.command_or_keyword(&mut level)?;
            }
        }
        let (script, valid) = nesting::nest(level.tokens);
        if !valid {
            self.note_error();
        }
        Ok(script)
    }

    fn command_or_keyword(&mut self, level: &mut Level) -> Scanning<()> {
        let tokens_before = level.tokens.len();
        if !((self.is_zsh() && self.zsh_keyword(level)?) || self.keyword(level)?) {
            self.simple_command(Simple::default(), level)?;
        }
        if self.is_zsh() && level.tokens[tokens_before..].last().is_some_and(|last| last.kind.ends_command()) {
            self.finish_short_forms(level)?;
        }
        Ok(())
    }

    fn joint(&mut self) -> Option<Joint> {
        if self.rest().starts_with("&>") {
            return None;
        }
        if self.is_zsh() && zsh::JOINTS_TO_BACKGROUND.iter().any(|operator| self.eat(operator)) {
            return Some(Joint::Background);
        }
        self.eat_one(&JOINTS, |(operator, _)| operator, Self::eat).map(|(_, joint)| joint)
    }

    /// Adds the token that began at `start`, with the redirects after it if it ends a command.
    pub(crate) fn push(&mut self, level: &mut Level, kind: TokenKind, start: usize) -> Scanning<()> {
        let (mut redirects, mut end) = (Vec::new(), self.at);
        while kind.ends_command() && {
            self.skip_blanks();
            self.redirect(&mut redirects)?
        } {
            end = self.at;
        }
        self.add(level, kind, redirects, start..end);
        Ok(())
    }

    fn add(&self, level: &mut Level, kind: TokenKind, redirects: Vec<Redirect>, range: std::ops::Range<usize>) {
        let prefix = std::mem::take(&mut level.prefix);
        level.tokens.push(Token { kind, span: self.span(range), prefix, redirects, joint: Joint::Sequence });
    }

    /// Reads the rest of a simple command.
    pub(crate) fn simple_command(&mut self, mut simple: Simple, level: &mut Level) -> Scanning<()> {
        let (start, mut end) = (self.at, self.at);
        let (mut redirects, mut declares) = (Vec::new(), false);
        loop {
            declares |= matches!(simple.words.as_slice(), [name] if name.bare().is_some_and(|name| DECLARATIONS.contains(&name)));
            if self.redirect(&mut redirects)? {
            } else if !self.at_word() {
                break;
            } else if (declares || simple.words.is_empty())
                && let Some(assignment) = self.assignment(level.closer)?
            {
                if declares { &mut simple.declared } else { &mut simple.assignments }.push(assignment);
            } else {
                self.expanded_word(&mut simple.words)?;
            }
            end = self.at;
            self.count_word()?;
            self.skip_blanks();
        }
        // zsh takes several names, and quoted ones.
        if let [name, others @ ..] = simple.words.as_slice()
            && (self.is_zsh() || (others.is_empty() && name.bare().is_some()))
            && self.empty_parentheses()
        {
            level.prefix.function = Some((name.bare().unwrap_or_default().to_owned(), name.span));
            return Ok(());
        }
        if self.peek() == Some(b'(') {
            self.note_error();
        }
        self.add(level, TokenKind::Leaf(Kind::Simple(simple)), redirects, start..end);
        Ok(())
    }

    pub(crate) fn empty_parentheses(&mut self) -> bool {
        let Some(after) =
            self.rest().strip_prefix('(').and_then(|inside| inside.trim_start_matches([' ', '\t']).strip_prefix(')'))
        else {
            return false;
        };
        self.at += self.rest().len() - after.len();
        true
    }

    pub(crate) fn at_word(&mut self) -> bool {
        match self.peek() {
            Some(b'}') if self.is_zsh() => !self.sees_word("}"),
            Some(b'(') => self.at_glob_group(),
            Some(b'<' | b'>') => self.at_process_substitution() || self.at_number_range().is_some(),
            next => next.is_some_and(|byte| !ends_word(byte)),
        }
    }

    fn assignment(&mut self, closer: Closer) -> Scanning<Option<Assignment>> {
        let (start, rest) = (self.at, self.rest());
        let (name, after_name) = rest.split_at(name_len(rest));
        if name.is_empty() {
            return Ok(None);
        }
        let subscript_len = after_name.strip_prefix('[').and_then(|inside| {
            let window = &inside[..inside.floor_char_boundary(LONGEST_SUBSCRIPT)];
            let mut depth = 1;
            let closes = |byte: u8| {
                depth += i32::from(byte == b'[') - i32::from(byte == b']');
                depth == 0
            };
            window.lines().next()?.bytes().position(closes).map(|close| close + 2)
        });
        self.at += name.len() + subscript_len.unwrap_or(0);
        let subscript = start + name.len()..self.at;
        let appends = self.eat("+=");
        if !appends && !self.eat("=") {
            self.at = start;
            return Ok(None);
        }
        let array = if self.eat("(") { Some(self.array_items(closer)?) } else { None };
        let mut scalar = self.word()?;
        scalar.span = self.span_from(start);
        let adds = appends || (array.is_some() && !subscript.is_empty());
        let value = match array {
            Some(items) => Assigned::Array(items),
            None if subscript.is_empty() => Assigned::Scalar(scalar),
            None => {
                let index = self.expandable_text(&self.code.slice(subscript.start + 1..subscript.end - 1))?;
                Assigned::Element { index, value: scalar }
            }
        };
        Ok(Some(Assignment { name: name.to_owned(), value, adds }))
    }

    pub(crate) fn array_items(&mut self, closer: Closer) -> Scanning<Vec<Word>> {
        let mut items = Vec::new();
        while {
            self.skip_lines(closer)?;
            self.at_word()
        } {
            self.expanded_word(&mut items)?;
        }
        if !self.eat(")") {
            self.note_error();
        }
        Ok(items)
    }
}
