//! `dcg history export`

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::Filters;
use crate::cli::records::{Done, inline};
use crate::cli::{Code, Failure, Format, Globals, print, print_json};
use crate::config::Settings;
use crate::model::text::counted;
use crate::store::history::{self, Database, Filter, Outcome, Record, stamp};
use crate::store::replace_private;

const CSV_COLUMNS: [&str; 13] = [
    "timestamp",
    "agent_type",
    "working_dir",
    "command",
    "outcome",
    "decision",
    "pack_id",
    "pattern_name",
    "rule_id",
    "eval_duration_us",
    "session_id",
    "allowlist_layer",
    "bypass_code",
];

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Compress with gzip
    #[arg(short = 'z', long)]
    compress: bool,
    #[command(flatten)]
    filters: Filters,
}

pub fn run(arguments: &Arguments, database: &Database, format: Format, settings: &Settings, globals: &Globals) -> Done {
    let filter = arguments.filters.resolve(globals)?;
    let export =
        |sink: &mut dyn Write| compressed(sink, arguments.compress, |sink| write(database, &filter, format, sink));
    let Some(file) = arguments.output.as_deref().filter(|file| *file != Path::new("-")) else {
        return export(&mut io::stdout().lock()).map(drop);
    };
    let count = to_file(file, &[&database.path, &history::configured_path(settings)?], export)?;
    match globals {
        Globals { robot: true, .. } => print_json(&json!({"path": file.to_string_lossy(), "total_records": count})),
        Globals { quiet: true, .. } => Ok(()),
        _ => print(inline(&format!("Wrote {} to {}.", counted(count, "record"), file.display()))),
    }
}

/// Writes a private file, whole or not at all, but never over one of `spared`.
pub fn to_file<T>(
    file: &Path,
    spared: &[&Path],
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let unwritten = |error: io::Error| Failure::io(format_args!("cannot write {}", file.display()), &error);
    if file.exists() && !file.is_file() {
        return fill(&mut File::create(file).map_err(unwritten)?);
    }
    let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if spared.iter().any(|spared| real(spared) == real(file)) {
        return Err(Failure::new(Code::BadInput, format_args!("{} is a history database in use", file.display())));
    }
    let mut sink = replace_private(&real(file))?;
    let result = fill(&mut sink)?;
    sink.commit().map_err(unwritten)?;
    Ok(result)
}

pub fn compressed<T>(
    sink: &mut dyn Write,
    compress: bool,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, Failure>,
) -> Result<T, Failure> {
    if !compress {
        return fill(sink);
    }
    let mut encoder = GzEncoder::new(sink, Compression::default());
    let result = fill(&mut encoder)?;
    encoder.finish().map_err(unwritten)?;
    Ok(result)
}

/// Streams the matching records, oldest first, and says how many there were.
pub fn write(database: &Database, filter: &Filter, format: Format, sink: &mut dyn Write) -> Result<usize, Failure> {
    let ids = database.find(filter)?;
    let mut sink = BufWriter::new(sink);
    let (opening, closing) = match format {
        Format::Csv => (CSV_COLUMNS.join(",") + "\n", ""),
        Format::Jsonl => (String::new(), ""),
        _ => {
            let (now, total, filters) = (stamp(Timestamp::now()), ids.len(), filters_json(filter));
            (format!(r#"{{"exported_at":"{now}","total_records":{total},"filters":{filters},"commands":["#), "\n]}\n")
        }
    };
    sink.write_all(opening.as_bytes()).map_err(unwritten)?;
    for (at, record) in database.records(&ids).enumerate() {
        write_record(&record?, format, at == 0, &mut sink).map_err(unwritten)?;
    }
    sink.write_all(closing.as_bytes()).and_then(|()| sink.flush()).map_err(unwritten)?;
    Ok(ids.len())
}

fn write_record(record: &Record, format: Format, is_first: bool, sink: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Csv => {
            let fields = serde_json::to_value(record)?;
            let mut line = csv::Writer::from_writer(Vec::new());
            line.write_record(CSV_COLUMNS.map(|column| cell(&fields[column])))?;
            sink.write_all(&line.into_inner().map_err(|error| error.into_error())?)
        }
        Format::Jsonl => writeln!(sink, "{}", serde_json::to_string(record)?),
        _ => write!(sink, "{}\n{}", if is_first { "" } else { "," }, serde_json::to_string(record)?),
    }
}

/// A leading apostrophe keeps a spreadsheet from running text as a formula, or reading it as a number.
fn cell(value: &Value) -> String {
    let is_formula = |text: &str| text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    match value {
        Value::Null => String::new(),
        Value::String(text) if is_formula(text) || text.parse::<f64>().is_ok() => format!("'{text}"),
        Value::String(text) => text.clone(),
        number => number.to_string(),
    }
}

fn filters_json(filter: &Filter) -> Value {
    let mut filters = json!({
        "outcome": filter.outcome.map(Outcome::name), "since": filter.since.map(stamp), "until": filter.until.map(stamp),
        "agent": filter.agent, "rule": filter.rule, "cwd": filter.folder, "contains": filter.text,
        "session": filter.session, "limit": filter.limit,
    });
    filters.as_object_mut().into_iter().for_each(|filters| filters.retain(|_, value| !value.is_null()));
    filters
}

fn unwritten(error: io::Error) -> Failure {
    Failure::io("cannot write the records", &error)
}
