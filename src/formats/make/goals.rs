//! Make's second pass: from goals to shell commands. Every target counts as out of date.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::functions::stem;
use super::{Make, Rule, Variable};
use crate::formats::recognise::interpreter_language;
use crate::formats::runner::{Bounded, RecipeCommand};
use crate::formats::template::after_unknown;
use crate::formats::with_shell_options;
use crate::model::{Language, Word, mark, path};

/// After so many targets, one with an unknown name stands for the rest of those that share a recipe.
const MAX_USES: usize = 32;

#[derive(Default)]
struct Plan {
    /// Indexes into `Make::rules`.
    by_target: HashMap<String, Vec<usize>>,
    with_patterns: Vec<usize>,
    uses: HashMap<usize, usize>,
    /// The pattern rules that led to the target at hand. Make uses none twice in one chain.
    chain: Vec<usize>,
    made: HashSet<String>,
    commands: Vec<RecipeCommand>,
}

impl Make<'_> {
    /// The commands for these goals, or for the default goal, in order.
    pub fn commands(&mut self, goals: &[&str]) -> Vec<RecipeCommand> {
        let mut plan = Plan::default();
        for (index, rule) in self.rules.iter().enumerate() {
            if rule.targets.iter().any(|target| target.contains('%')) {
                plan.with_patterns.push(index);
            }
            for target in &rule.targets {
                plan.by_target.entry(target.trim_start_matches("./").to_owned()).or_default().push(index);
            }
        }
        let goals =
            if goals.is_empty() { self.default_goals() } else { goals.iter().map(|&goal| goal.to_owned()).collect() };
        for goal in &goals {
            self.make(goal, &mut plan);
        }
        plan.commands
    }

    /// The commands of every rule, each for its first target. In a pattern, `%` stands for itself.
    pub(super) fn every_command(&mut self) -> Vec<RecipeCommand> {
        let mut commands = Vec::new();
        for rule in self.rules.clone() {
            let target = rule.targets.first().cloned().unwrap_or_else(|| mark::UNKNOWN.to_string());
            let stem = rule.stem_pattern.as_ref().and_then(|pattern| stem(pattern, &target)).unwrap_or("%");
            let prerequisites = with_stem(&rule, stem);
            commands.extend(self.for_target(&target, |make| make.recipe(&rule, &target, stem, &prerequisites)));
        }
        commands
    }

    fn default_goals(&mut self) -> Vec<String> {
        let named = self.words("$(.DEFAULT_GOAL)");
        if !named.is_empty() {
            return named;
        }
        let is_goal = |target: &&String| !target.contains('%') && (!target.starts_with('.') || target.contains('/'));
        let mut goals = Vec::new();
        for rule in &self.rules {
            if let Some(goal) = rule.targets.iter().find(is_goal) {
                goals.push(goal.clone());
                if !rule.in_doubt {
                    break;
                }
            }
        }
        goals
    }

    fn make(&mut self, target: &str, plan: &mut Plan) {
        let target = target.trim_start_matches("./");
        if !plan.made.insert(target.to_owned()) {
            return;
        }
        let rules = self.rules_for(target, plan);
        let outer_chain = plan.chain.len();
        plan.chain.extend(rules.iter().map(|(index, _)| *index).filter(|index| plan.with_patterns.contains(index)));
        self.nested(|make| {
            make.for_target(target, |make| {
                let rules: Vec<(usize, Rc<Rule>, String)> =
                    rules.into_iter().map(|(index, stem)| (index, make.rules[index].clone(), stem)).collect();
                let (with_recipe, bare): (Vec<_>, Vec<_>) =
                    rules.iter().partition(|(_, rule, _)| !rule.recipe.is_empty());
                let prerequisites: Vec<String> =
                    with_recipe.iter().chain(&bare).flat_map(|(_, rule, stem)| with_stem(rule, stem)).collect();
                for prerequisite in &prerequisites {
                    make.make(prerequisite, plan);
                }
                let last_word = with_recipe.iter().rposition(|(_, rule, _)| !rule.double_colon && !rule.in_doubt);
                for (index, rule, stem) in &with_recipe[last_word.unwrap_or(0)..] {
                    let uses = plan.uses.entry(*index).or_default();
                    *uses += 1;
                    let any = mark::UNKNOWN.to_string();
                    if *uses <= MAX_USES {
                        plan.commands.extend(make.recipe(rule, target, stem, &prerequisites));
                    } else if *uses == MAX_USES + 1 {
                        plan.commands.extend(make.recipe(rule, &any, &any, std::slice::from_ref(&any)));
                    }
                }
            });
        });
        plan.chain.truncate(outer_chain);
    }

    /// The rules that apply to a target, each with its stem.
    fn rules_for(&mut self, target: &str, plan: &Plan) -> Vec<(usize, String)> {
        self.spend(plan.with_patterns.len());
        let explicit = plan.by_target.get(target).into_iter().flatten().map(|&index| {
            let pattern = self.rules[index].stem_pattern.as_ref();
            (index, pattern.and_then(|pattern| stem(pattern, target)).unwrap_or_default().to_owned())
        });
        let mut rules: Vec<(usize, String)> = explicit.collect();
        let is_phony = |&index: &usize| self.rules[index].prerequisites.iter().any(|phony| phony == target);
        let has_recipe = |index: usize| !self.rules[index].recipe.is_empty();
        if rules.iter().any(|(index, _)| has_recipe(*index))
            || plan.by_target.get(".PHONY").is_some_and(|all| all.iter().any(is_phony))
        {
            return rules;
        }
        let unused =
            plan.with_patterns.iter().copied().filter(|index| has_recipe(*index) && !plan.chain.contains(index));
        let fitting = unused.filter_map(|index| {
            let patterns = self.rules[index].targets.iter();
            Some((index, patterns.filter_map(|pattern| pattern_stem(pattern, target)).next()?))
        });
        let fallback = || Some((*plan.by_target.get(".DEFAULT")?.last()?, String::new())).filter(|_| rules.is_empty());
        let chosen = fitting.min_by_key(|(_, stem)| stem.len()).or_else(fallback);
        rules.extend(chosen);
        rules
    }

    /// Runs `work` with the target's own variables in force.
    fn for_target<T>(&mut self, target: &str, work: impl FnOnce(&mut Self) -> T) -> T {
        self.spend(self.target_variables.len());
        let own = self.target_variables.iter().filter(|(pattern, _)| stem(pattern, target).is_some());
        let assignments: Vec<_> = own.map(|(_, assignment)| assignment.clone()).collect();
        self.with_locals(Vec::new(), |make| {
            for assignment in assignments {
                let variable = make.assigned(&assignment);
                make.locals.extend(variable.map(|variable| (assignment.name, variable)));
            }
            work(make)
        })
    }

    fn recipe(&mut self, rule: &Rule, target: &str, stem: &str, prerequisites: &[String]) -> Vec<RecipeCommand> {
        let (first, all) = (prerequisites.first().map_or("", String::as_str), prerequisites.join(" "));
        let mut automatic = Vec::new();
        for (name, value) in [("@", target), ("<", first), ("*", stem), ("^", &all), ("+", &all), ("?", &all)] {
            let folder = if value.ends_with(mark::UNKNOWN) { value } else { path::parent(value).unwrap_or(".") };
            for (suffix, part) in [("", value), ("D", folder), ("F", path::name(value))] {
                automatic.push((format!("{name}{suffix}"), Variable::simple(part)));
            }
        }
        self.with_locals(automatic, |make| {
            let shells = make.for_each_choice(|make| interpreter_language(&make.value("SHELL")));
            let language = if let [Some(language)] = shells[..] { language } else { Language::Bash };
            let options = if language.is_posix() { make.expand("$(SHELL) $(.SHELLFLAGS)") } else { String::new() };
            let joined = make.is_one_shell.then(|| [Word::joined(&rule.recipe, "\n")]);
            let mut commands = Vec::new();
            for line in joined.as_ref().map_or(&rule.recipe[..], |joined| joined) {
                let recurses = line.text().contains("$(MAKE)") || line.text().contains("${MAKE}");
                for Expanded(expanded) in make.for_each_choice(|make| Expanded(make.expand_line(line))) {
                    let mut lines = shell_lines(&expanded);
                    if make.is_one_shell {
                        lines = vec![(Word::joined(lines.iter().map(|(code, _)| code), "\n"), false)];
                    }
                    for (code, forced) in lines {
                        let variables = make.exports(|name| recurses || code.text().contains(name));
                        let code = with_shell_options(code, &options);
                        commands.push(RecipeCommand {
                            variables,
                            always_runs: forced || recurses,
                            ..RecipeCommand::new(code, language)
                        });
                    }
                }
            }
            commands
        })
    }

    fn exports(&mut self, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, String)> {
        let named: Vec<String> = self.exported.iter().filter(|name| is_wanted(name)).cloned().collect();
        named.into_iter().map(|name| (self.value(&name), name)).map(|(value, name)| (name, value)).collect()
    }
}

