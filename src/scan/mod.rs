//! The analyzer over a repository's scripts and CI files.

mod baseline;
mod callers;
mod excerpt;
mod files;
mod fix;
mod git;
mod judge;
mod level;
mod options;
pub(crate) mod pre_commit;
mod project;
pub(crate) mod render;
mod report;
mod scripts;
mod stand_in;
mod suppress;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use indicatif::ProgressBar;

pub(crate) use baseline::Baseline;
pub(crate) use files::Scanned;
pub(crate) use fix::{Edit, Fix};
pub(crate) use level::Level;
pub(crate) use options::{FailOn, Options, Redact, Style};
pub(crate) use report::{LocatedFinding, Report, Unread};

use crate::config::{self, Context, Problem, ProblemKind, Settings};
use crate::engine::examples;
use crate::formats::Project as _;
use crate::model::path;
use callers::{Callers, Inherited};
use files::Listing;
use judge::{Judge, JudgedFile};
use project::Project;

/// Enough for the analyzer's deepest nesting. Only the part that is used takes memory.
const STACK_BYTES: usize = 64 << 20;
/// Enough for a large script, and likewise.
const HEAP_BYTES: usize = 8 << 20;
/// A whole script is more work than one command, and nobody is waiting at a prompt.
const STEPS_PER_SNIPPET: usize = 5_000_000;
const TIME_PER_SNIPPET: Duration = Duration::from_secs(60);

/// One scan, with the settings of the repository that it looks at.
pub(crate) struct Scan {
    pub options: Options,
    /// What was wrong with the settings, though not so wrong that the scan cannot run.
    pub warnings: Vec<String>,
    target: Scanned,
    root: PathBuf,
    settings: Settings,
}

impl Scan {
    /// Finds the repository and reads its settings. The error says why that failed.
    pub(crate) fn prepare(target: Scanned, context: Context) -> Result<Self, String> {
        let root = target.root(Path::new(&context.cwd));
        let (options, mut warnings) = Options::load(&root)?;
        let mut settings = config::load(&Context { cwd: path::from_native(&root), trust_project: true, ..context });
        let remarks = config::check(&settings).into_iter().filter(|problem| problem.kind != ProblemKind::Error);
        warnings.extend(remarks.map(|remark| remark.to_string()));
        stand_in::move_exceptions(&mut settings, &root);
        Ok(Self { options, warnings, target, root, settings })
    }

    pub(crate) fn run(&mut self, progress: &ProgressBar) -> Result<Report, String> {
        let limits = &mut self.settings.limits;
        limits.code_bytes = limits.code_bytes.max(usize::try_from(self.options.max_file_size).unwrap_or(usize::MAX));
        limits.steps = limits.steps.max(STEPS_PER_SNIPPET);
        limits.time = limits.time.max(TIME_PER_SNIPPET);

        let listing = Listing::new(&self.target, &self.root, &self.options)?;
        progress.set_length(listing.files.len() as u64);
        let project = Project::new(&self.root, &listing, self.options.max_file_size)?;
        let judge =
            Judge { project: &project, options: &self.options, settings: &self.settings, scripts: OnceLock::new() };
        let mut judged = in_parallel(&listing.files, |file| {
            progress.inc(1);
            judge.file(&file.in_project, &file.shown, &Inherited::default())
        })?;
        judge_in_context(&judge, &listing, &mut judged)?;
        progress.finish_and_clear();

        let mut report = Report { gaps: [&self.broken_settings()[..], &listing.gaps].concat(), ..Report::default() };
        judged.into_iter().for_each(|file| report.merge(file.report));
        report.regroup(|_| true);
        report.gaps.sort();
        Ok(report)
    }

