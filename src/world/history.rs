//! A repository's refs, stashes and commits.

use std::collections::{BinaryHeap, HashMap};

use bstr::ByteSlice;
use gix_hash::ObjectId;
use gix_object::FindExt;
use gix_ref::Target;

use super::repository::{Refs, Repository};
use super::{Git, WORK_LIMIT, disk};
use crate::model::Commits;

/// Reading a commit costs much more than looking at a file.
const MOST_COMMITS: usize = WORK_LIMIT / 10;
/// As in git.
const MOST_SYMBOLIC_STEPS: usize = 5;
const STASH: &str = "refs/stash";

impl Repository {
    pub(crate) fn all_refs(&self) -> Option<&Refs> {
        let read = || {
            let Some(store) = self.ref_store() else { return self.refs_by_git() };
            let below = store.iter().ok()?;
            let all = below.all().ok()?.filter_map(Result::ok).chain([store.try_find("HEAD").ok()??]);
            Some(all.map(|found| (found.name.as_bstr().to_string(), found.target)).collect())
        };
        self.listed_refs.get_or_init(read).as_ref()
    }

    /// gix cannot read a reftable.
    fn refs_by_git(&self) -> Option<Refs> {
        let git = Git::at(&self.top);
        let target = |text: &str| match text.trim() {
            name if name.starts_with("refs/") => Some(Target::Symbolic(name.try_into().ok()?)),
            id => Some(Target::Object(id.parse().ok()?)),
        };
        let format = "--format=%(refname) %(if)%(symref)%(then)%(symref)%(else)%(objectname)%(end)";
        let listing = git.run(&["for-each-ref", format]).ok()?;
        let head = git.run(&["symbolic-ref", "HEAD"]).or_else(|_| git.run(&["rev-parse", "HEAD"])).ok()?;
        let lines = format!("{}HEAD {}", listing.as_bstr(), head.as_bstr());
        let pairs = lines.lines().filter_map(|line| line.split_once(' '));
        pairs.map(|(name, value)| Some((name.to_owned(), target(value)?))).collect()
    }

    /// What a full name holds. `Some(None)` if there is no such ref.
    fn find_ref(&self, name: &str) -> Option<Option<Target>> {
        let Some(store) = self.ref_store() else { return Some(self.all_refs()?.get(name).cloned()) };
        let Ok(partial) = <&gix_ref::PartialNameRef>::try_from(name) else { return Some(None) };
        Some(store.try_find(partial).ok()?.filter(|found| found.name.as_bstr() == name).map(|found| found.target))
    }

    /// The object that a full name leads to. `Some(None)` if there is none, as before the first commit.
    pub(crate) fn resolve(&self, name: &str) -> Option<Option<ObjectId>> {
        let mut name = name.to_owned();
        for _ in 0..MOST_SYMBOLIC_STEPS {
            match self.find_ref(&name)? {
                Some(Target::Symbolic(next)) => name = next.as_bstr().to_string(),
                Some(Target::Object(id)) => return Some(Some(id)),
                None => return Some(None),
            }
        }
        None
    }

    pub(crate) fn has_ref(&self, name: &str) -> Option<bool> {
        Some(self.find_ref(name)?.is_some())
    }

    pub(crate) fn names_revision(&self, name: &str) -> Option<bool> {
        let whole = Some("").filter(|_| name.starts_with("refs/") || name.ends_with("HEAD"));
        for folder in whole.into_iter().chain(["refs/", "refs/heads/", "refs/tags/", "refs/remotes/"]) {
            if self.has_ref(&[folder, name].concat())? {
                return Some(true);
            }
        }
        // `git checkout NAME` also makes a branch from a remote's branch of that name.
        let mut remote = self.all_refs()?.keys().filter_map(|full| full.strip_prefix("refs/remotes/")?.split_once('/'));
        Some(remote.any(|(remote, branch)| branch == name || (branch == "HEAD" && remote == name)))
    }

    /// The tree of the last commit. `Some(None)` before the first commit.
    pub(crate) fn head_tree(&self) -> Option<Option<ObjectId>> {
        let Some(commit) = self.resolve("HEAD")? else { return Some(None) };
        self.objects()?.find_commit_iter(&commit, &mut Vec::new()).ok()?.tree_id().ok().map(Some)
    }

