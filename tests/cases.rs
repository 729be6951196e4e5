//! Every file in `tests/cases/`, through the real binary: a command in, a verdict and its rule out.
//! `CASES=git cargo test --test cases` runs only the files whose names hold `git`.

mod support;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::json;
use support::{Sandbox, run};

/// Commands that share their circumstances. They are only ever sent as text; `setup` really runs.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Group {
    setup: Option<String>,
    cwd: String,
    /// `null` unsets a variable.
    env: BTreeMap<String, Option<String>>,
    packs: Vec<String>,
    /// `posix`, `ps` or `cmd`.
    dialect: Option<String>,
    /// By the rule that must be named, as are the warnings.
    block: BTreeMap<String, Vec<String>>,
    warn: BTreeMap<String, Vec<String>>,
    allow: Vec<String>,
    indeterminate: Vec<String>,
}

fn faults(group: &Group, plain: &Sandbox) -> Vec<String> {
    let prepared = group.setup.as_ref().map(|setup| {
        let sandbox = Sandbox::new();
        sandbox.sh(setup);
        sandbox
    });
    let sandbox = prepared.as_ref().unwrap_or(plain);
    let mut faults = Vec::new();
    let Group { block, warn, allow, indeterminate, .. } = group;
    let mut lists = vec![("allow", None, allow), ("indeterminate", None, indeterminate)];
    lists.extend(block.iter().map(|(rule, commands)| ("block", Some(rule), commands)));
    lists.extend(warn.iter().map(|(rule, commands)| ("warn", Some(rule), commands)));
    for (expected, rule, commands) in lists {
        for command in commands {
            let mut dcg = sandbox.dcg_command();
            dcg.current_dir(sandbox.project.join(&group.cwd));
            // A debug build on a busy machine must not reach the backstop of the clock.
            dcg.env("DCG_HOOK_TIMEOUT_MS", "60000");
            dcg.args(["--robot", "test", "--stdin", "--dialect", group.dialect.as_deref().unwrap_or("posix")]);
            dcg.args(group.packs.iter().flat_map(|pack| ["--with-packs", pack]));
            for (name, value) in &group.env {
                match value {
                    Some(value) => dcg.env(name, value),
                    None => dcg.env_remove(name),
                };
            }
            let reply = run(&mut dcg, command.as_bytes()).json();
            let verdict = match reply["decision"].as_str() {
                Some("deny" | "ask") => "block",
                Some("allow") if reply["mode"] == "warn" => "warn",
                other => other.unwrap_or("error"),
            };
            if verdict != expected || rule.is_some_and(|rule| reply["rule_id"] != json!(rule)) {
                faults.push(format!(
                    "expected {expected} by {rule:?}, got {verdict} by {}: {command:?}",
                    reply["rule_id"]
                ));
            }
        }
    }
    faults
}

#[test]
fn every_case_gets_its_verdict() {
    let wanted = std::env::var("CASES").unwrap_or_default();
    let plain = Sandbox::new();
    let (mut all, mut groups_run) = (Vec::new(), 0);
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        if name.contains(&wanted) {
            let groups: Vec<Group> = serde_saphyr::from_str(&fs::read_to_string(&path).unwrap())
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            groups_run += groups.len();
            all.extend(groups.iter().flat_map(|group| faults(group, &plain)).map(|fault| format!("{name}: {fault}")));
        }
    }
    assert!(groups_run > 0, "no case file has {wanted:?} in its name");
    assert!(all.is_empty(), "{} faults:\n{}", all.len(), all.join("\n"));
}
