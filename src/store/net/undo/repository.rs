//! Takes back changes to a repository's refs, stashes and index. A branch that has moved on is never moved back.

use std::collections::BTreeMap;

use bstr::ByteSlice;

use super::super::format::{GitState, Ref, RepositoryChange, Staged, Stash};
use super::super::raw;
use super::super::repositories::{affected_paths, index_entries, read_state};
use crate::store::{Error, Result};
use crate::world::{Git, Repository};

const REFLOG_MESSAGE: &str = "dcg undo";
const HEAD: &str = "HEAD";

/// What an undo changes in one repository.
pub(crate) struct Plan {
    pub top: String,
    /// Whether the checked-out commit stays where the calls did not leave it. Committed files then stay too.
    pub has_moved_on: bool,
    pub left: Vec<String>,
    /// `None` removes the ref.
    refs: BTreeMap<String, Option<Ref>>,
    index: BTreeMap<Vec<u8>, Vec<Staged>>,
    /// The whole list, as it is and as it is to be.
    stashes: (Vec<Stash>, Vec<Stash>),
    null_id: String,
}

impl Plan {
    /// `changes` are newest first. With `paths`, only the index entries there are taken back.
    pub(crate) fn new(
        repository: &Repository,
        changes: &[&RepositoryChange],
        paths: &[String],
        suffix: &str,
    ) -> Result<Self> {
        let unreadable = || Error::new(format_args!("git cannot read {} any more", repository.top));
        let present = read_state(repository).ok_or_else(unreadable)?;
        let mut plan = Self {
            top: repository.top.clone(),
            has_moved_on: false,
            left: Vec::new(),
            refs: BTreeMap::new(),
            index: BTreeMap::new(),
            stashes: (present.stashes.clone(), present.stashes.clone()),
            null_id: repository.hash_kind().null().to_string(),
        };
        let mut commit = present.commit.clone();
        for (before, after) in changes.iter().filter_map(|change| change.states()) {
            let head = plan.value(HEAD, &present);
            let is_at = |state: &GitState| commit == state.commit && head.as_ref() == state.refs.get(HEAD);
            let has_moved_head = before.commit != after.commit || before.refs.get(HEAD) != after.refs.get(HEAD);
            // A record of version 1 does not say which commit was checked out.
            let is_untold = before.commit.is_none() && after.commit.is_none() && !before.refs.contains_key(HEAD);
            let follows = (has_moved_head && is_at(after)) || is_untold;
            plan.has_moved_on |= has_moved_head && !follows && !is_at(before) && paths.is_empty();
            if paths.is_empty() {
                plan.take_back_refs(repository, &present, (before, after), follows, suffix);
                plan.take_back_stashes(before, after);
                if follows && has_moved_head {
                    commit.clone_from(&before.commit);
                }
            }
            plan.take_back_index(repository, (before, after), paths).ok_or_else(unreadable)?;
        }
        plan.refs.retain(|name, value| present.refs.get(name) != value.as_ref());
        let index = repository.index().ok_or_else(unreadable)?;
        plan.index.retain(|name, entries| *entries != index_entries(index, name));
        Ok(plan)
    }

    fn value(&self, name: &str, present: &GitState) -> Option<Ref> {
        self.refs.get(name).cloned().unwrap_or_else(|| present.refs.get(name).cloned())
    }

    fn take_back_refs(
        &mut self,
        repository: &Repository,
        present: &GitState,
        (before, after): (&GitState, &GitState),
        follows: bool,
        suffix: &str,
    ) {
        let checked_out = self.value(HEAD, present);
        let names: std::collections::BTreeSet<&String> = before.refs.keys().chain(after.refs.keys()).collect();
        for name in names {
            let (old, new, now) = (before.refs.get(name), after.refs.get(name), self.value(name, present));
            if old == new || now.as_ref() == old {
                continue;
            }
            let is_under_foot = name == HEAD || checked_out == Some(Ref::Symbolic(name.clone()));
            if now.is_none() || (now.as_ref() == new && (follows || !is_under_foot)) {
                self.refs.insert(name.clone(), old.cloned());
                continue;
            }
            let short = name.rsplit_once("refs/heads/").map_or(name.as_str(), |(_, short)| short);
            let only_there = |id: &str| id.parse().ok().and_then(|tip| repository.only_behind(vec![tip], &[]));
            match old {
                _ if name.starts_with("refs/remotes/") => {}
                Some(Ref::Object(id)) if only_there(id).is_none_or(|commits| commits.count > 0) => {
                    let side = format!("{}{}", short.trim_start_matches("refs/"), suffix.replace('.', "-"));
                    self.left.push(format!("{short} has moved on since, so what it was is on the branch {side}"));
                    self.refs.insert(format!("refs/heads/{side}"), old.cloned());
                }
                _ => self.left.push(format!("{short} has moved on since, and stays")),
            }
        }
    }

