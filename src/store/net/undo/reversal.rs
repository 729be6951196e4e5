//! Which of the chosen records' changes are taken back, and where to.

use std::collections::{BTreeMap, BTreeSet};

use gix_hash::ObjectId;

use super::super::format::{Content, FileChange, FileState, FolderRole, GitState, RawPath, Ref, RepositoryChange};
use super::super::raw;
use super::super::repositories::read_state;
use super::files::Histories;
use super::{Choice, View};
use crate::model::path;
use crate::world::{self, Repository, ThisMachine};

pub(crate) struct Reversal<'a> {
    pub view: &'a View,
    pub choice: &'a Choice<'a>,
    /// The git folders that go back whole, none inside another.
    pub replaced: Vec<&'a str>,
    /// The git folders whose files stay as they are.
    untouchable: Vec<&'a str>,
}

impl<'a> Reversal<'a> {
    pub(crate) fn new(view: &'a View, choice: &'a Choice<'a>) -> Self {
        let mut reversal = Self { view, choice, replaced: Vec::new(), untouchable: Vec::new() };
        for change in reversal.repository_changes() {
            if change.is_replaced && reversal.is_wanted(change.git_dir.as_bytes()) && !reversal.is_back(change) {
                reversal.replaced.push(&change.git_dir);
            }
        }
        reversal.replaced.sort_unstable();
        reversal.replaced.dedup_by(|later, earlier| path::is_within(later, earlier));
        for change in reversal.repository_changes() {
            let goes_back = reversal.replaced.iter().any(|folder| path::is_within(&change.git_dir, folder));
            let is_in_use = change.is_replaced || (change.before.is_none() && reversal.is_worked_in(change));
            if is_in_use && !goes_back {
                reversal.untouchable.push(&change.git_dir);
            }
        }
        reversal
    }

    /// Newest first.
    pub(crate) fn repository_changes(&self) -> impl Iterator<Item = &'a RepositoryChange> + use<'a> {
        self.choice.records.iter().flat_map(|record| record.repositories.iter().rev())
    }

