use std::sync::Arc;

use super::{Earlier, Language, Machine, PathStyle, Span, Successes, Word, mark};

/// One program run. A command whose words have several possible values gives one segment for each.
#[derive(Clone, Debug)]
pub struct Segment {
    /// Empty for a bare redirect. For a call in embedded code, the callee and its arguments.
    pub argv: Arc<[Word]>,
    pub redirects: Vec<Redirection>,
    /// What it reads, where that is at least partly known.
    pub stdin: Option<Arc<Word>>,
    /// Every folder that it may run in, as [path text](super::path).
    pub cwd: Arc<[String]>,
    /// How it reads the paths in its words and actions.
    pub paths: PathStyle,
    /// The `cd` that may have failed unchecked, if one of those folders is there only for that reason.
    pub unchecked_cd: Option<Span>,
    /// The segment that started it: its wrapper, or the call of its function.
    pub parent: Option<usize>,
    /// The programs that have succeeded whenever it runs, as in `a && b` or under `set -e`.
    pub after: Successes,
    /// The variables that the command itself exports to it, by name. One with several possible values is unknown.
    pub environment: Arc<[(String, String)]>,
    /// The moves, copies and links that may have come before it.
    pub earlier: Earlier,
    /// The segment whose output is piped into this one.
    pub upstream: Option<usize>,
    pub role: Role,
    pub route: Route,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Redirection {
    pub operator: &'static str,
    pub target: Word,
}

/// How execution got from the judged text to a segment.
#[derive(Clone, Debug)]
pub struct Route {
    /// The programs and functions that led here, outermost first.
    pub wrappers: Arc<[String]>,
    pub language: Language,
    pub machine: Machine,
    /// Set for a followed recipe or entry that is as committed, though its file may have other changes.
    pub committed: bool,
    /// Whether it leads through an arm of an `if` or a `case`, or a fallback, that need not be taken.
    pub is_optional: bool,
}

/// The syntactic role of a span, from the most to the least direct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Command,
    Wrapped,
    Substitution,
    NestedScript,
    Variable,
    FollowedFile,
    Embedded,
    /// Among the words of a program that may or may not run them.
    Guessed,
    Regex,
    Data,
    Comment,
}

const UNKNOWN_OPERAND_FACTOR: f32 = 0.7;

impl Role {
    /// The name of each role, and how sure it makes dcg that the text runs as read.
    fn row(self) -> (&'static str, f32) {
        match self {
            Self::Command => ("command", 1.0),
            Self::Wrapped => ("wrapped command", 1.0),
            Self::Substitution => ("substitution", 1.0),
            Self::NestedScript => ("nested script", 1.0),
            Self::Variable => ("through a variable", 0.9),
            Self::FollowedFile => ("followed file", 0.85),
            Self::Embedded => ("embedded code", 0.8),
            Self::Guessed => ("among an unknown program's words", 0.6),
            Self::Regex => ("regex match", 0.4),
            Self::Data => ("data", 0.05),
            Self::Comment => ("comment", 0.0),
        }
    }

    pub(crate) fn name(self) -> &'static str {
        self.row().0
    }

    pub(crate) fn confidence(self) -> f32 {
        self.row().1
    }
}

impl Segment {
    pub(crate) fn confidence(&self) -> f32 {
        let unsure = self.argv.iter().any(|word| word.text().contains(mark::UNKNOWN));
        let factor = if unsure { UNKNOWN_OPERAND_FACTOR } else { 1.0 };
        (self.role.confidence() * factor * 100.0).round() / 100.0
    }

    /// The resolved words with a space between them and no quoting.
    pub(crate) fn command_line(&self) -> String {
        self.argv.iter().map(|word| mark::display(word.text())).collect::<Vec<_>>().join(" ")
    }
}
