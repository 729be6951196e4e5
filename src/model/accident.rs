//! The ways in which a reviewed command may destroy something that its author did not mean.

use super::{Expansion, Span};

#[derive(Clone, Debug)]
pub enum Accident {
    /// The target is another one if these are empty.
    EmptyValue(Vec<Expansion>),
    /// It runs in another folder if this `cd` fails, or if these parts of its operand are empty.
    FailedCd { cd: Span, doubts: Vec<Expansion> },
    /// The shell splits this value into several paths.
    UnquotedValue(Span),
    /// These blanks cut one path in two.
    StraySpace(Span),
    /// The redirect to this file empties it before the command reads it.
    EmptiedInput(Span),
}

impl Accident {
    /// What its reason and its fix point at.
    pub(crate) fn spans(&self) -> Vec<Span> {
        let (own, doubts) = match self {
            Self::EmptyValue(doubts) => (None, &doubts[..]),
            Self::FailedCd { cd, doubts } => (Some(*cd), &doubts[..]),
            Self::UnquotedValue(span) | Self::StraySpace(span) | Self::EmptiedInput(span) => (Some(*span), &[][..]),
        };
        let origins = doubts.iter().filter_map(|doubt| Some(doubt.emptiness.as_ref()?.span));
        own.into_iter().chain(doubts.iter().map(|doubt| doubt.span)).chain(origins).collect()
    }
}
