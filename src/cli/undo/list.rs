//! `dcg undo --list`: the timeline of the calls that changed something.

use serde_json::{Value, json};

use crate::cli::records::{Done, inline, row};
use crate::cli::{print, print_json};
use crate::model::text::{listed, size};
use crate::store::net::format::{Changer, Harm, Record};
use crate::store::net::undo::View;
use crate::store::show_time;

pub(crate) fn run(view: &View, of_every_project: bool, most: usize, json: bool) -> Done {
    let mut records: Vec<&Record> =
        if of_every_project { view.timeline.records.iter().rev().collect() } else { view.here().collect() };
    // The person's own edits are kept too, but they are no call's.
    records.retain(|record| !record.is_empty() && (record.cause != Changer::Outside || record.harm() == Harm::Lost));
    records.truncate(most);
    if json {
        return print_json(&json!({"snapshots": Value::from_iter(records.iter().map(|record| as_json(record, view)))}));
    }
    if records.is_empty() {
        return print("No snapshots.");
    }
    records.iter().try_for_each(|record| print(heading(record, view)))
}

pub(crate) fn heading(record: &Record, view: &View) -> String {
    let restored = if view.timeline.undone_at(record).is_some() { "; restored" } else { "" };
    let losses = record.losses();
    let lost = if losses.is_empty() { String::new() } else { format!("  lost: {}", inline(&listed(&losses))) };
    let (id, label, summary) = (&record.id, row(&record.label), record.summary());
    format!("{id}  {}  {label}  ({summary}; {}{restored}){lost}", time(record.at), size(record.bytes()))
}

pub(crate) fn as_json(record: &Record, view: &View) -> Value {
    json!({
        "id": record.id, "created_at": time(record.at), "command": record.label, "cwd": record.cwd,
        "projects": [record.project], "holds": record.summary(), "bytes": record.bytes(), "lost": record.losses(),
        "turn": record.turn().map(time), "by_undo": record.is_undo(),
        "restored": view.timeline.undone_at(record).is_some(),
    })
}

fn time(nanoseconds: i64) -> String {
    show_time(nanoseconds / crate::world::stat::SECOND)
}
