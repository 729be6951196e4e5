//! A command and its arguments.

use super::Lowering;
use super::tokens::{Token, TokenKind, skip, span_of};
use super::values::Operand;
use crate::model::{Language, Span};
use crate::packs::builtin;
use crate::packs::names::WindowsList;
use crate::packs::schema::{Grammar, WindowsReader};
use crate::syntax::tree::{Command, Kind, Redirect, Word};
use crate::syntax::windows::{
    Operator, call, command, joined, literal, redirection, simple, unknown, variable, verbatim,
};

/// The method that runs a script block, as the grammars name it.
const INVOKE: &str = ".invoke";

/// How a command takes lists and script blocks.
#[derive(Clone, Copy, Default)]
pub(crate) struct Callee {
    kind: Takes,
    /// Its grammar says when and where it runs a script block, so it is given the block's text.
    runs_code: bool,
}

/// What becomes of the list `a,b`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Takes {
    /// A program gets the one word `a,b`.
    #[default]
    Words,
    /// A cmdlet gets a word for each item.
    Items,
    /// A function or script gets one value, with an item on each line.
    Objects,
}

fn is_parameter(text: &str) -> bool {
    text.strip_prefix('-')
        .is_some_and(|name| name.starts_with(char::is_alphabetic) && !name.trim_end_matches(':').contains(':'))
}

fn is_common_parameter(typed: &str) -> bool {
    let typed = typed.trim_end_matches(':').to_lowercase();
    let fits = |name: &&str| *name == typed || (typed.len() > "-outv".len() && name.starts_with(&typed));
    !typed.is_empty() && WindowsList::CommonParameters.entries().iter().any(fits)
}

fn take_argument<'t>(tokens: &mut &'t [Token]) -> &'t [Token] {
    tokens.split_off(..if tokens.is_empty() { 0 } else { argument_len(tokens) }).unwrap_or_default()
}

fn is_loop(name: &str) -> bool {
    ["foreach-object", "foreach", "%"].iter().any(|spelling| name.eq_ignore_ascii_case(spelling))
}

/// The blocks of a `ForEach-Object` stage.
pub(crate) fn loop_blocks(element: &[Token]) -> Option<Vec<&[Token]>> {
    let (name, arguments) = element.split_first()?;
    let blocks: Vec<_> = arguments.iter().filter_map(Token::block).collect();
    let is_plain = |token: &Token| {
        token.block().is_some()
            || token.constant().is_some()
            || matches!(token.parenthesized(), Some([Token { kind: TokenKind::Variable(_), .. }]))
    };
    (is_loop(name.bare()?) && !blocks.is_empty() && arguments.iter().all(is_plain)).then_some(blocks)
}

/// How many tokens make up the first argument. One that starts with a string or a bracket ends with it.
fn argument_len(tokens: &[Token]) -> usize {
    let touching =
        |wanted: fn(&Token) -> bool| 1 + tokens[1..].iter().take_while(|next| next.attached && wanted(next)).count();
    let is_text = |token: &Token| {
        use TokenKind::*;
        matches!(token.kind, Bare(_) | Text(_) | Expandable(_) | Variable(_) | Subexpression(_) | Splat(_))
    };
    match tokens[0].kind {
        TokenKind::Bare(_) => touching(is_text),
        _ if starts_member(&tokens[1..]) => touching(|next| {
            !next.is_comma()
                && !matches!(next.kind, TokenKind::Redirection(_))
                && !next.bare().is_some_and(|text| text.starts_with(['/', '\\']))
        }),
        TokenKind::Variable(_) => touching(is_text),
        _ => 1,
    }
}

fn starts_member(tokens: &[Token]) -> bool {
    let text = tokens.first().filter(|next| next.attached).and_then(Token::bare).unwrap_or_default();
    text.starts_with('[') || text.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_alphabetic))
}

fn grammar_of(name: &str) -> Option<Grammar> {
    let name = name.rsplit(['/', '\\']).next()?.to_lowercase();
    builtin::grammar(Some(Language::PowerShell), &name)
        .or_else(|| builtin::grammar(None, name.trim_end_matches(".exe")))
}

