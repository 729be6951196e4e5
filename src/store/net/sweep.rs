//! Brings the ledger up to date with the disk, and says what was different.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use bstr::ByteVec;

use super::format::{
    Author, Content, Entry, FileState, FolderRole, Gap, ListingState, RawPath, RepositoryChange, Time, Watching,
};
use super::ledger::Ledger;
use super::raw;
use super::survey::{self, Depth, Task};
use super::vault::Vault;
use crate::loss::Spot;
use crate::loss::work::{self, Valuables};
use crate::model::path;
use crate::store::Error;
use crate::world::stat::{self, OpenFolder, Stat};
use crate::world::{Kind, Patterns, ThisMachine};

/// A project with more entries than this is watched only in part.
const MOST_ENTRIES: usize = 1_000_000;

/// Where to look.
#[derive(Default)]
pub(crate) struct Area {
    pub trees: Vec<(String, Depth)>,
    /// These are looked at whole, and saved first.
    pub spots: BTreeMap<String, Spot>,
    /// Whether to try again what an earlier sweep had no time for.
    pub retries: bool,
}

/// One path that is not as the ledger had it.
pub(crate) struct Difference {
    pub path: RawPath,
    pub role: FolderRole,
    pub before: Entry,
    pub after: Entry,
    /// When it last changed.
    pub at: Time,
}

#[derive(Default)]
pub(crate) struct Found {
    pub files: Vec<Difference>,
    pub repositories: Vec<(RepositoryChange, Time)>,
    /// What this sweep could not save, with its size.
    pub gaps: Vec<(RawPath, FolderRole, u64, Gap)>,
    /// Whose each file was that has become committed as it is. `None` is the person.
    pub committed: Vec<Option<Author>>,
    /// Why the store took no more.
    pub failure: Option<Error>,
}

pub(crate) struct Sweep<'a> {
    pub ledger: &'a mut Ledger,
    pub vault: &'a mut Vault,
    pub scope: &'a Area,
    pub world: ThisMachine,
    pub now: Time,
    /// Each `after` is filled in at the end.
    pub differences: BTreeMap<RawPath, Difference>,
    /// The files whose content has to be found, each with whether git may hold it.
    pub unread: BTreeMap<RawPath, bool>,
    /// The tops of work trees whose `.git` was seen anew.
    pub seen_repositories: BTreeSet<String>,
    pub found: Found,
    /// The folders to list, each with when it appeared if it is new.
    pending: Vec<(RawPath, Option<Time>)>,
    excludes: Patterns,
    has_new_excludes: bool,
    listed: usize,
}

/// What is known of the folder in which an entry is looked at.
#[derive(Clone, Copy)]
struct Context {
    role: FolderRole,
    /// Whether a name that the ledger lacks was not there before, rather than never looked for.
    knows_all: bool,
    /// When its list of names last changed.
    changed: Time,
    appeared: Option<Time>,
    /// Whether the rules on what is kept may have changed.
    reassesses: bool,
}

pub(crate) fn sweep(ledger: &mut Ledger, vault: &mut Vault, scope: &Area, now: Time) -> Found {
    let excludes = Patterns::of(&vault.limits.excludes);
    let has_new_excludes = ledger.head.excludes != vault.limits.excludes;
    let mut sweep = Sweep {
        ledger,
        vault,
        scope,
        world: ThisMachine::default(),
        now,
        differences: BTreeMap::new(),
        unread: BTreeMap::new(),
        seen_repositories: BTreeSet::new(),
        found: Found::default(),
        pending: Vec::new(),
        excludes,
        has_new_excludes,
        listed: 0,
    };
    sweep.look();
    sweep.take_in(|role| role == FolderRole::Git);
    sweep.compare_repositories();
    sweep.take_in(|role| role != FolderRole::Git);
    sweep.finish()
}

