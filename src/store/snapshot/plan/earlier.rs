//! A snapshot shows the moment before the whole command. It is whole only if nothing that runs
//! before the destructive segment can bring more into its reach.

use super::{GitCall, Planner};
use crate::model::{Action, Effect, Language, Stake, Trace, Word, mark, path};
use crate::store::{Error, Result};
use crate::world::{Kind, World};

/// Git subcommands that change neither the index, nor files, nor local refs.
const READS: &[&str] = &[
    "status",
    "diff",
    "log",
    "show",
    "grep",
    "blame",
    "describe",
    "shortlog",
    "ls-files",
    "ls-tree",
    "ls-remote",
    "rev-parse",
    "rev-list",
    "cat-file",
    "merge-base",
    "for-each-ref",
    "show-ref",
    "diff-tree",
    "diff-index",
    "diff-files",
    "check-ignore",
    "name-rev",
    "format-patch",
    "archive",
    "version",
    "help",
];
/// These only list, when they have no operand or one of `LISTING_ACTIONS`.
const LISTS: &[&str] = &["branch", "tag", "remote", "reflog", "worktree", "stash", "config"];
const LISTING_ACTIONS: &[&str] = &["list", "show", "get", "get-url"];
/// These move only remote-tracking refs.
pub const SYNCS: &[&str] = &["fetch", "push"];
/// These set files and index entries from a revision or from each other.
pub const DISCARDS: &[&str] = &["checkout", "restore", "reset", "switch"];
pub const NEW_BRANCH_OPTIONS: &[&str] = &["b", "B", "create", "force-create", "orphan"];

impl<'a> Planner<'a> {
    /// `area` is where the segment destroys files.
    pub(super) fn check_earlier(&self, segment: usize, stake: Stake, area: &[String]) -> Result<()> {
        let actions: Vec<&Action> = self.actions_before(segment).collect();
        let has_link = actions.iter().any(|action| matches!(action.effect, Effect::Link { .. }));
        for action in actions {
            let reaches = |from, to| self.may_reach(action.segment, from, to, area);
            match &action.effect {
                Effect::Move { from, to } if !area.is_empty() && has_link || reaches(from, to) => {
                    return Err(Error::new("the same command first moves something into its target"));
                }
                Effect::Link { from, to } if reaches(from, to) => {
                    return Err(Error::new("the same command first makes a link in its target"));
                }
                Effect::Unparsed(_) => return Err(Error::new("dcg could not read all that runs before it")),
                effect if stake != Stake::Files && changed_paths(effect).any(|word| steers_git(word, stake)) => {
                    return Err(Error::new("the same command first changes git's own files"));
                }
                _ => {}
            }
        }
        match self.git_calls_before(segment).find(|call| !self.keeps_whole(call, stake)) {
            Some(call) => Err(call.runs_first()),
            None => Ok(()),
        }
    }

    /// Whether any part of the command deletes, moves or overwrites the path.
    pub(super) fn destroys(&self, place: &str) -> bool {
        self.trace.actions.iter().filter(|action| self.is_local(action.segment)).any(|action| {
            let (Effect::Delete(word)
            | Effect::DeleteTree(word)
            | Effect::Overwrite(word)
            | Effect::Move { from: word, .. }) = &action.effect
            else {
                return false;
            };
            let takes = |taken: &String| !taken.contains([mark::UNKNOWN, mark::LISTED]) && overlap(place, taken);
            self.places(action.segment, word.text()).iter().any(takes)
        })
    }

