//! Whether a sed script only edits the text that passes through it.

/// False for `w`, `W` and `e`, as commands or as flags of `s`, and for whatever is not understood.
pub(crate) fn only_prints(mut script: &str) -> bool {
    while !script.is_empty() {
        match after_item(script) {
            Some(rest) => script = rest,
            None => return false,
        }
    }
    true
}

/// What follows the first address or harmless command.
fn after_item(script: &str) -> Option<&str> {
    let (first, rest) = split_first(script)?;
    let from = |ends: &[char]| &rest[rest.find(ends).unwrap_or(rest.len())..];
    match first {
        '/' => after_regex(rest, '/'),
        '\\' => split_first(rest).and_then(|(delimiter, regex)| after_regex(regex, delimiter)),
        's' | 'y' => {
            let (delimiter, rest) = split_first(rest)?;
            let replacement = if first == 's' { after_regex(rest, delimiter) } else { after_text(rest, delimiter) };
            Some(after_text(replacement?, delimiter)?.trim_start_matches(|flag| "gpiImM0123456789".contains(flag)))
        }
        'a' | 'i' | 'c' => Some(after_text(rest, '\n').unwrap_or_default()),
        '#' | 'r' | 'R' => Some(from(&['\n'])),
        ':' | 'b' | 't' | 'T' => {
            let label = rest.trim_start_matches([' ', '\t']);
            Some(label.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_'))
        }
        _ => (first.is_whitespace() || "0123456789$,~+!IM;{}=dDFgGhHlnNpPqQxz".contains(first)).then_some(rest),
    }
}

fn split_first(text: &str) -> Option<(char, &str)> {
    let mut characters = text.chars();
    Some((characters.next()?, characters.as_str()))
}

fn after_text(mut text: &str, delimiter: char) -> Option<&str> {
    loop {
        text = match split_first(text)? {
            (first, rest) if first == delimiter => return Some(rest),
            ('\\', rest) => split_first(rest)?.1,
            (_, rest) => rest,
        };
    }
}

/// Inside brackets the delimiter is a plain character.
fn after_regex(mut regex: &str, delimiter: char) -> Option<&str> {
    loop {
        regex = match split_first(regex)? {
            (first, rest) if first == delimiter => return Some(rest),
            ('\\', rest) => split_first(rest)?.1,
            ('[', rest) => after_brackets(rest)?,
            (_, rest) => rest,
        };
    }
}

fn after_brackets(members: &str) -> Option<&str> {
    let members = members.strip_prefix('^').unwrap_or(members);
    let mut members = members.strip_prefix(']').unwrap_or(members);
    loop {
        members = match split_first(members)? {
            (']', rest) => return Some(rest),
            ('[', rest) if rest.starts_with([':', '.', '=']) => rest.split_once(']')?.1,
            (_, rest) => rest,
        };
    }
}