impl Sweep<'_> {
    fn look(&mut self) {
        let scope = self.scope;
        self.pending = self.stale_folders().into_iter().rev().map(|folder| (folder, None)).collect();
        scope.trees.iter().for_each(|(top, _)| self.visit(top.as_bytes()));
        let (of_work, others): (Vec<_>, Vec<_>) = scope.spots.iter().partition(|(_, spot)| !spot.holds_no_work);
        of_work.iter().for_each(|(path, _)| self.visit(path.as_bytes()));
        for (path, spot) in others {
            let is_kept =
                |source: &String| self.ledger.entry(source.as_bytes()).is_some_and(|it| it.reach == Watching::Kept);
            if spot.receives_a_move && spot.sources.values().any(is_kept) {
                self.ledger.head.watch(path, self.now).holds_moved_work = true;
            }
            if self.holds_moved_work(path) || self.ledger.entry(path.as_bytes()).is_some() {
                self.visit(path.as_bytes());
            }
        }
        while let Some((folder, appeared)) = self.pending.pop() {
            self.refresh(&folder, appeared);
        }
        if self.has_new_excludes {
            self.ledger.head.excludes.clone_from(&self.vault.limits.excludes);
        }
    }

    /// Parents first.
    fn stale_folders(&self) -> Vec<RawPath> {
        if self.has_new_excludes {
            return self.ledger.folders.keys().cloned().collect();
        }
        let trees = self.scope.trees.iter().map(|(top, depth)| (top, *depth, false));
        let mut in_scope = Vec::new();
        for (root, depth, is_named) in trees.chain(self.scope.spots.keys().map(|path| (path, Depth::Whole, true))) {
            in_scope.extend(self.ledger.folders_within(root.as_bytes()).map(|it| (it, depth, is_named)));
        }
        in_scope.sort_by_key(|((path, _), depth, is_named)| (*path, *depth, !is_named));
        in_scope.dedup_by_key(|((path, _), ..)| *path);
        let (mut stale, mut tasks) = (Vec::new(), Vec::with_capacity(in_scope.len()));
        for ((path, folder), depth, is_named) in in_scope {
            let is_unfinished = folder.row.listing == ListingState::Unread || folder.row.has_gaps_to_retry;
            if depth == Depth::Glance && holds_loose_objects(path, folder.row.role) {
                continue;
            }
            if (is_unfinished && self.scope.retries) || (is_named && folder.row.has_gaps) {
                stale.push(path.as_slice());
            } else if folder.row.listing != ListingState::Unread || is_named {
                tasks.push(Task::new(path, folder, depth));
            }
        }
        stale.extend(survey::stale_folders(&tasks));
        stale.sort_unstable();
        stale.into_iter().map(<[u8]>::to_vec).collect()
    }

    /// Looks at one path, whatever is known of its folder.
    fn visit(&mut self, path: &[u8]) {
        let (folder, _) = raw::split(path);
        if !self.ledger.folders.contains_key(folder) {
            self.ledger.edit(folder).0.role = role_by_place(folder);
        }
        let Ok(found) = Stat::of(&raw::native(path)) else { return };
        let is_gone = found.kind == Kind::Absent;
        let changed = if is_gone { last_change_above(path) } else { 0 };
        let context = Context { changed, ..self.context(folder, None) };
        self.update(path, &found, context);
    }

    fn context(&self, folder: &[u8], appeared: Option<Time>) -> Context {
        let row = self.ledger.folders.get(folder).map(|known| known.row.clone()).unwrap_or_default();
        let is_whole = row.listing == ListingState::Whole && self.ledger.entries(folder).is_some();
        let knows_all = is_whole || appeared.is_some();
        Context { role: row.role, knows_all, changed: 0, appeared, reassesses: self.has_new_excludes }
    }

    fn refresh(&mut self, folder: &[u8], appeared: Option<Time>) {
        let Some(row) = self.ledger.folders.get(folder).map(|known| known.row.clone()) else { return };
        let is_spent = self.vault.is_late() || self.listed > MOST_ENTRIES;
        let native = raw::native(folder);
        let (found, opened) = (Stat::of(&native), OpenFolder::at(&native));
        let gap = |gap: Gap| (folder.to_vec(), row.role, 0, gap);
        let found = match (found, &opened) {
            _ if is_spent && row.listing == ListingState::Unread => return self.found.gaps.push(gap(Gap::Later)),
            (Ok(found), Ok(_)) => found,
            (Ok(found), Err(_)) if found.kind != Kind::Folder => {
                Stat { changed: last_change_above(folder), ..Stat::ABSENT }
            }
            _ => return self.found.gaps.push(gap(Gap::Unreadable)),
        };
        let mut context = Context { changed: found.changed, ..self.context(folder, appeared) };
        let mut names: BTreeSet<Vec<u8>> =
            self.ledger.entries(folder).into_iter().flat_map(|it| it.keys()).cloned().collect();
        let is_listed = row.listing != ListingState::Named && opened.is_ok();
        let trusts_names = holds_loose_objects(folder, row.role) && !context.reassesses && !self.is_named(folder);
        if is_listed && (row.stamp != survey::full_stamp(&found) || !context.knows_all) {
            let Ok(listing) = fs::read_dir(&native) else { return self.found.gaps.push(gap(Gap::Unreadable)) };
            for name in listing.flatten().map(|entry| Vec::from_os_str_lossy(&entry.file_name()).into_owned()) {
                // A loose object is named by its content, so one that is saved and still there needs no look.
                let is_saved =
                    || self.ledger.entry(&raw::join(folder, &name)).is_some_and(|it| it.node.saved().is_some());
                if trusts_names && is_saved() {
                    names.remove(&name);
                } else {
                    names.insert(name);
                }
            }
        }
        self.listed += names.len();
        let look = |name: &[u8]| opened.as_ref().map_or(Ok(Stat::ABSENT), |it| it.stat(&raw::native(name)));
        if names.contains(&b".gitignore"[..]) {
            let known = self.ledger.entry(&raw::join(folder, b".gitignore")).map(|entry| entry.stamp);
            context.reassesses |= known != look(b".gitignore").ok().map(|found| survey::stamp(&found));
        }
        for name in names {
            if let Ok(entry) = look(&name) {
                self.update(&raw::join(folder, &name), &entry, context);
            }
        }
        let stamp = if stat::is_recent(found.changed, self.now) { 0 } else { survey::full_stamp(&found) };
        if is_listed && (row.stamp != stamp || row.listing != ListingState::Whole || !context.knows_all) {
            let (row, _) = self.ledger.edit(folder);
            (row.stamp, row.listing) = (stamp, ListingState::Whole);
        }
    }

    fn update(&mut self, path: &[u8], found: &Stat, context: Context) {
        let (folder, name) = raw::split(path);
        // git's lock files come and go, and one that came back would stop it.
        let is_nothing = found.kind == Kind::Special || (context.role != FolderRole::Work && name.ends_with(b".lock"));
        let found = if is_nothing { &Stat::ABSENT } else { found };
        let known = self.ledger.entry(path).cloned();
        if known.as_ref().is_some_and(|known| !context.reassesses && self.is_current(path, known, found)) {
            return;
        }
        let is_first_sight = known.is_none() && !context.knows_all;
        let before = known.unwrap_or_default();
        let mut entry = self.new_entry(path, found, &before, context);
        let own_time = if found.kind == Kind::Absent { context.changed } else { found.changed };
        let at = own_time.max(context.appeared.unwrap_or(0));
        let is_changed = before.stamp != entry.stamp && !(before.is_absent() && entry.is_absent());
        entry.is_first_sight = is_first_sight || (before.is_first_sight && !is_changed);

        if before.node.is_folder() && !entry.node.is_folder() {
            self.remove_below(path, at);
        } else if before.reach == Watching::Kept && entry.reach != Watching::Kept && !before.is_absent() {
            self.ledger.drop_below(path);
        }
        let is_kept = before.reach == Watching::Kept && entry.reach == Watching::Kept;
        if is_kept && !is_first_sight && (is_changed || before.is_racy) {
            self.note(path, context.role, &before, at);
        }
        if entry.reach == Watching::Kept && found.kind == Kind::File {
            if is_changed || before.is_racy || before.reach != Watching::Kept || self.wants_reading(path, &before) {
                let is_as_committed = before.node.is_committed() && before.node.size() == found.size;
                self.unread.insert(path.to_vec(), is_first_sight || is_as_committed || before.reach != Watching::Kept);
            } else {
                entry.node = before.node.clone();
            }
        }
        if name == b".git" && entry.reach == Watching::Kept {
            self.seen_repositories.insert(raw::text(folder).into_owned());
        }
        let (reach, is_folder) = (entry.reach, entry.node.is_folder());
        let (row, entries) = self.ledger.edit(folder);
        if entry.is_absent() && row.listing != ListingState::Named {
            entries.remove(name);
        } else {
            entries.insert(name.to_vec(), entry);
        }
        match reach {
            Watching::Kept if is_folder && !(before.node.is_folder() && is_kept) => {
                let role = role_within(context.role, name);
                let (row, _) = self.ledger.edit(path);
                (row.listing, row.role) = (ListingState::Unread, role);
                self.pending.push((path.to_vec(), (is_kept && !is_first_sight).then_some(at)));
            }
            Watching::Searched => {
                Valuables::in_folder(&self.world, &raw::text(path))
                    .found
                    .iter()
                    .for_each(|it| self.visit(it.as_bytes()));
            }
            _ => {}
        }
    }

    fn is_current(&self, path: &[u8], known: &Entry, found: &Stat) -> bool {
        match known.reach {
            Watching::Kept => {
                let has_row = !known.node.is_folder() || self.ledger.folders.contains_key(path);
                known.stamp == survey::stamp(found) && !known.is_racy && has_row && !self.wants_reading(path, known)
            }
            _ if self.holds_moved_work(&raw::text(path)) => false,
            Watching::Searched => known.stamp == survey::full_stamp(found),
            Watching::PassedOver | Watching::Excluded => found.kind != Kind::Absent && known.inode == found.inode,
        }
    }

    /// Whether a file that has not changed is to be saved all the same.
    fn wants_reading(&self, path: &[u8], known: &Entry) -> bool {
        match known.node.content() {
            Some(Content::Unsaved(Gap::Later)) if self.scope.retries => true,
            Some(Content::Unsaved(gap)) => *gap != Gap::Forgotten && self.is_named(path),
            Some(Content::Saved(hash)) => {
                self.scope.spots.contains_key(&*raw::text(path)) && !self.vault.objects.has(hash, known.node.size())
            }
            _ => false,
        }
    }

    fn new_entry(&self, path: &[u8], found: &Stat, before: &Entry, context: Context) -> Entry {
        let node = match found.kind {
            Kind::File => FileState::File { mode: found.mode, size: found.size, content: Content::Unsaved(Gap::Later) },
            Kind::Folder => FileState::Folder { mode: found.mode },
            Kind::Symlink => {
                let target = fs::read_link(raw::native(path)).unwrap_or_default();
                FileState::Symlink { target: Vec::from_path_lossy(&target).into_owned() }
            }
            Kind::Special | Kind::Absent => FileState::Absent,
        };
        let is_same_kind = std::mem::discriminant(&node) == std::mem::discriminant(&before.node);
        let reach = match node {
            FileState::Absent => Watching::Kept,
            _ if is_same_kind && before.reach == Watching::Kept && !context.reassesses => Watching::Kept,
            _ => self.reach(&raw::text(path), found.kind, context.role),
        };
        let stamp = if reach == Watching::Searched { survey::full_stamp(found) } else { survey::stamp(found) };
        let is_racy =
            found.kind == Kind::File && context.role != FolderRole::History && stat::is_recent(found.changed, self.now);
        Entry { stamp, is_racy, inode: found.inode, node, reach, own: before.own.clone(), is_first_sight: false }
    }

    fn reach(&self, entry: &str, kind: Kind, role: FolderRole) -> Watching {
        let top = self.ledger.head.trees.iter().find(|top| path::is_within(entry, top));
        let relative = top.and_then(|top| path::relative(entry, top)).filter(|relative| !relative.is_empty());
        let is_store =
            kind == Kind::Folder && self.vault.root.parent().is_some_and(|store| store == std::path::Path::new(entry));
        let mut spellings = relative.into_iter().chain([entry.trim_start_matches('/')]);
        if is_store || spellings.any(|spelling| self.excludes.covers(spelling, kind == Kind::Folder)) {
            return Watching::Excluded;
        }
        let is_wanted = role != FolderRole::Work
            || top.is_some_and(|top| top == entry)
            || self.scope.spots.get(entry).is_some_and(|spot| !spot.holds_no_work)
            || path::ancestors(entry).take(2).any(|level| self.holds_moved_work(level));
        if is_wanted || !work::is_rebuilt(&self.world, entry, kind) {
            Watching::Kept
        } else if kind == Kind::Folder && work::has_output_name(entry) {
            Watching::Searched
        } else {
            Watching::PassedOver
        }
    }

    fn holds_moved_work(&self, path: &str) -> bool {
        self.ledger.head.watched.get(path).is_some_and(|watch| watch.holds_moved_work)
    }

    pub(crate) fn is_named(&self, path: &[u8]) -> bool {
        !self.scope.spots.is_empty() && path::ancestors(&raw::text(path)).any(|it| self.scope.spots.contains_key(it))
    }

    fn remove_below(&mut self, folder: &[u8], at: Time) {
        let kept =
            self.ledger.entries_within(folder).filter(|(path, it, _)| it.reach == Watching::Kept && path != folder);
        let removed: Vec<_> = kept.map(|(path, entry, role)| (path, entry.clone(), role)).collect();
        removed.iter().for_each(|(path, entry, role)| self.note(path, *role, entry, at));
        self.ledger.drop_below(folder);
    }

    pub(crate) fn note(&mut self, path: &[u8], role: FolderRole, before: &Entry, at: Time) {
        let difference =
            || Difference { path: path.to_vec(), role, before: before.clone(), after: Entry::default(), at };
        self.differences.entry(path.to_vec()).or_insert_with(difference);
    }

    fn finish(mut self) -> Found {
        for (path, mut difference) in std::mem::take(&mut self.differences) {
            difference.after = self.ledger.entry(&path).cloned().unwrap_or_default();
            if self.is_worth_recording(&difference) {
                self.found.files.push(difference);
            }
        }
        self.found
    }
}

