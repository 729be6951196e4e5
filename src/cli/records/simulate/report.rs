//! What a replay found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::Arguments;
use super::input::{Case, Reading, Ruled};
use crate::cli::records::{Done, inline};
use crate::cli::{print, print_json};
use crate::model::text::counted;

const RULES: usize = 20;
const EXAMPLES: usize = 3;
const DECISIONS: [&str; 6] = ["allow", "warn", "snapshot", "ask", "indeterminate", "deny"];

pub(crate) struct Report<'a> {
    arguments: &'a Arguments,
    decisions: BTreeMap<String, usize>,
    rules: BTreeMap<Ruled, Hits>,
    /// `None` while there has been nothing to compare with.
    changes: Option<Vec<Difference>>,
}

#[derive(Default)]
struct Hits {
    count: usize,
    examples: Vec<String>,
    /// The commands that have been tried as examples.
    seen: BTreeSet<Arc<str>>,
}

#[derive(Serialize)]
struct Difference {
    line: usize,
    command: String,
    before: String,
    after: String,
    rule_id: Option<String>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(arguments: &'a Arguments) -> Self {
        let decisions = DECISIONS.map(|decision| (decision.to_owned(), 0)).into();
        Self { arguments, decisions, rules: BTreeMap::new(), changes: None }
    }

    /// `hidden` gives the command without its secrets, which costs an evaluation.
    pub(crate) fn add(&mut self, case: &Case, before: Option<Ruled>, after: Ruled, mut hidden: impl FnMut() -> String) {
        let trial = &self.arguments.trial;
        let mut shown = || trial.shown(&hidden());
        *self.decisions.entry(after.decision.clone()).or_default() += 1;
        if let Some(before) = before {
            let change = (before.decision != after.decision).then(|| Difference {
                line: case.line,
                command: shown(),
                before: before.decision,
                after: after.decision.clone(),
                rule_id: after.rule_id.clone().or(before.rule_id),
            });
            self.changes.get_or_insert_default().extend(change);
        }
        if after.rule_id.is_some() {
            let hits = self.rules.entry(after).or_default();
            hits.count += 1;
            if hits.examples.len() < EXAMPLES && hits.seen.insert(case.request.text.clone()) {
                hits.examples.extend(Some(shown()).filter(|example| !hits.examples.contains(example)));
            }
        }
    }

    pub(crate) fn print(&self, reading: &Reading, json: bool) -> Done {
        let mut rules: Vec<_> = self.rules.iter().collect();
        rules.sort_by_key(|(_, hits)| Reverse(hits.count));
        rules.truncate(self.arguments.limit.or(RULES));
        let commands: usize = self.decisions.values().sum();
        if json {
            let rule = |(judged, hits): &(&Ruled, &Hits)| json!({"rule_id": judged.rule_id, "decision": judged.decision, "count": hits.count, "examples": hits.examples});
            return print_json(&json!({
                "schema_version": 1, "commands": commands, "decisions": self.decisions, "input": reading,
                "rules": rules.iter().map(rule).collect::<Vec<_>>(), "changes": self.changes.as_deref().unwrap_or_default(),
            }));
        }
        let counts =
            DECISIONS.iter().filter_map(|name| Some((self.decisions.get(*name).filter(|count| **count > 0)?, name)));
        let counts: String = counts.map(|(count, name)| format!(", {count} {name}")).collect();
        print(format_args!("Replayed {}{counts}", counted(commands, "command")))?;
        for (Ruled { decision, rule_id }, hits) in rules {
            print(format_args!("{:>7}  {decision:<8} {}", hits.count, inline(rule_id.as_deref().unwrap_or_default())))?;
            hits.examples.iter().try_for_each(|example| print(format_args!("{:20}{}", "", inline(example))))?;
        }
        if let Some(changes) = &self.changes {
            print(format_args!("{} would change", counted(changes.len(), "verdict")))?;
            for Difference { line, command, before, after, rule_id } in changes {
                let rule = rule_id.as_ref().map(|id| format!("  [{id}]")).unwrap_or_default();
                print(inline(&format!("{line:>7}  {before} -> {after}  {command}{rule}")))?;
            }
        }
        for skipped in &reading.skipped {
            print(format_args!("Skipped line {}: {}", skipped.line, inline(&skipped.reason)))?;
        }
        if reading.stopped_at_limit { print("Stopped at the limit, before the end of the input.") } else { Ok(()) }
    }
}
