//! `dcg explain --format json`.

use serde_json::{Value, json};

use super::Explanation;
use crate::cli::Globals;
use crate::cli::judge::{Named, decision_and_mode};
use crate::config::Settings;
use crate::model::text::shorten;
use crate::model::{Change, Finding, Owner, Segment, Span, Trace, mark};
use crate::packs::{RulesOn, builtin};
use crate::store::redact::Secrets;
use crate::syntax::Outline;

const PREVIEW_CHARS: usize = 200;

pub(crate) fn report(explanation: &Explanation, settings: &Settings, globals: &Globals) -> Value {
    let evaluation = &explanation.evaluation;
    let (trace, decision) = (&evaluation.trace, &evaluation.decision);
    let secrets = &evaluation.all_secrets();
    let (verdict, mode) = decision_and_mode(decision);
    let steps = evaluation
        .stages
        .iter()
        .map(|(name, time)| json!({"name": name, "duration_us": time.as_micros(), "details": {"type": name}}));
    let excepted = decision.rulings.iter().find_map(|ruling| Some((ruling.exception.as_ref()?, &ruling.finding)));
    let safer =
        decision.deciding().and_then(|finding| finding.rule.instead.as_ref()).filter(|_| !globals.no_suggestions);
    let is_on = |id: &&str| builtin::pack_header(id).is_some_and(|pack| settings.packs.coverage(&pack) != RulesOn::Off);
    let (evaluated, skipped): (Vec<&str>, Vec<&str>) = builtin::pack_ids().partition(is_on);
    let findings = decision.rulings.iter().map(|ruling| {
        with(matched(&ruling.finding, trace, secrets), json!({"mode": ruling.mode, "exception": ruling.exception}))
    });
    let mentions = explanation.mentions.iter().map(|mention| {
        let (role, confidence) = (mention.role.name(), rounded(mention.role.confidence()));
        json!({"text": secrets.at(mention.span), "span": span(mention.span, secrets), "role": role, "confidence": confidence, "rule_id": mention.rule_id})
    });
    let segments =
        trace.segments.iter().zip(explanation.actions()).map(|(each, actions)| segment(each, &actions, trace, secrets));
    without_nulls(json!({
        "schema_version": 2,
        "command": secrets.command(),
        "decision": verdict,
        "mode": mode,
        "skipped_due_to_budget": decision.unfinished.as_ref().map(|_| true),
        "unfinished": decision.unfinished.as_ref().map(ToString::to_string),
        "total_duration_us": evaluation.stages.iter().map(|(_, time)| time.as_micros()).sum::<u128>(),
        "steps": Value::from_iter(steps),
        "match": decision.deciding().map(|finding| matched(finding, trace, secrets)),
        "would_lose": evaluation.loss,
        "whose": evaluation.owner.map(Owner::name),
        "allowlist": excepted.map(|(exception, finding)| {
            json!({"layer": exception.layer, "entry_reason": exception.reason, "original_match": matched(finding, trace, secrets)})
        }),
        "pack_summary": {"enabled_count": evaluated.len(), "evaluated": evaluated, "skipped": skipped},
        "suggestions": safer.map(|command| json!([{"kind": "Safer alternative", "text": format!("Run `{command}` instead."), "command": command}])),
        "syntax_errors": explanation.has_syntax_errors,
        "tree": nodes(&explanation.tree, secrets),
        "segments": Value::from_iter(segments),
        "findings": Value::from_iter(findings),
        "mentions": Value::from_iter(mentions),
    }))
}

fn matched(finding: &Finding, trace: &Trace, secrets: &Secrets) -> Value {
    with(
        json!(Named::of(finding)),
        json!({
            "confidence": rounded(finding.confidence),
            "matched_span": span(trace.in_judged_text(finding.span), secrets),
            "matched_text_preview": shorten(&secrets.at(finding.span), PREVIEW_CHARS),
            "location": trace.file_and_line(finding.span),
            "segment": finding.segment,
            "targets": Value::from_iter(finding.changes.iter().filter_map(target)),
        }),
    )
}

fn segment(segment: &Segment, actions: &[String], trace: &Trace, secrets: &Secrets) -> Value {
    let redirects = segment.redirects.iter().map(
        |redirect| json!({"operator": redirect.operator, "target": mark::display(&secrets.word(&redirect.target))}),
    );
    without_nulls(json!({
        "argv": Value::from_iter(segment.argv.iter().map(|word| mark::display(&secrets.word(word)).into_owned())),
        "redirects": Value::from_iter(redirects),
        "wrappers": &*segment.route.wrappers,
        "language": segment.route.language,
        "machine": segment.route.machine,
        "cwd": Value::from_iter(segment.cwd.iter().map(|folder| secrets.without_values(&mark::display(folder)))),
        "role": segment.role.name(),
        "confidence": rounded(segment.confidence()),
        "span": span(trace.in_judged_text(segment.span), secrets),
        "location": trace.file_and_line(segment.span),
        "actions": Value::from_iter(actions.iter().map(|action| secrets.without_values(action))),
    }))
}

fn nodes(tree: &[Outline], secrets: &Secrets) -> Value {
    tree.iter()
        .map(|node| json!({"kind": node.kind, "span": span(node.span, secrets), "children": nodes(&node.children, secrets)}))
        .collect()
}

fn span(span: Span, secrets: &Secrets) -> Value {
    let span = secrets.moved(span);
    json!({"start": span.start, "end": span.end})
}

/// JSON numbers are doubles, in which 0.9 as a single shows its error.
fn rounded(confidence: f32) -> f64 {
    (f64::from(confidence) * 100.0).round() / 100.0
}

fn with(mut object: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, without_nulls(more)) {
        fields.extend(more);
    }
    object
}

fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

/// A path, or a ref's full name.
fn target(change: &Change) -> Option<String> {
    if let Change::SetRef { name, .. } = change { name.clone() } else { change.place().map(ToString::to_string) }
}
