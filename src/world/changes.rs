//! How a work tree differs from its last commit.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;

use gix_hash::ObjectId;
use gix_index::Entry;
use gix_index::entry::{Flags, Mode, Stage, Stat, stat};
use gix_object::bstr::ByteSlice;
use gix_object::{FindExt, TreeRefIter};

use super::disk::{self, Survey};
use super::repository::{self, Repository};
use super::{Kind, WORK_LIMIT, git_config};
use crate::model::path;

/// A larger file is not read: it counts as modified once its timestamps differ.
const LARGEST_COMPARED: usize = 16 << 20;

#[derive(Default)]
pub struct Modified {
    /// Relative to the top.
    pub files: BTreeSet<String>,
    pub cut_short: bool,
}

impl Repository {
    /// Adds the tracked files at or below the path that have staged or unstaged changes.
    pub fn find_modified(&self, relative: &str, found: &mut Modified) -> Option<()> {
        found.files.extend(self.staged(relative)?);
        let mut tracked = self.tracked(relative)?;
        for (name, entry) in tracked.by_ref().take(WORK_LIMIT) {
            let name = name.to_str_lossy();
            if entry.stage() != Stage::Unconflicted || !entry.mode.is_submodule() && self.differs_on_disk(&name, entry)
            {
                found.files.insert(name.into_owned());
            }
        }
        found.cut_short |= tracked.next().is_some();
        Some(())
    }

    /// Adds the files at or below the path that are not in the index. A nested repository counts as one.
    pub fn find_untracked(&self, relative: &str, with_ignored: bool, found: &mut Survey) -> Option<()> {
        let index = self.index()?;
        let start = self.absolute(relative);
        if !with_ignored && self.ignore().covers(relative, disk::kind(&start)? == Kind::Folder) {
            return Some(());
        }
        let mut nested = 0;
        found.add(&start, |file, kind| {
            let name = path::relative(file, &self.top).unwrap_or_default();
            if name.is_empty() {
                return true;
            }
            let is_folder = kind == Kind::Folder;
            let known = path::name(name) == ".git" || index.entry_index_by_path(name.into()).is_ok();
            if known || !with_ignored && self.ignore().names(name, is_folder) {
                return false;
            }
            let is_nested = is_folder && repository::is_top(file);
            nested += usize::from(is_nested);
            !is_nested
        });
        found.files += nested;
        Some(())
    }

    /// The checked-out submodules at or below the path.
    pub fn submodules(&self, relative: &str) -> Option<Vec<String>> {
        let links = self.tracked(relative)?.filter(|(_, entry)| entry.mode.is_submodule());
        Some(links.map(|(name, _)| self.absolute(&name.to_str_lossy())).filter(|top| repository::is_top(top)).collect())
    }

    pub fn differs_on_disk(&self, relative: &str, entry: &Entry) -> bool {
        let file = self.absolute(relative);
        let Ok(metadata) = gix_index::fs::Metadata::from_path_no_follow(file.as_ref()) else {
            return !entry.flags.contains(Flags::SKIP_WORKTREE);
        };
        let mode_differs = metadata.is_file() && metadata.is_executable() != (entry.mode == Mode::FILE_EXECUTABLE);
        let mode_counts = || cfg!(unix) && git_config::flag(self.config(), "core.fileMode") != Some(false);
        if entry.flags.contains(Flags::INTENT_TO_ADD) || mode_differs && mode_counts() {
            return true;
        }
        // A file written in the instant that the index was could have changed with no trace in its timestamps.
        let options = stat::Options { use_nsec: true, ..Default::default() };
        let trusted = self.index().is_some_and(|index| !entry.stat.is_racy(index.timestamp(), options));
        if trusted && Stat::from_fs(&metadata).is_ok_and(|now| entry.stat.matches(&now, options)) {
            return false;
        }
        let content = if metadata.is_symlink() {
            fs::read_link(&file).ok().map(|link| path::from_native(&link).into_bytes())
        } else {
            (metadata.len() <= LARGEST_COMPARED as u64).then(|| disk::bytes(&file, LARGEST_COMPARED)).flatten()
        };
        let is_staged = |content: &[u8]| {
            gix_object::compute_hash(entry.id.kind(), gix_object::Kind::Blob, content).is_ok_and(|id| id == entry.id)
        };
        // Git may have converted line ends on checkout. If not, they are still no work worth keeping.
        !content.is_some_and(|content| is_staged(&content) || is_staged(&content.replace("\r\n", "\n")))
    }

