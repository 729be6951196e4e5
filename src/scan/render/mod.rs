//! A report in each of its formats. Text from scanned files stays text in all of them.

mod json;
mod markdown;
mod pretty;
mod sarif;

pub(crate) use json::json;
pub(crate) use markdown::markdown;
pub(crate) use pretty::pretty;
pub(crate) use sarif::sarif;

use super::{Level, LocatedFinding, Report};
use crate::model::text::{counted, printable};

/// The result in a sentence or two, for a report that shows `shown` findings.
fn summary(report: &Report, shown: usize) -> String {
    let levels = [(Level::Error, "error"), (Level::Warning, "warning"), (Level::Info, "note")];
    let present = levels.into_iter().filter(|(level, _)| report.count(*level) > 0);
    let counts: Vec<String> = present.map(|(level, noun)| counted(report.count(level), noun)).collect();
    let found = if counts.is_empty() { "no findings".to_owned() } else { counts.join(", ") };
    let mut summary = format!("Scanned {}: {found}.", counted(report.files_scanned, "file"));
    let fixable = report.findings.iter().filter(|finding| finding.fix.as_ref().is_some_and(|fix| fix.is_safe));
    let remarks = [
        (fixable.count(), "can be fixed with --fix"),
        (report.findings.len() - shown, "not shown"),
        (report.ignored, "ignored by comments"),
        (report.baselined, "in the baseline"),
    ];
    for (count, remark) in remarks.into_iter().filter(|(count, _)| *count > 0) {
        summary += &format!(" {count} {remark}.");
    }
    if !report.gaps.is_empty() {
        summary += &format!(" The scan is incomplete: {} not fully read.", counted(report.gaps.len(), "path"));
    }
    summary
}

/// Where else a finding's cause shows, with each place put through `show`.
fn other_places(finding: &LocatedFinding, show: fn(&str) -> String) -> Option<String> {
    const MOST_NAMED: usize = 5;
    let named = finding.others.iter().take(MOST_NAMED).map(|other| show(&format!("{}:{}", other.file, other.start.0)));
    let unnamed = finding.others.len().checked_sub(MOST_NAMED + 1).map(|more| format!("and {} more", more + 1));
    (!finding.others.is_empty()).then(|| named.chain(unnamed).collect::<Vec<_>>().join(", "))
}

/// Printable text that cannot start a line of its own.
fn one_line(text: &str) -> String {
    printable(text.trim_end()).replace('\n', "\\n")
}
