//! The grammar of a justfile. After an error it goes on at the next line that is not indented.

use std::collections::HashMap;
use std::rc::Rc;

use crate::model::{Span, Word};

const DEEPEST_EXPRESSION: usize = 64;

#[derive(Default)]
pub(crate) struct Justfile {
    pub recipes: Vec<Rc<Recipe>>,
    pub variables: HashMap<String, Rc<Expression>>,
    pub exported: Vec<String>,
    pub aliases: HashMap<String, String>,
    /// A setting with no value is `true`.
    pub settings: HashMap<String, Rc<Expression>>,
    pub imports: Vec<Expression>,
    /// Each module's name, and its path if one is written.
    pub modules: Vec<(String, Option<Expression>)>,
    /// The offset of the first thing that made no sense.
    pub error: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Recipe {
    pub name: String,
    pub attributes: Vec<(String, Vec<Expression>)>,
    pub parameters: Vec<Parameter>,
    /// Each with its arguments. Those from `first_subsequent` on run after the recipe.
    pub dependencies: Vec<(String, Vec<Expression>)>,
    pub first_subsequent: usize,
    pub lines: Vec<Vec<Fragment>>,
}

pub(crate) struct Parameter {
    pub name: String,
    pub default: Option<Expression>,
    pub is_exported: bool,
    /// `*` or `+`
    pub repeat: Option<char>,
}

pub(crate) enum Fragment {
    Text(Word),
    Interpolation(Expression, Span),
}

pub(crate) enum Expression {
    Text(String),
    Variable(String),
    Backtick(Word),
    /// A function or an operator. `[` makes a list.
    Call(String, Vec<Expression>),
    If(Box<[Expression; 3]>, Span),
}

struct Parser<'a> {
    file: &'a Word,
    at: usize,
    /// How many brackets are open. Inside one, a line's end is white space.
    depth: usize,
}

impl Justfile {
    /// Adds the items of a file, or of one that it imports.
    pub(crate) fn read(&mut self, file: &Word) {
        let mut parser = Parser { file, at: 0, depth: 0 };
        let mut attributes = Vec::new();
        while !parser.rest().is_empty() {
            if parser.end_of_line().or_else(|| parser.item(self, &mut attributes)).is_none() {
                self.error.get_or_insert(parser.at);
                parser.recover();
            }
        }
    }
}

impl<'a> Parser<'a> {
    fn item(&mut self, file: &mut Justfile, attributes: &mut Vec<(String, Vec<Expression>)>) -> Option<()> {
        if self.eat("[") {
            attributes.extend(self.sequence("]", Self::attribute)?);
            return self.end_of_line();
        }
        let attributes = std::mem::take(attributes);
        let start = self.at;
        // Keywords are good names for recipes too, so what follows one decides.
        if self.declaration(file).is_some() {
            return Some(());
        }
        (self.at, self.depth) = (start, 0);
        let recipe = self.recipe()?;
        file.recipes.push(Rc::new(Recipe { attributes, ..recipe }));
        Some(())
    }

    fn declaration(&mut self, file: &mut Justfile) -> Option<()> {
        let first = self.name()?;
        if self.eat(":=") {
            file.variables.insert(first.to_owned(), Rc::new(self.last_expression()?));
            return Some(());
        }
        match first {
            "alias" => {
                let name = self.name().filter(|_| self.eat(":="))?;
                file.aliases.insert(name.to_owned(), self.path()?);
                self.end_of_line()?;
            }
            "export" | "eager" => {
                let exports = first == "export" || self.keyword("export");
                let name = self.name().filter(|_| self.eat(":="))?;
                file.variables.insert(name.to_owned(), Rc::new(self.last_expression()?));
                file.exported.extend(exports.then(|| name.to_owned()));
            }
            "set" => {
                let name = self.name()?;
                let value = if self.eat(":=") { self.expression()? } else { Expression::Variable("true".to_owned()) };
                self.end_of_line()?;
                file.settings.insert(name.to_owned(), Rc::new(value));
            }
            "import" => {
                self.eat("?");
                file.imports.push(self.last_expression()?);
            }
            "mod" => {
                self.eat("?");
                let name = self.name()?;
                let path = if self.end_of_line().is_some() { None } else { Some(self.last_expression()?) };
                file.modules.push((name.to_owned(), path));
            }
            "unexport" => self.name().and_then(|_| self.end_of_line())?,
            _ => {
                self.eat("(").then(|| self.sequence(")", Self::name))??;
                self.eat(":=").then(|| self.last_expression())??;
            }
        }
        Some(())
    }

