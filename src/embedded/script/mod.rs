//! One walk over a script's tree, in the order that it would run. The walk knows shapes, such as
//! "call" and "loop"; `grammars/embedded/` says which nodes have them and what each call means.

mod bindings;
mod calls;
mod control;
mod deeds;
mod expressions;
mod listing;
mod names;
mod patterns;
mod results;
mod tree;
mod value;

use std::collections::{BTreeMap, BTreeSet};

use ast_grep_core::Pattern;

use super::sieve::{self, Sieve};
use super::{Act, EmbeddedCode, Occurrence, Reading};
use crate::model::{Effect, Span, Unfinished, Word};
use crate::packs::builtin;
use crate::packs::schema::{CallGrammar, Meaning, Shape, ShelfKey};
use bindings::Bindings;
pub(crate) use patterns::pattern_fault;
use tree::SyntaxNode;
use value::Evaluated;

const MAX_DEPTH: usize = 250;
const MAX_WORK: usize = 400_000;
/// How many nodes of a script cost as much as one step in a shell.
const WORK_PER_STEP: usize = 8;
/// Once a function or loop has taken this much work and done nothing, it is not walked again.
const IDLE_WORK: usize = 2000;
/// The working directory is kept among the variables, so that branches merge it too.
const FOLDER: &str = "<folder>";

struct Walk<'t> {
    script: &'t EmbeddedCode<'t>,
    grammar: &'t CallGrammar,
    shapes: BTreeMap<&'t str, (Shape, &'t str)>,
    /// The patterns of rules that match a call by its name alone.
    wanted: &'t [String],
    /// The grammar's ast-grep patterns that got through the sieve.
    patterns: Vec<(Pattern, &'t Meaning)>,
    scope: Bindings<'t>,
    /// Modules whose names may be used bare.
    included: Vec<String>,
    /// Functions that something other than the script may call.
    pending: Vec<SyntaxNode<'t>>,
    /// For each function that has run, the work that it has taken without doing anything.
    idle: BTreeMap<usize, usize>,
    /// The functions that are running, each with what it has returned so far.
    frames: Vec<(usize, Vec<Evaluated<'t>>)>,
    /// Tables that the script has created.
    tables: BTreeSet<String>,
    /// Inside a loop a condition may come out otherwise next time, so no branch is ruled out.
    loops: usize,
    depth: usize,
    work: usize,
    reading: Reading,
}

/// A node with its shape's parts.
struct Parts<'t> {
    node: SyntaxNode<'t>,
    notation: &'t str,
}

pub(crate) fn read(script: &EmbeddedCode) -> Reading {
    let deeds = builtin::deeds(script.language.name());
    let (calls, patterns) = wanted_by_rules(script);
    let sieve = {
        let names = deeds.iter().map(|(names, ..)| *names).chain(calls.iter().map(String::as_str));
        let codes =
            deeds.iter().flat_map(|(_, patterns, _)| patterns).copied().chain(patterns.iter().map(String::as_str));
        let needs = deeds.iter().flat_map(|(.., needs)| needs).copied();
        let keys = names.flat_map(sieve::keys_of_names).chain(codes.map(sieve::key_of_pattern));
        Sieve::new(script.code.text(), keys.chain(needs))
    };
    let calls: Vec<String> = calls.iter().filter(|names| sieve.may_call(names)).cloned().collect();
    let patterns: Vec<&String> = patterns.iter().filter(|pattern| sieve.may_match(pattern)).collect();
    let may_do = |(names, patterns, needs): &(&str, Vec<&str>, Vec<&str>)| {
        (needs.is_empty() || needs.iter().any(|needed| sieve.holds(needed)))
            && (sieve.may_call(names) || patterns.iter().any(|pattern| sieve.may_match(pattern)))
    };
    if calls.is_empty() && patterns.is_empty() && !deeds.iter().any(may_do) {
        return Reading::default();
    }
    let Some(grammar) = load(script.language.name()) else { return Reading::default() };
    match tree::parse(script.code.text(), script.language) {
        Ok(tree) => Walk::new(script, &grammar, &calls, &sieve).run(&tree.root(), &patterns),
        Err(limit) => Reading { steps: vec![unparsed(script.code.clone())], work: 0, unfinished: Some(limit) },
    }
}

