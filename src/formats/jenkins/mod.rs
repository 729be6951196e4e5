//! The shell steps of a Jenkinsfile, declarative or scripted. Only an agent in a container is a throwaway.

mod groovy;

use std::collections::HashMap;

use groovy::{Part, Token};

use super::recognise::shebang_language;
use super::template::unknown;
use super::{Extraction, File, Snippet, SnippetSetup, with_shell_options};
use crate::model::{Language, Machine, Span, Word};

/// Values that name each other could otherwise double in size with every line.
const LONGEST_VALUE: usize = 4096;

#[derive(Clone)]
struct Inherited {
    surroundings: SnippetSetup,
    machine: Machine,
}

struct Reader<'a> {
    text: &'a str,
    /// Groovy's own variables, as last assigned.
    variables: HashMap<&'a str, String>,
    snippets: Vec<Snippet>,
}

pub(super) fn extract(file: &File<'_>) -> Extraction {
    let (tokens, error) = groovy::parse(file.text);
    let mut reader = Reader { text: file.text, variables: HashMap::new(), snippets: Vec::new() };
    reader.block(&tokens, &Inherited { surroundings: SnippetSetup::default(), machine: Machine::Remote });
    let fault = error.map(|at| format!("not valid Groovy, from line {}", file.line_of(at)));
    Extraction { snippets: reader.snippets, fault, ..Extraction::default() }
}

impl<'a> Reader<'a> {
    fn block(&mut self, tokens: &[Token<'a>], outer: &Inherited) {
        let mut scope = outer.clone();
        for index in 0..tokens.len() {
            match &tokens[index..] {
                [Token::Name("agent"), Token::Group('{', kinds), ..] => {
                    let is_container =
                        |kind: &Token<'_>| matches!(kind, Token::Name("docker" | "dockerfile" | "kubernetes"));
                    scope.machine = if kinds.iter().any(is_container) { Machine::Throwaway } else { Machine::Remote };
                }
                [Token::Name("environment"), Token::Group('{', entries), ..] => {
                    for entry in entries.split(|token| matches!(token, Token::Sign('\n' | ';'))) {
                        if let [Token::Name(name), Token::Sign('='), value @ ..] = entry {
                            scope.surroundings.variables.insert(name.to_string(), self.short_value(value, &scope));
                        }
                    }
                }
                [Token::Name(_), Token::Sign('='), Token::Sign('=' | '~'), ..] => {}
                [Token::Name(name), Token::Sign('='), rest @ ..] => {
                    let value = self.short_value(statement(rest), &scope);
                    match name.strip_prefix("env.") {
                        Some(name) => scope.surroundings.variables.insert(name.to_owned(), value),
                        None => self.variables.insert(name, value),
                    };
                }
                [Token::Name(name), Token::Group('(', arguments), ..] => self.step(name, arguments, &scope),
                [Token::Name(name), rest @ ..] => self.step(name, statement(rest), &scope),
                [Token::Group(_, inside), ..] => self.block(inside, &self.opened_by(&tokens[..index], &scope)),
                [Token::Text(parts), ..] => {
                    for part in parts {
                        if let Part::Hole(inside, _) = part {
                            self.block(inside, &scope);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// The scope inside a block, by the call that stands before it.
    fn opened_by(&self, before: &[Token<'a>], outer: &Inherited) -> Inherited {
        let mut scope = outer.clone();
        match before {
            [.., Token::Name("dir"), Token::Group('(', folder)] => {
                scope.surroundings.enter(&self.short_value(folder, outer))
            }
            [.., Token::Name(call), Token::Group('(', _)] | [.., Token::Name(call)]
                if matches!(call.rsplit('.').next(), Some("inside" | "container" | "podTemplate")) =>
            {
                scope.machine = Machine::Throwaway;
            }
            _ => {}
        }
        scope
    }

    fn step(&mut self, name: &str, arguments: &[Token<'a>], scope: &Inherited) {
        let (language, key) = match name.rsplit('.').next() {
            Some("sh") => (Language::Bash, "script"),
            Some("bat") => (Language::Cmd, "script"),
            Some("powershell" | "pwsh") => (Language::PowerShell, "script"),
            Some("sshCommand") => (Language::Bash, "command"),
            _ => return,
        };
        let script = arguments.split(|token| matches!(token, Token::Sign(','))).find_map(|argument| {
            match &argument[argument.iter().take_while(|token| matches!(token, Token::Sign('\n'))).count()..] {
                [Token::Name(own), Token::Sign(':'), value @ ..] => (*own == key).then_some(value),
                value => Some(value),
            }
        });
        let Some(code) = script.map(|script| self.value(script, scope)) else { return };
        let mut scope = scope.clone();
        if key == "command" {
            let surroundings = SnippetSetup { folder: Some(unknown()), ..SnippetSetup::default() };
            scope = Inherited { surroundings, machine: Machine::Remote };
        }
        let (code, language) = match shebang_language(code.text()) {
            Some(language) => (code, language),
            None if name.ends_with("sh") && language.is_posix() => (with_shell_options(code, "-e"), language),
            None => (code, language),
        };
        self.snippets.push(Snippet::code("jenkins.step", code, language, scope.machine, scope.surroundings));
    }

    /// Strings and variables with `+` between them. Anything else is unknown.
    fn value(&self, tokens: &[Token<'a>], scope: &Inherited) -> Word {
        let terms = tokens.split(|token| matches!(token, Token::Sign('+'))).flat_map(|term| {
            let term: Vec<&Token<'a>> = term.iter().filter(|token| !matches!(token, Token::Sign('\n'))).collect();
            match term[..] {
                [Token::Text(parts)] | [Token::Text(parts), Token::Sign('.'), ..] => {
                    parts.iter().map(|part| self.part(part, scope)).collect()
                }
                [Token::Name(name)] => vec![Word::new(&self.lookup(name, scope), self.span_of(name))],
                _ => vec![Word::unknown(Span::default())],
            }
        });
        Word::joined(&terms.collect::<Vec<_>>(), "")
    }

    fn part(&self, part: &Part<'a>, scope: &Inherited) -> Word {
        match part {
            Part::Literal(text) => text.clone(),
            Part::Hole(inside, at) => Word::new(&self.short_value(inside, scope), *at),
        }
    }

    fn short_value(&self, tokens: &[Token<'a>], scope: &Inherited) -> String {
        let value = self.value(tokens, scope);
        // An empty string is only there until a later step assigns the real one.
        if (1..=LONGEST_VALUE).contains(&value.text().len()) { value.text().to_owned() } else { unknown() }
    }

    fn span_of(&self, name: &'a str) -> Span {
        let start = name.as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(0, start..start + name.len())
    }

    fn lookup(&self, name: &str, scope: &Inherited) -> String {
        let in_environment = || scope.surroundings.variables.get(name.trim_start_matches("env."));
        self.variables.get(name).or_else(in_environment).cloned().unwrap_or_else(unknown)
    }
}

/// The tokens up to the end of the statement. A line that ends in a comma or an operator goes on.
fn statement<'t, 'a>(tokens: &'t [Token<'a>]) -> &'t [Token<'a>] {
    /// A long line of names must not be searched once for each of them.
    const LONGEST: usize = 256;
    let tokens = &tokens[..tokens.len().min(LONGEST)];
    let ends = |&at: &usize| match &tokens[..=at] {
        [.., Token::Sign(',' | '+' | ':'), Token::Sign('\n')] => false,
        [.., last] => matches!(last, Token::Sign('\n' | ';')),
        [] => false,
    };
    &tokens[..(0..tokens.len()).find(ends).unwrap_or(tokens.len())]
}
