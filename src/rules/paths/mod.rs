//! The one judgement of a path that is deleted or overwritten, whichever program or language does it.

mod disposable;
mod files;
mod history;
mod target;

use std::cell::OnceCell;

use super::Facts;
use crate::model::{Effect, Machine, Word, mark, path};
use crate::packs::schema::Loss;
use crate::packs::{pattern, places};
use crate::world::{self, Kind};
use history::History;
use target::Target;

/// A loss at one place.
pub struct Judged {
    pub loss: Loss,
    /// Absolute, with symlinks resolved as the command would follow them. It may hold marks.
    pub path: String,
    pub only_warns: bool,
}

pub struct Paths<'a> {
    facts: Facts<'a>,
    surroundings: OnceCell<Surroundings>,
    history: OnceCell<History>,
}

/// The real paths of the folders around the call.
struct Surroundings {
    /// The git work tree that the call starts in, else its starting folder.
    project: String,
    is_work_tree: bool,
    home: Option<String>,
    temp: Vec<String>,
}

impl<'a> Paths<'a> {
    pub fn new(facts: Facts<'a>) -> Self {
        Self { facts, surroundings: OnceCell::new(), history: OnceCell::new() }
    }

    /// What an action would lose, at each place where its path may be.
    pub fn losses(&self, index: usize) -> Vec<Judged> {
        let action = &self.facts.trace.actions[index];
        let (word, judge): (_, fn(&Target<'_>) -> Option<Loss>) = match &action.effect {
            Effect::DeleteTree(word) => (word, tree_loss),
            Effect::Delete(word) => (word, delete_loss),
            Effect::Overwrite(word) | Effect::Move { to: word, .. } | Effect::Link { to: word, .. } => {
                (word, files::overwrite_loss)
            }
            Effect::Edit(word) => (word, files::edit_loss),
            _ => return Vec::new(),
        };
        if self.facts.segment(action).route.machine == Machine::Throwaway {
            return Vec::new();
        }
        // Writing goes through a final symlink; deleting or replacing the name does not.
        let follows = matches!(action.effect, Effect::Overwrite(_) | Effect::Edit(_));
        let judged = |target: Target<'_>| {
            let loss = judge(&target)?;
            let only_warns = loss == Loss::Tree
                && target.is_unknown()
                && !target.is_unknown_folders_content()
                && target.is_committed();
            Some(Judged { loss, only_warns, path: target.path })
        };
        self.targets(index, word, follows).into_iter().filter_map(judged).collect()
    }

    /// Whether a path fits one of a rule's patterns, in which `~/` is the home folder.
    pub fn is_named(&self, index: usize, word: &Word, patterns: &[String]) -> bool {
        let segment = self.facts.segment(&self.facts.trace.actions[index]);
        let home = self.facts.world(segment).variable("HOME").flatten();
        segment.cwd.iter().any(|cwd| {
            let located = path::normalize(&path::join(cwd, word.text()));
            let home = home
                .as_deref()
                .filter(|home| path::is_within(&located, home))
                .or_else(|| path::ancestors(&located).find(|folder| places::is_home(folder)));
            let from_home = home.and_then(|home| path::relative(&located, home)).map(|rest| format!("~/{rest}"));
            [Some(located.as_str()), from_home.as_deref()]
                .into_iter()
                .flatten()
                .any(|text| pattern::matches_any(patterns, &mark::display(text)))
        })
    }

    pub fn is_vital_operand(&self, index: usize, word: &Word) -> bool {
        self.targets(index, word, false).iter().any(Target::is_vital)
    }

    pub fn may_be_device(&self, index: usize, word: &Word) -> bool {
        self.targets(index, word, true).iter().any(|target| {
            target.is_device() || target.path.starts_with("/dev/") || word.text().starts_with(mark::UNKNOWN)
        })
    }

