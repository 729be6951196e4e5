//! The commands that have a syntax of their own: `if`, `for`, `set`, `echo` and the jumps.

use super::words::{Quotes, loop_variable};
use super::{Read, Reader};
use crate::model::{self, Limits, mark};
use crate::syntax::tree::{Kind, Part, Word};
use crate::syntax::windows::{Keyword, Operator, assign, call, each_line, joined, literal, output_of, unknown};

const COMPARISONS: [&str; 6] = ["equ", "neq", "lss", "leq", "gtr", "geq"];

impl Reader<'_> {
    pub(crate) fn keyword_command(&mut self, start: usize) -> Read<Option<Kind>> {
        Ok(Some(if self.eat_keyword("if") {
            self.branches(start)?
        } else if self.eat_keyword("for") {
            self.for_loop()?
        } else if self.eat_keyword("set") {
            self.set(start)
        } else if self.eat_keyword("echo") {
            self.skip(&[' ', '(']);
            let line = self.text_until(|_| false, Quotes::Kept);
            call("echo", line, self.span_from(start)).kind
        } else if self.eat_keyword("goto") || self.eat_keyword("exit") {
            self.has_jumped = true;
            Kind::Expression(Vec::from_iter(self.text_until(|_| false, Quotes::Kept)))
        } else {
            // `call` only makes a batch file return.
            self.calls_labels |= self.eat_keyword("call") && self.rest().trim_start().starts_with(':');
            return Ok(None);
        }))
    }

    fn branches(&mut self, start: usize) -> Read<Kind> {
        let ignores_case = self.eat_keyword("/i");
        let negated = self.eat_keyword("not");
        let mut operands = Vec::new();
        let mut compares_text = false;
        let asks_for_variable = self.eat_keyword("defined");
        if !asks_for_variable && !["exist", "errorlevel", "cmdextversion"].iter().any(|test| self.eat_keyword(test)) {
            operands.extend(self.word(&['=']));
            compares_text = self.eat("==");
            self.parsed.has_errors |=
                !compares_text && !COMPARISONS.iter().any(|comparison| self.eat_keyword(comparison));
        }
        operands.extend(self.word(&[]));
        let span = self.span_from(start);
        if asks_for_variable && let Some(Part::Text { text, .. }) = operands.first().and_then(|name| name.parts.first())
        {
            operands = vec![self.environment.read(text.text(), span)];
        }
        let mut test = if compares_text && operands.len() == 2 {
            let equal = Operator::Equal.apply(operands, span);
            // Without `/i`, texts that differ only in case are not equal after all.
            if ignores_case { equal } else { Operator::And.apply([equal, unknown([], span)], span) }
        } else {
            unknown(operands, span)
        };
        if negated {
            test = Operator::Not.apply([test], span);
        }
        let condition = vec![Operator::Holds.call([test], span).into()];
        let body = if self.eat("(") { self.group()? } else { self.line()? };
        let otherwise = if self.eat_keyword("else") { self.line()? } else { Vec::new() };
        Ok(Kind::If { branches: vec![(condition, body)], otherwise })
    }

    fn for_loop(&mut self) -> Read<Kind> {
        let (mut reads_text, mut counts, mut folders, mut root) = (false, false, false, None);
        let start = self.at;
        let name = loop {
            self.skip_blanks();
            let mut after = self.rest().trim_start_matches('%').chars();
            if let (true, Some(name), Some(' ' | '\t')) = (self.rest().starts_with('%'), after.next(), after.next()) {
                self.at = self.code.text().len() - after.as_str().len();
                break name;
            } else if self.eat_keyword("/r") {
                root = Some(literal(".", self.span_from(start)));
            } else if self.eat_keyword("/d") {
                folders = true;
            } else if self.eat_keyword("/f") {
                reads_text = true;
            } else if self.eat_keyword("/l") {
                counts = true;
            } else if let Some(word) = self.word(&[]) {
                root = root.map(|_| word);
            } else {
                self.parsed.has_errors = true;
                self.parsed.unread.push(self.code.slice(start..self.at));
                return Ok(Kind::Group(Vec::new()));
            }
        };
        self.parsed.has_errors |= !(self.eat_keyword("in") && self.eat("("));
        let mut items = Vec::from_iter(if reads_text { self.command_output()? } else { None });
        let is_output = !items.is_empty();
        self.open_groups += 1;
        loop {
            self.skip(&[' ', '\t', '\r', '\n', ',', ';']);
            let Some(item) = self.word(&[',', ';']) else { break };
            items.push(item);
        }
        self.open_groups -= 1;
        if !(self.eat(")") && self.eat_keyword("do")) {
            self.parsed.has_errors = true;
            self.parsed.unread.push(self.code.slice(start..self.at));
        }
        let span = self.span_from(start);
        if counts || (reads_text && !is_output) {
            items = vec![unknown(items, span)];
        } else if let Some(root) = root {
            let descent = literal(&format!("\\{}\\", if folders { mark::BELOW } else { mark::FILES_BELOW }), span);
            items = items.into_iter().map(|item| joined([root.clone(), descent.clone(), item], span)).collect();
        }
        // With `tokens=`, the letters that follow are variables too.
        self.loop_variables.extend((name..).take(if reads_text { 4 } else { 1 }));
        Ok(Kind::For { names: vec![loop_variable(name)], items: Some(items), body: self.line()? })
    }

    /// The lines that `'command'` prints, in a `for /f`.
    fn command_output(&mut self) -> Read<Option<Word>> {
        self.skip_blanks();
        let rest = self.rest().lines().next().unwrap_or_default();
        let Some(quote) = rest.chars().next().filter(|quote| matches!(quote, '\'' | '`')) else { return Ok(None) };
        let closes = |at: &usize| rest[at + 1..].trim_start().starts_with(')');
        let Some(end) = rest.match_indices(quote).skip(1).map(|(at, _)| at).find(closes) else { return Ok(None) };
        let mut code = model::Word::empty(self.code.span);
        rest[1..end].split('^').for_each(|piece| code.append(&self.code.sub(piece)));
        let start = self.at;
        self.at += end + 1;
        let limits = Limits { depth: self.limits.depth - self.depth, ..self.limits.clone() };
        Ok(Some(each_line(output_of(super::parse(&code, &limits)?.script, self.span_from(start)))))
    }

    fn set(&mut self, start: usize) -> Kind {
        let is_computed = self.eat_keyword("/a") || self.eat_keyword("/p");
        let is_quoted = self.eat("\"");
        let rest = self.rest();
        let name = &rest[..rest.find(['=', '\n', '&', '|', '"', ')', '>']).unwrap_or(rest.len())];
        self.at += name.len();
        if !self.eat_exactly("=") {
            return Kind::Group(Vec::new());
        }
        let value = self.text_until(|_| false, if is_quoted { Quotes::Opened } else { Quotes::Removed }).map(trimmed);
        let span = self.span_from(start);
        let value = if is_computed { unknown(value, span) } else { value.unwrap_or_else(|| literal("", span)) };
        let name = self.environment.assign(name.trim_end_matches([' ', '+', '-', '*', '/']));
        let export = call(Keyword::Export.name(), [literal(&name, span)], span);
        Kind::Group(vec![assign(name, value, span).into(), export.into()])
    }
}

/// Without the blank before a `&&`, which Windows drops from the end of a path.
fn trimmed(mut value: Word) -> Word {
    if let Some(Part::Text { text, .. }) = value.parts.last_mut() {
        *text = text.sub(text.text().trim_end());
    }
    value
}
