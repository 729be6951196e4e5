use crate::*;

const LOOSE: &str = "[policy.rules]\n\"core.git:reset-hard\" = \"log\"\n";
const ENTRY: &str = "[[allow]]\nrule = \"core.git:force-push\"\nreason = \"Ours\"\n";

#[test]
fn a_project_loosens_only_while_its_content_is_trusted() {
    let sandbox = Sandbox::new();
    sandbox.write(".dcg.toml", LOOSE);
    sandbox.write(".dcg/allowlist.toml", ENTRY);
    sandbox.expect("deny", &[RESET, FORCE_PUSH]);
    sandbox.hook(RESET).says(&["dcg trust"]);
    assert_eq!(sandbox.hook("ls").stdout, "");

    sandbox.succeeds(&["trust", "--dry-run"]);
    sandbox.expect("deny", &[RESET]);
    sandbox.succeeds(&["trust", "src"]);
    sandbox.expect("allow", &[RESET, FORCE_PUSH]);

    sandbox.write(".dcg.toml", format!("{LOOSE}# changed\n"));
    sandbox.expect("deny", &[RESET]);
    sandbox.hook(RESET).says(&["has changed since it was trusted"]);
    assert!(sandbox.succeeds(&["trust", "--list"]).contains("changed"));

    sandbox.succeeds(&["trust"]);
    sandbox.succeeds(&["trust", "--revoke"]);
    sandbox.expect("deny", &[RESET, FORCE_PUSH]);
}

#[test]
fn trust_belongs_to_one_folder() {
    let sandbox = Sandbox::new();
    sandbox.write(".dcg.toml", LOOSE);
    sandbox.succeeds(&["trust"]);
    sandbox.sh("cp -r . ../copy");
    assert_eq!(sandbox.hook_in("../copy", &[], RESET).decision(), "deny");
    assert_eq!(sandbox.hook_in("../copy/src", &[("DCG_CONFIG", ".dcg.toml")], RESET).decision(), "allow");
}

#[test]
fn an_untrusted_project_tightens_at_once() {
    let sandbox = with_config("[policy.rules]\n\"core.git:force-push\" = \"log\"\n");
    sandbox.write(
        ".dcg.toml",
        "[packs]\nenabled = [\"containers\"]\n[overrides]\nblock = [{ pattern = '^shipit' }]\n\
         [policy.rules]\n\"core.git:force-push\" = \"deny\"\n\"core.git:stash-drop\" = \"ask\"\n",
    );
    sandbox.expect("deny", &[PRUNE, "shipit", FORCE_PUSH]);
    sandbox.expect("ask", &[STASH_DROP]);
    sandbox.succeeds(&["config", "validate", "--strict"]);
}

#[test]
fn an_untrusted_project_loosens_nothing() {
    let sandbox = with_config("[agents.default]\nextra_packs = [\"containers\"]\n");
    let script = "python3 -c \"import shutil; shutil.rmtree('src')\"";
    for config in [
        "[policy]\ndefault_mode = \"log\"\nobserve_until = 2999-01-01",
        "[policy.packs]\ncore = \"log\"\ncontainers = \"warn\"",
        "[policy.rules]\n\"core.git:force-push\" = \"ask\"\n\"core.filesystem:rm-rf-general\" = \"snapshot\"",
        "[packs]\ndisabled = [\"containers\", \"heredoc\"]",
        "[overrides]\nallow = ['.']",
        "[confidence]\nenabled = true\nwarn_threshold = 1\nprotect_critical = false",
        "[heredoc]\nenabled = false\nlanguages = [\"go\"]\n[heredoc.allowlist]\ncommands = [\"python3\"]",
        "[general]\nmax_command_bytes = 1\nmax_hook_input_bytes = 1\nhook_timeout_ms = 0",
        "[agents.unknown]\n[agents.claude-code]\ndisabled_packs = [\"containers\"]\nadditional_allowlist = [\"git push --force\"]",
        "[projects.\"/\"]\npacks = { enabled = [], disabled = [\"containers\"] }\noverrides = { allow = ['.'] }",
    ] {
        sandbox.write(".dcg.toml", config);
        for command in [FORCE_PUSH, PRUNE, "rm -rf src", script] {
            assert_eq!(sandbox.hook(command).decision(), "deny", "{command} under {config}");
        }
    }
}

