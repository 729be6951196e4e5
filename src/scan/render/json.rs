use serde_json::{Value, json};

use crate::scan::{Fix, Level, LocatedFinding, Report};

/// The JSON report, with at most `limit` findings. The summary counts them all.
pub(crate) fn json(report: &Report, limit: usize) -> Value {
    let shown = report.worst(limit);
    let [info, warning, error] = [Level::Info, Level::Warning, Level::Error].map(|level| report.count(level));
    json!({
        "schema_version": 1,
        "summary": {
            "files_scanned": report.files_scanned,
            "files_skipped": report.files_skipped,
            "commands_extracted": report.commands_extracted,
            "findings_total": report.findings.len(),
            "decisions": {"allow": info, "warn": warning, "deny": error},
            "severities": {"info": info, "warning": warning, "error": error},
            "max_findings_reached": shown.len() < report.findings.len(),
            "ignored": report.ignored,
            "baselined": report.baselined,
            "complete": report.gaps.is_empty(),
        },
        "findings": shown.into_iter().map(finding).collect::<Vec<_>>(),
        "incomplete": report.gaps,
    })
}

fn finding(finding: &LocatedFinding) -> Value {
    let decision = match finding.level {
        Level::Info => "allow",
        Level::Warning => "warn",
        Level::Error => "deny",
    };
    let mut entry = json!({
        "file": finding.file,
        "line": finding.start.0,
        "col": finding.start.1,
        "extractor_id": finding.extractor,
        "extracted_command": finding.excerpt.command,
        "decision": decision,
        "severity": finding.level.name(),
        "rule_id": finding.rule.id(),
        "reason": finding.rule.reason,
        "fingerprint": finding.fingerprint,
    });
    if let Some(instead) = &finding.rule.instead {
        entry["suggestion"] = json!(instead);
    }
    if let Some(fix) = &finding.fix {
        entry["fix"] = fix_entry(fix);
    }
    if !finding.others.is_empty() {
        let place = |other: &LocatedFinding| {
            let (line, col) = other.start;
            json!({"file": other.file, "line": line, "col": col, "fingerprint": other.fingerprint, "fix": other.fix.as_ref().map(fix_entry)})
        };
        entry["also_at"] = finding.others.iter().map(place).collect();
    }
    entry
}

fn fix_entry(fix: &Fix) -> Value {
    json!({"diff": fix.diff(), "safe": fix.is_safe})
}
