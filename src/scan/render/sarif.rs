use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::markdown::{code, prose};
use super::one_line;
use crate::model::{RuleInfo, Severity, path};
use crate::packs::{builtin, describe};
use crate::scan::{Edit, Level, LocatedFinding, Report};

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The report as a SARIF 2.1.0 log, with at most `limit` results.
pub(crate) fn sarif(report: &Report, limit: usize) -> Value {
    let shown = report.worst(limit);
    let rules: BTreeMap<String, &RuleInfo> = shown.iter().map(|finding| (finding.rule.id(), &*finding.rule)).collect();
    let index = |finding: &LocatedFinding| rules.range(..finding.rule.id()).count();
    let gaps = report.gaps.iter().map(|gap| {
        let location = json!({"physicalLocation": {"artifactLocation": artifact(&gap.file)}});
        json!({"level": "error", "message": message(&format!("{}: {}", gap.file, gap.reason)), "locations": [location]})
    });
    let left_out = report.findings.len() - shown.len();
    let cut = (left_out > 0)
        .then(|| json!({"level": "warning", "message": message(&format!("{left_out} more findings are past --max-findings."))}));
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {"driver": {
                "name": "dcg",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules.values().map(|rule| descriptor(rule)).collect::<Vec<_>>(),
            }},
            "columnKind": "unicodeCodePoints",
            "invocations": [{
                "executionSuccessful": report.gaps.is_empty(),
                "toolExecutionNotifications": gaps.chain(cut).collect::<Vec<_>>(),
            }],
            "results": shown.iter().map(|finding| result(finding, index(finding))).collect::<Vec<_>>(),
        }],
    })
}

fn descriptor(found: &RuleInfo) -> Value {
    // A finding's own reason may be about its circumstances rather than the rule.
    let built_in = builtin::rule(&found.pack, &found.name).map(|rule| describe(&found.pack, &rule));
    let rule = built_in.as_ref().unwrap_or(found);
    let detail = rule.explanation.as_deref().unwrap_or(&rule.reason).trim();
    let help = |show_prose: fn(&str) -> String, show_code: fn(&str) -> String| {
        let ignore =
            format!("If it is meant, say why above it: {}", show_code(&format!("# dcg:ignore {} REASON", rule.id())));
        [show_prose(detail), ignore].join("\n\n")
    };
    let level = match rule.severity {
        Severity::Critical | Severity::High => Level::Error,
        Severity::Medium => Level::Warning,
        Severity::Low => Level::Info,
    };
    json!({
        "id": rule.id(),
        "name": rule.name,
        "shortDescription": message(&rule.reason),
        "fullDescription": message(detail),
        "help": {"text": help(plain, plain), "markdown": help(prose, code)},
        "defaultConfiguration": {"level": level_name(level)},
    })
}

fn result(finding: &LocatedFinding, rule_index: usize) -> Value {
    let location = |place: &LocatedFinding| {
        let mut region = region(place.start, place.end);
        region["snippet"] = json!({"text": place.excerpt.command});
        json!({"physicalLocation": {"artifactLocation": artifact(&place.in_project), "region": region}})
    };
    let safer = finding.rule.instead.as_ref().map(|instead| format!(" Safer: {instead}")).unwrap_or_default();
    let mut result = json!({
        "ruleId": finding.rule.id(),
        "ruleIndex": rule_index,
        "level": level_name(finding.level),
        "message": message(&format!("{}{safer}", finding.rule.reason)),
        "locations": [location(finding)],
        "partialFingerprints": {"dcg/v1": finding.fingerprint},
        "properties": {"extractor_id": finding.extractor},
    });
    if !finding.others.is_empty() {
        result["relatedLocations"] = finding.others.iter().map(location).collect();
    }
    if let Some(fix) = &finding.fix {
        let description = message(&fix.lines.iter().map(|(_, _, new)| new.trim()).collect::<Vec<_>>().join(" "));
        result["fixes"] = json!([{"description": description, "artifactChanges": changes(finding), "properties": {"safe": fix.is_safe}}]);
    }
    result
}

/// The edits for all of a finding's places, by file.
fn changes(finding: &LocatedFinding) -> Vec<Value> {
    let mut by_file: BTreeMap<&str, BTreeSet<&Edit>> = BTreeMap::new();
    for (place, fix) in finding.places().filter_map(|place| Some((place, place.fix.as_ref()?))) {
        by_file.entry(&place.in_project).or_default().extend(&fix.edits);
    }
    let replacement =
        |edit: &Edit| json!({"deletedRegion": region(edit.start, edit.end), "insertedContent": {"text": edit.new}});
    let change = |(file, edits): (&str, BTreeSet<&Edit>)| json!({"artifactLocation": artifact(file), "replacements": edits.into_iter().map(replacement).collect::<Vec<_>>()});
    by_file.into_iter().map(change).collect()
}

fn region(start: (usize, usize), end: (usize, usize)) -> Value {
    json!({"startLine": start.0, "startColumn": start.1, "endLine": end.0, "endColumn": end.1})
}

fn artifact(file: &str) -> Value {
    let (drive, rest) = file.split_at(path::drive_len(file));
    let rest = utf8_percent_encode(rest, ESCAPED_IN_PATHS);
    match drive {
        "" if !file.starts_with('/') => json!({"uri": rest.to_string(), "uriBaseId": "%SRCROOT%"}),
        "" => json!({"uri": format!("file://{rest}")}),
        _ => json!({"uri": format!("file:///{drive}{rest}")}),
    }
}

fn message(text: &str) -> Value {
    json!({"text": plain(text)})
}

/// In SARIF's plain text, brackets make links and braces make placeholders.
fn plain(text: &str) -> String {
    one_line(&text.replace('\n', " ")).replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}")
}

fn level_name(level: Level) -> &'static str {
    if level == Level::Info { "note" } else { level.name() }
}
