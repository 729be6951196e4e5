//! Statements and pipelines.

use super::Lowering;
use super::tokens::{Token, TokenKind, skip, span_of, starts_expression, take};
use super::values::Operand;
use crate::syntax::tree::{Command, Connector, Kind, Pipeline, Script, Statement};
use crate::syntax::windows::{Operator, command, discarding, unknown};

/// How many tokens the first element of a pipeline has.
pub(crate) fn element_len(tokens: &[Token]) -> usize {
    let is_expression = starts_expression(tokens);
    let (mut continues, mut open_brackets) = (false, 0_usize);
    for (position, token) in tokens.iter().enumerate() {
        match &token.kind {
            TokenKind::Newline if continues || open_brackets > 0 => {}
            TokenKind::Ampersand if position == 0 => {}
            TokenKind::Newline | TokenKind::Semicolon | TokenKind::Pipe => return position,
            TokenKind::Ampersand | TokenKind::And | TokenKind::Or => return position,
            TokenKind::Bare(text) if is_expression => {
                let text = text.text();
                if text == "=" {
                    return position + 1;
                }
                open_brackets = (open_brackets + text.matches('[').count()).saturating_sub(text.matches(']').count());
                continues = awaits_operand(text);
            }
            _ => continues = token.is_comma(),
        }
    }
    tokens.len()
}

fn awaits_operand(text: &str) -> bool {
    let is_named_operator =
        text.strip_prefix('-').is_some_and(|name| name.chars().all(|letter| letter.is_ascii_alphabetic()));
    is_named_operator || (text.ends_with(['+', '*', '/', '%', '.', '?', ':']) && !text.ends_with("++"))
}

/// A pipe may also start the next line.
pub(crate) fn pipe_follows(mut tokens: &[Token]) -> bool {
    take_pipe(&mut tokens)
}

fn take_pipe(tokens: &mut &[Token]) -> bool {
    take(tokens, |token| matches!(token.kind, TokenKind::Pipe).then_some(())).is_some()
}

impl Lowering {
    pub(crate) fn script(&mut self, mut tokens: &[Token]) -> Script {
        let mut script = Vec::new();
        loop {
            skip(&mut tokens, Token::ends_statement);
            if tokens.is_empty() {
                return script;
            }
            script.extend(self.statement(&mut tokens));
        }
    }

    /// Takes one statement, and always at least one token if there is any.
    pub(crate) fn statement(&mut self, tokens: &mut &[Token]) -> Script {
        let before = tokens.len();
        let script = self.nested(|this| this.keyword_statement(tokens).unwrap_or_else(|| this.chain(tokens)));
        if script.is_none() {
            *tokens = &[];
        } else if tokens.len() == before {
            self.has_errors = true;
            tokens.split_off_first();
        }
        script.unwrap_or_default()
    }

    fn chain(&mut self, tokens: &mut &[Token]) -> Script {
        let (element, rest) = tokens.split_at(element_len(tokens));
        let assigned_before = self.assigned.len();
        if let [target @ .., equals] = element
            && equals.is("=")
            && starts_expression(element)
        {
            *tokens = rest;
            let value = self.statement_value(tokens);
            let taken = &rest[..rest.len() - tokens.len()];
            let span = taken.last().map_or(span_of(element), |last| span_of(element).cover(last.span));
            let mut script = self.forget_since(assigned_before, span);
            script.extend(self.assignment(target, value, span));
            return script;
        }
        let Some(first) = self.pipeline(tokens) else { return Vec::new() };
        let mut statement = Statement { first, rest: Vec::new(), background: false };
        while let Some((next, rest)) = tokens.split_first() {
            let connector = match next.kind {
                TokenKind::And => Connector::And,
                TokenKind::Or => Connector::Or,
                TokenKind::Ampersand => {
                    (*tokens, statement.background) = (rest, true);
                    break;
                }
                _ => break,
            };
            *tokens = rest;
            skip(tokens, Token::is_newline);
            // An assignment is no pipeline. It is left for the next statement, where it surely runs.
            if tokens[..element_len(tokens)].last().is_some_and(|last| last.is("=")) {
                break;
            }
            statement.rest.extend(self.pipeline(tokens).map(|pipeline| (connector, pipeline)));
        }
        let stays_in_this_shell =
            |pipeline: &Pipeline| matches!(pipeline.commands.as_slice(), [Command { kind: Kind::For { .. }, .. }]);
        let mut script = if statement.pipelines().all(stays_in_this_shell) {
            Vec::new()
        } else {
            self.forget_since(assigned_before, statement.span())
        };
        script.push(statement);
        script
    }

