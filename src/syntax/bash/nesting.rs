//! Nests a flat list of tokens into a script, by tree-sitter's parse of their mask.

use std::cell::RefCell;
use std::rc::Rc;

use tree_sitter::{Node, Parser, Tree};

use super::tokens::{Joint, Token, TokenKind};
use crate::syntax::tree::{Arm, Command, Kind, Pipeline, Script, Statement};

/// A whole command, before the operators group it with its neighbours.
struct Item {
    command: Command,
    negated: bool,
    joint: Joint,
}

struct Masked {
    /// Each is taken as the tree is lowered.
    tokens: Vec<Option<Token>>,
    /// Where each token's mask starts. The tokens of one run of plain commands share a mask.
    starts: Vec<usize>,
}

/// The script, and whether its keywords nest properly.
pub(crate) fn nest(tokens: Vec<Token>) -> (Script, bool) {
    if tokens.iter().all(|token| token.kind.is_leaf()) {
        return (group(tokens.into_iter().map(loose_item)), true);
    }
    let (mask, starts) = mask(&tokens);
    let mut masked = Masked { tokens: tokens.into_iter().map(Some).collect(), starts };
    let tree = parse(&mask).filter(|tree| !tree.root_node().has_error());
    let mut script = tree.map(|tree| masked.script(&children(tree.root_node()))).unwrap_or_default();
    // An error tree is not safe to walk. Whatever was not placed may run, in an unknown order of branches.
    let holds_words = |token: &Token| {
        !matches!(token.kind, TokenKind::Keyword(_) | TokenKind::Until | TokenKind::ArmEnd { .. })
            || !token.redirects.is_empty()
    };
    let valid = !script.is_empty();
    script.extend(group(masked.tokens.into_iter().flatten().filter(holds_words).map(loose_item)).into_iter().map(
        |statement| {
            Statement::from(Command {
                span: statement.span(),
                kind: Kind::Maybe(vec![statement]),
                redirects: Vec::new(),
            })
        },
    ));
    (script, valid)
}

fn mask(tokens: &[Token]) -> (String, Vec<usize>) {
    let (mut mask, mut starts) = (String::new(), Vec::new());
    let (mut start, mut in_run) = (0, false);
    for token in tokens {
        if !(in_run && token.kind.is_leaf()) {
            start = mask.len();
            mask.push_str(token.kind.mask());
            mask.push(' ');
        }
        in_run = token.kind.is_leaf();
        starts.push(start);
    }
    (mask, starts)
}

fn parse(mask: &str) -> Option<Tree> {
    thread_local! {
        static PARSER: RefCell<Parser> = RefCell::new(Parser::new());
    }
    PARSER.with_borrow_mut(|parser| {
        if parser.language().is_none() {
            parser.set_language(&tree_sitter_bash::LANGUAGE.into()).ok()?;
        }
        parser.parse(mask, None)
    })
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    let mut children = Vec::with_capacity(node.child_count() as usize);
    children.extend(node.children(&mut node.walk()));
    children
}

