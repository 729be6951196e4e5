//! `$name[1]:t` and `${(flags)name[1]:-word}`.

use std::rc::Rc;

use crate::model;
use crate::syntax::bash::scanner::{Scanner, Scanning, name_len};
use crate::syntax::bash::words::Context;
use crate::syntax::tree::zsh::{Flag, Modifier, ZshExpansion};
use crate::syntax::tree::{Operation, Parameter, Part, Word};

/// Bounds the look-ahead for the end of flags, a subscript or modifiers.
const LONGEST_AFFIX: usize = 256;

impl Scanner<'_> {
    /// Reads what follows the `$` at `start`, if it is a parameter.
    pub(crate) fn zsh_parameter(&mut self, start: usize, quoted: bool) -> Scanning<Option<Part>> {
        let parameter =
            Parameter { name: String::new(), index: None, operation: None, quoted, span: self.span_from(start) };
        let mut expansion = ZshExpansion::of(parameter);
        if self.eat("{") {
            self.deeper(|inner| inner.braced_expansion(&mut expansion, start))?;
        } else {
            self.signs(&mut expansion, |next| {
                name_len(next) > 0 || next.starts_with(|it: char| it.is_ascii_digit() || "@*".contains(it))
            });
            let Some(name) = self.parameter_name(usize::MAX) else {
                self.at = start + 1;
                return Ok(None);
            };
            expansion.parameter.name = name;
            let is_closed = |ahead: &str| ahead.find(['\n', ']']).is_some_and(|at| ahead[at..].starts_with(']'));
            if self.rest().starts_with('[') && is_closed(self.ahead()) && self.eat("[") {
                expansion.subscripts.push(self.deeper(Self::subscript)?);
            }
            let word_len = self.ahead().find(|it: char| it.is_whitespace() || "\"'`;|&)".contains(it));
            self.take_modifiers(&mut expansion, word_len.unwrap_or(self.ahead().len()));
        }
        expansion.parameter.span = self.span_from(start);
        Ok(Some(Part::Zsh(Rc::new(expansion))))
    }

    fn ahead(&self) -> &str {
        &self.rest()[..self.rest().floor_char_boundary(LONGEST_AFFIX)]
    }

    fn braced_expansion(&mut self, expansion: &mut ZshExpansion, start: usize) -> Scanning<()> {
        let quoted = expansion.parameter.quoted;
        if self.eat("(") {
            self.flags(expansion);
        }
        self.signs(expansion, |next| !next.starts_with(['}', ':']) || next.starts_with(":-"));
        let (inner_start, mut inner) = (self.at, Vec::new());
        match self.rest().as_bytes() {
            [b'$', b'{' | b'(', ..] => self.dollar(Context::Operand { quoted, stop: b'}' }, &mut inner)?,
            [b'"', ..] => self.double_quotes(&mut inner)?,
            _ => expansion.parameter.name = self.parameter_name(usize::MAX).unwrap_or_default(),
        }
        expansion.inner = (!inner.is_empty()).then(|| Word { parts: inner, span: self.span_from(inner_start) });
        while self.eat("[") {
            expansion.subscripts.push(self.subscript()?);
        }
        self.take_modifiers(expansion, self.ahead().find(['}', '$']).unwrap_or(0));
        if self.eat(":#") {
            let pattern = self.text_in(Context::Operand { quoted: false, stop: b'}' })?;
            expansion.parameter.operation = Some((Operation::Filter, pattern));
        } else if self.peek() != Some(b'}') {
            expansion.parameter.operation = Some(self.operation(quoted)?);
        }
        if !self.eat("}") {
            self.note_unclosed(start + 2);
        }
        Ok(())
    }

    /// The `=`, `~`, `^`, `#` and `+` before a name. Without a name after them they are something else.
    fn signs(&mut self, expansion: &mut ZshExpansion, is_name: fn(&str) -> bool) {
        let after = self.rest().trim_start_matches(['=', '~', '^']);
        let after = after.strip_prefix(['#', '+']).filter(|after| is_name(after)).unwrap_or(after);
        if !is_name(after) && !after.starts_with('#') {
            return;
        }
        let signs = &self.rest()[..self.rest().len() - after.len()];
        self.at += signs.len();
        // A doubled sign turns its option off.
        let odd = "=~^#+".chars().filter(|sign| signs.matches(*sign).count() == 1);
        expansion.flags.extend(odd.map(|sign| match sign {
            '=' => Flag::SplitAtBlanks,
            '~' => Flag::Glob,
            '^' => Flag::Distribute,
            '#' => Flag::Length,
            _ => Flag::Unknown,
        }));
    }

    /// The letters up to `)`.
    fn flags(&mut self, expansion: &mut ZshExpansion) {
        while let Some(letter) = self.rest().chars().next().filter(|letter| !matches!(letter, '}' | '\n')) {
            self.at += letter.len_utf8();
            let mut arguments = Vec::new();
            let most = match letter {
                'l' | 'r' => 3,
                's' | 'j' | 'g' | 'I' | 'Z' | '_' => 1,
                _ => 0,
            };
            while let Some((inside, length)) =
                delimited(self.ahead()).filter(|_| arguments.len() < most && !self.rest().starts_with(')'))
            {
                arguments.push(inside.to_owned());
                self.at += length;
            }
            let separator =
                || model::Word::whole(0, arguments.first().map_or("", String::as_str)).unescaped().text().to_owned();
            let flag = match letter {
                ')' => return,
                '@' => Flag::Apart,
                'f' => Flag::Split("\n".to_owned()),
                '0' => Flag::Split("\0".to_owned()),
                's' => Flag::Split(separator()),
                'F' => Flag::Join("\n".to_owned()),
                'j' => Flag::Join(separator()),
                'z' | 'Z' => Flag::ShellWords,
                'P' => Flag::Indirect,
                'e' => Flag::Evaluate,
                'M' => Flag::Matching,
                'u' => Flag::Unique,
                'o' => Flag::Sort { descending: false },
                'O' => Flag::Sort { descending: true },
                'L' => Flag::Modify(Modifier::Lower),
                'U' => Flag::Modify(Modifier::Upper),
                'q' => Flag::Modify(Modifier::Quote),
                'Q' => Flag::Modify(Modifier::Unquote),
                'p' | 'A' | 'v' | 'i' | 'n' | 'a' | '-' | '+' | 'X' => continue,
                _ => Flag::Unknown,
            };
            expansion.flags.push(flag);
        }
    }

    fn take_modifiers(&mut self, expansion: &mut ZshExpansion, within: usize) {
        if self.rest().starts_with(':') {
            let (modifiers, length) = modifiers(&self.code.slice(self.at..self.at + within));
            expansion.modifiers = modifiers;
            self.at += length;
        }
    }
}

