//! The states that have left the normal order and wait for the construct that catches them.

use crate::flow::state::{State, join};

#[derive(Clone, Default)]
pub(crate) struct Jumps {
    pub exited: Waiting,
    pub returned: Waiting,
    pub broke: Waiting,
    pub continued: Waiting,
}

/// Merging costs what two states differ by, so neighbours are merged first, as in a merge sort. Each state
/// here has the number of those that it stands for.
#[derive(Clone, Default)]
pub(crate) struct Waiting(Vec<(State, usize)>);

impl Waiting {
    pub(crate) fn add(&mut self, mut state: State) {
        let mut count = 1;
        while let Some((earlier, more)) = self.0.pop_if(|(_, more)| *more <= count) {
            (state, count) = (earlier.merge(state), count + more);
        }
        self.0.push((state, count));
    }

    pub(crate) fn take(&mut self) -> Option<State> {
        self.0.drain(..).rev().map(|(state, _)| state).reduce(|later, earlier| earlier.merge(later))
    }
}

impl Extend<State> for Waiting {
    fn extend<I: IntoIterator<Item = State>>(&mut self, states: I) {
        states.into_iter().for_each(|state| self.add(state));
    }
}

impl Jumps {
    pub(crate) fn add(&mut self, mut later: Self) {
        self.exited.extend(later.exited.take());
        self.returned.extend(later.returned.take());
        self.broke.extend(later.broke.take());
        self.continued.extend(later.continued.take());
    }

    pub(crate) fn merged(self) -> Option<State> {
        let all = [self.exited, self.returned, self.broke, self.continued];
        all.into_iter().map(|mut waiting| waiting.take()).reduce(join).flatten()
    }
}
