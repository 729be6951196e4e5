//! What may follow a prefix. One that names a target clears no further one.

use super::Circumstances;
use crate::model::{Effect, Finding, Invocation, Statement, Trace, Word, mark};
use crate::packs::names::TargetsList;
use crate::packs::pattern;

/// `rm -rf build` is a prefix of `rm -rf build/x`, but not of `rm -rf build-notes` or `rm -rf build/../src`.
pub(crate) fn has_prefix(line: &str, prefix: &str) -> bool {
    line.strip_prefix(prefix).is_some_and(|rest| {
        let rest_of_word = rest.split(char::is_whitespace).next().unwrap_or_default();
        let ends_at_boundary = rest_of_word.is_empty()
            || rest_of_word.starts_with(['/', '='])
            || prefix.ends_with(|last: char| last.is_ascii_punctuation() && last != '.');
        ends_at_boundary && !rest_of_word.split('/').any(|component| component == "..")
    })
}

/// The words of an entry's text, also those within its quotes, which need not be closed.
pub(crate) fn words_of(text: &str) -> Vec<String> {
    let bare = text.split_whitespace().map(|word| word.replace(['"', '\''], ""));
    bare.chain(shlex::split(text).unwrap_or_default()).filter(|word| !word.is_empty()).collect()
}

pub(crate) fn has_further_target(prefix: &str, finding: &Finding, circumstances: &Circumstances) -> bool {
    let arguments = prefix.split_once(char::is_whitespace).unwrap_or_default().1;
    let (trace, words) = (circumstances.trace, words_of(arguments));
    let is_named = |target: &Word| words.iter().any(|word| names(word, target, trace));
    let goes_further =
        |targets: &[&Word]| targets.iter().any(|it| is_named(it)) && !targets.iter().all(|it| is_named(it));
    let names_a_path = trace.actions.iter().filter_map(|action| action.effect.changed_path()).any(is_named);
    finding.actions.iter().any(|&index| match &trace.actions[index].effect {
        Effect::Run(invocation) => {
            // `-target=a -target=b`, and `--context dev --context prod`.
            let values = |name: &str| invocation.values(name).collect::<Vec<_>>();
            goes_further(&targets(invocation, finding, circumstances))
                || invocation.options.iter().any(|option| goes_further(&values(&option.name)))
        }
        Effect::Statement(statement) => lists_more(statement, prefix),
        // What a script chooses to delete is not among the words of its call.
        effect => effect
            .changed_path()
            .is_some_and(|target| names_a_path && !is_named(target) && target.span_of(0..1).source == 0),
    })
}

/// Whether a word of the prefix is the target, or leads up to it.
fn names(word: &str, target: &Word, trace: &Trace) -> bool {
    let leads = |word: &str, text: &str| has_prefix(&text.replace(' ', "\0"), &word.replace(' ', "\0"));
    let climbs = |text: &str| text.split('/').filter(|component| *component == "..").count();
    let word = if word.starts_with('-') { word.split_once('=').map_or("", |(_, value)| value) } else { word };
    let is_as_typed = || {
        let typed = trace.text(target.span).replace(['"', '\''], "");
        leads(word, &typed) && climbs(target.text()) <= climbs(word)
    };
    !word.is_empty() && (leads(word, &mark::display(target.text())) || is_as_typed())
}

/// The operands after the words that say what is done.
fn targets<'a>(invocation: &'a Invocation, finding: &Finding, circumstances: &Circumstances) -> Vec<&'a Word> {
    let rule = circumstances.packs.rule(&finding.rule.pack, &finding.rule.name);
    let matchers = || rule.iter().flat_map(|rule| rule.matchers.iter());
    let words: Vec<&str> = [invocation.program.as_str()].into_iter().chain(invocation.positionals()).collect();
    let by_rule =
        matchers().flat_map(|it| it.subcommand.iter()).filter_map(|it| pattern::leading_words(it, &words[1..]));
    let listed =
        TargetsList::Leading.entries().into_iter().filter_map(|it| Some(pattern::leading_words(it, &words)? - 1));
    let leading = by_rule.chain(listed).max().unwrap_or(0).saturating_sub(invocation.subcommands.len());
    let is_verb = |operand: &&Word| {
        let mut verbs = matchers().flat_map(|it| it.operand.iter()).flat_map(|it| it.split('|'));
        verbs.any(|verb| verb.eq_ignore_ascii_case(operand.text()))
    };
    // Where paths are at stake, a word before `--` is the revision that they are taken from.
    let first =
        invocation.separator.filter(|_| finding.changes.iter().any(|it| it.place().is_some())).unwrap_or(leading);
    invocation.operands.iter().skip(first).filter(|operand| !is_verb(operand)).collect()
}

/// `DROP TABLE tmp_` does not clear `DROP TABLE tmp_a, users`.
fn lists_more(statement: &Statement, prefix: &str) -> bool {
    let text = statement.text.text().trim();
    let reaches_into = text.split_whitespace().next().is_some_and(|keyword| prefix.contains(keyword));
    reaches_into && text.rfind(',').is_some_and(|comma| !prefix.contains(&text[..=comma]))
}
