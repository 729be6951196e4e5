//! What the same command creates, moves and links.

use std::collections::BTreeSet;

use super::target::Target;
use crate::model::{Effect, Trace, Word, mark, path};

/// Paths are normal and absolute, as written.
#[derive(Default)]
pub struct History {
    created: BTreeSet<String>,
    moves: Vec<Arrival>,
    links: Vec<Arrival>,
}

struct Arrival {
    /// The action's index in the trace.
    index: usize,
    from: String,
    to: String,
}

impl History {
    pub fn of(trace: &Trace) -> Self {
        let mut history = Self::default();
        for (index, action) in trace.actions.iter().enumerate() {
            for cwd in trace.segments[action.segment].cwd.iter() {
                let locate = |word: &Word| path::normalize(&path::join(cwd, word.text()));
                match &action.effect {
                    Effect::Create(made) | Effect::Overwrite(made) | Effect::Edit(made) => {
                        history.created.insert(locate(made));
                    }
                    Effect::Move { from, to } => {
                        history.moves.push(Arrival { index, from: locate(from), to: locate(to) })
                    }
                    Effect::Link { from, to } => {
                        // A relative link is read from the folder that holds it.
                        let to = locate(to);
                        let from = path::normalize(&path::join(path::parent(&to).unwrap_or(cwd), from.text()));
                        history.links.push(Arrival { index, from, to });
                    }
                    _ => {}
                }
            }
        }
        history
    }

    /// Where a path leads if it passes through a link made before the action at `index`.
    pub fn through_link(&self, index: usize, written: &str, follows: bool) -> Option<String> {
        self.links.iter().rev().filter(|link| link.index < index).find_map(|link| {
            let rest = path::relative(written, &link.to).filter(|rest| follows || !rest.is_empty())?;
            Some(format!("{}/{rest}", link.from))
        })
    }
}

impl Target<'_> {
    /// Whether something from elsewhere was moved into or onto it.
    pub fn receives_a_move(&self) -> bool {
        self.receives(&self.paths.history().moves)
    }

    pub fn receives_a_link(&self) -> bool {
        self.receives(&self.paths.history().links)
    }

    fn receives(&self, arrivals: &[Arrival]) -> bool {
        let overlaps = |other: &str| overlap(&self.written, other) || overlap(&self.path, other);
        let comes_from_inside = |arrival: &Arrival| path::is_within(&arrival.from, &self.written);
        arrivals
            .iter()
            .any(|arrival| arrival.index < self.index && overlaps(&arrival.to) && !comes_from_inside(arrival))
    }

    /// Whether the same command creates it, something in it, or a folder above it that is not there yet.
    pub fn is_created(&self) -> bool {
        let created = &self.paths.history().created;
        let inside = format!("{}/", self.written);
        let holds_one = created.contains(&self.written)
            || created.range(inside.clone()..).next().is_some_and(|made| made.starts_with(&inside));
        let is_new =
            |folder: &str| created.contains(folder) && self.at(folder).kind() == Some(crate::world::Kind::Absent);
        holds_one || path::ancestors(&self.written).any(is_new)
    }
}

/// Whether one path may lie within the other. A path that starts unknown is taken to be elsewhere.
fn overlap(first: &str, second: &str) -> bool {
    let mut pairs = first.split('/').zip(second.split('/'));
    let descends = |component: &str| component.contains(mark::is_descent);
    let may_be_same = |(a, b): (&str, &str)| {
        a == b || a.contains(mark::is_wildcard) && mark::fits(a, b) || b.contains(mark::is_wildcard) && mark::fits(b, a)
    };
    pairs.by_ref().take_while(|(a, b)| !descends(a) && !descends(b)).all(may_be_same)
}
