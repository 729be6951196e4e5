//! `dcg pack info`

use std::process::ExitCode;

use anstyle::Style;
use clap::Args;
use serde_json::json;

use super::view::{self, PackView, RuleView};
use crate::cli::{ErrorCode, Exit, Failure, Globals, print, print_json};
use crate::config::{hint, rule_id};
use crate::model::text::{counted, printable};

const BOLD: Style = Style::new().bold();

#[derive(Args)]
pub(crate) struct Arguments {
    /// A pack, such as containers.docker, or a rule, such as core.git:reset-hard
    id: String,
    /// Leave out the rules
    #[arg(long)]
    no_patterns: bool,
}

pub(crate) fn run(arguments: &Arguments, globals: &Globals) -> Exit {
    let packs = view::all(globals)?;
    if rule_id(&arguments.id).contains(':') {
        return show_rule(&arguments.id, &packs, globals);
    }
    let mut pack = find(packs, &arguments.id)?;
    if arguments.no_patterns {
        pack = pack.without_rules();
    }
    if globals.is_json() {
        print_json(&pack)?;
        return Ok(ExitCode::SUCCESS);
    }
    print(format_args!("{BOLD}{}{BOLD:#}: {}", pack.id, printable(&pack.name)))?;
    if !pack.description.is_empty() {
        print(printable(&pack.description))?;
    }
    let rules = counted(pack.destructive_pattern_count, "rule");
    print(format_args!("State: {}, with {} of {rules} on", pack.state(), pack.active_rule_count))?;
    if !pack.enables.is_empty() {
        print(format_args!("Also enables: {}", printable(&pack.enables.join(", "))))?;
    }
    for rule in pack.destructive_patterns.iter().flatten() {
        print("")?;
        print_rule(rule, globals)?;
    }
    for safe in pack.safe_patterns.iter().flatten() {
        print(format_args!("\n{BOLD}{}{BOLD:#} (safe)", printable(&safe.name)))?;
        print_lines("Pattern", &safe.pattern)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// An old id may stand for several rules. The first is shown, and the others are named.
pub(crate) fn show_rule(typed: &str, packs: &[PackView], globals: &Globals) -> Exit {
    let id = rule_id(typed);
    let mut rules: Vec<&RuleView> = view::rules(packs).filter(|rule| rule.ids().any(|it| it == id)).collect();
    rules.sort_by_key(|rule| rule_id(&rule.rule_id) != id);
    let Some((rule, others)) = rules.split_first() else {
        let hint = hint(&id, view::rules(packs).flat_map(RuleView::ids));
        return Err(Failure::new(ErrorCode::BadInput, format_args!("there is no rule `{typed}`{hint}")));
    };
    let others: Vec<String> = others.iter().map(|other| other.rule_id.clone()).collect();
    if globals.is_json() {
        let mut report = json!(rule);
        report["see_also"] = others.into();
        print_json(&report)?;
    } else {
        print_rule(rule, globals)?;
        print_lines("See", &others)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn find(mut packs: Vec<PackView>, id: &str) -> Result<PackView, Failure> {
    let wanted = id.trim().to_lowercase();
    if let Some(index) = packs.iter().position(|pack| pack.id == wanted) {
        return Ok(packs.swap_remove(index));
    }
    let shares_a_word = |id: &&str| id.split('.').any(|word| wanted.split(['.', ':']).any(|other| other == word));
    let near: Vec<&str> = packs.iter().map(|pack| pack.id.as_str()).filter(shares_a_word).collect();
    let hint = match hint(&wanted, packs.iter().map(|pack| &pack.id)) {
        slip if !slip.is_empty() => slip,
        _ if near.is_empty() => "; `dcg packs` lists them".to_owned(),
        _ => format!("; try {}", near.join(", ")),
    };
    Err(Failure::new(ErrorCode::BadInput, format_args!("there is no pack `{id}`{hint}")))
}

fn print_rule(rule: &RuleView, globals: &Globals) -> Result<(), Failure> {
    let mode = rule.mode.map(|mode| format!(", {}", mode.name())).unwrap_or_default();
    let state = if rule.active { "on" } else { "off" };
    print(format_args!("{BOLD}{}{BOLD:#} ({}{mode}, {state})", printable(&rule.rule_id), rule.severity.name()))?;
    for sentence in std::iter::once(&rule.reason).chain(&rule.explanation) {
        print(format_args!("  {}", printable(sentence)))?;
    }
    let examples = if globals.verbose > 0 { usize::MAX } else { 1 };
    print_lines("Pattern", &rule.pattern)?;
    print_lines("Matches", rule.blocks.iter().take(examples))?;
    print_lines("Not", rule.allows.iter().take(examples))?;
    print_lines("Instead", rule.instead.iter().filter(|_| !globals.no_suggestions))?;
    print_lines("Advice", rule.advice.iter().filter(|_| !globals.no_suggestions))?;
    print_lines("Alias", &rule.aliases)
}

fn print_lines<'a>(label: &str, texts: impl IntoIterator<Item = &'a String>) -> Result<(), Failure> {
    let label = format!("{label}:");
    texts.into_iter().try_for_each(|text| print(format_args!("  {label:9}{}", printable(text))))
}
