//! `dcg explain`.

mod json;
mod pretty;

use std::process::ExitCode;

use super::input::{Input, report_problems};
use crate::cli::catalogue::{info, view};
use crate::cli::{Exit, Globals, OutputFormat, names, print, print_json};
use crate::config::rule_id;
use crate::engine::{self, Evaluation, gate};
use crate::model::text::{printable, shorten};
use crate::model::{Effect, Mention, Span, Word, mark};
use crate::syntax::{self, Outline};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub input: Input,
}

/// Everything that both renderings show.
struct Explanation {
    evaluation: Evaluation,
    tree: Vec<Outline>,
    has_syntax_errors: bool,
    mentions: Vec<Mention>,
}

pub(crate) fn run(input: &Input, globals: &Globals) -> Exit {
    let (request, settings) = input.load(globals)?;
    report_problems(&settings, globals);
    if let Some(word) = input.lone_word().filter(|word| rule_id(word).contains(':')) {
        let packs = view::of(&settings);
        if names::is_meant_as_rule(word, &packs) {
            return info::show_rule(word, &packs, globals);
        }
    }
    let evaluation = gate::evaluate(&request, &settings);
    let parsed = syntax::parse(&Word::whole(0, &request.text), input.language(), &settings.limits).unwrap_or_default();
    let comments: Vec<Span> = parsed.comments.iter().map(|comment| comment.span).collect();
    let mentions = engine::mentions(&request, &evaluation.trace, &comments, &settings);
    let explanation = Explanation {
        evaluation,
        tree: syntax::outline(&parsed.script),
        has_syntax_errors: parsed.has_errors,
        mentions,
    };
    match globals.output() {
        OutputFormat::Compact => print(compact(&explanation.evaluation))?,
        format if format.is_json() => print_json(&json::report(&explanation, &settings, globals))?,
        _ => print(pretty::render(&explanation, &request.cwd, globals))?,
    }
    Ok(ExitCode::SUCCESS)
}

pub(super) fn compact(evaluation: &Evaluation) -> String {
    let (decision, command) = (&evaluation.decision, &evaluation.secrets().command());
    let rule = decision.deciding().map(|finding| format!(" {} ({})", finding.rule.id(), finding.severity.name()));
    format!("{}{}: {}", decision.verdict.name().to_uppercase(), rule.unwrap_or_default(), one_line(command))
}

fn one_line(text: &str) -> String {
    printable(&shorten(text, 100)).replace('\n', "⏎").replace('\t', " ")
}

/// What an action does, in a few words. Running the program goes without saying.
fn describe(effect: &Effect) -> Option<String> {
    let shown = |word: &Word| mark::display(word.text()).into_owned();
    Some(match effect {
        Effect::Run(_) | Effect::Opaque => return None,
        Effect::Delete(path) => format!("delete {}", shown(path)),
        Effect::DeleteTree(path) => format!("delete the tree {}", shown(path)),
        Effect::Overwrite(path) => format!("overwrite {}", shown(path)),
        Effect::Edit(path) => format!("edit {}", shown(path)),
        Effect::Create(path) => format!("create {}", shown(path)),
        Effect::Move { from, to } => format!("move {} to {}", shown(from), shown(to)),
        Effect::Link { from, to } => format!("link {} as {}", shown(from), shown(to)),
        Effect::Statement(statement) => format!("send {} to {}", statement.kind, statement.engine),
        Effect::Http(request) => {
            format!("request {} {}{}", request.method, mark::display(&request.host), mark::display(&request.path))
        }
        Effect::Call(call) => format!("call {}", call.name),
        Effect::ForkBomb => "start itself without end".to_owned(),
        Effect::Unparsed(_) => "leave text that would not parse to the regex fallback".to_owned(),
    })
}

impl Explanation {
    /// For each segment, what it does.
    fn actions(&self) -> Vec<Vec<String>> {
        let trace = &self.evaluation.trace;
        let mut actions = vec![Vec::new(); trace.segments.len()];
        trace.actions.iter().for_each(|action| actions[action.segment].extend(describe(&action.effect)));
        actions
    }
}
