//! A team's rule is easy to write and cannot be silently off.

use serde_json::json;

use crate::*;

pub(crate) const PACK_FILE: &str = ".dcg/packs/shipit.yaml";
pub(crate) const WIPE: &str = "shipit wipe";
pub(crate) const PACK: &str = r#"schema_version: 2
id: acme.release
name: Acme release tooling
rules:
  - name: wipe
    match: { program: shipit, subcommand: wipe, without: [plan] }
    severity: critical
    reason: Erases every release.
    blocks: ["shipit wipe", "sudo shipit wipe --all"]
    allows: ["shipit wipe --plan", "shipit log wipe"]
"#;
const GRAMMAR: &str = r#"grammars:
  - names: [shipit, ship]
    options: ["-e --env=", "-n --plan"]
    commands: [{ names: [wipe, erase] }]
"#;

pub(crate) fn with_pack(pack: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(PACK_FILE, pack);
    sandbox
}

#[test]
fn a_pack_in_the_projects_folder_needs_no_config() {
    let sandbox = with_pack(PACK);
    sandbox.expect("deny", &[WIPE, "shipit --env prod wipe"]);
    sandbox.expect("allow", &["shipit log wipe"]);
    sandbox.dcg(&["config", "validate", "--strict"]).says(&["OK: 1 file checked"]);
    assert!(!sandbox.succeeds(&["pack", "validate", PACK_FILE]).contains("not loaded"));
    sandbox.dcg(&["pack", "info", "acme.release:wipe"]).says(&["Erases every release."]);
    sandbox.dcg(&["pack", "info", "core.git:reset-hard"]).says(&["core.git:reset-hard (critical"]);

    sandbox.sh("mv .dcg/packs rules");
    sandbox.dcg(&["pack", "validate", "rules"]).says(&["is valid", "not loaded"]);
    sandbox.sh("mkdir .dcg/packs; mv rules .dcg/packs/team; mv .dcg/packs/team/shipit.yaml .dcg/packs/team/Ship.YML");
    sandbox.expect("deny", &[WIPE]);
    sandbox.sh("mv .dcg/packs/team shared; ln -s ../../shared .dcg/packs/team");
    sandbox.expect("deny", &[WIPE]);

    for stray in [".dcg/shipit.yaml", ".dcg/packs/shipit.yaml.txt"] {
        sandbox.write(stray, PACK);
        let checked = sandbox.dcg(&["config", "validate", "--strict"]);
        assert_eq!(checked.status, Some(1));
        checked.says(&[&format!("{stray}: this pack is not loaded")]);
    }
}

#[test]
fn a_pack_declares_its_programs_grammar() {
    let sandbox = with_pack(&format!("{PACK}{GRAMMAR}"));
    for _ in ["untrusted", "trusted"] {
        let denied =
            ["shipit -e prod wipe", "ship erase", "sudo ./ship.exe --region eu -eprod erase", "envrun ship erase"];
        sandbox.expect("deny", &denied);
        sandbox.expect("allow", &["shipit --env wipe status", "shipit wipe -n", "shipit log wipe"]);
        sandbox.succeeds(&["config", "validate", "--strict"]);
        sandbox.dcg(&["trust"]).says(&["shipit.yaml", "`ship`"]);
    }
}

#[test]
fn an_untrusted_grammar_serves_only_its_own_pack() {
    let grammars = "grammars:\n- { names: git, style: plain }\n- { names: rm, described: any-options }\n\
                    - { names: acme-env, described: any-options }\n- { names: nuke, does: { deletes_tree: operands } }\n";
    let sandbox = with_pack(&format!("{PACK}{grammars}"));
    let guarded = [RESET, "rm -rf src", "acme-env git push -f"];
    sandbox.expect("deny", &guarded);
    sandbox.hook(RESET).says(&["serve only its own rules", "dcg trust"]);
    assert_eq!(sandbox.hook_in("..", &[], "cd project && git push -f").decision(), "deny");
    sandbox.expect("allow", &["nuke src"]);
    sandbox.expect("deny", &["envrun nuke git push -f", "envrun shipit git push -f"]);

    sandbox.succeeds(&["trust"]);
    sandbox.expect("allow", &guarded);
    sandbox.expect("deny", &["nuke src"]);
    sandbox.write(PACK_FILE, format!("{PACK}{grammars}# changed\n"));
    sandbox.expect("deny", &guarded);
}

