//! The conditions of a matcher that look only at an invocation's words.

use crate::model::{Invocation, Word, mark};
use crate::packs::pattern;
use crate::packs::schema::Matcher;

pub(crate) fn words_match(matcher: &Matcher, invocation: &Invocation) -> bool {
    let given = |names: &String| {
        !invocation.options.is_empty() && (names == "*" || names.split('|').any(|name| invocation.has(name)))
    };
    let fits = |patterns: &[String], text: &str| pattern::matches_any(patterns, &mark::display(text));
    let has_value =
        |name: &str, patterns: &[String]| invocation.values(name).map(Word::text).any(|value| fits(patterns, value));
    if !matcher.flags.iter().all(given) || matcher.without.iter().any(given) {
        return false;
    }
    let words: Vec<&str> = invocation.positionals().collect();
    let operands_fit = |taken: usize| {
        // Declared subcommands are never operands, even for a matcher that does not name them.
        let operands = &words[if matcher.subcommand.is_empty() { invocation.subcommands.len() } else { taken }..];
        (matcher.min_operands..=matcher.max_operands.unwrap_or(usize::MAX)).contains(&operands.len())
            && (matcher.operand.is_empty() || operands.iter().any(|operand| fits(&matcher.operand, operand)))
            && !operands.iter().any(|operand| fits(&matcher.without_operand, operand))
    };
    let leading = |pattern: &String| pattern::leading_words(pattern, &words);
    let subcommand_fits = if matcher.subcommand.is_empty() {
        operands_fit(0)
    } else {
        matcher.subcommand.iter().filter_map(leading).any(operands_fit)
    };
    subcommand_fits
        && !matcher.without_subcommand.iter().any(|pattern| leading(pattern).is_some())
        && (matcher.spelled.is_empty()
            || invocation.options.iter().any(|option| matcher.spelled.iter().any(|it| *it == option.spelling)))
        && matcher.values.iter().all(|(name, patterns)| has_value(name, patterns))
        && !matcher.without_values.iter().any(|(name, patterns)| has_value(name, patterns))
}
