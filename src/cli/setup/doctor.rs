//! `dcg doctor`.

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use serde_json::json;

use super::choice::Choice;
use super::places;
use crate::cli::{self, DryRun, Exit, Failure, Globals, print, print_json};
use crate::config::{self, ProblemKind, Settings};
use crate::engine::examples;
use crate::hosts::setup::{self, Checkup, Places, Setup, SetupOptions};
use crate::model::text::{counted, printable, size};
use crate::store::net;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// Install missing hooks and update stale ones. Trusting a hook is left to you
    #[arg(long)]
    fix: bool,
    #[command(flatten)]
    dry_run: DryRun,
    #[command(flatten)]
    hosts: Choice,
}

#[derive(Serialize)]
struct Check {
    id: String,
    name: &'static str,
    status: Status,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    remediation: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    fixed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Ok,
    Warning,
    Error,
    Skipped,
}

impl Arguments {
    pub(crate) fn run(&self, globals: &Globals) -> Exit {
        let settings = config::load(&globals.context()?);
        let places = places(&settings)?;
        let setups = self.hosts.setups(&places);
        let is_found = |setup: &Setup| setup.is_present() || setup::is_registered(setup, &places);
        // As in `install`, Claude Code stands in when no host is found.
        let stand_in = setups.first().filter(|_| !setups.iter().any(is_found)).map(|setup| setup.id);
        let mut checks = check_config(&settings);
        checks.push(check_net(&settings, &globals.context()?.cwd));
        for setup in &setups {
            if !self.hosts.is_empty() || is_found(setup) || stand_in == Some(setup.id) {
                checks.extend(self.check_host(setup, &places));
            } else {
                checks.push(Check::new(setup.id, setup.name, Status::Skipped, "not found on this machine"));
            }
        }
        let count = |status| checks.iter().filter(|check| check.status == status).count();
        let (errors, warnings) = (count(Status::Error), count(Status::Warning));
        if globals.is_json() {
            let fixed = checks.iter().filter(|check| check.fixed).count();
            print_json(
                &json!({"ok": errors == 0, "issues": errors + warnings, "fixed": fixed, "dry_run": self.dry_run.is_dry_run(), "checks": checks}),
            )?;
        } else {
            let is_shown = |check: &&Check| match check.status {
                Status::Skipped => globals.verbose > 0,
                Status::Ok => !globals.quiet,
                Status::Warning | Status::Error => true,
            };
            checks.iter().filter(is_shown).try_for_each(Check::show)?;
            if !globals.quiet {
                print(format_args!("\n{}, {}", counted(errors, "error"), counted(warnings, "warning")))?;
            }
        }
        Ok(if errors == 0 { cli::Status::Done } else { cli::Status::No }.exit(globals))
    }

    fn check_host(&self, setup: &Setup, places: &Places) -> Vec<Check> {
        let mut checkups = setup::check(setup, places);
        let mut repairs = Vec::new();
        for checkup in
            checkups.iter().filter(|checkup| self.fix && checkup.faults.iter().any(setup::Fault::install_helps))
        {
            let options =
                SetupOptions { project: is_project(setup, checkup), dry_run: self.dry_run.is_dry_run(), force: false };
            repairs.push((checkup.file.clone(), setup::install(setup, places, options)));
        }
        if !repairs.is_empty() && !self.dry_run.is_dry_run() {
            checkups = setup::check(setup, places);
        }
        let described = checkups.iter().map(|checkup| {
            let check = describe(setup, checkup);
            match repairs.iter().find(|(file, _)| *file == checkup.file) {
                Some((_, Err(why))) => Check { remediation: Some(format!("Not fixed: {why}")), ..check },
                Some((file, Ok(_))) if self.dry_run.is_dry_run() => {
                    Check { remediation: Some(format!("--fix would change {}.", file.display())), ..check }
                }
                repair => Check { fixed: repair.is_some(), ..check },
            }
        });
        described.collect()
    }
}

fn is_project(setup: &Setup, checkup: &Checkup) -> bool {
    checkup.file != setup.user_file && setup.project_file.as_ref() == Some(&checkup.file)
}

