//! What one statement does, told from its tokens. No full grammar is needed, so a statement that a
//! parser would reject is still classified.

use std::ops::Range;

use super::tokens::{Kind, Token};
use crate::model::mark;

const MAX_CONDITION_DEPTH: usize = 32;
/// Each verb inside a statement is read to its end, so nested ones are read again. Past this many times the
/// statement's length, each is judged by its first tokens alone.
const MAX_REREADING: usize = 4;
const MOST_ASSIGNMENTS: usize = 64;
const SHORT_STATEMENT: usize = 12;

pub(crate) struct Classified {
    /// Such as `drop-table` or `delete-without-where`; else the first two keywords.
    pub kind: String,
    pub tokens: Range<usize>,
}

pub(crate) fn classify(tokens: &[Token]) -> Vec<Classified> {
    let Some(first) = tokens.first() else { return Vec::new() };
    let analyzed = tokens.iter().take(8).any(|token| token.is("analyze analyse"));
    let only_names = first.is("grant revoke comment show") || (first.is("explain describe desc") && !analyzed);
    let mut found = Vec::new();
    if first.is("alter") {
        found.extend(alteration(tokens));
    } else if !only_names && !defines_routine(tokens) {
        let verbs =
            (0..tokens.len()).filter(|&at| tokens[at].is("drop truncate delete update") && may_start(tokens, at));
        let mut allowance = MAX_REREADING * tokens.len();
        for at in verbs {
            let rest = own_tokens(&tokens[at + 1..(at + 1 + allowance.max(SHORT_STATEMENT)).min(tokens.len())]);
            allowance = allowance.saturating_sub(rest.len());
            found.extend(destruction(tokens[at], at, rest));
        }
    }
    if found.is_empty() && first.text.starts_with(mark::UNKNOWN) {
        found.push(Classified { kind: "unknown".to_owned(), tokens: 0..tokens.len() });
    } else if found.is_empty() && first.kind == Kind::Word && !first.is("select insert with values") {
        let words = match tokens {
            [create, or, replace, object, ..] if create.is("create") && or.is("or") => vec![replace, object],
            _ => tokens.iter().take(2).filter(|token| token.kind == Kind::Word).collect(),
        };
        let kind = words.iter().map(|word| word.text.to_ascii_lowercase()).collect::<Vec<_>>().join("-");
        found.push(Classified { kind, tokens: 0..tokens.len() });
    }
    found
}

/// A function or trigger, whose body runs only later.
pub(crate) fn defines_routine(tokens: &[Token]) -> bool {
    let mut heading = tokens.iter().take(16).take_while(|token| !token.is("table view index ( as"));
    tokens.first().is_some_and(|first| first.is("create"))
        && heading.any(|token| token.is("function procedure proc trigger rule policy event task"))
}

/// Whether a statement may begin here: inside a `WITH`, a block, or a script without semicolons.
fn may_start(tokens: &[Token], at: usize) -> bool {
    let Some(before) = at.checked_sub(1).map(|before| tokens[before]) else { return true };
    before.is("( ) ; begin then else loop do analyze analyse verbose")
        || before.kind == Kind::Delimiter
        || before.text.ends_with(mark::is_mark)
        || (tokens[at].starts_line && !before.is(", select on for key and or where set"))
}

fn destruction(verb: Token, at: usize, rest: &[Token]) -> Option<Classified> {
    let next = rest.first()?;
    let kind = match verb.text.to_ascii_lowercase().as_str() {
        "drop" if next.kind == Kind::Word => format!("drop-{}", next.text.to_ascii_lowercase()),
        "truncate" if next.kind != Kind::Punctuation && !next.is("from") => "truncate-table".to_owned(),
        "delete" if (next.is("from") || (at == 0 && names_only_a_table(rest))) && takes_every_row(rest) => {
            "delete-without-where".to_owned()
        }
        "update" if !next.is("set") && top_level(rest).any(|(_, token)| token.is("set")) && takes_every_row(rest) => {
            "update-without-where".to_owned()
        }
        _ => return None,
    };
    Some(Classified { kind, tokens: at..at + 1 + rest.len() })
}

/// BigQuery and SQL Server let `DELETE` go without `FROM`.
fn names_only_a_table(tokens: &[Token]) -> bool {
    let target = tokens.iter().take_while(|token| !token.is("where from"));
    let (dots, parts): (Vec<&Token>, Vec<&Token>) = target.partition(|token| token.is(". -"));
    parts.len() == dots.len() + 1
}

fn alteration(tokens: &[Token]) -> Option<Classified> {
    const KEEPS_DATA: &str = "constraint index key primary foreign check default not expression identity projection \
                              row tag masking clustering search policy";
    tokens.get(1).filter(|object| object.is("table"))?;
    let kind = top_level(tokens).skip(3).find_map(|(at, token)| {
        let next = tokens.get(at + 1)?;
        match token.text.to_ascii_lowercase().as_str() {
            "drop" | "truncate" if next.is("partition part") => Some("drop-partition"),
            "drop" if token.is("drop") && !next.is(KEEPS_DATA) => Some("drop-column"),
            "delete" if next.is("where") && takes_every_row(&tokens[at..]) => Some("delete-without-where"),
            _ => None,
        }
    })?;
    Some(Classified { kind: kind.to_owned(), tokens: 0..tokens.len() })
}

