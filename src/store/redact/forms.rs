//! A secret's name beside its value, as env files, YAML, JSON, XML, SQL, headers and code write that.

use std::cell::LazyCell;
use std::ops::Range;

use super::names::{Naming, assigned, is_listed, is_name_byte, leading_name, names_secret, naming};
use super::search::{Kind, Search};
use super::words::{closing_parenthesis, closing_quote, closing_quote_below, line_end};
use crate::model::Word;
use crate::packs::names::RedactionList;

/// How far before a `value` its name may stand.
const LOOK_BACK: usize = 160;
/// How far the end of a call or an element is looked for.
const LOOK_AHEAD: usize = 2048;
const SIGNS: [&str; 8] = ["=>", ":=", ":-", "?=", "+=", "==", "=", ":"];
const QUOTES: [char; 2] = ['"', '\''];

/// A name in its text.
struct Occurrence<'a> {
    text: &'a str,
    name: &'a str,
    /// With its quotes.
    range: Range<usize>,
    kind: Kind,
}

impl Search {
    /// Quoted text is left alone, unless it is a name or a value: the search comes to it on its own.
    pub(crate) fn forms(&mut self, word: &Word, kind: Kind) {
        let (text, mut at) = (word.text(), 0);
        let is_manifest = LazyCell::new(|| text.contains("kind: Secret"));
        while let Some(&byte) = text.as_bytes().get(at) {
            let (name, end) = match byte {
                b'"' | b'\'' if let Some(closing) = closing_quote(text, at) => (&text[at + 1..closing], closing + 1),
                _ if is_name_byte(byte) => {
                    let name = leading_name(&text[at..]);
                    (name, at + name.len())
                }
                _ => {
                    at += 1 + usize::from(byte == b'\\');
                    continue;
                }
            };
            let mut values = Vec::new();
            // Most names have nothing after them that could lead to a value.
            let next =
                text.as_bytes().get(end..).unwrap_or_default().iter().take(LOOK_BACK).find(|it| !b" \t".contains(it));
            let may_have_value =
                next.is_some_and(|next| b"=:?+(]>,\"'".contains(next)) || text.as_bytes()[..at].ends_with(b"<");
            if may_have_value && !name.contains(['=', ';']) {
                let place = Occurrence { text, name, range: at..end, kind };
                let holds_secrets = name == "stringData" || (name == "data" && *is_manifest);
                values = if holds_secrets { place.members() } else { place.values() };
            }
            // Nothing more is to be found in what is hidden.
            at = values.last().filter(|value| value.len() > LOOK_BACK).map_or(end, |value| value.end + 1).max(end);
            values.into_iter().for_each(|value| self.hide_part(word, value));
        }
    }
}

impl<'a> Occurrence<'a> {
    fn values(&self) -> Vec<Range<usize>> {
        let after = self.rest().trim_start_matches(']');
        let signed = after.trim_start_matches([' ', '\t']);
        if after.starts_with('(')
            && ((self.is_secret() && !self.name.ends_with('s')) || is_listed(RedactionList::Calls, self.name))
        {
            return self.strings_in(self.offset(after) + 1).pop().into_iter().collect();
        }
        if self.name.eq_ignore_ascii_case("values") && signed.starts_with('(') {
            return self.inserted(self.offset(signed) + 1);
        }
        let value = if let Some(sign) = SIGNS.iter().find(|sign| signed.starts_with(**sign)) {
            self.is_secret().then(|| self.signed_value(signed, sign)).flatten()
        } else if after.starts_with('>') || self.before().ends_with('<') {
            self.content().filter(|_| self.is_secret())
        } else if let Some(second) =
            signed.strip_prefix(',').filter(|_| self.is_quoted() && self.before().ends_with('('))
        {
            self.string(second.trim_start_matches([' ', '['])).filter(|value| {
                !self.text[value.clone()].starts_with('-')
                    && !self.name.contains(' ')
                    && (naming(self.name) == Naming::Secret || is_listed(RedactionList::Calls, self.name))
            })
        } else {
            // As in SQL's `SECRET 'x'`. In a shell's `delete secret "x"` it is a name.
            let is_keyword = || !self.name.contains(char::is_lowercase) || self.name.contains('_');
            self.string(signed)
                .filter(|_| !self.before().ends_with('$') && is_keyword() && naming(self.name) == Naming::Secret)
        };
        value.into_iter().collect()
    }

    /// Whether it names a secret, or is the `value` of a pair whose name is one.
    fn is_secret(&self) -> bool {
        if !is_listed(RedactionList::ValueKeys, self.name) {
            let is_reference = self.before().ends_with('$') && self.rest().starts_with(':');
            return !is_reference && names_secret(self.name);
        }
        let near = &self.before()[self.text.ceil_char_boundary(self.range.start.saturating_sub(LOOK_BACK))..];
        let names = near
            .rsplit('\n')
            .take(2)
            .flat_map(|line| line.rsplit(|it: char| !it.is_ascii() || !is_name_byte(it as u8)));
        let mut names =
            names.filter(|name| !name.is_empty()).take_while(|name| !is_listed(RedactionList::ValueKeys, name)).take(6);
        names.any(|name| {
            !name.eq_ignore_ascii_case("key") && !is_listed(RedactionList::PairKeys, name) && names_secret(name)
        })
    }

