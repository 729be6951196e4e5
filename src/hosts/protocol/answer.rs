use serde_json::{Value, json};

use super::denial::{self, denial_text, warnings};
use crate::engine::gate::{AllowOnce, Outcome};
use crate::model::Verdict;
use crate::model::text::{printable, shorten};

/// Muse kills a hook that writes more than 16 KiB to one stream.
const NOTICE_CHARS: usize = 1500;
const FIELD_CHARS: usize = 2000;

/// What dcg has to say about one call, before it takes a host's shape.
#[derive(Default)]
pub struct Answer {
    pub block: Option<Block>,
    /// For the user only.
    pub notices: Vec<String>,
    /// What was saved before it went, and how to get it back. For both the model and the user.
    pub losses: Vec<String>,
}

#[derive(Clone)]
pub struct Block {
    pub verdict: Verdict,
    /// Whether the host is to ask a person, rather than deny.
    pub asks: bool,
    /// For the model.
    pub reason: String,
    pub command: String,
    /// The fields beyond the reason, for hosts that tolerate them.
    pub details: Value,
    pub allow_once_code: Option<String>,
}

impl Answer {
    /// `why` completes "because".
    pub fn indeterminate(why: &str, can_ask: bool) -> Self {
        let block = Block {
            verdict: Verdict::Indeterminate,
            asks: can_ask,
            reason: denial::unfinished_text(why),
            command: String::new(),
            details: Value::Null,
            allow_once_code: None,
        };
        Self { block: Some(block), ..Self::default() }
    }

    /// Takes in the outcome of one of the call's requests. The strictest block stands.
    pub(crate) fn add(&mut self, outcome: Outcome, can_ask: bool) {
        let verdict = outcome.evaluation.decision.verdict;
        if verdict == Verdict::Warn {
            self.notices.extend(warnings(&outcome.evaluation));
        }
        if verdict.blocks() && self.block.as_ref().is_none_or(|block| block.verdict < verdict) {
            self.block = Some(Block {
                verdict,
                asks: can_ask && verdict != Verdict::Deny,
                reason: denial_text(&outcome.evaluation),
                command: field(&outcome.evaluation.secrets().command()),
                details: details(&outcome),
                allow_once_code: outcome.allow_once.map(|grant| grant.code),
            });
        }
        self.notices.extend(outcome.notices);
        self.losses.extend(outcome.losses);
    }

    /// The text for a host's user-only channel, which alone may hold the allow-once code.
    pub(crate) fn for_user(&self) -> Option<String> {
        let lines: Vec<String> =
            self.block.iter().map(Block::for_user).chain(self.loss_text()).chain(self.notice_text()).collect();
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// Styled text for standard error. Some hosts log that, so it holds no code.
    pub(crate) fn for_terminal(&self) -> Option<String> {
        let drawn = self.block.iter().map(|block| denial::boxed(&block.reason));
        let parts: Vec<String> = drawn.chain(self.loss_text()).chain(self.notice_text()).collect();
        (!parts.is_empty()).then(|| parts.join("\n"))
    }

    /// A denial's reason is all that some hosts pass on, so it ends with the losses.
    pub(super) fn block_with_losses(&self) -> Option<Block> {
        let mut block = self.block.clone()?;
        if let Some(losses) = self.loss_text().filter(|_| !block.asks) {
            block.reason = format!("{}\n\n{losses}", block.reason);
        }
        Some(block)
    }

    pub(super) fn loss_text(&self) -> Option<String> {
        joined(&self.losses)
    }

    fn notice_text(&self) -> Option<String> {
        joined(&self.notices)
    }
}

fn joined(lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| shorten(&printable(&lines.join("\n")), NOTICE_CHARS).into_owned())
}

impl Block {
    pub(crate) fn decision(&self) -> &'static str {
        if self.asks { "ask" } else { "deny" }
    }

    /// Some hosts show a person this and not the reason, so it repeats the gist.
    fn for_user(&self) -> String {
        let gist = self.reason.lines().find_map(|line| line.strip_prefix("Reason: ")).unwrap_or_default();
        match &self.allow_once_code {
            _ if self.asks => ["dcg asks: ", gist].concat(),
            Some(code) => format!("dcg blocked this. {gist}\nTo allow it, run in your terminal: dcg allow-once {code}"),
            None => ["dcg blocked this. ", gist].concat(),
        }
    }
}

/// A host may print any field of a reply.
fn field(text: &str) -> String {
    shorten(&printable(text), FIELD_CHARS).into_owned()
}

fn details(outcome: &Outcome) -> Value {
    let mut details = Value::Null;
    if let Some(finding) = outcome.evaluation.decision.deciding() {
        details = json!({
            "ruleId": field(&finding.rule.id()),
            "packId": field(&finding.rule.pack),
            "severity": finding.severity,
            // Widening the f32 as it is would print 0.8500000238418579.
            "confidence": (f64::from(finding.confidence) * 100.0).round() / 100.0,
            "remediation": {"explanation": denial::explanation(&outcome.evaluation, finding)},
        });
        if let Some(command) = &finding.rule.instead {
            details["remediation"]["safeAlternative"] = field(command).into();
        }
    }
    if let Some(AllowOnce { code, full_hash }) = &outcome.allow_once {
        details["allowOnceCode"] = code.as_str().into();
        details["allowOnceFullHash"] = full_hash.as_str().into();
        details["remediation"]["allowOnceCommand"] = format!("dcg allow-once {code}").into();
    }
    details
}
