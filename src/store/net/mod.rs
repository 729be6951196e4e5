//! The safety net: whatever a call destroys in the project, `dcg undo` brings back.
//!
//! Each project has a [`ledger`] of its files as they were last seen, with a saved copy of all that is work. Before
//! and after a call, a [`sweep`] compares it with the disk. Each difference is filed in the [`timeline`] under the call
//! that was running when it happened, and that also tells [`ownership`]. [`undo`] plays a record backwards.

mod calls;
mod cover;
mod filing;
pub(crate) mod forget;
pub(crate) mod format;
mod harm;
mod intake;
mod ledger;
mod legacy;
pub mod log;
mod marker;
mod objects;
mod own_work;
mod ownership;
mod project;
pub(crate) mod raw;
mod repositories;
mod survey;
mod sweep;
mod timeline;
pub mod undo;
mod upkeep;
mod vault;

use std::path::PathBuf;
use std::time::{Instant, SystemTime};

pub(crate) use cover::Unsaved;
pub use timeline::Timeline;
pub use vault::Vault;
pub(crate) use vault::folder;

use super::{Error, Result};
use crate::config::Settings;
use crate::loss::ToSave;
use crate::model::{Caller, path};
use crate::world::stat::{SECOND, nanoseconds};
use format::{Author, End, Record, Session, Time, WatchedCall};
use ledger::Ledger;
use marker::Marker;
use project::Project;
use survey::Depth;
use sweep::Area;

/// The layer of the exception that saving gives a finding.
pub(crate) const LAYER: &str = "snapshot";

const HOUR: Time = 3600 * SECOND;
/// Work trees with more files than this, together, are swept whole only once a turn.
const MOST_FILES_PER_CALL: usize = 50_000;
/// The same, where the host shows no turns.
const WHOLE_SWEEP_INTERVAL: Time = HOUR / 60;

/// One project's part of the store, locked for this process.
pub(crate) struct Net {
    vault: Vault,
    ledger: Ledger,
    folder: PathBuf,
    now: Time,
    caller: Caller,
    /// Whether the caller's conversation had a record before this event.
    was_known: bool,
    /// Those that the timeline lacks yet.
    records: Vec<Record>,
    shredded: Vec<String>,
    ids_made: u32,
    /// Why something that was to be saved is not.
    failure: Option<Error>,
    report: Report,
}

#[derive(Default)]
pub struct Report {
    /// For the model and the user: what went, and how to get it back.
    pub losses: Vec<String>,
    /// For the user.
    pub notices: Vec<String>,
}

/// A call that has been saved for, and has not been let run yet.
pub(crate) struct Prepared(WatchedCall);

/// At the person's prompt: a turn begins.
pub(crate) fn at_prompt(settings: &Settings, caller: &Caller, cwd: &str) -> Result<Report> {
    let (mut net, project) = Net::open(settings, caller, cwd)?;
    let (session, now) = (calls::session_id(caller), net.now);
    net.ledger.head.assume_ended(|_, call| call.session == session, now);
    let is_large = net.depths(&project.trees, false).iter().any(|(_, depth)| *depth == Depth::Quick);
    let trees = if is_large { net.depths(&project.trees, true) } else { Vec::new() };
    net.catch_up(Area { trees, ..Area::default() });
    let session = net.ledger.head.session_mut(&session, now);
    session.start_turn(caller.turn_id.clone(), now);
    session.shows_events = true;
    net.close()
}

/// Whether the event after a call, or else a call that writes nothing, has anything to find. It costs one look.
pub(crate) fn is_waiting(settings: &Settings, caller: &Caller, is_after_call: bool) -> bool {
    let marker = Vault::new(settings, None).ok().and_then(|vault| Marker::read(&vault, &calls::session_id(caller)));
    marker.is_some_and(|marker| is_after_call || !marker.shows_events)
}

/// Finds what a call did. `text` is that of the call which the host says has ended; without it, the next has come.
pub(crate) fn after_call(settings: &Settings, caller: &Caller, text: Option<&str>) -> Result<Report> {
    let (vault, session) = (hook_vault(settings)?, calls::session_id(caller));
    let Some(marker) = Marker::read(&vault, &session) else { return Ok(Report::default()) };
    let mut net = Net::enter(vault, &marker.project, caller)?;
    let (head, now) = (&mut net.ledger.head, net.now);
    let known = head.session_mut(&session, now);
    known.shows_ends |= text.is_some();
    known.shows_events |= known.shows_ends;
    match text {
        Some(text) => net.report.losses.extend(head.report_end(caller, text, now)),
        None => head.assume_ended(|_, call| call.session == session, now),
    }
    if net.ledger.head.calls.iter().any(WatchedCall::awaits_sweep) {
        net.catch_up(Area::default());
    }
    net.close()
}

