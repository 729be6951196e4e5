//! Actions to findings, which carry their resolved targets.

pub(crate) mod advice;
mod candidate;
mod command_line;
pub(crate) mod custom;
mod embedded;
mod fallback;
mod git;
mod git_settings;
mod http;
mod lineage;
mod manifests;
mod matching;
pub(crate) mod own_grammars;
mod review;
mod scratch;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use crate::loss::{Facts, GitCall, Losses};
use crate::model::{Effect, Finding, Origin, Severity};
use crate::packs::schema::{Matcher, Pack, Rule};
use crate::packs::{self, RulesOn, Selection, builtin, pattern};
use candidate::Candidate;

struct Judge<'a> {
    facts: Facts<'a>,
    selection: &'a Selection,
    paths: &'a Losses<'a>,
    /// Each rule that has matched, or `None` if it is switched off.
    rules: BTreeMap<(&'static str, &'static str), Option<Rc<Rule>>>,
    /// By segment and rule id. Making one reads all the segment's words, and there may be thousands.
    blanks: RefCell<BTreeMap<(usize, String), Finding>>,
}

pub fn judge(facts: Facts<'_>, paths: &Losses<'_>, selection: &Selection) -> Vec<Finding> {
    let mut judge = Judge { facts, selection, paths, rules: BTreeMap::new(), blanks: RefCell::default() };
    let mut findings: Vec<Finding> = Vec::new();
    for index in 0..facts.trace.actions.len() {
        for finding in judge.action(index) {
            // One segment that deletes several things is one finding for each rule.
            let mut same_segment = findings.iter_mut().rev().take_while(|earlier| earlier.segment == finding.segment);
            match same_segment.find(|earlier| earlier.span == finding.span && earlier.rule.id() == finding.rule.id()) {
                Some(earlier) => {
                    earlier.severity = earlier.severity.max(finding.severity);
                    earlier.actions.extend(finding.actions);
                    earlier.changes.extend(finding.changes);
                }
                None => findings.push(finding),
            }
        }
    }
    scratch::spare(&mut findings, facts.trace, selection);
    review::review(findings, facts, selection)
}

impl<'a> Judge<'a> {
    fn action(&mut self, index: usize) -> Vec<Finding> {
        let action = &self.facts.trace.actions[index];
        let segment = self.facts.segment(action);
        if let Effect::Unparsed(text) = &action.effect {
            return fallback::findings(action.segment, text, &segment.route, self.selection);
        }
        if self.is_on_scratch_database(index) {
            return Vec::new();
        }
        let mut findings = Vec::new();
        for subject in Candidate::of(index, self.facts, self.paths) {
            let mut matched = self.matches(&subject);
            let most_specific = matched.iter().filter(|(rule, _)| !rule.catch_all).map(|(rule, _)| rule.severity).max();
            matched.retain(|(rule, _)| !rule.catch_all || most_specific < Some(rule.severity.min(Severity::High)));
            findings.extend(matched.into_iter().map(|(_, finding)| self.renamed(finding, &subject)));
        }
        findings
    }

    fn matches(&mut self, subject: &Candidate<'a>) -> Vec<(Rc<Rule>, Finding)> {
        let mut matched: Vec<(Rc<Rule>, Finding)> = Vec::new();
        let mut add = |pack: &str, rule: Rc<Rule>, judge: &Self| {
            if !matched.iter().any(|(_, earlier)| earlier.rule.pack == pack && earlier.rule.name == rule.name) {
                let finding = judge.finding(pack, &rule, subject);
                matched.push((rule, finding));
            }
        };
        let first_word = subject.first_word();
        let may_fit = |label: &str| first_word.is_none_or(|word| pattern::matches(label, word));
        for key in subject.keys() {
            for (pack, name, matcher) in builtin::shelf(key).iter().flat_map(|shelf| shelf.matchers(may_fit)) {
                if subject.fits(matcher, self.facts, self.paths)
                    && let Some(rule) = self.enabled_rule(pack, name)
                {
                    add(pack, rule, self);
                }
            }
            let fits = |matcher: &Matcher| subject.fits(matcher, self.facts, self.paths);
            for pack in &self.selection.custom {
                for rule in pack.rules_under(key, subject.first_word(), fits) {
                    if self.selection.runs(pack.open(), rule) {
                        add(&pack.id, Rc::new(rule.clone()), self);
                    }
                }
            }
        }
        // Among equals the first is named: a pack that is always on, then one that the user named, an opt-in one last.
        let rank = |pack: Pack| (pack.activation, self.selection.coverage(&pack) != RulesOn::AllRules);
        matched.sort_by_cached_key(|(_, finding)| builtin::pack_header(&finding.rule.pack).map(rank));
        matched
    }

    fn enabled_rule(&mut self, pack: &'static str, name: &'static str) -> Option<Rc<Rule>> {
        let selection = self.selection;
        self.rules.entry((pack, name)).or_insert_with(|| selection.builtin_rule(pack, name).map(Rc::new)).clone()
    }

    fn finding(&self, pack: &str, rule: &Rule, subject: &Candidate<'_>) -> Finding {
        let (segment, key) = (subject.segment, (subject.action.segment, format!("{pack}:{}", rule.name)));
        let blank = || self.blank(pack, rule, subject);
        let mut finding = if subject.judged.is_some() {
            self.blanks.borrow_mut().entry(key).or_insert_with(blank).clone()
        } else {
            blank()
        };
        finding.actions = vec![subject.index];
        if let Some(judged) = &subject.judged {
            finding.changes.push(judged.change.clone());
            if judged.only_warns {
                finding.severity = finding.severity.min(Severity::Medium);
            }
        } else if let Some((stake, git)) = rule.stake.zip(subject.invocation(self.facts)) {
            finding.changes = GitCall::new(git, segment, self.facts).changes(stake);
        }
        finding
    }

    /// A finding without its targets.
    fn blank(&self, pack: &str, rule: &Rule, subject: &Candidate<'_>) -> Finding {
        let segment = subject.segment;
        let origin = if pack.starts_with("heredoc.") { Origin::HeredocAst } else { Origin::Pack };
        let info = Arc::new(packs::describe(pack, rule));
        let mut finding =
            Finding::new(info, Some(subject.action.segment), subject.span(), segment.confidence(), origin);
        let partial = rule
            .partial_aliases
            .iter()
            .filter(|(_, matchers)| matchers.iter().any(|matcher| subject.fits(matcher, self.facts, self.paths)));
        finding.aliases =
            partial.map(|(alias, _)| alias).chain(&rule.aliases).map(|alias| packs::alias_id(pack, alias)).collect();
        finding
    }
}
