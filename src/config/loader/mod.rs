//! Applies the layers, from the lowest to the highest.

mod environment;
mod exceptions;
mod keys;
mod modes;
mod packs;
mod profiles;
mod retired;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::allowlist::EntrySource;
use super::cache::Cache;
use super::document::{self, ConfigNode, Fault, Setting};
use super::folders::{CONFIG_FILE, PROJECT_CONFIG};
use super::overrides::Overrides;
use super::trust::{self, Trust, TrustRecord};
use super::{Context, Folders, Given, Problem, ProblemKind, ReadFile, SettingStanding, Settings, files, markers};
use crate::model::{Language, Place, path};
use crate::world;

const PROJECT_LAYER: &str = "project";
/// The tables that only group keys.
const SECTIONS: [&str; 16] = [
    "general",
    "output",
    "theme",
    "packs",
    "policy",
    "overrides",
    "confidence",
    "heredoc",
    "heredoc.allowlist",
    "history",
    "logging",
    "logging.redaction",
    "logging.events",
    "snapshots",
    "interactive",
    "git_awareness",
];
/// The lists to which each file adds. A variable replaces them.
const ACCUMULATING: [&str; 5] = ["packs", "overrides", "heredoc.allowlist", "agents", "snapshots"];

#[derive(Default)]
struct Loader {
    settings: Settings,
    cwd: String,
    layer: Layer,
    cache: Cache,
    /// By the folder that each vouches for.
    records: BTreeMap<String, TrustRecord>,
    /// The keys of the current file that wait for trust, with their lines.
    withheld: Vec<(String, usize)>,
    packs: packs::Wanted,
    profiles: Vec<profiles::Profile>,
    skips_embedded_code: bool,
    /// `None` for all.
    languages: Option<Vec<Language>>,
}

/// Where the values now being applied come from.
#[derive(Clone, Default)]
struct Layer {
    name: &'static str,
    file: Arc<str>,
    /// The project whose file it is.
    project: Option<Arc<str>>,
    /// Where its relative paths start.
    folder: String,
    untrusted: bool,
}

#[derive(Serialize, Deserialize)]
struct ConfigFile {
    root: ConfigNode,
    faults: Vec<Fault>,
    digest: String,
}

pub(crate) fn load(context: &Context) -> Settings {
    let (cwd, folders) = (path::normalize(&context.cwd), Folders::locate());
    let top = world::find_top(&cwd);
    let projects = markers::around(&cwd, top, &folders);
    let project = top.or(projects.last().map(String::as_str)).unwrap_or(&cwd).to_owned();
    let cache = Cache::new(&folders, format!("settings {projects:?}"));
    let own_context = Context { cwd: cwd.clone(), ..context.clone() };
    let settings = Settings { folders, project, projects, context: own_context, ..Settings::default() };
    let mut loader = Loader { settings, cwd, cache, ..Loader::default() };
    match &context.config_file {
        Some(file) => loader.named_file(file),
        None => {
            loader.discovered_files();
            loader.policy_variables();
        }
    }
    context.proposed_file.iter().for_each(|file| loader.named_file(file));
    loader.state_variables();
    loader.flags(context);
    loader.apply_profile(context);
    loader.settle_packs();
    loader.settle_languages();
    loader.cache.save();
    loader.settings
}

impl ConfigFile {
    fn parse(text: &str) -> Self {
        let (mut root, faults) = document::parse(text);
        Overrides::prepare(&mut root, false);
        Self { root, faults, digest: trust::text_digest(text) }
    }
}

impl Loader {
    fn named_file(&mut self, file: &Path) {
        let path = path::from_native(&std::path::absolute(file).unwrap_or_else(|_| file.to_owned()));
        match self.read_named(&path, "--config") {
            Some(parsed) => self.file("--config", &path, parsed, Trust::Trusted),
            None => self.settings.config_missing = true,
        }
    }

    fn discovered_files(&mut self) {
        let named = environment::variable("DCG_CONFIG").and_then(|written| {
            // `DCG_CONFIG=.dcg.toml` must go on working in the project's subfolders.
            let home = self.settings.folders.home.as_deref();
            let [here, at_top] = [&self.cwd, &self.settings.project].map(|it| files::resolve(&written, it, home));
            let path = if Path::new(&here).exists() { here } else { at_top };
            Some((self.read_named(&path, "DCG_CONFIG")?, path))
        });
        let system = Some(self.settings.folders.system.join(CONFIG_FILE));
        let user = self.settings.folders.user_config().filter(|_| named.is_none());
        for (layer, file) in [("system", system), ("user", user)] {
            if let Some(path) = file.as_deref().map(path::from_native)
                && let Some(parsed) = self.read(&path, "config", ConfigFile::parse)
            {
                self.file(layer, &path, parsed, Trust::Trusted);
            }
        }
        for project in self.settings.projects.clone() {
            let path = path::join(&project, PROJECT_CONFIG);
            let is_named = |(_, named): &(_, String)| fs::canonicalize(named).ok() == fs::canonicalize(&path).ok();
            if !named.as_ref().is_some_and(is_named)
                && let Some(parsed) = self.read(&path, "config", ConfigFile::parse)
            {
                let trust = self.trust_in(&project, &path, &parsed.digest);
                self.file(PROJECT_LAYER, &path, parsed, trust);
            }
        }
        if let Some((parsed, path)) = named {
            self.file("DCG_CONFIG", &path, parsed, Trust::Trusted);
        }
    }

