//! Words, with their quotes, carets and variables.

use super::Reader;
use crate::model::{self, Span};
use crate::syntax::tree::{Part, Word};
use crate::syntax::windows::{Operator, each_line, joined, literal, script_folder, text, unknown, variable};

const BLANKS: [char; 2] = [' ', '\t'];
const LONGEST_NAME: usize = 128;

impl Reader<'_> {
    /// The next word. `also_ends` are further characters that end it.
    pub(crate) fn word(&mut self, also_ends: &[char]) -> Option<Word> {
        self.skip_blanks();
        self.text_until(|next| BLANKS.contains(&next) || also_ends.contains(&next), Quotes::Removed)
    }

    /// `rd/s/q`, `cd..` and `echo.` need no blank after the name.
    pub(crate) fn command_word(&mut self) -> Option<Word> {
        let (start, rest) = (self.at, self.rest());
        let (name, after) = rest.split_at(rest.find(|next: char| !next.is_ascii_alphabetic()).unwrap_or(rest.len()));
        let stands_alone = match name.to_ascii_lowercase().as_str() {
            "echo" => after.starts_with(['.', '(', ':']),
            "cd" | "chdir" => after.starts_with(['.', '\\', '/']),
            "rd" | "rmdir" | "del" | "erase" | "dir" | "cmd" => after.starts_with('/'),
            _ => false,
        };
        if !stands_alone {
            return self.word(&[]);
        }
        self.at += name.len();
        Some(literal(name, self.span_from(start)))
    }

    /// Text up to an operator, the end of the line, or an unquoted character that `ends` it.
    pub(crate) fn text_until(&mut self, ends: impl Fn(char) -> bool, quotes: Quotes) -> Option<Word> {
        let start = self.at;
        let mut parts = Vec::new();
        let mut run = model::Word::empty(self.code.span);
        let mut quoted = quotes == Quotes::Opened;
        while let Some(next) = self.rest().chars().next().filter(|next| !matches!(next, '\r' | '\n')) {
            let from = self.at;
            if !quoted && (ends(next) || "&|<>".contains(next) || (next == ')' && self.open_groups > 0)) {
                break;
            } else if let Some(expansion) = self.expansion(quoted || quotes == Quotes::Kept) {
                parts.push(text(std::mem::replace(&mut run, model::Word::empty(self.code.span))));
                parts.extend(expansion);
            } else if quotes == Quotes::Escapable && self.starts_escaped_quote(quoted) {
                self.at += 2;
                run.append_part(self.code, from + 1..self.at);
            } else if next == '"' {
                quoted = !quoted;
                self.at += 1;
                if quotes == Quotes::Kept {
                    run.append_part(self.code, from..self.at);
                }
            } else if quoted || !(self.eat_exactly("^\r\n") || self.eat_exactly("^\n")) {
                let is_escape = (next == '^' && !quoted) || self.rest().starts_with("%%");
                let from = from + usize::from(is_escape);
                self.at = from + self.code.text()[from..].chars().next().map_or(0, char::len_utf8);
                run.append_part(self.code, from..self.at);
            }
        }
        parts.push(text(run));
        // An unquoted variable that is empty leaves no word.
        let is_empty = |part: &Part| matches!(part, Part::Text { text, .. } if text.text().is_empty());
        if !parts.iter().all(is_empty) {
            parts.retain(|part| !is_empty(part));
        }
        (self.at > start).then(|| Word { parts, span: self.span_from(start) })
    }

    /// In `"C:\dir\"`, with no quote after it on the line, the last quote is meant to close.
    fn starts_escaped_quote(&self, quoted: bool) -> bool {
        let is_followed = |after: &str| after.find(['"', '\n']).is_some_and(|at| after[at..].starts_with('"'));
        self.rest().strip_prefix("\\\"").is_some_and(|after| !quoted || is_followed(after))
    }

    fn expansion(&mut self, quoted: bool) -> Option<Vec<Part>> {
        let (start, rest) = (self.at, self.rest());
        let sigil = rest.chars().next().filter(|sigil| matches!(sigil, '%' | '!'))?;
        if sigil == '%'
            && let Some(parts) = self.argument(quoted)
        {
            return Some(parts);
        }
        let length = rest[1..].bytes().take(LONGEST_NAME).position(|byte| byte == sigil as u8 || byte == b'\n')?;
        let (name, edit) =
            rest[1..=length].split_once(':').map_or((&rest[1..=length], None), |(name, edit)| (name, Some(edit)));
        let is_name = name.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && name.chars().all(|character| character.is_alphanumeric() || "_-.()".contains(character));
        if !is_name || !rest[1 + length..].starts_with(sigil) {
            return None;
        }
        self.at += length + 2;
        let span = self.span_from(start);
        Some(match edit {
            Some(_) => unknown([], span).parts,
            None if name.eq_ignore_ascii_case("cd") => variable("PWD", None, span).parts,
            None if quoted => self.environment.read(name, span).parts,
            None => {
                each_line(
                    Operator::Replace
                        .apply([self.environment.read(name, span), literal(" ", span), literal("\n", span)], span),
                )
                .parts
            }
        })
    }

    /// `%1`, `%*`, a loop's `%i` or `%%i`, and their forms with `~`.
    fn argument(&mut self, quoted: bool) -> Option<Vec<Part>> {
        let (start, rest) = (self.at, self.rest());
        let after = rest.strip_prefix("%%").unwrap_or(&rest[1..]);
        let doubled = rest.starts_with("%%");
        let names_one = |name: char| self.loop_variables.contains(&name) || (!doubled && name.is_ascii_digit());
        let (modifiers, name) = match after.strip_prefix('~') {
            Some(modified) => {
                let most = modified.bytes().take(10).take_while(|letter| b"fdpnxsatz".contains(letter)).count();
                (0..=most).rev().find_map(|length| {
                    let name = modified[length..].chars().next().filter(|name| names_one(*name))?;
                    Some((&after[..=length], name))
                })?
            }
            None => ("", after.chars().next().filter(|name| names_one(*name) || (!doubled && *name == '*'))?),
        };
        self.at += rest.len() - after.len() + modifiers.len() + name.len_utf8();
        let span = self.span_from(start);
        let is_unknown = self.in_subroutine && matches!(name, '1'..='9' | '*');
        Some(if is_unknown { unknown([], span) } else { modified(name, modifiers, quoted, span) }.parts)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quotes {
    Removed,
    /// Removed, and one is already open.
    Opened,
    /// Removed, but `\"` is a quote of the word's own. Programs read it so; cmd's own commands do not.
    Escapable,
    Kept,
}

pub(crate) fn loop_variable(name: char) -> String {
    format!("%{name}")
}

fn modified(name: char, modifiers: &str, quoted: bool, span: Span) -> Word {
    let value = match name {
        '*' => variable(if quoted { "*" } else { "@" }, None, span),
        '0'..='9' => variable(&name.to_string(), None, span),
        _ => variable(&loop_variable(name), None, span),
    };
    match modifiers {
        "" | "~" | "~f" | "~s" | "~fs" | "~dpnx" => value,
        "~dp" if name == '0' => joined([script_folder(span), literal("\\", span)], span),
        "~dp" => joined([Operator::Parent.apply([value], span), literal("\\", span)], span),
        "~nx" => Operator::Leaf.apply([value], span),
        _ => unknown([], span),
    }
}
