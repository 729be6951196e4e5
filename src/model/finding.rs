use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Accident, Change, Mode, Risk, Severity, Span};

/// One rule matching one action.
#[derive(Clone, Debug)]
pub struct Finding {
    pub rule: Arc<RuleInfo>,
    /// Other full ids under which config and allowlists may name this match, best first.
    pub aliases: Vec<String>,
    /// The rule's severity, unless the circumstances make this match milder.
    pub severity: Severity,
    /// An index into `Trace::segments`; `None` for a match on the command as a whole.
    pub segment: Option<usize>,
    /// The indices into `Trace::actions` of what the rule matched.
    pub actions: Vec<usize>,
    pub span: Span,
    pub confidence: f32,
    pub origin: Origin,
    /// In a review, how the command may destroy something that its author did not mean.
    pub accident: Option<Accident>,
    /// What the match changes on this machine, where dcg can tell.
    pub changes: Vec<Change>,
    /// What those changes would lose.
    pub risk: Option<Arc<Risk>>,
}

/// What users are told about a rule.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuleInfo {
    pub pack: String,
    pub name: String,
    pub severity: Severity,
    /// Replaces the mode that the severity implies.
    pub mode: Option<Mode>,
    pub reason: String,
    pub explanation: Option<String>,
    /// A safer command that does the same job.
    pub instead: Option<String>,
}

/// The `source` field of JSON output.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Pack,
    HeredocAst,
    ConfigOverride,
    LegacyPattern,
}

impl RuleInfo {
    /// A rule that stands in no pack's file.
    pub(crate) fn new(pack: &str, name: &str, severity: Severity, reason: String) -> Self {
        let (pack, name) = (pack.to_owned(), name.to_owned());
        Self { pack, name, severity, mode: None, reason, explanation: None, instead: None }
    }

    pub fn id(&self) -> String {
        format!("{}:{}", self.pack, self.name)
    }
}

impl Finding {
    pub(crate) fn is_same_match(&self, other: &Self) -> bool {
        (self.segment, self.span, &self.rule.pack, &self.rule.name)
            == (other.segment, other.span, &other.rule.pack, &other.rule.name)
    }

    /// A match that carries no resolved targets.
    pub(crate) fn new(
        rule: Arc<RuleInfo>,
        segment: Option<usize>,
        span: Span,
        confidence: f32,
        origin: Origin,
    ) -> Self {
        let severity = rule.severity;
        Self {
            rule,
            aliases: Vec::new(),
            severity,
            segment,
            actions: Vec::new(),
            span,
            confidence,
            origin,
            accident: None,
            changes: Vec::new(),
            risk: None,
        }
    }
}