impl Lowering {
    pub(crate) fn command(&mut self, mut tokens: &[Token]) -> Command {
        let span = span_of(tokens);
        let is_sourced = tokens.len() > 1 && tokens[0].is(".") && !(tokens[1].attached && tokens[1].bare().is_some());
        if is_sourced || matches!(tokens[0].kind, TokenKind::Ampersand) {
            tokens = &tokens[1..];
        }
        let head = take_argument(&mut tokens);
        let name = match head {
            [only] => only.constant().unwrap_or_default(),
            _ => "",
        };
        if let Some(narrowed) = self.name_filter(name, tokens, span) {
            return narrowed;
        }
        if is_loop(name) && tokens.last().is_some_and(|method| method.is("delete")) {
            return call("remove-item", [], span);
        }
        let function = self.functions.get(&name.to_lowercase()).cloned();
        let grammar = grammar_of(name).filter(|_| function.is_none());
        let is_cmdlet = (name.starts_with(char::is_uppercase) && name.contains('-'))
            || grammar.as_ref().is_some_and(|found| found.shell.is_some());
        let is_script = function.is_some() || name.to_lowercase().ends_with(".ps1");
        let callee = Callee {
            kind: if is_script {
                Takes::Objects
            } else if is_cmdlet {
                Takes::Items
            } else {
                Takes::Words
            },
            runs_code: grammar.is_some_and(|found| {
                found.does.iter().any(|does| {
                    does.language == Some(Language::PowerShell) || does.windows == Some(WindowsReader::Powershell)
                })
            }),
        };
        let program = self.argument(head);
        let (arguments, redirects) = self.arguments(tokens, callee);
        let at = span_of(head);
        let lowered = match (program, function) {
            (Operand::Block(block, _), _) if arguments.is_empty() => command(Kind::Group(self.block(block)), span),
            (Operand::Block(_, source), _) => {
                call(INVOKE, [verbatim(source.clone())].into_iter().chain(arguments), span)
            }
            (Operand::Code(source), _) => call(INVOKE, [source].into_iter().chain(arguments), span),
            (Operand::Variable(name), _) if self.blocks.contains(&name) => {
                call(INVOKE, [variable(&name, None, at)].into_iter().chain(arguments), span)
            }
            (_, Some(function)) => simple([literal(&function, at)].into_iter().chain(arguments).collect(), span),
            (program, None) => {
                let dot = is_sourced.then(|| literal(".", Span { end: span.start + 1, ..span }));
                simple(dot.into_iter().chain([self.scalar(program, at)]).chain(arguments).collect(), span)
            }
        };
        Command { redirects, ..lowered }
    }

    /// Rewrites `Where-Object { $_.Name -like 'x' }` to the form without a block, which the flow reads.
    fn name_filter(&mut self, name: &str, arguments: &[Token], span: Span) -> Option<Command> {
        let is_filter = ["where-object", "where", "?"].iter().any(|spelling| name.eq_ignore_ascii_case(spelling));
        let mut tests = arguments.last().filter(|_| is_filter && arguments.len() == 1)?.block()?;
        skip(&mut tests, Token::is_newline);
        let widens = |token: &Token| token.is("-or") || token.is("-xor") || token.block().is_some();
        let test = tests.split(|token| token.is("-and") || token.is_newline()).find(|test| {
            matches!(test, [Token { kind: TokenKind::Variable(item), .. }, property, _, _, ..]
                if item == "_" && (property.is(".name") || property.is(".extension")))
        });
        let [_, property, comparison @ ..] = test.filter(|_| !tests.iter().any(widens))? else { return None };
        let is_constant = |token: &Token| token.is_comma() || token.constant().is_some();
        let wanted = match &comparison[1..] {
            [Token { kind: TokenKind::Array(items), .. }] => items,
            items => items,
        };
        // The other tests are dropped, so they must not be able to run anything.
        let is_inert =
            |token: &Token| is_constant(token) || token.is_newline() || matches!(token.kind, TokenKind::Variable(_));
        let others_inert = tests.iter().all(|token| is_inert(token) || std::ptr::eq(token, &comparison[1]));
        if !others_inert || !wanted.iter().all(is_constant) {
            return None;
        }
        let words = [&property.bare()?[1..], comparison[0].bare()?]
            .into_iter()
            .chain(wanted.iter().filter_map(Token::constant));
        Some(call("where-object", words.map(|word| literal(word, span)), span))
    }

