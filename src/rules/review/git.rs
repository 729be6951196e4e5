//! Git: whether a command discards its caller's work or rewrites a shared branch, or only tends the script's own.

use super::accidents::{Mishap, after_failed_cd};
use super::commands::is_argument;
use super::reviewed::{Making, Reviewed};
use super::{Grade, listed};
use crate::loss::work;
use crate::model::{Action, Effect, Invocation, Machine, Word, mark, path};
use crate::packs::names::ReviewList;

pub(crate) fn grade(rule_id: &str, git: &Invocation, action: &Action, script: &Reviewed<'_>) -> Grade {
    let is_own_repository = script.has_run(ReviewList::RepositoryMakers, action)
        && (script.is_test() || !is_in_project(git, action, script));
    if listed(ReviewList::SharedRules, rule_id) {
        return if is_own_repository && script.is_test() {
            Grade::Routine
        } else {
            pushing(git, action, script, is_own_repository)
        };
    }
    let is_disposable = |word: &Word| work::has_generated_name(word.text());
    match rule_id {
        _ if is_own_repository || !is_in_project(git, action, script) => Grade::Routine,
        _ if !git.operands.is_empty() && git.operands.iter().all(is_disposable) => Grade::Routine,
        _ if !takes_the_whole_tree(rule_id, git) || script.is_test() => Grade::Note,
        _ if script.has_run(ReviewList::WorkTreeChecks, action) || script.has_asked(action) || script.extends_git() => {
            Grade::Note
        }
        _ => Grade::Destructive,
    }
}

/// A discard that is meant for another repository, and hits the caller's if the `cd` to that one fails.
pub(crate) fn in_wrong_folder(rule_id: &str, action: &Action, script: &Reviewed<'_>) -> Option<Mishap> {
    let Effect::Run(git) = &action.effect else { return None };
    let segment = script.facts.segment(action);
    let discards = rule_id.starts_with("core.git:") && takes_the_whole_tree(rule_id, git) && git.folder.is_none();
    let may_be_in_project = segment.route.machine == Machine::Local && segment.cwd.contains(&script.facts.request.cwd);
    after_failed_cd(
        segment,
        Grade::Destructive.milder_if(segment.route.is_optional),
        "this discards the changes",
        script,
    )
    .filter(|_| discards && may_be_in_project)
}

/// Whether it is sure to run in the checkout that the script's caller works in.
fn is_in_project(git: &Invocation, action: &Action, script: &Reviewed<'_>) -> bool {
    let segment = script.facts.segment(action);
    let is_project = |cwd: &String| {
        let folder = path::normalize(&path::join(cwd, git.folder.as_deref().unwrap_or(".")));
        let is_a_clone = || script.has_run(ReviewList::RepositoryMakers, action);
        let is_below_top = || path::is_within(&folder, &script.top) && git.folder.is_none() && !is_a_clone();
        mark::is_known(&folder) && (path::is_within(&script.facts.request.cwd, &folder) || is_below_top())
    };
    segment.route.machine == Machine::Local && !git.has("git-dir") && segment.cwd.iter().all(is_project)
}

fn takes_the_whole_tree(rule_id: &str, git: &Invocation) -> bool {
    let is_top = |word: &Word| matches!(word.text(), "." | "./" | ":/") || word.text().chars().eq([mark::ANY]);
    let by_paths = git.operands.iter().any(is_top)
        || (git.operands.is_empty() && !git.options.iter().any(|it| it.spelling == "-X"));
    listed(ReviewList::WholeTreeRules, rule_id) || (listed(ReviewList::PathDiscardingRules, rule_id) && by_paths)
}

fn pushing(git: &Invocation, action: &Action, script: &Reviewed<'_>, is_own_repository: bool) -> Grade {
    let grade = |refspec: &Word| {
        let target = refspec.text().rsplit([':', '+']).next().unwrap_or_default();
        let branch = refspec.sub(target.trim_start_matches("refs/heads/"));
        match branch.text() {
            name if listed(ReviewList::SharedBranches, name) => {
                if is_own_repository {
                    Grade::Warning
                } else {
                    Grade::Destructive
                }
            }
            _ if script.makes_name(&branch, action) == Making::Earlier => Grade::Routine,
            name if listed(ReviewList::DoubtfulBranches, name) => Grade::Warning,
            name if name.chars().eq([mark::UNKNOWN]) && !is_argument(refspec) => Grade::Warning,
            _ => Grade::Note,
        }
    };
    let named = git.operands.iter().skip(1).filter(|refspec| refspec.text() != "HEAD").map(grade).max();
    let is_own_branch = is_own_repository || script.has_made_a_branch(action) || git.has("tags");
    named.unwrap_or(if is_own_branch { Grade::Warning } else { Grade::Destructive })
}
