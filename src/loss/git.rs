//! The one reading of a git command's arguments: which words are paths, and what it would change.

use super::Facts;
use super::target::resolve;
use crate::model::{Change, Discarded, Invocation, Place, Segment, Stake, Word, Writing, mark, path};
use crate::packs::names::GitList;
use crate::world::{Kind, Tracking, World};

/// One git invocation in the folders where it may run.
pub(crate) struct GitCall<'a> {
    pub invocation: &'a Invocation,
    pub world: &'a dyn World,
    segment: &'a Segment,
    /// One that is unknown stands for a repository that git is sent to in another way.
    folders: Vec<Place>,
}

impl<'a> GitCall<'a> {
    pub(crate) fn new(invocation: &'a Invocation, segment: &'a Segment, facts: Facts<'a>) -> Self {
        let world = facts.world(segment);
        let redirects = |(name, _): &(String, String)| GitList::RedirectingVariables.holds(name);
        let is_redirected =
            invocation.has("git-dir") || invocation.has("work-tree") || segment.environment.iter().any(redirects);
        let unknown = mark::UNKNOWN.to_string();
        let moved_to = if is_redirected { &unknown } else { invocation.folder.as_deref().unwrap_or(".") };
        let folder = |cwd: &String| resolve(world, &path::join(cwd, moved_to).replace(mark::UNSET_TEMP, ""), true);
        Self { invocation, world, segment, folders: segment.cwd.iter().map(folder).collect() }
    }

    /// `None` if there are several possible folders, or an unknown one, or it is on another machine.
    pub(crate) fn folder(&self) -> Option<&str> {
        let [only] = self.folders.as_slice() else { return None };
        only.exact().filter(|folder| self.world.kind(folder).is_some())
    }

    pub(crate) fn locate(&self, word: &Word) -> Option<String> {
        Some(path::normalize(&self.segment.paths.join(self.folder()?, word.known()?)))
    }

    pub(crate) fn tracking(&self, word: &Word) -> Option<Tracking> {
        self.world.tracking(&self.locate(word)?)
    }

    /// Whether `git checkout` names a revision, and the paths after it.
    pub(crate) fn checkout_paths(&self) -> (bool, &'a [Word]) {
        let operands = self.invocation.operands.as_slice();
        let revisions = match (self.invocation.separator, operands) {
            (Some(before), _) => before,
            (None, [first, ..]) => usize::from(!self.is_path(first)),
            (None, []) => 0,
        };
        (revisions > 0, &operands[revisions..])
    }

    /// Git takes the first operand for a revision if it can, and for a path otherwise.
    pub(crate) fn is_path(&self, word: &Word) -> bool {
        let text = &*self.segment.paths.with_slashes(word.text());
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
        let names_revision = || self.world.names_revision(self.folder()?, word.known()?);
        if names_revision() == Some(true) {
            return false;
        }
        let exists =
            || self.locate(word).and_then(|file| self.world.kind(&file)).is_some_and(|kind| kind != Kind::Absent);
        let is_tracked = || !matches!(self.tracking(word), None | Some(Tracking::Ignored | Tracking::Untracked));
        let is_named_as_branch = || GitList::BranchNames.holds(text);
        (looks_like_a_file(text) && !is_named_as_branch()) || exists() || is_tracked()
    }

