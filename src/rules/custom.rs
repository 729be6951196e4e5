//! The user's regex rules, against what really runs: each segment, and each pipeline.

mod mentions;
mod wording;

use std::ops::Range;
use std::time::{Duration, Instant};

use aho_corasick::{AhoCorasick, AhoCorasickKind};

pub use wording::{own_word_count, resolved_words, written_words};

use crate::model::{Finding, Role, Trace, Unfinished};
use crate::packs::custom::{BACKTRACK_LIMIT, Exhausted, RegexPack, RegexRule};
use wording::{Subject, Wording};

/// One automaton over the literals that the packs' keywords and regexes need.
struct Gate<'a> {
    automaton: AhoCorasick,
    packs: Vec<GatedPack<'a>>,
}

/// Each range holds the automaton's ids for literals of which one must occur, if there are any.
struct GatedPack<'a> {
    pack: &'a RegexPack,
    keywords: Range<usize>,
    rules: Vec<Range<usize>>,
}

struct Search<'a> {
    trace: &'a Trace,
    findings: &'a mut Vec<Finding>,
    started: Instant,
    time: Duration,
    /// The first limit that was reached.
    unfinished: Option<Unfinished>,
}

/// Adds the findings, and gives the limit that kept some regex from an answer.
pub fn judge(trace: &Trace, packs: &[&RegexPack], time: Duration, findings: &mut Vec<Finding>) -> Option<Unfinished> {
    if packs.is_empty() {
        return None;
    }
    let mut search = Search { trace, findings, started: Instant::now(), time, unfinished: None };
    let Some(gate) = Gate::new(packs) else { return Some(Unfinished::Crash) };
    for subject in wording::subjects(trace) {
        if search.is_out_of_time() {
            break;
        }
        let present = gate.literals_in(&subject);
        let occurs = |ids: &Range<usize>| ids.is_empty() || present[ids.clone()].contains(&true);
        for GatedPack { pack, rules, .. } in gate.packs.iter().filter(|gated| occurs(&gated.keywords)) {
            for (rule, _) in pack.rules.iter().zip(rules).filter(|(_, literals)| occurs(literals)) {
                search.try_rule(pack, rule, &subject);
            }
        }
    }
    search.unfinished
}

impl<'a> Gate<'a> {
    fn new(packs: &[&'a RegexPack]) -> Option<Self> {
        let mut literals: Vec<&str> = Vec::new();
        let mut add = |more: &'a [String]| {
            literals.extend(more.iter().map(String::as_str));
            literals.len() - more.len()..literals.len()
        };
        let gated = |&pack: &&'a RegexPack| GatedPack {
            pack,
            keywords: add(&pack.keywords),
            rules: pack.rules.iter().map(|rule| add(rule.pattern.literals())).collect(),
        };
        let packs = packs.iter().map(gated).collect();
        // It is built for one command, so the kind that is quickest to build is the fastest.
        let mut builder = AhoCorasick::builder();
        builder.kind(Some(AhoCorasickKind::NoncontiguousNFA)).prefilter(false).ascii_case_insensitive(true);
        Some(Self { automaton: builder.build(literals).ok()?, packs })
    }

    fn literals_in(&self, subject: &Subject) -> Vec<bool> {
        let mut present = vec![false; self.automaton.patterns_len()];
        for found in subject.wordings.iter().flat_map(|wording| self.automaton.find_overlapping_iter(&wording.text)) {
            present[found.pattern()] = true;
        }
        present
    }
}

impl Search<'_> {
    fn try_rule(&mut self, pack: &RegexPack, rule: &RegexRule, subject: &Subject) {
        if !self.matches(pack, rule, subject) || pack.safe.iter().any(|safe| self.matches(pack, safe, subject)) {
            return;
        }
        // What one stage matches by itself has been judged there, and may have been found safe.
        if subject.stages.iter().any(|&stage| self.matches(pack, rule, &Subject::segment(self.trace, stage))) {
            return;
        }
        let finding =
            Finding::new(rule.info.clone(), Some(subject.segment), subject.span, Role::Regex.confidence(), pack.origin);
        let mut of_this_segment = self.findings.iter().rev().take_while(|earlier| earlier.segment == finding.segment);
        if !of_this_segment.any(|earlier| std::sync::Arc::ptr_eq(&earlier.rule, &finding.rule)) {
            self.findings.push(finding);
        }
    }

    fn matches(&mut self, pack: &RegexPack, rule: &RegexRule, subject: &Subject) -> bool {
        subject.wordings.iter().any(|wording| {
            self.matches_outside_mentions(pack, rule, wording).unwrap_or_else(|Exhausted| {
                let what = "backtracking steps in a regex of dcg's config";
                self.unfinished.get_or_insert(Unfinished::Limit { limit: BACKTRACK_LIMIT, what });
                false
            })
        })
    }

    fn matches_outside_mentions(
        &mut self,
        pack: &RegexPack,
        rule: &RegexRule,
        wording: &Wording,
    ) -> Result<bool, Exhausted> {
        let mut from = 0;
        while !self.is_out_of_time()
            && let Some(found) = rule.pattern.find(&wording.text, from)?
        {
            match wording.end_of_mention_at(self.trace, found.start, &pack.keywords) {
                Some(end) => from = end,
                None => return Ok(true),
            }
        }
        Ok(false)
    }

    fn is_out_of_time(&mut self) -> bool {
        let is_over = self.started.elapsed() > self.time;
        if is_over {
            self.unfinished
                .get_or_insert(Unfinished::Limit { limit: self.time.as_millis() as usize, what: "milliseconds" });
        }
        is_over
    }
}
