//! Nx's targets, in a `project.json`, the `nx` key of a `package.json`, or the defaults in `nx.json`.

use super::document::{Document, Node};
use super::runner::RecipeCommand;
use super::template::{replace, unknown};
use super::turbo::{Need, TaskOwner};
use super::{Extraction, File, Snippet, SnippetSetup};
use crate::model::{Language, Machine, Word, path};

#[derive(Debug, Default)]
pub(crate) struct Project {
    pub name: Option<String>,
    targets: Vec<(String, NxTarget)>,
}

#[derive(Debug, Default)]
pub(crate) struct NxTarget {
    pub needs: Option<Vec<Need>>,
    /// The package.json script that `nx:run-script` names.
    pub script: Option<String>,
    default_configuration: Option<String>,
    /// By configuration. Its own, with an empty name, come first.
    options: Vec<(String, Options)>,
}

#[derive(Debug)]
struct Options {
    commands: Vec<Word>,
    folder: Option<Word>,
}

impl Project {
    pub(crate) fn parse(file: &Word) -> Self {
        Self::of(Document::json(file).top())
    }

    pub(super) fn of(top: Node<'_>) -> Self {
        let targets = top.get("targets").or(top.get("targetDefaults")).entries().into_iter();
        Self {
            name: top.get("name").text().map(str::to_owned),
            targets: targets.map(|(name, node)| (name.to_owned(), NxTarget::of(node))).collect(),
        }
    }

    pub(crate) fn target(&self, name: &str) -> Option<&NxTarget> {
        self.targets.iter().find(|(own, _)| own == name).map(|(_, target)| target)
    }

    /// Every command of every configuration, for a file that starts in its own folder.
    pub(super) fn snippets(&self, file: &File<'_>) -> Vec<Snippet> {
        let (folder, top) =
            (path::parent(file.path).unwrap_or("."), "../".repeat(file.path.matches('/').count()) + ".");
        let commands = self.targets.iter().flat_map(|(_, target)| {
            target.options.iter().flat_map(|(configuration, _)| target.commands(Some(configuration), &top, folder))
        });
        let snippet = |RecipeCommand { code, language, folder, .. }| {
            Snippet::code(
                "nx.command",
                code,
                language,
                Machine::Local,
                SnippetSetup { folder, ..SnippetSetup::default() },
            )
        };
        commands.map(snippet).collect()
    }
}

impl NxTarget {
    fn of(node: Node<'_>) -> Self {
        let options = |node: Node<'_>, shorthand: Node<'_>| {
            let entries = node.get("commands").or(node.get("command")).or(shorthand).one_or_many().into_iter();
            let commands = entries.filter_map(|entry| entry.get("command").or(entry).word().cloned()).collect();
            Options { commands, folder: node.get("cwd").word().cloned() }
        };
        let configurations = node.get("configurations").entries().into_iter();
        let configurations = configurations.map(|(name, node)| (name.to_owned(), options(node, node.get("command"))));
        let needs = node.get("dependsOn");
        Self {
            needs: needs.exists().then(|| needs.items().into_iter().filter_map(need).collect()),
            script: node.get("options").get("script").text().map(str::to_owned),
            default_configuration: node.get("defaultConfiguration").text().map(str::to_owned),
            options: [(String::new(), options(node.get("options"), node.get("command")))]
                .into_iter()
                .chain(configurations)
                .collect(),
        }
    }

    /// What it runs for the project in `folder`, which is written from the workspace's `top`.
    pub(crate) fn commands(&self, configuration: Option<&str>, top: &str, folder: &str) -> Vec<RecipeCommand> {
        let chosen = configuration.or(self.default_configuration.as_deref()).unwrap_or_default();
        let levels = || {
            self.options.iter().rev().filter(|(name, _)| name.is_empty() || name == chosen).map(|(_, options)| options)
        };
        let fill = |word: &Word| {
            replace(word, "{", "}", |name| match name {
                "projectRoot" => Some(folder.to_owned()),
                "workspaceRoot" => Some(".".to_owned()),
                "projectName" | "args" => Some(unknown()),
                _ => name.starts_with("args.").then(unknown),
            })
        };
        let own_folder = levels().find_map(|options| options.folder.as_ref()).map(fill);
        let folder = Some(path::join(top, own_folder.as_ref().map_or(".", Word::text)));
        let commands = levels().map(|options| &options.commands).find(|commands| !commands.is_empty());
        let command = |code| RecipeCommand { folder: folder.clone(), ..RecipeCommand::new(fill(code), Language::Bash) };
        commands.into_iter().flatten().map(command).collect()
    }
}

/// `"target"`, `"^target"`, or `{ target, projects, dependencies }`.
fn need(node: Node<'_>) -> Option<Need> {
    let need = Need::parse(node.get("target").or(node).text()?);
    let of = match node.get("projects").texts()[..] {
        _ if node.get("dependencies").text() == Some("true") => TaskOwner::Dependencies,
        ["dependencies"] => TaskOwner::Dependencies,
        [] | ["self"] => need.of,
        ref names => TaskOwner::Named(names.iter().map(|&name| name.to_owned()).collect()),
    };
    Some(Need { of, task: need.task })
}

pub(super) fn extract(file: &File<'_>) -> Extraction {
    let document = Document::json(&file.word());
    Extraction {
        snippets: Project::of(document.top()).snippets(file),
        fault: document.fault(),
        ..Extraction::default()
    }
}
