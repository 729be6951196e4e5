//! Which part of a word was filled in, and whether it may have been filled with nothing.

use std::ops::Range;

use compact_str::CompactString;

use super::Span;

/// What a variable or a substitution put into a word. Only a review records them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expansion {
    /// The bytes of the word's text that it gave. A value that is known to be empty gave none.
    pub range: Range<usize>,
    /// The variable; `None` for a command substitution.
    pub name: Option<CompactString>,
    /// Where the `$…` is written.
    pub span: Span,
    /// Set if it may be empty at this point, whatever the script has tested by then.
    pub emptiness: Option<Emptiness>,
    /// Whether the shell splits it at blanks and expands its wildcards.
    pub splits: bool,
}

/// Where an empty value would first come from, which may be several assignments back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emptiness {
    pub cause: Cause,
    /// The variable that is unset, or the argument that is missing.
    pub name: Option<CompactString>,
    /// Empty where no one place is to blame.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// On some way to this point, the script does not set the variable.
    Unset,
    /// The script or function may get fewer arguments.
    MissingArgument,
    /// The script itself gives it an empty value.
    Assigned,
    /// A command may fail, and the script goes on.
    Failure,
    /// A command may succeed and print nothing, as a pipeline does when an early stage fails.
    NoOutput,
    /// `read` may get an empty line.
    Input,
}

impl Emptiness {
    pub(crate) fn new(cause: Cause, name: Option<&str>, span: Span) -> Self {
        Self { cause, name: name.map(Into::into), span }
    }
}
