use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// One judged call, as it is spooled, stored and exported.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct HistoryRecord {
    /// See [`stamp`].
    pub timestamp: String,
    pub agent_type: String,
    pub working_dir: String,
    pub command: String,
    pub outcome: Disposition,
    /// The verdict, which tells an `ask` or an `indeterminate` from a plain denial.
    pub decision: String,
    pub eval_duration_us: i64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pack_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule_id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub session_id: Option<String>,
    /// Where the exception that let it pass was granted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allowlist_layer: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bypass_code: Option<String>,
    /// The language of `command`; none for a file tool or a program started without a shell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    /// Whether `command` is exactly what was judged, with nothing hidden or cut.
    pub verbatim: bool,
    /// The host's id for the call, by which a second firing of the hook is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call_id: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Disposition {
    #[default]
    Allow,
    Deny,
    Warn,
    /// Let through by an allow-once grant or `DCG_BYPASS`
    Bypass,
}

/// A time in RFC 3339 form, always of the same length, so that times sort as text.
pub(crate) fn stamp(time: Timestamp) -> String {
    format!("{time:.6}")
}

impl Disposition {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Deny => "deny",
            Self::Warn => "warn",
            Self::Bypass => "bypass",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        clap::ValueEnum::from_str(name, true).ok()
    }
}

impl HistoryRecord {
    /// Whether a rule matched and a person's exception lifted it. A snapshot is no such exception.
    pub(crate) fn is_overridden(&self) -> bool {
        self.rule_id.is_some()
            && matches!(self.outcome, Disposition::Allow | Disposition::Bypass)
            && self.allowlist_layer.as_deref().is_some_and(|layer| layer != crate::store::net::LAYER)
    }
}
