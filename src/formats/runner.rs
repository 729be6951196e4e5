//! What make, just, Task and mise share: what they ask of the outside, and the commands that they give.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use super::template::{unchecked_output, unknown, with_doubts, without_doubts};
use super::{Extraction, File, Snippet, SnippetSetup};
use crate::model::{Language, Machine, ScriptUse, Span, Word, mark, path};
use crate::packs::names::ShellList;

/// Bounds the bytes that reading and expanding may produce.
pub(crate) const EXPANSION_BUDGET: usize = 16 << 20;
const MAX_DEPTH: usize = 64;
/// How many ways through a task's conditions are followed.
const MOST_WAYS: usize = 32;

/// What a runner needs from outside its files. Relative paths start where the runner does.
pub trait RunnerHost {
    fn read(&mut self, path: &str) -> Option<Word>;
    /// The files below a folder, from that folder.
    fn files_below(&mut self, _folder: &str) -> Vec<String> {
        Vec::new()
    }
    /// A variable of the environment, if its value is known.
    fn environment(&mut self, name: &str) -> Option<String>;
    /// What a command prints, as for make's `$(shell …)`.
    fn shell(&mut self, code: &Word) -> String;
}

/// What a runner hands to one shell or interpreter.
#[derive(Clone, Debug)]
pub struct RecipeCommand {
    pub code: Word,
    pub language: Language,
    /// The variables that the runner exports.
    pub variables: Vec<(String, String)>,
    /// `$1` and onwards.
    pub arguments: Vec<String>,
    /// Where it runs, if that is not where the runner started.
    pub folder: Option<String>,
    /// Whether it runs even in a dry run.
    pub always_runs: bool,
}

impl RecipeCommand {
    pub(crate) fn new(code: Word, language: Language) -> Self {
        Self { code, language, variables: Vec::new(), arguments: Vec::new(), folder: None, always_runs: false }
    }

    fn finished(mut self) -> Self {
        let values = self.variables.iter_mut().map(|(_, value)| value);
        values.chain(&mut self.arguments).chain(&mut self.folder).for_each(|value| *value = without_doubts(value));
        Self { code: with_doubts(self.code), ..self }
    }
}

/// Variables and tasks that name each other can stand for any amount of work, so it is paid for.
#[derive(Default)]
pub(super) struct Budget {
    spent: usize,
    pub depth: usize,
}

impl Budget {
    pub(crate) fn is_exhausted(&self) -> bool {
        self.spent > EXPANSION_BUDGET
    }

    pub(crate) fn spend(&mut self, bytes: usize) -> bool {
        self.spent = self.spent.saturating_add(bytes);
        !self.is_exhausted()
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        self.spend(other.spent);
    }
}

pub(super) trait Bounded: Sized {
    fn budget(&mut self) -> &mut Budget;

    /// Goes one level deeper, unless a bound is reached.
    fn nested<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let budget = self.budget();
        if !budget.spend(if budget.depth < MAX_DEPTH { 16 } else { usize::MAX }) {
            return None;
        }
        budget.depth += 1;
        let result = work(self);
        self.budget().depth -= 1;
        Some(result)
    }
}

/// One way through the conditions whose outcome is not known. Each is named by where it is written.
#[derive(Default)]
pub(super) struct Way {
    refused: BTreeSet<(usize, usize)>,
    met: Vec<(usize, usize)>,
}

impl Way {
    pub(crate) fn takes(&mut self, condition: Span) -> bool {
        let condition = (condition.source, condition.start);
        self.met.push(condition);
        !self.refused.contains(&condition)
    }

    /// Calls `follow` until each condition has gone both ways.
    pub(crate) fn each(mut follow: impl FnMut(&mut Self)) {
        let (mut pending, mut seen) = (VecDeque::from([BTreeSet::new()]), HashSet::new());
        for _ in 0..MOST_WAYS {
            let Some(refused) = pending.pop_front() else { return };
            let mut way = Self { refused, met: Vec::new() };
            follow(&mut way);
            for condition in way.met.into_iter().filter(|condition| seen.insert(*condition)).take(MOST_WAYS) {
                pending.push_back(way.refused.iter().copied().chain([condition]).collect());
            }
        }
    }
}