    fn pipeline(&mut self, tokens: &mut &[Token]) -> Option<Pipeline> {
        let mut commands: Vec<Command> = Vec::new();
        let depth = self.depth;
        loop {
            let element = tokens.split_off(..element_len(tokens)).unwrap_or_default();
            if element.is_empty() {
                self.has_errors = true;
            } else if let ([only], [_]) = (element, commands.as_slice())
                && only.is("out-null")
            {
                // As a pipeline it would lose what the first stage changes, such as the folder.
                commands = commands.into_iter().map(discarding).collect();
            } else if let Some(blocks) = super::commands::loop_blocks(element).filter(|_| !commands.is_empty()) {
                // The stages so far end up inside the loop.
                self.depth = (self.depth + 1).min(super::DEEPEST_LOWERING);
                let span = commands[0].span.cover(span_of(element));
                let input =
                    Statement { first: Pipeline { negated: false, commands }, rest: Vec::new(), background: false };
                let items = Some(self.items(Operand::Output(vec![input]), span));
                let body = blocks.into_iter().flat_map(|block| self.block(block)).collect();
                commands = vec![command(Kind::For { names: vec!["_".to_owned()], items, body }, span)];
            } else {
                commands.extend(self.nested(|this| this.element(element)));
            }
            if !take_pipe(tokens) {
                self.depth = depth;
                return (!commands.is_empty()).then_some(Pipeline { negated: false, commands });
            }
            skip(tokens, Token::is_newline);
        }
    }

    fn element(&mut self, tokens: &[Token]) -> Command {
        if !starts_expression(tokens) {
            return self.command(tokens);
        }
        let span = span_of(tokens);
        let redirected = tokens.iter().position(|token| matches!(token.kind, TokenKind::Redirection(_)));
        let (expression, redirections) = tokens.split_at(redirected.unwrap_or(tokens.len()));
        let value = self.expression(expression);
        Command { redirects: self.arguments(redirections, Default::default()).1, ..self.printing(value, span) }
    }

    /// Succeeds if the tokens' value counts as true.
    pub(crate) fn condition(&mut self, tokens: &[Token]) -> Script {
        let span = span_of(tokens);
        let (decides, assigned_before) = (self.tests_arguments(tokens), self.assigned.len());
        let value = self.value_of(tokens, span);
        let value = self.scalar(value, span);
        let mut script = self.forget_since(assigned_before, span);
        script.push(Operator::Holds.call([if decides { value } else { unknown([value], span) }], span).into());
        script
    }

    /// Whether an expression depends on the caller's arguments and nothing else. Only such a test rules a
    /// branch out: other variables can change in ways that are not followed.
    pub(crate) fn tests_arguments(&self, tokens: &[Token]) -> bool {
        let mut reads_one = false;
        let is_settled = |token: &Token| match &token.kind {
            TokenKind::Variable(name) if matches!(name.as_str(), "true" | "false" | "null") => true,
            TokenKind::Variable(name) => {
                reads_one = true;
                name == "args" || self.parameters.contains(name)
            }
            TokenKind::Parentheses(inside) => {
                reads_one = true;
                self.tests_arguments(inside)
            }
            _ => token.constant().is_some() || token.is_newline(),
        };
        starts_expression(tokens) && tokens.iter().all(is_settled) && reads_one
    }
}
