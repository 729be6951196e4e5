//! What the net must hold before a call runs. This is all that the store learns of a command.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Losses;
use super::target::{Target, resolve};
use super::work::Valuables;
use crate::model::text::shorten;
use crate::model::{Change, Invocation, Place, Risk, Transfer, Word, Writing, path};
use crate::packs::names::PathsList;
use crate::packs::places;
use crate::world::Kind;
use crate::world::stat::Stat;

/// A larger file outside the project is not saved only for being a program's argument.
const LARGEST_ARGUMENT: u64 = 16 << 20;
const MOST_ARGUMENTS: usize = 256;
const MOST_MERGED_ENTRIES: usize = 2000;
const LABEL_CHARS: usize = 200;

#[derive(Default)]
pub(crate) struct ToSave {
    /// Whether it may change anything in the project.
    pub needs_checkpoint: bool,
    pub spots: BTreeMap<String, Spot>,
    /// The work trees in which it runs git or some other program, or discards.
    pub work_trees: Vec<String>,
    /// Whether it brings the work in a stash into the files.
    pub applies_stash: bool,
    /// The call's programs and paths, and no other argument.
    pub label: String,
}

/// One path that a call may change. The net stores this with the call.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub fate: Fate,
    /// In temp, a cache or build output: only what the net already watches there counts.
    pub holds_no_work: bool,
    /// By path at or below it: where its new content is moved or copied from.
    pub sources: BTreeMap<String, String>,
    pub receives_a_move: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Fate {
    /// The call does not name it, or may leave it as it is.
    #[default]
    Exposed,
    Changed,
    Replaced,
    Removed,
    /// Erased for good, so that no copy may stay.
    Shredded,
}

impl ToSave {
    pub(crate) fn is_nothing(&self) -> bool {
        !self.needs_checkpoint && self.spots.is_empty()
    }

    /// Adds what a finding puts at risk, so that it is saved first, wherever it lies.
    pub(crate) fn add(&mut self, risk: &Risk) {
        self.work_trees
            .extend(risk.repositories.iter().filter(|top| !self.work_trees.contains(top)).cloned().collect::<Vec<_>>());
        let work = risk.files.iter().filter(|(_, file)| file.standing.is_work()).map(|(file, _)| file);
        let unnamed: Vec<&String> = work
            .filter(|file| !path::ancestors(file).any(|it| self.spots.get(it).is_some_and(|spot| !spot.holds_no_work)))
            .collect();
        for file in unnamed.into_iter().take(MOST_MERGED_ENTRIES) {
            self.spot(file, Fate::Exposed, false);
        }
    }

    fn spot(&mut self, path: &str, fate: Fate, holds_no_work: bool) -> &mut Spot {
        let spot = self.spots.entry(path.to_owned()).or_insert(Spot { holds_no_work, ..Spot::default() });
        (spot.fate, spot.holds_no_work) = (spot.fate.max(fate), spot.holds_no_work && holds_no_work);
        spot
    }
}

pub(crate) fn applies_stash(git: &Invocation) -> bool {
    matches!(&git.subcommands[..], [stash, how] if stash == "stash" && matches!(how.as_str(), "pop" | "apply" | "branch"))
}

