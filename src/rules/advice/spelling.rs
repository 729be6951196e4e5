//! Commands as one shell wants them typed.

use crate::model::{Language, mark};

#[derive(Clone)]
pub(crate) struct AdvisedCommand {
    /// It reads the output of the step before it, rather than waiting for that to succeed.
    pub is_piped: bool,
    pub variables: Vec<(String, String)>,
    pub words: Vec<Argument>,
}

#[derive(Clone)]
pub(crate) struct Argument {
    /// It may hold wildcards.
    pub value: String,
    /// Shell text that gives the value, where dcg does not know it.
    pub written: Option<String>,
}

impl AdvisedCommand {
    pub(crate) fn new(is_piped: bool, words: Vec<Argument>) -> Self {
        Self { is_piped, variables: Vec::new(), words }
    }
}

impl Argument {
    pub(crate) fn new(value: &str) -> Self {
        Self { value: value.to_owned(), written: None }
    }
}

/// Bash stands for every shell that quotes as it does.
pub(crate) fn family(shell: Language) -> Language {
    if shell.is_posix() { Language::Bash } else { shell }
}

/// `None` if the shell has no sure way to say it.
pub(crate) fn spell(steps: &[AdvisedCommand], shell: Language) -> Option<String> {
    let shell = family(shell);
    let mut text = String::new();
    for (index, step) in steps.iter().enumerate() {
        // Windows PowerShell re-encodes what it pipes, and only bash sets a variable for one command.
        if shell != Language::Bash && (step.is_piped || !step.variables.is_empty()) {
            return None;
        }
        let variables = step.variables.iter().map(|(name, value)| Some(format!("{name}={}", quoted(value, shell)?)));
        let words = step.words.iter().map(|word| word.written.clone().or_else(|| with_wildcards(&word.value, shell)));
        let command = variables.chain(words).collect::<Option<Vec<_>>>()?.join(" ");
        text += &match shell {
            _ if index == 0 => command,
            // Windows PowerShell has no `&&`.
            Language::PowerShell => format!("; if ($?) {{ {command}"),
            _ if step.is_piped => format!(" | {command}"),
            _ => format!(" && {command}"),
        };
    }
    let open_blocks = if shell == Language::PowerShell { steps.len().saturating_sub(1) } else { 0 };
    Some(text + &" }".repeat(open_blocks))
}

/// Wildcards stay outside the quotes.
fn with_wildcards(value: &str, shell: Language) -> Option<String> {
    if mark::is_known(value) {
        return quoted(value, shell);
    }
    let mut text = String::new();
    for part in value.split_inclusive([mark::ANY, mark::ONE]) {
        let (literal, wildcard) = part.split_at(part.trim_end_matches([mark::ANY, mark::ONE]).len());
        if !literal.is_empty() {
            text += &quoted(literal, shell)?;
        }
        text += &mark::display(wildcard);
    }
    Some(text)
}

fn quoted(text: &str, shell: Language) -> Option<String> {
    let signs = if shell == Language::Bash { "_-./:=+~,@%" } else { "_-./:=+~\\" };
    let is_plain = |character: char| character.is_ascii_alphanumeric() || signs.contains(character);
    if !mark::is_known(text) {
        return None;
    }
    if !text.is_empty() && !text.starts_with(['~', '=']) && !text.contains("=~") && text.chars().all(is_plain) {
        return Some(text.to_owned());
    }
    match shell {
        Language::Bash => shlex::try_quote(text).ok().map(Into::into),
        // Windows PowerShell hands a double quote on unescaped, and takes curly quotes for straight ones.
        Language::PowerShell if !text.contains(['"', '‘', '’', '‚', '‛']) => {
            Some(format!("'{}'", text.replace('\'', "''")))
        }
        Language::Cmd if !text.contains(['"', '%', '!']) => Some(format!("\"{text}\"")),
        _ => None,
    }
}
