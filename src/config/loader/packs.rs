//! `[packs]`: which are on, and the user's own.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Loader, PROJECT_LAYER};
use crate::config::document::{ConfigNode, Fault};
use crate::config::folders::PROJECT_PACKS;
use crate::config::trust::{self, Trust};
use crate::config::{Problem, ProblemKind, ReadFile, files, problem};
use crate::model::path;
use crate::packs::custom::{self, CustomPack, IndexedPack, IndexedRegexPack, RegexPack};
use crate::packs::{builtin, is_named};

/// Relative to the project.
const PATTERN_LISTS: [&str; 2] = [".dcg/patterns.txt", ".kaijutsu/dcg-patterns.txt"];
/// A hook that is slow enough lets the command run, and a repository can name any path.
const MAX_ENTRIES: usize = 5000;
const MAX_PACK_BYTES: u64 = 2 * 1024 * 1024;
const MAX_UNKNOWN_NAMES: usize = 100;

#[derive(Default)]
pub(crate) struct Wanted {
    /// Turned on by a project that is not trusted.
    projects: Vec<String>,
    paths: Vec<CustomPath>,
    /// Each name that is no built-in pack's, with its file and line, to check once the user's packs are known.
    names: Vec<(String, String, usize)>,
}

struct CustomPath {
    glob: String,
    untrusted: bool,
    /// It is outside any project's file and starts with `.dcg/`, so it names each project's own packs.
    is_per_project: bool,
    layer: &'static str,
    file: String,
    line: usize,
}

#[derive(Serialize, Deserialize)]
struct PackFile {
    structural: Option<IndexedPack>,
    regex: Option<IndexedRegexPack>,
    faults: Vec<Fault>,
    digest: String,
}

impl Loader {
    pub(super) fn pack_list(&mut self, key: &str, node: &ConfigNode) -> Result<(), Fault> {
        match key {
            "packs.enabled" => {
                let names = self.pack_names(key, node)?;
                self.enable(names, self.layer.untrusted);
            }
            "packs.disabled" => {
                let names = self.disabled_pack_names(key, node)?;
                self.settings.packs.disabled.extend(names);
            }
            _ => {
                let paths = self.each(key, node, Self::custom_path)?;
                self.packs.paths.extend(paths);
            }
        }
        Ok(())
    }

    pub(super) fn enable(&mut self, names: Vec<String>, untrusted: bool) {
        if untrusted { &mut self.packs.projects } else { &mut self.settings.packs.enabled }.extend(names);
    }

    /// Empties one of the lists of `[packs]`, for a layer that replaces it.
    pub(super) fn clear(&mut self, key: &str) {
        match key {
            "packs.enabled" => (self.settings.packs.enabled, self.packs.projects) = Default::default(),
            "packs.disabled" => self.settings.packs.disabled.clear(),
            "packs.custom_paths" => self.packs.paths.clear(),
            _ => {}
        }
        self.mark_replaced(&key.split('.').collect::<Vec<_>>());
    }

    pub(super) fn pack_names(&mut self, key: &str, list: &ConfigNode) -> Result<Vec<String>, Fault> {
        let names = self.each(key, list, |_, item| {
            let mut name = item.name()?;
            name.truncate(name.trim_end_matches(".*").len());
            Ok((name, item.line))
        })?;
        names.iter().for_each(|(name, line)| self.expect_pack(name, *line));
        Ok(names.into_iter().map(|(name, _)| name).collect())
    }

    pub(super) fn disabled_pack_names(&mut self, key: &str, list: &ConfigNode) -> Result<Vec<String>, Fault> {
        let names = self.pack_names(key, list)?;
        for name in names.iter().filter(|name| is_named("core", name)) {
            let message =
                format!("`{name}` cannot be turned off; allow one of its rules, or set their mode in [policy]");
            self.report(ProblemKind::NoEffect, list.line, message);
        }
        Ok(names)
    }

    pub(super) fn expect_pack(&mut self, name: &str, line: usize) {
        if !builtin::has_packs_named(name) {
            self.packs.names.push((name.to_owned(), self.layer.file.to_string(), line));
        }
    }

    fn custom_path(&self, item: &ConfigNode) -> Result<CustomPath, Fault> {
        let (written, project) = (item.filled()?, &self.settings.project);
        let is_per_project = written.trim_start_matches("./").starts_with(".dcg/") && self.layer.project.is_none();
        Ok(CustomPath {
            glob: if is_per_project { files::resolve(written, project, None) } else { self.resolve(written) },
            untrusted: self.layer.untrusted,
            is_per_project,
            layer: self.layer.name,
            file: self.layer.file.to_string(),
            line: item.line,
        })
    }

