//! Finding out what a call calls, and picking its arguments.

use super::names::dotted;
use super::tree::SyntaxNode;
use super::value::{Evaluated, Object};
use super::{FOLDER, Parts, Walk};
use crate::embedded::Act;
use crate::model::{Call, Effect, PathStyle, Word, mark};
use crate::packs::pattern;
use crate::packs::schema::{Meaning, Shape};

/// A call of something that the script does not define.
pub(crate) struct CallSite<'t> {
    /// The dotted callee.
    pub name: String,
    /// The text or list whose method it is, or else the callee itself.
    pub subject: Evaluated<'t>,
    pub arguments: Vec<Evaluated<'t>>,
    pub node: SyntaxNode<'t>,
    pub receiver: Option<SyntaxNode<'t>>,
}

impl<'t> CallSite<'t> {
    pub(crate) fn of(name: &str, subject: Evaluated<'t>, arguments: Vec<Evaluated<'t>>, node: &SyntaxNode<'t>) -> Self {
        Self { name: name.to_owned(), subject, arguments, node: node.clone(), receiver: None }
    }

    /// The callee as an object, which is also all that is known of what it returns.
    pub(crate) fn object(&self) -> Object {
        let source = if let Evaluated::Object(object) = &self.subject { object.source.clone() } else { None };
        Object { name: self.name.clone(), source, is_path: false }
    }
}

impl<'t> Walk<'t> {
    pub(super) fn call(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        if let Some((Shape::Member, member)) = parts.one(0).and_then(|callee| self.shape(&callee)) {
            return self.call_method(&member, &parts.all(1), &parts.node);
        }
        let callee = self.eval_part(parts, 0);
        let arguments = self.items(&parts.all(1));
        self.invoke(&callee, arguments, &parts.node)
    }

    pub(super) fn method(&mut self, parts: &Parts<'t>) -> Evaluated<'t> {
        if parts.one(0).is_some() {
            return self.call_method(parts, &parts.all(2), &parts.node);
        }
        let name = dotted(self.part_text(parts, 1));
        // In Ruby a variable does not hide the method of the same name.
        let defined = self.scope.get(&name).filter(|value| matches!(value, Evaluated::Function(_)));
        let callee = defined.cloned().unwrap_or_else(|| Evaluated::named(name));
        let arguments = self.items(&parts.all(2));
        self.invoke(&callee, arguments, &parts.node)
    }

    /// The first two of `member`'s parts are the receiver and the method's name.
    fn call_method(
        &mut self,
        member: &Parts<'t>,
        arguments: &[SyntaxNode<'t>],
        node: &SyntaxNode<'t>,
    ) -> Evaluated<'t> {
        let (receiver, method) = (self.eval_part(member, 0), self.part_text(member, 1));
        let arguments = self.items(arguments);
        let is_list = |choice: &Evaluated| matches!(choice, Evaluated::List(_));
        // A list is changed as a whole, so its choices stay together.
        let whole = receiver.choices().iter().all(is_list);
        let mut results = Vec::new();
        for choice in if whole { std::slice::from_ref(&receiver) } else { receiver.choices() } {
            let (name, subject) = match choice {
                Evaluated::Nothing if receiver.choices().len() > 1 => continue,
                Evaluated::Object(object) => (object.member(method).name, Evaluated::Object(object.member(method))),
                Evaluated::Text(_) => (format!("<text>.{method}"), choice.clone()),
                _ if whole || is_list(choice) => (format!("<list>.{method}"), choice.clone()),
                _ => (format!("<unknown>.{method}"), Evaluated::Unknown),
            };
            results.push(match choice.keyed(method).or_else(|| self.scope.get(&name)).cloned() {
                Some(defined) => self.invoke(&defined, arguments.clone(), node),
                None => {
                    let call = CallSite::of(&name, subject, arguments.clone(), node);
                    self.call_outside(CallSite { receiver: member.one(0), ..call })
                }
            });
        }
        Evaluated::either(results)
    }

    pub(super) fn invoke(
        &mut self,
        callee: &Evaluated<'t>,
        arguments: Vec<Evaluated<'t>>,
        node: &SyntaxNode<'t>,
    ) -> Evaluated<'t> {
        self.deeper(|walk| match callee {
            Evaluated::Function(function) => walk.run_function(function, Some(arguments)),
            Evaluated::Either(choices) => Evaluated::either(
                choices.iter().map(|choice| walk.invoke(choice, arguments.clone(), node)).collect::<Vec<_>>(),
            ),
            Evaluated::Object(object) => walk.call_outside(CallSite::of(&object.name, callee.clone(), arguments, node)),
            // PHP names a callback by a string.
            Evaluated::Text(name) => walk.call_outside(CallSite::of(name.text(), Evaluated::Unknown, arguments, node)),
            _ => walk.call_outside(CallSite::of("<unknown>", Evaluated::Unknown, arguments, node)),
        })
    }

