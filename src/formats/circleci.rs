//! CircleCI: `run` steps in jobs, commands, inline orbs and workflows.

use super::document::{MAX_DEPTH, Node};
use super::recognise::interpreter_language;
use super::template::{replace, unknown};
use super::{Snippet, SnippetSetup};
use crate::model::{Language, Machine, Word};

#[derive(Clone)]
struct Inherited {
    surroundings: SnippetSetup,
    language: Language,
    machine: Machine,
}

pub(super) fn collect(file: Node<'_>, snippets: &mut Vec<Snippet>) {
    let scope =
        Inherited { surroundings: SnippetSetup::default(), language: Language::Bash, machine: Machine::Throwaway };
    visit(file, &scope, MAX_DEPTH, snippets);
}

fn visit(node: Node<'_>, outer: &Inherited, depth: usize, snippets: &mut Vec<Snippet>) {
    if node.word().is_some() || !node.can_descend(depth) {
        return;
    }
    let scope = outer.within(node);
    for item in node.items() {
        let run = item.get("run").or(item.get("deploy"));
        if let Some(code) = run.get("command").or(run).word() {
            let Inherited { surroundings, language, machine } = scope.within(run);
            let snippet = Snippet::code("circleci.run", expand(code), language, machine, surroundings);
            // An executor that is defined elsewhere may be a Windows one.
            snippets.push(Snippet { other_language: Some(Language::PowerShell), ..snippet });
        }
        visit(item, &scope, depth - 1, snippets);
    }
    for (_, value) in node.entries() {
        visit(value, &scope, depth - 1, snippets);
    }
}

impl Inherited {
    fn within(&self, node: Node<'_>) -> Self {
        let mut scope = self.clone();
        for (name, value) in node.get("environment").assignments() {
            scope.surroundings.variables.insert(name.to_owned(), expand(&value).text().to_owned());
        }
        if let Some(folder) = node.get("working_directory").text().filter(|folder| !folder.starts_with('~')) {
            scope.surroundings.enter(expand(&Word::whole(0, folder)).text());
        }
        // A self-hosted runner's class is `namespace/name`.
        if node.get("machine").exists() && node.get("resource_class").mentions("/") {
            scope.machine = Machine::Remote;
        }
        let executor = node.get("executor");
        if executor.mentions("win/") || executor.or(node.get("machine")).mentions("windows") {
            scope.language = Language::PowerShell;
        }
        let shell = node.get("shell").or(executor.get("shell")).text();
        scope.language = shell.and_then(interpreter_language).unwrap_or(scope.language);
        scope
    }
}

/// Parameters are unknown, section tags vanish, and `\<<` is a heredoc's `<<`.
fn expand(word: &Word) -> Word {
    let filled = replace(word, "<<", ">>", |tag| {
        let name = tag.trim_start_matches(['#', '^', '/']);
        let is_parameter =
            ["parameters.", "pipeline.", "matrix.", "include("].iter().any(|of| name.trim().starts_with(of));
        is_parameter.then(|| if name.len() == tag.len() { unknown() } else { String::new() })
    });
    replace(&filled, "\\<<", "", |_| Some("<<".to_owned()))
}
