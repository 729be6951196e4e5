//! A replay's report, for a person.

use anstyle::Style;

use super::entry::{Entry, Outcome};
use super::input::Reading;
use super::report::{Summary, Tally};
use crate::cli::print;
use crate::cli::records::{Done, from_home, inline};
use crate::config::Settings;
use crate::model::Owner;
use crate::model::text::{counted, listed, size};

const BOLD: Style = Style::new().bold();

pub(crate) fn show(summary: &Summary, most: usize, settings: &Settings) -> Done {
    let Summary { totals, input, .. } = summary;
    let (Some(last), Some(first)) = (summary.days.first(), summary.days.last()) else {
        print(match input.transcripts {
            0 => "Found no transcript of Claude Code, Codex, Gemini CLI or Pi to replay.".to_owned(),
            count => format!("Found no call to replay in {}.", counted(count, "transcript")),
        })?;
        return show_gaps(input, settings);
    };
    let (calls, transcripts) = (counted(totals.calls, "call"), counted(input.transcripts, "transcript"));
    let period = if first.date == last.date { first.date.clone() } else { format!("{} to {}", first.date, last.date) };
    print(format_args!("Replayed {calls} from {transcripts} ({}), {period}.", size(input.bytes as u64)))?;
    let Tally { stopped, saved, warned, .. } = totals;
    print(format_args!(
        "{BOLD}dcg would have stopped {stopped}, saved files first for {saved}, and warned of {warned}.{BOLD:#}"
    ))?;

    let spared = &summary.rules.iter().filter(|rule| rule.outcome == Outcome::Passed).map(|rule| rule.count).sum();
    for (outcome, count, title) in [
        (Outcome::Stopped, stopped, "Stopped"),
        (Outcome::Saved, saved, "Saved first, for `dcg undo`"),
        (Outcome::Warned, warned, "Warned of"),
        (Outcome::Passed, spared, "Passed, though a rule matched"),
    ] {
        let entries: Vec<&Entry> = summary.calls.iter().filter(|entry| entry.outcome == outcome).collect();
        if !entries.is_empty() {
            heading(title, entries.len(), *count)?;
            entries.iter().try_for_each(|entry| show_entry(entry, settings))?;
        }
    }
    if let Some(changed) = summary.changed {
        heading(&format!("{} would change", counted(changed, "verdict")), summary.changes.len(), changed)?;
        summary.changes.iter().try_for_each(|entry| show_entry(entry, settings))?;
    }
    show_tables(summary, most, settings)?;
    if totals.rests_on_files > 0 {
        let verdicts = counted(totals.rests_on_files, "verdict");
        print(format_args!(
            "\n* Rests on the files as they are now, which may have changed since: {verdicts} in all."
        ))?;
    }
    show_gaps(input, settings)
}

fn heading(title: &str, shown: usize, all: usize) -> Done {
    let part = if shown < all { format!(" ({shown} of {all}; --limit 0 shows all)") } else { String::new() };
    print(format_args!("\n{BOLD}{title}{BOLD:#}{part}"))
}

fn show_entry(entry: &Entry, settings: &Settings) -> Done {
    let (time, project) = (entry.time.strftime("%F %R"), from_home(&entry.project, settings));
    let star = if entry.rests_on_files { '*' } else { ' ' };
    print(inline(&format!("{star} {time}  {project}  {}", entry.command)))?;
    let change = entry.before.filter(|before| *before != entry.outcome);
    let notes = [
        change.map(|before| format!("{} -> {}.", before.name(), entry.outcome.name())),
        entry.rule_id.as_ref().map(|id| format!("[{id}]")),
        entry.reason.clone().filter(|_| entry.outcome != Outcome::Saved),
        (!entry.takes.is_empty() && entry.outcome == Outcome::Saved).then(|| format!("Took {}.", listed(&entry.takes))),
        (entry.owner == Some(Owner::Agent.name())).then(|| Owner::Agent.sentence().to_owned()),
        (entry.owner == Some(Owner::Person.name())).then(|| "That is work from an earlier turn.".to_owned()),
    ];
    print(format_args!("    {}", inline(&notes.into_iter().flatten().collect::<Vec<_>>().join(" "))))
}

fn show_tables(summary: &Summary, most: usize, settings: &Settings) -> Done {
    let stops: Vec<_> = summary.rules.iter().filter(|rule| rule.outcome == Outcome::Stopped).collect();
    if !stops.is_empty() {
        heading("Stops by rule", stops.len().min(most), stops.len())?;
        stops
            .iter()
            .take(most)
            .try_for_each(|rule| print(format_args!("{:>8}  {}", rule.count, inline(&rule.rule_id))))?;
    }
    let projects = summary.projects.iter().map(|project| {
        let gone = if project.exists { "" } else { " (gone)" };
        (format!("{}{gone}", from_home(&project.project, settings)), project.tally)
    });
    show_table("By project", projects.collect(), most)?;
    show_table("By date, in UTC", summary.days.iter().map(|day| (day.date.clone(), day.tally)).collect(), most)?;
    show_table("By host", summary.agents.iter().map(|(agent, tally)| ((*agent).to_owned(), *tally)).collect(), most)
}

fn show_table(title: &str, rows: Vec<(String, Tally)>, most: usize) -> Done {
    heading(title, rows.len().min(most), rows.len())?;
    print("   calls  stopped    saved   warned")?;
    rows.iter().take(most).try_for_each(|(name, Tally { calls, stopped, saved, warned, .. })| {
        print(format_args!("{calls:>8} {stopped:>8} {saved:>8} {warned:>8}  {}", inline(name)))
    })
}

fn show_gaps(input: &Reading, settings: &Settings) -> Done {
    for (flaw, count) in &input.skipped_lines {
        let first = input.first_skipped.iter().find(|skipped| skipped.reason == *flaw);
        let place = first.map(|it| format!(" The first is {}:{}", from_home(&it.transcript, settings), it.line));
        print(inline(&format!(
            "Skipped {}: {}.{}",
            counted(*count, "line"),
            flaw.description(),
            place.unwrap_or_default()
        )))?;
    }
    if let Some(first) = input.unreadable.first() {
        print(inline(&format!("Could not read {}. The first is {first}", counted(input.unreadable.len(), "file"))))?;
    }
    if input.stopped_at_limit { print("Stopped at the limit, before the end of the input.") } else { Ok(()) }
}
