//! just, far enough to tell which commands a recipe would run.

mod evaluate;
mod parse;

use std::collections::{HashMap, HashSet};

use parse::{Expression, Justfile, Recipe};

use super::recognise::interpreter_language;
use super::runner::{Bounded, Budget, Plan, RecipeCommand, Unstarted, Way, folder_of};
use super::template::{unknown, unset};
use super::{Extraction, File, with_shell_options};
use crate::model::{Span, Word, path};

const FILE_NAMES: [&str; 6] = ["justfile", "Justfile", ".justfile", "JUSTFILE", ".Justfile", ".JUSTFILE"];
const DEEPEST_MODULE: usize = 8;

/// How just was started.
pub(crate) struct Start<'a> {
    pub folder: &'a str,
    /// `--justfile`
    pub file: Option<&'a str>,
    /// `--working-directory`
    pub works_in: Option<&'a str>,
    /// `NAME=value` overrides, and then recipes with their arguments.
    pub words: &'a [String],
    pub skips_dependencies: bool,
}

struct Module {
    file: String,
    /// Where its recipes run.
    folder: String,
    items: Justfile,
    submodules: Vec<(String, Module)>,
}

struct Namespace<'a> {
    module: &'a Module,
    parameters: Vec<(String, String)>,
}

/// One run of just.
struct Just<'run, 'host> {
    plan: &'run mut Plan<'host>,
    way: &'run mut Way,
    top: &'run Module,
    started_in: &'run str,
    skips_dependencies: bool,
    /// By the module's file and the variable's name.
    values: HashMap<(String, String), String>,
    /// Each recipe runs once with the same arguments.
    ran: HashSet<(*const Recipe, Option<Vec<String>>)>,
    /// The interpolation being evaluated.
    place: Span,
}

/// Adds the commands that just would run.
pub(crate) fn plan(plan: &mut Plan<'_>, start: &Start<'_>) {
    let assignments: Vec<(&str, &str)> = start.words.iter().map_while(|word| word.split_once('=')).collect();
    let mut words = start.words[assignments.len()..].to_vec();
    let mut folder = start.folder.to_owned();
    // `just sub/build` looks for the justfile from `sub`.
    if let Some((place, name)) = words.first().cloned().as_deref().and_then(|first| first.rsplit_once('/')) {
        folder = path::normalize(&path::join(&folder, place));
        words.splice(..1, (!name.is_empty()).then(|| name.to_owned()));
    }
    for folder in path::ancestors(&folder) {
        let names = start.file.as_ref().map_or(&FILE_NAMES[..], std::slice::from_ref);
        let Some((file, text)) = plan.first_file(folder, names) else { continue };
        let mut top = Module::load(plan, file, &text, 0);
        top.folder = start.works_in.map_or(top.folder, |other| path::join(start.folder, other));
        let is_elsewhere =
            words.first().is_some_and(|first| top.find(first).is_none() && top.submodule(first).is_none());
        if is_elsewhere && top.is_set("fallback") {
            continue;
        }
        return Way::each(|way| {
            let mut just = Just { skips_dependencies: start.skips_dependencies, ..Just::new(plan, way, &top) };
            just.started_in = start.folder;
            let overrides =
                assignments.iter().map(|(name, value)| ((top.file.clone(), name.to_string()), value.to_string()));
            just.values.extend(overrides);
            just.evaluate_variables();
            just.run_named(&words);
        });
    }
}

/// Every recipe and backtick of one file.
pub(super) fn extract(file: &File<'_>) -> Extraction {
    Unstarted::extract(file, "justfile.recipe", |plan| {
        let mut own = Justfile::default();
        own.read(&file.word());
        plan.fault = own.error.map(|at| format!("not a valid justfile, from line {}", file.line_of(at)));
        let top = Module::load(plan, format!("./{}", path::name(file.path)), &file.word(), DEEPEST_MODULE);
        Way::each(|way| Just::new(plan, way, &top).evaluate_variables());
        for recipe in &own.recipes {
            Way::each(|way| Just { skips_dependencies: true, ..Just::new(plan, way, &top) }.run(&top, recipe, None));
        }
    })
}

