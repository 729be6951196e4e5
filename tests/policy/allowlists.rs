use serde_json::json;

use crate::*;

const FORCE_PUSH_RULE: &str = "rule = \"core.git:force-push\"";

fn with_entry(keys: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(USER_ALLOWLIST, format!("[[allow]]\n{keys}\nreason = \"Reviewed\"\n"));
    sandbox
}

#[test]
fn a_rule_entry_leaves_other_rules_in_force() {
    let sandbox = with_entry(FORCE_PUSH_RULE);
    sandbox.expect("deny", &["git push -f && git reset --hard"]);
    assert_eq!(sandbox.report(&[], FORCE_PUSH)["allowlist"], json!({"layer": "user", "reason": "Reviewed"}));
    with_entry("rule = \"core.git:*\"").expect("allow", &[RESET, FORCE_PUSH]);
    let script = "python3 -c \"import shutil; shutil.rmtree('src')\"";
    with_entry("rule = \"heredoc.python.shutil_rmtree\"").expect("allow", &[script]);
    with_entry("rule = \"heredoc.python:shutil_rmtree\"").expect("allow", &[script]);
}

#[test]
fn a_prefix_clears_only_its_own_segment() {
    let sandbox = with_entry("command_prefix = \"rm -rf docs\"");
    sandbox.expect("allow", &["rm -rf docs", "ls && rm  -rf 'docs/old'", "sudo rm -rf docs 2>/dev/null"]);
    sandbox.expect(
        "deny",
        &[
            "rm -rf docs && git reset --hard",
            "rm -rf docs; rm -rf src",
            "rm -rf docs | rm -rf src",
            "rm -rf docs $(git reset --hard)",
            "bash -c 'rm -rf docs; rm -rf src'",
            "rm -rf docs > .env",
            "rm -rf docs-site",
            "rm -rf docs/../src",
            "ssh prod rm -rf docs",
        ],
    );
}

