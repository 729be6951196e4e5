//! `dcg history export`

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::destination::Destination;
use super::export_file::{CSV_COLUMNS, unwritten};
use super::{Selection, files_in_use};
use crate::cli::records::Done;
use crate::cli::{ErrorCode, Exit, Failure, Globals, OutputFormat, Versioned, done, harmless_json};
use crate::config::Settings;
use crate::model::text::{counted, printable};
use crate::store::history::{Database, Disposition, Filter, HistoryRecord, stamp};

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    selection: Selection,
}

pub(crate) fn run(arguments: &Arguments, database: &Database, settings: &Settings, globals: &Globals) -> Exit {
    let Arguments { output, destination, selection } = arguments;
    let filter = selection.resolve(0, database, settings, globals)?;
    let ids = database.find(&filter)?;
    let mut export = |sink: &mut dyn Write| write(database, &ids, &filter, globals.output(), sink);
    let Some(file) = output.as_deref().filter(|file| *file != Path::new("-")) else {
        return destination.write_stdout(&mut export).map(|()| ExitCode::SUCCESS);
    };
    destination.write_file(file, &files_in_use(database, settings)?, globals, &mut export)?;
    let dry_run = destination.consent.is_dry_run();
    let (verb, records) = (if dry_run { "Would write" } else { "Wrote" }, counted(ids.len(), "record"));
    let facts = json!({"path": file.to_string_lossy(), "total_records": ids.len(), "dry_run": dry_run});
    done(&format!("{verb} {records} to {}.", file.display()), facts, globals)
}

/// Streams the records, oldest first.
pub(crate) fn write(
    database: &Database,
    ids: &[i64],
    filter: &Filter,
    format: OutputFormat,
    sink: &mut dyn Write,
) -> Done {
    let mut sink = BufWriter::new(sink);
    let line_end = if format == OutputFormat::Compact { "" } else { "\n" };
    let (opening, closing) = match format {
        OutputFormat::Csv => (CSV_COLUMNS.join(",") + "\n", String::new()),
        OutputFormat::Jsonl => (String::new(), String::new()),
        _ => {
            let now = stamp(Timestamp::now());
            let head = json!({"exported_at": now, "total_records": ids.len(), "filters": filters_json(filter)});
            let head = one_line(&Versioned::new(head))?;
            (format!(r#"{},"commands":["#, head.strip_suffix('}').unwrap_or(&head)), format!("{line_end}]}}\n"))
        }
    };
    sink.write_all(opening.as_bytes()).map_err(unwritten)?;
    for (at, record) in database.records(ids).enumerate() {
        let record: HistoryRecord = record?;
        let written = match format {
            OutputFormat::Csv => writeln!(sink, "{}", csv_line(&CSV_COLUMNS, &json!(record))?),
            OutputFormat::Jsonl => writeln!(sink, "{}", one_line(&Versioned::new(record))?),
            _ => write!(sink, "{}{line_end}{}", if at == 0 { "" } else { "," }, one_line(&record)?),
        };
        written.map_err(unwritten)?;
    }
    sink.write_all(closing.as_bytes()).and_then(|()| sink.flush()).map_err(unwritten)
}

fn one_line(value: &impl serde::Serialize) -> Result<String, Failure> {
    serde_json::to_string(value).map(|text| harmless_json(&text)).map_err(|error| Failure::new(ErrorCode::Io, error))
}

pub(crate) fn csv_line(columns: &[&str], fields: &Value) -> Result<String, Failure> {
    let mut line = csv::Writer::from_writer(Vec::new());
    line.write_record(columns.iter().map(|column| cell(&fields[column]))).map_err(|error| unwritten(error.into()))?;
    let bytes = line.into_inner().map_err(|error| unwritten(error.into_error()))?;
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\n').to_owned())
}

/// A leading apostrophe keeps a spreadsheet from running text as a formula, or reading it as a number.
fn cell(value: &Value) -> String {
    let is_formula = |text: &str| text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    match value {
        Value::Null => String::new(),
        Value::String(text) if is_formula(text) || text.parse::<f64>().is_ok() => format!("'{}", printable(text)),
        Value::String(text) => printable(text).into_owned(),
        number => number.to_string(),
    }
}

fn filters_json(filter: &Filter) -> Value {
    let mut filters = json!({
        "outcome": filter.decision.or(filter.outcome.map(Disposition::name)), "since": filter.since.map(stamp),
        "until": filter.until.map(stamp), "agent": filter.agent, "rule": filter.rules.first(),
        "cwd": filter.folders.first(), "contains": filter.text, "session": filter.session, "limit": filter.limit,
    });
    filters.as_object_mut().into_iter().for_each(|filters| filters.retain(|_, value| !value.is_null()));
    filters
}