impl Module {
    fn load(plan: &mut Plan<'_>, file: String, text: &Word, depth: usize) -> Self {
        let mut module = Self { folder: folder_of(&file), file, items: Justfile::default(), submodules: Vec::new() };
        let mut seen = HashSet::from([path::normalize(&module.file)]);
        let mut pending = vec![(module.file.clone(), text.clone())];
        while let Some((file, text)) = pending.pop() {
            module.items.read(&text);
            let folder = folder_of(&file);
            for import in std::mem::take(&mut module.items.imports) {
                let found = literal(&import).filter(|name| seen.insert(path::normalize(&path::join(&folder, name))));
                pending.extend(found.and_then(|name| plan.first_file(&folder, &[name])));
            }
            for (name, written) in std::mem::take(&mut module.items.modules) {
                let place = written.as_ref().and_then(literal).unwrap_or(&name);
                let single = if written.is_some() { place.to_owned() } else { format!("{name}.just") };
                let inside = ["mod.just"].iter().chain(&FILE_NAMES).map(|inner| format!("{place}/{inner}"));
                let candidates: Vec<String> = [single].into_iter().chain(inside).collect();
                let candidates: Vec<&str> = candidates.iter().map(String::as_str).collect();
                if let Some((file, text)) =
                    (depth < DEEPEST_MODULE).then(|| plan.first_file(&folder, &candidates)).flatten()
                {
                    module.submodules.push((name, Self::load(plan, file, &text, depth + 1)));
                }
            }
        }
        module
    }

    fn submodule(&self, name: &str) -> Option<&Self> {
        name.split("::").try_fold(self, |module, name| Some(&module.submodules.iter().find(|(own, _)| own == name)?.1))
    }

    /// The recipes that a name, alias or `module::name` means. Each operating system may have its own.
    fn find(&self, name: &str) -> Option<(&Self, Vec<&Recipe>)> {
        let name = self.items.aliases.get(name).map_or(name, String::as_str);
        let (module, name) = match name.rsplit_once("::") {
            Some((module, name)) => (self.submodule(module)?, name),
            None => (self, name),
        };
        let name = module.items.aliases.get(name).map_or(name, String::as_str);
        let named = module.items.recipes.iter().map(|recipe| &**recipe).filter(|recipe| recipe.name == name);
        let recipes: Vec<&Recipe> = named.filter(|recipe| cfg!(windows) || !recipe.is_for_windows()).collect();
        (!recipes.is_empty()).then_some((module, recipes))
    }

    fn default_recipe(&self) -> Option<&str> {
        let recipes = &self.items.recipes;
        let marked = recipes.iter().find(|recipe| recipe.attribute("default").is_some());
        marked.or(recipes.first()).filter(|_| !self.is_set("default-list")).map(|recipe| recipe.name.as_str())
    }

    fn is_set(&self, setting: &str) -> bool {
        matches!(self.items.settings.get(setting).map(|value| &**value), Some(Expression::Variable(value)) if value == "true")
    }
}

fn literal(expression: &Expression) -> Option<&str> {
    if let Expression::Text(text) = expression { Some(text) } else { None }
}

impl Recipe {
    fn attribute(&self, name: &str) -> Option<&[Expression]> {
        self.attributes.iter().find(|(own, _)| own == name).map(|(_, arguments)| &arguments[..])
    }

    fn is_for_windows(&self) -> bool {
        self.attribute("windows").is_some() && ["unix", "linux", "macos"].iter().all(|os| self.attribute(os).is_none())
    }
}

impl<'a> Namespace<'a> {
    fn of(module: &'a Module) -> Self {
        Self { module, parameters: Vec::new() }
    }
}