/// The commands that a runner has come to so far.
pub(crate) struct Plan<'a> {
    pub(super) host: &'a mut dyn RunnerHost,
    pub(super) budget: Budget,
    pub(super) fault: Option<String>,
    /// The variables that included files can use.
    pub(super) defined: Vec<String>,
    commands: Vec<RecipeCommand>,
    /// Several ways may lead to the same command.
    seen: HashSet<(Span, String)>,
    outputs: HashMap<String, String>,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(host: &'a mut dyn RunnerHost) -> Self {
        let (budget, seen, outputs) = Default::default();
        Self { host, budget, fault: None, defined: Vec::new(), commands: Vec::new(), seen, outputs }
    }

    /// The commands in order, and whether [`EXPANSION_BUDGET`] cut them short.
    pub(crate) fn finish(self) -> (Vec<RecipeCommand>, bool) {
        (self.commands, self.budget.is_exhausted())
    }

    pub(super) fn add(&mut self, command: RecipeCommand) {
        let command = command.finished();
        let RecipeCommand { code, variables, arguments, folder, .. } = &command;
        let identity = format!("{}{variables:?}{arguments:?}{folder:?}", code.text());
        if self.budget.spend(identity.len())
            && !code.text().trim().is_empty()
            && self.seen.insert((code.span, identity))
        {
            self.commands.push(command);
        }
    }

    /// What a command prints. The host sees each one once, and the runner stops if it fails.
    pub(super) fn output(&mut self, code: &Word) -> String {
        let ask = || without_doubts(self.host.shell(&with_doubts(code.clone())).trim_end());
        self.outputs.entry(code.text().to_owned()).or_insert_with(ask).clone()
    }

    /// The first of these files that a folder has, with its path.
    pub(super) fn first_file(&mut self, folder: &str, names: &[&str]) -> Option<(String, Word)> {
        names.iter().map(|name| path::join(folder, name)).find_map(|file| {
            let text = self.host.read(&file)?;
            self.budget.spend(text.text().len()).then_some((file, text))
        })
    }
}

/// The outside of a file under review, which nobody has started.
pub(super) struct Unstarted<'a> {
    file: &'a File<'a>,
    shell_calls: Vec<Word>,
    /// From the file's own folder.
    files_read: Vec<String>,
}

impl<'a> Unstarted<'a> {
    pub(crate) fn new(file: &'a File<'a>) -> Self {
        Self { file, shell_calls: Vec::new(), files_read: Vec::new() }
    }

    /// Everything that `plan` finds in the file. Other files only lend their variables.
    pub(crate) fn extract(file: &'a File<'a>, extractor: &'static str, plan: impl FnOnce(&mut Plan<'_>)) -> Extraction {
        let mut host = Self::new(file);
        let mut planned = Plan::new(&mut host);
        plan(&mut planned);
        let Plan { budget, fault: syntax_error, commands, defined, .. } = planned;
        Extraction { fault: fault(&budget, syntax_error), ..host.finish(extractor, commands, defined) }
    }

    /// `defined` are the variables that the file gives to those that it includes.
    pub(crate) fn finish(
        self,
        extractor: &'static str,
        commands: Vec<RecipeCommand>,
        defined: Vec<String>,
    ) -> Extraction {
        let variables: Vec<(String, String)> = defined.into_iter().map(|name| (name, unknown())).collect();
        let include = |name: &String| ScriptUse {
            path: self.file.path_of(name),
            is_sourced: true,
            machine: Machine::Local,
            variables: variables.clone(),
        };
        let includes = self.files_read.iter().map(include).collect();
        let shell_calls = self.shell_calls.into_iter().map(|code| RecipeCommand::new(code, Language::Bash));
        let own = commands.into_iter().chain(shell_calls).filter(|command| command.code.span.source == 0);
        let snippet = |RecipeCommand { code, language, variables, folder, .. }| {
            let surroundings = SnippetSetup { variables: variables.into_iter().collect(), folder };
            let snippet = Snippet::code(extractor, code, language, Machine::Local, surroundings);
            Snippet { other_language: Some(Language::Cmd), ..snippet }
        };
        Extraction {
            snippets: own.map(RecipeCommand::finished).map(snippet).collect(),
            includes,
            ..Extraction::default()
        }
    }
}

/// Why a runner's file was not all read.
pub(super) fn fault(budget: &Budget, syntax_error: Option<String>) -> Option<String> {
    budget.is_exhausted().then(|| "its variables expand too far".to_owned()).or(syntax_error)
}

impl RunnerHost for Unstarted<'_> {
    fn read(&mut self, path: &str) -> Option<Word> {
        let text = self.file.neighbour(path)?;
        self.files_read.push(path.to_owned());
        Some(Word::whole(self.files_read.len(), &text))
    }

    fn environment(&mut self, name: &str) -> Option<String> {
        match name {
            "PWD" => Some(".".to_owned()),
            "HOME" | "TMPDIR" => Some(format!("${{{name}}}")),
            _ => self.file.given.get(name).cloned(),
        }
    }

    fn shell(&mut self, code: &Word) -> String {
        self.shell_calls.push(code.clone());
        match code.text().split_whitespace().next() {
            Some("pwd") => ".".to_owned(),
            Some("mktemp") => format!("/tmp/tmp.{}", mark::FRESH),
            Some(program) if ShellList::AlwaysPrint.holds(program) => unknown(),
            _ => unchecked_output(),
        }
    }
}

/// The folder that holds a file.
pub(super) fn folder_of(file: &str) -> String {
    path::parent(file).unwrap_or(".").to_owned()
}

/// A value as one word for a shell.
pub(super) fn quoted(value: &str) -> String {
    Word::whole(0, value).quoted().text().to_owned()
}