    fn trust_in(&mut self, project: &str, file: &str, digest: &str) -> Trust {
        if self.settings.context.trust_project {
            return Trust::Trusted;
        }
        let (top, name) = trust::keeper(project, file);
        let record =
            self.records.entry(top.to_owned()).or_insert_with(|| TrustRecord::load(&self.settings.folders, top));
        record.trust_in_digest(name, digest)
    }

    fn read<T: Serialize + DeserializeOwned>(&mut self, path: &str, kind: &str, parse: fn(&str) -> T) -> Option<T> {
        let unreadable = |error| Problem::new(ProblemKind::Error, path, 0, format!("cannot read it: {error}"));
        self.cache.read(path, kind, parse).map_err(|error| self.record(unreadable(error))).ok()?
    }

    fn read_named(&mut self, path: &str, by: &str) -> Option<ConfigFile> {
        let why = match self.cache.read(path, "config", ConfigFile::parse) {
            Ok(Some(parsed)) => return Some(parsed),
            Ok(None) => "there is no such file".to_owned(),
            Err(error) => error.to_string(),
        };
        self.record(Problem::new(
            ProblemKind::Error,
            path,
            0,
            format!("cannot read the config that {by} names: {why}"),
        ));
        None
    }

    fn file(&mut self, name: &'static str, path: &str, ConfigFile { root, faults, .. }: ConfigFile, trust: Trust) {
        let (folder, untrusted) = (path::parent(path).unwrap_or_default().to_owned(), trust != Trust::Trusted);
        let project = (name == PROJECT_LAYER).then(|| folder.as_str().into());
        self.layer = Layer { name, file: path.into(), project, folder, untrusted };
        self.settings.files.push(ReadFile { layer: name, path: path.to_owned(), trusted: !untrusted });
        for fault in faults {
            self.report(ProblemKind::Error, fault.line, fault.message);
        }
        self.table("", &root);
        if let Some(projects) = root.get("projects") {
            self.projects(projects).unwrap_or_else(|fault| self.reject("projects", fault));
        }
        let withheld = std::mem::take(&mut self.withheld);
        if let [(first, line), others @ ..] = withheld.as_slice() {
            let subject = if others.is_empty() { "is".to_owned() } else { format!("and {} more are", others.len()) };
            self.report(ProblemKind::Untrusted, *line, format!("`{first}` {subject} not applied: {}", trust.remedy()));
        }
    }

    fn table(&mut self, table: &str, node: &ConfigNode) {
        let fields = node.fields().map_err(|fault| self.reject(table, fault)).unwrap_or_default();
        for (name, field) in fields {
            let name = name.trim().to_lowercase();
            let key = if table.is_empty() { name } else { format!("{table}.{name}") };
            self.entry(&key, field);
        }
    }

    fn entry(&mut self, key: &str, node: &ConfigNode) {
        let applied = match key {
            _ if SECTIONS.contains(&key) => return self.table(key, node),
            "policy.default_mode" => self.default_mode(node),
            "policy.packs" | "policy.rules" => self.mode_table(key, "", node),
            "agents" => self.profiles(node),
            // They come after the file's other keys, whose lists they replace.
            "projects" => Ok(()),
            _ => self.plain_key(key, node),
        };
        applied.unwrap_or_else(|fault| self.reject(key, fault));
    }

    /// `[projects."/path"]`, the innermost last.
    fn projects(&mut self, node: &ConfigNode) -> Result<(), Fault> {
        let mut projects: Vec<(String, &ConfigNode)> =
            node.fields()?.iter().map(|(at, it)| (self.resolve(at), it)).collect();
        projects.sort_by_key(|(folder, _)| folder.len());
        for (folder, project) in projects {
            project.only_keys(&["packs", "overrides"]).unwrap_or_else(|fault| self.reject("projects", fault));
            let apply = |loader: &mut Self| {
                if let Some(packs) = project.get("packs") {
                    if !loader.layer.untrusted {
                        loader.clear("packs.enabled");
                        loader.clear("packs.disabled");
                    }
                    loader.table("packs", packs);
                }
                project.get("overrides").into_iter().for_each(|overrides| loader.table("overrides", overrides));
            };
            if Place::new(&self.cwd).is_within(&folder) {
                apply(self);
            } else {
                self.only_check(apply);
                self.settings.other_tables.push(folder);
            }
        }
        Ok(())
    }

