//! `dcg history`

mod analyze;
mod export;
mod summary;
pub mod tally;
mod upkeep;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;
use jiff::Timestamp;

use super::{Done, Shape, inline, open_history, row, when};
use crate::cli::{Exit, Failure, Format, Globals, print};
use crate::config::Settings;
use crate::model::path;
use crate::store::history::{Database, Filter, Outcome};

const LISTED: u32 = 20;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Subcommand)]
enum Action {
    /// Show the latest records; the default
    List(Filters),
    /// Count outcomes, rules and agents
    Stats(summary::Arguments),
    /// Find noisy rules, and commands that packs which are off would have stopped
    Analyze(analyze::Arguments),
    /// Write records as JSON, JSONL or CSV
    Export(export::Arguments),
    /// Delete old records
    Prune(upkeep::Prune),
    /// Check the database
    Check(upkeep::Check),
    /// Copy the database
    Backup(upkeep::Backup),
}

#[derive(clap::Args)]
struct Filters {
    /// Only this outcome
    #[arg(long, ignore_case = true)]
    outcome: Option<Outcome>,
    /// Only from this time on: 12h, 30d, a date or an RFC 3339 time
    #[arg(long, value_name = "TIME", value_parser = when::since)]
    since: Option<Timestamp>,
    /// Only up to this time
    #[arg(long, value_name = "TIME", value_parser = when::until)]
    until: Option<Timestamp>,
    /// Only this rule, pack or category
    #[arg(long, visible_alias = "pack", value_name = "ID")]
    rule: Option<String>,
    /// Only calls made in or below this folder
    #[arg(long, value_name = "FOLDER")]
    cwd: Option<PathBuf>,
    /// Only commands that hold this text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    contains: Option<String>,
    /// Only this session of the host
    #[arg(long, value_name = "ID")]
    session: Option<String>,
    /// Only so many records, the newest
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<u32>,
}

pub fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Exit {
    let mut database = open_history(settings)?;
    let format = arguments.shape.format(globals);
    match &arguments.action {
        None => list(&arguments.filters, &database, format, globals),
        Some(Action::List(filters)) => list(filters, &database, format, globals),
        Some(Action::Stats(own)) => summary::run(own, &database, format, globals),
        Some(Action::Analyze(own)) => analyze::run(own, &database, format, globals),
        Some(Action::Export(own)) => export::run(own, &database, format, settings, globals),
        Some(Action::Prune(own)) => upkeep::prune(own, &database, format, globals),
        Some(Action::Check(own)) => return upkeep::check(own, &database, format, settings),
        Some(Action::Backup(own)) => upkeep::back_up(own, &mut database, format, settings),
    }
    .map(|()| ExitCode::SUCCESS)
}

impl Filters {
    /// The global `--agent` filters too.
    fn resolve(&self, globals: &Globals) -> Result<Filter, Failure> {
        let here = globals.context()?.cwd;
        Ok(Filter {
            since: self.since,
            until: self.until,
            outcome: self.outcome,
            agent: globals.agent.clone(),
            rule: self.rule.clone(),
            folder: self.cwd.as_ref().map(|folder| path::normalize(&path::join(&here, &path::from_native(folder)))),
            text: self.contains.clone(),
            session: self.session.clone(),
            limit: self.limit,
        })
    }
}

fn list(filters: &Filters, database: &Database, format: Format, globals: &Globals) -> Done {
    let filter = Filter { limit: filters.limit.or(Some(LISTED)), ..filters.resolve(globals)? };
    if format.is_json() || format == Format::Csv {
        return export::write(database, &filter, format, &mut std::io::stdout().lock()).map(drop);
    }
    let ids = database.find(&filter)?;
    if ids.is_empty() {
        return print("No records match.");
    }
    database.records(&ids).try_for_each(|record| {
        let record = record?;
        let time = record.timestamp.split('.').next().unwrap_or_default();
        let outcome = if record.outcome == Outcome::Deny { &record.decision } else { record.outcome.name() };
        let notes: Vec<&str> =
            [&record.rule_id, &record.allowlist_layer].into_iter().flatten().map(String::as_str).collect();
        let notes = if notes.is_empty() { String::new() } else { format!("  [{}]", notes.join(", ")) };
        print(format_args!(
            "{}  {}{}",
            inline(&format!("{time}Z  {outcome:<6}")),
            row(&record.command),
            inline(&notes)
        ))?;
        if globals.verbose > 0 {
            print(inline(&format!("    {} in {}", record.agent_type, record.working_dir)))?;
        }
        Ok(())
    })
}
