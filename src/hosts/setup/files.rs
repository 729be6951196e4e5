//! Reading and replacing other programs' settings files.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde_json::Value;

use super::{json_file, yaml_file};
use crate::model::text::decode;

const MAX_LINKS: usize = 40;

/// `None` if there is no such file. The text is exactly the file's bytes, so that it can be put back.
pub fn read(file: &Path) -> Result<Option<String>, String> {
    match fs::metadata(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(metadata) if !metadata.is_file() => Err("it is not a regular file".to_owned()),
        _ => fs::read_to_string(file).map(Some).map_err(|error| format!("it cannot be read: {error}")),
    }
}

/// A JSON or YAML file to look a switch up in: `Null` if it is missing or broken.
pub fn read_settings(file: &Path) -> Value {
    let parse =
        if file.extension().is_some_and(|extension| extension == "yaml") { yaml_file::parse } else { json_file::parse };
    let bytes = if file.is_file() { fs::read(file).unwrap_or_default() } else { Vec::new() };
    parse(&decode(&bytes)).unwrap_or_default()
}

/// Where the file's content lives, which need not exist yet.
pub fn link_target(file: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    std::iter::successors(Some(file.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default()
}

/// Replaces the content in one step. A symlink stays one, and the owner and permissions stay.
pub fn write(file: &Path, text: &str) -> io::Result<()> {
    let target = link_target(file);
    fs::create_dir_all(target.parent().unwrap_or(&target))?;
    let mut replacement = AtomicWriteFile::open(&target)?;
    replacement.write_all(text.as_bytes())?;
    replacement.commit()
}

/// Deletes the file, and then up to `folders` of the folders above it while they are empty.
pub fn delete(file: &Path, folders: usize) -> io::Result<()> {
    fs::remove_file(file)?;
    let _ = file.ancestors().skip(1).take(folders).try_for_each(fs::remove_dir);
    Ok(())
}
