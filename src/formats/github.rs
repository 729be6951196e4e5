//! GitHub Actions: workflows and composite actions.

use super::document::Node;
use super::recognise::interpreter_language;
use super::template::{unknown, without_expressions};
use super::{Snippet, SnippetSetup, with_shell_options};
use crate::model::{Language, Machine};

/// The inputs in which an action that logs in to a server takes its commands.
const SSH_INPUTS: [&str; 6] = ["script", "command", "commands", "run", "script_before", "script_after"];

pub(super) fn collect(file: Node<'_>, snippets: &mut Vec<Snippet>) {
    let jobs = file.get("jobs").entries().into_iter().map(|(_, job)| job);
    for job in jobs.chain([file.get("runs")]) {
        let machine = machine(job);
        for step in job.get("steps").items() {
            snippets.extend(snippet(file, job, step, machine).into_iter().chain(on_a_server(step)));
        }
    }
}

fn machine(job: Node<'_>) -> Machine {
    let runner = job.get("runs-on");
    let by_matrix = runner.mentions("matrix.") && job.get("strategy").mentions("self-hosted");
    let is_self_hosted = runner.mentions("self-hosted") || by_matrix;
    if is_self_hosted && !job.get("container").exists() { Machine::Remote } else { Machine::Throwaway }
}

fn snippet(file: Node<'_>, job: Node<'_>, step: Node<'_>, machine: Machine) -> Option<Snippet> {
    let code = without_expressions(step.get("run").word()?);
    let setting = |key: &str| {
        let default = |level: Node<'_>| level.get("defaults").get("run").get(key).word().map(without_expressions);
        step.get(key).word().map(without_expressions).or_else(|| default(job)).or_else(|| default(file))
    };
    let mut surroundings = environment(&[file, job, step]);
    surroundings.folder = setting("working-directory").map(|folder| folder.text().to_owned());

    let (runner, shell) = (job.get("runs-on"), setting("shell"));
    let (language, other_language) = match shell.as_ref().and_then(|shell| interpreter_language(shell.text())) {
        Some(language) => (language, None),
        None if runner.mentions("windows") => (Language::PowerShell, Some(Language::Bash)),
        None => (Language::Bash, job.get("strategy").mentions("windows").then_some(Language::PowerShell)),
    };
    // Only on a machine that lasts does it matter where a step stops.
    let options = shell.as_ref().map(|shell| shell.text()).filter(|shell| shell.contains("{0}")).unwrap_or("-e");
    let code = if language.is_posix() && machine == Machine::Remote { with_shell_options(code, options) } else { code };
    Some(Snippet { other_language, ..Snippet::code("github_actions.steps.run", code, language, machine, surroundings) })
}

/// What an action such as `appleboy/ssh-action` runs.
fn on_a_server(step: Node<'_>) -> Vec<Snippet> {
    if !step.get("uses").mentions("ssh") {
        return Vec::new();
    }
    let inputs = step.get("with");
    let options = if inputs.get("script_stop").text() == Some("true") { "-e" } else { "" };
    let surroundings = SnippetSetup { folder: Some(unknown()), ..environment(&[step]) };
    let scripts = inputs.entries().into_iter().filter(|(name, _)| SSH_INPUTS.contains(&name.to_lowercase().as_str()));
    let snippet =
        |code| Snippet::code("github_actions.steps.ssh", code, Language::Bash, Machine::Remote, surroundings.clone());
    scripts
        .filter_map(|(_, script)| script.word())
        .map(|code| snippet(with_shell_options(without_expressions(code), options)))
        .collect()
}

fn environment(levels: &[Node<'_>]) -> SnippetSetup {
    let assignments = levels.iter().flat_map(|level| level.get("env").assignments());
    let variables = assignments.map(|(name, value)| (name.to_owned(), without_expressions(&value).text().to_owned()));
    SnippetSetup { variables: variables.collect(), folder: None }
}
