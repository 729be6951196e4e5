//! Strings, lists and operators.

use super::tree::{self, SyntaxNode};
use super::value::{Evaluated, NameTest};
use super::{Parts, Walk, results};
use crate::model::{Span, Word};
use crate::packs::schema::Shape;

impl<'t> Walk<'t> {
    pub(super) fn pieces(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        let at = self.span(&parts.node);
        parts.all(0).iter().fold(Evaluated::Text(Word::empty(at)), |text, piece| self.add_piece(text, piece, at))
    }

    pub(super) fn content(&mut self, node: &SyntaxNode<'t>) -> Evaluated<'t> {
        let (at, code) = (self.span(node), self.script.code);
        let mut text = Evaluated::Text(Word::empty(at));
        let mut done = node.range().start;
        for child in tree::select(node, "*") {
            text = extended(text, Evaluated::Text(code.slice(done..child.range().start)), at);
            text = self.add_piece(text, &child, at);
            done = child.range().end;
        }
        extended(text, Evaluated::Text(code.slice(done..node.range().end)), at)
    }

    fn add_piece(&mut self, text: Evaluated<'t>, piece: &SyntaxNode<'t>, at: Span) -> Evaluated<'t> {
        if matches!(self.shape(piece), Some((Shape::Ignored, _))) { text } else { extended(text, self.eval(piece), at) }
    }

    pub(super) fn heredoc(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        let enclosing = [parts.node.clone()].into_iter().chain(parts.node.ancestors()).collect::<Vec<_>>();
        let body = enclosing.iter().find_map(|node| node.next_all().find(|next| next.kind() == parts.notation));
        body.map_or(Evaluated::Unknown, |body| self.content(&body))
    }

    pub(super) fn items(&mut self, nodes: &[SyntaxNode<'t>]) -> Vec<Evaluated<'t>> {
        let mut items = Vec::new();
        for node in nodes {
            match self.eval(node) {
                Evaluated::Spread(more) => items.extend(more),
                item => items.push(item),
            }
        }
        items
    }

    pub(super) fn pair(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        let value = self.eval_part(parts, 1);
        match self.key(parts) {
            "" => value,
            key => Evaluated::Pair(key.to_owned(), Box::new(value)),
        }
    }

    pub(super) fn key(&self, pair: &Parts<'t>) -> &'t str {
        self.part_text(pair, 0).trim_matches(['\'', '"', ':'])
    }

    pub(super) fn index(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        let (object, key) = (self.eval_part(parts, 0), self.eval_part(parts, 1));
        let slice_start = self.part_text(parts, 1).strip_suffix(':').and_then(|start| start.parse().ok());
        match (&object, key.known(), slice_start) {
            (Evaluated::List(items), _, Some(start)) => Evaluated::List(items.iter().skip(start).cloned().collect()),
            (Evaluated::Text(_), ..) => Evaluated::Unknown,
            (_, Some(key), _) => self.member(&object, key, &parts.node),
            (Evaluated::Object(object), ..) => Evaluated::Object(object.member("<item>")),
            _ => Evaluated::either(object.items().into_iter().map(|item| match item {
                Evaluated::Pair(_, value) => *value,
                other => other,
            })),
        }
    }

    pub(super) fn unary(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        let operand = self.eval_part(parts, 1);
        if matches!(self.part_text(parts, 0), "!" | "not") { negated(operand) } else { Evaluated::Unknown }
    }

    pub(super) fn binary(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        let (left, operator) = (self.eval_part(parts, 0), self.part_text(parts, 1));
        match operator {
            "and" | "&&" => return self.and(left, parts),
            "or" | "||" | "??" => return self.or(left, parts),
            _ => {}
        }
        let (right, at) = (self.eval_part(parts, 2), self.span(&parts.node));
        let is_text = |value: &Evaluated| value.choices().iter().any(|choice| matches!(choice, Evaluated::Text(_)));
        match operator {
            "+" | "." => added(&left, &right, at),
            "/" if is_text(&left) || is_text(&right) => left.combine(&self.with_slashes(right, at), at, results::join),
            "%" if is_text(&left) => results::format(&left, &right.items(), at),
            "<<" => self.push(parts.one(0).as_ref(), &left, vec![right]),
            "==" | "===" | "eq" => equal(&left, &right),
            "!=" | "!==" | "ne" => negated(equal(&left, &right)),
            "in" => among(&left, &right),
            "not in" => negated(among(&left, &right)),
            _ => Evaluated::Unknown,
        }
    }

    fn and(&mut self, left: Evaluated<'t>, parts: &Parts<'t>) -> Evaluated<'t> {
        match self.decided(&left) {
            Some(true) => self.eval_part(parts, 2),
            Some(false) => left,
            None => match (left, self.maybe(|walk| walk.eval_part(parts, 2))) {
                (Evaluated::Test(test), _) | (_, Evaluated::Test(test)) if !test.negated => Evaluated::Test(test),
                _ => Evaluated::Unknown,
            },
        }
    }

    fn or(&mut self, left: Evaluated<'t>, parts: &Parts<'t>) -> Evaluated<'t> {
        let is_set = matches!(&left, Evaluated::Text(word) if word.known().is_some_and(|text| !text.is_empty()));
        match self.decided(&left) {
            Some(true) => left,
            Some(false) => self.eval_part(parts, 2),
            None if is_set && self.loops == 0 => left,
            None => match (left, self.maybe(|walk| walk.eval_part(parts, 2))) {
                (Evaluated::Test(one), Evaluated::Test(other)) => {
                    one.or(&other).map_or(Evaluated::Unknown, Evaluated::Test)
                }
                (left, right) => Evaluated::either([left, right]),
            },
        }
    }

    /// Adds items to the list that `node` names.
    pub(super) fn push(
        &mut self,
        node: Option<&SyntaxNode<'t>>,
        list: &Evaluated<'t>,
        items: Vec<Evaluated<'t>>,
    ) -> Evaluated<'t> {
        let Some(node) = node.filter(|_| is_list(list)) else { return Evaluated::Unknown };
        let longer = added(list, &Evaluated::List(items), self.span(node));
        self.bind(node, longer.clone());
        longer
    }
}

