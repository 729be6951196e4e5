//! The settings of a scan, and `.dcg/hooks.toml`, where a repository keeps them.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use clap::ValueEnum;
use toml_edit::{DocumentMut, Item, TableLike};

use super::Level;
use crate::model::text::decode_lines;

const FILE: &str = ".dcg/hooks.toml";

#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub fail_on: FailOn,
    pub style: Style,
    pub max_file_size: u64,
    /// 0 for no limit, here and in `truncate`.
    pub max_findings: usize,
    pub redact: Redact,
    pub truncate: usize,
    pub include: Vec<String>,
    pub exclude: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum FailOn {
    None,
    #[value(alias = "warn")]
    Warning,
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(crate) enum Redact {
    None,
    /// Hide whatever looks like a secret
    Secrets,
    /// Also hide the text between quotes
    Quoted,
    /// Also hide long arguments
    Aggressive,
}

impl FailOn {
    pub(crate) fn is_reached_by(self, level: Level) -> bool {
        match self {
            Self::None => false,
            Self::Warning => level >= Level::Warning,
            Self::Error => level >= Level::Error,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            fail_on: FailOn::Error,
            style: Style::Pretty,
            max_file_size: 1 << 20,
            max_findings: 100,
            redact: Redact::Secrets,
            truncate: 200,
            include: Vec::new(),
            exclude: Vec::new(),
        }
    }
}

impl Options {
    /// The repository's options, and a warning for each key that means nothing.
    pub(super) fn load(root: &Path) -> Result<(Self, Vec<String>), String> {
        let (mut options, mut warnings) = (Self::default(), Vec::new());
        match fs::read(root.join(FILE)) {
            Ok(bytes) => {
                let document: DocumentMut = decode_lines(&bytes).parse().map_err(|error| format!("{FILE}: {error}"))?;
                options.read("", document.as_table(), &mut warnings)?;
            }
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            Err(error) => return Err(format!("cannot read {FILE}: {error}")),
        }
        Ok((options, warnings))
    }

    fn read(&mut self, prefix: &str, table: &dyn TableLike, warnings: &mut Vec<String>) -> Result<(), String> {
        for (key, item) in table.iter() {
            let key = format!("{prefix}{key}");
            let wrong = |expected: String| format!("{FILE}: {key} must be {expected}");
            match key.as_str() {
                "scan" | "scan.paths" => {
                    let inner = item.as_table_like().ok_or_else(|| wrong("a table".to_owned()))?;
                    self.read(&format!("{key}."), inner, warnings)?;
                }
                "scan.fail_on" => self.fail_on = choice(item).map_err(wrong)?,
                "scan.format" => self.style = choice(item).map_err(wrong)?,
                "scan.redact" => self.redact = choice(item).map_err(wrong)?,
                "scan.max_file_size" => self.max_file_size = count(item).map_err(wrong)?,
                "scan.max_findings" => self.max_findings = count(item).map_err(wrong)?,
                "scan.truncate" => self.truncate = count(item).map_err(wrong)?,
                "scan.paths.include" => self.include = globs(item).map_err(wrong)?,
                "scan.paths.exclude" => self.exclude = globs(item).map_err(wrong)?,
                _ => warnings.push(format!("{FILE}: unknown key {key}")),
            }
        }
        Ok(())
    }
}

fn choice<T: ValueEnum>(item: &Item) -> Result<T, String> {
    item.as_str().and_then(|text| T::from_str(text.trim(), true).ok()).ok_or_else(|| {
        let choices = T::value_variants().iter().filter_map(T::to_possible_value);
        format!("one of {}", choices.map(|choice| choice.get_name().to_owned()).collect::<Vec<_>>().join(", "))
    })
}

fn count<T: TryFrom<i64>>(item: &Item) -> Result<T, String> {
    item.as_integer().and_then(|number| number.try_into().ok()).ok_or_else(|| "a whole number, 0 or more".to_owned())
}

fn globs(item: &Item) -> Result<Vec<String>, String> {
    let listed = item.as_array().and_then(|list| list.iter().map(|glob| glob.as_str().map(str::to_owned)).collect());
    listed.ok_or_else(|| "a list of strings".to_owned())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Style {
    #[value(alias = "text", alias = "human", alias = "compact")]
    Pretty,
    #[value(alias = "structured", alias = "jsonl")]
    Json,
    #[value(alias = "md")]
    Markdown,
    Sarif,
}