    /// The mistakes in the settings and packs of the scanned folders, which leave rules out.
    fn broken_settings(&self) -> Vec<Unread> {
        let (root, nested) = (path::from_native(&self.root), self.settings.visited());
        let all = || [&self.settings].into_iter().chain(nested.iter().map(|it| &**it));
        let packs: BTreeMap<_, _> = all().flat_map(|it| &it.packs.custom).map(|pack| (&pack.file, pack)).collect();
        let dead_rules = packs.values().flat_map(|pack| examples::problems(pack, examples::misses));
        let mistakes = all().flat_map(config::check).filter(|problem| problem.kind == ProblemKind::Error);
        let gap = |Problem { file, line, message, .. }| {
            let place = line.map(|line| format!(" on line {line}")).unwrap_or_default();
            Unread::new(path::relative(&file, &root).unwrap_or(&file), format!("not applied{place}: {message}"))
        };
        mistakes.chain(dead_rules).collect::<BTreeSet<_>>().into_iter().map(gap).collect()
    }

    /// Makes the safe fixes. Gives how many it made, and what went wrong with the others.
    pub(crate) fn fix(&self, report: &Report) -> (usize, Vec<String>) {
        let mut by_file: BTreeMap<&str, Vec<&Fix>> = BTreeMap::new();
        for place in report.findings.iter().flat_map(LocatedFinding::places) {
            if let Some(fix) = place.fix.as_ref().filter(|fix| fix.is_safe) {
                by_file.entry(&place.in_project).or_default().push(fix);
            }
        }
        let (mut made, mut failures) = (0, Vec::new());
        for (file, fixes) in by_file {
            // The commands after one `cd` all have the same fix.
            let distinct: BTreeSet<&[Edit]> = fixes.iter().map(|fix| &fix.edits[..]).collect();
            let edits: BTreeSet<&Edit> = distinct.iter().copied().flatten().collect();
            match fix::apply(&self.root.join(file), &Vec::from_iter(edits)) {
                Ok(()) => made += distinct.len(),
                Err(error) => failures.push(format!("{file} was not fixed: {error}")),
            }
        }
        (made, failures)
    }
}

/// Judges each file that has findings again, with what the whole project's files say about it.
fn judge_in_context(judge: &Judge<'_>, listing: &Listing, judged: &mut [JudgedFile]) -> Result<(), String> {
    let is_doubtful = |index: &usize| judged[*index].depends_on_callers;
    let doubtful: Vec<usize> = (0..judged.len()).filter(is_doubtful).collect();
    if doubtful.is_empty() {
        return Ok(());
    }
    let listed: HashSet<&str> = listing.files.iter().map(|file| file.in_project.as_str()).collect();
    let others: Vec<&str> =
        judge.project.files().iter().map(String::as_str).filter(|file| !listed.contains(file)).collect();
    let surveyed = in_parallel(&others, |file| judge.file(file, file, &Inherited::default()).outgoing)?;
    let own =
        listing.files.iter().zip(judged.iter()).map(|(file, judged)| (file.in_project.as_str(), &judged.outgoing));
    let callers = Callers::new(own.chain(others.iter().copied().zip(&surveyed)));
    let again = in_parallel(&doubtful, |&index| {
        let file = &listing.files[index];
        let inherited = callers.inherited_by(&file.in_project, &judged[index].missing);
        (inherited.is_throwaway || inherited.is_module || !inherited.variables.is_empty())
            .then(|| judge.file(&file.in_project, &file.shown, &inherited))
    })?;
    for (index, again) in doubtful.into_iter().zip(again) {
        judged[index] = again.unwrap_or_else(|| std::mem::take(&mut judged[index]));
    }
    Ok(())
}

/// glibc grows a thread's heap a page at a time, with a system call each. A large block that is freed twice grows it
/// at once, since only the first gets a mapping of its own.
fn widen_heap() {
    for _ in 0..2 {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(HEAP_BYTES)));
    }
}

/// The results of `work` on each item, in their order.
fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Result<Vec<R>, String> {
    let next = AtomicUsize::new(0);
    let worker = || {
        widen_heap();
        let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indexes.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let workers = thread::available_parallelism().map_or(1, NonZero::get).min(items.len());
    thread::scope(|scope| {
        let mut results = Vec::new();
        let start = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
        for started in (0..workers).map(start).collect::<Vec<_>>() {
            let started = started.map_err(|error| format!("cannot start a thread: {error}"))?;
            results.extend(started.join().map_err(|_| "dcg failed while scanning")?);
        }
        results.sort_unstable_by_key(|(index, _)| *index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    })
}
