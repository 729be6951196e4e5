//! `dcg undo --show`: a unified diff from the present to the snapshot.

use std::fs;

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};

use super::{heading, shown, summary_json};
use crate::cli::records::{Done, inline};
use crate::cli::{Failure, print, print_json};
use crate::model::text::printable;
use crate::store::snapshot::restore::{Restoration, Step};
use crate::store::snapshot::{Node, Summary, Vault};

const LARGEST_COMPARED: u64 = 8 << 20;

pub fn show(summary: &Summary, restoration: &Restoration, vault: &Vault, cwd: &str, json: bool) -> Done {
    let mut parts = restoration.steps.iter().map(|step| describe(step, vault, cwd)).collect::<Result<Vec<_>, _>>()?;
    parts.extend(restoration.git_changes().iter().map(|line| inline(line)));
    if json {
        let mut report = summary_json(summary);
        report["diff"] = parts.join("\n").into();
        return print_json(&report);
    }
    print(heading(summary))?;
    if parts.is_empty() {
        return print("Everything is already as this snapshot has it.");
    }
    parts.iter().try_for_each(|part| print(printable(part)))
}

fn describe(step: &Step, vault: &Vault, cwd: &str) -> Result<String, Failure> {
    let name = inline(&shown(&step.path, cwd));
    let saved = match &step.node {
        Node::Folder { mode } | Node::Parent { mode } => return Ok(format!("folder: {name}, mode {mode:o}")),
        Node::Symlink { target } => return Ok(format!("symlink: {name} -> {}", inline(&target.to_string_lossy()))),
        Node::File { content, .. } if content.size > LARGEST_COMPARED => None,
        Node::File { content, .. } => as_text(vault.bytes(content)?),
        Node::Absent => Some(String::new()),
    };
    let present = match &step.found {
        Some(found) if found.is_file() && found.len() > LARGEST_COMPARED => None,
        Some(found) if found.is_file() => as_text(fs::read(&step.path).map_err(|error| Failure::io(&name, &error))?),
        _ => Some(String::new()),
    };
    let change = match &step.node {
        Node::File { mode, content } => format!("file: {name}, {} bytes, mode {mode:o}", content.size),
        _ => format!("removed: {name}"),
    };
    let Some((present, saved)) = present.zip(saved).filter(|(present, saved)| present != saved) else {
        return Ok(change);
    };
    let side = |prefix: &str, exists: bool| if exists { format!("{prefix}/{name}") } else { "/dev/null".to_owned() };
    let (old, new) = (side("a", step.found.is_some()), side("b", step.node != Node::Absent));
    let lines = InternedInput::new(present.as_str(), saved.as_str());
    let (diff, printer) = (Diff::compute(Algorithm::Histogram, &lines), BasicLineDiffPrinter(&lines.interner));
    let hunks = diff.unified_diff(&printer, UnifiedDiffConfig::default(), &lines).to_string();
    Ok(format!("{change}\n--- {old}\n+++ {new}\n{}", hunks.trim_end_matches('\n')))
}

fn as_text(bytes: Vec<u8>) -> Option<String> {
    String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'))
}
