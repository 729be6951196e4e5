//! What a command would lose. Flow's actions become typed changes here, and the changes are weighed against
//! the disk and git: for the rules that decide, for the message that explains, and for the net that saves.

mod arrivals;
mod changes;
mod disposable;
mod files;
mod git;
mod leniency;
mod own_input;
mod risk;
mod target;
mod to_save;
mod trees;
pub(crate) mod work;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) use git::GitCall;
pub(crate) use to_save::{Fate, Spot, ToSave};

use crate::model::{Action, Change, Effect, Machine, Place, Purpose, Request, Segment, Trace, Word, Writing, path};
use crate::packs::places;
use crate::packs::schema::{Loss, Patterns};
use crate::world::{self, Elsewhere, World};
use target::Target;

/// Everything that a judgement may look at.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub request: &'a Request,
    pub trace: &'a Trace,
    pub this_machine: &'a dyn World,
}

/// The questions about one trace. Nothing is read until one is asked.
pub struct Losses<'a> {
    facts: Facts<'a>,
    surroundings: OnceCell<Surroundings>,
    /// Every place that the command creates or writes on this machine, as written.
    created: OnceCell<BTreeSet<String>>,
    /// How many files have been counted for all findings together.
    counted: Cell<usize>,
    last_named: RefCell<Named>,
    /// For each segment that runs a program, the index of that action.
    runs: OnceCell<BTreeMap<usize, usize>>,
    /// The indexes of the moves, the copies and the links among the trace's arrivals.
    arrivals_by_kind: [OnceCell<Vec<usize>>; 3],
}

#[derive(Default)]
struct Named {
    action: Option<usize>,
    path: String,
    names: Vec<String>,
}

/// A loss at one place.
pub(crate) struct PlacedLoss {
    pub loss: Loss,
    pub change: Change,
    pub only_warns: bool,
}

/// The real paths of the folders around the call.
struct Surroundings {
    /// The git work tree that the call starts in, else its starting folder.
    project: String,
    is_work_tree: bool,
    /// The project's other work trees.
    worktrees: OnceCell<Vec<String>>,
    home: Option<String>,
    temp: Vec<String>,
}

impl<'a> Facts<'a> {
    /// What can be known about the machine where a segment runs, at the time that it runs.
    pub(crate) fn world(&self, segment: &Segment) -> &'a dyn World {
        if self.is_here(segment) { self.this_machine } else { &Elsewhere }
    }

    pub(crate) fn is_here(&self, segment: &Segment) -> bool {
        segment.route.machine == Machine::Local && self.request.purpose == Purpose::Run
    }

    pub(crate) fn segment(&self, action: &Action) -> &'a Segment {
        &self.trace.segments[action.segment]
    }
}

impl<'a> Losses<'a> {
    pub fn new(facts: Facts<'a>) -> Self {
        Self {
            facts,
            surroundings: OnceCell::new(),
            created: OnceCell::new(),
            counted: Cell::new(0),
            last_named: RefCell::default(),
            runs: OnceCell::new(),
            arrivals_by_kind: Default::default(),
        }
    }

    /// What an action would lose, at each place where its path may be.
    pub(crate) fn of(&self, index: usize) -> Vec<PlacedLoss> {
        let action = &self.facts.trace.actions[index];
        let (word, judge, writing): (_, fn(&Target<'_>) -> Option<Loss>, _) = match &action.effect {
            Effect::DeleteTree(word) => (word, trees::tree_loss, None),
            Effect::Delete(word) => (word, trees::delete_loss, None),
            Effect::Overwrite(word) | Effect::Move { to: word, .. } | Effect::Link { to: word, .. } => {
                (word, files::overwrite_loss, Some(Writing::Replace))
            }
            Effect::Edit(word) => (word, files::edit_loss, Some(Writing::InPlace)),
            _ => return Vec::new(),
        };
        if self.facts.segment(action).route.machine == Machine::Throwaway {
            return Vec::new();
        }
        let judged = |target: Target<'_>| {
            let loss = judge(&target)?;
            let only_warns = loss == Loss::Tree
                && target.place.is_unknown()
                && !target.is_unknown_folders_content()
                && target.is_committed();
            let place = target.place;
            let change = match writing {
                Some(writing) => Change::Write(place, writing),
                None => Change::Remove(place),
            };
            Some(PlacedLoss { loss, change, only_warns })
        };
        let named = self.targets(index, word, changes::follows_link(&action.effect));
        named.into_iter().filter_map(judged).chain(self.moved_away(index)).collect()
    }

