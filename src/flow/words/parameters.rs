//! `$name` and `${name…}`.

use super::{Piece, Quoting};
use crate::flow::state::choices::{Few, distinct};
use crate::flow::state::{ARGUMENTS, State, Value, Values};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Role, Span, Word, mark, path};
use crate::syntax::tree::{self, Operation, Parameter};

/// Matching a pattern against every part of a value takes cubic time, so longer values are unknown.
const LONGEST_EDITED_VALUE: usize = 256;

impl Flow<'_> {
    pub(crate) fn parameter(&mut self, parameter: &Parameter, state: &mut State, scope: &Scope) -> Step<Few<Piece>> {
        let index = match &parameter.index {
            Some(index) => self.deeper(|flow| flow.expand_whole(index, state, scope))?.pop(),
            None => None,
        };
        let (name, index) = (parameter.name.as_str(), index.as_ref().map(Word::text));
        let entry = index.and_then(|key| self.entry_name(name, key)).filter(|it| state.variables.contains_key(it));
        let position = name.parse::<usize>().ok().filter(|&position| position > 0);
        let stored = if position.is_some() || matches!(name, "*" | "#") { ARGUMENTS } else { name };
        let stored = entry.as_deref().unwrap_or(stored);
        let mut values: Few<Value> = Few::new();
        for value in self.variable(stored, parameter.span, state, scope).iter() {
            let element = |at: usize| value.get(at).cloned().into_iter().collect::<Value>();
            // One unknown may stand for a whole list, such as the arguments of the judged command itself.
            let opaque = matches!(value.as_slice(), [only] if only.text().chars().eq([mark::UNKNOWN]));
            match (name, index) {
                _ if opaque => values.push(vec![unknown_like(&value[0], parameter.span)]),
                ("#", _) => values.push(vec![Word::new(&value.len().to_string(), parameter.span)]),
                ("@", _) | (_, Some("@")) => values.push(value.clone()),
                ("*", _) | (_, Some("*")) => values.push(vec![Word::joined(value, " ")]),
                (_, None) => values.push(element(position.map_or(0, |position| position - 1))),
                (_, Some(index)) => match index.parse() {
                    Ok(at) if value.len() > at => values.push(element(at)),
                    _ => values.extend((0..value.len().max(1)).map(element)),
                },
            }
        }
        if let Some((operation, operand)) = &parameter.operation {
            values = self.deeper(|flow| flow.operate(parameter, operation, operand, values, state, scope))?;
        }
        let is_list = name == "@" || index == Some("@");
        Ok(self.as_pieces(parameter, values, is_list, Quoting::of_expansion(parameter.quoted), state, scope))
    }

    /// A parameter's results as parts of a word. Only a list may have no item at all.
    pub(crate) fn as_pieces(
        &mut self,
        parameter: &Parameter,
        values: Few<Value>,
        is_list: bool,
        quoting: Quoting,
        state: &mut State,
        scope: &Scope,
    ) -> Few<Piece> {
        let is_required = matches!(parameter.operation, Some((Operation::Required, _)));
        let piece = |mut items: Value| {
            if items.is_empty() && !is_list {
                items.push(Word::empty(parameter.span));
            }
            for item in &mut items {
                item.indirect = true;
                if self.is_review() {
                    self.note_parameter(item, parameter, state, scope);
                }
            }
            Piece { items, quoting, distributes: false }
        };
        let values = if values.is_empty() { Few::from_buf([Vec::new()]) } else { distinct(values) };
        let pieces: Few<Piece> = values.into_iter().map(piece).collect();
        if self.is_review() && is_required {
            state.rule_out_variable(&parameter.name);
        } else if self.is_review() && scope.tested && !scope.route.language.is_posix() {
            self.read_by_condition.push(parameter.name.clone());
        }
        pieces
    }

    pub(crate) fn operate(
        &mut self,
        parameter: &Parameter,
        operation: &Operation,
        operand: &tree::Word,
        values: Few<Value>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<Few<Value>> {
        let operands = match operation {
            Operation::StripPrefix { .. } | Operation::StripSuffix { .. } | Operation::Replace { .. } => {
                self.expand_pattern(operand, state, scope)?
            }
            _ => self.expand_whole(operand, state, scope)?,
        };
        let replacements = match operation {
            Operation::Replace { with, .. } => self.expand_whole(with, state, scope)?,
            _ => Vec::new(),
        };
        let given = || operands.iter().map(|operand| vec![operand.clone()]);
        let mut results = Few::new();
        for value in values {
            let is_blank = |word: &Word| word.text().chars().all(|character| character == mark::UNSET_TEMP);
            let blank = value.iter().all(is_blank);
            let maybe_blank = value.iter().all(|word| word.text().chars().all(|character| character == mark::UNKNOWN));
            match operation {
                Operation::Default { if_empty, .. } => {
                    let unset = blank && (*if_empty || value.iter().all(|word| !word.text().is_empty()));
                    results.extend(given().filter(|_| unset || (maybe_blank && !blank)));
                    results.extend((!unset).then(|| filled(value, maybe_blank)));
                }
                Operation::Alternative => {
                    results.extend(given().filter(|_| !blank));
                    results.extend((blank || maybe_blank).then(Vec::new));
                }
                Operation::Required => results.extend((!blank).then(|| filled(value, maybe_blank))),
                Operation::Slice
                    if parameter.name == "@"
                        && let Some(first) =
                            operands[0].text().trim().parse::<usize>().ok().filter(|_| !maybe_blank) =>
                {
                    results.push(value.into_iter().skip(first.saturating_sub(1)).collect());
                }
                _ => {
                    let edit = |word: &Word| match (operands.as_slice(), replacements.as_slice()) {
                        ([pattern], [] | [_]) => edited(word, operation, pattern.text(), replacements.first()),
                        _ => None,
                    };
                    self.spend(value.iter().map(|word| word.text().len().min(LONGEST_EDITED_VALUE) / 8).sum())?;
                    let unknown = || Word::unknown(parameter.span);
                    // Run as `sh script`, a script has no folder in its name to be left with.
                    if self.is_review()
                        && parameter.name == "0"
                        && scope.role == Role::Substitution
                        && matches!(operation, Operation::StripSuffix { .. })
                    {
                        let bare = value.iter().map(|name| name.sub(path::name(name.text())));
                        results.push(bare.filter_map(|name| edit(&name)).collect());
                    }
                    results.push(
                        value
                            .iter()
                            .map(|word| edit(word).unwrap_or_else(|| unknown_like(word, parameter.span)))
                            .chain(value.is_empty().then(unknown))
                            .collect(),
                    );
                }
            }
        }
        if matches!(operation, Operation::Default { assigns: true, .. })
            && let Some(assigned) = Values::of(results.clone())
        {
            state.assign(&parameter.name, assigned);
        }
        Ok(results)
    }
}

