//! Deletes and writes that take just what their author named.

use super::extent::Whole;
use super::location::{HOME, Location};
use super::reviewed::{Making, Reviewed};
use super::{Grade, listed};
use crate::model::{Action, Effect, Machine, Word, mark, path};
use crate::packs::names::{PathsList, ReviewList};
use crate::packs::places;

/// `None` for an action that is not about a path.
pub(crate) fn grade(action: &Action, script: &Reviewed<'_>) -> Option<Grade> {
    let (target, is_removed) = match &action.effect {
        Effect::Delete(target) | Effect::DeleteTree(target) => (target, true),
        Effect::Overwrite(target) | Effect::Edit(target) | Effect::Link { to: target, .. } => (target, false),
        Effect::Move { from, .. } if is_whole(from.text(), action, script) => (from, true),
        Effect::Move { .. } => return Some(Grade::Routine),
        _ => return None,
    };
    let grade = |location: &Location| {
        if is_removed { deleting(target, location, action, script) } else { writing(location, action, script) }
    };
    // What may be empty has been judged as an accident, and nothing says where a relative path leads up to.
    let leads_up = target.text().starts_with("../") && !is_whole(target.text(), action, script);
    if leads_up || target.expansions().iter().any(|it| it.emptiness.is_some() && it.range.is_empty()) {
        return Some(Grade::Routine);
    }
    Location::all(target.text(), script.facts.segment(action)).iter().map(grade).max()
}

fn is_whole(text: &str, action: &Action, script: &Reviewed<'_>) -> bool {
    Location::all(text, script.facts.segment(action)).iter().any(|location| location.whole(script).is_some())
}

fn deleting(target: &Word, location: &Location, action: &Action, script: &Reviewed<'_>) -> Grade {
    let segment = script.facts.segment(action);
    let is_tree = matches!(action.effect, Effect::DeleteTree(_)) || location.folder() != location.place;
    let is_own = || {
        script.manages_an_installation(segment)
            || script.is_test()
            || script.is_named_for(path::name(location.folder()))
            || script.makes_place(location, action) > Making::Never
    };
    // Make's own variables are gone by the time that the shell reads a recipe.
    let is_in_a_variable = target.indirect || script.facts.trace.text(target.span).contains('$');
    match location.whole(script) {
        _ if script.has_set_aside(location, action) => Grade::Note,
        Some(Whole::Machine) if is_narrowed(target, action, script) => Grade::Warning,
        // The analysis tries every branch of the functions that put a path together, and some give nothing.
        Some(Whole::Machine) if location.place == "/" && target.indirect && script.has_other_values(segment) => {
            Grade::Warning
        }
        Some(Whole::Machine) if script.has_unwritten_wildcard(target) => Grade::Note,
        Some(Whole::Machine) => Grade::Destructive,
        Some(Whole::Project) if segment.route.machine != Machine::Local || segment.cwd.len() > 1 => Grade::Routine,
        Some(Whole::Project) if script.is_test() || is_narrowed(target, action, script) => Grade::Note,
        Some(Whole::Project) => Grade::Destructive,
        None if location.is_unknown() || location.is_scratch() || path::is_within(&location.place, &script.top) => {
            Grade::Routine
        }
        None if is_narrowed(target, action, script) => Grade::Note,
        None if location.is_listed(ReviewList::DatabaseFolders) => Grade::Destructive.milder_if(is_own()),
        None if location.is_listed(ReviewList::IrreplaceableFiles) => {
            if is_own() {
                Grade::Note
            } else {
                Grade::Destructive
            }
        }
        None if !is_tree || is_own() => Grade::Routine,
        // A folder that the script keeps in a variable is one that it looks after.
        None if (is_in_a_variable && !location.place.starts_with(HOME)) || script.has_asked(action) => Grade::Note,
        None if matches!(action.effect, Effect::Delete(_)) && !target.text().contains(mark::is_descent) => Grade::Note,
        None if location.is_listed(ReviewList::DataPlaces) && names_a_whole_folder(location) => {
            Grade::Destructive.milder_if(script.names_later(target, action))
        }
        None => Grade::Note,
    }
}

/// Whether it stops near the top of a place for data, rather than naming something deep inside.
fn names_a_whole_folder(location: &Location) -> bool {
    !location.folder().contains(mark::is_wildcard) && location.folder().matches('/').count() <= 3
}

/// Whether a `find` picks what goes by a test that dcg does not model, such as age.
fn is_narrowed(target: &Word, action: &Action, script: &Reviewed<'_>) -> bool {
    let (segment, segments) = (script.facts.segment(action), &script.facts.trace.segments);
    let leading = std::iter::successors(Some(segment), |it| Some(&segments[it.parent.or(it.upstream)?]));
    let before = segments[..action.segment].iter().rev();
    let substituted = before.take_while(|it| segment.span.contains(it.span));
    let searches = target.text().contains(mark::is_descent);
    leading
        .chain(substituted.filter(|_| searches))
        .flat_map(|it| it.argv.iter())
        .any(|word| listed(ReviewList::NarrowingTests, word.text()))
}

fn writing(location: &Location, action: &Action, script: &Reviewed<'_>) -> Grade {
    let segment = script.facts.segment(action);
    // Filling a disk, or writing a system's files whole, is what setting up a machine is.
    let unasked = if script.manages_an_installation(segment) { Grade::Warning } else { Grade::Destructive };
    match &location.place {
        _ if matches!(action.effect, Effect::Link { .. }) || listed(ReviewList::ImageDevices, &location.place) => {
            Grade::Routine
        }
        device if places::listed(PathsList::Devices, device) && !location.is_unknown() => {
            if script.is_test() || script.has_asked(action) { Grade::Note } else { unasked }
        }
        _ if !location.is_listed(ReviewList::IrreplaceableFiles) || !matches!(action.effect, Effect::Overwrite(_)) => {
            Grade::Routine
        }
        // Writing back an edited copy keeps the file's links and owner.
        _ if segment.argv.iter().any(|word| word.text().contains(mark::FRESH)) => Grade::Note,
        _ if script.is_test() || action.by != "redirect" => Grade::Note,
        own_file if own_file.starts_with(HOME) && !script.facts.trace.text(segment.span).contains("/root/") => {
            Grade::Destructive
        }
        _ => unasked,
    }
}