fn holds_loose_objects(folder: &[u8], role: FolderRole) -> bool {
    role == FolderRole::History && raw::split(folder).1.len() == 2
}

fn role_within(parent: FolderRole, name: &[u8]) -> FolderRole {
    match (parent, name) {
        (FolderRole::Work, b".git") => FolderRole::Git,
        (FolderRole::Git, b"objects" | b"lfs") => FolderRole::History,
        _ => parent,
    }
}

/// The role of a folder that was not reached from above. A bare repository has no `.git` in its path.
fn role_by_place(folder: &[u8]) -> FolderRole {
    let holds = |name: &[u8], kind| Stat::of(&raw::native(&raw::join(folder, name))).is_ok_and(|it| it.kind == kind);
    match folder.split(|byte| *byte == b'/').fold(FolderRole::Work, role_within) {
        FolderRole::Work if holds(b"HEAD", Kind::File) && holds(b"objects", Kind::Folder) => FolderRole::Git,
        role => role,
    }
}

/// When something was last added to or taken from the nearest folder that is still there.
fn last_change_above(path: &[u8]) -> Time {
    let mut above = raw::ancestors(path).skip(1).filter_map(|folder| Stat::of(&raw::native(folder)).ok());
    above.find(|found| found.kind != Kind::Absent).map_or(0, |found| found.changed)
}
