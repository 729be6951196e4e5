//! `{{ … }}` templates: Go's for Task, Jinja for Ansible, and Tera, which is like it, for mise.
//!
//! Names, literals, defaults, quoting and comparisons are worked out. Anything else is unknown.

use super::runner::{Budget, Way, quoted};
use super::template::{same_text, unknown, unset, without_doubts};
use crate::model::{Word, mark};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// A name that is not set gives nothing.
    Go,
    /// A name that is not set stops the run.
    Jinja,
}

pub(super) struct Template<'a> {
    pub dialect: Dialect,
    /// A name's value, without Go's leading dot.
    pub lookup: &'a mut dyn FnMut(&str) -> Option<String>,
    pub way: &'a mut Way,
}

/// An open `if` or loop.
struct Block {
    is_live: bool,
    /// Whether one of its branches has been taken.
    is_settled: bool,
}

impl Template<'_> {
    pub(crate) fn render(&mut self, template: &Word, budget: &mut Budget) -> Word {
        if !budget.spend(1 + template.text().len()) {
            return Word::empty(template.span);
        }
        let (mut rendered, mut blocks) = (Word::empty(template.span), Vec::<Block>::new());
        let mut rest = template.text();
        while let Some((before, tag, after)) = self.next_tag(rest) {
            let is_live = blocks.last().is_none_or(|block| block.is_live);
            let inside = &tag[2..tag.len() - 2];
            if is_live {
                rendered.append(&template.sub(if inside.starts_with('-') { before.trim_end() } else { before }));
            }
            rest = if inside.ends_with('-') { after.trim_start() } else { after };
            let (action, at) = (inside.trim_matches('-').trim(), template.sub(tag).span);
            let (keyword, condition) = action.split_once(char::is_whitespace).unwrap_or((action, ""));
            let is_statement = self.dialect == Dialect::Go || tag.starts_with("{%");
            let mut holds = |condition: &str| self.truth(condition.trim()).unwrap_or_else(|| self.way.takes(at));
            match keyword {
                _ if tag.starts_with("{#") || action.starts_with("/*") => {}
                "if" | "with" | "range" | "for" if is_statement => {
                    let is_taken = is_live && (keyword != "if" || holds(condition));
                    blocks.push(Block { is_live: is_taken, is_settled: is_taken || !is_live });
                }
                "else" | "elif" if is_statement => {
                    if let Some(block) = blocks.last_mut() {
                        let condition = condition.strip_prefix("if ").unwrap_or(condition);
                        block.is_live = !block.is_settled && (condition.is_empty() || holds(condition));
                        block.is_settled |= block.is_live;
                    }
                }
                "end" | "endif" | "endfor" | "endwith" if is_statement => drop(blocks.pop()),
                _ if !is_live || tag.starts_with("{%") || condition.starts_with(":=") => {}
                _ => {
                    let missing = if self.dialect == Dialect::Go && blocks.is_empty() { unset } else { unknown };
                    let value = self.value(action).unwrap_or_else(missing);
                    if !budget.spend(value.len()) {
                        return Word::empty(template.span);
                    }
                    rendered.push(&value, at);
                }
            }
        }
        rendered.append(&template.sub(rest));
        rendered
    }

    /// The text before the next tag, the tag with its braces, and the text after it.
    fn next_tag<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str, &'t str)> {
        let (start, close) = text.match_indices('{').find_map(|(at, _)| match text.as_bytes().get(at + 1)? {
            b'{' => Some((at, "}}")),
            b'%' if self.dialect == Dialect::Jinja => Some((at, "%}")),
            // `${#list}` is the shell's.
            b'#' if self.dialect == Dialect::Jinja && !text[..at].ends_with('$') => Some((at, "#}")),
            _ => None,
        })?;
        let inside = &text[start + 2..];
        let length = outside_quotes(inside, close).next().or_else(|| inside.find(close))?;
        let end = start + length + 4;
        Some((&text[..start], &text[start..end], &text[end..]))
    }

    /// `None` for a name that is not set.
    fn value(&mut self, pipeline: &str) -> Option<String> {
        let mut value = None;
        for (index, stage) in split(pipeline, "|").into_iter().enumerate() {
            let words = self.words(stage);
            value = match (&words[..], index) {
                ([term], 0) => self.term(term),
                ([function, arguments @ ..], _) => {
                    let mut values: Vec<Option<String>> = arguments.iter().map(|word| self.term(word)).collect();
                    values.extend((index > 0).then_some(value));
                    apply(function, &values)
                }
                ([], _) => Some(unknown()),
            };
        }
        value
    }

    /// `default "a"` or `default(value="a")`, as a function and its arguments.
    fn words<'t>(&self, stage: &'t str) -> Vec<&'t str> {
        let call = stage.trim().strip_suffix(')').and_then(|call| call.split_once('('));
        match call.filter(|_| self.dialect == Dialect::Jinja) {
            Some((function, arguments)) => {
                let first = split(arguments, ",").into_iter().next().unwrap_or_default().trim();
                vec![function, first.strip_prefix("value=").unwrap_or(first)]
            }
            None => split(stage, " ").into_iter().map(str::trim).filter(|word| !word.is_empty()).collect(),
        }
    }

    fn term(&mut self, term: &str) -> Option<String> {
        let is_name = |name: &str| name.chars().all(|next| next.is_alphanumeric() || matches!(next, '_' | '.'));
        match term.as_bytes() {
            [open @ (b'"' | b'\'' | b'`'), .., close] if open == close => Some(term[1..term.len() - 1].to_owned()),
            [b'0'..=b'9', ..] => Some(term.to_owned()),
            [b'.', _, ..] if is_name(term) => (self.lookup)(&term[1..]),
            [_, ..] if is_name(term) && self.dialect == Dialect::Jinja => (self.lookup)(term),
            _ => Some(unknown()),
        }
    }

    fn truth(&mut self, condition: &str) -> Option<bool> {
        let mut same = |left: &str, right: &str| same_text(&self.term(left)?, &self.term(right)?);
        match split(condition, " ")[..] {
            ["eq", left, right] | [left, "==", right] => same(left, right),
            ["ne", left, right] | [left, "!=", right] => same(left, right).map(|same| !same),
            ["not", term] => self.truth(term).map(|holds| !holds),
            // Whether `false` is text or a boolean depends on how the file wrote it.
            [term] => {
                self.term(term).filter(|value| mark::is_known(value) && value != "false").map(|value| !value.is_empty())
            }
            _ => None,
        }
    }
}