/// The tokens up to the end of the statement, or of the parentheses around it.
fn own_tokens<'a, 't>(tokens: &'a [Token<'t>]) -> &'a [Token<'t>] {
    let next_statement = |token: &Token| token.starts_line && token.is("select insert delete update drop create alter");
    let end =
        top_level(tokens).find(|(_, token)| token.is(") ;") || token.kind == Kind::Delimiter || next_statement(token));
    &tokens[..end.map_or(tokens.len(), |(at, _)| at)]
}

/// The tokens outside any parentheses, with a closing one that was never opened.
fn top_level<'a, 't>(tokens: &'a [Token<'t>]) -> impl Iterator<Item = (usize, &'a Token<'t>)> {
    let mut depth = 0_usize;
    tokens.iter().enumerate().filter(move |(_, token)| {
        let outside = depth == 0 && !token.is("(");
        depth = (depth + usize::from(token.is("("))).saturating_sub(usize::from(token.is(")")));
        outside
    })
}

fn takes_every_row(tokens: &[Token]) -> bool {
    if let Some((at, _)) = top_level(tokens).find(|(_, token)| token.is("where")) {
        let condition = &tokens[at + 1..];
        let end = top_level(condition).find(|(_, token)| token.is("returning order limit settings"));
        return always_true(&condition[..end.map_or(condition.len(), |(at, _)| at)], &constants_set(&tokens[..at]), 0);
    }
    // Unknown text after the table's name may be the condition.
    let may_be_condition = match tokens {
        [.., before, last] => {
            last.kind == Kind::Word && last.text.contains(mark::UNKNOWN) && !before.is("from only . = , + -")
        }
        _ => false,
    };
    !may_be_condition && !top_level(tokens).any(|(_, token)| token.is("join limit top"))
}

/// Each column that an `UPDATE` sets to a constant, with that constant.
fn constants_set<'t>(tokens: &[Token<'t>]) -> Vec<(&'t str, &'t str)> {
    let assignments = tokens.split(|token| token.is("set ,")).skip(1).take(MOST_ASSIGNMENTS);
    let constant = |assignment: &[Token<'t>]| match assignment {
        [column, equals, value] if equals.is("=") && (value.kind == Kind::Text || value.is("null 0 false")) => {
            Some((column.inner, value.text))
        }
        _ => None,
    };
    assignments.filter_map(constant).collect()
}

/// Whether the condition spares only rows that hold nothing to lose, as in `SET a = NULL WHERE a IS NOT NULL`,
/// or rows that no table has, as in `WHERE id > 0`.
fn spares_nothing(condition: &[Token], constants: &[(&str, &str)]) -> bool {
    let is_set_to = |column: &Token, value: &str| {
        constants.iter().any(|(set, to)| set.eq_ignore_ascii_case(column.inner) && to.eq_ignore_ascii_case(value))
    };
    let is_key = |column: &Token| column.inner.eq_ignore_ascii_case("id") || column.is("rowid");
    match condition {
        [column, is, not, null] if is.is("is") && not.is("not") && null.is("null") => {
            is_key(column) || is_set_to(column, "null") || is_set_to(column, "''")
        }
        [column, first, second, empty] if first.is("! <") && second.is("= >") && empty.text == "''" => {
            is_set_to(column, "''") || is_set_to(column, "null")
        }
        [column, more, zero] => is_key(column) && more.is(">") && zero.is("0"),
        [column, more, equals, lowest] => is_key(column) && more.is(">") && equals.is("=") && lowest.is("0 1"),
        _ => false,
    }
}

fn always_true(tokens: &[Token], constants: &[(&str, &str)], depth: usize) -> bool {
    let parts = |separator: &str| {
        let cuts: Vec<usize> = top_level(tokens).filter(|(_, token)| token.is(separator)).map(|(at, _)| at).collect();
        let starts = [0].into_iter().chain(cuts.iter().map(|cut| cut + 1));
        starts
            .zip(cuts.iter().copied().chain([tokens.len()]))
            .map(|(start, end)| &tokens[start..end])
            .collect::<Vec<_>>()
    };
    if depth > MAX_CONDITION_DEPTH {
        return false;
    }
    let (alternatives, conditions) = (parts("or"), parts("and"));
    if alternatives.len() > 1 {
        return alternatives.iter().any(|part| always_true(part, constants, depth + 1));
    }
    if conditions.len() > 1 {
        return conditions.iter().all(|part| always_true(part, constants, depth + 1));
    }
    let number = |token: &Token| token.text.parse::<u64>().ok();
    match tokens {
        _ if spares_nothing(tokens, constants) => true,
        [open, inner @ .., close] if open.is("(") && close.is(")") => always_true(inner, constants, depth + 1),
        [only] => only.is("true") || number(only).is_some_and(|number| number != 0),
        [not, only] => not.is("not") && only.is("false 0"),
        [_, like, pattern] if like.is("like ilike") => pattern.inner == "%",
        [left, signs @ .., right] if signs.iter().all(|sign| sign.is("= < > !")) => {
            let order = match (number(left), number(right)) {
                (Some(left), Some(right)) => left.cmp(&right),
                _ if left.text == right.text && left.kind != Kind::Punctuation && mark::is_known(left.text) => {
                    std::cmp::Ordering::Equal
                }
                _ => return false,
            };
            let has = |wanted| signs.iter().any(|sign| sign.is(wanted));
            let sign = if order.is_eq() {
                "="
            } else if order.is_lt() {
                "<"
            } else {
                ">"
            };
            has(sign) != has("!")
        }
        _ => false,
    }
}
