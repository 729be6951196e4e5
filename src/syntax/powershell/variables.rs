//! Reading and assigning variables.

use std::collections::BTreeSet;

use super::Lowering;
use super::tokens::{Token, TokenKind};
use super::values::Operand;
use crate::model::{Span, mark};
use crate::syntax::tree::{Assigned, Assignment, Command, Kind, Part, Script, Simple, Word};
use crate::syntax::windows::{
    FALSE, Keyword, TRUE, call, command, discarding, joined, literal, script_folder, unknown, variable, verbatim,
};

/// Assigning to one of these fails, and the script goes on with the old value.
const READ_ONLY: [&str; 7] = ["home", "null", "true", "false", "pshome", "pid", "host"];

/// A larger table is data, not a set of parameters.
const MOST_KEYS: usize = 32;

fn unscoped(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

impl Lowering {
    pub(crate) fn read_variable<'t>(&self, name: &str, span: Span) -> Operand<'t> {
        if let Some(name) = name.strip_prefix("env:") {
            return Operand::One(self.environment.read(name, span));
        }
        Operand::One(match unscoped(name) {
            "true" => literal(TRUE, span),
            "false" => literal(FALSE, span),
            "null" => literal("", span),
            "home" => Word { parts: vec![Part::Home(span)], span },
            "pwd" => variable("PWD", None, span),
            "psscriptroot" => script_folder(span),
            "pscommandpath" => variable("0", None, span),
            "pid" => literal(&mark::FRESH.to_string(), span),
            "args" => return Operand::Variable("@".to_owned()),
            "psitem" => return Operand::Variable("_".to_owned()),
            name if name.starts_with(|first: char| first.is_alphabetic() || first == '_') => {
                return Operand::Variable(name.to_owned());
            }
            _ => unknown([], span),
        })
    }

    /// The name that an assignment sets, if it sets any.
    pub(crate) fn written_name(&mut self, name: &str) -> Option<String> {
        match name.strip_prefix("env:") {
            Some(name) => Some(self.environment.assign(name)),
            None => Some(unscoped(name)).filter(|name| !READ_ONLY.contains(name)).map(str::to_owned),
        }
    }

    /// `target` is what stands before the `=`.
    pub(crate) fn assignment(&mut self, target: &[Token], value: Operand, span: Span) -> Script {
        let is_table = matches!(target.first(), Some(Token { kind: TokenKind::Variable(name), .. }) if self.tables.contains_key(name));
        let has_property = target.iter().any(|token| token.bare().is_some_and(|text| text.starts_with('.')));
        let mut script = self.assign_to(target, value, span);
        // A property, such as a file's attributes, may stand for something on disk.
        script.extend((has_property && !is_table).then(|| discarding(call(".<set>", [], span)).into()));
        script
    }

    fn assign_to(&mut self, target: &[Token], value: Operand, span: Span) -> Script {
        let first = target.iter().position(|token| matches!(token.kind, TokenKind::Variable(_)));
        let (written, after) = match &target[first.unwrap_or(target.len())..] {
            [Token { kind: TokenKind::Variable(name), .. }, after @ ..] => (name.as_str(), after),
            _ => ("null", target),
        };
        let Some(name) = self.written_name(written) else {
            return vec![discarding(self.printing(value, span)).into()];
        };
        let is_local = self.in_function && !written.contains(':');
        let key = match after {
            [member] => member.bare().and_then(|member| member.strip_prefix('.')),
            [open, key, close] if open.is("[") && close.is("]") => key.constant(),
            _ => None,
        };
        match (after, value) {
            ([], Operand::Table(entries)) => {
                self.tables.insert(name.clone(), Vec::new());
                let mut script =
                    vec![self.assign(name.clone(), Operand::One(unknown([], span)), is_local, span).into()];
                script
                    .extend(entries.into_iter().map(|(key, entry)| self.assign_entry(&name, key, entry, span).into()));
                script
            }
            ([], value) => {
                self.tables.remove(&name);
                let assigned = self.assign(name.clone(), value, is_local, span);
                let exported =
                    written.starts_with("env:").then(|| call(Keyword::Export.name(), [literal(&name, span)], span));
                std::iter::once(assigned).chain(exported).map(Into::into).collect()
            }
            ([plus], value) if plus.is("+") => {
                let old = Operand::Variable(name.clone());
                let sum = if self.lists.contains(&name) {
                    Operand::List(vec![old, value])
                } else {
                    Operand::One(joined([self.scalar(old, span), self.scalar(value, span)], span))
                };
                vec![self.assign(name, sum, is_local, span).into()]
            }
            (_, value) if key.is_some() => {
                vec![self.assign_entry(&name, key.unwrap_or_default().to_lowercase(), value, span).into()]
            }
            // Several variables at once, one item of a list, or arithmetic: none of them is known any more.
            (_, value) => {
                let inputs = [self.concatenation(after, span), self.scalar(value, span)];
                let mut script = vec![self.assign(name, Operand::One(unknown(inputs, span)), is_local, span).into()];
                for pair in after.windows(2) {
                    if let (true, TokenKind::Variable(other)) = (pair[0].is_comma(), &pair[1].kind) {
                        script.extend(self.forget(other, span).map(Into::into));
                    }
                }
                script
            }
        }
    }

    /// Makes unknown what has been assigned since there were `before` assignments. The flow runs brackets and
    /// pipeline stages in a subshell, and would keep the old values.
    pub(crate) fn forget_since(&mut self, before: usize, span: Span) -> Script {
        let names: BTreeSet<String> = self.assigned.drain(before..).collect();
        names.into_iter().map(|name| self.assign(name, Operand::One(unknown([], span)), false, span).into()).collect()
    }

    fn forget(&mut self, name: &str, span: Span) -> Option<Command> {
        let name = self.written_name(name)?;
        Some(self.assign(name, Operand::One(unknown([], span)), false, span))
    }

    fn assign_entry(&mut self, table: &str, key: String, value: Operand, span: Span) -> Command {
        let name = format!("{table}.{key}");
        let keys = self.tables.entry(table.to_owned()).or_default();
        if !keys.contains(&key) && keys.len() < MOST_KEYS {
            keys.push(key);
        }
        // Nothing tells when a block in a table is called, so it counts as run.
        let value = if matches!(value, Operand::Block(..)) { Operand::One(self.scalar(value, span)) } else { value };
        self.assign(name, value, false, span)
    }

    pub(crate) fn assign(&mut self, name: String, value: Operand, is_local: bool, span: Span) -> Command {
        self.parameters.remove(&name);
        self.assigned.push(name.clone());
        let is_list = match &value {
            Operand::Variable(other) => other == "@" || self.lists.contains(other),
            other => matches!(other, Operand::List(_)),
        };
        if is_list {
            self.lists.insert(name.clone())
        } else {
            self.lists.remove(&name)
        };
        let value = match value {
            Operand::Block(_, source) => {
                self.blocks.insert(name.clone());
                Assigned::Scalar(verbatim(source.clone()))
            }
            Operand::Code(source) => {
                self.blocks.insert(name.clone());
                Assigned::Scalar(source)
            }
            Operand::List(_) | Operand::Variable(_) => Assigned::Array(self.words(value, span)),
            other => Assigned::Scalar(self.scalar(other, span)),
        };
        let assignments = vec![Assignment { name, value, adds: false }];
        let simple = if is_local {
            Simple { words: vec![literal(Keyword::Local.name(), span)], declared: assignments, ..Simple::default() }
        } else {
            Simple { assignments, ..Simple::default() }
        };
        command(Kind::Simple(simple), span)
    }
}
