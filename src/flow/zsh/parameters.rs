//! zsh's parameters: arrays count from 1 and expand whole, and nothing is split or globbed unless asked.

use std::ops::Range;

use super::modifiers::{modified, shell_words};
use crate::flow::control::conditions;
use crate::flow::state::choices::Few;
use crate::flow::state::{ARGUMENTS, NameNote, State, Value, Values};
use crate::flow::words::parameters::unknown_like;
use crate::flow::words::{Piece, Quoting, separators};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Span, Word, mark};
use crate::syntax::tree::Operation;
use crate::syntax::tree::zsh::{Flag, ZshExpansion};

/// One possible value on its way through an expansion.
struct Shaped {
    items: Value,
    is_array: bool,
}

impl Flow<'_> {
    pub(crate) fn zsh_parameter(
        &mut self,
        expansion: &ZshExpansion,
        state: &mut State,
        scope: &Scope,
    ) -> Step<Few<Piece>> {
        let parameter = &expansion.parameter;
        let mut stays_apart = parameter.name == ARGUMENTS || expansion.has(&Flag::Apart);
        let mut values = self.named_values(expansion, state, scope)?;
        for subscript in &expansion.subscripts {
            let subscripts = self.expand_whole(subscript, state, scope)?;
            stays_apart |= subscripts.iter().any(|subscript| subscript.text() == "@");
            let each =
                values.iter().flat_map(|value| subscripts.iter().flat_map(|subscript| value.at(subscript.text())));
            values = each.collect();
            self.spend(values.len())?;
        }
        if expansion.has(&Flag::Indirect) {
            let names: Vec<Word> = values.iter().map(|value| Word::joined(&value.items, " ")).collect();
            values = names.iter().flat_map(|name| self.stored(name.text(), parameter.span, state, scope)).collect();
        }
        let mut results = Vec::new();
        for value in values {
            results.extend(self.shape(expansion, value, stays_apart, state, scope)?);
        }
        let options = state.options;
        let quoting = match parameter.quoted {
            true => Quoting::Quoted,
            false => Quoting::Expanded {
                splits: options.splits_parameters,
                globs: options.globs_parameters || expansion.has(&Flag::Glob),
            },
        };
        let pieces = self.as_pieces(parameter, results.into(), stays_apart, quoting, state, scope);
        let distributes = expansion.has(&Flag::Distribute);
        Ok(pieces.into_iter().map(|piece| Piece { distributes, ..piece }).collect())
    }

    fn named_values(&mut self, expansion: &ZshExpansion, state: &mut State, scope: &Scope) -> Step<Vec<Shaped>> {
        let Some(inner) = &expansion.inner else {
            return Ok(self.stored(&expansion.parameter.name, expansion.parameter.span, state, scope));
        };
        let lists = self.expand_fields(inner, state, scope)?;
        Ok(lists.into_iter().map(|items| Shaped { is_array: items.len() != 1, items }).collect())
    }

    fn stored(&self, name: &str, span: Span, state: &mut State, scope: &Scope) -> Vec<Shaped> {
        if name.is_empty() {
            return vec![Shaped { items: Vec::new(), is_array: false }];
        }
        let is_positional = name.parse::<usize>().is_ok_and(|position| position > 0);
        let is_list = is_positional || matches!(name, ARGUMENTS | "*" | "argv" | "#");
        let values = self.variable(if is_list { ARGUMENTS } else { name }, span, state, scope);
        let is_array = is_list || state.variables.contains_key(&NameNote::Array.key(name));
        let whole = values.iter().map(|items| Shaped { items: items.clone(), is_array: is_array || items.len() > 1 });
        match name {
            "#" => whole.map(|value| Shaped { items: vec![value.length(span)], is_array: false }).collect(),
            _ if is_positional => whole.flat_map(|value| value.at(name)).collect(),
            _ => whole.collect(),
        }
    }

    /// The operation, modifiers and flags, in zsh's order.
    fn shape(
        &mut self,
        expansion: &ZshExpansion,
        mut value: Shaped,
        stays_apart: bool,
        state: &mut State,
        scope: &Scope,
    ) -> Step<Vec<Value>> {
        let (parameter, span) = (&expansion.parameter, expansion.parameter.span);
        let joiner =
            expansion.flags.iter().find_map(|flag| if let Flag::Join(text) = flag { Some(text) } else { None });
        if parameter.quoted
            && value.is_array
            && !stays_apart
            && !expansion.has(&Flag::Length)
            && !value.items.is_empty()
        {
            value =
                Shaped { items: vec![Word::joined(&value.items, joiner.map_or(" ", String::as_str))], is_array: false };
        }
        let mut values = vec![value.items];
        for modifier in &expansion.modifiers {
            for items in &mut values {
                *items = items.iter().map(|item| modified(item, modifier, state)).collect();
                items.iter().try_for_each(|item| self.spend_on(item))?;
            }
        }
        match &parameter.operation {
            Some((Operation::Filter, pattern)) => {
                let patterns = self.expand_pattern(pattern, state, scope)?;
                let fits = |item: &Word| {
                    conditions::agreed(patterns.iter().map(|it| conditions::fits(it.text(), item.text())))
                };
                let dropped = Some(!expansion.has(&Flag::Matching));
                values.iter_mut().for_each(|items| items.retain(|item| fits(item) != dropped));
            }
            Some((operation, operand)) => {
                values = self.operate(parameter, operation, operand, values.into(), state, scope)?.into_vec()
            }
            None => {}
        }
        let mut shaped = Vec::new();
        for mut items in values {
            if expansion.has(&Flag::Length) {
                items = vec![Shaped { items, is_array: value.is_array }.length(span)];
            }
            if let Some(joiner) = joiner {
                items = vec![Word::joined(&items, joiner)];
            }
            for flag in &expansion.flags {
                items = self.flagged(flag, items, span, state, scope)?;
                items.iter().try_for_each(|item| self.spend_on(item))?;
            }
            shaped.push(items);
        }
        Ok(Values::of(shaped).map(|values| values.to_vec()).unwrap_or_default())
    }

    fn flagged(&mut self, flag: &Flag, mut items: Value, span: Span, state: &mut State, scope: &Scope) -> Step<Value> {
        let split = |parts: &dyn Fn(&str) -> Vec<&str>| -> Value {
            let each = |item: &Word| parts(item.text()).iter().map(|part| item.sub(part)).collect::<Value>();
            items.iter().flat_map(each).filter(|part| !part.text().is_empty()).collect()
        };
        match flag {
            Flag::Split(separator) => return Ok(split(&|text| text.split(separator.as_str()).collect())),
            Flag::SplitAtBlanks => {
                return Ok(split(&|text| text.split(|it| separators(state, scope).contains(it)).collect()));
            }
            Flag::ShellWords => return Ok(split(&shell_words)),
            Flag::Modify(modifier) => items.iter_mut().for_each(|item| *item = modified(item, modifier, state)),
            Flag::Unknown => items = vec![unknown_like(&Word::joined(&items, " "), span)],
            Flag::Sort { descending } => {
                items.sort_by(|a, b| if *descending { b.text().cmp(a.text()) } else { a.text().cmp(b.text()) });
            }
            Flag::Unique => {
                let mut seen = std::collections::BTreeSet::new();
                items.retain(|item| seen.insert(item.text().to_owned()));
            }
            Flag::Evaluate => {
                for item in &mut items {
                    let word = crate::syntax::parse_expandable(item, scope.route.language, self.limits)?;
                    let mut results = self.expand_whole(&word, state, scope)?;
                    *item = results.pop().filter(|_| results.is_empty()).unwrap_or_else(|| Word::unknown(span));
                }
            }
            _ => {}
        }
        Ok(items)
    }
}

