//! Whether a part of a segment is text that nothing runs.

use super::nesting::{children, overlap};
use crate::argv::Library;
use crate::model::{Language, Trace, Word};
use crate::packs::names::MentionsList;
use crate::packs::schema::Tool;
use crate::packs::tools;

#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// An index into the segment's words.
    Argument(usize),
    QuotedAssignments,
    Input,
}

/// A pack whose `keywords` name a program knows better than dcg what that program does with its text.
pub(crate) fn is_mention(trace: &Trace, index: usize, part: Part, keywords: &[String]) -> bool {
    let segment = &trace.segments[index];
    let Some(command_word) = segment.argv.first() else { return false };
    if let Some(call) = tools::invocation(&segment.argv) {
        // What a tool runs is judged as a segment of its own, but a database runs every statement.
        let sends_statements = |tool: Tool| tool.does.iter().any(|does| does.language == Some(Language::Sql));
        return !tools::describe(&call).is_some_and(sends_statements);
    }
    let program = Library::default().program(command_word.text(), segment.route.language);
    let name = program.name.to_lowercase();
    let is_in = |list: MentionsList, name: &str| list.entries().contains(&name);
    let is_named = keywords.iter().any(|keyword| name.contains(keyword.as_str()));
    let takes_prose = is_in(MentionsList::ProsePrograms, &name)
        || is_in(MentionsList::Searchers, &name)
        || !segment.route.language.is_shell();
    // It runs every statement, not only those that dcg has a rule for.
    let is_database_client = program.grammar.does.iter().any(|behaviour| behaviour.engine.is_some());
    let position = match part {
        Part::QuotedAssignments => return true,
        _ if is_database_client => return false,
        _ if is_in(MentionsList::TextOnly, &name) => return true,
        Part::Input => return !is_named || takes_prose || children(trace, index).next().is_some(),
        Part::Argument(position) => position,
    };
    let (word, before) = (&segment.argv[position], &segment.argv[1..position]);
    let is_option = |word: &Word| word.text().starts_with('-');
    // What a wrapper runs is judged as a segment of its own.
    if children(trace, index).any(|child| overlap(child.span, word.span) && !child.span.contains(command_word.span))
        || (is_in(MentionsList::Searchers, &name) && !is_option(word) && before.iter().all(is_option))
    {
        return true;
    }
    let option = if is_option(word) { word } else { &segment.argv[position - 1] };
    let is_prose =
        takes_prose || is_in(MentionsList::ProseOptions, option.text().split('=').next().unwrap_or_default());
    // A grammar says which of its program's arguments run. Without one, any may.
    let has_grammar = !program.grammar.checked.is_empty();
    word.text().contains(char::is_whitespace) && (is_prose || (has_grammar && !is_named))
}
