//! A user's regex, which is compiled only when some text holds a literal that every match needs.

use std::ops::Range;
use std::sync::OnceLock;

use fancy_regex::{Expr, LookAround, Regex, RegexBuilder};

pub const BACKTRACK_LIMIT: usize = 1_000_000;

#[derive(Clone, Debug)]
pub struct Pattern {
    source: String,
    literals: Vec<String>,
    compiled: OnceLock<Result<Regex, String>>,
}

/// The search reached [`BACKTRACK_LIMIT`], so whether the text matches is not known.
#[derive(Clone, Copy, Debug)]
pub struct Exhausted;

impl Pattern {
    pub fn new(source: &str) -> Result<Self, String> {
        if source.trim().is_empty() {
            return Err("an empty regex would match every command".to_owned());
        }
        let tree = Expr::parse_tree(source).map_err(|error| invalid(source, &error))?;
        Ok(Self { source: source.to_owned(), literals: required_literals(&tree.expr), compiled: OnceLock::new() })
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    /// Every match holds one of these, in some letter case. Empty when nothing is certain.
    pub fn literals(&self) -> &[String] {
        &self.literals
    }

    /// The first match that starts at `from` or later. A regex that does not compile matches nothing.
    pub fn find(&self, text: &str, from: usize) -> Result<Option<Range<usize>>, Exhausted> {
        let Ok(regex) = self.compile() else { return Ok(None) };
        Ok(regex.find_from_pos(text, from).map_err(|_| Exhausted)?.map(|found| found.range()))
    }

    pub fn compile(&self) -> Result<&Regex, &str> {
        let build = || {
            let mut builder = RegexBuilder::new(without_leading_wildcard(&self.source));
            builder.backtrack_limit(BACKTRACK_LIMIT).build().map_err(|error| invalid(&self.source, &error))
        };
        self.compiled.get_or_init(build).as_ref().map_err(String::as_str)
    }

    /// Why it did not compile, if that has been tried.
    pub fn failure(&self) -> Option<&str> {
        self.compiled.get()?.as_ref().err().map(String::as_str)
    }
}

fn invalid(source: &str, error: &fancy_regex::Error) -> String {
    format!("the regex `{source}` is invalid: {error}")
}

/// A leading `.*` changes only where the match starts, and that is what tells a command from a mention.
fn without_leading_wildcard(source: &str) -> &str {
    let rest = source.strip_prefix('^').unwrap_or(source).strip_prefix(".*");
    rest.filter(|rest| !rest.is_empty() && !rest.starts_with(['?', '+'])).unwrap_or(source)
}

/// The parser bounds the depth of this recursion.
fn required_literals(expression: &Expr) -> Vec<String> {
    match expression {
        Expr::Literal { .. } => ascii_literal(expression).map(str::to_owned).into_iter().collect(),
        Expr::Concat(parts) => {
            let runs = parts.chunk_by(|left, right| ascii_literal(left).and(ascii_literal(right)).is_some());
            let choices = runs.map(|run| match run {
                [single] => required_literals(single),
                _ => vec![run.iter().filter_map(ascii_literal).collect()],
            });
            choices.max_by_key(|literals| literals.iter().map(String::len).min()).unwrap_or_default()
        }
        Expr::Alt(branches) => {
            let each: Vec<Vec<String>> = branches.iter().map(required_literals).collect();
            if each.iter().any(Vec::is_empty) { Vec::new() } else { each.concat() }
        }
        Expr::Group(inner) => required_literals(inner),
        Expr::AtomicGroup(inner)
        | Expr::LookAround(inner, LookAround::LookAhead | LookAround::LookBehind)
        | Expr::Repeat { child: inner, lo: 1.., .. } => required_literals(inner),
        _ => Vec::new(),
    }
}

/// The gate folds only ASCII case.
fn ascii_literal(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::Literal { val, .. } if val.is_ascii() => Some(val),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Pattern;

    #[test]
    fn the_gate_holds_only_what_every_match_needs() {
        let cases: [(&str, &[&str]); 8] = [
            (r"shipit\s+wipe", &["shipit"]),
            (r"(?i)\b(drop|truncate)\s", &["drop", "truncate"]),
            (r"deploys?", &["deploy"]),
            (r"(prod)?x", &["x"]),
            (r"go(?!.*--dry-run)", &["go"]),
            (r"(?=.*--force)rm", &["--force"]),
            (r"wipe|\d+", &[]),
            (r"(?i)löschen", &["schen"]),
        ];
        for (source, literals) in cases {
            assert_eq!(Pattern::new(source).unwrap().literals(), literals, "{source}");
        }
    }
}
