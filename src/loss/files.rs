//! Single files that must not be deleted or overwritten, and globs that take too much.

use super::own_input;
use super::target::Target;
use crate::model::{Action, Base, Effect, Subject, path};
use crate::packs::names::PathsList;
use crate::packs::places;
use crate::packs::schema::Loss;
use crate::world::{Kind, Tracking};

/// Plain `rm`.
pub(crate) fn delete_loss(target: &Target<'_>) -> Option<Loss> {
    let is_wide = target.place.is_pattern() || target.place.is_listed();
    let by_name = named_loss(target);
    if by_name.is_none() && !is_wide {
        return None;
    }
    if target.is_harmless_unset_temp() || (!target.receives_a_move() && target.is_disposable()) {
        return None;
    }
    if !is_wide {
        return by_name.filter(|loss| target.is_irreplaceable(*loss));
    }
    if target.place.takes_whole_folder() && target.is_vital() {
        return Some(Loss::Root);
    }
    glob_loss(target, by_name)
}

fn named_loss(target: &Target<'_>) -> Option<Loss> {
    if target.is_secret() {
        Some(Loss::Secret)
    } else if target.is_git_data() {
        Some(Loss::GitData)
    } else if target.is_database() {
        Some(Loss::Database)
    } else if places::listed(PathsList::VitalFiles, target.written.marked()) {
        Some(Loss::SystemFile)
    } else if target.is_start_up_file() {
        Some(Loss::StartUpFile)
    } else {
        target.is_device().then_some(Loss::Device)
    }
}

fn glob_loss(target: &Target<'_>, by_name: Option<Loss>) -> Option<Loss> {
    let place = &target.place;
    if place.takes_whole_folder() || place.is_listed() {
        return Some(Loss::Glob);
    }
    let by_name = by_name.filter(|loss| *loss != Loss::Database);
    // Where the folder is unknown, so is whether the glob reaches outside the project.
    if place.base() == Base::Unknown {
        return by_name;
    }
    // `app/[id]/page.tsx` looks like a glob, and names one file.
    let literal = target.at_path(&place.to_string());
    if literal.kind() == Some(Kind::File) && target.existing().is_some_and(|found| found.len() == 1) {
        return delete_loss(&literal);
    }
    // A call that starts in a home folder has no project beyond that folder itself.
    let project = &target.losses.surroundings().project;
    let strays = target.at_path(project).is_vital() && (place.fixed() != project || place.descends());
    if !target.is_in_project() || strays || target.takes_tracked_files() {
        return by_name.or(Some(Loss::Glob));
    }
    let searches_by_extension = place.descends() && place.has_fixed_extension() && !target.is_database();
    if by_name.is_some() || place.is_unknown() || searches_by_extension {
        return by_name;
    }
    let Some(found) = target.existing() else { return Some(Loss::Glob) };
    found.iter().find_map(|file| delete_loss(&target.at_path(file)))
}

pub(crate) fn overwrite_loss(target: &Target<'_>) -> Option<Loss> {
    if target.is_device() {
        return Some(Loss::Device);
    }
    let loss = if target.is_secret() {
        replaces_secret(target).then_some(Loss::Secret)
    } else if target.is_git_data() {
        let is_for_people = places::listed(PathsList::EditableGitData, target.place.marked());
        let replaces_gits_own = target.exists() != Some(false) && !is_for_people;
        (target.is_from_file_tool() || replaces_gits_own).then_some(Loss::GitData)
    } else if target.is_listed_in(PathsList::System) {
        (!adds_system_file(target) && !target.is_in_own_project()).then_some(Loss::SystemFile)
    } else if target.is_own_input() {
        Some(Loss::OwnInput)
    } else if target.is_start_up_file() {
        // Editors, and scripts that rewrite the file, put what they have read back in its place.
        target.is_overwritten_by_shell().then_some(Loss::StartUpFile)
    } else {
        target.is_database().then_some(Loss::Database)
    };
    loss.filter(|loss| !target.is_temp() && target.is_irreplaceable(*loss))
}

/// Outside the project a secret's name is enough, since a new key there also takes the place of whatever is in use.
fn replaces_secret(target: &Target<'_>) -> bool {
    let place = &target.place;
    if target.is_here() && place.base() == Base::Unknown {
        return places::listed(PathsList::SecretPlaces, place.marked());
    }
    let is_copy = target.losses.facts.trace.arrivals.iter().any(|arrival| arrival.action == target.index);
    let may_be_new = target.is_in_project() || target.is_from_file_tool() || target.folder().is_in_new_folder();
    let is_new_copy = is_copy && !places::listed(PathsList::SecretPlaces, place.marked());
    !((may_be_new || is_new_copy) && target.exists() == Some(false))
}

