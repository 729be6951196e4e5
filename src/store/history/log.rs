//! The plain logs of `general.log_file` and `[logging]`: one line a call.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Disposition, HistoryRecord};
use crate::config::{Redaction, Settings};
use crate::model::text::printable;
use crate::store::redact::Secrets;
use crate::store::{At, Result, files};

#[derive(Clone, Copy)]
enum Format {
    Text,
    Json,
}

/// Whether some log takes a call that no rule matched.
pub(crate) fn wants_every_call(settings: &Settings) -> bool {
    settings.logging.enabled && settings.logging.logs_allow
}

/// Writes the record to each log that takes it. `command` is the text as it was judged.
pub(crate) fn append(settings: &Settings, record: &HistoryRecord, command: &str, secrets: &Secrets) -> Result<()> {
    let logging = &settings.logging;
    let is_wanted = match record.outcome {
        Disposition::Deny | Disposition::Bypass => logging.logs_deny,
        Disposition::Warn => logging.logs_warn,
        Disposition::Allow => logging.logs_allow,
    };
    let is_notable = record.outcome != Disposition::Allow || record.rule_id.is_some();
    let events = if logging.enabled && is_wanted { events_file(settings) } else { None };
    let blocks = logging.blocked_file.as_ref().filter(|&file| is_notable && events.as_ref() != Some(file));
    if events.is_none() && blocks.is_none() {
        return Ok(());
    }
    let redaction = if logging.redacts { logging.redaction } else { Redaction::Secrets };
    let shown = secrets.stored(redaction, logging.max_argument_len);
    let record = HistoryRecord { verbatim: shown == command, command: shown, ..record.clone() };
    let format = if logging.json { Format::Json } else { Format::Text };
    let events_written = events.map_or(Ok(()), |file| write(&file, &record, format));
    blocks.map_or(Ok(()), |file| write(file, &record, Format::Text)).and(events_written)
}

/// Reads a line of either format back. A text line holds only part of a record.
pub(crate) fn parse(line: &str) -> Option<HistoryRecord> {
    if line.starts_with('{') {
        return serde_json::from_str(line).ok();
    }
    let (timestamp, rest) = line.strip_prefix('[')?.split_once("] ")?;
    let (outcome, rest) = rest.split_once(' ')?;
    let (rule, rest) = rest.split_once(" in ")?;
    let (rule, layer) = rule.split_once(" by ").map_or((rule, None), |(rule, layer)| (rule, Some(layer)));
    let mut texts = serde_json::Deserializer::from_str(rest).into_iter::<String>();
    let parts = rule.split_once(':');
    Some(HistoryRecord {
        timestamp: super::stamp(timestamp.parse().ok()?),
        outcome: Disposition::named(outcome)?,
        working_dir: texts.next()?.ok()?,
        command: texts.next()?.ok()?,
        rule_id: parts.map(|_| rule.to_owned()),
        pack_id: parts.map(|(pack, _)| pack.to_owned()),
        pattern_name: parts.map(|(_, name)| name.to_owned()),
        allowlist_layer: layer.map(str::to_owned),
        ..HistoryRecord::default()
    })
}

fn events_file(settings: &Settings) -> Option<PathBuf> {
    settings.logging.file.clone().or_else(|| Some(settings.folders.state.as_ref()?.join("dcg.log")))
}

fn write(file: &Path, record: &HistoryRecord, format: Format) -> Result<()> {
    let line = match format {
        Format::Json => serde_json::to_string(record).at(file)?,
        // JSON's quoting keeps a command on its own line, whatever is in it.
        Format::Text => format!(
            "[{}] {} {}{} in {} {}",
            record.timestamp,
            record.outcome.name().to_uppercase(),
            printable(record.rule_id.as_deref().unwrap_or("-")),
            record.allowlist_layer.as_ref().map(|layer| format!(" by {layer}")).unwrap_or_default(),
            Value::from(record.working_dir.as_str()),
            Value::from(record.command.as_str()),
        ),
    };
    files::open_private(file)?.write_all((line + "\n").as_bytes()).at(file)
}
