//! The whole evaluation of PowerShell.
#![no_main]

use dcg::model::Language::PowerShell;

libfuzzer_sys::fuzz_target!(|text: &str| {
    dcg_fuzz::judge_command(text, PowerShell);
    // Both kinds of quotes keep these characters as they are.
    let words: Vec<&str> =
        text.split(|character: char| !character.is_ascii_alphanumeric() && !r"-_./\:".contains(character)).collect();
    let quoted = |quote: &str| format!("& {quote}{}{quote}", words.join(&format!("{quote} {quote}")));
    dcg_fuzz::assert_same_verdict(&quoted("'"), &quoted("\""), PowerShell);
});