/// A piped value is the last argument.
fn apply(function: &str, arguments: &[Option<String>]) -> Option<String> {
    match (function, arguments) {
        ("default" | "d", [default, value]) => {
            let chosen = value.clone().filter(|value| !value.is_empty() && *value != unset()).or(default.clone());
            chosen.map(|value| if value.is_empty() { unset() } else { value })
        }
        ("or", values) => values.iter().flatten().find(|value| !value.is_empty()).map(|value| without_doubts(value)),
        ("quote" | "squote" | "shellQuote" | "q", [value]) => value.as_deref().map(quoted),
        ("trim" | "toSlash" | "fromSlash" | "string" | "mandatory", [value]) => value.clone(),
        ("joinPath", parts) => {
            Some(parts.iter().map(|part| part.clone().unwrap_or_else(unset)).collect::<Vec<_>>().join("/"))
        }
        _ => Some(unknown()),
    }
}

fn split<'t>(text: &'t str, separator: &'t str) -> Vec<&'t str> {
    let mut start = 0;
    let ends = outside_quotes(text, separator).chain([text.len()]);
    ends.map(|end| &text[std::mem::replace(&mut start, end + separator.len())..end]).collect()
}

/// The offsets at which `wanted` stands outside any string or parentheses.
fn outside_quotes<'t>(text: &'t str, wanted: &'t str) -> impl Iterator<Item = usize> {
    let (mut open, mut depth) = (None, 0_usize);
    text.char_indices().filter_map(move |(at, character)| {
        match open {
            Some(quote) if quote == character && !text[..at].ends_with('\\') => open = None,
            None if matches!(character, '"' | '\'' | '`') => open = Some(character),
            None if character == '(' => depth += 1,
            None if character == ')' => depth = depth.saturating_sub(1),
            None if depth == 0 && text[at..].starts_with(wanted) => return Some(at),
            _ => {}
        }
        None
    })
}
