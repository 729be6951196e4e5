//! What a command does to files and to git, whichever program or language does it.

use super::Place;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// A file, or a folder with all that it holds.
    Remove(Place),
    Write(Place, Writing),
    Transfer {
        kind: Transfer,
        from: Place,
        to: Place,
    },
    /// git throws work away at a place. `repository`, here and below, is the folder that git runs in.
    Discard {
        repository: Place,
        place: Place,
        what: Discarded,
    },
    /// A ref is deleted or moved. `None` is one whose name is not known.
    SetRef {
        repository: Place,
        name: Option<String>,
    },
    DropStashes {
        repository: Place,
    },
    /// Reflogs, or objects that no ref reaches, are erased.
    Prune {
        repository: Place,
    },
    /// Anything in the project, by a program that dcg cannot see into.
    Anything,
}

impl Change {
    /// Where it changes files.
    pub(crate) fn place(&self) -> Option<&Place> {
        match self {
            Self::Remove(place) | Self::Write(place, _) | Self::Discard { place, .. } => Some(place),
            _ => None,
        }
    }

    /// Where git runs.
    pub(crate) fn repository(&self) -> Option<&Place> {
        match self {
            Self::Discard { repository, .. }
            | Self::SetRef { repository, .. }
            | Self::DropStashes { repository }
            | Self::Prune { repository } => Some(repository),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Writing {
    /// Only where nothing is.
    Create,
    /// An append, or an edit.
    InPlace,
    Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Transfer {
    Move,
    Copy,
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Discarded {
    /// What the files hold beyond the index.
    Unstaged,
    /// What the files and the index hold beyond the last commit.
    Uncommitted,
    Untracked,
    UntrackedAndIgnored,
    Ignored,
}

/// A move, copy or link that flow has met.
#[derive(Clone, Debug)]
pub struct Arrival {
    /// An index into `Trace::actions`.
    pub action: usize,
    pub kind: Transfer,
    pub from: Place,
    pub to: Place,
}

/// Which of a trace's arrivals may have happened on the way to one point, on the same machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Earlier(u128);

impl Earlier {
    pub(crate) fn with(self, arrival: usize) -> Self {
        Self(self.0 | Self::bit(arrival))
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn holds(self, arrival: usize) -> bool {
        self.0 & Self::bit(arrival) != 0
    }

    /// The last bit stands for all later arrivals together.
    fn bit(arrival: usize) -> u128 {
        1 << arrival.min(u128::BITS as usize - 1)
    }
}
