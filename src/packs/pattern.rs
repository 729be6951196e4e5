//! The patterns of packs and grammars: `*` for any text, `|` between alternatives, any letter case.
//! `[*]` is a star itself.

pub fn matches(pattern: &str, text: &str) -> bool {
    // Most patterns are a few bytes, for which a plain loop beats setting up a search.
    if pattern.bytes().any(|byte| byte == b'[') && pattern.contains("[*]") {
        return matches(&pattern.replace("[*]", "\0"), &text.replace('*', "\0"));
    }
    pattern.as_bytes().split(|&byte| byte == b'|').any(|alternative| fits(alternative, text.as_bytes()))
}

pub fn matches_any(patterns: &[impl AsRef<str>], text: &str) -> bool {
    patterns.iter().any(|pattern| matches(pattern.as_ref(), text))
}

/// As [`matches_any`], but a condition that lists no pattern holds.
pub fn permits(patterns: &[String], text: &str) -> bool {
    patterns.is_empty() || matches_any(patterns, text)
}

/// How many leading `words` a pattern such as `s3 rb|rm` or `** delete` takes. `**` skips as few
/// words as it can.
pub fn leading_words(pattern: &str, words: &[&str]) -> Option<usize> {
    let (first, rest) = pattern.split_once(' ').unwrap_or((pattern, ""));
    let after = |taken: usize| leading_words(rest, &words[taken..]).map(|more| taken + more);
    match first {
        "" => Some(0),
        "**" => (0..=words.len()).find_map(after),
        _ if matches(first, words.first()?) => after(1),
        _ => None,
    }
}

fn fits(pattern: &[u8], text: &[u8]) -> bool {
    let differs = |ends: Option<(&u8, &u8)>| {
        ends.is_some_and(|(wanted, found)| *wanted != b'*' && !wanted.eq_ignore_ascii_case(found))
    };
    if differs(pattern.first().zip(text.first())) || differs(pattern.last().zip(text.last())) {
        return false;
    }
    let mut literals = pattern.split(|&byte| byte == b'*');
    let first = literals.next().unwrap_or_default();
    let Some(last) = literals.next_back() else { return text.eq_ignore_ascii_case(first) };
    if text.len() < first.len() + last.len() {
        return false;
    }
    let (head, rest) = text.split_at(first.len());
    let (mut middle, tail) = rest.split_at(rest.len() - last.len());
    head.eq_ignore_ascii_case(first)
        && tail.eq_ignore_ascii_case(last)
        && literals.filter(|literal| !literal.is_empty()).all(|literal| {
            let found = middle.windows(literal.len()).position(|window| window.eq_ignore_ascii_case(literal));
            found.map(|at| middle = &middle[at + literal.len()..]).is_some()
        })
}
