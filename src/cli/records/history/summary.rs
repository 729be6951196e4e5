//! `dcg history stats`

use serde_json::{Value, json};

use super::grouping::{self, By, Grouping};
use super::tally::{Counts, Period, Tally};
use crate::cli::records::{Done, Filters, inline, percent};
use crate::cli::{Globals, OutputFormat, print, print_json};
use crate::config::Settings;
use crate::model::text::counted;
use crate::store::history::Database;

const TOP_RULES: usize = 10;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    grouping: Grouping,
    /// Compare with the period before
    #[arg(long, conflicts_with = "by")]
    trends: bool,
}

pub(crate) fn run(arguments: &Arguments, database: &Database, settings: &Settings, globals: &Globals) -> Done {
    let mut period = Period::read(database, arguments.filters.resolve(database, settings, globals)?)?;
    let Grouping { by, limit } = arguments.grouping;
    if let Some(by) = by.or((globals.output() == OutputFormat::Csv).then_some(By::Rule)) {
        return grouping::show(&period, by, limit, globals);
    }
    period.current.durations_us.sort_unstable();
    let current = &period.current;
    let took = |share: usize| current.durations_us.get(current.durations_us.len() * share / 100).copied().unwrap_or(0);
    let top = current.rules_by_hits().into_iter().take(limit.or(TOP_RULES));
    if globals.is_json() {
        let mut report = totals_json(current);
        report["period_days"] = period.days().into();
        report["top_rules"] = top.map(|(id, tally)| json!({"rule_id": id, "hits": tally.hits})).collect();
        report["agents"] = json!(current.agents);
        report["eval_duration_us"] = json!({"p50": took(50), "p99": took(99)});
        if arguments.trends {
            report["previous_period"] = totals_json(&period.previous);
        }
        return print_json(&report);
    }
    print(format_args!("{}: {}", period.title(), describe(&current.all)))?;
    if arguments.trends {
        print(format_args!("The period before: {}", describe(&period.previous.all)))?;
    }
    for (agent, counts) in &current.agents {
        print(format_args!("  {}: {}", inline(agent), describe(counts)))?;
    }
    for (id, tally) in top {
        let trend = if arguments.trends { format!("  ({})", period.trend(id)) } else { String::new() };
        print(format_args!("{:>7}  {}{trend}", tally.hits, inline(id)))?;
    }
    print(format_args!("Judging took {} µs at the median and {} µs at the 99th percentile.", took(50), took(99)))
}

fn totals_json(tally: &Tally) -> Value {
    let all = &tally.all;
    json!({"total_commands": all.total(), "outcomes": all, "block_rate": percent(all.deny, all.total())})
}

fn describe(counts: &Counts) -> String {
    let Counts { allow, deny, warn, bypass } = counts;
    format!("{}; {deny} denied, {warn} warned, {bypass} bypassed, {allow} allowed", counted(counts.total(), "record"))
}
