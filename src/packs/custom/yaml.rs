//! YAML as a tree that remembers its lines, so that one bad rule need not take the others with it.

use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;
use serde_saphyr::Spanned;

use super::Fault;

pub(crate) struct YamlNode {
    pub line: usize,
    value: YamlValue,
}

enum YamlValue {
    Scalar(Json),
    List(Vec<YamlNode>),
    Map(Vec<(String, YamlNode)>),
}

impl YamlNode {
    pub(crate) fn parse(text: &str) -> Result<Self, Fault> {
        // Without strict booleans, the option `y` and the subcommand `off` would not be text.
        let options = serde_saphyr::options! { strict_booleans: true, with_snippet: false };
        match serde_saphyr::from_str_with_options(text, options) {
            Ok(value) => Ok(Self { line: 1, value }),
            Err(error) => {
                let line = error.location().map_or(1, |location| location.line() as usize);
                Err(Fault::new(line, format!("invalid YAML: {error}")))
            }
        }
    }

    pub(crate) fn fields(&self) -> &[(String, YamlNode)] {
        if let YamlValue::Map(fields) = &self.value { fields } else { &[] }
    }

    /// A field that has a value. Keys ignore letter case.
    pub(crate) fn get(&self, key: &str) -> Option<&YamlNode> {
        let (_, node) = self.fields().iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        (!matches!(node.value, YamlValue::Scalar(Json::Null))).then_some(node)
    }

    pub(crate) fn required(&self, key: &str) -> Result<&YamlNode, Fault> {
        self.get(key).ok_or_else(|| Fault::new(self.line, format!("`{key}` is missing")))
    }

    pub(crate) fn text(&self) -> Result<String, Fault> {
        match &self.value {
            YamlValue::Scalar(Json::String(text)) => Ok(text.clone()),
            YamlValue::Scalar(other) => Ok(other.to_string()),
            _ => Err(Fault::new(self.line, "expected text; quote it if it starts with `[` or `{`")),
        }
    }

    /// The text of a field that the pack can do without.
    pub(crate) fn optional_text(&self, key: &str, faults: &mut Vec<Fault>) -> Option<String> {
        let text = self.get(key)?.text().map_err(|fault| faults.push(fault)).ok()?;
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// The items of a field. A list of one may be written bare.
    pub(crate) fn items(&self, key: &str) -> &[YamlNode] {
        match self.get(key) {
            Some(YamlNode { value: YamlValue::List(items), .. }) => items,
            other => other.map_or(&[], std::slice::from_ref),
        }
    }

    pub(crate) fn report_unknown_keys(&self, known: &[&str], faults: &mut Vec<Fault>) {
        for (key, node) in self.fields() {
            if !known.iter().any(|known| known.eq_ignore_ascii_case(key)) {
                faults.push(Fault::new(node.line, format!("unknown key `{key}`; the keys are {}", known.join(", "))));
            }
        }
    }

    pub(crate) fn to_json(&self) -> Json {
        match &self.value {
            YamlValue::Scalar(scalar) => scalar.clone(),
            YamlValue::List(items) => items.iter().map(Self::to_json).collect(),
            YamlValue::Map(fields) => fields.iter().map(|(key, node)| (key.clone(), node.to_json())).collect(),
        }
    }

    /// The first line below this node with `word` as a key or a value.
    pub(crate) fn line_of(&self, word: &str) -> Option<usize> {
        match &self.value {
            YamlValue::Scalar(scalar) => (scalar == word).then_some(self.line),
            YamlValue::List(items) => items.iter().find_map(|item| item.line_of(word)),
            YamlValue::Map(fields) => {
                fields.iter().find_map(|(key, node)| if key == word { Some(node.line) } else { node.line_of(word) })
            }
        }
    }
}

impl<'de> Deserialize<'de> for YamlValue {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = YamlValue;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a YAML value")
    }

    fn visit_unit<E: Error>(self) -> Result<YamlValue, E> {
        Ok(YamlValue::Scalar(Json::Null))
    }

    fn visit_none<E: Error>(self) -> Result<YamlValue, E> {
        self.visit_unit()
    }

    fn visit_bool<E: Error>(self, value: bool) -> Result<YamlValue, E> {
        Ok(YamlValue::Scalar(value.into()))
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<YamlValue, E> {
        Ok(YamlValue::Scalar(value.into()))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<YamlValue, E> {
        Ok(YamlValue::Scalar(value.into()))
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<YamlValue, E> {
        Ok(YamlValue::Scalar(value.into()))
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<YamlValue, E> {
        Ok(YamlValue::Scalar(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<YamlValue, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element::<Spanned<YamlValue>>()? {
            items.push(YamlNode { line: item.referenced.line() as usize, value: item.value });
        }
        Ok(YamlValue::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<YamlValue, A::Error> {
        let mut fields = Vec::new();
        while let Some((key, value)) = map.next_entry::<Spanned<String>, YamlValue>()? {
            fields.push((key.value, YamlNode { line: key.referenced.line() as usize, value }));
        }
        Ok(YamlValue::Map(fields))
    }
}