impl Bounded for Just<'_, '_> {
    fn budget(&mut self) -> &mut Budget {
        &mut self.plan.budget
    }
}

impl<'run, 'host> Just<'run, 'host> {
    fn new(plan: &'run mut Plan<'host>, way: &'run mut Way, top: &'run Module) -> Self {
        let (values, ran, place) = Default::default();
        Self { plan, way, top, started_in: ".", skips_dependencies: false, values, ran, place }
    }

    /// Backticks run whether or not a recipe needs them.
    fn evaluate_variables(&mut self) {
        let mut names: Vec<&String> = self.top.items.variables.keys().collect();
        names.sort_unstable();
        for name in names {
            self.variable(name, &Namespace::of(self.top));
        }
    }

    /// Runs the recipes that a command line names. Each takes as many of the next words as it has parameters.
    fn run_named(&mut self, mut words: &[String]) {
        loop {
            let mut module = self.top;
            while let Some(inner) = words.first().and_then(|first| module.submodule(first)) {
                (module, words) = (inner, &words[1..]);
            }
            let name = words.split_off_first().map(String::as_str).or(module.default_recipe());
            if let Some((module, recipes)) = name.and_then(|name| module.find(name)) {
                let parameters = &recipes[0].parameters;
                let takes_all = parameters.iter().any(|parameter| parameter.repeat.is_some());
                let (arguments, rest) =
                    words.split_at(if takes_all { words.len() } else { parameters.len().min(words.len()) });
                // `[arg]` can turn parameters into options, which stand in any order.
                let has_options =
                    recipes[0].attribute("arg").is_some() && words.iter().any(|word| word.starts_with('-'));
                recipes.iter().for_each(|recipe| self.run(module, recipe, (!has_options).then_some(arguments)));
                words = rest;
            }
            if words.is_empty() {
                return;
            }
        }
    }

    /// `None` stands for any arguments.
    fn run(&mut self, module: &Module, recipe: &Recipe, arguments: Option<&[String]>) {
        if !self.ran.insert((recipe, arguments.map(<[String]>::to_vec))) {
            return;
        }
        let mut scope = Namespace::of(module);
        for (index, parameter) in recipe.parameters.iter().enumerate() {
            let given = arguments.and_then(|all| all.get(index..)).filter(|rest| !rest.is_empty());
            let value = match (given, &parameter.default) {
                (Some(rest), _) if parameter.repeat.is_some() => rest.join(" "),
                (Some(rest), _) => rest[0].clone(),
                (None, Some(default)) => self.evaluate(default, &scope),
                (None, None) if parameter.repeat == Some('*') => String::new(),
                (None, None) => unknown(),
            };
            let value = if value.is_empty() && arguments.is_none() { unset() } else { value };
            scope.parameters.push((parameter.name.clone(), value));
        }
        let (before, after) = recipe.dependencies.split_at(recipe.first_subsequent);
        self.run_dependencies(before, &scope);
        self.run_body(recipe, arguments, &scope);
        self.run_dependencies(after, &scope);
    }

    fn run_dependencies(&mut self, dependencies: &[(String, Vec<Expression>)], scope: &Namespace<'_>) {
        for (name, arguments) in dependencies {
            let found = (!self.skips_dependencies).then(|| scope.module.find(name)).flatten();
            let Some((module, recipes)) = found else { continue };
            let values: Vec<String> = arguments.iter().map(|argument| self.evaluate(argument, scope)).collect();
            self.plan.budget.spend(module.items.recipes.len());
            self.nested(|just| recipes.iter().for_each(|recipe| just.run(module, recipe, Some(&values))));
        }
    }

