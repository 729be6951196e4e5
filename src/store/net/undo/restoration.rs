//! Carries out one undo, in the order that harms nothing, and records it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::time::SystemTime;

use super::super::format::{Changer, Content, Harm, RawPath};
use super::super::harm::Batch;
use super::super::sweep::Area;
use super::super::{Net, project, raw};
use super::files::{Histories, Planner, Rewrite, Way};
use super::repository::Plan;
use super::reversal::Reversal;
use super::version::{Version, VersionReader};
use super::{Choice, View, write};
use crate::config::Settings;
use crate::loss::{Fate, Spot};
use crate::store::{At, Error, Result};
use crate::world::stat::nanoseconds;
use crate::world::{Git, Repository, ThisMachine};

/// What an undo did, or would do.
#[derive(Default)]
pub struct Restored {
    pub steps: Vec<Rewrite>,
    /// A line for each index entry, ref and stash.
    pub git: Vec<String>,
    /// A sentence for each thing that had moved on.
    pub remarks: Vec<String>,
    pub failures: Vec<(RawPath, Error)>,
    /// The record of the undo itself.
    pub id: Option<String>,
}

pub struct Restoration<'a> {
    net: Net,
    reversal: Reversal<'a>,
    /// What goes after the name of an old version that is put beside a newer one.
    suffix: String,
    /// Whether the store has taken what is there now.
    has_saved_present: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Rehearse,
    Restore,
    /// Into another folder.
    Copy,
}

impl<'a> Restoration<'a> {
    pub fn new(settings: &Settings, view: &'a View, choice: &'a Choice<'a>) -> Result<Self> {
        let oldest = choice.records.last().ok_or_else(|| Error::new("there is nothing to undo"))?;
        let (net, suffix) = (Net::for_person(settings, &oldest.project)?, format!(".dcg-{}", oldest.id));
        Ok(Self { net, reversal: Reversal::new(view, choice), suffix, has_saved_present: false })
    }

    pub(crate) fn bytes(&self, path: &[u8], version: &Version) -> Result<Vec<u8>> {
        self.reader().bytes(path, version)
    }

    /// Only looks.
    pub(crate) fn rehearse(&self) -> Result<Restored> {
        let mut outcome = Restored::default();
        outcome.git.extend(self.reversal.replaced.iter().map(|git_dir| format!("repository: {git_dir}")));
        let plans = self.plan_repositories(&mut outcome);
        self.take_back(&self.reversal.work_files(&moved_on(&plans)), Aim::Rehearse, &mut outcome)?;
        Ok(outcome)
    }

    /// Puts the old files below a real folder, and touches nothing else.
    pub fn copy_to(&self, folder: &str) -> Result<Restored> {
        let mut outcome = Restored::default();
        self.take_back(&self.reversal.copies(folder), Aim::Copy, &mut outcome).map(|()| outcome)
    }

    pub(crate) fn apply(mut self) -> Result<Restored> {
        // A symlink in the way, or a lock of git's, stops it before anything is written.
        self.rehearse()?;
        let mut locks = self.reversal.repository_changes().map(|change| format!("{}/index.lock", change.git_dir));
        if let Some(lock) = locks.find(|lock| fs::symlink_metadata(lock).is_ok()) {
            return Err(Error::new(format_args!("git is at work, or has left {lock}; nothing was restored")));
        }
        let spots = self.spots();
        for place in spots.keys().filter(|place| !self.net.ledger.head.is_in_project(place)).collect::<Vec<_>>() {
            self.net.ledger.head.watch(place, self.net.now);
        }
        self.net.catch_up(Area { spots: spots.clone(), ..Area::default() });
        self.has_saved_present = self.net.failure.is_none() && self.net.write().is_ok();

        let mut outcome = Restored::default();
        let restored = self.restore(&mut outcome);
        let is_whole = restored.is_ok() && outcome.failures.is_empty() && self.reversal.choice.paths.is_empty();
        outcome.id = self.record(&Area { spots, ..Area::default() }, is_whole);
        restored.map(|()| outcome)
    }

    /// Where the undo may write.
    fn spots(&self) -> BTreeMap<String, Spot> {
        // A name that is not text is watched with the folder that holds it.
        let text = |path: &[u8]| raw::ancestors(path).find_map(|level| String::from_utf8(level.to_vec()).ok());
        let files = self.reversal.places().into_iter().filter_map(text);
        let git_data = self.reversal.repository_changes().flat_map(|change| {
            let marker = format!("{}/.git", change.top);
            project::git_data_beyond(&change.top, &[]).into_iter().chain([marker, change.git_dir.clone()])
        });
        files.chain(git_data).map(|path| (path, Spot { fate: Fate::Changed, ..Spot::default() })).collect()
    }

