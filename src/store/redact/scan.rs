//! Finds the byte ranges of a command that hold secrets.

use std::ops::Range;

use super::known::{self, Takes};

/// A run of the characters that names, options and tokens are made of.
struct Name<'a> {
    text: &'a str,
    start: usize,
    end: usize,
    /// The quote that it stands inside.
    quote: Option<u8>,
    /// Whether it is the first since a newline, `;`, `|` or `&` outside quotes.
    opens_command: bool,
}

struct Scan<'a> {
    text: &'a str,
    hidden: Vec<Range<usize>>,
    /// Variables that stand where a secret belongs.
    variables: Vec<&'a str>,
}

pub fn secrets(text: &str) -> Vec<Range<usize>> {
    let names = names(text);
    let mut scan = Scan { text, hidden: Vec::new(), variables: Vec::new() };
    let feeds_secret = known::STDIN_READERS.iter().any(|reader| text.contains(reader));
    for command in names.chunk_by(|_, next| !next.opens_command) {
        let mut options: Vec<(&[&str], Takes)> = Vec::new();
        let mut sets = false;
        for name in command {
            let lower = name.text.to_ascii_lowercase();
            scan.named_value(name, &lower, sets);
            scan.token(name);
            options.iter().for_each(|&(spellings, takes)| scan.option(name, spellings, takes));
            if feeds_secret && matches!(name.text, "echo" | "printf") {
                scan.rest_of_command(name.end, name.quote);
            }
            sets |= known::SETTERS.contains(&lower.as_str());
            for &(_, spellings, takes) in known::OPTIONS.iter().filter(|(words, ..)| words.contains(&name.text)) {
                if !options.contains(&(spellings, takes)) {
                    options.push((spellings, takes));
                }
            }
        }
    }
    for name in names.iter().filter(|name| text[name.end..].starts_with('=')) {
        if scan.variables.contains(&name.text) {
            scan.value(name.end + 1, name.quote);
        }
    }
    scan.addresses();
    scan.blocks(feeds_secret);
    scan.hidden
}

/// The words, quoted or not, of more than `longest` bytes.
pub fn long_arguments(text: &str, longest: usize) -> Vec<Range<usize>> {
    let mut long = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let end = word_end(text.as_bytes(), start, None);
        long.extend((end - start > longest).then_some(start..end));
        start = end + 1;
    }
    long
}

fn names(text: &str) -> Vec<Name<'_>> {
    let bytes = text.as_bytes();
    let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-.+".contains(byte);
    let (mut names, mut at, mut quote, mut opens_command) = (Vec::new(), 0, None, true);
    while let Some(&byte) = bytes.get(at) {
        let length = bytes[at..].iter().take_while(|byte| in_name(byte)).count();
        match byte {
            _ if length > 0 => {
                names.push(Name { text: &text[at..at + length], start: at, end: at + length, quote, opens_command });
                opens_command = false;
            }
            b'\\' if bytes.get(at + 1).is_some_and(|next| !in_name(next)) => at += 1,
            // An apostrophe in a heredoc or a comment must not quote the rest of the script.
            b'\n' => (quote, opens_command) = (None, true),
            b';' | b'|' | b'&' if quote.is_none() => opens_command = true,
            b'\'' | b'"' if quote.is_none() => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
        at += length.max(1);
    }
    names
}

/// Where the shell word that goes on at `at` ends. `outer` is the quote that it stands inside.
fn word_end(bytes: &[u8], mut at: usize, outer: Option<u8>) -> usize {
    let mut closer = None;
    while let Some(&byte) = bytes.get(at) {
        let next = bytes.get(at + 1).copied();
        match byte {
            b'\\' if outer.is_some() && next == outer => {
                closer = if closer == next { None } else { closer.or(next) };
                at += 1;
            }
            b'\\' if closer != Some(b'\'') => at += 1,
            _ if closer == Some(byte) => closer = None,
            _ if closer.is_some() => {}
            // More of the same word may follow the quote that closes.
            _ if outer == Some(byte)
                && next.is_some_and(|next| next.is_ascii_alphanumeric() || b"\"'\\".contains(&next)) =>
            {
                return word_end(bytes, at + 1, None);
            }
            _ if outer == Some(byte) || byte.is_ascii_whitespace() => break,
            b';' | b'|' | b'&' if outer.is_none() => break,
            b'\'' | b'"' | b'`' => closer = Some(byte),
            b'(' => closer = Some(b')'),
            _ => {}
        }
        at += 1;
    }
    at.min(bytes.len())
}

