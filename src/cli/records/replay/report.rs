//! What a replay of transcripts found. It grows with the projects and days, and not with the calls.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;
use serde::Serialize;

use super::entry::{Entry, Judged, Outcome, hidden};
use super::input::Reading;
use crate::cli::records::trial::Trial;

pub(crate) struct Report<'a> {
    trial: &'a Trial,
    most_listed: usize,
    totals: Tally,
    agents: BTreeMap<&'static str, Tally>,
    projects: BTreeMap<String, BTreeMap<Date, Tally>>,
    rules: BTreeMap<(Outcome, String), Rule>,
    listed: BTreeMap<Outcome, Newest>,
    changes: Newest,
    /// `None` if no config is proposed.
    changed: Option<usize>,
}

/// By time, and then by the order of reading.
type Newest = BTreeMap<(Timestamp, usize), Entry>;

#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Tally {
    pub calls: usize,
    pub stopped: usize,
    pub saved: usize,
    pub warned: usize,
    pub passed: usize,
    /// How many of the verdicts rest on the files as they are now.
    pub rests_on_files: usize,
}

#[derive(Serialize)]
pub(crate) struct Summary {
    pub totals: Tally,
    pub agents: BTreeMap<&'static str, Tally>,
    /// The most stops first.
    pub projects: Vec<Project>,
    /// Here and below, the newest first.
    pub days: Vec<Day>,
    pub rules: Vec<Rule>,
    pub calls: Vec<Entry>,
    pub changed: Option<usize>,
    pub changes: Vec<Entry>,
    pub input: Reading,
}

#[derive(Serialize)]
pub(crate) struct Project {
    pub project: String,
    pub exists: bool,
    #[serde(flatten)]
    pub tally: Tally,
    pub days: Vec<Day>,
}

#[derive(Serialize)]
pub(crate) struct Day {
    pub date: String,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Serialize)]
pub(crate) struct Rule {
    pub rule_id: String,
    pub outcome: Outcome,
    pub count: usize,
}

impl<'a> Report<'a> {
    pub(crate) fn new(trial: &'a Trial, most_listed: usize) -> Self {
        let (totals, agents, projects, rules, listed, changes, changed) = Default::default();
        Self { trial, most_listed, totals, agents, projects, rules, listed, changes, changed }
    }

    pub(crate) fn add(&mut self, judged: &Judged) {
        let (outcome, one) = (judged.outcome, Tally::of(judged));
        self.totals.add(one);
        self.agents.entry(judged.call.agent).or_default().add(one);
        let date = Offset::UTC.to_datetime(judged.call.time).date();
        self.projects.entry(judged.project.to_owned()).or_default().entry(date).or_default().add(one);

        let (key, trial, most) = ((judged.call.time, self.totals.calls), self.trial, self.most_listed);
        // Hiding a command's secrets costs more than its verdict.
        let list = |newest: &mut Newest| {
            if newest.len() < most || newest.first_key_value().is_some_and(|(oldest, _)| *oldest < key) {
                newest.insert(key, judged.entry(trial));
            }
            if newest.len() > most {
                newest.pop_first();
            }
        };
        if let Some(rule_id) = judged.rule().map(|rule| rule.id()) {
            self.rules.entry((outcome, rule_id.clone())).or_insert(Rule { rule_id, outcome, count: 0 }).count += 1;
        }
        if outcome != Outcome::Passed || judged.rule().is_some() {
            list(self.listed.entry(outcome).or_default());
        }
        if let Some(before) = judged.before {
            *self.changed.get_or_insert_default() += usize::from(before != outcome);
            if before != outcome {
                list(&mut self.changes);
            }
        }
    }

    pub(crate) fn finish(self, input: Reading) -> Summary {
        let (mut days, mut projects) = (BTreeMap::<Date, Tally>::new(), Vec::new());
        for (project, own_days) in self.projects {
            let mut tally = Tally::default();
            for (date, day) in &own_days {
                tally.add(*day);
                days.entry(*date).or_default().add(*day);
            }
            let exists = Path::new(&project).is_dir();
            projects.push(Project { project: hidden(&project), exists, tally, days: newest_first(own_days) });
        }
        projects.sort_by_key(|Project { tally, .. }| Reverse((tally.stopped, tally.saved, tally.calls)));
        let mut rules: Vec<Rule> = self.rules.into_values().collect();
        rules.sort_by_key(|rule| (rule.outcome, Reverse(rule.count)));
        let calls: Newest = self.listed.into_values().flatten().collect();
        Summary {
            totals: self.totals,
            agents: self.agents,
            projects,
            days: newest_first(days),
            rules,
            calls: calls.into_values().rev().collect(),
            changed: self.changed,
            changes: self.changes.into_values().rev().collect(),
            input,
        }
    }
}

impl Tally {
    fn of(judged: &Judged) -> Self {
        let mut one = Self { calls: 1, rests_on_files: judged.hindsight.rests_on_files.into(), ..Self::default() };
        match judged.outcome {
            Outcome::Stopped => one.stopped = 1,
            Outcome::Saved => one.saved = 1,
            Outcome::Warned => one.warned = 1,
            Outcome::Passed => one.passed = 1,
        }
        one
    }

    fn add(&mut self, more: Self) {
        self.calls += more.calls;
        self.stopped += more.stopped;
        self.saved += more.saved;
        self.warned += more.warned;
        self.passed += more.passed;
        self.rests_on_files += more.rests_on_files;
    }
}

fn newest_first(days: BTreeMap<Date, Tally>) -> Vec<Day> {
    days.into_iter().rev().map(|(date, tally)| Day { date: date.to_string(), tally }).collect()
}
