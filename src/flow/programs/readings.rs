//! An option that a grammar does not declare may take the next word. Where that would change which
//! subcommand or program runs, both readings are judged.

use crate::argv::{self, Program, Reading};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Invocation, Word};
use crate::packs::schema::{Behaviour, Matcher, OwnReader, Select, ShelfKey};
use crate::packs::{builtin, pattern};

impl Flow<'_> {
    /// The other readings that may do something which the first does not.
    pub(super) fn telling_readings<'g>(
        &mut self,
        program: &'g Program,
        first: &Reading<'g>,
        arguments: &[Word],
        scope: &Scope,
    ) -> Step<Vec<Reading<'g>>> {
        let mut telling: Vec<Reading<'g>> = Vec::new();
        let is_custom = self.limits.custom_programs.contains(&program.name);
        if first.doubts == 0 || !(is_custom || program.is_known()) || first.is_inert() {
            return Ok(telling);
        }
        for other in argv::other_readings(program, first, arguments) {
            self.spend(arguments.len() / 8)?;
            let is_new = |earlier: &Reading<'_>| !earlier.invocation.positionals().eq(other.invocation.positionals());
            if !telling.iter().all(is_new) {
                continue;
            }
            let may_reach_a_custom_rule = is_custom && is_new(first);
            let mut only_it_starts_a_program =
                || self.starts_a_program(&other, scope) && !self.starts_a_program(first, scope);
            if other.invocation.subcommands.len() > first.invocation.subcommands.len()
                || may_reach_a_custom_rule
                || reaches_a_rule(&other.invocation, &first.invocation)
                || hands_words_on(&other, first)
                || runs_a_likelier_file(&other, first)
                || only_it_starts_a_program()
            {
                telling.push(other);
            }
        }
        Ok(telling)
    }

    fn starts_a_program(&mut self, reading: &Reading<'_>, scope: &Scope) -> bool {
        reading.behaviours().any(|behaviour| {
            let words = command_words(behaviour, &reading.invocation);
            self.likely_program(&words, scope).is_some()
        })
    }
}

fn command_words(behaviour: &Behaviour, invocation: &Invocation) -> Vec<Word> {
    match behaviour.reader {
        Some(OwnReader::Shell | OwnReader::Find | OwnReader::GitAlias) => Vec::new(),
        Some(_) => invocation.operands.clone(),
        None if behaviour.joined => argv::select(&behaviour.code, invocation, None),
        // A program that the grammar supplies says nothing about which reading is right.
        None if matches!(behaviour.runs.first(), Some(Select::Literal(_))) => invocation.operands.clone(),
        None => argv::select(&behaviour.runs, invocation, None),
    }
}

/// Whether a rule's subcommand is found only in the other reading.
fn reaches_a_rule(other: &Invocation, first: &Invocation) -> bool {
    let is_named = |matcher: &Matcher, invocation: &Invocation| {
        let words: Vec<&str> = invocation.positionals().collect();
        matcher.subcommand.iter().any(|wanted| pattern::leading_words(wanted, &words).is_some())
    };
    let Some(first_word) = other.positionals().next() else { return false };
    let Some(shelf) = builtin::shelf(ShelfKey::Program(&other.program)) else { return false };
    let mut matchers = shelf.matchers(|label| pattern::matches(label, first_word));
    matchers.any(|(.., matcher)| is_named(matcher, other) && !is_named(matcher, first))
}

/// Whether both readings hand their words to the same program, as Terragrunt does to Terraform.
fn hands_words_on(other: &Reading<'_>, first: &Reading<'_>) -> bool {
    let mut front_ends =
        first.behaviours().filter(|behaviour| matches!(behaviour.runs.first(), Some(Select::Literal(_))));
    front_ends.any(|front_end| other.behaviours().any(|behaviour| std::ptr::eq(behaviour, front_end)))
}

/// In `node --stack-size 4096 a.js`, the number is no script.
fn runs_a_likelier_file(other: &Reading<'_>, first: &Reading<'_>) -> bool {
    let runs_a_path = |reading: &Reading<'_>| {
        let mut files = reading.behaviours().flat_map(|it| argv::select(&it.file, &reading.invocation, None));
        files.next().map(|file| file.text().contains(['.', '/']))
    };
    runs_a_path(first) == Some(false) && runs_a_path(other) == Some(true)
}
