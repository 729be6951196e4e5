//! Whether a script is worth parsing. Most name no call that matters, and a parse costs more than
//! all the rest of a verdict.

pub struct Gate {
    /// The script in lower case, since patterns ignore case.
    text: String,
}

impl Gate {
    pub fn new(text: &str) -> Self {
        Self { text: text.to_ascii_lowercase() }
    }

    pub fn may_do(&self, names: &str, needs: &[&str]) -> bool {
        (needs.is_empty() || needs.iter().any(|needed| self.text.contains(needed))) && self.may_call(names)
    }

    /// However a callee is imported or renamed, each part of its dotted name is written somewhere.
    pub fn may_call(&self, pattern: &str) -> bool {
        pattern.to_ascii_lowercase().split('|').any(|name| name.rsplit('.').all(|part| self.holds(part)))
    }

    fn holds(&self, part: &str) -> bool {
        if part.starts_with('<') {
            return true;
        }
        if part.contains('*') {
            return part.split('*').all(|literal| self.text.contains(literal));
        }
        let in_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
        self.text.contains(part)
            && self.text.match_indices(part).any(|(at, _)| {
                !self.text[..at].ends_with(in_word) && !self.text[at + part.len()..].starts_with(in_word)
            })
    }
}
