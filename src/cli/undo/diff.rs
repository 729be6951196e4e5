//! `dcg undo --show`: a unified diff from the present to what the undo would leave.

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};

use crate::cli::records::inline;
use crate::packs::places;
use crate::store::net::format::FileState;
use crate::store::net::raw;
use crate::store::net::undo::{Restoration, Rewrite, Version};

const LARGEST_COMPARED: u64 = 8 << 20;

pub(crate) fn describe(step: &Rewrite, restoration: &Restoration<'_>, cwd: &str) -> String {
    let (name, node) = (inline(&raw::shown(&step.path, cwd)), step.version.node());
    let change = match &node {
        FileState::Folder { mode } => return format!("folder: {name}, mode {mode:o}"),
        FileState::Symlink { target } => return format!("symlink: {name} -> {}", inline(&raw::text(target))),
        FileState::File { mode, size, .. } => format!("file: {name}, {size} bytes, mode {mode:o}"),
        FileState::Absent => format!("removed: {name}"),
    };
    if places::is_secret(&raw::text(&step.origin)) {
        return format!("{change}; a secret, whose content is not shown");
    }
    let text = |path: &[u8], version: &Version| match version.node() {
        FileState::File { size, .. } if size > LARGEST_COMPARED => None,
        FileState::File { .. } => {
            String::from_utf8(restoration.bytes(path, version).ok()?).ok().filter(|it| !it.contains('\0'))
        }
        _ => Some(String::new()),
    };
    let present = text(&step.path, &Version::Present(step.present.clone()));
    let Some((present, saved)) = present.zip(text(&step.origin, &step.version)).filter(|(one, other)| one != other)
    else {
        return change;
    };
    let side = |prefix: &str, node: &FileState| {
        if *node == FileState::Absent { "/dev/null".to_owned() } else { format!("{prefix}/{name}") }
    };
    let lines = InternedInput::new(present.as_str(), saved.as_str());
    let (diff, printer) = (Diff::compute(Algorithm::Histogram, &lines), BasicLineDiffPrinter(&lines.interner));
    let hunks = diff.unified_diff(&printer, UnifiedDiffConfig::default(), &lines).to_string();
    format!("{change}\n--- {}\n+++ {}\n{}", side("a", &step.present), side("b", &node), hunks.trim_end_matches('\n'))
}