    /// Of an untrusted file, only a key known to tighten the guard is applied.
    fn plain_key(&mut self, key: &str, node: &ConfigNode) -> Result<(), Fault> {
        let is_withheld = self.layer.untrusted && !self.tightens(key, node);
        let effect = if is_withheld { self.only_check(|scratch| scratch.set(key, node)) } else { self.set(key, node) };
        if let keys::KeyEffect::Some = effect? {
            self.note(key.split('.').map(str::to_owned).collect(), node, is_withheld);
        }
        Ok(())
    }

    /// Runs `apply` for its problems alone.
    fn only_check<T>(&mut self, apply: impl FnOnce(&mut Self) -> T) -> T {
        let mut scratch = Self { layer: self.layer.clone(), ..Self::default() };
        let result = apply(&mut scratch);
        self.settings.problems.append(&mut scratch.settings.problems);
        self.settings.remarks.append(&mut scratch.settings.remarks);
        result
    }

    /// Remembers where a value came from.
    fn note(&mut self, key: Vec<String>, node: &ConfigNode, is_withheld: bool) {
        if is_withheld && node.is_empty_list() {
            return;
        }
        let dotted = key.join(".");
        let accumulates = matches!(node.value, Setting::List(_) | Setting::Overrides(_))
            && ACCUMULATING.iter().any(|table| dotted.starts_with(table));
        if is_withheld {
            self.withheld.push((dotted, node.line));
        } else if !self.layer.untrusted && !accumulates {
            self.mark_replaced(&key);
        }
        let is_switch = matches!(node.value, Setting::Variable(_)) && key.last().is_some_and(|name| name == "enabled");
        let switch = is_switch.then(|| node.flag().ok()).flatten();
        let node = switch.map_or_else(|| node.clone(), |flag| ConfigNode::unplaced(Setting::Flag(flag)));
        let standing = if is_withheld { SettingStanding::Untrusted } else { SettingStanding::Applies };
        let (layer, file) = (self.layer.name, self.layer.file.to_string());
        self.settings.given.push(Given { key, layer, file, line: node.line, node, standing });
    }

    fn mark_replaced(&mut self, key: &[impl AsRef<str>]) {
        let same = |given: &&mut Given| given.key.iter().map(String::as_str).eq(key.iter().map(AsRef::as_ref));
        self.settings.given.iter_mut().filter(same).for_each(|given| given.standing = SettingStanding::Replaced);
    }

    /// The good items of a list. The bad ones are reported.
    fn each<T>(
        &mut self,
        key: &str,
        list: &ConfigNode,
        read: impl Fn(&Self, &ConfigNode) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let items = list.items()?.iter();
        Ok(items.filter_map(|item| read(self, item).map_err(|fault| self.reject(key, fault)).ok()).collect())
    }

    fn resolve(&self, written: &str) -> String {
        files::resolve(written, &self.layer.folder, self.settings.folders.home.as_deref())
    }

    fn source(&self, layer: &'static str) -> EntrySource<'_> {
        EntrySource {
            layer,
            file: self.layer.file.clone(),
            project: self.layer.project.clone(),
            folder: &self.layer.folder,
            home: self.settings.folders.home.as_deref(),
        }
    }

    fn reject(&mut self, key: &str, fault: Fault) {
        if !fault.message.is_empty() {
            self.report(ProblemKind::Error, fault.line, format!("`{key}`: {}", fault.message));
        }
    }

    fn report(&mut self, kind: ProblemKind, line: usize, message: impl Into<String>) {
        self.record(Problem::new(kind, &self.layer.file, line, message));
    }

    fn record(&mut self, problem: Problem) {
        let is_error = problem.kind == ProblemKind::Error;
        if is_error { &mut self.settings.problems } else { &mut self.settings.remarks }.push(problem);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listed_defaults_are_the_real_ones() {
        let mut loader = Loader::default();
        loader.file("user", "/defaults.toml", ConfigFile::parse(include_str!("../defaults.toml")), Trust::Trusted);
        loader.settle_languages();
        let loaded = Settings { given: Vec::new(), files: Vec::new(), ..loader.settings };
        assert_eq!(format!("{loaded:#?}"), format!("{:#?}", Settings::default()));
    }
}
