//! The whole evaluation of cmd.
#![no_main]

use dcg::model::Language::Cmd;

libfuzzer_sys::fuzz_target!(|text: &str| {
    dcg_fuzz::judge_command(text, Cmd);
    // A caret before a letter changes nothing.
    let plain: String =
        text.chars().filter(|character| character.is_ascii_alphanumeric() || r" -./\".contains(*character)).collect();
    dcg_fuzz::assert_same_verdict(&format!("rd {plain}"), &format!("r^d {}", plain.replace('a', "^a")), Cmd);
});
