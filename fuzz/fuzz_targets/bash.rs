//! The whole evaluation of bash, and of the languages that it embeds.
#![no_main]

use dcg::model::Language::Bash;
use dcg_fuzz::assert_same_verdict;

fn single_quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn double_quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('$', r"\$").replace('`', r"\`"))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert_same_verdict(text, &format!("eval -- {}", single_quoted(text)), Bash);
    let each_word = |quote: fn(&str) -> String| text.split(' ').map(quote).collect::<Vec<_>>().join(" ");
    assert_same_verdict(&each_word(single_quoted), &each_word(double_quoted), Bash);
});
