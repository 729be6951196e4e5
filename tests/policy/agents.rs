use serde_json::json;

use crate::*;

const PROFILES: &str = r#"
[agents.claude-code]
trust_level = "high"
disabled_packs = ["containers"]
additional_allowlist = ["git reset --hard", "core.git:clean-force"]

[agents.unknown]
trust_level = "low"
disabled_allowlist = true

[agents.default]
extra_packs = ["containers"]

[agents.my-bot]
additional_allowlist = ["git stash clear"]
"#;
const CLAUDE: Variables = &[("CLAUDECODE", "1")];
const AIDER: Variables = &[("AIDER_SESSION", "1")];

#[test]
fn a_profile_changes_packs_and_allowlists() {
    let sandbox = with_config(PROFILES);
    sandbox.write(USER_ALLOWLIST, "[[allow]]\nrule = \"core.git:force-push\"\nreason = \"Mine\"\n");
    let verdicts = |variables: Variables| {
        [RESET, "git clean -fd", FORCE_PUSH, PRUNE, "docker volume rm data"]
            .map(|it| sandbox.verdict_with(variables, it))
    };
    assert_eq!(verdicts(CLAUDE), ["allow", "allow", "allow", "allow", "allow"]);
    assert_eq!(verdicts(AIDER), ["deny", "deny", "allow", "deny", "deny"]);
    assert_eq!(verdicts(&[]), ["deny", "deny", "deny", "allow", "deny"]);
    assert_eq!(sandbox.verdict_with(CLAUDE, "git reset --hard && rm -rf src"), "deny");
    sandbox.succeeds(&["config", "validate"]);
}

#[test]
fn each_marker_names_its_agent() {
    let sandbox = with_config(PROFILES);
    let cases: [(Variables, &str); 11] = [
        (&[("CLAUDE_CODE", "1")], "claude-code"),
        (&[("CLAUDE_CODE", "0")], "unknown"),
        (&[("CLAUDE_PROJECT_DIR", "/x"), ("AGENT", "1")], "unknown"),
        (&[("AUGMENT_CONVERSATION_ID", "c")], "augment-code"),
        (&[("CODEX_CLI", "1")], "codex-cli"),
        (&[("PI_CODING_AGENT", "true")], "pi"),
        (&[("OMPCODE", "1"), ("CLAUDECODE", "1")], "omp"),
        (&[("PA_PROJECT_DIR", "/x")], "posit-assistant"),
        (&[("PA_PROJECT_DIR", "/x"), ("CRUSH", "1")], "crush"),
        (&[("MY_BOT", "1"), ("CLAUDECODE", "1")], "my-bot"),
        (&[("OTHER_BOT", "1")], "unknown"),
    ];
    for (variables, name) in cases {
        assert_eq!(sandbox.report(variables, "ls")["agent"]["detected"], name, "{variables:?}");
    }
    let agent = json!({"detected": "claude-code", "trust_level": "high", "detection_method": "environment_variable"});
    assert_eq!(sandbox.report(CLAUDE, "ls")["agent"], agent);
}

#[test]
fn the_flag_outranks_the_payload_which_outranks_leaked_markers() {
    let sandbox = with_config(PROFILES);
    let agent = &sandbox.dcg_with(CLAUDE, &["--robot", "--agent", "Oh-My-Pi", "test", "ls"]).json()["agent"];
    assert_eq!([&agent["detected"], &agent["detection_method"]], ["omp", "explicit"]);

    let mut from_codex = sandbox.payload(RESET);
    from_codex["turn_id"] = "1".into();
    let reply = run(sandbox.dcg_command().envs(CLAUDE.iter().copied()), from_codex.to_string().as_bytes());
    assert_eq!(reply.decision(), "deny");
    assert_eq!(sandbox.hook_in("", CLAUDE, RESET).decision(), "allow");
}

#[cfg(target_os = "linux")]
#[test]
fn the_parent_process_counts_only_when_there_are_profiles() {
    let sandbox = Sandbox::new();
    let script =
        format!("ln -sf \"$BASH\" ../omp; ../omp -c '\"$0\" --robot test ls; true' '{}'", env!("CARGO_BIN_EXE_dcg"));
    assert!(sandbox.sh(&script).contains("\"unknown\""));
    sandbox.write(USER_CONFIG, PROFILES);
    let report = sandbox.sh(&script);
    assert!(report.contains("\"omp\"") && report.contains("\"process\""), "{report}");
}
