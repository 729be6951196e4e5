use super::{one_line, other_places, summary};
use crate::scan::Report;

/// A report for a pull request's comment or a job's summary, with at most `limit` findings.
pub(crate) fn markdown(report: &Report, limit: usize) -> String {
    let shown = report.worst(limit);
    let mut page = format!("## dcg scan\n\n{}\n", summary(report, shown.len()));
    for in_file in shown.chunk_by(|one, other| one.file == other.file) {
        page += &format!("\n### {}\n\n", code(&in_file[0].file));
        for finding in in_file {
            let (level, line, rule) = (finding.level.name(), finding.start.0, &finding.rule);
            page += &format!("- **{level}**, line {line}: {}\n", code(&finding.excerpt.command));
            page += &format!("  - {} ({})\n", prose(&rule.reason), code(&rule.id()));
            page.extend(rule.instead.iter().map(|instead| format!("  - Safer: {}\n", code(instead))));
            page.extend(other_places(finding, code).map(|places| format!("  - Also at {places}\n")));
            page.extend(finding.fix.iter().map(|fix| format!("  - Fix:\n{}", diff_block(&fix.diff()))));
        }
    }
    if !report.gaps.is_empty() {
        page += "\n### Not fully read\n\n";
        page.extend(report.gaps.iter().map(|gap| format!("- {}: {}\n", code(&gap.file), code(&gap.reason))));
    }
    page.trim_end().to_owned()
}

/// Each line of a diff starts with a sign, so none can close the fence.
fn diff_block(diff: &str) -> String {
    let lines = ["```diff"].into_iter().chain(diff.lines()).chain(["```"]);
    lines.map(|line| format!("    {}\n", one_line(line))).collect()
}

/// A code span that nothing in the text can close.
pub(super) fn code(text: &str) -> String {
    let text = one_line(&text.replace("\\\n", " ").split('\n').map(str::trim).collect::<Vec<_>>().join(" "));
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let (fence, padding) = ("`".repeat(longest_run + 1), if longest_run > 0 { " " } else { "" });
    format!("{fence}{padding}{text}{padding}{fence}")
}

/// A rule's own words, which a scanned repository's packs may have written.
pub(super) fn prose(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || " ,.;'\"()-/%?".contains(character);
    let is_a_sentence = text.starts_with(char::is_alphabetic) && text.chars().all(is_plain) && !text.contains("www.");
    if is_a_sentence { text.to_owned() } else { code(text) }
}