/// How full the store is, and what the checkpoints of a folder's project leave out, with sizes. It makes no store.
pub fn inspect(settings: &Settings, cwd: &str) -> Result<(u64, Vec<(Unsaved, u64)>)> {
    let mut vault = hook_vault(settings)?;
    if !folder(settings)?.exists() {
        return Ok((0, Vec::new()));
    }
    let (used, project) = (vault.used_bytes(), Project::around(cwd, &vault));
    Ok((used, Net::enter(vault, &project.key, &Caller::default())?.gaps()))
}

fn hook_vault(settings: &Settings) -> Result<Vault> {
    Vault::new(settings, Some(Instant::now() + settings.snapshots.time))
}

impl Net {
    fn open(settings: &Settings, caller: &Caller, cwd: &str) -> Result<(Self, Project)> {
        let vault = hook_vault(settings)?;
        let project = Project::around(cwd, &vault);
        let mut net = Self::enter(vault, &project.key, caller)?;
        if upkeep::is_due(&mut net.vault, net.now) {
            let _ = net.vault.alone(|vault| upkeep::evict(vault, 0));
        }
        net.set_trees(&project.trees);
        Ok((net, project))
    }

    fn enter(mut vault: Vault, project: &str, caller: &Caller) -> Result<Self> {
        let folder = vault.project_folder(project);
        vault.enter(&folder)?;
        let (mut ledger, mut report) = (Ledger::read(&folder, &vault.objects)?, Report::default());
        if ledger.repair()? {
            let store = vault.root.display();
            report
                .notices
                .push(format!("dcg found its store damaged, in {store}. It keeps what is there, and saves anew."));
        }
        project.clone_into(&mut ledger.head.project);
        Ok(Self {
            was_known: ledger.head.session(&calls::session_id(caller)).is_some(),
            vault,
            ledger,
            folder,
            now: nanoseconds(SystemTime::now()),
            caller: caller.clone(),
            records: Vec::new(),
            shredded: Vec::new(),
            ids_made: 0,
            failure: None,
            report,
        })
    }

    /// Saves what a call may destroy.
    pub(crate) fn before_call(
        settings: &Settings,
        caller: &Caller,
        cwd: &str,
        to_save: &ToSave,
    ) -> Result<(Self, Prepared)> {
        let (mut net, project) = Self::open(settings, caller, cwd)?;
        let (session, now) = (calls::session_id(caller), net.now);
        let head = &mut net.ledger.head;
        let is_twin = |call: &WatchedCall| calls::is_twin(call, caller, &to_save.label);
        head.assume_ended(|head, call| call.session == session && !head.shows_events(call) && !is_twin(call), now);

        let mut trees = if to_save.needs_checkpoint { project.trees.clone() } else { Vec::new() };
        let mut spots = to_save.spots.clone();
        for top in &to_save.work_trees {
            trees.extend((!trees.contains(top) && !project.is_too_wide(top)).then(|| top.clone()));
        }
        for top in trees.iter().chain(&to_save.work_trees) {
            for path in project::git_data_beyond(top, &trees) {
                spots.entry(path).or_default();
            }
        }
        let outside = trees.iter().chain(spots.iter().filter(|(_, spot)| !spot.holds_no_work).map(|(path, _)| path));
        for place in outside.filter(|place| !project.trees.iter().any(|top| path::is_within(place, top))) {
            head.watch(place, now);
        }
        let shows_turns = head.session(&session).is_some_and(|session| session.shows_turns && session.shows_events);
        let is_whole_due = !shows_turns && now - head.swept_whole_at > WHOLE_SWEEP_INTERVAL;
        let depths = net.depths(&trees, is_whole_due);
        let trees = depths.iter().map(|(top, depth)| (top.clone(), *depth == Depth::Whole)).collect();
        net.catch_up(Area { trees: depths, spots: spots.clone(), retries: to_save.needs_checkpoint });

        let known = net.ledger.head.session_mut(&session, now);
        known.follow_turn_id(caller, now);
        let (author, turn, label) = (known.author(caller), known.turn, to_save.label.clone());
        let call = WatchedCall {
            session,
            author,
            turn,
            label,
            cwd: cwd.to_owned(),
            started: now,
            trees,
            spots,
            ..WatchedCall::default()
        };
        let id = net.new_id();
        Ok((net, Prepared(WatchedCall { id, applies_stash: to_save.applies_stash, ..call })))
    }

    /// Lets the call run. `goes` is what it is known to destroy, which is then announced.
    pub(crate) fn begin(&mut self, Prepared(mut call): Prepared, text: &str, goes: Option<String>) {
        (call.key, call.is_announced) = (calls::key(&self.caller, text), goes.is_some());
        let is_twin = |other: &&WatchedCall| calls::is_twin(other, &self.caller, &call.label);
        let twin = self.ledger.head.calls.iter().find(is_twin).map(|twin| twin.id.clone());
        let id = twin.as_ref().unwrap_or(&call.id);
        let line = goes.map(|goes| format!("dcg saved what this call takes: {goes}. {}", timeline::way_back(id)));
        if self.caller.hears_only_afterwards && self.ledger.head.shows_events(&call) {
            call.announcement = line;
        } else {
            self.report.losses.extend(line);
        }
        if twin.is_none() {
            self.ledger.head.begin(call);
        }
    }

