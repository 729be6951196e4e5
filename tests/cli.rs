//! `test`, `explain`, and what every subcommand does about colour, robots and closed pipes.

mod support;

use std::process::Stdio;

use serde_json::{Value, json};
use support::{Sandbox, run};

fn assert_fits_schema(name: &str, value: &Value) {
    let (mut schemas, file) =
        (boon::Schemas::new(), format!("{}/docs/json-schema/{name}.json", env!("CARGO_MANIFEST_DIR")));
    let schema = boon::Compiler::new().compile(&file, &mut schemas).unwrap();
    if let Err(error) = schemas.validate(value, schema) {
        panic!("{error:#}\n{value:#}");
    }
    assert!(
        schemas.validate(&json!({"hookSpecificOutput": 1, "error": 1}), schema).is_err(),
        "{name} accepts anything"
    );
}

#[test]
fn test_exits_by_its_verdict() {
    let sandbox = Sandbox::new();
    let cases: [(&[&str], i32); 8] = [
        (&["test", "git status"], 0),
        (&["test", "git reset --hard"], 1),
        (&["test", "git stash drop"], 0),
        (&["--robot", "test", "--fail-on", "warn", "git stash drop"], 2),
        (&["test", "--explain", "git reset --hard"], 0),
        (&["explain", "git reset --hard"], 0),
        (&["test", "--with-packs", "strict_git", "git rebase main"], 1),
        (&["test"], 2),
    ];
    for (arguments, status) in cases {
        assert_eq!(sandbox.dcg(arguments).status, Some(status), "{arguments:?}");
    }
}

#[test]
fn test_reports_the_rule_and_its_span_in_the_original_text() {
    let command = r#"ls && sudo bash -c "cd . && 'git' reset --hard""#;
    let reply = Sandbox::new().dcg(&["test", "-f", "json", command]).json();
    assert_eq!(
        (&reply["decision"], &reply["rule_id"], &reply["severity"]),
        (&json!("deny"), &json!("core.git:reset-hard"), &json!("critical"))
    );
    let bound = |index: usize| reply["matched_span"][index].as_u64().unwrap() as usize;
    assert_eq!(&command[bound(0)..bound(1)], "'git' reset --hard");
}

#[test]
fn stdin_is_read_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let utf16: Vec<u8> = "\u{feff}git reset --hard\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for input in [
        b"git reset --hard".as_slice(),
        b"\xef\xbb\xbfgit reset --hard\r\n",
        b"git reset --hard\r\nls\r\n",
        b"echo \xff; git reset --hard",
        &utf16,
    ] {
        assert_eq!(run(sandbox.dcg_command().args(["test", "--stdin"]), input).status, Some(1), "{input:?}");
    }
}

#[test]
fn a_robot_gets_errors_as_json_with_fixed_statuses() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.toml", "[packs\n");
    let cases: [(&[&str], &str, i32); 3] = [
        (&["--robot", "test", "--config", "absent.toml", "ls"], "DCG-2001", 3),
        (&["--robot", "test", "--config", "broken.toml", "ls"], "DCG-2002", 3),
        (&["--robot", "test"], "DCG-3003", 4),
    ];
    for (arguments, code, status) in cases {
        let failed = sandbox.dcg(arguments);
        assert_eq!(
            (failed.json()["error"]["code"].as_str(), failed.status, failed.stderr.as_str()),
            (Some(code), Some(status), "")
        );
        assert_fits_schema("error", &failed.json());
    }
}

