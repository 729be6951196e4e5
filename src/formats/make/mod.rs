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

use super::runner::{self, Bounded, Budget, RunnerHost, Unstarted};
use super::{Extraction, File};
use crate::model::{Span, Word, mark};

pub struct Make<'a> {
    host: &'a mut dyn RunnerHost,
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
    /// The variables that the file tests, and so does not take for granted.
    tested: HashSet<String>,
    /// Whether what is being expanded is such a test.
    is_testing: bool,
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
    budget: Budget,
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
    pub fn new(host: &'a mut dyn RunnerHost, folder: &str, goals: &str) -> Self {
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
            tested: HashSet::new(),
            is_testing: false,
            is_one_shell: false,
            target_variables: Vec::new(),
            exported: Vec::new(),
            outputs: HashMap::new(),
            choice: 0,
            choices: 1,
            in_doubt: false,
            place: Span::default(),
            budget: Budget::default(),
            syntax_error: None,
        }
    }

    /// Whether it stopped at [`runner::EXPANSION_BUDGET`], so that commands may be missing.
    pub(crate) fn is_exhausted(&self) -> bool {
        self.budget.is_exhausted()
    }

    fn spend(&mut self, bytes: usize) -> bool {
        self.budget.spend(bytes)
    }
}

impl Bounded for Make<'_> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.budget
    }
}

/// Every recipe line and `$(shell …)` of one file. Included files only lend their variables.
pub(super) fn extract(file: &File<'_>) -> Extraction {
    let mut host = Unstarted::new(file);
    let mut make = Make::new(&mut host, ".", &mark::UNKNOWN.to_string());
    make.read_for_review(file.text);
    let commands = make.every_command();
    let (fault, defined) = (runner::fault(&make.budget, make.syntax_error), make.variables.into_keys().collect());
    Extraction { fault, ..host.finish("makefile.recipe", commands, defined) }
}
