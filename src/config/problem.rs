use std::fmt;

use serde::Serialize;

/// Something in a file or variable that dcg did not apply. Everything else still applies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub kind: ProblemKind,
    /// A file's path, or the name of a variable or flag.
    pub file: String,
    pub line: Option<usize>,
    pub message: String,
}

/// From the most to the least urgent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    /// A mistake. The hook says so on every call.
    Error,
    /// Well formed, but it asks for something that does not happen. The hook says so when a rule matches.
    NoEffect,
    /// It waits for `dcg trust`. The hook says so when a rule matches.
    Untrusted,
    /// Harmless, and only listed on request.
    Note,
}

impl Problem {
    /// Line 0 stands for none.
    pub(crate) fn new(kind: ProblemKind, file: &str, line: usize, message: impl Into<String>) -> Self {
        Self { kind, file: file.to_owned(), line: (line > 0).then_some(line), message: message.into() }
    }

    /// Whether the user has something to correct.
    pub(crate) fn is_fault(&self) -> bool {
        self.kind <= ProblemKind::NoEffect
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "{}:{line}: {}", self.file, self.message),
            None => write!(formatter, "{}: {}", self.file, self.message),
        }
    }
}

/// "; did you mean `x`?" if one of `known` is a slip of the fingers away, else nothing.
pub(crate) fn hint(typed: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let reach = (typed.len() / 4).clamp(1, 3);
    let near = known.into_iter().filter(|name| name.as_ref().len().abs_diff(typed.len()) <= reach);
    let scored = near.map(|name| (strsim::osa_distance(typed, name.as_ref()), name));
    let best = scored.filter(|(distance, _)| *distance <= reach).min_by_key(|(distance, _)| *distance);
    best.map(|(_, name)| format!("; did you mean `{}`?", name.as_ref())).unwrap_or_default()
}
