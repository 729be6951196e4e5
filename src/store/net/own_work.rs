//! Whether what a finding puts at risk is the agent's own work, by the marks in the ledger.

use std::path::Path;

use super::format::{Author, Entry, FolderRole, ListingState, Own, RawPath, Session, Time, Watching};
use super::ledger::Ledger;
use super::{raw, survey};
use crate::model::{Commits, Risk, Taken};
use crate::world::stat::{self, SECOND, Stat};

/// One agent in its current turn.
pub(crate) struct AgentInTurn<'a> {
    pub ledger: &'a Ledger,
    pub session: &'a Session,
    pub author: Author,
}

impl AgentInTurn<'_> {
    /// Whether all that is at risk is its own, and something is.
    pub(crate) fn owns(&self, risk: &Risk) -> bool {
        let is_own =
            |path: &String| self.ledger.entry(path.as_bytes()).is_some_and(|it| self.is_own(path.as_bytes(), it));
        let mut discarded = risk.files.iter().filter(|(_, file)| file.taken != Taken::Whole && file.standing.is_work());
        let is_anything_own = !risk.refs.is_empty() || risk.files.keys().chain(&risk.removed).any(is_own);
        // What is removed is asked about in the ledger, which has all of it.
        let is_list_whole = !risk.is_partial || risk.discarded.is_empty();
        is_anything_own
            && is_list_whole
            && risk.removed.iter().all(|root| self.may_remove(root, risk))
            && discarded.all(|(path, _)| is_own(path))
            && risk.refs.iter().all(|((top, name), commits)| self.made_ref(top, name, commits, risk))
            && risk.stashes.values().all(|count| *count == 0)
    }

    /// Whether one of this turn's calls made the file or folder.
    pub(crate) fn gave_birth_to(&self, path: &Path) -> bool {
        self.was_running(stat::birth(path))
    }

    fn may_remove(&self, root: &str, risk: &Risk) -> bool {
        let path = root.as_bytes();
        let Some(entry) = self.ledger.entry(path) else {
            // The net passes over it, as it does over a cache.
            return !risk.files.iter().any(|(file, it)| it.standing.is_work() && raw::is_within(file.as_bytes(), root));
        };
        if !entry.node.is_folder() {
            return self.is_own(path, entry) || entry.reach == Watching::PassedOver;
        }
        let is_made = |(path, entry, role): (RawPath, &Entry, FolderRole)| match (role, entry.reach) {
            (_, Watching::Excluded) => false,
            // git writes its own files when it only reads, too. Its commits are asked about apart.
            (FolderRole::Git | FolderRole::History, _) | (_, Watching::Searched | Watching::PassedOver) => true,
            _ => entry.is_absent() || self.mark(entry).is_some_and(|own| own.is_new) || self.made_unseen(&path, entry),
        };
        self.ledger.folders_within(path).all(|(_, folder)| folder.row.listing != ListingState::Unread)
            && self.ledger.entries_within(path).all(is_made)
    }

    fn made_ref(&self, top: &str, name: &str, commits: &Commits, risk: &Risk) -> bool {
        let head = &self.ledger.head;
        let common_dir = head.repositories.get(top).map(|known| known.common_dir.clone()).unwrap_or_default();
        let is_made = risk.removed.iter().any(|root| raw::is_within(top.as_bytes(), root))
            || head.own_refs.get(&(common_dir, name.to_owned())) == Some(&self.author);
        is_made && !commits.is_partial && commits.oldest.is_none_or(|oldest| oldest >= self.session.turn / SECOND)
    }

    fn is_own(&self, path: &[u8], entry: &Entry) -> bool {
        self.mark(entry).is_some() || self.made_unseen(path, entry)
    }

    /// A copy is the agent's only as long as what it was copied from is as it was.
    fn mark<'e>(&self, entry: &'e Entry) -> Option<&'e Own> {
        let is_intact = |(source, stamp): &(RawPath, u64)| {
            Stat::of(&raw::native(source)).is_ok_and(|found| survey::stamp(&found) == *stamp)
        };
        entry.own.as_ref().filter(|own| own.author == self.author && own.sources.iter().all(is_intact))
    }

    /// Outside the project the net sees a place only once a call names it. What was born and last changed while the
    /// agent's calls ran, in a folder that was born then too, is the agent's.
    fn made_unseen(&self, path: &[u8], entry: &Entry) -> bool {
        let native = raw::native(path);
        entry.is_first_sight
            && self.gave_birth_to(&native)
            && self.was_running(Stat::of(&native).ok().map(|found| found.changed))
            && (entry.node.is_folder() || native.parent().is_some_and(|folder| self.gave_birth_to(folder)))
    }

    fn was_running(&self, time: Option<Time>) -> bool {
        self.session.shows_turns && time.is_some_and(|time| self.session.was_running(self.author, time))
    }
}
