//! Works out how to take back the changes to files, without harm to what has moved on since.

use std::collections::BTreeMap;

use super::super::format::{FileChange, FileState, FolderRole, RawPath};
use super::super::raw;
use super::version::{Version, VersionReader};
use crate::store::{Error, Result};

const LARGEST_MERGED: u64 = 8 << 20;

/// One path to write or remove.
pub struct Rewrite {
    pub path: RawPath,
    /// Where the version was.
    pub origin: RawPath,
    pub role: FolderRole,
    pub version: Version,
    pub present: FileState,
    pub way: Way,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Restored,
    /// With the changes made since.
    Merged,
    /// Under another name, since the path has moved on.
    Beside,
}

/// A path's changes, newest first.
pub(crate) type Histories<'a> = BTreeMap<RawPath, Vec<&'a FileChange>>;

pub(crate) struct Planner<'a> {
    reader: &'a VersionReader<'a>,
    /// What goes after the name of a version that is put beside another.
    suffix: &'a str,
    /// Whether the net holds what is at a path now.
    is_saved: &'a dyn Fn(&[u8]) -> bool,
    /// Whether the files go somewhere new, so that the calls left nothing there.
    is_copy: bool,
    /// The folders that will be empty or new, each with where its content goes.
    cleared: BTreeMap<RawPath, RawPath>,
    pub steps: Vec<Rewrite>,
    /// The paths that stay as they are, each with why.
    pub left: Vec<(RawPath, &'static str)>,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(
        reader: &'a VersionReader<'a>,
        suffix: &'a str,
        is_saved: &'a dyn Fn(&[u8]) -> bool,
        is_copy: bool,
    ) -> Self {
        Self { reader, suffix, is_saved, is_copy, cleared: BTreeMap::new(), steps: Vec::new(), left: Vec::new() }
    }

    /// Folders come before what they hold. It fails if a write would go through a symlink.
    pub(crate) fn plan(&mut self, histories: &Histories<'_>) -> Result<()> {
        for (path, changes) in histories {
            let Some(newest) = changes.first() else { continue };
            let cleared =
                raw::ancestors(path).find_map(|folder| Some((self.cleared.get(folder)?, raw::relative(path, folder)?)));
            let (path, present) = match cleared {
                Some((to, [])) => (to.clone(), Version::Present(FileState::Absent)),
                Some((to, rest)) => (raw::join(to, rest), Version::Present(FileState::Absent)),
                None => (path.clone(), self.present(path)?),
            };
            self.plan_path(path, &newest.path, changes, present)?;
        }
        Ok(())
    }

    fn present(&self, path: &[u8]) -> Result<Version> {
        let (folder, _) = raw::split(path);
        let real =
            raw::ancestors(folder).find_map(|level| Some((level, std::fs::canonicalize(raw::native(level)).ok()?)));
        if let Some((level, _)) = real.filter(|(level, real)| crate::model::path::from_native(real) != raw::text(level))
        {
            let (link, path) = (raw::text(level), raw::text(path));
            return Err(Error::new(format_args!(
                "{link} is now behind a symlink, so {path} is not restored; use --to"
            )));
        }
        Version::at(path)
    }

    fn plan_path(&mut self, path: RawPath, origin: &[u8], changes: &[&FileChange], present: Version) -> Result<()> {
        let (mut version, mut way, mut displaced) = (present.clone(), Way::Restored, None);
        let is_same = |version: &Version, node: &FileState| {
            self.reader.is_same(
                if matches!(version, Version::Present(_)) && self.is_copy { &path } else { origin },
                version,
                node,
            )
        };
        for FileChange { before, after, .. } in changes {
            let after = if self.is_copy { &FileState::Absent } else { after };
            if is_same(&version, before) {
                // Only the mode may be left to take back.
                let is_same_kind = before.is_folder() == after.is_folder();
                if is_same_kind && mode(&version.node()) == mode(after) && mode(after) != mode(before) {
                    version = Version::Recorded(before.clone());
                }
            } else if version.node() == FileState::Absent || is_same(&version, after) {
                (version, displaced) = (Version::Recorded(before.clone()), None);
            } else if let Some(merged) = self.merge(origin, &version, after, before) {
                (version, way) = (merged, Way::Merged);
            } else {
                displaced = Some(before);
            }
        }
        let (role, now) = (changes[0].role, present.node());
        let is_present = matches!(version, Version::Present(_));
        let has_other_content = !is_present && !is_same(&present, &version.node());
        let is_changed = has_other_content || mode(&now) != mode(&version.node());
        let would_lose = has_other_content && now.content().is_some() && !(self.is_saved)(&path);
        if would_lose {
            return self.put_beside(&path, origin, role, version, "dcg has no copy of what is there now");
        }
        if let Some(old) = displaced {
            let kept = if old.is_committed() && !self.is_copy { &FileState::Absent } else { old };
            self.put_beside(&path, origin, role, Version::Recorded(kept.clone()), "it has changed since")?;
        }
        if is_changed {
            if version.node().is_folder() && !now.is_folder() {
                self.cleared.insert(path.clone(), path.clone());
            }
            self.steps.push(Rewrite { path, origin: origin.to_vec(), role, version, present: now, way });
        }
        Ok(())
    }

    /// git's own files get no twin: it would take some for its own.
    fn put_beside(
        &mut self,
        path: &[u8],
        origin: &[u8],
        role: FolderRole,
        version: Version,
        why: &'static str,
    ) -> Result<()> {
        let node = version.node();
        if node == FileState::Absent || role != FolderRole::Work {
            self.left.extend((role == FolderRole::Work).then(|| (path.to_vec(), why)));
            return Ok(());
        }
        let mut beside = [path, self.suffix.as_bytes()].concat();
        loop {
            let present = Version::at(&beside)?;
            if present.node() == FileState::Absent {
                break;
            }
            if self.reader.is_same(&beside, &present, &node) {
                self.cleared.extend(node.is_folder().then(|| (path.to_vec(), beside)));
                return Ok(());
            }
            beside.push(b'_');
        }
        self.cleared.extend(node.is_folder().then(|| (path.to_vec(), beside.clone())));
        self.steps.push(Rewrite {
            path: beside,
            origin: origin.to_vec(),
            role,
            version,
            present: FileState::Absent,
            way: Way::Beside,
        });
        Ok(())
    }

    /// The present, with the step from `after` back to `before` applied to it. `None` unless that is clean.
    fn merge(&self, path: &[u8], present: &Version, after: &FileState, before: &FileState) -> Option<Version> {
        let text = |version: &Version| {
            let node = version.node();
            let bytes = (node.content().is_some() && node.size() <= LARGEST_MERGED)
                .then(|| self.reader.bytes(path, version))?;
            bytes.ok().filter(|bytes| !bytes.contains(&0))
        };
        let (base, theirs) = (text(&Version::Recorded(after.clone()))?, text(&Version::Recorded(before.clone()))?);
        let bytes = diffy::merge_bytes(&base, &text(present)?, &theirs).ok()?;
        Some(Version::Merged { mode: mode(&present.node())?, bytes })
    }
}

pub(crate) fn mode(node: &FileState) -> Option<u32> {
    if let FileState::File { mode, .. } | FileState::Folder { mode } = node { Some(*mode) } else { None }
}
