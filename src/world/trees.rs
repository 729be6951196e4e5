//! The files in a repository's commits.

use std::collections::{BTreeMap, BTreeSet};

use bstr::{BStr, BString, ByteSlice};
use gix_hash::ObjectId;
use gix_index::entry::Stage;
use gix_index::extension::Tree as CachedTree;
use gix_object::FindExt;

use super::repository::Repository;

/// A mode as the index has it, and an object.
pub(crate) type TreeEntry = (u32, ObjectId);

const FOLDER_MODE: u32 = 0o40000;

impl Repository {
    /// The paths whose index entry is not the last commit's.
    pub(crate) fn staged(&self) -> Option<&BTreeSet<BString>> {
        let compare = || {
            let mut staged = BTreeSet::new();
            let mut pending = vec![(BString::default(), self.head_tree()?, self.index()?.tree())];
            while let Some((folder, tree, cached)) = pending.pop() {
                // The index remembers the trees that nothing has been staged in.
                if cached.is_some_and(|cached| cached.num_entries.is_some() && Some(cached.id) == tree) {
                    continue;
                }
                let subfolders = self.compare_folder(folder.as_bstr(), tree, &mut staged)?;
                for (name, tree) in subfolders {
                    pending.push(([&folder[..], &name, b"/"].concat().into(), tree, cached_child(cached, &name)));
                }
            }
            Some(staged)
        };
        self.staged.get_or_init(compare).as_ref()
    }

    /// Adds the folder's own files that are staged, and gives its subfolders. `folder` is empty or ends in a slash.
    fn compare_folder(
        &self,
        folder: &BStr,
        tree: Option<ObjectId>,
        staged: &mut BTreeSet<BString>,
    ) -> Option<BTreeMap<BString, Option<ObjectId>>> {
        let index = self.index()?;
        let (mut committed, mut subfolders) = (self.tree_entries(tree)?, BTreeMap::new());
        for entry in index.prefixed_entries(folder).unwrap_or_default() {
            let name = &entry.path(index)[folder.len()..];
            match name.split_once_str("/") {
                // A sparse index has one entry for a folder that is not checked out.
                Some((inner, [])) => drop(committed.remove(inner.as_bstr())),
                Some((inner, _)) if subfolders.contains_key(inner.as_bstr()) => {}
                Some((inner, _)) => drop(subfolders.insert(inner.into(), None)),
                None => {
                    let is_committed = committed.get(name) == Some(&(entry.mode.bits(), entry.id));
                    if is_committed && entry.stage() == Stage::Unconflicted {
                        committed.remove(name);
                    } else {
                        staged.insert(entry.path(index).into());
                    }
                }
            }
        }
        for (name, (mode, id)) in committed {
            if mode == FOLDER_MODE {
                subfolders.insert(name, Some(id));
            } else {
                staged.insert([folder.as_bytes(), &name].concat().into());
            }
        }
        Some(subfolders)
    }

    /// The paths of the files that differ between two trees.
    pub(crate) fn changed_between(&self, one: Option<ObjectId>, other: Option<ObjectId>) -> Option<BTreeSet<BString>> {
        let mut changed = BTreeSet::new();
        let mut pending = Vec::from_iter((one != other).then_some((BString::default(), one, other)));
        while let Some((folder, one, other)) = pending.pop() {
            let (one, other) = (self.tree_entries(one)?, self.tree_entries(other)?);
            let names: BTreeSet<&BString> = one.keys().chain(other.keys()).collect();
            for name in names.into_iter().filter(|name| one.get(*name) != other.get(*name)) {
                let sides = [one.get(name), other.get(name)];
                let [ours, theirs] = sides.map(|side| side.filter(|(mode, _)| *mode == FOLDER_MODE).map(|(_, id)| *id));
                if ours.is_some() || theirs.is_some() {
                    pending.push(([&folder[..], name, b"/"].concat().into(), ours, theirs));
                }
                if sides.into_iter().flatten().any(|(mode, _)| *mode != FOLDER_MODE) {
                    changed.insert([&folder[..], name].concat().into());
                }
            }
        }
        Some(changed)
    }

    /// The file at a path in a tree. `Some(None)` if there is none.
    pub(crate) fn find_in_tree(&self, tree: Option<ObjectId>, relative: &[u8]) -> Option<Option<TreeEntry>> {
        let mut found = tree.map(|id| (FOLDER_MODE, id));
        for name in relative.split_str("/") {
            let Some((FOLDER_MODE, folder)) = found else { return Some(None) };
            let mut buffer = Vec::new();
            let mut entries = self.objects()?.find_tree_iter(&folder, &mut buffer).ok()?.map_while(Result::ok);
            found = entries.find(|entry| entry.filename == name).map(|entry| tree_entry(&entry));
        }
        Some(found.filter(|(mode, _)| *mode != FOLDER_MODE))
    }

    pub(crate) fn has_object(&self, id: &gix_hash::oid) -> bool {
        self.objects().is_some_and(|objects| gix_object::Exists::exists(objects, id))
    }

    /// In Unix seconds.
    pub(crate) fn commit_time(&self, id: &str) -> Option<i64> {
        Some(self.objects()?.find_commit(&id.parse::<ObjectId>().ok()?, &mut Vec::new()).ok()?.time().ok()?.seconds)
    }

    pub(crate) fn blob(&self, id: &gix_hash::oid) -> Option<Vec<u8>> {
        let mut buffer = Vec::new();
        Some(self.objects()?.find_blob(id, &mut buffer).ok()?.data.to_vec())
    }

    fn tree_entries(&self, tree: Option<ObjectId>) -> Option<BTreeMap<BString, TreeEntry>> {
        let Some(tree) = tree else { return Some(BTreeMap::new()) };
        let mut buffer = Vec::new();
        let entries = self.objects()?.find_tree_iter(&tree, &mut buffer).ok()?;
        entries.map(|entry| entry.ok().map(|entry| (entry.filename.to_owned(), tree_entry(&entry)))).collect()
    }
}

fn tree_entry(entry: &gix_object::tree::EntryRef<'_>) -> TreeEntry {
    (entry.mode.kind() as u32, entry.oid.to_owned())
}

fn cached_child<'a>(cached: Option<&'a CachedTree>, name: &[u8]) -> Option<&'a CachedTree> {
    let children = &cached?.children;
    // gix sorts them by name.
    children.binary_search_by(|child| child.name.as_slice().cmp(name)).ok().map(|at| &children[at])
}
