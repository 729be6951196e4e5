//! What the user wants done about a match.

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::model::{Mode, Severity};

#[derive(Clone, Debug, Default)]
pub struct Policy {
    pub modes: Modes,
    /// The modes of a project that is not trusted. They count only where they are stricter.
    pub floor: Modes,
    /// Until then `modes.default` holds, or `warn` without one. Afterwards neither does.
    pub observe_until: Option<Timestamp>,
    pub confidence: Confidence,
    /// `heredoc.fallback_on_parse_error = false`
    pub blocks_unparsed_scripts: bool,
    /// `own_work = "deny"`
    pub denies_own_work: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Modes {
    pub default: Option<Mode>,
    /// By pack id or category.
    pub packs: BTreeMap<String, Mode>,
    /// By [`rule_id`].
    pub rules: BTreeMap<String, Mode>,
}

#[derive(Clone, Debug)]
pub struct Confidence {
    pub enabled: bool,
    /// A match that scores lower only warns.
    pub warn_threshold: f32,
    pub protect_critical: bool,
}

impl Default for Confidence {
    fn default() -> Self {
        Self { enabled: false, warn_threshold: 0.5, protect_critical: true }
    }
}

/// The form in which rule ids are compared: lower case, and with a colon where people also write
/// a dot, as in `heredoc.python.shutil_rmtree`.
pub(crate) fn rule_id(written: &str) -> String {
    let id = written.trim().to_lowercase();
    match id.strip_prefix("heredoc.").and_then(|rest| rest.split_once('.')) {
        Some((language, name)) if !id.contains(':') => format!("heredoc.{language}:{name}"),
        _ => id,
    }
}

/// The mode of a match about which nothing else is said.
pub(crate) fn implied_mode(severity: Severity) -> Mode {
    match severity {
        Severity::Critical | Severity::High => Mode::Deny,
        Severity::Medium => Mode::Warn,
        Severity::Low => Mode::Log,
    }
}
