//! Make's first pass: assignments, conditions, includes and rules, in the order that they stand.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use makefile_lossless::{self as tree, ConditionalItem, ConditionalKind, MakefileItem, ParseErrorKind};

use super::functions::is_filled;
use super::{Assignment, Make, Rule, Variable};
use crate::formats::runner::Bounded;
use crate::model::{Word, mark};

/// The most possible values that a variable keeps. The last is unknown if there were more.
const MAX_VALUES: usize = 6;

impl Make<'_> {
    /// Reads a makefile, and tells whether there was one.
    pub fn read_file(&mut self, path: &str) -> bool {
        let Some(text) = self.host.read(path) else { return false };
        self.list_file(path);
        self.read(&text);
        true
    }

    /// Sets a variable from the command line, given as `NAME=value` or `NAME:=value`.
    pub fn pin(&mut self, assignment: &str) {
        let Some((name, value)) = assignment.split_once('=') else { return };
        let name = name.trim_end_matches([':', '+', '?']).trim().to_owned();
        self.exported.push(name.clone());
        self.variables.insert(name, Variable { values: vec![value.to_owned()], recursive: true, pinned: true });
    }

    pub(super) fn read_for_review(&mut self, text: &str) {
        self.reviews = true;
        self.list_file("Makefile");
        self.read(&Word::whole(0, text));
    }

    fn list_file(&mut self, path: &str) {
        let (name, operator) = ("MAKEFILE_LIST".to_owned(), "+=".to_owned());
        self.assign(&Assignment { name, operator, value: path.to_owned(), overrides: false });
    }

    pub(crate) fn read(&mut self, text: &Word) {
        if !self.spend(text.text().len()) {
            return;
        }
        // To make, the page breaks of GNU's style are blanks.
        let parsed = tree::Makefile::parse(&without_automake_conditions(text.text()).replace('\x0c', " "));
        // An indented `$(error …)` in a condition is common, and runs no command.
        let mut errors = parsed.errors().iter().filter(|error| error.kind() != ParseErrorKind::RecipeBeforeFirstTarget);
        if let Some(error) = errors.next().filter(|_| self.budget.depth == 0) {
            self.syntax_error = Some(format!("not a valid makefile: {} on line {}", error.message, error.line));
        }
        self.read_items(text, parsed.tree().items().map(ConditionalItem::Item));
    }

    fn read_items(&mut self, text: &Word, items: impl Iterator<Item = ConditionalItem>) {
        self.nested(|make| {
            for item in items {
                make.place = text.span_of(item.text_range().into());
                match item {
                    ConditionalItem::Recipe(recipe) => make.add_recipe_line(text, &recipe),
                    ConditionalItem::Item(item) => make.read_item(text, &item),
                    _ => {}
                }
            }
        });
    }

    fn read_item(&mut self, text: &Word, item: &MakefileItem) {
        match item {
            MakefileItem::Recipe(recipe) => self.add_recipe_line(text, recipe),
            MakefileItem::Rule(rule) => self.read_rule(text, rule),
            MakefileItem::Variable(definition) => {
                if definition.is_export() {
                    self.exported.extend(definition.names());
                }
                if let Some(assignment) = self.assignment(definition) {
                    self.assign(&assignment);
                }
            }
            MakefileItem::Include(include) => {
                for path in self.words(&include.path().unwrap_or_default()) {
                    self.include(&path);
                }
            }
            MakefileItem::Conditional(conditional) => self.read_branches(text, conditional),
            MakefileItem::ForLoop(body) => self.read_items(text, body.body_items()),
            MakefileItem::ExpressionStatement(statement) => drop(self.expand(&statement.expression())),
            _ => {}
        }
    }

    fn include(&mut self, path: &str) {
        if !self.included.contains(path) && mark::is_known(path) {
            self.included.insert(path.to_owned());
            self.read_file(path);
            self.included.remove(path);
        }
    }

    fn read_branches(&mut self, text: &Word, conditional: &tree::Conditional) {
        let outer = self.in_doubt;
        for branch in conditional.branches() {
            let holds = self.testing(true, |make| make.holds(&branch));
            // Under review, any variable may be set on the command line.
            if holds == Some(false) && !self.reviews {
                continue;
            }
            self.in_doubt |= holds != Some(true);
            self.read_items(text, branch.items());
            if holds == Some(true) && !self.reviews {
                break;
            }
            self.in_doubt = true;
        }
        self.in_doubt = outer;
    }

    fn holds(&mut self, branch: &tree::ConditionalBranch) -> Option<bool> {
        let Some(kind) = branch.conditional_kind() else { return Some(true) };
        let answers = self.for_each_choice(|make| match kind {
            ConditionalKind::Ifeq | ConditionalKind::Ifneq => {
                let (left, right) = branch.ifeq_args()?;
                let (left, right) = (make.expand(&left), make.expand(&right));
                (mark::is_known(&left) && mark::is_known(&right)).then(|| left.trim() == right.trim())
            }
            ConditionalKind::Ifdef | ConditionalKind::Ifndef => {
                let name = make.expand(&branch.condition()?);
                is_filled(&make.value(name.trim()))
            }
            _ => None,
        });
        let negated = matches!(kind, ConditionalKind::Ifneq | ConditionalKind::Ifndef);
        if let [Some(answer)] = answers[..] { Some(answer != negated) } else { None }
    }

    fn read_rule(&mut self, text: &Word, rule: &tree::Rule) {
        let targets = self.words(&rule.targets().collect::<Vec<_>>().join(" "));
        if let Some(definition) = rule.scoped_assignment() {
            if definition.is_export() {
                self.exported.extend(definition.names());
            }
            if let Some(assignment) = self.assignment(&definition) {
                self.target_variables.extend(targets.into_iter().map(|target| (target, assignment.clone())));
            }
            return;
        }
        let written: Vec<String> = rule.prerequisites().chain(rule.order_only_prerequisites()).collect();
        let prerequisites = self.words(&written.join(" "));
        let stem_pattern = rule.static_pattern().map(|pattern| self.expand(&pattern));
        let (double_colon, in_doubt) = (rule.is_double_colon(), self.in_doubt);
        self.is_one_shell |= targets == [".ONESHELL"];
        self.rules.push(Rc::new(Rule {
            targets,
            stem_pattern,
            prerequisites,
            recipe: Vec::new(),
            double_colon,
            in_doubt,
        }));
        self.read_items(text, rule.body_items());
    }

    fn add_recipe_line(&mut self, text: &Word, recipe: &tree::Recipe) {
        let lines: Vec<Word> = recipe.line_ranges().map(|range| text.slice(Range::from(range))).collect();
        if let Some(rule) = self.rules.last_mut() {
            Rc::make_mut(rule).recipe.push(Word::joined(&lines, "\n"));
        }
    }

    fn assignment(&mut self, definition: &tree::VariableDefinition) -> Option<Assignment> {
        let operator = definition.assignment_operator().or_else(|| definition.is_define().then(|| "=".to_owned()))?;
        let value = definition.value_for(tree::MakefileVariant::GNUMake).unwrap_or_default();
        Some(Assignment {
            name: self.expand(&definition.name()?),
            operator,
            value,
            overrides: definition.is_override(),
        })
    }

    fn assign(&mut self, assignment: &Assignment) {
        if let Some(variable) = self.assigned(assignment) {
            self.variables.insert(assignment.name.clone(), variable);
        }
    }

    /// The variable after an assignment, unless that leaves it as it is.
    pub(super) fn assigned(&mut self, assignment: &Assignment) -> Option<Variable> {
        let Assignment { name, operator, value, overrides } = assignment;
        let old = self.variable(name);
        if old.as_ref().is_some_and(|old| old.pinned && !overrides) {
            return None;
        }
        let recursive = match operator.as_str() {
            "?=" if old.is_some() => return None,
            "+=" => old.as_ref().is_none_or(|old| old.recursive),
            other => matches!(other, "=" | "?="),
        };
        let mut values = match operator.as_str() {
            "!=" => vec![self.shell(value)],
            _ if recursive => vec![value.clone()],
            _ => self.for_each_choice(|make| make.expand(value)),
        };
        match old {
            Some(old) if operator == "+=" => {
                let nth = |values: &[String], index: usize| values[index.min(values.len() - 1)].clone();
                let joined = |index| format!("{} {}", nth(&old.values, index), nth(&values, index)).trim().to_owned();
                values = (0..old.values.len().max(values.len())).map(joined).collect();
            }
            Some(old) if self.in_doubt => {
                let kept = old.values.iter().map(|value| escaped_unless(old.recursive, value));
                let mut all: Vec<String> = kept.collect();
                for value in values.iter().map(|value| escaped_unless(recursive, value)) {
                    if !all.contains(&value) {
                        all.push(value);
                    }
                }
                if all.len() > MAX_VALUES {
                    all.splice(MAX_VALUES - 1.., [mark::UNKNOWN.to_string()]);
                }
                return Some(Variable { values: all, recursive: true, pinned: false });
            }
            _ => {}
        }
        Some(Variable { values, recursive, pinned: *overrides })
    }
}

/// A value that gives the same text when it is expanded at each use.
fn escaped_unless(recursive: bool, value: &str) -> String {
    if recursive { value.to_owned() } else { value.replace('$', "$$") }
}

/// Automake's `if NAME`, which make does not know, as a comment, with its `else` and `endif`. No offset moves.
fn without_automake_conditions(text: &str) -> Cow<'_, str> {
    if !text.contains("\nif ") {
        return text.into();
    }
    let (mut plain, mut open, mut in_define) = (String::with_capacity(text.len()), Vec::new(), false);
    for line in text.split_inclusive('\n') {
        let is_automakes = match line.split([' ', '\n']).next().unwrap_or_default() {
            keyword @ ("define" | "endef") => {
                in_define = keyword == "define";
                false
            }
            _ if in_define || plain.ends_with("\\\n") => false,
            keyword @ ("if" | "ifeq" | "ifneq" | "ifdef" | "ifndef") => *open.push_mut(keyword == "if"),
            "else" => open.last() == Some(&true),
            "endif" => open.pop() == Some(true),
            _ => false,
        };
        plain.extend(if is_automakes { ["#", &line[1..]] } else { ["", line] });
    }
    plain.into()
}
