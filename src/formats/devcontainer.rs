//! The lifecycle commands of a `devcontainer.json`. The container has the person's own checkout mounted, so it is no throwaway.

use super::document::Node;
use super::template::{replace, unknown};
use super::{Snippet, SnippetSetup};
use crate::model::{Language, Machine, Word};

const COMMANDS: [&str; 6] = [
    "initializeCommand",
    "onCreateCommand",
    "updateContentCommand",
    "postCreateCommand",
    "postStartCommand",
    "postAttachCommand",
];

pub(super) fn collect(file: Node<'_>, snippets: &mut Vec<Snippet>) {
    let mut surroundings = SnippetSetup::default();
    for (name, value) in ["containerEnv", "remoteEnv"].into_iter().flat_map(|key| file.get(key).assignments()) {
        surroundings.variables.insert(name.to_owned(), fill(&value).text().to_owned());
    }
    for commands in COMMANDS.map(|key| file.get(key)) {
        // An object holds several commands that run side by side.
        for command in commands.entries().into_iter().map(|(_, command)| command).chain([commands]) {
            let words: Vec<Word> =
                command.items().into_iter().filter_map(Node::word).map(|word| fill(word).quoted()).collect();
            let code = command.word().map(fill).or((!words.is_empty()).then(|| Word::joined(&words, " ")));
            let snippet = |code| {
                Snippet::code("devcontainer.command", code, Language::Bash, Machine::Local, surroundings.clone())
            };
            snippets.extend(code.map(snippet));
        }
    }
}

fn fill(word: &Word) -> Word {
    replace(word, "${", "}", |name| match name {
        "localWorkspaceFolder" | "containerWorkspaceFolder" => Some(".".to_owned()),
        _ => ["local", "container", "devcontainerId", "env:"].iter().any(|start| name.starts_with(start)).then(unknown),
    })
}
