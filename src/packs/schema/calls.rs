use serde::{Deserialize, Serialize};

/// One file of `grammars/embedded/`: what a language's calls do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CallGrammar {}