    /// The git calls that may run before the segment and do more than read. An alias counts by its expansion.
    pub(super) fn git_calls_before(&self, segment: usize) -> impl Iterator<Item = GitCall<'a>> {
        let is_before = self.runs_before(segment);
        self.git_calls().filter(move |call| {
            let folders = self.trace.segments.get(call.segment).map_or(&[][..], |segment| &segment.cwd);
            let is_alias = |folder: &String| self.world.git_alias(folder, call.subcommand).is_some();
            is_before(call.segment)
                && !call.only_reads()
                && !(call.invocation.subcommands.is_empty() && folders.iter().all(is_alias))
        })
    }

    fn actions_before(&self, segment: usize) -> impl Iterator<Item = &'a Action> {
        let is_before = self.runs_before(segment);
        self.trace.actions.iter().filter(move |action| is_before(action.segment) && self.is_local(action.segment))
    }

    fn runs_before(&self, segment: usize) -> impl Fn(usize) -> bool + use<> {
        let is_unordered = self.is_unordered;
        move |other| other < segment || is_unordered && other != segment
    }

    /// Whether what is moved or linked to `to` may end up in, at or above a target.
    fn may_reach(&self, segment: usize, from: &Word, to: &Word, area: &[String]) -> bool {
        let mut places = self.places(segment, to.text());
        places.extend(
            places.clone().iter().filter(|place| mark::is_known(place)).filter_map(|place| self.world.real_path(place)),
        );
        let name = Some(path::name(from.text())).filter(|name| !matches!(*name, "." | "..")).unwrap_or_default();
        let is = |place: &str, kind| mark::is_known(place) && self.world.kind(place) == Some(kind);
        area.iter().any(|target| {
            places.iter().any(|place| {
                let stays_folder =
                    is(place, Kind::Folder) && !is(target, Kind::Absent) && !self.destroys_before(segment, place);
                overlap(&if stays_folder { format!("{place}/{name}") } else { place.clone() }, target)
            })
        })
    }

    fn destroys_before(&self, segment: usize, place: &str) -> bool {
        self.actions_before(segment).any(|action| match &action.effect {
            Effect::Delete(word) | Effect::DeleteTree(word) | Effect::Move { from: word, .. } => {
                let holds = |taken: &String| overlap(taken, place) && !path::is_below(taken, place);
                self.places(action.segment, word.text()).iter().any(holds)
            }
            _ => false,
        })
    }

    /// Whether a snapshot from before this git call still holds all of the stake after it.
    fn keeps_whole(&self, call: &GitCall, stake: Stake) -> bool {
        let stashes = call.subcommand == "stash"
            && !matches!(call.action(), Some("pop" | "branch" | "apply" | "drop" | "clear" | "store"));
        let subcommand = call.subcommand;
        match stake {
            _ if SYNCS.contains(&subcommand) => true,
            Stake::Files => !matches!(
                (subcommand, call.action()),
                ("stash", Some("pop" | "branch")) | ("worktree", Some("move")) | ("mv", _)
            ),
            Stake::Changes => stashes || matches!(subcommand, "clean" | "apply") || self.keeps_head(call),
            // What these change is saved along with the untracked files.
            Stake::Untracked | Stake::UntrackedAndIgnored => subcommand == "clean" || DISCARDS.contains(&subcommand),
            Stake::Refs => match subcommand {
                "branch" | "tag" => call.has(&["D", "delete"]),
                "checkout" | "switch" => !call.has(NEW_BRANCH_OPTIONS),
                _ => stashes || matches!(subcommand, "pull" | "merge" | "clean" | "remote") || self.keeps_head(call),
            },
            Stake::Stashes => !stashes && call.action() != Some("store") && !call.has(&["autostash"]),
        }
    }

    /// Whether the call only sets files or index entries from the commit that is checked out.
    fn keeps_head(&self, call: &GitCall) -> bool {
        let Some(segment) = self.trace.segments.get(call.segment) else { return false };
        let exists = |place: &str| {
            self.world.kind(place).is_some_and(|kind| kind != Kind::Absent)
                || self.world.tracked_files(place).is_some_and(|files| !files.is_empty())
        };
        let is_path = |word: &str, cwd: &String| {
            let folder = path::normalize(&path::join(cwd, call.invocation.folder.as_deref().unwrap_or(".")));
            word.contains(mark::is_wildcard)
                || mark::is_known(word)
                    && exists(&path::normalize(&path::join(&folder, word)))
                    && self.world.names_revision(&folder, word) == Some(false)
        };
        matches!(call.subcommand, "checkout" | "restore" | "reset")
            && !call.has(NEW_BRANCH_OPTIONS)
            && call.revision_word().is_none_or(|word| segment.cwd.iter().all(|folder| is_path(word, folder)))
    }
}

impl GitCall<'_> {
    fn only_reads(&self) -> bool {
        let lists = self.action().map_or(self.subcommand != "stash", |action| LISTING_ACTIONS.contains(&action));
        READS.contains(&self.subcommand) || LISTS.contains(&self.subcommand) && lists
    }

    pub(super) fn runs_first(&self) -> Error {
        let subcommand = mark::display(self.subcommand);
        Error::new(format_args!("`git {subcommand}` runs first in the same command and may change what is lost"))
    }
}

/// A trace may list a loop's body only once, and a trap where it is set. With those, its order proves nothing.
pub fn is_unordered(trace: &Trace) -> bool {
    let has = |wanted: &str| {
        trace
            .sources
            .iter()
            .any(|source| source.text.split(|other: char| !other.is_alphanumeric()).any(|word| word == wanted))
    };
    let is_all_bash = trace.segments.iter().all(|segment| segment.route.language == Language::Bash);
    has("trap")
        || has("do") && has("done")
        || !is_all_bash && ["for", "foreach", "forEach", "while", "each"].into_iter().any(has)
}

fn changed_paths(effect: &Effect) -> impl Iterator<Item = &Word> {
    let words = match effect {
        Effect::Delete(word) | Effect::DeleteTree(word) | Effect::Overwrite(word) | Effect::Edit(word) => {
            [Some(word), None]
        }
        Effect::Move { from, to } => [Some(from), Some(to)],
        Effect::Link { to, .. } => [Some(to), None],
        _ => [None, None],
    };
    words.into_iter().flatten()
}

/// Whether changing the path changes which files git takes for tracked or for ignored.
fn steers_git(word: &Word, stake: Stake) -> bool {
    let is_clean = matches!(stake, Stake::Untracked | Stake::UntrackedAndIgnored);
    let names = |wanted| word.text().split('/').any(|name| name.starts_with('.') && mark::fits(name, wanted));
    names(".git") && !word.text().ends_with(".lock") || is_clean && names(".gitignore")
}

/// Whether one path may be, hold or lie in the other. Both may hold marks.
fn overlap(one: &str, other: &str) -> bool {
    let is_open = |name: &str| {
        name.contains(|character| mark::is_descent(character) || matches!(character, mark::UNKNOWN | mark::LISTED))
    };
    let components = |text| str::split(text, '/').filter(|name| !name.is_empty());
    for (one, other) in components(one).zip(components(other)) {
        if is_open(one) || is_open(other) {
            return true;
        }
        let both_patterns = !mark::is_known(one) && !mark::is_known(other);
        if !both_patterns && !mark::fits(one, other) && !mark::fits(other, one) {
            return false;
        }
    }
    true
}
