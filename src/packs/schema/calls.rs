use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::List;
use crate::model::Language;

/// One file of `grammars/embedded/`: how a language is read, and what its calls do.
/// `docs/embedded-code.md` describes the notation of parts and templates.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CallGrammar {
    /// Another file, whose entries apply after this one's.
    pub extends: Option<String>,
    /// For each shape: node kinds, and where in such a node the shape's parts are.
    pub nodes: BTreeMap<Shape, BTreeMap<String, String>>,
    /// Text around `{}`, for a language in which an ast-grep pattern does not parse alone.
    pub pattern_frame: Option<String>,
    /// What methods call their own object.
    pub instance: String,
    pub constructors: Vec<String>,
    /// Methods that a base class calls before the others.
    pub setups: Vec<String>,
    /// Functions that run without being called.
    pub entries: Vec<String>,
    /// Names that are read without being called.
    pub values: Vec<Meaning>,
    /// The first meaning that fits a call applies.
    pub calls: Vec<Meaning>,
    pub dialects: Vec<Dialect>,
}

/// What a kind of node is, whatever its language calls it. The comments list each shape's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shape {
    /// Neither runs nor adds to a string.
    Ignored,
    /// inner: has the value of the last of these.
    Same,
    Name,
    /// name: a variable that is written with a sigil.
    Variable,
    /// A word that stands for itself.
    Symbol,
    Number,
    Truth,
    Nothing,
    /// pieces
    Text,
    /// Source text, with its children's values in their places.
    Content,
    Escape,
    /// pieces: text that is split at white space.
    Words,
    /// pieces: text that a shell runs.
    Backticks,
    /// The kind of the node, further down, that holds the text.
    Heredoc,
    /// items
    List,
    /// items: they join the list or call around them.
    Items,
    /// list
    Spread,
    /// key, value
    Pair,
    /// A name that is both key and value.
    Shorthand,
    /// object, property
    Member,
    /// object, key
    Index,
    /// callee, arguments
    Call,
    /// receiver, name, arguments
    Method,
    /// left, operator, right
    Binary,
    /// operator, operand
    Unary,
    /// targets, values, operator
    Assign,
    /// target, default value
    Default,
    /// module, nested imports, names for the module
    Import,
    /// name, parameters, body
    Function,
    /// A function that is handed to something else, which may call it.
    Decorated,
    /// name, bases, body
    Class,
    /// value
    Return,
    /// target, list, body, filter
    For,
    /// condition, consequence, alternatives, initializer
    If,
    /// As `If`, with the condition reversed.
    Unless,
    /// Runs any number of times.
    Maybe,
}

/// What a call does and returns. Fields that pick arguments are templates, such as `{0|path}`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Meaning {
    /// A pattern for the dotted callee.
    pub names: String,
    /// In place of `names`: ast-grep patterns, whose metavariables are holes for the templates.
    pub pattern: List<String>,
    /// Templates, each with a pattern that its value must fit.
    pub when: BTreeMap<String, String>,
    /// One of these must occur in a script for it to be worth parsing.
    pub needs: List<String>,
    /// The name that rules know it by.
    pub id: Option<String>,

    pub does: Option<Deed>,
    pub of: List<String>,
    /// Where a move, copy or link goes.
    pub to: List<String>,
    /// What is written, or sent to standard input.
    pub content: List<String>,
    /// Where it runs.
    pub folder: List<String>,
    pub language: Option<Language>,
    pub engine: Option<String>,
    /// The kind of a `statement`.
    pub kind: Option<String>,

    pub gives: Option<Yield>,
    pub from: List<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Deed {
    Delete,
    DeleteTree,
    Overwrite,
    Append,
    /// Adds `content` to a file that is already open.
    Write,
    Create,
    Move,
    Copy,
    Link,
    /// Hands the words, joined, to a shell.
    Shell,
    Spawn,
    /// `Shell` for one word, `Spawn` for several.
    Command,
    /// Perl's two-argument `open`, whose mode is part of the name.
    Open,
    /// Runs text as `language`, or as the script's own.
    Code,
    /// Sends SQL to the database in `to`.
    Sql,
    /// Does what a statement of `kind` would, to the database in `to`.
    Statement,
}

/// How a call's result follows from the values in `from`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Yield {
    /// Any one of them.
    Same,
    List,
    /// The first one's items, from the position in the second.
    Rest,
    /// Takes the first item out of the variable.
    Shift,
    /// Adds them to the receiver.
    Push,
    /// They are the parts of a path, which starts again at an absolute one.
    Path,
    Parent,
    Ancestors,
    FileName,
    Absolute,
    HomeExpanded,
    /// The paths that fit the pattern.
    Matches,
    /// One `(folder, folders, files)` for each folder below the path.
    Walk,
    /// The environment variable, or else the second value.
    Environment,
    /// Moves to the folder. A function among them runs there instead.
    Chdir,
    /// Fills `{}` or `%s` in the first with the rest.
    Format,
    /// The first, with the second replaced by the third.
    Replaced,
    Split,
    /// The rest, with the first between them.
    Joined,
    Module,
    /// The module's names may be used bare.
    Included,
    Member,
    /// The keyword arguments become members of the receiver.
    Settings,
    /// An object that stands for this file or database.
    Handle,
    /// The second value, called on each item of the first.
    Each,
    /// The items of the first that the second accepts.
    Filter,
    /// The first value, called with the rest.
    Apply,
    /// Whether the first fits the pattern in the second.
    Fits,
    /// Whether the first is among the items of the second.
    Among,
}

/// How one database reads SQL.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Dialect {
    pub engine: String,
    /// A pattern for the callees and connection strings that lead to it.
    pub drivers: String,
    pub line_comments: Vec<String>,
    pub nested_comments: bool,
    /// `/*! … */` is run.
    pub running_comments: bool,
    pub backslash_escapes: bool,
    pub dollar_quotes: bool,
    pub triple_quotes: bool,
    pub bracket_names: bool,
    /// A rollback undoes even `DROP` and `TRUNCATE`.
    pub transactional: bool,
    /// The client's own commands, which end with their line.
    pub commands: BTreeMap<String, ClientCommand>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ClientCommand {
    /// Runs the statements in a file.
    Include,
    Shell,
    /// Turns to another database.
    Open,
    /// Replaces the database with a file's content.
    Restore,
    /// Writes to a file.
    Output,
    /// Sends the pending statement.
    Send,
    /// Sends the pending statement, and then what it returned.
    SendResults,
    Delimiter,
}
