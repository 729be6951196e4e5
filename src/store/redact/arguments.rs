//! The options and operands of one command that are secret.

use std::sync::LazyLock;

use super::names::{Naming, assigned, file_name, hyphenated, is_listed, is_name_byte, names_secret, naming};
use super::search::Search;
use crate::model::Word;
use crate::packs::names::RedactionList;
use crate::packs::schema::SecretUse;
use crate::packs::{builtin, pattern};

static FAMILIES: LazyLock<Vec<(&str, SecretUse)>> = LazyLock::new(builtin::secret_families);

impl Search {
    /// Returns whether the command reads a secret on its standard input.
    pub(crate) fn arguments(&mut self, words: &[Word]) -> bool {
        if takes_no_secret(words) {
            return false;
        }
        let uses = uses(words);
        let is_plain = |word: &str| uses.iter().any(|(entry, _)| entry.plain.iter().any(|plain| plain == word));
        for (entry, start) in &uses {
            self.apply(entry, &words[*start..]);
        }
        let likely = |option: &str| uses.iter().any(|(entry, _)| entry.likely.iter().any(|it| it == option));
        self.guess(words, &likely, &is_plain);
        self.named_arguments(words, &is_plain);
        uses.iter().any(|(entry, _)| entry.stdin)
    }

    fn apply(&mut self, entry: &SecretUse, words: &[Word]) {
        for (index, word) in words.iter().enumerate() {
            let text = word.text();
            let signed = entry.options.iter().filter_map(|option| attached_value(option, text));
            let attached = entry.attached.iter().filter_map(|option| text.strip_prefix(option.as_str()));
            signed.chain(attached).for_each(|value| self.hide(&word.sub(value)));
            // The program takes this for an operand, but the author meant it for the password.
            if let [option, value, operand, ..] = &words[index..]
                && entry.attached.iter().any(|it| it == option.text())
                && !is_option(value.text())
                && !is_option(operand.text())
                && !value.text().contains('.')
            {
                self.hide(value);
            }
            if entry.options.iter().any(|option| is_spelled(option, text))
                && let Some(value) = words.get(index + 1)
                && !(value.text().starts_with("--") || (value.text().len() == 2 && is_option(value.text())))
            {
                self.hide(value);
            }
            if let Some((name, value)) = text.split_once('=').filter(|_| entry.values && !text.starts_with('-')) {
                self.hide(&word.sub(if value.trim_matches('=').is_empty() { name } else { value }));
            }
            if let Some(password) = entry.joined.and_then(|separator| joined_password(text, separator)) {
                self.hide(&word.sub(password));
            }
        }
        if let Some(first) = entry.operands {
            operands(words).skip(first.saturating_sub(1)).for_each(|word| self.hide(word));
        }
    }

    /// `--token VALUE`, `set api.key VALUE`, `--name password --value VALUE` and `set-password USER VALUE`.
    fn named_arguments(&mut self, words: &[Word], is_plain: &dyn Fn(&str) -> bool) {
        let (mut sets, mut has_named_secret, mut changes_secret) = (false, false, None);
        for (index, pair) in words.windows(2).enumerate() {
            let (name, value) = (pair[0].text(), &pair[1]);
            if name.contains([' ', '\n']) || is_plain(name) {
                continue;
            }
            let naming = naming(name);
            let takes_value = if name.contains('=') {
                false
            } else if has_named_secret && is_listed(RedactionList::ValueOptions, name) {
                true
            } else if name.starts_with(['-', '+', '–', '—']) {
                naming >= Naming::Within
            } else if naming == Naming::Secret {
                let is_settings_line =
                    words.len() == 2 && name.bytes().all(is_name_byte) && !is_known_program(&pair[0]);
                if changes_secret.is_none() && is_listed(RedactionList::Changes, &hyphenated(file_name(name))) {
                    changes_secret = Some(index + 1);
                }
                let is_compound = name.contains(['-', '_']) && name.bytes().all(is_name_byte);
                let ends_command =
                    is_compound && !self.is_in_prose && index > 0 && index + 2 == words.len() && !only_names(words);
                (sets || is_settings_line || ends_command || is_listed(RedactionList::Keywords, name))
                    && !is_listed(RedactionList::Verbs, value.text())
            } else {
                sets && naming == Naming::Within && assigned(&[name, "="].concat()).is_some() && !name.contains('.')
            };
            if takes_value && !is_option(value.text()) && !is_listed(RedactionList::Connectives, value.text()) {
                self.hide(value);
            }
            sets =
                if sets { !is_listed(RedactionList::Removers, name) } else { is_listed(RedactionList::Setters, name) };
            has_named_secret |= naming >= Naming::Within;
        }
        for word in words.iter().filter(|_| has_named_secret) {
            let given = word.text().split_once('=').filter(|(name, _)| is_listed(RedactionList::ValueOptions, name));
            given.into_iter().for_each(|(_, value)| self.hide(&word.sub(value)));
        }
        let stands_alone = |pair: &&[Word]| !is_option(pair[0].text()) && !is_option(pair[1].text());
        if let Some(pair) = changes_secret.and_then(|start| words[start - 1..].windows(2).rfind(stands_alone)) {
            self.hide(&pair[1]);
        }
    }
}