    fn argument<'t>(&mut self, tokens: &'t [Token]) -> Operand<'t> {
        match tokens {
            [only] => self.atom(only),
            [first, rest @ ..] if first.bare().is_none() && starts_member(rest) => self.expression(tokens),
            _ => Operand::One(self.concatenation(tokens, span_of(tokens))),
        }
    }

    pub(crate) fn arguments(&mut self, mut tokens: &[Token], callee: Callee) -> (Vec<Word>, Vec<Redirect>) {
        let (mut words, mut redirects): (Vec<Word>, _) = (Vec::new(), Vec::new());
        let mut parameter: Option<&Token> = None;
        while let Some(first) = tokens.first() {
            let after_parameter = parameter.take();
            match &first.kind {
                TokenKind::Newline | TokenKind::Comma => tokens = &tokens[1..],
                TokenKind::Redirection(operator) => {
                    tokens = &tokens[1..];
                    let has_file = !operator.text().contains('&') && !tokens.is_empty();
                    redirects.push(redirection(operator, has_file.then(|| self.file(take_argument(&mut tokens)))));
                }
                TokenKind::Splat(table) if self.tables.contains_key(table) => {
                    tokens = &tokens[1..];
                    let span = first.span;
                    let entry = |key| {
                        joined(
                            [literal(&format!("-{key}:"), span), variable(&format!("{table}.{key}"), Some("@"), span)],
                            span,
                        )
                    };
                    words.extend(self.tables[table].iter().map(entry));
                }
                _ if callee.kind != Takes::Words
                    && first.bare().is_some_and(is_parameter)
                    && argument_len(tokens) == 1 =>
                {
                    tokens = &tokens[1..];
                    parameter = Some(first);
                    words.push(self.concatenation(std::slice::from_ref(first), first.span));
                }
                _ => {
                    let mut items = self.list(&mut tokens, callee);
                    let name = after_parameter.and_then(Token::bare).unwrap_or_default();
                    if is_common_parameter(name) {
                        words.pop();
                        items.clear();
                    } else if name.ends_with(':') && !items.is_empty() {
                        items[0] = joined(words.pop().into_iter().chain([items[0].clone()]), first.span);
                    } else if !name.is_empty() {
                        // Each item of `-Path a, b` is a value of the parameter.
                        items = items.into_iter().flat_map(|item| [literal(name, first.span), item]).skip(1).collect();
                    }
                    words.extend(items);
                }
            }
        }
        (words, redirects)
    }

    /// Takes one argument, with any others that commas tie to it.
    fn list(&mut self, tokens: &mut &[Token], callee: Callee) -> Vec<Word> {
        let all = *tokens;
        let mut items = vec![self.argument(take_argument(tokens))];
        let mut is_spaced = false;
        while tokens.len() > 1 && tokens[0].is_comma() {
            *tokens = &tokens[1..];
            is_spaced |= !tokens[0].attached;
            skip(tokens, Token::is_newline);
            items.extend((!tokens.is_empty()).then(|| self.argument(take_argument(tokens))));
        }
        let span = span_of(&all[..all.len() - tokens.len()]);
        let is_list = |value: &Operand| {
            matches!(value, Operand::List(_)) || matches!(value, Operand::Variable(name) if self.lists.contains(name))
        };
        if callee.kind == Takes::Objects
            && !matches!(all[0].kind, TokenKind::Splat(_))
            && (items.len() > 1 || is_list(&items[0]))
        {
            return vec![Operator::Output.apply(self.words(Operand::List(items), span), span)];
        }
        let words: Vec<Word> = items.into_iter().flat_map(|item| self.argument_words(item, callee, span)).collect();
        if callee.kind == Takes::Words && !is_spaced && all[..all.len() - tokens.len()].iter().any(Token::is_comma) {
            return vec![joined(words.into_iter().flat_map(|word| [literal(",", span), word]).skip(1), span)];
        }
        words
    }

    fn argument_words(&mut self, value: Operand, callee: Callee, span: Span) -> Vec<Word> {
        match value {
            Operand::Block(_, source) if callee.runs_code => vec![verbatim(source.clone())],
            Operand::Variable(name) if !callee.runs_code && self.blocks.contains(&name) => {
                let run = Operand::Output(vec![call(INVOKE, [variable(&name, None, span)], span).into()]);
                vec![unknown([self.scalar(run, span)], span)]
            }
            value => self.words(value, span),
        }
    }

    fn file(&mut self, tokens: &[Token]) -> Word {
        let span: Span = span_of(tokens);
        if matches!(tokens, [Token { kind: TokenKind::Variable(name), .. }] if name == "null") {
            return literal("/dev/null", span);
        }
        let value = self.argument(tokens);
        self.scalar(value, span)
    }
}
