//! The lists of `[overrides]`. They may be long, so they are made ready when their file is parsed, and cached so.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::allowlist::{Entry, EntrySource, Selector};
use super::document::{ConfigNode, Fault, Setting};
use crate::model::Origin;
use crate::packs::custom::{Encoded, IndexedRegexPack, RegexPack};

const BLOCK_REASON: &str = "It matches a pattern that dcg's config blocks.";

/// What one list comes to: entries for `allow`, or a pack for `block`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Overrides {
    pub written: Encoded<ConfigNode>,
    /// They have yet to be told which file they are from.
    pub entries: Option<Encoded<Vec<Entry>>>,
    pub blocks: Option<IndexedRegexPack>,
    pub faults: Vec<Fault>,
}

impl Overrides {
    /// `name` is `allow` or `block`.
    pub(crate) fn of(name: &str, list: &ConfigNode) -> Result<Self, Fault> {
        if let Setting::Overrides(ready) = &list.value {
            return Ok(Self::clone(ready));
        }
        let (mut entries, mut faults) = (Vec::new(), Vec::new());
        let mut pack = RegexPack::new("config", Origin::ConfigOverride);
        for item in list.items()? {
            let added = if name == "allow" { entry(item).map(|it| entries.push(it)) } else { block(item, &mut pack) };
            faults.extend(added.err());
        }
        Ok(Self {
            written: Encoded::new(list.clone()),
            entries: (!entries.is_empty()).then(|| Encoded::new(entries)),
            blocks: (!pack.rules.is_empty()).then(|| IndexedRegexPack::new(pack)),
            faults,
        })
    }

    /// Makes the lists ready in each `overrides` table at or below the node.
    pub(crate) fn prepare(node: &mut ConfigNode, is_overrides: bool) {
        let Setting::Table(fields) = &mut node.value else { return };
        for (name, field) in fields {
            let is_list = is_overrides && ["allow", "block"].contains(&name.as_str()) && !field.is_empty_list();
            match is_list.then(|| Self::of(name, field)) {
                Some(Ok(ready)) => field.value = Setting::Overrides(Box::new(ready)),
                _ => Self::prepare(field, name == "overrides"),
            }
        }
    }
}

fn entry(item: &ConfigNode) -> Result<Entry, Fault> {
    let source = EntrySource { layer: "", file: Arc::default(), project: None, folder: "", home: None };
    let entry = |pattern: &ConfigNode| {
        Ok(Entry::new(Selector::Pattern(pattern.regex()?), "It matches `overrides.allow`.", &source, item.line))
    };
    if !item.is_table() {
        return entry(item);
    }
    item.only_keys(&["pattern", "when", "reason"])?;
    let condition = |when: &str| match when.split_once('=') {
        Some((name, value)) => (name.trim().to_owned(), Some(value.trim().to_owned())),
        None => (when.to_owned(), None),
    };
    let conditions = item.get("when").map(ConfigNode::filled).transpose()?.map(condition).into_iter().collect();
    Ok(Entry { conditions, ..entry(item.required("pattern")?)? })
}

/// A block stands even if the rest of its item is wrong.
fn block(item: &ConfigNode, pack: &mut RegexPack) -> Result<(), Fault> {
    let reason = item.get("reason").and_then(|reason| reason.filled().ok()).unwrap_or(BLOCK_REASON);
    let pattern = if item.is_table() { item.required("pattern")? } else { item };
    pack.add_block("block", pattern.regex()?, reason.to_owned(), pattern.line);
    if item.is_table() { item.only_keys(&["pattern", "reason"]) } else { Ok(()) }
}
