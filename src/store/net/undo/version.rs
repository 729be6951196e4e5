//! One version of a file, wherever its bytes are: on disk, in the store, in git, or just merged.

use std::fs;

use bstr::{ByteSlice, ByteVec};
use gix_hash::ObjectId;

use super::super::format::{Content, FileState, Gap, Hash};
use super::super::objects::{self, Objects};
use super::super::raw;
use crate::store::{At, Error, Result};
use crate::world::stat::Stat;
use crate::world::{self, Git, Kind, ThisMachine};

#[derive(Clone)]
pub enum Version {
    /// What is at the path now. A file's content is not filled in.
    Present(FileState),
    Recorded(FileState),
    Merged {
        mode: u32,
        bytes: Vec<u8>,
    },
}

pub(crate) struct VersionReader<'a> {
    pub objects: &'a Objects,
    pub world: ThisMachine,
}

impl Version {
    /// A device, a pipe or a socket counts as a file that nothing is the same as.
    pub(crate) fn at(path: &[u8]) -> Result<Self> {
        let native = raw::native(path);
        let Stat { kind, mode, size, .. } = Stat::of(&native).at(&native)?;
        Ok(Self::Present(match kind {
            Kind::Absent => FileState::Absent,
            Kind::Folder => FileState::Folder { mode },
            Kind::Symlink => {
                FileState::Symlink { target: Vec::from_path_lossy(&fs::read_link(&native).at(&native)?).into_owned() }
            }
            Kind::File => FileState::File { mode, size, content: Content::Unsaved(Gap::Later) },
            Kind::Special => FileState::File { mode, size: u64::MAX, content: Content::Unsaved(Gap::Unreadable) },
        }))
    }

    pub(crate) fn node(&self) -> FileState {
        match self {
            Self::Present(node) | Self::Recorded(node) => node.clone(),
            Self::Merged { mode, bytes } => FileState::File {
                mode: *mode,
                size: bytes.len() as u64,
                content: Content::Saved(objects::digest(bytes)),
            },
        }
    }
}

impl VersionReader<'_> {
    /// `path` is where the version was, or is.
    pub(crate) fn bytes(&self, path: &[u8], version: &Version) -> Result<Vec<u8>> {
        match version {
            Version::Merged { bytes, .. } => Ok(bytes.clone()),
            Version::Present(_) => fs::read(raw::native(path)).at(&raw::native(path)),
            Version::Recorded(node) => match node.content() {
                Some(Content::Saved(hash)) => self.objects.read(hash),
                Some(Content::Committed(id)) => {
                    self.committed(path, id, node.size()).ok_or_else(|| Error::new("git no longer has its content"))
                }
                Some(Content::Unsaved(gap)) => Err(Error::new(format_args!("it was not saved: {}", gap.reason()))),
                None => Ok(Vec::new()),
            },
        }
    }

    fn committed(&self, path: &[u8], id: &[u8], size: u64) -> Option<Vec<u8>> {
        let text = raw::text(path);
        let (top, id) = (world::find_top(&text)?, ObjectId::try_from(id).ok()?);
        let blob = self.world.repository_at(top).blob(&id)?;
        if blob.len() as u64 == size {
            return Some(blob);
        }
        // git converted the file when it checked it out, as for CRLF or LFS, and only git can do that again.
        let name = format!("--path={}", raw::relative(path, top)?.as_bstr());
        Git::at(top).run(&["cat-file", "--filters", &name, &id.to_string()]).ok()
    }

    /// Whether a version has the node's kind and content. Its mode is not compared.
    pub(crate) fn is_same(&self, path: &[u8], version: &Version, node: &FileState) -> bool {
        match (version.node(), node) {
            (FileState::File { size, .. }, FileState::File { size: wanted, .. }) => {
                let recorded = Version::Recorded(node.clone());
                size == *wanted && self.digest(path, &recorded).is_some_and(|it| Some(it) == self.digest(path, version))
            }
            (FileState::Folder { .. }, FileState::Folder { .. }) => true,
            (other, _) => other == *node,
        }
    }

    fn digest(&self, path: &[u8], version: &Version) -> Option<Hash> {
        match version {
            Version::Present(_) => objects::hash_file(&raw::native(path)).ok().map(|(hash, _)| hash),
            Version::Recorded(node) if node.saved().is_some() => node.saved().copied(),
            _ => Some(objects::digest(&self.bytes(path, version).ok()?)),
        }
    }
}