    /// Each lost stash goes back above those that were older.
    fn take_back_stashes(&mut self, before: &GitState, after: &GitState) {
        let has = |list: &[Stash], stash: &Stash| list.iter().any(|other| other.id == stash.id);
        let wanted = &mut self.stashes.1;
        wanted.retain(|stash| has(&before.stashes, stash) || !has(&after.stashes, stash));
        for (at, stash) in before.stashes.iter().enumerate() {
            if !has(&after.stashes, stash) && !has(wanted, stash) {
                let older = wanted.iter().position(|kept| has(&before.stashes[at..], kept));
                wanted.insert(older.unwrap_or(wanted.len()), stash.clone());
            }
        }
    }

    fn take_back_index(
        &mut self,
        repository: &Repository,
        (before, after): (&GitState, &GitState),
        paths: &[String],
    ) -> Option<()> {
        for name in affected_paths(repository, before, after)? {
            let file = raw::join(self.top.as_bytes(), &name);
            let is_wanted = paths.is_empty() || paths.iter().any(|path| raw::is_within(&file, path));
            let was_staged = before.staged.contains_key(&name);
            // Against another commit, what was only committed would show as staged.
            let stays = !was_staged && (self.has_moved_on || (!paths.is_empty() && before.tree != after.tree));
            if !is_wanted || stays {
                continue;
            }
            let (old, new) = (before.index_entries(repository, &name)?, after.index_entries(repository, &name)?);
            let now = self.index.get(&name).cloned().or_else(|| Some(index_entries(repository.index()?, &name)))?;
            if now == new {
                self.index.insert(name, old);
            } else if let (Some(staged), true) = (old.first(), was_staged && now != old && old != new) {
                self.left.push(format!(
                    "{} has been staged anew; `git show {:.12}` has the old version",
                    name.as_bstr(),
                    staged.id
                ));
            }
        }
        Some(())
    }

    /// A stash that a call made stays if the files could not all be put back.
    pub(crate) fn keep_new_stashes(&mut self) {
        let (present, wanted) = &mut self.stashes;
        let new: Vec<Stash> = present.iter().filter(|stash| !wanted.contains(stash)).cloned().collect();
        wanted.splice(..0, new);
    }

    /// A line for each index entry, ref and stash that changes.
    pub(crate) fn describe(&self) -> Vec<String> {
        let entry = |(name, entries): (&Vec<u8>, &Vec<Staged>)| match entries.first() {
            Some(entry) => format!("index: {} as {:.10}", name.as_bstr(), entry.id),
            None => format!("index: {} removed", name.as_bstr()),
        };
        let reference = |(name, value): (&String, &Option<Ref>)| match value {
            Some(Ref::Object(id)) => format!("ref: {name} at {id:.10}"),
            Some(Ref::Symbolic(target)) => format!("ref: {name} on {target}"),
            None => format!("ref: {name} removed"),
        };
        let (present, wanted) = &self.stashes;
        let back =
            wanted.iter().filter(|it| !present.contains(it)).map(|it| format!("stash: {:.10} {}", it.id, it.message));
        let gone = present.iter().filter(|it| !wanted.contains(it)).map(|it| format!("stash: {:.10} removed", it.id));
        self.index.iter().map(entry).chain(self.refs.iter().map(reference)).chain(back).chain(gone).collect()
    }

