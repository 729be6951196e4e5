//! What `git checkout`, `restore`, `reset` and their kin would change in the files, the index and `HEAD`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use bstr::{ByteSlice, ByteVec};
use gix_index::Entry;
use gix_index::entry::{Flags, Mode, Stat, stat};

use super::earlier::{NEW_BRANCH_OPTIONS, SYNCS};
use super::{GitCall, Planner, unknown_target, with_history};
use crate::model::{mark, path};
use crate::store::snapshot::Draft;
use crate::store::snapshot::git::{self, WorkTree};
use crate::store::snapshot::manifest::Ref;
use crate::store::{Error, Result, files};

const SUPPORTED: [&str; 8] = ["checkout", "restore", "reset", "switch", "rm", "read-tree", "checkout-index", "apply"];
/// What git forgets about a merge or a cherry-pick in progress when it resets the whole tree.
const OPERATION_FILES: [&str; 6] =
    ["MERGE_HEAD", "MERGE_MSG", "MERGE_MODE", "SQUASH_MSG", "CHERRY_PICK_HEAD", "REVERT_HEAD"];
/// A larger file whose timestamps differ is saved without comparing its content.
const LARGEST_COMPARED: u64 = 16 << 20;

/// Patterns for paths from the top, of which one must fit. None at all is the whole tree.
struct Scope(Vec<String>);

