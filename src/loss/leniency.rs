//! When a match that its rule would stop may pass, as far as that needs no record of earlier calls.

use super::Losses;
use super::target::Target;
use super::work::{self, Valuables};
use crate::model::{Change, Discarded, Effect, Extent, IfRecorded, Invocation, Leniency, Place, Risk, Word, path};
use crate::packs::names::PathsList;
use crate::packs::places;
use crate::world::Kind;

impl Losses<'_> {
    pub(super) fn leniency(&self, index: usize, changes: &[Change], risk: &Risk) -> Option<Leniency> {
        if changes.iter().all(|change| self.is_in_new_scratch_repository(index, change)) {
            return Some(Leniency::ScratchRepository);
        }
        let targets = self.named_targets(index, changes).filter(|_| risk.extent == Extent::Named)?;
        let all = |holds: &dyn Fn(&Target<'_>) -> bool| targets.iter().all(holds);
        let is_clean = |change: &Change| matches!(change, Change::Discard { what, .. } if !matches!(what, Discarded::Unstaged | Discarded::Uncommitted));
        let mut work = risk.files.iter().filter(|(_, file)| file.standing.is_work()).peekable();
        let is_copied = |(file, _): (&String, _)| targets.iter().any(|target| target.has_copied(file));
        let is_one_file_each = all(&|target| target.kind() == Some(Kind::File));
        if changes.iter().all(is_clean) && all(&|target| target.is_cache() || target.is_build_output()) {
            Some(Leniency::OnlyRebuilt)
        } else if !risk.may_take_work() && all(&|target| target.is_scripts_own_business()) {
            Some(Leniency::CommittedScript)
        } else if is_one_file_each && work.peek().is_some() && work.all(is_copied) {
            Some(Leniency::CopiedFirst)
        } else {
            all(&|target| target.is_ignored_scratch() || target.is_disposable()).then_some(Leniency::IgnoredScratch)
        }
    }

    /// What the net's record would have to show for it to pass.
    pub(super) fn if_recorded(&self, index: usize, changes: &[Change], risk: &Risk) -> Option<IfRecorded> {
        let in_temp = changes.iter().map(|change| self.temp_repository(index, change)).collect::<Option<Vec<_>>>();
        if let Some(tops) = in_temp.filter(|_| risk.extent != Extent::Unbounded) {
            return Some(IfRecorded::Made(tops));
        }
        if risk.extent != Extent::Named || self.follows_unshelving(index) || self.takes_tracked_tree(index) {
            return None;
        }
        let is_idle = |change: &Change| match change {
            Change::Discard { .. } => !risk.may_take_work(),
            Change::Remove(place) => self.target(index, place.clone()).is_absent_output(),
            _ => false,
        };
        Some(if changes.iter().all(is_idle) { IfRecorded::WithinTurn } else { IfRecorded::AllOwn })
    }

    /// The top of the repository that a change is in, if that lies in temp and the change reaches no other.
    fn temp_repository(&self, index: usize, change: &Change) -> Option<String> {
        let target = self.target(index, change.repository()?.clone());
        let (repository, _) = target.world.locate(target.place.exact()?)?;
        let is_separate = !repository.keeps_history_elsewhere() || matches!(change, Change::Discard { .. });
        (is_separate && target.at_path(&repository.top).is_temp_repository()).then(|| repository.top.clone())
    }

    /// `None` if a change is not at a path.
    fn named_targets(&self, index: usize, changes: &[Change]) -> Option<Vec<Target<'_>>> {
        let target = |change: &Change| Some(self.target(index, change.place()?.clone()));
        changes.iter().map(target).collect::<Option<_>>().filter(|_| !self.follows_unshelving(index))
    }

    fn is_in_new_scratch_repository(&self, index: usize, change: &Change) -> bool {
        let (folder, is_about_files) = match change {
            Change::Remove(place) => (place, true),
            _ => match change.repository() {
                Some(repository) => (repository, matches!(change, Change::Discard { .. })),
                None => return false,
            },
        };
        let target = self.target(index, folder.clone());
        let is_new = folder.is_fresh() || target.is_in_new_folder();
        // A new folder in some work tree is part of that repository, and a new worktree shares its refs and stashes.
        let is_separate = target.world.work_tree(folder.fixed()).is_none()
            && (is_about_files || !self.git_calls_before(index).any(|call| call.subcommands == ["worktree", "add"]));
        let is_untouched = !target.receives_a_move() && !target.receives_a_link();
        target.temp_folder().is_some() && !folder.is_unknown() && is_new && is_separate && is_untouched
    }

    /// Whether an earlier segment brings work from a stash or a commit into the files, which the disk cannot show yet.
    fn follows_unshelving(&self, index: usize) -> bool {
        self.git_calls_before(index).any(|call| {
            let moves_head =
                call.subcommands == ["reset"] && call.operands.iter().any(|it| it.text().contains(['~', '^']));
            super::to_save::applies_stash(call) || moves_head
        })
    }

    /// `git rm -r` deletes its files, where other discards leave the committed ones.
    fn takes_tracked_tree(&self, index: usize) -> bool {
        let invocation = self.facts.trace.actions[index].effect.invocation();
        invocation.is_some_and(|call| call.program == "git" && call.subcommands == ["rm"] && call.has("r"))
    }

    fn git_calls_before(&self, index: usize) -> impl Iterator<Item = &Invocation> {
        let invocations = self.facts.trace.actions[..index].iter().filter_map(|action| match &action.effect {
            Effect::Run(invocation) if self.facts.is_here(self.facts.segment(action)) => Some(&**invocation),
            _ => None,
        });
        invocations.filter(|invocation| invocation.program == "git")
    }
}

