//! The decoder of every host's payload, and the judgement of what it finds.
#![no_main]

use dcg::model::Request;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for request in dcg::hosts::read_call(bytes, None).requests {
        dcg_fuzz::judge(&Request { cwd: dcg_fuzz::PROJECT.to_owned(), ..request });
    }
});