    /// The index and the refs. git fails while another process holds its locks.
    pub(crate) fn apply(&self) -> Result<()> {
        let git = Git::at(&self.top);
        self.set_entries(&git)?;
        // A removed name may stand in the way of a folder of refs, and `HEAD` must not lead nowhere meanwhile.
        let mut refs: Vec<_> = self.refs.iter().collect();
        refs.sort_by_key(|(name, value)| (*name == HEAD, value.is_some()));
        for (name, value) in refs {
            git.run(&match value {
                Some(Ref::Object(id)) => vec!["update-ref", "-m", REFLOG_MESSAGE, "--no-deref", name, id],
                Some(Ref::Symbolic(target)) => vec!["symbolic-ref", "-m", REFLOG_MESSAGE, name, target],
                None => vec!["update-ref", "-d", "--no-deref", name],
            })?;
        }
        Ok(())
    }

    /// What needs the files in place, or is safe only once they are.
    pub(crate) fn finish(&self) -> Result<()> {
        let git = Git::at(&self.top);
        self.mark_entries(&git)?;
        self.set_stashes(&git)
    }

    fn set_entries(&self, git: &Git) -> Result<()> {
        if self.index.is_empty() {
            return Ok(());
        }
        // Mode 0 takes a path out, with all its stages.
        let line = |start: String, name: &[u8]| [start.as_bytes(), b"\t", name, b"\0"].concat();
        let mut lines: Vec<_> = self.index.keys().map(|name| line(format!("0 {}", self.null_id), name)).collect();
        for (name, entries) in &self.index {
            let staged = entries.iter().filter(|entry| !entry.intent_to_add);
            lines.extend(staged.map(|entry| line(format!("{:o} {} {}", entry.mode, entry.id, entry.stage), name)));
        }
        Ok(git.feed(&["update-index", "-z", "--index-info"], &lines.concat()).map(drop)?)
    }

    /// Sets the flags that `--index-info` cannot.
    fn mark_entries(&self, git: &Git) -> Result<()> {
        let names = |has: fn(&Staged) -> bool| -> Vec<u8> {
            let is_there = |name: &[u8]| raw::native(&raw::join(self.top.as_bytes(), name)).symlink_metadata().is_ok();
            let marked = self.index.iter().filter(|(name, entries)| {
                entries.iter().any(|entry| has(entry) && (!entry.intent_to_add || is_there(name)))
            });
            marked.flat_map(|(name, _)| [name, &b"\0"[..]].concat()).collect()
        };
        let intend = [
            "--literal-pathspecs",
            "add",
            "--intent-to-add",
            "--force",
            "--pathspec-from-file=-",
            "--pathspec-file-nul",
        ];
        for (arguments, names) in [
            (&intend[..], names(|entry| entry.intent_to_add)),
            (&["update-index", "-z", "--assume-unchanged", "--stdin"], names(|entry| entry.assume_unchanged)),
            (&["update-index", "-z", "--skip-worktree", "--stdin"], names(|entry| entry.skip_worktree)),
        ] {
            if !names.is_empty() {
                git.feed(arguments, &names)?;
            }
        }
        Ok(())
    }

    /// git can only push on top, so all above the oldest difference are pushed again before their old entries go.
    /// At no moment is one missing. Worktrees share the list, so it is read again here.
    fn set_stashes(&self, git: &Git) -> Result<()> {
        let (planned_for, wanted) = &self.stashes;
        if planned_for == wanted || read_state(&Repository::at(&self.top)).is_none_or(|now| now.stashes != *planned_for)
        {
            return Ok(());
        }
        let kept = planned_for.iter().rev().zip(wanted.iter().rev()).take_while(|(one, other)| one == other).count();
        let (pushed, dropped) = (&wanted[..wanted.len() - kept], planned_for.len() - kept);
        for stash in pushed.iter().rev() {
            git.run(&["update-ref", "--create-reflog", "-m", &stash.message, "refs/stash", &stash.id])?;
        }
        // git adds no entry for a push of what is on top already.
        let is_on_top = pushed.last().is_some_and(|oldest| planned_for.first().is_some_and(|top| top.id == oldest.id));
        let old_entry = format!("stash@{{{}}}", pushed.len());
        Ok((usize::from(is_on_top)..dropped)
            .try_for_each(|_| git.run(&["stash", "drop", "--quiet", &old_entry]).map(drop))?)
    }
}
