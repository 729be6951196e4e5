//! Conditions that need to know git, and what a git command puts at stake.

use super::Facts;
use super::matching::Subject;
use crate::model::{Effect, Finding, Invocation, Stake, Word, mark, path};
use crate::packs::schema::Check;
use crate::packs::{builtin, pattern};
use crate::world::{Kind, Tracking, World};

/// One git invocation in the folder where it runs.
struct Git<'a> {
    invocation: &'a Invocation,
    world: &'a dyn World,
    /// `None` if there are several possible folders, or an unknown one.
    folder: Option<String>,
}

pub fn passes(check: Check, invocation: &Invocation, subject: &Subject<'_>, facts: Facts<'_>) -> bool {
    let git = Git::new(invocation, subject, facts);
    match check {
        Check::ChecksOutPaths => matches!(git.checkout_paths(), (false, paths) if git.discards(paths)),
        Check::ChecksOutPathsFromRevision => matches!(git.checkout_paths(), (true, paths) if git.discards(paths)),
        Check::RestoresPaths => git.discards(&invocation.operands),
        Check::BranchExists => git.reset_branch().is_some_and(|branch| git.has_branch(branch) != Some(false)),
        Check::DropsOwnStash => drops_own_stash(subject, facts),
        Check::OverwritesModified => redirect_targets(subject).iter().any(|file| is_shown_over_its_changes(file, &git)),
        Check::ReversesOwnDiff => subject.feeders(facts).any(|feeder| git.has_changes_in_diff(feeder)),
        Check::RemovesWork => {
            invocation.has("r")
                || invocation
                    .operands
                    .iter()
                    .any(|file| git.tracking(file).is_none_or(|tracking| tracking == Tracking::Modified))
        }
        _ => false,
    }
}

/// Fills in where the finding's loss lies, if that can be told.
pub fn locate_stake(finding: &mut Finding, stake: Stake, subject: &Subject<'_>, facts: Facts<'_>) {
    let Some(invocation) = subject.invocation(facts) else { return };
    let git = Git::new(invocation, subject, facts);
    let Some(folder) = &git.folder else { return };
    // A pathspec's wildcards cross folders and its magic is git's own, so those stand for all that they could take.
    let located = |word: &Word| match word.text() {
        text if text.starts_with(':') || text.contains(mark::LISTED) => {
            git.world.work_tree(folder).unwrap_or_else(|| folder.clone())
        }
        text => {
            let whole = path::normalize(&path::join(folder, &mark::glob(text)));
            path::ancestors(&whole).find(|part| !part.contains(mark::is_wildcard)).unwrap_or(folder).to_owned()
        }
    };
    let subcommand = invocation.subcommands.first().map_or("", String::as_str);
    finding.targets = match (stake, subcommand) {
        (Stake::Stashes, _) => Vec::new(),
        (Stake::Refs, _) => git
            .endangered_refs()
            .iter()
            .map(|name| if name.starts_with("refs/") { name.to_string() } else { format!("refs/heads/{name}") })
            .collect(),
        (Stake::Files, "show" | "cat-file") => redirect_targets(subject),
        (_, "checkout") => git.checkout_paths().1.iter().map(located).collect(),
        (Stake::Changes, "reset" | "switch" | "read-tree" | "apply") => Vec::new(),
        _ => invocation.operands.iter().map(located).collect(),
    };
    let takes_ignored = stake == Stake::Untracked && (invocation.has("x") || invocation.has("X"));
    finding.stake = Some(if takes_ignored { Stake::UntrackedAndIgnored } else { stake });
    finding.git_folder = git.folder;
}

impl<'a> Git<'a> {
    fn new(invocation: &'a Invocation, subject: &Subject<'_>, facts: Facts<'a>) -> Self {
        let world = facts.world(subject.segment);
        let redirected = invocation.has("git-dir") || invocation.has("work-tree");
        let folder = match &*subject.segment.cwd {
            [only] if !redirected => Some(path::join(only, invocation.folder.as_deref().unwrap_or("."))),
            _ => None,
        };
        Self {
            invocation,
            world,
            folder: folder.filter(|folder| mark::is_known(folder)).and_then(|folder| world.real_path(&folder)),
        }
    }

    fn locate(&self, word: &Word) -> Option<String> {
        Some(path::normalize(&path::join(self.folder.as_ref()?, word.known()?)))
    }

    fn tracking(&self, word: &Word) -> Option<Tracking> {
        self.world.tracking(&self.locate(word)?)
    }

    /// Whether `git checkout` names a revision, and the paths after it.
    fn checkout_paths(&self) -> (bool, &'a [Word]) {
        let operands = self.invocation.operands.as_slice();
        let revisions = match (self.invocation.separator, operands) {
            (Some(before), _) => before,
            (None, [first, ..]) => usize::from(!self.is_path(first)),
            (None, []) => 0,
        };
        (revisions > 0, &operands[revisions..])
    }

    /// Git takes the first operand for a revision if it can, and for a path otherwise.
    fn is_path(&self, word: &Word) -> bool {
        let text = word.text();
        let is_path_syntax = matches!(text, "." | "..")
            || ["./", "../", "/", ":"].iter().any(|start| text.starts_with(start))
            || text.ends_with('/');
        if is_path_syntax
            || mark::glob(text).contains(|character| mark::is_wildcard(character) || character == mark::LISTED)
        {
            return true;
        }
        if text.contains(['~', '^']) || text.contains("@{") {
            return false;
        }
        let names_revision = || self.world.names_revision(self.folder.as_ref()?, word.known()?);
        if names_revision() == Some(true) {
            return false;
        }
        let exists =
            || self.locate(word).and_then(|file| self.world.kind(&file)).is_some_and(|kind| kind != Kind::Absent);
        let is_tracked = || !matches!(self.tracking(word), None | Some(Tracking::Ignored | Tracking::Untracked));
        let is_named_as_branch = || pattern::matches(builtin::name_pattern("git/branch-names"), text);
        looks_like_a_file(text) && !is_named_as_branch() || exists() || is_tracked()
    }

