use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;

use super::{Effect, Language, Machine, Unfinished, Word};

/// One thing to judge.
#[derive(Clone, Debug)]
pub struct Request {
    /// Source 0: the command, or the whole file that a scanned snippet comes from.
    pub text: Arc<str>,
    pub subject: Subject,
    /// The folder that it starts in, as absolute [path text](super::path).
    pub cwd: String,
    /// Variables whose values are known beforehand, such as a workflow's `env:`.
    pub variables: Vec<(String, String)>,
    pub machine: Machine,
    pub purpose: Purpose,
}

#[derive(Clone, Debug)]
pub enum Subject {
    Code {
        code: Word,
        language: Language,
    },
    /// A program started without a shell.
    Argv(Vec<Word>),
    /// What a host's file tool would do.
    Effects {
        tool: String,
        effects: Vec<Effect>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It is about to run, here and now.
    Run,
    /// It stands in the file at `path`, and may run later with any arguments.
    Review { path: String },
}

/// Bounds on one analysis. Counted work decides; the clock is only the backstop.
#[derive(Clone, Debug)]
pub struct Limits {
    /// Code in one script, outside data heredocs.
    pub code_bytes: usize,
    pub depth: usize,
    pub steps: usize,
    pub time: Duration,
    /// Embedded languages that the user asked dcg not to read.
    pub skipped_languages: BTreeSet<Language>,
    /// The `call` patterns of custom packs. A script that names no known call is not parsed.
    pub custom_calls: Vec<String>,
    /// Their ast-grep patterns.
    pub custom_patterns: Vec<(Language, String)>,
    /// The programs that they name.
    pub custom_programs: Vec<String>,
    /// The grammars of those that are trusted, encoded, each under a lower-case name and the only shell that it is for.
    pub custom_grammars: Vec<(Option<Language>, String, Bytes)>,
}

impl Request {
    pub fn command(text: &str, language: Language, cwd: String) -> Self {
        Self::new(text, Subject::Code { code: Word::whole(0, text), language }, cwd)
    }

    pub fn new(text: &str, subject: Subject, cwd: String) -> Self {
        Self { text: text.into(), subject, cwd, variables: Vec::new(), machine: Machine::Local, purpose: Purpose::Run }
    }
}

impl Limits {
    pub(crate) fn too_deep(&self) -> Unfinished {
        Unfinished::Limit { limit: self.depth, what: "levels of nesting" }
    }

    pub(crate) fn too_much_code(&self) -> Unfinished {
        Unfinished::Limit { limit: self.code_bytes, what: "bytes of code" }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            code_bytes: 256 * 1024,
            depth: 64,
            steps: 200_000,
            time: Duration::from_millis(1000),
            skipped_languages: BTreeSet::new(),
            custom_calls: Vec::new(),
            custom_patterns: Vec::new(),
            custom_programs: Vec::new(),
            custom_grammars: Vec::new(),
        }
    }
}
