use std::ops::Deref;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::super::pattern::Set;
use super::List;

/// A list of patterns that is tried on every path of a command.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Patterns {
    written: List<String>,
    #[serde(skip)]
    set: OnceLock<Set>,
}

impl Patterns {
    pub(crate) fn new(written: Vec<String>) -> Self {
        Self { written: List(written), set: OnceLock::new() }
    }

    pub(crate) fn matches(&self, text: &str) -> bool {
        self.set.get_or_init(|| Set::new(&self.written)).matches(text)
    }
}

impl Deref for Patterns {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.written
    }
}
