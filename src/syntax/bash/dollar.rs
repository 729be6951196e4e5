//! Everything that starts with `$`.

use std::rc::Rc;

use super::scanner::{Scanner, Scanning, name_len};
use super::words::{Context, Tilde, expand_tilde};
use crate::syntax::tree::{Operation, Parameter, Part, Word};

const SPECIAL_PARAMETERS: [char; 7] = ['@', '*', '#', '?', '-', '$', '!'];

impl Scanner<'_> {
    pub(crate) fn dollar(&mut self, context: Context, parts: &mut Vec<Part>) -> Scanning<()> {
        let (start, quoted) = (self.at, context.is_quoted());
        self.at += 1;
        if let Some(expression) = self.arithmetic()? {
            parts.push(Part::Opaque(Word { span: self.span_from(start), ..expression }));
        } else if self.eat("(") {
            let script = self.substitution()?;
            parts.push(Part::Substitution { script, quoted, span: self.span_from(start) });
        } else if self.is_zsh()
            && let Some(part) = self.zsh_parameter(start, quoted)?
        {
            parts.push(part);
        } else if self.eat("{") {
            let parameter = self.deeper(|inner| inner.braced_parameter(start, quoted))?;
            parts.push(Part::Parameter(Rc::new(parameter)));
        } else if self.eat("[") {
            let expression = self.deeper(Self::subscript)?;
            parts.push(Part::Opaque(expression));
        } else if !quoted && self.peek() == Some(b'\'') {
            self.c_string(parts);
        } else if !quoted && self.peek() == Some(b'"') {
            self.double_quotes(parts)?;
        } else if let Some(name) = self.parameter_name(1) {
            let span = self.span_from(start);
            parts.push(Part::Parameter(Rc::new(Parameter { name, index: None, operation: None, quoted, span })));
        } else {
            self.add_text(parts, start..start + 1, quoted);
        }
        Ok(())
    }

    /// Reads `(( … ))`. Two parentheses that do not close together are subshells instead.
    pub(crate) fn arithmetic(&mut self) -> Scanning<Option<Word>> {
        if self.peek() != Some(b'(') {
            return Ok(None);
        }
        let Some(length) = self.rest_within_limit().strip_prefix("((").and_then(arithmetic_len) else {
            return Ok(None);
        };
        let inside = self.at + 2..self.at + 2 + length;
        self.at = inside.end + 2;
        self.count_code()?;
        self.expandable_text(&self.code.slice(inside)).map(Some)
    }

    pub(crate) fn parameter_name(&mut self, most_digits: usize) -> Option<String> {
        self.peek()?;
        let rest = self.rest();
        let digits = rest.bytes().take(most_digits).take_while(u8::is_ascii_digit).count();
        let length = name_len(rest).max(digits).max(usize::from(rest.starts_with(SPECIAL_PARAMETERS)));
        self.at += length;
        (length > 0).then(|| rest[..length].to_owned())
    }

    pub(crate) fn subscript(&mut self) -> Scanning<Word> {
        let (start, mut parts, mut open) = (self.at, Vec::new(), 1);
        while open > 0 {
            let more = self.text_in(Context::Operand { quoted: true, stop: b']' })?;
            let opened =
                |part: &Part| if let Part::Text { text, .. } = part { text.text().matches('[').count() } else { 0 };
            // A bracket that nothing in the word closes is text.
            let closes_later = self
                .rest()
                .bytes()
                .skip(1)
                .take_while(|byte| !byte.is_ascii_whitespace())
                .take(256)
                .any(|byte| byte == b']');
            open += more.parts.iter().map(opened).sum::<usize>();
            parts.extend(more.parts);
            open = if self.eat("]") && closes_later { open - 1 } else { 0 };
        }
        Ok(Word { parts, span: self.span_from(start) })
    }

    fn braced_parameter(&mut self, start: usize, quoted: bool) -> Scanning<Parameter> {
        // `${#name}` is a length and `${!name}` an indirection, but `${#}` and `${!}` are parameters.
        let derived =
            (!self.rest().starts_with("#}") && self.eat("#")) || (!self.rest().starts_with("!}") && self.eat("!"));
        let name = self.parameter_name(usize::MAX).unwrap_or_default();
        let index = if self.eat("[") { Some(self.subscript()?) } else { None };
        let mut operation = if self.peek() == Some(b'}') { None } else { Some(self.operation(quoted)?) };
        if derived {
            operation = Some((Operation::Other, operation.map(|(_, operand)| operand).unwrap_or_default()));
        }
        if !self.eat("}") {
            self.note_unclosed(start + 2);
        }
        Ok(Parameter { name, index, operation, quoted, span: self.span_from(start) })
    }

    pub(crate) fn operation(&mut self, quoted: bool) -> Scanning<(Operation, Word)> {
        let operand = |quoted: bool| Context::Operand { quoted, stop: b'}' };
        let colon = self.eat(":");
        let operators: &[&str] =
            if colon { &["-", "=", "+", "?"] } else { &["-", "=", "+", "?", "##", "#", "%%", "%", "//", "/"] };
        let operator = operators.iter().copied().find(|operator| self.eat(operator)).unwrap_or_default();
        let (operation, context) = match operator {
            "-" | "=" => (Operation::Default { assigns: operator == "=", if_empty: colon }, operand(quoted)),
            "+" => (Operation::Alternative, operand(quoted)),
            "?" => (Operation::Required, operand(quoted)),
            // A pattern's wildcards and quotes work even inside double quotes.
            "#" | "##" => (Operation::StripPrefix { longest: operator == "##" }, operand(false)),
            "%" | "%%" => (Operation::StripSuffix { longest: operator == "%%" }, operand(false)),
            "/" | "//" => {
                let pattern = self.text_in(Context::Operand { quoted: false, stop: b'/' })?;
                self.eat("/");
                return Ok((
                    Operation::Replace { all: operator == "//", with: self.text_in(operand(false))? },
                    pattern,
                ));
            }
            _ if colon => (Operation::Slice, operand(true)),
            _ => (Operation::Other, operand(true)),
        };
        Ok((operation, expand_tilde(self.text_in(context)?, Tilde::AtStart)))
    }

    /// `$'…'`
    fn c_string(&mut self, parts: &mut Vec<Part>) {
        let (inside, bytes) = (self.at + 1, self.code.text().as_bytes());
        let mut end = inside;
        while end < bytes.len() && bytes[end] != b'\'' {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        self.at = end.min(bytes.len());
        let mut text = self.code.slice(inside..self.at).unescaped();
        // Bash hands the string to C, where it ends at a NUL.
        text.truncate(text.text().find('\0').unwrap_or(text.text().len()));
        parts.push(Part::Text { text, quoted: true });
        if !self.eat("'") {
            self.note_unclosed(inside);
        }
    }
}

/// The length of the text before `))`, if the two opening parentheses close together.
fn arithmetic_len(text: &str) -> Option<usize> {
    let (mut depth, mut quote, mut bytes) = (0_usize, None, text.bytes().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match (quote, byte) {
            (None | Some(b'"'), b'\\') => drop(bytes.next()),
            (Some(open), _) => quote = (byte != open).then_some(open),
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, b'(') => depth += 1,
            (None, b')') if depth == 0 => return text[at..].starts_with("))").then_some(at),
            (None, b')') => depth -= 1,
            _ => {}
        }
    }
    None
}
