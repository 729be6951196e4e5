//! One past call with its verdict, and the same as it may be shown.

use jiff::Timestamp;
use serde::Serialize;

use crate::cli::records::trial::Trial;
use crate::config::{Redaction, Settings};
use crate::engine::gate::hindsight::Hindsight;
use crate::model::{Owner, RuleInfo, Verdict, path};
use crate::store::net;
use crate::store::redact::redact;
use crate::transcripts::{RecordedCall, Transcript};

const MOST_PATHS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Stopped,
    /// It would have run, with a copy of what it took.
    Saved,
    Warned,
    Passed,
}

pub(crate) struct Judged<'a> {
    pub transcript: &'a Transcript,
    pub call: &'a RecordedCall,
    pub project: &'a str,
    pub hindsight: Hindsight,
    pub outcome: Outcome,
    /// Under today's config, if another is proposed.
    pub before: Option<Outcome>,
}

/// No text in it holds a secret.
#[derive(Clone, Serialize)]
pub(crate) struct Entry {
    #[serde(serialize_with = "as_text")]
    pub time: Timestamp,
    pub agent: &'static str,
    pub session_id: Option<String>,
    pub project: String,
    pub cwd: String,
    pub command: String,
    pub outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub before: Option<Outcome>,
    pub decision: Verdict,
    pub rule_id: Option<String>,
    pub reason: Option<String>,
    pub owner: Option<&'static str>,
    /// The person's files and folders that it removed or replaced.
    pub takes: Vec<String>,
    pub rests_on_files: bool,
    pub transcript: String,
    pub line: usize,
}

impl Outcome {
    pub(crate) fn of(hindsight: &Hindsight, settings: &Settings) -> Self {
        let decision = &hindsight.evaluation.decision;
        let mut exceptions = decision.rulings.iter().filter_map(|ruling| ruling.exception.as_ref());
        let is_saved = exceptions.any(|it| it.layer == net::LAYER) || !hindsight.taken.is_empty();
        match decision.verdict {
            verdict if verdict.blocks() => Self::Stopped,
            _ if is_saved && settings.snapshots.enabled => Self::Saved,
            Verdict::Warn => Self::Warned,
            _ => Self::Passed,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Stopped => "stopped",
            Self::Saved => "saved",
            Self::Warned => "warned",
            Self::Passed => "passed",
        }
    }
}

impl Judged<'_> {
    /// The rule behind the verdict, or the one that an exception lifts.
    pub(crate) fn rule(&self) -> Option<&RuleInfo> {
        let decision = &self.hindsight.evaluation.decision;
        let lifted = || decision.rulings.first().filter(|_| !decision.verdict.blocks()).map(|ruling| &ruling.finding);
        decision.deciding().or_else(lifted).map(|finding| &*finding.rule)
    }

    pub(crate) fn reason(&self) -> Option<String> {
        let evaluation = &self.hindsight.evaluation;
        let unfinished =
            || evaluation.decision.unfinished.as_ref().map(|why| format!("dcg could not judge it: {why}."));
        let exception = evaluation.decision.rulings.first().and_then(|ruling| ruling.exception.as_ref());
        let lifted =
            exception.filter(|_| self.outcome == Outcome::Passed).map(|it| format!("It passes: {}.", it.reason));
        let reason = lifted.or_else(|| self.rule().map(|rule| rule.reason.clone())).or_else(unfinished)?;
        Some(evaluation.secrets().without_values(&reason))
    }

    pub(crate) fn entry(&self, trial: &Trial) -> Entry {
        let Self { call, hindsight, outcome, before, .. } = self;
        let secrets = hindsight.evaluation.secrets();
        let named = |whole: String| {
            let near = path::relative(&whole, self.project).filter(|near| !near.is_empty());
            trial.shown(&hidden(&secrets.without_values(near.unwrap_or(&whole))))
        };
        let takes = hindsight.taken.iter().take(MOST_PATHS).map(|place| named(place.to_string()));
        Entry {
            time: call.time,
            agent: call.agent,
            session_id: call.session.as_deref().map(hidden),
            project: hidden(self.project),
            cwd: hidden(&call.request.cwd),
            command: trial.shown(&secrets.stored(Redaction::Secrets, 0)),
            outcome: *outcome,
            before: *before,
            decision: hindsight.evaluation.decision.verdict,
            rule_id: self.rule().map(RuleInfo::id),
            reason: self.reason(),
            owner: hindsight.owner.map(Owner::name),
            takes: takes.collect(),
            rests_on_files: hindsight.rests_on_files,
            transcript: hidden(&self.transcript.path.to_string_lossy()),
            line: call.line,
        }
    }
}

pub(crate) fn hidden(text: &str) -> String {
    redact(text, Redaction::Secrets, 0)
}

fn as_text<S: serde::Serializer>(time: &Timestamp, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(time)
}
