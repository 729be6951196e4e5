//! The table of `dcg stats` and `dcg history stats --by`.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use clap::ValueEnum;
use serde_json::{Value, json};

use super::export::csv_line;
use super::tally::{Counts, Period, RuleTally};
use crate::cli::records::{Done, inline, percent};
use crate::cli::{Globals, Limit, OutputFormat, print, print_json};
use crate::world::{self, project};

/// A rule whose hits have tripled since the period before is an anomaly.
const ANOMALY_PERCENT: f64 = 200.0;
const RULES_SHOWN: usize = 20;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Grouping {
    /// What to count by
    #[arg(long, value_name = "WHAT", ignore_case = true, alias = "group-by")]
    pub by: Option<By>,
    #[command(flatten)]
    pub limit: Limit,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum By {
    Pack,
    Rule,
    Project,
    #[value(alias = "session")]
    Conversation,
    Agent,
}

/// A name and its counts, the most blocked first.
type Rows = Vec<(String, Counts)>;

pub(crate) fn show(period: &Period, by: By, limit: Limit, globals: &Globals) -> Done {
    let tally = &period.current;
    let (title, list, key, groups) = match by {
        By::Rule => return show_rules(period, limit.or(RULES_SHOWN), globals),
        By::Pack => ("Pack", "by_pack", "pack_id", &tally.packs),
        By::Project => ("Project", "by_project", "project", &projects(&tally.folders)),
        By::Conversation => ("Conversation", "by_session", "session_id", &tally.sessions),
        By::Agent => ("Agent", "by_agent", "agent", &tally.agents),
    };
    let mut rows = ranked(groups);
    rows.truncate(limit.or(0));
    match globals.output() {
        OutputFormat::Csv => print_csv(&[key, "blocks", "warns", "bypasses", "allows"], &rows_json(key, &rows)),
        format if format.is_json() => {
            let all = &tally.all;
            let mut report = json!({
                "period_start": period.start.as_second(), "period_end": period.end.as_second(),
                "total_entries": all.total(), "total_blocks": all.deny, "total_allows": all.allow,
                "total_bypasses": all.bypass, "total_warns": all.warn,
                "by_pack": rows_json("pack_id", &ranked(&tally.packs)),
            });
            report[list] = rows_json(key, &rows).into();
            print_json(&report)
        }
        _ => {
            print(format_args!("{}\n Blocks   Warns Bypasses  Allows  {title}", period.title()))?;
            rows.push(("in all".to_owned(), tally.all));
            rows.iter().try_for_each(|(name, Counts { allow, deny, warn, bypass })| {
                print(format_args!("{deny:>7} {warn:>7} {bypass:>8} {allow:>7}  {}", inline(name)))
            })
        }
    }
}

/// A project is a repository with all its work trees, or a folder outside any.
fn projects(folders: &BTreeMap<String, Counts>) -> BTreeMap<String, Counts> {
    let mut projects = BTreeMap::<String, Counts>::new();
    for (folder, counts) in folders {
        let main = world::find_top(folder).and_then(|top| project::worktrees(top).into_iter().next());
        projects.entry(main.unwrap_or_else(|| folder.clone())).or_default().absorb(counts);
    }
    projects
}

fn ranked(groups: &BTreeMap<String, Counts>) -> Rows {
    let mut rows: Rows = groups.clone().into_iter().collect();
    rows.sort_by_key(|(_, counts)| Reverse((counts.deny, counts.total())));
    rows
}

fn rows_json(key: &str, rows: &Rows) -> Vec<Value> {
    let row = |(name, counts): &(String, Counts)| json!({key: name, "blocks": counts.deny, "allows": counts.allow, "bypasses": counts.bypass, "warns": counts.warn});
    rows.iter().map(row).collect()
}

fn print_csv(columns: &[&str], rows: &[Value]) -> Done {
    print(columns.join(","))?;
    rows.iter().try_for_each(|row| print(csv_line(columns, row)?))
}

fn show_rules(period: &Period, limit: usize, globals: &Globals) -> Done {
    let mut shown = period.current.rules_by_hits();
    shown.truncate(limit);
    let rows: Vec<Value> = shown.iter().map(|(id, tally)| rule_json(id, tally, period)).collect();
    match globals.output() {
        OutputFormat::Csv => print_csv(&["rule_id", "total_hits", "allowlist_overrides", "trend", "is_noisy"], &rows),
        format if format.is_json() => {
            let rules = &period.current.rules;
            let hits = rules.values().map(|tally| tally.hits).sum();
            let overrides = rules.values().map(|tally| tally.overrides).sum();
            let totals = json!({
                "total_hits": hits, "total_overrides": overrides, "avg_override_rate": percent(overrides, hits),
                "rule_count": rules.len(),
            });
            print_json(&json!({"period_days": period.days(), "totals": totals, "rules": rows}))
        }
        _ => {
            print(format_args!("{}\n   Hits Overrides  Trend       Rule", period.title()))?;
            shown.into_iter().try_for_each(|(id, tally)| {
                let (trend, noisy) = (period.trend(id), if tally.is_noisy() { "  (noisy)" } else { "" });
                print(format_args!("{:>7} {:>9}  {trend:<10}  {}{noisy}", tally.hits, tally.overrides, inline(id)))
            })
        }
    }
}

fn rule_json(id: &str, tally: &RuleTally, period: &Period) -> Value {
    let (pack, name) = id.split_once(':').unwrap_or((id, ""));
    let change = period.change_percent(id);
    json!({
        "rule_id": id, "pack_id": pack, "pattern_name": name, "total_hits": tally.hits,
        "allowlist_overrides": tally.overrides, "override_rate": percent(tally.overrides, tally.hits),
        "first_seen": tally.first_seen, "last_seen": tally.last_seen, "unique_commands": tally.commands.len(),
        "trend": period.trend(id), "is_noisy": tally.is_noisy(), "previous_period_hits": period.previous_hits(id),
        "change_percentage": change, "is_anomaly": change >= ANOMALY_PERCENT,
    })
}
