//! What a blocked command would have lost, in a few words.

use super::changes::Modified;
use super::disk::Survey;
use super::history::Commits;
use super::repository::Repository;
use super::{ThisMachine, expand};
use crate::model::text::counted;
use crate::model::{Stake, mark, path};

/// With more modified files than this, their lines are not counted.
const MOST_FILES_COMPARED: usize = 200;
const MOST_REPOSITORIES: usize = 4;

pub fn describe(machine: &ThisMachine, stake: Stake, folder: &str, targets: &[String]) -> Option<String> {
    let parts = match stake {
        Stake::Files => files(machine, targets),
        Stake::Changes => {
            let repository = machine.repository_in(folder)?;
            let mut found = Modified::default();
            for scope in scopes(machine, &repository, targets, &repository.top)? {
                repository.find_modified(&scope, &mut found)?;
            }
            modified(&repository, &found)
        }
        Stake::Untracked | Stake::UntrackedAndIgnored => {
            let repository = machine.repository_in(folder)?;
            let with_ignored = stake == Stake::UntrackedAndIgnored;
            let mut found = Survey::default();
            for scope in scopes(machine, &repository, targets, folder)? {
                repository.find_untracked(&scope, with_ignored, &mut found)?;
            }
            sized(&found, if with_ignored { "untracked or ignored file" } else { "untracked file" })
        }
        Stake::Refs => {
            let names: Vec<&str> = targets.iter().map(|name| path::relative(name, folder).unwrap_or(name)).collect();
            let Commits { count, cut_short } =
                machine.repository_in(folder)?.only_behind(if names.is_empty() { &["HEAD"] } else { &names })?;
            Vec::from_iter(amount(count, cut_short, "unpushed commit"))
        }
        Stake::Stashes => Vec::from_iter(stashes(machine.repository_in(folder)?.stash_count())),
    };
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// The targets relative to the repository's top, none inside another. `whole` stands in for no targets.
fn scopes(machine: &ThisMachine, repository: &Repository, targets: &[String], whole: &str) -> Option<Vec<String>> {
    let mut paths = Vec::from_iter(targets.is_empty().then(|| whole.to_owned()));
    for target in targets {
        // A deleted file is a change too, so a plain path need not exist.
        if mark::is_known(target) { paths.push(target.clone()) } else { paths.extend(expand(machine, target)?) }
    }
    let real = outermost(paths.iter().filter_map(|path| ThisMachine::place_of(path)).collect());
    Some(real.iter().filter_map(|path| path::relative(path, &repository.top)).map(str::to_owned).collect())
}

fn outermost(mut paths: Vec<String>) -> Vec<String> {
    paths.sort_unstable_by(|one, other| one.split('/').cmp(other.split('/')));
    paths.dedup_by(|later, earlier| path::is_within(later, earlier));
    paths
}

fn files(machine: &ThisMachine, targets: &[String]) -> Vec<String> {
    let mut found = Survey::default();
    let mut paths = Vec::new();
    for target in targets {
        match expand(machine, target) {
            Some(existing) => paths.extend(existing),
            None => found.cut_short = true,
        }
    }
    let paths = outermost(paths);
    for path in &paths {
        found.add(path, |_, _| true);
    }
    let mut parts = sized(&found, "file");
    // With many targets, or an unfinished count, the size says enough.
    let precious = if found.cut_short || paths.len() > MOST_FILES_COMPARED { &[][..] } else { &paths };
    let beyond_git = beyond_git(machine, precious, &found.repositories);
    if let Some(last) = parts.last_mut().filter(|_| !beyond_git.is_empty()) {
        *last = format!("{last}, including {}", beyond_git.join(", "));
    }
    parts
}

/// What a remote or the last commit could not bring back, of the paths and of repositories deleted whole.
fn beyond_git(machine: &ThisMachine, paths: &[String], repositories: &[String]) -> Vec<String> {
    let (mut changed, mut untracked) = (Modified::default(), Survey::default());
    for (repository, relative) in paths.iter().filter_map(|path| machine.locate(path)) {
        repository.find_modified(&relative, &mut changed);
        repository.find_untracked(&relative, false, &mut untracked);
    }
    let (mut unpushed, mut stashed) = (Commits { count: 0, cut_short: repositories.len() > MOST_REPOSITORIES }, 0);
    let deleted = repositories.iter().take(MOST_REPOSITORIES).filter_map(|top| machine.repository_in(top));
    for repository in deleted.filter(|repository| !repository.keeps_history_elsewhere()) {
        let Commits { count, cut_short } = repository.unpushed().unwrap_or(Commits { count: 0, cut_short: true });
        unpushed = Commits { count: unpushed.count + count, cut_short: unpushed.cut_short || cut_short };
        stashed += repository.stash_count();
    }
    let parts = [
        amount(changed.files.len(), changed.cut_short, "modified file"),
        amount(untracked.files, untracked.cut_short, "untracked file"),
        amount(unpushed.count, unpushed.cut_short, "unpushed commit"),
        stashes(stashed),
    ];
    parts.into_iter().flatten().collect()
}

fn modified(repository: &Repository, found: &Modified) -> Vec<String> {
    let files: Vec<&str> = found.files.iter().map(String::as_str).collect();
    let lines = (1..=MOST_FILES_COMPARED).contains(&files.len()).then(|| repository.changed_lines(&files));
    let lines = lines.flatten().and_then(|lines| amount(lines, found.cut_short, "line"));
    amount(found.files.len(), found.cut_short, "modified file").into_iter().chain(lines).collect()
}

fn sized(found: &Survey, noun: &str) -> Vec<String> {
    let size = (found.bytes > 0).then(|| size(found.bytes));
    amount(found.files, found.cut_short, noun).into_iter().chain(size).collect()
}

fn amount(count: usize, cut_short: bool, noun: &str) -> Option<String> {
    (count > 0).then(|| format!("{}{}", if cut_short { "at least " } else { "" }, counted(count, noun)))
}

fn stashes(count: usize) -> Option<String> {
    (count > 0).then(|| format!("{count} {}", if count == 1 { "stash" } else { "stashes" }))
}

fn size(bytes: u64) -> String {
    let units = [(1e12, "TB"), (1e9, "GB"), (1e6, "MB"), (1e3, "kB")];
    match units.iter().find(|(unit, _)| bytes as f64 >= *unit) {
        Some((unit, name)) => format!("{:.1} {name}", bytes as f64 / unit),
        None => counted(bytes as usize, "byte"),
    }
}
