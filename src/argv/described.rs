//! Whether a grammar vouches that its behaviours are all that an invocation does to local files.

use super::{Reading, words_match};
use crate::model::mark;
use crate::packs::schema::{Described, Grammar, Matcher};

pub(crate) fn is_described(reading: &Reading<'_>) -> bool {
    let invocation = &reading.invocation;
    let fits = |matcher: &Matcher| words_match(matcher, invocation);
    // One unknown word or glob may be several operands.
    let is_counted = invocation.operands.iter().all(|operand| mark::is_known(operand.text()));
    let surely_fits = |matcher: &Matcher| fits(matcher) && (is_counted || matcher.max_operands.is_none());
    let covers = |grammar: &Grammar| {
        let is_deepest = std::ptr::eq(grammar, reading.grammar());
        let mut conditions = grammar.only_if.iter().filter(|matcher| is_deepest || !matcher.subcommand.is_empty());
        (is_deepest && grammar.only_if.is_empty()) || conditions.any(surely_fits)
    };
    let marked = reading.grammars.iter().rfind(|grammar| grammar.described.is_some() && covers(grammar));
    let Some(marked) = marked else { return false };
    let only_listed = marked.described == Some(Described::ListedOptions);
    let mut exceptions = reading.grammars.iter().flat_map(|grammar| grammar.unless.iter()).peekable();
    let options_matter = only_listed || !marked.only_if.is_empty() || exceptions.peek().is_some();
    // BSD's programs take a `--help` after an operand as one more operand.
    let help_may_be_operand = reading.is_inert() && !invocation.operands.is_empty();
    let may_have_other_options = reading.may_hide_option || help_may_be_operand;
    let is_in_doubt = options_matter && may_have_other_options;
    let has_unlisted_option = only_listed && reading.has_undeclared_option;
    !is_in_doubt && !has_unlisted_option && !exceptions.any(fits)
}
