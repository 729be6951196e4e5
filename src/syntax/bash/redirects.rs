//! Redirects, and the heredoc bodies that follow their line.

use std::cell::OnceCell;
use std::rc::Rc;

use super::scanner::{Closer, PendingHeredoc, Scanner, Scanning, ends_word, name_len};
use super::zsh;
use crate::model;
use crate::syntax::tree::{Part, Redirect, RedirectTarget, Word};

const OPERATORS: [&str; 12] = ["<<<", "<<-", "<<", "<>", "<&", "<", "&>>", "&>", ">>", ">|", ">&", ">"];

impl Scanner<'_> {
    /// Reads a redirect, if one is next.
    pub(crate) fn redirect(&mut self, redirects: &mut Vec<Redirect>) -> Scanning<bool> {
        if !matches!(self.peek(), Some(b'<' | b'>' | b'&' | b'{' | b'0'..=b'9')) {
            return Ok(false);
        }
        let (start, rest) = (self.at, self.rest());
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let named = rest.strip_prefix('{').map(name_len).filter(|&name| name > 0 && rest[name + 1..].starts_with('}'));
        self.at += named.map_or(digits, |name| name + 2);
        let numbered = self.at > start;
        let fits = |operator: &str| !(numbered && operator.starts_with('&'));
        let may_start = matches!(self.peek(), Some(b'<' | b'>' | b'&')) && !self.at_word();
        let of_zsh = if self.is_zsh() { &zsh::REDIRECTS[..] } else { &[] };
        let mut operators = of_zsh.iter().chain(&OPERATORS).copied();
        let Some(operator) =
            may_start.then(|| operators.find(|operator| fits(operator) && self.eat(operator))).flatten()
        else {
            self.at = start;
            return Ok(false);
        };
        self.skip_blanks();
        if !self.at_word() {
            self.note_error();
            return Ok(true);
        }
        let target = match operator {
            "<<" | "<<-" => RedirectTarget::Heredoc(self.heredoc_delimiter(operator == "<<-")),
            "<<<" => RedirectTarget::HereString(self.word()?),
            "<" | "<>" => RedirectTarget::Read(self.word()?),
            "<&" | ">&" => RedirectTarget::Duplicate(self.word()?),
            _ if operator.contains(">>") => RedirectTarget::Append(self.word()?),
            _ => RedirectTarget::Write(self.word()?),
        };
        // A named descriptor gets a number of its own, which is none of the standard three.
        redirects.push(Redirect {
            descriptor: numbered.then(|| rest[..digits].parse().unwrap_or(u32::MAX)),
            operator,
            target,
        });
        Ok(true)
    }

    /// A delimiter has its quotes removed, and nothing in it is expanded.
    fn heredoc_delimiter(&mut self, strips_tabs: bool) -> Rc<OnceCell<Word>> {
        let (mut delimiter, mut quoted, mut quote) = (String::new(), false, None);
        let mut characters = self.rest().chars();
        while let Some(character) = characters.clone().next() {
            if quote.is_none() && u8::try_from(character).is_ok_and(ends_word) {
                break;
            }
            characters.next();
            let next = characters.clone().next();
            match (quote, character) {
                (Some(open), _) if open == character => quote = None,
                (None, '\'' | '"') => (quote, quoted) = (Some(character), true),
                (None, '$') if matches!(next, Some('\'' | '"')) => {}
                (None | Some('"'), '\\') if next == Some('\n') => drop(characters.next()),
                (None | Some('"'), '\\') if quote.is_none() || matches!(next, Some('$' | '`' | '"' | '\\')) => {
                    quoted = true;
                    delimiter.extend(characters.next());
                }
                _ => delimiter.push(character),
            }
        }
        if quote.is_some() {
            self.note_unclosed(self.at);
        }
        self.at += self.rest().len() - characters.as_str().len();
        let body = Rc::new(OnceCell::new());
        self.heredocs.push(PendingHeredoc { delimiter, quoted, strips_tabs, body: Rc::clone(&body) });
        body
    }

    /// Reads the body of each heredoc that the line just ended has opened.
    pub(crate) fn heredoc_bodies(&mut self, closer: Closer) -> Scanning<()> {
        for heredoc in std::mem::take(&mut self.heredocs) {
            let text = self.heredoc_text(&heredoc, closer)?;
            let body = if heredoc.quoted {
                Word { span: text.span, parts: vec![Part::Text { text, quoted: true }] }
            } else {
                self.expandable_text(&text)?
            };
            heredoc.body.get_or_init(|| body);
        }
        Ok(())
    }

    fn heredoc_text(&mut self, heredoc: &PendingHeredoc, closer: Closer) -> Scanning<model::Word> {
        let (start, text) = (self.at, self.code.text());
        let (mut line_start, mut resume) = (start, text.len());
        let mut body = model::Word::default();
        let mut copied = start;
        while line_start < text.len() {
            let line_end = logical_line_end(text, line_start, heredoc.quoted);
            let whole = &text[line_start..line_end];
            let line = if heredoc.strips_tabs { whole.trim_start_matches('\t') } else { whole };
            let indent_end = line_end - line.len();
            let line = line.strip_suffix('\n').unwrap_or(line);
            if line == heredoc.delimiter
                || (!heredoc.quoted && line.contains('\n') && line.replace("\\\n", "") == heredoc.delimiter)
            {
                resume = line_end;
                break;
            }
            if closer == Closer::Parenthesis
                && line.strip_prefix(&heredoc.delimiter).is_some_and(|after| after.starts_with(')'))
            {
                resume = indent_end + heredoc.delimiter.len();
                break;
            }
            if indent_end > line_start {
                body.append_part(self.code, copied..line_start);
                copied = indent_end;
            }
            line_start = line_end;
        }
        body.append_part(self.code, copied..line_start);
        body.span = self.span(start..line_start);
        self.skip_data(resume)?;
        Ok(body)
    }
}

/// The offset after a line's newline. In an unquoted body, a backslash joins the next line on.
fn logical_line_end(text: &str, mut start: usize, quoted: bool) -> usize {
    while let Some(length) = text[start..].find('\n') {
        let backslashes = text[start..start + length].bytes().rev().take_while(|&byte| byte == b'\\').count();
        start += length + 1;
        if quoted || backslashes % 2 == 0 {
            return start;
        }
    }
    text.len()
}
