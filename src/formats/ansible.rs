//! Ansible's `shell`, `command` and `raw` tasks, in playbooks and roles.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::document::{Document, MAX_DEPTH, Node};
use super::moustache::{Dialect, Template};
use super::runner::{self, Budget, Way};
use super::template::{unknown, without_doubts};
use super::{Extraction, File, Snippet, SnippetSetup};
use crate::model::{Language, Machine, Word};

const TASK_LISTS: [&str; 7] = ["pre_tasks", "tasks", "post_tasks", "handlers", "block", "rescue", "always"];
/// Options that the one-line form may hold among the command's own words.
const INLINE_OPTIONS: [&str; 5] = ["chdir=", "creates=", "removes=", "executable=", "warn="];
/// How many variables deep a value is worked out.
const LONGEST_CHAIN: usize = 4;

#[derive(Clone)]
struct Play<'a> {
    /// The innermost last.
    variables: Vec<Rc<BTreeMap<&'a str, Node<'a>>>>,
    environment: Vec<(&'a str, Word)>,
    machine: Machine,
}

#[derive(Default)]
struct Reader {
    snippets: Vec<Snippet>,
    budget: Budget,
}

pub(super) fn extract(file: &File<'_>) -> Extraction {
    let document = Document::yaml(&file.word());
    let role_files = ["../defaults/main.yml", "../vars/main.yml"].into_iter().filter_map(|name| file.neighbour(name));
    let role: Vec<Document> = role_files.map(|text| Document::yaml(&Word::whole(1, &text))).collect();
    let variables = role.iter().map(|values| Rc::new(values.top().entries().into_iter().collect())).collect();
    let scope = Play { variables, environment: Vec::new(), machine: Machine::Remote };
    let mut reader = Reader::default();
    document.tops().for_each(|top| reader.visit(top, &scope, MAX_DEPTH));
    Extraction {
        snippets: reader.snippets,
        fault: runner::fault(&reader.budget, document.fault()),
        ..Extraction::default()
    }
}

impl Reader {
    fn visit<'a>(&mut self, list: Node<'a>, outer: &Play<'a>, depth: usize) {
        for node in list.items().into_iter().filter(|node| node.can_descend(depth)) {
            let mut scope = outer.clone();
            scope.variables.push(Rc::new(node.get("vars").entries().into_iter().collect()));
            scope.environment.extend(node.get("environment").assignments());
            if ["hosts", "delegate_to"]
                .iter()
                .any(|key| matches!(node.get(key).text(), Some("localhost" | "127.0.0.1")))
            {
                scope.machine = Machine::Local;
            }
            for (key, value) in node.entries() {
                if TASK_LISTS.contains(&key) {
                    self.visit(value, &scope, depth - 1);
                } else {
                    self.add_task(key.rsplit('.').next().unwrap_or(key), value, node.get("args"), &scope);
                }
            }
        }
    }

    fn add_task(&mut self, module: &str, value: Node<'_>, arguments: Node<'_>, scope: &Play<'_>) {
        let language = match module {
            "shell" | "raw" | "command" => Language::Bash,
            "win_shell" => Language::PowerShell,
            "win_command" => Language::Cmd,
            _ => return,
        };
        let option = |name: &str| value.get(name).or(arguments.get(name));
        let mut seen = HashSet::new();
        Way::each(|way| {
            let mut render = |word: &Word| scope.render(word, way, &mut self.budget, LONGEST_CHAIN);
            let mut folder = option("chdir").word().map(|folder| without_doubts(render(folder).text()));
            let code = match value.word().or(option("cmd").word()).map(&mut render) {
                Some(line) if module == "command" => without_a_shell(&without_options(&line, &mut folder)),
                Some(line) => without_options(&line, &mut folder),
                None => Word::joined(
                    &option("argv").words().into_iter().map(|word| render(word).quoted()).collect::<Vec<_>>(),
                    " ",
                ),
            };
            let variables =
                scope.environment.iter().map(|(name, value)| (name.to_string(), without_doubts(render(value).text())));
            let folder = folder.or((scope.machine == Machine::Remote).then(unknown));
            let surroundings = SnippetSetup { variables: variables.collect(), folder };
            if seen.insert(code.text().to_owned()) {
                self.snippets.push(Snippet::code("ansible.task", code, language, scope.machine, surroundings));
            }
        });
    }
}

impl Play<'_> {
    fn render(&self, template: &Word, way: &mut Way, budget: &mut Budget, chain: usize) -> Word {
        let mut spent = Budget::default();
        let lookup = &mut |name: &str| {
            let value = self.variables.iter().rev().find_map(|level| level.get(name))?.word().filter(|_| chain > 0);
            let value = value.map(|value| self.render(value, &mut Way::default(), &mut spent, chain - 1));
            // A default that is empty is there for the inventory to replace.
            Some(
                value
                    .map(|value| value.text().to_owned())
                    .filter(|value| !value.is_empty() && value != "~")
                    .unwrap_or_else(unknown),
            )
        };
        let rendered = Template { dialect: Dialect::Jinja, lookup, way }.render(template, budget);
        budget.absorb(&spent);
        rendered
    }
}

/// The command without the module's own options. `chdir=` goes to `folder`.
fn without_options(line: &Word, folder: &mut Option<String>) -> Word {
    let mut kept = Word::empty(line.span);
    for word in line.text().split_inclusive(char::is_whitespace) {
        if !INLINE_OPTIONS.iter().any(|option| word.starts_with(option)) {
            kept.append(&line.sub(word));
        } else if let Some(named) = word.strip_prefix("chdir=") {
            *folder = Some(named.trim_end().trim_matches(['"', '\'']).to_owned());
        }
    }
    kept
}

/// `command` splits words as a shell does, but has no operators, globs or line ends.
fn without_a_shell(line: &Word) -> Word {
    let (mut code, mut open) = (Word::empty(line.span), None);
    let mut is_escaped = false;
    for (at, character) in line.text().char_indices() {
        match open {
            _ if is_escaped => {}
            Some(quote) if quote == character => open = None,
            None if matches!(character, '"' | '\'') => open = Some(character),
            None if character == '\n' => code.push_filler(" \\"),
            None if ";&|<>()*?`#".contains(character) => code.push_filler("\\"),
            _ => {}
        }
        is_escaped = character == '\\' && !is_escaped && open != Some('\'');
        code.append_part(line, at..at + character.len_utf8());
    }
    code
}
