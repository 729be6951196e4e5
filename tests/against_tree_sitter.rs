//! Compares dcg's own scan of bash with the tree that tree-sitter-bash makes of the raw text, where that is right.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use dcg::model::{Language, Limits, Word};
use dcg::packs::builtin;
use dcg::syntax::{self, Outline};
use serde_json::Value;
use tree_sitter::{Node, Parser};

/// What tree-sitter-bash gets wrong without reporting an error. `against_bash.rs` has real bash judge these.
const MISREAD: [&str; 4] = ["<<", "`", "\\\n", "time "];

/// A construct and the byte at which it starts. A simple command starts at its command word.
type Starts = BTreeSet<(&'static str, usize)>;

fn ours(nodes: &[Outline], starts: &mut Starts) {
    for node in nodes {
        match node.kind {
            "command" => {
                let word = node.children.iter().find(|child| child.kind == "word");
                starts.extend(word.map(|word| ("command", word.span.start)));
            }
            "until" => drop(starts.insert(("while", node.span.start))),
            "if" | "while" | "for" | "case" | "group" | "subshell" | "function" | "test" | "substitution" => {
                starts.insert((node.kind, node.span.start));
            }
            _ => {}
        }
        ours(&node.children, starts);
    }
}

fn theirs(node: Node<'_>, text: &str, starts: &mut Starts) {
    let rest = &text[node.start_byte()..];
    let kind = match node.kind() {
        "test_command" if rest.starts_with("[[") => Some("test"),
        "test_command" | "compound_statement" if rest.starts_with("((") => None,
        "command_name" | "declaration_command" | "unset_command" | "test_command" => Some("command"),
        "if_statement" => Some("if"),
        "while_statement" => Some("while"),
        "for_statement" | "c_style_for_statement" => Some("for"),
        "case_statement" => Some("case"),
        "compound_statement" => Some("group"),
        "subshell" => Some("subshell"),
        "function_definition" => Some("function"),
        "command_substitution" | "process_substitution" => Some("substitution"),
        _ => None,
    };
    // Within quotes, its node for a substitution takes in the blanks before it.
    starts.extend(kind.map(|kind| (kind, text.len() - rest.trim_start().len())));
    node.named_children(&mut node.walk()).for_each(|child| theirs(child, text, starts));
}

/// The bash commands of the verdict cases, and the examples of every built-in rule.
fn commands() -> BTreeSet<String> {
    let mut commands = BTreeSet::new();
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap();
    // That file is made of the rarer things that tree-sitter-bash misreads.
    for file in files.map(|file| file.unwrap().path()).filter(|file| !file.ends_with("labelled-syntax.yaml")) {
        let groups: Vec<Value> = serde_saphyr::from_str(&fs::read_to_string(file).unwrap()).unwrap();
        for group in groups.iter().filter(|group| group["dialect"].as_str().is_none_or(|dialect| dialect == "posix")) {
            let blocked = group["block"].as_object().into_iter().flat_map(|by_rule| by_rule.values());
            let listed = blocked.chain([&group["allow"]]).filter_map(Value::as_array).flatten();
            commands.extend(listed.filter_map(Value::as_str).map(str::to_owned));
        }
    }
    let packs = builtin::pack_ids().filter(|id| !id.contains("windows")).filter_map(builtin::pack);
    commands.extend(packs.flat_map(|pack| pack.rules).flat_map(|rule| rule.blocks.to_vec()));
    commands
}

#[test]
fn both_find_the_same_commands_and_compounds() {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into()).unwrap();
    let (mut compared, mut faults) = (0, Vec::new());
    // Other bytes can crash its scanner.
    for text in commands().iter().filter(|text| text.is_ascii() && !MISREAD.iter().any(|it| text.contains(it))) {
        let tree = parser.parse(text, None).unwrap();
        let Ok(parsed) = syntax::parse(&Word::whole(0, text), Language::Bash, &Limits::default()) else { continue };
        if tree.root_node().has_error() {
            continue;
        }
        let (mut our_starts, mut their_starts) = (Starts::new(), Starts::new());
        ours(&syntax::outline(&parsed.script), &mut our_starts);
        theirs(tree.root_node(), text, &mut their_starts);
        if our_starts != their_starts {
            let (only_ours, only_theirs) = (&our_starts - &their_starts, &their_starts - &our_starts);
            faults.push(format!("only dcg {only_ours:?}, only tree-sitter {only_theirs:?}: {text:?}"));
        }
        compared += 1;
    }
    assert!(compared > 3000, "only {compared} commands were compared");
    assert!(faults.is_empty(), "{} of {compared} differ:\n{}", faults.len(), faults.join("\n"));
}
