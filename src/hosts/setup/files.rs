//! Reading and deleting other programs' settings files.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use serde_json::Value;

use super::{json_file, toml_file, yaml_file};
use crate::model::text::decode;

/// `None` if there is no such file. The text is exactly the file's bytes, so that it can be put back.
pub(crate) fn read(file: &Path) -> Result<Option<String>, String> {
    match fs::metadata(file) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(metadata) if !metadata.is_file() => Err("it is not a regular file".to_owned()),
        _ => fs::read_to_string(file).map(Some).map_err(|error| format!("it cannot be read: {error}")),
    }
}

/// A JSON, TOML or YAML file to look a switch up in: `Null` if it is missing or broken.
pub(crate) fn read_settings(file: &Path) -> Value {
    let parse = match file.extension().and_then(|extension| extension.to_str()) {
        Some("yaml") => yaml_file::parse,
        Some("toml") => toml_file::parse,
        _ => json_file::parse,
    };
    let bytes = if file.is_file() { fs::read(file).unwrap_or_default() } else { Vec::new() };
    parse(&decode(&bytes)).unwrap_or_default()
}

/// The permissions that let whoever can read the file run it, unless its owner already can.
#[cfg(unix)]
pub(crate) fn to_run(file: &Path) -> Option<fs::Permissions> {
    use std::os::unix::fs::PermissionsExt;
    let mode = fs::metadata(file).ok()?.permissions().mode();
    (mode & 0o100 == 0).then(|| fs::Permissions::from_mode(mode | (mode & 0o444) >> 2))
}

#[cfg(not(unix))]
pub(crate) fn to_run(_file: &Path) -> Option<fs::Permissions> {
    None
}

/// Deletes the file, and then up to `folders` of the folders above it while they are empty.
pub(crate) fn delete(file: &Path, folders: usize) -> io::Result<()> {
    fs::remove_file(file)?;
    let _ = file.ancestors().skip(1).take(folders).try_for_each(fs::remove_dir);
    Ok(())
}