fn is_list(value: &Evaluated) -> bool {
    value.choices().iter().any(|choice| matches!(choice, Evaluated::List(_)))
}

/// Appends in place where it can, since a long string may have thousands of pieces.
fn extended<'t>(text: Evaluated<'t>, piece: Evaluated<'t>, at: Span) -> Evaluated<'t> {
    match (text, piece) {
        (Evaluated::Text(mut text), Evaluated::Text(piece)) => {
            text.append(&piece);
            Evaluated::Text(text)
        }
        (text, piece) => text.concat(&piece, at),
    }
}

pub(crate) fn added<'t>(left: &Evaluated<'t>, right: &Evaluated<'t>, at: Span) -> Evaluated<'t> {
    if is_list(left) {
        let longer = |list: &Evaluated<'t>| Evaluated::List([list.items(), right.items()].concat());
        // Each optional `append` doubles the choices; the longest holds every item.
        let choices = left.choices();
        return Evaluated::either(choices[choices.len().saturating_sub(8)..].iter().map(longer));
    }
    match (left, right) {
        (Evaluated::Number(_), Evaluated::Number(_)) => Evaluated::Unknown,
        (_, Evaluated::List(items)) if !matches!(left, Evaluated::Text(_)) => {
            Evaluated::List([&[Evaluated::Unknown], &items[..]].concat())
        }
        _ => left.concat(right, at),
    }
}

fn negated(value: Evaluated) -> Evaluated {
    match value {
        Evaluated::Test(mut test) => {
            test.negated = !test.negated;
            Evaluated::Test(test)
        }
        other => other.truth().map_or(Evaluated::Unknown, |truth| Evaluated::Truth(!truth)),
    }
}

fn equal<'t>(left: &Evaluated<'t>, right: &Evaluated<'t>) -> Evaluated<'t> {
    match (left, right.known()) {
        (_, None) => Evaluated::Unknown,
        (Evaluated::Nothing, _) => Evaluated::Truth(false),
        (Evaluated::Text(word), Some(other)) if word.known().is_some() => Evaluated::Truth(word.text() == other),
        _ => NameTest::of(left, right),
    }
}

/// Whether `item` is in a list, or is part of a text.
pub(crate) fn among<'t>(item: &Evaluated<'t>, list: &Evaluated<'t>) -> Evaluated<'t> {
    match (item.known(), list) {
        (Some(item), Evaluated::List(items)) => {
            let known: Option<Vec<&str>> = items.iter().map(Evaluated::known).collect();
            known.map_or(Evaluated::Unknown, |known| Evaluated::Truth(known.contains(&item)))
        }
        (Some(part), _) => NameTest::of(list, &Evaluated::Text(Word::new(&format!("*{part}*"), Span::default()))),
        (None, Evaluated::List(_)) => NameTest::of(item, list),
        _ => Evaluated::Unknown,
    }
}
