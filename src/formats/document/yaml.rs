use std::collections::HashMap;

use granit_parser::{Event, Parser, ScalarStyle, ScanError};

use super::{Content, Document};
use crate::formats::template::{Escapes, locate};
use crate::model::Word;

impl Document {
    /// What stands before a syntax error is kept.
    pub(crate) fn yaml(file: &Word) -> Self {
        let mut document = Self::default();
        document.syntax_error = document.read_yaml(file).err().map(|error| format!("not valid YAML: {error}"));
        document
    }

    fn read_yaml(&mut self, file: &Word) -> Result<(), ScanError> {
        let mut anchors: HashMap<usize, usize> = HashMap::new();
        let mut open: Vec<usize> = Vec::new();
        for next in Parser::new_from_str(file.text()) {
            let (event, span) = next?;
            let mut index = self.values.len();
            anchors.extend(event.anchor_id().map(|anchor| (anchor, index)));
            let parent = open.last().copied();
            match &event {
                Event::Scalar { value, style, .. } => {
                    let range = span.byte_range().unwrap_or_default();
                    let (quotes, escapes) = match style {
                        ScalarStyle::SingleQuoted { .. } => (1, Escapes::None),
                        ScalarStyle::DoubleQuoted { .. } => (1, Escapes::Backslash),
                        _ => (0, Escapes::None),
                    };
                    let raw = file.slice(range.start + quotes..range.end.saturating_sub(quotes));
                    self.values.push(Content::Scalar(locate(value, raw, escapes)));
                }
                Event::SequenceStart { tag, .. } => {
                    let is_reference = tag.as_ref().is_some_and(|tag| tag.suffix() == "reference");
                    self.values.push(Content::Sequence { items: Vec::new(), is_reference });
                    open.push(index);
                }
                Event::MappingStart { .. } => {
                    self.values.push(Content::Mapping(Vec::new()));
                    open.push(index);
                }
                Event::Alias { anchor_id, .. } => index = anchors.get(anchor_id).copied().unwrap_or(usize::MAX),
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                    open.pop();
                    continue;
                }
                _ => continue,
            }
            match parent.map(|parent| &mut self.values[parent]) {
                Some(Content::Sequence { items, .. } | Content::Mapping(items)) => items.push(index),
                _ => self.tops.push(index),
            }
        }
        Ok(())
    }
}