fn describe(setup: &Setup, checkup: &Checkup) -> Check {
    let is_project = is_project(setup, checkup);
    let id = if is_project { format!("{}-project", setup.id) } else { setup.id.to_owned() };
    let (faults, file) = (&checkup.faults, checkup.file.display());
    if faults.is_empty() {
        return Check::new(&id, setup.name, Status::Ok, &format!("the hook passed its probe ({file})"));
    }
    let status = if faults.iter().any(|fault| fault.is_error) { Status::Error } else { Status::Warning };
    let messages: Vec<&str> = faults.iter().map(|fault| fault.message.as_str()).collect();
    let install = format!(
        "Run `dcg install --{}{}` or `dcg doctor --fix`.",
        setup.id,
        if is_project { " --project" } else { "" }
    );
    let mut remedies: Vec<&str> =
        faults.iter().filter(|fault| !fault.install_helps()).map(|fault| fault.remedy.as_str()).collect();
    if remedies.len() < faults.len() {
        remedies.insert(0, &install);
    }
    let message = format!("{} ({file})", messages.join("; "));
    Check { remediation: Some(remedies.join(" ")), ..Check::new(&id, setup.name, status, &message) }
}

fn check_net(settings: &Settings, cwd: &str) -> Check {
    const MOST_GAPS: usize = 20;
    let found = |status, message: &str| Check::new("snapshots", "Safety net", status, message);
    let remedy = |check: Check, remedy: &str| Check { remediation: Some(remedy.to_owned()), ..check };
    if !settings.snapshots.enabled {
        return found(Status::Ok, "turned off by `snapshots.enabled`");
    }
    let (used, gaps) = match net::inspect(settings, cwd) {
        Ok(found) => found,
        Err(error) => {
            return remedy(found(Status::Error, &error.to_string()), "Until that is mended, nothing is saved.");
        }
    };
    let fullness = format!("the store holds {} of {}", size(used), size(settings.snapshots.max_store_bytes));
    let line = |(unsaved, bytes): &(net::Unsaved, u64)| {
        format!("{} ({}; {})", unsaved.path, size(*bytes), unsaved.gap.reason())
    };
    let lines: Vec<String> = gaps.iter().take(MOST_GAPS).map(line).collect();
    if gaps.is_empty() {
        return found(Status::Ok, &fullness);
    }
    let message =
        format!("{fullness}; {} in this project not saved: {}", counted(gaps.len(), "path"), lines.join(", "));
    remedy(found(Status::Warning, &message), "Raise the limits in `[snapshots]`, or name these in its `exclude`.")
}

fn check_config(settings: &Settings) -> Vec<Check> {
    let found = |id, status, message: &str, remedy: &str| Check {
        remediation: Some(remedy.to_owned()),
        ..Check::new(id, "Configuration", status, message)
    };
    let mut checks = Vec::new();
    let dead_rules = settings.packs.custom.iter().flat_map(|pack| examples::problems(pack, examples::misses));
    for problem in config::check(settings).into_iter().chain(dead_rules) {
        let (status, remedy) = match problem.kind {
            ProblemKind::Error => {
                (Status::Error, "Correct it. Until then dcg keeps its defaults and every valid part.")
            }
            ProblemKind::NoEffect => (Status::Warning, "Correct it or remove it."),
            ProblemKind::Untrusted => (Status::Warning, "Read the file, then run `dcg trust` if you agree with it."),
            ProblemKind::Note => continue,
        };
        checks.push(found("config", status, &problem.to_string(), remedy));
    }
    if settings.hook.bypass {
        let message = "DCG_BYPASS is on, so a host started from here is not guarded";
        checks.push(found("bypass", Status::Error, message, "Unset DCG_BYPASS."));
    }
    if checks.is_empty() {
        checks.push(Check::new("config", "Configuration", Status::Ok, "no problems"));
    }
    checks
}

impl Check {
    fn new(id: &str, name: &'static str, status: Status, message: &str) -> Self {
        Self { id: id.to_owned(), name, status, message: message.to_owned(), remediation: None, fixed: false }
    }

    fn show(&self) -> Result<(), Failure> {
        let (label, colour) = match self.status {
            Status::Ok if self.fixed => ("fixed", AnsiColor::Green),
            Status::Ok => ("ok", AnsiColor::Green),
            Status::Warning => ("warning", AnsiColor::Yellow),
            Status::Error => ("error", AnsiColor::Red),
            Status::Skipped => ("skipped", AnsiColor::BrightBlack),
        };
        let style = Style::new().bold().fg_color(Some(colour.into()));
        print(format_args!("{style}{label:<8}{style:#} {}: {}", self.name, printable(&self.message)))?;
        self.remediation.iter().try_for_each(|remedy| print(format_args!("{:8} {}", "", printable(remedy))))
    }
}
