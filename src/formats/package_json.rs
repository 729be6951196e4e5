//! The scripts and workspaces of a `package.json`.

use jsonc_parser::ast::{Object, StringLit, Value};
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::template::{Escapes, locate};
use super::{Extraction, Snippet, Surroundings};
use crate::model::{Language, Machine, Word};

#[derive(Debug, Default)]
pub struct Package {
    pub name: Option<String>,
    /// Globs for the folders of its workspaces.
    pub workspaces: Vec<String>,
    scripts: Vec<(String, Word)>,
}

impl Package {
    pub fn parse(file: &Word) -> Result<Self, String> {
        let text = file.text();
        let parsed = parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default());
        let value = parsed.map_err(|error| format!("not valid JSON: {error}"))?.value;
        let Some(Value::Object(top)) = value else { return Err("not a JSON object".to_owned()) };
        let located = |literal: &StringLit<'_>| {
            let inside = literal.range.start + 1..literal.range.end - 1;
            let (raw, at) = (&text[inside.clone()], file.span_of(inside));
            // A file that the judged command wrote itself need not have been written byte for byte.
            if raw.len() == at.len() {
                locate(&literal.value, raw, at, Escapes::Backslash)
            } else {
                Word::new(&literal.value, at)
            }
        };
        let entries = last(&top, "scripts").and_then(Value::as_object).into_iter().flat_map(|all| &all.properties);
        let scripts =
            entries.filter_map(|entry| Some((entry.name.as_str().to_owned(), located(entry.value.as_string_lit()?))));
        let globs = top.get_array("workspaces").or_else(|| top.get_object("workspaces")?.get_array("packages"));
        let workspaces = globs.into_iter().flat_map(|globs| &globs.elements).filter_map(Value::as_string_lit);
        Ok(Self {
            name: top.get_string("name").map(|name| name.value.to_string()),
            workspaces: workspaces.map(|glob| glob.value.to_string()).collect(),
            scripts: scripts.collect(),
        })
    }

    pub fn script(&self, name: &str) -> Option<&Word> {
        self.scripts.iter().rfind(|(own, _)| own == name).map(|(_, code)| code)
    }

    pub fn script_names(&self) -> impl Iterator<Item = &str> {
        self.scripts.iter().map(|(name, _)| name.as_str())
    }
}

/// The folder globs in a `pnpm-workspace.yaml`.
pub fn pnpm_workspaces(text: &str) -> Vec<String> {
    #[derive(serde::Deserialize)]
    struct Workspace {
        packages: Vec<String>,
    }
    serde_saphyr::from_str::<Workspace>(text).map(|workspace| workspace.packages).unwrap_or_default()
}

/// JavaScript keeps the last of two equal keys.
fn last<'a, 'text>(object: &'a Object<'text>, key: &str) -> Option<&'a Value<'text>> {
    object.properties.iter().rfind(|property| property.name.as_str() == key).map(|property| &property.value)
}

pub(super) fn extract(text: &str) -> Extraction {
    let package = match Package::parse(&Word::whole(0, text)) {
        Ok(package) => package,
        Err(fault) => return Extraction { snippets: Vec::new(), fault: Some(fault) },
    };
    // JSON has no comments, so people write them as scripts named `//`.
    let scripts = package.scripts.into_iter().filter(|(name, _)| !name.starts_with("//"));
    let snippets = scripts.map(|(_, code)| Snippet {
        other_language: Some(Language::Cmd),
        ..Snippet::code("package_json.script", code, Language::Bash, Machine::Local, Surroundings::default())
    });
    Extraction { snippets: snippets.collect(), fault: None }
}
