//! Expressions, by tree-sitter's parse of their mask.

use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::Lowering;
use super::tokens::{Token, TokenKind, span_of};
use super::values::Operand;
use crate::model::Span;
use crate::syntax::tree::Word;
use crate::syntax::windows::{Operator, joined, literal, output_of, simple, unknown};

const LONGEST_MASK: usize = 4096;
/// For all the expressions of one script. Later ones have an unknown value.
const MASK_BUDGET: usize = 64 * 1024;

#[derive(Default)]
pub(crate) struct Reader {
    parser: Option<Parser>,
    bytes_read: usize,
}

impl Reader {
    fn parse(&mut self, mask: &str) -> Option<Tree> {
        if mask.len() > LONGEST_MASK || self.bytes_read > MASK_BUDGET {
            return None;
        }
        self.bytes_read += mask.len();
        let parser = self.parser.get_or_insert_with(Parser::new);
        parser.set_language(&tree_sitter_powershell::LANGUAGE.into()).ok()?;
        // Recovery is the slow part, and its result would not be used.
        let mut stop_at_error =
            |state: &ParseState| if state.has_error() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let options = ParseOptions::new().progress_callback(&mut stop_at_error);
        let tree =
            parser.parse_with_options(&mut |at, _| mask.as_bytes().get(at..).unwrap_or_default(), None, Some(options));
        tree.filter(|tree| !tree.root_node().has_error())
    }
}

/// An expression's text, in which `${z}` stands for each string, variable and bracket.
pub(crate) struct Masked<'t> {
    tokens: &'t [Token],
    text: String,
    /// Where each token's mask starts.
    starts: Vec<usize>,
}

impl<'t> Masked<'t> {
    fn new(tokens: &'t [Token]) -> Self {
        let (mut text, mut starts) = (String::new(), Vec::new());
        for token in tokens {
            text.push_str(if token.attached { "" } else { " " });
            starts.push(text.len());
            match &token.kind {
                TokenKind::Bare(bare) => text.extend(bare.text().chars().map(|character| {
                    if character.is_ascii_graphic() && !"#$'\"`(){};|&".contains(character) {
                        character.to_ascii_lowercase()
                    } else {
                        'z'
                    }
                })),
                TokenKind::Comma => text.push(','),
                TokenKind::Newline => text.push(' '),
                TokenKind::Parentheses(_) => text.push_str("(${z})"),
                _ => text.push_str("${z}"),
            }
        }
        text.push('\n');
        Self { tokens, text, starts }
    }

    pub(crate) fn text(&self, node: Node) -> &str {
        self.text[node.byte_range()].trim()
    }

    /// The tokens that a node covers, wholly or in part.
    pub(crate) fn tokens(&self, node: Node) -> &'t [Token] {
        let first = self.starts.partition_point(|start| *start <= node.start_byte()).saturating_sub(1);
        &self.tokens[first..self.starts.partition_point(|start| *start < node.end_byte()).max(first)]
    }

    pub(crate) fn span(&self, node: Node) -> Span {
        span_of(self.tokens(node))
    }
}

pub(crate) fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

/// Skips the levels of precedence that have no operator.
fn innermost(mut node: Node) -> Node {
    while node.child_count() == 1
        && let Some(only) = node.child(0).filter(Node::is_named)
    {
        node = only;
    }
    node
}

