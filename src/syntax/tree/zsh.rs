//! A parameter expansion of zsh.

use super::{Parameter, Word};

/// `${(flags)name[subscripts]:modifiers operation}`
#[derive(Debug)]
pub struct ZshExpansion {
    pub parameter: Parameter,
    /// A nested expansion in the name's place.
    pub inner: Option<Word>,
    pub flags: Vec<Flag>,
    pub subscripts: Vec<Word>,
    pub modifiers: Vec<Modifier>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Flag {
    /// `(@)`: items stay apart inside double quotes.
    Apart,
    /// `$=name`
    SplitAtBlanks,
    /// `(s:,:)` and `(f)`
    Split(String),
    /// `(z)`
    ShellWords,
    /// `(j:,:)` and `(F)`
    Join(String),
    /// `$~name`
    Glob,
    /// `$^name`: the rest of the word is repeated for each item.
    Distribute,
    /// `$#name`
    Length,
    /// `(P)`: the value names another variable.
    Indirect,
    /// `(e)`: the value is expanded once more.
    Evaluate,
    /// `(M)`: a filter keeps what matches.
    Matching,
    Unique,
    Sort {
        descending: bool,
    },
    Modify(Modifier),
    /// One whose result dcg does not work out.
    Unknown,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Modifier {
    Head,
    Tail,
    /// Without the extension.
    Root,
    Extension,
    Absolute,
    /// The path of the program of that name.
    Program,
    Lower,
    Upper,
    Quote,
    Unquote,
    Replace {
        from: String,
        to: String,
        all: bool,
    },
}

impl ZshExpansion {
    pub(crate) fn of(parameter: Parameter) -> Self {
        Self { parameter, inner: None, flags: Vec::new(), subscripts: Vec::new(), modifiers: Vec::new() }
    }

    pub(crate) fn has(&self, flag: &Flag) -> bool {
        self.flags.contains(flag)
    }
}
