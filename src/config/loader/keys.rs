//! What each plain key sets.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use super::{Loader, SECTIONS};
use crate::config::document::{ConfigNode, Fault};
use crate::config::settings::MEBIBYTE;
use crate::config::{MAX_HOOK_INPUT_BYTES, Redaction, defaults, problem};
use crate::model::Language;

/// The languages that `heredoc.languages` chooses among, with their names.
const LANGUAGES: [(&str, Language); 8] = [
    ("bash sh shell", Language::Bash),
    ("python py", Language::Python),
    ("javascript js node", Language::JavaScript),
    ("typescript ts", Language::TypeScript),
    ("ruby rb", Language::Ruby),
    ("perl pl", Language::Perl),
    ("php", Language::Php),
    ("go golang", Language::Go),
];

pub(crate) enum KeyEffect {
    Some,
    None,
}

impl Loader {
    /// Whether this value can only make the guard stricter. Anything not listed here needs trust.
    pub(super) fn tightens(&self, key: &str, node: &ConfigNode) -> bool {
        match key {
            "packs.enabled" | "packs.custom_paths" | "overrides.block" => true,
            "policy.own_work" => node.name().is_ok_and(|name| name == "deny"),
            "heredoc.enabled" | "confidence.protect_critical" => node.flag() == Ok(true),
            "heredoc.fallback_on_parse_error" | "confidence.enabled" => node.flag() == Ok(false),
            "heredoc.languages" => languages(node) == Ok(None),
            "confidence.warn_threshold" => {
                node.fraction().is_ok_and(|threshold| threshold <= self.settings.policy.confidence.warn_threshold)
            }
            _ => false,
        }
    }

    pub(super) fn set(&mut self, key: &str, node: &ConfigNode) -> Result<KeyEffect, Fault> {
        let millis = || node.number().map(Duration::from_millis);
        let mebibytes = || node.number().map(|count: u64| count.saturating_mul(MEBIBYTE));
        let settings = &mut self.settings;
        match key {
            "general.color" => {
                settings.output.color =
                    node.choice(&[("auto", None), ("always", Some(true)), ("never", Some(false))])?;
            }
            "theme.use_color" => settings.output.color = if node.flag()? { None } else { Some(false) },
            "general.verbose" => settings.output.verbose = node.flag()?,
            "general.log_file" => self.settings.logging.blocked_file = self.optional_path(node)?,
            "general.hook_timeout_ms" => settings.limits.time = millis()?,
            "general.max_hook_input_bytes" => {
                settings.hook.max_input_bytes = MAX_HOOK_INPUT_BYTES.min(node.number()?);
            }
            "general.max_command_bytes" => settings.limits.code_bytes = node.number()?,
            "output.highlight_enabled" => settings.output.highlight = node.flag()?,
            "output.explanations_enabled" => settings.output.explanations = node.flag()?,

            "packs.enabled" | "packs.disabled" | "packs.custom_paths" => self.pack_list(key, node)?,
            "policy.observe_until" => self.observe_until(node)?,
            "policy.own_work" => settings.policy.denies_own_work = node.choice(&[("allow", false), ("deny", true)])?,
            "overrides.allow" | "overrides.block" => self.overrides(key, node)?,
            "confidence.enabled" => settings.policy.confidence.enabled = node.flag()?,
            "confidence.warn_threshold" => settings.policy.confidence.warn_threshold = node.fraction()?,
            "confidence.protect_critical" => settings.policy.confidence.protect_critical = node.flag()?,

            "heredoc.enabled" => self.skips_embedded_code = !node.flag()?,
            "heredoc.languages" => self.languages = languages(node)?,
            "heredoc.fallback_on_parse_error" => settings.policy.blocks_unparsed_scripts = !node.flag()?,
            "heredoc.allowlist.commands" | "heredoc.allowlist.patterns" | "heredoc.allowlist.content_hashes" => {
                self.script_exceptions(key, node, None)?;
            }
            "heredoc.allowlist.projects" => self.project_script_exceptions(key, node)?,

            "history.enabled" => settings.history.records_allowed = node.flag()?,
            "history.redaction_mode" => settings.history.redaction = redaction(node, ("pattern", Redaction::Secrets))?,
            "history.retention_days" => settings.history.retention_days = node.number()?,
            "history.max_size_mb" => settings.history.max_bytes = mebibytes()?,
            "history.database_path" => self.settings.history.database = self.optional_path(node)?,

            "logging.enabled" => settings.logging.enabled = node.flag()?,
            "logging.file" => self.settings.logging.file = self.optional_path(node)?,
            "logging.format" => settings.logging.json = node.choice(&[("text", false), ("json", true)])?,
            "logging.redaction.enabled" => settings.logging.redacts = node.flag()?,
            "logging.redaction.mode" => {
                settings.logging.redaction = redaction(node, ("arguments", Redaction::Arguments))?;
            }
            "logging.redaction.max_argument_len" => settings.logging.max_argument_len = node.number()?,
            "logging.events.deny" => settings.logging.logs_deny = node.flag()?,
            "logging.events.warn" => settings.logging.logs_warn = node.flag()?,
            "logging.events.allow" => settings.logging.logs_allow = node.flag()?,

            "snapshots.enabled" => settings.snapshots.enabled = node.flag()?,
            "snapshots.exclude" => {
                let home = settings.folders.home.as_deref().map(crate::model::path::from_native).unwrap_or_default();
                let line =
                    |text: &str| text.strip_prefix("~/").map_or(text.to_owned(), |rest| format!("{home}/{rest}"));
                let lines = self.each(key, node, |_, item| item.text().map(line))?;
                self.settings.snapshots.excludes.extend(lines);
            }
            "snapshots.max_size_mb" => settings.snapshots.max_bytes = mebibytes()?,
            "snapshots.max_store_mb" => settings.snapshots.max_store_bytes = mebibytes()?,
            "snapshots.max_age_days" => settings.snapshots.max_age_days = node.number()?,
            "snapshots.timeout_ms" => settings.snapshots.time = millis()?,

            _ if self.retired(key, node)? => return Ok(KeyEffect::None),
            _ => return Err(node.fault(format!("unknown key{}", key_hint(key)))),
        }
        Ok(KeyEffect::Some)
    }

