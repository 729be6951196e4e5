//! Edits to a JSON settings file that leave its comments, order and layout alone.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::Value;

use super::{HookEntry, HookList, Registered};

/// JSON with comments. What else JSON5 allows, no host reads.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: false,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// `Null` for a file that holds no value.
pub(crate) fn parse(text: &str) -> Result<Value, String> {
    Ok(tree(text)?.to_serde_value().unwrap_or_default())
}

/// Puts a key with the value 1 first, unless it is there.
pub(crate) fn add_version(text: &str, key: &str) -> Result<String, String> {
    let root = tree(text)?;
    let top = top_object(&root)?;
    if top.get(key).is_none() {
        top.insert(0, key, CstInputValue::Number("1".to_owned()));
    }
    Ok(root.to_string())
}

/// Puts dcg's items in place of the `found` ones, or else at the end of the list.
pub(crate) fn add(
    text: &str,
    entry: &HookEntry,
    list: &HookList,
    handler: &[(String, Value)],
    found: &[Registered],
) -> Result<String, String> {
    let root = tree(text)?;
    let items = open_list(&top_object(&root)?, &entry.path(list))?;
    let mut fields: Vec<_> = handler.iter().map(|(key, value)| (key.clone(), input(value.clone()))).collect();
    if entry.is_grouped {
        fields = vec![("hooks".to_owned(), CstInputValue::Array(vec![CstInputValue::Object(fields)]))];
    }
    // Codex ties its trust in each hook to that hook's position, so the others must not move.
    let mut vacated: Vec<usize> =
        found.iter().rev().filter(|hook| take_out(&items, entry, hook)).map(|hook| hook.item).collect();
    for matcher in list.items() {
        let matcher = matcher.map(|matcher| (entry.matcher_key.to_owned(), matcher.into()));
        let item = CstInputValue::Object(matcher.into_iter().chain(fields.iter().cloned()).collect());
        items.insert(vacated.pop().unwrap_or(items.elements().len()), item);
    }
    Ok(root.to_string())
}

/// Removes the `found` handlers, and the containers that held nothing else.
pub(crate) fn remove(text: &str, entry: &HookEntry, list: &HookList, found: &[Registered]) -> Result<String, String> {
    let root = tree(text)?;
    let list = open_list(&top_object(&root)?, &entry.path(list))?;
    for hook in found.iter().rev() {
        take_out(&list, entry, hook);
    }
    let mut container = CstNode::from(list);
    while container.children().iter().all(|child| child.is_token() || (child.is_trivia() && !child.is_comment())) {
        let Some(property) = container.parent().and_then(|parent| parent.as_object_prop()) else { break };
        let Some(holder) = property.parent() else { break };
        property.remove();
        container = holder.into();
    }
    Ok(root.to_string())
}

fn tree(text: &str) -> Result<CstRootNode, String> {
    CstRootNode::parse(text, &OPTIONS).map_err(|error| format!("it is not valid JSON: {error}"))
}

fn top_object(root: &CstRootNode) -> Result<CstObject, &'static str> {
    root.object_value_or_create().ok_or("it does not hold a JSON object")
}

/// The list at `path`, made if it is not there.
fn open_list(object: &CstObject, path: &[&str]) -> Result<CstArray, String> {
    let (key, rest) = path.split_first().ok_or("no list is named")?;
    // Hosts differ on which of two equal keys counts.
    if object.properties().iter().filter(|property| property.decoded_name().as_deref() == Some(key)).count() > 1 {
        return Err(format!("it has the key \"{key}\" twice"));
    }
    if rest.is_empty() {
        return object.array_value_or_create(key).ok_or_else(|| format!("its \"{key}\" is not a list"));
    }
    open_list(&object.object_value_or_create(key).ok_or_else(|| format!("its \"{key}\" is not an object"))?, rest)
}

/// Removes one handler. Tells whether its whole item went with it.
fn take_out(list: &CstArray, entry: &HookEntry, hook: &Registered) -> bool {
    let Some(item) = list.elements().into_iter().nth(hook.item) else { return false };
    let group = item.as_object().filter(|_| entry.is_grouped).and_then(|group| group.array_value("hooks"));
    let handlers = group.map(|group| group.elements()).unwrap_or_default();
    match handlers.get(hook.handler_index) {
        Some(handler) if handlers.len() > 1 => handler.clone().remove(),
        _ => item.remove(),
    }
    handlers.len() <= 1
}

fn input(value: Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => flag.into(),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => text.into(),
        Value::Array(items) => CstInputValue::Array(items.into_iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.into_iter().map(|(key, value)| (key, input(value))).collect())
        }
    }
}
