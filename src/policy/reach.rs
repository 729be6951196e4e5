//! Whether a match stays within the folders that an exception is limited to.

use super::Circumstances;
use super::prefix::words_of;
use crate::config::allowlist::{Entry, Selector};
use crate::config::files;
use crate::model::{Base, Effect, Finding, Machine, Place, Purpose, Trace, Transfer, Word, mark, path};
use crate::world::{self, Kind};

/// Where a match acts, with symlinks resolved.
pub(crate) struct Reach<'a> {
    circumstances: &'a Circumstances<'a>,
    /// What it deletes or overwrites, on whichever machine.
    files: Vec<Place>,
    is_remote: bool,
    /// The folders of this machine that it runs in. For another machine, those from which it is started.
    folders: Vec<Place>,
    /// Those of the command that was typed, which may have started it through scripts.
    starts: Vec<Place>,
    /// Its operands as paths, where dcg does not know what it does to files.
    operands: Vec<Place>,
}

impl<'a> Reach<'a> {
    pub(crate) fn of(finding: &Finding, circumstances: &'a Circumstances<'a>) -> Self {
        let Circumstances { request, trace, .. } = circumstances;
        let real = |text: &str| Place::new(&real(text, circumstances));
        let lineage: Vec<usize> = std::iter::successors(finding.segment, |&it| trace.segments[it].parent).collect();
        let is_local = |index: &&usize| trace.segments[**index].route.machine == Machine::Local;
        let folders_of = |index: Option<&usize>| -> Vec<Place> {
            index.map_or(vec![real(&request.cwd)], |&index| folders(trace, index).map(|it| real(&it)).collect())
        };
        let located = |word: &Word| -> Vec<String> {
            let each =
                |index: usize| folders(trace, index).map(move |it| trace.segments[index].paths.join(&it, word.text()));
            finding.segment.into_iter().flat_map(each).collect()
        };
        let effects = || finding.actions.iter().map(|&index| &trace.actions[index].effect);
        let operands = effects().flat_map(|effect| match effect {
            Effect::Run(invocation) if finding.changes.is_empty() => &invocation.operands[..],
            Effect::Statement(statement) => statement.database.as_slice(),
            _ => &[],
        });
        let mut reach = Self {
            circumstances,
            files: Vec::new(),
            is_remote: lineage.first().is_some_and(|index| !is_local(&index)),
            folders: folders_of(lineage.iter().find(is_local)),
            starts: folders_of(lineage.iter().rfind(is_local)),
            operands: operands.flat_map(located).map(|it| real(&it)).collect(),
        };
        for change in &finding.changes {
            match (change.place(), change.repository()) {
                // A command that names no path, such as `git reset --hard`, acts where it runs.
                (Some(place), git) if git.is_none_or(|it| !it.is_within(place.marked())) => {
                    reach.files.push(place.clone())
                }
                (_, git) => reach.folders.extend(git.filter(|_| !reach.is_remote).cloned()),
            }
        }
        if finding.changes.is_empty() {
            reach.files.extend(effects().filter_map(Effect::changed_path).flat_map(located).map(|it| real(&it)));
        }
        // What the same command has moved there goes too.
        let earlier = finding.segment.map(|index| trace.segments[index].earlier).unwrap_or_default();
        for (_, arrival) in trace.arrivals.iter().enumerate().rev().filter(|(index, _)| earlier.holds(*index)) {
            let to = real(arrival.to.marked());
            if arrival.kind == Transfer::Move && reach.files.iter().any(|place| place.may_overlap(&to)) {
                reach.files.push(real(arrival.from.marked()));
            }
        }
        reach
    }

    /// Whether it takes the root, a home, a system folder or all that is in one.
    pub(crate) fn is_vital(&self) -> bool {
        self.files.iter().chain(&self.operands).any(|place| self.is_too_wide(place.emptied().marked()))
    }

    /// Whether it takes such a place, though the words of an entry name none, as `rm -rf *` does not.
    pub(crate) fn is_vital_beyond(&self, text: &str) -> bool {
        self.is_vital() && !self.named_by(text).iter().any(|folder| self.is_too_wide(folder))
    }

    fn is_too_wide(&self, folder: &str) -> bool {
        world::project::is_too_wide(folder, self.circumstances.home)
    }

    /// Whether all that it does is to change files at or below a folder or glob of the entry.
    pub(crate) fn changes_only(&self, glob: &str, entry: &Entry) -> bool {
        let is_inside = self.test_for(&[glob], entry);
        !self.files.is_empty() && !self.is_remote && self.files.iter().all(is_inside) && !self.is_vital()
    }