#[test]
fn an_entry_may_name_a_wrapper_a_script_or_a_chain() {
    let remote = with_entry("command_prefix = \"ssh dev git reset\"");
    remote.expect("allow", &["ssh dev git reset --hard", "ssh dev 'cd app && git reset --hard'"]);
    remote.expect("deny", &["ssh prod git reset --hard", "ssh dev 'git reset --hard; rm -rf ~'", RESET]);

    let statement = with_entry(r#"command_prefix = 'psql -c "DROP TABLE tmp_'"#);
    statement.expect("allow", &[r#"ls && psql -c "DROP TABLE tmp_a""#]);
    statement.expect("deny", &[r#"psql -c "DROP TABLE tmp_a; DROP TABLE users""#]);

    for selector in ["exact_command", "command_prefix"] {
        let script = with_entry(&format!("{selector} = \"./reset.sh\""));
        script.write("reset.sh", "#!/bin/sh\ngit reset --hard\n");
        script.expect("allow", &["./reset.sh", "ls; ./reset.sh"]);
        script.expect("deny", &["./reset.sh; git reset --hard"]);

        let chain = with_entry(&format!("{selector} = \"cd src && git reset --hard\""));
        chain.expect("allow", &["cd src && git reset --hard"]);
        chain.expect("deny", &["cd src && git reset --hard && git push -f", RESET]);
    }
}

#[test]
fn an_exact_command_clears_nothing_longer() {
    let sandbox = with_entry("exact_command = \"rm -rf docs\"");
    sandbox.expect("allow", &[" rm -rf docs ", "git status && rm -rf docs"]);
    sandbox.expect("deny", &["rm -rf docs src", "echo src | xargs rm -rf docs", "ls | xargs rm -rf docs"]);
}

#[test]
fn a_pattern_matches_once_its_risk_is_acknowledged() {
    let sandbox = with_entry("pattern = '^git push --force origin feature/'\nrisk_acknowledged = true");
    sandbox.expect("allow", &["git push --force origin feature/x"]);
    sandbox.expect("deny", &["git push --force origin main", "git push --force origin feature/x; git reset --hard"]);
    let unacknowledged = with_entry("pattern = 'git push'");
    unacknowledged.expect("deny", &[FORCE_PUSH]);
    unacknowledged.expect_problems(&["allowlist.toml:2:", "risk_acknowledged"]);
}

#[test]
fn paths_limit_an_entry_to_where_the_segment_runs() {
    for glob in ["~/project/src", "~/project/src/**", "**/src", "~/*/s?c"] {
        let sandbox = with_entry(&format!("{FORCE_PUSH_RULE}\npaths = [\"{glob}\"]"));
        for (folder, command, verdict) in [
            ("src", FORCE_PUSH, "allow"),
            ("docs", FORCE_PUSH, "deny"),
            ("", "cd src && git push -f", "allow"),
            ("src", "cd ../docs && git push -f", "deny"),
            ("src", "git -C ../docs push -f", "deny"),
            ("src", "cd \"$DIR\" && git push -f", "deny"),
        ] {
            assert_eq!(sandbox.hook_in(folder, &[], command).decision(), verdict, "{command} in {folder} with {glob}");
        }
    }
}

#[test]
fn lifetimes_end() {
    let (now, today) = (jiff::Timestamp::now(), jiff::Timestamp::now().strftime("%F"));
    for (lifetime, verdict) in [
        (format!("expires_at = \"{today}\""), "allow"),
        ("expires_at = 9999-12-31".to_owned(), "allow"),
        ("expires_at = \"2999-01-01T10:00:00\"".to_owned(), "allow"),
        ("expires_at = 2001-01-01T10:00:00+02:00".to_owned(), "deny"),
        (format!("ttl = \"2h\"\nadded_at = \"{now}\""), "allow"),
        ("ttl = \"2w\"\nadded_at = 2001-01-01".to_owned(), "deny"),
        ("session = true".to_owned(), "allow"),
        ("session = true\nadded_at = 2001-01-01".to_owned(), "deny"),
    ] {
        let sandbox = with_entry(&format!("{FORCE_PUSH_RULE}\n{lifetime}"));
        assert_eq!(sandbox.verdict_with(&[], FORCE_PUSH), verdict, "{lifetime}");
        assert_eq!(sandbox.succeeds(&["allowlist", "validate"]).contains("expired"), verdict == "deny", "{lifetime}");
    }
}

#[test]
fn conditions_are_about_the_hooks_own_environment() {
    let sandbox = with_entry(&format!("{FORCE_PUSH_RULE}\nconditions = {{ CI = \"true\", STAGE = \"test\" }}"));
    assert_eq!(sandbox.verdict_with(&[("CI", "true"), ("STAGE", "test")], FORCE_PUSH), "allow");
    assert_eq!(sandbox.verdict_with(&[("CI", "true")], "STAGE=test git push --force"), "deny");
}

#[test]
fn a_bad_entry_allows_nothing_and_the_rest_load() {
    for mistake in [
        "expires = 2001-01-01",
        "expires_at = \"next week\"",
        "expires_at = 2001-13-45",
        "expires_at 2001-01-01",
        "ttl = \"1h\"",
        "expires_at = 2999-01-01\nsession = true",
        "exact_command = \"git push --force\"",
        "paths = [\n\"/else\\where\",\n]",
        "[allow.conditions\nCI = \"true\"",
    ] {
        let sandbox = Sandbox::new();
        let good = "[[allow]]\nrule = \"core.git:reset-hard\"\nreason = \"b\"\n";
        sandbox.write(USER_ALLOWLIST, format!("[[allow]]\n{FORCE_PUSH_RULE}\nreason = \"a\"\n{mistake}\n{good}"));
        let reply = sandbox.hook(FORCE_PUSH);
        assert_eq!([reply.decision(), sandbox.hook(RESET).decision()], ["deny", "allow"], "{mistake}");
        reply.says(&["allowlist.toml:"]);
        assert_eq!(sandbox.dcg(&["allowlist", "validate"]).status, Some(1), "{mistake}");
    }
}

#[test]
fn unknown_rules_and_wildcard_packs_are_refused() {
    let sandbox = with_entry("rule = \"core.git:force-psh\"");
    sandbox
        .expect_problems(&["allowlist.toml:1: unknown rule `core.git:force-psh`; did you mean `core.git:force-push`?"]);
    for rule in ["core.git:nothing", "no.pack:*", "*:*", "core.*:reset-hard", "reset-hard"] {
        assert_eq!(sandbox.dcg(&["allowlist", "add", rule, "-r", "x"]).status, Some(1), "{rule}");
    }
    assert!(!sandbox.project.join(".dcg").exists());
    with_entry("rule = \"*:*\"").expect("deny", &[RESET]);
}

#[test]
fn edits_keep_comments_and_line_endings() {
    let sandbox = Sandbox::new();
    let original =
        "# Team list\r\n\r\n[[allow]]\r\nrule = \"core.git:stash-clear\" # why\r\nreason = \"a\"\r\n# the end\r\n";
    sandbox.write(USER_ALLOWLIST, original);
    sandbox.succeeds(&[
        "allowlist",
        "add-command",
        "git push \"--force\"",
        "--user",
        "--condition",
        "CI=1",
        "-r",
        "a\n\"b\"",
    ]);
    assert!(sandbox.read(USER_ALLOWLIST).starts_with(original));
    assert_eq!(sandbox.verdict_with(&[("CI", "1")], "git push \"--force\""), "allow");

    sandbox.succeeds(&["allowlist", "remove", "core.git:stash-clear"]);
    let text = sandbox.read(USER_ALLOWLIST);
    assert!(text.starts_with("# Team list\r\n") && text.contains("# the end\r\n") && !text.contains("stash"), "{text}");
    let listed = sandbox.dcg(&["allowlist", "list", "--format", "json"]).json();
    assert_eq!(listed[0]["selector"], json!({"type": "exact_command", "value": "git push \"--force\""}));
    assert_eq!(
        [&listed[0]["layer"], &listed[0]["added_by"], &listed[0]["expires_at"]],
        [&json!("user"), &json!("user"), &json!(null)]
    );
}

#[test]
fn a_file_that_does_not_parse_is_left_alone() {
    let sandbox = with_entry("rule = oops");
    let before = sandbox.read(USER_ALLOWLIST);
    sandbox.dcg(&["allow", "core.git:reset-hard", "--user"]).says(&["DCG-2004", "line 2"]);
    assert_eq!(sandbox.read(USER_ALLOWLIST), before);
}

#[test]
fn edits_at_the_same_time_lose_no_entry() {
    let sandbox = &Sandbox::new();
    std::thread::scope(|scope| {
        for number in 0..12 {
            scope.spawn(move || sandbox.succeeds(&["allowlist", "add-command", &format!("rm -rf d{number}")]));
        }
    });
    let listed = sandbox.dcg(&["allowlist", "list", "-f", "json"]).json();
    assert_eq!(listed.as_array().unwrap().iter().filter(|entry| entry["trusted"] == true).count(), 12);
}

#[test]
fn the_system_allowlist_comes_last_and_can_be_moved() {
    let sandbox = with_entry(FORCE_PUSH_RULE);
    sandbox.write("../system.toml", "[[allow]]\nrule = \"core.git:*\"\nreason = \"Fleet\"\n");
    let path = sandbox.home.join("system.toml");
    let layer = |command| {
        sandbox.report(&[("DCG_ALLOWLIST_SYSTEM_PATH", path.to_str().unwrap())], command)["allowlist"]["layer"].clone()
    };
    assert_eq!([layer(FORCE_PUSH), layer(RESET)], ["user", "system"]);
}

#[test]
fn an_allowlist_as_people_save_it_reads_like_a_clean_one() {
    let sandbox = Sandbox::new();
    let other_case = "[[Allow]]\nRule = \" Core.Git:Force-Push \"\nReason = \"a\"\n".into();
    for saved in
        as_people_save(&format!("[[allow]]\n{FORCE_PUSH_RULE}\nreason = \"a\"\n")).into_iter().chain([other_case])
    {
        sandbox.write(USER_ALLOWLIST, saved);
        sandbox.succeeds(&["allow", "core.git:reset-hard", "--user", "-t", "5m"]);
        sandbox.expect("allow", &[FORCE_PUSH, RESET]);
        sandbox.succeeds(&["allowlist", "validate", "--strict"]);
    }
}
