//! The tasks of mise's config files, of the files that they include, and of their folders of scripts.

use std::rc::Rc;

use crate::formats::document::{Document, Node};
use crate::formats::runner::Plan;
use crate::model::{Span, Word, path};

const SCRIPT_FOLDERS: [&str; 5] = ["mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"];

pub(crate) type Variables = Vec<(String, Word)>;

/// What the tasks of one folder share.
#[derive(Default)]
pub(crate) struct Config {
    pub root: String,
    pub variables: Variables,
    pub environment: Variables,
    pub folder: Option<Word>,
}

#[derive(Default)]
pub(crate) struct Task {
    pub config: Rc<Config>,
    /// Its name and aliases.
    pub names: Vec<String>,
    pub steps: Vec<Step>,
    pub folder: Option<Word>,
    pub variables: Variables,
    pub environment: Variables,
    pub shell: Option<Word>,
    /// Whether a `usage` spec turns its arguments into variables.
    pub has_usage: bool,
}

pub(crate) enum Step {
    Run(Word),
    /// A script, whose header may name more tasks.
    File(Word),
    /// A task's name and arguments.
    Call(Word),
}

impl Config {
    /// What the config files of one folder set, the file that wins first.
    pub(crate) fn read(root: &str, files: &[Document]) -> Rc<Self> {
        let tops = || files.iter().map(Document::top);
        Rc::new(Self {
            root: root.to_owned(),
            variables: tops().rev().flat_map(|top| variables(top.get("vars"))).collect(),
            environment: tops().rev().flat_map(|top| variables(top.get("env"))).collect(),
            folder: tops().find_map(|top| top.get("task_config").get("dir").word()).cloned(),
        })
    }
}

/// Every task that the config files of one folder lead to.
pub(crate) fn all_tasks(plan: &mut Plan<'_>, root: &str, files: &[Document]) -> Vec<Task> {
    let config = Config::read(root, files);
    let mut all: Vec<Task> = files.iter().flat_map(|file| tasks(file.top().get("tasks"), &config)).collect();
    let includes = files.iter().map(|file| file.top().get("task_config").get("includes")).find(|list| list.exists());
    for place in includes.map_or(SCRIPT_FOLDERS.to_vec(), Node::texts) {
        if !place.ends_with(".toml") {
            all.extend(scripts(plan, &path::join(root, place), &config));
        } else if let Some((_, text)) = plan.first_file(root, &[place]) {
            all.extend(tasks(Document::toml(&text).top(), &config));
        }
    }
    all
}

pub(crate) fn tasks(table: Node<'_>, config: &Rc<Config>) -> Vec<Task> {
    table.entries().into_iter().map(|(name, node)| task(name, node, config)).collect()
}

/// The task that a script's `#MISE key=value` lines describe.
pub(crate) fn header(script: &Word) -> Task {
    let prefixes = ["#MISE ", "# [MISE] ", "//MISE "];
    let lines = script.text().lines().filter_map(|line| prefixes.iter().find_map(|prefix| line.strip_prefix(prefix)));
    let text = Word::joined(&lines.map(|line| script.sub(line)).collect::<Vec<_>>(), "\n");
    task("", Document::toml(&text).top(), &Rc::default())
}

/// `db/reset.sh` is the task `db:reset`, and `db/_default` is `db`.
fn scripts(plan: &mut Plan<'_>, folder: &str, config: &Rc<Config>) -> Vec<Task> {
    let task = |file: String| {
        let name = file.trim_end_matches("/_default").replace('/', ":");
        let stem = name.rsplit_once('.').map(|(stem, _)| stem.to_owned());
        let steps = vec![Step::File(Word::new(&path::join(folder, &file), Span::default()))];
        Task { config: Rc::clone(config), names: stem.into_iter().chain([name]).collect(), steps, ..Task::default() }
    };
    plan.host.files_below(folder).into_iter().map(task).collect()
}

fn task(name: &str, node: Node<'_>, config: &Rc<Config>) -> Task {
    let needs = |key: &str| node.get(key).one_or_many().into_iter().flat_map(calls);
    let step = |entry: Node<'_>| entry.word().map_or_else(|| calls(entry), |code| vec![Step::Run(code.clone())]);
    let own = node.get("run").or(node.get("script")).or(node).one_or_many().into_iter().flat_map(step);
    let file = node.get("file").word().cloned().map(Step::File);
    Task {
        config: Rc::clone(config),
        names: [name].into_iter().chain(node.get("alias").or(node.get("aliases")).texts()).map(str::to_owned).collect(),
        steps: needs("depends").chain(own).chain(file).chain(needs("depends_post")).collect(),
        folder: node.get("dir").word().cloned(),
        variables: variables(node.get("vars")),
        environment: variables(node.get("env")),
        shell: node.get("shell").word().cloned(),
        has_usage: node.get("usage").exists(),
    }
}

/// `"name argument"`, `["name", "argument"]`, `{ task = "name", args = […] }` or `{ tasks = […] }`.
fn calls(node: Node<'_>) -> Vec<Step> {
    let one = [node.get("task").or(node).words(), node.get("args").words()].concat();
    let one = (!one.is_empty()).then(|| Word::joined(one, " "));
    one.into_iter().chain(node.get("tasks").words().into_iter().cloned()).map(Step::Call).collect()
}

fn variables(table: Node<'_>) -> Variables {
    let value =
        |node: Node<'_>| node.get("value").or(node).word().cloned().unwrap_or_else(|| Word::unknown(Span::default()));
    let entries = table.one_or_many().into_iter().flat_map(Node::entries);
    entries.filter(|(name, _)| *name != "_").map(|(name, node)| (name.to_owned(), value(node))).collect()
}