    /// Newest first.
    pub(crate) fn file_changes(&self) -> impl Iterator<Item = &'a FileChange> {
        self.choice.records.iter().flat_map(|record| &record.files).filter(|change| self.is_wanted(&change.path))
    }

    fn is_wanted(&self, path: &[u8]) -> bool {
        self.choice.paths.is_empty() || self.choice.paths.iter().any(|wanted| raw::is_within(path, wanted))
    }

    fn is_back(&self, change: &RepositoryChange) -> bool {
        let is_undone = self.choice.records.iter().all(|record| self.view.timeline.undone_at(record).is_some());
        world::is_top(&change.top) && (is_undone || read_state(&Repository::at(&change.top)) == change.before)
    }

    /// Whether a repository that a call made has been changed since by anything that is not taken back.
    fn is_worked_in(&self, made: &RepositoryChange) -> bool {
        let (timeline, chosen) = (&self.view.timeline, &self.choice.records);
        let since = chosen.last().map_or(0, |oldest| oldest.at);
        let later = timeline.records.iter().filter(|record| record.at > since && timeline.undone_at(record).is_none());
        let mut others = later.filter(|record| !record.is_undo() && chosen.iter().all(|other| other.id != record.id));
        others.any(|record| record.repositories.iter().any(|change| change.top == made.top))
    }

    /// By work tree, newest first. What was done in a repository that itself goes needs no undoing.
    pub(crate) fn states(&self) -> BTreeMap<&'a str, Vec<&'a RepositoryChange>> {
        let mut by_top: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for change in self.repository_changes() {
            let changes = by_top.entry(&change.top).or_default();
            if change.states().is_some() { changes.push(change) } else { changes.clear() }
        }
        by_top.retain(|_, changes| !changes.is_empty());
        by_top
    }

    /// git's own files, with the `.git` that is their folder or leads to them.
    pub(crate) fn git_files(&self) -> Histories<'a> {
        let may_touch = |change: &&FileChange| !self.untouchable.iter().any(|it| raw::is_within(&change.path, it));
        let mut histories = by_path(self.file_changes().filter(|change| is_gits(change)).filter(may_touch));
        if self.lacks_objects() {
            for change in self.pruned_objects() {
                histories.entry(change.path.clone()).or_insert_with(|| vec![change]);
            }
        }
        histories
    }

    /// In the work trees that have `moved_on` to another commit, what a checkout did stays.
    pub(crate) fn work_files(&self, moved_on: &[&str]) -> Histories<'a> {
        let stays = |change: &FileChange| {
            let is_added = change.before == FileState::Absent && change.after.is_committed();
            (change.before.is_committed() || is_added) && moved_on.iter().any(|top| raw::is_within(&change.path, top))
        };
        by_path(self.file_changes().filter(|change| !is_gits(change) && !stays(change)))
    }

    /// The old files below another folder: by their path in the project if it holds them all, else by their whole path.
    pub(crate) fn copies(&self, folder: &str) -> Histories<'a> {
        let mut tops = self.view.project.trees.iter().chain(self.choice.records.iter().map(|record| &record.project));
        let base = tops.find(|top| self.file_changes().all(|change| raw::is_within(&change.path, top)));
        let mut histories = Histories::new();
        for change in self.file_changes().filter(|change| change.before != FileState::Absent) {
            let rest = base.and_then(|base| raw::relative(&change.path, base)).unwrap_or(&change.path);
            let names = rest.split(|byte| std::path::is_separator(char::from(*byte))).filter(|name| !name.is_empty());
            // A drive becomes a folder.
            let names = names.map(|name| name.strip_suffix(b":").filter(|_| cfg!(windows)).unwrap_or(name));
            let path = names.fold(RawPath::from(folder), |path, name| raw::join(&path, name));
            // Only the oldest version of each is wanted.
            histories.extend((!rest.is_empty()).then(|| (path, vec![change])));
        }
        histories
    }

    /// The outermost paths that may be written.
    pub(crate) fn places(&self) -> BTreeSet<&'a [u8]> {
        let all: BTreeSet<&[u8]> = self.file_changes().map(|change| change.path.as_slice()).collect();
        all.iter().copied().filter(|path| raw::ancestors(path).skip(1).all(|folder| !all.contains(folder))).collect()
    }

    /// Whether git has pruned something that the records need.
    fn lacks_objects(&self) -> bool {
        let world = ThisMachine::default();
        let lacks = |top: &str, id: Option<ObjectId>| id.is_some_and(|id| !world.repository_at(top).has_object(&id));
        let lacks_state = |change: &RepositoryChange| {
            let ids = change.states().into_iter().flat_map(|(before, after)| object_ids(before).chain(&after.tree));
            ids.into_iter().any(|id| lacks(&change.top, id.parse().ok()))
        };
        let lacks_content = |change: &FileChange| match change.before.content() {
            Some(Content::Committed(id)) => {
                world::find_top(&raw::text(&change.path)).is_some_and(|top| lacks(top, id[..].try_into().ok()))
            }
            _ => false,
        };
        self.repository_changes().any(lacks_state) || self.file_changes().any(lacks_content)
    }

    /// Every object that has left the same repositories since. Giving those back harms nothing.
    fn pruned_objects(&self) -> impl Iterator<Item = &'a FileChange> {
        let oldest = self.choice.records.last();
        let later = self.view.timeline.records.iter().filter(move |record| {
            let is_later = oldest.is_some_and(|oldest| record.at >= oldest.at && record.project == oldest.project);
            is_later && record.repositories.iter().all(|change| !change.is_replaced)
        });
        later
            .flat_map(|record| &record.files)
            .filter(|it| it.role == FolderRole::History && it.after == FileState::Absent)
    }
}

fn is_gits(change: &FileChange) -> bool {
    change.role != FolderRole::Work || raw::split(&change.path).1 == b".git"
}

fn by_path<'a>(changes: impl Iterator<Item = &'a FileChange>) -> Histories<'a> {
    let mut histories = Histories::new();
    changes.for_each(|change| histories.entry(change.path.clone()).or_default().push(change));
    histories
}

fn object_ids(state: &GitState) -> impl Iterator<Item = &String> {
    let refs = state.refs.values().filter_map(|value| if let Ref::Object(id) = value { Some(id) } else { None });
    let staged = state.staged.values().flatten().map(|entry| &entry.id);
    refs.chain(staged).chain(state.stashes.iter().map(|stash| &stash.id)).chain(&state.tree)
}