    fn attribute(&mut self) -> Option<(String, Vec<Expression>)> {
        let name = self.name()?.to_owned();
        let argument = |parser: &mut Self| {
            let value = parser.expression()?;
            if parser.eat("=") { parser.expression() } else { Some(value) }
        };
        if self.eat(":") {
            Some((name, vec![self.expression()?]))
        } else if self.eat("(") {
            Some((name, self.sequence(")", argument)?))
        } else {
            Some((name, Vec::new()))
        }
    }

    fn recipe(&mut self) -> Option<Recipe> {
        self.eat("@");
        let mut recipe = Recipe { name: self.name()?.to_owned(), ..Recipe::default() };
        while !self.eat(":") {
            let repeat = ["*", "+"].into_iter().find(|sign| self.eat(sign)).and_then(|sign| sign.chars().next());
            let (is_exported, name) = (self.eat("$"), self.name()?.to_owned());
            let default = if self.eat("=") { Some(self.value()?) } else { None };
            recipe.parameters.push(Parameter { name, default, is_exported, repeat });
        }
        let mut first_subsequent = None;
        while self.end_of_line().is_none() {
            if self.eat("&&") {
                first_subsequent = Some(recipe.dependencies.len());
            }
            self.eat("*");
            let dependency = if self.eat("(") { self.within(Self::dependency)? } else { (self.path()?, Vec::new()) };
            recipe.dependencies.push(dependency);
        }
        recipe.first_subsequent = first_subsequent.unwrap_or(recipe.dependencies.len());
        let mut indent = None;
        while self.rest().starts_with([' ', '\t', '\n']) {
            let blanks = self.rest().len() - self.rest().trim_start_matches([' ', '\t']).len();
            if self.rest()[blanks..].starts_with('\n') && indent.is_none() {
                self.at += blanks + 1;
                continue;
            }
            self.at += blanks.min(*indent.get_or_insert(blanks));
            recipe.lines.push(self.line()?);
        }
        Some(recipe)
    }

    fn dependency(&mut self) -> Option<(String, Vec<Expression>)> {
        let (name, mut arguments) = (self.path()?, Vec::new());
        while !self.eat(")") {
            self.eat("*");
            arguments.push(self.expression()?);
        }
        Some((name, arguments))
    }

    fn line(&mut self) -> Option<Vec<Fragment>> {
        let mut fragments = Vec::new();
        loop {
            let rest = self.rest();
            let stops = |&(at, found): &(usize, &str)| found == "\n" || rest[at..].starts_with("{{");
            let length = rest.match_indices(['\n', '{']).find(stops).map_or(rest.len(), |(at, _)| at);
            let is_escape = rest[length..].starts_with("{{{{");
            fragments.push(Fragment::Text(self.file.sub(&rest[..length + if is_escape { 2 } else { 0 }])));
            self.at += length;
            let start = self.at;
            if is_escape {
                self.at += 4;
            } else if self.rest().starts_with("{{") {
                self.at += 2;
                let expression = self.enclosed("}}")?;
                fragments.push(Fragment::Interpolation(expression, self.file.span_of(start..self.at)));
            } else {
                self.at += usize::from(!self.rest().is_empty());
                return Some(fragments);
            }
        }
    }

    fn last_expression(&mut self) -> Option<Expression> {
        self.expression().filter(|_| self.end_of_line().is_some())
    }

    fn expression(&mut self) -> Option<Expression> {
        let comparison = |parser: &mut Self| {
            let left = parser.concatenation()?;
            match ["==", "!=", "=~", "!~"].into_iter().find(|operator| parser.eat(operator)) {
                Some(operator) => Some(Expression::Call(operator.to_owned(), vec![left, parser.concatenation()?])),
                None => Some(left),
            }
        };
        self.chain("||", |parser| parser.chain("&&", comparison))
    }

    fn chain(&mut self, operator: &str, operand: impl Fn(&mut Self) -> Option<Expression>) -> Option<Expression> {
        let mut operands = vec![operand(self)?];
        while self.eat(operator) {
            operands.push(operand(self)?);
        }
        if operands.len() == 1 { operands.pop() } else { Some(Expression::Call(operator.to_owned(), operands)) }
    }

    fn concatenation(&mut self) -> Option<Expression> {
        let mut parts = Vec::new();
        loop {
            while self.eat("/") {
                parts.push(Expression::Text("/".to_owned()));
            }
            parts.push(if self.keyword("if") { self.conditional()? } else { self.value()? });
            if self.eat("++") {
                parts.push(Expression::Text(" ".to_owned()));
            } else if !self.eat("+") && !self.rest().starts_with('/') {
                return if parts.len() == 1 { parts.pop() } else { Some(Expression::Call("+".to_owned(), parts)) };
            }
        }
    }

