//! How much a finding weighs in a report.

use crate::model::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Level {
    Info,
    Warning,
    Error,
}

impl Level {
    pub(super) fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Allow => Self::Info,
            Verdict::Warn => Self::Warning,
            Verdict::Ask | Verdict::Indeterminate | Verdict::Deny => Self::Error,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}
