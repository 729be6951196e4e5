//! mise, far enough to tell which commands a task would run.

mod read;

use std::collections::{BTreeMap, HashSet};

use read::{Config, Step, Task, Variables};

use super::document::Document;
use super::moustache::{Dialect, Template};
use super::recognise::interpreter_language;
use super::runner::{Bounded, Budget, Plan, RecipeCommand, Unstarted, Way, quoted};
use super::template::{is_name_character, unknown};
use super::{Extraction, File, with_shell_options};
use crate::model::{Language, Word, mark, path};

/// Config files without `.toml`, the one that wins first.
const CONFIG_STEMS: [&str; 6] = [".mise", "mise", ".mise/config", "mise/config", ".config/mise", ".config/mise/config"];

/// Template values by their dotted names, such as `vars.out`.
type Values = BTreeMap<String, String>;

/// How mise was started.
pub(crate) struct Start<'a> {
    pub folder: &'a str,
    /// `--env`
    pub environments: &'a [String],
    /// Tasks with their arguments, and `:::` between them.
    pub words: &'a [String],
    pub skips_dependencies: bool,
}

/// One run of mise.
struct Run<'run, 'host> {
    plan: &'run mut Plan<'host>,
    way: &'run mut Way,
    /// The nearest first.
    tasks: &'run [Task],
    started_in: &'run str,
    follows_calls: bool,
    ran: HashSet<(*const Task, Vec<String>)>,
}

/// Adds the commands that mise would run.
pub(crate) fn plan(plan: &mut Plan<'_>, start: &Start<'_>) {
    let environments = start.environments.iter().flat_map(|list| list.split(',')).map(|name| format!(".{name}"));
    let variants: Vec<String> = environments.chain([".local".to_owned(), String::new()]).collect();
    let mut tasks = Vec::new();
    for root in path::ancestors(start.folder) {
        let names = variants.iter().flat_map(|variant| CONFIG_STEMS.map(|stem| format!("{stem}{variant}.toml")));
        let files: Vec<Document> =
            names.filter_map(|name| Some(Document::toml(&plan.first_file(root, &[&name])?.1))).collect();
        tasks.extend(read::all_tasks(plan, root, &files));
    }
    Way::each(|way| {
        let (started_in, follows_calls) = (start.folder, !start.skips_dependencies);
        let mut run = Run { plan, way, tasks: &tasks, started_in, follows_calls, ran: HashSet::new() };
        for call in start.words.split(|word| word == ":::") {
            let name = call.first().map_or("default", String::as_str);
            let arguments: Vec<String> = call.iter().skip(1).skip_while(|word| *word == "--").cloned().collect();
            run.call(name, &arguments);
        }
    });
}

/// Every task and hook of one file.
pub(super) fn extract(file: &File<'_>) -> Extraction {
    Unstarted::extract(file, "mise.run", |plan| {
        let folders = file.path.rsplit('/').skip(1);
        let root =
            "../".repeat(folders.take_while(|name| ["mise", ".mise", ".config", "conf.d"].contains(name)).count());
        let files = [Document::toml(&file.word())];
        let config = Config::read(&format!("{root}."), &files);
        for task in ["tasks", "hooks"].map(|table| read::tasks(files[0].top().get(table), &config)).iter().flatten() {
            Way::each(|way| {
                Run { plan, way, tasks: &[], started_in: ".", follows_calls: false, ran: HashSet::new() }
                    .run(task, &[]);
            });
        }
        plan.fault = files[0].fault();
    })
}

impl Bounded for Run<'_, '_> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.plan.budget
    }
}

impl Run<'_, '_> {
    /// Runs every task that a name or a pattern such as `db:*` fits.
    fn call(&mut self, name: &str, arguments: &[String]) {
        self.plan.budget.spend(self.tasks.len());
        let (pattern, mut hidden) = (mark::glob(name), HashSet::new());
        let fits = |task: &&Task| name != unknown() && task.names.iter().any(|own| mark::fits(&pattern, own));
        for task in self.tasks.iter().filter(fits).filter(|task| hidden.insert(&task.names[0])) {
            self.nested(|run| run.run(task, arguments));
        }
    }

