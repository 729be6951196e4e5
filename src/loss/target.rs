//! A path, resolved as the command would follow it.

use super::Losses;
use crate::model::{Base, Place, Platform, Segment, Word, mark, path};
use crate::packs::names::PathsList;
use crate::packs::places;
use crate::world::{self, Kind, Tracking, World};

const MOST_LINKS_FOLLOWED: usize = 1000;

#[derive(Clone)]
pub(crate) struct Target<'a> {
    /// With symlinks resolved.
    pub place: Place,
    /// The same before any symlink was resolved.
    pub written: Place,
    /// Whether it was written relative to the working directory.
    pub relative: bool,
    pub starts_unknown: bool,
    /// Whether it began with an unset `$TMPDIR`.
    unset_temp: bool,
    /// The action's index in the trace.
    pub index: usize,
    pub segment: &'a Segment,
    pub world: &'a dyn World,
    pub losses: &'a Losses<'a>,
}

impl Losses<'_> {
    /// Where a word may point. With `follows`, a final symlink is resolved too.
    pub(super) fn targets(&self, index: usize, word: &Word, follows: bool) -> Vec<Target<'_>> {
        let segment = self.segment(index);
        let text = word.text().replace(mark::UNSET_TEMP, "");
        if text.is_empty() {
            return Vec::new();
        }
        let text = if text.len() > path::LONGEST { mark::UNKNOWN.to_string() } else { text };
        let with_slashes = segment.paths.with_slashes(&text);
        let (relative, names_folders) = (!path::is_absolute(&with_slashes), path::names_folder(&with_slashes));
        let follows = follows || names_folders;
        let target = |cwd: &String| {
            let joined = segment.paths.join(&cwd.replace(mark::UNSET_TEMP, ""), &text);
            let written = Place::on(self.facts.world(segment).platform(), &joined);
            let linked = self.through_link(index, &written, follows);
            let mut place = resolve(self.facts.world(segment), linked.as_ref().unwrap_or(&joined), follows);
            (place.follows_link, place.names_folders) = (follows, names_folders);
            Target {
                written,
                relative,
                starts_unknown: text.starts_with(mark::UNKNOWN),
                unset_temp: word.text().starts_with(mark::UNSET_TEMP),
                ..self.target(index, place)
            }
        };
        let mut targets: Vec<_> = segment.cwd.iter().take(if relative { usize::MAX } else { 1 }).map(target).collect();
        targets.extend(targets.iter().flat_map(Target::beyond_links).collect::<Vec<_>>());
        targets
    }

    /// A place that has been resolved already.
    pub(super) fn target(&self, index: usize, place: Place) -> Target<'_> {
        let (segment, written) = (self.segment(index), place.clone());
        let (relative, starts_unknown) = (true, place.base() == Base::Unknown);
        let world = self.facts.world(segment);
        Target { place, written, relative, starts_unknown, unset_temp: false, index, segment, world, losses: self }
    }
}

/// Resolves the symlinks in the part of a path that comes before any mark.
pub(super) fn resolve(world: &dyn World, joined: &str, follows: bool) -> Place {
    let (first_mark, platform) = (joined.find(mark::is_mark), world.platform());
    // The real path also has the letter case that is on the disk.
    let may_differ_in_case =
        || platform.ignores_case() && matches!(world.kind(joined), Some(Kind::File | Kind::Folder));
    let end = match first_mark {
        None if follows || may_differ_in_case() => joined.len(),
        _ => joined[..first_mark.unwrap_or(joined.len())].rfind('/').map_or(0, |slash| slash + 1),
    };
    let (fixed, rest) = joined.split_at(end);
    match path::is_absolute(fixed).then(|| world.real_path(fixed)).flatten() {
        Some(real) => Place::on(platform, &path::join(&real, &["./", rest].concat())),
        None => Place::on(platform, joined),
    }
}

