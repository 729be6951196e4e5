//! A report in each of its formats. Text from scanned files stays text in all of them.

mod json;
mod markdown;
mod pretty;
mod sarif;

use clap::ValueEnum;

pub use json::json;
pub use markdown::markdown;
pub use pretty::pretty;
pub use sarif::sarif;

use super::{Level, Report};
use crate::model::text::{counted, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Style {
    #[value(alias = "text", alias = "human", alias = "compact")]
    Pretty,
    #[value(alias = "structured", alias = "jsonl")]
    Json,
    #[value(alias = "md")]
    Markdown,
    Sarif,
}

/// The result in a sentence or two, for a report that shows `shown` findings.
fn summary(report: &Report, shown: usize) -> String {
    let levels = [(Level::Error, "error"), (Level::Warning, "warning"), (Level::Info, "note")];
    let present = levels.into_iter().filter(|(level, _)| report.count(*level) > 0);
    let counts: Vec<String> = present.map(|(level, noun)| counted(report.count(level), noun)).collect();
    let found = if counts.is_empty() { "no findings".to_owned() } else { counts.join(", ") };
    let mut summary = format!("Scanned {}: {found}.", counted(report.files_scanned, "file"));
    let remarks = [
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

/// Printable text that cannot start a line of its own.
fn one_line(text: &str) -> String {
    printable(text.trim_end()).replace('\n', "\\n")
}
