//! A path, resolved as the command would follow it.

use super::Paths;
use crate::model::{Segment, Word, mark, path};
use crate::packs::places;
use crate::world::{Kind, Tracking, World};

#[derive(Clone)]
pub struct Target<'a> {
    /// Normal and absolute, with symlinks resolved. It may hold marks.
    pub path: String,
    /// The same before any symlink was resolved.
    pub written: String,
    /// Whether it was written relative to the working directory.
    pub relative: bool,
    /// Whether it began with an unset `$TMPDIR`.
    unset_temp: bool,
    /// The action's index in the trace.
    pub index: usize,
    pub segment: &'a Segment,
    pub world: &'a dyn World,
    pub paths: &'a Paths<'a>,
}

impl Paths<'_> {
    /// Where a word may point. With `follows`, a final symlink is resolved too.
    pub(super) fn targets(&self, index: usize, word: &Word, follows: bool) -> Vec<Target<'_>> {
        let segment = self.facts.segment(&self.facts.trace.actions[index]);
        let world = self.facts.world(segment);
        let text = word.text().replace(mark::UNSET_TEMP, "");
        if text.is_empty() {
            return Vec::new();
        }
        let text = if text.len() > path::LONGEST { mark::UNKNOWN.to_string() } else { text };
        let relative = !path::is_absolute(&text);
        let follows = follows || text.ends_with('/') || matches!(path::name(&text), "." | "..");
        let target = |cwd: &String| {
            let joined = path::join(&cwd.replace(mark::UNSET_TEMP, ""), &text);
            let written = path::normalize(&joined);
            let linked = self.history().through_link(index, &written, follows);
            let path = resolve(world, linked.as_ref().unwrap_or(&joined), follows);
            Target {
                path,
                written,
                relative,
                unset_temp: word.text().starts_with(mark::UNSET_TEMP),
                index,
                segment,
                world,
                paths: self,
            }
        };
        segment.cwd.iter().take(if relative { usize::MAX } else { 1 }).map(target).collect()
    }
}

/// Resolves the symlinks in the part of a path that comes before any mark.
fn resolve(world: &dyn World, joined: &str, follows: bool) -> String {
    let first_mark = joined.find(mark::is_mark);
    let end = match first_mark {
        None if follows => joined.len(),
        _ => joined[..first_mark.unwrap_or(joined.len())].rfind('/').map_or(0, |slash| slash + 1),
    };
    let (fixed, rest) = joined.split_at(end);
    match path::is_absolute(fixed).then(|| world.real_path(fixed)).flatten() {
        Some(real) => path::normalize(&format!("{real}/{rest}")),
        None => path::normalize(joined),
    }
}

/// Whether a path component takes everything in its folder, as `*`, `*.*` and `.[!.]*` do.
fn is_catch_all(component: &str) -> bool {
    let is_filler = |character: char| character == '.' || mark::is_wildcard(character) || mark::is_descent(character);
    let outside_class = component
        .split_once(mark::CLASS)
        .and_then(|(before, class)| Some([before, class.strip_prefix(['!', '^'])?.split_once(']')?.1].concat()));
    component.contains(|character| character == mark::ANY || mark::is_descent(character))
        && outside_class.as_deref().unwrap_or(component).chars().all(is_filler)
}

impl Target<'_> {
    /// Another path, deleted or written by the same action.
    pub fn at(&self, path: &str) -> Self {
        Self { path: path.to_owned(), written: path.to_owned(), ..self.clone() }
    }

    pub fn is_here(&self) -> bool {
        self.paths.facts.is_here(self.segment)
    }

    pub fn is_unknown(&self) -> bool {
        self.path.contains([mark::UNKNOWN, mark::LISTED])
    }

    pub fn is_pattern(&self) -> bool {
        self.path.contains(|character| mark::is_wildcard(character) || mark::is_descent(character))
    }

    pub fn takes_whole_folder(&self) -> bool {
        is_catch_all(path::name(&self.path))
    }

    /// `"$x"/*`, which an empty variable turns into `/*`.
    pub fn is_unknown_folders_content(&self) -> bool {
        self.takes_whole_folder()
            && path::name(self.emptied_folder()).contains(mark::UNKNOWN)
            && !self.path.contains(mark::is_descent)
    }

    /// The path, or if it ends in catch-all wildcards, the folder that they empty.
    pub fn emptied_folder(&self) -> &str {
        emptied(&self.path)
    }

    /// The path up to its first component that holds a mark.
    pub fn fixed_part(&self) -> &str {
        path::ancestors(&self.path).find(|part| mark::is_known(part)).unwrap_or_default()
    }

    pub fn kind(&self) -> Option<Kind> {
        mark::is_known(&self.path).then(|| self.world.kind(&self.path)).flatten()
    }

    pub fn tracking(&self) -> Option<Tracking> {
        mark::is_known(&self.path).then(|| self.world.tracking(&self.path)).flatten()
    }

    /// The root, a top-level system folder, a home, or everything in one of those.
    pub fn is_vital(&self) -> bool {
        let home = self.paths.surroundings().home.as_deref().filter(|_| self.is_here());
        let holds_home = |folder: &str| {
            home.is_some_and(|home| {
                path::is_within(home, folder) && (folder == home || !places::listed("temp", folder))
            })
        };
        [&self.path, &self.written]
            .into_iter()
            .map(|whole| emptied(whole))
            .any(|folder| places::is_vital(folder) || holds_home(folder))
    }

    pub fn is_device(&self) -> bool {
        places::listed("devices", &self.path) || places::listed("devices", &self.written)
    }

    /// With `TMPDIR` unset, `$TMPDIR/x` is `/x`, which matters only if something is there.
    pub fn is_harmless_unset_temp(&self) -> bool {
        self.unset_temp && !self.is_pattern() && (self.kind() == Some(Kind::Absent) || self.path.contains(mark::FRESH))
    }

    /// Whether the segment stands in a followed file that is as committed.
    pub fn is_committed(&self) -> bool {
        let facts = self.paths.facts;
        let file = facts.trace.sources.get(self.segment.span.source).and_then(|source| source.path.as_ref());
        let is_clean = |file: &String| {
            let real = self.world.real_path(&path::join(&facts.request.cwd, file));
            real.and_then(|real| self.world.tracking(&real)) == Some(Tracking::Clean)
        };
        self.segment.route.committed || file.is_some_and(is_clean)
    }
}

fn emptied(whole: &str) -> &str {
    path::ancestors(whole).find(|part| !is_catch_all(path::name(part))).unwrap_or(whole)
}
