//! How much each of a call's changes took, which decides what is announced, undone first and evicted last.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::format::{Author, Entry, FileState, FolderRole, GitState, Harm, Mark, Ref, RepositoryChange};
use super::ledger::Ledger;
use super::raw;
use super::sweep::Difference;
use crate::model::text::counted;
use crate::packs::names::PathsList;
use crate::packs::places;
use crate::world::{Repository, ThisMachine, World};

const LARGEST_LOOKED_UP: u64 = 16 << 20;

/// The changes that one sweep found for one call, or for none.
#[derive(Default)]
pub(crate) struct Batch {
    pub files: Vec<Difference>,
    pub repositories: Vec<RepositoryChange>,
    /// Whose each file was that has become committed as it is. `None` is the person.
    pub committed: Vec<Option<Author>>,
}

pub(crate) struct Scale<'a> {
    pub ledger: &'a Ledger,
    pub objects: &'a super::objects::Objects,
    pub world: ThisMachine,
    pub author: Option<Author>,
    pub applies_stash: bool,
}

impl Entry {
    pub(crate) fn is_own(&self, author: Option<Author>) -> bool {
        self.own.as_ref().is_some_and(|own| Some(own.author) == author)
    }
}

impl Difference {
    /// Whether work was removed, emptied or set back to the last commit, and not just edited.
    pub(crate) fn is_outright(&self) -> bool {
        let (before, after) = (&self.before.node, &self.after.node);
        let is_gone = after.content().is_none() || after.is_committed() || after.size() == 0;
        self.role == FolderRole::Work
            && before.is_work()
            && before.size() > 0
            && is_gone
            && raw::split(&self.path).1 != b".git"
    }
}

impl RepositoryChange {
    pub(crate) fn states(&self) -> Option<(&GitState, &GitState)> {
        self.before.as_ref().zip(self.after.as_ref()).filter(|_| !self.is_replaced)
    }

    /// Whether it made a stash or a commit, which may hold what has left the files.
    pub(crate) fn shelves(&self) -> bool {
        self.states().is_some_and(|(before, after)| {
            let is_new = |(name, value): (&String, &Ref)| {
                name.starts_with("refs/heads/") && before.refs.get(name) != Some(value)
            };
            after.stashes.iter().any(|stash| !before.stashes.contains(stash)) || after.refs.iter().any(is_new)
        })
    }
}

impl Scale<'_> {
    /// The harm of each file's change, in their order. That of the repositories is filled in.
    pub(crate) fn weigh(&self, batch: &mut Batch) -> Vec<Harm> {
        let arrived: BTreeSet<Mark> = batch.files.iter().filter_map(|file| file.after.node.mark()).collect();
        let moved_inodes: BTreeSet<u64> =
            batch.files.iter().map(|file| file.after.inode).filter(|it| *it != 0).collect();
        let shelves = batch.repositories.iter().any(RepositoryChange::shelves);
        let harm = |file: &Difference| {
            let is_moved = match file.before.node.mark() {
                Some(mark) => arrived.contains(&mark),
                None => file.after.is_absent() && moved_inodes.contains(&file.before.inode),
            };
            let is_loss =
                file.is_outright() && !file.before.is_own(self.author) && !is_moved && !is_trivial(&file.path);
            match (&file.before.node, file.role) {
                (FileState::Absent | FileState::Folder { .. }, _) | (_, FolderRole::History) => Harm::None,
                _ if is_loss && !(shelves && self.is_in_git(file)) => Harm::Lost,
                (before, _) if before.is_committed() && !file.after.is_absent() && file.after.node.size() > 0 => {
                    Harm::Edited
                }
                _ => Harm::Replaced,
            }
        };
        let harms = batch.files.iter().map(harm).collect();
        for change in &mut batch.repositories {
            (change.harm, change.lost) = self.weigh_repository(change);
        }
        harms
    }

    fn is_in_git(&self, file: &Difference) -> bool {
        let is_held = || {
            let (repository, _) = self.world.locate(&raw::text(&file.path))?;
            let hash = file.before.node.saved().filter(|_| file.before.node.size() <= LARGEST_LOOKED_UP)?;
            let id = repository.blob_id(&self.objects.read(hash).ok()?)?;
            Some(repository.has_object(&id))
        };
        is_held() == Some(true)
    }

    fn weigh_repository(&self, change: &RepositoryChange) -> (Harm, Vec<String>) {
        let Some((before, after)) = change.states() else {
            let is_linked = !raw::is_within(change.git_dir.as_bytes(), &change.top);
            return match &change.before {
                None => (Harm::None, Vec::new()),
                Some(_) if is_linked => (Harm::Replaced, Vec::new()),
                Some(_) => (Harm::Lost, vec![format!("the git history of {}", crate::model::path::name(&change.top))]),
            };
        };
        let repository = self.world.repository_at(&change.top);
        let (mut harm, mut lost) = (Harm::Edited, Vec::new());
        for (name, value) in before.refs.iter().filter(|(name, _)| !name.starts_with("refs/remotes/")) {
            let Ref::Object(id) = value else { continue };
            let only_here = id.parse().ok().and_then(|tip| repository.only_behind(vec![tip], &[]));
            if after.refs.get(name) == Some(value) || only_here.is_some_and(|it| it.count == 0 && !it.is_partial) {
                continue;
            }
            harm = Harm::Replaced;
            let is_own = self.ledger.head.own_refs.get(&(repository.common_dir.clone(), name.clone())).copied();
            if !after.refs.contains_key(name) && (is_own.is_none() || is_own != self.author) {
                lost.push(name.replacen("refs/heads/", "branch ", 1).replacen("refs/tags/", "tag ", 1));
            }
        }
        let dropped =
            before.stashes.iter().filter(|stash| !after.stashes.iter().any(|kept| kept.id == stash.id)).count();
        match dropped.saturating_sub(usize::from(self.applies_stash)) {
            0 => {}
            1 => lost.push("1 stash".to_owned()),
            count => lost.push(format!("{count} stashes")),
        }
        let unstaged = before.staged.keys().filter(|name| self.drops_staged(&repository, change, name)).count();
        if unstaged > 0 && !change.shelves() {
            lost.push(format!("the staged version of {}", counted(unstaged, "file")));
        }
        (if lost.is_empty() { harm } else { Harm::Lost }, lost)
    }

    /// Whether what was staged at a path is now neither there nor in the file.
    fn drops_staged(&self, repository: &Repository, change: &RepositoryChange, name: &[u8]) -> bool {
        let Some((before, after)) = change.states().filter(|(_, after)| !after.staged.contains_key(name)) else {
            return false;
        };
        let Some([staged]) = before.staged.get(name).map(Vec::as_slice) else { return false };
        let file = repository.absolute(&name.to_str_lossy());
        let is_in_file = || {
            std::fs::read(&file)
                .ok()
                .and_then(|it| repository.blob_id(&it))
                .is_some_and(|id| staged.id.parse::<gix_hash::ObjectId>().is_ok_and(|staged| staged == id))
        };
        let is_in_index =
            after.index_entries(repository, name).is_none_or(|now| now.iter().any(|it| it.id == staged.id));
        let is_own = self.ledger.entry(file.as_bytes()).is_some_and(|entry| entry.is_own(self.author));
        !(staged.intent_to_add || is_in_index || is_own || is_in_file())
    }
}

/// Logs, locks and their like are saved, but they come and go too often to be announced.
pub(crate) fn is_trivial(file: &[u8]) -> bool {
    places::listed(PathsList::PassingNames, &raw::text(raw::split(file).1))
}
