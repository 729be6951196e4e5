//! Deletes that take a folder with what it holds.

use super::files;
use super::target::Target;
use crate::model::Finds;
use crate::packs::names::PathsList;
use crate::packs::places;
use crate::packs::schema::Loss;
use crate::world::Kind;

/// A tree is lost, unless every possible target is disposable.
pub(crate) fn tree_loss(target: &Target<'_>) -> Option<Loss> {
    if target.place.finds(Finds::Files) || target.place.finds(Finds::Empty) {
        return delete_loss(target);
    }
    if target.is_harmless_unset_temp() {
        return None;
    }
    if target.is_vital() {
        return Some(Loss::Root);
    }
    if target.receives_a_move() {
        return Some(Loss::Tree);
    }
    if target.is_disposable() && !leads_elsewhere(target) {
        return None;
    }
    if target.receives_a_link() || target.place.is_unknown() {
        return Some(Loss::Tree);
    }
    if target.place.is_pattern() { matches_loss(target) } else { existing_loss(target) }
}

/// `dist/*/` takes what a symlink in `dist` points to.
fn leads_elsewhere(target: &Target<'_>) -> bool {
    let is_lasting = |path: &String| !target.place.takes(path) && !target.at_path(path).is_disposable();
    target.place.is_pattern()
        && target.place.follows_link
        && target.existing().is_some_and(|found| found.iter().any(is_lasting))
}

/// One file, or a tree of empty folders, is the same as plain `rm`.
fn existing_loss(target: &Target<'_>) -> Option<Loss> {
    match target.kind() {
        Some(Kind::File | Kind::Symlink | Kind::Special) => files::delete_loss(target),
        Some(Kind::Absent) if target.is_in_project() && places::listed(PathsList::FileNames, target.place.name()) => {
            files::delete_loss(target)
        }
        Some(Kind::Folder) if target.is_empty_tree() && !places::listed(PathsList::Temp, target.place.marked()) => None,
        _ => Some(Loss::Tree),
    }
}

/// A pattern is judged by what it matches. If that is nothing, only a name like a file's is taken for files.
fn matches_loss(target: &Target<'_>) -> Option<Loss> {
    let Some(found) = target.is_in_project().then(|| target.existing()).flatten() else { return Some(Loss::Tree) };
    let kept: Vec<Target<'_>> = found.iter().map(|it| target.at_path(it)).filter(|it| !it.is_disposable()).collect();
    if kept.iter().any(Target::is_vital) {
        return Some(Loss::Root);
    }
    let takes_a_tree = kept.iter().any(|each| existing_loss(each) == Some(Loss::Tree));
    let may_mean_folders = found.is_empty() && !target.place.has_fixed_extension() && !target.is_committed();
    let empties_a_folder = !kept.is_empty() && target.place.takes_whole_folder();
    if takes_a_tree || may_mean_folders || empties_a_folder {
        return Some(Loss::Tree);
    }
    if kept.is_empty() { None } else { files::delete_loss(target) }
}

/// Deleting every file below a folder, as `find -delete` can, is deleting its tree.
pub(crate) fn delete_loss(target: &Target<'_>) -> Option<Loss> {
    if target.place.finds(Finds::Empty) {
        return None;
    }
    if !(target.place.descends() && target.place.takes_whole_folder()) {
        return files::delete_loss(target);
    }
    if target.is_vital() {
        return Some(Loss::Root);
    }
    let start = target.fixed();
    match target.receives_a_move() {
        false if target.is_disposable() => None,
        false if !target.place.is_unknown() && start.kind() == Some(Kind::File) => files::delete_loss(&start),
        _ => Some(Loss::Tree),
    }
}