impl<'a> Scan<'a> {
    /// `NAME=value`, `--name value`, `"name": "value"`, `Name: value` and `set name value`.
    fn named_value(&mut self, name: &Name<'a>, lower: &str, after_setter: bool) {
        let stem = lower.trim_end_matches(|last: char| last.is_ascii_digit() || last == '_');
        let ends_so = known::NAME_ENDINGS.iter().any(|ending| stem.ends_with(ending)) || stem.ends_with("_pat");
        let is_indirect = known::INDIRECT_ENDINGS.iter().any(|ending| lower.ends_with(ending));
        if !ends_so && (is_indirect || !known::NAME_PARTS.iter().any(|part| lower.contains(part))) {
            if known::KEYWORDS.contains(&lower) {
                self.value(self.after_spaces(name.end), name.quote);
            }
            return;
        }
        let after_name = self.text[name.end..].trim_start_matches(['\\', '"', '\'', ']']);
        let closed =
            self.text[name.end..self.text.len() - after_name.len()].bytes().any(|byte| Some(byte) == name.quote);
        let escaped = self.text[name.end..].starts_with('\\');
        let quote = name.quote.filter(|_| !closed || escaped);
        let sign_at = self.after_spaces(self.text.len() - after_name.len());
        let signed = &self.text[sign_at..];
        let after_sign = self.text.len() - signed.trim_start_matches(['=', ':', '>']).len();
        let is_spaced = sign_at > name.end || signed.starts_with(':');
        let start = if is_spaced { self.after_spaces(after_sign) } else { after_sign };
        let opens_quote = quote.is_some() && self.text.as_bytes()[..name.start].last() == quote.as_ref();
        if signed.starts_with("::") {
        } else if signed.starts_with(['=', ':']) {
            self.value(start, quote);
            // A header, a line of YAML and a quoted `NAME=value` may all hold spaces.
            let is_line = signed.starts_with(": ") && !self.text[start..].starts_with(['"', '\'', '\\']);
            if is_line || opens_quote && !escaped {
                let end =
                    self.text[start..].find(|character| character == '\n' || quote.map(char::from) == Some(character));
                self.hide_unless_variable(start..end.map_or(self.text.len(), |end| start + end), quote);
            }
        } else if signed.starts_with(',') && closed {
            self.value(self.after_spaces(sign_at + 1), quote);
        } else if sign_at > name.end && !signed.starts_with('-') {
            let is_option = lower.starts_with('-') && !lower.starts_with("--no-");
            let is_setting = after_setter && ends_so && (lower.contains(['_', '.', '-']) || lower == "token");
            if is_option || is_setting || known::KEYWORDS.contains(&lower) {
                self.value(sign_at, quote);
            }
        }
    }

    fn option(&mut self, name: &Name<'a>, spellings: &[&str], takes: Takes) {
        for spelling in spellings {
            let is_letter = spelling.len() == 2 && spelling.starts_with('-');
            // The letter may close a cluster, as in `curl -su`.
            let in_cluster =
                is_letter && name.text.len() <= 5 && !name.text.starts_with("--") && name.text.starts_with('-');
            let whole = name.text == *spelling || in_cluster && name.text.ends_with(&spelling[1..]);
            if whole && takes == Takes::Rest {
                self.rest_of_command(name.end, name.quote);
            } else if whole && takes == Takes::Value {
                let start = name.end + usize::from(self.text[name.end..].starts_with('='));
                self.value(self.after_spaces(start), name.quote);
            }
            if is_letter && name.text.starts_with(spelling) {
                self.value(name.start + spelling.len(), name.quote);
            }
        }
    }

