//! `dcg packs`

use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use clap::Args;
use serde_json::json;

use super::view::{self, PackView};
use crate::cli::{Exit, Globals, print, print_json};
use crate::model::text::{counted, printable};

const LEGEND: &str = "A `default` pack runs only its rules against losing data that cannot be rebuilt.
To turn on all of a pack or category, name it in `[packs] enabled` or DCG_PACKS. `dcg pack info ID` shows its rules.";

#[derive(Args)]
pub(crate) struct Arguments {
    /// List only the packs of which every rule is on
    #[arg(long)]
    enabled: bool,
}

pub(crate) fn run(arguments: &Arguments, globals: &Globals) -> Exit {
    let packs: Vec<PackView> = view::all(globals)?.into_iter().map(PackView::without_rules).collect();
    let count = |state: &str| packs.iter().filter(|pack| pack.state() == state).count();
    let shown: Vec<&PackView> = packs.iter().filter(|pack| pack.enabled || !arguments.enabled).collect();
    if globals.is_json() {
        print_json(&json!({"enabled_count": count("on"), "total_count": packs.len(), "packs": shown}))?;
        return Ok(ExitCode::SUCCESS);
    }
    let width = shown.iter().map(|pack| pack.id.len()).max().unwrap_or(0);
    for pack in shown {
        print(row(pack, width, globals.verbose > 0))?;
    }
    if !globals.quiet {
        let (on, default, off) = (count("on"), count("default"), count("off"));
        print(format_args!("\n{}: {on} on, {default} default, {off} off.\n{LEGEND}", counted(packs.len(), "pack")))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn row(pack: &PackView, width: usize, verbose: bool) -> String {
    let state = pack.state();
    let style = match state {
        "on" => AnsiColor::Green.on_default(),
        "off" => Style::new().dimmed(),
        _ => Style::new(),
    };
    let rules = format!("{}/{}", pack.active_rule_count, pack.destructive_pattern_count);
    let about = if verbose { format!("{}: {}", pack.name, pack.description) } else { pack.name.clone() };
    let custom = if pack.custom { " (custom)" } else { "" };
    format!("{style}{state:7}{style:#}  {:width$}  {rules:>5}  {}{custom}", pack.id, printable(&about))
}
