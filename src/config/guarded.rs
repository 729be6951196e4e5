//! `core.guard` names the usual places of dcg's and the hosts' files. This adds the places that they were moved to.

use std::path::{Path, PathBuf};

use super::Settings;
use super::allowlist::Level;
use crate::model::path;
use crate::packs::builtin;
use crate::packs::schema::{List, Matcher, Pack, Patterns, Rule};

pub(crate) const GUARD: &str = "core.guard";
/// A path that holds one of these is in a usual place.
const USUAL: [&str; 4] = ["/.config/dcg", "/.local/state/dcg", "/.dcg", "/etc/dcg"];
/// The variables that move a host's folder, and the files in it that register hooks.
const HOST_FOLDERS: [(&str, &str); 7] = [
    ("CLAUDE_CONFIG_DIR", "settings.json"),
    ("CODEX_HOME", "hooks.json config.toml"),
    ("COPILOT_HOME", "hooks hooks/*.json settings.json"),
    ("HERMES_HOME", "config.yaml"),
    ("KIMI_CODE_HOME", "config.toml"),
    ("QWEN_HOME", "settings.json"),
    ("REASONIX_HOME", "settings.json"),
];

impl Settings {
    /// `core.guard`'s rules for the files that are not in their usual places, if there are any.
    pub(crate) fn guard_for_moved_files(&self) -> Option<Pack> {
        let native =
            |paths: &[&Option<PathBuf>]| paths.iter().copied().flatten().map(|it| path::from_native(it)).collect();
        let system_allowlist = Level::System.path(self);
        let mut config: Vec<String> = native(&[&self.folders.config, &system_allowlist]);
        config.extend(self.files.iter().filter(|file| file.layer != "--config").map(|file| file.path.clone()));
        let (history, grants) = (&self.history, &self.grants);
        let records = native(&[&self.folders.state, &history.database, &grants.granted_path, &grants.pending_path]);
        let hooks = HOST_FOLDERS.iter().filter_map(|(variable, files)| {
            let folder = path::from_native(Path::new(&std::env::var_os(variable).filter(|it| !it.is_empty())?));
            Some(files.split(' ').map(move |file| path::join(&folder, file)))
        });
        let places =
            [("edit-config", config), ("edit-records", records), ("edit-hook-settings", hooks.flatten().collect())];
        let rules: Vec<Rule> = places.into_iter().filter_map(|(name, paths)| rule_for(name, paths)).collect();
        if rules.is_empty() { None } else { Some(Pack { rules, ..builtin::pack_header(GUARD)? }) }
    }
}

fn rule_for(name: &str, mut paths: Vec<String>) -> Option<Rule> {
    paths.retain(|path| !USUAL.iter().any(|usual| path.contains(usual)));
    if paths.is_empty() {
        return None;
    }
    let patterns = Patterns::new(paths.into_iter().flat_map(|path| [format!("{path}/*"), path]).collect());
    let matcher = Matcher { writes: patterns.clone(), deletes: patterns, ..Matcher::default() };
    Some(Rule { matchers: List(vec![matcher]), ..builtin::rule(GUARD, name)? })
}
