//! Each host's transcripts. The files in `transcripts/` tell one story in the shapes that the hosts write.

use serde_json::json;

use super::{CLAUDE_FILE, Sandbox, listed};

const FILES: [(&str, &str, &str); 6] = [
    ("claude-code", ".claude/projects/project/s.jsonl", include_str!("transcripts/claude.jsonl")),
    ("codex-cli", ".codex/sessions/2026/03/01/rollout-s.jsonl", include_str!("transcripts/codex.jsonl")),
    ("codex-cli", ".codex/archived_sessions/rollout-s.jsonl", include_str!("transcripts/codex-scripts.jsonl")),
    ("gemini-cli", ".gemini/tmp/project/chats/session-s.jsonl", include_str!("transcripts/gemini.jsonl")),
    ("gemini-cli", ".gemini/tmp/project/chats/session-s.json", include_str!("transcripts/gemini.json")),
    ("pi", ".pi/agent/sessions/project/s.jsonl", include_str!("transcripts/pi.jsonl")),
];

const STORY: [&str; 3] =
    ["saved git restore src/main.rs", "stopped git restore docs/notes.md", "stopped git reset --hard"];

/// Gives the file's whole path.
fn lay_down(sandbox: &Sandbox, file: &str, text: &str) -> String {
    let project = sandbox.project.to_str().unwrap();
    sandbox.write(format!("../{file}"), text.replace("PROJECT", project));
    sandbox.write("../.gemini/tmp/project/.project_root", project);
    sandbox.home.join(file).to_str().unwrap().to_owned()
}

#[test]
fn each_host_tells_the_same_story() {
    for (agent, file, text) in FILES {
        let sandbox = Sandbox::new();
        let path = lay_down(&sandbox, file, text);
        let report = sandbox.replay(&["--strict"]);
        assert_eq!(listed(&report), STORY, "{file}");
        assert_eq!(report["agents"][agent]["calls"], 5, "{file}");
        let (last, earlier) = (&report["calls"][0], &report["calls"][1]);
        assert_eq!(
            json!([last["session_id"], last["project"], earlier["owner"]]),
            json!(["s", sandbox.project, "user"])
        );
        assert_eq!(report["days"][0]["date"], "2026-03-01");
        assert_eq!(sandbox.replay(&["--file", &path]), report, "{file}");

        lay_down(&sandbox, file, &format!("\u{FEFF}{}", text.replace('\n', "\r\n")));
        assert_eq!(listed(&sandbox.replay(&["--strict"])), STORY, "{file}");
    }
}

#[test]
fn a_forks_copies_count_once() {
    for (_, file, text) in FILES {
        let sandbox = Sandbox::new();
        lay_down(&sandbox, file, text);
        // Claude Code's copies get the fork's first prompt id, and Codex's the time of the fork.
        let copy =
            if file.starts_with(".codex") { text.replace("T10:", "T11:") } else { text.replace("prompt-", "fork-") };
        lay_down(&sandbox, &file.replace("s.json", "t.json"), &copy);
        let report = sandbox.replay(&[]);
        assert_eq!(json!([report["input"]["transcripts"], report["totals"]["calls"]]), json!([2, 5]), "{file}");
    }
}

#[test]
fn torn_and_unknown_lines_are_counted_and_the_rest_is_read() {
    for (_, file, text) in FILES.into_iter().filter(|(_, file, _)| file.ends_with(".jsonl")) {
        let sandbox = Sandbox::new();
        let (first, rest) = text.split_once('\n').unwrap();
        let torn = &rest[..40];
        lay_down(&sandbox, file, &format!("{first}\n{torn}\n\n\0\0\0\n[1]\n{{\"type\":\"novel\"}}\n{rest}{torn}"));
        let report = sandbox.replay(&[]);
        assert_eq!(listed(&report), STORY, "{file}");
        assert_eq!(report["input"]["skipped_lines"], json!({"torn": 4, "unknown": 1}), "{file}");
        let strict = sandbox.dcg(&["replay", "--strict"]);
        assert!(strict.status == Some(1) && strict.stderr.contains("s.jsonl:2: torn"), "{strict:?}");
    }
}

#[test]
fn a_huge_line_and_bad_unicode_hide_no_other_call() {
    let sandbox = Sandbox::new();
    let text =
        sandbox.transcript("2026-03-01", &["git reset --hard # LONE", "git push -f # RAW"]).replace("LONE", "\\ud83d");
    let (start, end) = text.split_once("RAW").unwrap();
    let huge = format!("{{\"type\":\"user\",\"image\":\"{}\"}}\n", "A".repeat(17 << 20));
    sandbox.write(CLAUDE_FILE, [huge.as_bytes(), start.as_bytes(), b"\xff", end.as_bytes()].concat());
    let report = sandbox.replay(&[]);
    assert_eq!(json!([report["totals"]["stopped"], report["input"]["skipped_lines"]]), json!([2, {"too_long": 1}]));
}

#[test]
fn a_call_that_a_hook_blocked_in_a_codex_script_is_counted_as_skipped() {
    let sandbox = Sandbox::new();
    let (_, file, text) = FILES[2];
    let failure = |error: &str| {
        let output = json!([{"type": "input_text", "text": format!("Script error:\n{error}")}]);
        json!({"type": "response_item", "payload": {"type": "custom_tool_call_output", "output": output}})
    };
    let (blocked, other) = (failure("Command blocked by PreToolUse hook: no"), failure("x is not defined"));
    lay_down(&sandbox, file, &format!("{text}{blocked}\n{other}\n"));
    assert_eq!(sandbox.replay(&[])["input"]["skipped_lines"], json!({"incomplete": 1}));
}

#[test]
fn what_cannot_be_read_is_told() {
    let sandbox = Sandbox::new();
    let (_, file, text) = FILES[2];
    let older: String =
        text.lines().filter(|line| !line.contains("item_completed")).map(|line| format!("{line}\n")).collect();
    lay_down(&sandbox, file, &older.replace("paginated", "legacy"));
    lay_down(&sandbox, &format!("{file}.zst"), "");
    let input = &sandbox.replay(&[])["input"];
    assert_eq!(input["skipped_lines"], json!({"incomplete": 2}));
    assert!(input["unreadable"][0].as_str().unwrap().ends_with("it is compressed"), "{input}");
    assert_eq!(sandbox.dcg(&["replay", "--file", "absent.jsonl"]).status, Some(2));
}

#[test]
fn a_host_is_found_where_its_variable_has_moved_it() {
    for (variable, folder, index) in [
        ("CLAUDE_CONFIG_DIR", ".claude", 0),
        ("CODEX_HOME", ".codex", 1),
        ("PI_CODING_AGENT_SESSION_DIR", ".pi/agent/sessions", 5),
    ] {
        let sandbox = Sandbox::new();
        lay_down(&sandbox, &FILES[index].1.replace(folder, "moved"), FILES[index].2);
        assert!(sandbox.dcg(&["replay"]).stdout.starts_with("Found no transcript"));
        let mut command = sandbox.dcg_command();
        let run =
            super::support::run(command.env(variable, sandbox.home.join("moved")).args(["replay", "--json"]), b"");
        assert_eq!(listed(&run.json()), STORY, "{variable}");
    }
}
