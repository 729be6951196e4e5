//! Removes a record, or every copy of a file, for good.

use std::collections::HashSet;
use std::fs;

use super::format::{Content, FileState, FolderRole, Gap, Hash, RawPath, Record};
use super::ledger::Ledger;
use super::vault::Vault;
use super::{raw, timeline, upkeep};
use crate::store::Result;
use crate::world::{ThisMachine, World};

const LARGEST_LOOKED_UP: u64 = 64 << 20;

/// What only that record held goes with it.
pub(crate) fn record(vault: &mut Vault, record: &Record) -> Result<()> {
    vault.alone(|vault| {
        let folder = vault.project_folder(&record.project);
        let mut records = timeline::read(&folder)?;
        records.retain(|other| other.id != record.id);
        timeline::replace(&folder, &records)?;
        upkeep::evict(vault, 0)
    })
}

/// Removes each version of what was at or below the paths, also where it was saved under another name or as one of
/// git's loose objects. Returns how many contents that was.
pub(crate) fn paths(vault: &mut Vault, paths: &[String]) -> Result<usize> {
    sweep(vault, paths, Aim::Remove)
}

/// How many contents [`paths`] would remove.
pub(crate) fn count(vault: &mut Vault, paths: &[String]) -> Result<usize> {
    sweep(vault, paths, Aim::Count)
}

#[derive(PartialEq)]
enum Aim {
    Remove,
    Count,
}

fn sweep(vault: &mut Vault, paths: &[String], aim: Aim) -> Result<usize> {
    vault.alone(|vault| {
        let mut projects = Vec::new();
        for folder in vault.project_folders() {
            projects.push((Ledger::read(&folder, &vault.objects)?, timeline::read(&folder)?, folder));
        }
        let is_named = |path: &[u8]| paths.iter().any(|named| raw::is_within(path, named));
        let mut versions: Vec<(RawPath, FolderRole, FileState)> = Vec::new();
        for (ledger, records, _) in &projects {
            versions.extend(ledger.all_entries().map(|(path, it, role)| (path, role, it.node.clone())));
            let files = records.iter().flat_map(|record| &record.files);
            versions.extend(
                files.flat_map(|it| [&it.before, &it.after].map(|node| (it.path.clone(), it.role, node.clone()))),
            );
        }
        let world = ThisMachine::default();
        let named = || versions.iter().filter(|(path, ..)| is_named(path));
        let blobs: HashSet<String> = named().filter_map(|(path, _, node)| blob_id(vault, &world, path, node)).collect();
        let is_blob = |path: &[u8]| {
            let (folder, rest) = raw::split(path);
            blobs.contains(&*raw::text(&[raw::split(folder).1, rest].concat()))
        };
        let loose = versions.iter().filter(|(path, role, _)| *role == FolderRole::History && is_blob(path));
        let doomed: HashSet<Hash> =
            named().chain(loose).filter(|it| it.2.size() > 0).filter_map(|it| it.2.saved().copied()).collect();
        if aim == Aim::Count {
            return Ok(doomed.len());
        }
        let is_doomed = |node: &FileState| node.saved().is_some_and(|hash| doomed.contains(hash));

        for (mut ledger, mut records, folder) in projects {
            let all = ledger.all_entries();
            let held: Vec<RawPath> =
                all.filter(|(_, entry, _)| is_doomed(&entry.node)).map(|(path, ..)| path).collect();
            for path in &held {
                // Another file with the same content is work of its own, and is saved again.
                let gap = if is_named(path) || is_blob(path) { Gap::Forgotten } else { Gap::Later };
                ledger.entry_mut(path).into_iter().for_each(|entry| entry.node.set_content(Content::Unsaved(gap)));
            }
            if !held.is_empty() {
                ledger.write(vault)?;
            }
            let nodes = records.iter_mut().flat_map(|it| &mut it.files).flat_map(|it| [&mut it.before, &mut it.after]);
            if nodes
                .filter(|node| is_doomed(node))
                .map(|node| node.set_content(Content::Unsaved(Gap::Forgotten)))
                .count()
                > 0
            {
                timeline::replace(&folder, &records)?;
            }
        }
        doomed.iter().for_each(|hash| drop(fs::remove_file(vault.objects.path(hash))));
        vault.fresh.clear();
        upkeep::evict(vault, 0)?;
        Ok(doomed.len())
    })
}

fn blob_id(vault: &Vault, world: &ThisMachine, path: &[u8], node: &FileState) -> Option<String> {
    let hash = node.saved().filter(|_| node.size() <= LARGEST_LOOKED_UP)?;
    let (repository, _) = world.locate(&raw::text(path))?;
    Some(repository.blob_id(&vault.objects.read(hash).ok()?)?.to_string())
}
