//! A TOML file or a variable as a tree of values that remember their lines.

mod repair;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use toml_edit::{Item, TableLike};

use super::overrides::Overrides;
use super::time;
pub(crate) use crate::packs::custom::Fault;
use crate::packs::custom::Pattern;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ConfigNode {
    /// 0 for a value that is not from a file.
    pub line: usize,
    pub value: Setting,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Setting {
    Text(String),
    /// From the environment, where text also stands for numbers and booleans.
    Variable(String),
    Integer(i64),
    Float(f64),
    Flag(bool),
    List(Vec<ConfigNode>),
    /// A list of `[overrides]`, made ready.
    Overrides(Box<Overrides>),
    Table(Vec<(String, ConfigNode)>),
    /// It had a syntax error, which has been reported.
    Unreadable,
}

/// Every part of the text that can be read, and its syntax errors.
pub(crate) fn parse(text: &str) -> (ConfigNode, Vec<Fault>) {
    let repaired = repair::parse(text);
    let fields = repaired.table.as_ref().map(|table| fields(table, &repaired.lines)).unwrap_or_default();
    (ConfigNode { line: 1, value: Setting::Table(fields) }, repaired.faults)
}

/// The meaning of a variable that is a switch.
pub(crate) fn switch(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "1" | "true" | "yes" | "y" | "on" => Some(true),
        "0" | "false" | "no" | "n" | "off" => Some(false),
        _ => None,
    }
}

/// Whether a variable whose mere presence means something is there, and not switched off.
pub(crate) fn is_set(variable: &str) -> bool {
    std::env::var(variable).is_ok_and(|value| !value.trim().is_empty() && switch(&value) != Some(false))
}

fn fields(table: &dyn TableLike, lines: &repair::Lines) -> Vec<(String, ConfigNode)> {
    let field = |(name, item): (&str, &Item)| {
        let line = lines.at(table.key(name).and_then(|key| key.span()).or_else(|| item.span()));
        let value = match item {
            _ if name.starts_with(repair::UNREADABLE) => Setting::Unreadable,
            Item::Value(value) => convert(value, lines),
            Item::Table(table) => Setting::Table(fields(table, lines)),
            Item::ArrayOfTables(tables) => Setting::List(
                tables
                    .iter()
                    .map(|it| ConfigNode { line: lines.at(it.span()), value: Setting::Table(fields(it, lines)) })
                    .collect(),
            ),
            Item::None => Setting::Unreadable,
        };
        (name.to_owned(), ConfigNode { line, value })
    };
    table.iter().map(field).collect()
}

/// The parser bounds the depth of this recursion.
fn convert(value: &toml_edit::Value, lines: &repair::Lines) -> Setting {
    use toml_edit::Value as Toml;
    match value {
        Toml::String(text) if text.value() == repair::UNREADABLE => Setting::Unreadable,
        Toml::String(text) => Setting::Text(text.value().clone()),
        Toml::Datetime(time) => Setting::Text(time.value().to_string()),
        Toml::Integer(number) => Setting::Integer(*number.value()),
        Toml::Float(number) => Setting::Float(*number.value()),
        Toml::Boolean(flag) => Setting::Flag(*flag.value()),
        Toml::Array(items) => Setting::List(
            items.iter().map(|it| ConfigNode { line: lines.at(it.span()), value: convert(it, lines) }).collect(),
        ),
        Toml::InlineTable(table) => Setting::Table(fields(table, lines)),
    }
}

impl ConfigNode {
    pub(crate) fn unplaced(value: Setting) -> Self {
        Self { line: 0, value }
    }

