//! Counts of records, for a period and for the one before it.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use jiff::Timestamp;
use serde::Serialize;

use super::super::percent;
use crate::model::text::counted;
use crate::store::history::{Database, Disposition, Filter, HistoryRecord, stamp};
use crate::store::{self, days_before};

/// A rule is noisy once people have overridden this many of its hits, and this share of them.
const NOISY_OVERRIDES: usize = 3;
const NOISY_PERCENT: f64 = 30.0;
const USUAL_DAYS: u64 = 30;
const DAY_MINUTES: usize = 24 * 60;

pub(crate) struct Period {
    pub start: Timestamp,
    pub end: Timestamp,
    pub current: Tally,
    pub previous: Tally,
    /// Whether it lasts until now.
    is_open: bool,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub all: Counts,
    pub agents: BTreeMap<String, Counts>,
    pub packs: BTreeMap<String, Counts>,
    pub folders: BTreeMap<String, Counts>,
    pub sessions: BTreeMap<String, Counts>,
    pub rules: BTreeMap<String, RuleTally>,
    pub durations_us: Vec<i64>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Counts {
    pub allow: usize,
    pub deny: usize,
    pub warn: usize,
    pub bypass: usize,
}

#[derive(Default)]
pub(crate) struct RuleTally {
    pub hits: usize,
    pub overrides: usize,
    pub first_seen: String,
    pub last_seen: String,
    /// The hashes of the distinct commands.
    pub commands: HashSet<u64>,
}

impl Period {
    /// Without a time in the filter, the last 30 days.
    pub(crate) fn read(database: &Database, filter: Filter) -> store::Result<Self> {
        let end = filter.until.unwrap_or_else(Timestamp::now);
        let start = filter.since.unwrap_or_else(|| days_before(end, USUAL_DAYS));
        let earlier = start.checked_sub(end.duration_since(start).abs()).unwrap_or_default().max(Timestamp::UNIX_EPOCH);
        let (mut current, mut previous, boundary) = (Tally::default(), Tally::default(), stamp(start));
        let is_open = filter.until.is_none();
        for record in database.records(&database.find(&Filter { since: Some(earlier), ..filter })?) {
            let record = record?;
            if record.timestamp >= boundary { &mut current } else { &mut previous }.add(&record);
        }
        Ok(Self { start, end, current, previous, is_open })
    }

    /// Rounded up.
    pub(crate) fn days(&self) -> usize {
        self.minutes().div_ceil(DAY_MINUTES)
    }

    pub(crate) fn title(&self) -> String {
        if self.is_open && self.days() > 0 && self.minutes().is_multiple_of(DAY_MINUTES) {
            return format!("The last {}", counted(self.days(), "day"));
        }
        format!("From {:.0} to {:.0}", self.start, self.end)
    }

    fn minutes(&self) -> usize {
        self.end.duration_since(self.start).as_mins().try_into().unwrap_or(0)
    }

    pub(crate) fn previous_hits(&self, rule: &str) -> usize {
        self.previous.hits(rule)
    }

    /// 0 for a rule that had no hits before.
    pub(crate) fn change_percent(&self, rule: &str) -> f64 {
        let (before, now) = (self.previous.hits(rule), self.current.hits(rule));
        let change = percent(now.abs_diff(before), before);
        if now < before { -change } else { change }
    }

    pub(crate) fn trend(&self, rule: &str) -> &'static str {
        match self.current.hits(rule).cmp(&self.previous.hits(rule)) {
            Ordering::Greater => "increasing",
            Ordering::Equal => "stable",
            Ordering::Less => "decreasing",
        }
    }
}

impl Tally {
    fn add(&mut self, record: &HistoryRecord) {
        self.all.add(record.outcome);
        self.agents.entry(record.agent_type.clone()).or_default().add(record.outcome);
        self.folders.entry(record.working_dir.clone()).or_default().add(record.outcome);
        self.sessions
            .entry(record.session_id.clone().unwrap_or_else(|| "unknown".into()))
            .or_default()
            .add(record.outcome);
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

    pub(crate) fn rules_by_hits(&self) -> Vec<(&String, &RuleTally)> {
        let mut rules: Vec<_> = self.rules.iter().collect();
        rules.sort_by_key(|(_, tally)| Reverse(tally.hits));
        rules
    }
}

impl Counts {
    fn add(&mut self, outcome: Disposition) {
        *match outcome {
            Disposition::Allow => &mut self.allow,
            Disposition::Deny => &mut self.deny,
            Disposition::Warn => &mut self.warn,
            Disposition::Bypass => &mut self.bypass,
        } += 1;
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        self.allow += other.allow;
        self.deny += other.deny;
        self.warn += other.warn;
        self.bypass += other.bypass;
    }

    pub(crate) fn total(&self) -> usize {
        self.allow + self.deny + self.warn + self.bypass
    }
}

impl RuleTally {
    pub(crate) fn is_noisy(&self) -> bool {
        self.overrides >= NOISY_OVERRIDES && percent(self.overrides, self.hits) >= NOISY_PERCENT
    }
}
