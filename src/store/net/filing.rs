//! Files what a sweep has found under the calls that did it.

use std::collections::BTreeMap;

use super::format::{Changer, End, FileChange, FolderRole, Harm, Record, Time, WatchedCall};
use super::harm::{Batch, Scale};
use super::sweep::{Difference, Found};
use super::{Net, ownership, raw};
use crate::loss::Fate;
use crate::world::ThisMachine;
use crate::world::stat::SECOND;

/// How long after its last loss a call may still have run, where no event tells.
const UNTOLD_END: Time = 5 * SECOND;
pub(crate) const OUTSIDE_LABEL: &str = "(outside any call)";

impl Net {
    pub(super) fn file(&mut self, found: Found) {
        let head = &self.ledger.head;
        let mut batches: BTreeMap<Option<usize>, Batch> = BTreeMap::new();
        for file in found.files {
            let was_checked = |call: &WatchedCall| {
                !file.before.node.is_committed() || file.at >= call.started || call.has_checked(&file.path)
            };
            let suspect = head.suspect(&file.path, file.at).filter(|at| was_checked(&head.calls[*at]));
            batches.entry(suspect).or_default().files.push(file);
        }
        for (change, at) in found.repositories {
            let marker = raw::join(change.top.as_bytes(), b".git");
            let suspect = head.suspect(change.git_dir.as_bytes(), at).or_else(|| head.suspect(&marker, at));
            batches.entry(suspect).or_default().repositories.push(change);
        }
        let mut outside = batches.remove(&None).unwrap_or_default();
        for (at, mut batch) in batches.into_iter().filter_map(|(at, batch)| Some((at?, batch))) {
            let call = self.ledger.head.calls[at].clone();
            if call.end == End::Assumed {
                outside.files.extend(too_late(&call, &mut batch));
            }
            batch.committed.clone_from(&found.committed);
            let record = self.record(Some(&call), batch);
            if record.harm() == Harm::Lost && !call.is_announced {
                self.report.losses.push(record.announcement());
                self.ledger.head.calls[at].is_announced = true;
            }
            self.add_record(Record { is_announced: self.ledger.head.calls[at].is_announced, ..record });
        }
        let record = self.record(None, outside);
        self.add_record(record);
    }

    pub(super) fn add_record(&mut self, record: Record) {
        if !record.files.is_empty() || !record.repositories.is_empty() {
            self.records.push(record);
        }
    }

    pub(super) fn record(&mut self, call: Option<&WatchedCall>, mut batch: Batch) -> Record {
        let (author, applies_stash) = call.map_or((None, false), |call| (call.author, call.applies_stash));
        let world = ThisMachine::default();
        let harms = Scale { ledger: &self.ledger, objects: &self.vault.objects, world, author, applies_stash }
            .weigh(&mut batch);
        ownership::assign(&mut self.ledger, call, &batch);
        let mut files = Vec::new();
        for (Difference { path, role, before, after, .. }, harm) in batch.files.into_iter().zip(harms) {
            if call.and_then(|call| call.spot_at(&path)).is_some_and(|(spot, _)| spot.fate == Fate::Shredded) {
                self.shredded.push(raw::text(&path).into_owned());
            }
            let harm = if self.shredded.iter().any(|it| it.as_bytes() == path) { Harm::None } else { harm };
            files.push(FileChange { path, role, before: before.node, after: after.node, harm });
        }
        let project = self.ledger.head.project.clone();
        let outside =
            Record { stored_at: self.now, project, files, repositories: batch.repositories, ..Record::default() };
        match call {
            Some(call) => Record {
                id: call.id.clone(),
                at: call.started,
                label: call.label.clone(),
                cwd: call.cwd.clone(),
                cause: Changer::Call { turn: call.turn, author },
                ..outside
            },
            None if outside.files.is_empty() && outside.repositories.is_empty() => outside,
            None => Record {
                id: self.new_id(),
                at: self.now,
                label: OUTSIDE_LABEL.into(),
                cwd: outside.project.clone(),
                ..outside
            },
        }
    }
}

/// Takes out the edits that came well after the call's last loss, which are likelier the person's.
fn too_late(call: &WatchedCall, batch: &mut Batch) -> Vec<Difference> {
    let last = |wanted: &dyn Fn(&Difference) -> bool| batch.files.iter().filter(|it| wanted(it)).map(|it| it.at).max();
    let earliest = batch.files.iter().map(|file| file.at).min();
    let end = last(&Difference::is_outright).or_else(|| last(&|file| file.before.node.is_work())).or(earliest);
    let is_late = |file: &mut Difference| {
        file.role == FolderRole::Work && !call.names(&file.path) && end.is_some_and(|end| file.at > end + UNTOLD_END)
    };
    batch.files.extract_if(.., is_late).collect()
}