impl Planner<'_> {
    pub(super) fn add_changes(&self, draft: &mut Draft, tree: &WorkTree, call: &GitCall) -> Result<()> {
        if !SUPPORTED.contains(&call.subcommand) || call.subcommand == "read-tree" && call.invocation.operands.len() > 1
        {
            return Err(call.unsupported());
        }
        let revision = self.revision(tree, call)?;
        let pathspecs = call.pathspecs(revision.is_some());
        let scope = self.scope(tree, &pathspecs)?;
        let index = tree.index()?;
        let in_scope = || index.entries().iter().filter(|entry| scope.holds(entry.path(&index)));
        if in_scope().any(|entry| entry.mode.is_submodule()) && recurses(tree, call)? {
            return Err(Error::new("it also works on submodules"));
        }

        let staged = match differing_from("HEAD", tree, &scope) {
            Err(_) if tree.git.resolve("HEAD")?.is_none() => {
                in_scope().map(|entry| entry.path(&index).to_vec()).collect()
            }
            found => found?,
        };
        let mut affected = staged.clone();
        if let Some(revision) = &revision {
            affected.extend(differing_from(revision, tree, &scope)?);
        }
        for entry in in_scope() {
            self.budget.check_time()?;
            if call.subcommand == "rm" || differs_on_disk(tree, &index, entry) {
                affected.insert(entry.path(&index).to_vec());
            }
        }

        let mut repository = tree.blank();
        repository.index = git::entries(&index, affected.iter());
        for (name, entries) in &repository.index {
            let is_submodule = entries.iter().any(|entry| entry.mode == Mode::COMMIT.bits());
            if !is_submodule || call.subcommand == "rm" {
                draft.add_in_work_tree(&tree.top, &name.to_path_lossy())?;
            }
        }
        let mut objects = Vec::new();
        if pathspecs.is_empty() && matches!(call.subcommand, "reset" | "checkout" | "switch") {
            add_operation_files(draft, tree)?;
            if revision.is_some() || call.has(NEW_BRANCH_OPTIONS) {
                let (name, value) = match tree.git.read_ref("HEAD")? {
                    Ref::Symbolic(branch) if call.subcommand == "reset" => {
                        (branch.clone(), tree.git.read_ref(&branch)?)
                    }
                    head => ("HEAD".to_owned(), head),
                };
                if !matches!(&value, Ref::Object(id) if call.subcommand == "reset" && Some(id) == revision.as_ref()) {
                    repository.refs.insert(name, value);
                    objects = with_history(&tree.git, &repository, revision.as_deref())?;
                }
            }
        }
        objects.extend(
            staged.iter().filter_map(|name| repository.index.get(name)).flat_map(|entries| git::blobs(entries)),
        );
        draft.add_repository(repository, objects);
        Ok(())
    }

    /// The object that the files would come from, unless that is `HEAD` or the index.
    fn revision(&self, tree: &WorkTree, call: &GitCall) -> Result<Option<String>> {
        let Some(word) = call.revision_word() else { return Ok(None) };
        if word.contains(mark::UNKNOWN) {
            return Err(unknown_target());
        }
        if !mark::is_known(word) {
            return Ok(None);
        }
        let mut found = tree.git.resolve(if word == "-" { "@{-1}" } else { word })?;
        let is_path = found.is_none() && files::look(&tree.top.join(&tree.prefix).join(word))?.is_some();
        if is_path && call.subcommand == "checkout" {
            return Ok(None);
        }
        if let Some(sync) = self.git_calls_before(call.segment).find(|earlier| SYNCS.contains(&earlier.subcommand)) {
            return Err(sync.runs_first());
        }
        if word.contains("...") {
            return Err(unknown_target());
        }
        if found.is_none() {
            // git makes a branch from the one remote that has the name.
            let pattern = format!("refs/remotes/*/{word}");
            let ids = tree.git.run(&["for-each-ref", "--format=%(objectname)", &pattern])?;
            found = ids.lines().next().map(|id| id.to_str_lossy().into_owned());
        }
        Ok(found)
    }

    fn scope(&self, tree: &WorkTree, pathspecs: &[&str]) -> Result<Scope> {
        if pathspecs.iter().any(|pathspec| pathspec.contains(mark::UNKNOWN)) {
            return Err(unknown_target());
        }
        let top = path::from_native(&tree.top);
        let pattern = |pathspec: &&str| {
            let is_plain = |character| !mark::is_mark(character) || mark::is_wildcard(character);
            if pathspec.starts_with(':') || pathspec.contains('\\') || !pathspec.chars().all(is_plain) {
                return None;
            }
            let place = path::normalize(&path::join(&format!("{top}/{}", tree.prefix), pathspec));
            Some(path::relative(&place, &top).filter(|relative| !relative.is_empty())?.to_owned())
        };
        // Pathspec magic, and what `find` or git lists, may be anything in the tree.
        let literal: Vec<String> = pathspecs.iter().map(pattern).collect::<Option<_>>().unwrap_or_default();
        // git tries a pathspec both as it stands and as a pattern, in which `?` is one byte.
        let as_pattern = |text: &String| mark::glob(text).replace(mark::ONE, &mark::ANY.to_string());
        let mut patterns: Vec<String> = literal.iter().map(as_pattern).chain(literal.iter().cloned()).collect();
        patterns.sort_unstable();
        patterns.dedup();
        Ok(Scope(patterns))
    }
}

impl<'a> GitCall<'a> {
    /// The word that may name the revision that files come from, unless it is `HEAD`.
    pub(super) fn revision_word(&self) -> Option<&'a str> {
        let invocation = self.invocation;
        let word = match self.subcommand {
            "restore" => invocation.value("source"),
            "checkout" | "reset" | "switch" | "read-tree" if invocation.separator != Some(0) => {
                invocation.operands.first()
            }
            _ => None,
        };
        word.map(|word| word.text()).filter(|word| !matches!(*word, "HEAD" | "@"))
    }

    fn pathspecs(&self, has_revision: bool) -> Vec<&'a str> {
        let invocation = self.invocation;
        let starts_at_head = invocation.operands.first().is_some_and(|first| matches!(first.text(), "HEAD" | "@"));
        let first = match self.subcommand {
            "switch" | "read-tree" | "apply" => return Vec::new(),
            _ if self.has(&["pathspec-from-file", "stdin", "all"]) => return vec![":/"],
            "checkout" | "reset" => {
                invocation.separator.filter(|&at| at <= 1).unwrap_or(usize::from(has_revision || starts_at_head))
            }
            _ => 0,
        };
        invocation.operands.iter().skip(first).map(|word| word.text()).collect()
    }
}

