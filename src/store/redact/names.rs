//! What a name says about its value, by the lists of `grammars/redaction/names.yaml`.

use crate::packs::names::RedactionList;

/// From the least to the most sure.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Naming {
    Nothing,
    /// It says where a secret is, as `--password-file` does.
    Pointer,
    /// It has a secret's name in it, as `SECRET_KEY_BASE` does.
    Within,
    Secret,
}

const LONGEST_NAME: usize = 200;

pub(crate) fn is_listed(list: RedactionList, text: &str) -> bool {
    text.len() <= LONGEST_NAME && list.holds(text)
}

pub(crate) fn naming(name: &str) -> Naming {
    if name.len() > LONGEST_NAME || name.bytes().filter(u8::is_ascii_alphabetic).nth(1).is_none() {
        return Naming::Nothing;
    }
    let words = hyphenated(name);
    let stem = words.trim_end_matches(|last: char| last.is_ascii_digit() || last == '-');
    let ends_so = RedactionList::Endings.holds(stem);
    let has_noun = ends_so || RedactionList::Parts.holds(&words);
    if !has_noun || is_listed(RedactionList::LookAlikes, stem.trim_start_matches('-')) {
        Naming::Nothing
    } else if ends_so {
        Naming::Secret
    } else if is_listed(RedactionList::Pointers, stem) {
        Naming::Pointer
    } else {
        Naming::Within
    }
}

pub(crate) fn names_secret(name: &str) -> bool {
    naming(name) >= Naming::Within
}

/// Whether all that a file holds is a secret, as for `token.txt`.
pub(crate) fn is_secret_file(path: &str) -> bool {
    let name = file_name(path);
    let stem = name.rsplit_once('.').filter(|(_, extension)| is_listed(RedactionList::PlainExtensions, extension));
    is_listed(RedactionList::SecretFiles, path) || naming(stem.map_or(name, |(stem, _)| stem)) == Naming::Secret
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or_default()
}

/// `dbPassword` and `DB_PASSWORD` as `-db-password-`.
pub(crate) fn hyphenated(name: &str) -> String {
    let (mut words, mut previous) = (String::with_capacity(name.len() + 8), b'-');
    for byte in name.bytes() {
        if byte.is_ascii_alphanumeric() {
            if !previous.is_ascii_alphanumeric() || (previous.is_ascii_lowercase() && byte.is_ascii_uppercase()) {
                words.push('-');
            }
            words.push(char::from(byte.to_ascii_lowercase()));
        }
        previous = byte;
    }
    words + "-"
}

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.')
}

/// The name that a text starts with.
pub(crate) fn leading_name(text: &str) -> &str {
    &text[..text.bytes().take_while(|byte| is_name_byte(*byte)).count()]
}

/// The name in `NAME=VALUE`.
pub(crate) fn assigned(text: &str) -> Option<&str> {
    Some(leading_name(text)).filter(|name| !name.is_empty() && text[name.len()..].starts_with('='))
}
