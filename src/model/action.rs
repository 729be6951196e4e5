use std::sync::Arc;

use compact_str::CompactString;

use super::{Span, Word};

/// One thing that a segment does.
#[derive(Clone, Debug)]
pub struct Action {
    /// An index into `Trace::segments`.
    pub segment: usize,
    /// The canonical name of the program, or the rule-facing name of the embedded call.
    pub by: String,
    pub effect: Effect,
}

/// Paths are as written, relative to the segment's working directory.
#[derive(Clone, Debug)]
pub enum Effect {
    Run(Arc<Invocation>),
    /// Removes files, but no folder that has content.
    Delete(Word),
    DeleteTree(Word),
    /// Replaces a file's content.
    Overwrite(Word),
    /// Appends to a file or changes it in place.
    Edit(Word),
    Create(Word),
    /// `to` is the new name, or the folder that receives `from`.
    Move {
        from: Word,
        to: Word,
    },
    Link {
        from: Word,
        to: Word,
    },
    Statement(Statement),
    Http(HttpRequest),
    Call(Call),
    /// A function that starts copies of itself without end.
    ForkBomb,
    /// Code that would not parse, left to the regex fallback.
    Unparsed(Word),
    /// It may change local files or git's state in ways that its other actions do not name.
    Opaque,
}

/// A program's words, as its grammar reads them.
#[derive(Clone, Debug, Default)]
pub struct Invocation {
    /// The first name in the program's grammar; without one, the command word's file name.
    pub program: String,
    /// The subcommands that the grammar declares, by their first names.
    pub subcommands: Vec<String>,
    pub options: Vec<Opt>,
    pub operands: Vec<Word>,
    /// How many operands stand before `--`, if there is one.
    pub separator: Option<usize>,
    /// The folder that an option such as `git -C` moves it to, relative to the segment's.
    pub folder: Option<String>,
    /// Where the command word stands.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Opt {
    /// The first long spelling without its dashes, else the letter.
    pub name: CompactString,
    /// As typed: `-f` or `--force`.
    pub spelling: CompactString,
    pub value: Option<Word>,
}

/// One statement sent to a database.
#[derive(Clone, Debug)]
pub struct Statement {
    /// `postgresql`, `redis` and so on, as the client's grammar names it.
    pub engine: String,
    /// What it does, such as `drop-table` or `delete-without-where`.
    pub kind: String,
    pub text: Word,
    /// The database's file or connection string, where that is known.
    pub database: Option<Word>,
}

#[derive(Clone, Debug, Default)]
pub struct HttpRequest {
    /// Upper case.
    pub method: String,
    /// Lower case, without the port.
    pub host: String,
    pub port: Option<u16>,
    /// From the first `/`, without the query.
    pub path: String,
    pub query: String,
    pub body: String,
    /// Whether it sends the content of a local file or of standard input.
    pub uploads: bool,
}

/// A call in embedded code whose meaning only a rule knows, such as `client.flushdb()`.
#[derive(Clone, Debug)]
pub struct Call {
    /// The dotted callee, with import aliases resolved.
    pub name: String,
}

impl Effect {
    /// The path whose content it takes away or changes.
    pub(crate) fn changed_path(&self) -> Option<&Word> {
        match self {
            Self::Delete(path) | Self::DeleteTree(path) | Self::Overwrite(path) | Self::Edit(path) => Some(path),
            Self::Move { to, .. } | Self::Link { to, .. } => Some(to),
            _ => None,
        }
    }

    pub(crate) fn invocation(&self) -> Option<&Invocation> {
        if let Self::Run(invocation) = self { Some(invocation) } else { None }
    }
}

impl Invocation {
    /// Whether the input answers a program's questions with yes. `a` is "all" to `git checkout -p`.
    pub(crate) fn is_confirmed_by(input: &Word) -> bool {
        input.text().lines().any(|line| ["y", "yes", "a"].iter().any(|yes| line.trim().eq_ignore_ascii_case(yes)))
    }

    /// A program that asks first, as `cp -i` does, goes ahead when it is told yes.
    pub(crate) fn take_answers(&mut self, input: &Word) {
        if self.has("interactive") && Self::is_confirmed_by(input) {
            self.options.retain(|option| option.name != "interactive");
        }
    }

    /// Whether the option was given and not switched off, as `--force=false` would.
    pub(crate) fn has(&self, name: &str) -> bool {
        let is_off =
            |value: &Word| ["false", "$false", "none"].iter().any(|off| value.text().eq_ignore_ascii_case(off));
        let last = self.options.iter().rfind(|option| option.name == name);
        last.is_some_and(|option| !option.value.as_ref().is_some_and(is_off))
    }

    pub(crate) fn values<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a Word> {
        self.options.iter().filter(move |option| option.name == name).filter_map(|option| option.value.as_ref())
    }

    pub(crate) fn value(&self, name: &str) -> Option<&Word> {
        self.values(name).last()
    }

    /// The subcommands and then the operands.
    pub(crate) fn positionals(&self) -> impl Iterator<Item = &str> {
        self.subcommands.iter().map(String::as_str).chain(self.operands.iter().map(Word::text))
    }
}
