//! The databases, schemas, tables and columns that a statement names.

use std::ops::Range;

use super::tokens::{Kind, Token};
use crate::model::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    Database,
    Schema,
    Table,
}

/// What a statement does to things that it names. Names keep their quotes and their dots.
#[derive(Clone, Debug)]
pub(crate) enum ObjectChange {
    /// It fails if the thing is there already.
    Makes { class: Class, name: Word, is_temporary: bool },
    /// It drops them, or changes or deletes their rows.
    Destroys { class: Class, names: Vec<Word> },
    /// `column` is set where dropping it is all that the statement does.
    Alters { table: Word, column: Option<Word> },
    /// Something that was there before may now have another name, or belong to another table.
    Renames,
    /// Later statements go to this database; `None` for a schema, another server, or what dcg cannot tell.
    Enters(Option<Word>),
}

impl Class {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Database => "database",
            Self::Schema => "schema",
            Self::Table => "table",
        }
    }
}

impl ObjectChange {
    /// All that it can harm, where that is known.
    pub(crate) fn victims(self) -> Option<(Class, Vec<Word>)> {
        match self {
            Self::Destroys { class, names } if !names.is_empty() => Some((class, names)),
            Self::Alters { table, .. } => Some((Class::Table, vec![table])),
            _ => None,
        }
    }
}

/// The tokens are those of one statement in `code`.
pub(crate) fn deed(code: &Word, tokens: &[Token]) -> Option<ObjectChange> {
    let (verb, rest) = tokens.split_first()?;
    let names = |tokens: &[Token]| names(code, tokens);
    let only_name = |tokens: &[Token]| (tokens.len() == 1).then(|| names(tokens).pop()).flatten();
    if verb.is("rename alter exchange")
        && tokens.iter().any(|token| token.is("rename attach exchange swap inherit schema"))
    {
        return Some(ObjectChange::Renames);
    }
    Some(match verb.text.to_ascii_lowercase().as_str() {
        "create" => {
            let at = rest.iter().position(|token| !token.is("temp temporary local global unlogged transient"))?;
            let is_temporary = rest[..at].iter().any(|token| token.is("temp temporary"));
            let (class, after) = (class_of(&rest[at])?, &rest[at + 1..]);
            let may_exist = after.first()?.is("if") && !is_temporary;
            ObjectChange::Makes { class, name: names(after).into_iter().next().filter(|_| !may_exist)?, is_temporary }
        }
        "drop" => ObjectChange::Destroys { class: class_of(rest.first()?)?, names: names(&rest[1..]) },
        "truncate" | "delete" | "update" => ObjectChange::Destroys { class: Class::Table, names: names(rest) },
        "alter" if rest.first()?.is("table") => {
            let table = names(rest).into_iter().next()?;
            let dropped =
                rest.iter().position(|token| token.is("drop")).filter(|_| !rest.iter().any(|token| token.is(",")));
            let column = dropped.and_then(|at| {
                let after = rest[at + 1..].iter().filter(|token| !token.is("column if exists cascade restrict"));
                only_name(&after.copied().collect::<Vec<_>>())
            });
            ObjectChange::Alters { table, column }
        }
        "use" | "connect" => ObjectChange::Enters(only_name(rest)),
        "set" if rest.iter().take(2).any(|token| token.is("search_path schema")) => ObjectChange::Enters(None),
        _ => return None,
    })
}

fn class_of(keyword: &Token) -> Option<Class> {
    [("database keyspace", Class::Database), ("schema", Class::Schema), ("table", Class::Table)]
        .into_iter()
        .find_map(|(keywords, class)| keyword.is(keywords).then_some(class))
}

/// The comma-separated, possibly dotted names at the start of the tokens.
fn names(code: &Word, tokens: &[Token]) -> Vec<Word> {
    let offset = |token: &Token| token.text.as_ptr().addr() - code.text().as_ptr().addr();
    let mut names: Vec<Range<usize>> = Vec::new();
    let mut separator = Some(",");
    for token in tokens.iter().skip_while(|token| token.is("if not exists table only from")) {
        let (is_name, end) = (matches!(token.kind, Kind::Word | Kind::QuotedName), offset(token) + token.text.len());
        match (separator, names.last_mut()) {
            (Some(","), _) if is_name => names.push(offset(token)..end),
            (Some(_), Some(name)) if is_name => name.end = end,
            (None, _) if token.is(", . -") => {}
            _ => break,
        }
        separator = (!is_name).then_some(token.text);
    }
    names.into_iter().map(|name| code.slice(name)).collect()
}
