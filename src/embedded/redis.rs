//! Redis commands, one a line, as `redis-cli` reads them from standard input.

use super::{Act, MAX_STEPS, Occurrence};
use crate::model::Word;

/// Commands that are named by two words.
const GROUPS: [&str; 6] = ["config", "debug", "script", "function", "cluster", "acl"];

pub(crate) fn read(code: &Word) -> Vec<Occurrence> {
    let statement = |line: &str| {
        let words = line.split_whitespace().map(|word| word.trim_matches(['\'', '"', '\u{FEFF}']).to_ascii_lowercase());
        // A leading number repeats the command.
        let mut words = words.skip_while(|word| word.parse::<u64>().is_ok());
        let mut kind = words.next()?;
        if GROUPS.contains(&kind.as_str()) {
            kind = format!("{kind}-{}", words.next()?);
        }
        let text = code.sub(line.trim());
        Some(Occurrence::new(text.clone(), "redis", Act::statement("redis", &kind, text, None)))
    };
    code.text().lines().filter_map(statement).take(MAX_STEPS + 1).collect()
}
