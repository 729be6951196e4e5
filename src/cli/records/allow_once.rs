//! `dcg allow-once`

use std::process::ExitCode;

use clap::Subcommand;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::{Done, inline, open_history, row};
use crate::cli::{Consent, ErrorCode, Exit, Failure, Globals, Limit, done, options, print, print_json, tell};
use crate::config::Settings;
use crate::model::text::{counted, printable};
use crate::store::grants::{Denial, Grant, Grants};
use crate::store::show_time;

/// How many recent denials the terminal offers.
const OFFERED: usize = 9;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    action: Option<Operation>,
    /// The code from the denial; without one, choose among the recent denials
    code: Option<String>,
    /// Let it through for one call only
    #[arg(long)]
    single_use: bool,
    /// Needed for a command that your own `overrides.block` stops
    #[arg(long)]
    force: bool,
    /// Which of several denials with this code, from 1
    #[arg(long, value_name = "N", conflicts_with = "hash")]
    pick: Option<usize>,
    /// The full hash of the denial
    #[arg(long, value_name = "HASH")]
    hash: Option<String>,
    /// Has no effect: a command's secrets are never stored
    #[arg(long, global = true)]
    show_raw: bool,
    #[command(flatten)]
    consent: Consent,
}

#[derive(Subcommand)]
enum Operation {
    /// Show the codes that still work and the grants in force
    List(Limit),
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

pub(crate) fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Exit {
    let (grants, consent) = (Grants::new(settings, Timestamp::now())?, arguments.consent);
    if arguments.show_raw && !globals.is_json() {
        tell("note: dcg stores no command with its secrets, so --show-raw shows the same text");
    }
    match &arguments.action {
        None => redeem(arguments, &grants, globals),
        Some(Operation::List(limit)) => list(&grants, limit.or(0), globals).map(|()| ExitCode::SUCCESS),
        Some(Operation::Revoke { code }) => {
            let chosen = |denial: &Denial| denial.answers_to(code);
            let removal = Removal::of(&grants, chosen, chosen)?;
            if removal.is_empty() {
                return Err(Failure::new(ErrorCode::BadInput, format_args!("no code or grant matches `{code}`")));
            }
            consent.ask(format_args!("remove {}", removal.describe()), globals)?;
            let exit = removal.make(&grants, consent, globals)?;
            for denial in removal.granted.iter().filter(|_| !consent.is_dry_run()) {
                // The grant is gone, and a history that does not open has nothing to suggest from.
                let _ = open_history(settings).map(|history| history.note_revocation(denial.code(), Timestamp::now()));
            }
            Ok(exit)
        }
        Some(Operation::Clear { all, pending, allow_once }) => {
            let removal = Removal::of(&grants, |_| *all || *pending, |_| *all || *allow_once)?;
            if !removal.is_empty() {
                consent.require(format_args!("remove {}", removal.describe()), globals)?;
            }
            removal.make(&grants, consent, globals)
        }
    }
}

/// The codes and grants that are to go, besides those that have expired.
struct Removal {
    pending: Vec<Denial>,
    granted: Vec<Denial>,
}

impl Removal {
    fn of(grants: &Grants, code: impl Fn(&Denial) -> bool, grant: impl Fn(&Denial) -> bool) -> Result<Self, Failure> {
        Ok(Self {
            pending: grants.pending()?.into_iter().filter(code).collect(),
            granted: grants.active()?.into_iter().map(|it| it.denial).filter(grant).collect(),
        })
    }

    fn is_empty(&self) -> bool {
        self.pending.is_empty() && self.granted.is_empty()
    }

    fn describe(&self) -> String {
        format!("{} and {}", counted(self.pending.len(), "code"), counted(self.granted.len(), "grant"))
    }

    fn make(&self, grants: &Grants, consent: Consent, globals: &Globals) -> Exit {
        let dry_run = consent.is_dry_run();
        if !dry_run {
            let is_among = |denial: &Denial, all: &[Denial]| all.iter().any(|it| it.full_hash == denial.full_hash);
            grants.remove_grants(|denial| is_among(denial, &self.granted))?;
            grants.remove_pending(|denial| is_among(denial, &self.pending))?;
        }
        let facts = json!({
            "status": "ok", "pending_removed": self.pending.len(), "allow_once_removed": self.granted.len(),
            "dry_run": dry_run,
        });
        done(&format!("{} {}.", if dry_run { "Would remove" } else { "Removed" }, self.describe()), facts, globals)
    }
}

fn redeem(arguments: &Arguments, grants: &Grants, globals: &Globals) -> Exit {
    let (can_ask, dry_run) = (options::can_ask(globals), arguments.consent.is_dry_run());
    let Some(denial) = choose(arguments, grants.pending()?, can_ask)? else {
        return done("Nothing was granted.", json!({"status": "cancelled"}), globals);
    };
    if denial.needs_force && !arguments.force {
        return Err(Failure::new(
            ErrorCode::BadInput,
            "your own `overrides.block` stops this command; add --force to grant it",
        ));
    }
    let grant = Grant::new(denial, arguments.single_use, Timestamp::now());
    if can_ask {
        tell(describe(&grant));
    } else if !globals.is_json() && !globals.quiet {
        print(describe(&grant))?;
    }
    arguments.consent.ask("let the command run", globals)?;
    if !dry_run {
        grants.grant(&grant)?;
    }
    let mut facts = grant_json(&grant);
    facts["status"] = "ok".into();
    facts["dry_run"] = dry_run.into();
    done(if dry_run { "Dry run: nothing was granted." } else { "Granted. The agent can run it now." }, facts, globals)
}

fn choose(arguments: &Arguments, mut denials: Vec<Denial>, can_ask: bool) -> Result<Option<Denial>, Failure> {
    let refuse = |message: String| Err(Failure::new(ErrorCode::BadInput, message));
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
    let answer = options::ask("Which one? (a number, or Enter for none)")?;
    if answer.is_empty() {
        return Ok(None);
    }
    let chosen = denials
        .into_iter()
        .enumerate()
        .find(|(at, denial)| answer == (at + 1).to_string() || denial.answers_to(&answer));
    let unknown = || Failure::new(ErrorCode::BadInput, format_args!("`{answer}` is not in the list"));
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

fn list(grants: &Grants, most: usize, globals: &Globals) -> Done {
    let (mut pending, mut active) = (grants.pending()?, grants.active()?);
    let (codes, granted) = (counted(pending.len(), "code"), counted(active.len(), "grant"));
    pending.truncate(most);
    active.truncate(most);
    if globals.is_json() {
        let pending: Vec<Value> = pending.iter().map(denial_json).collect();
        return print_json(
            &json!({"pending": pending, "allow_once": active.iter().map(grant_json).collect::<Vec<_>>()}),
        );
    }
    print(format_args!("{codes} to redeem"))?;
    pending.iter().try_for_each(|denial| print(format_args!("  {}", line(denial))))?;
    print(format_args!("{granted} in force"))?;
    active.iter().try_for_each(|grant| {
        let once = if grant.single_use { "single use, " } else { "" };
        print(format_args!("  {}  {once}until {}", line(&grant.denial), show_time(grant.expires_at)))
    })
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
