//! The scripts, dependencies and workspaces of a `package.json`.

use super::document::Document;
use super::{Extraction, File, Snippet, SnippetSetup};
use crate::model::{Language, Machine, Word};

#[derive(Debug, Default)]
pub(crate) struct Package {
    pub name: Option<String>,
    /// Globs for the folders of its workspaces.
    pub workspaces: Vec<String>,
    pub dependencies: Vec<String>,
    /// What its `nx` key holds.
    pub nx: super::nx::Project,
    scripts: Vec<(String, Word)>,
}

impl Package {
    /// No package manager runs a script from a file that it cannot parse, so such a file has none.
    pub(crate) fn parse(file: &Word) -> Self {
        Self::of(&Document::json(file))
    }

    fn of(document: &Document) -> Self {
        let top = document.top();
        let scripts = top.get("scripts").entries().into_iter();
        let kinds = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
        let workspaces = top.get("workspaces").get("packages").or(top.get("workspaces")).texts();
        Self {
            name: top.get("name").text().map(str::to_owned),
            workspaces: workspaces.into_iter().map(str::to_owned).collect(),
            dependencies: kinds
                .iter()
                .flat_map(|kind| top.get(kind).entries())
                .map(|(name, _)| name.to_owned())
                .collect(),
            nx: super::nx::Project::of(top.get("nx")),
            scripts: scripts.filter_map(|(name, code)| Some((name.to_owned(), code.word()?.clone()))).collect(),
        }
    }

    /// JavaScript keeps the last of two equal keys.
    pub(crate) fn script(&self, name: &str) -> Option<&Word> {
        self.scripts.iter().rfind(|(own, _)| own == name).map(|(_, code)| code)
    }

    pub(crate) fn script_names(&self) -> impl Iterator<Item = &str> {
        self.scripts.iter().map(|(name, _)| name.as_str())
    }
}

/// The folder globs in a `pnpm-workspace.yaml` or a `lerna.json`.
pub(crate) fn listed_workspaces(name: &str, file: &Word) -> Vec<String> {
    let document = if name.ends_with(".json") { Document::json(file) } else { Document::yaml(file) };
    document.top().get("packages").texts().into_iter().map(str::to_owned).collect()
}

pub(super) fn extract(file: &File<'_>) -> Extraction {
    let document = Document::json(&file.word());
    let package = Package::of(&document);
    // JSON has no comments, so people write them as scripts named `//`.
    let scripts = package.scripts.into_iter().filter(|(name, _)| !name.starts_with("//"));
    let snippets = scripts.map(|(_, code)| Snippet {
        other_language: Some(Language::Cmd),
        ..Snippet::code("package_json.script", code, Language::Bash, Machine::Local, SnippetSetup::default())
    });
    let snippets = snippets.chain(package.nx.snippets(file)).collect();
    Extraction { snippets, fault: document.fault(), ..Extraction::default() }
}