    fn run(&mut self, task: &Task, arguments: &[String]) {
        if !self.ran.insert((task, arguments.to_vec())) {
            return;
        }
        let config = &task.config;
        let mut values =
            Values::from([("config_root".into(), config.root.clone()), ("cwd".into(), self.started_in.into())]);
        self.assign("vars", [&config.variables, &task.variables], &mut values);
        let mut variables = self.assign("env", [&config.environment, &task.environment], &mut values);
        variables.extend(["MISE_CONFIG_ROOT", "MISE_PROJECT_ROOT"].map(|name| (name.to_owned(), config.root.clone())));
        let own_folder = task.folder.as_ref().or(config.folder.as_ref()).map(|folder| self.render(folder, &values));
        let folder = Some(path::join(&config.root, own_folder.as_ref().map_or(".", Word::text)));
        let like = RecipeCommand { variables, folder, ..RecipeCommand::new(Word::default(), Language::Bash) };
        let last = task.steps.iter().rposition(|step| !matches!(step, Step::Call(_)));
        for (index, step) in task.steps.iter().enumerate() {
            let arguments = if Some(index) == last { arguments } else { &[] };
            match step {
                Step::Run(code) => self.run_code(task, code, arguments, &values, like.clone()),
                Step::File(file) => {
                    let file = self.render(file, &values);
                    self.run_file(&file.with_text(&path::join(&config.root, file.text())), arguments, like.clone());
                }
                Step::Call(call) => self.run_call(call, &values),
            }
        }
    }

    fn run_call(&mut self, call: &Word, values: &Values) {
        let call = self.render(call, values);
        let words: Vec<String> =
            call.text().split_whitespace().skip_while(|word| word.contains('=')).map(str::to_owned).collect();
        if let Some((name, arguments)) = words.split_first().filter(|_| self.follows_calls) {
            self.call(name, arguments);
        }
    }

    fn run_code(
        &mut self,
        task: &Task,
        template: &Word,
        arguments: &[String],
        values: &Values,
        mut command: RecipeCommand,
    ) {
        let mut code = self.render(template, values);
        let shebang = code.text().trim_start().strip_prefix("#!").and_then(|rest| rest.lines().next());
        let interpreter = shebang.or(task.shell.as_ref().map(Word::text)).unwrap_or("sh -e").to_owned();
        let Some(language) = interpreter_language(&interpreter) else { return };
        if shebang.is_some() {
            command.arguments = arguments.to_vec();
        } else if !task.has_usage && !["arg(", "option(", "flag("].iter().any(|call| template.text().contains(call)) {
            code = with_arguments(&code.sub(code.text().trim_end()), arguments);
        }
        let words = template.text().split(|next| !is_name_character(next));
        let from_usage = words.filter(|name| task.has_usage && name.starts_with("usage_"));
        command.variables.extend(from_usage.map(|name| (name.to_owned(), unknown())));
        let code = if language.is_posix() { with_shell_options(code, &interpreter) } else { code };
        self.plan.add(RecipeCommand { code, language, ..command });
    }

    fn run_file(&mut self, file: &Word, arguments: &[String], command: RecipeCommand) {
        let Some(script) = self.plan.host.read(file.text()) else { return };
        for step in &read::header(&script).steps {
            if let Step::Call(call) = step {
                self.run_call(call, &Values::new());
            }
        }
        // The script's first line is the nearest thing to a place where this command is written.
        let code = Word::new(&quoted(file.text()), script.span_of(0..1));
        self.plan.add(RecipeCommand { code: with_arguments(&code, arguments), ..command });
    }

    /// Sets the variables as `table.NAME`, and gives them.
    fn assign(&mut self, table: &str, levels: [&Variables; 2], values: &mut Values) -> Vec<(String, String)> {
        let assign = |(name, template): &(String, Word)| {
            let value = self.render(template, values).text().to_owned();
            values.insert(format!("{table}.{name}"), value.clone());
            (name.clone(), value)
        };
        levels.into_iter().flatten().map(assign).collect()
    }

    fn render(&mut self, template: &Word, values: &Values) -> Word {
        let host = &mut *self.plan.host;
        let lookup =
            &mut |name: &str| values.get(name).cloned().or_else(|| host.environment(name.strip_prefix("env.")?));
        Template { dialect: Dialect::Jinja, lookup, way: self.way }.render(template, &mut self.plan.budget)
    }
}

fn with_arguments(code: &Word, arguments: &[String]) -> Word {
    let mut code = code.clone();
    arguments.iter().for_each(|argument| code.push_filler(&format!(" {}", quoted(argument))));
    code
}
