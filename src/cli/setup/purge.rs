//! What `uninstall --purge` deletes: only the files that dcg itself keeps.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cli::Failure;
use crate::config::Folders;
use crate::hosts::setup::Places;

/// In the config folder. The user's packs and notes lie there too, and so does the shell installer's receipt.
const CONFIG_FILES: [&str; 5] =
    ["config.toml", "allowlist.toml", "history.db", "allow_once.jsonl", "pending_exceptions.jsonl"];
/// In the state folder. `snapshots` is not among them: one may be the only copy of someone's work.
const STATE_FILES: [&str; 5] = ["trust", "installs", "cache", "last-call", "dcg.log"];
/// What SQLite and the journals put beside a file.
const SUFFIXES: [&str; 6] = ["", "-wal", "-shm", "-journal", ".spool", ".lock"];

pub(crate) struct Purge {
    pub doomed: Vec<PathBuf>,
    pub kept: Vec<PathBuf>,
    /// Each goes if it ends up empty.
    folders: Vec<PathBuf>,
}

impl Purge {
    pub(crate) fn plan(folders: &Folders, places: &Places) -> Self {
        let mut purge = Self { doomed: Vec::new(), kept: Vec::new(), folders: Vec::new() };
        for (folder, names) in [(&folders.config, &CONFIG_FILES[..]), (&folders.state, &STATE_FILES)] {
            let mut entries: Vec<PathBuf> =
                folder.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path()).collect();
            entries.sort();
            for entry in entries {
                if is_one_of(&entry, names) { &mut purge.doomed } else { &mut purge.kept }.push(entry);
            }
            purge.folders.extend(folder.clone());
        }
        let copy = places.copy();
        purge.folders.extend(copy.ancestors().skip(1).take(2).map(Path::to_owned));
        purge.doomed.extend(Some(copy).filter(|copy| copy.exists()));
        purge
    }

    pub(crate) fn carry_out(&self) -> Result<(), Failure> {
        for path in &self.doomed {
            // `uninstall` itself takes the last receipt's folder away.
            let Ok(metadata) = fs::symlink_metadata(path) else { continue };
            let removed = if metadata.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
            removed.map_err(|error| Failure::io(format_args!("cannot delete {}", path.display()), &error))?;
        }
        for folder in &self.folders {
            let _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    pub(crate) fn deed(&self) -> String {
        let paths: Vec<_> = self.doomed.iter().map(|path| path.to_string_lossy()).collect();
        format!("delete {}", paths.join(", "))
    }

    /// `verb` says what happens to the doomed files.
    pub(crate) fn lines(&self, verb: &str) -> Vec<String> {
        let doomed = self.doomed.iter().map(|path| format!("{verb} {}", path.display()));
        doomed.chain(self.kept.iter().map(|path| format!("Kept {}", path.display()))).collect()
    }
}

fn is_one_of(path: &Path, names: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    names.iter().filter_map(|own| name.strip_prefix(own)).any(|suffix| SUFFIXES.contains(&suffix))
}
