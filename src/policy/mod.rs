//! Findings and exceptions to one decision. It opens no file, and asks only where a path leads.

mod exceptions;
mod modes;
mod prefix;
mod reach;

use jiff::Timestamp;

use crate::config::allowlist::Entry;
use crate::config::{Policy, rule_id};
use crate::model::{Decision, Exception, Finding, Leniency, Mode, Request, Ruling, Trace};
use crate::packs::schema::Activation;
use crate::packs::{Selection, builtin};
use crate::world::World;
pub(crate) use exceptions::names_rule;

/// Everything but the findings that a decision depends on.
pub(crate) struct Circumstances<'a> {
    pub request: &'a Request,
    pub trace: &'a Trace,
    pub policy: &'a Policy,
    /// Those in force, in the order in which they are tried.
    pub exceptions: &'a [&'a Entry],
    /// The project's work trees, if an exception is limited to some paths.
    pub worktrees: &'a [String],
    pub world: &'a dyn World,
    pub home: Option<&'a str>,
    pub packs: &'a Selection,
    /// Whether an entry's command is this line with its secrets hidden.
    pub is_redacted_from: fn(&str, &str) -> bool,
    pub now: Timestamp,
}

pub(crate) fn decide(findings: Vec<Finding>, circumstances: &Circumstances) -> Decision {
    let rule = |finding: Finding| {
        let ids = ids(&finding);
        let leniency = finding.risk.as_ref().and_then(|risk| risk.leniency);
        let mut ruling = Ruling {
            mode: modes::mode(&finding, &ids, circumstances.policy, circumstances.now),
            exception: exceptions::exception(&finding, &ids, circumstances),
            finding,
        };
        if let Some(leniency) = leniency.filter(|_| may_be_spared(&ruling.finding, circumstances.policy)) {
            spare(&mut ruling, leniency);
        }
        ruling
    };
    Decision::new(findings.into_iter().map(rule).collect(), circumstances.trace.unfinished.clone())
}

/// Whether what a match would lose may let it pass. The user's own rules and opt-in packs mean what they say.
pub(crate) fn may_be_spared(finding: &Finding, policy: &Policy) -> bool {
    let is_standard = builtin::pack_header(&finding.rule.pack).is_some_and(|pack| pack.activation != Activation::OptIn);
    is_standard && !modes::is_stopped_by_name(finding, &ids(finding), policy)
}

/// Lets a ruling that blocks pass: at once, or when what it would lose is saved.
pub(crate) fn spare(ruling: &mut Ruling, leniency: Leniency) {
    if !ruling.verdict().blocks() {
        return;
    }
    if leniency.needs_saving() {
        ruling.mode = Mode::Snapshot;
    } else {
        let (layer, reason) = (Ruling::HARMLESS_LAYER.to_owned(), leniency.reason().to_owned());
        ruling.exception = Some(Exception { layer, reason });
    }
}

/// The finding's id and then its aliases.
fn ids(finding: &Finding) -> Vec<String> {
    [finding.rule.id()].iter().chain(&finding.aliases).map(|id| rule_id(id)).collect()
}
