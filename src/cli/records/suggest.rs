//! `dcg suggest-allowlist`

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::process::ExitCode;

use clap::ValueEnum;
use jiff::Timestamp;
use serde::Serialize;
use serde_json::json;
use toml_edit::{Array, Table, value};

use super::rejudge::{self, Judge};
use super::{Filters, inline, open_history};
use crate::cli::options::{self, when};
use crate::cli::{Consent, Exit, Failure, Globals, Limit, TimeRange, done, print, print_json};
use crate::config::allowlist::{self, Level, NewEntry, Selector};
use crate::config::{Settings, time};
use crate::engine::gate::ALLOW_ONCE_LAYER;
use crate::model::text::{counted, listed, printable};
use crate::model::{Origin, Severity};
use crate::store::days_before;
use crate::store::history::{Database, Disposition, Filter, HistoryRecord};

/// The `added_by` of its entries, by which `--undo` finds them.
const AUTHOR: &str = "dcg suggest-allowlist";
const USUAL_DAYS: u64 = 30;
const SHOWN: usize = 20;

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("yes", |yes| yes.requires("undo")))]
pub(crate) struct Arguments {
    /// How many times you must have granted a command
    #[arg(long, value_name = "N", default_value_t = 3)]
    min_frequency: usize,
    #[command(flatten)]
    range: TimeRange,
    /// Only this confidence: high from 10 grants, medium from 3
    #[arg(long, default_value = "all", ignore_case = true)]
    confidence: Tier,
    /// Only this risk: high for a critical rule, medium for a high one
    #[arg(long, default_value = "all", ignore_case = true)]
    risk: Tier,
    /// Only print the entries
    #[arg(long)]
    non_interactive: bool,
    #[command(flatten)]
    limit: Limit,
    /// Remove the entries that this subcommand has added since this time; a bare number is minutes
    #[arg(long, value_name = "TIME", value_parser = minutes_or_time)]
    #[arg(conflicts_with_all = ["min_frequency", "since", "until", "days", "confidence", "risk", "limit"])]
    undo: Option<Timestamp>,
    #[command(flatten)]
    consent: Consent,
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

pub(crate) fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Exit {
    if let Some(since) = arguments.undo {
        return undo(since, arguments, settings, globals);
    }
    let suggestions = suggestions(arguments, settings, globals)?;
    if globals.is_json() {
        return print_json(&json!({"suggestions": suggestions})).map(|()| ExitCode::SUCCESS);
    }
    if suggestions.is_empty() {
        let times = counted(arguments.min_frequency, "time");
        print(format_args!("# No command that is still blocked has been granted {times}."))?;
    }
    let can_ask = options::can_ask(globals) && !arguments.non_interactive && !arguments.consent.is_dry_run();
    for suggestion in &suggestions {
        print(format_args!("# {}\n{}", inline(&suggestion.rule_id), printable(&suggestion.entry)))?;
        if can_ask && options::confirm("Add this to your allowlist?")? {
            let added = allowlist::add(settings, Level::User, &suggestion.new_entry());
            added.map_err(|error| Failure::io("cannot change your allowlist", &error))?;
            print("Added.\n")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn minutes_or_time(text: &str) -> Result<Timestamp, String> {
    when::since(&text.trim().parse::<u32>().map_or_else(|_| text.to_owned(), |minutes| format!("{minutes}m")))
}

/// Each command that ran on a grant, and how many grants it has had since one was last taken back. A grant retires
/// its code, so between the runs of two grants there is always a denial.
fn granted(database: &Database, filter: &Filter) -> Result<Vec<(HistoryRecord, usize)>, Failure> {
    let mut granted: BTreeMap<(String, String), (HistoryRecord, usize)> = BTreeMap::new();
    let mut in_force = BTreeSet::new();
    for record in database.records(&database.find(filter)?) {
        let record = record?;
        let key = (record.working_dir.clone(), record.command.clone());
        if record.outcome == Disposition::Deny {
            in_force.remove(&key);
        }
        // An entry for a redacted command would match nothing.
        let is_granted = record.verbatim && record.allowlist_layer.as_deref() == Some(ALLOW_ONCE_LAYER);
        if is_granted && in_force.insert(key.clone()) && !database.is_revoked(&record)? {
            granted.entry(key).or_insert((record, 0)).1 += 1;
        }
    }
    Ok(granted.into_values().collect())
}

fn suggestions(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Result<Vec<Suggestion>, Failure> {
    let database = open_history(settings)?;
    let mut filter = Filters::from(arguments.range).resolve(&database, settings, globals)?;
    filter.since.get_or_insert(days_before(filter.until.unwrap_or_else(Timestamp::now), USUAL_DAYS));
    let mut judge = Judge::new(globals.context()?);
    let frequent =
        granted(&database, &filter)?.into_iter().filter(|(_, frequency)| *frequency >= arguments.min_frequency);
    let mut suggestions: Vec<_> =
        frequent.filter_map(|(record, frequency)| Suggestion::new(record, frequency, &mut judge)).collect();
    let fits = |wanted: Tier, tier: Tier| wanted == Tier::All || wanted == tier;
    suggestions.retain(|suggestion| {
        fits(arguments.confidence, suggestion.confidence) && fits(arguments.risk, suggestion.risk)
    });
    suggestions.sort_by_key(|suggestion| Reverse(suggestion.frequency));
    suggestions.truncate(arguments.limit.or(SHOWN));
    Ok(suggestions)
}

impl Suggestion {
    /// `None` where an entry is not needed any more, or would not lift the block.
    fn new(record: HistoryRecord, frequency: usize, judge: &mut Judge) -> Option<Self> {
        let decision = judge.decide(&rejudge::request(&record)?, Some(&record.agent_type));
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
            reason: format!("Granted {} with allow-once", counted(self.frequency, "time")),
            added_by: Some(AUTHOR.to_owned()),
            expires_at: None,
            conditions: Vec::new(),
            paths: vec![self.working_dir.clone()],
        }
    }
}

fn undo(since: Timestamp, arguments: &Arguments, settings: &Settings, globals: &Globals) -> Exit {
    let is_recent = |by: Option<&str>, at: Option<&str>| {
        by == Some(AUTHOR) && at.is_some_and(|at| time::start(at).is_ok_and(|at| at.as_second() >= since.as_second()))
    };
    let own = settings.allowlists().iter().filter(|list| list.level == Level::User).flat_map(|list| &list.entries);
    let recent = own.filter(|entry| is_recent(entry.added_by.as_deref(), entry.added_at.as_deref()));
    let commands: Vec<&str> = recent.map(|entry| entry.selector.parts().1).collect();
    let (mut removed, dry_run) = (commands.len(), arguments.consent.is_dry_run());
    if removed > 0 && !arguments.non_interactive {
        arguments.consent.ask(format_args!("remove the entries for {}", listed(&commands)), globals)?;
    }
    if !dry_run {
        let is_unwanted = |field: &dyn Fn(&str) -> Option<String>| {
            is_recent(field("added_by").as_deref(), field("added_at").as_deref())
        };
        removed = allowlist::remove(settings, Level::User, is_unwanted)
            .map_err(|error| Failure::io("cannot change your allowlist", &error))?;
    }
    let verb = if dry_run { "Would remove" } else { "Removed" };
    let lines: String = commands.iter().map(|command| format!("\n  {}", inline(command))).collect();
    let facts = json!({"removed": removed, "dry_run": dry_run});
    done(&format!("{verb} {}.{lines}", counted(removed, "suggestion")), facts, globals)
}
