use crate::model::{Invocation, Word};
use crate::packs::schema::Select;

/// The words that the selectors pick, in their order. `stdin` is the segment's known input.
pub(crate) fn select(selectors: &[Select], invocation: &Invocation, stdin: Option<&Word>) -> Vec<Word> {
    let operands = invocation.operands.as_slice();
    let index = |at: isize| {
        if at < 0 { operands.len().saturating_sub(at.unsigned_abs()) } else { at.unsigned_abs().min(operands.len()) }
    };
    let mut words = Vec::new();
    for selector in selectors {
        match selector {
            Select::Operands { from, to } => {
                words.extend_from_slice(
                    operands.get(index(*from)..to.map_or(operands.len(), index)).unwrap_or_default(),
                );
            }
            Select::AfterSeparator => {
                words.extend_from_slice(&operands[invocation.separator.unwrap_or(operands.len())..])
            }
            Select::Option(name) => words.extend(invocation.values(name).cloned()),
            Select::Prefixed(prefix) => {
                words.extend(
                    operands.iter().filter_map(|word| Some(word.sub(word.text().strip_prefix(prefix.as_str())?))),
                );
            }
            Select::Stdin => words.extend(stdin.cloned()),
            Select::Literal(text) => words.push(Word::new(text, invocation.span)),
        }
    }
    words
}
