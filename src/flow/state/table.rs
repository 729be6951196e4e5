//! A map from names to their possible values, for states that are copied at every branch.
//!
//! Copies share what they have not changed, so copying is free and comparing two costs only what differs.

use std::rc::Rc;

use super::choices::{Choice, Choices};

const BITS_PER_LEVEL: u32 = 3;
const BRANCHES: usize = 1 << BITS_PER_LEVEL;
/// A leaf with more entries is split, unless the hash has no bits left to split it by.
const LEAF_SIZE: usize = 8;

/// Its order is arbitrary, but the same on every run.
#[derive(Clone)]
pub(crate) struct Table<T>(Option<Rc<Trie<T>>>);

/// A trie over the hash of the key.
#[derive(Clone)]
enum Trie<T> {
    Leaf(Vec<Row<T>>),
    Branch([Table<T>; BRANCHES]),
}

#[derive(Clone)]
struct Row<T> {
    hash: u32,
    key: Rc<str>,
    value: Choices<T>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Choice> Table<T> {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether one is an unchanged copy of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.0.as_ref().map(Rc::as_ptr) == other.0.as_ref().map(Rc::as_ptr)
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Choices<T>> {
        self.0.as_ref()?;
        self.find(hash(key), key, 0).map(|row| &row.value)
    }

    pub(crate) fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub(crate) fn insert(&mut self, key: &str, value: Choices<T>) {
        let hash = hash(key);
        let (rows, shift) = self.leaf_mut(hash, 0);
        match rows.iter_mut().find(|row| row.is(hash, key)) {
            Some(row) => row.value = value,
            None => rows.push(Row { hash, key: key.into(), value }),
        }
        if rows.len() > LEAF_SIZE && shift < u32::BITS - BITS_PER_LEVEL {
            self.split(hash, 0);
        }
    }

    pub(crate) fn remove(&mut self, key: &str) {
        if self.contains_key(key) {
            self.leaf_mut(hash(key), 0).0.retain(|row| &*row.key != key);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Choices<T>)> {
        self.rows().into_iter().map(|row| (&*row.key, &row.value))
    }

    /// The keys that either table has written since the two parted.
    pub(crate) fn changed_keys(&self, other: &Self) -> Vec<Rc<str>> {
        let mut keys = Vec::new();
        self.add_changed_keys(other, 0, &mut keys);
        keys
    }

    /// Makes each key hold what it may in either table. `alone` gives the value of a key that only one has.
    pub(crate) fn merge(&mut self, other: &Self, alone: impl Fn(&str, &Choices<T>) -> Choices<T>) {
        if self.is(other) {
            return;
        }
        for key in self.changed_keys(other) {
            let known = self.get(&key);
            let merged = match (known, other.get(&key)) {
                (Some(ours), Some(theirs)) => ours.union(theirs),
                (Some(only), None) | (None, Some(only)) => alone(&key, only),
                (None, None) => continue,
            };
            if known.is_none_or(|ours| !ours.is(&merged)) {
                self.insert(&key, merged);
            }
        }
    }

    /// Whether both hold the same values under a key.
    pub(crate) fn agrees_on(&self, other: &Self, key: &str) -> bool {
        match (self.get(key), other.get(key)) {
            (Some(ours), Some(theirs)) => ours.same(theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }

    pub(crate) fn same(&self, other: &Self) -> bool {
        self.changed_keys(other).iter().all(|key| self.agrees_on(other, key))
    }

    fn find(&self, hash: u32, key: &str, shift: u32) -> Option<&Row<T>> {
        match self.0.as_deref()? {
            Trie::Leaf(rows) => rows.iter().find(|row| row.is(hash, key)),
            Trie::Branch(branches) => branches[branch(hash, shift)].find(hash, key, shift + BITS_PER_LEVEL),
        }
    }

    /// The rows among which a hash belongs, and how many of its bits lead there.
    fn leaf_mut(&mut self, hash: u32, shift: u32) -> (&mut Vec<Row<T>>, u32) {
        match Rc::make_mut(self.0.get_or_insert_with(|| Rc::new(Trie::Leaf(Vec::new())))) {
            Trie::Leaf(rows) => (rows, shift),
            Trie::Branch(branches) => branches[branch(hash, shift)].leaf_mut(hash, shift + BITS_PER_LEVEL),
        }
    }

    fn split(&mut self, hash: u32, shift: u32) {
        let Some(node) = self.0.as_mut().map(Rc::make_mut) else { return };
        match node {
            Trie::Branch(branches) => branches[branch(hash, shift)].split(hash, shift + BITS_PER_LEVEL),
            Trie::Leaf(rows) => {
                let mut branches: [Self; BRANCHES] = Default::default();
                for row in rows.drain(..) {
                    branches[branch(row.hash, shift)].leaf_mut(row.hash, 0).0.push(row);
                }
                *node = Trie::Branch(branches);
            }
        }
    }

    fn rows(&self) -> Vec<&Row<T>> {
        let mut rows = Vec::new();
        self.each_row(&mut |row| rows.push(row));
        rows
    }

    fn each_row<'a>(&'a self, visit: &mut impl FnMut(&'a Row<T>)) {
        match self.0.as_deref() {
            Some(Trie::Leaf(rows)) => rows.iter().for_each(visit),
            Some(Trie::Branch(branches)) => branches.iter().for_each(|table| table.each_row(visit)),
            None => {}
        }
    }

    fn add_changed_keys(&self, other: &Self, shift: u32, keys: &mut Vec<Rc<str>>) {
        match (self.0.as_deref(), other.0.as_deref()) {
            (None, None) => {}
            (Some(ours), Some(theirs)) if std::ptr::eq(ours, theirs) => {}
            (Some(Trie::Branch(ours)), Some(Trie::Branch(theirs))) => {
                ours.iter().zip(theirs).for_each(|(a, b)| a.add_changed_keys(b, shift + BITS_PER_LEVEL, keys));
            }
            _ => {
                self.each_row(&mut |row| {
                    if other.find(row.hash, &row.key, shift).is_none_or(|theirs| !theirs.value.is(&row.value)) {
                        keys.push(Rc::clone(&row.key));
                    }
                });
                other.each_row(&mut |row| {
                    if self.find(row.hash, &row.key, shift).is_none() {
                        keys.push(Rc::clone(&row.key));
                    }
                });
            }
        }
    }
}

impl<T> Row<T> {
    fn is(&self, hash: u32, key: &str) -> bool {
        self.hash == hash && &*self.key == key
    }
}

/// FNV-1a
fn hash(key: &str) -> u32 {
    key.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The high bits come first, as they are the better mixed.
fn branch(hash: u32, shift: u32) -> usize {
    (hash << shift >> (u32::BITS - BITS_PER_LEVEL)) as usize
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::flow::state::{Value, Values};
    use crate::model::Word;

    #[test]
    fn copies_change_apart_and_know_where() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut table, mut model) = (Table::<Value>::default(), BTreeMap::new());
        for round in 0..100 {
            let (earlier, earlier_model) = (table.clone(), model.clone());
            for change in 0..rng.usize(..40) {
                let (key, text) = (format!("v{}", rng.usize(..900)), format!("{round} {change}"));
                if rng.u8(..4) == 0 {
                    table.remove(&key);
                    model.remove(&key);
                } else {
                    table.insert(&key, Values::one(vec![Word::whole(0, &text)]));
                    model.insert(key, text);
                }
            }
            for (table, model) in [(&table, &model), (&earlier, &earlier_model)] {
                let rows =
                    table.iter().map(|(key, _)| (key.to_owned(), table.get(key).unwrap()[0][0].text().to_owned()));
                assert_eq!(&rows.collect::<BTreeMap<_, _>>(), model);
            }
            let differing =
                model.keys().chain(earlier_model.keys()).filter(|key| model.get(*key) != earlier_model.get(*key));
            let changed: BTreeSet<String> = table.changed_keys(&earlier).iter().map(|key| key.to_string()).collect();
            assert_eq!(changed, differing.cloned().collect());
        }
    }
}
