//! `dcg history`

mod analyze;
mod destination;
mod export;
mod export_file;
pub(crate) mod grouping;
mod prune;
mod summary;
pub(crate) mod tally;
mod upkeep;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Subcommand;

use super::{Done, Filters, inline, open_history, row};
use crate::cli::{ErrorCode, Exit, Failure, Globals, Limit, OutputFormat, print};
use crate::config::Settings;
use crate::store::history::{self, Database, Disposition, Filter};

const LISTED: usize = 20;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    action: Option<Operation>,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Subcommand)]
enum Operation {
    /// Show the latest records; the default
    List(Selection),
    /// Count outcomes, rules and agents
    Stats(summary::Arguments),
    /// Find noisy rules, and commands that packs which are off would have stopped
    Analyze(analyze::Arguments),
    /// Write records as JSON, JSONL or CSV
    Export(export::Arguments),
    /// Delete the records that the filters choose, with their allow-once codes and grants
    Prune(prune::Arguments),
    /// Check the database
    Check(upkeep::Check),
    /// Copy the database
    Backup(upkeep::Backup),
}

// The newest of the records that the filters choose.
#[derive(clap::Args)]
#[group(skip)]
struct Selection {
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    limit: Limit,
}

pub(crate) fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Exit {
    let mut database = open_history(settings)?;
    match &arguments.action {
        None => list(&arguments.selection, &database, settings, globals),
        Some(Operation::List(selection)) => list(selection, &database, settings, globals),
        Some(Operation::Stats(own)) => summary::run(own, &database, settings, globals),
        Some(Operation::Analyze(own)) => analyze::run(own, &database, settings, globals),
        Some(Operation::Export(own)) => return export::run(own, &database, settings, globals),
        Some(Operation::Prune(own)) => return prune::run(own, &database, settings, globals),
        Some(Operation::Check(_) | Operation::Backup(_)) if globals.agent.is_some() => {
            Err(Failure::new(ErrorCode::Unusable, "this is about the whole database, so it takes no --agent"))
        }
        Some(Operation::Check(own)) => return upkeep::check(own, &database, settings, globals),
        Some(Operation::Backup(own)) => return upkeep::back_up(own, &mut database, settings, globals),
    }
    .map(|()| ExitCode::SUCCESS)
}

impl Selection {
    fn resolve(
        &self,
        most: usize,
        database: &Database,
        settings: &Settings,
        globals: &Globals,
    ) -> Result<Filter, Failure> {
        let limit = self.limit.or(most).try_into().ok();
        Ok(Filter { limit, ..self.filters.resolve(database, settings, globals)? })
    }
}

fn files_in_use(database: &Database, settings: &Settings) -> Result<[PathBuf; 2], Failure> {
    Ok([database.path.clone(), history::configured_path(settings)?])
}

fn list(selection: &Selection, database: &Database, settings: &Settings, globals: &Globals) -> Done {
    let filter = selection.resolve(LISTED, database, settings, globals)?;
    let ids = database.find(&filter)?;
    if globals.output() != OutputFormat::Pretty {
        return export::write(database, &ids, &filter, globals.output(), &mut std::io::stdout().lock());
    }
    if ids.is_empty() {
        return print("No records match.");
    }
    database.records(&ids).try_for_each(|record| {
        let record = record?;
        let time = record.timestamp.split('.').next().unwrap_or_default();
        let outcome = if record.outcome == Disposition::Deny { &record.decision } else { record.outcome.name() };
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
            let session = record.session_id.map(|id| format!(", conversation {id}")).unwrap_or_default();
            print(inline(&format!("    {} in {}{session}", record.agent_type, record.working_dir)))?;
        }
        Ok(())
    })
}
