//! The pack and grammar formats, the built-in tables, and which rules are on.

pub mod builtin;
pub(crate) mod custom;
pub(crate) mod names;
pub(crate) mod pattern;
pub(crate) mod places;
pub mod schema;
mod selection;
pub(crate) mod tools;

pub(crate) use selection::RulesOn;
pub use selection::Selection;

use crate::model::RuleInfo;
use schema::Rule;

/// What users are told about `rule`.
pub(crate) fn describe(pack: &str, rule: &Rule) -> RuleInfo {
    RuleInfo {
        pack: pack.to_owned(),
        name: rule.name.clone(),
        severity: rule.severity,
        mode: rule.mode,
        reason: rule.reason.clone(),
        explanation: rule.explanation.clone(),
        instead: rule.instead.clone(),
    }
}

/// Whether `name` is the pack `id` or its category.
pub(crate) fn is_named(name: &str, id: &str) -> bool {
    id.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// The full id for an alias of a rule in `pack`.
pub fn alias_id(pack: &str, alias: &str) -> String {
    if alias.contains(':') { alias.to_owned() } else { format!("{pack}:{alias}") }
}