fn load(name: &str) -> Option<CallGrammar> {
    let own = builtin::calls(name)?;
    let Some(mut grammar) = own.extends.as_deref().and_then(load) else { return Some(own) };
    grammar.values.splice(..0, own.values);
    grammar.calls.splice(..0, own.calls);
    for (shape, kinds) in own.nodes {
        grammar.nodes.entry(shape).or_default().extend(kinds);
    }
    Some(grammar)
}

/// The callees and the ast-grep patterns that rules ask about.
fn wanted_by_rules(script: &EmbeddedCode) -> (Vec<String>, BTreeSet<String>) {
    let custom = script.custom_patterns.iter().filter(|(language, _)| *language == script.language);
    let mut patterns: BTreeSet<String> = custom.map(|(_, pattern)| pattern.clone()).collect();
    let mut calls = script.custom_calls.to_vec();
    // A rule for any callee is about a program that the grammar names, and needs no search.
    for (.., matcher) in builtin::shelf(ShelfKey::Call).iter().flat_map(|shelf| shelf.matchers(|label| label != "*")) {
        if matcher.program.is_empty() && (matcher.language.is_empty() || matcher.language.contains(&script.language)) {
            calls.extend_from_slice(&matcher.call);
            patterns.extend(matcher.pattern.iter().cloned());
        }
    }
    (calls, patterns)
}

fn unparsed(code: Word) -> Occurrence {
    Occurrence::new(code.clone(), "", Act::Effect(Effect::Unparsed(code)))
}

impl<'t> Walk<'t> {
    fn new(script: &'t EmbeddedCode<'t>, grammar: &'t CallGrammar, wanted: &'t [String], sieve: &Sieve) -> Self {
        let mut shapes = BTreeMap::new();
        for (shape, entries) in &grammar.nodes {
            for (kinds, parts) in entries {
                shapes.extend(kinds.split(' ').map(|kind| (kind, (*shape, parts.as_str()))));
            }
        }
        Self {
            script,
            grammar,
            shapes,
            wanted,
            patterns: patterns::of_grammar(grammar, script.language, sieve),
            scope: Bindings::default(),
            included: Vec::new(),
            pending: Vec::new(),
            idle: BTreeMap::new(),
            frames: Vec::new(),
            tables: BTreeSet::new(),
            loops: 0,
            depth: 0,
            work: 0,
            reading: Reading::default(),
        }
    }

    fn run(mut self, root: &SyntaxNode<'t>, rules_patterns: &[&String]) -> Reading {
        let folders = self.script.folders.iter().map(|folder| self.script.code.with_text(folder));
        self.scope.set(FOLDER, Evaluated::any_text(folders.collect()));
        // Most languages let a function be called above its definition.
        for child in root.named_children() {
            if let Some((Shape::Function, parts)) = self.shape(&child) {
                self.function(&parts, false);
            }
        }
        self.eval(root);
        self.run_pending();
        rules_patterns.iter().for_each(|pattern| self.report_matches(pattern, root));
        Reading { work: self.work / WORK_PER_STEP, ..self.reading }
    }

    fn shape(&self, node: &SyntaxNode<'t>) -> Option<(Shape, Parts<'t>)> {
        let &(shape, notation) = self.shapes.get(&*node.kind())?;
        Some((shape, Parts { node: node.clone(), notation }))
    }

