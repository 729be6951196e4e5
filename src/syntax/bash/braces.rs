//! Brace expansion, which bash does on the text before any other expansion.

use super::scanner::Scanning;
use crate::model::{self, Unfinished};
use crate::syntax::tree::{Part, Word};

/// What all the expansions of one script may add up to, with each part counted at its size in memory.
const MOST_BYTES: usize = 16 << 20;
/// A longer sequence, such as `{1..1000}`, stands as one unknown value.
const LONGEST_SEQUENCE: u64 = 64;

/// A word as its parts, with each unquoted `{`, `,` and `}` as a part of its own.
type Atoms = Vec<Part>;

pub(crate) fn may_expand(word: &Word) -> bool {
    let unquoted = || word.parts.iter().filter_map(unquoted_text);
    unquoted().any(|text| text.as_bytes().contains(&b'{'))
        && unquoted().any(|text| text.contains(',') || text.contains(".."))
}

/// Copies share the word's substitutions, but whoever walks the tree meets them in each copy. So each is charged
/// their text, and the `nested_bytes` that braces inside them came to.
pub(crate) fn expand(word: Word, nested_bytes: usize, spent: &mut usize) -> Scanning<Vec<Word>> {
    let mut expanded = Vec::new();
    let mut pending: Vec<Atoms> = vec![word.parts.iter().flat_map(split).collect()];
    while let Some(atoms) = pending.pop() {
        let Some((open, close, choices)) = first_group(&atoms) else {
            expanded.extend((!atoms.is_empty()).then(|| Word { parts: merge(atoms), span: word.span }));
            continue;
        };
        for choice in choices.iter().rev() {
            let next = [&atoms[..open], choice, &atoms[close + 1..]].concat();
            *spent += next.iter().map(size).sum::<usize>() + size_of::<Word>() + nested_bytes;
            if *spent > MOST_BYTES {
                return Err(Unfinished::Limit { limit: MOST_BYTES, what: "bytes of brace expansion" });
            }
            pending.push(next);
        }
    }
    Ok(expanded)
}

fn unquoted_text(part: &Part) -> Option<&str> {
    match part {
        Part::Text { text, quoted: false } => Some(text.text()),
        _ => None,
    }
}

fn size(part: &Part) -> usize {
    let held = match part {
        Part::Text { text, .. } => text.text().len(),
        Part::Opaque(inner) => inner.parts.iter().map(size).sum(),
        Part::Parameter(parameter) => parameter.span.len(),
        Part::Zsh(zsh) => zsh.parameter.span.len(),
        Part::Substitution { span, .. } | Part::Process { span, .. } => span.len(),
        Part::Home(_) => 0,
    };
    size_of::<Part>() + held
}

fn split(part: &Part) -> Atoms {
    let Part::Text { text, quoted: false } = part else { return vec![part.clone()] };
    let marks = text.text().match_indices(['{', ',', '}']).flat_map(|(at, _)| [at, at + 1]);
    let cuts: Vec<usize> = [0].into_iter().chain(marks).chain([text.text().len()]).collect();
    cuts.windows(2)
        .filter(|cut| cut[0] < cut[1])
        .map(|cut| Part::Text { text: text.slice(cut[0]..cut[1]), quoted: false })
        .collect()
}

fn merge(atoms: Atoms) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for atom in atoms {
        match (parts.last_mut(), atom) {
            (Some(Part::Text { text, quoted: false }), Part::Text { text: more, quoted: false }) => text.append(&more),
            (_, atom) => parts.push(atom),
        }
    }
    parts
}

/// The leftmost pair of braces that holds a list or a sequence, and its choices.
fn first_group(atoms: &[Part]) -> Option<(usize, usize, Vec<Atoms>)> {
    // For each brace still open: where it stands, and then its own commas.
    let mut open: Vec<Vec<usize>> = Vec::new();
    let mut leftmost: Option<Vec<usize>> = None;
    for (at, atom) in atoms.iter().enumerate() {
        match (unquoted_text(atom), open.last_mut()) {
            (Some("{"), _) => open.push(vec![at]),
            (Some(","), Some(cuts)) => cuts.push(at),
            (Some("}"), Some(cuts)) => {
                cuts.push(at);
                let expands = cuts.len() > 2 || sequence(&atoms[cuts[0] + 1..at]).is_some();
                if expands && leftmost.as_ref().is_none_or(|found| cuts[0] < found[0]) {
                    leftmost = Some(std::mem::take(cuts));
                }
                open.pop();
            }
            _ => {}
        }
    }
    let cuts = leftmost?;
    let choices = match cuts.as_slice() {
        &[start, end] => sequence(&atoms[start + 1..end])?,
        _ => cuts.windows(2).map(|cut| atoms[cut[0] + 1..cut[1]].to_vec()).collect(),
    };
    Some((cuts[0], cuts[cuts.len() - 1], choices))
}

/// `1..5`, `01..10..2` or `a..e`.
fn sequence(inside: &[Part]) -> Option<Vec<Atoms>> {
    let [Part::Text { text, quoted: false }] = inside else { return None };
    let mut bounds = text.text().splitn(3, "..");
    let (first, last) = (bounds.next()?, bounds.next()?);
    let step = bounds.next().map_or(Some(1), |step| step.parse::<i64>().ok())?.unsigned_abs().max(1);
    let letter = |bound: &str| {
        bound.parse::<char>().ok().filter(char::is_ascii_alphabetic).map(|letter| i64::from(letter as u8))
    };
    let letters = letter(first).zip(letter(last));
    let (from, to) = letters.or_else(|| first.parse().ok().zip(last.parse().ok()))?;
    let count = from.abs_diff(to) / step;
    if count >= LONGEST_SEQUENCE {
        return Some(vec![vec![Part::Opaque(Word { parts: Vec::new(), span: text.span })]]);
    }
    let padded = [first, last].iter().any(|bound| bound.len() > 1 && bound.starts_with('0'));
    let width = if padded { first.len().max(last.len()) } else { 0 };
    let item = |index: u64| {
        let value = if from <= to {
            from.saturating_add_unsigned(index * step)
        } else {
            from.saturating_sub_unsigned(index * step)
        };
        let item = if letters.is_some() {
            char::from(value as u8).to_string()
        } else {
            format!("{value:0width$}", width = width.min(64))
        };
        vec![Part::Text { text: model::Word::new(&item, text.span), quoted: true }]
    };
    Some((0..=count).map(item).collect())
}
