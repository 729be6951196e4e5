//! From a finding's changes to the list of what is at risk.

use std::rc::Rc;

use bstr::ByteSlice;

use super::target::Target;
use super::{Losses, work};
use crate::model::{
    Base, Change, Commits, Discarded, Extent, FileAtRisk, Finding, Place, Risk, Standing, Taken, Transfer, path,
};
use crate::world::stat::Stat;
use crate::world::{self, Kind, Repository, WORK_LIMIT};

/// With more modified files than this, their lines are not counted.
const MOST_FILES_COMPARED: usize = 200;
const MOST_TRACKED_FILES: usize = 5 * WORK_LIMIT;
const UNCOUNTED: Commits = Commits { count: 0, is_partial: true, oldest: None };

/// One entry that a walk has yet to look at.
struct Pending {
    path: String,
    kind: Kind,
    /// The repository that it lies in.
    repository: Option<Rc<Repository>>,
    is_rebuilt: bool,
}

impl Losses<'_> {
    /// `None` if the finding changes nothing on this machine that dcg can name.
    pub(crate) fn risk(&self, finding: &Finding) -> Option<Risk> {
        let index = *finding.actions.first().filter(|_| !finding.changes.is_empty())?;
        let mut risk = self.facts.is_here(self.segment(index)).then(Risk::default)?;
        for change in &finding.changes {
            match change {
                Change::Remove(place) | Change::Write(place, _) => self.target(index, place.clone()).remove(&mut risk),
                Change::Discard { place, what, repository } => {
                    let top = self.open(index, repository, &mut risk).map(|it| it.top.clone());
                    self.target(index, place.clone()).discard(*what, top.as_deref(), &mut risk);
                }
                Change::SetRef { repository, name } => {
                    self.open(index, repository, &mut risk).inspect(|it| set_ref(it, name.as_deref(), &mut risk));
                }
                Change::DropStashes { repository } => {
                    self.open(index, repository, &mut risk).inspect(|it| drop_stashes(it, &mut risk));
                }
                Change::Prune { repository } => {
                    self.open(index, repository, &mut risk);
                    (risk.extent, risk.is_partial) = (risk.extent.max(Extent::Broad), true);
                }
                Change::Transfer { .. } | Change::Anything => risk.extent = Extent::Unbounded,
            }
        }
        risk.leniency = self.leniency(index, &finding.changes, &risk);
        risk.if_recorded = self.if_recorded(index, &finding.changes, &risk);
        Some(risk)
    }

    fn open(&self, index: usize, folder: &Place, risk: &mut Risk) -> Option<Rc<Repository>> {
        let target = self.target(index, folder.clone());
        let found = folder.exact().filter(|_| !target.receives_a_move()).and_then(|it| target.world.locate(it));
        match &found {
            Some((repository, _)) => risk.repositories.push(repository.top.clone()),
            None => risk.extent = Extent::Unbounded,
        }
        found.map(|(repository, _)| repository)
    }

    /// Whether there is time left to count one more entry.
    fn may_count(&self) -> bool {
        self.counted.set(self.counted.get() + 1);
        self.counted.get() <= WORK_LIMIT
    }
}

