use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Grammar, List, Matcher, Pick, Template};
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
    /// How a custom pack's programs read their arguments. The built-in ones are in `grammars/`.
    #[serde(default)]
    pub grammars: Vec<Grammar>,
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
    pub scratch: Option<Box<Scratch>>,
    /// A regex for code that would not parse, and the literal that must occur before it is tried.
    pub unparsed: Option<(String, String)>,
    pub reason: String,
    pub explanation: Option<String>,
    /// A safer command that is shown as it is written.
    pub instead: Option<String>,
    /// Safer commands that are made from the real one. The first that applies is shown.
    #[serde(default)]
    pub advice: List<Advice>,
    #[serde(default)]
    pub blocks: List<String>,
    #[serde(default)]
    pub allows: List<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Advice {
    /// It applies when one of these matches, or always.
    #[serde(default)]
    pub when: List<Matcher>,
    pub run: Template,
}

/// How to tell that a command destroys only what it made itself, or a test's database.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scratch {
    /// Only commands that fail if the thing is there already.
    pub makes: List<NameSource>,
    pub destroys: List<NameSource>,
    /// Programs that send SQL, each with the database that it opens.
    pub clients: List<NameSource>,
    /// When a client stops, and fails, at the first statement that fails.
    pub stops_on_error: List<Matcher>,
    /// The `a` of a table `a.b` is a schema rather than a database.
    pub has_schemas: bool,
    /// The options and variables that choose the server.
    pub server: List<String>,
    /// Patterns for the databases that tests make, which count on this machine only.
    pub test_names: List<String>,
}

/// A command, and where it names things of one kind.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NameSource {
    #[serde(rename = "match")]
    pub matchers: List<Matcher>,
    #[serde(default)]
    pub kind: String,
    /// The first of these that gives any words gives the names.
    pub names: List<Pick>,
}
