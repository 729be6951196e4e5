//! Which folders are not as the ledger has them. This is nearly all that a checkpoint costs: one `stat` a file.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, thread};

use super::format::ListingState;
use super::ledger::{self, Folder};
use super::raw;
use crate::world::Kind;
use crate::world::stat::{OpenFolder, Stat};

/// Fewer checks than this are done before another thread would have started.
const CHECKS_PER_THREAD: usize = 600;
const MOST_THREADS: usize = 8;
const FOLDERS_PER_TASK: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    /// Every file.
    Whole,
    /// Each folder, which shows what was added, removed or replaced in it, and the files known to be work.
    Quick,
    /// The same without git's 256 folders of loose objects, for a call that also waits for a whole sweep.
    Glance,
}

/// One folder's stamps to compare.
pub(crate) struct Task<'a> {
    path: &'a [u8],
    /// `None` where only some of its names are watched.
    stamp: Option<u64>,
    checks: &'a [u8],
    weight: usize,
}

impl<'a> Task<'a> {
    pub(crate) fn new(path: &'a [u8], folder: &'a Folder, depth: Depth) -> Self {
        let (checks, weight) = match depth {
            Depth::Whole => (&folder.checks[..], folder.row.checks),
            Depth::Quick | Depth::Glance => {
                (folder.work_checks(), folder.row.checks * folder.row.work_bytes / folder.checks.len().max(1))
            }
        };
        Self {
            path,
            stamp: (folder.row.listing != ListingState::Named).then_some(folder.row.stamp),
            checks,
            weight: weight + 2,
        }
    }

    fn is_current(&self) -> bool {
        let path = raw::native(self.path);
        let has_stamp = |found: io::Result<Stat>| found.is_ok_and(|it| self.stamp == Some(full_stamp(&it)));
        if self.checks.is_empty() {
            return self.stamp.is_none() || has_stamp(Stat::of(&path));
        }
        let all_fit = |folder: OpenFolder| {
            (self.stamp.is_none() || has_stamp(folder.stat(".".as_ref())))
                && ledger::checks(self.checks).all(|(name, stamp, _)| {
                    folder.stat(&raw::native(name)).is_ok_and(|found| is_stamp_of(u64::from_le_bytes(stamp), &found))
                })
        };
        OpenFolder::at(&path).is_ok_and(all_fit)
    }
}

pub(crate) fn stale_folders<'a>(tasks: &[Task<'a>]) -> Vec<&'a [u8]> {
    let wanted = tasks.iter().map(|task| task.weight).sum::<usize>() / CHECKS_PER_THREAD;
    let processors = || thread::available_parallelism().map_or(1, NonZero::get);
    // Linux may leave the first new thread waiting behind this one for milliseconds, so there is one to spare.
    let threads = if wanted > 1 { wanted.min(processors() + 1).min(MOST_THREADS) } else { 1 };
    let next = AtomicUsize::new(0);
    let work = || {
        let batches = std::iter::from_fn(|| tasks.chunks(FOLDERS_PER_TASK).nth(next.fetch_add(1, Ordering::Relaxed)));
        batches.flatten().filter(|task| !task.is_current()).map(|task| task.path).collect::<Vec<_>>()
    };
    thread::scope(|scope| {
        let spawned = (1..threads).filter_map(|_| thread::Builder::new().spawn_scoped(scope, work).ok());
        let helpers: Vec<_> = spawned.collect();
        let mut stale = work();
        for helper in helpers {
            stale.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        stale
    })
}

/// An entry's stamp. A folder's own row tells what changes in it.
pub(crate) fn stamp(found: &Stat) -> u64 {
    if found.kind == Kind::Folder { mixed([found.inode, found.mode.into()]) } else { full_stamp(found) }
}

/// It differs after any change, and is never 0, which stands for a stamp that cannot be trusted.
pub(crate) fn full_stamp(found: &Stat) -> u64 {
    mixed([found.size, found.inode, found.modified as u64, found.changed as u64, found.mode.into()])
}

/// A folder that has no row, as build output has not, has its full stamp.
fn is_stamp_of(known: u64, found: &Stat) -> bool {
    known == stamp(found) || (found.kind == Kind::Folder && known == full_stamp(found))
}

/// Stamps are stored, which rules out the standard library's hashers: they may change with the compiler.
pub(crate) fn mixed<const N: usize>(numbers: [u64; N]) -> u64 {
    let step = |mixed: u64, number: u64| {
        let product = (mixed ^ number).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ (product >> 32)
    };
    numbers.into_iter().fold(1, step).max(1)
}
