//! Parsing, and finding the parts of a node.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use ast_grep_core::matcher::PatternBuilder;
use ast_grep_core::tree_sitter::{LanguageExt, StrDoc, TSLanguage};
use ast_grep_core::{AstGrep, Pattern, PatternError};
use ast_grep_language::SupportLang;
use tree_sitter::{ParseOptions, Parser};

use crate::model::{Language, Unfinished, mark};

pub(crate) type SyntaxNode<'t> = ast_grep_core::Node<'t, StrDoc<Syntax>>;

/// The C scanners abort when their saved state outgrows a fixed buffer. These bounds keep it smaller.
const MAX_INDENTS: usize = 200;
const MAX_HEREDOC_NAME: usize = 200;
/// tree-sitter reports progress once in a hundred operations.
const MAX_PROGRESS_REPORTS: usize = 20_000;
const CHUNK_BYTES: usize = 1024;
const MAX_CHUNKS: usize = 20_000;
/// What a parse that is given up reads in place of the rest.
static BLANK_LINES: [u8; CHUNK_BYTES] = [b'\n'; CHUNK_BYTES];
/// The Perl scanner never returns if the text ends within a line of a heredoc. A backslash or a sigil on the last
/// line can take one line end and the word after it, so more follows.
const PERL_ENDING: &str = "\n;\n;\n";

/// A tree-sitter grammar as an ast-grep language, since ast-grep has no Perl of its own.
#[derive(Clone)]
pub(crate) struct Syntax(TSLanguage);

impl Syntax {
    pub(crate) fn of(language: Language) -> Self {
        Self(match language {
            Language::Python => SupportLang::Python.get_ts_language(),
            Language::TypeScript => SupportLang::TypeScript.get_ts_language(),
            Language::Ruby => SupportLang::Ruby.get_ts_language(),
            Language::Php => SupportLang::Php.get_ts_language(),
            Language::Go => SupportLang::Go.get_ts_language(),
            Language::Perl => ts_parser_perl::LANGUAGE.into(),
            _ => SupportLang::JavaScript.get_ts_language(),
        })
    }
}

impl ast_grep_core::Language for Syntax {
    // `$` cannot start a name in most of these languages. Python's stand-in can in all of them.
    fn expando_char(&self) -> char {
        SupportLang::Python.expando_char()
    }

    fn pre_process_pattern<'q>(&self, pattern: &'q str) -> Cow<'q, str> {
        SupportLang::Python.pre_process_pattern(pattern)
    }

    fn kind_to_id(&self, kind: &str) -> u16 {
        self.0.id_for_node_kind(kind, true)
    }

    fn field_to_id(&self, field: &str) -> Option<u16> {
        self.0.field_id_for_name(field).map(u16::from)
    }

    fn build_pattern(&self, builder: &PatternBuilder) -> Result<Pattern, PatternError> {
        builder.build(|source| StrDoc::try_new(source, self.clone()))
    }
}

impl LanguageExt for Syntax {
    fn get_ts_language(&self) -> TSLanguage {
        self.0.clone()
    }
}

