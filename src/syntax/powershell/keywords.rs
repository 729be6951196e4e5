//! Statements that start with a keyword, and the parameters of scripts and functions.

use std::rc::Rc;

use super::Lowering;
use super::tokens::{Token, TokenKind, skip, span_of, take, take_word};
use super::values::Operand;
use crate::model::Span;
use crate::syntax::tree::{Kind, Script};
use crate::syntax::windows::{FALSE, Keyword, Operator, call, command, literal, statement, unknown, variable};

impl Lowering {
    /// A script file, function or script block, which may declare parameters.
    pub(crate) fn body(&mut self, tokens: &[Token]) -> Script {
        let mut rest = tokens;
        // Attributes such as `[CmdletBinding()]` may stand before `param`.
        skip(&mut rest, |token| {
            token.ends_statement()
                || (token.attached && token.parenthesized().is_some())
                || token.bare().is_some_and(|text| text.starts_with(['[', ']']))
        });
        let declared = take_word(&mut rest, "param").then(|| take(&mut rest, Token::parenthesized)).flatten();
        let Some(declared) = declared else { return self.script(tokens) };
        let mut script = self.parameters(declared);
        script.extend(self.script(rest));
        script
    }

    pub(crate) fn block(&mut self, tokens: &[Token]) -> Script {
        let outer = std::mem::replace(&mut self.jumps_are_caught, true);
        let script = self.body(tokens);
        self.jumps_are_caught = outer;
        script
    }

    /// Gives each parameter its default, and then what the caller passed.
    fn parameters(&mut self, declared: &[Token]) -> Script {
        let span = span_of(declared);
        let (mut script, mut names) = (Vec::new(), Vec::new());
        for parameter in declared.split(Token::is_comma) {
            let found = parameter.iter().enumerate().find_map(|(at, token)| match &token.kind {
                TokenKind::Variable(name) => Some((at, name)),
                _ => None,
            });
            let Some((at, name)) = found else { continue };
            let is_switch =
                parameter[..at].iter().filter_map(Token::bare).any(|text| text.to_lowercase().contains("[switch]"));
            let mut default = &parameter[at + 1..];
            let value = if take_word(&mut default, "=") {
                self.value_of(default, span)
            } else if !is_switch && is_mandatory(&parameter[..at]) {
                Operand::One(unknown([], span))
            } else {
                Operand::One(literal(if is_switch { FALSE } else { "" }, span))
            };
            script.extend(self.assignment(&parameter[at..=at], value, span_of(parameter)));
            self.parameters.insert(name.clone());
            names.push(literal(&format!("{}{name}", if is_switch { "-" } else { "" }), span));
        }
        names.extend([literal("--", span), variable("@", None, span)]);
        script.push(Operator::Bind.call(names, span).into());
        script
    }

    /// Takes a statement that starts with a keyword. One whose head is malformed is left to be read as a command.
    pub(crate) fn keyword_statement(&mut self, tokens: &mut &[Token]) -> Option<Script> {
        let mut rest = *tokens;
        let first = rest.split_off_first()?;
        let keyword = first.bare()?.to_lowercase();
        let at = first.span;
        let kind = match keyword.as_str() {
            "if" => self.branches(&mut rest)?,
            "foreach" => self.foreach(&mut rest)?,
            "while" | "for" => {
                let (head, block) = head_and_block(&mut rest)?;
                let mut condition = self.script(head);
                condition.push(Operator::Holds.call([unknown([], at)], at).into());
                Kind::While { condition, body: self.script(block), until: false }
            }
            "do" => {
                let block = take(&mut rest, Token::block)?;
                let mut body = self.script(block);
                if take_word(&mut rest, "while") || take_word(&mut rest, "until") {
                    body.extend(self.condition(take(&mut rest, Token::parenthesized).unwrap_or_default()));
                }
                Kind::While { condition: vec![Operator::Holds.call([unknown([], at)], at).into()], body, until: false }
            }
            "switch" => self.switch(&mut rest)?,
            "try" => {
                let block = take(&mut rest, Token::block)?;
                let outer = std::mem::replace(&mut self.jumps_are_caught, true);
                let mut script = self.script(block);
                while take_word(&mut rest, "catch") {
                    script.extend(self.handler(&mut rest).map(|kind| statement(kind, at)));
                }
                self.jumps_are_caught = outer;
                Kind::Group(script)
            }
            "trap" => self.handler(&mut rest)?,
            "finally" | "begin" | "process" | "end" | "clean" => {
                Kind::Group(self.script(take(&mut rest, Token::block)?))
            }
            "function" | "filter" => self.function(&mut rest)?,
            "return" | "exit" | "throw" => {
                let has_value = rest.first().is_some_and(|next| !next.ends_statement());
                let mut script = if has_value { self.statement(&mut rest) } else { Vec::new() };
                if keyword != "throw" && !self.jumps_are_caught {
                    let leaves = if keyword == "return" { Keyword::Return } else { Keyword::Exit };
                    script.extend((keyword == "exit" || self.in_function).then(|| call(leaves.name(), [], at).into()));
                }
                Kind::Group(script)
            }
            label if label.starts_with(':') || matches!(label, "break" | "continue") => Kind::Group(Vec::new()),
            _ => return None,
        };
        let span = span_of(&tokens[..tokens.len() - rest.len()]);
        *tokens = rest;
        Some(vec![statement(kind, span)])
    }

