//! Which records a `dcg undo` means.

use super::super::format::{Changer, FileState, FolderRole, Harm, Record};
use super::super::project::Project;
use super::super::{Timeline, raw};
use crate::model::path;

/// The shortest start of an id that stands for it.
const SHORTEST_ID: usize = 4;

/// What the person asked for.
#[derive(Default)]
pub struct Wish {
    /// An id, paths, or an id and then paths. Paths are as typed.
    pub operands: Vec<String>,
    pub whole_turn: bool,
}

pub struct Choice<'a> {
    /// Newest first.
    pub records: Vec<&'a Record>,
    /// Absolute. If there are any, nothing else is restored.
    pub paths: Vec<String>,
}

/// The timeline as it is seen from one folder.
pub struct View {
    pub timeline: Timeline,
    pub(super) project: Project,
    pub(super) cwd: String,
}

impl View {
    /// The records of this project, and those of others that changed something here. Newest first.
    pub(crate) fn here(&self) -> impl Iterator<Item = &Record> {
        let is_in_tree = |path: &[u8]| match self.project.trees.as_slice() {
            // In a home folder, that is a project which has been removed from it.
            [] => raw::split(path).0 == self.cwd.as_bytes(),
            trees => trees.iter().any(|top| raw::is_within(path, top)),
        };
        let is_here = move |record: &&Record| {
            let tops = record.repositories.iter().map(|change| change.top.as_bytes());
            record.project == self.project.key || record.files.iter().map(|it| &it.path[..]).chain(tops).any(is_in_tree)
        };
        self.timeline.records.iter().rev().filter(is_here)
    }

    /// The error is a sentence for the person. No records mean that all has been taken back already.
    pub fn choose(&self, wish: &Wish) -> Result<Choice<'_>, String> {
        let by_id = wish.operands.first().map(|first| self.by_id(first)).transpose()?.flatten();
        let paths: Vec<String> = wish.operands.iter().skip(by_id.iter().len()).map(|it| self.locate(it)).collect();
        let records = match by_id {
            Some(_) if wish.whole_turn => return Err("--turn takes no id".to_owned()),
            Some(record) => vec![record],
            None if wish.whole_turn => self.latest_turn(),
            None if paths.is_empty() => Vec::from_iter(self.latest()),
            None => paths.iter().filter_map(|path| self.last_loss_at(path)).collect(),
        };
        if let Some(missing) = paths.iter().find(|path| !records.iter().any(|record| record.touches(path))) {
            let place = if by_id.is_some() {
                "that call changed nothing at"
            } else {
                "there is no snapshot, by id or path, of"
            };
            return Err(format!("{place} `{}`; see `dcg undo --list`", raw::shown(missing.as_bytes(), &self.cwd)));
        }
        if records.is_empty() && !self.here().any(|record| record.turn().is_some()) {
            return Err("this project has no snapshot; `dcg undo --list --all` shows every project's".to_owned());
        }
        let mut choice = Choice { records, paths };
        choice.records.sort_by_key(|record| std::cmp::Reverse(record.at));
        choice.records.dedup_by_key(|record| &record.id);
        Ok(choice)
    }

    pub(crate) fn by_id(&self, typed: &str) -> Result<Option<&Record>, String> {
        let start = typed.trim().to_lowercase();
        let fits = |record: &&Record| start.len() >= SHORTEST_ID && record.id.starts_with(&start) && !record.is_empty();
        match self.timeline.records.iter().filter(fits).collect::<Vec<_>>()[..] {
            [_, _, ..] => Err(format!("several snapshots start with `{typed}`; see `dcg undo --list`")),
            ref found => Ok(found.first().copied()),
        }
    }

    /// Absolute, and through any symlink above it.
    pub(crate) fn locate(&self, typed: &str) -> String {
        use crate::world::{ThisMachine, World};
        let whole = path::normalize(&path::join(&self.cwd, &path::from_native(typed.as_ref())));
        let folder = path::parent(&whole).and_then(|folder| ThisMachine::default().real_path(folder));
        folder.map_or(whole.clone(), |folder| path::normalize(&format!("{folder}/{}", path::name(&whole))))
    }

    fn pending_calls(&self) -> impl Iterator<Item = &Record> {
        self.here().filter(|record| record.turn().is_some() && self.timeline.undone_at(record).is_none())
    }

    /// In the last turn that took anything, the latest loss, or else the latest call that replaced work. Once a loss has
    /// been taken back, the ordinary edits before that undo are left alone.
    fn latest(&self) -> Option<&Record> {
        let last_undo_above = |harm: Harm| {
            let graver = self.here().filter(|record| record.harm() > harm);
            graver.filter_map(|record| self.timeline.undone_at(record)).max().unwrap_or(0)
        };
        let pending = |harm: Harm| {
            let since = last_undo_above(harm);
            self.pending_calls().filter(move |record| record.harm() == harm && record.at > since)
        };
        let turn = self.here().filter(|record| record.harm() >= Harm::Replaced).find_map(Record::turn);
        let in_turn = |harm: Harm| pending(harm).find(|record| record.turn() == turn);
        let anywhere = |harm: Harm| pending(harm).next();
        in_turn(Harm::Lost)
            .or_else(|| in_turn(Harm::Replaced))
            .or_else(|| anywhere(Harm::Lost))
            .or_else(|| anywhere(Harm::Edited))
    }

    fn latest_turn(&self) -> Vec<&Record> {
        let turn = self.here().find_map(Record::turn);
        self.pending_calls().filter(|record| record.turn() == turn).collect()
    }

    /// The person's own edits between calls are no loss, and an undo's are taken back only by its id.
    fn last_loss_at(&self, path: &str) -> Option<&Record> {
        let harm = |record: &Record| {
            let files =
                record.files.iter().filter(|it| raw::is_within(&it.path, path) && it.before != FileState::Absent);
            let is_in_git = |role: FolderRole| role != FolderRole::Work && !path.contains("/.git");
            files.filter(|file| !is_in_git(file.role)).map(|file| file.harm).max()
        };
        let records = || self.timeline.records.iter().rev().filter(|record| !record.is_undo());
        let is_loss = |record: &&Record| match record.cause {
            Changer::Outside => harm(record) == Some(Harm::Lost),
            _ => harm(record).is_some(),
        };
        let last = records().find(is_loss).or_else(|| records().find(|record| harm(record).is_some()))?;
        // What the agent then wrote in its place, in the same turn, is not the version that is missed.
        let mut of_turn =
            records().filter(|record| record.turn() == last.turn() && self.timeline.undone_at(record).is_none());
        Some(of_turn.find(|record| last.turn().is_some() && harm(record) == Some(Harm::Lost)).unwrap_or(last))
    }
}

impl Record {
    /// `None` if it is not a call's.
    pub(crate) fn turn(&self) -> Option<i64> {
        if let Changer::Call { turn, .. } = self.cause { Some(turn) } else { None }
    }

    pub(crate) fn is_undo(&self) -> bool {
        matches!(self.cause, Changer::Undo(_))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.files.is_empty() && self.repositories.is_empty()
    }

    fn touches(&self, path: &str) -> bool {
        let staged = self.repositories.iter().flat_map(|change| {
            let names = change.before.iter().flat_map(|state| state.staged.keys());
            names.map(|name| raw::join(change.top.as_bytes(), name))
        });
        self.files.iter().map(|file| file.path.clone()).chain(staged).any(|changed| raw::is_within(&changed, path))
    }
}
