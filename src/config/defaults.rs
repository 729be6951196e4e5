//! The keys and their defaults, for `dcg config` and for naming what a typo meant.

use serde_json::Value as Json;

use super::document::{self, ConfigNode};

/// Each key, as its tables and then its name, with its default. `null` for one that is not set.
pub(crate) fn defaults() -> Vec<(Vec<String>, Json)> {
    let mut keys = Vec::new();
    collect(&[], &document::parse(include_str!("defaults.toml")).0, &mut keys);
    keys
}

fn collect(path: &[String], node: &ConfigNode, keys: &mut Vec<(Vec<String>, Json)>) {
    match node.fields() {
        Ok(fields) if !fields.is_empty() => {
            for (name, field) in fields {
                collect(&[path, std::slice::from_ref(name)].concat(), field, keys);
            }
        }
        _ => keys.push((path.to_vec(), if node.text() == Ok("") { Json::Null } else { node.to_json() })),
    }
}
