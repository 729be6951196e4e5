//! Azure Pipelines: script steps and inline script tasks, at any level of stages, jobs and templates.

use super::document::{MAX_DEPTH, Node};
use super::template::{is_name_character, replace, unknown, without_expressions};
use super::{Snippet, SnippetSetup};
use crate::model::{Language, Machine, Word};

/// Keys below which a `script` is a name that somebody chose, not a step.
const DATA: [&str; 5] = ["variables", "env", "inputs", "matrix", "resources"];

#[derive(Clone, Default)]
struct Inherited {
    surroundings: SnippetSetup,
    on_windows: bool,
    is_self_hosted: bool,
}

pub(super) fn collect(file: Node<'_>, snippets: &mut Vec<Snippet>) {
    visit(file, &Inherited::default(), MAX_DEPTH, snippets);
}

fn visit(node: Node<'_>, outer: &Inherited, depth: usize, snippets: &mut Vec<Snippet>) {
    if node.word().is_some() || !node.can_descend(depth) {
        return;
    }
    let mut scope = outer.clone();
    if node.get("pool").exists() {
        scope.on_windows = node.get("pool").mentions("windows");
        let (pool, hosted) = (node.get("pool"), ["azure pipelines", "hosted", "$"]);
        scope.is_self_hosted = !pool.get("vmImage").exists() && !hosted.iter().any(|name| pool.mentions(name));
    }
    for (name, value) in node.get("variables").assignments() {
        let value = scope.expand(&value);
        scope.surroundings.variables.insert(environment_name(name), value.text().to_owned());
    }
    for item in node.items() {
        snippets.extend(step(item, &scope));
        visit(item, &scope, depth - 1, snippets);
    }
    for (_, value) in node.entries().into_iter().filter(|(key, _)| !DATA.contains(key)) {
        visit(value, &scope, depth - 1, snippets);
    }
}

fn step(step: Node<'_>, scope: &Inherited) -> Option<Snippet> {
    let inputs = step.get("inputs");
    let (kind, code) = match step.get("task").text() {
        Some(task) => {
            let kind = inputs.get("scriptType").text().filter(|_| task.starts_with("AzureCLI"));
            let code = inputs.get("script").or(inputs.get("inlineScript")).or(inputs.get("Inline"));
            let code = code.or(inputs.get("inline")).or(inputs.get("commands"));
            (kind.or(task.split('@').next())?.to_lowercase(), code.word()?)
        }
        None => ["script", "bash", "powershell", "pwsh"]
            .into_iter()
            .find_map(|key| Some((key.to_owned(), step.get(key).word()?)))?,
    };
    let (extractor, language, other_language) = match kind.as_str() {
        "bash" | "ssh" => ("azure_pipelines.bash", Language::Bash, None),
        "powershell" | "pwsh" | "azurepowershell" | "ps" | "pscore" => {
            ("azure_pipelines.powershell", Language::PowerShell, None)
        }
        "batch" => ("azure_pipelines.script", Language::Cmd, None),
        "script" | "cmdline" | "azurecli" if scope.on_windows => ("azure_pipelines.script", Language::Cmd, None),
        "script" | "cmdline" | "azurecli" => ("azure_pipelines.script", Language::Bash, Some(Language::Cmd)),
        _ => return None,
    };
    let mut surroundings = scope.surroundings.clone();
    for (name, value) in step.get("env").assignments() {
        surroundings.variables.insert(name.to_owned(), scope.expand(&value).text().to_owned());
    }
    let folder = step.get("workingDirectory").or(inputs.get("workingDirectory")).word();
    surroundings.folder = folder.map(|folder| scope.expand(folder).text().to_owned());
    if kind == "ssh" {
        surroundings.folder = Some(unknown());
    }
    let machine = if scope.is_self_hosted || kind == "ssh" { Machine::Remote } else { Machine::Throwaway };
    let snippet = Snippet::code(extractor, scope.expand(code), language, machine, surroundings);
    Some(Snippet { other_language, ..snippet })
}

impl Inherited {
    /// The agent replaces `$(name)` if it knows the name, and otherwise leaves it to the shell.
    fn expand(&self, word: &Word) -> Word {
        /// Values that name each other could otherwise double in size with every line.
        const LONGEST_VALUE: usize = 4096;
        replace(&without_expressions(word), "$(", ")", |name| {
            if !name.chars().all(|character| is_name_character(character) || character == '.') {
                return None;
            }
            let declared = self.surroundings.variables.get(&environment_name(name));
            let could_be_a_program = name.chars().all(|character| character.is_ascii_lowercase());
            let short = declared.filter(|value| value.len() <= LONGEST_VALUE).cloned();
            short.or_else(|| (!could_be_a_program).then(unknown))
        })
    }
}

fn environment_name(variable: &str) -> String {
    variable.to_uppercase().replace('.', "_")
}
