//! What `git clean` would remove. Its own dry run says so, since only git knows all its rules.

use std::ffi::OsStr;

use bstr::ByteSlice;

use super::earlier::DISCARDS;
use super::{GitCall, Planner, destroys_store, unknown_target};
use crate::model::{Stake, mark, path};
use crate::store::snapshot::Draft;
use crate::store::snapshot::git::{Git, WorkTree};
use crate::store::{Error, Result};

const REMOVAL: &str = "Would remove ";

impl Planner<'_> {
    pub(super) fn add_untracked(&self, draft: &mut Draft, tree: &WorkTree, call: &GitCall) -> Result<()> {
        let follows_discard = self.add_earlier_discards(draft, tree, call)?;
        // Once a `.gitignore` has been put back, what is ignored now may not be.
        let rules_change = draft.files.keys().any(|path| path.file_name() == Some(OsStr::new(".gitignore")));

        // The options are chosen here, never copied: a `--no-dry-run` among them would really delete.
        let mut arguments = vec!["clean".to_owned(), "--dry-run".to_owned()];
        let mut add = |option: &str, wanted: bool| arguments.extend(wanted.then(|| option.to_owned()));
        add("-d", call.has(&["d"]) || follows_discard);
        add("-ff", call.invocation.options.iter().filter(|option| option.name == "force").count() > 1);
        add("-x", call.has(&["x"]) || rules_change);
        add("-X", call.has(&["X"]) && !call.has(&["x"]) && !rules_change);
        for pattern in call.invocation.values("exclude").filter(|_| !(rules_change && call.has(&["X"]))) {
            arguments.push(format!("--exclude={}", pattern.known().ok_or_else(unknown_target)?));
        }
        arguments.push("--".to_owned());
        for operand in &call.invocation.operands {
            if operand.text().contains(|character| mark::is_mark(character) && !mark::is_wildcard(character)) {
                return Err(unknown_target());
            }
            arguments.push(mark::display(operand.text()).into_owned());
        }

        if call.has(&["x", "X"]) && path::is_within(&self.store, &path::from_native(&tree.top)) {
            return Err(destroys_store());
        }
        let listing = Git::new(&tree.top.join(&tree.prefix), self.budget).run(&arguments)?;
        for quoted in listing.lines().filter_map(|line| line.strip_prefix(REMOVAL.as_bytes())) {
            let (name, _) = gix_quote::ansi_c::undo(quoted.as_bstr()).map_err(Error::new)?;
            let mut relative = std::path::PathBuf::from(&tree.prefix);
            for component in name.split_str("/").filter(|component| !matches!(*component, b"" | b".")) {
                if component == b".." { _ = relative.pop() } else { relative.push(component.to_path_lossy()) }
            }
            draft.add_in_work_tree(&tree.top, &relative)?;
        }
        Ok(())
    }

    /// In `git reset && git clean -fd`, the clean also takes files that are still tracked now.
    fn add_earlier_discards(&self, draft: &mut Draft, tree: &WorkTree, clean: &GitCall) -> Result<bool> {
        let folders = |call: &GitCall| self.trace.segments.get(call.segment).map(|segment| segment.cwd.clone());
        let mut found = false;
        for call in self.git_calls_before(clean.segment).filter(|call| DISCARDS.contains(&call.subcommand)) {
            if folders(&call) != folders(clean) || call.invocation.folder != clean.invocation.folder {
                return Err(call.runs_first());
            }
            self.check_plain(&call)?;
            self.check_earlier(call.segment, Stake::Changes, &[path::from_native(&tree.top)])?;
            self.add_changes(draft, tree, &call)?;
            found = true;
        }
        Ok(found)
    }
}
