//! Which commands of the followed scripts have been read. Reading one for the first time costs no budget,
//! so a script's length alone never ends an analysis.

use std::collections::BTreeMap;

use crate::flow::Flow;
use crate::model::{Language, Span};

/// What a command earns when it is first read, and what each of its words adds. Any word may be a path.
const STEPS_PER_COMMAND: usize = 16;
const STEPS_PER_WORD: usize = 32;

#[derive(Default)]
pub(crate) struct Coverage {
    /// The steps that have cost nothing so far.
    pub free_steps: usize,
    /// What is left of the last command's earnings.
    credit: usize,
    /// By index in the trace's sources: the first source that holds the same file.
    firsts: BTreeMap<usize, usize>,
    scripts: BTreeMap<usize, Covered>,
}

struct Covered {
    language: Language,
    /// For each byte, whether a command that starts there has been read.
    read: Vec<bool>,
}

impl Coverage {
    pub(crate) fn note_command(&mut self, command: Span, words: usize) {
        let script = self.firsts.get(&command.source).and_then(|first| self.scripts.get_mut(first));
        if let Some(read) = script.and_then(|script| script.read.get_mut(command.start)).filter(|read| !**read) {
            *read = true;
            self.credit = self.credit.max(STEPS_PER_COMMAND + STEPS_PER_WORD * words);
        }
    }

    pub(crate) fn pay(&mut self, steps: usize) {
        let free = steps.min(self.credit);
        (self.credit, self.free_steps) = (self.credit - free, self.free_steps + free);
    }

    pub(crate) fn has_read(&self, command: Span) -> bool {
        self.script(command.source).is_some_and(|script| script.read.get(command.start) == Some(&true))
    }

    /// The shell language in which a source was followed, if it was.
    pub(crate) fn language(&self, source: usize) -> Option<Language> {
        self.script(source).map(|script| script.language)
    }

    fn script(&self, source: usize) -> Option<&Covered> {
        self.scripts.get(self.firsts.get(&source)?)
    }
}

impl Flow<'_> {
    /// Starts to keep track of a source that is followed as a shell script.
    pub(crate) fn cover(&mut self, source: usize, language: Language) {
        let sources = &self.trace.sources;
        let is_same = |first: &usize| sources[*first].path == sources[source].path;
        let first = self.coverage.scripts.keys().copied().find(is_same).unwrap_or(source);
        self.coverage.firsts.insert(source, first);
        self.coverage
            .scripts
            .entry(first)
            .or_insert_with(|| Covered { language, read: vec![false; sources[source].text.len()] });
    }
}
