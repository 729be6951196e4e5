//! Users' text, on its way in and out.

use std::borrow::Cow;

use sha2::{Digest, Sha256};

/// A file's text: UTF-8, or whatever its byte order mark says.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The text of a file of lines. One that ends its lines with a lone `\r` reads like any other.
pub fn decode_lines(bytes: &[u8]) -> String {
    let text = decode(bytes);
    if text.contains('\n') { text.into_owned() } else { text.replace('\r', "\n") }
}

/// The text with everything escaped that a terminal would act on, but for newlines and tabs.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let reorders = |character: char| matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let acts = |character: char| reorders(character) || (character.is_control() && !matches!(character, '\n' | '\t'));
    if !text.contains(acts) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if acts(character) { safe.extend(character.escape_default()) } else { safe.push(character) }
    }
    Cow::Owned(safe)
}

/// At most `limit` characters, with an ellipsis in place of the rest.
pub(crate) fn shorten(text: &str, limit: usize) -> Cow<'_, str> {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => Cow::Owned(format!("{}…", &text[..cut])),
        None => Cow::Borrowed(text),
    }
}

/// "1 file" or "3 files".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// "a, b, c and 4 more".
pub(crate) fn listed(names: &[impl AsRef<str>]) -> String {
    let first: Vec<&str> = names.iter().take(3).map(AsRef::as_ref).collect();
    match names.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

/// "12 bytes" or "3.4 MB", in the units of the settings: 1024 of each make the next.
pub(crate) fn size(bytes: u64) -> String {
    let units = [(1_u64 << 40, "TB"), (1 << 30, "GB"), (1 << 20, "MB"), (1 << 10, "KB")];
    match units.iter().find(|(unit, _)| bytes >= *unit) {
        Some((unit, name)) => format!("{:.1} {name}", bytes as f64 / *unit as f64),
        None => counted(bytes as usize, "byte"),
    }
}

/// Decodes the C-style escape that follows a backslash, and says how many bytes of `after` it takes.
pub(crate) fn escape(after: &str) -> Option<(char, usize)> {
    let number = |skip: usize, radix: u32, most: usize| {
        let digits = after[skip..].chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        let value = u32::from_str_radix(&after[skip..skip + digits], radix).ok()?;
        Some((super::mark::disarmed(char::from_u32(value)?), skip + digits))
    };
    let simple = match after.chars().next()? {
        '0'..='7' => return number(0, 8, 3),
        'x' => return number(1, 16, 2),
        'u' => return number(1, 16, 4),
        'U' => return number(1, 16, 8),
        'a' => '\x07',
        'b' => '\x08',
        'e' | 'E' => '\x1b',
        'f' => '\x0c',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'v' => '\x0b',
        same @ ('\\' | '\'' | '"' | '?') => same,
        _ => return None,
    };
    Some((simple, 1))
}
