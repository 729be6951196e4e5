//! The `apply_patch` format, which several hosts give to OpenAI's models.

const HEADERS: [(&str, FileEdit); 4] = [
    // Adding a file that exists replaces it.
    ("*** Add File:", FileEdit::Overwrite),
    ("*** Update File:", FileEdit::Edit),
    ("*** Delete File:", FileEdit::Delete),
    ("*** Move to:", FileEdit::MoveTo),
];

/// What the patch does to each path that it names.
pub(crate) fn changes(patch: &str) -> impl Iterator<Item = (FileEdit, &str)> {
    let mut in_update = false;
    patch.lines().filter_map(move |line| {
        // A header may be indented, except in an update, where a leading space marks context.
        let line = if in_update { line } else { line.trim_start() };
        let (change, path) = HEADERS.iter().find_map(|(header, change)| Some((*change, line.strip_prefix(header)?)))?;
        in_update = matches!(change, FileEdit::Edit | FileEdit::MoveTo);
        Some((change, path.trim()))
    })
}

/// What a file tool does to one path.
#[derive(Clone, Copy)]
pub(crate) enum FileEdit {
    Overwrite,
    Edit,
    Delete,
    /// Gives the path before it this new name.
    MoveTo,
}