    pub fn is_temp_operand(&self, index: usize, word: &Word) -> bool {
        self.targets(index, word, true).iter().all(|target| target.is_temp() && !target.receives_a_move())
    }

    fn surroundings(&self) -> &Surroundings {
        self.surroundings.get_or_init(|| {
            let world = self.facts.this_machine;
            let real = |folder: &str| world.real_path(folder).unwrap_or_else(|| path::normalize(folder));
            let variable = |name: &str| {
                world.variable(name).flatten().filter(|value| path::is_absolute(value)).map(|value| real(&value))
            };
            let start = real(&self.facts.request.cwd);
            let top = world.work_tree(&start);
            let home = variable("HOME");
            // A temp variable that points at a home or system folder makes nothing disposable.
            let is_plausible =
                |folder: &String| !places::is_vital(folder) && home.as_ref().is_none_or(|home| folder != home);
            let temp = ["TMPDIR", "TMP", "TEMP"].into_iter().filter_map(variable).filter(is_plausible).collect();
            Surroundings { is_work_tree: top.is_some(), project: top.unwrap_or(start), home, temp }
        })
    }

    fn history(&self) -> &History {
        self.history.get_or_init(|| History::of(self.facts.trace))
    }
}

/// A tree is lost, unless every possible target is disposable.
fn tree_loss(target: &Target<'_>) -> Option<Loss> {
    if target.path.contains([mark::FILES_BELOW, mark::EMPTY_BELOW]) {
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
    if target.is_disposable() {
        return None;
    }
    if target.receives_a_link() || target.is_unknown() {
        return Some(Loss::Tree);
    }
    if target.is_pattern() { matches_loss(target) } else { existing_loss(target) }
}

/// One file, or a tree of empty folders, is the same as plain `rm`.
fn existing_loss(target: &Target<'_>) -> Option<Loss> {
    match target.kind() {
        Some(Kind::File | Kind::Symlink | Kind::Special) => files::delete_loss(target),
        Some(Kind::Absent) if target.is_in_project() && places::listed("file-names", path::name(&target.path)) => {
            files::delete_loss(target)
        }
        Some(Kind::Folder) if target.is_empty_tree() && !places::listed("temp", &target.path) => None,
        _ => Some(Loss::Tree),
    }
}

/// A pattern is judged by what it matches. If that is nothing, only a name like a file's is taken for files.
fn matches_loss(target: &Target<'_>) -> Option<Loss> {
    let Some(found) = world::expand(target.world, &target.path).filter(|_| target.is_in_project()) else {
        return Some(Loss::Tree);
    };
    let kept: Vec<Target<'_>> = found.iter().map(|file| target.at(file)).filter(|each| !each.is_disposable()).collect();
    let takes_a_tree = kept.iter().any(|each| existing_loss(each) == Some(Loss::Tree));
    let names_files = path::name(&target.path)
        .rsplit_once('.')
        .is_some_and(|(_, extension)| !extension.is_empty() && mark::is_known(extension));
    if takes_a_tree
        || found.is_empty() && !names_files && !target.is_committed()
        || !kept.is_empty() && target.takes_whole_folder()
    {
        return Some(Loss::Tree);
    }
    if kept.is_empty() { None } else { files::delete_loss(target) }
}

/// Deleting every file below a folder, as `find -delete` can, is deleting its tree.
fn delete_loss(target: &Target<'_>) -> Option<Loss> {
    if target.path.contains(mark::EMPTY_BELOW) {
        return None;
    }
    if !(target.path.contains(mark::is_descent) && target.takes_whole_folder()) {
        return files::delete_loss(target);
    }
    if target.is_vital() {
        return Some(Loss::Root);
    }
    let is_one_file = || target.at(target.fixed_part()).kind() == Some(Kind::File);
    match target.receives_a_move() {
        false if target.is_disposable() => None,
        false if !target.is_unknown() && is_one_file() => files::delete_loss(&target.at(target.fixed_part())),
        _ => Some(Loss::Tree),
    }
}