    pub(super) fn settle_packs(&mut self) {
        let projects_own = self.custom_packs();
        self.pattern_lists();
        if !projects_own.is_empty() || !self.packs.projects.is_empty() {
            self.settings.users_packs = Some(self.settings.packs.clone());
            self.settings.packs.enabled.append(&mut self.packs.projects);
            self.settings.packs.custom.extend(projects_own);
        }
        self.settings.limits = self.settings.packs.with_custom_interests(&self.settings.limits);
        self.check_pack_names();
    }

    /// Loads them all, and holds back the structural packs that a repository can change.
    fn custom_packs(&mut self) -> Vec<Arc<IndexedPack>> {
        let mut named = std::mem::take(&mut self.packs.paths);
        // What a repository provides comes last, so that it cannot use up the allowance for the user's packs.
        named.sort_by_key(|it| (it.untrusted, self.settings.project_of(&it.glob).is_some()));
        let usual: Vec<CustomPath> = self.settings.projects.iter().map(|it| CustomPath::of_project(it)).collect();
        let (mut entries_left, most_bytes) = (MAX_ENTRIES, self.cache.bytes + MAX_PACK_BYTES);
        let (mut seen, mut projects_own) = (HashSet::new(), Vec::new());
        for (index, wanted) in named.iter().chain(&usual).enumerate() {
            let found = expand(&wanted.glob, &mut entries_left);
            if found.is_empty() && entries_left > 0 && index < named.len() {
                self.record(wanted.matches_nothing());
            }
            for file in found.into_iter().filter(|file| seen.insert(file.clone())) {
                if self.cache.bytes <= most_bytes {
                    projects_own.extend(self.custom_pack(file, wanted));
                }
            }
            if entries_left == 0 || self.cache.bytes > most_bytes {
                let message = format!(
                    "`{}` and later paths are not fully loaded: packs may take {MAX_ENTRIES} folder entries and 2 MiB",
                    wanted.glob
                );
                self.record(Problem::new(ProblemKind::Error, &wanted.file, wanted.line, message));
                break;
            }
        }
        self.packs.paths = named;
        projects_own
    }

    /// Keeps a regex pack, which can only add findings, and the user's own. It gives a project's back.
    fn custom_pack(&mut self, file: String, wanted: &CustomPath) -> Option<Arc<IndexedPack>> {
        let PackFile { structural, regex, faults, digest } = self.read(&file, "pack", PackFile::parse)?;
        self.pack_file(&file, wanted.layer, faults);
        regex.into_iter().for_each(|pack| self.add_regex_pack(pack, &file));
        let mut pack = structural?;
        let project = self.settings.project_of(&file).map(str::to_owned);
        let trust = match &project {
            _ if pack.grammar_names().next().is_none() => Trust::Trusted,
            Some(project) => self.trust_in(project, &file, &digest),
            None if wanted.untrusted => Trust::Untrusted,
            None => Trust::Trusted,
        };
        if trust != Trust::Trusted && pack.wants_trust {
            let message = format!("its grammars serve only its own rules: {}", trust.remedy());
            self.record(Problem::new(ProblemKind::Untrusted, &file, 0, message));
        }
        (pack.file, pack.is_trusted) = (file, trust == Trust::Trusted);
        let is_projects = wanted.untrusted || (project.is_some() && !self.settings.context.trust_project);
        self.enable(pack.enables.clone(), is_projects);
        if is_projects {
            return Some(Arc::new(pack));
        }
        self.settings.packs.custom.push(Arc::new(pack));
        None
    }

    fn pattern_lists(&mut self) {
        let parse = |text: &str| {
            let (pack, faults) = RegexPack::from_labelled_lines(text);
            (IndexedRegexPack::new(pack), faults)
        };
        let files = self.settings.projects.iter().flat_map(|project| PATTERN_LISTS.map(|it| path::join(project, it)));
        for file in files.collect::<Vec<_>>() {
            let Some((pack, faults)) = self.read(&file, "patterns", parse) else { continue };
            self.pack_file(&file, PROJECT_LAYER, faults);
            self.add_regex_pack(pack, &file);
        }
    }

    pub(super) fn add_regex_pack(&mut self, mut pack: IndexedRegexPack, file: &str) {
        file.clone_into(&mut pack.file);
        self.settings.regex_packs.push(pack);
    }

