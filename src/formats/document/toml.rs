use toml_edit::{Item, TableLike};

use super::{Content, Document};
use crate::formats::template::{Escapes, locate};
use crate::model::Word;

impl Document {
    pub(crate) fn toml(file: &Word) -> Self {
        let mut document = Self::default();
        match toml_edit::Document::parse(file.text()) {
            Ok(parsed) => document.tops = vec![document.add_table(parsed.as_table(), file)],
            Err(error) => {
                let before = file.text().bytes().take(error.span().map_or(0, |span| span.start));
                let line = before.filter(|&byte| byte == b'\n').count() + 1;
                document.syntax_error = Some(format!("not valid TOML: {} on line {line}", error.message()));
            }
        }
        document
    }

    fn add_table(&mut self, table: &dyn TableLike, file: &Word) -> usize {
        let entries = table.iter().flat_map(|(key, item)| [self.add_key(key), self.add_item(item, file)]).collect();
        self.add(Content::Mapping(entries))
    }

    fn add_item(&mut self, item: &Item, file: &Word) -> usize {
        let tables = match item {
            Item::Value(value) => return self.add_toml(value, file),
            Item::Table(table) => return self.add_table(table, file),
            other => other.as_array_of_tables().into_iter().flatten(),
        };
        let list = Content::list(tables.map(|table| self.add_table(table, file)));
        self.add(list)
    }

    fn add_toml(&mut self, value: &toml_edit::Value, file: &Word) -> usize {
        let range = value.span().unwrap_or_default();
        let value = match value {
            toml_edit::Value::InlineTable(table) => return self.add_table(table, file),
            toml_edit::Value::Array(array) => Content::list(array.iter().map(|item| self.add_toml(item, file))),
            toml_edit::Value::String(text) => {
                let written = &file.text()[range.clone()];
                let quotes = if written.starts_with("'''") || written.starts_with("\"\"\"") { 3 } else { 1 };
                let escapes = if written.starts_with('"') { Escapes::Backslash } else { Escapes::None };
                Content::Scalar(locate(
                    text.value(),
                    file.slice(range.start + quotes..range.end.saturating_sub(quotes)),
                    escapes,
                ))
            }
            _ => Content::Scalar(file.slice(range)),
        };
        self.add(value)
    }
}
