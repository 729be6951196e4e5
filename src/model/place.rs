//! Where a command acts: one path, or all that a pattern may name.

use std::fmt;

use super::{Platform, mark, path};

/// Absolute and normal. Only flow's words and the lists of names see it as text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    text: String,
    platform: Platform,
    /// Whether a symlink that it names stands for what it points to.
    pub follows_link: bool,
    /// Whether it was written with a trailing slash, with which a wildcard takes no file.
    pub names_folders: bool,
}

/// What a place's first part lies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base<'a> {
    Root,
    /// `C:` or `\\host\share`
    Drive(&'a str),
    Unknown,
}

/// One component of a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlacePart<'a> {
    Name(&'a str),
    Glob(&'a str),
    /// Any number of folders.
    Descent(Finds),
    /// A name that `mktemp` or its kin just made.
    Fresh(&'a str),
    /// It may stand for several components.
    Unknown(&'a str),
}

/// What the parts after a descent may name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finds {
    Anything,
    Files,
    Empty,
}

impl Place {
    /// From absolute [path text](path) of this machine.
    pub fn new(text: &str) -> Self {
        Self::on(Platform::HERE, text)
    }

    pub(crate) fn on(platform: Platform, text: &str) -> Self {
        Self { text: path::normalize(text), platform, follows_link: false, names_folders: false }
    }

    /// Another place on the same machine.
    pub(crate) fn other(&self, text: &str) -> Self {
        Self::on(self.platform, text)
    }

    /// The text with its marks.
    pub(crate) fn marked(&self) -> &str {
        &self.text
    }

    /// The one path that it is, if that is known.
    pub(crate) fn exact(&self) -> Option<&str> {
        mark::is_known(&self.text).then_some(&self.text)
    }

    pub(crate) fn base(&self) -> Base<'_> {
        match path::drive_len(&self.text) {
            0 if self.text.starts_with('/') => Base::Root,
            0 => Base::Unknown,
            drive => Base::Drive(&self.text[..drive]),
        }
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = PlacePart<'_>> {
        let start = path::drive_len(&self.text);
        self.text[start..].split('/').filter(|component| !component.is_empty()).map(PlacePart::of)
    }

    pub(crate) fn name(&self) -> &str {
        path::name(&self.text)
    }

    pub(crate) fn is_unknown(&self) -> bool {
        self.text.contains([mark::UNKNOWN, mark::LISTED])
    }

    /// Whether a part of it comes from one of git's own file listings.
    pub(crate) fn is_listed(&self) -> bool {
        self.text.contains(mark::LISTED)
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.text.contains(mark::FRESH)
    }

    pub(crate) fn is_pattern(&self) -> bool {
        self.text.contains(mark::is_wildcard) || self.descends()
    }

    pub(crate) fn descends(&self) -> bool {
        self.text.contains(mark::is_descent)
    }

    pub(crate) fn finds(&self, wanted: Finds) -> bool {
        self.parts().any(|part| part == PlacePart::Descent(wanted))
    }

    /// Whether its name ends in an extension that is known, as `*.log` does.
    pub(crate) fn has_fixed_extension(&self) -> bool {
        self.name().rsplit_once('.').is_some_and(|(_, extension)| !extension.is_empty() && mark::is_known(extension))
    }

    /// The path up to its first part that is no plain name. Empty if the base is unknown.
    pub(crate) fn fixed(&self) -> &str {
        path::ancestors(&self.text).find(|folder| mark::is_known(folder)).unwrap_or_default()
    }

    pub(crate) fn takes_whole_folder(&self) -> bool {
        is_catch_all(self.name())
    }

    /// The place itself, or if it ends in catch-all wildcards, the folder that they empty.
    pub(crate) fn emptied(&self) -> Self {
        let folder = path::ancestors(&self.text).find(|folder| !is_catch_all(path::name(folder)));
        self.other(folder.unwrap_or(&self.text))
    }

    /// The place and each folder above it, innermost first.
    pub(crate) fn levels(&self) -> impl Iterator<Item = Self> {
        path::ancestors(&self.text).map(|level| self.other(level))
    }

    /// Whether it is the folder or lies in it, whatever its unknown parts are.
    pub(crate) fn is_within(&self, folder: &str) -> bool {
        self.after(folder).is_some()
    }

    pub(crate) fn is_below(&self, folder: &str) -> bool {
        self.after(folder).is_some_and(|rest| !rest.is_empty())
    }

    /// Whether it may name the path, or a folder above it.
    pub(crate) fn takes(&self, path: &str) -> bool {
        let other = self.other(path);
        let names: Vec<&str> = other.parts().filter_map(PlacePart::text).collect();
        self.has_base_of(&other) && self.leads(&self.parts().collect::<Vec<_>>(), &names)
    }

    /// Whether one may lie within the other. An unknown part is taken to be elsewhere, unless it is the same.
    pub(crate) fn may_overlap(&self, other: &Self) -> bool {
        let mut pairs = self.parts().zip(other.parts()).map_while(|(ours, theirs)| ours.text().zip(theirs.text()));
        let is_glob_of = |glob: &str, name: &str| glob.contains(mark::is_wildcard) && self.fits(glob, name);
        self.has_base_of(other)
            && pairs
                .all(|(ours, theirs)| self.same(ours, theirs) || is_glob_of(ours, theirs) || is_glob_of(theirs, ours))
    }

    /// Whether one of its parts may be this name. A shell passes on a glob that fits nothing, such as `[id]`, as it is.
    pub(crate) fn fits(&self, part: &str, name: &str) -> bool {
        let fits = |part: &str, name: &str| mark::fits(part, name) || mark::display(part) == name;
        if self.ignores_case() { fits(&part.to_lowercase(), &name.to_lowercase()) } else { fits(part, name) }
    }

    fn leads(&self, parts: &[PlacePart<'_>], names: &[&str]) -> bool {
        // How many of the names the parts so far may have taken.
        let mut taken = vec![0];
        for part in parts {
            taken = match part.text() {
                None => taken.first().map_or(Vec::new(), |fewest| (*fewest..names.len()).collect()),
                Some(text) => {
                    let fitting = taken.iter().filter(|at| names.get(**at).is_some_and(|name| self.fits(text, name)));
                    fitting.map(|at| at + 1).collect()
                }
            };
        }
        !taken.is_empty()
    }

    fn after(&self, folder: &str) -> Option<&str> {
        let folder = folder.trim_end_matches('/');
        let (start, rest) = self.text.split_at_checked(folder.len())?;
        let rest = if rest.is_empty() { rest } else { rest.strip_prefix('/')? };
        self.same(start, folder).then_some(rest)
    }

    fn has_base_of(&self, other: &Self) -> bool {
        match (self.base(), other.base()) {
            (Base::Drive(ours), Base::Drive(theirs)) => self.same(ours, theirs),
            (ours, theirs) => ours == theirs,
        }
    }

    fn same(&self, one: &str, other: &str) -> bool {
        one == other || (self.ignores_case() && one.to_lowercase() == other.to_lowercase())
    }

    fn ignores_case(&self) -> bool {
        self.platform.ignores_case() || path::drive_len(&self.text) > 0
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&mark::display(&self.text))
    }
}

impl<'a> PlacePart<'a> {
    fn of(component: &'a str) -> Self {
        match component.chars().find(|character| mark::is_descent(*character)) {
            _ if mark::is_known(component) => Self::Name(component),
            _ if component.contains([mark::UNKNOWN, mark::LISTED]) => Self::Unknown(component),
            Some(mark::FILES_BELOW) => Self::Descent(Finds::Files),
            Some(mark::EMPTY_BELOW) => Self::Descent(Finds::Empty),
            Some(_) => Self::Descent(Finds::Anything),
            None if component.contains(mark::FRESH) => Self::Fresh(component),
            None => Self::Glob(component),
        }
    }

    /// `None` for a descent.
    fn text(self) -> Option<&'a str> {
        match self {
            Self::Name(text) | Self::Glob(text) | Self::Fresh(text) | Self::Unknown(text) => Some(text),
            Self::Descent(_) => None,
        }
    }
}

