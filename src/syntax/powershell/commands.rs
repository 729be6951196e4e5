//! A command and its arguments.

use super::Lowering;
use super::tokens::{Token, TokenKind, skip, span_of};
use super::values::Value;
use crate::model::{Language, Span};
use crate::packs::builtin;
use crate::packs::schema::{Grammar, Style};
use crate::syntax::tree::{Command, Kind, Redirect, Word};
use crate::syntax::windows::{call, command, joined, literal, redirection, simple, unknown, variable, verbatim};

/// The method that runs a script block, as the grammars name it.
const INVOKE: &str = ".invoke";

/// How a command takes lists and script blocks.
#[derive(Clone, Copy)]
pub struct Callee {
    /// A cmdlet or function, which takes `a,b` as two items. A program gets one word.
    takes_lists: bool,
    /// Its grammar says when and where it runs a script block, so it is given the block's text.
    runs_code: bool,
}

/// The blocks of a `ForEach-Object` stage.
pub fn loop_blocks(element: &[Token]) -> Option<Vec<&[Token]>> {
    let (name, arguments) = element.split_first()?;
    let is_loop = ["foreach-object", "foreach", "%"].iter().any(|spelling| name.is(spelling));
    let blocks: Vec<_> = arguments.iter().filter_map(Token::block).collect();
    let is_plain = |token: &Token| token.block().is_some() || token.constant().is_some();
    (is_loop && !blocks.is_empty() && arguments.iter().all(is_plain)).then_some(blocks)
}

