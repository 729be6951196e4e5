//! ast-grep patterns: those of `grammars/embedded/`, which say what code does, and those of rules.

use ast_grep_core::matcher::MatcherExt;
use ast_grep_core::meta_var::MetaVariable;
use ast_grep_core::{Language as _, Pattern};

use super::calls::CallSite;
use super::tree::{self, Syntax, SyntaxNode};
use super::value::Evaluated;
use super::{MAX_WORK, Walk};
use crate::embedded::sieve::Sieve;
use crate::embedded::{Act, Occurrence};
use crate::model::{Call, Effect, Language, Unfinished, Word};
use crate::packs::schema::{CallGrammar, Meaning, Shape};

const LONGEST_PATTERN: usize = 2000;

/// What keeps a pattern from compiling, as the end of a sentence about it.
pub(crate) fn pattern_fault(pattern: &str, language: Language) -> Option<String> {
    match super::load(language.name()).filter(|grammar| !grammar.nodes.is_empty()) {
        Some(grammar) => compile(pattern, &grammar, language).err(),
        None => Some(format!("is for {}, which has no syntax tree here", language.name())),
    }
}

fn compile(pattern: &str, grammar: &CallGrammar, language: Language) -> Result<Pattern, String> {
    if pattern.len() > LONGEST_PATTERN {
        return Err(format!("is longer than {LONGEST_PATTERN} bytes"));
    }
    let invalid = || format!("is not one expression or statement of {}", language.name());
    let syntax = Syntax::of(language);
    let (before, after) = grammar.pattern_frame.as_deref().and_then(|frame| frame.split_once("{}")).unwrap_or_default();
    let code = syntax.pre_process_pattern(pattern.trim());
    let framed = [before, &code, after].concat();
    // This parse is bounded, unlike ast-grep's own, and tells which node is the pattern.
    let tree = tree::parse(&framed, language).map_err(|_| invalid())?;
    let root = tree.root();
    let is_pattern = |node: &SyntaxNode| node.is_named() && node.range() == (before.len()..before.len() + code.len());
    let node = root.dfs().skip(1).filter(is_pattern).last().filter(|_| !root.dfs().any(|node| node.is_error()));
    Pattern::contextual(&framed, &node.ok_or_else(invalid)?.kind(), syntax).map_err(|_| invalid())
}

/// The grammar's patterns that the script may match, each with its meaning.
pub(crate) fn of_grammar<'g>(
    grammar: &'g CallGrammar,
    language: Language,
    sieve: &Sieve,
) -> Vec<(Pattern, &'g Meaning)> {
    let patterns = grammar.calls.iter().flat_map(|meaning| meaning.pattern.iter().map(move |it| (it, meaning)));
    let possible = patterns.filter(|(pattern, _)| sieve.may_match(pattern));
    possible.filter_map(|(pattern, meaning)| Some((compile(pattern, grammar, language).ok()?, meaning))).collect()
}

impl<'t> Walk<'t> {
    /// Does what the first of the grammar's patterns that fits the node means.
    pub(super) fn eval_by_pattern(&mut self, node: &SyntaxNode<'t>) -> Option<Evaluated<'t>> {
        let (found, meaning) =
            self.patterns.iter().find_map(|(pattern, meaning)| Some((pattern.match_node(node.clone())?, *meaning)))?;
        let captures = found.get_env();
        let mut named: Vec<(String, Vec<SyntaxNode<'t>>)> = (captures.get_matched_variables())
            .filter_map(|variable| match variable {
                MetaVariable::Capture(name, _) => Some((name.clone(), vec![captures.get_match(&name)?.clone()])),
                MetaVariable::MultiCapture(name) => Some((name.clone(), captures.get_multiple_matches(&name))),
                _ => None,
            })
            .collect();
        named.sort_by_key(|(_, nodes)| nodes.first().map(|node| node.range().start));
        let values: Vec<Evaluated<'t>> = named.iter().map(|(_, nodes)| self.eval_all(nodes)).collect();
        // The first capture is as a rule the receiver, whose name tells which database it is.
        let subject = values.first().cloned().unwrap_or(Evaluated::Unknown);
        let name = if let Evaluated::Object(object) = &subject { object.name.clone() } else { "<unknown>".to_owned() };
        let arguments = named.into_iter().zip(values).map(|((name, _), value)| Evaluated::Pair(name, Box::new(value)));
        let call = CallSite::of(&name, subject, arguments.collect(), node);
        self.perform(meaning, &call);
        Some(self.result(meaning, &call))
    }

    /// Reports each match of a rule's pattern, except in a function that the walk never entered.
    pub(super) fn report_matches(&mut self, pattern: &str, root: &SyntaxNode<'t>) {
        let language = self.script.language;
        let places: Vec<Word> = match compile(pattern, self.grammar, language) {
            Ok(compiled) => self.reached_matches(&compiled, root),
            // All its words are in the script, and a rule that cannot be tested must not be silently off.
            Err(_) => vec![self.script.code.clone()],
        };
        for code in places {
            let effect = Effect::Call(Call { name: pattern.to_owned() });
            self.reading.steps.push(Occurrence::new(code.with_text(pattern), "pattern", Act::Effect(effect)));
        }
    }

    fn reached_matches(&mut self, pattern: &Pattern, root: &SyntaxNode<'t>) -> Vec<Word> {
        let (mut matches, mut unvisited) = (Vec::new(), vec![root.clone()]);
        while let Some(node) = unvisited.pop() {
            self.work += 1;
            if self.work > MAX_WORK {
                self.reading
                    .unfinished
                    .get_or_insert(Unfinished::Limit { limit: MAX_WORK, what: "steps to read a script" });
                break;
            }
            matches.extend(pattern.match_node(node.clone()).map(|_| self.word(&node)));
            if !matches!(self.shape(&node), Some((Shape::Function, _))) || self.idle.contains_key(&node.node_id()) {
                unvisited.extend(node.named_children());
            }
        }
        matches.reverse();
        matches
    }
}
