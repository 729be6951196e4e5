//! The command line that a host runs.

use std::path::Path;

use serde_json::Value;

/// A registered command that starts dcg as a hook and does nothing else.
#[derive(Clone, Default)]
pub(crate) struct HookCommand {
    pub program: String,
    pub arguments: Vec<String>,
    /// What the shell does next, so that a missing dcg locks nobody out.
    pub tail: String,
}

/// The one way to ignore a failure that both sh and PowerShell read.
pub(crate) const NEVER_FAIL: &str = "; exit 0";
const OR_SAY: &str = " || echo ";
const GONE: &str = "dcg did not run. If it was removed, delete the hooks that name it from ";

/// The tail that has the user told which entries to delete. `reply` is the host's shape for that.
pub(crate) fn or_say_gone(file: &Path, reply: fn(&str) -> Value) -> String {
    // Some shells' `echo` would undo the JSON's escapes.
    let file = file.to_string_lossy().replace(|letter: char| letter.is_control() || "\\\"".contains(letter), "?");
    format!("{OR_SAY}'{}'", reply(&[GONE, &file].concat()).to_string().replace('\'', r"'\''"))
}

impl HookCommand {
    /// `own` is this binary, which may have been renamed.
    pub(crate) fn recognise(line: &str, own: &str) -> Option<Self> {
        let tail_start = line.find(OR_SAY).filter(|&start| line[start..].contains(GONE));
        let (line, tail) = line.split_at(tail_start.unwrap_or(line.trim_end_matches(NEVER_FAIL).len()));
        let line = if cfg!(windows) { line.replace('\\', "/") } else { line.to_owned() };
        let mut words = shlex::split(line.trim_start().trim_start_matches("& "))?.into_iter();
        let (program, arguments) = (words.next()?, words.collect::<Vec<_>>());
        let name = Path::new(&program).file_name()?.to_string_lossy().to_lowercase();
        let is_dcg = program == own || name == "dcg" || name == "dcg.exe";
        let is_plain =
            |word: &String| word.chars().all(|character| character.is_alphanumeric() || "-_=.".contains(character));
        let is_hook = arguments.first().is_none_or(|first| first == "hook" || first.starts_with('-'));
        (is_dcg && is_hook && arguments.iter().all(is_plain)).then_some(Self {
            program,
            arguments,
            tail: tail.to_owned(),
        })
    }

    pub(crate) fn line(&self) -> String {
        self.start() + &self.tail
    }

    /// The line without its tail.
    pub(crate) fn start(&self) -> String {
        let program = if cfg!(windows) { quote_for_windows(&self.program) } else { quote_for_sh(&self.program) };
        [vec![program], self.arguments.clone()].concat().join(" ")
    }
}

fn quote_for_sh(path: &str) -> String {
    // Only a NUL cannot be quoted, and no path holds one.
    shlex::try_quote(path).unwrap_or_default().into_owned()
}

/// PowerShell takes a command that starts with a quote for a string, and `&` would break Git Bash
/// and cmd. All three run a path in which only the odd folder names are quoted.
fn quote_for_windows(path: &str) -> String {
    path.split('/').map(quote_name).collect::<Vec<_>>().join("/")
}

fn quote_name(name: &str) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b":._-".contains(byte) || !byte.is_ascii();
    let quote = |run: &[u8]| {
        let mark = if run.iter().all(is_plain) { "" } else { "\"" };
        [mark, &String::from_utf8_lossy(run), mark].concat()
    };
    let starts_variable = |pair: &[u8]| pair[0] == b'$' && pair[1] != b' ' && !is_plain(&pair[1]);
    match name.as_bytes() {
        // No quoting of these suits all three, and few hosts use cmd.
        bytes if bytes.contains(&b'`') || bytes.windows(2).any(starts_variable) => format!("'{name}'"),
        // A dollar sign is plain text where the quotes close before the letters that follow it.
        bytes if bytes.contains(&b'$') => {
            bytes.chunk_by(|one, next| is_plain(one) == is_plain(next)).map(quote).collect()
        }
        bytes => quote(bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_never_starts_with_a_quote() {
        for (path, line) in [
            ("C:/Users/ann/.cargo/bin/dcg.exe", "C:/Users/ann/.cargo/bin/dcg.exe"),
            ("C:/Program Files (x86)/O'Neil/dcg.exe", r#"C:/"Program Files (x86)"/"O'Neil"/dcg.exe"#),
            ("C:/$tools/dcg.exe", r#"C:/"$"tools/dcg.exe"#),
            ("C:/my $é y$/dcg.exe", r#"C:/my" $"é" "y"$"/dcg.exe"#),
            ("C:/a$$b/dcg.exe", "C:/'a$$b'/dcg.exe"),
        ] {
            assert_eq!(quote_for_windows(path), line);
            assert_eq!(HookCommand::recognise(line, "").unwrap().program, path);
        }
    }
}
