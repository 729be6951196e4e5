//! Task, far enough to tell which commands a task would run.

mod read;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use read::{DEEPEST_INCLUDE, FILE_NAMES, Namespace, Task, Variable, Variables, Work};

use super::moustache::{Dialect, Template};
use super::runner::{Bounded, Budget, Plan, RecipeCommand, Unstarted, Way, folder_of, quoted};
use super::template::{unknown, unset, without_doubts};
use super::{Extraction, File, with_shell_options};
use crate::model::{Language, Word, mark, path};

type Values = BTreeMap<String, String>;

/// How Task was started.
pub(crate) struct Start<'a> {
    pub folder: &'a str,
    /// `--taskfile`
    pub file: Option<&'a str>,
    /// Tasks, and `NAME=value` words.
    pub words: &'a [String],
    /// The words after `--`.
    pub arguments: &'a [String],
}

/// One run of Task.
struct Run<'run, 'host> {
    plan: &'run mut Plan<'host>,
    way: &'run mut Way,
    /// The tasks that one may call.
    tasks: &'run [Task],
    /// Task's own variables, and those of the command line, which the files' own do not replace.
    fixed: &'run Values,
    ran: HashSet<(*const Task, Values)>,
}

/// Adds the commands that Task would run.
pub(crate) fn plan(plan: &mut Plan<'_>, start: &Start<'_>) {
    let found = match start.file {
        Some(file) => plan
            .first_file(start.folder, &[file])
            .or_else(|| plan.first_file(&path::join(start.folder, file), &FILE_NAMES)),
        None => path::ancestors(start.folder).find_map(|folder| plan.first_file(folder, &FILE_NAMES)),
    };
    let Some((file, text)) = found else { return };
    let arguments: Vec<String> = start.arguments.iter().map(|argument| quoted(argument)).collect();
    let mut fixed = special_variables(&file, start.folder, &arguments.join(" "));
    let (assignments, mut names): (Vec<&str>, Vec<&str>) =
        start.words.iter().map(String::as_str).partition(|word| word.contains('='));
    fixed.extend(
        assignments.iter().filter_map(|word| word.split_once('=')).map(|(name, value)| (name.into(), value.into())),
    );
    names.extend(names.is_empty().then_some("default"));
    let tasks = load(plan, file, &text, 0);
    Way::each(|way| {
        let mut run = Run { plan, way, tasks: &tasks, fixed: &fixed, ran: HashSet::new() };
        names.iter().for_each(|name| run.call(name, Values::new()));
    });
}

/// Every command of one file.
pub(super) fn extract(file: &File<'_>) -> Extraction {
    Unstarted::extract(file, "taskfile.cmds", |plan| {
        let name = format!("./{}", path::name(file.path));
        let fixed = special_variables(&name, ".", &unset());
        let mut tasks = load(plan, name.clone(), &file.word(), DEEPEST_INCLUDE - 1);
        let shared = tasks
            .iter()
            .flat_map(|task| [&task.namespace.variables, &task.namespace.given, &task.namespace.environment]);
        plan.defined = shared.flatten().map(|(name, _)| name.clone()).collect::<BTreeSet<_>>().into_iter().collect();
        tasks.retain(|task| task.namespace.file == name);
        let calls = tasks.iter().flat_map(|task| &task.steps).filter_map(|step| match &step.action {
            Work::Call(name, given) => Some((name.text(), given)),
            Work::Run(_) => None,
        });
        let mut given: BTreeMap<&str, Values> = BTreeMap::new();
        for (name, variables) in calls {
            given.entry(name).or_default().extend(variables.iter().map(|(name, _)| (name.clone(), unknown())));
        }
        for task in &tasks {
            let given = given.get(task.names[0].as_str()).cloned().unwrap_or_default();
            Way::each(|way| Run { plan, way, tasks: &[], fixed: &fixed, ran: HashSet::new() }.run(task, given.clone()));
        }
    })
}

fn load(plan: &mut Plan<'_>, file: String, text: &Word, depth: usize) -> Vec<Task> {
    let mut tasks = Vec::new();
    let top = Namespace { prefixes: vec![String::new()], folder: folder_of(&file), file, ..Namespace::default() };
    read::read(plan, text, top, depth, &mut tasks);
    tasks
}

fn special_variables(file: &str, started_in: &str, arguments: &str) -> Values {
    let root = folder_of(file);
    let all =
        [("ROOT_DIR", root.as_str()), ("USER_WORKING_DIR", started_in), ("CLI_ARGS", arguments), ("TASK_EXE", "task")];
    all.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
}