    /// Each stash's commit and message, newest first.
    pub(crate) fn stashes(&self) -> Option<Vec<(String, String)>> {
        if !self.has_ref(STASH)? {
            return Some(Vec::new());
        }
        let owned = |(id, message): (&str, &str)| (id.to_owned(), message.to_owned());
        if self.ref_store().is_none() {
            let log = Git::at(&self.top).run(&["log", "--walk-reflogs", "--no-notes", "--format=%H %gs", STASH, "--"]);
            return Some(log.ok()?.to_str_lossy().lines().filter_map(|line| line.split_once(' ')).map(owned).collect());
        }
        let log = disk::bytes(&format!("{}/logs/{STASH}", self.common_dir), 16 << 20).unwrap_or_default();
        let lines = gix_ref::file::log::iter::forward(&log).filter_map(Result::ok);
        let mut stashes: Vec<_> = lines.map(|line| (line.new_oid.to_string(), line.message.to_string())).collect();
        stashes.reverse();
        Some(stashes)
    }

    /// The commits on local branches that no remote-tracking branch has.
    pub(crate) fn unpushed(&self) -> Option<Commits> {
        let below = |prefix: &str| self.tips(|name| name.starts_with(prefix));
        self.count_commits(below("refs/heads/")?, below("refs/remotes/")?)
    }

    /// The commits behind the tips that no ref leads to, but for the named ones and stashes.
    pub(crate) fn only_behind(&self, tips: Vec<ObjectId>, lost_refs: &[&str]) -> Option<Commits> {
        self.count_commits(tips, self.tips(|name| name != STASH && !lost_refs.contains(&name))?)
    }

    fn tips(&self, wanted: impl Fn(&str) -> bool) -> Option<Vec<ObjectId>> {
        let refs = self.all_refs()?.iter().filter(|(name, _)| wanted(name));
        Some(refs.filter_map(|(_, target)| Some(target.try_id()?.to_owned())).collect())
    }

    /// Walks newest first, until every commit still in view is one that `kept` leads to. gix-traverse
    /// does this too, but with no bound on the work.
    fn count_commits(&self, lost: Vec<ObjectId>, kept: Vec<ObjectId>) -> Option<Commits> {
        let objects = self.objects()?;
        let mut buffer = Vec::new();
        let mut read = |id: ObjectId| {
            let commit = objects.find_commit(&id, &mut buffer).ok()?;
            Some((commit.time().ok()?.seconds, id, commit.parents().collect::<Vec<_>>()))
        };
        let peeled = |id: ObjectId| objects.find_tag(&id, &mut Vec::new()).map_or(id, |tag| tag.target());
        if lost.len() + kept.len() > MOST_COMMITS {
            return None;
        }
        let mut is_kept: HashMap<ObjectId, bool> = HashMap::new();
        is_kept.extend(lost.into_iter().map(|tip| (peeled(tip), false)));
        is_kept.extend(kept.into_iter().map(|tip| (peeled(tip), true)));
        let mut queue: BinaryHeap<_> = is_kept.keys().filter_map(|id| read(*id)).collect();
        // A lost tip that cannot be read may have held anything.
        if is_kept.iter().any(|(id, kept)| !kept && queue.iter().all(|(_, read, _)| read != id)) {
            return None;
        }
        let mut counted: Vec<(i64, ObjectId)> = Vec::new();
        let mut is_partial = true;
        for _ in 0..MOST_COMMITS {
            // A kept commit made in the same second as a counted one may still lead to it.
            let oldest_counted = counted.last().map_or(i64::MAX, |(time, _)| *time);
            if queue.iter().all(|(time, id, _)| is_kept[id] && *time < oldest_counted) {
                is_partial = false;
                break;
            }
            let (time, id, parents) = queue.pop()?;
            let kept = is_kept[&id];
            if !kept {
                counted.push((time, id));
            }
            for parent in parents {
                if is_kept.get(&parent).is_none_or(|was_kept| kept && !was_kept) {
                    is_kept.insert(parent, kept);
                    queue.extend(read(parent));
                }
            }
        }
        counted.retain(|(_, id)| !is_kept[id]);
        Some(Commits { count: counted.len(), is_partial, oldest: counted.iter().map(|(time, _)| *time).min() })
    }
}
