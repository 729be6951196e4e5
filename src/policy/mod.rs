//! Findings and exceptions to one decision, with no I/O.

use crate::model::{Decision, Finding, Mode, Ruling, Severity, Trace};

pub fn decide(trace: &Trace, findings: Vec<Finding>) -> Decision {
    let rule = |finding: Finding| {
        let mode = finding.rule.mode.unwrap_or(match finding.severity {
            Severity::Critical | Severity::High => Mode::Deny,
            Severity::Medium => Mode::Warn,
            Severity::Low => Mode::Log,
        });
        Ruling { finding, mode, exception: None }
    };
    Decision::new(findings.into_iter().map(rule).collect(), trace.unfinished.clone())
}
