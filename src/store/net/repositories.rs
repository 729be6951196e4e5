//! Each repository's refs, stashes and index, read again whenever one of git's own files has changed.

use std::collections::{BTreeMap, BTreeSet};

use bstr::ByteSlice;
use gix_hash::ObjectId;
use gix_index::entry::Flags;

use super::format::{FolderRole, GitState, KnownRepository, Ref, RepositoryChange, Staged, Stash, Time, Watching};
use super::objects::encode;
use super::sweep::{Difference, Sweep};
use super::{raw, survey};
use crate::packs::names::GitList;
use crate::world::stat::{self, Stat};
use crate::world::{self, Kind, Repository};

const FLAGS: Flags = Flags::INTENT_TO_ADD.union(Flags::ASSUME_VALID).union(Flags::SKIP_WORKTREE);

impl Sweep<'_> {
    pub(crate) fn compare_repositories(&mut self) {
        let mut touched: BTreeMap<String, Time> = self.seen_repositories.iter().map(|top| (top.clone(), 0)).collect();
        for Difference { path, role, before, at, .. } in self.differences.values() {
            let is_git_data = *role != FolderRole::Work || raw::split(path).1 == b".git";
            if !is_git_data
                || self.ledger.entry(path).is_some_and(|now| now.node == before.node && now.inode == before.inode)
            {
                continue;
            }
            // An object that git has added or touched changes no state that could be read before.
            let is_there = || self.ledger.entry(path).is_some_and(|now| !now.is_absent());
            let is_kept_object = *role == FolderRole::History && (before.is_absent() || is_there());
            let repositories = self.ledger.head.repositories.iter();
            for (top, known) in repositories.filter(|(_, known)| !is_kept_object || known.state.is_none()) {
                if raw::is_within(path, &known.common_dir) || raw::relative(path, top) == Some(b".git") {
                    let time = touched.entry(top.clone()).or_default();
                    *time = (*time).max(*at);
                }
            }
            if let (folder, b".git") = raw::split(path) {
                touched.entry(raw::text(folder).into_owned()).and_modify(|time| *time = (*time).max(*at));
            }
        }
        touched.into_iter().for_each(|(top, at)| self.compare_repository(top, at));
    }

    fn compare_repository(&mut self, top: String, at: Time) {
        let known = self.ledger.head.repositories.remove(&top);
        let repository = self.world.repository_at(&top);
        let after = world::is_top(&top).then(|| read_state(&repository)).flatten();
        let before = known.as_ref().and_then(|known| self.vault.objects.decode::<GitState>(&known.state?).ok());
        let is_replaced = known.as_ref().is_some_and(|known| identity(&known.git_dir) != known.identity);
        let marker = raw::join(top.as_bytes(), b".git");
        if self.ledger.entry(&marker).is_some_and(|entry| !entry.is_absent()) {
            let put = |state: &GitState| encode(state).and_then(|bytes| self.vault.put(&bytes));
            let state = after.as_ref().map(put).transpose().unwrap_or_else(|error| {
                self.found.failure = Some(error);
                None
            });
            let (git_dir, common_dir) = (repository.git_dir.clone(), repository.common_dir.clone());
            let identity = identity(&git_dir);
            self.ledger.head.repositories.insert(top.clone(), KnownRepository { git_dir, common_dir, identity, state });
        }
        // git may have written these.
        self.unread.range_mut(raw::below(top.as_bytes())).for_each(|(_, asks_git)| *asks_git = true);
        if before == after && !is_replaced {
            return;
        }
        let affected = before.as_ref().zip(after.as_ref()).filter(|_| !is_replaced);
        self.ask_git_again(&top, affected.and_then(|(before, after)| affected_paths(&repository, before, after)));
        let git_dir = known.as_ref().map_or(&repository.git_dir, |known| &known.git_dir).clone();
        if is_replaced {
            let all = self.ledger.entries_within(git_dir.as_bytes()).map(|(path, it, role)| (path, it.clone(), role));
            for (path, entry, role) in all.collect::<Vec<_>>() {
                self.note(&path, role, &entry, at);
            }
        }
        // Seen for the first time, it has not changed.
        if known.is_some() || self.differences.contains_key(&marker) {
            let (before, after) = keep_differing_refs(before, after, is_replaced);
            let change = RepositoryChange { top, git_dir, before, after, is_replaced, ..RepositoryChange::default() };
            self.found.repositories.push((change, at));
        }
    }

    /// A commit makes work into what git holds, and a reset does the opposite, with no file touched.
    fn ask_git_again(&mut self, top: &str, affected: Option<BTreeSet<Vec<u8>>>) {
        let paths: Vec<_> = match affected {
            Some(names) => names.iter().map(|name| raw::join(top.as_bytes(), name)).collect(),
            None => self
                .ledger
                .entries_within(top.as_bytes())
                .filter(|it| it.2 == FolderRole::Work)
                .map(|it| it.0)
                .collect(),
        };
        let is_file = |path: &Vec<u8>| {
            self.ledger.entry(path).is_some_and(|entry| entry.reach == Watching::Kept && entry.node.content().is_some())
        };
        let files: Vec<_> = paths.into_iter().filter(is_file).collect();
        self.unread.extend(files.into_iter().map(|file| (file, true)));
    }

    /// While a repository can be read, its state tells what its refs and index do, and new objects need no undoing.
    pub(crate) fn is_worth_recording(&self, difference: &Difference) -> bool {
        let Difference { path, role, before, after, .. } = difference;
        if *role == FolderRole::Work && raw::split(path).1 != b".git" {
            return !self.is_unchanged(difference);
        }
        let mut around =
            self.found.repositories.iter().map(|(it, _)| it).filter(|it| raw::is_within(path, &it.git_dir));
        if around.clone().any(|change| change.is_replaced) {
            return !(before.is_absent() && after.is_absent());
        }
        let known = self.ledger.head.repositories.values().flat_map(|known| [&known.git_dir, &known.common_dir]);
        let name = known.filter_map(|folder| raw::relative(path, folder)).min_by_key(|name| name.len());
        let is_told_by_state = |name: &[u8]| {
            let has_grown = name.starts_with(b"logs") && !after.is_absent() && after.node.size() >= before.node.size();
            has_grown || GitList::StateFiles.holds(&raw::text(name))
        };
        let is_readable = around.all(|change| change.before.is_some() && change.after.is_some());
        let is_needless = (*role == FolderRole::History && before.is_absent()) || name.is_some_and(is_told_by_state);
        if is_readable && is_needless { false } else { !self.is_unchanged(difference) }
    }
}

