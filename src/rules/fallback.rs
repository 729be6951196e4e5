//! The regex fallback, for text that would not parse.

use std::collections::BTreeSet;
use std::sync::Arc;

use aho_corasick::AhoCorasick;
use fancy_regex::Regex;

use crate::model::{Finding, Origin, Role, Route, Severity, Word};
use crate::packs::schema::Loss;
use crate::packs::{self, Selection, builtin};

/// How far back from a match its line is read.
const LONGEST_LINE: usize = 512;

/// Committed text is a project's own script. It is well formed, so its messages and comments can be told
/// from its commands, and a tree delete with an unknown target only warns.
pub(crate) fn findings(segment: usize, text: &Word, route: &Route, selection: &Selection) -> Vec<Finding> {
    let committed = route.committed;
    let is_mention = |at: usize| committed && route.language.is_posix() && is_in_message(text.text(), at);
    let patterns = builtin::unparsed_patterns();
    let literals = patterns.iter().map(|(_, _, (literal, _))| literal);
    // No regex is compiled before its literal has been seen.
    let seen: BTreeSet<usize> = match AhoCorasick::builder().ascii_case_insensitive(true).build(literals) {
        Ok(gate) => gate.find_overlapping_iter(text.text()).map(|hit| hit.pattern().as_usize()).collect(),
        Err(_) => (0..patterns.len()).collect(),
    };
    let finding = |index: usize| {
        let (pack, name, (_, regex)) = patterns[index];
        let rule = selection.builtin_rule(pack, name)?;
        let regex = Regex::new(regex).ok()?;
        let found = regex.find_iter(text.text()).map_while(Result::ok).find(|found| !is_mention(found.start()))?;
        let info = Arc::new(packs::describe(pack, &rule));
        let mut finding = Finding::new(
            info,
            Some(segment),
            text.span_of(found.range()),
            Role::Regex.confidence(),
            Origin::LegacyPattern,
        );
        finding.aliases = rule.aliases.iter().map(|alias| packs::alias_id(pack, alias)).collect();
        if committed && rule.matchers.iter().any(|matcher| matcher.destroys.contains(&Loss::Tree)) {
            finding.severity = Severity::Medium;
        }
        Some(finding)
    };
    seen.into_iter().filter_map(finding).collect()
}

/// Whether an offset lies in a comment, or in the midst of a quoted text.
fn is_in_message(script: &str, at: usize) -> bool {
    let line = script[script.ceil_char_boundary(at.saturating_sub(LONGEST_LINE))..at].rsplit('\n').next().unwrap_or("");
    let may_run = line.ends_with(['"', '\'', '`']) || line.ends_with("$(");
    line.trim_start().starts_with('#') || (shlex::split(line).is_none() && !may_run)
}
