//! Where a program that dcg does not know most likely takes a secret.

use std::cell::LazyCell;

use super::arguments::{is_known_program, is_option, only_names, operands};
use super::names::{Naming, assigned, is_listed, is_name_byte, naming};
use super::search::Search;
use crate::model::Word;
use crate::packs::names::RedactionList;

/// How many of a command's first words may say that a secret follows.
const MOST_SUBCOMMANDS: usize = 4;

impl Search {
    /// `is_likely` and `is_plain` say what the data knows about an option of this command.
    pub(crate) fn guess(&mut self, words: &[Word], is_likely: &dyn Fn(&str) -> bool, is_plain: &dyn Fn(&str) -> bool) {
        let is_prefix =
            |word: &&Word| assigned(word.text()).is_some() || is_listed(RedactionList::Prefixes, word.text());
        let words = &words[words.iter().take_while(is_prefix).count()..];
        let [program, _, ..] = words else { return };
        let is_unknown = LazyCell::new(|| {
            !self.is_in_prose && !is_listed(RedactionList::Wrappers, program.text()) && !is_known_program(program)
        });
        let mut secrets = Vec::new();
        for (index, word) in words.iter().enumerate().filter(|(_, word)| word.text().starts_with(['-', '/'])) {
            let Some((option, attached)) = word.text().split_at_checked(2).filter(|(it, _)| !is_plain(it)) else {
                continue;
            };
            let next = words.get(index + 1).filter(|next| attached.is_empty() && !is_option(next.text()));
            let value = next.map_or(attached, Word::text);
            let is_wrapped = || index >= 2 && is_listed(RedactionList::Wrappers, program.text());
            let is_secret = if next.is_none() && !is_mixed(value) {
                option == "-p"
                    && is_likely(option)
                    && !is_listed(RedactionList::LongOptions, word.text())
                    && *is_unknown
            } else {
                let gives_a_password = || is_listed(RedactionList::PasswordOptions, option) && *is_unknown;
                let gives_a_login = || is_listed(RedactionList::LoginOptions, option) && is_login(value) && *is_unknown;
                let may_be_unknowns = || *is_unknown || is_wrapped();
                let gives_a_key =
                    || is_listed(RedactionList::SecretOptions, option) && is_mixed(value) && may_be_unknowns();
                is_likely(option) || gives_a_password() || gives_a_key() || gives_a_login()
            };
            if is_secret && !is_ordinary(value) {
                secrets.push(next.cloned().unwrap_or_else(|| word.sub(attached)));
            }
        }
        let announces =
            |word: &Word| naming(word.text()) == Naming::Secret || is_listed(RedactionList::Logins, word.text());
        let mut subcommands = words
            .iter()
            .take(MOST_SUBCOMMANDS)
            .take_while(|it| it.text().bytes().all(is_name_byte) && !is_option(it.text()));
        if !self.is_in_prose
            && let Some(at) = subcommands.position(announces)
            && *is_unknown
            && !only_names(words)
        {
            let rest = operands(&words[at + 1..])
                .filter(|word| !is_listed(RedactionList::Verbs, word.text()) && !is_ordinary(word.text()));
            secrets.extend(rest.cloned());
        }
        secrets.iter().for_each(|secret| self.hide(secret));
    }
}

/// A port, a path, an address or a word that options often take.
fn is_ordinary(value: &str) -> bool {
    let is_port = |part: &str| part.parse::<u16>().is_ok() || part.starts_with('$');
    value.split([':', '-', ',', '.', '/']).all(is_port) || is_listed(RedactionList::OrdinaryValues, value)
}

/// `user:password`, as against `host:port` or `image:1.2`.
fn is_login(value: &str) -> bool {
    value.split_once(':').is_some_and(|(user, rest)| {
        user.len() > 1 && !user.contains('/') && !rest.starts_with(['/', ':']) && !is_ordinary(rest)
    })
}

/// Whether a word has letters and digits, as passwords do, and is no name of a file or a version.
fn is_mixed(value: &str) -> bool {
    let has = |kind: fn(&u8) -> bool| value.as_bytes().iter().any(kind);
    value.len() >= 6
        && has(u8::is_ascii_alphabetic)
        && has(u8::is_ascii_digit)
        && !value.contains(['/', '\\', '.', ' ', '='])
}
