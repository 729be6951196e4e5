//! The reader of every host's transcripts, and the judgement of their calls in hindsight.
#![no_main]

use dcg::engine::gate::hindsight::Retrospect;
use dcg::model::{Request, Unfinished};
use dcg::transcripts::{Happening, TranscriptReader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut reader = TranscriptReader::new(bytes, None, dcg_fuzz::PROJECT.to_owned(), Default::default());
    let read: usize = std::iter::from_fn(|| Some(reader.advance().unwrap()).filter(|bytes| *bytes > 0)).sum();
    assert_eq!(read, bytes.len());
    let (settings, mut retrospect) = (dcg_fuzz::settings(), Retrospect::default());
    for event in reader.events() {
        match event {
            Happening::Prompt(time) => retrospect.start_turn(time),
            Happening::Call(call) => {
                let request = Request { cwd: dcg_fuzz::PROJECT.to_owned(), ..call.request };
                let judged = retrospect.judge(&request, call.ending, &settings);
                assert_ne!(judged.evaluation.decision.unfinished, Some(Unfinished::Crash));
            }
            Happening::Skipped { line, .. } => assert!((1..=bytes.len()).contains(&line)),
        }
    }
});
