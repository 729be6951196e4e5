//! GitHub Actions: workflows and composite actions.

use super::recognise::interpreter_language;
use super::template::without_expressions;
use super::yaml::Node;
use super::{Snippet, Surroundings};
use crate::model::{Language, Machine};

pub(super) fn collect(file: Node<'_>, snippets: &mut Vec<Snippet>) {
    let jobs = file.get("jobs").entries().into_iter().map(|(_, job)| job);
    for job in jobs.chain([file.get("runs")]) {
        snippets.extend(job.get("steps").items().into_iter().filter_map(|step| snippet(file, job, step)));
    }
}

fn snippet(file: Node<'_>, job: Node<'_>, step: Node<'_>) -> Option<Snippet> {
    let code = without_expressions(step.get("run").word()?);
    let setting = |key: &str| {
        let default = |level: Node<'_>| level.get("defaults").get("run").get(key).word().map(without_expressions);
        step.get(key).word().map(without_expressions).or_else(|| default(job)).or_else(|| default(file))
    };
    let mut surroundings = Surroundings::default();
    for (name, value) in [file, job, step].into_iter().flat_map(|level| level.get("env").assignments()) {
        surroundings.variables.insert(name.to_owned(), without_expressions(&value).text().to_owned());
    }
    surroundings.folder = setting("working-directory").map(|folder| folder.text().to_owned());

    let runner = job.get("runs-on");
    let (language, other_language) = match setting("shell").and_then(|shell| interpreter_language(shell.text())) {
        Some(language) => (language, None),
        None if runner.mentions("windows") => (Language::PowerShell, Some(Language::Bash)),
        None => (Language::Bash, job.get("strategy").mentions("windows").then_some(Language::PowerShell)),
    };
    let snippet = Snippet::code("github_actions.steps.run", code, language, Machine::Throwaway, surroundings);
    Some(Snippet { other_language, ..snippet })
}
