//! The tree that every shell dialect is lowered to. Its spans point into the user's own text.

pub(crate) mod zsh;

use std::cell::OnceCell;
use std::rc::Rc;

use crate::model::{self, Span};

#[derive(Debug, Default)]
pub struct Parsed {
    pub script: Script,
    pub comments: Vec<model::Word>,
    /// Text that could not be read as commands, for the regex fallback.
    pub unread: Vec<model::Word>,
    /// Where a compound command starts that never ends.
    pub unclosed: Option<Span>,
    pub has_errors: bool,
}

pub(crate) type Script = Vec<Statement>;

/// Pipelines joined by `&&` and `||`.
#[derive(Debug)]
pub struct Statement {
    pub first: Pipeline,
    pub rest: Vec<(Connector, Pipeline)>,
    pub background: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connector {
    And,
    Or,
}

#[derive(Debug, Default)]
pub struct Pipeline {
    pub negated: bool,
    pub commands: Vec<Command>,
}

#[derive(Debug)]
pub struct Command {
    pub kind: Kind,
    pub redirects: Vec<Redirect>,
    pub span: Span,
}

#[derive(Debug)]
pub enum Kind {
    Simple(Simple),
    Group(Script),
    Subshell(Script),
    /// Each branch is a condition and its body.
    If {
        branches: Vec<(Script, Script)>,
        otherwise: Script,
    },
    While {
        condition: Script,
        body: Script,
        until: bool,
    },
    /// Each round takes an item for each name. Without items, it loops over the arguments.
    For {
        names: Vec<String>,
        items: Option<Vec<Word>>,
        body: Script,
    },
    Case {
        subject: Word,
        arms: Vec<Arm>,
    },
    Function {
        name: String,
        body: Rc<Command>,
    },
    /// `[[ … ]]`
    Test(Vec<Word>),
    /// Words that are expanded and not run, as in `(( … ))`.
    Expression(Vec<Word>),
    /// Commands that may or may not run.
    Maybe(Script),
    /// zsh's `{ … } always { … }`
    Always {
        body: Box<Command>,
        cleanup: Box<Command>,
    },
}

#[derive(Debug, Default)]
pub struct Simple {
    /// Those before the command word.
    pub assignments: Vec<Assignment>,
    pub words: Vec<Word>,
    /// Those after `export`, `local` and their kin.
    pub declared: Vec<Assignment>,
}

#[derive(Debug)]
pub struct Assignment {
    pub name: String,
    pub value: Assigned,
    /// `+=`
    pub adds: bool,
}

#[derive(Debug)]
pub enum Assigned {
    Scalar(Word),
    Array(Vec<Word>),
    Element { index: Word, value: Word },
}

#[derive(Debug)]
pub struct Arm {
    pub patterns: Vec<Word>,
    pub body: Script,
    /// After `;&` or `;;&`, later arms may run too.
    pub falls_through: bool,
}

#[derive(Debug)]
pub struct Redirect {
    /// The file descriptor, where one is written.
    pub descriptor: Option<u32>,
    pub operator: &'static str,
    pub target: RedirectTarget,
}

#[derive(Debug)]
pub enum RedirectTarget {
    Read(Word),
    Write(Word),
    Append(Word),
    /// `>&2` and `<&-`; also bash's `>&file`.
    Duplicate(Word),
    HereString(Word),
    /// Set once the end of the line has been read.
    Heredoc(Rc<OnceCell<Word>>),
}

#[derive(Clone, Debug, Default)]
pub struct Word {
    pub parts: Vec<Part>,
    pub span: Span,
}

/// What is not `quoted` is split into fields, and its `*`, `?` and `[` are wildcards.
#[derive(Clone, Debug)]
pub enum Part {
    Text {
        text: model::Word,
        quoted: bool,
    },
    /// `~`
    Home(Span),
    Parameter(Rc<Parameter>),
    Zsh(Rc<zsh::ZshExpansion>),
    Substitution {
        script: Rc<Script>,
        quoted: bool,
        span: Span,
    },
    /// `<( … )`, or `>( … )` if it `reads`.
    Process {
        script: Rc<Script>,
        reads: bool,
        span: Span,
    },
    /// An unknown value, such as arithmetic gives. The substitutions in the word still run.
    Opaque(Word),
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub index: Option<Word>,
    pub operation: Option<(Operation, Word)>,
    pub quoted: bool,
    pub span: Span,
}

#[derive(Debug)]
pub enum Operation {
    /// `:-`, or `:=` if it `assigns`.
    Default {
        assigns: bool,
        if_empty: bool,
    },
    /// `:+`
    Alternative,
    /// `:?`
    Required,
    StripPrefix {
        longest: bool,
    },
    StripSuffix {
        longest: bool,
    },
    Replace {
        all: bool,
        with: Word,
    },
    /// `${v:offset}` and `${v:offset:length}`
    Slice,
    /// zsh's `${v:#pattern}`
    Filter,
    /// One whose result dcg does not work out.
    Other,
}

impl Word {
    /// Whether expanding it runs nothing and sets nothing.
    pub(crate) fn only_reads(&self) -> bool {
        self.parts.iter().all(|part| match part {
            Part::Text { .. } | Part::Home(_) => true,
            Part::Parameter(parameter) => parameter.index.is_none() && parameter.operation.is_none(),
            _ => false,
        })
    }

    /// The text of a word with no quoting and no expansion in it.
    pub(crate) fn bare(&self) -> Option<&str> {
        match self.parts.as_slice() {
            [Part::Text { text, quoted: false }] => Some(text.text()),
            _ => None,
        }
    }
}

impl From<Command> for Statement {
    fn from(command: Command) -> Self {
        Self { first: Pipeline { negated: false, commands: vec![command] }, rest: Vec::new(), background: false }
    }
}

impl Statement {
    pub(crate) fn pipelines(&self) -> impl Iterator<Item = &Pipeline> {
        std::iter::once(&self.first).chain(self.rest.iter().map(|(_, pipeline)| pipeline))
    }

    pub(crate) fn span(&self) -> Span {
        self.pipelines().map(Pipeline::span).reduce(Span::cover).unwrap_or_default()
    }
}

impl Pipeline {
    /// Whether it is `[[ … ]]`, `(( … ))`, `[` or `test`.
    pub(crate) fn is_a_test(&self) -> bool {
        self.commands.iter().all(|command| match &command.kind {
            Kind::Simple(simple) => matches!(simple.words.first().and_then(Word::bare), Some("[" | "test")),
            other => matches!(other, Kind::Test(_) | Kind::Expression(_)),
        })
    }

    pub(crate) fn span(&self) -> Span {
        self.commands.iter().map(|command| command.span).reduce(Span::cover).unwrap_or_default()
    }
}

impl RedirectTarget {
    pub(crate) fn word(&self) -> Option<&Word> {
        match self {
            Self::Read(word)
            | Self::Write(word)
            | Self::Append(word)
            | Self::Duplicate(word)
            | Self::HereString(word) => Some(word),
            Self::Heredoc(body) => body.get(),
        }
    }
}