    fn signed_value(&self, signed: &'a str, sign: &str) -> Option<Range<usize>> {
        let is_default = self.before().ends_with("${");
        let sign = if sign == ":-" && !is_default { ":" } else { sign };
        let after = &signed[sign.len()..];
        let is_spaced =
            self.offset(signed) > self.range.end || self.is_quoted() || (sign != "=" && after.starts_with(' '));
        let value = if is_spaced { after.trim_start_matches([' ', '\t']) } else { after };
        if sign == ":" && (is_default || after.starts_with(':') || after.starts_with("//")) {
            return None;
        }
        if let Some(string) = self.string(value.strip_prefix(['[', ' ']).unwrap_or(value)) {
            return Some(string);
        }
        let line = value[..value.floor_char_boundary(LOOK_AHEAD * 8)].lines().next().unwrap_or_default().trim_end();
        // A declaration with a type, as in `password: str = "x"`.
        let declared = line.split_once(" = ").filter(|(kind, _)| sign == ":" && !kind.contains([' ', '"', '\'']));
        if let Some(string) = declared.and_then(|(_, value)| self.string(value)) {
            return Some(string);
        }
        let first = leading_name(line);
        let is_code = !first.is_empty() && line[first.len()..].starts_with(['(', '[']) && line.contains([')', ']']);
        let is_computed = is_spaced && is_code;
        let names_a_task = sign == ":" && !is_spaced && is_listed(RedactionList::Verbs, first);
        if sign == "==" || is_computed || names_a_task || is_listed(RedactionList::Structures, line) {
            return None;
        }
        if sign == ":" && matches!(line.trim_end_matches(['-', '+']), "|" | ">") {
            return Some(self.block());
        }
        let has_scheme = line[first.len()..].starts_with(' ') && is_listed(RedactionList::Schemes, first);
        let line = if has_scheme { line[first.len()..].trim_start() } else { line };
        let length = if is_default || (line.starts_with('{') && !line.starts_with("{{")) {
            line.find('}').unwrap_or(line.len())
        } else if self.starts_line() && (is_spaced || self.kind == Kind::Data) {
            self.rest_of_line(line, sign).len()
        } else {
            self.one_word(line).len()
        };
        Some(self.offset(line)..self.offset(line) + length)
    }

