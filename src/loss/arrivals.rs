//! What the same command creates, and what it moves, copies and links before a segment runs.

use std::collections::BTreeSet;

use super::Losses;
use super::target::Target;
use crate::model::{Arrival, Effect, Machine, Place, Transfer, path};
use crate::world::Kind;

impl<'a> Losses<'a> {
    /// From flow's ledger: those on the way to the action at `index`, oldest first.
    pub(super) fn arrivals(&self, index: usize, kind: Transfer) -> impl DoubleEndedIterator<Item = &'a Arrival> {
        let earlier = self.segment(index).earlier;
        let all = &self.facts.trace.arrivals;
        let of_kind = self.arrivals_by_kind[kind as usize]
            .get_or_init(|| (0..all.len()).filter(|&number| all[number].kind == kind).collect());
        let numbered = of_kind.iter().map(move |&number| (number, &all[number]));
        let before = numbered.filter(move |(number, arrival)| earlier.holds(*number) && arrival.action < index);
        before.map(|(_, arrival)| arrival).filter(move |arrival| arrival.kind == kind)
    }

    /// Where a path leads if it passes through a link made before the action at `index`.
    pub(super) fn through_link(&self, index: usize, written: &Place, follows: bool) -> Option<String> {
        self.arrivals(index, Transfer::Link).rev().find_map(|link| {
            let rest = path::relative(written.marked(), link.to.marked()).filter(|rest| follows || !rest.is_empty())?;
            Some(format!("{}/{rest}", link.from.marked()))
        })
    }

    fn created(&self) -> &BTreeSet<String> {
        self.created.get_or_init(|| {
            let mut created = BTreeSet::new();
            for action in &self.facts.trace.actions {
                let segment = self.facts.segment(action);
                if let Effect::Create(made) | Effect::Overwrite(made) | Effect::Edit(made) = &action.effect
                    && segment.route.machine == Machine::Local
                {
                    created
                        .extend(segment.cwd.iter().map(|cwd| path::normalize(&segment.paths.join(cwd, made.text()))));
                }
            }
            created
        })
    }
}

impl<'a> Target<'a> {
    /// Whether something from elsewhere was moved into or onto it.
    pub(crate) fn receives_a_move(&self) -> bool {
        self.received(Transfer::Move).next().is_some()
    }

    pub(crate) fn receives_a_link(&self) -> bool {
        self.received(Transfer::Link).next().is_some()
    }

    pub(crate) fn received(&self, kind: Transfer) -> impl Iterator<Item = &'a Arrival> {
        self.losses.arrivals(self.index, kind).filter(|arrival| {
            let overlaps = self.written.may_overlap(&arrival.to) || self.place.may_overlap(&arrival.to);
            overlaps && !arrival.from.is_within(self.written.marked())
        })
    }

    /// Whether an earlier segment copies this path, or a folder above it, to somewhere that it does not take.
    pub(crate) fn has_copied(&self, path: &str) -> bool {
        let is_kept = |copy: &Arrival| !self.place.may_overlap(&copy.to);
        let real = |place: &Place| super::target::resolve(self.world, place.marked(), false);
        self.losses.arrivals(self.index, Transfer::Copy).any(|copy| real(&copy.from).takes(path) && is_kept(copy))
    }

    /// Whether the same command creates it, something in it, or a folder above it that is not there yet.
    pub(crate) fn is_created(&self) -> bool {
        let (created, written) = (self.losses.created(), self.written.marked());
        let inside = format!("{written}/");
        let holds_one = created.contains(written)
            || created.range(inside.clone()..).next().is_some_and(|made| made.starts_with(&inside));
        holds_one || self.is_in_new_folder()
    }

    /// Whether it, or a folder above it, is not there yet and is created by the same command.
    pub(crate) fn is_in_new_folder(&self) -> bool {
        let is_new = |level: Place| {
            self.losses.created().contains(level.marked()) && self.at(level).kind() == Some(Kind::Absent)
        };
        self.written.levels().any(is_new)
    }
}
