//! GitLab CI: jobs and templates, with `extends` and `!reference` resolved within the file.

use super::template::{replace, unknown};
use super::yaml::{MAX_DEPTH, Node};
use super::{Snippet, Surroundings};
use crate::model::{Language, Machine, Word};

/// The sections that share one shell.
const SHELLS: [&[&str]; 2] = [&["before_script", "script"], &["after_script"]];

pub(super) fn collect(file: Node<'_>, snippets: &mut Vec<Snippet>) {
    let jobs = file.entries().into_iter().filter(|(name, _)| *name != "variables").map(|(_, job)| job);
    // The file itself may have a `before_script` and an `after_script`.
    for job in jobs.chain([file]) {
        let mut lineage = Vec::new();
        add_lineage(file, job, MAX_DEPTH, &mut lineage);
        let mut surroundings = Surroundings::default();
        for level in [file].iter().chain(&lineage) {
            for (name, value) in resolve(file, level.get("variables")).assignments() {
                surroundings.set_expanded(name, &without_inputs(&value));
            }
        }
        let section = |key: &&str| lineage.iter().map(|level| level.get(key)).rfind(|section| section.exists());
        let shells = SHELLS.map(|keys| keys.iter().filter_map(section).collect::<Vec<_>>());
        let on_windows = section(&"tags").is_some_and(|tags| tags.mentions("windows"));
        let (language, other) =
            if on_windows { (Language::PowerShell, Language::Bash) } else { (Language::Bash, Language::PowerShell) };
        for sections in shells.into_iter().chain([vec![job.get("hooks").get("pre_get_sources_script")]]) {
            let mut lines = Vec::new();
            for section in sections {
                add_lines(file, section, MAX_DEPTH, &mut lines);
            }
            if !lines.is_empty() {
                let code = without_inputs(&Word::joined(lines, "\n"));
                let snippet =
                    Snippet::code("gitlab_ci.script", code, language, Machine::Throwaway, surroundings.clone());
                snippets.push(Snippet { other_language: Some(other), ..snippet });
            }
        }
    }
}

/// The templates that a job extends, and then the job.
fn add_lineage<'a>(file: Node<'a>, job: Node<'a>, depth: usize, lineage: &mut Vec<Node<'a>>) {
    if job.can_descend(depth) {
        for name in job.get("extends").one_or_many().into_iter().filter_map(Node::text) {
            add_lineage(file, file.get(name), depth - 1, lineage);
        }
        lineage.push(job);
    }
}

fn add_lines<'a>(file: Node<'a>, script: Node<'a>, depth: usize, lines: &mut Vec<&'a Word>) {
    if !script.can_descend(depth) {
        return;
    }
    lines.extend(script.word());
    let parts = if script.is_reference() { vec![resolve(file, script)] } else { script.items() };
    for part in parts {
        add_lines(file, part, depth - 1, lines);
    }
}

/// What a `!reference` points to; any other node is itself.
fn resolve<'a>(file: Node<'a>, node: Node<'a>) -> Node<'a> {
    if node.is_reference() { node.items().into_iter().filter_map(Node::text).fold(file, Node::get) } else { node }
}

fn without_inputs(word: &Word) -> Word {
    replace(word, "$[[", "]]", |_| Some(unknown()))
}
