//! `dcg history check` and `backup`

use std::path::PathBuf;

use serde_json::json;

use super::destination::Destination;
use super::files_in_use;
use crate::cli::records::inline;
use crate::cli::{Exit, Globals, Status, done, print, print_json};
use crate::config::Settings;
use crate::model::text::counted;
use crate::store::history::{self, Database, Filter};

#[derive(clap::Args)]
pub(crate) struct Check {
    /// Fail on a warning too
    #[arg(long)]
    strict: bool,
}

#[derive(clap::Args)]
pub(crate) struct Backup {
    /// The file to write
    path: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn check(arguments: &Check, database: &Database, settings: &Settings, globals: &Globals) -> Exit {
    let (faults, configured) = (database.faults()?, history::configured_path(settings)?);
    let mut warnings = Vec::new();
    if configured != database.path && configured.exists() {
        warnings.push(format!("{} is not this dcg's database, so it is left as it is", configured.display()));
    }
    if settings.history.disabled {
        warnings.push("DCG_HISTORY_DISABLED is set, so nothing new is recorded".to_owned());
    }
    let is_sound = faults.is_empty() && (warnings.is_empty() || !arguments.strict);
    let status = if is_sound { Status::Done } else { Status::No }.exit(globals);
    let records = if faults.is_empty() { Some(database.find(&Filter::default())?.len()) } else { None };
    let (path, bytes) = (database.path.to_string_lossy(), database.used_bytes()?);
    if globals.is_json() {
        print_json(&json!({
            "ok": is_sound, "path": path, "schema_version": Database::VERSION, "total_records": records,
            "size_bytes": bytes, "faults": faults, "warnings": warnings,
        }))?;
        return Ok(status);
    }
    let state = records.map_or("damaged".to_owned(), |records| format!("ok, {}", counted(records, "record")));
    print(inline(&format!(
        "{path}: {state}, {}, format version {}",
        crate::model::text::size(bytes),
        Database::VERSION
    )))?;
    faults.iter().try_for_each(|fault| print(format_args!("error: {}", inline(fault))))?;
    warnings.iter().try_for_each(|warning| print(format_args!("warning: {}", inline(warning))))?;
    Ok(status)
}

pub(crate) fn back_up(arguments: &Backup, database: &mut Database, settings: &Settings, globals: &Globals) -> Exit {
    let (Backup { path, destination }, spared) = (arguments, files_in_use(database, settings)?);
    destination.write_file(path, &spared, globals, &mut |sink| Ok(database.back_up(sink)?))?;
    let (path, dry_run) = (path.to_string_lossy(), destination.consent.is_dry_run());
    let facts = json!({"path": path, "compressed": destination.compress, "dry_run": dry_run});
    done(&format!("{} history to {path}.", if dry_run { "Would copy" } else { "Copied" }), facts, globals)
}
