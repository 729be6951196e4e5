//! Keeps the store within its size and age. It runs while no other process is in the store.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::format::{Changer, End, Harm, Hash, Record, Time};
use super::ledger::{self, Ledger};
use super::vault::{BLOCK, Vault};
use super::{HOUR, legacy, timeline};
use crate::store::Result;
use crate::world::stat::{modified, nanoseconds};

const INTERVAL: Time = 6 * HOUR;

/// In the order of eviction.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Expired,
    Routine,
    /// Copies of files that are still there, in a project where no call is running.
    IdleProject,
    Replaced,
    OnlyCopy,
    InUse,
}

/// A record or a ledger, with the objects that it keeps alive.
struct Holder {
    worth: Worth,
    at: Time,
    project: usize,
    /// `None` for the ledger.
    record: Option<String>,
    hashes: Vec<Hash>,
    bytes: u64,
}

/// Whether it is time to look for what has grown too old, or the store is over its size.
pub(crate) fn is_due(vault: &mut Vault, now: Time) -> bool {
    let last = modified(&vault.root.join("lock")).unwrap_or(now);
    now - last > INTERVAL.min(max_age(vault))
        || vault.used_bytes() > vault.limits.max_store_bytes.saturating_add(64 * BLOCK)
}

/// Drops what is too old, and then the least valuable until `needed` more bytes fit with some to spare.
pub(crate) fn evict(vault: &mut Vault, needed: u64) -> Result<()> {
    let oldest = nanoseconds(SystemTime::now()).saturating_sub(max_age(vault));
    let folders = vault.project_folders();
    let (mut holders, mut timelines) = (Vec::new(), Vec::new());
    for (project, folder) in folders.iter().enumerate() {
        let records = timeline::read(folder)?;
        let share = size(&folder.join(timeline::FILE)) / records.len().max(1) as u64;
        holders.extend(records.iter().map(|record| Holder::of_record(record, project, share, oldest)));
        holders.push(Holder::of_ledger(vault, folder, project, oldest)?);
        timelines.push(records);
    }
    let mut uses: HashMap<Hash, usize> = vault.fresh.iter().map(|hash| (*hash, 1)).collect();
    holders.iter().flat_map(|holder| &holder.hashes).for_each(|hash| *uses.entry(*hash).or_default() += 1);
    let files = object_files(vault, oldest);
    let on_disk = |hash: &Hash| files.get(&vault.objects.path(hash)).copied().unwrap_or(0);
    let mut total: u64 = uses.keys().map(on_disk).chain(holders.iter().map(|holder| holder.bytes)).sum();

    let most = vault.limits.max_store_bytes.saturating_sub(needed);
    // Going a tenth further spares the next calls this work. Nothing that was destroyed goes for that.
    let roomy = if total > most { most - most / 10 } else { most };
    holders.sort_by_key(|holder| (holder.worth, holder.at));
    let mut evicted: Vec<HashSet<Option<String>>> = vec![HashSet::new(); folders.len()];
    for holder in holders {
        let is_needless = match holder.worth {
            Worth::Expired => true,
            Worth::Routine | Worth::IdleProject => total > roomy,
            Worth::Replaced | Worth::OnlyCopy => total > most,
            Worth::InUse => false,
        };
        if is_needless {
            let freed = holder.hashes.iter().filter(|hash| uses.get_mut(*hash).is_some_and(count_down)).map(on_disk);
            total -= freed.sum::<u64>() + holder.bytes;
            evicted[holder.project].insert(holder.record);
        }
    }
    for ((folder, mut records), evicted) in folders.iter().zip(timelines).zip(evicted) {
        records.retain(|record| !evicted.contains(&Some(record.id.clone())));
        if evicted.iter().any(Option::is_some) {
            timeline::replace(folder, &records)?;
        }
        if evicted.contains(&None) {
            let _ = fs::remove_file(folder.join(ledger::FILE));
        }
        remove_if_old(&folder.join(ledger::DAMAGED_FILE), oldest);
    }
    // What a damaged ledger named may be the only copy, and is kept while there is room.
    let has_damage = folders.iter().any(|folder| folder.join(ledger::DAMAGED_FILE).exists());
    let all: u64 = files.values().sum();
    if has_damage && all <= most {
        return vault.set_usage(all);
    }
    let kept: HashSet<PathBuf> =
        uses.iter().filter(|(_, uses)| **uses > 0).map(|(it, _)| vault.objects.path(it)).collect();
    files.keys().filter(|file| !kept.contains(*file)).for_each(|file| drop(fs::remove_file(file)));
    children(&vault.root.join("calls")).for_each(|marker| remove_if_old(&marker, oldest));
    legacy::expire(vault, oldest);
    vault.set_usage(total)
}

