//! The words of a verdict: for the model, and in a box for a person.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use crate::engine::Evaluation;
use crate::model::text::{printable, shorten};
use crate::model::{Finding, Verdict};

const SEGMENT_CHARS: usize = 120;
const SENTENCE_CHARS: usize = 300;
/// A longer command is not repeated in the tip.
const TIP_BYTES: usize = 60;
const BOX_WIDTH: usize = 76;

const ADVICE: &str = "If this is really needed, ask the user. Do not look for another way to do it.";

/// What the model is told about a verdict that blocks. It never holds an allow-once code.
pub(crate) fn denial_text(evaluation: &Evaluation) -> String {
    let decision = &evaluation.decision;
    let Some(finding) = decision.deciding() else {
        return unfinished_text(&decision.unfinished.as_ref().map(ToString::to_string).unwrap_or_default());
    };
    let rule = &finding.rule;
    let title =
        if decision.verdict == Verdict::Ask { "BLOCKED by dcg until the user agrees" } else { "BLOCKED by dcg" };
    format!(
        "{title}\n\nReason: {}\n\nExplanation: {}\n\nRule: {}\n\nTip: `dcg explain {}` shows how dcg read it.\n\n{ADVICE}",
        reason(evaluation, finding),
        explanation(evaluation, finding),
        one_line(&rule.id(), SENTENCE_CHARS),
        command_for_tip(evaluation),
    )
}

/// `why` completes "because", as an [`Unfinished`](crate::model::Unfinished) does.
pub(super) fn unfinished_text(why: &str) -> String {
    [
        "BLOCKED by dcg\n\nReason: The verdict is indeterminate. dcg could not finish checking this call, because ",
        &printable(why),
        ".\n\nExplanation: What was not checked may destroy work. Smaller, simpler commands can be checked.\n\n\
         Tip: `dcg explain COMMAND` shows how far dcg got.\n\nIf it must run as it is, ask the user.",
    ]
    .concat()
}

/// The denial as a styled box for a terminal, without the advice to the model.
pub(crate) fn denial_box(evaluation: &Evaluation) -> String {
    boxed(&denial_text(evaluation))
}

pub(super) fn boxed(denial: &str) -> String {
    let edge = Style::new().fg_color(Some(AnsiColor::Red.into()));
    let title_style = edge.bold();
    let mut paragraphs = denial.split("\n\n").filter(|paragraph| *paragraph != ADVICE);
    let title = paragraphs.next().unwrap_or_default();
    let rule = |used: usize| "─".repeat(BOX_WIDTH.saturating_sub(used));
    let mut drawn =
        format!("{edge}╭─{edge:#} {title_style}{title}{title_style:#} {edge}{}{edge:#}", rule(title.len() + 2));
    for paragraph in paragraphs {
        let options = textwrap::Options::new(BOX_WIDTH).subsequent_indent("  ").break_words(false);
        for line in textwrap::wrap(paragraph, options.word_splitter(textwrap::WordSplitter::NoHyphenation)) {
            let _ = write!(drawn, "\n{edge}│{edge:#} {line}");
        }
    }
    format!("{drawn}\n{edge}╰─{}{edge:#}", rule(0))
}

/// One line for each rule that warns.
pub(crate) fn warnings(evaluation: &Evaluation) -> Vec<String> {
    let warned = evaluation.decision.rulings.iter().filter(|ruling| ruling.verdict() == Verdict::Warn);
    let mut findings: Vec<&Finding> = warned.map(|ruling| &ruling.finding).collect();
    findings.dedup_by_key(|finding| finding.rule.id());
    let line = |finding: &&Finding| {
        format!("dcg warning: {} ({})", reason(evaluation, finding), printable(&finding.rule.id()))
    };
    findings.iter().map(line).collect()
}

pub(super) fn explanation(evaluation: &Evaluation, finding: &Finding) -> String {
    let rule = &finding.rule;
    let loss = evaluation.loss.as_ref().map(|loss| format!("This would lose {}.", one_line(loss, SENTENCE_CHARS)));
    let whose = evaluation.owner.map(|owner| owner.sentence().to_owned());
    let background = rule.explanation.as_ref().map(|text| one_line(text, SENTENCE_CHARS));
    let safer = rule.instead.as_deref().map(|command| format!("A safer command is {}.", code(command)));
    let sentences: Vec<String> = [loss, whose, background, safer].into_iter().flatten().collect();
    if sentences.is_empty() { one_line(&rule.reason, SENTENCE_CHARS) } else { sentences.join(" ") }
}

fn reason(evaluation: &Evaluation, finding: &Finding) -> String {
    let trace = &evaluation.trace;
    let segment = finding.segment.and_then(|index| trace.segments.get(index));
    let span = segment.map(|segment| segment.span).filter(|span| span.contains(finding.span)).unwrap_or(finding.span);
    let place = trace.file_and_line(span).map(|place| format!(" at {}", one_line(&place, SENTENCE_CHARS)));
    let text = one_line(&evaluation.secrets().at(span), SEGMENT_CHARS);
    format!("`{text}`{}: {}", place.unwrap_or_default(), one_line(&finding.rule.reason, SENTENCE_CHARS))
}

fn command_for_tip(evaluation: &Evaluation) -> String {
    let command = evaluation.trace.sources.first().map_or("", |source| &source.text);
    let quotes_plainly = !command.contains(|character: char| "'`".contains(character) || character.is_control());
    if (1..=TIP_BYTES).contains(&command.len()) && quotes_plainly && evaluation.secrets().command() == command {
        format!("'{}'", printable(command))
    } else {
        "COMMAND".to_owned()
    }
}

/// Keeps users' text from passing for one of the denial's own paragraphs.
fn one_line(text: &str, limit: usize) -> String {
    let words: Vec<&str> = text.split_whitespace().take(limit).collect();
    shorten(&printable(&shorten(&words.join(" "), limit)), limit).into_owned()
}

/// A command as Markdown. Its spaces stay as they are, since they may be part of a name.
fn code(command: &str) -> String {
    let line = shorten(command.trim(), SENTENCE_CHARS).replace('\n', " ");
    let line = printable(&line);
    if line.contains('`') { format!("`` {line} ``") } else { format!("`{line}`") }
}
