//! Patterns: `(a|b)`, `<1-9>`, qualifiers such as `*(.N)`, and `=cmd`.

use std::rc::Rc;

use super::parameters::{delimited, modifiers};
use crate::model;
use crate::syntax::bash::scanner::{Closer, Scanner, Scanning, ends_word};
use crate::syntax::bash::words::Context;
use crate::syntax::tree::zsh::ZshExpansion;
use crate::syntax::tree::{Parameter, Part, Word};

impl Scanner<'_> {
    /// Reads the parentheses in a word.
    pub(crate) fn glob_group(&mut self, context: Context, parts: &mut Vec<Part>) -> Scanning<()> {
        let (start, mut inside) = (self.at, Vec::new());
        let span = self.extended_glob(&mut inside)?;
        let written = &self.code.text()[start..self.at];
        let is_last = self.peek().is_none_or(|next| next != b'(' && ends_word(next));
        let has_choices =
            inside.iter().any(|part| matches!(part, Part::Text { text, quoted: false } if text.text().contains('|')));
        let is_plain = !written.contains(['$', '`', '"', '\'', '\\', ',', '{', '}', '#', '~', '^', ' ']);
        if context != Context::Argument {
            parts.push(Part::Opaque(Word { parts: inside, span }));
        } else if written.starts_with("(#q") || (is_last && !has_choices && !parts.is_empty()) {
            self.qualify(Word { parts: inside, span }, is_last, parts)?;
        } else if is_plain && has_choices && !written.ends_with("/)") {
            // Each choice is a pattern of its own, which is what braces give.
            let braces = written.replace('(', "{").replace(')', "}").replace('|', ",");
            parts.push(Part::Text { text: model::Word::new(&braces, span), quoted: false });
        } else if inside.iter().all(|part| matches!(part, Part::Text { .. })) && !written.contains('/') {
            parts.push(Part::Text { text: model::Word::new("*", span), quoted: false });
        } else {
            parts.push(Part::Opaque(Word { parts: inside, span }));
        }
        Ok(())
    }

    /// Most qualifiers only narrow the match, so the pattern stands without them.
    fn qualify(&mut self, qualifiers: Word, is_last: bool, parts: &mut Vec<Part>) -> Scanning<()> {
        let span = qualifiers.span;
        let mut text = model::Word::empty(span);
        for part in &qualifiers.parts {
            match part {
                Part::Text { text: more, .. } => text.append(more),
                Part::Zsh(_) => text.append(&model::Word::unknown(span)),
                _ => parts.push(Part::Opaque(Word { parts: vec![part.clone()], span })),
            }
        }
        let mut rest = text.text();
        while let Some(letter) = rest.chars().next() {
            if letter == ':' && is_last {
                let modifiers = modifiers(&text.sub(rest)).0;
                let parameter = Parameter { name: String::new(), index: None, operation: None, quoted: false, span };
                let inner = Some(Word { parts: std::mem::take(parts), span });
                parts.push(Part::Zsh(Rc::new(ZshExpansion { inner, modifiers, ..ZshExpansion::of(parameter) })));
                break;
            }
            rest = &rest[letter.len_utf8()..];
            let argument = match letter {
                'e' | 'u' | 'g' | 'f' | 'P' => delimited(rest),
                '+' => rest
                    .split([',', ':'])
                    .next()
                    .filter(|name| name.starts_with(char::is_alphabetic))
                    .map(|name| (name, name.len())),
                _ => None,
            };
            if let Some((argument, length)) = argument {
                if matches!(letter, 'e' | '+') {
                    let script = Rc::new(self.scan_apart(&text.sub(argument), |inner| inner.script(Closer::End))?);
                    let runs = vec![Part::Substitution { script, quoted: true, span }];
                    parts.push(Part::Opaque(Word { parts: runs, span }));
                }
                rest = &rest[length..];
            } else if letter == 'D' {
                take_hidden_names(parts);
            }
        }
        Ok(())
    }
}

/// With `D`, a name that starts with a wildcard may start with a dot too.
fn take_hidden_names(parts: &mut [Part]) {
    let Some(Part::Text { text, quoted: false }) = parts.last_mut() else { return };
    let name = text.text().rfind('/').map_or(0, |slash| slash + 1);
    if text.text()[name..].starts_with(['*', '?']) {
        let mut both = text.slice(0..name);
        both.push_filler("{,.}");
        both.append_part(text, name..text.text().len());
        *text = both;
    }
}

/// The length of a `<1-10>` or `<->` at the start of the text.
pub(crate) fn number_range_len(text: &str) -> Option<usize> {
    let digit = |character: char| character.is_ascii_digit();
    let after = text.strip_prefix('<')?.trim_start_matches(digit).strip_prefix('-')?.trim_start_matches(digit);
    Some(text.len() - after.strip_prefix('>')?.len())
}

/// `=git` is the path of `git`.
pub(crate) fn equals_command(word: &mut Word) {
    if let Some(Part::Text { text, quoted: false }) = word.parts.first_mut()
        && text.text().strip_prefix('=').is_some_and(|name| name.starts_with(char::is_alphabetic))
    {
        let mut path = model::Word::new("/usr/bin/", text.span_of(0..1));
        path.append_part(text, 1..text.text().len());
        *text = path;
    }
}
