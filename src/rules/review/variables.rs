//! What a file says about the variables that a delete's target is made of.
//!
//! The analysis has already found the delete and what its target may be. This only grades the finding,
//! and it reads the file's text, because the same questions arise in bash, PowerShell, cmd and make.

/// How many assignments a guard is traced through, as in `a=${1:?}; b=$a`.
const LONGEST_CHAIN: usize = 3;
/// How many assignments to one variable are traced.
const MOST_ASSIGNMENTS: usize = 4;
/// How much of a line is looked at on either side of a name.
const CONTEXT_BYTES: usize = 200;
/// Words before a variable that test whether it is empty, or fail if it is.
const TESTS: [&str; 10] = ["-n", "-z", "-d", "-e", "-f", "test-path", "defined", "exist", "ifdef", "ifndef"];

/// A word as it stands in a file.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub word: &'a str,
    pub file: &'a str,
}

/// A name, by the text on either side of it.
#[derive(Clone, Copy)]
struct Mention<'a> {
    before: &'a str,
    after: &'a str,
}

impl<'a> Written<'a> {
    /// Whether the word names variables, and the file sets each of them.
    pub fn is_set_by_file(self) -> bool {
        let is_set = |name| self.mentions(name).any(|mention| mention.is_loop() || mention.assigned().is_some());
        self.variables().next().is_some() && self.variables().all(|(name, _)| is_set(name))
    }

    /// Whether part of the word is filled in when it runs.
    pub fn has_placeholder(self) -> bool {
        self.word.replace("$HOME", "").replace("${HOME}", "").contains(['$', '`', '%', '!'])
    }

    /// Whether something keeps one of the word's variables from being empty.
    pub fn is_guarded(self) -> bool {
        self.is_guarded_within(LONGEST_CHAIN)
    }

    fn is_guarded_within(self, chain: usize) -> bool {
        let from_guarded = |name| {
            let values: Vec<&str> = self.mentions(name).filter_map(Mention::assigned).collect();
            let is_guarded =
                |word: &&str| !word.contains("$(") && Written { word, file: self.file }.is_guarded_within(chain - 1);
            (1..=MOST_ASSIGNMENTS).contains(&values.len()) && values.iter().all(is_guarded)
        };
        self.variables().any(|(name, here)| {
            here.has_operand(":-")
                || self.mentions(name).any(Mention::rules_out_empty)
                || chain > 0 && from_guarded(name)
        })
    }

    /// The variables that the word names, other than the home folder.
    fn variables(self) -> impl Iterator<Item = (&'a str, Mention<'a>)> {
        let names =
            self.word.split(|character| !is_name_character(character)).filter(|name| !["", "HOME"].contains(name));
        let placed = names
            .map(move |name| (name, Mention::at(self.word, name.as_ptr().addr() - self.word.as_ptr().addr(), name)));
        placed.filter(|(_, mention)| mention.is_reference())
    }

    fn mentions(self, name: &'a str) -> impl Iterator<Item = Mention<'a>> {
        let mentions = self.file.match_indices(name).map(move |(at, _)| Mention::at(self.file, at, name));
        mentions.filter(|Mention { before, after }| {
            !before.ends_with(is_name_character)
                && !after.starts_with(is_name_character)
                && !before.trim_start().starts_with('#')
        })
    }
}

impl<'a> Mention<'a> {
    fn at(text: &'a str, start: usize, name: &str) -> Self {
        let end = start + name.len();
        let before = &text[text.ceil_char_boundary(start.saturating_sub(CONTEXT_BYTES))..start];
        let after = &text[end..text.floor_char_boundary(end + CONTEXT_BYTES)];
        Self { before: before.rsplit('\n').next().unwrap_or(before), after: after.split('\n').next().unwrap_or(after) }
    }

    fn is_reference(self) -> bool {
        let between = |open: &str, close: char| self.before.ends_with(open) && self.after.starts_with([close, ':']);
        self.before.ends_with('$')
            || self.before.ends_with("${")
            || between("$(", ')')
            || between("%", '%')
            || between("!", '!')
    }

    /// The word before the name and its sigil, in lower case.
    fn previous(self) -> String {
        let lead = self.before.trim_end_matches(['$', '{', '(', '"', '\'', '%', '\\']).trim_end();
        lead.rsplit([' ', '\t', '(', ';']).next().unwrap_or_default().to_lowercase()
    }

    fn is_loop(self) -> bool {
        matches!(self.previous().as_str(), "for" | "foreach") && self.after.trim_start().starts_with("in ")
    }

    /// The value, as written, if this sets the variable.
    fn assigned(self) -> Option<&'a str> {
        let command = self.before.rsplit([';', '|', '&']).next().unwrap_or_default();
        if !self.is_reference()
            && command.split_whitespace().any(|word| ["read", "mapfile", "readarray"].contains(&word))
        {
            return Some("");
        }
        let operator = self.after.trim_start();
        let value = operator
            .trim_start_matches([':', '?', '+', '!'])
            .strip_prefix('=')
            .filter(|value| !value.starts_with('='))?;
        let starts_a_word =
            self.before.trim_end_matches(['$', '"']).chars().next_back().is_none_or(|last| " \t;({&|".contains(last));
        // Later in a command, `name = value` is a comparison.
        let is_spaced = operator.len() < self.after.len();
        let starts_a_command = matches!(self.previous().as_str(), "" | "{" | "export" | "override");
        (starts_a_word && (!is_spaced || starts_a_command)).then(|| value.split(';').next().unwrap_or(value))
    }

    fn has_operand(self, operator: &str) -> bool {
        self.after
            .strip_prefix(operator)
            .is_some_and(|operand| !operand.trim_start_matches(['"', '\'']).starts_with('}'))
    }

    fn rules_out_empty(self) -> bool {
        let rest = self.after.trim_start_matches(['}', ')', '"', '%', ' ']);
        let is_compared = ["= \"\"", "== \"\"", "!= \"\"", "==\"\"", ",)"].iter().any(|test| rest.starts_with(test));
        let insists = self.after.starts_with(":?") || self.has_operand(":=");
        self.is_loop() || TESTS.contains(&self.previous().as_str()) || self.is_reference() && (insists || is_compared)
    }
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