impl Task {
    /// A name may have `*` in it, and a namespace's own name means its default task.
    fn answers_to(&self, wanted: &str, by_wildcard: bool) -> bool {
        let fits = |name: &String, rest: &str| name == rest || (by_wildcard && mark::fits(&mark::glob(name), rest));
        self.namespace.prefixes.iter().any(|prefix| {
            let rest = wanted.strip_prefix(prefix).or((prefix.strip_suffix(':') == Some(wanted)).then_some("default"));
            rest.is_some_and(|rest| self.names.iter().any(|name| fits(name, rest)))
        })
    }
}

impl Bounded for Run<'_, '_> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.plan.budget
    }
}

impl Run<'_, '_> {
    fn call(&mut self, name: &str, given: Values) {
        self.plan.budget.spend(self.tasks.len());
        let find = |by_wildcard| self.tasks.iter().find(|task| task.answers_to(name, by_wildcard));
        if let Some(task) = find(false).or_else(|| find(true)) {
            self.nested(|run| run.run(task, given));
        }
    }

    fn run(&mut self, task: &Task, given: Values) {
        if !self.ran.insert((task, given.clone())) {
            return;
        }
        let namespace = &task.namespace;
        let mut values = self.fixed.clone();
        values.extend([
            ("TASKFILE_DIR".to_owned(), folder_of(&namespace.file)),
            ("TASK".to_owned(), task.names[0].clone()),
        ]);
        for variables in [&namespace.environment, &namespace.given, &namespace.variables] {
            self.assign(variables, &mut values);
            values.extend(self.fixed.clone());
        }
        values.extend(given);
        self.assign(&task.variables, &mut values);
        for name in &task.required {
            values.entry(name.clone()).or_insert_with(unknown);
        }
        let own_folder = task.folder.as_ref().map(|folder| without_doubts(self.render(folder, &values).text()));
        let folder = path::join(&namespace.folder, own_folder.as_deref().unwrap_or("."));
        values.insert("TASK_DIR".to_owned(), folder.clone());
        let variables = [&namespace.environment, &task.environment].map(|own| self.evaluated(own, &values));
        // What Task's own environment holds wins over the file's `env`.
        let is_unset = |(name, _): &(String, String)| self.plan.host.environment(name).is_none();
        let variables: Vec<(String, String)> = variables.into_iter().flatten().filter(is_unset).collect();

        for step in &task.steps {
            let (item_name, listed) = step.each.clone().unwrap_or_default();
            let mut items: Vec<String> =
                listed.iter().map(|item| self.render(item, &values).text().to_owned()).collect();
            items.extend(items.is_empty().then(unknown));
            for item in items {
                values.insert(item_name.clone(), item);
                match &step.action {
                    Work::Run(code) => {
                        let code = with_shell_options(self.render(code, &values), "-e");
                        let (variables, folder) = (variables.clone(), Some(folder.clone()));
                        self.plan.add(RecipeCommand { variables, folder, ..RecipeCommand::new(code, Language::Bash) });
                    }
                    Work::Call(name, given) => {
                        let (name, given) = (self.render(name, &values), self.evaluated(given, &values));
                        let within = || format!("{}{}", namespace.prefixes[0], name.text());
                        self.call(&name.text().strip_prefix(':').map_or_else(within, str::to_owned), given);
                    }
                }
            }
        }
    }

    /// Just these variables, worked out among the others.
    fn evaluated(&mut self, variables: &Variables, among: &Values) -> Values {
        if variables.is_empty() {
            return Values::new();
        }
        let mut values = among.clone();
        self.assign(variables, &mut values);
        variables.iter().filter_map(|(name, _)| values.remove_entry(name)).collect()
    }

    fn assign(&mut self, variables: &Variables, values: &mut Values) {
        for (name, variable) in variables {
            let value = match variable {
                Variable::Text(text) => self.render(text, values).text().to_owned(),
                Variable::Output(code) => {
                    let code = self.render(code, values);
                    self.plan.output(&code)
                }
                Variable::Other => unknown(),
            };
            values.insert(name.clone(), value);
        }
    }

    fn render(&mut self, template: &Word, values: &Values) -> Word {
        let host = &mut *self.plan.host;
        let lookup = &mut |name: &str| match name.split_once('.') {
            Some(_) => Some(unknown()),
            None => values.get(name).cloned().or_else(|| host.environment(name)),
        };
        Template { dialect: Dialect::Go, lookup, way: self.way }.render(template, &mut self.plan.budget)
    }
}