#[test]
fn explain_shows_segments_roles_and_mentions() {
    let command = "d=src; echo 'git clean -fd' | wc; sudo rm -rf $d $X # git stash clear";
    let report = Sandbox::new().dcg(&["explain", "--format", "json", command]).json();
    let last = report["segments"].as_array().unwrap().last().unwrap();
    assert_eq!(last["argv"], json!(["rm", "-rf", "src", "<unknown>"]));
    assert_eq!(
        (&last["wrappers"], &last["role"], &last["confidence"]),
        (&json!(["sudo"]), &json!("through a variable"), &json!(0.63))
    );
    let mentions: Vec<_> = report["mentions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|mention| json!([mention["text"], mention["role"]]))
        .collect();
    assert_eq!(mentions, [json!(["git clean -fd", "data"]), json!(["git stash clear", "comment"])]);
    assert_eq!(report["match"]["matched_text_preview"], "rm -rf $d $X");
    assert_eq!(report["tree"][1]["kind"], "pipeline");
}

#[test]
fn explain_names_the_line_of_a_followed_file_and_what_would_be_lost() {
    let sandbox = Sandbox::new();
    sandbox.sh("printf 'set -e\\ngit reset --hard\\n' > tidy.sh; echo edit >> src/main.rs");
    let shown = sandbox.dcg(&["explain", "sh tidy.sh"]).stdout;
    for expected in ["tidy.sh:2:1", "^^^^^^^^^^^^^^^^", "reached from here", "1 modified file", "safer: git stash"] {
        assert!(shown.contains(expected), "{expected} is not in\n{shown}");
    }
}

#[test]
fn explain_shows_neither_secrets_nor_terminal_escapes() {
    let sandbox = Sandbox::new();
    sandbox.write(".env", "KEY=hunter2\n");
    let command = "source .env; echo $KEY $(cat .env) '\x1b]0;title\x07'; rm -rf '\x1b[2Jsrc'";
    let shown = run(sandbox.dcg_command().env("DCG_COLOR", "always").args(["explain", command]), b"").stdout;
    assert!(
        shown.contains("\x1b[1m")
            && !shown.contains("hunter2")
            && !shown.contains("\x1b]")
            && !shown.contains("\x1b[2J"),
        "{shown:?}"
    );
}

/// One call of each subcommand that prints.
const PRINTING: &[&[&str]] = &[
    &["test", "git reset --hard"],
    &["explain", "git reset --hard"],
    &["packs"],
    &["pack", "info", "core.git"],
    &["scan"],
    &["config"],
    &["config", "validate"],
    &["allowlist", "list"],
    &["allow-once", "list"],
    &["history"],
    &["stats"],
    &["doctor"],
    &["install", "--claude", "--dry-run"],
    &["undo", "--list"],
    &["completions", "bash"],
    &["man"],
    &["--version"],
    &["--help"],
];

fn sandbox_with_records() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tidy.sh", "git reset --hard\n");
    assert_eq!(sandbox.hook("git reset --hard").decision(), "deny");
    sandbox
}

#[test]
fn nothing_is_coloured_where_colour_is_off() {
    let sandbox = sandbox_with_records();
    let output = |arguments: &[&str], variables: &[(&str, &str)]| {
        let done = run(sandbox.dcg_command().args(arguments).envs(variables.iter().copied()), b"");
        done.stdout + &done.stderr
    };
    let forced = ("CLICOLOR_FORCE", "1");
    assert!(output(PRINTING[0], &[forced]).contains('\x1b'));
    for arguments in PRINTING {
        for off in [("NO_COLOR", "1"), ("DCG_NO_COLOR", "1"), ("TERM", "dumb"), ("CI", "true")] {
            assert!(!output(arguments, &[forced, off]).contains('\x1b'), "{arguments:?} with {off:?}");
        }
        assert!(!output(arguments, &[]).contains('\x1b'), "{arguments:?} into a pipe");
    }
}

#[test]
fn a_closed_pipe_ends_every_subcommand_quietly() {
    let sandbox = sandbox_with_records();
    for arguments in PRINTING {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let done = sandbox.dcg_command().args(*arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!(
            (done.status.code(), String::from_utf8_lossy(&done.stderr).as_ref()),
            (Some(141), ""),
            "{arguments:?}"
        );
    }
}

#[test]
fn real_output_fits_the_published_schemas() {
    let sandbox = sandbox_with_records();
    assert_fits_schema("hook-output", &sandbox.hook("git reset --hard").json());
    assert_fits_schema("hook-output", &sandbox.hook("git stash drop").json());
    assert_fits_schema("scan-results", &sandbox.dcg(&["scan", "--format", "json", ".", "absent"]).json());
    assert_fits_schema("stats-output", &sandbox.dcg(&["stats", "--format", "json"]).json());
    assert_fits_schema("stats-output", &sandbox.dcg(&["stats", "--rules", "--format", "json"]).json());
}

#[test]
fn the_version_completions_and_man_page_go_to_standard_output() {
    let sandbox = Sandbox::new();
    assert!(sandbox.dcg(&["--version"]).stdout.starts_with(concat!("dcg ", env!("CARGO_PKG_VERSION"), " (")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(sandbox.dcg(&["completions", shell]).stdout.contains("allow-once"), "{shell}");
    }
    assert!(sandbox.dcg(&["man"]).stdout.contains(".TH dcg 1"));
}
