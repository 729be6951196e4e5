//! `dcg allow-once`

use clap::Subcommand;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Done, Shape, inline, prompt, row};
use crate::cli::{Code, Failure, Globals, print, print_json, tell};
use crate::config::Settings;
use crate::model::text::{counted, printable};
use crate::store::grants::{Denial, Grant, Grants};
use crate::store::show_time;

/// How many recent denials the terminal offers.
const OFFERED: usize = 9;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
    /// The code from the denial; without one, choose among the recent denials
    code: Option<String>,
    /// Let it through for one call only
    #[arg(long)]
    single_use: bool,
    /// Show the grant without making it
    #[arg(long)]
    dry_run: bool,
    /// Needed for a command that your own `overrides.block` stops
    #[arg(long)]
    force: bool,
    /// Which of several denials with this code, from 1
    #[arg(long, value_name = "N", conflicts_with = "hash")]
    pick: Option<usize>,
    /// The full hash of the denial
    #[arg(long, value_name = "HASH")]
    hash: Option<String>,
    /// Do not ask first
    #[arg(short, long, global = true)]
    yes: bool,
    /// Has no effect: a command's secrets are never stored
    #[arg(long, global = true)]
    show_raw: bool,
    #[command(flatten)]
    shape: Shape,
}

#[derive(Subcommand)]
enum Action {
    /// Show the codes that still work and the grants in force
    List,
    /// Take back a grant, or cancel a code
    Revoke {
        /// A code or a full hash
        code: String,
    },
    /// Remove what has expired, or more
    Clear {
        /// Every code and every grant
        #[arg(long)]
        all: bool,
        /// Every code
        #[arg(long)]
        pending: bool,
        /// Every grant
        #[arg(long)]
        allow_once: bool,
    },
}

pub fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Done {
    let grants = Grants::new(settings, Timestamp::now())?;
    let json = arguments.shape.format(globals).is_json();
    if arguments.show_raw && !json {
        tell("note: dcg stores no command with its secrets, so --show-raw shows the same text");
    }
    match &arguments.action {
        None => redeem(arguments, &grants, json, prompt::is_possible(globals)),
        Some(Action::List) => list(&grants, json),
        Some(Action::Revoke { code }) => {
            let chosen = |denial: &Denial| denial.answers_to(code);
            match (grants.remove_grants(chosen)?, grants.remove_pending(chosen)?) {
                (0, 0) => Err(Failure::new(Code::BadInput, format_args!("no code or grant matches `{code}`"))),
                (granted, pending) => report_removal(pending, granted, json),
            }
        }
        Some(Action::Clear { all, pending, allow_once }) => {
            let granted = grants.remove_grants(|_| *all || *allow_once)?;
            report_removal(grants.remove_pending(|_| *all || *pending)?, granted, json)
        }
    }
}

fn redeem(arguments: &Arguments, grants: &Grants, json: bool, can_ask: bool) -> Done {
    let Some(denial) = choose(arguments, grants.pending()?, can_ask)? else { return print("Nothing was granted.") };
    if denial.needs_force && !arguments.force {
        return Err(Failure::new(
            Code::BadInput,
            "your own `overrides.block` stops this command; add --force to grant it",
        ));
    }
    let grant = Grant::new(denial, arguments.single_use, Timestamp::now());
    if can_ask && !arguments.yes && !arguments.dry_run {
        tell(describe(&grant));
        if !prompt::confirm("Let this command run?")? {
            return print("Nothing was granted.");
        }
    } else if !json {
        print(describe(&grant))?;
    }
    if !arguments.dry_run {
        grants.grant(&grant)?;
    }
    if json {
        let mut report = grant_json(&grant);
        report["status"] = "ok".into();
        report["dry_run"] = arguments.dry_run.into();
        return print_json(&report);
    }
    print(if arguments.dry_run { "Dry run: nothing was granted." } else { "Granted. The agent can run it now." })
}

