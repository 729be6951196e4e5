//! Puts index entries, refs and stashes back.

use std::collections::BTreeMap;
use std::path::Path;

use bstr::ByteSlice;

use crate::store::snapshot::git::{self, WorkTree};
use crate::store::snapshot::manifest::{Ref, Repository, Staged, Stash};
use crate::store::snapshot::{Budget, Draft, Vault, plan};
use crate::store::{Error, Result};

const REFLOG_MESSAGE: &str = "dcg undo";

/// The part of a saved repository that differs from the present.
pub struct Changes {
    tree: WorkTree,
    saved: Repository,
    /// The same entries and refs as they are now, and the present stashes.
    present: Repository,
}

impl Changes {
    pub fn compare(saved: &Repository) -> Result<Option<Self>> {
        let top = Path::new(&saved.top);
        let tree = WorkTree::find(top, Budget::unlimited()).ok().filter(|tree| tree.top == top).ok_or_else(|| {
            Error::new(format_args!("{} is no longer a git work tree; --to restores the files alone", top.display()))
        })?;
        let (mut saved, mut present) = (saved.clone(), tree.blank());
        present.index = git::entries(&tree.index()?, saved.index.keys());
        for name in saved.refs.keys() {
            present.refs.insert(name.clone(), tree.git.read_ref(name)?);
        }
        keep_differences(&mut saved.index, &mut present.index);
        keep_differences(&mut saved.refs, &mut present.refs);
        if !saved.stashes.is_empty() {
            present.stashes = tree.git.stashes()?;
            for stash in &mut saved.stashes {
                stash.at_stake &= !present.stashes.iter().any(|kept| kept.id == stash.id);
            }
        }
        Ok((!saved.is_empty()).then_some(Self { tree, saved, present }))
    }

    pub fn describe(&self) -> Vec<String> {
        let entry = |(name, entries): (&Vec<u8>, &Vec<Staged>)| match entries.first() {
            Some(entry) => format!("index: {} as {:.10}", name.as_bstr(), entry.id),
            None => format!("index: {} removed", name.as_bstr()),
        };
        let reference = |(name, value): (&String, &Ref)| match value {
            Ref::Object(id) => format!("ref: {name} at {id:.10}"),
            Ref::Symbolic(target) => format!("ref: {name} on {target}"),
            Ref::Absent => format!("ref: {name} removed"),
        };
        let stashes = self.lost_stashes().map(|stash| format!("stash: {:.10} {}", stash.id, stash.message));
        self.saved.index.iter().map(entry).chain(self.saved.refs.iter().map(reference)).chain(stashes).collect()
    }

    /// Gives the repository the saved objects, and checks that nothing will point at one that is gone.
    pub fn bring_objects(&self, vault: &Vault) -> Result<()> {
        let git = &self.tree.git;
        if let Some(pack) = &self.saved.pack {
            git.feed(&["unpack-objects", "-q"], &mut vault.bytes(pack)?.as_slice())?;
        }
        let refs = self
            .saved
            .refs
            .values()
            .filter_map(|value| if let Ref::Object(id) = value { Some(id.clone()) } else { None });
        let blobs = self.saved.index.values().flat_map(|entries| git::blobs(entries));
        let ids: String =
            refs.chain(blobs).chain(self.lost_stashes().map(|stash| stash.id.clone())).map(|id| id + "\n").collect();
        let check = ["rev-list", "--objects", "--quiet", "--stdin", "--not", "--all"];
        git.feed(&check, &mut ids.as_bytes()).map(drop).map_err(|error| {
            let advice = "undo later snapshots first, or restore the files alone with --to";
            Error::new(format_args!("the history that this snapshot builds on is gone ({error}); {advice}"))
        })
    }

    pub fn add_replaced(&self, draft: &mut Draft) -> Result<()> {
        let present = Repository { stashes: Vec::new(), ..self.present.clone() };
        let mut objects = plan::with_history(&self.tree.git, &present, None)?;
        objects.extend(present.index.values().flat_map(|entries| git::blobs(entries)));
        draft.add_repository(present, objects);
        Ok(())
    }

