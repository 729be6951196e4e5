//! What happens about one finding.

use jiff::Timestamp;

use crate::config::{Modes, Policy, implied_mode};
use crate::model::{Finding, Mode, Origin, Severity};
use crate::packs::builtin;

/// `ids` are the finding's id and then its aliases.
pub(crate) fn mode(finding: &Finding, ids: &[String], policy: &Policy, now: Timestamp) -> Mode {
    if finding.origin == Origin::ConfigOverride {
        return Mode::Deny;
    }
    let is_critical = finding.severity == Severity::Critical;
    let is_milder = finding.severity < finding.rule.severity;
    let own = finding.rule.mode.unwrap_or(implied_mode(finding.severity));
    let own = if is_milder { own.min(implied_mode(finding.severity)) } else { own };
    // Without a local risk there is nothing to save, and a match that was made milder was not to be stopped.
    let suits = |mode: &Mode| *mode != Mode::Snapshot || (finding.risk.is_some() && !is_milder);
    let first = |modes: [Option<Mode>; 3]| modes.into_iter().flatten().find(suits);

    let (modes, floor) = (&policy.modes, &policy.floor);
    let default = match policy.observe_until {
        Some(end) => (now <= end).then(|| modes.default.unwrap_or(Mode::Warn)),
        None => modes.default,
    };
    let [for_pack, default] = [pack_mode(modes, finding), default].map(|mode| mode.filter(|_| !is_critical));
    let mut mode = first([rule_mode(modes, ids), for_pack, default]).unwrap_or(own);

    let confidence = &policy.confidence;
    if confidence.enabled
        && finding.confidence < confidence.warn_threshold
        && !(is_critical && confidence.protect_critical)
        // Every match of a regex scores low, and whoever wrote a rule wants it to hold.
        && builtin::pack_header(&finding.rule.pack).is_some()
    {
        mode = mode.min(Mode::Warn);
    }
    mode.max(first([rule_mode(floor, ids), pack_mode(floor, finding), floor.default]).unwrap_or(mode))
}

/// Whether a setting names this very rule or its pack, and stops it. What it would lose then makes no difference.
pub(crate) fn is_stopped_by_name(finding: &Finding, ids: &[String], policy: &Policy) -> bool {
    let named = |modes: &Modes| rule_mode(modes, ids).or_else(|| pack_mode(modes, finding));
    [&policy.modes, &policy.floor].into_iter().filter_map(named).any(|mode| mode >= Mode::Ask)
}

fn rule_mode(modes: &Modes, ids: &[String]) -> Option<Mode> {
    ids.iter().find_map(|id| modes.rules.get(id)).copied()
}

/// The pack's own mode, else its category's.
fn pack_mode(modes: &Modes, finding: &Finding) -> Option<Mode> {
    let mut names = std::iter::successors(Some(finding.rule.pack.as_str()), |name| Some(name.rsplit_once('.')?.0));
    names.find_map(|name| modes.packs.get(name)).copied()
}
