//! When each agent last called, as the modification time of an empty file. Only a call that writes anyway notes it.

use std::path::PathBuf;
use std::time::SystemTime;

use jiff::Timestamp;

use super::files;
use crate::config::{Agent, Settings};

const FOLDER: &str = "last-call/v1";

/// A failure costs only `dcg status` its figure.
pub(crate) fn note(settings: &Settings) {
    let Some(path) = path(settings, &settings.agent.name).filter(|_| !settings.hook.bypass) else { return };
    let is_first = !path.exists();
    let Ok(file) = files::open_private(&path) else { return };
    let _ = file.set_modified(SystemTime::now());
    if is_first {
        let _ = files::hide_from_git(&path);
    }
}

pub(crate) fn read(settings: &Settings, agent: &str) -> Option<Timestamp> {
    path(settings, agent)?.metadata().ok()?.modified().ok()?.try_into().ok()
}

/// `--agent` may say anything, so only a known name becomes a file's.
fn path(settings: &Settings, agent: &str) -> Option<PathBuf> {
    let known = Agent::spellings().find(|known| *known == agent)?;
    Some(settings.folders.state.as_ref()?.join(FOLDER).join(known))
}
