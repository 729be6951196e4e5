//! Reading the transcripts, within the limits that the options set.

use std::collections::BTreeMap;
use std::io::{self, BufRead};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use jiff::Timestamp;
use serde::Serialize;

use super::Arguments;
use super::entry::hidden;
use crate::cli::records::Done;
use crate::cli::records::trial::Trial;
use crate::cli::{ErrorCode, Failure, Globals, setup};
use crate::config::Settings;
use crate::store::history::Filter;
use crate::transcripts::{self, Flaw, Happening, RecordedCall, Transcript, TranscriptReader};

/// How many skipped lines are named. All are counted.
const MOST_NAMED: usize = 20;
const BYTES_BETWEEN_UPDATES: usize = 1 << 20;

pub(crate) enum Step<'a> {
    /// Another transcript begins.
    Start,
    Prompt(Timestamp),
    Call(&'a RecordedCall),
}

pub(crate) struct Input<'a> {
    trial: &'a Trial,
    transcripts: Vec<Transcript>,
    progress: ProgressBar,
    reading: Reading,
}

#[derive(Default, Serialize)]
pub(crate) struct Reading {
    pub transcripts: usize,
    pub bytes: usize,
    pub lines: usize,
    pub stopped_at_limit: bool,
    pub skipped_lines: BTreeMap<Flaw, usize>,
    pub first_skipped: Vec<Skipped>,
    /// Files and folders, each with why.
    pub unreadable: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Skipped {
    pub transcript: String,
    pub line: usize,
    pub reason: Flaw,
}

impl<'a> Input<'a> {
    pub(crate) fn find(
        arguments: &'a Arguments,
        filter: &Filter,
        settings: &Settings,
        globals: &Globals,
    ) -> Result<Self, Failure> {
        let found = match arguments.input.path() {
            Some(path) => transcripts::below(readable(path)?),
            None => transcripts::on_this_machine(&setup::places(settings)?, |format| {
                filter.agent.as_ref().is_none_or(|agent| agent == format.agent)
            }),
        };
        let progress = if globals.robot || globals.quiet { ProgressBar::hidden() } else { ProgressBar::new(0) };
        let mut input =
            Self { trial: &arguments.trial, transcripts: Vec::new(), progress, reading: Reading::default() };
        for transcript in found {
            match transcript {
                // Nothing in a file is later than its last change.
                Ok(transcript) if filter.since.is_some_and(|since| transcript.modified < since) => {}
                Ok(transcript) => input.transcripts.push(transcript),
                Err(why) => input.leave_out(&why)?,
            }
        }
        // The oldest first, so that a call counts for the conversation that made it, and not for a fork.
        input.transcripts.sort_by(|one, next| (one.modified, &one.path).cmp(&(next.modified, &next.path)));
        Ok(input)
    }

    pub(crate) fn read(mut self, take: &mut dyn FnMut(&Transcript, Step)) -> Result<Reading, Failure> {
        let style = ProgressStyle::with_template("Reading transcripts {wide_bar} {bytes} of {total_bytes}");
        self.progress.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
        self.progress.set_length(self.transcripts.iter().map(|transcript| transcript.bytes).sum());
        for transcript in std::mem::take(&mut self.transcripts) {
            let ended = match transcript.open() {
                Ok(reader) => self.read_one(&transcript, reader, take)?,
                Err(error) => Err(error),
            };
            if let Err(error) = ended {
                self.leave_out(&format!("{}: {error}", transcript.path.display()))?;
            }
            if self.reading.stopped_at_limit {
                break;
            }
        }
        self.progress.finish_and_clear();
        Ok(self.reading)
    }

    /// The inner error ends only this transcript.
    fn read_one(
        &mut self,
        transcript: &Transcript,
        mut reader: TranscriptReader<impl BufRead>,
        take: &mut dyn FnMut(&Transcript, Step),
    ) -> Result<io::Result<()>, Failure> {
        self.reading.transcripts += 1;
        take(transcript, Step::Start);
        loop {
            let bytes = match reader.advance() {
                Ok(bytes) => bytes,
                Err(error) => return Ok(Err(error)),
            };
            if bytes > 0 && !self.count_line(bytes) {
                return Ok(Ok(()));
            }
            let is_too_long =
                |call: &RecordedCall| self.trial.max_command_bytes.is_some_and(|it| call.request.text.len() > it);
            for event in reader.events() {
                match event {
                    Happening::Prompt(time) => take(transcript, Step::Prompt(time)),
                    Happening::Call(call) if is_too_long(&call) => {
                        self.reading.skip(transcript, call.line, Flaw::TooLong, self.trial)?;
                    }
                    Happening::Call(call) => take(transcript, Step::Call(&call)),
                    Happening::Skipped { line, flaw } => self.reading.skip(transcript, line, flaw, self.trial)?,
                }
            }
            if bytes == 0 {
                return Ok(Ok(()));
            }
        }
    }

    /// Says whether the line is within the limits.
    fn count_line(&mut self, bytes: usize) -> bool {
        let Reading { lines, bytes: before, .. } = self.reading;
        let (lines, after) = (lines + 1, before + bytes);
        if self.trial.max_lines.is_some_and(|most| lines > most)
            || self.trial.max_bytes.is_some_and(|most| after > most)
        {
            self.reading.stopped_at_limit = true;
            return false;
        }
        (self.reading.lines, self.reading.bytes) = (lines, after);
        if after / BYTES_BETWEEN_UPDATES > before / BYTES_BETWEEN_UPDATES {
            self.progress.set_position(after as u64);
        }
        true
    }

    fn leave_out(&mut self, why: &str) -> Done {
        if self.trial.strict {
            return Err(Failure::new(ErrorCode::Io, format_args!("cannot read {}", hidden(why))));
        }
        self.reading.unreadable.push(hidden(why));
        Ok(())
    }
}

impl Reading {
    fn skip(&mut self, transcript: &Transcript, line: usize, reason: Flaw, trial: &Trial) -> Done {
        let name = || hidden(&transcript.path.to_string_lossy());
        if trial.strict {
            return Err(Failure::new(ErrorCode::BadInput, format_args!("{}:{line}: {}", name(), reason.description())));
        }
        *self.skipped_lines.entry(reason).or_default() += 1;
        if self.first_skipped.len() < MOST_NAMED {
            self.first_skipped.push(Skipped { transcript: name(), line, reason });
        }
        Ok(())
    }
}

fn readable(path: &Path) -> Result<&Path, Failure> {
    let found = path.metadata().map_err(|error| Failure::io(format_args!("cannot read {}", path.display()), &error));
    found.map(|_| path)
}