    fn eval(&mut self, node: &SyntaxNode<'t>) -> Evaluated<'t> {
        self.deeper(|walk| match walk.shape(node) {
            Some((shape, parts)) => walk.eval_by_pattern(node).unwrap_or_else(|| walk.eval_shape(shape, &parts)),
            None => {
                if node.is_error() {
                    walk.reading.steps.push(unparsed(walk.word(node)));
                }
                walk.eval_all(&tree::select(node, "*"));
                Evaluated::Unknown
            }
        })
    }

    /// Counts one level of recursion and one unit of work, unless a limit has been passed.
    fn deeper(&mut self, walk_on: impl FnOnce(&mut Self) -> Evaluated<'t>) -> Evaluated<'t> {
        let limits = [
            (self.depth, MAX_DEPTH, "levels of nesting in a script"),
            (self.work, MAX_WORK, "steps to read a script"),
            (self.reading.steps.len(), super::MAX_STEPS, "actions in a script"),
        ];
        if let Some(&(_, limit, what)) = limits.iter().find(|(count, limit, _)| count > limit) {
            self.reading.unfinished.get_or_insert(Unfinished::Limit { limit, what });
            return Evaluated::Unknown;
        }
        self.depth += 1;
        let value = walk_on(self);
        self.depth -= 1;
        self.work += 1 + value.weight() / 8;
        value
    }

    /// The value of the last node.
    fn eval_all(&mut self, nodes: &[SyntaxNode<'t>]) -> Evaluated<'t> {
        nodes.iter().fold(Evaluated::Nothing, |_, node| self.eval(node))
    }

    fn eval_part(&mut self, parts: &Parts<'t>, position: usize) -> Evaluated<'t> {
        self.eval_all(&parts.all(position))
    }

    fn eval_shape(&mut self, shape: Shape, parts: &Parts<'t>) -> Evaluated<'t> {
        let node = &parts.node;
        match shape {
            Shape::Ignored => Evaluated::Unknown,
            Shape::Same => self.eval_part(parts, 0),
            Shape::Name | Shape::Variable => self.read_name(node),
            Shape::Symbol => Evaluated::Text(self.script.code.sub(self.text(node).trim_start_matches(':'))),
            Shape::Number => Evaluated::Number(self.word(node)),
            Shape::Truth => Evaluated::Truth(self.text(node).eq_ignore_ascii_case("true")),
            Shape::Nothing => Evaluated::Nothing,
            Shape::Text => self.pieces(parts),
            Shape::Content => self.content(node),
            Shape::Escape => Evaluated::Text(self.word(node).with_text(&super::escape_value(self.text(node)))),
            Shape::Words => results::split(&self.pieces(parts), None, self.span(node)),
            Shape::Backticks => {
                let command = self.pieces(parts);
                self.invoke(&Evaluated::named("<backticks>"), vec![command], node)
            }
            Shape::Heredoc => self.heredoc(parts),
            Shape::List => Evaluated::List(self.items(&parts.all(0))),
            Shape::Items => Evaluated::Spread(self.items(&parts.all(0))),
            Shape::Spread => Evaluated::Spread(self.eval_part(parts, 0).items()),
            Shape::Pair => self.pair(parts),
            Shape::Shorthand => Evaluated::Pair(self.text(node).to_owned(), Box::new(self.read_name(node))),
            Shape::Member => {
                let object = self.eval_part(parts, 0);
                self.member(&object, self.part_text(parts, 1), node)
            }
            Shape::Index => self.index(parts),
            Shape::Call => self.call(parts),
            Shape::Method => self.method(parts),
            Shape::Binary => self.binary(parts),
            Shape::Unary => self.unary(parts),
            Shape::Assign | Shape::Default => self.assign(parts),
            Shape::Import => self.import(parts, ""),
            Shape::Function => self.function(parts, false),
            Shape::Decorated => self.decorated(parts),
            Shape::Class => self.class(parts),
            Shape::Return => self.leave(parts),
            Shape::For => self.each(parts),
            Shape::If | Shape::Unless => self.choose(parts, shape == Shape::Unless, &[]),
            Shape::Maybe => self.maybe(|walk| walk.eval_all(&tree::select(node, "*"))),
        }
    }

    fn text(&self, node: &SyntaxNode) -> &'t str {
        self.script.code.text().get(node.range()).unwrap_or_default()
    }

    /// The source text of a part, or the literal that the notation gives as `=text`.
    fn part_text(&self, parts: &Parts<'t>, position: usize) -> &'t str {
        let literal = parts.notation(position).strip_prefix('=');
        literal.or_else(|| parts.one(position).map(|node| self.text(&node))).unwrap_or_default()
    }

    fn word(&self, node: &SyntaxNode) -> Word {
        self.script.code.slice(node.range())
    }

    fn span(&self, node: &SyntaxNode) -> Span {
        self.script.code.span_of(node.range())
    }
}

impl<'t> Parts<'t> {
    fn notation(&self, position: usize) -> &'t str {
        self.notation.split(' ').nth(position).unwrap_or("-")
    }

    fn all(&self, position: usize) -> Vec<SyntaxNode<'t>> {
        tree::select(&self.node, self.notation(position))
    }

    fn one(&self, position: usize) -> Option<SyntaxNode<'t>> {
        self.all(position).into_iter().next()
    }
}