impl Target<'_> {
    /// Whether anything at or below it is modified, staged, or untracked and not ignored.
    pub(crate) fn holds_changes(&self) -> bool {
        let mut risk = Risk::default();
        self.remove(&mut risk);
        let is_change = |file: &FileAtRisk| matches!(file.standing, Standing::Modified | Standing::Untracked);
        risk.is_partial || risk.files.values().any(is_change)
    }

    /// How far it reaches, counting what earlier segments bring there.
    fn extent(&self) -> Extent {
        let arrivals: Vec<_> = self.received(Transfer::Move).chain(self.received(Transfer::Link)).collect();
        let is_unknown = |place: &Place| place.base() == Base::Unknown || (place.is_unknown() && !place.is_listed());
        if self.is_vital() || is_unknown(&self.place) || arrivals.iter().any(|arrival| is_unknown(&arrival.from)) {
            return Extent::Unbounded;
        }
        let project = &self.losses.surroundings().project;
        let takes_project = self.place.other(project).is_within(self.place.emptied().marked());
        if takes_project || self.place.is_listed() || !arrivals.is_empty() { Extent::Broad } else { Extent::Named }
    }

    fn remove(&self, risk: &mut Risk) {
        risk.extent = risk.extent.max(self.extent());
        let listed = || self.place.is_listed().then(|| vec![self.place.fixed().to_owned()]);
        // Nothing lifts the stop for the root or a home, and a walk of either would use up the time.
        let found = if self.is_vital() { None } else { self.existing().or_else(listed) };
        let Some(mut found) = found else {
            risk.discarded.push(self.place.fixed().to_owned());
            return risk.cut_short();
        };
        found.sort_unstable_by(|one, other| one.split('/').cmp(other.split('/')));
        found.dedup_by(|later, earlier| path::is_within(later, earlier));
        for root in &found {
            let mut add = |entry: &Pending, risk: &mut Risk| {
                if path::name(&entry.path) == ".git" && entry.kind == Kind::Folder {
                    entry.repository.iter().for_each(|repository| lose_history(repository, risk));
                }
                true
            };
            self.walk(root, Taken::Whole, risk, &mut add);
        }
        risk.removed.extend(found);
    }

    fn discard(&self, what: Discarded, top: Option<&str>, risk: &mut Risk) {
        let fixed = self.place.fixed();
        let Some((repository, relative)) = self.world.locate(fixed) else { return risk.cut_short() };
        let is_whole = Some(self.place.emptied().marked()) == top;
        let extent = if is_whole { self.extent().max(Extent::Broad) } else { self.extent() };
        risk.extent = risk.extent.max(extent);
        risk.discarded.push(fixed.to_owned());
        match what {
            Discarded::Unstaged | Discarded::Uncommitted => {
                if self.discard_changes(&repository, &relative, what == Discarded::Uncommitted, risk).is_none() {
                    risk.cut_short();
                }
            }
            Discarded::Untracked | Discarded::UntrackedAndIgnored | Discarded::Ignored => {
                self.clean(&repository, what, risk);
            }
        }
    }

    fn discard_changes(
        &self,
        repository: &Repository,
        relative: &str,
        with_staged: bool,
        risk: &mut Risk,
    ) -> Option<()> {
        let mut tracked = repository.tracked(relative)?;
        let mut changed = Vec::new();
        for (name, entry) in tracked.by_ref().take(MOST_TRACKED_FILES).filter(|(_, entry)| !entry.mode.is_submodule()) {
            let name = name.to_str_lossy();
            // A file that is gone has nothing to lose.
            let is_there = || self.world.kind(&repository.absolute(&name)) != Some(Kind::Absent);
            if repository.differs_on_disk(&name, entry) && is_there() {
                changed.push((name.into_owned(), Some(entry.id)));
            }
        }
        if with_staged {
            let index = repository.index()?;
            let staged = repository.staged()?.iter().filter(|name| index.entry_range(name.as_bstr()).is_some());
            changed.extend(staged.map(|name| (name.to_string(), None)));
        }
        changed.retain(|(name, _)| self.place.takes(&repository.absolute(name)));
        let head = repository.head_tree()?;
        for (name, indexed) in &changed {
            let committed = || repository.find_in_tree(head, name.as_bytes()).flatten().map(|(_, id)| id);
            let count = || repository.changed_lines(name, if with_staged { committed() } else { *indexed });
            let taken = Taken::Changes((changed.len() <= MOST_FILES_COMPARED).then(count).flatten());
            risk.add_file(repository.absolute(name), FileAtRisk { bytes: 0, standing: Standing::Modified, taken });
        }
        tracked.next().is_none().then_some(())
    }

    fn clean(&self, repository: &Rc<Repository>, what: Discarded, risk: &mut Risk) {
        let mut is_cleaned = |entry: &Pending, _: &mut Risk| {
            let relative = path::relative(&entry.path, &repository.top).unwrap_or_default();
            let is_folder = entry.kind == Kind::Folder;
            let is_tracked = || repository.index().is_some_and(|index| index.entry_range(relative.into()).is_some());
            if relative == ".git" || is_tracked() || !(is_folder || self.place.takes(&entry.path)) {
                return false;
            }
            match (what, repository.ignores(relative, is_folder)) {
                (Discarded::Untracked, true) => false,
                (Discarded::Ignored, false) => is_folder,
                _ => true,
            }
        };
        self.walk(self.place.fixed(), Taken::Cleaned, risk, &mut is_cleaned);
    }

    /// Lists the files that `wanted` lets through; a folder that it refuses is not entered. Work comes first, so
    /// that a large cache cuts short only the count.
    fn walk(&self, root: &str, taken: Taken, risk: &mut Risk, wanted: &mut dyn FnMut(&Pending, &mut Risk) -> bool) {
        let Some(kind) = self.world.kind(root).filter(|kind| *kind != Kind::Absent) else { return };
        let repository = self.world.locate(root).map(|(repository, _)| repository);
        let is_rebuilt = self.at_path(root).holds_no_work() && !work::is_valuable(root);
        let (mut pending, mut rebuilt) =
            (vec![Pending { path: root.to_owned(), kind, repository, is_rebuilt }], Vec::new());
        while let Some(entry) = pending.pop().or_else(|| rebuilt.pop()) {
            if !wanted(&entry, risk) {
                continue;
            }
            let inside = if entry.kind == Kind::Folder { self.inside(&entry) } else { Some(Vec::new()) };
            let is_counted = entry.kind == Kind::Folder || self.losses.may_count();
            let Some(inside) = inside.filter(|_| is_counted) else {
                (risk.is_partial, risk.is_count_partial) = (risk.is_partial || !entry.is_rebuilt, true);
                if is_counted { continue } else { return }
            };
            for child in inside {
                if child.is_rebuilt { rebuilt.push(child) } else { pending.push(child) }
            }
            if entry.kind != Kind::Folder {
                let bytes = Stat::of(entry.path.as_ref()).map_or(0, |found| found.size);
                let standing = standing(&entry);
                risk.add_file(entry.path, FileAtRisk { bytes, standing, taken });
            }
        }
    }

    fn inside(&self, folder: &Pending) -> Option<Vec<Pending>> {
        let entries = self.world.entries(&folder.path)?;
        let is_top = entries.iter().any(|(name, _)| name == ".git") && world::is_top(&folder.path);
        let own = is_top.then(|| self.world.locate(&folder.path)).flatten().map(|(repository, _)| repository);
        let repository = own.or_else(|| folder.repository.clone());
        let child = |(name, kind): (String, Kind)| {
            let path = format!("{}/{name}", folder.path.trim_end_matches('/'));
            let is_rebuilt = match folder.is_rebuilt && !is_top {
                true => !work::is_valuable(&path) || crate::packs::places::is_in_dependencies(&path),
                false => !path.contains("/.git/") && work::is_rebuilt(self.world, &path, kind),
            };
            Pending { path, kind, repository: repository.clone(), is_rebuilt }
        };
        Some(entries.into_iter().map(child).collect())
    }
}

