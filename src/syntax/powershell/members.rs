//! Properties, methods and indexes. A call becomes a command named `[type]::method`, or `.method` with its
//! object as the first operand, so that grammars can say what it does.

use tree_sitter::Node;

use super::Lowering;
use super::expressions::Masked;
use super::tokens::{Token, span_of};
use super::values::Operand;
use crate::model::{Language, Span};
use crate::packs::builtin;
use crate::packs::names::PowershellList;
use crate::syntax::tree::{Kind, Word};
use crate::syntax::windows::{Operator, call, joined, literal, output_of, statement, unknown, variable};

impl Lowering {
    /// `None` leaves everything unlowered.
    pub(crate) fn member<'t>(
        &mut self,
        masked: &Masked<'t>,
        kind: &str,
        parts: &[Node],
        span: Span,
    ) -> Option<Operand<'t>> {
        let (object, name) = (*parts.first()?, *parts.get(2)?);
        let name_text = masked.text(name);
        if kind == "element_access" {
            let key = masked.tokens(name).first().filter(|_| name_text == "${z}").and_then(Token::constant);
            let index =
                key.map(str::to_lowercase).or_else(|| name_text.parse::<u8>().ok().map(|_| name_text.to_owned()))?;
            let object = self.node(masked, object);
            return Some(self.element_of(object, &index, span));
        }
        if name_text.contains('$') {
            parts.get(3)?;
            let inputs = parts.iter().map(|part| self.concatenation(masked.tokens(*part), span)).collect();
            return Some(unseen_call(".<computed>", inputs, span));
        }
        if masked.text(object) == "${z}.mycommand" && matches!(name_text, "path" | "definition" | "source") {
            return Some(Operand::One(variable("0", None, span)));
        }
        let arguments = match parts.get(3) {
            Some(list) => Some(masked.tokens(*list).first()?.parenthesized()?),
            None => None,
        };
        let object = self.node(masked, object);
        Some(match arguments {
            Some(arguments) => self.method(object, name_text, arguments, span),
            None => self.property(object, name_text, span),
        })
    }

    fn entry<'t>(&self, object: &Operand, key: &str) -> Option<Operand<'t>> {
        let Operand::Variable(table) = object else { return None };
        self.tables.get(table)?.iter().any(|known| known == key).then(|| Operand::Variable(format!("{table}.{key}")))
    }

    fn element_of<'t>(&mut self, object: Operand<'t>, index: &str, span: Span) -> Operand<'t> {
        match (self.entry(&object, index), object, index.parse::<usize>()) {
            (Some(entry), ..) => entry,
            (_, Operand::Variable(name), Ok(index)) if name == "@" => {
                Operand::One(variable(&(index + 1).to_string(), None, span))
            }
            (_, Operand::Variable(name), Ok(_)) if self.lists.contains(&name) => {
                Operand::One(variable(&name, Some(index), span))
            }
            (_, object, _) => Operand::One(unknown([self.scalar(object, span)], span)),
        }
    }

    fn property<'t>(&mut self, object: Operand<'t>, name: &str, span: Span) -> Operand<'t> {
        if let Some(entry) = self.entry(&object, name) {
            return entry;
        }
        match name {
            // A file or folder is known by its path.
            "fullname" | "path" | "pspath" | "providerpath" | "source" | "guid" | "ispresent" => object,
            "parent" | "directory" | "directoryname" => {
                Operand::One(Operator::Parent.apply(self.words(object, span), span))
            }
            "name" => Operand::One(Operator::Leaf.apply(self.words(object, span), span)),
            _ => Operand::One(unknown([self.scalar(object, span)], span)),
        }
    }

    fn method<'t>(&mut self, object: Operand<'t>, name: &str, arguments: &'t [Token], span: Span) -> Operand<'t> {
        if let ("foreach", [only]) = (name, arguments)
            && let Some(block) = only.block()
        {
            let items = Some(self.items(object, span));
            return Operand::Output(vec![statement(
                Kind::For { names: vec!["_".to_owned()], items, body: self.block(block) },
                span,
            )]);
        }
        let mut operands: Vec<Word> = Vec::new();
        for argument in arguments.split(Token::is_comma).filter(|argument| !argument.iter().all(Token::is_newline)) {
            let value = self.value_of(argument, span_of(argument));
            operands.push(self.scalar(value, span_of(argument)));
        }
        let object = match object {
            Operand::Type(class) if class == "scriptblock" && name == "create" => {
                return Operand::Code(joined(operands, span));
            }
            Operand::Type(class) if class == "io.path" && name == "gettemppath" => {
                return Operand::One(joined([self.environment.read("TEMP", span), literal("\\", span)], span));
            }
            Operand::Type(class) => {
                return Operand::Output(vec![call(&format!("[{class}]::{name}"), operands, span).into()]);
            }
            // The list is no longer what was assigned to it.
            Operand::Variable(list) if matches!(name, "add" | "addrange" | "insert") && self.lists.contains(&list) => {
                let items =
                    std::iter::once(Operand::Variable(list.clone())).chain(operands.into_iter().map(Operand::One));
                return Operand::Output(vec![self.assign(list, Operand::List(items.collect()), false, span).into()]);
            }
            other => other,
        };
        operands.insert(0, self.scalar(object, span));
        let method = format!(".{name}");
        if name == "replace" {
            Operand::One(Operator::Replace.apply(operands, span))
        } else if matches!(name, "invoke" | "getbytes" | "getstring")
            || builtin::grammar(Some(Language::PowerShell), &method).is_some()
        {
            Operand::Output(vec![call(&method, operands, span).into()])
        } else if PowershellList::PureMethods.holds(name) {
            Operand::One(unknown(operands, span))
        } else {
            unseen_call(&method, operands, span)
        }
    }
}

/// A method that may do anything, such as `Save`, is a program that dcg does not know.
fn unseen_call<'t>(method: &str, mut inputs: Vec<Word>, span: Span) -> Operand<'t> {
    inputs.push(output_of(vec![call(method, [], span).into()], span));
    Operand::One(unknown(inputs, span))
}
