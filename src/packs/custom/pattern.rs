//! A user's regex, which is compiled only when some text holds the literals that every match needs.

use std::ops::Range;
use std::sync::OnceLock;

use fancy_regex::{Expr, LookAround, Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

pub(crate) const BACKTRACK_LIMIT: usize = 1_000_000;
/// What stands between the literals of `Pattern::needs`, which are ASCII.
const AND: char = '∧';
const OR: char = '∨';
const SIEVE_BITS: usize = 4096;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pattern {
    source: String,
    /// Groups of lower-case literals. Every match holds one of each group, in some letter case.
    needs: String,
    #[serde(skip)]
    compiled: OnceLock<Result<Box<Regex>, String>>,
}

/// Some text in lower case, with the hashes of its runs of three bytes, which rule most regexes out at a glance.
pub(crate) struct RegexSieve {
    text: String,
    bits: [u64; SIEVE_BITS / 64],
}

/// Hashes that a sieve must all have. It always has 0.
pub(crate) type Probe = [u16; 4];

/// The search reached [`BACKTRACK_LIMIT`], so whether the text matches is not known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exhausted;

impl Pattern {
    pub(crate) fn new(source: &str) -> Result<Self, String> {
        if source.trim().is_empty() {
            return Err("an empty regex would match every command".to_owned());
        }
        let tree = Expr::parse_tree(source).map_err(|error| invalid(source, &error))?;
        let groups: Vec<String> =
            required_literals(&tree.expr).iter().map(|group| group.join(&OR.to_string())).collect();
        Ok(Self {
            source: source.to_owned(),
            needs: groups.join(&AND.to_string()).to_ascii_lowercase(),
            compiled: OnceLock::new(),
        })
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    /// Whether there is some fixed text that every match holds.
    pub(crate) fn has_literals(&self) -> bool {
        !self.needs.is_empty()
    }

    pub(crate) fn may_match(&self, sieve: &RegexSieve) -> bool {
        self.needs.rsplit(AND).all(|group| group.split(OR).any(|literal| sieve.holds(literal)))
    }

    /// One of these passes the sieve of any text that it matches.
    pub(crate) fn probes(&self) -> impl Iterator<Item = Probe> {
        let ends = |literal: &str| {
            let mut runs = literal.as_bytes().windows(3);
            [runs.clone().next(), runs.next_back()].map(|run| run.map_or(0, hash))
        };
        let best = self.needs.split(AND).max_by_key(|group| group.split(OR).map(str::len).min()).unwrap_or_default();
        let certain = self.needs.rsplit(AND).filter(|group| *group != best && !group.contains(OR));
        let mut others = certain.map(|literal| ends(literal)[1]).filter(|hash| *hash != 0);
        let [third, fourth] = [(); 2].map(|()| others.next().unwrap_or(0));
        best.split(OR).map(ends).map(move |[first, second]| [first, second, third, fourth])
    }

    /// The first match that starts at `from` or later. A regex that does not compile matches nothing.
    pub(crate) fn find(&self, text: &str, from: usize) -> Result<Option<Range<usize>>, Exhausted> {
        let Ok(regex) = self.compile() else { return Ok(None) };
        Ok(regex.find_from_pos(text, from).map_err(|_| Exhausted)?.map(|found| found.range()))
    }

    pub(crate) fn compile(&self) -> Result<&Regex, &str> {
        let build = || {
            let mut builder = RegexBuilder::new(without_leading_wildcard(&self.source));
            builder
                .backtrack_limit(BACKTRACK_LIMIT)
                .build()
                .map(Box::new)
                .map_err(|error| invalid(&self.source, &error))
        };
        self.compiled.get_or_init(build).as_deref().map_err(String::as_str)
    }

    /// Why it did not compile, if that has been tried.
    pub(crate) fn failure(&self) -> Option<&str> {
        self.compiled.get()?.as_ref().err().map(String::as_str)
    }
}

impl RegexSieve {
    pub(crate) fn new<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut text = Vec::from_iter(texts).join("\n");
        text.make_ascii_lowercase();
        let mut bits = [0; SIEVE_BITS / 64];
        for hash in text.as_bytes().windows(3).map(hash).chain([0]) {
            bits[usize::from(hash) / 64] |= 1 << (hash % 64);
        }
        Self { text, bits }
    }

    pub(crate) fn passes(&self, hashes: &[u16]) -> bool {
        hashes.iter().all(|hash| self.bits[usize::from(*hash) % SIEVE_BITS / 64] >> (hash % 64) & 1 == 1)
    }

    pub(crate) fn holds(&self, lower_case: &str) -> bool {
        lower_case.as_bytes().windows(3).all(|run| self.passes(&[hash(run)])) && self.text.contains(lower_case)
    }
}

/// Fibonacci hashing, to below [`SIEVE_BITS`].
fn hash(run: &[u8]) -> u16 {
    let number = run.iter().fold(0, |number, byte| number << 8 | u32::from(*byte));
    (number.wrapping_mul(0x9E37_79B1) >> (u32::BITS - SIEVE_BITS.ilog2())) as u16
}

fn invalid(source: &str, error: &fancy_regex::Error) -> String {
    format!("the regex `{source}` is invalid: {error}")
}

/// A leading `.*` changes only where the match starts, and that is what tells a command from a mention.
fn without_leading_wildcard(source: &str) -> &str {
    let rest = source.strip_prefix('^').unwrap_or(source).strip_prefix(".*");
    rest.filter(|rest| !rest.is_empty() && !rest.starts_with(['?', '+'])).unwrap_or(source)
}

/// Groups of literals, of which every match holds one each. The parser bounds the depth of this recursion.
fn required_literals(expression: &Expr) -> Vec<Vec<String>> {
    match expression {
        Expr::Literal { .. } => ascii_literal(expression).map(|it| vec![it.to_owned()]).into_iter().collect(),
        Expr::Concat(parts) => {
            let runs = parts.chunk_by(|left, right| ascii_literal(left).and(ascii_literal(right)).is_some());
            let groups = runs.flat_map(|run| match run {
                [single] => required_literals(single),
                _ => vec![vec![run.iter().filter_map(ascii_literal).collect()]],
            });
            groups.collect()
        }
        Expr::Alt(branches) => {
            let best = |branch| required_literals(branch).into_iter().max_by_key(|it| it.iter().map(String::len).min());
            branches.iter().map(best).collect::<Option<Vec<_>>>().map(|each| each.concat()).into_iter().collect()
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
    use super::{Pattern, RegexSieve};

    #[test]
    fn the_sieve_asks_only_for_what_every_match_needs() {
        for (source, needs, matched) in [
            (r"shipit\s+wipe", "shipit∧wipe", "shipit  wipe"),
            (r"(?i)\b(drop|truncate)\s", "drop∨truncate", "TRUNCATE x"),
            (r"Deploys?", "deploy", "Deploy"),
            (r"(prod)?x", "x", "x"),
            (r"go(?!.*--dry-run)", "go", "go"),
            (r"(?=.*--force)rm", "--force∧rm", "rm --force"),
            (r"wipe|\d+", "", "7"),
            (r"(?i)löschen", "l∧schen", "LÖSCHEN"),
        ] {
            let (pattern, sieve) = (Pattern::new(source).unwrap(), RegexSieve::new([matched]));
            assert_eq!(pattern.needs, needs, "{source}");
            assert!(pattern.may_match(&sieve) && pattern.probes().any(|probe| sieve.passes(&probe)), "{source}");
            assert_eq!(pattern.may_match(&RegexSieve::new(["ls -a"])), needs.is_empty(), "{source}");
        }
    }
}
