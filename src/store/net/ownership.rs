//! Marks whose work each changed file is. Only what an agent's call made in this turn, out of nothing of the person's, is its own.

use std::collections::BTreeMap;

use super::calls::TICK;
use super::format::{Author, End, Entry, FolderRole, Mark, Own, RawPath, Ref, Session, Time, WatchedCall};
use super::harm::Batch;
use super::ledger::{self, Ledger};
use super::sweep::Difference;
use super::{raw, survey};
use crate::world::stat::{self, SECOND, Stat};

const MOST_GONE: usize = 512;
const MOST_SOURCES: usize = 16;
/// Where no event tells when a call ended, a change to what it named is its own for this long.
const NAMED_GRACE: Time = 60 * SECOND;

/// What all the changes of one call have in common.
struct Claim<'a> {
    call: &'a WatchedCall,
    session: &'a Session,
    author: Author,
    /// Whether the person's work has left the files or a stash, so that anything the call wrote may hold it.
    is_tainted: bool,
    /// Whose each content was, of those that this call or a recent one removed or replaced.
    former: BTreeMap<Mark, Option<Own>>,
    /// What the agent's own files that it removed were copied from.
    inherited: Vec<(RawPath, u64)>,
    new_repositories: Vec<&'a str>,
}

/// Marks what a call made. Whatever else has changed is nobody's own.
pub(crate) fn assign(ledger: &mut Ledger, call: Option<&WatchedCall>, batch: &Batch) {
    let session = call.and_then(|call| ledger.head.session(&call.session)).cloned();
    let claim = call.zip(session.as_ref()).and_then(|(call, session)| Claim::new(ledger, call, session, batch));
    let persons_files = claim.as_ref().map(|_| persons_files(ledger, batch)).unwrap_or_default();
    let owners: Vec<Option<Own>> =
        batch.files.iter().map(|file| claim.as_ref()?.own(file, ledger, &persons_files)).collect();
    let ref_author = claim.as_ref().filter(|claim| claim.owns_refs(batch)).map(|claim| claim.author);
    for (file, own) in batch.files.iter().zip(owners) {
        if file.after.own != own {
            ledger.entry_mut(&file.path).into_iter().for_each(|entry| entry.own.clone_from(&own));
        }
        let gone = file.before.node.mark().filter(|_| file.is_outright());
        ledger.head.gone.extend(gone.map(|mark| (mark, file.before.own.clone())));
    }
    // A repository that the agent made is no longer its own once someone else has committed or staged in it.
    for change in batch.repositories.iter().filter(|change| claim.is_none() && change.before.is_some()) {
        ledger.entry_mut(&raw::join(change.top.as_bytes(), b".git")).into_iter().for_each(|entry| entry.own = None);
    }
    let head = &mut ledger.head;
    head.gone.drain(..head.gone.len().saturating_sub(MOST_GONE));
    let mut updates = BTreeMap::new();
    for (change, (before, after)) in batch.repositories.iter().filter_map(|change| Some((change, change.states()?))) {
        let Some(known) = head.repositories.get(&change.top) else { continue };
        for name in before.refs.keys().chain(after.refs.keys()).filter(|name| name.starts_with("refs/heads/")) {
            let key = (known.common_dir.clone(), name.clone());
            let was_own = !before.refs.contains_key(name) || head.own_refs.get(&key).copied() == ref_author;
            updates.insert(key, ref_author.filter(|_| was_own && matches!(after.refs.get(name), Some(Ref::Object(_)))));
        }
    }
    for (key, author) in updates {
        match author {
            Some(author) => head.own_refs.insert(key, author),
            None => head.own_refs.remove(&key),
        };
    }
}

/// The person's files that have the same content as one which has just changed.
fn persons_files(ledger: &Ledger, batch: &Batch) -> BTreeMap<Mark, RawPath> {
    let changed: BTreeMap<Mark, &RawPath> =
        batch.files.iter().filter_map(|it| Some((it.after.node.mark()?, &it.path))).collect();
    let mut same = BTreeMap::new();
    for (path, folder) in ledger.folders.iter().filter(|_| !changed.is_empty()) {
        for (name, _, mark) in ledger::checks(folder.work_checks()) {
            if let Some(mark) = mark.filter(|mark| changed.contains_key(mark)) {
                same.insert(mark, raw::join(path, name));
            }
        }
    }
    same.retain(|mark, path| changed.get(mark) != Some(&&*path));
    same
}

impl<'a> Claim<'a> {
    fn new(ledger: &Ledger, call: &'a WatchedCall, session: &'a Session, batch: &'a Batch) -> Option<Self> {
        let author = call.author.filter(|_| call.turn == session.turn)?;
        let own = |entry: &Entry| entry.own.clone().filter(|own| own.author == author);
        let recent = ledger.head.gone.iter().map(|(mark, by)| (*mark, by.clone().filter(|own| own.author == author)));
        let work = batch.files.iter().filter(|file| file.role == FolderRole::Work);
        let mut former = BTreeMap::new();
        for (mark, by) in recent.chain(work.filter_map(|file| Some((file.before.node.mark()?, own(&file.before))))) {
            // Content that both have had is the person's.
            let known: &mut Option<Own> = former.entry(mark).or_insert_with(|| by.clone());
            *known = known.take().and(by);
        }
        let gone = || batch.files.iter().filter(|file| file.is_outright());
        let mut states = batch.repositories.iter().filter_map(|change| change.states());
        let drops_stash = states.any(|(before, after)| before.stashes.iter().any(|it| !after.stashes.contains(it)));
        let new = batch.repositories.iter().filter(|change| change.before.is_none() && !change.is_replaced);
        Some(Self {
            call,
            session,
            author,
            is_tainted: call.applies_stash || drops_stash || gone().any(|file| own(&file.before).is_none()),
            former,
            inherited: gone().filter_map(|file| own(&file.before)).flat_map(|own| own.sources).collect(),
            new_repositories: new.map(|change| change.top.as_str()).collect(),
        })
    }