impl Lowering {
    pub(crate) fn expression<'t>(&mut self, tokens: &'t [Token]) -> Operand<'t> {
        let span = span_of(tokens);
        let value = self.nested(|this| match tokens {
            // Arithmetic is not worked out, so no number is known.
            [only] if only.bare().is_some() => Operand::One(unknown([], span)),
            [only] => this.atom(only),
            _ => {
                let masked = Masked::new(tokens);
                match this.expressions.parse(&masked.text) {
                    Some(tree) => this.node(&masked, tree.root_node()),
                    None => this.unreadable(tokens),
                }
            }
        });
        value.unwrap_or_else(|| Operand::One(unknown([], span)))
    }

    /// An unknown value. Everything in brackets runs, and the words may be a command after an unknown one.
    fn unreadable<'t>(&mut self, tokens: &[Token]) -> Operand<'t> {
        let span = span_of(tokens);
        let (value, rest) =
            tokens.split_at(tokens.iter().skip(1).position(|token| !token.attached).map_or(tokens.len(), |at| at + 1));
        let first = unknown([self.concatenation(value, span)], span);
        if rest.is_empty() {
            return Operand::One(first);
        }
        let words = std::iter::once(first).chain(self.arguments(rest, Default::default()).0).collect();
        Operand::One(unknown([output_of(vec![simple(words, span).into()], span)], span))
    }

    pub(crate) fn node<'t>(&mut self, masked: &Masked<'t>, node: Node) -> Operand<'t> {
        let node = innermost(node);
        let span = masked.span(node);
        let parts = children(node);
        let value = self.nested(|this| match (node.kind(), parts.as_slice()) {
            ("braced_variable" | "parenthesized_expression", _) => {
                masked.tokens(node).first().map(|token| this.atom(token))
            }
            ("type_literal", _) => {
                let name = masked.text(node).trim_matches(['[', ']']);
                Some(Operand::Type(name.strip_prefix("system.").unwrap_or(name).to_owned()))
            }
            ("cast_expression", [_, operand]) => Some(this.node(masked, *operand)),
            ("array_literal_expression", _) => Some(Operand::List(
                parts.iter().filter(|part| part.is_named()).map(|item| this.node(masked, *item)).collect(),
            )),
            ("member_access" | "invokation_expression" | "element_access", _) => {
                this.member(masked, node.kind(), &parts, span)
            }
            ("expression_with_unary_operator", [operator, operand]) => {
                let operand = this.node(masked, *operand);
                Some(this.unary(masked.text(*operator), operand, span))
            }
            (kind, [left, operator, right]) if kind.ends_with("_expression") => {
                let (left, right) = (this.node(masked, *left), this.node(masked, *right));
                Some(this.binary(left, masked.text(*operator), right, span))
            }
            _ => None,
        });
        value.flatten().unwrap_or_else(|| Operand::One(unknown([self.inputs(masked.tokens(node), span)], span)))
    }

    /// The brackets and strings among the tokens, which may hold commands.
    fn inputs(&mut self, tokens: &[Token], span: Span) -> Word {
        if self.too_deep { literal("", span) } else { self.concatenation(tokens, span) }
    }

    fn unary<'t>(&mut self, operator: &str, operand: Operand<'t>, span: Span) -> Operand<'t> {
        match operator {
            "," => Operand::List(vec![operand]),
            "-join" => self.binary(operand, operator, Operand::One(literal("", span)), span),
            "-not" | "!" => Operand::One(Operator::Not.apply([self.scalar(operand, span)], span)),
            _ => Operand::One(unknown([self.scalar(operand, span)], span)),
        }
    }

    fn binary<'t>(&mut self, left: Operand<'t>, operator: &str, right: Operand<'t>, span: Span) -> Operand<'t> {
        let is_list =
            matches!(&left, Operand::List(_)) || matches!(&left, Operand::Variable(name) if self.lists.contains(name));
        let mut first_then_all = |first, rest| [vec![self.scalar(first, span)], self.words(rest, span)].concat();
        match operator {
            "+" if is_list => return Operand::List(vec![left, right]),
            "-as" => return left,
            "-f" => return Operand::One(Operator::Format.apply(first_then_all(left, right), span)),
            "-join" => return Operand::One(Operator::Join.apply(first_then_all(right, left), span)),
            _ => {}
        }
        let operands = [self.scalar(left, span), self.scalar(right, span)];
        Operand::One(match operator {
            "+" => joined(operands, span),
            "-eq" | "-ieq" if !is_list => Operator::Equal.apply(operands, span),
            "-ne" | "-ine" if !is_list => Operator::Not.apply([Operator::Equal.apply(operands, span)], span),
            "-and" => Operator::And.apply(operands, span),
            "-or" => Operator::Or.apply(operands, span),
            _ => unknown(operands, span),
        })
    }
}