/// The modifiers that the text starts with, and their length.
pub(crate) fn modifiers(text: &model::Word) -> (Vec<Modifier>, usize) {
    let (mut found, mut rest) = (Vec::new(), text.text());
    while let Some((modifier, after)) = rest.strip_prefix(':').and_then(modifier) {
        found.push(modifier);
        rest = after;
    }
    (found, text.text().len() - rest.len())
}

fn modifier(text: &str) -> Option<(Modifier, &str)> {
    let mut letters = text.chars();
    let modifier = match letters.next()? {
        'h' => Modifier::Head,
        't' => Modifier::Tail,
        'r' => Modifier::Root,
        'e' => Modifier::Extension,
        'a' | 'A' | 'P' => Modifier::Absolute,
        'l' => Modifier::Lower,
        'u' => Modifier::Upper,
        'q' => Modifier::Quote,
        'Q' => Modifier::Unquote,
        'c' => Modifier::Program,
        first => {
            let body = text.strip_prefix("gs").or(text.strip_prefix('s'))?;
            let delimiter = body.chars().next().filter(char::is_ascii_punctuation)?;
            let (from, rest) = body[1..].split_once(delimiter)?;
            let (to, rest) = rest.split_once(delimiter).unwrap_or((rest, ""));
            return Some((Modifier::Replace { from: from.to_owned(), to: to.to_owned(), all: first == 'g' }, rest));
        }
    };
    Some((modifier, letters.as_str()))
}

/// The text between a delimiter and its partner, and the length of all three.
pub(crate) fn delimited(text: &str) -> Option<(&str, usize)> {
    let open = text.chars().next().filter(char::is_ascii_punctuation)?;
    let close = "([{<".find(open).map_or(open, |at| char::from(b")]}>"[at]));
    let (inside, _) = text[1..].split_once(close)?;
    Some((inside, inside.len() + 2))
}
