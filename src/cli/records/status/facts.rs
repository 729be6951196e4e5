//! What `dcg status` shows. A part that cannot be read says so, and leaves the others standing.

use jiff::Timestamp;
use serde::Serialize;

use crate::cli::Failure;
use crate::cli::records::percent;
use crate::cli::setup::places;
use crate::config::{Settings, agent_name};
use crate::hosts::setup::{self, Places, Setup};
use crate::store::history::{self, Database, Disposition, Filter};
use crate::store::net::format::{Changer, Harm, Record};
use crate::store::net::{Timeline, Vault};
use crate::store::{self, last_call, show_time};
use crate::world::stat::SECOND;

#[derive(Clone, Copy)]
pub(crate) struct Period {
    pub since: Timestamp,
    pub until: Option<Timestamp>,
}

#[derive(Serialize)]
pub(crate) struct Status {
    pub hosts: Vec<Host>,
    pub net: Net,
    pub since: String,
    pub stopped: Lately<Stop>,
    pub saved: Lately<Save>,
}

#[derive(Serialize)]
pub(crate) struct Host {
    pub id: &'static str,
    pub name: &'static str,
    pub guarded: bool,
    pub problem: Option<String>,
    pub last_call: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Net {
    pub enabled: bool,
    pub used_bytes: u64,
    pub max_bytes: u64,
    pub percent: f64,
    pub problem: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Lately<T> {
    /// `None` if there is a problem.
    pub count: Option<usize>,
    pub problem: Option<String>,
    /// The newest first.
    pub latest: Vec<T>,
}

#[derive(Serialize)]
pub(crate) struct Stop {
    pub time: String,
    pub agent: String,
    pub cwd: String,
    pub command: String,
    pub rule_id: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Save {
    pub id: String,
    pub time: String,
    pub cwd: String,
    pub command: String,
    pub lost: Vec<String>,
    pub restored: bool,
}

impl Status {
    /// With an `agent` that is a host's, it looks at no other host.
    pub(crate) fn gather(
        settings: &Settings,
        agent: Option<&str>,
        period: Period,
        most: usize,
    ) -> Result<Self, Failure> {
        let places = places(settings)?;
        let history = match history::exists(settings) {
            true => history::open(settings, Timestamp::now()).map(Some),
            false => Ok(None),
        };
        let database = history.as_ref().ok().and_then(Option::as_ref);
        let mut setups = crate::hosts::setups(&places);
        match setups.iter().position(|setup| Some(&*agent_name(setup.id)) == agent) {
            Some(at) => setups = vec![setups.swap_remove(at)],
            None => setups.retain(|setup| setup.is_present() || setup::is_registered(setup, &places)),
        }
        let stopped = match &history {
            _ if settings.history.disabled => Err(store::Error::new("history is turned off")),
            Ok(Some(database)) => stops(database, period, most),
            Ok(None) => Ok((0, Vec::new())),
            Err(error) => Err(error.clone()),
        };
        let saved = Lately::from(saves(settings, period, most));
        Ok(Self {
            hosts: setups.iter().map(|setup| Host::check(setup, &places, settings, database)).collect(),
            net: Net::measure(settings, saved.problem.clone()),
            since: show_time(period.since.as_second()),
            stopped: stopped.into(),
            saved,
        })
    }
}

impl Host {
    fn check(setup: &Setup, places: &Places, settings: &Settings, history: Option<&Database>) -> Self {
        let checkups = setup::check(setup, places);
        let works = checkups.iter().any(|checkup| checkup.faults.iter().all(|fault| !fault.is_error));
        let worst = checkups.iter().flat_map(|checkup| &checkup.faults).min_by_key(|fault| !fault.is_error);
        let bypass = settings.hook.bypass.then(|| "DCG_BYPASS is on".to_owned());
        let agent = agent_name(setup.id);
        let recorded = history.and_then(|history| {
            let ids = history.find(&Filter { agent: Some(agent.clone()), limit: Some(1), ..Filter::default() }).ok()?;
            history.records(&ids).next()?.ok()?.timestamp.parse().ok()
        });
        Self {
            id: setup.id,
            name: setup.name,
            guarded: works && bypass.is_none(),
            problem: bypass.or(worst.map(|fault| fault.message.clone())),
            last_call: last_call::read(settings, &agent).max(recorded).map(|time| show_time(time.as_second())),
        }
    }
}

impl Net {
    fn measure(settings: &Settings, problem: Option<String>) -> Self {
        let used_bytes = Vault::new(settings, None).map_or(0, |mut vault| vault.used_bytes());
        let (enabled, max_bytes) = (settings.snapshots.enabled, settings.snapshots.max_store_bytes);
        Self { enabled, used_bytes, max_bytes, percent: percent(used_bytes as usize, max_bytes as usize), problem }
    }
}

impl<T> From<store::Result<(usize, Vec<T>)>> for Lately<T> {
    fn from(found: store::Result<(usize, Vec<T>)>) -> Self {
        match found {
            Ok((count, latest)) => Self { count: Some(count), problem: None, latest },
            Err(error) => Self { count: None, problem: Some(error.to_string()), latest: Vec::new() },
        }
    }
}

fn stops(history: &Database, Period { since, until }: Period, most: usize) -> store::Result<(usize, Vec<Stop>)> {
    let ids =
        history.find(&Filter { since: Some(since), until, outcome: Some(Disposition::Deny), ..Filter::default() })?;
    let mut latest = Vec::new();
    for record in history.records(&ids[ids.len().saturating_sub(most)..]) {
        let history::HistoryRecord { timestamp, agent_type, working_dir, command, rule_id, .. } = record?;
        latest.push(Stop { time: timestamp, agent: agent_type, cwd: working_dir, command, rule_id });
    }
    latest.reverse();
    Ok((ids.len(), latest))
}

/// The calls that took something which `dcg undo` can bring back.
fn saves(settings: &Settings, period: Period, most: usize) -> store::Result<(usize, Vec<Save>)> {
    let vault = Vault::new(settings, None)?;
    if let Err(error) = vault.root.read_dir()
        && error.kind() != std::io::ErrorKind::NotFound
    {
        return Err(store::Error::new(format_args!("{}: {error}", vault.root.display())));
    }
    let [since, until] = [period.since, period.until.unwrap_or(Timestamp::MAX)]
        .map(|it| it.as_nanosecond().try_into().unwrap_or(i64::MAX));
    let timeline = Timeline::read_active(&vault, since)?;
    let is_wanted = |record: &&Record| {
        matches!(record.cause, Changer::Call { .. })
            && record.harm() == Harm::Lost
            && (since..=until).contains(&record.at)
    };
    let save = |record: &Record| Save {
        id: record.id.clone(),
        time: show_time(record.at / SECOND),
        cwd: record.cwd.clone(),
        command: record.label.clone(),
        lost: record.losses(),
        restored: timeline.undone_at(record).is_some(),
    };
    let wanted = || timeline.records.iter().rev().filter(is_wanted);
    Ok((wanted().count(), wanted().take(most).map(save).collect()))
}
