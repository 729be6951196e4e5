//! Whether a script is worth parsing, and a pattern worth compiling. Most scripts name no call that
//! matters, and a parse costs more than all the rest of a verdict.
//!
//! One pass looks for a key of each name or pattern. Its other words are looked for only if the key is there.

use std::collections::BTreeSet;

use aho_corasick::{AhoCorasick, AhoCorasickKind};

const PAIR_SLOTS: usize = 4096;
/// In a shorter script, a search for each key is done before an automaton is built.
const SHORTEST_FOR_ONE_PASS: usize = 2048;

pub(crate) struct Sieve<'a> {
    /// The script in lower case, since names ignore case.
    text: String,
    found: BTreeSet<&'a str>,
}

impl<'a> Sieve<'a> {
    /// Only what has its keys among `keys` can be asked about afterwards.
    pub(crate) fn new(text: &str, keys: impl Iterator<Item = &'a str>) -> Self {
        // Building the automaton costs more than running it, so a key with two letters that never meet stays out.
        let mut has_pair = [false; PAIR_SLOTS];
        pairs(text).for_each(|slot| has_pair[slot] = true);
        let keys: Vec<&str> = keys.filter(|key| !key.is_empty() && pairs(key).all(|slot| has_pair[slot])).collect();
        let (text, mut builder) = (text.to_ascii_lowercase(), AhoCorasick::builder());
        builder.ascii_case_insensitive(true).prefilter(false).kind(Some(AhoCorasickKind::NoncontiguousNFA));
        let found = match (text.len() >= SHORTEST_FOR_ONE_PASS).then(|| builder.build(&keys)) {
            Some(Ok(automaton)) => {
                let mut is_found = vec![false; keys.len()];
                automaton.find_overlapping_iter(&text).for_each(|hit| is_found[hit.pattern()] = true);
                keys.into_iter().zip(is_found).filter_map(|(key, is_found)| is_found.then_some(key)).collect()
            }
            _ => keys.into_iter().filter(|key| text.contains(&key.to_ascii_lowercase())).collect(),
        };
        Self { text, found }
    }

    pub(crate) fn holds(&self, key: &str) -> bool {
        key.is_empty() || self.found.contains(key)
    }

    /// However a callee is imported or renamed, each part of its dotted name is written somewhere.
    pub(crate) fn may_call(&self, names: &str) -> bool {
        let is_written = |name: &str| self.holds(key_of_name(name)) && name.split('.').all(|part| self.has_part(part));
        !names.is_empty() && names.split('|').any(is_written)
    }

    pub(crate) fn may_match(&self, pattern: &str) -> bool {
        self.holds(key_of_pattern(pattern)) && words(pattern).all(|word| self.text.contains(&word.to_ascii_lowercase()))
    }

    fn has_part(&self, part: &str) -> bool {
        let part = part.to_ascii_lowercase();
        if part.starts_with('<') {
            return true;
        }
        if part.contains('*') {
            return part.split('*').all(|literal| self.text.contains(literal));
        }
        let is_word =
            |at: usize| !self.text[..at].ends_with(in_word) && !self.text[at + part.len()..].starts_with(in_word);
        self.text.contains(&part) && self.text.match_indices(&part).any(|(at, _)| is_word(at))
    }
}

pub(crate) fn keys_of_names(names: &str) -> impl Iterator<Item = &str> {
    names.split('|').map(key_of_name)
}

/// The last literal text in the name. One such as `<backticks>` has none.
fn key_of_name(name: &str) -> &str {
    let name = name.trim_end_matches('*');
    let start = name.bytes().rposition(|byte| matches!(byte, b'.' | b'*' | b'>')).map_or(0, |at| at + 1);
    &name[start..]
}

pub(crate) fn key_of_pattern(pattern: &str) -> &str {
    words(pattern).next_back().unwrap_or_default()
}

/// The words of an ast-grep pattern, without its metavariables.
fn words(pattern: &str) -> impl DoubleEndedIterator<Item = &str> {
    let words = pattern.split(|character| !in_word(character) && character != '$');
    words.filter(|word| !word.is_empty() && !word.contains('$'))
}

fn in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// A slot for each two bytes that follow each other, in any letter case.
fn pairs(text: &str) -> impl Iterator<Item = usize> {
    let folded = |byte: u8| usize::from(byte | 0x20);
    text.as_bytes().windows(2).map(move |pair| (folded(pair[0]) * 64 + folded(pair[1])) % PAIR_SLOTS)
}