    /// A value that may hold spaces.
    fn rest_of_line(&self, line: &'a str, sign: &str) -> &'a str {
        let ends: &[&str] = if self.kind == Kind::Script { &[" #", "; ", " && ", " || ", " | "] } else { &[" #"] };
        let line = &line[..ends.iter().filter_map(|end| line.find(end)).min().unwrap_or(line.len())];
        let is_variable = !self.name.contains(char::is_lowercase) && self.name.contains('_');
        let line = if sign == "=" {
            up_to_next_pair(line, if is_variable { &[' '] } else { &[' ', ';', '&', ','] })
        } else {
            line
        };
        line.trim_end_matches([',', ';', ' '])
    }

    fn one_word(&self, line: &'a str) -> &'a str {
        let template = line.find("}}").filter(|_| line.starts_with("${{") || line.starts_with("{{"));
        let ends = |it: char| it.is_whitespace() || (self.kind == Kind::Script && "\"';&|".contains(it));
        let end = template.map(|end| end + 2).or_else(|| line.find(ends)).unwrap_or(line.len());
        let pair = up_to_next_pair(&line[..line.floor_char_boundary(end + LOOK_BACK)], &[';', '&', ',']);
        let word = line[..end.min(pair.len())].trim_end_matches([',', ';', '\\']);
        if word.contains(['(', '{', '[']) { word } else { word.trim_end_matches([')', '}', ']']) }
    }

    /// What is between the quotes of the string that `value` starts with.
    fn string(&self, value: &'a str) -> Option<Range<usize>> {
        let value = value.strip_prefix(['N', 'E', 'r', 'b', 'f', 'u', '$', '@']).unwrap_or(value);
        let start = self.offset(value);
        if let Some(triple) = value.get(..3).filter(|start| matches!(*start, "\"\"\"" | "'''")) {
            return Some(start + 3..start + 3 + value[3..].find(triple)?);
        }
        let mut end = value.starts_with(QUOTES).then(|| closing_quote_below(self.text, start))??;
        // SQL doubles a quote in a string.
        while self.text[end + 1..].starts_with(&value[..1]) && end > start + 1 {
            end = closing_quote(self.text, end + 1).unwrap_or(end + 1);
        }
        Some(start + 1..end)
    }

    /// The strings between the parenthesis that opens before `start` and its match.
    fn strings_in(&self, start: usize) -> Vec<Range<usize>> {
        let near = &self.text[..self.text.floor_char_boundary(start + LOOK_AHEAD)];
        let (mut strings, mut at) = (Vec::new(), start);
        while let Some(next) = near[at..].find(['"', '\'', ')']).map(|distance| at + distance)
            && let Some(end) = closing_quote(near, next).filter(|_| near[next..].starts_with(QUOTES))
        {
            strings.push(next + 1..end);
            at = end + 1;
        }
        strings
    }

    /// The row of an `INSERT`, where its columns are named like secrets.
    fn inserted(&self, start: usize) -> Vec<Range<usize>> {
        let near = &self.before()[self.text.ceil_char_boundary(self.range.start.saturating_sub(LOOK_AHEAD))..];
        let columns = near.trim_end().strip_suffix(')').and_then(|near| near.rsplit_once('(')).map_or("", |(_, it)| it);
        let ahead = &self.text[..self.text.floor_char_boundary(start + LOOK_AHEAD)];
        let row = &ahead[start..closing_parenthesis(ahead, start).unwrap_or(ahead.len())];
        let mut is_quoted = false;
        let cells = row.split(|character| {
            is_quoted ^= character == '\'';
            character == ',' && !is_quoted
        });
        let secret = columns.split(',').zip(cells).filter(|(column, _)| names_secret(column));
        secret.filter_map(|(_, cell)| self.string(&cell[cell.find(QUOTES)?..])).collect()
    }

    /// The text of the XML element that this is the name or the last attribute of.
    fn content(&self) -> Option<Range<usize>> {
        let near = &self.rest()[..self.rest().floor_char_boundary(LOOK_AHEAD)];
        let inside = near.split_once('>')?.1;
        let content = match inside.trim_start().strip_prefix("<![CDATA[") {
            Some(data) => data.split_once("]]>")?.0,
            None => inside.split_once('<').filter(|(_, next)| next.starts_with('/'))?.0.trim(),
        };
        Some(self.offset(content)..self.offset(content) + content.len())
    }

    /// The lines below that are indented further.
    fn block(&self) -> Range<usize> {
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '-']).len();
        let own = indent(self.before().rsplit('\n').next().unwrap_or_default());
        let below = self.text.get(line_end(self.text, self.range.end) + 1..).unwrap_or(&self.text[self.text.len()..]);
        let lines = below.split_inclusive('\n').take_while(|line| line.trim().is_empty() || indent(line) > own);
        let block = below[..lines.map(str::len).sum()].trim();
        self.offset(block)..self.offset(block) + block.len()
    }

    /// The values of a mapping that holds only secrets.
    fn members(&self) -> Vec<Range<usize>> {
        let Some(after) = self.rest().strip_prefix(':').map(|it| it.trim_start_matches([' ', '\r'])) else {
            return Vec::new();
        };
        let members: Vec<&str> = match after.strip_prefix('{') {
            Some(inline) => inline[..inline.floor_char_boundary(LOOK_AHEAD)]
                .split('}')
                .next()
                .unwrap_or_default()
                .split(',')
                .collect(),
            None if after.starts_with('\n') => self.text[self.block()].lines().collect(),
            None => Vec::new(),
        };
        let values = members.into_iter().map(|member| member.split_once(':').map_or(member, |(_, value)| value));
        let values = values.map(|value| value.trim().trim_matches(QUOTES));
        values.map(|value| self.offset(value)..self.offset(value) + value.len()).collect()
    }

    fn starts_line(&self) -> bool {
        let near = &self.before()[self.text.ceil_char_boundary(self.range.start.saturating_sub(LOOK_BACK))..];
        let lead = near.rsplit('\n').next().unwrap_or_default().trim_matches([' ', '\t', '-', '#']);
        lead.is_empty() || lead == "export"
    }

    fn is_quoted(&self) -> bool {
        self.range.len() > self.name.len()
    }

    fn before(&self) -> &'a str {
        &self.text[..self.range.start]
    }

    fn rest(&self) -> &'a str {
        &self.text[self.range.end..]
    }

    /// Where a part of the text starts.
    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()).min(self.text.len())
    }
}

/// The value in a list of pairs, such as a query or a connection string.
fn up_to_next_pair<'a>(value: &'a str, separators: &[char]) -> &'a str {
    let starts_pair = |rest: &str| {
        let rest = rest.trim_start();
        // A connection string's names may have two words.
        assigned(rest).or_else(|| assigned(rest[leading_name(rest).len()..].strip_prefix(' ')?)).is_some()
    };
    let next = value.match_indices(separators).find(|(at, separator)| {
        let rest = &value[at + 1..value.floor_char_boundary(at + LOOK_BACK)];
        if *separator == " " { assigned(rest).is_some() } else { starts_pair(rest) }
    });
    next.map_or(value, |(at, _)| &value[..at])
}
