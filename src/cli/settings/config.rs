//! `dcg config` and `dcg config validate`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use serde_json::{Map, Value, json};
use toml_edit::Key;

use super::allowlist::stored_secrets;
use super::report::{Validation, labelled};
use crate::cli::{ErrorCode, Exit, Failure, Globals, print, print_json, tell};
use crate::config::{self, Context, Given, SettingStanding, Settings};
use crate::engine::examples;
use crate::model::text::printable;

const DEFAULT: &str = "default";

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Read this file in place of every layer
    #[arg(short, long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Show each setting and where it came from
    Show,
    /// Check the config, allowlists and custom packs with their examples, and fail if anything needs correcting
    Validate {
        /// Read this file in place of every layer
        file: Option<PathBuf>,
        #[command(flatten)]
        validation: Validation,
    },
}

/// One key of the merged settings.
struct Row {
    key: Vec<String>,
    value: Value,
    origins: Vec<String>,
}

pub(crate) fn run(arguments: Arguments, globals: &Globals) -> Exit {
    let load = |file: Option<PathBuf>| {
        let settings = config::load(&Context { config_file: file.or(arguments.config), ..globals.context()? });
        match settings.problems.first() {
            Some(problem) if settings.config_missing => Err(Failure::new(ErrorCode::ConfigMissing, problem)),
            _ => Ok(settings),
        }
    };
    match arguments.command.unwrap_or(Command::Show) {
        Command::Show if globals.is_json() => print_json(&as_json(&load(None)?))?,
        Command::Show => show_as_toml(&load(None)?)?,
        Command::Validate { file, validation } => {
            let settings = load(file)?;
            let nested = if settings.context.config_file.is_none() { settings.nested() } else { Vec::new() };
            let (mut files, mut problems) = (Vec::new(), BTreeSet::new());
            for settings in [&settings].into_iter().chain(nested.iter().map(|it| &**it)) {
                let packs = settings.packs.custom.iter().filter(|pack| !files.contains(&pack.file.as_str()));
                problems.extend(packs.flat_map(|pack| examples::problems(pack, examples::faults)));
                problems.extend(config::check(settings).into_iter().chain(stored_secrets(settings)));
                let allowlists = settings.allowlists().iter().map(|list| list.path.as_str());
                let read = settings.files.iter().map(|file| file.path.as_str()).chain(allowlists);
                files.extend(Vec::from_iter(read.filter(|file| !files.contains(file))));
            }
            return validation.conclude(&files, &Vec::from_iter(problems), globals);
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn show_as_toml(settings: &Settings) -> Result<(), Failure> {
    let mut lines = Vec::new();
    for file in &settings.files {
        lines.push(format!("# {}: {}{}", file.layer, file.path, if file.trusted { "" } else { " (not trusted)" }));
    }
    let profile = settings.agent.profile.as_ref().map(|name| format!(", with the profile {name}"));
    lines.push(format!("# agent: {}{}", settings.agent.name, profile.unwrap_or_default()));
    if settings.hook.bypass {
        lines.push("# DCG_BYPASS is on, so the hook lets every command run".to_owned());
    }
    for rows in rows(settings).chunk_by(|left, right| left.table() == right.table()) {
        lines.push(format!("\n[{}]", dotted(rows[0].table())));
        for Row { key, value, origins } in rows {
            let name = dotted(&key[key.len() - 1..]);
            lines.push(match value {
                Value::Null => format!("# {name} is not set"),
                _ => format!("{name} = {}  # {}", as_toml(value), origins.join(", ")),
            });
        }
    }
    let mut withheld = withheld(settings).peekable();
    lines.extend(withheld.peek().map(|_| "\n# Not applied until you run `dcg trust`:".to_owned()));
    lines.extend(withheld.map(|given| format!("# {}", assignment(given))));
    print(printable(&lines.join("\n")))?;
    config::check(settings).iter().for_each(|problem| tell(labelled(problem)));
    Ok(())
}

fn as_json(settings: &Settings) -> Value {
    let (mut merged, mut origins) = (json!({"schema_version": 1}), Map::new());
    for row in rows(settings) {
        origins.insert(row.key.join("."), row.origins.join(", ").into());
        *row.key.iter().fold(&mut merged, |table, name| &mut table[name]) = row.value;
    }
    merged["general"]["hook_timeout_source"] = origins["general.hook_timeout_ms"].clone();
    let file = |file: &config::ReadFile| json!({"layer": file.layer, "path": file.path, "trusted": file.trusted});
    let held = |given: &Given| json!({"key": given.key.join("."), "value": given.value(), "origin": origin(given)});
    merged["origins"] = origins.into();
    merged["files"] = settings.files.iter().map(file).collect();
    merged["not_applied"] = withheld(settings).map(held).collect();
    merged["agent"] = json!(settings.agent);
    merged["bypass"] = settings.hook.bypass.into();
    merged["problems"] = json!(config::check(settings));
    merged
}

/// The defaults with each applied value laid over them, the keys of one table together.
fn rows(settings: &Settings) -> Vec<Row> {
    let default = |(key, value)| Row { key, value, origins: vec![DEFAULT.to_owned()] };
    let mut rows: Vec<Row> = config::defaults().into_iter().map(default).collect();
    for given in settings.given.iter().filter(|given| given.standing == SettingStanding::Applies) {
        // A table that has keys no longer needs the row that shows it empty.
        rows.retain(|row| row.key.len() >= given.key.len() || !given.key.starts_with(&row.key));
        let new = Row { key: given.key.clone(), value: given.value(), origins: vec![origin(given)] };
        match rows.iter_mut().find(|row| row.key == given.key) {
            Some(Row { value: Value::Array(items), origins, .. }) if origins != &[DEFAULT] => {
                items.extend(new.value.as_array().into_iter().flatten().cloned());
                origins.extend(new.origins);
            }
            Some(row) => *row = new,
            None => {
                let last_with =
                    |shared: usize| rows.iter().rposition(|row| row.table().starts_with(&new.key[..shared]));
                let neighbour = last_with(new.table().len()).or_else(|| last_with(1));
                rows.insert(neighbour.map_or(rows.len(), |index| index + 1), new);
            }
        }
    }
    rows
}

impl Row {
    fn table(&self) -> &[String] {
        &self.key[..self.key.len() - 1]
    }
}

fn withheld(settings: &Settings) -> impl Iterator<Item = &Given> {
    settings.given.iter().filter(|given| given.standing == SettingStanding::Untrusted)
}

pub(crate) fn assignment(given: &Given) -> String {
    format!("{} = {}  # {}", dotted(&given.key), as_toml(&given.value()), origin(given))
}

fn origin(given: &Given) -> String {
    match given.line {
        0 => format!("{} {}", given.layer, given.file),
        line => format!("{} {}:{line}", given.layer, given.file),
    }
}

fn dotted(key: &[String]) -> String {
    key.iter().map(|name| Key::new(name).to_string()).collect::<Vec<_>>().join(".")
}

/// JSON's strings, numbers and booleans are TOML's too.
fn as_toml(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(as_toml).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) if !fields.is_empty() => {
            let fields = fields.iter().map(|(name, field)| format!("{} = {}", Key::new(name), as_toml(field)));
            format!("{{ {} }}", fields.collect::<Vec<_>>().join(", "))
        }
        scalar => scalar.to_string(),
    }
}