    pub(crate) fn is_within_limits_of(&self, entry: &Entry) -> bool {
        // A scanned file is the project's own, wherever it may run.
        let project = entry.project.as_deref().filter(|_| self.circumstances.request.purpose == Purpose::Run);
        let exists = |place: &&Place| {
            let kind = self.circumstances.world.kind(place.fixed());
            !self.is_remote && !place.is_unknown() && matches!(kind, Some(Kind::File | Kind::Folder))
        };
        let paths: Vec<&str> = entry.paths.iter().map(String::as_str).collect();
        (paths.is_empty() || self.stays_in(&paths, entry, &[]))
            && project
                .is_none_or(|it| self.stays_in(&[it], entry, &Vec::from_iter(self.operands.iter().filter(exists))))
    }

    fn stays_in(&self, globs: &[&str], entry: &Entry, operands: &[&Place]) -> bool {
        let is_inside = self.test_for(globs, entry);
        let has_files = !self.files.is_empty() && !self.is_remote;
        let mut targets = if has_files { &self.files } else { &self.folders }.iter().chain(operands.iter().copied());
        let text = match &entry.selector {
            Selector::Rule(_) | Selector::Folder(_) | Selector::ScriptFor(_) | Selector::ScriptWith(..) => {
                return (has_files || self.files.is_empty()) && targets.all(&is_inside);
            }
            Selector::ScriptHash(_) => return self.folders.iter().all(&is_inside),
            Selector::ExactCommand(text) | Selector::CommandPrefix(text) => text,
            Selector::Pattern(pattern) => pattern.source().trim_end_matches('$'),
        };
        // A command that is allowed here may go as far as its own words say.
        let starts_inside = self.starts.iter().all(&is_inside);
        let cwd = &self.circumstances.request.cwd;
        let named =
            (starts_inside || is_inside(&Place::new(&real(cwd, self.circumstances)))).then(|| self.named_by(text));
        let is_open_ended = matches!(entry.selector, Selector::ExactCommand(_)) || text.contains('$');
        let covers_the_unknown = starts_inside && is_open_ended;
        targets.all(|place| {
            is_inside(place)
                || named.iter().flatten().any(|folder| place.is_within(folder))
                || (covers_the_unknown && place.base() == Base::Unknown)
        })
    }

    /// The places that the words of an entry lead out to: from the root, from home or through `..`.
    fn named_by(&self, text: &str) -> Vec<String> {
        let words = words_of(text);
        let values = words.iter().map(|word| word.rsplit('=').next().unwrap_or(word));
        let outward = values.filter(|it| {
            path::is_absolute(&path::from_windows(it)) || ["~", "$HOME", ".."].iter().any(|to| it.starts_with(to))
        });
        let home = self.circumstances.home.map(std::path::Path::new);
        let located =
            outward.flat_map(|word| self.starts.iter().map(move |it| files::resolve(word, it.marked(), home)));
        located
            .map(|it| real(Place::new(&mark::glob(&it)).fixed(), self.circumstances))
            .filter(|it| !it.is_empty())
            .collect()
    }

    /// A folder covers those below it, and its twin in each of the repository's worktrees.
    fn test_for(&self, globs: &[&str], entry: &Entry) -> impl Fn(&Place) -> bool + use<'a> {
        let circumstances = self.circumstances;
        // A link inside a project must not lead its entry out of it.
        let settled = |glob: &&str| {
            let start = entry.project.as_deref().filter(|project| path::is_within(glob, project));
            let start = start.or_else(|| path::ancestors(glob).find(|it| !files::is_glob(it))).unwrap_or_default();
            real(start, circumstances) + &glob[start.len()..]
        };
        let globs: Vec<String> = globs.iter().map(settled).collect();
        move |place: &Place| {
            let worktrees = circumstances.worktrees;
            let within =
                worktrees.iter().filter_map(|top| path::relative(place.marked(), top)).min_by_key(|it| it.len());
            let twins = worktrees.iter().filter_map(|top| Some(Place::new(&format!("{top}/{}", within?))));
            twins.chain([place.clone()]).any(|place| globs.iter().any(|glob| Entry::covers(glob, &place)))
        }
    }
}

/// Each folder that a segment may work in.
fn folders(trace: &Trace, index: usize) -> impl Iterator<Item = String> {
    let moved_to = trace.actions.iter().find_map(|action| match &action.effect {
        Effect::Run(invocation) if action.segment == index => invocation.folder.as_deref(),
        _ => None,
    });
    trace.segments[index].cwd.iter().map(move |cwd| path::join(cwd, moved_to.unwrap_or(".")))
}

fn real(text: &str, circumstances: &Circumstances) -> String {
    mark::is_known(text).then(|| circumstances.world.real_path(text)).flatten().unwrap_or_else(|| text.to_owned())
}
