//! Sets of possible values, and their combinations.

use std::ops::Deref;
use std::rc::Rc;

use smallvec::SmallVec;

const MOST_CHOICES: usize = 16;
pub(crate) const MOST_COMBINATIONS: usize = 64;

/// A list that mostly has one item, and then allocates nothing.
pub(crate) type Few<T> = SmallVec<[T; 1]>;

/// What something may be. It is never empty, and it is cheap to clone.
pub(crate) struct Choices<T>(Rc<Few<T>>);

pub(crate) trait Choice: Clone {
    fn same(&self, other: &Self) -> bool;

    /// Of two that are the same, whether this is the one to keep.
    fn says_more_than(&self, _other: &Self) -> bool {
        false
    }

    /// One value that stands for all of these, when there are too many to keep apart.
    fn summary(many: Vec<Self>) -> Self;
}

impl<T: Choice> Choices<T> {
    pub(crate) fn one(value: T) -> Self {
        Self(Rc::new(Few::from_buf([value])))
    }

    pub(crate) fn of(values: impl IntoIterator<Item = T>) -> Option<Self> {
        let kept = extended(Few::new(), values);
        (!kept.is_empty()).then(|| Self(Rc::new(kept)))
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        if self.is(other) {
            return self.clone();
        }
        // Both mostly stem from one set, so a value is first looked for at its own position.
        let is_new = |&(at, value): &(usize, &T)| {
            let mut olds = self.get(at).into_iter().chain(self.iter());
            olds.find(|old| old.same(value)).is_none_or(|old| value.says_more_than(old))
        };
        let mut new = other.iter().enumerate().filter(is_new).map(|(_, value)| value).peekable();
        if new.peek().is_none() {
            return self.clone();
        }
        let mut kept = Vec::with_capacity(MOST_CHOICES.min(self.len() + other.len()));
        kept.extend_from_slice(self);
        Self(Rc::new(extended(kept.into(), new.cloned())))
    }

    /// Whether one is a copy of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn same(&self, other: &Self) -> bool {
        self.is(other) || (self.len() == other.len() && self.iter().zip(other.iter()).all(|(a, b)| a.same(b)))
    }

    pub(crate) fn each_mut(&mut self) -> &mut [T] {
        Rc::make_mut(&mut self.0).as_mut_slice()
    }
}

impl<T> Clone for Choices<T> {
    fn clone(&self) -> Self {
        Self(Rc::clone(&self.0))
    }
}

impl<T> Deref for Choices<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// The values without repeats, and with one summary for those that are too many.
pub(crate) fn distinct<T: Choice>(values: Few<T>) -> Few<T> {
    if values.len() > 1 { extended(Few::with_capacity(values.len()), values) } else { values }
}

fn extended<T: Choice>(mut kept: Few<T>, values: impl IntoIterator<Item = T>) -> Few<T> {
    let mut surplus = Vec::new();
    for value in values {
        match kept.iter().position(|old| old.same(&value)) {
            Some(at) if value.says_more_than(&kept[at]) => kept[at] = value,
            Some(_) => {}
            None if kept.len() < MOST_CHOICES => kept.push(value),
            None => surplus.push(value),
        }
    }
    if !surplus.is_empty() {
        surplus.extend(kept.pop());
        kept.push(T::summary(surplus));
    }
    kept
}

/// The [`picks`] from lists that it may use up.
pub(crate) fn combinations<T: Clone>(lists: &mut [Few<T>]) -> Few<Vec<T>> {
    if lists.iter().all(|list| list.len() == 1) {
        return Few::from_buf([lists.iter_mut().map(|list| list.swap_remove(0)).collect()]);
    }
    picks(MOST_COMBINATIONS, lists).map(|items| items.cloned().collect()).collect()
}

/// Each way to take one item from every list. When there are more than `most`, every item still occurs once.
pub(crate) fn picks<T>(most: usize, lists: &[Few<T>]) -> impl Iterator<Item = impl Iterator<Item = &T>> {
    let product = lists.iter().fold(1_usize, |product, list| product.saturating_mul(list.len()));
    let exhaustive = product <= most;
    let count = if exhaustive { product } else { lists.iter().map(Few::len).max().unwrap_or(0) };
    (0..count).map(move |mut index| {
        lists.iter().map(move |list| {
            let item = &list[index % list.len()];
            if exhaustive {
                index /= list.len();
            }
            item
        })
    })
}
