//! What a matcher is tried on.

use crate::loss::PlacedLoss;
use crate::model::{Action, Segment};

/// An action as rules see it.
pub(crate) struct Candidate<'a> {
    /// An index into `Trace::actions`.
    pub index: usize,
    pub action: &'a Action,
    pub segment: &'a Segment,
    /// What the action would lose at one of the places where its path may be.
    pub judged: Option<PlacedLoss>,
}