impl Masked {
    fn script(&mut self, nodes: &[Node<'_>]) -> Script {
        let mut items = Vec::new();
        for &node in nodes {
            if node.kind() == "command" {
                let first = self.starts.partition_point(|&start| start < node.start_byte());
                let end = self.starts.partition_point(|&start| start < node.end_byte());
                items.extend(self.tokens[first..end].iter_mut().filter_map(Option::take).map(loose_item));
            } else {
                items.extend(self.compound(node));
            }
        }
        group(items)
    }

    /// The token whose mask holds this offset.
    fn take(&mut self, offset: usize) -> Option<Token> {
        let index = self.starts.partition_point(|&start| start <= offset).checked_sub(1)?;
        self.tokens[index].take()
    }

    fn compound(&mut self, node: Node<'_>) -> Option<Item> {
        let node_kind = node.kind();
        if !matches!(
            node_kind,
            "subshell" | "compound_statement" | "if_statement" | "while_statement" | "for_statement" | "case_statement"
        ) {
            return None;
        }
        let (first, last) = (self.take(node.start_byte())?, self.take(node.end_byte() - 1)?);
        let inside = children(node);
        let body = node.child_by_field_name("body").map(children).unwrap_or_default();
        let kind = match first.kind {
            TokenKind::For { names, items } => Kind::For { names, items, body: self.script(&body) },
            TokenKind::Case(subject) => {
                Kind::Case { subject, arms: inside.iter().filter_map(|&item| self.arm(item)).collect() }
            }
            TokenKind::Keyword("(") => Kind::Subshell(self.script(&inside)),
            TokenKind::Keyword("{") => Kind::Group(self.script(&inside)),
            TokenKind::Keyword("if") => self.conditional(&inside),
            opener => Kind::While {
                condition: self.script(&inside),
                body: self.script(&body),
                until: matches!(opener, TokenKind::Until),
            },
        };
        Some(loose_item(Token {
            kind: TokenKind::Leaf(kind),
            span: first.span.cover(last.span),
            prefix: first.prefix,
            ..last
        }))
    }

    fn conditional(&mut self, inside: &[Node<'_>]) -> Kind {
        let (mut branches, mut otherwise) = (vec![self.branch(inside)], Vec::new());
        for &clause in inside {
            match clause.kind() {
                "elif_clause" => branches.push(self.branch(&children(clause))),
                "else_clause" => otherwise = self.script(&children(clause)),
                _ => {}
            }
        }
        Kind::If { branches, otherwise }
    }

    fn branch(&mut self, nodes: &[Node<'_>]) -> (Script, Script) {
        let (condition, body) = nodes.split_at(nodes.iter().position(|node| node.kind() == "then").unwrap_or(0));
        (self.script(condition), self.script(body))
    }

    fn arm(&mut self, node: Node<'_>) -> Option<Arm> {
        if node.kind() != "case_item" {
            return None;
        }
        let TokenKind::Patterns(patterns) = self.take(node.start_byte())?.kind else { return None };
        let body = self.script(&children(node));
        let end = self.take(node.end_byte() - 1).map(|token| token.kind);
        Some(Arm { patterns, body, falls_through: matches!(end, Some(TokenKind::ArmEnd { falls_through: true })) })
    }
}

/// A token as a command of its own. Of a stray keyword, only its words and redirects remain.
fn loose_item(token: Token) -> Item {
    let kind = match token.kind {
        TokenKind::Leaf(kind) => kind,
        TokenKind::For { items, .. } => Kind::Expression(items.unwrap_or_default()),
        TokenKind::Case(subject) => Kind::Expression(vec![subject]),
        TokenKind::Patterns(patterns) => Kind::Expression(patterns),
        _ => Kind::Expression(Vec::new()),
    };
    let mut command = Command { kind, redirects: token.redirects, span: token.span };
    if let Some((name, head)) = token.prefix.function {
        command = Command {
            span: head.cover(command.span),
            kind: Kind::Function { name, body: Rc::new(command) },
            redirects: Vec::new(),
        };
    }
    Item { command, negated: token.prefix.negated, joint: token.joint }
}

/// Groups commands by the operators between them: `|` binds tighter than `&&` and `||`.
fn group(items: impl IntoIterator<Item = Item>) -> Script {
    let mut script: Script = Vec::new();
    let mut before = Joint::Sequence;
    let mut items = items.into_iter();
    while let Some(Item { mut command, negated, mut joint }) = items.next() {
        if let Some(cleanup) = (joint == Joint::Always).then(|| items.next()).flatten() {
            let span = command.span.cover(cleanup.command.span);
            let kind = Kind::Always { body: Box::new(command), cleanup: Box::new(cleanup.command) };
            (command, joint) = (Command { kind, redirects: Vec::new(), span }, cleanup.joint);
        }
        let pipeline = |command: Command| Pipeline { negated, commands: vec![command] };
        match (before, script.last_mut()) {
            (Joint::Pipe, Some(last)) => {
                last.rest.last_mut().map_or(&mut last.first, |(_, pipeline)| pipeline).commands.push(command)
            }
            (Joint::Connect(connector), Some(last)) => last.rest.push((connector, pipeline(command))),
            _ => script.push(Statement { first: pipeline(command), rest: Vec::new(), background: false }),
        }
        if let (Joint::Background, Some(last)) = (joint, script.last_mut()) {
            last.background = true;
        }
        before = joint;
    }
    script
}
