//! Edits to a YAML settings file. They are made on its lines, to leave comments and layout alone,
//! and then proved by parsing: nothing but dcg's entry may have changed.

use std::ops::Range;

use serde_json::Value;

use super::Registered;
use super::entry::items;

/// `Null` for a file that holds no value.
pub(crate) fn parse(text: &str) -> Result<Value, String> {
    let first_line = |error: serde_saphyr::Error| error.to_string().lines().next().unwrap_or_default().to_owned();
    serde_saphyr::from_str(text).map_err(|error| format!("it is not valid YAML: {}", first_line(error)))
}

/// Adds one item at the start of the list.
pub(crate) fn add(text: &str, path: &[&str], handler: Vec<(String, Value)>) -> Result<String, String> {
    let fields: Vec<String> = handler.iter().map(|(key, value)| format!("{key}: {value}")).collect();
    let item = format!("{{{}}}", fields.join(", "));
    let before = parse(text)?;
    let wanted = [&[Value::from_iter(handler)], items(&before, path)].concat();
    let edited = insert(text, path, &item).filter(|edited| holds_only(edited, path, &before, &wanted));
    edited.ok_or_else(|| format!("dcg cannot edit its layout; add {item} to the list {}", path.join(".")))
}

/// Removes the `found` items, and the keys that held nothing else.
pub(crate) fn remove(text: &str, path: &[&str], found: &[Registered]) -> Result<String, String> {
    let mut text = text.to_owned();
    for hook in found.iter().rev() {
        let before = parse(&text)?;
        let is_other = |(index, _): &(usize, &Value)| *index != hook.item;
        let wanted: Vec<Value> =
            items(&before, path).iter().enumerate().filter(is_other).map(|(_, item)| item.clone()).collect();
        let without = |range: Range<usize>| [&text[..range.start], &text[range.end..]].concat();
        let edited = items_in(&text).map(without).find(|edited| holds_only(edited, path, &before, &wanted));
        text = edited.ok_or_else(|| format!("dcg cannot edit its layout; take dcg out of {}", path.join(".")))?;
    }
    for depth in (1..=path.len()).rev() {
        let (keys, body) = walk(&text, &path[..depth]);
        if let Some(key) = keys.get(depth - 1).filter(|key| key.text.trim().ends_with(':') && body.is_empty()) {
            text.replace_range(key.start..key.end(), "");
        }
    }
    Ok(text)
}

/// Whether `text` is `before` with `wanted` in the list, and nothing else changed.
fn holds_only(text: &str, path: &[&str], before: &Value, wanted: &[Value]) -> bool {
    parse(text).is_ok_and(|after| items(&after, path) == wanted && rest(after, path) == rest(before.clone(), path))
}

/// The value without the list at `path`. An empty mapping counts as none.
fn rest(value: Value, path: &[&str]) -> Value {
    let (Value::Object(fields), [key, deeper @ ..]) = (&value, path) else {
        return if value.is_array() && path.is_empty() { Value::Null } else { value };
    };
    let mut fields = fields.clone();
    if let Some(inner) = fields.remove(*key).map(|inner| rest(inner, deeper)).filter(|inner| !inner.is_null()) {
        fields.insert((*key).to_owned(), inner);
    }
    if fields.is_empty() { Value::Null } else { fields.into() }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    /// With its line break.
    text: &'a str,
}

impl Line<'_> {
    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }

    fn is_item(&self) -> bool {
        self.text.split_whitespace().next() == Some("-")
    }
}

/// The lines that are neither blank nor comments.
fn content(text: &str) -> Vec<Line<'_>> {
    let lines = text.split_inclusive('\n').scan(0, |end, text| {
        *end += text.len();
        Some(Line { start: *end - text.len(), text })
    });
    lines.filter(|line| !line.text.trim().is_empty() && !line.text.trim().starts_with('#')).collect()
}

/// The lines of those keys of `path` that are written in block style, and the lines below the last.
fn walk<'a>(text: &'a str, path: &[&str]) -> (Vec<Line<'a>>, Vec<Line<'a>>) {
    let (mut keys, mut body) = (Vec::new(), content(text));
    for key in path {
        let indent = body.first().map_or(0, Line::indent);
        let is_key = |line: &Line| {
            line.text.split_once(':').is_some_and(|(name, _)| name.trim().trim_matches(['"', '\'']) == *key)
        };
        let Some(at) = body.iter().position(|line| line.indent() == indent && is_key(line)) else { break };
        keys.push(body[at]);
        // A list may stand as far left as its key.
        body = body[at + 1..]
            .iter()
            .copied()
            .take_while(|line| line.indent() > indent || (line.indent() == indent && line.is_item()))
            .collect();
    }
    (keys, body)
}

fn insert(text: &str, path: &[&str], item: &str) -> Option<String> {
    let (keys, body) = walk(text, path);
    let missing = &path[keys.len()..];
    let mut at = text.len();
    let mut text_before = text.to_owned();
    if let Some(key) = keys.last() {
        let after_colon = key.start + key.text.find(':')? + 1;
        let value = text[after_colon..key.end()].split(" #").next()?.trim();
        if value.starts_with(['{', '[']) {
            return insert_in_flow(text, after_colon, missing, item);
        }
        // What stands after the colon can only be a spelling of null.
        let after_value =
            if value.is_empty() { after_colon } else { after_colon + text[after_colon..].find(value)? + value.len() };
        at = key.end();
        text_before = [&text[..after_colon], &text[after_value..at]].concat();
    }
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    if !text_before.is_empty() && !text_before.ends_with('\n') {
        text_before.push_str(newline);
    }
    let indent = body.first().map_or_else(|| keys.last().map_or(0, |key| key.indent() + 2), Line::indent);
    let lines = missing.iter().map(|key| format!("{key}:")).chain([format!("- {item}")]);
    let added: String =
        lines.enumerate().map(|(depth, line)| format!("{}{line}{newline}", " ".repeat(indent + 2 * depth))).collect();
    Some([&text_before, &added, &text[at..]].concat())
}

/// Adds to the `{…}` or `[…]` that opens after `from`, below the keys `missing`.
fn insert_in_flow(text: &str, from: usize, missing: &[&str], item: &str) -> Option<String> {
    let inside = from + text[from..].find(['{', '['])? + 1;
    let added = match missing {
        [] => item.to_owned(),
        [key] => match text[inside..].find(&format!("{key}:")) {
            Some(offset) => return insert_in_flow(text, inside + offset, &[], item),
            None => format!("{key}: [{item}]"),
        },
        _ => return None,
    };
    let comma = if text[inside..].trim_start().starts_with(['}', ']']) { "" } else { ", " };
    Some([&text[..inside], &added, comma, &text[inside..]].concat())
}

/// Every stretch of text that may be one item with a command: in a block list, then in a flow list.
fn items_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let lines = content(text);
    let in_block = lines.iter().enumerate().filter(|(_, line)| line.is_item()).map(|(at, first)| {
        let last = lines[at + 1..].iter().take_while(|line| line.indent() > first.indent()).last();
        first.start..last.unwrap_or(first).end()
    });
    let in_flow = text.match_indices('{').filter_map(|(start, _)| {
        let end = start + text[start..].find('}')? + 1;
        Some(start..end + text[end..].len() - text[end..].trim_start_matches([',', ' ']).len())
    });
    let ranges: Vec<_> = in_block.chain(in_flow).collect();
    ranges.into_iter().filter(|range| text[range.clone()].contains("command"))
}
