//! `dcg stats`

use std::fs;
use std::path::Path;

use super::history::grouping::{self, By, Grouping};
use super::history::tally::Period;
use super::{Done, Filters, open_history};
use crate::cli::{ErrorCode, Failure, Globals, InputFile, warn};
use crate::config::Settings;
use crate::model::text::{counted, decode};
use crate::store::history::{Database, log};

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("format", |format| format.short_alias('o')))]
#[command(mut_arg("file", |file| file.help("Count a file written by `general.log_file` or `[logging]` instead of history")))]
pub(crate) struct Arguments {
    #[command(flatten)]
    grouping: Grouping,
    /// The same as --by rule
    #[arg(short, long, conflicts_with = "by")]
    rules: bool,
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    log: InputFile,
}

pub(crate) fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Done {
    let database = arguments.log.path().map_or_else(|| open_history(settings), |file| read_log(file, globals))?;
    let period = Period::read(&database, arguments.filters.resolve(&database, settings, globals)?)?;
    let by = arguments.grouping.by.unwrap_or(if arguments.rules { By::Rule } else { By::Pack });
    grouping::show(&period, by, arguments.grouping.limit, globals)
}

fn read_log(file: &Path, globals: &Globals) -> Result<Database, Failure> {
    let bytes = fs::read(file).map_err(|error| Failure::io(format_args!("cannot read {}", file.display()), &error))?;
    let (mut records, mut unread) = (Vec::new(), Vec::new());
    for (at, line) in decode(&bytes).lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty()) {
        match log::parse(line) {
            Some(record) => records.push(record),
            None => unread.push(at + 1),
        }
    }
    if let Some(first) = unread.first() {
        let all = counted(unread.len(), "such line");
        let problem = format!("{}:{first}: not a line of this dcg's log ({all} in all)", file.display());
        if records.is_empty() {
            return Err(Failure::new(ErrorCode::Unusable, problem));
        }
        warn(problem, globals);
    }
    Ok(Database::holding(&records)?)
}
