//! Which segments and spans lie within which.

use crate::model::{Segment, Span, Trace};

/// The segments that this one starts, at any depth. They follow it in the trace.
pub(crate) fn children(trace: &Trace, index: usize) -> impl Iterator<Item = &Segment> {
    trace.segments[index + 1..].iter().take_while(move |later| later.parent >= Some(index))
}

pub(crate) fn overlap(left: Span, right: Span) -> bool {
    left.source == right.source && left.start < right.end && right.start < left.end
}