    /// What a move takes from where it has to be.
    fn moved_away(&self, index: usize) -> Vec<PlacedLoss> {
        let Effect::Move { from, .. } = &self.facts.trace.actions[index].effect else { return Vec::new() };
        let judged = |target: Target<'_>| {
            let (loss, change) = (files::move_loss(&target)?, Change::Remove(target.place));
            Some(PlacedLoss { loss, change, only_warns: false })
        };
        self.targets(index, from, false).into_iter().filter_map(judged).collect()
    }

    /// Whether a path fits one of a rule's patterns, in which `~/` is the home folder.
    pub(crate) fn is_named(&self, index: usize, word: &Word, patterns: &Patterns) -> bool {
        // Rule after rule asks about the same path.
        let mut last = self.last_named.borrow_mut();
        if (last.action, last.path.as_str()) != (Some(index), word.text()) {
            *last = Named { action: Some(index), path: word.text().to_owned(), names: self.names_of(index, word) };
        }
        last.names.iter().any(|name| patterns.matches(name))
    }

    /// Each absolute path that the word may be, and the same from `~/`.
    fn names_of(&self, index: usize, word: &Word) -> Vec<String> {
        let segment = self.segment(index);
        let home = self.facts.world(segment).variable("HOME").flatten();
        let names = segment.cwd.iter().flat_map(|cwd| {
            let located = Place::new(&segment.paths.join(cwd, word.text())).to_string();
            let home = home
                .as_deref()
                .filter(|home| path::is_within(&located, home))
                .or_else(|| places::homes_around(&located).next());
            let from_home = home.and_then(|home| path::relative(&located, home)).map(|rest| format!("~/{rest}"));
            let usual = Some(path::usual_name(&located)).filter(|usual| *usual != located).map(str::to_owned);
            [Some(located), usual, from_home]
        });
        names.flatten().collect()
    }

    pub(crate) fn is_vital_operand(&self, index: usize, word: &Word) -> bool {
        self.targets(index, word, false).iter().any(Target::is_vital)
    }

    pub(crate) fn may_be_device(&self, index: usize, word: &Word) -> bool {
        // `$DIR/disk.img` is a file, wherever it lies.
        let may_lead_there = |target: &Target<'_>| target.starts_unknown && !target.place.has_fixed_extension();
        let may_be =
            |target: &Target<'_>| target.is_device() || target.place.is_below("/dev") || may_lead_there(target);
        self.targets(index, word, true).iter().any(may_be)
    }

    pub(crate) fn is_temp_operand(&self, index: usize, word: &Word) -> bool {
        self.targets(index, word, true).iter().all(|target| target.is_temp() && !target.receives_a_move())
    }

    fn segment(&self, index: usize) -> &'a Segment {
        self.facts.segment(&self.facts.trace.actions[index])
    }

    fn surroundings(&self) -> &Surroundings {
        self.surroundings.get_or_init(|| {
            let world = self.facts.this_machine;
            let real = |folder: &str| world.real_path(folder).unwrap_or_else(|| path::normalize(folder));
            let variable = |name: &str| {
                world.variable(name).flatten().filter(|value| path::is_absolute(value)).map(|value| real(&value))
            };
            let start = real(&self.facts.request.cwd);
            let top = world.work_tree(&start);
            let home = variable("HOME");
            // A temp variable that points at a home or system folder makes nothing disposable.
            let is_plausible =
                |folder: &String| !places::is_vital(folder) && home.as_ref().is_none_or(|home| folder != home);
            let temp = ["TMPDIR", "TMP", "TEMP"].into_iter().filter_map(variable).filter(is_plausible).collect();
            let (is_work_tree, project) = (top.is_some(), top.unwrap_or(start));
            Surroundings { project, is_work_tree, worktrees: OnceCell::new(), home, temp }
        })
    }
}

impl Surroundings {
    /// The top of the project's work tree that holds the place, or is it.
    fn tree_of(&self, place: &Place) -> Option<&str> {
        if place.is_within(&self.project) {
            return Some(&self.project);
        }
        let find = || if self.is_work_tree { world::project::worktrees(&self.project) } else { Vec::new() };
        self.worktrees.get_or_init(find).iter().map(String::as_str).find(|top| place.is_within(top))
    }

    fn is_too_wide(&self, folder: &str) -> bool {
        folder.is_empty()
            || world::project::is_too_wide(folder, self.home.as_deref())
            || self.temp.iter().any(|temp| temp == folder)
    }
}
