//! `dcg stats`

use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde_json::{Value, json};

use super::history::tally::{Counts, Period, RuleTally};
use super::{Done, inline, open_history, percent};
use crate::cli::{Code, Failure, Format, Globals, print, print_json, tell};
use crate::config::Settings;
use crate::model::text::{counted, decode};
use crate::store::history::log;

/// A rule whose hits have tripled since the period before is an anomaly.
const ANOMALY_PERCENT: f64 = 200.0;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    /// How many days to count
    #[arg(short, long, default_value_t = 30)]
    days: u64,
    /// Count a file written by `general.log_file` or `[logging]` instead of history
    #[arg(short, long, value_name = "LOG")]
    file: Option<PathBuf>,
    /// The output format
    #[arg(short = 'o', long, value_name = "FORMAT", ignore_case = true)]
    format: Option<Format>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Count by rule
    #[arg(short, long)]
    rules: bool,
    /// How many rules to show
    #[arg(short = 'n', long, default_value_t = 20)]
    limit: usize,
}

pub fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Done {
    let mut period = Period::new(Timestamp::now(), arguments.days);
    match &arguments.file {
        Some(file) => read_log(file, &mut period, globals)?,
        None => period.read(&open_history(settings)?, globals.agent.clone())?,
    }
    match (arguments.rules, arguments.json || globals.format(arguments.format).is_json()) {
        (false, true) => print_json(&packs_json(&period)),
        (false, false) => print_packs(&period),
        (true, true) => print_json(&rules_json(&period, arguments.limit)),
        (true, false) => print_rules(&period, arguments.limit),
    }
}

fn read_log(file: &Path, period: &mut Period, globals: &Globals) -> Done {
    let bytes = fs::read(file).map_err(|error| Failure::io(format_args!("cannot read {}", file.display()), &error))?;
    let (mut any_read, mut unread) = (false, Vec::new());
    for (at, line) in decode(&bytes).lines().map(str::trim).enumerate().filter(|(_, line)| !line.is_empty()) {
        match log::parse(line) {
            Some(record) => {
                period.add(&record);
                any_read = true;
            }
            None => unread.push(at + 1),
        }
    }
    let Some(first) = unread.first() else { return Ok(()) };
    let problem = format!(
        "{}:{first}: not a line of this dcg's log ({} in all)",
        file.display(),
        counted(unread.len(), "such line")
    );
    if !any_read {
        return Err(Failure::new(Code::BadInput, problem));
    }
    if !globals.robot {
        tell(format_args!("warning: {}", inline(&problem)));
    }
    Ok(())
}

fn packs_json(period: &Period) -> Value {
    let pack = |(pack, counts): (&String, &Counts)| json!({"pack_id": pack, "blocks": counts.deny, "allows": counts.allow, "bypasses": counts.bypass, "warns": counts.warn});
    let all = &period.current.all;
    json!({
        "period_start": period.start.as_second(), "period_end": period.end.as_second(), "total_entries": all.total(),
        "total_blocks": all.deny, "total_allows": all.allow, "total_bypasses": all.bypass, "total_warns": all.warn,
        "by_pack": period.current.packs_by_blocks().into_iter().map(pack).collect::<Vec<_>>(),
    })
}

fn print_packs(period: &Period) -> Done {
    let line = |name: &str, counts: &Counts| {
        print(format_args!(
            "{:>7} {:>7} {:>8} {:>7}  {}",
            counts.deny,
            counts.warn,
            counts.bypass,
            counts.allow,
            inline(name)
        ))
    };
    print(format_args!("The last {}", counted(period.days as usize, "day")))?;
    print(" Blocks   Warns Bypasses  Allows  Pack")?;
    period.current.packs_by_blocks().into_iter().try_for_each(|(pack, counts)| line(pack, counts))?;
    line("in all", &period.current.all)
}

fn rules_json(period: &Period, limit: usize) -> Value {
    let rule = |(id, tally): (&String, &RuleTally)| {
        let (pack, name) = id.split_once(':').unwrap_or((id, ""));
        let change = period.change_percent(id);
        json!({
            "rule_id": id, "pack_id": pack, "pattern_name": name, "total_hits": tally.hits,
            "allowlist_overrides": tally.overrides, "override_rate": percent(tally.overrides, tally.hits),
            "first_seen": tally.first_seen, "last_seen": tally.last_seen, "unique_commands": tally.commands.len(),
            "trend": period.trend(id), "is_noisy": tally.is_noisy(), "previous_period_hits": period.previous_hits(id),
            "change_percentage": change, "is_anomaly": change >= ANOMALY_PERCENT,
        })
    };
    let rules = &period.current.rules;
    let hits = rules.values().map(|tally| tally.hits).sum();
    let overrides = rules.values().map(|tally| tally.overrides).sum();
    json!({
        "period_days": period.days,
        "totals": {
            "total_hits": hits, "total_overrides": overrides, "avg_override_rate": percent(overrides, hits),
            "rule_count": rules.len(),
        },
        "rules": period.current.rules_by_hits().into_iter().take(limit).map(rule).collect::<Vec<_>>(),
    })
}

fn print_rules(period: &Period, limit: usize) -> Done {
    print(format_args!("The last {}", counted(period.days as usize, "day")))?;
    print("   Hits Overrides  Trend       Rule")?;
    period.current.rules_by_hits().into_iter().take(limit).try_for_each(|(id, tally)| {
        let noisy = if tally.is_noisy() { "  (noisy)" } else { "" };
        print(format_args!("{:>7} {:>9}  {:<10}  {}{noisy}", tally.hits, tally.overrides, period.trend(id), inline(id)))
    })
}
