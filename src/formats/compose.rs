//! Compose: what each service's container runs. One that can write to a lasting volume is no throwaway.

use std::collections::BTreeMap;

use super::document::Node;
use super::template::expand_dollars;
use super::{Snippet, SnippetSetup};
use crate::model::{Language, Machine, Word, path};
use crate::packs::places;

pub(super) fn collect(file: Node<'_>, snippets: &mut Vec<Snippet>) {
    for (_, service) in file.get("services").entries() {
        let mut surroundings = SnippetSetup::default();
        for (name, value) in service.get("environment").assignments() {
            surroundings.variables.insert(name.to_owned(), interpolated(&value).text().to_owned());
        }
        surroundings.folder = service.get("working_dir").word().map(|folder| interpolated(folder).text().to_owned());

        let entrypoint = words(service.get("entrypoint"));
        let command = words(service.get("command"));
        let is_shell = entrypoint.last().is_some_and(|last| last.text().trim_end_matches('\'').ends_with("-c"));
        // Only a shell is sure to read the command; an entrypoint script usually runs it.
        let mut runs = if is_shell && service.get("command").word().is_none() {
            vec![[entrypoint, command].concat()]
        } else if entrypoint.is_empty() {
            vec![command]
        } else {
            vec![[entrypoint, command.clone()].concat(), command]
        };
        let hooks = ["post_start", "pre_stop"].into_iter().flat_map(|key| service.get(key).items());
        runs.extend(hooks.map(|hook| words(hook.get("command"))));
        runs.push(health_check(service.get("healthcheck").get("test")));
        let has_lasting_volumes = service.get("volumes").items().into_iter().any(is_at_risk)
            || !service.get("volumes_from").items().is_empty()
            || !service.get("extends").entries().is_empty();
        let machine = if has_lasting_volumes { Machine::Remote } else { Machine::Throwaway };
        for run in runs.iter().filter(|run| !run.is_empty()) {
            let code = Word::joined(run, " ");
            snippets.push(Snippet::code("docker_compose.command", code, Language::Bash, machine, surroundings.clone()));
        }
    }
}

/// Whether a volume, in the short or the long form, is writable and holds more than scratch files.
fn is_at_risk(volume: Node<'_>) -> bool {
    let text = |node: Node<'_>| node.word().map(|word| interpolated(word).text().to_owned()).unwrap_or_default();
    let (short, long_source) = (text(volume), text(volume.get("source")));
    let (source, options) = match short.split(':').collect::<Vec<_>>()[..] {
        [source, _] => (source, ""),
        [source, _, options] => (source, options),
        _ => (long_source.as_str(), ""),
    };
    let is_read_only = options.split(',').any(|option| option == "ro") || text(volume.get("read_only")) == "true";
    !is_read_only && text(volume.get("type")) != "tmpfs" && !places::is_in_temp(&path::normalize(source))
}

/// Shell code for a command that is written as one line or as a list of words.
fn words(command: Node<'_>) -> Vec<Word> {
    match command.word() {
        Some(line) => vec![interpolated(&line.sub(line.text().trim_end()))],
        None => command.items().into_iter().filter_map(Node::word).map(|word| interpolated(word).quoted()).collect(),
    }
}

fn health_check(test: Node<'_>) -> Vec<Word> {
    match test.items().as_slice() {
        [kind, line] if kind.text() == Some("CMD-SHELL") => words(*line),
        [] => words(test),
        _ => words(test).into_iter().skip(1).collect(),
    }
}

/// Compose fills in variables from its own environment, not the container's.
fn interpolated(word: &Word) -> Word {
    expand_dollars(word, &BTreeMap::new())
}