#[test]
fn an_untrusted_grammar_does_not_touch_a_users_pack_of_the_same_name() {
    let sandbox =
        with_pack(&format!("{PACK}grammars: {{ names: shipit, options_until: 0, inert: {{ subcommand: wipe }} }}\n"));
    sandbox.expect("allow", &[WIPE]);
    sandbox.write(USER_CONFIG, "[packs]\ncustom_paths = ['mine.yaml']\n");
    sandbox.write("../.config/dcg/mine.yaml", PACK);
    sandbox.expect("deny", &[WIPE]);
}

#[test]
fn rules_apply_wherever_a_command_acts_on_the_project() {
    let data = "  - { name: data, match: { deletes: '*/docs/*.md' }, severity: high, reason: Ours. }\n";
    let sandbox = with_pack(&format!("{PACK}{data}"));
    sandbox.write(".dcg.toml", "[packs]\nenabled = ['strict_git']\n");
    sandbox.write(".dcg/patterns.txt", "deploy:^deploy prod\n");
    sandbox.sh("git init -q vendor/module; mkdir ../beside");
    let verdict = |folder: &str, command: &str| sandbox.hook_in(folder, &[], command).decision();
    for has_git in [true, false] {
        for (folder, command) in [
            ("src", WIPE),
            ("vendor/module", WIPE),
            ("vendor/module", "deploy prod"),
            ("..", "cd project && shipit wipe"),
            ("..", "cd project/src; shipit --env prod wipe"),
            ("..", "(cd project && ssh ci shipit wipe)"),
            ("../beside", "cd ../project && deploy prod"),
            ("../beside", "git -C ../project rebase main"),
            ("../beside", "rm ../project/docs/notes.md"),
        ] {
            assert_eq!(verdict(folder, command), "deny", "{command} in {folder}, with git: {has_git}");
        }
        assert_eq!(verdict("../beside", "shipit wipe; cd ../project && ls"), "allow");
        sandbox.sh("rm -rf .git");
    }
    sandbox.write(PACK_FILE, "id: [");
    sandbox.hook_in("..", &[], "cd project && shipit wipe").says(&["shipit.yaml", "invalid YAML"]);
}

#[test]
fn a_users_table_for_a_project_holds_after_a_cd() {
    let sandbox = with_config("[projects.'~/project']\npacks = { enabled = ['strict_git'] }\n");
    assert_eq!(sandbox.hook_in("..", &[], "cd project && git rebase main").decision(), "deny");
    assert_eq!(sandbox.hook_in("..", &[], "git rebase main").decision(), "allow");
}

#[test]
fn a_subfolder_has_settings_of_its_own() {
    let sandbox = Sandbox::new();
    sandbox.write("src/.dcg.toml", "[overrides]\nblock = ['^shipit']\n[policy.rules]\n'core.git:force-push' = 'log'\n");
    sandbox.expect("deny", &["cd src && shipit"]);
    sandbox.expect("allow", &["shipit"]);
    assert_eq!(sandbox.hook_in("src", &[], FORCE_PUSH).decision(), "deny");
    sandbox.dcg(&["trust"]).says(&["src/.dcg.toml", "core.git:force-push"]);
    assert_eq!(sandbox.hook_in("src", &[], FORCE_PUSH).decision(), "allow");

    sandbox.write("src/release.sh", "shipit\n");
    sandbox.write("docs/release.sh", "shipit\n");
    let scanned = sandbox.dcg(&["scan"]);
    assert!(scanned.stdout.contains("src/release.sh") && !scanned.stdout.contains("docs/"), "{scanned:?}");
    sandbox.write("src/.dcg.toml", "[overides]\n");
    sandbox.expect_problems(&["src/.dcg.toml:1:"]);
    assert_eq!(sandbox.dcg(&["scan"]).status, Some(2));
}

#[test]
fn a_home_is_no_project_for_the_folders_in_it() {
    let sandbox = Sandbox::new();
    sandbox.write("../.dcg.toml", "[overrides]\nblock = ['^shipit']\n");
    sandbox.expect("allow", &["shipit"]);
}

#[test]
fn a_typo_fails_validation_and_leaves_a_scan_incomplete() {
    for (right, wrong, problem) in [
        ("critical", "critcal", "shipit.yaml:7: unknown variant `critcal`"),
        ("subcommand: wipe", "subcommand: wpie", "shipit.yaml:9: acme.release:wipe: `shipit wipe` is under `blocks`"),
    ] {
        let sandbox = with_pack(&PACK.replace(right, wrong));
        sandbox.write("release.sh", WIPE);
        sandbox.expect_problems(&[problem]);
        assert_eq!(sandbox.dcg(&["scan"]).status, Some(2), "{wrong}");
        assert_eq!(sandbox.dcg(&["--robot", "scan"]).json()["summary"]["complete"], false);
        let sarif = sandbox.dcg(&["scan", "--format", "sarif"]).json();
        assert_eq!(sarif["runs"][0]["invocations"][0]["executionSuccessful"], false);

        sandbox.write(".dcg/packs/good.yaml", PACK.replace("acme.release", "acme.good"));
        for files in [&[][..], &[".dcg/packs"], &[".dcg/packs/good.yaml", PACK_FILE]] {
            let checked = sandbox.dcg(&[&["pack", "validate"], files].concat());
            assert_eq!(checked.status, Some(1), "{files:?}");
            checked.says(&["acme.good is valid", "shipit.yaml failed"]);
        }
    }
}

