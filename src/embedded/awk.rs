//! The ways out of an awk program: `system(…)`, pipes to and from commands, and `print`.

use std::collections::BTreeMap;

use super::{Act, Occurrence, quoted_len};
use crate::model::{Language, Word, mark};

struct AwkProgram<'a> {
    code: &'a Word,
    variables: BTreeMap<&'a str, Word>,
    steps: Vec<Occurrence>,
}

pub(crate) fn read(code: &Word) -> Vec<Occurrence> {
    let text = code.text();
    if !(text.contains("system") || text.contains('"')) {
        return Vec::new();
    }
    let mut program = AwkProgram { code, variables: BTreeMap::new(), steps: Vec::new() };
    for statement in tokens(text).split(|token| [";", "\n", "{", "}"].contains(token)) {
        program.statement(statement);
    }
    program.steps
}

/// Whether the program neither writes a file nor starts a command.
pub(crate) fn only_prints(text: &str) -> bool {
    // This looks inside strings too, so that it does not rest on telling a regex from a division.
    let after_first_print = text.find("print").map_or("", |at| &text[at..]);
    let pipes = text.replace("||", "").contains('|') && (text.contains("getline") || after_first_print.contains('|'));
    !(pipes || after_first_print.contains('>') || text.contains("system") || text.contains('@'))
}

/// Strings and regexes are one token each. Comments and blanks are left out.
fn tokens(mut text: &str) -> Vec<&str> {
    let in_word =
        |character: char| character.is_alphanumeric() || "_$.".contains(character) || mark::is_mark(character);
    let mut tokens: Vec<&str> = Vec::new();
    while let Some(first) = text.chars().next() {
        let after_operand =
            tokens.last().is_some_and(|last| last.ends_with(in_word) || last.ends_with([')', ']', '"']));
        let len = match first {
            '"' => quoted_len(text, "\"", true).0,
            '/' if !after_operand => quoted_len(text, "/", true).0,
            '#' => text.find('\n').unwrap_or(text.len()),
            _ if in_word(first) => text.find(|character| !in_word(character)).unwrap_or(text.len()),
            _ if ["||", "|&", ">>", "==", "!=", "<=", ">=", "\\\n"].iter().any(|pair| text.starts_with(pair)) => 2,
            _ => first.len_utf8(),
        };
        if !matches!(first, ' ' | '\t' | '\r' | '#' | '\\') {
            tokens.push(&text[..len]);
        }
        text = &text[len..];
    }
    tokens
}

/// The position of the first of `wanted` outside parentheses.
fn find_outside(tokens: &[&str], wanted: &[&str]) -> Option<usize> {
    let mut depth = 0_usize;
    tokens.iter().position(|&token| {
        let found = depth == 0 && wanted.contains(&token);
        depth = (depth + usize::from(token == "(")).saturating_sub(usize::from(token == ")"));
        found
    })
}

impl<'a> AwkProgram<'a> {
    fn statement(&mut self, tokens: &[&'a str]) {
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["system", "(", ..] => {
                    let inside = &tokens[at + 2..];
                    let end = find_outside(inside, &[")"]).unwrap_or(inside.len());
                    self.run("system", self.value(&inside[..end]), None);
                }
                ["|" | "|&", "getline", ..] => {
                    let start = tokens[..at].iter().rposition(|token| ["while", "if"].contains(token));
                    self.run("getline", self.value(&tokens[start.map_or(0, |start| start + 1)..at]), None);
                }
                ["print" | "printf", ..] => self.print(&tokens[at..]),
                [name, "=", ..] => drop(self.variables.insert(name, self.value(&tokens[at + 2..]))),
                _ => {}
            }
        }
    }

    fn print(&mut self, tokens: &[&str]) {
        let Some(at) = find_outside(tokens, &["|", "|&", ">", ">>"]) else {
            let line = self.value(&tokens[usize::from(tokens[0] == "print")..]);
            return self.steps.push(Occurrence::new(Word::default(), "print", Act::Print(line)));
        };
        let (content, target) =
            (self.value(&tokens[usize::from(tokens[0] == "print")..at]), self.value(&tokens[at + 1..]));
        if tokens[at].starts_with('|') {
            return self.run("print", target, Some(content));
        }
        let call = target.with_text("print");
        self.steps.push(Occurrence::new(
            call,
            "print",
            Act::Write { path: target, content, append: tokens[at] == ">>" },
        ));
    }

    fn run(&mut self, by: &str, code: Word, stdin: Option<Word>) {
        self.steps.push(Occurrence::new(code.with_text(by), by, Act::Code { code, language: Language::Bash, stdin }));
    }

    /// Tokens side by side are concatenated.
    fn value(&self, tokens: &[&str]) -> Word {
        let is_format = tokens.first().is_some_and(|first| ["printf", "sprintf"].contains(first));
        let mut parts =
            tokens[usize::from(is_format)..].iter().filter(|token| !["(", ")"].contains(token)).map(|&token| {
                let word = self.code.sub(token);
                match token.strip_prefix('"') {
                    Some(inner) => self.code.sub(inner.strip_suffix('"').unwrap_or(inner)).unescaped(),
                    None if token == "," => word.with_text(if is_format { "" } else { " " }),
                    None => self
                        .variables
                        .get(token)
                        .filter(|value| value.text().len() < 4096)
                        .cloned()
                        .unwrap_or_else(|| Word::unknown(word.span)),
                }
            });
        if !is_format {
            return Word::joined(&parts.collect::<Vec<_>>(), "");
        }
        let format = parts.next().unwrap_or_default();
        let mut arguments = parts.filter(|part| !part.text().is_empty());
        let mut filled = Word::empty(format.span);
        for (count, piece) in format.text().split("%s").enumerate() {
            if count > 0 {
                filled.append(&arguments.next().unwrap_or_else(|| Word::unknown(format.span)));
            }
            filled.append(&format.sub(piece));
        }
        filled
    }
}
