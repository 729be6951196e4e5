//! Packs in the format of the built-in ones.

use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::Fault;
use super::yaml::YamlNode;
use crate::packs::schema::{Grammar, Matcher, Pack, Rule};

const KEYS: [&str; 8] = ["schema_version", "id", "name", "description", "activation", "enables", "grammars", "rules"];
/// Keys whose values are names from a fixed list, in any letter case.
const NAMED: [&str; 3] = ["severity", "mode", "stake"];
/// Each `**` multiplies the work of a match by the number of words.
const MAX_SKIPS: usize = 2;

pub(crate) fn read(id: String, root: &YamlNode, faults: &mut Vec<Fault>) -> Pack {
    root.report_unknown_keys(&KEYS, faults);
    let mut rules: Vec<Rule> = Vec::new();
    for node in root.items("rules") {
        match rule(node) {
            Ok(rule) => {
                if rules.iter().any(|earlier| earlier.name == rule.name) {
                    faults.push(Fault::new(node.line, format!("the name `{}` is used twice", rule.name)));
                }
                rules.push(rule);
            }
            Err(fault) => faults.push(fault),
        }
    }
    if root.items("rules").is_empty() {
        faults.push(Fault::new(root.line, "the pack has no `rules`"));
    }
    Pack {
        schema_version: 2,
        name: root.optional_text("name", faults).unwrap_or_else(|| id.clone()),
        description: root.optional_text("description", faults).unwrap_or_default(),
        activation: optional(root, "activation", faults),
        enables: optional(root, "enables", faults),
        grammars: root
            .items("grammars")
            .iter()
            .filter_map(|it| grammar(it).map_err(|it| faults.push(it)).ok())
            .collect(),
        id,
        rules,
    }
}

fn grammar(node: &YamlNode) -> Result<Grammar, Fault> {
    let grammar: Grammar = typed(node, node.to_json())?;
    if grammar.names.is_empty() { Err(Fault::new(node.line, "a grammar needs `names`")) } else { Ok(grammar) }
}

fn optional<T: DeserializeOwned + Default>(root: &YamlNode, key: &str, faults: &mut Vec<Fault>) -> T {
    let read = |node: &YamlNode| typed(node, node.to_json()).map_err(|fault| faults.push(fault)).ok();
    root.get(key).and_then(read).unwrap_or_default()
}

fn rule(node: &YamlNode) -> Result<Rule, Fault> {
    let field = |(key, value): &(String, YamlNode)| match (key.to_lowercase(), value.to_json()) {
        (key, Json::String(name)) if NAMED.contains(&key.as_str()) => (key, name.trim().to_lowercase().into()),
        other => other,
    };
    let rule: Rule = typed(node, node.fields().iter().map(field).collect())?;
    let line = node.get("match").map_or(node.line, |matchers| matchers.line);
    if rule.matchers.is_empty() || rule.matchers.iter().any(|matcher| matcher.keys().is_empty()) {
        return Err(Fault::new(line, format!("the match of `{}` names no program or action", rule.name)));
    }
    let lacks_language = |matcher: &Matcher| matcher.language.is_empty() || !matcher.call.is_empty();
    if rule.matchers.iter().any(|matcher| !matcher.pattern.is_empty() && lacks_language(matcher)) {
        return Err(Fault::new(line, format!("the `pattern` of `{}` needs a `language`, and no `call`", rule.name)));
    }
    let partial = rule.partial_aliases.values().flat_map(|matchers| matchers.iter());
    if rule.matchers.iter().chain(partial).any(skips_too_often) {
        return Err(Fault::new(line, format!("a pattern may hold `**` at most {MAX_SKIPS} times")));
    }
    Ok(rule)
}

fn skips_too_often(matcher: &Matcher) -> bool {
    let mut patterns = matcher.subcommand.iter().chain(&*matcher.without_subcommand).chain(&*matcher.piped_from);
    patterns.any(|pattern| pattern.matches("**").count() > MAX_SKIPS)
}

/// serde's message quotes the key or value at fault, which gives its line.
fn typed<T: DeserializeOwned>(node: &YamlNode, json: Json) -> Result<T, Fault> {
    serde_json::from_value(json).map_err(|error| {
        let message = error.to_string();
        let quoted = message.split(['`', '"']).nth(1).filter(|_| !message.starts_with("missing"));
        Fault::new(quoted.and_then(|word| node.line_of(word)).unwrap_or(node.line), message)
    })
}
