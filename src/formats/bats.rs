//! Bats tests. Like Bats itself, this rewrites a file line by line into bash.

use super::{Extraction, File, Snippet, SnippetSetup, with_shell_options};
use crate::model::{Language, Machine, Word};

/// How many a test's name may hold.
const MOST_BRACES: usize = 16;

pub(super) fn extract(file: &File<'_>) -> Extraction {
    let whole = file.word();
    let mut code = Word::empty(whole.span);
    for (number, line) in whole.text().split_inclusive('\n').enumerate() {
        let text = line.trim_start_matches([' ', '\t']);
        let (replacement, rest) = match text.split_once([' ', '\t']) {
            Some(("@test", rest)) if let Some(body) = body(rest) => (format!("test_{number}() {{ "), body),
            Some(("load", rest)) => (". ".to_owned(), rest),
            Some(("run", rest)) if rest.starts_with(char::is_alphabetic) => (String::new(), rest),
            _ => (String::new(), line),
        };
        code.push_filler(&replacement);
        code.append(&whole.sub(rest));
    }
    // No line calls the tests, so they are reviewed afterwards, with what these have set.
    code.push_filler("\nsetup_file\nsetup\n");
    let code = with_shell_options(code, "-e");
    let snippet = Snippet::code("bats.test", code, Language::Bash, Machine::Local, SnippetSetup::default());
    Extraction { snippets: vec![snippet], ..Extraction::default() }
}

/// What follows a test's name, after its opening brace.
fn body(after_keyword: &str) -> Option<&str> {
    let is_after_name =
        |at: &usize| after_keyword[..*at].ends_with([' ', '\t']) && shlex::split(&after_keyword[..*at]).is_some();
    let braces = after_keyword.match_indices('{').map(|(at, _)| at);
    braces.take(MOST_BRACES).find(is_after_name).map(|at| &after_keyword[at + 1..])
}
