//! Strings as a format writes them: quoted, escaped, and with placeholders in them.

use std::collections::BTreeMap;

use crate::model::{Cause, Emptiness, Span, Word, mark};

/// Noncharacters that lead an unknown value which may be empty, while a format works with plain strings.
const UNSET: char = '\u{FDEE}';
const UNCHECKED: char = '\u{FDEF}';

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Escapes {
    None,
    Backslash,
}

/// A string that a parser has decoded, with each character traced back to `raw`, its text between
/// the quotes. Decoding only drops or folds white space, undoubles quotes and replaces escapes, so
/// the two can be walked side by side.
pub(super) fn locate(value: &str, raw: Word, escapes: Escapes) -> Word {
    if value == raw.text() {
        return raw;
    }
    let mut word = Word::empty(raw.span);
    let mut rest = raw.text();
    for (index, character) in value.char_indices() {
        let length = loop {
            let Some(next) = rest.chars().next() else { break 0 };
            if next == '\\' && escapes == Escapes::Backslash {
                match rest.strip_prefix("\\\n") {
                    Some(continued) => rest = continued.trim_start_matches([' ', '\t']),
                    None => break escape_length(rest, character),
                }
            } else if next == character || (character == ' ' && next == '\n') {
                break next.len_utf8();
            } else if next.is_whitespace() || next == '\'' {
                rest = &rest[next.len_utf8()..];
            } else {
                break 0;
            }
        };
        let (start, decoded) = (raw.text().len() - rest.len(), &value[index..index + character.len_utf8()]);
        if length == 0 {
            word.push_filler(decoded)
        } else {
            word.push(decoded, raw.span_of(start..start + length))
        }
        rest = &rest[length..];
    }
    word
}

fn escape_length(escape: &str, character: char) -> usize {
    escape.ceil_char_boundary(match escape.as_bytes().get(1) {
        Some(b'x') => 4,
        Some(b'u') => 6 * character.len_utf16(),
        Some(b'U') => 10,
        _ => 2,
    })
}

/// Replaces each `open … close` for which `value` has something.
pub(super) fn replace(word: &Word, open: &str, close: &str, value: impl Fn(&str) -> Option<String>) -> Word {
    let text = word.text();
    let mut replaced = Word::empty(word.span);
    let (mut copied, mut from) = (0, 0);
    while let Some(start) = text[from..].find(open).map(|found| from + found) {
        from = start + open.len();
        let Some(length) = text[from..].find(close) else { break };
        if let Some(value) = value(&text[from..from + length]) {
            from += length + close.len();
            replaced.append_part(word, copied..start);
            replaced.push(&value, word.span_of(start..from));
            copied = from;
        }
    }
    replaced.append_part(word, copied..text.len());
    replaced
}

/// The text with every `${{ … }}` unknown.
pub(super) fn without_expressions(word: &Word) -> Word {
    replace(word, "${{", "}}", |_| Some(unknown()))
}

pub(super) fn unknown() -> String {
    mark::UNKNOWN.to_string()
}

/// The value of a variable that nothing sets, in a format that then takes it from the environment.
pub(super) fn unset() -> String {
    [UNSET, mark::UNKNOWN].iter().collect()
}

/// What a command prints, in a format that goes on when it fails.
pub(super) fn unchecked_output() -> String {
    [UNCHECKED, mark::UNKNOWN].iter().collect()
}

/// The code as the analysis takes it, which notes beside the text that a value may be empty.
pub(super) fn with_doubts(code: Word) -> Word {
    if code.text().is_ascii() {
        return code;
    }
    let (mut noted, mut copied) = (Word::empty(code.span), 0);
    for (at, doubt) in code.text().match_indices([UNSET, UNCHECKED]) {
        let rest = &code.text()[at + doubt.len()..];
        let end = code.text().len() - rest.strip_prefix(mark::UNKNOWN).unwrap_or(rest).len();
        let span = code.span_of(at..end);
        let cause = if doubt.starts_with(UNSET) { Cause::Unset } else { Cause::Failure };
        let mut value = Word::unknown(span);
        value.note_expansion(None, span, Some(Emptiness::new(cause, None, span)));
        noted.append_part(&code, copied..at);
        noted.append(&value);
        copied = end;
    }
    if copied == 0 {
        return code;
    }
    noted.append_part(&code, copied..code.text().len());
    noted
}

/// The text after the unknown value that it starts with.
pub(super) fn after_unknown(text: &str) -> Option<&str> {
    text.trim_start_matches([UNSET, UNCHECKED]).strip_prefix(mark::UNKNOWN)
}

pub(super) fn without_doubts(value: &str) -> String {
    value.replace([UNSET, UNCHECKED], "")
}

/// `None` when an unknown part leaves it open.
pub(super) fn same_text(left: &str, right: &str) -> Option<bool> {
    (mark::is_known(left) && mark::is_known(right)).then(|| left == right)
}

/// Text that a runner put together, all of which counts as written at `place`.
pub(super) fn written_at(text: &str, place: Span) -> Word {
    // With equal lengths the two would be matched byte by byte.
    Word::new(&if text.len() == place.len() { format!("{text} ") } else { text.to_owned() }, place)
}

/// Expands `$NAME`, `${NAME}`, `${NAME:-default}` and `$$`, as Docker and GitLab do outside a shell.
pub(super) fn expand_dollars(word: &Word, variables: &BTreeMap<String, String>) -> Word {
    /// Values that name each other could otherwise double in size with every line.
    const LONGEST_VALUE: usize = 4096;
    let text = word.text();
    let mut expanded = Word::empty(word.span);
    let mut copied = 0;
    while let Some(start) = text[copied..].find('$').map(|found| copied + found) {
        let after = &text[start + 1..];
        let braced = after.strip_prefix('{').and_then(|inner| inner.split_once('}')).map(|(inner, _)| inner);
        let body = braced.unwrap_or(after);
        let (name, modifier) = body.split_at(body.find(|next| !is_name_character(next)).unwrap_or(body.len()));
        let default = braced.and(modifier.trim_start_matches(':').strip_prefix('-')).filter(|text| !text.contains('$'));
        let (value, length) = if name.is_empty() {
            ("$".to_owned(), usize::from(after.starts_with('$')))
        } else {
            let known = variables.get(name).map(String::as_str).or(default);
            let value = known.filter(|value| value.len() <= LONGEST_VALUE).map_or_else(unknown, str::to_owned);
            (value, braced.map_or(name.len(), |inner| inner.len() + 2))
        };
        expanded.append_part(word, copied..start);
        copied = start + 1 + length;
        expanded.push(&value, word.span_of(start..copied));
    }
    expanded.append_part(word, copied..text.len());
    expanded
}

pub(super) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
