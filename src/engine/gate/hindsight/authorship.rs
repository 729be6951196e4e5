//! Whose work each path is, as far as a conversation's prompts and calls show.

use std::collections::BTreeSet;
use std::mem;
use std::ops::Bound;

use jiff::Timestamp;

use super::Ending;
use crate::loss::work;
use crate::model::{Change, Discarded, Invocation, Owner, Place, Transfer, Word, Writing, path};
use crate::packs::names::PathsList;
use crate::packs::places;
use crate::world::{Kind, ThisMachine, World, stat};

#[derive(Default)]
pub(crate) struct Authorship {
    /// When the person last sent a prompt, in nanoseconds.
    turn: Option<i128>,
    /// What this turn has written where nothing is known to have been.
    made: Paths,
    /// Those of them of which the host has said so.
    surely_made: Paths,
    /// The files that this turn has written, and not committed since.
    changed: Paths,
    /// The full names of the branches that this turn has made.
    branches: BTreeSet<String>,
    /// What earlier turns have left, which is the person's now.
    persons: Paths,
    /// Those of them that the conversation has not committed since.
    uncommitted: Paths,
    world: ThisMachine,
}

#[derive(Default)]
struct Paths(BTreeSet<String>);

impl Authorship {
    pub(crate) fn start_turn(&mut self, time: Timestamp) {
        self.turn = Some(time.as_nanosecond());
        self.persons.0.extend(mem::take(&mut self.made.0));
        mem::take(&mut self.changed.0).into_iter().for_each(|path| self.hand_to_person(path));
        self.surely_made.0.clear();
        self.branches.clear();
    }

    pub(super) fn is_in_turn(&self) -> bool {
        self.turn.is_some()
    }

    /// The person if any change takes their work, the agent if all take only its own, and else `None`.
    pub(super) fn owner(&self, changes: &[Change]) -> Option<Owner> {
        let owners: Vec<Option<Owner>> = changes.iter().map(|change| self.owner_of(change)).collect();
        if owners.contains(&Some(Owner::Person)) {
            return Some(Owner::Person);
        }
        (!owners.is_empty() && owners.iter().all(Option::is_some)).then_some(Owner::Agent)
    }

    pub(super) fn made_repositories_in_temp(&self, changes: &[Change]) -> bool {
        let is_made = |folder: &str| {
            let top = self.world.work_tree(folder);
            places::is_in_temp(folder) && self.has_made(top.as_deref().unwrap_or(folder))
        };
        !changes.is_empty() && changes.iter().all(|it| it.repository().and_then(Place::exact).is_some_and(is_made))
    }

    /// Notes the branches and commits that git makes.
    pub(super) fn note_run(&mut self, run: &Invocation) {
        let subcommands: Vec<&str> = run.subcommands.iter().map(String::as_str).collect();
        let branch = match (run.program.as_str(), &subcommands[..]) {
            ("git", ["checkout"] | ["worktree", "add"]) => run.value("b"),
            ("git", ["switch"]) => run.value("create"),
            ("git", ["branch"]) if run.options.is_empty() => run.operands.first(),
            ("git", ["commit"]) => return self.note_commit(),
            _ => None,
        };
        self.branches.extend(branch.and_then(Word::known).map(|name| format!("refs/heads/{name}")));
    }

    /// Notes a change. Returns the place where it removed or replaced something of the person's.
    pub(super) fn note(&mut self, change: &Change, ending: Ending, project: &str) -> Option<Place> {
        let taken = match change {
            Change::Write(place, writing) => self.note_write(place.exact()?, *writing, ending).then_some(place),
            Change::Remove(place) => {
                let is_own = self.made.holds(place.fixed()) && !self.persons.has_in(place);
                self.forget(place);
                (!is_own && !place.is_unknown() && !place.is_fresh()).then_some(place)
            }
            Change::Transfer { kind: Transfer::Move, from, to } => {
                if !self.made.holds(from.fixed()) || self.persons.has_in(from) {
                    self.made.remove(to);
                    to.exact().inspect(|to| self.hand_to_person((*to).to_owned()));
                }
                self.forget(from);
                None
            }
            Change::Discard { place, what: Discarded::Unstaged | Discarded::Uncommitted, .. } => {
                self.changed.remove(place);
                self.uncommitted.remove(place);
                None
            }
            _ => None,
        };
        taken.filter(|place| may_be_work(place, project)).cloned()
    }

