//! From one action, as flow has it, to typed changes at resolved places.

use super::Losses;
use super::target::resolve;
use crate::model::{Change, Effect, Place, Transfer, Word, Writing};

/// Writing goes through a final symlink; deleting or replacing the name does not.
pub(crate) fn follows_link(effect: &Effect) -> bool {
    matches!(effect, Effect::Overwrite(_) | Effect::Edit(_))
}

impl Losses<'_> {
    pub(crate) fn changes(&self, index: usize) -> Vec<Change> {
        let effect = &self.facts.trace.actions[index].effect;
        let each = |word: &Word, change: &dyn Fn(Place) -> Change| -> Vec<Change> {
            self.targets(index, word, follows_link(effect)).into_iter().map(|target| change(target.place)).collect()
        };
        let write = |word: &Word, writing: Writing| each(word, &|place| Change::Write(place, writing));
        let mut changes = match effect {
            Effect::Delete(word) | Effect::DeleteTree(word) => each(word, &Change::Remove),
            Effect::Overwrite(word) | Effect::Move { to: word, .. } | Effect::Link { to: word, .. } => {
                write(word, Writing::Replace)
            }
            Effect::Edit(word) => write(word, Writing::InPlace),
            Effect::Create(word) => write(word, Writing::Create),
            Effect::Opaque | Effect::Unparsed(_) => return vec![Change::Anything],
            _ => return Vec::new(),
        };
        let arrivals = &self.facts.trace.arrivals;
        let own = arrivals[arrivals.partition_point(|arrival| arrival.action < index)..].iter();
        for arrival in own.take_while(|arrival| arrival.action == index && arrival.kind != Transfer::Link) {
            let real = |place: &Place| resolve(self.facts.this_machine, place.marked(), arrival.kind == Transfer::Copy);
            changes.push(Change::Transfer { kind: arrival.kind, from: real(&arrival.from), to: real(&arrival.to) });
        }
        changes
    }
}
