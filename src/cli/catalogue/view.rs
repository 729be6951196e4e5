//! Built-in and custom packs in one shape, with what the settings make of each.

use serde::Serialize;

use crate::cli::{Failure, Globals, warn};
use crate::config::{self, Settings, rule_id};
use crate::model::{Mode, Origin, RuleInfo, Severity};
use crate::packs::custom::{RegexPack, RegexRule};
use crate::packs::schema::Pack;
use crate::packs::{RulesOn, Selection, alias_id, builtin, describe};

#[derive(Serialize)]
pub(crate) struct PackView {
    pub id: String,
    pub name: String,
    pub category: String,
    pub description: String,
    /// Whether every rule runs.
    pub enabled: bool,
    pub custom: bool,
    pub active_rule_count: usize,
    pub safe_pattern_count: usize,
    pub destructive_pattern_count: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub enables: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub destructive_patterns: Option<Vec<RuleView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub safe_patterns: Option<Vec<RuleView>>,
}

#[derive(Serialize)]
pub(crate) struct RuleView {
    pub name: String,
    pub rule_id: String,
    pub severity: Severity,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    pub active: bool,
    pub reason: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instead: Option<String>,
    /// Templates, which the real command fills.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<String>,
    /// The regex, in a pack of regexes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    pub aliases: Vec<String>,
    pub blocks: Vec<String>,
    pub allows: Vec<String>,
}

/// Every pack, by id, as it stands in the current folder. Tells the user of any that did not load.
pub(crate) fn all(globals: &Globals) -> Result<Vec<PackView>, Failure> {
    let settings = config::load(&globals.context()?);
    settings.problems.iter().for_each(|problem| warn(problem, globals));
    Ok(of(&settings))
}

pub(crate) fn of(settings: &Settings) -> Vec<PackView> {
    let selection = &settings.packs;
    let built_in = builtin::pack_ids().filter_map(builtin::pack).map(|pack| PackView::structural(&pack, selection));
    let custom =
        selection.custom.iter().map(|pack| PackView { custom: true, ..PackView::structural(pack.open(), selection) });
    let regex_packs =
        settings.regex_packs.iter().map(|pack| pack.open()).filter(|pack| pack.origin != Origin::ConfigOverride);
    let mut packs: Vec<_> =
        built_in.chain(custom).chain(regex_packs.map(|pack| PackView::regex(pack, selection))).collect();
    packs.sort_by(|one, other| one.id.cmp(&other.id));
    packs
}

pub(crate) fn rules(packs: &[PackView]) -> impl Iterator<Item = &RuleView> {
    packs.iter().flat_map(|pack| pack.destructive_patterns.iter().flatten())
}

impl PackView {
    pub(crate) fn without_rules(self) -> Self {
        Self { destructive_patterns: None, safe_patterns: None, ..self }
    }

    /// `on`, `default` while only the default rules run, or `off`.
    pub(crate) fn state(&self) -> &'static str {
        match self.active_rule_count {
            _ if self.enabled => "on",
            0 => "off",
            _ => "default",
        }
    }

    fn new(id: &str, name: &str, description: &str, enabled: bool, rules: Vec<RuleView>) -> Self {
        Self {
            id: id.to_owned(),
            name: name.to_owned(),
            category: id.split('.').next().unwrap_or(id).to_owned(),
            description: description.to_owned(),
            enabled,
            custom: false,
            active_rule_count: rules.iter().filter(|rule| rule.active).count(),
            safe_pattern_count: 0,
            destructive_pattern_count: rules.len(),
            enables: Vec::new(),
            destructive_patterns: Some(rules),
            safe_patterns: Some(Vec::new()),
        }
    }

    fn structural(pack: &Pack, selection: &Selection) -> Self {
        let rules = pack.rules.iter().map(|rule| RuleView {
            aliases: rule.aliases.iter().chain(rule.partial_aliases.keys()).map(|it| alias_id(&pack.id, it)).collect(),
            advice: rule.advice.iter().map(|advice| advice.run.text.clone()).collect(),
            blocks: rule.blocks.to_vec(),
            allows: rule.allows.to_vec(),
            ..RuleView::new(describe(&pack.id, rule), selection.runs(pack, rule))
        });
        let enabled = selection.coverage(pack) == RulesOn::AllRules;
        let view = Self::new(&pack.id, &pack.name, &pack.description, enabled, rules.collect());
        Self { enables: pack.enables.clone(), ..view }
    }

    fn regex(pack: &RegexPack, selection: &Selection) -> Self {
        let enabled = !selection.is_disabled(&pack.id);
        let view = |rule: &RegexRule| RuleView {
            pattern: Some(rule.pattern.source().to_owned()),
            ..RuleView::new(RuleInfo::clone(&rule.info), enabled)
        };
        Self {
            custom: true,
            safe_pattern_count: pack.safe.len(),
            safe_patterns: Some(pack.safe.iter().map(view).collect()),
            ..Self::new(&pack.id, &pack.name, &pack.description, enabled, pack.rules.iter().map(view).collect())
        }
    }
}

impl RuleView {
    /// Its id and its aliases, in the form in which ids are compared.
    pub(crate) fn ids(&self) -> impl Iterator<Item = String> {
        std::iter::once(&self.rule_id).chain(&self.aliases).map(|id| rule_id(id))
    }

    fn new(info: RuleInfo, active: bool) -> Self {
        Self {
            rule_id: info.id(),
            name: info.name,
            severity: info.severity,
            mode: info.mode,
            active,
            reason: info.reason,
            explanation: info.explanation,
            instead: info.instead,
            advice: Vec::new(),
            pattern: None,
            aliases: Vec::new(),
            blocks: Vec::new(),
            allows: Vec::new(),
        }
    }
}
