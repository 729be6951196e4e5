//! The shell options that change what runs.

use crate::model::Word;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ShellOptions {
    /// `set -e`
    pub exits_on_error: bool,
    /// `set -u`
    pub rejects_unset: bool,
    /// `set -o pipefail`
    pub fails_with_any_stage: bool,
    /// bash's `shopt -s globstar`
    pub globs_recursively: bool,
    /// zsh's `SH_WORD_SPLIT`
    pub splits_parameters: bool,
    /// zsh's `GLOB_SUBST`
    pub globs_parameters: bool,
    /// zsh's `EXTENDED_GLOB`
    pub negates_patterns: bool,
}

impl ShellOptions {
    /// After either of two paths: a guard holds if both have it, and a word reaches as far as on either.
    pub(crate) fn shared_with(self, other: Self) -> Self {
        Self {
            exits_on_error: self.exits_on_error && other.exits_on_error,
            rejects_unset: self.rejects_unset && other.rejects_unset,
            fails_with_any_stage: self.fails_with_any_stage && other.fails_with_any_stage,
            globs_recursively: self.globs_recursively || other.globs_recursively,
            splits_parameters: self.splits_parameters || other.splits_parameters,
            globs_parameters: self.globs_parameters || other.globs_parameters,
            negates_patterns: self.negates_patterns || other.negates_patterns,
        }
    }

    /// Applies the options that the words start with, as `set` does, and says how many words they take.
    pub(crate) fn read(&mut self, words: &[Word]) -> usize {
        let mut rest = words.iter().map(Word::text);
        while let Some(option) = rest.clone().next().filter(|text| text.starts_with(['-', '+']) && *text != "--") {
            rest.next();
            let on = option.starts_with('-');
            for letter in option.chars().skip(1).take_while(|letter| *letter != '-') {
                match letter {
                    'e' => self.exits_on_error = on,
                    'u' => self.rejects_unset = on,
                    'o' | 'O' => self.set(rest.next().unwrap_or_default(), on),
                    _ => {}
                }
            }
        }
        words.len() - rest.len()
    }

    /// `#!/bin/sh -eu`
    pub(crate) fn read_shebang(&mut self, file: &str) {
        let line = file.strip_prefix("#!").and_then(|rest| rest.lines().next()).unwrap_or_default();
        let words = line.split_whitespace().skip_while(|word| !word.ends_with("sh")).skip(1);
        self.read(&words.map(|word| Word::whole(0, word)).collect::<Vec<_>>());
    }

    /// zsh ignores case and underscores in a name, and `no` before it turns it round.
    pub(crate) fn set(&mut self, name: &str, on: bool) {
        let name = name.to_lowercase().replace('_', "");
        let (name, on) = name.strip_prefix("no").map_or((name.as_str(), on), |rest| (rest, !on));
        match name {
            "errexit" => self.exits_on_error = on,
            "unset" => self.rejects_unset = !on,
            "pipefail" => self.fails_with_any_stage = on,
            "shwordsplit" => self.splits_parameters = on,
            "globsubst" => self.globs_parameters = on,
            "extendedglob" => self.negates_patterns = on,
            "globstar" => self.globs_recursively = on,
            _ => {}
        }
    }
}
