//! `dcg history analyze`

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;

use super::tally::Period;
use crate::cli::records::rejudge::{self, Judge};
use crate::cli::records::{Done, Filters, inline, percent, row};
use crate::cli::{Failure, Globals, print, print_json};
use crate::config::{Context, Settings};
use crate::model::text::counted;
use crate::packs::builtin;
use crate::packs::schema::Activation;
use crate::store::history::{Database, Disposition, Filter};

/// Only the latest allowed commands are judged again.
const MOST_REPLAYED: u32 = 10_000;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    #[command(flatten)]
    filters: Filters,
    /// Show only what to do
    #[arg(long)]
    recommendations_only: bool,
    /// Show only the rules that people often override
    #[arg(long)]
    false_positives: bool,
    /// Show only what rules that are off would have blocked
    #[arg(long)]
    gaps: bool,
}

#[derive(Serialize)]
struct Noisy {
    rule_id: String,
    hits: usize,
    overrides: usize,
    override_rate: f64,
}

#[derive(Serialize)]
struct Gap {
    pack_id: String,
    commands: usize,
    example: String,
}

pub(crate) fn run(arguments: &Arguments, database: &Database, settings: &Settings, globals: &Globals) -> Done {
    let filter = arguments.filters.resolve(database, settings, globals)?;
    let period = Period::read(database, filter.clone())?;
    let filter = Filter { since: Some(period.start), ..filter };
    let shows_both = arguments.false_positives == arguments.gaps;
    let mut noisy = if shows_both || arguments.false_positives { noisy(&period) } else { Vec::new() };
    let mut gaps = if shows_both || arguments.gaps { gaps(filter, database, globals)? } else { Vec::new() };
    let loosen = |rule: &Noisy| {
        format!("{} is often overridden; `dcg suggest-allowlist` may find a narrow entry.", rule.rule_id)
    };
    let enable = |gap: &Gap| format!("Add \"{}\" to packs.enabled to block more of what agents have run.", gap.pack_id);
    let advice: Vec<String> = noisy.iter().map(loosen).chain(gaps.iter().map(enable)).collect();
    if arguments.recommendations_only {
        noisy.clear();
        gaps.clear();
    }
    let total = period.current.all.total();
    if globals.is_json() {
        return print_json(&json!({
            "period_days": period.days(), "total_commands": total, "false_positives": noisy, "gaps": gaps,
            "recommendations": advice,
        }));
    }
    for Noisy { rule_id, hits, overrides, .. } in &noisy {
        print(format_args!("Noisy: {} was overridden {overrides} times in {hits}", inline(rule_id)))?;
    }
    for Gap { pack_id, commands, example } in &gaps {
        print(format_args!(
            "Gap: {pack_id} would have blocked {}, such as: {}",
            counted(*commands, "command"),
            row(example)
        ))?;
    }
    if advice.is_empty() {
        return print(format_args!("Nothing to recommend from {}.", counted(total, "record")));
    }
    advice.iter().try_for_each(|line| print(inline(line)))
}

fn noisy(period: &Period) -> Vec<Noisy> {
    let rules = period.current.rules_by_hits().into_iter().filter(|(_, tally)| tally.is_noisy());
    rules
        .map(|(id, tally)| Noisy {
            rule_id: id.clone(),
            hits: tally.hits,
            overrides: tally.overrides,
            override_rate: percent(tally.overrides, tally.hits),
        })
        .collect()
}

/// Judges the commands that no rule matched again, with every pack on that is not a matter of taste.
fn gaps(filter: Filter, database: &Database, globals: &Globals) -> Result<Vec<Gap>, Failure> {
    let is_tiered = |id: &&str| builtin::pack_header(id).is_some_and(|pack| pack.activation == Activation::Tiered);
    let extra_packs = builtin::pack_ids().filter(is_tiered).map(str::to_owned).collect();
    let (mut current, mut widest) =
        (Judge::new(globals.context()?), Judge::new(Context { extra_packs, ..globals.context()? }));
    let outcome = filter.outcome.or(Some(Disposition::Allow));
    let ids = database.find(&Filter { outcome, limit: Some(MOST_REPLAYED), ..filter })?;
    let mut gaps: BTreeMap<String, Gap> = BTreeMap::new();
    for record in database.records(&ids) {
        let record = record?;
        let Some(request) = rejudge::request(&record).filter(|_| record.rule_id.is_none()) else { continue };
        let decision = widest.decide(&request, Some(&record.agent_type));
        let Some(finding) = decision.deciding().filter(|_| decision.verdict.blocks()) else { continue };
        if !current.decide(&request, Some(&record.agent_type)).verdict.blocks() {
            let pack_id = finding.rule.pack.clone();
            gaps.entry(pack_id.clone()).or_insert(Gap { pack_id, commands: 0, example: record.command }).commands += 1;
        }
    }
    Ok(gaps.into_values().collect())
}
