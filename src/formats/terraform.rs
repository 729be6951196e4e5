//! Terraform: the `local-exec` and `remote-exec` provisioners.

use std::ops::Range;

use tree_sitter::{Node, Parser};

use super::recognise::interpreter_language;
use super::template::unknown;
use super::{Extraction, Snippet, SnippetSetup};
use crate::model::{Language, Machine, Span, Word};

pub(super) fn extract(text: &str) -> Extraction {
    let mut parser = Parser::new();
    let Some(tree) =
        parser.set_language(&tree_sitter_hcl::LANGUAGE.into()).ok().and_then(|()| parser.parse(text, None))
    else {
        return Extraction { fault: Some("the Terraform parser gave up".to_owned()), ..Extraction::default() };
    };
    let file = File { text };
    let is_provisioner = |node: Node<'_>| node.kind() == "block" && file.child_text(node, 0) == "provisioner";
    let snippets = outermost(tree.root_node(), is_provisioner).into_iter().flat_map(|block| file.snippets(block));
    let errors = outermost(tree.root_node(), |node| node.is_error() || node.is_missing());
    let line = errors.first().map_or(0, |error| error.start_position().row) + 1;
    let fault = tree.root_node().has_error().then(|| format!("not valid Terraform, from line {line}"));
    Extraction { snippets: snippets.collect(), fault, ..Extraction::default() }
}

/// The nodes that fit, in order, without looking inside them.
fn outermost<'tree>(top: Node<'tree>, fits: impl Fn(Node<'tree>) -> bool) -> Vec<Node<'tree>> {
    let (mut found, mut pending) = (Vec::new(), vec![top]);
    let mut cursor = top.walk();
    while let Some(node) = pending.pop() {
        if fits(node) {
            found.push(node);
        } else {
            let first = pending.len();
            pending.extend(node.children(&mut cursor));
            pending[first..].reverse();
        }
    }
    found
}

struct File<'a> {
    text: &'a str,
}

impl File<'_> {
    fn child_text(&self, node: Node<'_>, index: u32) -> &str {
        node.named_child(index)
            .and_then(|child| self.text.get(child.byte_range()))
            .unwrap_or_default()
            .trim_matches('"')
    }

    fn snippets(&self, block: Node<'_>) -> Vec<Snippet> {
        let attributes = outermost(block, |node| node.kind() == "attribute");
        let attribute = |name: &str| attributes.iter().copied().find(|node| self.child_text(*node, 0) == name);
        let strings = |name: &str| attribute(name).map(|node| self.strings(node)).unwrap_or_default();
        let mut surroundings = SnippetSetup::default();
        if self.child_text(block, 1) == "remote-exec" {
            let code = Word::joined(&strings("inline"), "\n");
            let extractor = "terraform.provisioner.remote_exec";
            let snippet = Snippet::code(extractor, code, Language::Bash, Machine::Remote, surroundings);
            return vec![Snippet { other_language: Some(Language::PowerShell), ..snippet }];
        }
        let entries = attribute("environment").map(|node| outermost(node, |node| node.kind() == "object_elem"));
        for entry in entries.unwrap_or_default() {
            if let Some([value]) = entry.child_by_field_name("val").map(|value| self.strings(value)).as_deref() {
                surroundings.variables.insert(self.child_text(entry, 0).to_owned(), value.text().to_owned());
            }
        }
        surroundings.folder = strings("working_dir").first().map(|folder| folder.text().to_owned());
        let named = strings("interpreter").iter().find_map(|word| interpreter_language(word.text()));
        let language = named.unwrap_or(Language::Bash);
        let snippet = |code| Snippet {
            other_language: named.is_none().then_some(Language::Cmd),
            ..Snippet::code("terraform.provisioner.local_exec", code, language, Machine::Local, surroundings.clone())
        };
        strings("command").into_iter().map(snippet).collect()
    }

    /// The strings that an expression is made of: a list's items, or both arms of a condition.
    fn strings(&self, expression: Node<'_>) -> Vec<Word> {
        let is_string = |node: Node<'_>| matches!(node.kind(), "string_lit" | "quoted_template" | "heredoc_template");
        let is_operand = |node: Node<'_>| matches!(node.kind(), "operation" | "index");
        let found = outermost(expression, |node| is_string(node) || is_operand(node));
        let strings = found.into_iter().filter(|node| is_string(*node)).map(|node| self.string(node));
        // What is left out is a separator, as in `join(" && ", […])`.
        strings.filter(|word| word.text().contains(|character: char| !" \n;&|,".contains(character))).collect()
    }

    fn string(&self, node: Node<'_>) -> Word {
        let written = &self.text[node.byte_range()];
        let is_heredoc = node.kind() == "heredoc_template";
        let inside = if is_heredoc {
            written.find('\n').map_or(0, |opening| opening + 1)..written.rfind('\n').map_or(0, |closing| closing + 1)
        } else {
            1..written.len().saturating_sub(1)
        };
        let indents = written.get(inside.clone()).unwrap_or_default().lines().filter(|line| !line.trim().is_empty());
        let indent = indents.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min();
        let indent = indent.filter(|_| written.starts_with("<<-")).unwrap_or(0);
        let (mut at, end) = (node.start_byte() + inside.start, node.start_byte() + inside.end);
        let mut word = Word::empty(Span::new(0, at..end));
        let is_directive = |kind: &str| {
            matches!(
                kind,
                "template_for_start"
                    | "template_for_end"
                    | "template_if_intro"
                    | "template_else_intro"
                    | "template_if_end"
            )
        };
        for hole in outermost(node, |part| part.kind() == "template_interpolation" || is_directive(part.kind())) {
            self.add_literal(&mut word, at..hole.start_byte(), is_heredoc, indent);
            at = hole.end_byte();
            match self.text[hole.byte_range()].trim_start() {
                "${path.module}" | "${path.root}" | "${path.cwd}" => word.push(".", Span::new(0, hole.byte_range())),
                _ if is_directive(hole.kind()) => {}
                _ => word.push(&unknown(), Span::new(0, hole.byte_range())),
            }
        }
        self.add_literal(&mut word, at..end, is_heredoc, indent);
        word
    }

    fn add_literal(&self, word: &mut Word, range: Range<usize>, is_heredoc: bool, indent: usize) {
        let mut at = range.start;
        while let Some(rest) = self.text.get(at..range.end).filter(|rest| !rest.is_empty()) {
            let blanks = rest.bytes().take(indent).take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            let is_line_start = |at: usize| self.text[..at].ends_with('\n');
            let (text, length) = match rest.as_bytes() {
                _ if blanks > 0 && is_line_start(at) => ("", blanks),
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => (&rest[1..3], 3),
                [b'\\', b'n', ..] if !is_heredoc => ("\n", 2),
                [b'\\', b't', ..] if !is_heredoc => ("\t", 2),
                [b'\\', b'"' | b'\\', ..] if !is_heredoc => (&rest[1..2], 2),
                _ => (&rest[..rest.ceil_char_boundary(1)], rest.ceil_char_boundary(1)),
            };
            word.push(text, Span::new(0, at..at + length));
            at += length;
        }
    }
}
