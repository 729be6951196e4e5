//! What history and the logs are told about a call.

use std::time::Duration;

use super::{ALLOW_ONCE_LAYER, Gate, Outcome};
use crate::config::Settings;
use crate::engine::Evaluation;
use crate::model::{Caller, Subject, Verdict};
use crate::store::history::{self, HistoryRecord, log};

const BYPASS_LAYER: &str = "DCG_BYPASS";

/// Whether a call that passes leaves a record anywhere.
pub(crate) fn is_wanted(evaluation: &Evaluation, settings: &Settings) -> bool {
    is_notable(evaluation, settings) || settings.history.records_allowed || log::wants_every_call(settings)
}

fn is_notable(evaluation: &Evaluation, settings: &Settings) -> bool {
    !evaluation.decision.rulings.is_empty() || evaluation.decision.verdict != Verdict::Allow || settings.hook.bypass
}

impl Gate<'_> {
    pub(super) fn record(&self, outcome: &mut Outcome, caller: &Caller, grant_code: Option<String>) {
        let Gate { request, settings, now, .. } = *self;
        let Evaluation { decision, stages, .. } = &outcome.evaluation;
        let is_notable = is_notable(&outcome.evaluation, settings) || grant_code.is_some();
        let excepted = decision.rulings.iter().find(|ruling| ruling.exception.is_some());
        let ruling = excepted.filter(|_| decision.verdict == Verdict::Allow || grant_code.is_some());
        let rule = ruling.map(|ruling| &ruling.finding).or(decision.deciding()).map(|finding| &finding.rule);
        let (kind, layer) = match decision.verdict {
            _ if settings.hook.bypass => (history::Disposition::Bypass, Some(BYPASS_LAYER)),
            _ if grant_code.is_some() => (history::Disposition::Bypass, Some(ALLOW_ONCE_LAYER)),
            Verdict::Allow => {
                (history::Disposition::Allow, ruling.and_then(|ruling| Some(&*ruling.exception.as_ref()?.layer)))
            }
            Verdict::Warn => (history::Disposition::Warn, None),
            Verdict::Ask | Verdict::Indeterminate | Verdict::Deny => (history::Disposition::Deny, None),
        };
        let secrets = outcome.evaluation.secrets();
        let command = secrets.stored(settings.history.redaction, settings.logging.max_argument_len);
        let took: Duration = stages.iter().map(|(_, took)| *took).sum();
        let record = HistoryRecord {
            timestamp: history::stamp(now),
            agent_type: settings.agent.name.clone(),
            working_dir: request.cwd.clone(),
            verbatim: *command == *request.text,
            command,
            outcome: kind,
            decision: decision.verdict.name().to_owned(),
            eval_duration_us: took.as_micros().try_into().unwrap_or(i64::MAX),
            pack_id: rule.map(|rule| rule.pack.clone()),
            pattern_name: rule.map(|rule| rule.name.clone()),
            rule_id: rule.map(|rule| rule.id()),
            session_id: caller.session_id.clone(),
            allowlist_layer: layer.map(str::to_owned),
            bypass_code: grant_code,
            language: match &request.subject {
                Subject::Code { language, .. } => Some(language.name().to_owned()),
                Subject::Argv(_) | Subject::Effects { .. } => None,
            },
            call_id: caller.call_id.clone().filter(|id| !id.is_empty()),
        };
        let is_kept = !settings.history.disabled && (is_notable || settings.history.records_allowed);
        let kept = if is_kept { history::append(settings, &record, now) } else { Ok(()) };
        // An ordinary command stays silent, even when the disk is full.
        if let Err(error) = log::append(settings, &record, &request.text, secrets).and(kept)
            && decision.verdict != Verdict::Allow
            && outcome.notices.is_empty()
        {
            outcome.notices.push(format!("dcg could not record this call: {error}"));
        }
    }
}