    fn pack_file(&mut self, file: &str, layer: &'static str, faults: Vec<Fault>) {
        self.settings.files.push(ReadFile { layer, path: file.to_owned(), trusted: true });
        for fault in faults {
            self.record(Problem::new(ProblemKind::Error, file, fault.line, fault.message));
        }
    }

    fn check_pack_names(&mut self) {
        // A name may belong to a pack that only another project has.
        let varies = self.packs.paths.iter().any(|path| path.is_per_project);
        let (structural, regex) = (&self.settings.packs.custom, &self.settings.regex_packs);
        let ids = || {
            let custom =
                structural.iter().map(|pack| pack.id.as_str()).chain(regex.iter().map(|pack| pack.id.as_str()));
            builtin::pack_ids().map(|id| -> &str { id }).chain(custom)
        };
        let unknown = self.packs.names.iter().filter(|(name, ..)| !ids().any(|id| is_named(name, id)));
        let problem = |(name, file, line): &(String, String, usize)| {
            let hint = problem::hint(name, ids().flat_map(|id| [id, id.split('.').next().unwrap_or(id)]));
            let kind = if varies && hint.is_empty() { ProblemKind::NoEffect } else { ProblemKind::Error };
            Problem::new(kind, file, *line, format!("unknown pack `{name}`{hint}"))
        };
        for problem in unknown.take(MAX_UNKNOWN_NAMES).map(problem).collect::<Vec<_>>() {
            self.record(problem);
        }
    }
}

impl PackFile {
    fn parse(text: &str) -> Self {
        let (pack, faults) = custom::parse(text);
        let (structural, regex) = match pack {
            Some(CustomPack::Structural(pack)) => (Some(IndexedPack::new(pack)), None),
            Some(CustomPack::Regex(pack)) => (None, Some(IndexedRegexPack::new(pack))),
            None => (None, None),
        };
        Self { structural, regex, faults, digest: trust::text_digest(text) }
    }
}

impl CustomPath {
    /// The folder whose packs are on without being named.
    fn of_project(project: &str) -> Self {
        let file = path::join(project, PROJECT_PACKS);
        Self {
            glob: format!("{file}/**/*.y*ml"),
            untrusted: false,
            is_per_project: false,
            layer: PROJECT_LAYER,
            file,
            line: 0,
        }
    }

    /// The usual folders for packs may well be empty.
    fn matches_nothing(&self) -> Problem {
        let is_usual = path::parent(&self.glob).is_some_and(|folder| folder.ends_with("dcg/packs"));
        let kind = match files::is_glob(&self.glob) {
            true if is_usual || self.is_per_project => ProblemKind::Note,
            false if self.is_per_project => ProblemKind::Note,
            _ => ProblemKind::Error,
        };
        Problem::new(kind, &self.file, self.line, format!("`packs.custom_paths`: no file matches {}", self.glob))
    }
}

/// The files that a glob matches, sorted. A folder stands for the YAML files in it.
fn expand(glob: &str, entries_left: &mut usize) -> Vec<String> {
    *entries_left = entries_left.saturating_sub(1);
    // The project's own path may hold brackets, so the glob starts below the deepest folder that exists.
    let Some(top) = path::ancestors(glob).find(|it| !it.contains('*') && Path::new(it).exists()) else {
        return Vec::new();
    };
    let globs = match path::relative(glob, top).unwrap_or_default() {
        "" if Path::new(top).is_dir() => vec!["*.yaml", "*.yml"],
        "" => return vec![top.to_owned()],
        rest if files::is_glob(rest.split('/').next().unwrap_or(rest)) => vec![rest],
        _ => return Vec::new(),
    };
    let max_depth = if globs[0].contains("**") { usize::MAX } else { globs[0].split('/').count() };
    let (mut found, mut folders) = (Vec::new(), vec![(top.to_owned(), 1)]);
    while let Some((folder, depth)) = folders.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(*entries_left) {
            *entries_left -= 1;
            let entry_path = path::from_native(&entry.path());
            let below_top = path::relative(&entry_path, top).unwrap_or_default();
            if entry.file_type().is_ok_and(|kind| kind.is_dir() || (kind.is_symlink() && entry.path().is_dir())) {
                folders.extend((depth < max_depth).then_some((entry_path, depth + 1)));
            } else if globs.iter().any(|glob| files::glob_matches(&glob.to_lowercase(), &below_top.to_lowercase())) {
                found.push(entry_path);
            }
        }
    }
    found.sort();
    found
}
