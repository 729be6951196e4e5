//! Reading and binding names: variables, members, imports and destructuring.

use super::calls::CallSite;
use super::expressions::added;
use super::tree::SyntaxNode;
use super::value::Evaluated;
use super::{Parts, Walk};
use crate::packs::pattern;
use crate::packs::schema::Shape;

/// One spelling for `A::b`, `\A\b`, `node:a/b` and `"a/b"`.
pub(crate) fn dotted(name: &str) -> String {
    let name = name.trim_matches(['\'', '"', '`']).trim_start_matches(['\\', ':', '&']);
    let name = ["node:", "npm:", "jsr:"].iter().find_map(|scheme| name.strip_prefix(scheme)).unwrap_or(name);
    name.replace("::", ".").replace(['\\', '/'], ".")
}

impl<'t> Walk<'t> {
    fn variable_name(&self, node: &SyntaxNode<'t>) -> String {
        match self.shape(node) {
            Some((Shape::Variable, parts)) => format!("${}", self.part_text(&parts, 0)),
            _ => dotted(self.text(node)),
        }
    }

    pub(super) fn read_name(&mut self, node: &SyntaxNode<'t>) -> Evaluated<'t> {
        match self.lookup(&self.variable_name(node), node) {
            // Ruby calls a method without parentheses.
            Evaluated::Function(function) if self.script.language == crate::model::Language::Ruby => {
                self.invoke(&Evaluated::Function(function), Vec::new(), node)
            }
            value => value,
        }
    }

    pub(super) fn lookup(&mut self, name: &str, node: &SyntaxNode<'t>) -> Evaluated<'t> {
        self.resolve(Evaluated::named(name), name, node)
    }

    /// What the script or the grammar says that `name` holds; else `subject`, whose name it is.
    fn resolve(&mut self, subject: Evaluated<'t>, name: &str, node: &SyntaxNode<'t>) -> Evaluated<'t> {
        if let Some(value) = self.scope.get(name) {
            return value.clone();
        }
        match self.grammar.values.iter().find(|meaning| pattern::matches(&meaning.names, name)) {
            Some(meaning) => self.result(meaning, &CallSite::of(name, subject, Vec::new(), node)),
            None if matches!(subject, Evaluated::Object(_)) => subject,
            None => Evaluated::Unknown,
        }
    }

    pub(super) fn member(&mut self, object: &Evaluated<'t>, property: &str, node: &SyntaxNode<'t>) -> Evaluated<'t> {
        match object {
            Evaluated::Either(choices) => {
                let present = choices.iter().filter(|choice| !matches!(choice, Evaluated::Nothing));
                Evaluated::either(present.map(|choice| self.member(choice, property, node)).collect::<Vec<_>>())
            }
            Evaluated::Object(object) => {
                let member = object.member(property);
                self.resolve(Evaluated::Object(member.clone()), &member.name, node)
            }
            Evaluated::Text(_) => self.resolve(object.clone(), &format!("<text>.{property}"), node),
            Evaluated::List(items) => match (object.keyed(property), property.parse::<usize>()) {
                // A switch in a dictionary of options is often set where the walk cannot see it.
                (Some(Evaluated::Truth(_) | Evaluated::Nothing), _) | (None, Err(_)) => Evaluated::Unknown,
                (Some(value), _) => value.clone(),
                (None, Ok(position)) => match (items.get(position), items.last()) {
                    (Some(item), _) => item.clone(),
                    (None, Some(last)) if last.known().is_none() => Evaluated::Unknown,
                    _ => Evaluated::Nothing,
                },
            },
            _ => Evaluated::named(format!("<unknown>.{property}")),
        }
    }

    pub(super) fn assign(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        let (targets, sources) = (parts.all(0), parts.all(1));
        let mut value = if sources.len() > 1 { Evaluated::List(self.items(&sources)) } else { self.eval_all(&sources) };
        match &targets[..] {
            [target] => {
                value = match self.part_text(parts, 2) {
                    "" | "=" => value,
                    "+=" | ".=" => added(&self.eval(target), &value, self.span(&parts.node)),
                    "||=" | "??=" => {
                        Evaluated::either(self.scope.get(self.text(target)).cloned().into_iter().chain([value]))
                    }
                    _ => Evaluated::Unknown,
                };
                self.bind(target, value.clone());
            }
            _ => self.destructure(&targets, &value),
        }
        value
    }