/// An expanded line, equal to another with the same text.
struct Expanded(Word);

impl PartialEq for Expanded {
    fn eq(&self, other: &Self) -> bool {
        self.0.text() == other.0.text()
    }
}

fn with_stem(rule: &Rule, stem: &str) -> Vec<String> {
    rule.prerequisites.iter().map(|prerequisite| prerequisite.replacen('%', stem, 1)).collect()
}

/// A pattern without a folder is tried on the file name alone.
fn pattern_stem(pattern: &str, target: &str) -> Option<String> {
    let name = if pattern.contains('/') { target } else { path::name(target) };
    let folder = target.strip_suffix(name).unwrap_or_default();
    stem(pattern, name).filter(|stem| !stem.is_empty()).map(|stem| format!("{folder}{stem}"))
}

/// The commands of an expanded line without their `@`, `-` and `+`, each with whether it had a `+`.
fn shell_lines(expanded: &Word) -> Vec<(Word, bool)> {
    let text = expanded.text();
    let ends = text.match_indices('\n').map(|(at, _)| at).filter(|&at| !text[..at].ends_with('\\'));
    let mut start = 0;
    let mut lines = Vec::new();
    for end in ends.chain([text.len()]) {
        let line = &text[std::mem::replace(&mut start, end + 1)..end];
        let is_prefix = |character: char| matches!(character, '@' | '-' | '+' | ' ' | '\t');
        let mut code = line.trim_start_matches(is_prefix);
        // `$(Q)rm` is the usual way to make the `@` optional.
        if let Some(program) = after_unknown(code).filter(|rest| rest.starts_with(char::is_alphabetic)) {
            code = program;
        }
        if !code.is_empty() {
            lines.push((expanded.sub(code), line[..line.len() - code.len()].contains('+')));
        }
    }
    lines
}
