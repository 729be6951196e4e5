//! The checks that the targets share. Inputs are only ever judged as text.

use std::time::Duration;

use dcg::config::Settings;
use dcg::engine::{Evaluation, evaluate};
use dcg::model::{Language, Request, Span, Unfinished};

/// A folder that does not exist, so that no run depends on this machine's files.
pub const PROJECT: &str = "/home/nobody/project";

pub fn settings() -> Settings {
    let mut settings = Settings::default();
    // Instrumented code is slow, and a verdict must not depend on that.
    settings.limits.time = Duration::from_secs(60);
    settings.limits.steps = 20_000;
    settings
}

/// Judges a request, and checks that nothing crashed and that every span is in bounds.
pub fn judge(request: &Request) -> Evaluation {
    let evaluation = evaluate(request, &settings());
    assert_ne!(evaluation.decision.unfinished, Some(Unfinished::Crash));
    let trace = &evaluation.trace;
    let words = trace.segments.iter().flat_map(|segment| segment.argv.iter()).map(|word| word.span);
    let findings = evaluation.decision.rulings.iter().map(|ruling| ruling.finding.span);
    for span in trace.segments.iter().map(|segment| segment.span).chain(words).chain(findings) {
        assert_in_bounds(span, &trace.sources[span.source].text);
    }
    evaluation
}

pub fn judge_command(command: &str, language: Language) -> Evaluation {
    judge(&Request::command(command, language, PROJECT.to_owned()))
}

pub fn assert_in_bounds(span: Span, text: &str) {
    assert!(span.start <= span.end && span.end <= text.len(), "{span:?} is outside {} bytes", text.len());
}

/// Checks that two spellings of one command get one verdict, unless a limit stops either.
pub fn assert_same_verdict(first: &str, second: &str, language: Language) {
    let [one, other] = [first, second].map(|command| judge_command(command, language).decision);
    if one.unfinished.is_none() && other.unfinished.is_none() {
        assert_eq!(one.verdict, other.verdict, "{first:?} and {second:?}");
    }
}