impl Holder {
    fn of_record(record: &Record, project: usize, bytes: u64, oldest: Time) -> Self {
        let worth = match record.harm() {
            _ if record.stored_at < oldest => Worth::Expired,
            Harm::Lost => Worth::OnlyCopy,
            Harm::Replaced if record.cause != Changer::Outside => Worth::Replaced,
            _ => Worth::Routine,
        };
        Self {
            worth,
            at: record.at,
            project,
            record: Some(record.id.clone()),
            hashes: record.hashes().collect(),
            bytes,
        }
    }

    fn of_ledger(vault: &Vault, folder: &Path, project: usize, oldest: Time) -> Result<Self> {
        let (ledger, file) = (Ledger::read(folder, &vault.objects)?, folder.join(ledger::FILE));
        let at = modified(&file).unwrap_or(0);
        // A hook holds its project's lock while it waits for this upkeep, and may have read the ledger.
        let is_locked = fs::File::open(folder.join("lock")).is_ok_and(|lock| lock.try_lock().is_err());
        let worth = if is_locked || vault.held_project() == Some(folder) {
            Worth::InUse
        } else if at < oldest {
            Worth::Expired
        } else if ledger.head.calls.iter().any(|call| call.end == End::Running) {
            Worth::OnlyCopy
        } else {
            Worth::IdleProject
        };
        Ok(Self { worth, at, project, record: None, hashes: ledger.hashes(), bytes: size(&file) })
    }
}

/// Whether that was the last use.
fn count_down(uses: &mut usize) -> bool {
    *uses -= 1;
    *uses == 0
}

/// Each object's file, with what it takes on disk. Copies that a killed process left are removed on the way.
fn object_files(vault: &Vault, oldest: Time) -> HashMap<PathBuf, u64> {
    let (folders, parts): (Vec<_>, Vec<_>) = children(&vault.objects.folder).partition(|path| path.is_dir());
    let abandoned = oldest.max(nanoseconds(SystemTime::now() - Duration::from_secs(600)));
    parts.iter().for_each(|part| remove_if_old(part, abandoned));
    let files = folders.iter().flat_map(|folder| children(folder));
    files.map(|file| (size(&file).next_multiple_of(BLOCK), file)).map(|(size, file)| (file, size)).collect()
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn max_age(vault: &Vault) -> Time {
    Time::try_from(vault.limits.max_age_days).unwrap_or(Time::MAX).saturating_mul(24 * HOUR)
}

fn size(file: &Path) -> u64 {
    fs::metadata(file).map_or(0, |found| found.len())
}

fn remove_if_old(file: &Path, oldest: Time) {
    if modified(file).is_some_and(|at| at < oldest) {
        let _ = fs::remove_file(file);
    }
}

impl Vault {
    /// Evicts if need be. False if so many bytes do not fit even then.
    pub(crate) fn make_room(&mut self, bytes: u64) -> bool {
        let most = self.limits.max_store_bytes;
        if self.used_bytes().saturating_add(bytes) > most && bytes <= most && !self.is_full {
            let evicted = self.alone(|vault| evict(vault, bytes));
            self.is_full = evicted.is_err() || self.used_bytes() + bytes > most;
        }
        self.used_bytes().saturating_add(bytes) <= most
    }
}
