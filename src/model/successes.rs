use std::cmp::Ordering;
use std::sync::Arc;

/// The segments that have succeeded on every way to some point, the latest first. Points share what they have in common.
#[derive(Clone, Debug, Default)]
pub struct Successes(Option<Arc<(usize, Successes)>>);

impl Successes {
    pub(crate) fn and(&self, segment: usize) -> Self {
        Self(Some(Arc::new((segment, self.clone()))))
    }

    pub(crate) fn contains(&self, segment: usize) -> bool {
        self.iter().find(|&earlier| earlier <= segment) == Some(segment)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.0.as_deref(), |(_, earlier)| earlier.0.as_deref()).map(|(segment, _)| *segment)
    }

    /// What had succeeded before two ways parted.
    pub(crate) fn shared_with(&self, other: &Self) -> Self {
        let (mut ours, mut theirs) = (self, other);
        while let (Some(left), Some(right)) = (&ours.0, &theirs.0) {
            match left.0.cmp(&right.0) {
                Ordering::Equal => return ours.clone(),
                Ordering::Greater => ours = &left.1,
                Ordering::Less => theirs = &right.1,
            }
        }
        Self::default()
    }
}

/// A long script's list would overflow the stack if each item dropped the next.
impl Drop for Successes {
    fn drop(&mut self) {
        while let Some((_, mut earlier)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = earlier.0.take();
        }
    }
}
