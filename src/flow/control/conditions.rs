//! `test`, `[` and `[[`, as far as known values decide them. `None` is an outcome that is not known.

use crate::flow::state::choices::{Choices, Few, combinations};
use crate::flow::state::files::FileEntry;
use crate::flow::state::{Ends, State};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Word, mark, path};
use crate::packs::places;
use crate::syntax::tree;

const FILE_TESTS: [&str; 10] = ["-e", "-d", "-f", "-s", "-r", "-w", "-x", "-L", "-h", "-b"];
const NUMERIC_TESTS: [&str; 6] = ["-eq", "-ne", "-lt", "-le", "-gt", "-ge"];

impl Flow<'_> {
    /// `[[ … ]]`
    pub(crate) fn test(&mut self, words: &[tree::Word], mut state: State, scope: &Scope) -> Step<Ends> {
        let mut operands = Vec::new();
        for (index, word) in words.iter().enumerate() {
            let after_comparison = index > 0 && matches!(words[index - 1].bare(), Some("=" | "==" | "!="));
            operands.push(Few::from(if after_comparison {
                self.expand_pattern(word, &mut state, scope)?
            } else {
                self.expand_whole(word, &mut state, scope)?
            }));
        }
        let readings = combinations(&mut operands);
        let mut ends = match readings.as_slice() {
            [only] => tested(only, state),
            several => Ends::decided(state, agreed(several.iter().map(|words| outcome(words)))),
        };
        readings.iter().for_each(|words| self.narrow_by_test(words, &mut ends));
        Ok(ends)
    }
}

/// How a test may end. Where it has found a file missing, writing that file loses nothing.
pub(crate) fn tested(words: &[Word], state: State) -> Ends {
    let mut ends = Ends::decided(state, outcome(words));
    let (when_missing, words) = match words {
        [not, rest @ ..] if not.text() == "!" => (&mut ends.ok, rest),
        _ => (&mut ends.failed, words),
    };
    if let (Some(state), [operator, file]) = (when_missing, words)
        && matches!(operator.text(), "-e" | "-f" | "-s")
        && file.known().is_some()
    {
        state.remember(file, Choices::one(FileEntry::Gone));
    }
    ends
}

fn outcome(words: &[Word]) -> Option<bool> {
    any_of(&words.iter().map(Word::text).collect::<Vec<_>>())
}

/// The outcome for texts, each with whether an empty value has changed it. A file is not found where an
/// empty value has put it, unless that is a place that every machine has.
pub(crate) fn outcome_when_emptied(words: &[(String, bool)]) -> Option<bool> {
    let mut texts: Vec<&str> = words.iter().map(|(text, _)| text.as_str()).collect();
    let is_numeric = |at: usize| words.get(at).is_some_and(|(text, _)| NUMERIC_TESTS.contains(&text.as_str()));
    for (at, (text, _)) in words.iter().enumerate().filter(|(_, (_, changed))| *changed) {
        let before = at.checked_sub(1).map(|before| texts[before]);
        if before.is_some_and(|operator| FILE_TESTS.contains(&operator))
            && (text.is_empty() || !places::is_vital(&path::normalize(text)))
        {
            (texts[at - 1], texts[at]) = ("-n", "");
        } else if text.is_empty() && is_numeric(at + 1) {
            texts[at] = "0";
        }
    }
    any_of(&texts)
}

/// The outcome that all of these share.
pub(crate) fn agreed(mut outcomes: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let first = outcomes.next()?;
    first.filter(|_| outcomes.all(|other| other == first))
}

pub(crate) fn fits(pattern: &str, subject: &str) -> Option<bool> {
    if !pattern.is_empty() && pattern.chars().all(|character| character == mark::ANY) {
        return Some(true);
    }
    let known = mark::is_known(subject)
        && pattern.chars().all(|character| !mark::is_mark(character) || mark::is_wildcard(character));
    known.then(|| mark::fits(pattern, subject))
}

/// In `[[ … ]]` each character of `&&` and `||` is a word, which leaves an empty term between the two.
fn any_of(words: &[&str]) -> Option<bool> {
    if words.contains(&"(") || words.contains(&"=~") {
        return None;
    }
    let all_of = |words: &[&str]| fold(terms(words, ["&", "-a"]).map(comparison), false);
    fold(terms(words, ["|", "-o"]).map(all_of), true)
}

fn terms<'a>(words: &'a [&'a str], operators: [&'a str; 2]) -> impl Iterator<Item = &'a [&'a str]> {
    // In a test of three words, `-a` and `-o` are values to compare.
    let splits = words.len() > 3;
    words.split(move |word| splits && operators.contains(word)).filter(move |term| !splits || !term.is_empty())
}

/// `decisive` is the outcome of one term that settles the whole.
fn fold(outcomes: impl Iterator<Item = Option<bool>>, decisive: bool) -> Option<bool> {
    let mut whole = Some(!decisive);
    for outcome in outcomes {
        if outcome == Some(decisive) {
            return outcome;
        }
        whole = whole.and(outcome);
    }
    whole
}

fn comparison(words: &[&str]) -> Option<bool> {
    // An unknown may come from an unset variable, so only text beside it proves a word non-empty.
    let is_empty = |text: &str| {
        if text.contains(|character| !mark::is_mark(character)) { Some(false) } else { text.is_empty().then_some(true) }
    };
    match *words {
        [] => Some(false),
        [text] | ["-n", text] => is_empty(text).map(|empty| !empty),
        ["-z", text] | ["!", text] => is_empty(text),
        [left, "=" | "==", right] => fits(right, left),
        [left, "!=", right] => fits(right, left).map(|same| !same),
        ["!", first, ref rest @ ..] if first != "!" => comparison(&[&[first], rest].concat()).map(|holds| !holds),
        [left, operator, right] => {
            let order = left.parse::<i64>().ok()?.cmp(&right.parse().ok()?);
            match operator {
                "-eq" => Some(order.is_eq()),
                "-ne" => Some(order.is_ne()),
                "-lt" => Some(order.is_lt()),
                "-le" => Some(order.is_le()),
                "-gt" => Some(order.is_gt()),
                "-ge" => Some(order.is_ge()),
                _ => None,
            }
        }
        _ => None,
    }
}
