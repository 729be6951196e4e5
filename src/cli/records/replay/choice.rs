//! History's filters, applied to a past call.

use super::entry::Judged;
use crate::model::{RuleInfo, Verdict, path};
use crate::store::history::{Disposition, Filter};

pub(crate) fn is_chosen(judged: &Judged, filter: &Filter) -> bool {
    let Filter { since, until, outcome, decision, agent, rules, folders, text, session, limit: _ } = filter;
    let (call, verdict) = (judged.call, judged.hindsight.evaluation.decision.verdict);
    let recorded_as = match verdict {
        Verdict::Allow => Disposition::Allow,
        Verdict::Warn => Disposition::Warn,
        Verdict::Ask | Verdict::Indeterminate | Verdict::Deny => Disposition::Deny,
    };
    since.is_none_or(|since| call.time >= since)
        && until.is_none_or(|until| call.time <= until)
        && outcome.is_none_or(|outcome| outcome == recorded_as)
        && decision.is_none_or(|decision| decision == verdict.name())
        && agent.as_ref().is_none_or(|agent| agent == call.agent)
        && (session.is_none() || *session == call.session)
        && (rules.is_empty() || judged.rule().is_some_and(|rule| rules.iter().any(|name| is_called(rule, name))))
        && (folders.is_empty() || folders.iter().any(|folder| path::is_within(&call.request.cwd, folder)))
        && text.as_ref().is_none_or(|text| call.request.text.to_lowercase().contains(&text.to_lowercase()))
}

/// `name` is in lower case: a rule's id or name, a pack or a category.
fn is_called(rule: &RuleInfo, name: &str) -> bool {
    [&rule.id(), &rule.pack, &rule.name].iter().any(|own| own.eq_ignore_ascii_case(name))
        || rule.pack.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'))
}