    pub fn apply(&self) -> Result<()> {
        self.set_entries()?;
        for (name, value) in &self.saved.refs {
            self.tree.git.run(&match value {
                Ref::Object(id) => vec!["update-ref", "-m", REFLOG_MESSAGE, "--no-deref", name, id],
                Ref::Symbolic(target) => vec!["symbolic-ref", "-m", REFLOG_MESSAGE, name, target],
                Ref::Absent => vec!["update-ref", "-d", "--no-deref", name],
            })?;
        }
        self.insert_stashes()
    }

    /// Sets the flags that `--index-info` cannot. git needs the files in place for that.
    pub fn mark_entries(&self) -> Result<()> {
        let names = |has: fn(&Staged) -> bool| -> Vec<u8> {
            let top = &self.tree.top;
            let is_there = |name: &[u8]| top.join(name.to_path_lossy()).symlink_metadata().is_ok();
            let marked = self.saved.index.iter().filter(|(name, entries)| {
                entries.iter().any(|entry| has(entry) && (!entry.intent_to_add || is_there(name)))
            });
            marked.flat_map(|(name, _)| [name, &b"\0"[..]].concat()).collect()
        };
        let intend = [
            "--literal-pathspecs",
            "add",
            "--intent-to-add",
            "--force",
            "--pathspec-from-file=-",
            "--pathspec-file-nul",
        ];
        for (arguments, names) in [
            (&intend[..], names(|entry| entry.intent_to_add)),
            (&["update-index", "-z", "--assume-unchanged", "--stdin"], names(|entry| entry.assume_unchanged)),
            (&["update-index", "-z", "--skip-worktree", "--stdin"], names(|entry| entry.skip_worktree)),
        ] {
            if !names.is_empty() {
                self.tree.git.feed(arguments, &mut names.as_slice())?;
            }
        }
        Ok(())
    }

    fn set_entries(&self) -> Result<()> {
        if self.saved.index.is_empty() {
            return Ok(());
        }
        // Mode 0 takes a path out, with all its stages.
        let line = |start: String, name: &[u8]| [start.as_bytes(), b"\t", name, b"\0"].concat();
        let mut lines: Vec<_> =
            self.saved.index.keys().map(|name| line(format!("0 {}", self.tree.null_id()), name)).collect();
        for (name, entries) in &self.saved.index {
            let staged = entries.iter().filter(|entry| !entry.intent_to_add);
            lines.extend(staged.map(|entry| line(format!("{:o} {} {}", entry.mode, entry.id, entry.stage), name)));
        }
        self.tree.git.feed(&["update-index", "-z", "--index-info"], &mut lines.concat().as_slice()).map(drop)
    }

    /// Puts each lost stash back under those that were newer. git can only push on top, so the newer
    /// ones are pushed again before their old entries go, and at no moment is one missing.
    fn insert_stashes(&self) -> Result<()> {
        let git = &self.tree.git;
        let mut wanted: Vec<&Stash> = self.present.stashes.iter().collect();
        for (at, stash) in self.saved.stashes.iter().enumerate().filter(|(_, stash)| stash.at_stake) {
            let was_older = |kept: &&Stash| self.saved.stashes[at..].iter().any(|older| older.id == kept.id);
            wanted.insert(wanted.iter().position(was_older).unwrap_or(wanted.len()), stash);
        }
        let Some(deepest) = wanted.iter().rposition(|stash| stash.at_stake) else { return Ok(()) };
        for stash in wanted[..=deepest].iter().rev() {
            git.run(&["update-ref", "--create-reflog", "-m", &stash.message, "refs/stash", &stash.id])?;
        }
        let old_entry = format!("refs/stash@{{{}}}", deepest + 1);
        let mut pushed_again = wanted[..=deepest].iter().filter(|stash| !stash.at_stake);
        pushed_again.try_for_each(|_| git.run(&["reflog", "delete", "--rewrite", &old_entry]).map(drop))
    }

    fn lost_stashes(&self) -> impl Iterator<Item = &Stash> {
        self.saved.stashes.iter().filter(|stash| stash.at_stake)
    }
}

fn keep_differences<K: Ord, V: PartialEq>(saved: &mut BTreeMap<K, V>, present: &mut BTreeMap<K, V>) {
    saved.retain(|key, value| present.get(key) != Some(value));
    present.retain(|key, _| saved.contains_key(key));
}
