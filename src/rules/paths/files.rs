//! Single files that must not be deleted or overwritten, and globs that take too much.

use super::target::Target;
use crate::model::{Effect, Subject, mark, path};
use crate::packs::places;
use crate::packs::schema::Loss;
use crate::world::{self, Kind, Tracking};

/// Plain `rm`.
pub fn delete_loss(target: &Target<'_>) -> Option<Loss> {
    let is_wide = target.is_pattern() || target.path.contains(mark::LISTED);
    let by_name = named_loss(target);
    if by_name.is_none() && !is_wide
        || target.is_harmless_unset_temp()
        || !target.receives_a_move() && target.is_disposable()
    {
        return None;
    }
    if !is_wide {
        return by_name.filter(|loss| target.is_irreplaceable(*loss));
    }
    if target.takes_whole_folder() && target.is_vital() {
        return Some(Loss::Root);
    }
    glob_loss(target, by_name)
}

fn named_loss(target: &Target<'_>) -> Option<Loss> {
    let file = target.path.as_str();
    if target.is_secret() {
        Some(Loss::Secret)
    } else if is_git_data(file) {
        Some(Loss::GitData)
    } else if places::is_database(file) {
        Some(Loss::Database)
    } else if places::listed("vital-files", &target.written) {
        Some(Loss::SystemFile)
    } else {
        target.is_device().then_some(Loss::Device)
    }
}

fn glob_loss(target: &Target<'_>, by_name: Option<Loss>) -> Option<Loss> {
    if target.takes_whole_folder() || target.path.contains(mark::LISTED) {
        return Some(Loss::Glob);
    }
    let by_name = by_name.filter(|loss| *loss != Loss::Database);
    // Where the folder is unknown, so is whether the glob reaches outside the project.
    if target.path.starts_with(mark::UNKNOWN) {
        return by_name;
    }
    // A call that starts in a home folder has no project beyond that folder itself.
    let project = &target.paths.surroundings().project;
    let strays =
        target.at(project).is_vital() && (target.fixed_part() != project || target.path.contains(mark::is_descent));
    if !target.is_in_project() || strays || target.takes_tracked_files() {
        return by_name.or(Some(Loss::Glob));
    }
    let has_fixed_end =
        path::name(&target.path).rsplit_once('.').is_some_and(|(_, extension)| mark::is_known(extension));
    if by_name.is_some()
        || target.is_unknown()
        || has_fixed_end && !places::is_database(&target.path) && target.path.contains(mark::is_descent)
    {
        return by_name;
    }
    world::expand(target.world, &target.path)
        .map_or(Some(Loss::Glob), |found| found.iter().find_map(|file| delete_loss(&target.at(file))))
}

pub fn overwrite_loss(target: &Target<'_>) -> Option<Loss> {
    if target.is_device() {
        return Some(Loss::Device);
    }
    let (file, exists) = (target.path.as_str(), || target.kind().map(|kind| kind != Kind::Absent));
    let is_system = |list: &str| places::listed(list, &target.written) || places::listed(list, file);
    let loss = if target.is_secret() {
        let must_exist = target.is_in_project() || target.is_from_file_tool();
        let could_be_anywhere =
            target.is_here() && file.starts_with(mark::UNKNOWN) && !places::listed("secret-places", file);
        (!could_be_anywhere && (!must_exist || exists() != Some(false))).then_some(Loss::Secret)
    } else if is_git_data(file) {
        (target.is_from_file_tool() || exists() != Some(false) && !places::listed("editable-git-data", file))
            .then_some(Loss::GitData)
    } else if is_system("system") {
        let is_new = (exists() != Some(true) || target.kind() == Some(Kind::Folder)) && is_system("drop-in")
            || exists() == Some(false) && (target.is_from_file_tool() || target.is_linked() || is_system("programs"));
        (!is_new && !target.is_in_own_project()).then_some(Loss::SystemFile)
    } else if places::is_database(file) {
        Some(Loss::Database)
    } else {
        None
    };
    loss.filter(|loss| !target.is_temp() && target.is_irreplaceable(*loss))
}

/// Appending to a file, or changing it in place.
pub fn edit_loss(target: &Target<'_>) -> Option<Loss> {
    if target.is_device() {
        return Some(Loss::Device);
    }
    (target.is_from_file_tool() && is_git_data(&target.path) && !target.is_temp()).then_some(Loss::GitData)
}

fn is_git_data(file: &str) -> bool {
    (file.contains("/.git/") || file.ends_with("/.git")) && !file.ends_with(".lock")
}

impl Target<'_> {
    fn is_secret(&self) -> bool {
        places::is_secret(&self.path) || places::is_secret(&self.written)
    }

    fn is_from_file_tool(&self) -> bool {
        matches!(self.paths.facts.request.subject, Subject::Effects { .. })
    }

    fn is_linked(&self) -> bool {
        matches!(self.paths.facts.trace.actions[self.index].effect, Effect::Link { .. })
    }

    /// A project may lie in a system folder, such as `/usr/src/app`.
    fn is_in_own_project(&self) -> bool {
        let around = self.paths.surroundings();
        self.is_in_project()
            && !places::is_vital(&around.project)
            && (around.is_work_tree || places::listed("drop-in", &self.path))
    }

    /// Git can bring back what is tracked and unmodified, and a database that is not there holds nothing.
    fn is_irreplaceable(&self, loss: Loss) -> bool {
        match loss {
            Loss::Secret => self.tracking() != Some(Tracking::Clean),
            Loss::Database => {
                (!self.is_here() || self.kind() == Some(Kind::File))
                    && self.tracking() != Some(Tracking::Clean)
                    && !self.is_disposable()
            }
            _ => true,
        }
    }
}
