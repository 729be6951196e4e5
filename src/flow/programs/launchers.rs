//! A program that dcg does not know may be a launcher, so a command among its words is judged too.

use std::rc::Rc;

use super::Run;
use crate::argv::{Program, Reading};
use crate::flow::commands::{Launch, Lookup};
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Language, Role, Span, Word, mark, path};
use crate::packs::names::{MentionsList, ProgramsList};
use crate::packs::pattern;
use crate::packs::schema::OwnReader;

/// A launcher has no more words of its own than this.
const FARTHEST_COMMAND: usize = 48;

fn is_option(word: &Word) -> bool {
    word.text().starts_with('-') && word.text() != "--"
}

impl Flow<'_> {
    /// Runs the first command among the arguments, and goes on past one that may be an option's value.
    pub(super) fn run_hidden_command(
        &mut self,
        program: &Program,
        reading: &Reading<'_>,
        run: &Run<'_>,
        state: &State,
        scope: &Scope,
    ) -> Step<()> {
        let argv = run.argv;
        if argv.len() < 2 || !may_launch(program, reading, argv[0].text()) {
            return Ok(());
        }
        if argv[1].text().ends_with(".sh") && !is_only_mentioned(&run.invocation.program, &argv[..1]) {
            self.note_script(&argv[1], false, state, scope);
        }
        let mut has_found_one = false;
        for at in 1..(argv.len() - 1).min(FARTHEST_COMMAND) {
            let (words, may_be_value) = (&argv[at..], is_option(&argv[at - 1]));
            let Some(program) = self.likely_program(words, scope) else { continue };
            if is_only_mentioned(&run.invocation.program, &argv[..at]) {
                break;
            }
            // The `rm` of `git rm` is git's.
            if (has_found_one && ProgramsList::Verbs.holds(&program.name))
                || (may_be_value && self.is_language_of_file(&program, &words[1], scope))
            {
                continue;
            }
            self.run_guess(words.to_vec(), run.span, state, &scope.wrapped_by(&run.invocation.program, Role::Guessed))?;
            if !may_be_value || MentionsList::TextOnly.holds(&program.name) {
                break;
            }
            has_found_one = true;
        }
        Ok(())
    }

    /// A guess leaves no trace in the state.
    pub(crate) fn run_guess(&mut self, words: Vec<Word>, outer: Span, state: &State, scope: &Scope) -> Step<()> {
        let guess = Launch { lookup: Lookup::Guess, ..Launch::wrapped(words, outer) };
        self.deeper(|flow| flow.launch(guess, state.clone().printing_to(None), scope)).map(drop)
    }

    /// The known program that the words start with, unless its name is more likely a plain word.
    pub(super) fn likely_program(&mut self, words: &[Word], scope: &Scope) -> Option<Rc<Program>> {
        let text = words.first()?.text();
        let is_in_bin = path::parent(text).is_none_or(|folder| folder == "." || folder.ends_with("bin"));
        let is_a_name = text.bytes().any(|byte| byte.is_ascii_alphabetic()) && !text.starts_with('-');
        if !is_a_name || text.contains([' ', '=', '\n']) || !is_in_bin || !mark::is_known(path::name(text)) {
            return None;
        }
        let program = self.library.program(text, scope.route.language);
        let is_known = program.is_known() || self.limits.custom_programs.contains(&program.name);
        let is_plain_word = || {
            ProgramsList::PlainWords.holds(text)
                || (ProgramsList::Verbs.holds(text) && !words.get(1).is_some_and(is_option))
        };
        (is_known && !is_plain_word()).then_some(program)
    }

    /// `shellcheck -s bash a.sh` runs nothing, though `manage.py` after `python` is a program.
    fn is_language_of_file(&mut self, program: &Program, next: &Word, scope: &Scope) -> bool {
        let mut behaviours = program.grammar.does.iter();
        behaviours.any(|behaviour| !behaviour.file.is_empty() || behaviour.reader == Some(OwnReader::Shell))
            && !is_option(next)
            && !self.library.program(next.text(), scope.route.language).is_known()
    }

    /// The program that a variable most likely names, going by its own name, as in `$SHELL -c` or `$KUBECTL delete`.
    pub(crate) fn program_of_variable(&mut self, argv: &[Word], scope: &Scope) -> Option<Word> {
        let typed = self.trace.text(argv[0].span).trim_matches(['"', '$', '{', '}']).to_ascii_lowercase();
        let mut parts = typed.split('_').filter(|part| !ProgramsList::VariableAffixes.holds(part));
        let name = parts.next().filter(|_| parts.next().is_none()).unwrap_or_default();
        if !name.is_empty() && name.chars().all(char::is_alphanumeric) && !ProgramsList::PlainWords.holds(name) {
            let program = self.library.program(name, scope.route.language);
            if program.is_known() {
                return Some(argv[0].with_text(name));
            }
        }
        let is_script = match argv {
            [_, option, code, ..] => {
                pattern::matches("-c|-lc|-ic|-ec|-lic|-ilc", option.text()) && code.text().contains(char::is_whitespace)
            }
            _ => false,
        };
        let shell = if scope.route.language.is_posix() { scope.route.language } else { Language::Bash };
        (is_script || name == "shell").then(|| argv[0].with_text(shell.name()))
    }
}

/// A program with a grammar may launch through a subcommand that the grammar lacks, such as `dev:exec`.
fn may_launch(program: &Program, reading: &Reading<'_>, command_word: &str) -> bool {
    if !program.has_grammar() {
        return !command_word.contains('=') && !path::name(command_word).starts_with(['.', '[']);
    }
    let launches = |word: &Word| ProgramsList::LaunchingSubcommands.holds(word.text());
    program.grammar.described.is_none() && reading.invocation.operands.iter().take(2).any(launches)
}

/// Whether a command after these words is text to the program.
fn is_only_mentioned(program: &str, before: &[Word]) -> bool {
    ProgramsList::NotLaunchers.holds(program)
        || MentionsList::TextOnly.holds(program)
        || before.windows(2).any(|pair| !is_option(&pair[0]) && ProgramsList::Topics.holds(pair[1].text()))
}
