//! Conditions that need to know git.

use super::candidate::Candidate;
use crate::loss::{Facts, GitCall};
use crate::model::{Effect, Invocation, Place, Word, mark, path};
use crate::packs::schema::Check;
use crate::world::Tracking;

pub(crate) fn passes(check: Check, invocation: &Invocation, subject: &Candidate<'_>, facts: Facts<'_>) -> bool {
    let git = GitCall::new(invocation, subject.segment, facts);
    let discards = |paths: &[Word]| {
        let is_conflict = |file: &Word| holds_only_conflicts(&git, file) || lists_conflicts(file, subject, facts);
        // Taking one side of a conflict loses nothing that the index does not hold.
        let resolves = (invocation.has("ours") || invocation.has("theirs")) && paths.iter().all(is_conflict);
        invocation.has("pathspec-from-file") || (!paths.is_empty() && !resolves)
    };
    match check {
        Check::ChecksOutPaths => matches!(git.checkout_paths(), (false, paths) if discards(paths)),
        Check::ChecksOutPathsFromRevision => matches!(git.checkout_paths(), (true, paths) if discards(paths)),
        Check::RestoresPaths => discards(&invocation.operands),
        Check::BranchExists => git.reset_branch().is_some_and(|branch| has_branch(&git, branch) != Some(false)),
        Check::DropsOwnStash => drops_own_stash(subject, facts),
        Check::OverwritesModified => git.redirect_targets().iter().any(|file| is_shown_over_its_changes(&git, file)),
        Check::ReversesOwnDiff => subject.feeders(facts).any(|feeder| has_changes_in_diff(&git, feeder)),
        Check::RemovesWork => {
            let may_hold_work = |file: &Word| {
                git.tracking(file)
                    .is_none_or(|tracking| matches!(tracking, Tracking::Modified | Tracking::HoldsTracked))
            };
            invocation.has("r") || invocation.operands.iter().any(may_hold_work)
        }
        _ => false,
    }
}

fn holds_only_conflicts(git: &GitCall<'_>, word: &Word) -> bool {
    let files = git.locate(word).and_then(|located| git.world.tracked_files(&located)).unwrap_or_default();
    let states: Vec<Option<Tracking>> = files.iter().map(|file| git.world.tracking(file)).collect();
    states.contains(&Some(Tracking::Unmerged))
        && states.iter().all(|state| matches!(state, Some(Tracking::Unmerged | Tracking::Clean)))
}

/// Whether a word comes from `git diff --diff-filter=U`, which names only unmerged files.
fn lists_conflicts(word: &Word, subject: &Candidate<'_>, facts: Facts<'_>) -> bool {
    let earlier = facts.trace.actions[..subject.index].iter().filter_map(|action| action.effect.invocation());
    let mut listings = earlier.rev().filter(|invocation| invocation.program == "git");
    let names_unmerged = |diff: &Invocation| diff.value("diff-filter").is_some_and(|filter| filter.text() == "U");
    word.text().chars().eq([mark::LISTED]) && listings.next().is_some_and(names_unmerged)
}

fn has_branch(git: &GitCall<'_>, name: &Word) -> Option<bool> {
    git.world.has_ref(git.folder()?, &format!("refs/heads/{}", name.known()?))
}

/// Whether `feeder` is a `git diff` of the work tree, over files that have changes.
fn has_changes_in_diff(git: &GitCall<'_>, feeder: &Invocation) -> bool {
    let (is_diff, operands) = (feeder.program == "git" && feeder.subcommands == ["diff"], &feeder.operands);
    let (revisions, paths) = operands
        .split_at(feeder.separator.unwrap_or_else(|| operands.iter().take_while(|word| !git.is_path(word)).count()));
    let between_commits = revisions.len() > 1 || revisions.iter().any(|revision| revision.text().contains(".."));
    let has_modified = |located: String| {
        Some(git.world.tracked_files(&located)?.iter().any(|file| git.world.tracking(file) != Some(Tracking::Clean)))
    };
    let changed = |located: Option<String>| located.and_then(has_modified) != Some(false);
    let top = || git.folder().and_then(|folder| git.world.work_tree(folder));
    is_diff
        && !between_commits
        && if paths.is_empty() { changed(top()) } else { paths.iter().map(|file| git.locate(file)).any(changed) }
}

/// `git show REV:f > f`. Without a repository to ask, the same name on both sides is enough.
fn is_shown_over_its_changes(git: &GitCall<'_>, file: &Place) -> bool {
    let objects = git.invocation.operands.iter().filter_map(|operand| operand.text().split_once(':'));
    let mut shown = objects.map(|(_, shown)| shown.trim_start_matches("./"));
    let in_repository = file.exact().filter(|file| git.world.work_tree(file).is_some());
    if let Some(tracking) = in_repository.and_then(|file| git.world.tracking(file)) {
        return tracking == Tracking::Modified && shown.next().is_some();
    }
    match git.folder() {
        Some(folder) if git.world.work_tree(folder).is_some() => false,
        Some(folder) => shown.any(|shown| path::relative(file.marked(), folder) == Some(shown)),
        None => shown.any(|shown| file.marked().ends_with(&format!("/{shown}"))),
    }
}

/// Whether the latest stash that the same command made has been neither applied nor popped.
fn drops_own_stash(subject: &Candidate<'_>, facts: Facts<'_>) -> bool {
    let stash_commands = facts.trace.actions[..subject.index].iter().rev().filter_map(|action| match &action.effect {
        Effect::Run(earlier)
            if earlier.program == "git" && earlier.subcommands.first().is_some_and(|first| first == "stash") =>
        {
            Some(earlier.subcommands.get(1).map_or("push", String::as_str))
        }
        _ => None,
    });
    stash_commands
        .filter(|command| !matches!(*command, "list" | "show" | "create"))
        .take(1)
        .any(|command| command == "push")
}
