//! Edits to a TOML settings file that leave its comments, order and layout alone.

use serde_json::Value;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::Registered;
use crate::config::files::with_line_endings_of;

pub(crate) fn parse(text: &str) -> Result<Value, String> {
    Ok(json(document(text)?.as_item()))
}

/// Adds one item at the end of a top-level list.
pub(crate) fn add(text: &str, path: &[&str], handler: Vec<(String, Value)>) -> Result<String, String> {
    let (mut document, key) = (document(text)?, path.concat());
    let field = |(key, value): (String, Value)| {
        let value = value.as_i64().map(toml_edit::Value::from).or_else(|| value.as_str().map(Into::into))?;
        Some((key, value))
    };
    let table: Table = handler.into_iter().filter_map(field).collect();
    match document.entry(&key).or_insert(ArrayOfTables::new().into()) {
        Item::ArrayOfTables(tables) => tables.push(table),
        Item::Value(toml_edit::Value::Array(items)) => items.push(table.into_inline_table()),
        _ => return Err(format!("its \"{key}\" is not a list")),
    }
    Ok(with_line_endings_of(text, &document.to_string()))
}

pub(crate) fn remove(text: &str, path: &[&str], found: &[Registered]) -> Result<String, String> {
    let mut document = document(text)?;
    for hook in found.iter().rev() {
        match document.get_mut(&path.concat()) {
            Some(Item::ArrayOfTables(tables)) => drop(tables.remove(hook.item)),
            Some(Item::Value(toml_edit::Value::Array(items))) => drop(items.remove(hook.item)),
            _ => {}
        }
    }
    Ok(with_line_endings_of(text, &document.to_string()))
}

fn document(text: &str) -> Result<DocumentMut, String> {
    text.parse().map_err(|error: toml_edit::TomlError| format!("it is not valid TOML: {}", error.message()))
}

/// Dates and fractions, which no hook has, become `Null`.
fn json(item: &Item) -> Value {
    if let Some(table) = item.as_table_like() {
        return table.iter().map(|(key, item)| (key, json(item))).collect();
    }
    if item.is_array() || item.is_array_of_tables() {
        return (0..).map_while(|index: usize| item.get(index)).map(json).collect();
    }
    let text = item.as_str().map(Value::from);
    text.or(item.as_bool().map(Value::from)).or(item.as_integer().map(Value::from)).unwrap_or_default()
}
