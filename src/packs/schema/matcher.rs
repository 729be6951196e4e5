use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{HttpMatcher, List, Patterns};
use crate::model::{Language, Machine};

/// Conditions on one action. Every field that is set must hold; within a list, one item is enough,
/// except in `flags`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Matcher {
    pub program: List<String>,

    pub subcommand: List<String>,
    pub without_subcommand: List<String>,
    pub flags: List<String>,
    pub without: List<String>,
    pub spelled: List<String>,
    pub values: BTreeMap<String, List<String>>,
    pub without_values: BTreeMap<String, List<String>>,
    pub operand: List<String>,
    pub without_operand: List<String>,
    pub min_operands: usize,
    pub max_operands: Option<usize>,
    pub once: List<String>,

    pub operand_path: Patterns,
    pub stdin: List<String>,
    pub manifest: List<String>,
    pub without_written: BTreeMap<String, List<String>>,
    pub piped_from: List<String>,
    pub fed_by: List<Matcher>,
    pub after: List<Matcher>,
    pub not_after: List<Matcher>,
    pub variables: BTreeMap<String, List<String>>,
    pub without_variables: BTreeMap<String, List<String>>,
    pub git_setting: BTreeMap<String, List<String>>,
    pub via: List<String>,
    pub language: List<Language>,
    pub machine: Option<Machine>,
    pub check: Option<Check>,

    pub destroys: List<Loss>,
    pub deletes: Patterns,
    pub writes: Patterns,
    pub statement: Option<StatementMatcher>,
    pub http: Option<Box<HttpMatcher>>,
    pub call: List<String>,
    pub pattern: List<String>,
    pub renames: List<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StatementMatcher {
    pub engine: List<String>,
    pub kind: List<String>,
    pub text: List<String>,
}

/// What the judgement of a deleted or overwritten path found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    /// The tree at `/`, at a home folder or above it, or at a top-level system folder.
    Root,
    /// Any other tree that is not disposable.
    Tree,
    /// Files taken by a glob that is too wide.
    Glob,
    Secret,
    Database,
    GitData,
    SystemFile,
    Device,
    /// A shell's or an editor's start-up file in a home folder.
    StartUpFile,
    /// A file that is emptied before the same command reads it.
    OwnInput,
    /// What `Root` names is moved away.
    MovedRoot,
    /// A repository's `.git` is moved away.
    MovedHistory,
}

/// Conditions that need the state of the project, or more than one segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    /// `git checkout` names paths, and no revision to take them from.
    ChecksOutPaths,
    ChecksOutPathsFromRevision,
    /// `git restore` names paths, other than unmerged ones with `--ours` or `--theirs`.
    RestoresPaths,
    /// The branch that the command would reset exists.
    BranchExists,
    /// The same command stashed earlier and has not applied the stash since.
    DropsOwnStash,
    /// The output of `git show` replaces a modified file.
    OverwritesModified,
    /// The working tree's own `git diff` is fed back in, and there are changes.
    ReversesOwnDiff,
    /// `git rm` takes files that hold uncommitted work, or a whole folder.
    RemovesWork,
    /// An operand is `/`, a home folder or a top-level system folder.
    VitalOperand,
    /// An operand is a disk device, or unknown.
    DeviceOperand,
    /// An operand is something other than a file in temp.
    LastingOperand,
    /// Its questions are answered beforehand, as by `yes |`.
    Confirmed,
    ForkBomb,
}

/// What matchers are filed under: a program, or a kind of action.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ShelfKey<'a> {
    Program(&'a str),
    Renames,
    Destroys,
    Path,
    Statement,
    HttpDelete,
    Http,
    Call,
    ForkBomb,
}

impl<'a> ShelfKey<'a> {
    /// As the tables store it. No program's name starts with a slash.
    pub(crate) fn text(self) -> &'a str {
        match self {
            Self::Program(name) => name,
            Self::Renames => "/renames",
            Self::Destroys => "/destroys",
            Self::Path => "/path",
            Self::Statement => "/statement",
            Self::HttpDelete => "/http-delete",
            Self::Http => "/http",
            Self::Call => "/call",
            Self::ForkBomb => "/fork-bomb",
        }
    }
}

impl Matcher {
    /// A pattern that rules most actions out before the matcher is decoded: for the callee if it names
    /// one, else for an invocation's first word.
    pub(crate) fn label(&self) -> String {
        if !self.pattern.is_empty() {
            return "<pattern>".to_owned();
        }
        let first_words = self.subcommand.iter().map(|pattern| pattern.split(' ').next().unwrap_or_default());
        let label = if self.call.is_empty() { first_words.collect::<Vec<_>>().join("|") } else { self.call.join("|") };
        if label.is_empty() { "*".to_owned() } else { label }
    }

    /// The table that a rule with this matcher is filed under, unless `program` names it.
    pub(crate) fn shelf(&self) -> Option<ShelfKey<'static>> {
        if !self.renames.is_empty() {
            Some(ShelfKey::Renames)
        } else if !self.destroys.is_empty() {
            Some(ShelfKey::Destroys)
        } else if !self.deletes.is_empty() || !self.writes.is_empty() {
            Some(ShelfKey::Path)
        } else if self.statement.is_some() {
            Some(ShelfKey::Statement)
        } else if let Some(http) = &self.http {
            // Most rules are about deleting, and most requests are not.
            Some(if *http.method == ["DELETE"] { ShelfKey::HttpDelete } else { ShelfKey::Http })
        } else if !self.call.is_empty() || !self.pattern.is_empty() {
            Some(ShelfKey::Call)
        } else if self.check == Some(Check::ForkBomb) {
            Some(ShelfKey::ForkBomb)
        } else {
            None
        }
    }

    /// Whether any condition is about the invocation's words.
    pub(crate) fn reads_words(&self) -> bool {
        let lists = [
            &self.subcommand,
            &self.without_subcommand,
            &self.flags,
            &self.without,
            &self.spelled,
            &self.operand,
            &self.without_operand,
            &self.once,
        ];
        lists.iter().any(|list| !list.is_empty())
            || !(self.values.is_empty() && self.without_values.is_empty())
            || self.min_operands > 0
            || self.max_operands.is_some()
    }

    pub(crate) fn keys(&self) -> Vec<ShelfKey<'_>> {
        self.shelf()
            .map_or_else(|| self.program.iter().map(|name| ShelfKey::Program(name)).collect(), |shelf| vec![shelf])
    }
}
