//! The findings that a repository already had when it took up the gate.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{LocatedFinding, Report};
use crate::config::files;
use crate::model::text::decode;

const SCHEMA_VERSION: u32 = 1;

/// A JSON report has these fields too, and so serves as a baseline.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Baseline {
    schema_version: u32,
    findings: Vec<Entry>,
}

/// Only the fingerprint counts. The rest is for whoever reviews a change to the file.
#[derive(Debug, Serialize, Deserialize)]
struct Entry {
    file: String,
    rule_id: String,
    fingerprint: String,
    /// Only in a report.
    #[serde(default, skip_serializing)]
    also_at: Vec<OtherPlace>,
}

#[derive(Debug, Deserialize)]
struct OtherPlace {
    fingerprint: String,
}

impl Baseline {
    pub(crate) fn of(report: &Report) -> Self {
        let entries = report.findings.iter().flat_map(LocatedFinding::places).map(|finding| Entry {
            file: finding.in_project.clone(),
            rule_id: finding.rule.id(),
            fingerprint: finding.fingerprint.clone(),
            also_at: Vec::new(),
        });
        Self { schema_version: SCHEMA_VERSION, findings: entries.collect() }
    }

    pub(crate) fn load(file: &Path) -> Result<Self, String> {
        let name = file.display();
        let bytes = fs::read(file).map_err(|error| {
            format!("cannot read the baseline {name}: {error}. `dcg scan --write-baseline {name}` makes one")
        })?;
        let baseline: Self = serde_json::from_str(&decode(&bytes))
            .map_err(|error| format!("{name} is neither a baseline nor a JSON report of dcg scan: {error}"))?;
        if baseline.schema_version != SCHEMA_VERSION {
            return Err(format!(
                "{name} has schema version {}, and this dcg reads {SCHEMA_VERSION}",
                baseline.schema_version
            ));
        }
        Ok(baseline)
    }

    pub(crate) fn save(&self, file: &Path) -> Result<(), String> {
        // `--write-baseline deploy.sh` is an easy slip for someone who meant a path to scan.
        if fs::metadata(file).is_ok_and(|existing| existing.len() > 0) && Self::load(file).is_err() {
            return Err(format!("{} exists and is not a baseline, so it was left alone", file.display()));
        }
        let write = || files::write(file, &(serde_json::to_string_pretty(self)? + "\n"));
        write().map_err(|error| format!("cannot write {}: {error}", file.display()))
    }

    /// Takes the findings that it lists out of the report.
    pub(crate) fn apply(&self, report: &mut Report) {
        let others = self.findings.iter().flat_map(|entry| &entry.also_at).map(|other| &other.fingerprint);
        let known: HashSet<&String> = self.findings.iter().map(|entry| &entry.fingerprint).chain(others).collect();
        report.baselined +=
            report.regroup(|it| !known.contains(&it.fingerprint) && !known.contains(&it.fingerprint_as_written));
    }
}