    fn branches(&mut self, tokens: &mut &[Token]) -> Option<Kind> {
        let mut branches = Vec::new();
        let mut next = Some(head_and_block(tokens)?);
        while let Some((head, block)) = next {
            branches.push((self.condition(head), self.script(block)));
            next = take_word(tokens, "elseif").then(|| head_and_block(tokens)).flatten();
        }
        let otherwise = take_word(tokens, "else").then(|| take(tokens, Token::block)).flatten();
        Some(Kind::If { branches, otherwise: self.script(otherwise.unwrap_or_default()) })
    }

    fn foreach(&mut self, tokens: &mut &[Token]) -> Option<Kind> {
        let (mut head, block) = head_and_block(tokens)?;
        skip(&mut head, |token| !matches!(token.kind, TokenKind::Variable(_)));
        let TokenKind::Variable(name) = &head.split_off_first()?.kind else { return None };
        take_word(&mut head, "in").then_some(())?;
        let value = self.value_of(head, span_of(head));
        let items = Some(self.items(value, span_of(head)));
        Some(Kind::For { names: vec![self.written_name(name).unwrap_or_default()], items, body: self.script(block) })
    }

    fn switch(&mut self, tokens: &mut &[Token]) -> Option<Kind> {
        let has_options = tokens.first()?.bare().is_some();
        skip(tokens, |token| token.bare().is_some());
        let (head, mut arms) = head_and_block(tokens)?;
        let compares_exactly = !has_options && self.tests_arguments(head);
        let subject = self.value_of(head, span_of(head));
        // An empty subject still reaches `default`, which a loop over no items would not.
        let mut script = vec![self.assign("_".to_owned(), subject, false, span_of(head)).into()];
        while let Some(pattern) = take(&mut arms, Some) {
            let Some(block) = pattern.block().filter(|_| arms.first().is_none_or(|next| next.block().is_none())) else {
                let at = pattern.span;
                let wanted = pattern.constant().filter(|_| compares_exactly && !pattern.is("default"));
                if let Some(wanted) = wanted
                    && let Some(block) = take(&mut arms, Token::block)
                {
                    let equal = Operator::Equal.apply([variable("_", Some("*"), at), literal(wanted, at)], at);
                    let branches = vec![(vec![Operator::Holds.call([equal], at).into()], self.script(block))];
                    script.push(statement(Kind::If { branches, otherwise: Vec::new() }, at));
                } else if !pattern.ends_statement() {
                    script.push(statement(
                        Kind::Expression(vec![self.concatenation(std::slice::from_ref(pattern), at)]),
                        at,
                    ));
                }
                continue;
            };
            script.push(statement(Kind::Maybe(self.script(block)), pattern.span));
        }
        Some(Kind::Group(script))
    }

    /// `catch` or `trap`, after the keyword.
    fn handler(&mut self, tokens: &mut &[Token]) -> Option<Kind> {
        skip(tokens, |token| token.is_comma() || token.bare().is_some_and(|text| text.starts_with('[')));
        Some(Kind::Maybe(self.script(take(tokens, Token::block)?)))
    }

    fn function(&mut self, tokens: &mut &[Token]) -> Option<Kind> {
        let name = take(tokens, Token::bare)?.rsplit(':').next()?.to_owned();
        let declared = take(tokens, Token::parenthesized);
        let (block, span): (_, Span) = take(tokens, |token| Some((token.block()?, token.span)))?;
        self.functions.insert(name.to_lowercase(), name.clone());
        let outer = (self.in_function, self.jumps_are_caught);
        (self.in_function, self.jumps_are_caught) = (true, false);
        let outer_parameters = std::mem::take(&mut self.parameters);
        let mut script = declared.map(|declared| self.parameters(declared)).unwrap_or_default();
        script.extend(self.body(block));
        (self.in_function, self.jumps_are_caught) = outer;
        self.parameters = outer_parameters;
        Some(Kind::Function { name, body: Rc::new(command(Kind::Group(script), span)) })
    }
}

fn head_and_block<'t>(tokens: &mut &'t [Token]) -> Option<(&'t [Token], &'t [Token])> {
    let mut rest = *tokens;
    let found = (take(&mut rest, Token::parenthesized)?, take(&mut rest, Token::block)?);
    *tokens = rest;
    Some(found)
}

/// `[Parameter(Mandatory)]` asks the user for a value that was not given.
fn is_mandatory(attributes: &[Token]) -> bool {
    let mut settings = attributes.iter().filter_map(Token::parenthesized).flat_map(|list| list.split(Token::is_comma));
    settings.any(|setting| {
        setting.iter().filter_map(Token::bare).any(|text| text.to_lowercase().starts_with("mandatory"))
            && !setting.iter().any(|token| matches!(&token.kind, TokenKind::Variable(value) if value == "false"))
    })
}