pub(crate) fn read_state(repository: &Repository) -> Option<GitState> {
    let (index, changed) = (repository.index()?, repository.staged()?);
    let flagged = index.entries().iter().filter(|entry| entry.flags.intersects(FLAGS)).map(|entry| entry.path(index));
    let names = changed.iter().map(|name| name.as_bstr()).chain(flagged);
    let refs = repository.all_refs()?.iter().filter(|(name, _)| *name != "refs/stash").map(|(name, target)| {
        let symbolic = || Ref::Symbolic(target.try_name().map(|name| name.as_bstr().to_string()).unwrap_or_default());
        (name.clone(), target.try_id().map_or_else(symbolic, |id| Ref::Object(id.to_string())))
    });
    Some(GitState {
        commit: repository.resolve("HEAD")?.map(|id| id.to_string()),
        tree: repository.head_tree()?.map(|id| id.to_string()),
        refs: refs.collect(),
        stashes: repository.stashes()?.into_iter().map(|(id, message)| Stash { id, message }).collect(),
        staged: names.map(|name| (name.to_vec(), index_entries(index, name))).collect(),
    })
}

pub(crate) fn index_entries(index: &gix_index::File, name: &[u8]) -> Vec<Staged> {
    let staged = |entry: &gix_index::Entry| Staged {
        mode: entry.mode.bits(),
        id: entry.id.to_string(),
        stage: entry.stage_raw(),
        intent_to_add: entry.flags.contains(Flags::INTENT_TO_ADD),
        assume_unchanged: entry.flags.contains(Flags::ASSUME_VALID),
        skip_worktree: entry.flags.contains(Flags::SKIP_WORKTREE),
    };
    index.entry_range(name.as_bstr()).map_or(&[][..], |range| &index.entries()[range]).iter().map(staged).collect()
}

impl GitState {
    fn tree_id(&self) -> Option<ObjectId> {
        self.tree.as_ref()?.parse().ok()
    }

    /// What the index held at a path.
    pub(crate) fn index_entries(&self, repository: &Repository, name: &[u8]) -> Option<Vec<Staged>> {
        if let Some(entries) = self.staged.get(name) {
            return Some(entries.clone());
        }
        let committed = repository.find_in_tree(self.tree_id(), name)?;
        Some(Vec::from_iter(committed.map(|(mode, id)| Staged { mode, id: id.to_string(), ..Staged::default() })))
    }
}

/// The paths at which the index or the last commit may differ between two states.
pub(crate) fn affected_paths(
    repository: &Repository,
    before: &GitState,
    after: &GitState,
) -> Option<BTreeSet<Vec<u8>>> {
    let staged = before.staged.keys().chain(after.staged.keys());
    let staged = staged.filter(|name| before.staged.get(*name) != after.staged.get(*name)).cloned();
    let committed = repository.changed_between(before.tree_id(), after.tree_id())?;
    Some(committed.into_iter().map(Vec::from).chain(staged).collect())
}

fn keep_differing_refs(
    before: Option<GitState>,
    after: Option<GitState>,
    is_replaced: bool,
) -> (Option<GitState>, Option<GitState>) {
    match (before, after) {
        (Some(mut before), Some(mut after)) if !is_replaced => {
            let same =
                before.refs.iter().filter(|(name, value)| *name != "HEAD" && after.refs.get(*name) == Some(value));
            for name in same.map(|(name, _)| name.clone()).collect::<Vec<_>>() {
                before.refs.remove(&name);
                after.refs.remove(&name);
            }
            (Some(before), Some(after))
        }
        states => states,
    }
}

/// `rm -rf .git/*; git init` keeps the folder, but not the one for its objects. A linked work tree has none.
fn identity(git_dir: &str) -> u64 {
    let of = |folder: &str| {
        let found = Stat::of(folder.as_ref()).ok().filter(|found| found.kind != Kind::Absent)?;
        Some(survey::mixed([found.inode, stat::birth(folder.as_ref()).unwrap_or(0) as u64]))
    };
    of(&format!("{git_dir}/objects")).or_else(|| of(git_dir)).unwrap_or(0)
}