    fn owner_of(&self, change: &Change) -> Option<Owner> {
        let (is_persons, is_agents) = match change {
            Change::Discard { place, what: Discarded::Unstaged | Discarded::Uncommitted, .. } => {
                (self.uncommitted.has_in(place), self.changed.has_in(place))
            }
            Change::Remove(place) | Change::Write(place, _) | Change::Discard { place, .. } => {
                (self.persons.has_in(place), !place.is_unknown() && self.has_made(place.fixed()))
            }
            Change::SetRef { name: Some(name), .. } => (false, self.branches.contains(name)),
            _ => (false, false),
        };
        if is_persons { Some(Owner::Person) } else { (is_agents && self.is_in_turn()).then_some(Owner::Agent) }
    }

    /// Says whether it replaced a file of the person's.
    fn note_write(&mut self, path: &str, writing: Writing, ending: Ending) -> bool {
        let is_own = self.made.holds(path) && !self.persons.0.contains(path);
        let was_there = match ending {
            _ if is_own => false,
            Ending::Created => false,
            Ending::Replaced => true,
            _ => writing == Writing::InPlace || self.is_from_before_the_turn(path),
        };
        if !was_there && !is_own {
            self.made.0.insert(path.to_owned());
            self.surely_made.0.extend((ending == Ending::Created).then(|| path.to_owned()));
        }
        let replaces = was_there && writing == Writing::Replace;
        // A copy into a folder is written as a change to the folder.
        let is_no_file = replaces && !matches!(self.world.kind(path), Some(Kind::File | Kind::Absent));
        if writing != Writing::Create && !is_no_file {
            self.changed.0.insert(path.to_owned());
        }
        replaces && !is_no_file
    }

    /// Takes a commit for one of everything.
    fn note_commit(&mut self) {
        self.persons.0.extend(mem::take(&mut self.changed.0).into_iter().filter(|path| !self.made.holds(path)));
        self.uncommitted.0.clear();
    }

    fn is_from_before_the_turn(&self, path: &str) -> bool {
        let is_older =
            || stat::birth(path.as_ref()).zip(self.turn).is_some_and(|(birth, turn)| i128::from(birth) < turn);
        self.changed.0.contains(path) || self.persons.within(path).next().is_some() || is_older()
    }

    /// `mkdir -p` and `>` also succeed where something is, so what git tracks there counts against them.
    fn has_made(&self, path: &str) -> bool {
        let is_untracked = || self.world.tracked_files(path).is_none_or(|files| files.is_empty());
        self.surely_made.holds(path) || (self.made.holds(path) && is_untracked())
    }

    fn hand_to_person(&mut self, path: String) {
        self.uncommitted.0.insert(path.clone());
        self.persons.0.insert(path);
    }

    fn forget(&mut self, place: &Place) {
        let Self { made, surely_made, changed, persons, uncommitted, .. } = self;
        [made, surely_made, changed, persons, uncommitted].into_iter().for_each(|paths| paths.remove(place));
    }
}

impl Paths {
    /// Whether the path is one of them, or lies in one.
    fn holds(&self, path: &str) -> bool {
        path::ancestors(path).any(|level| self.0.contains(level))
    }

    fn within<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a String> {
        let alike = self.0.range::<str, _>((Bound::Included(folder), Bound::Unbounded));
        alike.take_while(move |path| path.starts_with(folder)).filter(move |path| path::is_within(path, folder))
    }

    fn taken_by<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = &'a String> {
        self.within(place.fixed()).filter(move |path| !place.is_unknown() && place.takes(path))
    }

    fn has_in(&self, place: &Place) -> bool {
        self.taken_by(place).next().is_some()
    }

    fn remove(&mut self, place: &Place) {
        for path in self.taken_by(place).cloned().collect::<Vec<_>>() {
            self.0.remove(&path);
        }
    }
}

/// By name alone, since the place itself is usually gone.
fn may_be_work(place: &Place, project: &str) -> bool {
    let whole = place.marked();
    let is_passing = || places::is_in_temp(whole) || places::listed(PathsList::Virtual, whole);
    let mut levels = path::ancestors(whole).take_while(|level| !path::is_within(project, level));
    (place.is_within(project) || !is_passing()) && !levels.any(work::has_generated_name)
}
