//! A small file for each conversation that has a call running. It lets the event after a call that wrote nothing end
//! at once, and leads the event after any other to its project, which the call may have left or removed.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::vault::Vault;
use crate::store::{At, Result, files};

const SHOWS_EVENTS: char = '+';
const SHOWS_NONE: char = '-';

pub(crate) struct Marker {
    pub project: String,
    /// If not, only the next call can find what the last one did.
    pub shows_events: bool,
}

impl Marker {
    pub(crate) fn read(vault: &Vault, session: &str) -> Option<Self> {
        let text = fs::read_to_string(path(&vault.root, session)).ok()?;
        let project = text.strip_prefix([SHOWS_EVENTS, SHOWS_NONE])?.strip_suffix('\n')?.to_owned();
        Some(Self { project, shows_events: text.starts_with(SHOWS_EVENTS) })
    }

    pub(crate) fn write(&self, vault: &Vault, session: &str) -> Result<()> {
        let is_there = |known: Self| known.project == self.project && known.shows_events == self.shows_events;
        if Self::read(vault, session).is_some_and(is_there) {
            return Ok(());
        }
        Self::remove(vault, session);
        let (path, sign) = (path(&vault.root, session), if self.shows_events { SHOWS_EVENTS } else { SHOWS_NONE });
        files::open_private(&path)?.write_all(format!("{sign}{}\n", self.project).as_bytes()).at(&path)
    }

    pub(crate) fn remove(vault: &Vault, session: &str) {
        let _ = fs::remove_file(path(&vault.root, session));
    }
}

fn path(root: &Path, session: &str) -> PathBuf {
    root.join(["calls/session-", session].concat())
}
