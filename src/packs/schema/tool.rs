use serde::{Deserialize, Serialize};

use super::{Behaviour, List, Select};

/// What an MCP tool, or a host's own, does with its arguments. Names and keys are in snake case.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tool {
    /// Patterns for the tool's name, or for its last words. Each ends in a whole word.
    pub names: List<String>,
    /// Any one word of the name. With neither, the keys alone decide.
    pub words: List<String>,
    pub without_words: List<String>,
    /// Each pattern must fit the key of an argument.
    pub keys: List<String>,
    pub without_keys: List<String>,
    /// This argument must be a list of several items.
    pub several: Option<String>,
    /// The server and version whose source was read.
    pub checked: String,
    /// The first word is the folder that it works in.
    pub chdir: List<Select>,
    pub does: List<Behaviour>,
    /// `does` names all that it does to the files of this machine.
    pub described: bool,
}

impl Tool {
    pub(crate) fn goes_by_keys(&self) -> bool {
        self.names.is_empty() && self.words.is_empty()
    }
}
