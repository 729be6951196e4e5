//! Which agent is calling.

use serde::Serialize;

/// Serializes as the `agent` object of `dcg test`.
#[derive(Clone, Debug, Serialize)]
pub struct Agent {
    /// The profile name, such as `claude-code`, or `unknown`.
    #[serde(rename = "detected")]
    pub name: String,
    pub trust_level: TrustLevel,
    #[serde(rename = "detection_method")]
    pub detection: Detection,
    /// What gave it away, such as `CLAUDECODE` or `--agent`.
    #[serde(skip)]
    pub evidence: Option<String>,
    /// The `[agents.NAME]` table that applies.
    #[serde(skip)]
    pub profile: Option<String>,
}

/// A label for people and records. It changes no verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TrustLevel {
    Low,
    #[default]
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Detection {
    Explicit,
    Payload,
    EnvironmentVariable,
    Process,
    None,
}

impl Default for Agent {
    fn default() -> Self {
        Self {
            name: "unknown".to_owned(),
            trust_level: TrustLevel::default(),
            detection: Detection::None,
            evidence: None,
            profile: None,
        }
    }
}

impl TrustLevel {
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}

impl Detection {
    pub fn name(self) -> &'static str {
        match self {
            Self::Explicit => "explicit",
            Self::Payload => "payload",
            Self::EnvironmentVariable => "environment_variable",
            Self::Process => "process",
            Self::None => "none",
        }
    }
}