    /// The branch of `checkout -B` or `switch -C`.
    pub(crate) fn reset_branch(&self) -> Option<&'a Word> {
        self.invocation.value("B").or(self.invocation.value("force-create"))
    }

    /// Each place that the segment's output replaces.
    pub(crate) fn redirect_targets(&self) -> Vec<Place> {
        let replaced = self.segment.redirects.iter().filter(|redirect| matches!(redirect.operator, ">" | ">|" | "&>"));
        let located = |word: &'a Word| self.segment.cwd.iter().map(|cwd| self.segment.paths.join(cwd, word.text()));
        replaced.flat_map(|redirect| located(&redirect.target)).map(|file| resolve(self.world, &file, true)).collect()
    }

    /// What it changes, of the kind that a rule puts at stake.
    pub(crate) fn changes(&self, stake: Stake) -> Vec<Change> {
        self.folders.iter().flat_map(|repository| self.changes_in(repository, stake)).collect()
    }

    fn changes_in(&self, folder: &Place, stake: Stake) -> Vec<Change> {
        let (invocation, repository) = (self.invocation, folder.clone());
        let discard = |words: &[Word], what: Discarded| {
            let places = self.pathspecs(folder, words);
            places.into_iter().map(|place| Change::Discard { repository: folder.clone(), place, what }).collect()
        };
        let operands = invocation.operands.as_slice();
        match (stake, invocation.subcommands.first().map_or("", String::as_str)) {
            (Stake::Stashes, _) => vec![Change::DropStashes { repository }],
            (Stake::History, _) => vec![Change::Prune { repository }],
            (Stake::Refs, _) => {
                let names = self.endangered_refs().into_iter();
                names.map(|name| Change::SetRef { repository: folder.clone(), name }).collect()
            }
            (Stake::Files, "worktree") => operands.iter().map(|it| Change::Remove(self.worktree(folder, it))).collect(),
            (Stake::Files, _) => {
                self.redirect_targets().into_iter().map(|file| Change::Write(file, Writing::Replace)).collect()
            }
            (Stake::Untracked, _) if invocation.has("x") => discard(operands, Discarded::UntrackedAndIgnored),
            (Stake::Untracked, _) if invocation.has("X") => discard(operands, Discarded::Ignored),
            (Stake::Untracked, _) => discard(operands, Discarded::Untracked),
            (Stake::Changes, "checkout") => match self.checkout_paths() {
                (false, paths @ [_, ..]) => discard(paths, Discarded::Unstaged),
                (_, paths) => discard(paths, Discarded::Uncommitted),
            },
            (Stake::Changes, "restore") if invocation.has("staged") => discard(operands, Discarded::Uncommitted),
            (Stake::Changes, "restore" | "checkout-index") => discard(operands, Discarded::Unstaged),
            (Stake::Changes, "rm") => {
                let mut changes: Vec<Change> = discard(operands, Discarded::Uncommitted);
                // Its ignored and untracked files go with a submodule.
                changes.extend(
                    self.pathspecs(folder, operands).into_iter().filter(|it| self.is_top(it)).map(Change::Remove),
                );
                changes
            }
            (Stake::Changes, _) => discard(&[], Discarded::Uncommitted),
        }
    }

    fn is_top(&self, place: &Place) -> bool {
        place.exact().is_some_and(|folder| self.world.work_tree(folder).as_deref() == Some(folder))
    }

    /// A pathspec's wildcards cross folders. One that dcg cannot read, or none at all, stands for the whole work tree.
    fn pathspecs(&self, folder: &Place, words: &[Word]) -> Vec<Place> {
        let is_unreadable = |word: &Word| word.text().starts_with(':') || Place::new(word.text()).is_unknown();
        if words.is_empty() || words.iter().any(is_unreadable) || self.invocation.has("pathspec-from-file") {
            let top = folder.exact().and_then(|folder| self.world.work_tree(folder));
            return vec![top.map_or_else(|| folder.clone(), |top| folder.other(&top))];
        }
        let paths = &self.segment.paths;
        let patterns = words.iter().map(|word| paths.with_slashes(word.text()));
        let patterns = patterns.flat_map(|text| mark::across_folders(&mark::glob(&text), mark::BELOW));
        patterns.map(|pattern| resolve(self.world, &paths.join(folder.marked(), &pattern), false)).collect()
    }

    /// git also finds a worktree by the end of its path.
    fn worktree(&self, folder: &Place, word: &Word) -> Place {
        let by_path = resolve(self.world, &self.segment.paths.join(folder.marked(), word.text()), true);
        let top = self.folder().and_then(|folder| self.world.work_tree(folder));
        let all = top.map(|top| crate::world::project::worktrees(&top)).unwrap_or_default();
        let by_end = all.iter().find(|tree| tree.ends_with(&["/", word.text()].concat()));
        by_end.filter(|_| !self.is_top(&by_path)).map_or(by_path, |tree| folder.other(tree))
    }

    /// Full names. `None` is one that is not known, as `-` and `@{-1}` are not.
    fn endangered_refs(&self) -> Vec<Option<String>> {
        let (invocation, mut operands) = (self.invocation, self.invocation.operands.iter());
        let any = |names: &[&str]| names.iter().any(|name| invocation.has(name));
        let words: Vec<&Word> = match self.reset_branch() {
            Some(branch) => vec![branch],
            None if any(&["M", "C", "move", "copy"]) => operands.next_back().into_iter().collect(),
            None if any(&["D", "delete"]) => operands.collect(),
            None => operands.take(1).collect(),
        };
        let folder = if invocation.has("remotes") { "refs/remotes/" } else { "refs/heads/" };
        let full_name = |word: &&Word| match word.known()? {
            name if name == "-" || name == "HEAD" || name.contains("@{") => None,
            name if name.starts_with("refs/") => Some(name.to_owned()),
            name => Some([folder, name].concat()),
        };
        if words.is_empty() { vec![None] } else { words.iter().map(full_name).collect() }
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
    stem.is_empty() || (is_extension && extension != "x" && !is_version)
}
