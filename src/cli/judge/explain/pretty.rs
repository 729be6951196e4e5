//! `dcg explain` for a person.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};

use super::{Explanation, one_line};
use crate::cli::Globals;
use crate::model::text::printable;
use crate::model::{Machine, Ruling, Segment, Span, Trace, Verdict, Word, mark};
use crate::store::redact::Secrets;
use crate::syntax::Outline;

const HEADING: Style = Style::new().bold();
const FAINT: Style = Style::new().dimmed();
const KIND: Style = AnsiColor::Cyan.on_default();
/// Longer lists are cut here, unless `-v` asks for everything.
const MOST_LINES: usize = 60;
const MOST_FINDINGS: usize = 5;

pub(crate) fn render(explanation: &Explanation, cwd: &str, globals: &Globals) -> String {
    let (trace, decision) = (&explanation.evaluation.trace, &explanation.evaluation.decision);
    let secrets = &explanation.evaluation.all_secrets();
    let mut tree = Vec::new();
    draw(&explanation.tree, "", secrets, &mut tree);
    tree.extend(
        explanation
            .has_syntax_errors
            .then(|| "(the command has a syntax error; all that could be read is judged)".to_owned()),
    );
    let numbered = trace.segments.iter().zip(explanation.actions()).enumerate();
    let segments = numbered
        .flat_map(|(index, (segment, actions))| segment_lines(index + 1, segment, &actions, cwd, trace, secrets));
    let mentions = explanation.mentions.iter().map(|mention| {
        let (role, rule) = (mention.role, printable(&mention.rule_id));
        format!(
            "{}  {FAINT}{}, confidence {:.2}; as a command, {rule}{FAINT:#}",
            one_line(&secrets.at(mention.span)),
            role.name(),
            role.confidence()
        )
    });
    let most = if globals.verbose > 0 { usize::MAX } else { MOST_LINES };
    let mut parts: Vec<String> =
        [("Parse tree", tree), ("Segments", segments.collect()), ("Mentions, which do not run", mentions.collect())]
            .into_iter()
            .filter(|(_, lines)| !lines.is_empty())
            .map(|(heading, lines)| section(heading, &lines, most))
            .collect();
    let shown = decision.rulings.iter().take(if globals.verbose > 0 { usize::MAX } else { MOST_FINDINGS });
    parts.extend(shown.enumerate().map(|(index, ruling)| {
        let whose =
            explanation.evaluation.owner.map(|owner| format!(" of the {}'s work", owner.name())).unwrap_or_default();
        let loss = explanation.evaluation.loss.as_ref().filter(|_| index == 0).map(|loss| format!("{loss}{whose}"));
        diagnostic(ruling, loss.as_deref(), trace, secrets, globals)
    }));
    let color = if decision.verdict.blocks() { AnsiColor::Red } else { AnsiColor::Green }.on_default().bold();
    let why = decision.unfinished.as_ref().map(|why| format!(" (not read to the end: {why})")).unwrap_or_default();
    parts
        .push(format!("{HEADING}Decision:{HEADING:#} {color}{}{color:#}{why}", decision.verdict.name().to_uppercase()));
    parts.join("\n\n")
}

fn section(heading: &str, lines: &[String], most: usize) -> String {
    let cut = (lines.len() > most).then(|| format!("… {} more lines; -v shows them", lines.len() - most));
    let body: Vec<String> = lines.iter().take(most).chain(&cut).map(|line| format!("  {line}")).collect();
    format!("{HEADING}{heading}{HEADING:#}\n{}", body.join("\n"))
}

fn draw(nodes: &[Outline], indent: &str, secrets: &Secrets, lines: &mut Vec<String>) {
    // Plain words say nothing that their command's line does not.
    let shown: Vec<&Outline> = nodes.iter().filter(|node| node.kind != "word" || !node.children.is_empty()).collect();
    for (index, node) in shown.iter().enumerate() {
        let (branch, below) = if index + 1 == shown.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        lines.push(format!(
            "{FAINT}{indent}{branch}{FAINT:#}{KIND}{}{KIND:#}  {}",
            node.kind,
            one_line(&secrets.at(node.span))
        ));
        draw(&node.children, &format!("{indent}{below}"), secrets, lines);
    }
}