    /// The files at or below the path whose index entry is not the last commit's.
    pub fn staged(&self, relative: &str) -> Option<Vec<String>> {
        let cached = self.index()?.tree().filter(|tree| tree.num_entries.is_some()).map(|tree| tree.id);
        if cached.is_some() && cached == self.head_tree()? {
            return Some(Vec::new());
        }
        let mut committed = self.committed(&[relative])?;
        let changed = self.tracked(relative)?.filter(|(name, entry)| committed.remove(*name) != Some(entry.id));
        let mut staged: Vec<String> = changed.map(|(name, _)| name.to_str_lossy().into_owned()).collect();
        staged.extend(committed.keys().map(|name| name.to_str_lossy().into_owned()));
        Some(staged)
    }

    /// The last commit's files at or below the paths.
    fn committed(&self, paths: &[&str]) -> Option<BTreeMap<Vec<u8>, ObjectId>> {
        let within = |inner: &[u8], outer: &[u8]| {
            outer.is_empty() || inner.strip_prefix(outer).is_some_and(|rest| matches!(rest, [] | [b'/', ..]))
        };
        let is_wanted = |name: &[u8]| paths.iter().any(|wanted| within(name, wanted.as_bytes()));
        let leads_to_wanted = |name: &[u8]| paths.iter().any(|wanted| within(wanted.as_bytes(), name));
        let mut files = BTreeMap::new();
        let mut pending = Vec::from_iter(self.head_tree()?.map(|tree| (Vec::new(), tree)));
        let mut steps_left = 10 * WORK_LIMIT;
        let mut buffer = Vec::new();
        while let Some((folder, tree)) = pending.pop() {
            let entries: TreeRefIter = self.objects()?.find_tree_iter(&tree, &mut buffer).ok()?;
            for entry in entries {
                steps_left = steps_left.checked_sub(1)?;
                let entry = entry.ok()?;
                let name = [&folder, entry.filename.as_bytes()].concat();
                if !entry.mode.is_tree() {
                    files.extend(is_wanted(&name).then(|| (name, entry.oid.to_owned())));
                } else if is_wanted(&name) || leads_to_wanted(&name) {
                    pending.push(([&name, &b"/"[..]].concat(), entry.oid.to_owned()));
                }
            }
        }
        Some(files)
    }

    /// Lines added and removed in the files since the last commit.
    pub fn changed_lines(&self, files: &[&str]) -> Option<usize> {
        let (committed, mut buffer) = (self.committed(files)?, Vec::new());
        let count = |relative: &&str| {
            let before = match committed.get(relative.as_bytes()) {
                Some(blob) => self.objects()?.find_blob(blob, &mut buffer).ok()?.data,
                None => &[],
            };
            Some(differing_lines(before, &disk::bytes(&self.absolute(relative), LARGEST_COMPARED).unwrap_or_default()))
        };
        files.iter().map(count).sum()
    }
}

/// A line that only moved does not differ. Binary files have no lines.
fn differing_lines(before: &[u8], after: &[u8]) -> usize {
    if before.contains(&0) || after.contains(&0) {
        return 0;
    }
    let mut balance: HashMap<&[u8], isize> = HashMap::new();
    for (line, change) in before.lines().map(|line| (line, -1)).chain(after.lines().map(|line| (line, 1))) {
        *balance.entry(line).or_default() += change;
    }
    balance.values().map(|count| count.unsigned_abs()).sum()
}
