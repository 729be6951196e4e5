//! Which segment started which, and how each program read its words.

use super::command_line::CommandLine;
use crate::model::{Invocation, Trace};
use crate::packs::names::ContextList;
use crate::packs::pattern;

pub(crate) struct Lineage<'a> {
    pub trace: &'a Trace,
    child_counts: Vec<usize>,
    invocations: Vec<Option<&'a Invocation>>,
}

impl<'a> Lineage<'a> {
    pub(crate) fn new(trace: &'a Trace) -> Self {
        let mut child_counts = vec![0; trace.segments.len()];
        trace.segments.iter().filter_map(|segment| segment.parent).for_each(|parent| child_counts[parent] += 1);
        let mut invocations = vec![None; trace.segments.len()];
        for action in &trace.actions {
            if let Some(invocation) = action.effect.invocation() {
                invocations[action.segment].get_or_insert(invocation);
            }
        }
        Self { trace, child_counts, invocations }
    }

    pub(crate) fn parent(&self, segment: usize) -> Option<usize> {
        self.trace.segments[segment].parent
    }

    /// The parent, if it runs nothing else.
    pub(crate) fn sole_wrapper(&self, segment: usize) -> Option<usize> {
        self.parent(segment).filter(|&parent| self.child_counts[parent] == 1)
    }

    /// The segment and each one that led to it, innermost first.
    pub(crate) fn ancestry(&self, segment: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(segment), |&inner| self.parent(inner))
    }

    /// `None` for a builtin, a function and a step of embedded code.
    pub(crate) fn invocation(&self, segment: usize) -> Option<&'a Invocation> {
        self.invocations[segment]
    }

    pub(crate) fn command_line(&self, segment: usize) -> Option<CommandLine<'a>> {
        CommandLine::new(&self.trace.segments[segment].argv, self.invocation(segment)?)
    }

    /// Whether it changes what later runs of the same program work on, as `git switch` does.
    pub(crate) fn switches_context(&self, segment: usize) -> bool {
        self.invocation(segment).is_some_and(|invocation| {
            let words: Vec<&str> = [invocation.program.as_str()].into_iter().chain(invocation.positionals()).collect();
            ContextList::Switches.entries().iter().any(|switch| pattern::leading_words(switch, &words).is_some())
        })
    }
}
