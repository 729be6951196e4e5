//! A Taskfile's tasks, with those of the files that it includes.

use std::rc::Rc;

use crate::formats::document::{Document, Node};
use crate::formats::runner::{Plan, folder_of};
use crate::formats::template::is_name_character;
use crate::model::{Word, path};

pub(crate) const FILE_NAMES: [&str; 8] = [
    "Taskfile.yml",
    "taskfile.yml",
    "Taskfile.yaml",
    "taskfile.yaml",
    "Taskfile.dist.yml",
    "taskfile.dist.yml",
    "Taskfile.dist.yaml",
    "taskfile.dist.yaml",
];
pub(crate) const DEEPEST_INCLUDE: usize = 8;

pub(crate) type Variables = Vec<(String, Variable)>;

#[derive(Clone)]
pub(crate) enum Variable {
    Text(Word),
    /// `sh:`
    Output(Word),
    /// A list, a map or a reference.
    Other,
}

/// What the tasks of one file share.
#[derive(Clone, Default)]
pub(crate) struct Namespace {
    /// Each way to write it before a task's name, such as `db:`.
    pub prefixes: Vec<String>,
    pub file: String,
    /// Where its tasks run.
    pub folder: String,
    pub variables: Variables,
    /// What the including file gives it.
    pub given: Variables,
    pub environment: Variables,
}

pub(crate) struct Task {
    pub namespace: Rc<Namespace>,
    /// Its name and aliases, without the namespace.
    pub names: Vec<String>,
    pub folder: Option<Word>,
    pub variables: Variables,
    pub environment: Variables,
    /// Variables without which it refuses to run, and the words of its preconditions.
    pub required: Vec<String>,
    pub steps: Vec<Step>,
}

pub(crate) struct Step {
    pub action: Work,
    /// The name of a `for`'s variable, and the items if they are listed.
    pub each: Option<(String, Vec<Word>)>,
}

pub(crate) enum Work {
    Run(Word),
    Call(Word, Variables),
}

/// Adds the tasks of a file, which is included `depth` levels down.
pub(crate) fn read(plan: &mut Plan<'_>, text: &Word, mut namespace: Namespace, depth: usize, tasks: &mut Vec<Task>) {
    let document = Document::yaml(text);
    let top = document.top();
    namespace.variables.extend(variables(top.get("vars")));
    namespace.environment.extend(variables(top.get("env")));
    let namespace = Rc::new(namespace);
    tasks.extend(top.get("tasks").entries().into_iter().map(|(name, node)| task(name, node, &namespace)));
    for (name, include) in top.get("includes").entries().into_iter().filter(|_| depth < DEEPEST_INCLUDE) {
        let beside = |node: Node<'_>| {
            let written = node.text()?.replace("{{.TASKFILE_DIR}}", ".").replace("{{.ROOT_DIR}}", &namespace.folder);
            Some(path::join(&folder_of(&namespace.file), &written))
        };
        let Some(place) = beside(include.get("taskfile").or(include)) else { continue };
        let Some((file, text)) = plan.first_file(".", &[&place]).or_else(|| plan.first_file(&place, &FILE_NAMES))
        else {
            continue;
        };
        let names: Vec<String> = match include.get("flatten").text() {
            Some("true") => vec![String::new()],
            _ => [name].into_iter().chain(include.get("aliases").texts()).map(|name| format!("{name}:")).collect(),
        };
        let prefixes =
            namespace.prefixes.iter().flat_map(|outer| names.iter().map(move |inner| format!("{outer}{inner}")));
        let inner = Namespace {
            prefixes: prefixes.take(64).collect(),
            file,
            folder: beside(include.get("dir")).unwrap_or_else(|| namespace.folder.clone()),
            given: [namespace.given.clone(), variables(include.get("vars"))].concat(),
            ..Namespace::clone(&namespace)
        };
        read(plan, &text, inner, depth + 1, tasks);
    }
    if text.span.source == 0 {
        plan.fault = document.fault();
    }
}

fn task(name: &str, node: Node<'_>, namespace: &Rc<Namespace>) -> Task {
    let dependencies = node.get("deps").items().into_iter().filter_map(|dependency| {
        let action =
            Work::Call(dependency.get("task").or(dependency).word()?.clone(), variables(dependency.get("vars")));
        Some(Step { action, each: each(dependency.get("for")) })
    });
    let checks = ["preconditions", "status"].into_iter().flat_map(|key| node.get(key).items());
    let commands = checks.chain(node.get("cmds").or(node.get("cmd")).or(node).one_or_many());
    let required = node.get("requires").get("vars").items().into_iter().filter_map(|it| it.get("name").or(it).text());
    let conditions = node.get("preconditions").items().into_iter().filter_map(|it| it.get("sh").or(it).text());
    let required = required.chain(conditions.flat_map(|code| code.split(|next| !is_name_character(next))));
    Task {
        namespace: Rc::clone(namespace),
        names: [name].into_iter().chain(node.get("aliases").texts()).map(str::to_owned).collect(),
        folder: node.get("dir").word().cloned(),
        variables: variables(node.get("vars")),
        environment: variables(node.get("env")),
        required: required.map(str::to_owned).collect(),
        steps: dependencies.chain(commands.filter_map(step)).collect(),
    }
}

fn step(node: Node<'_>) -> Option<Step> {
    let node = node.get("defer").or(node);
    let action = match node.get("task").word() {
        Some(name) => Work::Call(name.clone(), variables(node.get("vars"))),
        None => Work::Run(node.get("cmd").or(node.get("sh")).or(node).word()?.clone()),
    };
    Some(Step { action, each: each(node.get("for")) })
}

fn each(node: Node<'_>) -> Option<(String, Vec<Word>)> {
    let items = node.items().into_iter().filter_map(Node::word).cloned();
    node.exists().then(|| (node.get("as").text().unwrap_or("ITEM").to_owned(), items.collect()))
}

fn variables(node: Node<'_>) -> Variables {
    let variable = |value: Node<'_>| match (value.word(), value.get("sh").word()) {
        (Some(text), _) => Variable::Text(text.clone()),
        (_, Some(code)) => Variable::Output(code.clone()),
        _ => Variable::Other,
    };
    node.entries().into_iter().map(|(name, value)| (name.to_owned(), variable(value))).collect()
}
