//! The patterns of packs and grammars: `*` for any text, `|` between alternatives, any letter case.
//! `[*]` is a star itself.

use std::ops::Range;

pub(crate) fn matches(pattern: &str, text: &str) -> bool {
    // Most patterns are a few bytes, for which a plain loop beats setting up a search.
    if pattern.bytes().any(|byte| byte == b'[') && pattern.contains("[*]") {
        return matches(&pattern.replace("[*]", "\0"), &text.replace('*', "\0"));
    }
    pattern.as_bytes().split(|&byte| byte == b'|').any(|alternative| fits(alternative, text.as_bytes()))
}

pub(crate) fn matches_any(patterns: &[impl AsRef<str>], text: &str) -> bool {
    patterns.iter().any(|pattern| matches(pattern.as_ref(), text))
}

/// Patterns that are tried on many texts. Each alternative knows the pairs of letters that it needs, which rules
/// most of them out at a glance.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    joined: String,
    alternatives: Vec<(Pairs, Range<usize>)>,
}

/// This many alternatives are tried sooner than a text's pairs are found.
const FEW: usize = 3;

/// One bit for each pair of neighbouring bytes, whatever their case. A zero stands before and after the text.
type Pairs = u64;

impl Set {
    pub(crate) fn new(patterns: &[impl AsRef<str>]) -> Self {
        let (mut joined, mut alternatives) = (String::new(), Vec::with_capacity(patterns.len()));
        for pattern in patterns.iter().map(AsRef::as_ref) {
            let mut start = joined.len();
            joined.push_str(pattern);
            for alternative in pattern.as_bytes().split(|&byte| byte == b'|') {
                let needed = if alternative.contains(&b'[') { 0 } else { pairs(alternative, true) };
                alternatives.push((needed, start..start + alternative.len()));
                start += alternative.len() + 1;
            }
        }
        Self { joined, alternatives }
    }

    pub(crate) fn matches(&self, text: &str) -> bool {
        let missing = if self.alternatives.len() > FEW { !pairs(text.as_bytes(), false) } else { 0 };
        self.alternatives.iter().any(|(needed, at)| match needed {
            0 => matches(&self.joined[at.clone()], text),
            _ => needed & missing == 0 && fits(&self.joined.as_bytes()[at.clone()], text.as_bytes()),
        })
    }
}

/// A pattern does not need the pairs that have a star.
fn pairs(text: &[u8], is_pattern: bool) -> Pairs {
    let bit = |first: u8, second: u8| {
        let mixed = u32::from(first | 0x20) * 11 + u32::from(second | 0x20);
        Pairs::from(!is_pattern || (first != b'*' && second != b'*')) << (mixed % Pairs::BITS)
    };
    let (found, last) = text.iter().fold((0, 0), |(found, before), &byte| (found | bit(before, byte), byte));
    found | bit(last, 0)
}

/// As [`matches_any`], but a condition that lists no pattern holds.
pub(crate) fn permits(patterns: &[String], text: &str) -> bool {
    patterns.is_empty() || matches_any(patterns, text)
}

/// How many leading `words` a pattern such as `s3 rb|rm` or `** delete` takes. `**` skips as few
/// words as it can.
pub(crate) fn leading_words(pattern: &str, words: &[&str]) -> Option<usize> {
    take_words(pattern.split(' '), words, 0)
}

/// Whether the patterns, among which `**` skips any words, take all the words.
pub(crate) fn all_words<'a>(patterns: impl Iterator<Item = &'a str> + Clone, words: &[&str]) -> bool {
    take_words(patterns, words, words.len()).is_some()
}

/// The fewest words, but no fewer than `least`, that the patterns can take.
fn take_words<'a>(patterns: impl Iterator<Item = &'a str> + Clone, words: &[&str], least: usize) -> Option<usize> {
    let (mut patterns, mut taken) = (patterns.filter(|pattern| !pattern.is_empty()), 0);
    // Only the latest `**` ever needs to skip more.
    let mut retry = None;
    loop {
        match patterns.next() {
            None if taken >= least => return Some(taken),
            Some("**") => retry = Some((patterns.clone(), taken)),
            Some(pattern) if words.get(taken).is_some_and(|word| matches(pattern, word)) => taken += 1,
            _ => {
                let (after_skip, skipped_to) = retry.as_mut().filter(|(_, skipped_to)| *skipped_to < words.len())?;
                *skipped_to += 1;
                (patterns, taken) = (after_skip.clone(), *skipped_to);
            }
        }
    }
}

/// Unlike a shell's glob, which `mark::fits` reads, a pattern ignores letter case and takes `?` and `[` as they are.
/// It is also tried on every command, so it compares bytes.
#[inline]
fn fits(pattern: &[u8], text: &[u8]) -> bool {
    let differs = |ends: Option<(&u8, &u8)>| {
        ends.is_some_and(|(wanted, found)| *wanted != b'*' && !wanted.eq_ignore_ascii_case(found))
    };
    !differs(pattern.first().zip(text.first()))
        && !differs(pattern.last().zip(text.last()))
        && fits_whole(pattern, text)
}

fn fits_whole(pattern: &[u8], text: &[u8]) -> bool {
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
            // A byte in the middle rules out the most, since paths are full of slashes and dots.
            let is_it = |window: &[u8]| {
                let inner = literal.len() / 2;
                window[inner] | 0x20 == literal[inner] | 0x20 && window.eq_ignore_ascii_case(literal)
            };
            let found = middle.windows(literal.len()).position(is_it);
            found.map(|at| middle = &middle[at + literal.len()..]).is_some()
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_takes_what_its_patterns_take() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut made_of = |parts: &[&str]| (0..rng.usize(..5)).map(|_| parts[rng.usize(..parts.len())]).collect();
        let mut taken = 0;
        for _ in 0..20_000 {
            let patterns: [String; 2] = [(); 2].map(|()| made_of(&["a", "B", "/", "*", "|", "[*]", "é"]));
            let text: String = made_of(&["a", "A", "b", "/", "*", "[", "é"]);
            assert_eq!(Set::new(&patterns).matches(&text), matches_any(&patterns, &text), "{patterns:?} {text}");
            taken += usize::from(matches_any(&patterns, &text));
        }
        assert!(taken > 1000);
    }
}
