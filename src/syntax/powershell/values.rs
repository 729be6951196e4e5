//! What an expression stands for, before it is used as words or as a command.

use super::Lowering;
use super::tokens::{Token, TokenKind, skip, span_of, starts_expression};
use crate::model::{self, Span};
use crate::syntax::tree::{Command, Kind, Script, Word};
use crate::syntax::windows::{Operator, command, each_line, joined, output_of, text, unknown, variable, verbatim};

pub(crate) enum Operand<'t> {
    One(Word),
    /// A variable of the script's own, which may hold several items.
    Variable(String),
    List(Vec<Operand<'t>>),
    Table(Vec<(String, Operand<'t>)>),
    /// What these commands print, a line for each item.
    Output(Script),
    Block(&'t [Token], &'t model::Word),
    /// A script block that was made from this text.
    Code(Word),
    /// `[IO.File]`, in lower case and without `system.`
    Type(String),
}

impl Lowering {
    pub(crate) fn atom<'t>(&mut self, token: &'t Token) -> Operand<'t> {
        let span = token.span;
        match &token.kind {
            TokenKind::Bare(content) | TokenKind::Text(content) => {
                Operand::One(Word { span, ..verbatim(content.clone()) })
            }
            TokenKind::Expandable(pieces) => Operand::One(self.concatenation(pieces, span)),
            TokenKind::Variable(name) | TokenKind::Splat(name) => self.read_variable(name, span),
            TokenKind::Parentheses(inside) | TokenKind::Subexpression(inside) => self.value_of(inside, span),
            TokenKind::Array(inside) => self.array(inside, span),
            TokenKind::Table(inside) => self.table(inside),
            TokenKind::Block(inside, source) => Operand::Block(inside, source),
            _ => Operand::One(unknown([], span)),
        }
    }

    /// The tokens as one string.
    pub(crate) fn concatenation(&mut self, tokens: &[Token], span: Span) -> Word {
        let piece = |token| {
            let value = self.atom(token);
            self.scalar(value, token.span)
        };
        joined(tokens.iter().map(piece), span)
    }

    /// The value of all the statements in the tokens.
    pub(crate) fn value_of<'t>(&mut self, tokens: &'t [Token], span: Span) -> Operand<'t> {
        match self.array(tokens, span) {
            Operand::List(mut items) if items.len() == 1 => items.remove(0),
            other => other,
        }
    }

    fn array<'t>(&mut self, mut tokens: &'t [Token], span: Span) -> Operand<'t> {
        let mut items = Vec::new();
        let mut commands = Vec::new();
        loop {
            skip(&mut tokens, Token::ends_statement);
            if tokens.is_empty() {
                break;
            }
            // Commands stay together, so that one sees what another has assigned.
            match self.statement_value(&mut tokens) {
                Operand::Output(script) => commands.extend(script),
                value if commands.is_empty() => items.push(value),
                value => commands.push(self.printing(value, span).into()),
            }
        }
        items.extend((!commands.is_empty()).then_some(Operand::Output(commands)));
        Operand::List(items)
    }

    /// Takes one statement, and gives its value.
    pub(crate) fn statement_value<'t>(&mut self, tokens: &mut &'t [Token]) -> Operand<'t> {
        skip(tokens, Token::is_newline);
        let (element, rest) = tokens.split_at(super::statements::element_len(tokens));
        let is_plain = |token: &Token| !token.is("=") && !matches!(token.kind, TokenKind::Redirection(_));
        if starts_expression(element)
            && rest.first().is_none_or(Token::ends_statement)
            && !super::statements::pipe_follows(rest)
            && element.iter().all(is_plain)
        {
            *tokens = rest;
            return self.expression(element);
        }
        Operand::Output(self.statement(tokens))
    }

    fn table<'t>(&mut self, mut tokens: &'t [Token]) -> Operand<'t> {
        let mut entries = Vec::new();
        loop {
            skip(&mut tokens, Token::ends_statement);
            let key = match tokens {
                [] => return Operand::Table(entries),
                [key, equals, rest @ ..] if equals.is("=") && key.constant().is_some() => {
                    tokens = rest;
                    key.constant().unwrap_or_default().to_lowercase()
                }
                _ => String::new(),
            };
            entries.push((key, self.statement_value(&mut tokens)));
        }
    }

    /// A word for each item.
    pub(crate) fn words(&mut self, value: Operand, span: Span) -> Vec<Word> {
        match value {
            Operand::Variable(name) if name == "@" => vec![variable(&name, None, span)],
            Operand::Variable(name) => vec![variable(&name, Some("@"), span)],
            Operand::List(items) => items.into_iter().flat_map(|item| self.words(item, span)).collect(),
            other => vec![self.scalar(other, span)],
        }
    }

    /// The items to loop over. A line of output is one.
    pub(crate) fn items(&mut self, value: Operand, span: Span) -> Vec<Word> {
        vec![each_line(output_of(vec![self.printing(value, span).into()], span))]
    }

    /// The value as one string.
    pub(crate) fn scalar(&mut self, value: Operand, span: Span) -> Word {
        match value {
            Operand::One(word) | Operand::Code(word) => word,
            Operand::Variable(name) if name == "@" => variable("*", None, span),
            Operand::Variable(name) => variable(&name, Some("*"), span),
            Operand::List(items) => {
                let mut parts = vec![text(model::Word::empty(span))];
                for (position, item) in items.into_iter().enumerate() {
                    parts.extend((position > 0).then(|| text(model::Word::new(" ", span))));
                    parts.extend(self.scalar(item, span).parts);
                }
                Word { parts, span }
            }
            Operand::Table(entries) => unknown(entries.into_iter().map(|(_, entry)| self.scalar(entry, span)), span),
            Operand::Output(script) => output_of(script, span),
            // Whoever is handed a script block may run it.
            Operand::Block(tokens, _) => unknown([output_of(self.block(tokens), span_of(tokens))], span),
            Operand::Type(_) => unknown([], span),
        }
    }

    /// The command that writes the value to the pipeline.
    pub(crate) fn printing(&mut self, value: Operand, span: Span) -> Command {
        match value {
            Operand::Output(script) => command(Kind::Group(script), span),
            other => Operator::Output.call(self.words(other, span), span),
        }
    }
}