    fn own(&self, file: &Difference, ledger: &Ledger, persons_files: &BTreeMap<Mark, RawPath>) -> Option<Own> {
        let Difference { path, before, after, .. } = file;
        let earlier = before.own.clone().filter(|own| own.author == self.author);
        if after.is_absent() || !self.is_by_call(file) || (before.node.is_work() && earlier.is_none()) {
            return None;
        }
        // What a checkout brings is the repository's, unless the agent made that too.
        let is_checked_out =
            after.node.is_committed() && !self.new_repositories.iter().any(|top| raw::is_within(path, top));
        let is_new = earlier.as_ref().map_or(before.is_absent() && !is_checked_out, |own| own.is_new);
        let mut sources = earlier.map(|own| own.sources).unwrap_or_default();
        match after.node.mark().and_then(|mark| self.former.get(&mark)) {
            Some(former) => sources.extend(former.clone()?.sources),
            None if self.is_tainted || self.has_come_from_elsewhere(file) => return None,
            None => sources.extend(self.inherited.iter().cloned()),
        }
        let mut transfers = self.call.spots.values().flat_map(|spot| &spot.sources);
        let named = transfers.find_map(|(to, from)| match raw::relative(path, to)? {
            [] => Some(from.clone().into_bytes()),
            rest => Some(raw::join(from.as_bytes(), rest)),
        });
        let alike = after.node.mark().and_then(|mark| persons_files.get(&mark)).cloned();
        for source in named.into_iter().chain(alike).filter(|_| after.node.content().is_some()) {
            sources.extend(self.sources_behind(source, ledger));
        }
        sources.sort_unstable();
        sources.dedup();
        (sources.len() <= MOST_SOURCES).then_some(Own { author: self.author, is_new, sources })
    }

    /// Whether the change is surely the call's, and no one else's can hide behind it.
    fn is_by_call(&self, file: &Difference) -> bool {
        let (call, path) = (self.call, file.path.as_slice());
        let is_contested = call.rivals.iter().flatten().any(|named| raw::is_within(path, named));
        let was_checked = !file.before.node.is_committed() || call.has_checked(path);
        match call.end {
            End::Reported { .. } if call.names(path) => !is_contested,
            End::Reported { .. } => self.session.shows_turns && call.rivals.is_none() && was_checked,
            End::Running | End::Assumed if self.session.shows_ends => false,
            End::Running | End::Assumed => call.names(path) && !is_contested && file.at - call.started < NAMED_GRACE,
        }
    }

    /// A move keeps a file's time of birth, or failing that its last modification.
    fn has_come_from_elsewhere(&self, file: &Difference) -> bool {
        if !file.before.is_absent() && file.before.inode == file.after.inode {
            return false;
        }
        let native = raw::native(&file.path);
        let born = stat::birth(&native).or_else(|| Some(Stat::of(&native).ok()?.modified)).unwrap_or(0);
        born < self.call.started - TICK && !self.session.was_running(self.author, born)
    }

    /// The person's files whose loss would make a copy of `source` the only one.
    fn sources_behind(&self, source: RawPath, ledger: &Ledger) -> Vec<(RawPath, u64)> {
        let known = ledger.entry(&source).filter(|entry| !entry.is_absent());
        if let Some(own) = known.and_then(|entry| entry.own.as_ref()).filter(|own| own.author == self.author) {
            return own.sources.clone();
        }
        let found = Stat::of(&raw::native(&source)).unwrap_or(Stat::ABSENT);
        let is_agents = stat::birth(&raw::native(&source)).is_some_and(|born| born >= self.call.started - TICK);
        let is_scratch = known.is_none() && crate::packs::places::is_in_temp(&raw::text(&source));
        // A source that has gone was moved, and the rules for what has gone have judged it.
        if known.is_some_and(|entry| entry.node.is_committed()) || is_agents || is_scratch || found.size == 0 {
            return Vec::new();
        }
        vec![(source, survey::stamp(&found))]
    }

    /// A commit holds the person's work if some of that has become committed, or has left the files, with it.
    fn owns_refs(&self, batch: &Batch) -> bool {
        let is_sure =
            matches!(self.call.end, End::Reported { .. }) && self.session.shows_turns && self.call.rivals.is_none();
        let takes_persons = batch
            .files
            .iter()
            .any(|it| it.role == FolderRole::Work && it.before.node.is_work() && !it.before.is_own(Some(self.author)));
        let renames = batch.repositories.iter().filter_map(|change| change.states()).any(|(before, after)| {
            before.refs.keys().any(|name| name.starts_with("refs/heads/") && !after.refs.contains_key(name))
        });
        let commits_persons = batch.committed.iter().any(|by| *by != Some(self.author));
        is_sure && !(self.is_tainted || takes_persons || renames || commits_persons)
    }
}
