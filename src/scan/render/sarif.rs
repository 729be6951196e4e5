use std::collections::BTreeMap;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::markdown::{code, prose};
use super::one_line;
use crate::model::{RuleInfo, Severity, path};
use crate::packs::{builtin, describe};
use crate::scan::{Finding, Level, Report};

const ESCAPED_IN_PATHS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The report as a SARIF 2.1.0 log, with at most `limit` results.
pub fn sarif(report: &Report, limit: usize) -> Value {
    let shown = report.worst(limit);
    let rules: BTreeMap<String, &RuleInfo> = shown.iter().map(|finding| (finding.rule.id(), &*finding.rule)).collect();
    let index = |finding: &Finding| rules.range(..finding.rule.id()).count();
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
        let safer = rule.instead.iter().map(|instead| format!("Safer: {}", show_code(instead)));
        let ignore =
            format!("If it is meant, say why above it: {}", show_code(&format!("# dcg:ignore {} REASON", rule.id())));
        [show_prose(detail)].into_iter().chain(safer).chain([ignore]).collect::<Vec<_>>().join("\n\n")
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

fn result(finding: &Finding, rule_index: usize) -> Value {
    let region = json!({
        "startLine": finding.start.0,
        "startColumn": finding.start.1,
        "endLine": finding.end.0,
        "endColumn": finding.end.1,
        "snippet": {"text": finding.excerpt.command},
    });
    json!({
        "ruleId": finding.rule.id(),
        "ruleIndex": rule_index,
        "level": level_name(finding.level),
        "message": message(&finding.rule.reason),
        "locations": [{"physicalLocation": {"artifactLocation": artifact(&finding.in_project), "region": region}}],
        "partialFingerprints": {"dcg/v1": finding.fingerprint},
        "properties": {"extractor_id": finding.extractor},
    })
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