fn standing(file: &Pending) -> Standing {
    let located = file.repository.as_ref().and_then(|it| Some((it, path::relative(&file.path, &it.top)?)));
    match located {
        _ if file.is_rebuilt => Standing::Rebuilt,
        None => Standing::Unlisted,
        Some((_, relative)) if path::is_within(relative, ".git") => Standing::Unlisted,
        Some((repository, relative)) => match repository.tracking(relative) {
            Some(world::Tracking::Clean) => Standing::Committed,
            Some(world::Tracking::Untracked) => Standing::Untracked,
            Some(world::Tracking::Ignored) => Standing::Unlisted,
            _ => Standing::Modified,
        },
    }
}

fn lose_history(repository: &Repository, risk: &mut Risk) {
    risk.refs.insert((repository.top.clone(), "refs/heads".to_owned()), repository.unpushed().unwrap_or(UNCOUNTED));
    risk.stashes.insert(repository.top.clone(), repository.stashes().map_or(0, |stashes| stashes.len()));
}

/// The commits of several refs are counted together, under the first, since they may share some.
fn set_ref(repository: &Repository, name: Option<&str>, risk: &mut Risk) {
    let name = match name {
        Some("refs/stash") => return drop_stashes(repository, risk),
        Some(name) => name,
        None => return (risk.extent, risk.is_partial) = (risk.extent.max(Extent::Broad), true),
    };
    risk.refs.insert((repository.top.clone(), name.to_owned()), Commits::default());
    let is_here = |(top, _): &(String, String)| *top == repository.top;
    let names: Vec<String> = risk.refs.keys().filter(|key| is_here(key)).map(|(_, name)| name.clone()).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let tips = names.iter().filter_map(|name| repository.resolve(name).flatten()).collect();
    let mut together = Some(repository.only_behind(tips, &names).unwrap_or(UNCOUNTED));
    for (_, commits) in risk.refs.iter_mut().filter(|(key, _)| is_here(key)) {
        *commits = together.take().unwrap_or_default();
    }
}

fn drop_stashes(repository: &Repository, risk: &mut Risk) {
    risk.extent = risk.extent.max(Extent::Broad);
    match repository.stashes() {
        Some(stashes) => drop(risk.stashes.insert(repository.top.clone(), stashes.len())),
        None => risk.cut_short(),
    }
}