    /// Why something that was to be saved is not.
    pub(crate) fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// The timeline goes first: if the ledger is then not written, the next sweep finds the same changes again.
    pub(crate) fn write(&mut self) -> Result<()> {
        if !self.records.is_empty() {
            let bytes = timeline::append(&self.folder, &self.records)?;
            self.vault.count(bytes as u64);
            self.records.clear();
        }
        self.ledger.write(&mut self.vault)?;
        self.vault.write_usage()
    }

    pub(crate) fn close(mut self) -> Result<Report> {
        self.write()?;
        let (head, session) = (&self.ledger.head, calls::session_id(&self.caller));
        match head.calls.iter().find(|call| call.session == session && call.end == End::Running) {
            Some(call) => Marker { project: head.project.clone(), shows_events: head.shows_events(call) }
                .write(&self.vault, &session)?,
            None => Marker::remove(&self.vault, &session),
        }
        if !self.shredded.is_empty() {
            forget::paths(&mut self.vault, &self.shredded)?;
        }
        Ok(self.report)
    }

    /// Sweeps the scope, and wherever a call that has just ended may have changed something.
    fn catch_up(&mut self, mut scope: Area) {
        for call in self.ledger.head.calls.iter().filter(|call| call.awaits_sweep()) {
            let is_timed = matches!(call.end, End::Reported { .. });
            let depth = |was_whole: bool| if was_whole && is_timed { Depth::Glance } else { Depth::Quick };
            scope.trees.extend(call.trees.iter().map(|(top, was_whole)| (top.clone(), depth(*was_whole))));
            for (path, spot) in &call.spots {
                scope.spots.entry(path.clone()).or_insert_with(|| spot.clone());
            }
        }
        let found = self.sweep(&scope);
        self.file(found);
        // An edit in place to a committed file shows only in a whole sweep, so its call waits for one.
        let is_swept = |top: &String| scope.trees.contains(&(top.clone(), Depth::Whole));
        let now = self.now;
        self.ledger.head.calls.retain_mut(|call| {
            call.is_settled = call.end != End::Running;
            let waits = call.trees.iter().any(|(top, was_whole)| *was_whole && !is_swept(top));
            let is_timed = matches!(call.end, End::Reported { .. }) && now - call.started < 24 * HOUR;
            call.end == End::Running || (waits && is_timed)
        });
        if !scope.trees.is_empty() && self.ledger.head.trees.iter().all(is_swept) {
            self.ledger.head.swept_whole_at = now;
        }
        self.drop_old_watches();
    }

    fn sweep(&mut self, scope: &Area) -> sweep::Found {
        let mut found = sweep::sweep(&mut self.ledger, &mut self.vault, scope, self.now);
        self.failure = found.failure.take();
        if self.failure.is_none() {
            self.tell_gaps(std::mem::take(&mut found.gaps));
        }
        found
    }

    /// How far each work tree can be checked within the budget of one call.
    fn depths(&self, trees: &[String], is_whole_due: bool) -> Vec<(String, Depth)> {
        let mut files = 0;
        let depth = |top: &String| {
            files += self.ledger.folders_within(top.as_bytes()).map(|(_, folder)| folder.row.checks).sum::<usize>();
            (top.clone(), if is_whole_due || files <= MOST_FILES_PER_CALL { Depth::Whole } else { Depth::Quick })
        };
        trees.iter().map(depth).collect()
    }

    /// A work tree that is no longer the project's is watched for a while, since a call may just have removed it.
    fn set_trees(&mut self, trees: &[String]) {
        let head = &mut self.ledger.head;
        let mut sorted = trees.to_vec();
        sorted.sort_unstable();
        for gone in std::mem::replace(&mut head.trees, sorted).iter().filter(|top| !trees.contains(top)) {
            head.watch(gone, self.now);
        }
    }

    fn drop_old_watches(&mut self) {
        let (head, now) = (&mut self.ledger.head, self.now);
        let kept_for = |holds_moved_work| if holds_moved_work { 7 * 24 * HOUR } else { 0 };
        let expired: Vec<_> =
            head.watched.extract_if(.., |_, it| it.until + kept_for(it.holds_moved_work) < now).collect();
        for (place, _) in expired {
            let head = &mut self.ledger.head;
            let overlaps = |other: &String| path::is_within(&place, other) || path::is_within(other, &place);
            if !head.trees.iter().chain(head.watched.keys()).any(overlaps) {
                head.repositories.retain(|top, _| !path::is_within(top, &place));
                self.ledger.unwatch(place.as_bytes());
            }
        }
    }

    fn session(&self) -> Option<&Session> {
        self.ledger.head.session(&calls::session_id(&self.caller))
    }

    fn author(&self) -> Option<Author> {
        self.session()?.author(&self.caller)
    }

    fn new_id(&mut self) -> String {
        self.ids_made += 1;
        let mixed = survey::mixed([self.now as u64, std::process::id().into(), self.ids_made.into()]);
        hex::encode(&mixed.to_le_bytes()[..5])
    }
}
