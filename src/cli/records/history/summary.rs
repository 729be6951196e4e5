//! `dcg history stats`

use jiff::Timestamp;
use serde_json::{Value, json};

use super::tally::{Counts, Period, Tally};
use crate::cli::records::{Done, inline, percent};
use crate::cli::{Format, Globals, print, print_json};
use crate::model::text::counted;
use crate::store::history::Database;

const TOP_RULES: usize = 10;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// How many days to count
    #[arg(short, long, default_value_t = 30)]
    days: u64,
    /// Compare with the period before
    #[arg(long)]
    trends: bool,
}

pub fn run(arguments: &Arguments, database: &Database, format: Format, globals: &Globals) -> Done {
    let mut period = Period::new(Timestamp::now(), arguments.days);
    period.read(database, globals.agent.clone())?;
    period.current.durations_us.sort_unstable();
    let current = &period.current;
    let took = |share: usize| current.durations_us.get(current.durations_us.len() * share / 100).copied().unwrap_or(0);
    let top = current.rules_by_hits().into_iter().take(TOP_RULES);
    if format.is_json() {
        let mut report = totals_json(current);
        report["period_days"] = period.days.into();
        report["top_rules"] = top.map(|(id, tally)| json!({"rule_id": id, "hits": tally.hits})).collect();
        report["agents"] = json!(current.agents);
        report["eval_duration_us"] = json!({"p50": took(50), "p99": took(99)});
        if arguments.trends {
            report["previous_period"] = totals_json(&period.previous);
        }
        return print_json(&report);
    }
    let days = counted(period.days as usize, "day");
    print(format_args!("The last {days}: {}", describe(&current.all)))?;
    if arguments.trends {
        print(format_args!("The {days} before: {}", describe(&period.previous.all)))?;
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