    fn run_body(&mut self, recipe: &Recipe, arguments: Option<&[String]>, scope: &Namespace<'_>) {
        let lines: Vec<Word> = recipe.lines.iter().map(|line| self.line(line, scope)).collect();
        let whole = Word::joined(&lines, "\n");
        let (interpreter, codes) = if let Some(shebang) = whole.text().strip_prefix("#!") {
            (shebang.lines().next().unwrap_or_default().to_owned(), vec![whole.clone()])
        } else if let Some(named) = recipe.attribute("script").or(scope.module.is_set("default-script").then_some(&[]))
        {
            let named: Vec<String> = named.iter().map(|word| self.evaluate(word, scope)).collect();
            let default = self.setting("script-interpreter", scope).unwrap_or_else(|| "sh -eu".to_owned());
            (if named.is_empty() { default } else { named.join(" ") }, vec![whole])
        } else {
            (self.shell(recipe, scope), shell_lines(&lines))
        };
        let Some(language) = interpreter_language(&interpreter) else { return };
        let is_positional =
            scope.module.is_set("positional-arguments") || recipe.attribute("positional-arguments").is_some();
        let defaults = scope.parameters.iter().skip(arguments.map_or(0, <[String]>::len)).map(|(_, value)| value);
        let arguments =
            arguments.unwrap_or_default().iter().chain(defaults).filter(|value| is_positional && !value.is_empty());
        let like = RecipeCommand {
            variables: self.exports(recipe, scope),
            arguments: arguments.cloned().collect(),
            folder: Some(self.working_folder(recipe, scope)),
            ..RecipeCommand::new(Word::default(), language)
        };
        for code in codes {
            let code = if language.is_posix() { with_shell_options(code, &interpreter) } else { code };
            self.plan.add(RecipeCommand { code, ..like.clone() });
        }
    }

    fn shell(&mut self, recipe: &Recipe, scope: &Namespace<'_>) -> String {
        let powershell = scope.module.is_set("windows-powershell").then(|| "powershell".to_owned());
        let on_windows = self.setting("windows-shell", scope).or(powershell).filter(|_| recipe.is_for_windows());
        on_windows.or_else(|| self.setting("shell", scope)).unwrap_or_else(|| "sh".to_owned())
    }

    fn setting(&mut self, name: &str, scope: &Namespace<'_>) -> Option<String> {
        Some(self.evaluate(scope.module.items.settings.get(name)?, scope))
    }

    fn working_folder(&mut self, recipe: &Recipe, scope: &Namespace<'_>) -> String {
        if recipe.attribute("no-cd").is_some() || scope.module.is_set("no-cd") {
            return self.started_in.to_owned();
        }
        let own =
            recipe.attribute("working-directory").and_then(<[_]>::first).map(|folder| self.evaluate(folder, scope));
        let steps = [self.setting("working-directory", scope), own];
        steps.iter().flatten().fold(scope.module.folder.clone(), |outer, inner| path::join(&outer, inner))
    }

    fn exports(&mut self, recipe: &Recipe, scope: &Namespace<'_>) -> Vec<(String, String)> {
        let (items, exports_all) = (&scope.module.items, scope.module.is_set("export"));
        let mut names: Vec<&String> =
            if exports_all { items.variables.keys().collect() } else { items.exported.iter().collect() };
        names.sort_unstable();
        let parameters = recipe.parameters.iter().filter(|parameter| exports_all || parameter.is_exported);
        names.extend(parameters.map(|parameter| &parameter.name));
        names.into_iter().map(|name| (name.clone(), self.variable(name, scope))).collect()
    }
}

/// What each shell gets: continued lines are joined, and `@`, `-` and `?` at the start are just's own.
fn shell_lines(lines: &[Word]) -> Vec<Word> {
    let commands = lines.split_inclusive(|line| !line.text().ends_with('\\')).map(|continued| {
        let parts = continued.iter().enumerate().map(|(index, line)| {
            let text = line.text().trim_start();
            let text = if index == 0 { text.trim_start_matches(['@', '-', '?']) } else { text };
            line.sub(text.strip_suffix('\\').unwrap_or(text))
        });
        Word::joined(&parts.collect::<Vec<_>>(), "")
    });
    commands.collect()
}
