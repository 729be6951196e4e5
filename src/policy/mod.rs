//! Findings and exceptions to one decision, with no I/O.

mod exceptions;
mod modes;

use jiff::Timestamp;

use crate::config::allowlist::Entry;
use crate::config::{Policy, rule_id};
use crate::model::{Decision, Finding, Request, Ruling, Trace};

/// Everything but the findings that a decision depends on.
pub struct Circumstances<'a> {
    pub request: &'a Request,
    pub trace: &'a Trace,
    pub policy: &'a Policy,
    /// Those in force, in the order in which they are tried.
    pub exceptions: &'a [&'a Entry],
    pub now: Timestamp,
}

pub fn decide(findings: Vec<Finding>, circumstances: &Circumstances) -> Decision {
    let rule = |finding: Finding| {
        let ids: Vec<String> = [finding.rule.id()].iter().chain(&finding.aliases).map(|id| rule_id(id)).collect();
        Ruling {
            mode: modes::mode(&finding, &ids, circumstances.policy, circumstances.now),
            exception: exceptions::exception(&finding, &ids, circumstances),
            finding,
        }
    };
    Decision::new(findings.into_iter().map(rule).collect(), circumstances.trace.unfinished.clone())
}