    pub(super) fn bind(&mut self, target: &SyntaxNode<'t>, value: Evaluated<'t>) {
        let Some((shape, parts)) = self.shape(target) else { return };
        self.deeper(|walk| {
            match shape {
                Shape::Name | Shape::Variable => walk.bind_name(&walk.variable_name(target), value),
                Shape::Shorthand => walk.bind_name(walk.text(target), value),
                Shape::List | Shape::Items => walk.destructure(&parts.all(0), &value),
                Shape::Member | Shape::Index => walk.bind_member(&parts, shape, value),
                Shape::Same | Shape::Spread | Shape::Default | Shape::Pair => {
                    let value = match value {
                        Evaluated::Nothing if shape == Shape::Default => walk.eval_part(&parts, 1),
                        given => given,
                    };
                    if let Some(inner) = parts.one(usize::from(shape == Shape::Pair)) {
                        walk.bind(&inner, value);
                    }
                }
                _ => {}
            }
            Evaluated::Nothing
        });
    }

    /// An unknown value keeps its variable's name, which rules may know it by.
    fn bind_name(&mut self, name: &str, value: Evaluated<'t>) {
        self.scope.set(name, if matches!(value, Evaluated::Unknown) { Evaluated::named(name) } else { value });
    }

    fn bind_member(&mut self, parts: &Parts<'t>, shape: Shape, value: Evaluated<'t>) {
        let key = match shape {
            Shape::Member => self.part_text(parts, 1).to_owned(),
            _ => self.eval_part(parts, 1).known().unwrap_or("<item>").to_owned(),
        };
        match self.eval_part(parts, 0) {
            Evaluated::Object(object) => self.scope.set(&object.member(&key).name, value),
            // `$list[] = item`
            list if parts.one(1).is_none() => drop(self.push(parts.one(0).as_ref(), &list, vec![value])),
            list => drop(self.push(parts.one(0).as_ref(), &list, vec![Evaluated::Pair(key, Box::new(value))])),
        }
    }

    fn destructure(&mut self, targets: &[SyntaxNode<'t>], value: &Evaluated<'t>) {
        for (position, target) in targets.iter().enumerate() {
            let part = match (self.key_of_target(target), value) {
                (Some(key), _) => self.member(value, key, target),
                _ if matches!(self.shape(target), Some((Shape::Spread, _))) => {
                    Evaluated::List(value.items().into_iter().skip(position).collect())
                }
                (_, Evaluated::List(items))
                    if position >= items.len() && matches!(self.shape(target), Some((Shape::Default, _))) =>
                {
                    Evaluated::Nothing
                }
                (_, Evaluated::Pair(key, _)) if position == 0 => Evaluated::Text(self.word(target).with_text(key)),
                (_, Evaluated::Pair(_, value)) => (**value).clone(),
                (_, Evaluated::List(items) | Evaluated::Spread(items)) => {
                    items.get(position).cloned().unwrap_or(Evaluated::Unknown)
                }
                (_, Evaluated::Either(_)) => self.member(value, &position.to_string(), target),
                // As in `descriptor, path = mkstemp()`.
                (_, Evaluated::Object(object)) if object.is_path => value.clone(),
                _ => Evaluated::Unknown,
            };
            self.bind(target, part);
        }
    }

    /// The property that a target such as `{ rmSync }` or `{ rmSync: remove }` takes.
    fn key_of_target(&self, target: &SyntaxNode<'t>) -> Option<&'t str> {
        match self.shape(target)? {
            (Shape::Shorthand, _) => Some(self.text(target)),
            (Shape::Pair, parts) => Some(self.key(&parts)).filter(|key| !key.is_empty()),
            (Shape::Default, parts) => {
                parts.one(0).filter(|inner| inner.is_named_leaf()).and_then(|inner| self.key_of_target(&inner))
            }
            _ => None,
        }
    }

    pub(super) fn import(&mut self, parts: &Parts<'t>, parent: &str) -> Evaluated<'t> {
        let own = dotted(self.part_text(parts, 0));
        let module = [parent, &own].join(".").trim_matches('.').to_owned();
        for nested in parts.all(1) {
            if let Some((Shape::Import, nested)) = self.shape(&nested) {
                self.import(&nested, &module);
            }
        }
        for alias in parts.all(2) {
            match self.text(&alias) {
                "*" | "." => self.included.push(module.clone()),
                alias => {
                    let value = self.lookup(&module, &parts.node);
                    self.scope.set(alias, value);
                }
            }
        }
        Evaluated::Unknown
    }
}