    fn optional_path(&self, node: &ConfigNode) -> Result<Option<PathBuf>, Fault> {
        Ok(Some(node.text()?).filter(|text| !text.trim().is_empty()).map(|text| self.resolve(text).into()))
    }

    /// Nested shell and database statements are the command itself, and are always read.
    pub(super) fn settle_languages(&mut self) {
        let skipped = &mut self.settings.limits.skipped_languages;
        let optional = LANGUAGES.iter().map(|(_, language)| *language).filter(|language| !language.is_shell());
        if self.skips_embedded_code {
            skipped.extend(optional.chain([Language::Awk, Language::AppleScript]));
        } else if let Some(wanted) = &self.languages {
            skipped.extend(optional.filter(|language| !wanted.contains(language)));
        }
    }
}

/// `None` for `all` and `unknown`.
pub(super) fn language(node: &ConfigNode) -> Result<Option<Language>, Fault> {
    let name = node.name()?;
    let known = LANGUAGES.iter().find(|(names, _)| names.split(' ').any(|known| known == name));
    if known.is_none() && name != "all" && name != "unknown" {
        let names = LANGUAGES.iter().flat_map(|(names, _)| names.split(' '));
        return Err(node.fault(format!("unknown language `{name}`{}", problem::hint(&name, names))));
    }
    Ok(known.map(|(_, language)| *language))
}

/// One bad name voids the list, since leaving it out would stop dcg from reading that language.
fn languages(node: &ConfigNode) -> Result<Option<Vec<Language>>, Fault> {
    let items = node.items()?;
    let named = items.iter().filter_map(|item| language(item).transpose()).collect::<Result<_, _>>()?;
    let is_all = items.is_empty() || items.iter().any(|item| item.name().is_ok_and(|name| name == "all"));
    Ok((!is_all).then_some(named))
}

fn redaction(node: &ConfigNode, middle: (&str, Redaction)) -> Result<Redaction, Fault> {
    node.choice(&[("none", Redaction::None), middle, ("full", Redaction::Full)])
}

fn key_hint(key: &str) -> String {
    static KEYS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let tables = SECTIONS.into_iter().chain(["agents", "projects"]).map(str::to_owned);
        defaults().into_iter().map(|(key, _)| key.join(".")).chain(tables).collect()
    });
    problem::hint(key, KEYS.iter())
}
