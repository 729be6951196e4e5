//! Keys of the original dcg that do nothing here. Each is reported with the reason.

use super::Loader;
use crate::config::ProblemKind::{self, NoEffect, Note};
use crate::config::document::{ConfigNode, Fault};

const NO_BRANCHES: &str = "dcg judges a command the same way on every branch";
const HOST_ASKS: &str = "the host's own prompt replaces it; set a rule's mode to \"ask\"";
const ONE_BUDGET: &str = "scripts share the command's limits, and one that is past them never passes silently";

#[derive(Clone, Copy)]
enum Takes {
    Flag,
    Number,
    Anything,
}

/// Keys that ask for a different verdict are faults. Those that only tuned the original are notes.
fn why(key: &str) -> Option<(ProblemKind, Takes, &'static str)> {
    Some(match key.split_once('.')? {
        ("git_awareness", _) => (NoEffect, Takes::Anything, NO_BRANCHES),
        ("interactive", _) => (NoEffect, Takes::Anything, HOST_ASKS),
        ("overrides", "allowlist" | "allowlist_rules") => {
            (NoEffect, Takes::Anything, "use `overrides.allow` or an allowlist file")
        }
        ("general", "check_updates") => (Note, Takes::Flag, "dcg never uses the network"),
        ("general", "self_heal_hook") => (Note, Takes::Flag, "only `dcg doctor --fix` changes a host's settings"),
        ("general", "max_findings_per_command") => (Note, Takes::Number, "every finding counts"),
        ("output", "high_contrast") | ("theme", "palette" | "use_unicode") => {
            (Note, Takes::Anything, "dcg uses the terminal's own colours, and no message relies on them")
        }
        ("heredoc", "timeout_ms" | "max_body_bytes" | "max_body_lines" | "max_heredocs") => {
            (Note, Takes::Number, ONE_BUDGET)
        }
        ("heredoc", "fallback_on_timeout") => (Note, Takes::Flag, ONE_BUDGET),
        ("history", "auto_prune") => (Note, Takes::Flag, "history is always pruned"),
        ("history", "prune_check_interval_hours") => (Note, Takes::Number, "history is always pruned"),
        ("history", "batch_size" | "batch_flush_interval_ms") => {
            (Note, Takes::Number, "each record is written at once")
        }
        _ => return None,
    })
}

impl Loader {
    /// Reports the key if it is one of these, and says whether it was.
    pub(super) fn retired(&mut self, key: &str, node: &ConfigNode) -> Result<bool, Fault> {
        let Some((kind, takes, reason)) = why(key) else { return Ok(false) };
        match takes {
            Takes::Flag => node.flag().map(drop)?,
            Takes::Number => node.number::<u64>().map(drop)?,
            Takes::Anything => {}
        }
        self.report(kind, node.line, format!("`{key}` has no effect: {reason}"));
        Ok(true)
    }
}
