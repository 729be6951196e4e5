//! Counts of records, for a period and for the one before it.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use jiff::Timestamp;
use serde::Serialize;

use super::super::percent;
use crate::store::history::{Database, Filter, Outcome, Record, stamp};
use crate::store::{self, days_before};

/// A rule is noisy once people have overridden this many of its hits, and this share of them.
const NOISY_OVERRIDES: usize = 3;
const NOISY_PERCENT: f64 = 30.0;

pub struct Period {
    pub days: u64,
    pub start: Timestamp,
    pub end: Timestamp,
    pub current: Tally,
    pub previous: Tally,
    /// The stamps at which the current and the previous period start.
    bounds: (String, String),
}

#[derive(Default)]
pub struct Tally {
    pub all: Counts,
    pub agents: BTreeMap<String, Counts>,
    pub packs: BTreeMap<String, Counts>,
    pub rules: BTreeMap<String, RuleTally>,
    pub durations_us: Vec<i64>,
}

#[derive(Default, Serialize)]
pub struct Counts {
    pub allow: usize,
    pub deny: usize,
    pub warn: usize,
    pub bypass: usize,
}

#[derive(Default)]
pub struct RuleTally {
    pub hits: usize,
    pub overrides: usize,
    pub first_seen: String,
    pub last_seen: String,
    /// The hashes of the distinct commands.
    pub commands: HashSet<u64>,
}

impl Period {
    pub fn new(end: Timestamp, days: u64) -> Self {
        let start = days_before(end, days);
        let bounds = (stamp(start), stamp(days_before(start, days)));
        Self { days, start, end, current: Tally::default(), previous: Tally::default(), bounds }
    }

    pub fn read(&mut self, database: &Database, agent: Option<String>) -> store::Result<()> {
        let ids =
            database.find(&Filter { since: Some(days_before(self.start, self.days)), agent, ..Filter::default() })?;
        database.records(&ids).try_for_each(|record| record.map(|record| self.add(&record)))
    }

    pub fn add(&mut self, record: &Record) {
        if record.timestamp >= self.bounds.0 {
            self.current.add(record);
        } else if record.timestamp >= self.bounds.1 {
            self.previous.add(record);
        }
    }

    pub fn previous_hits(&self, rule: &str) -> usize {
        self.previous.hits(rule)
    }

    /// 0 for a rule that had no hits before.
    pub fn change_percent(&self, rule: &str) -> f64 {
        let (before, now) = (self.previous.hits(rule), self.current.hits(rule));
        let change = percent(now.abs_diff(before), before);
        if now < before { -change } else { change }
    }

    pub fn trend(&self, rule: &str) -> &'static str {
        match self.current.hits(rule).cmp(&self.previous.hits(rule)) {
            Ordering::Greater => "increasing",
            Ordering::Equal => "stable",
            Ordering::Less => "decreasing",
        }
    }
}

impl Tally {
    fn add(&mut self, record: &Record) {
        self.all.add(record.outcome);
        self.agents.entry(record.agent_type.clone()).or_default().add(record.outcome);
        self.durations_us.push(record.eval_duration_us);
        let (Some(pack), Some(rule)) = (&record.pack_id, &record.rule_id) else { return };
        self.packs.entry(pack.clone()).or_default().add(record.outcome);
        let tally = self.rules.entry(rule.clone()).or_default();
        if tally.hits == 0 || record.timestamp < tally.first_seen {
            tally.first_seen.clone_from(&record.timestamp);
        }
        if record.timestamp > tally.last_seen {
            tally.last_seen.clone_from(&record.timestamp);
        }
        tally.hits += 1;
        tally.overrides += usize::from(record.is_overridden());
        tally.commands.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&record.command));
    }

    fn hits(&self, rule: &str) -> usize {
        self.rules.get(rule).map_or(0, |tally| tally.hits)
    }

    pub fn packs_by_blocks(&self) -> Vec<(&String, &Counts)> {
        let mut packs: Vec<_> = self.packs.iter().collect();
        packs.sort_by_key(|(_, counts)| Reverse((counts.deny, counts.total())));
        packs
    }

    pub fn rules_by_hits(&self) -> Vec<(&String, &RuleTally)> {
        let mut rules: Vec<_> = self.rules.iter().collect();
        rules.sort_by_key(|(_, tally)| Reverse(tally.hits));
        rules
    }
}

impl Counts {
    fn add(&mut self, outcome: Outcome) {
        *match outcome {
            Outcome::Allow => &mut self.allow,
            Outcome::Deny => &mut self.deny,
            Outcome::Warn => &mut self.warn,
            Outcome::Bypass => &mut self.bypass,
        } += 1;
    }

    pub fn total(&self) -> usize {
        self.allow + self.deny + self.warn + self.bypass
    }
}

impl RuleTally {
    pub fn is_noisy(&self) -> bool {
        self.overrides >= NOISY_OVERRIDES && percent(self.overrides, self.hits) >= NOISY_PERCENT
    }
}
