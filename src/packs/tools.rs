//! A call to an MCP tool, or to a host's own, reads as a command: `mcp__SERVER__TOOL --key=value`.
//! So rules, allowlists, history and `explain` need no second notation.

use super::schema::Tool;
use super::{builtin, pattern};
use crate::model::{Invocation, Opt, Word};

pub(crate) const MCP_PREFIX: &str = "mcp__";
/// For a tool of the host or of one of its extensions.
pub(crate) const OWN_PREFIX: &str = "tool__";

/// What rules call every tool. Its subcommand is the tool's name, and its operand the server's.
pub(crate) const PROGRAM: &str = "mcp-tool";
/// What they also call one that no entry describes. Its operands are the [`words`].
pub(crate) const UNKNOWN_PROGRAM: &str = "unknown-mcp-tool";

/// The keys under which a tool that does many things takes the verb.
const VERB_KEYS: [&str; 4] = ["action", "operation", "op", "method"];
/// Twice what MCP allows a name.
const LONGEST_NAME: usize = 256;

/// `None` unless the command word names a tool.
pub(crate) fn invocation(argv: &[Word]) -> Option<Invocation> {
    let (command_word, arguments) = argv.split_first()?;
    let full = [MCP_PREFIX, OWN_PREFIX].into_iter().find_map(|prefix| command_word.text().strip_prefix(prefix))?;
    let (server, name) = full.split_once("__").map_or((None, full), |(server, name)| (Some(server), name));
    let option = |word: &Word| {
        let (spelling, value) = word.text().split_once('=')?;
        Some(Opt { name: snake_case(spelling).into(), spelling: spelling.into(), value: Some(word.sub(value)) })
    };
    Some(Invocation {
        program: PROGRAM.to_owned(),
        subcommands: vec![snake_case(name)],
        operands: server.map(|server| command_word.sub(server)).into_iter().collect(),
        options: arguments.iter().filter_map(option).collect(),
        span: command_word.span,
        ..Invocation::default()
    })
}

/// The first entry of `grammars/tools/` that fits. The server's name plays no part, but some hosts
/// put it before the tool's with nothing to tell the two apart.
pub(crate) fn describe(call: &Invocation) -> Option<Tool> {
    let name = call.subcommands.first()?;
    let endings = || [&**name].into_iter().chain(name.match_indices('_').map(|(at, _)| &name[at + 1..]));
    let words = words(call);
    let has_word = |wanted: &String| wanted.split('|').any(|wanted| words.iter().any(|word| word == wanted));
    let has_key = |wanted: &String| call.options.iter().any(|option| pattern::matches(wanted, &option.name));
    let keys = call.options.iter().map(|option| option.name.as_str());
    builtin::tools_under(words.iter().map(String::as_str).chain(keys)).find(|tool| {
        tool.keys.iter().all(has_key)
            && (tool.goes_by_keys()
                || endings().any(|ending| pattern::matches_any(&tool.names, ending))
                || tool.words.iter().any(has_word))
            && !tool.without_keys.iter().any(has_key)
            && !tool.without_words.iter().any(has_word)
            && tool.several.as_ref().is_none_or(|key| call.values(key).nth(1).is_some())
    })
}

/// The words of the tool's name, and of an argument that says what to do.
pub(crate) fn words(call: &Invocation) -> Vec<String> {
    let verbs = VERB_KEYS.iter().filter_map(|key| call.value(key)).map(Word::text);
    let verbs = verbs.filter(|verb| !verb.contains(char::is_whitespace)).map(snake_case);
    let phrases: Vec<String> = call.subcommands.iter().cloned().chain(verbs).collect();
    phrases.iter().flat_map(|phrase| phrase.split('_')).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// `dropDatabase`, `drop-database` and `DROP_DATABASE` are all `drop_database`.
pub(crate) fn snake_case(name: &str) -> String {
    let mut snake = String::with_capacity(name.len().min(LONGEST_NAME) + 4);
    let mut previous = '_';
    for (at, letter) in name.char_indices().take(LONGEST_NAME) {
        let starts_word = || {
            let ends_acronym = name[at..].chars().nth(1).is_some_and(char::is_lowercase);
            letter.is_uppercase() && (!previous.is_uppercase() || ends_acronym)
        };
        if letter.is_alphanumeric() {
            if !snake.is_empty() && (!previous.is_alphanumeric() || starts_word()) {
                snake.push('_');
            }
            snake.extend(letter.to_lowercase());
        }
        previous = letter;
    }
    snake
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_name_gives_the_same_words() {
        for name in ["runSQLQuery", "run-sql-query", "RUN_SQL_QUERY", "--Run.Sql__query", "RunSqlQuery"] {
            assert_eq!(snake_case(name), "run_sql_query");
        }
    }

    #[test]
    fn every_entry_says_what_was_checked_and_is_spelled_as_calls_are() {
        for tool in builtin::tools() {
            let patterns = [&tool.names, &tool.words, &tool.without_words, &tool.keys, &tool.without_keys];
            let mut letters = patterns.iter().flat_map(|patterns| patterns.iter()).flat_map(|it| it.chars());
            assert!(letters.all(|it| it.is_ascii_lowercase() || it.is_ascii_digit() || "_|*".contains(it)), "{tool:?}");
            assert!(!tool.checked.is_empty(), "{tool:?}");
        }
    }
}