/// Whether it installs or configures something, and replaces nothing.
fn adds_system_file(target: &Target<'_>) -> bool {
    let is_drop_in = target.is_listed_in(PathsList::DropIn);
    match target.exists() {
        Some(true) => is_drop_in && target.kind() == Some(Kind::Folder),
        None => is_drop_in,
        Some(false) => {
            let is_backup = target.losses.facts.trace.arrivals.iter().any(|arrival| {
                arrival.action == target.index && arrival.to.marked().starts_with(arrival.from.marked())
            });
            is_drop_in
                || is_backup
                || target.is_from_file_tool()
                || target.is_linked()
                || target.is_listed_in(PathsList::Programs)
        }
    }
}

pub(crate) fn move_loss(from: &Target<'_>) -> Option<Loss> {
    if from.is_vital() {
        return Some(Loss::MovedRoot);
    }
    (from.is_listed_in(PathsList::History) && !from.is_temp() && !from.is_in_new_folder()).then_some(Loss::MovedHistory)
}

/// Appending to a file, or changing it in place.
pub(crate) fn edit_loss(target: &Target<'_>) -> Option<Loss> {
    if target.is_device() {
        return Some(Loss::Device);
    }
    (target.is_from_file_tool() && target.is_git_data() && !target.is_temp()).then_some(Loss::GitData)
}

impl Target<'_> {
    /// Whether something is there to replace. A name that is partly unknown is compared with the files beside it.
    fn exists(&self) -> Option<bool> {
        if let Some(kind) = self.kind() {
            return Some(kind != Kind::Absent);
        }
        if self.fixed().kind()? == Kind::Absent {
            return Some(false);
        }
        let folder = path::parent(self.place.marked()).filter(|folder| *folder == self.place.fixed())?;
        let is_replaced =
            |(name, kind): &(String, Kind)| *kind != Kind::Folder && self.place.fits(self.place.name(), name);
        // An unknown part may hold slashes, so only one that follows a name's start is sure to stay in the folder.
        let has_known_start = self.place.name().starts_with(|first: char| first == '.' || first.is_alphanumeric());
        (has_known_start && !self.world.entries(folder)?.iter().any(is_replaced)).then_some(false)
    }

    fn is_secret(&self) -> bool {
        self.names().any(places::is_secret)
    }

    fn is_start_up_file(&self) -> bool {
        let file = self.written.marked();
        let own_home = self.losses.surroundings().home.as_deref().filter(|_| self.is_here());
        let mut homes = own_home.into_iter().chain(places::homes_around(file));
        homes.any(|home| path::relative(file, home).is_some_and(|rest| places::listed(PathsList::StartUpFiles, rest)))
    }

    fn is_overwritten_by_shell(&self) -> bool {
        matches!(self.losses.facts.trace.actions[self.index].effect, Effect::Overwrite(_))
            && self.segment.route.language.is_shell()
            && !self.is_from_file_tool()
    }

    fn is_own_input(&self) -> bool {
        let trace = self.losses.facts.trace;
        let Action { segment, by, effect: Effect::Overwrite(file), .. } = &trace.actions[self.index] else {
            return false;
        };
        matches!(by.as_str(), "redirect" | "tee") && own_input::is_read(file, *segment, trace)
    }

    fn is_database(&self) -> bool {
        places::is_database(self.place.marked())
    }

    pub(crate) fn is_git_data(&self) -> bool {
        let file = self.place.marked();
        (file.contains("/.git/") || file.ends_with("/.git")) && !file.ends_with(".lock")
    }

    fn is_from_file_tool(&self) -> bool {
        matches!(self.losses.facts.request.subject, Subject::Effects { .. })
    }

    fn is_linked(&self) -> bool {
        matches!(self.losses.facts.trace.actions[self.index].effect, Effect::Link { .. })
    }

    /// A project may lie in a system folder, such as `/usr/src/app`.
    fn is_in_own_project(&self) -> bool {
        let around = self.losses.surroundings();
        self.is_in_project()
            && !places::is_vital(&around.project)
            && (around.is_work_tree || places::listed(PathsList::DropIn, self.place.marked()))
    }

    /// Git can bring back what is tracked and unmodified, and a database that is not there holds nothing.
    fn is_irreplaceable(&self, loss: Loss) -> bool {
        match loss {
            Loss::Secret => self.tracking() != Some(Tracking::Clean),
            Loss::StartUpFile => {
                matches!(self.kind(), None | Some(Kind::File)) && self.tracking() != Some(Tracking::Clean)
            }
            Loss::Database => {
                (!self.is_here() || self.kind() == Some(Kind::File))
                    && self.tracking() != Some(Tracking::Clean)
                    && !self.is_disposable()
            }
            _ => true,
        }
    }
}
