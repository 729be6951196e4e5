//! The user's regex rules, against what really runs: each segment, and each pipeline.

mod mentions;
mod nesting;
mod wording;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use wording::{own_word_count, resolved_words, written_words};

use crate::model::{Finding, Role, Trace, Unfinished};
use crate::packs::custom::{BACKTRACK_LIMIT, Exhausted, IndexedRegexPack, RegexPack, RegexRule, RegexSieve};
use wording::{Wording, Wordings};

struct Search<'a> {
    trace: &'a Trace,
    findings: &'a mut Vec<Finding>,
    started: Instant,
    time: Duration,
    /// The first limit that was reached.
    unfinished: Option<Unfinished>,
}

/// Adds the findings, and gives the limit that kept some regex from an answer.
pub(crate) fn judge(
    trace: &Trace,
    packs: &[&IndexedRegexPack],
    time: Duration,
    findings: &mut Vec<Finding>,
) -> Option<Unfinished> {
    if packs.is_empty() {
        return None;
    }
    let mut search = Search { trace, findings, started: Instant::now(), time, unfinished: None };
    for subject in wording::subjects(trace) {
        if search.is_out_of_time() {
            break;
        }
        let sieve = RegexSieve::new(subject.wordings.iter().map(|wording| wording.text.as_str()));
        for pack in packs.iter().filter(|pack| pack.may_match(&sieve)).map(|pack| pack.open()) {
            for rule in pack.rules.iter().filter(|rule| rule.pattern.may_match(&sieve)) {
                search.try_rule(pack, rule, &subject);
            }
        }
    }
    search.unfinished
}

impl Search<'_> {
    fn try_rule(&mut self, pack: &RegexPack, rule: &RegexRule, subject: &Wordings) {
        if !self.matches(pack, rule, subject) || pack.safe.iter().any(|safe| self.matches(pack, safe, subject)) {
            return;
        }
        // What one stage matches by itself has been judged there, and may have been found safe.
        if subject.stages.iter().any(|&stage| self.matches(pack, rule, &Wordings::segment(self.trace, stage))) {
            return;
        }
        let (info, segment) = (&rule.info, Some(subject.segment));
        let mut earlier = self.findings.iter().rev().take_while(|earlier| earlier.segment == segment);
        if !earlier.any(|earlier| earlier.rule.id() == info.id() && earlier.rule.reason == info.reason) {
            let confidence = Role::Regex.confidence();
            self.findings.push(Finding::new(Arc::new(info.clone()), segment, subject.span, confidence, pack.origin));
        }
    }

    fn matches(&mut self, pack: &RegexPack, rule: &RegexRule, subject: &Wordings) -> bool {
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
