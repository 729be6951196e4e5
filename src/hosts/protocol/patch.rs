//! The `apply_patch` format, which several hosts give to OpenAI's models.

use super::tools::Change;

const HEADERS: [(&str, Change); 4] = [
    // Adding a file that exists replaces it.
    ("*** Add File:", Change::Overwrite),
    ("*** Update File:", Change::Edit),
    ("*** Delete File:", Change::Delete),
    ("*** Move to:", Change::MoveTo),
];

/// What the patch does to each path that it names.
pub(crate) fn changes(patch: &str) -> impl Iterator<Item = (Change, &str)> {
    let mut in_update = false;
    patch.lines().filter_map(move |line| {
        // A header may be indented, except in an update, where a leading space marks context.
        let line = if in_update { line } else { line.trim_start() };
        let (change, path) = HEADERS.iter().find_map(|(header, change)| Some((*change, line.strip_prefix(header)?)))?;
        in_update = matches!(change, Change::Edit | Change::MoveTo);
        Some((change, path.trim()))
    })
}
