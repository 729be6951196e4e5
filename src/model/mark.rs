//! Characters that stand, inside a value, for what cannot be known before the command runs.
//!
//! They are Unicode noncharacters, which are reserved for a program's internal use. Being part of
//! the string, they survive concatenation, pipes, quoting and re-parsing in any language.

use std::borrow::Cow;

/// Any text but the empty string.
pub const UNKNOWN: char = '\u{FDD0}';
/// The random part of a name that `mktemp` or its kin just made.
pub(crate) const FRESH: char = '\u{FDD1}';
/// A glob's `*`. A plain `*` is a literal star.
pub(crate) const ANY: char = '\u{FDD2}';
/// A glob's `?`.
pub(crate) const ONE: char = '\u{FDD3}';
/// The `[` that opens a glob's character class.
pub(crate) const CLASS: char = '\u{FDD4}';
/// As a path component: zero or more folders, as `find` walks them. The rest names any entry.
pub const BELOW: char = '\u{FDD5}';
/// Like [`BELOW`], but the rest of the path names only files.
pub const FILES_BELOW: char = '\u{FDD6}';
/// Like [`BELOW`], but the rest of the path names only empty files and folders.
pub const EMPTY_BELOW: char = '\u{FDD7}';
/// A path from one of git's own file listings.
pub(crate) const LISTED: char = '\u{FDD8}';
/// The empty string that an unset `$TMPDIR` expands to.
pub(crate) const UNSET_TEMP: char = '\u{FDD9}';
/// The rest of its path component fits in any letter case, as for `find -iname`.
pub(crate) const ANY_CASE: char = '\u{FDDA}';

pub(crate) fn is_mark(character: char) -> bool {
    (UNKNOWN..=ANY_CASE).contains(&character)
}

/// The character, unless it would be taken for a mark.
pub(crate) fn disarmed(character: char) -> char {
    if is_mark(character) { char::REPLACEMENT_CHARACTER } else { character }
}

pub(crate) fn is_wildcard(character: char) -> bool {
    matches!(character, ANY | ONE | CLASS | ANY_CASE)
}

pub(crate) fn is_descent(character: char) -> bool {
    matches!(character, BELOW | FILES_BELOW | EMPTY_BELOW)
}

/// Whether the text is exactly what the program will get.
pub fn is_known(text: &str) -> bool {
    text.is_ascii() || !text.contains(is_mark)
}

/// Turns `*`, `?` and `[…]` into wildcards.
pub fn glob(text: &str) -> Cow<'_, str> {
    if !text.contains(['*', '?', '[']) {
        return Cow::Borrowed(text);
    }
    let last_close = text.rfind(']');
    let marked = text.char_indices().map(|(at, character)| match character {
        '*' => ANY,
        '?' => ONE,
        '[' if last_close.is_some_and(|close| close > at + 1) => CLASS,
        other => other,
    });
    Cow::Owned(marked.collect())
}

/// Patterns that together take what a glob does whose `*` also crosses folders, as in a pathspec or `find -path`.
pub(crate) fn across_folders(glob: &str, descent: char) -> Vec<String> {
    const MOST_PATTERNS: usize = 8;
    let mut patterns = vec![String::new()];
    for character in glob.chars() {
        let starts_name = |pattern: &String| pattern.is_empty() || pattern.ends_with('/');
        match character {
            ANY if patterns.iter().all(|pattern| pattern.ends_with(ANY)) => {}
            ANY if patterns.iter().all(starts_name) => {
                patterns.iter_mut().for_each(|pattern| pattern.extend([descent, '/', ANY]));
            }
            // Past the limit, all that follows is left open.
            ANY if patterns.len() >= MOST_PATTERNS => {
                patterns.iter_mut().for_each(|pattern| pattern.push(ANY));
                break;
            }
            ANY => {
                let crossing: Vec<String> = patterns.iter().map(|it| format!("{it}{ANY}/{descent}/{ANY}")).collect();
                patterns.iter_mut().for_each(|pattern| pattern.push(ANY));
                patterns.extend(crossing);
            }
            other => patterns.iter_mut().for_each(|pattern| pattern.push(other)),
        }
    }
    patterns
}

/// The text as a person would write it.
pub fn display(text: &str) -> Cow<'_, str> {
    if is_known(text) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::with_capacity(2 * text.len() + "<unknown>".len());
    for character in text.chars() {
        match character {
            UNKNOWN => shown.push_str("<unknown>"),
            FRESH => shown.push_str("XXXXXX"),
            ANY => shown.push('*'),
            ONE => shown.push('?'),
            CLASS => shown.push('['),
            BELOW | FILES_BELOW | EMPTY_BELOW => shown.push_str("**"),
            LISTED => shown.push_str("<listed by git>"),
            UNSET_TEMP | ANY_CASE => {}
            other => shown.push(other),
        }
    }
    Cow::Owned(shown)
}

/// Whether `name` fits a pattern whose wildcards are marks. What is unknown fits anything.
pub(crate) fn fits(pattern: &str, name: &str) -> bool {
    if pattern.contains(ANY_CASE) {
        return fits(&pattern.replace(ANY_CASE, "").to_lowercase(), &name.to_lowercase());
    }
    let (mut pattern, mut name) = (pattern, name);
    let mut retry: Option<(&str, &str)> = None;
    loop {
        let mut wanted = pattern.chars();
        let mut given = name.chars();
        let step = match (wanted.next(), given.next()) {
            (None, None) => return true,
            (Some(ANY | UNKNOWN | FRESH), _) => {
                pattern = wanted.as_str();
                retry = Some((pattern, name));
                continue;
            }
            (Some(CLASS), Some(character)) => after_class(wanted.as_str(), character),
            (Some(want), Some(character)) if want == ONE || want == character => Some(wanted.as_str()),
            _ => None,
        };
        if let Some(rest) = step {
            (pattern, name) = (rest, given.as_str());
            continue;
        }
        let Some((after_star, tried)) = retry else { return false };
        let mut skipped = tried.chars();
        if skipped.next().is_none() {
            return false;
        }
        (pattern, name) = (after_star, skipped.as_str());
        retry = Some((pattern, name));
    }
}

/// The pattern after a class, if the class holds `character`. A named class holds everything.
fn after_class(class: &str, character: char) -> Option<&str> {
    if let Some((_, rest)) = class.split_once(":]]") {
        return Some(rest);
    }
    let (members, rest) = class.split_once(']')?;
    let negated = members.starts_with(['!', '^']);
    let members: Vec<char> = members.chars().skip(usize::from(negated)).collect();
    let in_range = |range: &[char]| range[1] == '-' && (range[0]..=range[2]).contains(&character);
    let held = members.contains(&character) || members.windows(3).any(in_range);
    (held != negated).then_some(rest)
}
