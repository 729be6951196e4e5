//! Finds text that reads like a destructive command and does not run, for `explain`.

use super::evaluate;
use crate::config::Settings;
use crate::model::{Language, Mention, Request, Role, Span, Subject, Trace, Word};
use crate::packs::builtin;

/// Each candidate costs an evaluation.
const MOST_CANDIDATES: usize = 200;

/// `comments` are those of the judged text.
pub(crate) fn mentions(request: &Request, trace: &Trace, comments: &[Span], settings: &Settings) -> Vec<Mention> {
    let whole = Word::whole(0, &request.text);
    let is_name = |character: char| character.is_alphanumeric() || "_-.".contains(character);
    let names = whole.text().split(|character| !is_name(character)).filter(|name| is_known_program(name));
    let runs = |span: Span| {
        let mut words = trace.segments.iter().filter_map(|segment| segment.argv.first());
        words.any(|word| word.span.contains(span) || word.span_of(0..word.text().len()).contains(span))
    };
    let mut mentions: Vec<Mention> = Vec::new();
    for name in names.map(|name| whole.sub(name).span).filter(|name| !runs(*name)).take(MOST_CANDIDATES) {
        if mentions.last().is_some_and(|last| last.span.contains(name)) {
            continue;
        }
        let rest = &whole.text()[name.start..];
        let code = whole.sub(rest.split(['\n', '\'', '"', '`', ')', '\\']).next().unwrap_or(rest));
        let as_command = Request { subject: Subject::Code { code, language: Language::Bash }, ..request.clone() };
        let decision = evaluate(&as_command, settings).decision;
        if let Some(finding) = decision.deciding().filter(|finding| finding.span.source == 0) {
            let role = if comments.iter().any(|comment| comment.contains(name)) { Role::Comment } else { Role::Data };
            mentions.push(Mention { span: finding.span, role, rule_id: finding.rule.id() });
        }
    }
    mentions
}

fn is_known_program(name: &str) -> bool {
    !name.is_empty() && builtin::knows_program(name)
}
