//! The transcripts that agent hosts leave behind, read as prompts and tool calls. One file a host.

mod claude;
mod codex;
mod conversation;
mod files;
mod gemini;
mod pi;

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use jiff::Timestamp;

pub use conversation::Happening;
pub(crate) use conversation::{Flaw, RecordedCall};
pub(crate) use files::{Transcript, below, on_this_machine};

use crate::hosts::Object;
use conversation::Conversation;

/// A longer line is skipped, so that memory stays small. Hosts cut a tool's output far shorter.
pub(crate) const LONGEST_LINE: usize = 16 << 20;

/// How one host writes its transcripts.
pub struct TranscriptFormat {
    /// The host's name in `dcg install` and for `--agent`.
    pub id: &'static str,
    /// The name of its profile.
    pub agent: &'static str,
    /// Where they lie in the host's own folder.
    folders: &'static [&'static str],
    recognises: fn(&Object) -> bool,
    read: fn(&Object, &mut Conversation) -> Result<(), Flaw>,
}

pub(crate) const FORMATS: [&TranscriptFormat; 4] = [&codex::FORMAT, &gemini::FORMAT, &pi::FORMAT, &claude::FORMAT];

/// Reads one transcript, a line at a time.
pub struct TranscriptReader<R> {
    input: R,
    /// `None` until a line gives it away.
    format: Option<&'static TranscriptFormat>,
    line_end: u8,
    line: Vec<u8>,
    conversation: Conversation,
}

impl<R: BufRead> TranscriptReader<R> {
    /// `cwd` and `time` hold until a line states its own.
    pub fn new(input: R, format: Option<&'static TranscriptFormat>, cwd: String, time: Timestamp) -> Self {
        Self { input, format, line_end: b'\n', line: Vec::new(), conversation: Conversation::new(cwd, time) }
    }

    /// For a file that is one JSON document, which holds no NUL.
    fn whole(self) -> Self {
        Self { line_end: 0, ..self }
    }

    /// Reads one more line, and says how many bytes it had: 0 at the end.
    pub fn advance(&mut self) -> io::Result<usize> {
        self.line.clear();
        let bytes = self.input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(self.line_end, &mut self.line)?;
        if bytes == 0 {
            self.conversation.stop_waiting();
            return Ok(0);
        }
        self.conversation.line += 1;
        if bytes > LONGEST_LINE && self.line.last() != Some(&self.line_end) {
            self.conversation.skip(Flaw::TooLong);
            return Ok(bytes + self.input.skip_until(self.line_end)?);
        }
        if let Err(flaw) = self.read_line() {
            self.conversation.skip(flaw);
        }
        Ok(bytes)
    }

    /// What the lines so far have shown, since this was last asked.
    pub fn events(&mut self) -> impl Iterator<Item = Happening> {
        self.conversation.events.drain(..)
    }

    fn read_line(&mut self) -> Result<(), Flaw> {
        // The strict check is several times as fast as the lossy one.
        let text = str::from_utf8(&self.line).map_or_else(|_| String::from_utf8_lossy(&self.line), Cow::Borrowed);
        let text = text.trim_start_matches('\u{FEFF}').trim();
        if text.is_empty() {
            return Ok(());
        }
        let (fields, parsed) = Object::read(text);
        parsed.map_err(|_| Flaw::Torn)?;
        self.format = self.format.or_else(|| FORMATS.into_iter().find(|format| (format.recognises)(&fields)));
        let format = self.format.ok_or(Flaw::Unknown)?;
        self.conversation.agent = format.agent;
        (format.read)(&fields, &mut self.conversation)
    }
}

/// Passes over a kind of line that is known to hold neither a prompt nor a call.
fn pass_over(kind: &str, known: &str) -> Result<(), Flaw> {
    known.split(' ').any(|known| known == kind).then_some(()).ok_or(Flaw::Unknown)
}