    /// Taking one side of a conflict loses nothing that the index does not hold.
    fn discards(&self, paths: &[Word]) -> bool {
        let takes_a_side = self.invocation.has("ours") || self.invocation.has("theirs");
        let resolves = takes_a_side && paths.iter().all(|file| self.holds_only_conflicts(file));
        self.invocation.has("pathspec-from-file") || !paths.is_empty() && !resolves
    }

    fn holds_only_conflicts(&self, word: &Word) -> bool {
        let files = self.locate(word).and_then(|located| self.world.tracked_files(&located)).unwrap_or_default();
        let states: Vec<Option<Tracking>> = files.iter().map(|file| self.world.tracking(file)).collect();
        states.contains(&Some(Tracking::Unmerged))
            && states.iter().all(|state| matches!(state, Some(Tracking::Unmerged | Tracking::Clean)))
    }

    /// The branch of `checkout -B` or `switch -C`.
    fn reset_branch(&self) -> Option<&'a Word> {
        self.invocation.value("B").or(self.invocation.value("force-create"))
    }

    fn has_branch(&self, name: &Word) -> Option<bool> {
        self.world.has_ref(self.folder.as_ref()?, &format!("refs/heads/{}", name.known()?))
    }

    fn endangered_refs(&self) -> Vec<&'a str> {
        let (invocation, mut operands) = (self.invocation, self.invocation.operands.iter().map(Word::text));
        let any = |names: &[&str]| names.iter().any(|name| invocation.has(name));
        match self.reset_branch() {
            Some(branch) => vec![branch.text()],
            None if any(&["M", "C", "move", "copy"]) => operands.next_back().into_iter().collect(),
            None if any(&["D", "delete"]) => operands.collect(),
            None => operands.take(1).collect(),
        }
    }

    /// Whether `feeder` is a `git diff` of the work tree, over files that have changes.
    fn has_changes_in_diff(&self, feeder: &Invocation) -> bool {
        let (is_diff, operands) = (feeder.program == "git" && feeder.subcommands == ["diff"], &feeder.operands);
        let (revisions, paths) = operands.split_at(
            feeder.separator.unwrap_or_else(|| operands.iter().take_while(|word| !self.is_path(word)).count()),
        );
        let between_commits = revisions.len() > 1 || revisions.iter().any(|revision| revision.text().contains(".."));
        let changed = |located: Option<String>| located.and_then(|located| self.has_modified(&located)) != Some(false);
        let top = || self.folder.as_ref().and_then(|folder| self.world.work_tree(folder));
        is_diff
            && !between_commits
            && if paths.is_empty() { changed(top()) } else { paths.iter().map(|file| self.locate(file)).any(changed) }
    }

    fn has_modified(&self, located: &str) -> Option<bool> {
        Some(self.world.tracked_files(located)?.iter().any(|file| self.world.tracking(file) != Some(Tracking::Clean)))
    }
}

/// `a.rs` and `.gitignore` do; `v1.2`, `release/2.x` and `1.0.0-rc.final` do not.
fn looks_like_a_file(text: &str) -> bool {
    let name = path::name(text);
    let Some((stem, extension)) = name.rsplit_once('.') else { return false };
    let is_version =
        stem.trim_start_matches('v').starts_with(|first: char| first.is_ascii_digit()) && stem.contains('.');
    let is_extension = extension.len() <= 10
        && extension.starts_with(|first: char| first.is_ascii_alphabetic())
        && extension.chars().all(|character| character.is_ascii_alphanumeric());
    stem.is_empty() || is_extension && extension != "x" && !is_version
}

/// Each absolute path that the segment's output replaces.
fn redirect_targets(subject: &Subject<'_>) -> Vec<String> {
    let replaced = subject.segment.redirects.iter().filter(|redirect| matches!(redirect.operator, ">" | ">|" | "&>"));
    replaced
        .flat_map(|redirect| {
            subject.segment.cwd.iter().map(|cwd| path::normalize(&path::join(cwd, redirect.target.text())))
        })
        .collect()
}

/// `git show REV:f > f`. Without a repository to ask, the same name on both sides is enough.
fn is_shown_over_its_changes(file: &str, git: &Git<'_>) -> bool {
    let shown = || {
        git.invocation
            .operands
            .iter()
            .filter_map(|operand| operand.text().split_once(':'))
            .map(|(_, shown)| shown.trim_start_matches("./"))
    };
    let in_repository = mark::is_known(file) && git.world.work_tree(file).is_some();
    match in_repository.then(|| git.world.tracking(file)).flatten() {
        Some(tracking) => tracking == Tracking::Modified && shown().next().is_some(),
        None => {
            git.folder.as_ref().is_none_or(|folder| git.world.work_tree(folder).is_none())
                && shown().any(|shown| git_path_is(file, shown, git))
        }
    }
}

fn git_path_is(file: &str, shown: &str, git: &Git<'_>) -> bool {
    git.folder
        .as_ref()
        .map_or_else(|| file.ends_with(&format!("/{shown}")), |folder| path::relative(file, folder) == Some(shown))
}

/// Whether the latest stash that the same command made has been neither applied nor popped.
fn drops_own_stash(subject: &Subject<'_>, facts: Facts<'_>) -> bool {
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
