//! Secrets that show by their own shape: in an address, a line of `.pgpass`, a private key or a token.

use std::sync::LazyLock;

use super::names::{is_listed, is_name_byte};
use super::search::Search;
use crate::model::Word;
use crate::packs::names::RedactionList;

static TOKEN_PREFIXES: LazyLock<Vec<&str>> = LazyLock::new(|| RedactionList::TokenPrefixes.entries());
static SECRET_ADDRESSES: LazyLock<Vec<&str>> = LazyLock::new(|| RedactionList::SecretAddresses.entries());

/// What follows a token's prefix is at least so long.
const SHORTEST_TOKEN: usize = 8;

impl Search {
    pub(crate) fn shapes(&mut self, word: &Word) {
        let text = word.text();
        let is_long = |piece: &&str| piece.len() >= 8 || (piece.len() >= 5 && piece.as_bytes().contains(&b'@'));
        for piece in
            text.split_ascii_whitespace().filter(is_long).flat_map(|word| word.split(['"', '\''])).filter(is_long)
        {
            let runs = piece.split(|it: char| !it.is_ascii() || (!is_name_byte(it as u8) && it != '+'));
            let whole = [address_password(piece), address_path(piece), looks_like_password(piece).then_some(piece)];
            whole.into_iter().flatten().chain(runs.filter(|run| is_token(run))).for_each(|it| self.hide(&word.sub(it)));
        }
        let lines = text.lines().filter(|line| line.bytes().filter(|byte| *byte == b':').count() >= 4);
        lines.filter_map(pgpass_password).chain(private_keys(text)).for_each(|it| self.hide(&word.sub(it)));
    }
}

/// The password in `scheme://user:password@host`, with or without the scheme.
fn address_password(word: &str) -> Option<&str> {
    let (login, host) = word.rsplit_once('@')?;
    if let Some((_, oracle)) = login.split_once("jdbc:oracle:") {
        return Some(oracle.split_once('/')?.1);
    }
    let (scheme, login) = login.split_once("://").unwrap_or(("", login));
    let starts_with_port = |rest: &str| rest.split_once('/').is_some_and(|(port, _)| port.parse::<u16>().is_ok());
    let is_plain = |character: char| character.is_alphanumeric() || "_${}".contains(character);
    match login.split_once(':') {
        Some((user, rest)) if user.matches('/').count() > usize::from(scheme.is_empty()) || starts_with_port(rest) => {
            None
        }
        Some((user, _)) if scheme.is_empty() && !(user.ends_with(is_plain) && host.starts_with(is_plain)) => None,
        Some(_)
            if scheme.is_empty()
                && (is_listed(RedactionList::NoLogins, login) || is_listed(RedactionList::NoHosts, host)) =>
        {
            None
        }
        // A service may take its token as the user, with a dummy for the password.
        Some((user, password)) if is_listed(RedactionList::DummyPasswords, password) && !scheme.is_empty() => {
            Some(user)
        }
        Some((_, password)) => Some(password),
        None if login.contains('/') || scheme.is_empty() => None,
        None => (login.len() >= 16 || is_listed(RedactionList::TokenSchemes, scheme)).then_some(login),
    }
}

/// The part of a webhook's address that lets anyone use it.
fn address_path(word: &str) -> Option<&str> {
    let has_host = word.split_once('/').is_some_and(|(start, _)| start.ends_with(':') || start.contains('.'));
    SECRET_ADDRESSES.iter().take_while(|_| has_host).find_map(|address| Some(word.split_once(address)?.1))
}

/// `host:port:database:user:password`
fn pgpass_password(line: &str) -> Option<&str> {
    let mut fields = line.trim().splitn(5, ':');
    let [host, port, database, user, password] = std::array::from_fn(|_| fields.next().unwrap_or_default());
    let is_name =
        |field: &str| field.starts_with(|it: char| it.is_alphabetic() || "*$_".contains(it)) && !field.contains(' ');
    let is_port = port == "*" || port.starts_with('$') || (port.len() >= 4 && port.parse::<u16>().is_ok());
    (is_port && !host.contains(' ') && is_name(database) && is_name(user)).then_some(password)
}

fn private_keys(text: &str) -> impl Iterator<Item = &str> {
    let blocks = text.contains("PRIVATE KEY").then(|| text.split("-----BEGIN").skip(1)).into_iter().flatten();
    blocks.filter_map(|block| {
        let (_, rest) = block.split_once("-----").filter(|(title, _)| title.contains("PRIVATE KEY"))?;
        rest.split("-----END").next()?.split(['"', '\'']).next().map(str::trim)
    })
}

/// A service's token by its prefix, or any other by how random it looks.
fn is_token(run: &str) -> bool {
    let follows = |prefix: &&str| {
        prefix.as_bytes()[0] == run.as_bytes()[0]
            && run.starts_with(*prefix)
            && run.len() >= prefix.len() + SHORTEST_TOKEN
    };
    run.len() > SHORTEST_TOKEN + 2 && (TOKEN_PREFIXES.iter().any(follows) || run.split('.').any(looks_random))
}

/// Random text keeps changing between digits, capitals and small letters. Words and paths do not.
fn looks_random(text: &str) -> bool {
    const COMMIT_ID_LENGTH: usize = 40;
    let bytes = text.as_bytes();
    if bytes.len() < 20 {
        return false;
    }
    if bytes.iter().all(u8::is_ascii_hexdigit) {
        return bytes.len() >= 32 && bytes.len() != COMMIT_ID_LENGTH;
    }
    let changes = |pair: &&[u8]| {
        pair.iter().all(u8::is_ascii_alphanumeric)
            && (pair[0].is_ascii_digit() != pair[1].is_ascii_digit()
                || (pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()))
    };
    let capitals = bytes.iter().filter(|it| it.is_ascii_uppercase()).count();
    // The `T` of `2026-03-01T09` does not make a name mixed in case.
    let is_in_time = |part: &&[u8]| matches!(part, [b'-', b'0'..=b'3', b'0'..=b'9', b'T', b'0'..=b'2', b'0'..=b'9']);
    let is_mixed =
        capitals > bytes.windows(6).filter(is_in_time).count() || bytes.iter().all(u8::is_ascii_alphanumeric);
    let is_camel_case = !bytes.iter().any(u8::is_ascii_digit) && capitals * 3 < bytes.len();
    is_mixed && !is_camel_case && bytes.windows(2).filter(changes).count() * 4 >= bytes.len()
}

/// What password rules ask for, and little else has: capitals, small letters, digits and a symbol.
fn looks_like_password(word: &str) -> bool {
    let is_symbol: fn(&u8) -> bool = |byte| b"!@#%".contains(byte);
    let kinds = [is_symbol, u8::is_ascii_digit, u8::is_ascii_uppercase, u8::is_ascii_lowercase];
    word.len() >= 8
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || is_symbol(&byte) || byte == b'_')
        && kinds.iter().all(|kind| word.as_bytes().iter().any(kind))
        && !word.starts_with(['%', '#', '@'])
}