/// An unknown value that is empty when the word is.
pub(crate) fn unknown_like(word: &Word, span: Span) -> Word {
    let mut unknown = Word::unknown(span);
    if let Some(emptiness) = word.emptiness() {
        unknown.note_expansion(None, span, Some(emptiness.clone()));
    }
    unknown
}

/// The value, which has turned out not to be empty if that was `in_doubt`.
fn filled(value: Value, in_doubt: bool) -> Value {
    value.into_iter().map(|word| word.filled(|_| in_doubt)).collect()
}

fn edited(word: &Word, operation: &Operation, pattern: &str, replacement: Option<&Word>) -> Option<Word> {
    let text = word.text();
    let settled = |text: &str| !text.contains([mark::UNKNOWN, mark::LISTED]) && !text.contains(mark::is_descent);
    if text.len() > LONGEST_EDITED_VALUE || !settled(text) || !settled(pattern) || text.contains(mark::is_wildcard) {
        return None;
    }
    let cuts: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let pick = |from_end: bool, fits: &dyn Fn(usize) -> bool| {
        let mut fitting = cuts.iter().copied().filter(|&cut| fits(cut));
        if from_end { fitting.next_back() } else { fitting.next() }
    };
    match operation {
        Operation::StripPrefix { longest } => {
            Some(word.slice(pick(*longest, &|cut| mark::fits(pattern, &text[..cut])).unwrap_or(0)..text.len()))
        }
        Operation::StripSuffix { longest } => {
            Some(word.slice(0..pick(!longest, &|cut| mark::fits(pattern, &text[cut..])).unwrap_or(text.len())))
        }
        Operation::Replace { all, .. }
            if mark::is_known(pattern) && !pattern.is_empty() && !pattern.starts_with(['#', '%']) =>
        {
            let end = if *all { text.len() } else { text.find(pattern).map_or(0, |at| at + pattern.len()) };
            let mut replaced = word.slice(0..end).replace(pattern, replacement?);
            replaced.append_part(word, end..text.len());
            Some(replaced)
        }
        _ => None,
    }
}
