//! GNU make, far enough to tell which shell commands a goal would run.
//!
//! What make would take from an environment that nobody knows is unknown. A condition on such a value
//! takes both branches, and a variable that they set has several possible values.

mod expand;
mod functions;
mod goals;
mod read;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

pub use goals::Command;

use super::{Extraction, Snippet, Surroundings};
use crate::model::{Language, Machine, Span, Word, mark};

/// Bounds the bytes that reading and expanding may produce.
pub const EXPANSION_BUDGET: usize = 16 << 20;
const MAX_DEPTH: usize = 64;

/// What make needs from outside its files.
pub trait Host {
    /// The text of a makefile, by the path that names it.
    fn read(&mut self, path: &str) -> Option<Word>;
    /// A variable of the environment, if its value is known.
    fn environment(&mut self, name: &str) -> Option<String>;
    /// The output of `$(shell …)`.
    fn shell(&mut self, code: &Word) -> String;
}

pub struct Make<'a> {
    host: &'a mut dyn Host,
    folder: String,
    variables: HashMap<String, Variable>,
    /// Automatic variables, and those of `call`, `foreach` and the target at hand; the innermost last.
    locals: Vec<(String, Variable)>,
    rules: Vec<Rc<Rule>>,
    /// The files being included, and the variables being expanded, which must not lead back to themselves.
    included: HashSet<String>,
    expanding: Vec<String>,
    /// Whether every branch of every condition is read.
    reviews: bool,
    /// `.ONESHELL`: all the lines of a recipe share one shell.
    is_one_shell: bool,
    target_variables: Vec<(String, Assignment)>,
    exported: Vec<String>,
    /// What each `$(shell …)` printed, so that the host sees it once.
    outputs: HashMap<String, String>,
    /// Which of a variable's possible values expansion takes, and the most that it has met.
    choice: usize,
    choices: usize,
    /// Whether the lines being read stand in a branch that may not be taken.
    in_doubt: bool,
    /// The reference being expanded, which is where its value counts as written.
    place: Span,
    depth: usize,
    spent: usize,
    syntax_error: Option<String>,
}

#[derive(Clone, Debug)]
struct Variable {
    values: Vec<String>,
    /// Whether the values are expanded at each use.
    recursive: bool,
    /// Set on the command line or by `override`, so that plain assignments leave it alone.
    pinned: bool,
}

#[derive(Clone, Debug)]
struct Assignment {
    name: String,
    operator: String,
    value: String,
    overrides: bool,
}

#[derive(Clone, Debug, Default)]
struct Rule {
    targets: Vec<String>,
    /// The `%` pattern of a static pattern rule.
    stem_pattern: Option<String>,
    prerequisites: Vec<String>,
    recipe: Vec<Word>,
    double_colon: bool,
    /// Whether it stands in a branch that may not be taken.
    in_doubt: bool,
}

impl Variable {
    fn simple(value: &str) -> Self {
        Self { values: vec![value.to_owned()], recursive: false, pinned: false }
    }
}

impl<'a> Make<'a> {
    /// Make, started in `folder` for these goals.
    pub fn new(host: &'a mut dyn Host, folder: &str, goals: &str) -> Self {
        let built_in = [
            ("CURDIR", folder),
            ("MAKE", "make"),
            ("MAKECMDGOALS", goals),
            ("MAKEFILE_LIST", ""),
            ("MAKEFLAGS", ""),
            ("RM", "rm -f"),
            ("SHELL", "/bin/sh"),
        ];
        Self {
            host,
            folder: folder.to_owned(),
            variables: built_in.into_iter().map(|(name, value)| (name.to_owned(), Variable::simple(value))).collect(),
            locals: Vec::new(),
            rules: Vec::new(),
            included: HashSet::new(),
            expanding: Vec::new(),
            reviews: false,
            is_one_shell: false,
            target_variables: Vec::new(),
            exported: Vec::new(),
            outputs: HashMap::new(),
            choice: 0,
            choices: 1,
            in_doubt: false,
            place: Span::default(),
            depth: 0,
            spent: 0,
            syntax_error: None,
        }
    }

    /// Whether it stopped at [`EXPANSION_BUDGET`], so that commands may be missing.
    pub fn is_exhausted(&self) -> bool {
        self.spent > EXPANSION_BUDGET
    }

    fn spend(&mut self, bytes: usize) -> bool {
        self.spent = self.spent.saturating_add(bytes);
        !self.is_exhausted()
    }

    /// Goes one level deeper, unless a bound is reached.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if !self.spend(if self.depth < MAX_DEPTH { 16 } else { usize::MAX }) {
            return None;
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        Some(result)
    }
}

/// A makefile under review, which nobody has started.
struct Unstarted<'a> {
    neighbour: &'a dyn Fn(&str) -> Option<String>,
    shell_calls: Vec<Word>,
}

impl Host for Unstarted<'_> {
    fn read(&mut self, path: &str) -> Option<Word> {
        (self.neighbour)(path).map(|text| Word::whole(1, &text))
    }

    fn environment(&mut self, name: &str) -> Option<String> {
        match name {
            "PWD" => Some(".".to_owned()),
            "HOME" | "TMPDIR" => Some(format!("${{{name}}}")),
            _ => None,
        }
    }

    fn shell(&mut self, code: &Word) -> String {
        self.shell_calls.push(code.clone());
        match code.text().split_whitespace().next() {
            Some("pwd") => ".".to_owned(),
            Some("mktemp") => format!("/tmp/tmp.{}", mark::FRESH),
            _ => mark::UNKNOWN.to_string(),
        }
    }
}

/// Every recipe line and `$(shell …)` of one file. Included files only lend their variables.
pub(super) fn extract(text: &str, neighbour: &dyn Fn(&str) -> Option<String>) -> Extraction {
    let mut host = Unstarted { neighbour, shell_calls: Vec::new() };
    let mut make = Make::new(&mut host, ".", &mark::UNKNOWN.to_string());
    make.read_for_review(text);
    let mut commands = make.every_command();
    let fault = make.is_exhausted().then(|| "its variables expand too far".to_owned()).or(make.syntax_error);
    commands.extend(host.shell_calls.into_iter().map(|code| Command {
        code,
        language: Language::Bash,
        variables: Vec::new(),
        always_runs: true,
    }));
    let snippets = commands.into_iter().filter(|command| command.code.span.source == 0).map(|command| {
        let surroundings = Surroundings { variables: command.variables.into_iter().collect(), folder: None };
        let snippet = Snippet::code("makefile.recipe", command.code, command.language, Machine::Local, surroundings);
        Snippet { other_language: Some(Language::Cmd), ..snippet }
    });
    Extraction { snippets: snippets.collect(), fault }
}
