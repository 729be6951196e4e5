//! Secrets that a command reads on its standard input, or writes to a file.

use super::arguments::mentions_secret;
use super::names::{Naming, assigned, is_listed, is_secret_file, naming};
use super::search::Search;
use super::words::LooseCommand;
use crate::model::{Word, mark};
use crate::packs::names::RedactionList;

impl LooseCommand {
    /// The texts that it prints as they are.
    pub(crate) fn printed(&self) -> impl Iterator<Item = &Word> {
        let printer = self.words.iter().take(3).position(|word| is_listed(RedactionList::Printers, word.text()));
        let arguments = printer.map_or(&[][..], |at| &self.words[at + 1..]);
        arguments.iter().filter(|word| !is_listed(RedactionList::PrinterOptions, word.text())).chain(&self.inputs)
    }

    pub(crate) fn has(&self, list: RedactionList) -> bool {
        self.words.iter().any(|word| is_listed(list, word.text()))
    }

    /// The arguments of a program such as `tee`, which name the file that it writes.
    fn file_arguments(&self) -> &[Word] {
        let writer = self.words.iter().take(2).position(|word| is_listed(RedactionList::Writers, word.text()));
        writer.map_or(&[], |at| &self.words[at + 1..])
    }
}

impl Search {
    /// Hides what flows into the last command of the pipeline, if that is a secret.
    pub(crate) fn input(&mut self, pipeline: &[LooseCommand], takes_secret: bool) {
        let Some((command, upstream)) = pipeline.split_last() else { return };
        let has_code = command.words.iter().any(|word| word.text().starts_with(mark::UNKNOWN));
        let is_fed = has_code || !upstream.is_empty() || !command.inputs.is_empty() || !command.outputs.is_empty();
        if !is_fed && !command.words.first().is_some_and(|program| is_listed(RedactionList::Cmdlets, program.text())) {
            return;
        }
        let writes_secret = command.outputs.iter().chain(command.file_arguments()).any(|it| is_secret_file(it.text()));
        let mut texts: Vec<&Word> = upstream.iter().flat_map(LooseCommand::printed).collect();
        texts.extend(command.words.iter().filter(|word| word.text().chars().eq([mark::UNKNOWN])));
        if writes_secret {
            texts.extend(command.printed())
        } else {
            texts.extend(&command.inputs)
        }
        if (writes_secret || takes_secret) && command.has(RedactionList::Cmdlets) {
            // PowerShell pipes a string as it stands, and takes a file's content as an argument.
            texts.extend(upstream.iter().filter(|it| it.words.len() == 1).flat_map(|it| &it.words));
            let is_content = |word: &&Word| !word.text().starts_with('-') && !is_secret_file(word.text());
            texts.extend(command.file_arguments().iter().filter(is_content));
        }
        if texts.is_empty() {
            return;
        }
        let says_so =
            |word: &Word| is_listed(RedactionList::StdinOptions, word.text()) && naming(word.text()) != Naming::Nothing;
        let sure_lines = match takes_secret || writes_secret || command.words.iter().any(says_so) {
            // After the password, a shell reads commands.
            true if command.has(RedactionList::Shells) => 1,
            true => usize::MAX,
            false if mentions_secret(&command.words) => 0,
            false => return,
        };
        for text in texts {
            let lines = text.text().lines().map(str::trim).enumerate();
            let secret = lines.filter(|(number, line)| *number < sure_lines || is_lone_value(line));
            secret.for_each(|(_, line)| self.hide(&text.sub(line)));
        }
    }
}

/// Whether a line is neither a statement nor a setting.
fn is_lone_value(line: &str) -> bool {
    !line.contains(' ') && assigned(line).is_none_or(|name| line[name.len()..].trim_matches('=').is_empty())
}
