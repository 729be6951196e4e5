//! A repository's refs, stashes and commits.

use std::collections::{BinaryHeap, HashMap};

use gix_hash::ObjectId;
use gix_object::FindExt;
use gix_ref::Reference;
use gix_ref::file::ReferenceExt;

use super::repository::Repository;
use super::{WORK_LIMIT, disk};

/// Reading a commit costs much more than looking at a file.
const MOST_COMMITS: usize = WORK_LIMIT / 10;

pub struct Commits {
    pub count: usize,
    pub cut_short: bool,
}

impl Repository {
    /// The ref that git would take a short or full name for. `Some(None)` if there is none.
    fn find_ref(&self, name: &str) -> Option<Option<Reference>> {
        let refs = self.refs()?;
        match <&gix_ref::PartialNameRef>::try_from(name) {
            Ok(name) => refs.try_find(name).ok(),
            Err(_) => Some(None),
        }
    }

    fn all_refs(&self) -> Option<Vec<Reference>> {
        Some(self.refs()?.iter().ok()?.all().ok()?.filter_map(Result::ok).take(WORK_LIMIT).collect())
    }

    fn commit_of(&self, mut reference: Reference) -> Option<ObjectId> {
        reference.peel_to_id(self.refs()?, self.objects()?).ok()
    }

    pub fn has_ref(&self, name: &str) -> Option<bool> {
        Some(self.find_ref(name)?.is_some_and(|found| found.name.as_bstr() == name))
    }

    pub fn names_revision(&self, name: &str) -> Option<bool> {
        if self.find_ref(name)?.is_some() {
            return Some(true);
        }
        // `git checkout NAME` also makes a branch from a remote's branch of that name.
        let refs = self.refs()?.iter().ok()?;
        let mut remote = refs.prefixed(b"refs/remotes/".try_into().ok()?).ok()?.filter_map(Result::ok);
        Some(remote.any(|found| found.name.as_bstr().splitn(4, |byte| *byte == b'/').nth(3) == Some(name.as_bytes())))
    }

    /// The tree of the last commit. `Some(None)` before the first commit.
    pub fn head_tree(&self) -> Option<Option<ObjectId>> {
        let mut head = self.find_ref("HEAD")??;
        if let Some(branch) = head.target.try_name() {
            let Some(tip) = self.refs()?.try_find(branch).ok()? else { return Some(None) };
            head = tip;
        }
        let commit = self.commit_of(head)?;
        self.objects()?.find_commit_iter(&commit, &mut Vec::new()).ok()?.tree_id().ok().map(Some)
    }

    pub fn stash_count(&self) -> usize {
        let log = disk::bytes(&format!("{}/logs/refs/stash", self.common_dir), 1 << 20).unwrap_or_default();
        log.split(|byte| *byte == b'\n').filter(|line| !line.is_empty()).count()
    }

    /// The commits on local branches that no remote-tracking branch has.
    pub fn unpushed(&self) -> Option<Commits> {
        let refs = self.all_refs()?;
        let below = |prefix: &str| {
            refs.iter().filter(|found| found.name.as_bstr().starts_with(prefix.as_bytes())).cloned().collect()
        };
        self.count_commits(below("refs/heads/"), below("refs/remotes/"))
    }

    /// The commits that only these refs lead to.
    pub fn only_behind(&self, names: &[&str]) -> Option<Commits> {
        let mut named = Vec::new();
        for name in names {
            let Some(found) = self.find_ref(name)? else { continue };
            let branch = found.target.try_name().and_then(|branch| self.refs()?.try_find(branch).ok()?);
            named.push(branch.unwrap_or(found));
        }
        let mut others = self.all_refs()?;
        others.retain(|other| other.name.as_bstr() != "refs/stash" && named.iter().all(|lost| lost.name != other.name));
        self.count_commits(named, others)
    }

    /// Walks newest first, until every commit still in view is one that `kept` leads to. gix-traverse
    /// does this too, but with no bound on the work.
    fn count_commits(&self, lost: Vec<Reference>, kept: Vec<Reference>) -> Option<Commits> {
        let objects = self.objects()?;
        let mut buffer = Vec::new();
        let mut read = |id: ObjectId| {
            let commit = objects.find_commit(&id, &mut buffer).ok()?;
            Some((commit.time().ok()?.seconds, id, commit.parents().collect::<Vec<_>>()))
        };
        if lost.len() + kept.len() > MOST_COMMITS {
            return None;
        }
        let mut is_kept: HashMap<ObjectId, bool> = HashMap::new();
        is_kept.extend(lost.into_iter().filter_map(|tip| Some((self.commit_of(tip)?, false))));
        is_kept.extend(kept.into_iter().filter_map(|tip| Some((self.commit_of(tip)?, true))));
        let mut queue: BinaryHeap<_> = is_kept.keys().filter_map(|id| read(*id)).collect();
        let mut counted: Vec<(i64, ObjectId)> = Vec::new();
        let mut cut_short = true;
        for _ in 0..MOST_COMMITS {
            // A kept commit made in the same second as a counted one may still lead to it.
            let oldest_counted = counted.last().map_or(i64::MAX, |(time, _)| *time);
            if queue.iter().all(|(time, id, _)| is_kept[id] && *time < oldest_counted) {
                cut_short = false;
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
        Some(Commits { count: counted.iter().filter(|(_, id)| !is_kept[id]).count(), cut_short })
    }
}