/// A tree whose offsets are those of `code`. In Perl its last nodes may reach past the end.
pub(crate) fn parse(code: &str, language: Language) -> Result<AstGrep<StrDoc<Syntax>>, Unfinished> {
    check_scanner_limits(code, language)?;
    let Syntax(syntax) = Syntax::of(language);
    let src = masked(code, language);
    let mut parser = Parser::new();
    parser.set_language(&syntax).map_err(|_| Unfinished::Crash)?;
    let mut reports = 0;
    let mut progress = |_: &_| {
        reports += 1;
        if reports > MAX_PROGRESS_REPORTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    // A scanner may read to the end of the text for every token, and reports no progress meanwhile.
    let mut chunks_left = Some(MAX_CHUNKS);
    let mut read = |at: usize, _| {
        chunks_left = chunks_left.and_then(|left| left.checked_sub(1));
        let chunk = src.as_bytes().get(at..src.ceil_char_boundary(at + CHUNK_BYTES)).unwrap_or_default();
        if chunks_left.is_some() { chunk } else { &BLANK_LINES[..chunk.len().min(CHUNK_BYTES)] }
    };
    let tree = parser.parse_with_options(&mut read, None, Some(options)).filter(|_| chunks_left.is_some());
    let tree = tree.ok_or(Unfinished::Limit { limit: MAX_PROGRESS_REPORTS * 100, what: "steps to parse a script" })?;
    Ok(AstGrep::doc(StrDoc { src, lang: Syntax(syntax), tree }))
}

fn check_scanner_limits(code: &str, language: Language) -> Result<(), Unfinished> {
    let (found, limit, what) = match language {
        Language::Python => (indents(code), MAX_INDENTS, "levels of indentation"),
        Language::Ruby => (longest_heredoc_name(code), MAX_HEREDOC_NAME, "bytes for a heredoc's name"),
        _ => return Ok(()),
    };
    if found > limit { Err(Unfinished::Limit { limit, what }) } else { Ok(()) }
}

fn indents(code: &str) -> usize {
    let width = |line: &str| -> usize {
        line.bytes().map_while(|byte| [(b' ', 1), (b'\t', 8)].iter().find(|row| row.0 == byte).map(|row| row.1)).sum()
    };
    code.split(['\n', '\r', '\x0c']).map(width).collect::<BTreeSet<_>>().len()
}

fn longest_heredoc_name(code: &str) -> usize {
    let name_len = |(at, _)| {
        let name: &str = code[at + 2..].trim_start_matches(['-', '~']);
        let mut bytes = name.bytes().take(MAX_HEREDOC_NAME + 2);
        match bytes.next() {
            Some(quote @ (b'\'' | b'"' | b'`')) => bytes.take_while(|&byte| byte != quote).count(),
            _ => bytes.take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte > 127).count(),
        }
    };
    code.match_indices("<<").map(name_len).max().unwrap_or(0)
}

/// A copy with the same offsets that the grammar can read: marks become name characters, and the
/// MongoDB shell's own commands, which are not JavaScript, become blanks.
fn masked(code: &str, language: Language) -> String {
    let masked = code.replace(mark::is_mark, "___");
    match language {
        Language::Perl => masked + PERL_ENDING,
        Language::Mongo => without_shell_commands(&masked),
        _ => masked,
    }
}

fn without_shell_commands(masked: &str) -> String {
    let is_command = |part: &str| ["use ", "show "].iter().any(|word| part.trim_start().starts_with(word));
    let blanked = |part: &str| if is_command(part) { " ".repeat(part.len() - 1) + "\n" } else { part.to_owned() };
    masked.split_inclusive(['\n', ';']).map(blanked).collect()
}

/// The nodes that a part's notation picks: `a|b` is the first that exists, `a+b` both, and `a/b`
/// goes down two levels.
pub(crate) fn select<'t>(node: &SyntaxNode<'t>, part: &str) -> Vec<SyntaxNode<'t>> {
    let down = |path: &str| {
        path.split('/')
            .fold(vec![node.clone()], |nodes, step| nodes.iter().flat_map(|node| below(node, step)).collect())
    };
    let mut choices = part.split('|').map(|choice| choice.split('+').flat_map(down).collect::<Vec<_>>());
    choices.find(|nodes| !nodes.is_empty()).unwrap_or_default()
}

fn below<'t>(node: &SyntaxNode<'t>, step: &str) -> Vec<SyntaxNode<'t>> {
    let children = || node.named_children().filter(|child| child.kind() != "comment");
    match (step, step.strip_prefix('@'), step.parse()) {
        ("-", ..) => Vec::new(),
        (".", ..) => vec![node.clone()],
        ("*", ..) => children().collect(),
        (_, Some(kind), _) => children().filter(|child| child.kind() == kind).collect(),
        (.., Ok(position)) => children().nth(position).into_iter().collect(),
        _ => node.field_children(step).collect(),
    }
}
