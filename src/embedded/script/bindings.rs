//! Variables. All share one scope, and whatever a branch or function assigns is merged with what
//! was there before.

use std::collections::BTreeMap;

use super::value::Evaluated;

/// A value heavier than this is not kept, so that `a = [a, a]` cannot double without end.
const MAX_WEIGHT: usize = 4096;

#[derive(Default)]
pub(crate) struct Bindings<'t> {
    variables: BTreeMap<String, Evaluated<'t>>,
    /// Each assignment, with the value that it replaced.
    journal: Vec<(String, Option<Evaluated<'t>>)>,
}

pub(crate) type Changes<'t> = BTreeMap<String, Evaluated<'t>>;

impl<'t> Bindings<'t> {
    pub(crate) fn get(&self, name: &str) -> Option<&Evaluated<'t>> {
        self.variables.get(name)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (&String, &Evaluated<'t>)> {
        self.variables.iter()
    }

    pub(crate) fn set(&mut self, name: &str, value: Evaluated<'t>) {
        let value = match value {
            heavy if heavy.weight() > MAX_WEIGHT => Evaluated::Unknown,
            Evaluated::Spread(items) => Evaluated::List(items),
            other => other,
        };
        let old = self.variables.insert(name.to_owned(), value);
        self.journal.push((name.to_owned(), old));
    }

    pub(crate) fn checkpoint(&self) -> usize {
        self.journal.len()
    }

    /// Undoes every assignment since the checkpoint, and returns the values that they left.
    pub(crate) fn rewind(&mut self, checkpoint: usize) -> Changes<'t> {
        let mut changes = Changes::new();
        for (name, old) in self.journal.drain(checkpoint..).rev() {
            let new = match old {
                Some(old) => self.variables.insert(name.clone(), old),
                None => self.variables.remove(&name),
            };
            changes.entry(name).or_insert(new.unwrap_or(Evaluated::Unknown));
        }
        changes
    }

    /// Goes on after one of two branches has run.
    pub(crate) fn merge(&mut self, one: Changes<'t>, mut other: Changes<'t>) {
        for (name, value) in one {
            let alternative = other.remove(&name).or_else(|| self.get(&name).cloned());
            self.set(&name, Evaluated::either(alternative.into_iter().chain([value])));
        }
        if !other.is_empty() {
            self.merge(other, Changes::new());
        }
    }
}
