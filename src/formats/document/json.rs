use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};

use super::{Content, Document};
use crate::formats::template::{Escapes, locate};
use crate::model::Word;

impl Document {
    /// An object, with comments and trailing commas allowed.
    pub(crate) fn json(file: &Word) -> Self {
        let mut document = Self::default();
        match parse_to_ast(file.text(), &CollectOptions::default(), &ParseOptions::default()).map(|parsed| parsed.value)
        {
            Ok(Some(top @ ast::Value::Object(_))) => document.tops = vec![document.add_json(&top, file)],
            Ok(_) => document.syntax_error = Some("not a JSON object".to_owned()),
            Err(error) => document.syntax_error = Some(format!("not valid JSON: {error}")),
        }
        document
    }

    fn add_json(&mut self, value: &ast::Value<'_>, file: &Word) -> usize {
        let value = match value {
            ast::Value::StringLit(text) => {
                Content::Scalar(locate(&text.value, file.slice(text.start() + 1..text.end() - 1), Escapes::Backslash))
            }
            ast::Value::Array(array) => Content::list(array.elements.iter().map(|item| self.add_json(item, file))),
            ast::Value::Object(object) => {
                let entry = |entry: &ast::ObjectProp<'_>| {
                    [self.add_key(entry.name.as_str()), self.add_json(&entry.value, file)]
                };
                Content::Mapping(object.properties.iter().flat_map(entry).collect())
            }
            ast::Value::BooleanLit(truth) => Content::Scalar(file.slice(truth.start()..truth.end())),
            _ => Content::Mapping(Vec::new()),
        };
        self.add(value)
    }
}
