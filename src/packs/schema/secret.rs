use serde::{Deserialize, Serialize};

use super::List;

/// Where a program takes a secret that no name gives away. `docs/redaction.md` describes the fields.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SecretUse {
    /// Programs or keywords, at any place in a command. One with a `*` is a pattern for the first two words.
    pub names: List<String>,
    /// Patterns for words that follow the name in this order, with any others between them.
    pub after: String,
    /// A pattern for a word with which the entry does not hold.
    pub unless: String,
    /// Their values are secret: `-p VALUE`, `-pVALUE`, `-p=VALUE` or `/p:VALUE`.
    pub options: List<String>,
    /// The same, but a separate word is something else.
    pub attached: List<String>,
    /// Options that many programs use for a secret. A port or a path is none.
    pub likely: List<String>,
    /// Options and words that only sound like a secret here.
    pub plain: List<String>,
    /// The operands from this one on are secret. The first after `after` is 1.
    pub operands: Option<usize>,
    /// The value of each `NAME=VALUE` is secret.
    pub values: bool,
    /// What stands between a user and a password in one word.
    pub joined: Option<char>,
    pub stdin: bool,
}
