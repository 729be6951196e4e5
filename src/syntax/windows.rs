//! What PowerShell and cmd share on their way to the tree.
//!
//! What the tree has no node for becomes a call of an [`Operator`], which the flow works out.

use std::collections::HashSet;
use std::rc::Rc;

use super::tree::{
    Assigned, Assignment, Command, Kind, Parameter, Part, Redirect, RedirectTarget, Script, Simple, Statement, Word,
};
use crate::model::{self, Span};
use crate::packs::names::WindowsList;

pub(crate) const TRUE: &str = "$true";
pub(crate) const FALSE: &str = "$false";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    /// Prints each operand on a line.
    Output,
    /// Succeeds if its operand counts as true.
    Holds,
    Equal,
    Not,
    And,
    Or,
    /// The template, then its values.
    Format,
    /// The separator, then the items.
    Join,
    /// The text, what to look for, and what to put there.
    Replace,
    /// Its operand as [path text](crate::model::path).
    Path,
    Parent,
    Leaf,
    /// The folder that the named variable holds.
    TempFolder,
    /// Parameter names, a switch's with `-` before it, then `--` and the arguments.
    Bind,
}

/// What the Windows shells write as syntax, and bash as a builtin.
#[derive(Clone, Copy)]
pub(crate) enum Keyword {
    Local,
    Export,
    Exit,
    Return,
}

/// No user can type these as a command word, nor those of the operators.
const KEYWORDS: [(Keyword, &str); 4] = [
    (Keyword::Local, "<local>"),
    (Keyword::Export, "<export>"),
    (Keyword::Exit, "<exit>"),
    (Keyword::Return, "<return>"),
];
const OPERATORS: [(Operator, &str); 14] = [
    (Operator::Output, "<output>"),
    (Operator::Holds, "<holds>"),
    (Operator::Equal, "<equal>"),
    (Operator::Not, "<not>"),
    (Operator::And, "<and>"),
    (Operator::Or, "<or>"),
    (Operator::Format, "<format>"),
    (Operator::Join, "<join>"),
    (Operator::Replace, "<replace>"),
    (Operator::Path, "<path>"),
    (Operator::Parent, "<parent>"),
    (Operator::Leaf, "<leaf>"),
    (Operator::TempFolder, "<temp>"),
    (Operator::Bind, "<bind>"),
];

impl Keyword {
    pub(crate) fn named(name: &str) -> Option<Self> {
        KEYWORDS.iter().find(|(_, known)| *known == name).map(|(keyword, _)| *keyword)
    }

    pub(crate) fn name(self) -> &'static str {
        KEYWORDS[self as usize].1
    }
}

impl Operator {
    pub(crate) fn named(name: &str) -> Option<Self> {
        OPERATORS.iter().find(|(_, known)| *known == name).map(|(operator, _)| *operator)
    }

    pub(super) fn call(self, operands: impl IntoIterator<Item = Word>, span: Span) -> Command {
        call(OPERATORS[self as usize].1, operands, span)
    }

    pub(super) fn apply(self, operands: impl IntoIterator<Item = Word>, span: Span) -> Word {
        output_of(vec![self.call(operands, span).into()], span)
    }
}

/// The environment variables that the code has set so far. Others have the value that Windows gives them.
#[derive(Default)]
pub(super) struct Environment {
    assigned: HashSet<String>,
}

impl Environment {
    /// The name as the flow knows it.
    pub(crate) fn assign(&mut self, name: &str) -> String {
        self.assigned.insert(name.to_uppercase());
        stored_name(name.to_uppercase())
    }

    pub(crate) fn read(&self, name: &str, span: Span) -> Word {
        let name = name.to_uppercase();
        let usual = WindowsList::Environment
            .entries()
            .into_iter()
            .find_map(|entry| entry.strip_prefix(name.as_str())?.strip_prefix('='))
            .filter(|_| !self.assigned.contains(&name));
        let Some(usual) = usual else { return variable(&stored_name(name), None, span) };
        if let Some(rest) = usual.strip_prefix('~') {
            return Word { parts: vec![Part::Home(span), text(model::Word::new(rest, span))], span };
        }
        if usual == "?" { Operator::TempFolder.apply([literal(&name, span)], span) } else { literal(usual, span) }
    }
}

/// Setting `HOME` moves neither `$home` nor `~`, which the flow reads from that variable.
fn stored_name(name: String) -> String {
    if name == "HOME" { "env:HOME".to_owned() } else { name }
}

/// Wildcards are each command's own affair on Windows, so all text counts as quoted.
pub(super) fn text(text: model::Word) -> Part {
    Part::Text { text, quoted: true }
}

pub(super) fn verbatim(content: model::Word) -> Word {
    Word { span: content.span, parts: vec![text(content)] }
}

pub(super) fn literal(content: &str, span: Span) -> Word {
    verbatim(model::Word::new(content, span))
}