/// Whether the command reads or removes a secret, for which it needs only the name.
pub(crate) fn only_names(words: &[Word]) -> bool {
    words
        .iter()
        .any(|word| is_listed(RedactionList::Removers, word.text()) || is_listed(RedactionList::Readers, word.text()))
}

pub(crate) fn takes_no_secret(words: &[Word]) -> bool {
    words.first().is_none_or(|program| is_listed(RedactionList::ProgramsWithoutSecrets, program.text()))
}

/// Whether some word of the command has to do with secrets or logging in.
pub(crate) fn mentions_secret(words: &[Word]) -> bool {
    let mentions =
        |word: &str| names_secret(word) || naming(word) == Naming::Pointer || is_listed(RedactionList::Logins, word);
    !takes_no_secret(words) && words.iter().map(Word::text).any(|word| !word.contains([' ', '=']) && mentions(word))
}

/// The entries that hold for a command, each with the index of the first word that it is about. Any word may be
/// the program, since a wrapper may stand before it.
fn uses(words: &[Word]) -> Vec<(SecretUse, usize)> {
    let (mut uses, mut seen) = (Vec::new(), Vec::new());
    for (index, word) in words.iter().enumerate() {
        // A switch of a Windows program is no path.
        let switch = || (word.text().len() == 2 && word.text().starts_with('/')).then(|| word.text().to_lowercase());
        let Some(name) = program_name(word).or_else(switch) else { continue };
        if seen.contains(&name) {
            continue;
        }
        let mut entries = builtin::secret_uses(&name);
        if entries.is_empty() && index < 2 {
            entries = FAMILIES
                .iter()
                .filter(|(family, _)| pattern::matches(family, word.text()))
                .map(|(_, it)| it.clone())
                .collect();
        }
        seen.extend((!entries.is_empty()).then_some(name));
        for entry in entries {
            let is_excepted = |word: &Word| !entry.unless.is_empty() && pattern::matches(&entry.unless, word.text());
            let start = entry.after.split_whitespace().try_fold(index + 1, |start, wanted| {
                Some(start + 1 + words[start..].iter().position(|word| pattern::matches(wanted, word.text()))?)
            });
            if let Some(start) = start.filter(|_| !words.iter().any(is_excepted)) {
                uses.push((entry, start));
            }
        }
    }
    uses
}

fn program_name(word: &Word) -> Option<String> {
    let text = word.text();
    let name = &text[text.len() - text.bytes().rev().take_while(|byte| is_name_byte(*byte)).count()..];
    let is_whole = text.as_bytes()[..text.len() - name.len()].last().is_none_or(|before| b"/\\:=@".contains(before));
    let name = Some(name).filter(|name| is_whole && name.len() >= 2)?;
    let stem = name.rsplit_once('.').filter(|(_, extension)| is_listed(RedactionList::ProgramExtensions, extension));
    Some(stem.map_or(name, |(stem, _)| stem).to_ascii_lowercase())
}

pub(crate) fn is_known_program(word: &Word) -> bool {
    program_name(word)
        .is_some_and(|name| builtin::grammar(None, &name).is_some() || !builtin::secret_uses(&name).is_empty())
}

pub(crate) fn operands(words: &[Word]) -> impl Iterator<Item = &Word> {
    let is_value = |index: usize| index > 0 && is_listed(RedactionList::PlainOptions, words[index - 1].text());
    words
        .iter()
        .enumerate()
        .filter(move |(index, word)| !is_option(word.text()) && !is_value(*index))
        .map(|(_, word)| word)
}

/// A secret may start with a dash too, but seldom has only letters after it.
pub(crate) fn is_option(word: &str) -> bool {
    let is_spelling =
        |name: &str| name.len() == 1 || name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
    word.starts_with("--") || word.strip_prefix('-').is_some_and(is_spelling)
}

fn is_letter(option: &str) -> bool {
    option.len() == 2 && option.starts_with('-')
}

fn is_spelled(option: &str, word: &str) -> bool {
    // A letter may close a cluster, as in `curl -su`.
    let is_cluster = word.len() <= 5 && is_option(word) && !word.starts_with("--");
    if is_letter(option) { is_cluster && word.ends_with(&option[1..]) } else { word.eq_ignore_ascii_case(option) }
}

fn attached_value<'a>(option: &str, word: &'a str) -> Option<&'a str> {
    let (start, rest) = word.split_at_checked(option.len())?;
    let signed = rest.strip_prefix(['=', ':']);
    if is_letter(option) {
        (start == option).then(|| signed.unwrap_or(rest))
    } else {
        signed.filter(|_| start.eq_ignore_ascii_case(option))
    }
}

/// The password in `user/password@database`.
fn joined_password(word: &str, separator: char) -> Option<&str> {
    let (user, rest) = word.split_once(separator)?;
    let is_user = user.ends_with(|last: char| last.is_alphanumeric() || "_}$".contains(last));
    let is_login = is_user
        && (separator != '/' || !user.contains(['@', ':']))
        && !rest.starts_with(['/', '\\', ':'])
        && rest.parse::<u16>().is_err();
    is_login.then(|| {
        rest.rsplit_once('@').filter(|_| separator == '/' || user.contains('/')).map_or(rest, |(password, _)| password)
    })
}
