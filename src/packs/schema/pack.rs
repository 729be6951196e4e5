use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{List, Matcher};
use crate::model::{Mode, Severity, Stake};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    pub schema_version: u32,
    pub id: String,
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub activation: Activation,
    /// Packs and categories that naming this pack turns on as well.
    #[serde(default)]
    pub enables: Vec<String>,
    #[serde(default)]
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    /// Every rule runs, and the pack cannot be turned off.
    Always,
    /// Rules marked `default` run; naming the pack adds the rest.
    #[default]
    Tiered,
    /// Nothing runs until the pack is named.
    OptIn,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub name: String,
    /// Other names for every match of this rule. One with a colon is a full id.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// Old names that covered only some matches, which they must not outgrow.
    #[serde(default)]
    pub partial_aliases: BTreeMap<String, List<Matcher>>,
    #[serde(rename = "match")]
    pub matchers: List<Matcher>,
    pub severity: Severity,
    pub mode: Option<Mode>,
    /// It loses data that cannot be rebuilt, so it runs without its pack being named.
    #[serde(default)]
    pub default: bool,
    /// It steps aside for a more specific rule that blocks the same action.
    #[serde(default)]
    pub catch_all: bool,
    pub stake: Option<Stake>,
    /// A regex for code that would not parse, and the literal that must occur before it is tried.
    pub unparsed: Option<(String, String)>,
    pub reason: String,
    pub explanation: Option<String>,
    pub instead: Option<String>,
    #[serde(default)]
    pub blocks: List<String>,
    #[serde(default)]
    pub allows: List<String>,
}
