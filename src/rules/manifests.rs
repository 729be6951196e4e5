//! The kinds of Kubernetes object that a text describes.

use serde_json::Value;

use crate::packs::pattern;

/// A kind that an object only refers to, or holds a template for, does not count.
pub(crate) fn holds_kind(text: &str, patterns: &[String]) -> bool {
    let is_wanted = |kind: &str| pattern::matches_any(patterns, kind);
    text.split("\n---").any(|document| {
        let kinds = block_kinds(document);
        if !kinds.is_empty() {
            return kinds.into_iter().any(is_wanted);
        }
        // JSON, or YAML in braces.
        let object =
            serde_json::from_str(document).or_else(|_| serde_saphyr::from_str::<Value>(document)).unwrap_or_default();
        let items = object["items"].as_array().into_iter().flatten();
        items.chain([&object]).filter_map(|object| object["kind"].as_str()).any(is_wanted)
    })
}

/// Part of the text may be unknown or a template, so it is read by lines.
fn block_kinds(document: &str) -> Vec<&str> {
    let kinds = document.lines().filter_map(|line| {
        let key = line.trim_start_matches([' ', '-']);
        let value = key.strip_prefix("kind:")?.split_whitespace().next()?.trim_end_matches(',');
        Some((line.len() - key.len(), value.trim_matches(['"', '\''])))
    });
    let kinds: Vec<(usize, &str)> = kinds.collect();
    let outermost = kinds.iter().filter(|(_, kind)| *kind != "List").map(|(indent, _)| *indent).min();
    kinds.into_iter().filter(|(indent, _)| Some(*indent) == outermost).map(|(_, kind)| kind).collect()
}
