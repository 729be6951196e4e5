//! Contents by their SHA-256, one file each.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::format::Hash;
use crate::store::{At, Error, Result, files};

/// From this size a file is streamed, and cloned where the file system can.
pub(crate) const LARGE: u64 = 1 << 20;

#[derive(Clone)]
pub struct Objects {
    pub folder: PathBuf,
}

/// A copy of a large file that has no name among the objects yet.
pub(crate) struct Copy {
    pub hash: Hash,
    pub size: u64,
    path: PathBuf,
}

impl Objects {
    pub(crate) fn path(&self, hash: &Hash) -> PathBuf {
        let name = hex::encode(hash);
        self.folder.join(&name[..2]).join(&name[2..])
    }

    pub(crate) fn has(&self, hash: &Hash, size: u64) -> bool {
        fs::metadata(self.path(hash)).is_ok_and(|found| found.len() == size)
    }

    /// Whether the object is there and has not gone bad. Nothing new may lean on one that has.
    pub(crate) fn is_sound(&self, hash: &Hash) -> bool {
        hash_file(&self.path(hash)).is_ok_and(|(found, _)| found == *hash)
    }

    pub(crate) fn read(&self, hash: &Hash) -> Result<Vec<u8>> {
        let bytes = fs::read(self.path(hash)).ok().filter(|bytes| digest(bytes) == *hash);
        bytes.ok_or_else(|| Error::new("its saved copy is damaged or gone"))
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self, hash: &Hash) -> Result<T> {
        postcard::from_bytes(&self.read(hash)?).map_err(Error::new)
    }

    /// The caller has seen that it is not sound. Nothing refers to an object before it is whole.
    pub(crate) fn write(&self, hash: &Hash, bytes: &[u8]) -> Result<()> {
        let path = self.path(hash);
        if let Ok(mut file) = files::create_new_private(&path) {
            return file.write_all(bytes).at(&path);
        }
        let temporary = self.temporary()?;
        files::create_new_private(&temporary)?.write_all(bytes).at(&temporary)?;
        self.name(&temporary, hash)
    }

    pub(crate) fn copy(&self, source: &Path) -> Result<Copy> {
        let mut copy = Copy { hash: Hash::default(), size: 0, path: self.temporary()? };
        reflink_copy::reflink_or_copy(source, &copy.path).at(&copy.path)?;
        files::set_mode(&copy.path, 0o600).at(&copy.path)?;
        (copy.hash, copy.size) = hash_file(&copy.path).at(&copy.path)?;
        Ok(copy)
    }

    pub(crate) fn keep(&self, copy: &Copy) -> Result<()> {
        self.name(&copy.path, &copy.hash)
    }

    fn name(&self, temporary: &Path, hash: &Hash) -> Result<()> {
        let path = self.path(hash);
        files::create_private_folder(path.parent().unwrap_or(&self.folder))?;
        fs::rename(temporary, &path).at(&path)
    }

    /// A name that is free. Upkeep removes what a killed process has left under one.
    fn temporary(&self) -> Result<PathBuf> {
        files::create_private_folder(&self.folder)?;
        let path = self.folder.join(format!("{}.part", std::process::id()));
        let _ = fs::remove_file(&path);
        Ok(path)
    }
}

impl Drop for Copy {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

pub(crate) fn digest(bytes: &[u8]) -> Hash {
    Sha256::digest(bytes).into()
}

/// With the file's size.
pub(crate) fn hash_file(path: &Path) -> io::Result<(Hash, u64)> {
    let mut file = File::open(path)?;
    let (mut hasher, mut size, mut piece) = (Sha256::new(), 0, Vec::new());
    while Read::by_ref(&mut file).take(LARGE).read_to_end(&mut piece)? > 0 {
        hasher.update(&piece);
        size += piece.len() as u64;
        piece.clear();
    }
    Ok((hasher.finalize().into(), size))
}

pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    postcard::to_allocvec(value).map_err(Error::new)
}