fn segment_lines(
    number: usize,
    segment: &Segment,
    actions: &[String],
    start: &str,
    trace: &Trace,
    secrets: &Secrets,
) -> Vec<String> {
    let redirects = segment
        .redirects
        .iter()
        .map(|redirect| format!("{}{}", redirect.operator, shell_word(&redirect.target, secrets)));
    let words: Vec<String> = segment.argv.iter().map(|word| shell_word(word, secrets)).chain(redirects).collect();
    let route = &segment.route;
    let folders: Vec<_> = segment.cwd.iter().map(|folder| secrets.without_values(&mark::display(folder))).collect();
    let facts = [
        Some(format!("{}, confidence {:.2}", segment.role.name(), segment.confidence())),
        (!route.wrappers.is_empty()).then(|| format!("via {}", route.wrappers.join(" → "))),
        trace.file_and_line(segment.span).map(|place| format!("at {place}")),
        (route.machine != Machine::Local).then(|| "on another machine".to_owned()),
        (*segment.cwd != [start]).then(|| format!("in {}", folders.join(" or "))),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().map(|fact| one_line(&fact)).collect();
    let head =
        [format!("{number:<2} {}", one_line(&words.join(" "))), format!("   {FAINT}{}{FAINT:#}", facts.join("; "))];
    head.into_iter()
        .chain(
            actions
                .iter()
                .map(|action| format!("   {KIND}would{KIND:#} {}", one_line(&secrets.without_values(action)))),
        )
        .collect()
}

/// A resolved word, in quotes where its ends would not be clear without them.
fn shell_word(word: &Word, secrets: &Secrets) -> String {
    let shown = secrets.word(word);
    let text = mark::display(&shown);
    let needs_quotes =
        text.is_empty() || shown.contains(|character: char| character.is_whitespace() || "'\"*".contains(character));
    if needs_quotes { format!("'{}'", text.replace('\'', r"'\''")) } else { text.into_owned() }
}

/// The finding, underlined in the text that it came from and in each text that led there.
fn diagnostic(ruling: &Ruling, loss: Option<&str>, trace: &Trace, secrets: &Secrets, globals: &Globals) -> String {
    let (finding, rule) = (&ruling.finding, &ruling.finding.rule);
    let level = match ruling.verdict() {
        Verdict::Deny | Verdict::Indeterminate => Level::ERROR.with_name("deny"),
        Verdict::Ask => Level::ERROR.with_name("ask"),
        Verdict::Warn => Level::WARNING,
        Verdict::Allow => Level::NOTE,
    };
    let mut group =
        Group::with_title(level.primary_title(printable(&rule.reason)).id(printable(&rule.id()).into_owned()));
    let chain = std::iter::successors(Some(finding.span), |span: &Span| trace.sources.get(span.source)?.reached_from);
    for (depth, (span, source)) in chain.filter_map(|span| Some((span, trace.sources.get(span.source)?))).enumerate() {
        let (text, moved) = (secrets.source(span.source), secrets.moved(span));
        // The renderer shows most control characters by a symbol, but not these.
        let text = text.replace(|it| ('\u{80}'..='\u{9f}').contains(&it), "¿");
        let range = text.floor_char_boundary(moved.start)..text.ceil_char_boundary(moved.end);
        let annotation = match depth {
            0 => AnnotationKind::Primary.span(range).label(format!(
                "{}, confidence {:.2}",
                finding.severity.name(),
                finding.confidence
            )),
            _ => AnnotationKind::Context.span(range).label("reached from here"),
        };
        let name = printable(source.path.as_deref().unwrap_or("command"));
        group = group.element(Snippet::source(text).path(name).annotation(annotation));
    }
    let notes = [
        ruling
            .exception
            .as_ref()
            .map(|exception| (Level::NOTE, format!("excepted ({}): {}", exception.layer, exception.reason))),
        loss.map(|loss| (Level::NOTE, format!("would lose {loss}"))),
        rule.explanation.clone().map(|text| (Level::NOTE, text)),
        rule.instead
            .as_ref()
            .filter(|_| !globals.no_suggestions)
            .map(|command| (Level::HELP, format!("safer: {command}"))),
    ];
    let notes = notes.into_iter().flatten().map(|(level, text)| level.message(printable(&text).into_owned()));
    Renderer::styled().render(&[group.elements(notes)])
}