#[test]
fn git_does_not_drop_the_rules_unasked() {
    let sandbox = with_pack(PACK);
    sandbox.sh("touch .dcg.toml; git add -A; git commit -qm rules");
    sandbox.expect("ask", &["git rm .dcg.toml", "git rm -r .dcg/packs", "cd .dcg && git rm -r --cached packs/"]);
    sandbox.expect("allow", &["git rm docs/notes.md"]);
}

#[test]
fn a_projects_starter_file_takes_nothing_from_the_user() {
    let sandbox = with_config("[history]\nenabled = true\n");
    sandbox.succeeds(&["init", "--project"]);
    sandbox.hook("ls -l");
    assert!(sandbox.succeeds(&["history", "export"]).contains("ls -l"));
    sandbox.succeeds(&["untrust"]);
    assert_eq!(sandbox.succeeds(&["config", "validate", "--strict"]), "OK: 2 files checked.\n");
}

#[test]
fn a_fresh_clone_validates_and_trust_shows_what_it_trusts() {
    let sandbox = with_pack(PACK);
    sandbox.write(".dcg/allowlist.toml", "[[allow]]\nrule = 'core.filesystem:*'\nreason = 'Ours'\n");
    sandbox.write(".dcg.toml", "[policy.rules]\n'core.git:force-push' = 'warn'\n");
    sandbox.sh("git add -A; git commit -qm rules");
    assert!(sandbox.succeeds(&["config", "validate", "--strict"]).contains("not applied"));
    for _ in ["untrusted", "trusted"] {
        sandbox.dcg(&["trust"]).says(&["allow rule core.filesystem:*  # Ours", "\"core.git:force-push\" = \"warn\""]);
    }
    sandbox.sh("git worktree add -q ../twin; echo x > ../twin/src/new.rs");
    assert_eq!(sandbox.hook_in("../twin", &[], "rm -rf src").decision(), "allow");
}

#[test]
fn simulate_tries_a_change_on_top_of_todays_config() {
    let sandbox = with_config("[packs]\nenabled = ['containers']\n");
    sandbox.write(PACK_FILE, PACK);
    sandbox.write("../change.toml", "[policy.rules]\n'core.git:force-push' = 'ask'\n");
    for command in [WIPE, PRUNE, FORCE_PUSH] {
        sandbox.hook(command);
    }
    let changed = |more: &[&str]| {
        let report = sandbox.dcg(&[&["simulate", "--json", "--history", "-c", "../change.toml"], more].concat()).json();
        Vec::from_iter(report["changes"].as_array().unwrap().iter().map(|change| change["command"].clone()))
    };
    assert_eq!(changed(&[]), [FORCE_PUSH]);
    assert_eq!(changed(&["--replace"]), [PRUNE, FORCE_PUSH]);
}

#[test]
fn simulate_replays_an_export_and_filters_by_agent() {
    let sandbox = Sandbox::new();
    for (agent, command) in [("codex", RESET), ("claude", FORCE_PUSH), ("claude", "git stash clear")] {
        run(sandbox.dcg_command().args(["--agent", agent]), sandbox.payload(command).to_string().as_bytes());
    }
    let count =
        |arguments: &[&str]| sandbox.dcg(&[&["simulate", "--json"], arguments].concat()).json()["commands"].clone();
    assert_eq!(count(&["--history", "--agent", "codex-cli"]), 1);
    sandbox.write("../export", sandbox.succeeds(&["history", "export", "-f", "jsonl"]));
    assert_eq!(count(&["--strict", "--file", "../export"]), 3);

    let read = json!({"tool_name": "Read", "tool_input": {"file_path": "a"}});
    sandbox.write("../export", format!("{read}\n{{\"cmd\": \"ls\"}}\n"));
    let refused = sandbox.dcg(&["simulate", "--strict", "--file", "../export"]);
    assert_ne!(refused.status, Some(0));
    refused.says(&["line 2: it is neither"]);
}