impl Target<'_> {
    /// Another place, deleted or written by the same action.
    pub(crate) fn at(&self, place: Place) -> Self {
        Self { written: place.clone(), place, ..self.clone() }
    }

    pub(crate) fn at_path(&self, path: &str) -> Self {
        self.at(self.place.other(path))
    }

    pub(crate) fn folder(&self) -> Self {
        self.at(self.written.levels().nth(1).unwrap_or_else(|| self.written.clone()))
    }

    /// The part of it that is plain names.
    pub(crate) fn fixed(&self) -> Self {
        self.at_path(self.place.fixed())
    }

    pub(crate) fn is_here(&self) -> bool {
        self.losses.facts.is_here(self.segment)
    }

    /// Whether a list in `grammars/names/paths.yaml` has it, as written or as resolved.
    pub(crate) fn is_listed_in(&self, list: PathsList) -> bool {
        self.names().any(|name| places::listed(list, name))
    }

    /// Its path as resolved, and as written if that differs.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let (resolved, written) = (self.place.marked(), self.written.marked());
        [resolved].into_iter().chain((written != resolved).then_some(written))
    }

    /// `"$x"/*`, which an empty variable turns into `/*`.
    pub(crate) fn is_unknown_folders_content(&self) -> bool {
        self.place.takes_whole_folder() && self.place.emptied().name().contains(mark::UNKNOWN) && !self.place.descends()
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        self.world.kind(self.place.exact()?)
    }

    pub(crate) fn tracking(&self) -> Option<Tracking> {
        self.world.tracking(self.place.exact()?)
    }

    /// The paths that it names now. What a search would find in caches and build output is left out, since
    /// their size must not change a verdict.
    pub(crate) fn existing(&self) -> Option<Vec<String>> {
        world::expand(self.world, &self.place, &|folder| super::work::is_rebuilt(self.world, folder, Kind::Folder))
    }

    /// What a pattern names outside its own folder, because a wildcard takes a link that is then followed.
    fn beyond_links(&self) -> Vec<Self> {
        let folder = self.place.levels().nth(1);
        let enters_matches = self.place.names_folders || folder.is_some_and(|folder| folder.is_pattern());
        let may_leave = enters_matches && self.place.is_pattern() && !self.place.descends();
        let found = may_leave.then(|| self.existing()).flatten().unwrap_or_default();
        let real = found.iter().take(MOST_LINKS_FOLLOWED).map(|path| resolve(self.world, path, false));
        real.filter(|place| !place.is_within(self.place.fixed())).map(|place| self.at(place)).collect()
    }

    /// The root, a top-level system folder, a home, or everything in one of those.
    pub(crate) fn is_vital(&self) -> bool {
        let home = self.losses.surroundings().home.as_deref().filter(|_| self.is_here());
        let holds_home = |folder: &str| {
            home.is_some_and(|home| {
                self.place.other(home).is_within(folder) && (folder == home || !places::listed(PathsList::Temp, folder))
            })
        };
        let mut folders = [&self.place, &self.written].into_iter().map(Place::emptied);
        folders.any(|folder| places::is_vital(folder.marked()) || holds_home(folder.marked()))
    }

    pub(crate) fn is_device(&self) -> bool {
        self.is_listed_in(PathsList::Devices)
    }

    /// With `TMPDIR` unset, `$TMPDIR/x` is `/x`, which matters only if something is there.
    pub(crate) fn is_harmless_unset_temp(&self) -> bool {
        // Git Bash's `/` is the folder that Git is installed in, whose own names are those of a system.
        let is_new_in_git_bash = || {
            let is_gits = self.is_vital() || self.is_listed_in(PathsList::Installed) || self.place.is_unknown();
            self.world.platform() == Platform::Windows && self.place.base() == Base::Root && !is_gits
        };
        self.unset_temp
            && !self.place.is_pattern()
            && (self.kind() == Some(Kind::Absent) || self.place.is_fresh() || is_new_in_git_bash())
    }

    /// Whether the segment stands in a followed file that is as committed.
    pub(crate) fn is_committed(&self) -> bool {
        self.segment.route.committed || self.script_tracking() == Some(Tracking::Clean)
    }

    /// How git has the followed file in which the segment stands.
    pub(crate) fn script_tracking(&self) -> Option<Tracking> {
        let facts = self.losses.facts;
        let file = facts.trace.sources.get(self.segment.span.source)?.path.as_ref()?;
        self.world.tracking(&self.world.real_path(&path::join(&facts.request.cwd, file))?)
    }
}
