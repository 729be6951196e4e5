//! Takes back what calls changed. It restores nothing else, and first saves whatever it replaces.

mod choice;
mod files;
mod repository;
mod restoration;
mod reversal;
mod version;
mod write;

use std::collections::BTreeSet;
use std::time::SystemTime;

pub(crate) use choice::Choice;
pub use choice::{View, Wish};
pub(crate) use files::{Rewrite, Way};
pub use restoration::Restoration;
pub(crate) use restoration::Restored;
pub(crate) use version::Version;

use super::format::{Changer, Record, WatchedCall};
use super::ledger::Ledger;
use super::project::Project;
use super::survey::Depth;
use super::sweep::Area;
use super::{Net, Timeline, Vault, legacy};
use crate::config::Settings;
use crate::model::{Caller, path};
use crate::store::Result;
use crate::world::stat::nanoseconds;
use crate::world::{ThisMachine, World};

impl View {
    /// For a person: it first finds what the last calls did. Notices say what of that failed.
    pub fn open(settings: &Settings, cwd: &str) -> Result<(Self, Vec<String>)> {
        let (mut vault, mut notices) = (Vault::new(settings, None)?, Vec::new());
        let project = Project::around(cwd, &vault);
        notices.extend(legacy::import(&mut vault, nanoseconds(SystemTime::now())).err().map(|error| error.to_string()));
        let cwd = ThisMachine::default().real_path(cwd).unwrap_or_else(|| cwd.to_owned());
        let vault = Vault::new(settings, None)?;
        for folder in vault.project_folders() {
            let Ok(Ledger { head, .. }) = Ledger::read(&folder, &vault.objects) else { continue };
            let overlaps = |place: &String| path::is_within(place, &cwd) || path::is_within(&cwd, place);
            let reaches_here =
                |call: &WatchedCall| call.spots.keys().chain(call.trees.iter().map(|it| &it.0)).any(overlaps);
            if head.project == project.key || head.calls.iter().any(reaches_here) {
                let caught_up = Net::for_person(settings, &head.project).and_then(|mut net| {
                    net.settle();
                    net.close()
                });
                notices.extend(caught_up.map_or_else(|error| vec![error.to_string()], |report| report.notices));
            }
        }
        Ok((Self { timeline: Timeline::read(&vault)?, project, cwd }, notices))
    }
}

impl Net {
    fn for_person(settings: &Settings, project: &str) -> Result<Self> {
        Self::enter(Vault::new(settings, None)?, project, &Caller::default())
    }

    /// Sweeps wherever a call may have changed something, and wherever the net has looked before.
    fn settle(&mut self) {
        let (head, now) = (&mut self.ledger.head, self.now);
        let running = head.calls.iter().flat_map(|call| call.trees.iter().map(|(top, _)| top));
        let swept =
            head.trees.iter().filter(|top| self.ledger.folders.contains_key(top.as_bytes()) && head.swept_whole_at > 0);
        let trees: BTreeSet<String> = running.chain(swept).cloned().collect();
        let spots = head.calls.iter().flat_map(|call| call.spots.clone()).collect();
        head.assume_ended(|head, call| !head.shows_events(call), now);
        self.catch_up(Area {
            trees: trees.into_iter().map(|top| (top, Depth::Whole)).collect(),
            spots,
            retries: false,
        });
    }

    /// Whether a `dcg undo` in the caller's hands would take back only its own calls of this turn.
    pub(crate) fn is_own_undo(&mut self, wish: &Wish, cwd: &str) -> bool {
        let Ok(timeline) = self.write().and_then(|()| Timeline::read(&self.vault)) else { return false };
        let view = View { timeline, project: Project::around(cwd, &self.vault), cwd: cwd.to_owned() };
        let author = self.author().filter(|_| self.was_known);
        let is_own =
            |record: &&Record| matches!(record.cause, Changer::Call { author: by @ Some(_), .. } if by == author);
        // Where it finds nothing, it does nothing.
        view.choose(wish).map_or(author.is_some(), |choice| choice.records.iter().all(is_own))
    }
}