    /// A service's token by its prefix, or any other by how random it looks.
    fn token(&mut self, name: &Name<'a>) {
        let follows = |prefix: &&str| name.text.strip_prefix(*prefix).is_some_and(|rest| rest.len() >= 8);
        if known::TOKEN_PREFIXES.iter().any(follows) || name.text.split('.').any(looks_random) {
            self.hidden.push(name.start..name.end);
        }
    }

    /// `scheme://user:password@host`, with or without the scheme, and webhook URLs.
    fn addresses(&mut self) {
        for word in self.text.split_ascii_whitespace() {
            let offset = word.as_ptr().addr() - self.text.as_ptr().addr();
            for hook in known::WEBHOOKS {
                let path = word.find(hook).map(|at| at + hook.len()..word.trim_end_matches(['"', '\'']).len());
                self.hidden.extend(path.map(|path| offset + path.start..offset + path.end));
            }
            let Some(end) = word.rfind('@') else { continue };
            let scheme_end = word[..end].find("://").map(|at| at + 3);
            let start = scheme_end.unwrap_or(0);
            let secret = match word[start..end].split_once(':') {
                Some((user, _)) if user.contains('/') => continue,
                Some((_, rest)) if rest.split_once('/').is_some_and(|(port, _)| port.parse::<u16>().is_ok()) => {
                    continue;
                }
                Some((_, "stash")) => continue,
                Some((user, _)) => start + user.len() + 1,
                // Over HTTP, a name without a password is a token.
                None if scheme_end.is_some()
                    && (end - start >= 16 || word[..start].contains("http"))
                    && !word[start..end].contains('/') =>
                {
                    start
                }
                None => continue,
            };
            self.hide_unless_variable(offset + secret..offset + end, None);
        }
    }

    /// Private keys, and the heredocs and here-strings of a command that reads a secret from them.
    fn blocks(&mut self, feeds_secret: bool) {
        let text = self.text;
        if let Some(begin) = text.find("PRIVATE KEY") {
            let end = text.rfind("-----END").filter(|&end| end > begin);
            self.hidden.extend(text[..begin].contains("-----BEGIN").then(|| begin..end.unwrap_or(text.len())));
        }
        for (at, _) in text.match_indices("<<").filter(|_| feeds_secret) {
            if text[at..].starts_with("<<<") {
                self.value(self.after_spaces(at + 3), None);
            } else {
                self.hidden.extend(text[at..].find('\n').map(|line_end| at + line_end + 1..text.len()));
            }
        }
    }

    fn rest_of_command(&mut self, mut at: usize, quote: Option<u8>) {
        loop {
            let start = self.after_spaces(at);
            at = self.value(start, quote);
            if at == start {
                return;
            }
        }
    }

    /// Hides the word at `start`, and returns its end.
    fn value(&mut self, start: usize, quote: Option<u8>) -> usize {
        let end = self.text.ceil_char_boundary(word_end(self.text.as_bytes(), start, quote));
        self.hide_unless_variable(start..end, quote);
        end
    }

    fn hide_unless_variable(&mut self, range: Range<usize>, quote: Option<u8>) {
        let reference = self.text[range.clone()].trim_matches('"').strip_prefix('$').filter(|_| quote != Some(b'\''));
        let variable = reference.map(|name| name.trim_matches(['{', '}']));
        match variable.filter(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')) {
            Some(name) => self.variables.push(name),
            None => self.hidden.push(range),
        }
    }

    fn after_spaces(&self, at: usize) -> usize {
        let mut rest = self.text[at..].trim_start_matches([' ', '\t']);
        while let Some(next_line) = rest.strip_prefix("\\\n") {
            rest = next_line.trim_start_matches([' ', '\t']);
        }
        self.text.len() - rest.len()
    }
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
                || pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase())
    };
    let is_mixed = bytes.iter().any(u8::is_ascii_uppercase) || bytes.iter().all(u8::is_ascii_alphanumeric);
    is_mixed && bytes.windows(2).filter(changes).count() * 4 >= bytes.len()
}