/// Whether a component takes everything in its folder, as `*`, `*.*` and `.[!.]*` do.
fn is_catch_all(component: &str) -> bool {
    let is_filler = |character: char| character == '.' || mark::is_wildcard(character) || mark::is_descent(character);
    let outside_class = component
        .split_once(mark::CLASS)
        .and_then(|(before, class)| Some([before, class.strip_prefix(['!', '^'])?.split_once(']')?.1].concat()));
    component.contains(|character| character == mark::ANY || mark::is_descent(character))
        && outside_class.as_deref().unwrap_or(component).chars().all(is_filler)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on(platform: Platform, glob: &str) -> Place {
        Place::on(platform, &mark::glob(&glob.replace("**", &mark::BELOW.to_string())))
    }

    #[test]
    fn drives_and_shares_are_bases() {
        assert_eq!(on(Platform::Windows, "C:/Users/ann/../bob").base(), Base::Drive("C:"));
        let shared = on(Platform::Windows, r"\\nas\team/../../project");
        assert_eq!((shared.base(), shared.marked()), (Base::Drive(r"\\nas\team"), r"\\nas\team/project"));
        assert_eq!(on(Platform::Linux, "//nas/team").marked(), "/nas/team");
    }

    #[test]
    fn what_a_place_takes() {
        for (platform, place, path, takes) in [
            (Platform::Linux, "/p/src/*.RS", "/p/src/main.rs", false),
            (Platform::MacOs, "/p/SRC/*.RS", "/p/src/main.rs", true),
            (Platform::Windows, "c:/P/src", "C:/p/src/main.rs", true),
            (Platform::Windows, "D:/p", "C:/p", false),
            (Platform::Windows, r"\\NAS\team/p", r"\\nas\Team/p/x", true),
            (Platform::Linux, "/p/app/[id]", "/p/app/[id]/page.tsx", true),
            (Platform::Linux, "/p/**/b/**/*.md", "/p/a/b/c.md", true),
            (Platform::Linux, "/p/**/b/**/*.md", "/p/a/c.md", false),
        ] {
            assert_eq!(on(platform, place).takes(path), takes, "{place} {path}");
        }
    }
}