impl Losses<'_> {
    pub(crate) fn to_save(&self) -> ToSave {
        let trace = self.facts.trace;
        let mut to_save = ToSave { needs_checkpoint: trace.unfinished.is_some(), ..ToSave::default() };
        // By segment: the paths that the label shows.
        let mut shown: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for (index, action) in trace.actions.iter().enumerate() {
            let changes = if self.facts.is_here(self.facts.segment(action)) { self.changes(index) } else { continue };
            for change in changes {
                let paths = shown.entry(action.segment).or_default();
                match change {
                    Change::Remove(place) => self.target(index, place).save(Fate::Removed, &mut to_save, paths),
                    Change::Write(place, writing) => {
                        self.target(index, place).save_written(writing, &mut to_save, paths)
                    }
                    Change::Transfer { kind, from, to } => {
                        self.target(index, to).save_arrival(kind, from, &mut to_save)
                    }
                    _ => self.save_around_program(index, &mut to_save, paths),
                }
            }
        }
        if !to_save.is_nothing() {
            to_save.label = self.label(shown);
        }
        to_save
    }

    /// A program that dcg cannot see into: the project, the work tree that it runs in, and the files that it is given.
    fn save_around_program(&self, index: usize, to_save: &mut ToSave, shown: &mut Vec<String>) {
        to_save.needs_checkpoint = true;
        let (segment, world, around) = (self.segment(index), self.facts.this_machine, self.surroundings());
        let invocation = self.invocation(self.facts.trace.actions[index].segment);
        to_save.applies_stash |= invocation.is_some_and(|it| it.program == "git" && applies_stash(it));
        let moved_to = invocation.and_then(|invocation| invocation.folder.as_deref()).unwrap_or(".");
        for cwd in segment.cwd.iter().filter(|cwd| **cwd != around.project || moved_to != ".") {
            let folder = self.target(index, resolve(world, &path::join(cwd, moved_to), true));
            let top = folder.place.exact().and_then(|folder| world.work_tree(folder));
            to_save.work_trees.extend(top.filter(|top| !to_save.work_trees.contains(top) && !folder.is_temp()));
        }
        let is_shred = invocation.is_some_and(|invocation| invocation.program == "shred");
        for word in segment.argv.iter().skip(1).take(MOST_ARGUMENTS) {
            let value = word.text().split_once('=').map_or(word.text(), |(_, value)| value);
            if value.starts_with('-') || value.contains('\n') || to_save.spots.len() > MOST_ARGUMENTS {
                continue;
            }
            for target in self.targets(index, &word.sub(value), true) {
                target.save_argument(is_shred, to_save, shown);
            }
        }
    }

    fn invocation(&self, segment: usize) -> Option<&Invocation> {
        let actions = &self.facts.trace.actions;
        let runs = self.runs.get_or_init(|| {
            let runs = actions.iter().enumerate().rev().filter(|(_, action)| action.effect.invocation().is_some());
            runs.map(|(index, action)| (action.segment, index)).collect()
        });
        actions[*runs.get(&segment)?].effect.invocation()
    }

    fn label(&self, shown: BTreeMap<usize, Vec<String>>) -> String {
        let mut parts: Vec<String> = Vec::new();
        for (index, mut paths) in shown.into_iter().take(LABEL_CHARS) {
            let segment = &self.facts.trace.segments[index];
            // What a followed script runs is told by the script's own name.
            if segment.span.source != 0 && !parts.is_empty() {
                continue;
            }
            // A quoted word that is no path may be a secret, as in PowerShell's `"word" | ConvertTo-SecureString`.
            let is_text =
                |word: &&Word| self.facts.trace.text(word.span).starts_with(['"', '\'']) && !word.text().contains('/');
            let program = segment.argv.first().filter(|word| !is_text(word)).and_then(Word::known).map(path::name);
            let program = program.filter(|name| !name.contains(|it: char| it.is_whitespace() || "='\"(".contains(it)));
            let subcommands = self.invocation(index).map(|it| it.subcommands.as_slice()).unwrap_or_default();
            paths.dedup();
            let words = program.into_iter().chain(subcommands.iter().chain(&paths).map(String::as_str));
            parts.push(words.collect::<Vec<_>>().join(" "));
        }
        parts.retain(|part| !part.is_empty());
        parts.dedup();
        shorten(&parts.join("; "), LABEL_CHARS).into_owned()
    }
}