fn choose(arguments: &Arguments, mut denials: Vec<Denial>, can_ask: bool) -> Result<Option<Denial>, Failure> {
    let refuse = |message: String| Err(Failure::new(Code::BadInput, message));
    let Some(named) = arguments.code.as_ref().or(arguments.hash.as_ref()) else {
        if !can_ask {
            return refuse("give the code from the denial; `dcg allow-once list` shows the codes".to_owned());
        }
        return offer(denials);
    };
    denials.retain(|denial| {
        [&arguments.code, &arguments.hash].into_iter().flatten().all(|typed| denial.answers_to(typed))
    });
    match (denials.len(), arguments.pick) {
        (0, _) => refuse(format!("no denial has the code `{named}`; a code works once, within 24 hours")),
        (1, None) => Ok(denials.pop()),
        (count, Some(pick)) if (1..=count).contains(&pick) => Ok(Some(denials.swap_remove(pick - 1))),
        (count, _) => {
            let choices: Vec<String> = denials.iter().enumerate().map(|(at, denial)| numbered(at, denial)).collect();
            refuse(format!(
                "`{named}` fits {}; choose with --pick N:\n{}",
                counted(count, "denial"),
                choices.join("\n")
            ))
        }
    }
}

fn offer(mut denials: Vec<Denial>) -> Result<Option<Denial>, Failure> {
    denials.truncate(OFFERED);
    if denials.is_empty() {
        tell("dcg has denied nothing in the last 24 hours.");
        return Ok(None);
    }
    tell("Recent denials, newest first:");
    denials.iter().enumerate().for_each(|(at, denial)| tell(numbered(at, denial)));
    let answer = prompt::ask("Which one? (a number, or Enter for none)")?;
    if answer.is_empty() {
        return Ok(None);
    }
    let chosen = denials
        .into_iter()
        .enumerate()
        .find(|(at, denial)| answer == (at + 1).to_string() || denial.answers_to(&answer));
    let unknown = || Failure::new(Code::BadInput, format_args!("`{answer}` is not in the list"));
    chosen.map(|(_, denial)| Some(denial)).ok_or_else(unknown)
}

fn numbered(at: usize, denial: &Denial) -> String {
    format!("  {}. {}", at + 1, line(denial))
}

fn line(denial: &Denial) -> String {
    format!("{}  {}  (in {})", inline(denial.code()), row(&denial.command), inline(&denial.cwd))
}

fn describe(grant: &Grant) -> String {
    let Denial { command, cwd, rules, reason, .. } = &grant.denial;
    let calls = if grant.single_use { "one call" } else { "any number of calls" };
    let (command, until) = (command.replace('\n', "\n         "), show_time(grant.expires_at));
    let text = format!(
        "Command: {command}\nFolder:  {cwd}\nBlocked: {reason} ({})\nGrant:   {calls}, until {until}",
        rules.join(", ")
    );
    printable(&text).into_owned()
}

fn list(grants: &Grants, json: bool) -> Done {
    let (pending, active) = (grants.pending()?, grants.active()?);
    if json {
        let pending: Vec<Value> = pending.iter().map(denial_json).collect();
        return print_json(
            &json!({"pending": pending, "allow_once": active.iter().map(grant_json).collect::<Vec<_>>()}),
        );
    }
    print(format_args!("{} to redeem", counted(pending.len(), "code")))?;
    pending.iter().try_for_each(|denial| print(format_args!("  {}", line(denial))))?;
    print(format_args!("{} in force", counted(active.len(), "grant")))?;
    active.iter().try_for_each(|grant| {
        let once = if grant.single_use { "single use, " } else { "" };
        print(format_args!("  {}  {once}until {}", line(&grant.denial), show_time(grant.expires_at)))
    })
}

fn report_removal(pending: usize, granted: usize, json: bool) -> Done {
    if json {
        return print_json(&json!({"status": "ok", "pending_removed": pending, "allow_once_removed": granted}));
    }
    print(format_args!("Removed {} and {}.", counted(pending, "code"), counted(granted, "grant")))
}

fn denial_json(denial: &Denial) -> Value {
    json!({
        "code": denial.code(), "full_hash": denial.full_hash, "command": denial.command, "cwd": denial.cwd,
        "rule_ids": denial.rules, "reason": denial.reason, "force": denial.needs_force,
        "created_at": show_time(denial.created_at), "expires_at": show_time(denial.expires_at()),
    })
}

fn grant_json(grant: &Grant) -> Value {
    let mut report = denial_json(&grant.denial);
    report["single_use"] = grant.single_use.into();
    report["scope_kind"] = "cwd".into();
    report["scope_path"] = grant.denial.cwd.as_str().into();
    report["expires_at"] = show_time(grant.expires_at).into();
    report
}