impl Target<'_> {
    /// In a committed script. A tracked tree that the call itself hands to it is not, unless the script makes it again.
    fn is_scripts_own_business(&self) -> bool {
        let segments = &self.losses.facts.trace.segments;
        let callers =
            std::iter::successors(self.segment.parent, |inner| segments[*inner].parent).map(|at| &segments[at]);
        let mut given = callers.filter(|caller| caller.span.source == 0).flat_map(|caller| {
            caller.argv.iter().skip(1).map(Word::text).chain(caller.environment.iter().map(|(_, text)| text.as_str()))
        });
        let is_given = given.any(|word| path::name(word.rsplit('=').next().unwrap_or(word)) == self.place.name());
        let is_own_choice = self.losses.facts.trace.text(self.segment.span).contains(self.place.name());
        let is_handed_tree = is_given && !is_own_choice && self.kind() == Some(Kind::Folder) && !self.is_created();
        self.is_committed() && self.is_in_project() && !is_handed_tree
    }

    fn is_absent_output(&self) -> bool {
        let is_generated = |level: Place| work::has_generated_name(level.marked());
        self.existing().is_some_and(|found| found.is_empty()) && self.levels().any(is_generated)
    }

    /// In temp, and not in a home that lies there.
    fn is_temp_repository(&self) -> bool {
        let home = self.losses.surroundings().home.as_deref();
        let is_at_home =
            |temp: &str| home.is_some_and(|home| self.place.is_within(home) && !path::is_within(temp, home));
        self.temp_folder().is_some_and(|temp| !is_at_home(temp))
    }

    /// In an ignored `tmp`, `logs` or dot-folder that holds nothing valuable. Nothing proves that it can be rebuilt.
    fn is_ignored_scratch(&self) -> bool {
        let is_scratch = |level: Place| {
            let folder = self.at(level);
            let is_plain = || match folder.kind() {
                Some(Kind::Folder) => Valuables::in_folder(self.world, folder.place.marked()).found.is_empty(),
                kind => kind == Some(Kind::Absent),
            };
            let name = folder.place.name();
            places::listed(PathsList::ScratchNames, name)
                && !work::is_valuable(name)
                && folder.is_ignored()
                && is_plain()
        };
        !self.is_git_data() && self.levels().any(is_scratch)
    }
}