    /// git's own files come first, since the rest may need its objects.
    fn restore(&self, outcome: &mut Restored) -> Result<()> {
        for git_dir in &self.reversal.replaced {
            let mut beside = format!("{git_dir}{}", self.suffix);
            while fs::symlink_metadata(&beside).is_ok() {
                beside.push('_');
            }
            if fs::symlink_metadata(git_dir).is_ok() {
                fs::rename(git_dir, &beside).at(git_dir.as_ref())?;
                outcome.remarks.push(format!("the repository that had taken the place of {git_dir} is now {beside}"));
            }
            outcome.git.push(format!("repository: {git_dir}"));
        }
        self.take_back(&self.reversal.git_files(), Aim::Restore, outcome)?;
        for (change, pack) in self.reversal.repository_changes().filter_map(|change| Some((change, change.pack?))) {
            Git::at(&change.top).feed(&["unpack-objects", "-q"], &self.net.vault.objects.read(&pack)?)?;
        }
        let mut plans = self.plan_repositories(outcome);
        plans.iter().try_for_each(Plan::apply)?;
        let remarks = outcome.remarks.len();
        self.take_back(&self.reversal.work_files(&moved_on(&plans)), Aim::Restore, outcome)?;
        if outcome.remarks.len() > remarks || !outcome.failures.is_empty() {
            plans.iter_mut().for_each(Plan::keep_new_stashes);
        }
        plans.iter().try_for_each(Plan::finish)
    }

    fn take_back(&self, histories: &Histories<'_>, aim: Aim, outcome: &mut Restored) -> Result<()> {
        let reader = self.reader();
        let is_saved = |path: &[u8]| aim == Aim::Rehearse || self.is_saved(path);
        let mut planner = Planner::new(&reader, &self.suffix, &is_saved, aim == Aim::Copy);
        planner.plan(histories)?;
        let Planner { mut steps, left, .. } = planner;
        if aim != Aim::Rehearse {
            outcome.failures.extend(write::apply(&mut steps, &reader, &self.suffix));
        }
        let shown = |path: &[u8]| raw::shown(path, &self.reversal.view.cwd);
        outcome.remarks.extend(left.iter().map(|(path, why)| format!("{} stays as it is: {why}", shown(path))));
        outcome.remarks.extend(steps.iter().filter(|step| step.way == Way::Beside).map(|step| {
            format!("{} has moved on since and stays; the old version is {}", shown(&step.origin), shown(&step.path))
        }));
        outcome.steps.extend(steps);
        Ok(())
    }

    fn is_saved(&self, path: &[u8]) -> bool {
        let is_held = |content: &Content| match content {
            Content::Saved(hash) => self.net.vault.objects.is_sound(hash),
            Content::Committed(_) => true,
            Content::Unsaved(_) => false,
        };
        self.has_saved_present
            && self.net.ledger.entry(path).and_then(|entry| entry.node.content()).is_some_and(is_held)
    }

    fn plan_repositories(&self, outcome: &mut Restored) -> Vec<Plan> {
        let mut plans = Vec::new();
        for (top, changes) in self.reversal.states() {
            match Plan::new(&Repository::at(top), &changes, &self.reversal.choice.paths, &self.suffix) {
                Ok(plan) => plans.push(plan),
                Err(error) => outcome.failures.push((top.into(), error)),
            }
        }
        // Worktrees share their refs, and so repeat each other's lines.
        outcome.git.extend(plans.iter().flat_map(Plan::describe).collect::<BTreeSet<_>>());
        outcome.remarks.extend(plans.iter().flat_map(|plan| plan.left.clone()).collect::<BTreeSet<_>>());
        plans
    }

    /// The undo is a record too, so that it can be taken back. Its id, if it changed anything.
    fn record(mut self, scope: &Area, is_whole: bool) -> Option<String> {
        let net = &mut self.net;
        net.now = nanoseconds(SystemTime::now());
        let found = net.sweep(scope);
        let repositories = found.repositories.into_iter().map(|(change, _)| change).collect();
        let mut record = net.record(None, Batch { files: found.files, repositories, committed: Vec::new() });
        // What it removes is no loss to announce.
        record.files.iter_mut().for_each(|file| file.harm = file.harm.min(Harm::Replaced));
        let ids: Vec<String> = self.reversal.choice.records.iter().map(|record| record.id.clone()).collect();
        (record.id, record.at, record.label) = (net.new_id(), net.now, format!("dcg undo {}", ids.join(" ")));
        record.cwd.clone_from(&self.reversal.view.cwd);
        record.cause = Changer::Undo(if is_whole { ids } else { Vec::new() });
        let id = (!record.is_empty()).then(|| record.id.clone());
        net.records.push(record);
        net.write().ok().and(id)
    }

    fn reader(&self) -> VersionReader<'_> {
        VersionReader { objects: &self.net.vault.objects, world: ThisMachine::default() }
    }
}

fn moved_on(plans: &[Plan]) -> Vec<&str> {
    plans.iter().filter(|plan| plan.has_moved_on).map(|plan| plan.top.as_str()).collect()
}
