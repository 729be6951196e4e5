//! `dcg history prune`

use std::collections::HashMap;

use jiff::Timestamp;
use serde_json::json;

use crate::cli::options::when;
use crate::cli::records::Filters;
use crate::cli::{Consent, ErrorCode, Exit, Failure, Globals, done};
use crate::config::Settings;
use crate::model::text::counted;
use crate::store::grants::{Denial, Grants};
use crate::store::history::{Database, Disposition, Filter, HistoryRecord, stamp};

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("until", |until| until.visible_alias("older-than")))]
#[command(mut_arg("days", |days| days.hide(true).value_parser(refuse_days)))]
pub(crate) struct Arguments {
    /// The same as --until with so many days; 0 deletes all
    #[arg(long, value_name = "N", value_parser = when::days_ago, conflicts_with = "until")]
    older_than_days: Option<Timestamp>,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    consent: Consent,
}

pub(crate) fn run(arguments: &Arguments, database: &Database, settings: &Settings, globals: &Globals) -> Exit {
    let Arguments { older_than_days, filters, consent } = arguments;
    if older_than_days.is_none() && !filters.is_given() && globals.agent.is_none() {
        return Err(Failure::new(ErrorCode::Unusable, "say which records go, with --older-than 30d or another filter"));
    }
    let mut filter = filters.resolve(database, settings, globals)?;
    filter.until = filter.until.or(*older_than_days);
    let ids = database.find(&filter)?;

    // A code or a grant holds the command's text too.
    let grants = Grants::new(settings, Timestamp::now())?;
    let codes = chosen(grants.pending()?, &filter, database)?;
    let granted = chosen(grants.active()?.into_iter().map(|grant| grant.denial).collect(), &filter, database)?;
    let mut going = counted(ids.len(), "record");
    if codes.len() + granted.len() > 0 {
        going += &format!(", {} and {}", counted(codes.len(), "allow-once code"), counted(granted.len(), "grant"));
    }
    if ids.len() + codes.len() + granted.len() > 0 {
        consent.require(format_args!("delete {going}"), globals)?;
        if !consent.is_dry_run() {
            grants.remove_pending(|denial| codes.contains(denial))?;
            grants.remove_grants(|denial| granted.contains(denial))?;
            database.delete(&ids)?;
        }
    }
    let facts = json!({
        "pruned": ids.len(), "pending_removed": codes.len(), "allow_once_removed": granted.len(),
        "dry_run": consent.is_dry_run(), "before": filter.until.map(stamp),
    });
    done(&format!("{} {going}.", if consent.is_dry_run() { "Would delete" } else { "Deleted" }), facts, globals)
}

/// Elsewhere `--days 30` chooses the last 30 days, which here are the ones that people mean to keep.
fn refuse_days(_: &str) -> Result<Timestamp, &'static str> {
    Err("say --older-than to delete old records, or --since to delete recent ones")
}

/// The denials that the filter chooses. Only a denial's record, if it has one, knows its agent and its conversation.
fn chosen(denials: Vec<Denial>, filter: &Filter, database: &Database) -> Result<Vec<Denial>, Failure> {
    let Some(earliest) = denials.iter().map(|denial| denial.created_at).min() else { return Ok(denials) };
    let recent =
        Filter { since: Timestamp::from_second(earliest).ok(), outcome: Some(Disposition::Deny), ..Filter::default() };
    let mut recorded = HashMap::new();
    for record in database.records(&database.find(&recent)?) {
        let record = record?;
        let second = record.timestamp.parse().map(|time: Timestamp| time.as_second()).unwrap_or_default();
        recorded.insert((second, record.working_dir.clone(), record.command.clone()), record);
    }
    let record_of = |denial: &Denial| {
        let own = recorded.get(&(denial.created_at, denial.cwd.clone(), denial.command.clone()));
        HistoryRecord { call_id: None, ..own.cloned().unwrap_or_else(|| stand_in(denial)) }
    };
    let ids = Database::holding(&denials.iter().map(record_of).collect::<Vec<_>>())?.find(filter)?;
    Ok((1..).zip(denials).filter(|(id, _)| ids.contains(id)).map(|(_, denial)| denial).collect())
}

fn stand_in(denial: &Denial) -> HistoryRecord {
    let rule = denial.rules.first();
    HistoryRecord {
        timestamp: stamp(Timestamp::from_second(denial.created_at).unwrap_or_default()),
        working_dir: denial.cwd.clone(),
        command: denial.command.clone(),
        outcome: Disposition::Deny,
        pack_id: rule.and_then(|id| Some(id.split_once(':')?.0.to_owned())),
        rule_id: rule.cloned(),
        ..HistoryRecord::default()
    }
}
