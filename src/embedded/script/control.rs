//! Branches, loops, functions and classes.

use super::bindings::Changes;
use super::tree::{self, SyntaxNode};
use super::value::{Evaluated, NameTest};
use super::{FOLDER, IDLE_WORK, Parts, Walk};
use crate::packs::pattern;
use crate::packs::schema::Shape;

/// The variable that Perl loops and calls use when they name none, and that holds a function's arguments.
const TOPIC: &str = "$_";

impl<'t> Walk<'t> {
    pub(super) fn decided(&self, condition: &Evaluated) -> Option<bool> {
        condition.truth().filter(|_| self.loops == 0)
    }

    fn branch(&mut self, run: impl FnOnce(&mut Self) -> Evaluated<'t>) -> (Evaluated<'t>, Changes<'t>) {
        let checkpoint = self.scope.checkpoint();
        let value = run(self);
        (value, self.scope.rewind(checkpoint))
    }

    /// Walks code that may run any number of times.
    pub(super) fn maybe(&mut self, run: impl FnOnce(&mut Self) -> Evaluated<'t>) -> Evaluated<'t> {
        self.loops += 1;
        let (value, changes) = self.branch(run);
        self.loops -= 1;
        self.scope.merge(changes, Changes::new());
        value
    }

    /// `later` are the alternatives of an enclosing `if`, for languages that list each `elif` there.
    pub(super) fn choose(&mut self, parts: &Parts<'t>, reversed: bool, later: &[SyntaxNode<'t>]) -> Evaluated<'t> {
        self.eval_part(parts, 3);
        let condition = self.eval_part(parts, 0);
        let alternatives = [&parts.all(2), later].concat();
        let otherwise = |walk: &mut Self| match alternatives.first().and_then(|next| walk.shape(next)) {
            Some((Shape::If, next)) => walk.deeper(|walk| walk.choose(&next, false, &alternatives[1..])),
            _ => walk.eval_all(&alternatives),
        };
        match self.decided(&condition) {
            Some(truth) if truth != reversed => return self.eval_part(parts, 1),
            Some(_) => return otherwise(self),
            None => {}
        }
        let test = if let Evaluated::Test(test) = &condition { Some(test) } else { None };
        let (first, first_changes) = self.branch(|walk| {
            test.filter(|test| test.negated == reversed).inspect(|test| walk.narrow(test));
            walk.eval_part(parts, 1)
        });
        let (second, second_changes) = self.branch(otherwise);
        self.scope.merge(first_changes, second_changes);
        let consequence = self.part_text(parts, 1).trim_start_matches(['{', ' ', '\n', '\r', '\t']);
        if ["continue", "next", "return"].iter().any(|skip| consequence.starts_with(skip)) {
            test.filter(|test| test.negated != reversed).inspect(|test| self.narrow(test));
        }
        Evaluated::either([first, second])
    }

    fn narrow(&mut self, test: &NameTest) {
        self.work += self.scope.all().count() / 8;
        let narrowed = self.scope.all().filter_map(|(name, value)| Some((name.clone(), test.narrow(value)?)));
        for (name, value) in narrowed.collect::<Changes>() {
            self.scope.set(&name, value);
        }
    }

    pub(super) fn each(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        if parts.one(1).is_none() {
            return self.maybe(|walk| walk.eval_all(&tree::select(&parts.node, "*")));
        }
        let list = self.eval_part(parts, 1);
        self.repeat(&list, |walk, item| {
            match parts.one(0) {
                Some(target) => walk.bind(&target, item),
                None => walk.scope.set(TOPIC, item),
            }
            match walk.eval_part(parts, 3) {
                Evaluated::Test(test) if !test.negated => walk.narrow(&test),
                _ => {}
            }
            walk.eval_part(parts, 2)
        })
    }

    /// The list of what `body` gives for each item.
    pub(super) fn repeat(
        &mut self,
        list: &Evaluated<'t>,
        body: impl Fn(&mut Self, Evaluated<'t>) -> Evaluated<'t>,
    ) -> Evaluated<'t> {
        let mut items = list.items();
        // A list that looks empty may be filled where the walk cannot see it.
        if items.is_empty() {
            items.push(Evaluated::Unknown);
        }
        let (work, steps) = (self.work, self.reading.steps.len());
        let mut items = items.into_iter();
        self.maybe(|walk| {
            let mut results = Vec::new();
            while let Some(mut item) = items.next() {
                if walk.work - work > IDLE_WORK && walk.reading.steps.len() == steps {
                    item = Evaluated::either([item].into_iter().chain(items.by_ref()));
                }
                results.push(body(walk, item));
            }
            Evaluated::List(results)
        })
    }

    pub(super) fn function(&mut self, parts: &Parts<'t>, is_method: bool) -> Evaluated<'t> {
        let (name, function) = (self.part_text(parts, 0), Evaluated::Function(parts.node.clone()));
        if is_method || parts.node.field("receiver").is_some() {
            self.scope.set(&format!("{}.{name}", self.grammar.instance), function.clone());
        } else if !name.is_empty() {
            self.scope.set(name, function.clone());
        }
        if self.grammar.entries.iter().any(|entry| entry == name) {
            self.pending.push(parts.node.clone());
        }
        function
    }

    pub(super) fn decorated(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        if let Evaluated::Function(function) = self.eval_part(parts, 0) {
            self.pending.push(function);
        }
        Evaluated::Unknown
    }

    /// All classes share one instance. The methods of a subclass may be called by its base, as tests are.
    pub(super) fn class(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        let instance = Evaluated::named(&self.grammar.instance);
        self.scope.set(self.part_text(parts, 0), instance.clone());
        let first = self.pending.len();
        for mut member in parts.all(2) {
            if let Some((Shape::Decorated, decorated)) = self.shape(&member) {
                member = decorated.one(0).unwrap_or(member);
            }
            if let Some((Shape::Function, method)) = self.shape(&member) {
                self.function(&method, true);
                let prepares = pattern::matches_any(&self.grammar.setups, self.part_text(&method, 0));
                if parts.one(1).is_some() {
                    self.pending.insert(if prepares { first } else { self.pending.len() }, member);
                }
                continue;
            }
            for (name, value) in self.branch(|walk| walk.eval(&member)).1 {
                self.scope.set(&format!("{}.{name}", self.grammar.instance), value.clone());
                self.scope.set(&name, value);
            }
        }
        instance
    }

    pub(super) fn run_pending(&mut self) {
        let mut next = 0;
        while let Some(function) = self.pending.get(next).cloned() {
            next += 1;
            if !self.idle.contains_key(&function.node_id()) {
                self.run_function(&function, None);
            }
        }
    }

    pub(super) fn leave(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        let value = self.eval_part(parts, 0);
        if let Some((_, returned)) = self.frames.last_mut() {
            returned.push(value.clone());
        }
        value
    }

    /// Walks a function's body. `None` stands for arguments that nobody knows.
    pub(super) fn run_function(
        &mut self,
        function: &SyntaxNode<'t>,
        arguments: Option<Vec<Evaluated<'t>>>,
    ) -> Evaluated<'t> {
        let id = function.node_id();
        let Some((_, parts)) = self.shape(function) else { return Evaluated::Unknown };
        if *self.idle.entry(id).or_default() > IDLE_WORK || self.frames.iter().any(|(running, _)| *running == id) {
            return Evaluated::Unknown;
        }
        let (work, steps) = (self.work, self.reading.steps.len());
        let (_, parameters) = self.branch(|walk| walk.bind_parameters(&parts.all(1), arguments));
        self.frames.push((id, Vec::new()));
        let (last, mut changes) = self.branch(|walk| {
            parameters.iter().for_each(|(name, value)| walk.scope.set(name, value.clone()));
            walk.eval_part(&parts, 2)
        });
        let returned = self.frames.pop().map(|(_, returned)| returned).unwrap_or_default();
        changes.retain(|name, _| !parameters.contains_key(name));
        // A member or the folder is surely shared with the caller; any other name may be a local.
        for (name, value) in changes.extract_if(.., |name, _| name == FOLDER || name.contains(['.', '@'])) {
            self.scope.set(&name, value);
        }
        self.scope.merge(changes, Changes::new());
        let idle = self.idle.entry(id).or_default();
        *idle = if self.reading.steps.len() == steps { *idle + self.work - work } else { 0 };
        if returned.is_empty() && !matches!(last, Evaluated::Nothing) {
            return last;
        }
        if returned.is_empty() { Evaluated::Unknown } else { Evaluated::either(returned) }
    }

    fn bind_parameters(
        &mut self,
        parameters: &[SyntaxNode<'t>],
        arguments: Option<Vec<Evaluated<'t>>>,
    ) -> Evaluated<'t> {
        let known = arguments.is_some();
        let (keywords, positional): (Vec<_>, Vec<_>) =
            arguments.unwrap_or_default().into_iter().partition(Evaluated::is_pair);
        self.scope.set(TOPIC, if known { Evaluated::List(positional.clone()) } else { Evaluated::Unknown });
        let mut positional = positional.into_iter();
        for parameter in parameters {
            let name = self.text(parameter).split([':', '=', ' ']).next().unwrap_or_default();
            let value = match keywords.iter().find_map(|keyword| keyword.keyed(name)) {
                _ if name == self.grammar.instance || name == "cls" => Evaluated::named(&self.grammar.instance),
                Some(value) => value.clone(),
                None if !known => Evaluated::Unknown,
                None if name.starts_with(['*', '.']) => Evaluated::List(positional.by_ref().collect()),
                None => positional.next().unwrap_or(Evaluated::Nothing),
            };
            self.bind(parameter, value);
        }
        Evaluated::Nothing
    }
}
