//! What a scan found, and what it could not read.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;

use super::Level;
use super::excerpt::Excerpt;
use super::fix::Fix;
use crate::model::RuleInfo;

#[derive(Debug, Default)]
pub(crate) struct Report {
    pub files_scanned: usize,
    /// Files that hold no commands, or that could not be read.
    pub files_skipped: usize,
    pub commands_extracted: usize,
    /// By file, line and column.
    pub findings: Vec<LocatedFinding>,
    /// How many findings a `dcg:ignore` comment set aside.
    pub ignored: usize,
    /// How many the baseline did.
    pub baselined: usize,
    /// If there are any, the scan is incomplete.
    pub gaps: Vec<Unread>,
    /// Remarks for the user that change no result.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct LocatedFinding {
    pub file: String,
    /// The file from the top of the repository, wherever the scan was started.
    pub in_project: String,
    /// The line and column, both from 1.
    pub start: (usize, usize),
    pub end: (usize, usize),
    pub extractor: &'static str,
    pub excerpt: Excerpt,
    pub level: Level,
    pub rule: Arc<RuleInfo>,
    /// It stays the same when the command moves within its file. No secret goes into it, which could be guessed from it.
    pub fingerprint: String,
    /// With the secrets, as an older baseline may list it. It is never shown.
    pub(super) fingerprint_as_written: String,
    pub fix: Option<Fix>,
    /// The other places that have the same cause.
    pub others: Vec<LocatedFinding>,
    /// Findings that agree in one of these have one cause: the value or `cd` to blame, and the lines around the command.
    pub(super) causes: Vec<String>,
}

/// A file or folder that was not scanned, or not all of it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(crate) struct Unread {
    pub file: String,
    pub reason: String,
}

impl LocatedFinding {
    /// This place and the others.
    pub(crate) fn places(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.others)
    }
}

impl Unread {
    pub(super) fn new(file: &str, reason: String) -> Self {
        Self { file: file.to_owned(), reason }
    }
}

impl Report {
    pub(crate) fn count(&self, level: Level) -> usize {
        self.findings.iter().filter(|finding| finding.level == level).count()
    }

    /// The `limit` most severe findings, in the report's order. 0 is no limit.
    pub(crate) fn worst(&self, limit: usize) -> Vec<&LocatedFinding> {
        let mut ranked: Vec<(usize, &LocatedFinding)> = self.findings.iter().enumerate().collect();
        if limit > 0 {
            ranked.sort_by_key(|(_, finding)| Reverse(finding.level));
            ranked.truncate(limit);
            ranked.sort_by_key(|(index, _)| *index);
        }
        ranked.into_iter().map(|(_, finding)| finding).collect()
    }

    pub(super) fn add_unread(&mut self, file: &str, reason: String) {
        self.files_skipped += 1;
        self.gaps.push(Unread::new(file, reason));
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.files_scanned += other.files_scanned;
        self.files_skipped += other.files_skipped;
        self.commands_extracted += other.commands_extracted;
        self.ignored += other.ignored;
        self.findings.extend(other.findings);
        self.gaps.extend(other.gaps);
        self.notes.extend(other.notes);
    }

    /// Keeps the places that are wanted, in order, with one finding for each cause. Gives the number of the others.
    pub(super) fn regroup(&mut self, is_wanted: impl Fn(&LocatedFinding) -> bool) -> usize {
        let mut places = Vec::new();
        for mut finding in self.findings.drain(..) {
            places.append(&mut finding.others);
            places.push(finding);
        }
        let before = places.len();
        places.retain(is_wanted);
        places.sort_by(|one, other| (&one.file, one.start).cmp(&(&other.file, other.start)));
        let left_out = before - places.len();
        let mut first_with: HashMap<(Level, String), usize> = HashMap::new();
        for place in places {
            let keys: Vec<(Level, String)> = place.causes.iter().map(|cause| (place.level, cause.clone())).collect();
            let index = keys.iter().find_map(|key| first_with.get(key).copied()).unwrap_or(self.findings.len());
            for key in keys {
                first_with.entry(key).or_insert(index);
            }
            match self.findings.get_mut(index) {
                Some(first) => first.others.push(place),
                None => self.findings.push(place),
            }
        }
        left_out
    }
}