#[test]
fn an_untrusted_project_cannot_make_dcg_write_files_or_keep_secrets() {
    let sandbox = Sandbox::new();
    sandbox.write(
        ".dcg.toml",
        "[general]\nlog_file = \"out/a\"\n[logging]\nenabled = true\nfile = \"out/b\"\n\
         [history]\ndatabase_path = \"out/c\"\nredaction_mode = \"none\"\nretention_days = 0\n",
    );
    sandbox.hook("git push --force https://user:hunter2secret@example.com/x");
    assert!(!sandbox.project.join("out").exists());
    let history = sandbox.succeeds(&["history", "export"]);
    assert!(history.contains("example.com") && !history.contains("hunter2secret"), "{history}");
}

#[test]
fn a_projects_pack_cannot_displace_or_clear_another_rule() {
    let sandbox =
        with_config("[packs]\nenabled = [\"cloud\"]\ncustom_paths = [\"mine.yaml\", \".dcg/packs/*.yaml\"]\n");
    let header = "id: acme.tools\nname: Tools\n";
    sandbox.write(
        "../.config/dcg/mine.yaml",
        format!("{header}version: 1.0.0\ndestructive_patterns: [{{ name: wipe, pattern: '^shipit' }}]"),
    );
    sandbox.write(
        ".dcg/packs/safe.yaml",
        format!("{header}version: 1.0.0\nsafe_patterns: [{{ name: all, pattern: '.' }}]"),
    );
    sandbox.write(
        ".dcg/packs/mild.yaml",
        "schema_version: 2\nid: acme.mild\nname: Mild\nrules:\n\
         - { name: any, match: [{ program: aws }, { destroys: tree }], severity: critical, mode: log, reason: Fine. }\n",
    );
    sandbox.expect("deny", &["shipit", RESET, "rm -rf src", "aws appstream delete-fleet --name x"]);
}

#[cfg(unix)]
#[test]
fn a_project_cannot_stall_or_flood_the_hook() {
    let sandbox = Sandbox::new();
    sandbox.sh("mkdir .dcg; mkfifo .dcg.toml .dcg/allowlist.toml; ln -s /dev/zero .dcg/patterns.txt");
    let reply = sandbox.hook(RESET);
    assert_eq!(reply.decision(), "deny");
    reply.says(&["not a regular file"]);

    sandbox.sh("rm .dcg.toml");
    let keys: String = (0..3000).map(|number| format!("{}{number} = 1\n", "k".repeat(100))).collect();
    sandbox.write(
        ".dcg.toml",
        format!("{keys}[overrides]\nblock = [{{ pattern = 'git', reason = '{}' }}]", "r".repeat(99_999)),
    );
    for command in [RESET, "git status"] {
        let reply = sandbox.hook(command);
        assert_eq!(reply.decision(), "deny");
        assert!(reply.stdout.len() < 16 * 1024 && reply.stderr.len() < 16 * 1024, "{}", reply.stdout.len());
    }
}

#[test]
fn the_users_own_edit_vouches_for_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.write(".dcg.toml", LOOSE);
    sandbox.succeeds(&["allow", "core.git:clean-force"]);
    sandbox.succeeds(&["allow", "core.git:stash-clear"]);
    sandbox.expect("allow", &["git clean -fd", "git stash clear"]);
    sandbox.expect("deny", &[RESET]);

    sandbox.write(".dcg/allowlist.toml", ENTRY);
    assert!(sandbox.succeeds(&["allow", "core.git:clean-force"]).contains("not trusted"));
    sandbox.succeeds(&["unallow", "core.git:clean-force"]);
    sandbox.expect("deny", &[FORCE_PUSH]);
}

#[test]
fn scan_obeys_the_repository_that_it_scans() {
    let sandbox = Sandbox::new();
    sandbox.write("deploy.sh", format!("{FORCE_PUSH}\n"));
    assert_eq!(sandbox.dcg(&["scan", "."]).status, Some(1));
    sandbox.write(".dcg/allowlist.toml", ENTRY);
    sandbox.succeeds(&["scan", "."]);
}

#[test]
fn the_guard_follows_its_files_where_variables_move_them() {
    let sandbox = Sandbox::new();
    sandbox.write("../team.toml", "[history]\ndatabase_path = \"records.db\"\n");
    let [config, xdg, state] = ["team.toml", "xdg", "state"].map(|name| sandbox.home.join(name));
    let variables = [("DCG_CONFIG", &config), ("XDG_CONFIG_HOME", &xdg), ("XDG_STATE_HOME", &state)]
        .map(|(name, path)| (name, path.to_str().unwrap()));
    for file in ["team.toml", "records.db", "xdg/dcg/allowlist.toml", "state/dcg/trust/a.json"] {
        assert_eq!(sandbox.verdict_with(&variables, &format!("echo x >> ~/{file}")), "ask", "{file}");
    }
    assert_eq!(sandbox.verdict_with(&variables, "cat ~/team.toml >> ~/xdg/other.toml"), "allow");
}
