//! cmd.exe: command lines and batch files.

mod keywords;
mod words;

use std::collections::HashSet;

use super::tree::{Command, Connector, Kind, Parsed, Pipeline, Script, Statement};
use super::windows::{Environment, command, redirection, redirection_len, simple, statement};
use crate::model::{self, Language, Limits, Span, Unfinished};
use crate::packs::builtin;
use words::Quotes;

type Read<T> = Result<T, Unfinished>;

pub(crate) fn parse(code: &model::Word, limits: &Limits) -> Read<Parsed> {
    if code.text().len() > limits.code_bytes {
        return Err(Unfinished::Limit { limit: limits.code_bytes, what: "bytes of code" });
    }
    let mut reader = Reader {
        code,
        limits,
        at: 0,
        depth: 0,
        open_groups: 0,
        has_jumped: false,
        calls_labels: false,
        in_subroutine: false,
        loop_variables: HashSet::new(),
        environment: Environment::default(),
        parsed: Parsed::default(),
    };
    let script = reader.script()?;
    Ok(Parsed { script, ..reader.parsed })
}

struct Reader<'a> {
    code: &'a model::Word,
    limits: &'a Limits,
    at: usize,
    depth: usize,
    /// A `)` is plain text outside any group.
    open_groups: usize,
    /// Whether a `goto` or `exit` was read since the last label.
    has_jumped: bool,
    calls_labels: bool,
    /// After a label that may be called, `%1` is not the file's own argument.
    in_subroutine: bool,
    loop_variables: HashSet<char>,
    environment: Environment,
    parsed: Parsed,
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.code.text()[self.at..]
    }

    fn span_from(&self, start: usize) -> Span {
        self.code.span_of(start..start + self.code.text()[start..self.at].trim_end().len())
    }

    fn skip(&mut self, skipped: &[char]) {
        self.at = self.code.text().len() - self.rest().trim_start_matches(skipped).len();
    }

    fn skip_blanks(&mut self) {
        self.skip(&[' ', '\t', '\r']);
        while self.eat_exactly("^\r\n") || self.eat_exactly("^\n") {
            self.skip(&[' ', '\t']);
        }
    }

    fn eat_exactly(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    fn eat(&mut self, text: &str) -> bool {
        self.skip_blanks();
        self.eat_exactly(text)
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.skip_blanks();
        let found = self.rest().split_at_checked(keyword.len()).is_some_and(|(start, after)| {
            start.eq_ignore_ascii_case(keyword)
                && (after.is_empty() || after.starts_with([' ', '\t', '\r', '\n', '(', '/']))
        });
        self.at += if found { keyword.len() } else { 0 };
        found
    }

    fn skip_comment(&mut self, start: usize) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
        self.parsed.comments.push(self.code.slice(start..self.at));
    }

    /// Lines, to the end of the text or group. Jumps are not followed: what one may skip only may run.
    fn script(&mut self) -> Read<Script> {
        let (mut script, mut skippable) = (Vec::new(), Vec::<Statement>::new());
        loop {
            self.skip(&[' ', '\t', '\r', '\n', '\u{FEFF}']);
            let start = self.at;
            let ends = self.rest().is_empty() || (self.open_groups > 0 && self.rest().starts_with(')'));
            let is_label = self.rest().starts_with(':') && !self.rest().starts_with("::");
            if let Some(span) = skippable.first().map(Statement::span).filter(|_| ends || is_label) {
                script.push(statement(Kind::Maybe(std::mem::take(&mut skippable)), span));
            }
            if ends {
                return Ok(script);
            } else if is_label {
                (self.has_jumped, self.in_subroutine) = (false, self.calls_labels);
                self.skip_comment(start);
            } else {
                if self.has_jumped { &mut skippable } else { &mut script }.extend(self.line()?);
            }
            if self.at == start {
                self.parsed.has_errors = true;
                self.at += self.rest().chars().next().map_or(0, char::len_utf8);
            }
        }
    }

    /// Commands joined by `&`, to the end of the line or group.
    fn line(&mut self) -> Read<Script> {
        if self.depth == self.limits.depth {
            return Err(Unfinished::Limit { limit: self.limits.depth, what: "levels of nesting" });
        }
        self.depth += 1;
        let mut script = Vec::new();
        loop {
            let mut statement = Statement { first: self.pipeline()?, rest: Vec::new(), background: false };
            while let Some(connector) = self.connector() {
                let next = self.pipeline()?;
                statement.rest.extend((!next.commands.is_empty()).then_some((connector, next)));
            }
            if statement.first.commands.is_empty() {
                let alone = |(_, first)| Statement { first, rest: Vec::new(), background: false };
                script.extend(statement.rest.into_iter().map(alone));
            } else {
                script.push(statement);
            }
            if !self.eat("&") {
                self.depth -= 1;
                return Ok(script);
            }
        }
    }

    fn connector(&mut self) -> Option<Connector> {
        self.eat("&&").then_some(Connector::And).or_else(|| self.eat("||").then_some(Connector::Or))
    }

    fn pipeline(&mut self) -> Read<Pipeline> {
        let mut commands = Vec::new();
        loop {
            commands.extend(self.command()?);
            self.skip_blanks();
            if self.rest().starts_with("||") || !self.eat("|") {
                return Ok(Pipeline { negated: false, commands });
            }
        }
    }

    fn command(&mut self) -> Read<Option<Command>> {
        self.skip(&[' ', '\t', '@', ';', ',']);
        let start = self.at;
        if self.rest().starts_with(':') || self.eat_keyword("rem") {
            self.skip_comment(start);
            return Ok(None);
        }
        let kind = if self.eat("(") { Some(Kind::Group(self.group()?)) } else { self.keyword_command(start)? };
        let (mut words, mut redirects) = (Vec::new(), Vec::new());
        let mut quotes = Quotes::Removed;
        loop {
            self.skip_blanks();
            if let Some(length) = redirection_len(self.rest()).filter(|_| !self.rest().starts_with('*')) {
                let operator = self.code.slice(self.at..self.at + length);
                self.at += length;
                let file = if operator.text().contains('&') { None } else { self.word(&[]) };
                redirects.push(redirection(&operator, file));
            } else if kind.is_some() {
                break;
            } else if words.is_empty() {
                let name_start = self.at;
                let Some(name) = self.command_word() else { break };
                let is_internal =
                    builtin::grammar(Some(Language::Cmd), &self.code.text()[name_start..self.at].to_lowercase())
                        .is_some();
                quotes = if is_internal { Quotes::Removed } else { Quotes::Escapable };
                words.push(name);
            } else if let Some(word) = self.text_until(|next| matches!(next, ' ' | '\t'), quotes) {
                words.push(word);
            } else {
                break;
            }
        }
        let span = self.span_from(start);
        Ok(match kind {
            Some(kind) => Some(Command { redirects, ..command(kind, span) }),
            None if words.is_empty() && redirects.is_empty() => None,
            None => Some(Command { redirects, ..simple(words, span) }),
        })
    }

    /// The commands after a `(`.
    fn group(&mut self) -> Read<Script> {
        self.open_groups += 1;
        let script = self.script()?;
        self.open_groups -= 1;
        self.parsed.has_errors |= !self.eat(")");
        Ok(script)
    }
}
