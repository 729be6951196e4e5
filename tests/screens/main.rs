//! Whole screens as a user sees them, against `snapshots/`. `INSTA_UPDATE=always cargo test --test screens` writes those anew.
//!
//! Only `printf`, `rm` and dcg really run, in a throwaway home. Every other command is text for dcg to judge.
#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

use std::path::Path;

use support::{Sandbox, run};

/// What differs from one run to the next.
const MASKS: [(&str, &str); 8] = [
    (r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d)?(\.\d+)?Z?", "TIME"),
    (r"\d+(\.\d+)? ?(µs|us|ms)\b", "DURATION"),
    (r"(\d+ seconds? ago|just now)", "LATELY"),
    (r"\b[0-9a-f]{64}\b", "HASH"),
    (r"\b[0-9a-f]{10}\b", "ID"),
    (r"allow-once \w{5,6}\b", "allow-once CODE"),
    (r#"(allowOnceCode":")\w+"#, "${1}CODE"),
    (r"\d+\.\d+\.\d+", "VERSION"),
];

/// `call COMMAND` shows the hook a call of Claude Code's.
const CALL: &str = r#"call() {
  printf '{"session_id":"s","hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"%s"}}' "$1" | dcg
}"#;

#[track_caller]
fn check(name: &str, lines: &[&str]) {
    let sandbox = Sandbox::new();
    let programs = sandbox.home.join(".local/bin");
    std::fs::create_dir_all(&programs).unwrap();
    std::os::unix::fs::symlink(Path::new(env!("CARGO_BIN_EXE_dcg")), programs.join("dcg")).unwrap();
    let mut screen = String::new();
    for line in lines {
        let ran =
            run(sandbox.command("bash").env("TZ", "UTC").args(["-c", &format!("{CALL}; exec 2>&1; {line}")]), b"");
        let status = ran.status.filter(|status| *status != 0).map(|status| format!("[exit {status}]\n"));
        screen += &format!("$ {line}\n{}{}", ran.stdout, status.unwrap_or_default());
    }
    let screen = screen.replace(sandbox.home.to_str().unwrap(), "HOME");
    insta::with_settings!({ filters => MASKS.to_vec(), omit_expression => true, prepend_module_to_snapshot => false }, {
        insta::assert_snapshot!(name, screen);
    });
}

#[test]
fn a_denial() {
    check("denial", &["printf 'more\\n' >> src/main.rs", "call 'git status && git reset --hard'"]);
}

#[test]
fn verdicts() {
    let lines = [
        "dcg test 'rm -rf node_modules'",
        "dcg test 'rm -rf src'",
        "dcg test 'git stash drop'",
        "dcg test 'psql -c \"DROP TABLE users\" postgres://ann:hunter2@db/shop'",
        "dcg test --format compact 'terraform destroy'",
    ];
    check("test", &lines);
}

#[test]
fn explanations() {
    check(
        "explain",
        &["dcg explain 'echo \"rm -rf /\" && sudo bash -c \"rm -rf $PWD/src\"'", "dcg explain core.git:force-push"],
    );
}

#[test]
fn a_loss_and_its_undo() {
    let lines = [
        "dcg undo",
        "printf 'an hour of work\\n' > plan.md",
        "call 'scaffold --overwrite .'",
        "rm plan.md",
        "dcg undo --list",
        "dcg undo --dry-run",
        "dcg undo",
        "dcg undo",
    ];
    check("undo", &lines);
}

#[test]
fn a_scan() {
    let lines = [
        r#"printf '#!/bin/sh\ncd "$1"\nrm -rf *\nrm -rf "$STAGE/"*\ndropdb "$DB"\n' > release"#,
        "printf 'FROM debian\\nBOGUS\\n' > Dockerfile",
        "dcg scan",
        "dcg scan --format markdown release",
        "dcg scan --fix release",
    ];
    check("scan", &lines);
}

#[test]
fn exceptions() {
    let lines = [
        "dcg allow core.git:force-push --reason 'my own fork' --user",
        "dcg allowlist list",
        "dcg test 'git push --force'",
        "dcg unallow core.git:force-push --user",
        "dcg allow core.git:force-psuh --reason typo --user",
    ];
    check("allowlist", &lines);
}

#[test]
fn records() {
    let lines =
        ["dcg history", "call 'terraform destroy' > /dev/null 2>&1", "dcg history", "dcg stats", "dcg status --line"];
    check("records", &lines);
}

#[test]
fn mistakes() {
    let lines = [
        "dcg tset ls",
        "dcg pack info databse",
        "dcg scan missing.sh",
        "printf '[polcy]\\ndefault_mode = deny\\n' > .dcg.toml",
        "dcg config validate",
        "printf 'no JSON' | dcg",
    ];
    check("mistakes", &lines);
}