impl Scope {
    fn holds(&self, name: &[u8]) -> bool {
        let name = name.to_str_lossy();
        let fits = |pattern: &String| {
            // A file may also stand where the pathspec has a folder.
            path::is_within(&name, pattern)
                || path::is_within(pattern, &name)
                || !mark::is_known(pattern) && path::ancestors(&name).any(|part| mark::fits(pattern, part))
        };
        self.0.is_empty() || self.0.iter().any(fits)
    }
}

/// The paths whose index entries are not the revision's.
fn differing_from(revision: &str, tree: &WorkTree, scope: &Scope) -> Result<BTreeSet<Vec<u8>>> {
    let options = ["diff-index", "--cached", "--name-only", "--no-renames", "--ignore-submodules=none", "-z"];
    let names = tree.git.run(&[&options[..], &[revision, "--"]].concat())?;
    Ok(names.split_str("\0").filter(|name| !name.is_empty() && scope.holds(name)).map(<[u8]>::to_vec).collect())
}

/// Byte for byte: git's own comparison would run the repository's filters, and forgive line ends.
fn differs_on_disk(tree: &WorkTree, index: &gix_index::File, entry: &Entry) -> bool {
    if entry.mode.is_submodule() || entry.mode.is_sparse() {
        return false;
    }
    let file = tree.top.join(entry.path(index).to_path_lossy());
    let Ok(found) = gix_index::fs::Metadata::from_path_no_follow(&file) else {
        return !entry.flags.contains(Flags::SKIP_WORKTREE);
    };
    let has_mode = match entry.mode {
        Mode::SYMLINK => found.is_symlink(),
        mode => found.is_file() && (cfg!(windows) || found.is_executable() == (mode == Mode::FILE_EXECUTABLE)),
    };
    if !has_mode || entry.flags.contains(Flags::INTENT_TO_ADD) {
        return true;
    }
    let exactly = stat::Options { use_nsec: true, ..Default::default() };
    let is_untouched = Stat::from_fs(&found).is_ok_and(|now| entry.stat.matches(&now, exactly));
    if is_untouched && !entry.stat.is_racy(index.timestamp(), exactly) {
        return is_behind_symlink(&file, &tree.top, index, entry);
    }
    // git writes a size of 0 where it does not trust the timestamps.
    if found.len() > LARGEST_COMPARED || entry.stat.size != 0 && u64::from(entry.stat.size) != found.len() {
        return true;
    }
    let content = if found.is_symlink() {
        fs::read_link(&file).map(|target| Vec::from_path_lossy(&target).into_owned())
    } else {
        fs::read(&file)
    };
    let id = content
        .ok()
        .and_then(|content| gix_object::compute_hash(entry.id.kind(), gix_object::Kind::Blob, &content).ok());
    id != Some(entry.id) || is_behind_symlink(&file, &tree.top, index, entry)
}

/// A folder that was moved and replaced by a symlink leaves its files looking untouched. The first
/// entry of each folder is enough to notice.
fn is_behind_symlink(file: &Path, top: &Path, index: &gix_index::File, entry: &Entry) -> bool {
    let name = entry.path(index);
    let Some(slash) = name.rfind_byte(b'/') else { return false };
    let at = index.entries().partition_point(|other| other.path(index) < name);
    let follows_sibling = at > 0 && index.entries()[at - 1].path(index).starts_with(&name[..=slash]);
    !follows_sibling && file.ancestors().skip(1).take_while(|folder| *folder != top).any(Path::is_symlink)
}

fn recurses(tree: &WorkTree, call: &GitCall) -> Result<bool> {
    let configured = || tree.git.ask(&["config", "--type=bool", "--get", "submodule.recurse"]);
    Ok(call.has(&["recurse-submodules"]) || configured()?.is_some_and(|value| value == "true"))
}

fn add_operation_files(draft: &mut Draft, tree: &WorkTree) -> Result<()> {
    for path in OPERATION_FILES.map(|name| tree.git_dir.join(name)) {
        if let Some(found) = files::look(&path)? {
            draft.add_one(&path, &found)?;
        }
    }
    Ok(())
}
