use annotate_snippets::{AnnotationKind, Group, Level as Banner, Renderer, Snippet};

use super::{one_line, other_places, summary};
use crate::model::text::printable;
use crate::scan::{Level, LocatedFinding, Report};

/// The report for a terminal, with at most `limit` findings. The output stream drops the colours where they are off.
pub(crate) fn pretty(report: &Report, limit: usize, suggests: bool) -> String {
    let shown = report.worst(limit);
    let mut parts: Vec<String> = shown.iter().map(|finding| underlined(finding, suggests)).collect();
    for gap in &report.gaps {
        let title = format!("{}: {}", one_line(&gap.file), one_line(&gap.reason));
        let group = Group::with_title(Banner::ERROR.with_name("incomplete").primary_title(title));
        parts.push(Renderer::styled().render(&[group]));
    }
    let advice =
        if shown.len() < report.findings.len() { "\n`--top 0 --max-findings 0` shows every finding." } else { "" };
    parts.push(summary(report, shown.len()) + advice);
    parts.join("\n\n")
}

fn underlined(finding: &LocatedFinding, suggests: bool) -> String {
    let banner = match finding.level {
        Level::Error => Banner::ERROR,
        Level::Warning => Banner::WARNING,
        Level::Info => Banner::NOTE,
    };
    let (excerpt, rule, (line, column)) = (&finding.excerpt, &finding.rule, finding.start);
    let [before, command, after] = [&excerpt.before, &excerpt.command, &excerpt.after].map(|part| printable(part));
    // Blanks stand for what is hidden before the command, so that its column is right.
    let before = " ".repeat(column.saturating_sub(1 + before.chars().count())) + &before;
    let source = Snippet::source(format!("{before}{command}{after}"))
        .path(one_line(&finding.file))
        .line_start(line)
        .fold(false)
        .annotation(AnnotationKind::Primary.span(before.len()..before.len() + command.len()));
    let help = rule.instead.iter().filter(|_| suggests).map(|instead| format!("safer: {}", one_line(instead)));
    let title = banner.primary_title(one_line(&rule.reason)).id(one_line(&rule.id()));
    let fix = finding.fix.iter().filter(|_| suggests).map(|fix| {
        let changed = fix
            .lines
            .iter()
            .map(|(line, old, new)| format!("\n{line} - {}\n{line} + {}", one_line(old), one_line(new)));
        format!(
            "{}:{}",
            if fix.is_safe { "--fix makes this change" } else { "a possible fix" },
            changed.collect::<String>()
        )
    });
    let others = other_places(finding, one_line).map(|places| Banner::NOTE.message(format!("also at {places}")));
    let group = title.element(source).elements(help.chain(fix).map(|help| Banner::HELP.message(help))).elements(others);
    Renderer::styled().render(&[group])
}
