//! Subcommands that judge one command.

mod explain;
mod input;
mod test;

use clap::Subcommand;
use serde::Serialize;

use super::{Exit, Globals};
use crate::model::{Decision, Finding, Mode, Origin, Severity, Verdict};

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Judge a command without running it; exits 1 if it would be blocked
    Test(test::Arguments),
    /// Show how dcg reads a command, and why it passes or is blocked; or, given its id, a rule
    Explain(explain::Arguments),
}

impl Command {
    pub(crate) fn run(self, globals: &Globals) -> Exit {
        match self {
            Self::Test(arguments) => test::run(&arguments, globals),
            Self::Explain(arguments) => explain::run(&arguments.input, globals),
        }
    }
}

/// The fields that name a finding in the JSON of both subcommands.
#[derive(Serialize)]
struct Named<'a> {
    rule_id: String,
    pack_id: &'a str,
    pattern_name: &'a str,
    severity: Severity,
    reason: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    explanation: Option<&'a str>,
    source: Origin,
    confidence: f32,
}

impl<'a> Named<'a> {
    fn of(finding: &'a Finding) -> Self {
        let rule = &finding.rule;
        Self {
            rule_id: rule.id(),
            pack_id: &rule.pack,
            pattern_name: &rule.name,
            severity: finding.severity,
            reason: &rule.reason,
            explanation: rule.explanation.as_deref(),
            source: finding.origin,
            confidence: finding.confidence,
        }
    }
}

/// JSON's `decision` says whether the command may run, and its `mode` whether that comes with a warning.
fn decision_and_mode(decision: &Decision) -> (Verdict, Option<Mode>) {
    let verdict = if decision.verdict == Verdict::Warn { Verdict::Allow } else { decision.verdict };
    (verdict, decision.deciding().and(decision.rulings.first()).map(|ruling| ruling.mode))
}
