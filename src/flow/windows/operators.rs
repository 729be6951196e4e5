//! The values of PowerShell's and cmd's operators, and the binding of parameters.

use super::print_lines;
use crate::flow::state::outside::maybe_empty;
use crate::flow::state::{ARGUMENTS, Ends, State, Values, only_text};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Cause, Span, Word, mark, path};
use crate::syntax::windows::{FALSE, Operator, TRUE};

/// Whether the text may be a number or a list, whose comparisons are not those of text.
fn is_plain_text(word: &Word) -> bool {
    word.known().is_some_and(|text| !text.contains('\n') && text.parse::<f64>().is_err())
}

fn truth(word: &Word) -> Option<bool> {
    is_plain_text(word).then(|| !["", FALSE].contains(&word.text()))
}

fn equal(one: &Word, other: &Word) -> Option<bool> {
    let is_boolean = |word: &Word| [TRUE, FALSE].contains(&word.text());
    let comparable = is_plain_text(one) && is_plain_text(other) && is_boolean(one) == is_boolean(other);
    comparable.then(|| one.text().to_lowercase() == other.text().to_lowercase())
}

impl Flow<'_> {
    pub(super) fn operator(
        &mut self,
        operator: Operator,
        operands: &[Word],
        span: Span,
        mut state: State,
        scope: &Scope,
    ) -> Step<Ends> {
        let boolean = |value: Option<bool>| {
            vec![value.map_or_else(|| Word::unknown(span), |value| Word::new(if value { TRUE } else { FALSE }, span))]
        };
        let lines = match (operator, operands) {
            (Operator::Holds, [value]) => return Ok(Ends::decided(state, truth(value))),
            (Operator::Bind, _) => {
                bind(operands, scope.stdin.is_some(), &mut state);
                Vec::new()
            }
            (Operator::Output, _) => operands.to_vec(),
            (Operator::Equal, [one, other]) => boolean(equal(one, other)),
            (Operator::Not, [value]) => boolean(truth(value).map(|holds| !holds)),
            (Operator::And | Operator::Or, [one, other]) => {
                let decisive = Some(operator == Operator::Or);
                boolean(if truth(one) == decisive || truth(other) == decisive {
                    decisive
                } else {
                    truth(one).and(truth(other))
                })
            }
            (Operator::Format, [template, values @ ..]) => {
                let mut text = template.clone();
                for (index, value) in values.iter().enumerate() {
                    text = self.replaced(&text, &format!("{{{index}}}"), value)?;
                }
                vec![if text.text().contains("{0") { Word::unknown(span) } else { text }]
            }
            (Operator::Join, [separator, items @ ..]) => {
                vec![self.replaced(&Word::joined(items, "\n"), "\n", separator)?]
            }
            (Operator::Replace, [text, old, new]) if old.known().is_some_and(|old| !old.is_empty()) => {
                vec![self.replaced(text, old.text(), new)?]
            }
            (Operator::Path | Operator::Parent | Operator::Leaf, _) => {
                let lines = operands.iter().flat_map(|word| word.text().lines().map(|line| word.sub(line)));
                lines.map(|line| part_of_path(operator, &self.windows_path(&line, &mut state, scope))).collect()
            }
            (Operator::TempFolder, [name]) if state.variables.contains_key(name.text()) => {
                self.variable(name.text(), span, &mut state, scope).concat()
            }
            // Where the variable is missing, the command is meant for Windows, where it never is.
            (Operator::TempFolder, [name]) => {
                vec![Word::new(
                    &self
                        .world(scope)
                        .variable(name.text())
                        .flatten()
                        .filter(|folder| !folder.is_empty())
                        .unwrap_or_else(|| "/tmp".to_owned()),
                    span,
                )]
            }
            _ => vec![Word::unknown(span)],
        };
        print_lines(lines, &mut state);
        Ok(Ends::either(state))
    }

    /// Pays before it copies, since a replacement can square a text's length.
    pub(super) fn replaced(&mut self, text: &Word, old: &str, new: &Word) -> Step<Word> {
        self.spend_on(text)?;
        text.text().matches(old).try_for_each(|_| self.spend_on(new))?;
        Ok(text.replace(old, new))
    }
}

fn part_of_path(operator: Operator, whole: &Word) -> Word {
    let text = whole.text().trim_end_matches('/');
    match operator {
        Operator::Path => whole.clone(),
        _ if path::name(text).contains(mark::UNKNOWN) || matches!(path::name(text), "." | "..") => {
            Word::unknown(whole.span)
        }
        Operator::Leaf => whole.with_text(path::name(text)),
        _ => whole.with_text(path::parent(text).unwrap_or(".")),
    }
}

/// Sets each parameter that the arguments give, by a prefix of its name or by position.
fn bind(operands: &[Word], is_piped_into: bool, state: &mut State) {
    let mut halves = operands.splitn(2, |word| word.text() == "--");
    let (declared, arguments) = (halves.next().unwrap_or_default(), halves.next().unwrap_or_default());
    let is_switch = |index: usize| declared[index].text().starts_with('-');
    let name_of = |index: usize| declared[index].text().trim_start_matches('-');
    let mut bound: Vec<Vec<Word>> = vec![Vec::new(); declared.len()];
    let mut positional = Vec::new();
    // One unknown may stand for any arguments, and a pipeline or an alias may fill any parameter.
    let is_opaque = matches!(arguments, [only] if only.text().chars().eq([mark::UNKNOWN]));
    let mut may_fill_others = is_piped_into || is_opaque;
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        let Some(option) = word.text().strip_prefix('-').filter(|option| option.starts_with(char::is_alphabetic))
        else {
            positional.push(word.clone());
            continue;
        };
        let (typed, attached) =
            option.split_once(':').map_or((option, None), |(typed, value)| (typed, Some(word.sub(value))));
        let typed = typed.to_lowercase();
        let exact = (0..declared.len()).find(|index| name_of(*index) == typed);
        match exact.or_else(|| (0..declared.len()).find(|index| name_of(*index).starts_with(&typed))) {
            Some(index) if is_switch(index) => bound[index] = vec![attached.unwrap_or_else(|| word.with_text(TRUE))],
            Some(index) => bound[index].extend(attached.or_else(|| words.next().cloned())),
            None => may_fill_others = true,
        }
    }
    let mut positional = positional.into_iter();
    let last = (0..declared.len()).rfind(|index| !is_switch(*index));
    for (index, mut value) in bound.into_iter().enumerate() {
        if value.is_empty() && !is_switch(index) {
            value.extend(positional.next());
        }
        if Some(index) == last {
            value.extend(positional.by_ref());
        }
        value.extend((value.is_empty() && may_fill_others).then(|| Word::unknown(declared[index].span)));
        let has_no_default = state.variables.get(name_of(index)).and_then(only_text) == Some("");
        if is_opaque
            && has_no_default
            && arguments[0].expansions().iter().any(|it| it.name.as_deref() == Some(ARGUMENTS))
        {
            value = vec![maybe_empty(Cause::MissingArgument, name_of(index), declared[index].span)];
        }
        if !value.is_empty() {
            state.assign(name_of(index), Values::one(value));
        }
    }
}
