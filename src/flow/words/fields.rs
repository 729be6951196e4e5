//! Splitting and globbing: from the pieces of one word to the arguments that it gives.

use super::{Piece, Quoting};
use crate::flow::state::options::ShellOptions;
use crate::model::{Span, Word, mark};

/// Beyond this, arrays that zsh would distribute over a word are only listed.
const MOST_DISTRIBUTED: usize = 256;

/// What decides how words are split and globbed.
#[derive(Clone, Copy)]
pub(crate) struct Splitting<'a> {
    pub separators: &'a str,
    pub options: ShellOptions,
}

impl Splitting<'_> {
    pub(crate) fn fields(self, pieces: Vec<Piece>, span: Span) -> Vec<Word> {
        let is_spread = |piece: &Piece| piece.distributes && piece.items.len() != 1;
        let count = || {
            pieces.iter().filter(|it| is_spread(it)).fold(1_usize, |all, it| all.saturating_mul(it.items.len().max(1)))
        };
        let Some(spread) = pieces.iter().position(is_spread).filter(|_| count() <= MOST_DISTRIBUTED) else {
            let mut fields = self.split(pieces, span);
            if self.options.globs_recursively {
                fields.iter_mut().for_each(descend);
            }
            return fields;
        };
        let with_item = |item: Word| {
            let mut pieces = pieces.clone();
            pieces[spread].items = vec![item];
            self.fields(pieces, span)
        };
        let items = pieces[spread].items.clone();
        items.into_iter().flat_map(with_item).collect()
    }

    fn split(self, pieces: Vec<Piece>, span: Span) -> Vec<Word> {
        let (mut fields, mut open): (Vec<Word>, Option<Word>) = (Vec::with_capacity(1), None);
        let add = |open: &mut Option<Word>, text: Word| open.get_or_insert_with(|| Word::empty(span)).absorb(text);
        // An unquoted expansion that is empty makes no field, but the field beside it remembers it.
        let mut vanished: Vec<Word> = Vec::new();
        for Piece { items, quoting, .. } in pieces {
            let splits = matches!(quoting, Quoting::Expanded { splits: true, .. });
            let is_separator = |character: char| splits && self.separators.contains(character);
            for (index, mut item) in items.into_iter().enumerate() {
                fields.extend(open.take_if(|_| index > 0));
                if splits || quoting == Quoting::Bare {
                    item.note_split();
                }
                if matches!(quoting, Quoting::Expanded { .. }) && item.text().is_empty() && open.is_none() {
                    vanished.push(item);
                    continue;
                }
                if !item.text().starts_with(is_separator) {
                    vanished.drain(..).for_each(|empty| add(&mut open, empty));
                }
                if !splits || !item.text().contains(is_separator) {
                    add(&mut open, self.globbed(item, quoting));
                    continue;
                }
                for (index, text) in item.text().split(is_separator).enumerate() {
                    fields.extend(open.take_if(|_| index > 0));
                    if !text.is_empty() {
                        add(&mut open, self.globbed(item.sub(text), quoting));
                    }
                }
            }
        }
        fields.extend(open);
        fields
    }

    fn globbed(self, text: Word, quoting: Quoting) -> Word {
        match quoting {
            _ if !quoting.globs() => text,
            _ if self.options.negates_patterns && text.text().contains(['^', '~']) => {
                without_negations(&text).globbed()
            }
            _ => text.globbed(),
        }
    }
}

/// `**/` is any number of folders.
fn descend(field: &mut Word) {
    let is_descent = |name: &str| name.chars().count() > 1 && name.chars().all(|character| character == mark::ANY);
    let Some((folders, name)) = field.text().rsplit_once('/').filter(|(folders, _)| folders.split('/').any(is_descent))
    else {
        return;
    };
    let below = mark::BELOW.to_string();
    let names = folders.split('/').map(|name| if is_descent(name) { below.as_str() } else { name });
    *field = field.with_text(&names.chain([name]).collect::<Vec<_>>().join("/"));
}

/// `^keep` takes nearly all that `*` does, and `*.rs~main.rs` nearly all that `*.rs` does.
fn without_negations(pattern: &Word) -> Word {
    let kept = pattern.text().split_once('~').map(|(kept, _)| kept).filter(|kept| kept.contains('*'));
    let names = kept.unwrap_or(pattern.text()).split('/').map(|name| if name.starts_with('^') { "*" } else { name });
    pattern.with_text(&names.collect::<Vec<_>>().join("/"))
}