    fn conditional(&mut self) -> Option<Expression> {
        let at = self.file.span_of(self.at - 1..self.at);
        let condition = self.enclosed("{")?;
        let then = self.enclosed("}")?;
        let end = self.at;
        let otherwise = if !self.within(|parser| Some(parser.keyword("else")))? {
            self.at = end;
            Expression::Text(String::new())
        } else if self.within(|parser| Some(parser.eat("{")))? {
            self.enclosed("}")?
        } else {
            self.within(|parser| parser.keyword("if").then(|| parser.conditional())?)?
        };
        Some(Expression::If(Box::new([condition, then, otherwise]), at))
    }

    fn value(&mut self) -> Option<Expression> {
        if self.eat("!") {
            return Some(Expression::Call("!".to_owned(), vec![self.within(Self::value)?]));
        } else if self.eat("(") {
            return self.enclosed(")");
        } else if self.eat("[") {
            return Some(Expression::Call("[".to_owned(), self.sequence("]", Self::expression)?));
        } else if self.rest().starts_with('`') {
            return self.quoted().map(Expression::Backtick);
        } else if self.rest().starts_with(['\'', '"']) {
            return self.quoted().map(|text| Expression::Text(text.text().to_owned()));
        }
        let name = self.name()?.to_owned();
        if matches!(name.as_str(), "x" | "f") && self.rest().starts_with(['\'', '"']) {
            Some(Expression::Call(name, vec![self.value()?]))
        } else if self.eat("(") {
            Some(Expression::Call(name, self.sequence(")", Self::expression)?))
        } else {
            Some(Expression::Variable(name))
        }
    }

    /// A string or backtick, with one delimiter or three.
    fn quoted(&mut self) -> Option<Word> {
        let rest = self.rest();
        let delimiter = if rest.starts_with(&rest[..1].repeat(3)) { &rest[..3] } else { &rest[..1] };
        let (inside, is_cooked) = (&rest[delimiter.len()..], delimiter.starts_with('"'));
        let mut length = 0;
        while !inside.as_bytes().get(length..)?.starts_with(delimiter.as_bytes()) {
            length += if is_cooked && inside.as_bytes().get(length) == Some(&b'\\') { 2 } else { 1 };
        }
        self.at += length + 2 * delimiter.len();
        let text = self.file.sub(if delimiter.len() == 3 { inside[..length].trim() } else { &inside[..length] });
        Some(if is_cooked { text.replace("\\\n", &Word::default()).unescaped() } else { text })
    }

    fn enclosed(&mut self, close: &str) -> Option<Expression> {
        self.within(|parser| parser.expression().filter(|_| parser.eat(close)))
    }

    /// Items with commas between them, up to and with `close`.
    fn sequence<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        self.within(|parser| {
            let mut items = Vec::new();
            while !parser.eat(close) {
                items.push(item(parser)?);
                parser.eat(",");
            }
            Some(items)
        })
    }

    fn within<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let found = if self.depth <= DEEPEST_EXPRESSION { read(self) } else { None };
        self.depth -= 1;
        found
    }

    /// `module::recipe`
    fn path(&mut self) -> Option<String> {
        let mut names = vec![self.name()?];
        while self.eat("::") {
            names.push(self.name()?);
        }
        Some(names.join("::"))
    }

    fn name(&mut self) -> Option<&'a str> {
        self.skip_blanks();
        let rest = self.rest();
        let length = rest.find(|next: char| !next.is_ascii_alphanumeric() && next != '_' && next != '-');
        let name = &rest[..length.unwrap_or(rest.len())];
        name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_').then(|| {
            self.at += name.len();
            name
        })
    }

    fn keyword(&mut self, keyword: &str) -> bool {
        let start = self.at;
        let is_there = self.name() == Some(keyword);
        if !is_there {
            self.at = start;
        }
        is_there
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip_blanks();
        let is_there = self.rest().starts_with(token);
        self.at += if is_there { token.len() } else { 0 };
        is_there
    }

    fn end_of_line(&mut self) -> Option<()> {
        (self.eat("\n") || self.rest().is_empty()).then_some(())
    }

    fn skip_blanks(&mut self) {
        loop {
            self.at += match self.rest().as_bytes() {
                [b' ' | b'\t', ..] => 1,
                [b'\n', ..] if self.depth > 0 => 1,
                [b'\\', b'\n', ..] => 2,
                [b'#', ..] => self.rest().find('\n').unwrap_or(self.rest().len()),
                _ => return,
            };
        }
    }

    fn recover(&mut self) {
        let rest = self.rest();
        let mut starts = rest.match_indices('\n').map(|(at, _)| at + 1);
        self.at += starts.find(|&start| !rest[start..].starts_with([' ', '\t', '\n'])).unwrap_or(rest.len());
    }

    fn rest(&self) -> &'a str {
        &self.file.text()[self.at..]
    }
}