impl Target<'_> {
    fn shown(&self) -> String {
        let whole = self.place.to_string();
        path::relative(&whole, &self.losses.surroundings().project)
            .filter(|it| !it.is_empty())
            .unwrap_or(&whole)
            .to_owned()
    }

    fn save_written(&self, writing: Writing, to_save: &mut ToSave, shown: &mut Vec<String>) {
        let is_transfer = self.losses.facts.trace.arrivals.iter().any(|arrival| arrival.action == self.index);
        match (writing, self.kind()) {
            (Writing::Create, Some(Kind::Folder)) => {}
            (_, Some(Kind::Special)) => {}
            // What a copy replaces in a folder is known from its source.
            (Writing::Replace, Some(Kind::Folder)) if is_transfer => shown.push(self.shown()),
            (Writing::InPlace, Some(Kind::Folder)) => to_save.needs_checkpoint = true,
            (Writing::Replace, Some(Kind::File | Kind::Symlink) | None) => self.save(Fate::Replaced, to_save, shown),
            _ => self.save(Fate::Changed, to_save, shown),
        }
    }

    fn save(&self, fate: Fate, to_save: &mut ToSave, shown: &mut Vec<String>) {
        shown.push(self.shown());
        to_save.needs_checkpoint |= self.is_git_data();
        // In a followed script, any line may be one that does not run.
        let fate = if self.segment.span.source == 0 { fate } else { fate.min(Fate::Changed) };
        if self.place.exact().is_some() {
            return self.save_exact(fate, to_save);
        }
        if self.place.is_fresh() && !self.is_in_project() {
            return;
        }
        to_save.needs_checkpoint = true;
        // A catch-all may take hidden names too, and a search in the project reads less than its expansion would.
        let is_wide = self.place.takes_whole_folder() || (self.place.descends() && self.is_in_project());
        let found = if is_wide && !self.place.follows_link { None } else { self.existing() };
        let folder = self.place.fixed().to_owned();
        let bounded = || (!self.place.is_unknown() || self.place.is_listed()).then_some(vec![folder]);
        for path in found.or_else(bounded).unwrap_or_default() {
            self.at_path(&path).save_exact(Fate::Exposed, to_save);
        }
    }

    fn save_exact(&self, fate: Fate, to_save: &mut ToSave) {
        // A new file's new folders are the call's too.
        let is_absent = |level: &&str| self.world.kind(level) == Some(Kind::Absent);
        let whole = self.place.marked();
        let path = path::ancestors(whole).take_while(is_absent).last().unwrap_or(whole);
        if self.losses.surroundings().is_too_wide(path) || places::listed(PathsList::Virtual, path) {
            return;
        }
        let holds_no_work = self.holds_no_work();
        to_save.spot(path, fate, holds_no_work);
        match self.kind() {
            Some(Kind::Folder) if holds_no_work => {
                for valuable in Valuables::in_folder(self.world, path).found {
                    to_save.spot(&valuable, fate, false);
                }
            }
            Some(Kind::File) if super::work::is_valuable(path) => drop(to_save.spot(path, fate, false)),
            _ => {}
        }
    }

    fn save_arrival(&self, kind: Transfer, from: Place, to_save: &mut ToSave) {
        let source = self.at(from);
        if kind == Transfer::Move {
            source.save(Fate::Changed, to_save, &mut Vec::new());
        }
        let sources = source.existing().unwrap_or_else(|| Vec::from_iter(source.place.exact().map(str::to_owned)));
        for from in sources.iter().take(MOST_MERGED_ENTRIES) {
            // `cp *.md docs` arrives as `docs/*.md`.
            let beside = || Some(format!("{}/{}", self.place.levels().nth(1)?.exact()?, path::name(from)));
            if let Some(to) = self.place.exact().map(str::to_owned).or_else(beside) {
                self.save_merged(kind, from, to, to_save);
            }
        }
    }

    /// A folder that is copied onto another replaces only the names that both have.
    fn save_merged(&self, kind: Transfer, from: &str, to: String, to_save: &mut ToSave) {
        let mut pending = vec![(from.to_owned(), to)];
        while let Some((from, to)) = pending.pop() {
            let is_merged = self.world.kind(&to) == Some(Kind::Folder) && to_save.spots.len() < MOST_MERGED_ENTRIES;
            if let Some(entries) = is_merged.then(|| self.world.entries(&from)).flatten() {
                pending.extend(entries.iter().map(|(name, _)| (format!("{from}/{name}"), format!("{to}/{name}"))));
                continue;
            }
            let target = self.at(resolve(self.world, &to, kind == Transfer::Copy));
            target.save_exact(Fate::Changed, to_save);
            let spot = path::ancestors(target.place.marked()).find(|level| to_save.spots.contains_key(*level));
            if let Some(spot) = spot.and_then(|level| to_save.spots.get_mut(level)) {
                spot.receives_a_move |= kind == Transfer::Move;
                spot.sources.insert(target.place.marked().to_owned(), from);
            }
        }
    }

    /// Outside the project, only regular files of bounded size are saved, and never a secret.
    fn save_argument(&self, is_shredded: bool, to_save: &mut ToSave, shown: &mut Vec<String>) {
        let found =
            if self.place.is_pattern() { self.existing() } else { self.place.exact().map(|it| vec![it.into()]) };
        for path in found.unwrap_or_default().iter().take(MOST_ARGUMENTS) {
            let file = self.at_path(path);
            let Some(stat) = Stat::of(path.as_ref()).ok().filter(|stat| stat.kind != Kind::Absent) else { continue };
            shown.push(file.shown());
            let is_foreign =
                [PathsList::Installed, PathsList::Virtual].into_iter().any(|list| places::listed(list, path));
            let may_be_kept = stat.size <= LARGEST_ARGUMENT && !places::is_secret(path) && !is_foreign;
            if stat.kind == Kind::File && is_shredded {
                to_save.spot(path, Fate::Shredded, false);
            } else if stat.kind == Kind::File && (file.is_in_project() || may_be_kept) {
                to_save.spot(path, Fate::Exposed, file.holds_no_work());
            }
        }
    }
}
