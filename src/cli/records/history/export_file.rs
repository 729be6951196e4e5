//! What an export looks like, for the code that writes one and the code that must not overwrite anything else.

use std::io;

use crate::cli::Failure;

pub(super) const CSV_COLUMNS: [&str; 13] = [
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

/// Whether a file that starts so is an export, of this version or of one without `schema_version`.
pub(crate) fn opens_with(bytes: &[u8]) -> bool {
    let fields = bytes.strip_prefix(br#"{"schema_version":1,"#).or_else(|| bytes.strip_prefix(b"{"));
    let is_json = |fields: &[u8]| {
        let is_record = fields.starts_with(br#""timestamp":"#) && bstr::ByteSlice::contains_str(fields, "agent_type");
        is_record || fields.starts_with(br#""exported_at":"#)
    };
    fields.is_some_and(is_json) || bytes.starts_with(CSV_COLUMNS[..4].join(",").as_bytes())
}

pub(crate) fn unwritten(error: io::Error) -> Failure {
    Failure::io("cannot write the records", &error)
}