    /// A fault's message is empty when the user has been told already.
    pub(crate) fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::new(self.line, if self.is_unreadable() { String::new() } else { message.into() })
    }

    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self.value, Setting::Unreadable)
    }

    pub(crate) fn is_table(&self) -> bool {
        matches!(self.value, Setting::Table(_))
    }

    pub(crate) fn is_empty_list(&self) -> bool {
        matches!(&self.value, Setting::List(items) if items.is_empty())
    }

    fn expected(&self, what: &str) -> Fault {
        self.fault(format!("expected {what}, found {}", self.to_json()))
    }

    pub(crate) fn text(&self) -> Result<&str, Fault> {
        match &self.value {
            Setting::Text(text) | Setting::Variable(text) => Ok(text),
            _ => Err(self.expected("text in quotes")),
        }
    }

    pub(crate) fn regex(&self) -> Result<Pattern, Fault> {
        Pattern::new(self.text()?).map_err(|message| self.fault(message))
    }

    /// Trimmed text that is not empty.
    pub(crate) fn filled(&self) -> Result<&str, Fault> {
        Some(self.text()?.trim()).filter(|text| !text.is_empty()).ok_or_else(|| self.expected("some text"))
    }

    /// Text in which letter case means nothing.
    pub(crate) fn name(&self) -> Result<String, Fault> {
        Ok(self.filled()?.to_ascii_lowercase())
    }

    pub(crate) fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Fault> {
        let name = self.name().unwrap_or_default();
        choices.iter().find(|(known, _)| *known == name).map(|(_, value)| *value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(known, _)| *known).collect();
            self.expected(&format!("one of {}", names.join(", ")))
        })
    }

    pub(crate) fn flag(&self) -> Result<bool, Fault> {
        let flag = match &self.value {
            Setting::Flag(flag) => Some(*flag),
            Setting::Variable(text) => switch(text),
            _ => None,
        };
        flag.ok_or_else(|| self.expected("true or false"))
    }

    pub(crate) fn number<T: TryFrom<i64>>(&self) -> Result<T, Fault> {
        let number = match &self.value {
            Setting::Integer(number) => Some(*number),
            Setting::Variable(text) => text.trim().parse().ok(),
            _ => None,
        };
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| self.expected("a whole number, 0 or more"))
    }

    pub(crate) fn fraction(&self) -> Result<f32, Fault> {
        match self.value {
            Setting::Float(number) if (0.0..=1.0).contains(&number) => Ok(number as f32),
            Setting::Integer(number @ (0 | 1)) => Ok(number as f32),
            _ => Err(self.expected("a number from 0 to 1")),
        }
    }

    pub(crate) fn deadline(&self) -> Result<Timestamp, Fault> {
        time::end(self.text()?).map_err(|message| self.fault(message))
    }

    pub(crate) fn items(&self) -> Result<&[ConfigNode], Fault> {
        if let Setting::List(items) = &self.value { Ok(items) } else { Err(self.expected("a list in [ ]")) }
    }

    pub(crate) fn fields(&self) -> Result<&[(String, ConfigNode)], Fault> {
        if let Setting::Table(fields) = &self.value { Ok(fields) } else { Err(self.expected("a table")) }
    }

    pub(crate) fn get(&self, key: &str) -> Option<&ConfigNode> {
        let Setting::Table(fields) = &self.value else { return None };
        fields.iter().find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, node)| node)
    }

    pub(crate) fn required(&self, key: &str) -> Result<&ConfigNode, Fault> {
        self.fields()?;
        self.get(key).ok_or_else(|| self.fault(format!("`{key}` is missing")))
    }

    /// Fails on the first key that is not known. A misspelt limit must not leave an exception unlimited.
    pub(crate) fn only_keys(&self, known: &[&str]) -> Result<(), Fault> {
        let is_unknown =
            |(key, _): &&(String, ConfigNode)| !known.iter().any(|known| known.eq_ignore_ascii_case(key.trim()));
        match self.fields()?.iter().find(is_unknown) {
            Some((key, node)) => Err(node.fault(format!("unknown key `{key}`{}", super::problem::hint(key, known)))),
            None => Ok(()),
        }
    }

    pub(crate) fn to_json(&self) -> Json {
        match &self.value {
            Setting::Text(text) => text.as_str().into(),
            Setting::Overrides(list) => list.written.open().to_json(),
            Setting::Variable(text) => text.trim().parse::<i64>().map_or_else(|_| text.as_str().into(), Json::from),
            Setting::Integer(number) => (*number).into(),
            Setting::Float(number) => (*number).into(),
            Setting::Flag(flag) => (*flag).into(),
            Setting::List(items) => items.iter().map(Self::to_json).collect(),
            Setting::Table(fields) => fields.iter().map(|(key, node)| (key.clone(), node.to_json())).collect(),
            Setting::Unreadable => Json::Null,
        }
    }
}
