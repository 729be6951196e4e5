//! `dcg suggest-allowlist`

use std::cmp::Reverse;
use std::collections::BTreeMap;

use clap::ValueEnum;
use jiff::{SignedDuration, Timestamp};
use serde::Serialize;
use serde_json::json;
use toml_edit::{Array, Table, value};

use super::replay::{self, Judge};
use super::{Done, Shape, inline, open_history, prompt, when};
use crate::cli::{Failure, Globals, print, print_json};
use crate::config::allowlist::{self, Level, NewEntry, Selector};
use crate::config::{Settings, time};
use crate::engine::gate::ALLOW_ONCE_LAYER;
use crate::model::text::{counted, printable};
use crate::model::{Origin, Severity};
use crate::store::history::{Filter, Outcome, Record};

/// The `added_by` of its entries, by which `--undo` finds them.
const AUTHOR: &str = "dcg suggest-allowlist";

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// How often a command must have run on a grant
    #[arg(long, value_name = "N", default_value_t = 3)]
    min_frequency: usize,
    /// How far to look back: 12h, 30d, a date or an RFC 3339 time
    #[arg(long, value_name = "TIME", default_value = "30d", value_parser = when::since)]
    since: Timestamp,
    /// Only this confidence: high from 10 runs, medium from 3
    #[arg(long, default_value = "all", ignore_case = true)]
    confidence: Tier,
    /// Only this risk: high for a critical rule, medium for a high one
    #[arg(long, default_value = "all", ignore_case = true)]
    risk: Tier,
    /// Only print the entries
    #[arg(long)]
    non_interactive: bool,
    /// At most so many suggestions
    #[arg(long, value_name = "N", default_value_t = 20)]
    limit: usize,
    /// Remove the entries that this subcommand added in the last so many minutes
    #[arg(long, value_name = "MINUTES")]
    undo: Option<u32>,
    #[command(flatten)]
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
enum Tier {
    High,
    Medium,
    Low,
    All,
}

#[derive(Serialize)]
struct Suggestion {
    command: String,
    working_dir: String,
    rule_id: String,
    frequency: usize,
    confidence: Tier,
    risk: Tier,
    /// As it would stand in an allowlist file.
    entry: String,
}

pub fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Done {
    let json = arguments.shape.format(globals).is_json();
    if let Some(minutes) = arguments.undo {
        return undo(minutes, settings, json);
    }
    let suggestions = suggestions(arguments, settings, globals)?;
    if json {
        return print_json(&json!({"suggestions": suggestions}));
    }
    if suggestions.is_empty() {
        let times = counted(arguments.min_frequency, "time");
        return print(format_args!("# No command that is still blocked has run on a grant {times}."));
    }
    let can_ask = prompt::is_possible(globals) && !arguments.non_interactive;
    for suggestion in &suggestions {
        print(format_args!("# {}\n{}", inline(&suggestion.rule_id), printable(&suggestion.entry)))?;
        if can_ask && prompt::confirm("Add this to your allowlist?")? {
            let added = allowlist::add(settings, Level::User, &suggestion.new_entry());
            added.map_err(|error| Failure::io("cannot change your allowlist", &error))?;
            print("Added.\n")?;
        }
    }
    Ok(())
}

fn suggestions(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Result<Vec<Suggestion>, Failure> {
    let database = open_history(settings)?;
    let (since, agent) = (Some(arguments.since), globals.agent.clone());
    let ids = database.find(&Filter { since, agent, outcome: Some(Outcome::Bypass), ..Filter::default() })?;
    let mut granted: BTreeMap<(String, String), (Record, usize)> = BTreeMap::new();
    for record in database.records(&ids) {
        let record = record?;
        // An entry for a redacted command would match nothing.
        if record.verbatim && record.allowlist_layer.as_deref() == Some(ALLOW_ONCE_LAYER) {
            granted.entry((record.working_dir.clone(), record.command.clone())).or_insert((record, 0)).1 += 1;
        }
    }
    let mut judge = Judge::new(globals.context()?);
    let frequent = granted.into_values().filter(|(_, frequency)| *frequency >= arguments.min_frequency);
    let mut suggestions: Vec<_> =
        frequent.filter_map(|(record, frequency)| Suggestion::new(record, frequency, &mut judge)).collect();
    let fits = |wanted: Tier, tier: Tier| wanted == Tier::All || wanted == tier;
    suggestions.retain(|suggestion| {
        fits(arguments.confidence, suggestion.confidence) && fits(arguments.risk, suggestion.risk)
    });
    suggestions.sort_by_key(|suggestion| Reverse(suggestion.frequency));
    suggestions.truncate(arguments.limit);
    Ok(suggestions)
}

impl Suggestion {
    /// `None` where an entry is not needed any more, or would not lift the block.
    fn new(record: Record, frequency: usize, judge: &mut Judge) -> Option<Self> {
        let decision = judge.decide(&replay::request(&record)?, Some(&record.agent_type));
        let finding = decision
            .deciding()
            .filter(|finding| decision.verdict.blocks() && finding.origin != Origin::ConfigOverride)?;
        let mut suggestion = Self {
            command: record.command.trim().to_owned(),
            working_dir: record.working_dir,
            rule_id: finding.rule.id(),
            frequency,
            confidence: match frequency {
                10.. => Tier::High,
                3.. => Tier::Medium,
                _ => Tier::Low,
            },
            risk: match finding.severity {
                Severity::Critical => Tier::High,
                Severity::High => Tier::Medium,
                Severity::Medium | Severity::Low => Tier::Low,
            },
            entry: String::new(),
        };
        let NewEntry { selector, reason, paths, .. } = suggestion.new_entry();
        let (key, selected) = selector.parts();
        let fields = [(key, value(selected)), ("paths", value(Array::from_iter(paths))), ("reason", value(reason))];
        suggestion.entry = format!("[[allow]]\n{}", Table::from_iter(fields));
        Some(suggestion)
    }

    fn new_entry(&self) -> NewEntry {
        NewEntry {
            selector: Selector::ExactCommand(self.command.clone()),
            reason: format!("Ran {} on allow-once grants", counted(self.frequency, "time")),
            added_by: Some(AUTHOR.to_owned()),
            expires_at: None,
            conditions: Vec::new(),
            paths: vec![self.working_dir.clone()],
        }
    }
}

fn undo(minutes: u32, settings: &Settings, json: bool) -> Done {
    let is_recent = |added: String| {
        time::start(&added)
            .is_ok_and(|added| Timestamp::now().duration_since(added) <= SignedDuration::from_mins(minutes.into()))
    };
    let removed = allowlist::remove(settings, Level::User, |field| {
        field("added_by").as_deref() == Some(AUTHOR) && field("added_at").is_some_and(is_recent)
    });
    let removed = removed.map_err(|error| Failure::io("cannot change your allowlist", &error))?;
    if json {
        print_json(&json!({"removed": removed}))
    } else {
        print(format_args!("Removed {}.", counted(removed, "suggestion")))
    }
}