/// How many tokens make up the first argument. One that starts with a string or a bracket ends with it.
fn argument_len(tokens: &[Token]) -> usize {
    let touching = |wanted: fn(&Token) -> bool| 1 + tokens[1..].iter().take_while(|next| next.attached && wanted(next)).count();
    let is_text = |token: &Token| {
        use TokenKind::*;
        matches!(token.kind, Bare(_) | Text(_) | Expandable(_) | Variable(_) | Subexpression(_) | Splat(_))
    };
    match tokens[0].kind {
        TokenKind::Bare(_) => touching(is_text),
        _ if starts_member(&tokens[1..]) => touching(|next| !next.is_comma() && !matches!(next.kind, TokenKind::Redirection(_))),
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
    builtin::grammar(Some(Language::PowerShell), &name).or_else(|| builtin::grammar(None, name.trim_end_matches(".exe")))
}

impl Lowering {
    pub fn command(&mut self, mut tokens: &[Token]) -> Command {
        let span = span_of(tokens);
        let is_sourced = tokens.len() > 1 && tokens[0].is(".") && !(tokens[1].attached && tokens[1].bare().is_some());
        if is_sourced || matches!(tokens[0].kind, TokenKind::Ampersand) {
            tokens = &tokens[1..];
        }
        let head = tokens.split_off(..if tokens.is_empty() { 0 } else { argument_len(tokens) }).unwrap_or_default();
        let name = match head {
            [only] => only.constant().unwrap_or_default(),
            _ => "",
        };
        if let Some(narrowed) = self.name_filter(name, tokens, span) {
            return narrowed;
        }
        let function = self.functions.get(&name.to_lowercase()).cloned();
        let grammar = grammar_of(name).filter(|_| function.is_none());
        let is_cmdlet = name.starts_with(char::is_uppercase) && name.contains('-') || name.to_lowercase().ends_with(".ps1");
        let callee = Callee {
            takes_lists: function.is_some() || is_cmdlet || grammar.as_ref().is_some_and(|found| found.style == Style::Powershell),
            runs_code: grammar.is_some_and(|found| found.does.iter().any(|does| does.language == Some(Language::PowerShell))),
        };
        let program = self.argument(head);
        let (arguments, redirects) = self.arguments(tokens, Some(callee));
        let at = span_of(head);
        let lowered = match (program, function) {
            (Value::Block(block, _), _) if arguments.is_empty() => command(Kind::Group(self.body(block)), span),
            (Value::Block(_, source), _) => call(INVOKE, [verbatim(source.clone())].into_iter().chain(arguments), span),
            (Value::Variable(name), _) if self.blocks.contains(&name) => {
                call(INVOKE, [variable(&name, None, at)].into_iter().chain(arguments), span)
            }
            (_, Some(function)) => simple([literal(&function, at)].into_iter().chain(arguments).collect(), span),
            (program, None) => {
                let dot = is_sourced.then(|| literal(".", span));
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
        let is_inert = |token: &Token| is_constant(token) || token.is_newline() || matches!(token.kind, TokenKind::Variable(_));
        let others_inert = tests.iter().all(|token| is_inert(token) || std::ptr::eq(token, &comparison[1]));
        if !others_inert || !wanted.iter().all(is_constant) {
            return None;
        }
        let words = [&property.bare()?[1..], comparison[0].bare()?].into_iter().chain(wanted.iter().filter_map(Token::constant));
        Some(call("where-object", words.map(|word| literal(word, span)), span))
    }

    fn argument<'t>(&mut self, tokens: &'t [Token]) -> Value<'t> {
        match tokens {
            [only] => self.atom(only),
            [first, rest @ ..] if first.bare().is_none() && starts_member(rest) => {
                // In `$item.FullName\x`, the argument ends with the member's name.
                self.expression(tokens)
            }
            _ => Value::One(self.concatenation(tokens, span_of(tokens))),
        }
    }

    pub fn arguments(&mut self, mut tokens: &[Token], callee: Option<Callee>) -> (Vec<Word>, Vec<Redirect>) {
        let callee = callee.unwrap_or(Callee { takes_lists: false, runs_code: false });
        let (mut words, mut redirects): (Vec<Word>, _) = (Vec::new(), Vec::new());
        let mut parameter: Option<&Token> = None;
        while let Some(first) = tokens.first() {
            let mut argument = tokens.split_off(..argument_len(tokens)).unwrap_or_default();
            let span = span_of(argument);
            match &first.kind {
                TokenKind::Newline => {}
                TokenKind::Redirection(operator) => {
                    let has_file = !operator.text().contains('&') && !tokens.is_empty();
                    let file = has_file.then(|| tokens.split_off(..argument_len(tokens))).flatten();
                    redirects.push(redirection(operator, file.map(|file| self.file(file))));
                }
                // Each item of `-Path a,b` is a value of the parameter.
                TokenKind::Comma if callee.takes_lists => {
                    words.extend(parameter.map(|name| self.concatenation(std::slice::from_ref(name), name.span)));
                    parameter = parameter.filter(|_| !tokens.is_empty());
                    skip(&mut tokens, Token::is_newline);
                    if !tokens.is_empty() {
                        argument = tokens.split_off(..argument_len(tokens)).unwrap_or_default();
                        words.extend(self.argument_words(argument, callee));
                    }
                }
                TokenKind::Comma if first.attached && tokens.first().is_some_and(|next| next.attached && !next.is_newline()) => {
                    argument = tokens.split_off(..argument_len(tokens)).unwrap_or_default();
                    let item = self.argument(argument);
                    let before = words.pop().unwrap_or_else(|| literal("", span));
                    let whole = before.span.cover(span_of(argument));
                    words.push(joined([before, literal(",", span), self.scalar(item, whole)], whole));
                }
                TokenKind::Comma => {}
                TokenKind::Splat(table) if self.tables.contains_key(table) => {
                    let entry = |key| joined([literal(&format!("-{key}:"), span), variable(&format!("{table}.{key}"), Some("@"), span)], span);
                    words.extend(self.tables[table].iter().map(entry));
                }
                _ => {
                    let is_parameter = argument.len() == 1 && first.bare().is_some_and(|text| text.starts_with('-') && !text.contains(':'));
                    let follows_parameter = parameter.is_some_and(|name| words.last().is_some_and(|last| last.span == name.span));
                    parameter = if is_parameter { Some(first) } else { parameter.filter(|_| follows_parameter) };
                    let mut lowered = self.argument_words(argument, callee).into_iter();
                    // The value of `-Name:` may stand apart.
                    if callee.takes_lists && argument.len() == 1 && first.bare().is_some_and(|text| text.starts_with('-') && text.ends_with(':')) && !tokens.is_empty() {
                        argument = tokens.split_off(..argument_len(tokens)).unwrap_or_default();
                        let mut values = self.argument_words(argument, callee).into_iter();
                        words.push(joined(lowered.by_ref().chain(values.next()), span.cover(span_of(argument))));
                        lowered = values;
                    }
                    words.extend(lowered);
                }
            }
        }
        (words, redirects)
    }

    fn argument_words(&mut self, tokens: &[Token], callee: Callee) -> Vec<Word> {
        let span = span_of(tokens);
        match self.argument(tokens) {
            Value::Block(_, source) if callee.runs_code => vec![verbatim(source.clone())],
            Value::Variable(name) if !callee.runs_code && self.blocks.contains(&name) => {
                let run = Value::Output(vec![call(INVOKE, [variable(&name, None, span)], span).into()]);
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