pub(super) fn variable(name: &str, index: Option<&str>, span: Span) -> Word {
    let bare = |index| Word { parts: vec![Part::Text { text: model::Word::new(index, span), quoted: false }], span };
    let parameter = Parameter { name: name.to_owned(), index: index.map(bare), operation: None, quoted: true, span };
    Word { parts: vec![Part::Parameter(Rc::new(parameter))], span }
}

/// An unknown value. The commands in `inputs` still run.
pub(super) fn unknown(inputs: impl IntoIterator<Item = Word>, span: Span) -> Word {
    Word { parts: vec![Part::Opaque(joined(inputs, span))], span }
}

pub(super) fn joined(words: impl IntoIterator<Item = Word>, span: Span) -> Word {
    Word { parts: words.into_iter().flat_map(|word| word.parts).collect(), span }
}

pub(super) fn output_of(script: Script, span: Span) -> Word {
    Word { parts: vec![Part::Substitution { script: Rc::new(script), quoted: true, span }], span }
}

/// Makes the [output](output_of) a word for each of its lines.
pub(super) fn each_line(mut output: Word) -> Word {
    if let [Part::Substitution { quoted, .. }] = output.parts.as_mut_slice() {
        *quoted = false;
    }
    output
}

/// The folder of the script that is running.
pub(super) fn script_folder(span: Span) -> Word {
    Operator::Parent.apply([variable("0", None, span)], span)
}

pub(super) fn command(kind: Kind, span: Span) -> Command {
    Command { kind, redirects: Vec::new(), span }
}

pub(super) fn statement(kind: Kind, span: Span) -> Statement {
    command(kind, span).into()
}

pub(super) fn simple(words: Vec<Word>, span: Span) -> Command {
    command(Kind::Simple(Simple { words, ..Simple::default() }), span)
}

pub(super) fn call(name: &str, arguments: impl IntoIterator<Item = Word>, span: Span) -> Command {
    simple(std::iter::once(literal(name, span)).chain(arguments).collect(), span)
}

pub(super) fn assign(name: String, value: Word, span: Span) -> Command {
    let assignments = vec![Assignment { name, value: Assigned::Scalar(value), adds: false }];
    command(Kind::Simple(Simple { assignments, ..Simple::default() }), span)
}

/// The command with its output thrown away.
pub(super) fn discarding(mut command: Command) -> Command {
    let nowhere = RedirectTarget::Write(literal("/dev/null", command.span));
    command.redirects.insert(0, Redirect { descriptor: None, operator: ">", target: nowhere });
    command
}

/// The length of the redirection operator that the text starts with, such as `>`, `2>>` or `*>&1`.
pub(super) fn redirection_len(text: &str) -> Option<usize> {
    let stream = usize::from(text.starts_with(|first: char| first.is_ascii_digit() || first == '*'));
    let operator = match &text.as_bytes()[stream..] {
        [b'>', b'&', digit, ..] if digit.is_ascii_digit() => 3,
        [b'>', b'>', ..] => 2,
        [b'>' | b'<', ..] => 1,
        _ => return None,
    };
    Some(stream + operator)
}

/// `file` is `None` for `2>&1` and its kin.
pub(super) fn redirection(operator: &model::Word, file: Option<Word>) -> Redirect {
    let written = operator.text();
    let descriptor = written.chars().next().and_then(|stream| stream.to_digit(10));
    let as_path = |file: Word| Operator::Path.apply([file.clone()], file.span);
    let (operator, target) = match file.map(as_path) {
        None => {
            (">&", RedirectTarget::Duplicate(literal(written.rsplit('&').next().unwrap_or_default(), operator.span)))
        }
        Some(file) if written.ends_with(">>") => (">>", RedirectTarget::Append(file)),
        Some(file) if written.ends_with('<') => ("<", RedirectTarget::Read(file)),
        Some(file) => (">", RedirectTarget::Write(file)),
    };
    Redirect { descriptor, operator, target }
}

/// A command line's arguments, as a Windows program splits it.
pub(crate) fn split_arguments(line: &model::Word) -> Vec<model::Word> {
    let mut words = Vec::new();
    let mut word: Option<model::Word> = None;
    let mut quoted = false;
    let mut characters = line.text().char_indices().peekable();
    while let Some((mut at, character)) = characters.next() {
        if character.is_whitespace() && !quoted {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_with(|| line.slice(at..at));
        if character == '"' {
            quoted = !quoted;
            continue;
        }
        if character == '\\' && characters.next_if(|(_, next)| *next == '"').is_some() {
            at += 1;
        }
        let range = at..at + character.len_utf8();
        word.span = if word.text().is_empty() {
            line.span_of(range.clone())
        } else {
            word.span.cover(line.span_of(range.clone()))
        };
        word.append_part(line, range);
    }
    words.extend(word);
    words
}
