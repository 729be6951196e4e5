use crate::model::Span;
use crate::syntax::tree::{Connector, Kind, Redirect, Word};

/// A plain command, or one keyword of a compound command.
pub(crate) struct Token {
    pub kind: TokenKind,
    pub span: Span,
    /// Set on a command's first token.
    pub prefix: Prefix,
    /// Set on a command's last token, like `joint`.
    pub redirects: Vec<Redirect>,
    pub joint: Joint,
}

#[derive(Default)]
pub(crate) struct Prefix {
    pub negated: bool,
    /// The name, and where it stands, when the command is a function's body.
    pub function: Option<(String, Span)>,
}

/// The operator after a command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Joint {
    Sequence,
    Background,
    Pipe,
    Connect(Connector),
    Always,
}

pub(crate) enum TokenKind {
    /// A command with no commands inside it, other than substitutions.
    Leaf(Kind),
    For {
        names: Vec<String>,
        items: Option<Vec<Word>>,
    },
    Case(Word),
    Patterns(Vec<Word>),
    ArmEnd {
        falls_through: bool,
    },
    Until,
    /// Any other keyword, as the mask spells it.
    Keyword(&'static str),
}

impl TokenKind {
    /// What tree-sitter sees in this token's place.
    pub(crate) fn mask(&self) -> &'static str {
        match self {
            Self::Leaf(_) => "z;",
            Self::For { .. } => "for z in z;do",
            Self::Case(_) => "case z in",
            Self::Patterns(_) => "z)",
            Self::ArmEnd { .. } => ";;",
            Self::Until => "while",
            Self::Keyword(mask) => mask,
        }
    }

    pub(crate) fn is_leaf(&self) -> bool {
        matches!(self, Self::Leaf(_))
    }

    /// Whether redirects and an operator may follow.
    pub(crate) fn ends_command(&self) -> bool {
        matches!(self, Self::Leaf(_) | Self::Keyword("fi;" | "done;" | "esac;" | "};" | ");"))
    }
}
