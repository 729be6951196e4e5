//! What the containers of a Kubernetes manifest run. A pod that can write to a lasting volume is no throwaway.

use super::document::{Document, MAX_DEPTH, Node};
use super::recognise::shebang_language;
use super::template::{replace, unknown};
use super::{Extraction, File, Snippet, SnippetSetup, with_shell_options};
use crate::model::{Language, Machine, Word};

/// Kinds of volume that go with the pod, or cannot be written.
const PASSING_VOLUMES: [&str; 6] = ["emptyDir", "configMap", "secret", "projected", "downwardAPI", "ephemeral"];
/// What stands for a template's `{{ … }}` while the YAML is parsed.
const HOLE: char = '\u{1a}';

pub(super) fn extract(file: &File<'_>) -> Extraction {
    let plain = Document::yaml(&file.word());
    let is_template = file.text.contains("{{") && (plain.fault().is_some() || file.path.contains("templates/"));
    let document = if is_template { Document::yaml(&without_actions(file)) } else { plain };
    let mut snippets = Vec::new();
    document.tops().for_each(|top| visit(top, &[], MAX_DEPTH, &mut snippets));
    // Only its output has to be YAML, so a template is read as far as it makes sense.
    let is_template = is_template || file.text.lines().any(|line| line.contains(": @") && line.ends_with('@'));
    Extraction { snippets, fault: document.fault().filter(|_| !is_template), ..Extraction::default() }
}

/// A Helm template with every branch taken and every value unknown.
fn without_actions(file: &File<'_>) -> Word {
    let holed = replace(&file.word(), "{{", "}}", |_| Some(HOLE.to_string()));
    let lines =
        holed.text().split('\n').filter(|line| !line.contains(HOLE) || !line.trim_matches([HOLE, ' ']).is_empty());
    let kept = Word::joined(&lines.map(|line| holed.sub(line)).collect::<Vec<_>>(), "\n");
    replace(&kept, &HOLE.to_string(), "", |_| Some(unknown()))
}

fn visit(node: Node<'_>, passing: &[&str], depth: usize, snippets: &mut Vec<Snippet>) {
    if node.word().is_some() || node.get("openAPIV3Schema").exists() || !node.can_descend(depth) {
        return;
    }
    let is_passing = |volume: &Node<'_>| PASSING_VOLUMES.iter().any(|kind| volume.get(kind).exists());
    let volumes = node.get("volumes").items().into_iter().filter(is_passing);
    let passing: Vec<&str> =
        volumes.filter_map(|volume| volume.get("name").text()).chain(passing.iter().copied()).collect();
    for (key, value) in node.entries() {
        if matches!(key, "containers" | "initContainers" | "ephemeralContainers" | "container" | "steps") {
            value.one_or_many().into_iter().for_each(|container| collect(container, &passing, snippets));
        }
        visit(value, &passing, depth - 1, snippets);
    }
    node.items().into_iter().for_each(|item| visit(item, &passing, depth - 1, snippets));
}

fn collect(container: Node<'_>, passing: &[&str], snippets: &mut Vec<Snippet>) {
    let mut surroundings = SnippetSetup::default();
    for variable in container.get("env").items() {
        let value = variable.get("value").text().map_or_else(unknown, str::to_owned);
        surroundings.variables.extend(variable.get("name").text().map(|name| (name.to_owned(), value)));
    }
    surroundings.folder = Some(container.get("workingDir").text().map_or_else(unknown, str::to_owned));
    let is_lasting = |mount: Node<'_>| {
        mount.get("readOnly").text() != Some("true")
            && mount.get("name").text().is_none_or(|name| !passing.contains(&name))
    };
    let machine = if container.get("volumeMounts").items().into_iter().any(is_lasting) {
        Machine::Remote
    } else {
        Machine::Throwaway
    };

    let fill = |word: &Word| {
        let is_tektons = |name: &str| name.contains('.') && !name.contains([' ', '/']);
        replace(word, "$(", ")", |name| {
            surroundings.variables.get(name).cloned().or_else(|| is_tektons(name).then(unknown))
        })
    };
    let probes = ["livenessProbe", "readinessProbe", "startupProbe"].map(|key| container.get(key));
    let handlers = container.get("lifecycle").entries().into_iter().map(|(_, handler)| handler).chain(probes);
    let own = [container.get("command").words(), container.get("args").words()].concat();
    for words in handlers
        .map(|handler| handler.get("exec").get("command").words())
        .chain([own])
        .filter(|words| !words.is_empty())
    {
        let code = Word::joined(&words.into_iter().map(|word| fill(word).quoted()).collect::<Vec<_>>(), " ");
        snippets.push(Snippet::code("kubernetes.command", code, Language::Bash, machine, surroundings.clone()));
    }
    if let Some(script) = container.get("script").word().map(fill) {
        let (code, language) = match shebang_language(script.text()) {
            Some(language) => (script, language),
            None if script.text().starts_with("#!") => return,
            None => (with_shell_options(script, "-e"), Language::Bash),
        };
        snippets.push(Snippet::code("kubernetes.command", code, language, machine, surroundings));
    }
}
