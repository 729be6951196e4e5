//! Write, Edit, `apply_patch` and their kin.

use serde_json::{Value, json};

use super::support::Sandbox;
use super::{captured, send};

const REPLACING: [&str; 6] =
    ["claude-write", "codex-write", "gemini-write", "copilot-write", "copilot-pascal-write", "copilot-pascal-patch"];
const EDITING: [&str; 4] = ["claude-edit", "gemini-edit", "copilot-edit", "copilot-pascal-edit"];

fn blocks(sandbox: &Sandbox, payload: &str, path: &str) -> bool {
    let payload = captured(sandbox, payload).replace("notes.txt", path).replace("hello", "git reset --hard");
    let run = send(sandbox, payload);
    assert_eq!(run.status, Some(0), "{run:?}");
    run.stdout.contains("BLOCKED by dcg")
}

fn decision(sandbox: &Sandbox, tool: &str, input: Value) -> String {
    send(sandbox, json!({"cwd": sandbox.project, "tool_name": tool, "tool_input": input}).to_string()).decision()
}

#[test]
fn replacing_an_existing_secret_or_anything_in_git_is_blocked() {
    let sandbox = Sandbox::new();
    sandbox.sh("ln -s .env settings");
    for payload in REPLACING {
        for path in [".env", "src/../.env", "settings", ".git/HEAD"] {
            assert!(blocks(&sandbox, payload, path), "{payload} {path}");
        }
        for path in ["src/main.rs", "new file.txt", ".env.local", ".gitignore", "app/[id]/*.tsx", "$(git reset --hard)"]
        {
            assert!(!blocks(&sandbox, payload, path), "{payload} {path}");
        }
    }
}

#[test]
fn an_edit_passes_even_in_a_secret() {
    let sandbox = Sandbox::new();
    for payload in EDITING {
        assert!(!blocks(&sandbox, payload, "src/main.rs") && !blocks(&sandbox, payload, ".env"), "{payload}");
    }
}

#[test]
fn changing_the_guard_itself_needs_the_user() {
    let sandbox = Sandbox::new();
    for payload in REPLACING.into_iter().chain(EDITING) {
        for path in ["../.claude/settings.json", "../.config/dcg/config.toml", "../.pi/agent/extensions/dcg-guard.js"] {
            assert!(blocks(&sandbox, payload, path), "{payload} {path}");
        }
    }
}

#[test]
fn every_file_of_a_patch_is_judged() {
    let sandbox = Sandbox::new();
    for (body, expected) in [
        ("*** Update File: src/main.rs\n@@\n-a\n+rm -rf /\n*** Delete File: docs/notes.md", "allow"),
        ("*** Update File: docs/notes.md\n@@\n *** Delete File: .env\n+*** Delete File: .env", "allow"),
        ("*** Update File: src/main.rs\n*** Move to: src/lib.rs\n@@", "allow"),
        ("*** Add File: a.txt\n+a\n  *** Delete File: .env", "deny"),
        ("*** Update File: src/main.rs\r\n@@\r\n*** Delete File: .git/index\r", "deny"),
        ("*** Update File: docs/notes.md\n*** Move to: .env\n@@", "deny"),
    ] {
        let patch = format!("*** Begin Patch\n{body}\n*** End Patch\n");
        assert_eq!(decision(&sandbox, "apply_patch", json!({"command": patch})), expected, "{body}");
    }
}

#[test]
fn other_hosts_spellings_are_understood() {
    let sandbox = Sandbox::new();
    for (tool, input, expected) in [
        ("remove-files", json!({"file_paths": ["docs/notes.md", ".env"]}), "deny"),
        ("write_to_file", json!({"TargetFile": "~/project/.env"}), "deny"),
        ("create_file", json!({"filePath": ".env"}), "deny"),
        ("str_replace_editor", json!({"command": "create", "path": ".env"}), "deny"),
        ("str_replace_editor", json!({"command": "view", "path": ".git/HEAD"}), "allow"),
    ] {
        assert_eq!(decision(&sandbox, tool, input), expected, "{tool}");
    }
}