    fn call_outside(&mut self, call: CallSite<'t>) -> Evaluated<'t> {
        if call.name.trim_end_matches(".new") == self.grammar.instance {
            return self.construct(call);
        }
        if let Some(meaning) = self.meaning(&call) {
            self.perform(meaning, &call);
            return self.result(meaning, &call);
        }
        let method = call.name.rsplit('.').next().unwrap_or_default();
        if let Some(Evaluated::Function(own)) = self.scope.get(&format!("{}.{method}", self.grammar.instance)).cloned()
        {
            return self.run_function(&own, Some(call.arguments));
        }
        if pattern::matches_any(self.wanted, &call.name) {
            let effect = Effect::Call(Call { name: call.name.clone() });
            self.emit(&Meaning::default(), &call, Act::Effect(effect));
        }
        if call.name.starts_with("<list>") {
            self.push(call.receiver.as_ref(), &call.subject, vec![Evaluated::Unknown]);
        }
        self.run_callbacks(&call.arguments, None);
        Evaluated::Object(call.object())
    }

    fn construct(&mut self, call: CallSite<'t>) -> Evaluated<'t> {
        let instance = &self.grammar.instance;
        let mut names = self.grammar.constructors.iter().map(|name| format!("{instance}.{name}"));
        if let Some(Evaluated::Function(constructor)) = names.find_map(|name| self.scope.get(&name).cloned()) {
            self.run_function(&constructor, Some(call.arguments));
        }
        Evaluated::named(instance)
    }

    /// Whatever is handed a function may call it.
    pub(super) fn run_callbacks(&mut self, arguments: &[Evaluated<'t>], with: Option<&Evaluated<'t>>) {
        for argument in arguments {
            match argument {
                Evaluated::Function(function) => {
                    drop(self.run_function(function, with.map(|value| vec![value.clone()])))
                }
                Evaluated::Pair(_, value) => self.run_callbacks(std::slice::from_ref(value), with),
                Evaluated::List(items) => self.run_callbacks(items, with),
                _ => {}
            }
        }
    }

    fn meaning(&self, call: &CallSite<'t>) -> Option<&'t Meaning> {
        let qualified: Vec<String> = self.included.iter().map(|module| format!("{module}.{}", call.name)).collect();
        self.grammar.calls.iter().find(|meaning| {
            qualified.iter().chain([&call.name]).any(|name| pattern::matches(&meaning.names, name))
                && meaning.when.iter().all(|(template, wanted)| self.holds(template, wanted, call))
        })
    }

    /// In a condition, what is missing or empty reads as no text, and what is unknown as `?`.
    fn holds(&self, template: &str, wanted: &str, call: &CallSite<'t>) -> bool {
        let value = self.fill(template, call).into_iter().next().unwrap_or(Evaluated::Nothing);
        value.choices().iter().any(|choice| {
            let text = match choice {
                Evaluated::Nothing | Evaluated::Function(_) => "",
                Evaluated::List(items) if items.is_empty() => "",
                Evaluated::Truth(true) => "true",
                Evaluated::Truth(false) => "false",
                other => other.known().unwrap_or("?"),
            };
            pattern::matches(wanted, text)
        })
    }

    pub(super) fn fill_all(&self, templates: &[String], call: &CallSite<'t>) -> Vec<Evaluated<'t>> {
        templates.iter().flat_map(|template| self.fill(template, call)).collect()
    }

    /// A template that is one hole gives the values in it. Any other gives one text.
    fn fill(&self, template: &str, call: &CallSite<'t>) -> Vec<Evaluated<'t>> {
        let hole = |names: &str| names.split('|').map(|name| self.pick(name, call)).find(|values| !values.is_empty());
        if let Some(only) =
            template.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).filter(|only| !only.contains('{'))
        {
            return hole(only).unwrap_or_default();
        }
        let at = self.span(&call.node);
        let mut text = Evaluated::Text(Word::empty(at));
        for (position, piece) in template.split(['{', '}']).enumerate() {
            let values = if position % 2 == 1 {
                hole(piece).unwrap_or_default()
            } else {
                self.literal(&mark::glob(piece), call)
            };
            for (count, value) in values.iter().enumerate() {
                text =
                    text.combine(value, at, |head, tail| Word::joined([head, tail], if count > 0 { "/" } else { "" }));
            }
        }
        vec![text]
    }

    fn literal(&self, text: &str, call: &CallSite<'t>) -> Vec<Evaluated<'t>> {
        vec![Evaluated::Text(Word::new(text, self.span(&call.node)))]
    }

    fn pick(&self, name: &str, call: &CallSite<'t>) -> Vec<Evaluated<'t>> {
        let positional = call.arguments.iter().filter(|argument| !argument.is_pair()).cloned();
        let text = |text: Option<String>| text.map(|text| self.literal(&text, call)).unwrap_or_default();
        let variable = |name, default: &str| {
            let values = (self.script.variable)(name).into_iter().filter(|value| !value.is_empty());
            let values: Vec<Evaluated> = values.flat_map(|value| self.literal(&value, call)).collect();
            if values.is_empty() { self.literal(default, call) } else { vec![Evaluated::either(values)] }
        };
        match name {
            "self" => vec![call.subject.clone()],
            "*" => call.arguments.clone(),
            "@source" => call.object().source.map(Evaluated::Text).into_iter().collect(),
            "@property" => text(call.name.rsplit('.').next().map(str::to_owned)),
            "@home" => variable("HOME", &format!("/home/{}", mark::UNKNOWN)),
            "@temp" if *self.script.paths == PathStyle::Windows => variable("TEMP", "/tmp"),
            "@temp" => variable("TMPDIR", "/tmp"),
            "@fresh" => text(Some(mark::FRESH.into())),
            "@script" => text(self.script.path.map(str::to_owned)),
            "@arguments" => self.script.arguments.iter().cloned().map(Evaluated::Text).collect(),
            "@folder" => self.scope.get(FOLDER).cloned().into_iter().collect(),
            _ if name.starts_with('$') => self.scope.get(name).cloned().into_iter().collect(),
            _ if name.starts_with('=') => self.literal(&name[1..], call),
            _ => match (name.trim_end_matches("..").parse(), name.ends_with("..")) {
                (Ok(first), true) => positional.skip(first).collect(),
                (Ok(position), false) => positional.skip(position).take(1).filter(is_given).collect(),
                _ => call
                    .arguments
                    .iter()
                    .find_map(|argument| argument.keyed(name))
                    .cloned()
                    .into_iter()
                    .filter(is_given)
                    .collect(),
            },
        }
    }
}

/// `None` and the empty string ask for a default.
fn is_given(argument: &Evaluated) -> bool {
    !matches!(argument, Evaluated::Nothing) && argument.known() != Some("")
}
