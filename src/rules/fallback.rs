//! The regex fallback, for text that would not parse.

use std::collections::BTreeSet;
use std::sync::Arc;

use aho_corasick::AhoCorasick;
use fancy_regex::Regex;

use crate::model::{Finding, Origin, Role, Severity, Word};
use crate::packs::schema::Loss;
use crate::packs::{self, Selection, builtin};

/// `committed` text is a project's own script, where a tree delete with an unknown target only warns.
pub fn findings(segment: usize, text: &Word, committed: bool, selection: &Selection) -> Vec<Finding> {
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
        let found = Regex::new(regex).ok()?.find(text.text()).ok()??;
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