impl Shaped {
    /// One unknown may stand for a whole list.
    fn is_opaque(&self) -> bool {
        matches!(self.items.as_slice(), [only] if only.text().chars().eq([mark::UNKNOWN]))
    }

    fn length(&self, span: Span) -> Word {
        let length = match self.items.first() {
            Some(first) if self.is_opaque() || (!self.is_array && first.known().is_none()) => {
                return unknown_like(first, span);
            }
            Some(first) if !self.is_array => first.text().chars().count(),
            _ => self.items.len(),
        };
        Word::new(&length.to_string(), span)
    }

    /// What a subscript may give. One that is not a plain number or range may give any item.
    fn at(&self, subscript: &str) -> Vec<Self> {
        let scalar = |item: Option<Word>| Self { items: item.into_iter().collect(), is_array: false };
        if self.is_opaque() || self.items.is_empty() || matches!(subscript, "@" | "*") {
            return vec![Self { items: self.items.clone(), ..*self }];
        }
        if self.is_array {
            return match positions(subscript, self.items.len()) {
                Some(range) => vec![Self { items: self.items[range].to_vec(), is_array: subscript.contains(',') }],
                None => self.items.iter().map(|item| scalar(Some(item.clone()))).collect(),
            };
        }
        let text = &self.items[0];
        let cuts: Vec<usize> = text.text().char_indices().map(|(at, _)| at).chain([text.text().len()]).collect();
        let range = positions(subscript, cuts.len() - 1).filter(|_| text.known().is_some());
        vec![scalar(Some(
            range.map_or_else(|| Word::unknown(text.span), |it| text.slice(cuts[it.start]..cuts[it.end])),
        ))]
    }
}

/// The offsets that `2`, `-1` or `2,-1` takes of so many items.
fn positions(subscript: &str, count: usize) -> Option<Range<usize>> {
    let (first, last) = subscript.split_once(',').unwrap_or((subscript, subscript));
    let position = |text: &str| match text.trim().parse::<isize>().ok()? {
        from_end @ ..0 => Some((count + 1).saturating_add_signed(from_end)),
        from_start => Some(from_start.unsigned_abs()),
    };
    let end = position(last)?.min(count);
    Some(position(first)?.saturating_sub(1).min(end)..end)
}
