//! What deleting or moving refs and stashes would lose.

use bstr::ByteSlice;

use super::{GitCall, Planner, unknown_target};
use crate::model::mark;
use crate::store::Result;
use crate::store::snapshot::Draft;
use crate::store::snapshot::git::{Git, WorkTree};
use crate::store::snapshot::manifest::{Ref, Repository};

const REMOTE_TRUNKS: [&str; 3] = ["refs/remotes/*/HEAD", "refs/remotes/*/main", "refs/remotes/*/master"];
const LOCAL_TRUNKS: [&str; 2] = ["refs/heads/main", "refs/heads/master"];
/// A repository with no remote and at most so many kilobytes of objects is saved back to its first commit.
const SMALL_REPOSITORY_KILOBYTES: u64 = 2048;

pub(super) fn add_refs(draft: &mut Draft, tree: &WorkTree, call: &GitCall, targets: &[String]) -> Result<()> {
    let operands = || call.invocation.operands.iter().map(|word| word.text());
    let below = |folder: &str| operands().map(|name| format!("{folder}{name}")).collect::<Vec<_>>();
    let names = match call.subcommand {
        "update-ref" => operands().take(1).map(str::to_owned).collect(),
        "branch" if call.has(&["remotes"]) => below("refs/remotes/"),
        // A rename also removes the old name, and `HEAD` follows it.
        "branch" if call.has(&["M", "move"]) => {
            let mut names = below("refs/heads/");
            let is_current =
                names.len() == 1 || names.first().cloned().map(Ref::Symbolic) == Some(tree.git.read_ref("HEAD")?);
            names.extend(is_current.then(|| "HEAD".to_owned()));
            names
        }
        _ => targets.to_vec(),
    };
    // `-` and `@{-1}` mean the branch before, which an earlier segment may change.
    let is_plain = |name: &String| mark::is_known(name) && !name.contains("@{") && !name.ends_with("/-");
    if names.is_empty() || !names.iter().all(is_plain) {
        return Err(unknown_target());
    }
    let mut repository = tree.blank();
    for name in &names {
        let value = tree.git.read_ref(name)?;
        if let Ref::Symbolic(target) = &value {
            repository.refs.insert(target.clone(), tree.git.read_ref(target)?);
        }
        repository.refs.insert(name.clone(), value);
    }
    repository.refs.retain(|_, value| *value != Ref::Absent);
    let objects = with_history(&tree.git, &repository, None)?;
    draft.add_repository(repository, objects);
    Ok(())
}

impl Planner<'_> {
    pub(super) fn add_stashes(&self, draft: &mut Draft, tree: &WorkTree, call: &GitCall) -> Result<()> {
        let named = call.invocation.positionals().nth(2).unwrap_or("0");
        let number = named.strip_prefix("stash@{").and_then(|rest| rest.strip_suffix('}')).unwrap_or(named);
        // Each drop and pop renumbers the rest.
        let is_renumbered = self
            .git_calls_before(call.segment)
            .any(|earlier| earlier.subcommand == "stash" && earlier.action() != Some("apply"));
        let only = number
            .parse::<usize>()
            .ok()
            .filter(|_| call.action() == Some("drop") && !is_renumbered && !self.is_unordered);
        let mut repository = tree.blank();
        repository.stashes = tree.git.stashes()?;
        for (at, stash) in repository.stashes.iter_mut().enumerate() {
            stash.at_stake = only.is_none_or(|only| only == at);
        }
        let objects = with_history(&tree.git, &repository, None)?;
        draft.add_repository(repository, objects);
        Ok(())
    }
}

/// The revisions to pack for a repository's saved refs and stashes: everything behind them, down to
/// history that will outlast the snapshot. Another topic branch will not do, as it may be next to go.
/// `new_tip` is where the command leaves the checked-out branch.
pub fn with_history(git: &Git, repository: &Repository, new_tip: Option<&str>) -> Result<Vec<String>> {
    let refs = repository.refs.values().filter_map(|value| if let Ref::Object(id) = value { Some(id) } else { None });
    let stashes = repository.stashes.iter().filter(|stash| stash.at_stake).map(|stash| &stash.id);
    let tips: Vec<String> = refs.chain(stashes).cloned().collect();
    if tips.is_empty() {
        return Ok(tips);
    }
    let lasting = |patterns: &[&str]| -> Result<Vec<String>> {
        let listing =
            git.run(&[&["for-each-ref", "--format=%(objectname) %(refname) %(symref)"], patterns].concat())?;
        let kept = |line: &str| {
            let mut words = line.split(' ');
            let id = words.next()?;
            (!words.any(|name| repository.refs.contains_key(name))).then(|| id.to_owned())
        };
        Ok(listing.to_str_lossy().lines().filter_map(kept).collect())
    };
    let mut base = lasting(&REMOTE_TRUNKS)?;
    if base.is_empty() && kilobytes(git)? > SMALL_REPOSITORY_KILOBYTES {
        base = lasting(&LOCAL_TRUNKS)?;
        base.extend(new_tip.map(str::to_owned));
        if base.is_empty() {
            base = lasting(&["refs/heads", "refs/remotes"])?;
        }
    }
    Ok(tips.into_iter().chain(base.iter().map(|id| format!("^{id}"))).collect())
}

fn kilobytes(git: &Git) -> Result<u64> {
    let counts = git.run(&["count-objects", "--verbose"])?;
    let size = |line: &str| match line.split_once(": ")? {
        ("size" | "size-pack", number) => number.parse().ok(),
        // Borrowed objects are not counted, and may be any number.
        ("alternate", _) => Some(SMALL_REPOSITORY_KILOBYTES + 1),
        _ => None,
    };
    Ok(counts.to_str_lossy().lines().filter_map(size).sum())
}
