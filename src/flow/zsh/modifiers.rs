//! `:t`, `:h` and their kin.

use crate::flow::state::State;
use crate::flow::words::parameters::unknown_like;
use crate::model::{Word, mark, path};
use crate::syntax::tree::zsh::Modifier;

pub(crate) fn modified(word: &Word, modifier: &Modifier, state: &State) -> Word {
    let text = word.text();
    let trimmed = text.trim_end_matches('/');
    let name = path::name(text);
    let dot = name.rfind('.').map(|dot| trimmed.len() - name.len() + dot);
    match modifier {
        Modifier::Quote => word.quoted(),
        Modifier::Lower => word.with_text(&text.to_lowercase()),
        Modifier::Upper => word.with_text(&text.to_uppercase()),
        Modifier::Unquote => shlex::split(text).map_or_else(|| word.clone(), |words| word.with_text(&words.join(" "))),
        Modifier::Program => word.with_text(&path::join("/usr/bin", text)),
        Modifier::Absolute if text.is_empty() => word.clone(),
        Modifier::Absolute => match state.locate(word).as_slice() {
            [only] => word.with_text(only),
            _ => Word::unknown(word.span),
        },
        // An unknown part may hold any number of slashes and dots.
        _ if name.contains(mark::UNKNOWN) => unknown_like(word, word.span),
        Modifier::Head => match path::parent(trimmed) {
            Some(parent) => word.sub(parent),
            None => word.with_text(if text.starts_with('/') { "/" } else { "." }),
        },
        Modifier::Tail => word.sub(name),
        Modifier::Root => word.slice(0..dot.unwrap_or(text.len())),
        Modifier::Extension => word.slice(dot.map_or(text.len(), |dot| dot + 1)..text.len()),
        Modifier::Replace { from, .. } if from.is_empty() || text.len() > path::LONGEST => {
            unknown_like(word, word.span)
        }
        Modifier::Replace { from, to, all } => {
            word.with_text(&text.replacen(from.as_str(), &to.replace('&', from), if *all { usize::MAX } else { 1 }))
        }
    }
}

/// The text split at the blanks outside quotes, which stay.
pub(crate) fn shell_words(text: &str) -> Vec<&str> {
    let (mut quote, mut escaped) = (None, false);
    let is_gap = |character: char| {
        match (quote, character) {
            _ if std::mem::take(&mut escaped) => {}
            (None | Some('"'), '\\') => escaped = true,
            (None, '\'' | '"') => quote = Some(character),
            (None, _) => return character.is_whitespace(),
            (Some(open), _) => quote = (open != character).then_some(open),
        }
        false
    };
    text.split(is_gap).collect()
}
