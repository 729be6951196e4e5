//! `dcg status`

mod facts;

use anstyle::{AnsiColor, Style};
use jiff::Timestamp;

use super::{Done, from_home, inline, row};
use crate::cli::{Globals, Limit, TimeRange, print, print_json};
use crate::config::{Detection, Settings};
use crate::model::text::{counted, listed, size};
use crate::store::days_before;
use facts::{Host, Lately, Net, Period, Status};

const DAYS: u64 = 7;
const DAYS_IN_LINE: u64 = 1;
const LISTED: usize = 3;
const BOLD: Style = Style::new().bold();

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// Print one line, for a host's status line
    #[arg(long)]
    line: bool,
    #[command(flatten)]
    range: TimeRange,
    #[command(flatten)]
    limit: Limit,
}

pub(crate) fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Done {
    let now = Timestamp::now();
    let usual = || days_before(now, if arguments.line { DAYS_IN_LINE } else { DAYS });
    let period = Period { since: arguments.range.since().unwrap_or_else(usual), until: arguments.range.until() };
    // A status line speaks of the host that shows it.
    let is_for_one = globals.agent.is_some() || (arguments.line && settings.agent.detection != Detection::None);
    let agent = is_for_one.then_some(settings.agent.name.as_str());
    let status = Status::gather(settings, agent, period, arguments.limit.or(LISTED))?;
    if globals.is_json() {
        print_json(&status)
    } else if arguments.line {
        print(line(&status))
    } else {
        show(&status, now, settings)
    }
}

fn line(status: &Status) -> String {
    let unguarded: Vec<&str> = status.hosts.iter().filter(|host| !host.guarded).map(|host| host.name).collect();
    let guard = match unguarded.len() {
        count if count == status.hosts.len() => return "dcg OFF: see `dcg status`".to_owned(),
        0 => "dcg on".to_owned(),
        _ => format!("dcg on, but not for {}", listed(&unguarded)),
    };
    let net = match &status.net {
        Net { enabled: false, .. } => "net off".to_owned(),
        Net { problem: Some(_), .. } => "net BROKEN".to_owned(),
        net => format!("net {:.0}%", net.percent),
    };
    let stopped = status.stopped.count.map(|count| format!(" | {count} stopped")).unwrap_or_default();
    let saved = status.saved.count.map(|count| format!(" | {count} saved")).unwrap_or_default();
    format!("{guard} | {net}{stopped}{saved}")
}

fn show(status: &Status, now: Timestamp, settings: &Settings) -> Done {
    print(format_args!("{BOLD}Hosts{BOLD:#}"))?;
    if status.hosts.is_empty() {
        print("  None found. `dcg install --help` lists those that dcg can guard.")?;
    }
    let width = status.hosts.iter().map(|host| host.name.len()).max().unwrap_or_default();
    status.hosts.iter().try_for_each(|host| show_host(host, width, now))?;
    if status.hosts.iter().any(|host| host.problem.is_some()) {
        print("  `dcg doctor` says what to do.")?;
    }

    let net = match &status.net {
        Net { enabled: false, .. } => "off, by `snapshots.enabled`".to_owned(),
        Net { problem: Some(why), .. } => format!("on, but it saves nothing: {why}"),
        net => format!("on, {} of {} ({:.0}% full)", size(net.used_bytes), size(net.max_bytes), net.percent),
    };
    print(format_args!("\n{BOLD}Safety net{BOLD:#}  {}", inline(&net)))?;

    let since = status.since.get(..10).unwrap_or_default();
    let folder = |cwd: &str| inline(&from_home(cwd, settings));
    show_count("Stopped", &status.stopped, since, "dcg history --outcome deny")?;
    for stop in &status.stopped.latest {
        let rule = inline(stop.rule_id.as_deref().unwrap_or("indeterminate"));
        print(format_args!("  {:<14}  {}  {}  [{rule}]", ago(&stop.time, now), folder(&stop.cwd), row(&stop.command)))?;
    }
    show_count("Saved", &status.saved, since, "dcg undo --list --all")?;
    for save in &status.saved.latest {
        let way_back = if save.restored { "restored".to_owned() } else { format!("dcg undo {}", save.id) };
        print(format_args!(
            "  {:<14}  {}  {}  [{way_back}]",
            ago(&save.time, now),
            folder(&save.cwd),
            row(&save.command)
        ))?;
    }
    Ok(())
}

fn show_host(host: &Host, width: usize, now: Timestamp) -> Done {
    let (state, colour) = if host.guarded { ("guarded", AnsiColor::Green) } else { ("NOT GUARDED", AnsiColor::Red) };
    let style = Style::new().fg_color(Some(colour.into()));
    let last = host.last_call.as_ref().map_or("no call yet".to_owned(), |time| format!("last call {}", ago(time, now)));
    let problem = host.problem.as_ref().map(|problem| format!("; {}", inline(problem))).unwrap_or_default();
    print(format_args!("  {:<width$}  {style}{state:<11}{style:#}  {last}{problem}", host.name))
}

fn show_count<T>(title: &str, lately: &Lately<T>, since: &str, listing: &str) -> Done {
    let text = match (lately.count, &lately.problem) {
        (Some(count), _) if count > lately.latest.len() => {
            format!("{} since {since}; `{listing}` lists them", counted(count, "call"))
        }
        (Some(count), _) => format!("{} since {since}", counted(count, "call")),
        (None, why) => format!("not known: {}", inline(why.as_deref().unwrap_or_default())),
    };
    print(format_args!("\n{BOLD}{title}{BOLD:#}  {text}"))
}

fn ago(time: &str, now: Timestamp) -> String {
    let seconds = time.parse::<Timestamp>().map_or(0, |time| now.as_second() - time.as_second());
    let unit = [(86_400, "day"), (3600, "hour"), (60, "minute")].into_iter().find(|(length, _)| seconds >= *length);
    unit.map_or("just now".to_owned(), |(length, name)| format!("{} ago", counted((seconds / length) as usize, name)))
}
