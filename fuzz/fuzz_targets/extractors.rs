//! Each scan extractor, chosen by the first byte, and the review of its snippets.
#![no_main]

use dcg::formats::{self, Format};
use dcg::model::{Language, Purpose, Request};

const FORMATS: [Format; 10] = [
    Format::Script(Language::Bash),
    Format::Dockerfile,
    Format::GithubActions,
    Format::GitlabCi,
    Format::AzurePipelines,
    Format::CircleCi,
    Format::Makefile,
    Format::PackageJson,
    Format::Terraform,
    Format::Compose,
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((choice, rest)) = bytes.split_first() else { return };
    let text = formats::with_plain_line_ends(&dcg::model::text::decode_lines(rest));
    for snippet in formats::extract(FORMATS[usize::from(*choice) % FORMATS.len()], &text, &|_| None).snippets {
        let request = Request::new(&text, snippet.subject, dcg_fuzz::PROJECT.to_owned());
        dcg_fuzz::judge(&Request {
            machine: snippet.machine,
            purpose: Purpose::Review { path: "file".to_owned() },
            ..request
        });
    }
});
