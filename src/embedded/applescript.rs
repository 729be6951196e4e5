//! The commands that AppleScript hands to a shell: `do shell script`, and Terminal's `do script`.

use std::collections::BTreeMap;

use super::{Act, Occurrence, quoted_len};
use crate::model::Word;

pub(crate) fn read(code: &Word) -> Vec<Occurrence> {
    let mut variables: BTreeMap<String, Word> = BTreeMap::new();
    let mut steps = Vec::new();
    for line in tokens(code.text()).split(|&token| token == "\n") {
        let lower: Vec<String> = line.iter().map(|token| token.to_lowercase()).collect();
        let words: Vec<&str> = lower.iter().map(String::as_str).collect();
        for at in 0..words.len() {
            let skipped = match words[at..] {
                ["do", "shell", "script", ..] => 3,
                ["do", "script", ..] => 2,
                ["set", name, "to", ..] => {
                    variables.insert(name.to_owned(), value(code, &line[at + 3..], &variables));
                    continue;
                }
                _ => continue,
            };
            let command = value(code, &line[at + skipped..], &variables);
            steps.push(Occurrence::new(command.with_text("do shell script"), "do_shell_script", Act::shell(command)));
        }
    }
    steps
}

/// Strings, words, `&` and line ends. Comments and parentheses are left out.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let until = |end: &str| text.find(end).unwrap_or(text.len());
        let (len, kept) = match first {
            '"' => (quoted_len(text, "\"", true).0, true),
            '¬' => ((until("\n") + 1).min(text.len()), false),
            _ if first == '#' || text.starts_with("--") => (until("\n"), false),
            _ if text.starts_with("(*") => (until("*)"), false),
            '&' | '\n' => (1, true),
            ' ' | '\t' | '\r' | '(' | ')' => (1, false),
            _ => (text.find([' ', '\t', '\r', '\n', '(', ')', '&', '"']).unwrap_or(text.len()), true),
        };
        tokens.extend(kept.then(|| &text[..len]));
        text = &text[len..];
    }
    tokens
}

/// The operands of `&`, joined. What follows a string, such as `with administrator privileges`, is no part of it.
fn value(code: &Word, tokens: &[&str], variables: &BTreeMap<String, Word>) -> Word {
    let operand = |tokens: &[&str]| {
        let (quoted, token) = match tokens {
            ["quoted", "form", "of", token, ..] => (true, *token),
            _ => (false, *tokens.first()?),
        };
        let word = code.sub(token);
        let known = match token.strip_prefix('"') {
            Some(inner) => Some(code.sub(inner.strip_suffix('"').unwrap_or(inner)).unescaped()),
            None => variables.get(&token.to_lowercase()).filter(|value| value.text().len() < 4096).cloned(),
        };
        let text = known.unwrap_or_else(|| Word::unknown(word.span));
        Some(if quoted { text.with_text(&format!("'{}'", text.text().replace('\'', r"'\''"))) } else { text })
    };
    Word::joined(&tokens.split(|&token| token == "&").filter_map(operand).collect::<Vec<_>>(), "")
}
