//! Reads a user's pack, in our structural format or the regex one. Every valid rule is kept.

mod encoded;
mod indexed;
mod pattern;
mod regex_pack;
mod structural;
mod yaml;

pub(crate) use encoded::Encoded;
pub(crate) use indexed::{IndexedPack, IndexedRegexPack};
pub(crate) use pattern::{BACKTRACK_LIMIT, Exhausted, Pattern, RegexSieve};
pub(crate) use regex_pack::{RegexPack, RegexRule};

use serde::{Deserialize, Serialize};

use super::builtin;
use super::schema::Pack;
use yaml::YamlNode;

#[derive(Clone, Debug)]
pub(crate) enum CustomPack {
    /// `schema_version: 2`
    Structural(Pack),
    /// `schema_version: 1`, or none.
    Regex(RegexPack),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub line: usize,
    pub message: String,
}

impl CustomPack {
    pub(crate) fn id(&self) -> &str {
        match self {
            Self::Structural(pack) => &pack.id,
            Self::Regex(pack) => &pack.id,
        }
    }
}

impl Fault {
    pub(crate) fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

/// The pack in a file's decoded text, unless nothing of it can be used, and what is wrong with it.
/// Regexes are parsed but not compiled: [`RegexPack::compile_faults`] finds the rest.
pub(crate) fn parse(text: &str) -> (Option<CustomPack>, Vec<Fault>) {
    let mut faults = Vec::new();
    let pack = read(text, &mut faults).map_err(|fault| faults.push(fault)).ok();
    faults.sort_by_key(|fault| fault.line);
    (pack, faults)
}

/// The line of `word` within the named rule of a structural pack, else the line of that rule.
pub(crate) fn line_in_rule(text: &str, rule: &str, word: &str) -> Option<usize> {
    let root = YamlNode::parse(text).ok()?;
    let named = |node: &&YamlNode| node.get("name").is_some_and(|name| name.text().is_ok_and(|name| name == rule));
    let node = root.items("rules").iter().find(named)?;
    Some(node.line_of(word).unwrap_or(node.line))
}

fn read(text: &str, faults: &mut Vec<Fault>) -> Result<CustomPack, Fault> {
    let root = YamlNode::parse(text)?;
    let id = pack_id(root.required("id")?)?;
    let Some(version) = root.get("schema_version") else {
        return Ok(match root.get("rules") {
            Some(rules) => {
                faults.push(Fault::new(rules.line, "a pack with `rules` needs `schema_version: 2`"));
                CustomPack::Structural(structural::read(id, &root, faults))
            }
            None => CustomPack::Regex(RegexPack::read(id, &root, faults)),
        });
    };
    match version.text()?.as_str() {
        "1" => Ok(CustomPack::Regex(RegexPack::read(id, &root, faults))),
        "2" => Ok(CustomPack::Structural(structural::read(id, &root, faults))),
        other => Err(Fault::new(version.line, format!("`schema_version` is {other}, and this dcg reads 1 and 2"))),
    }
}

fn pack_id(node: &YamlNode) -> Result<String, Fault> {
    let id = node.text()?.trim().to_lowercase();
    let is_word = |word: &str| {
        word.starts_with(|first: char| first.is_ascii_lowercase())
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    if !id.split_once('.').is_some_and(|(category, name)| is_word(category) && is_word(name)) {
        let message = format!("the id `{id}` is not two lower-case words joined by a dot, such as `acme.release`");
        return Err(Fault::new(node.line, message));
    }
    if builtin::pack_ids().any(|builtin| builtin == id) {
        return Err(Fault::new(node.line, format!("the id `{id}` belongs to a built-in pack")));
    }
    Ok(id)
}
