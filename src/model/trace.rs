use std::collections::BTreeSet;
use std::fmt;

use super::{Action, Arrival, Machine, Role, Segment, Source, Span};

/// Everything that a command would run, in execution order.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub sources: Vec<Source>,
    pub segments: Vec<Segment>,
    pub actions: Vec<Action>,
    /// Every move, copy and link, in the order of their actions.
    pub arrivals: Vec<Arrival>,
    /// Set when analysis stopped early. What came before it is still there.
    pub unfinished: Option<Unfinished>,
    /// In a review, each script that the text runs or sources.
    pub scripts: Vec<ScriptUse>,
    /// In a review, every variable that the text exports.
    pub exported: BTreeSet<String>,
    /// In a review, every function that the text defines.
    pub functions: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct ScriptUse {
    /// Absolute. It may hold marks.
    pub path: String,
    pub is_sourced: bool,
    pub machine: Machine,
    /// The variables that reach it and cannot be empty. One with several possible values is unknown.
    pub variables: Vec<(String, String)>,
}

/// Text that would match a rule if it ran, and does not run.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub span: Span,
    pub role: Role,
    pub rule_id: String,
}

/// Why analysis could not finish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unfinished {
    /// `what` reads after "more than `limit`", as in "levels of nesting".
    Limit {
        limit: usize,
        what: &'static str,
    },
    Crash,
}

impl fmt::Display for Unfinished {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limit { limit, what } => write!(formatter, "it needs more than {limit} {what}"),
            Self::Crash => formatter.write_str("dcg failed while reading it"),
        }
    }
}

impl Trace {
    pub fn text(&self, span: Span) -> &str {
        self.sources.get(span.source).map_or("", |source| &source.text[source.range(span)])
    }

    /// The part of the judged text that leads to `span`, through any followed files.
    pub(crate) fn in_judged_text(&self, mut span: Span) -> Span {
        while let Some(from) = self.sources.get(span.source).and_then(|source| source.reached_from) {
            span = from;
        }
        span
    }

    /// `path:line`, for a span in a followed file.
    pub(crate) fn file_and_line(&self, span: Span) -> Option<String> {
        let source = self.sources.get(span.source)?;
        Some(format!("{}:{}", source.path.as_ref()?, source.position(span.start).0))
    }
}
