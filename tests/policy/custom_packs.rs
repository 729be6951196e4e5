use crate::*;

const REGEX_PACK: &str = r"id: acme.release
name: Acme release tooling
version: 2.1.0
keywords: [shipit]
destructive_patterns:
  - name: wipe
    pattern: 'shipit +wipe'
    severity: critical
    description: Erases every release.
    suggestions:
      - {command: shipit archive, description: Keeps a copy, platform: all}
  - name: purge
    pattern: '(?i)PURGE\s+ALL(?!\s+CACHES)'
  - name: piped
    pattern: 'shipit list.*\| *xargs shipit drop'
    severity: medium
safe_patterns:
  - {name: preview, pattern: 'shipit +wipe +--plan', description: Prints only}
";

const STRUCTURAL_PACK: &str = "schema_version: 2
id: acme.release
name: Acme release tooling
rules:
  - name: wipe
    match: { program: shipit, subcommand: wipe, without: [plan, n] }
    severity: critical
    reason: Erases every release.
";

fn with_pack(pack: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(".dcg.toml", "[packs]\ncustom_paths = [\".dcg/packs/*.yaml\"]\n");
    sandbox.write(".dcg/packs/acme.yaml", pack);
    sandbox
}

#[test]
fn a_regex_matches_what_runs() {
    with_pack(REGEX_PACK).expect(
        "deny",
        &[
            "shipit wipe",
            "cd x && sudo /opt/shipit 'wipe' --all",
            "verb=wipe; shipit $verb",
            "bash -c 'shipit wipe'",
            "echo 'shipit wipe' | sh",
            "echo $(shipit wipe)",
            "shipit wipe --plan && shipit wipe",
            "shipit wipe --plan | shipit wipe",
            "shipit wipe -m 'not shipit wipe --plan'",
            "shipit query 'purge all'",
            "shipit query <<EOF\nPURGE ALL\nEOF",
        ],
    );
    with_pack(REGEX_PACK).expect("warn", &["shipit list --old | xargs shipit drop"]);
}

#[test]
fn a_regex_does_not_match_mentions() {
    with_pack(REGEX_PACK).expect(
        "allow",
        &[
            "shipit wipe --plan | tee plan.txt",
            "sudo shipit wipe --plan",
            "shipit query 'purge all caches'",
            "other purge all && shipit status",
            "echo shipit wipe",
            "sudo echo 'shipit wipe' | wc -l",
            "ssh host 'echo shipit wipe'",
            "git commit -m 'Guard shipit wipe'",
            "grep -rn 'shipit wipe' docs",
            "sed -i 's/shipit wipe/x/' notes",
            "python3 -c \"print('shipit wipe')\"",
            "tracker new --title 'shipit wipe is slow'",
            "NOTE='shipit wipe' make",
            "cat > notes.md <<EOF\nshipit wipe\nEOF",
            "ls # shipit wipe",
        ],
    );
}

#[test]
fn a_regex_sees_what_wrappers_and_database_clients_are_given() {
    let sandbox = with_pack(
        "id: acme.data\nname: Data\nversion: 1.0.0\nkeywords: [psql, prod-box]\ndestructive_patterns:\n\
         - { name: kill, pattern: pg_terminate_backend }\n- { name: halt, pattern: '^svc halt' }\n\
         safe_patterns: [{ name: drill, pattern: 'ssh drill@' }]\n",
    );
    sandbox.write(".dcg/patterns.txt", "profile:export AWS_PROFILE=prod\nclean:make.*clean\n");
    sandbox.write("Makefile", "all:\n\techo clean build\n");
    sandbox.expect(
        "deny",
        &[
            "psql -c 'select pg_terminate_backend(1)'",
            "echo 'select pg_terminate_backend(1)' | psql",
            "ssh prod-box 'cd /srv && svc halt'",
            "export AWS_PROFILE=prod",
        ],
    );
    sandbox.expect("allow", &["svc halt", "ssh drill@prod-box svc halt", "ssh prod-box 'echo svc halt'", "make all"]);
}

#[test]
fn a_structural_pack_can_name_a_call_in_embedded_code() {
    let rule = "  - { name: sdk, match: { call: acme.wipe_all }, severity: high, reason: Wipes. }\n";
    with_pack(format!("{STRUCTURAL_PACK}{rule}")).expect("deny", &["python3 -c 'import acme; acme.wipe_all()'"]);
}

#[test]
fn packs_hold_in_subfolders_and_in_every_entry_point() {
    for pack in [REGEX_PACK, STRUCTURAL_PACK] {
        let sandbox = with_pack(pack);
        sandbox.hook_in("src", &[], "shipit wipe").says(&["\"deny\"", "acme.release:wipe", "Erases every release."]);
        sandbox.expect("allow", &["shipit wipe --plan"]);
        sandbox.dcg(&["explain", "shipit wipe"]).says(&["acme.release:wipe"]);
        sandbox.write("release.sh", "shipit wipe\n");
        sandbox.dcg(&["scan", "."]).says(&["acme.release:wipe"]);
        let line = format!("{}\n", sandbox.payload("shipit wipe"));
        run(sandbox.dcg_command().args(["hook", "--batch"]), line.as_bytes()).says(&["acme.release:wipe"]);

        assert_eq!(sandbox.verdict_with(&[("DCG_DISABLE", "acme")], "shipit wipe"), "allow");
        sandbox.succeeds(&["allow", "acme.release:wipe"]);
        sandbox.expect("allow", &["shipit wipe"]);
    }
}

#[test]
fn paths_start_at_the_file_that_names_them() {
    let sandbox = with_config("[packs]\ncustom_paths = [\"packs/**/*.yml\"]\n");
    sandbox.expect_problems(&["config.toml:2:", "no file matches"]);
    sandbox.write("../.config/dcg/packs/team/acme.yml", REGEX_PACK);
    assert_eq!(sandbox.hook_in("src", &[], "shipit wipe").decision(), "deny");

    sandbox.write(USER_CONFIG, "[packs]\ncustom_paths = [\".dcg/packs/*.yaml\"]\n");
    sandbox.succeeds(&["config", "validate"]);
    sandbox.write(".dcg/packs/acme.yaml", REGEX_PACK);
    assert_eq!(sandbox.hook_in("src", &[], "shipit wipe").decision(), "deny");
}

#[test]
fn a_bad_rule_is_reported_with_its_line_and_the_rest_hold() {
    for (pack, problem) in [
        (REGEX_PACK.replace("(?i)PURGE", "(PURGE"), "acme.yaml:13: the regex"),
        (REGEX_PACK.replace("(?i)PURGE", "[z-a]PURGE"), "acme.yaml:13: the regex"),
        (REGEX_PACK.replace("critical", "fatal"), "acme.yaml:8: the severity `fatal`"),
        (REGEX_PACK.replace("safe_patterns", "safe_pattern"), "acme.yaml:17: unknown key `safe_pattern`"),
        (
            format!("{STRUCTURAL_PACK}  - name: b\n    severity: high\n    match: {{ programme: b }}\n"),
            "acme.yaml:11: unknown field `programme`",
        ),
    ] {
        let sandbox = with_pack(pack);
        sandbox.expect("deny", &["shipit wipe"]);
        sandbox.expect_problems(&[problem]);
    }
    with_pack(REGEX_PACK.replace("acme.release", "core.git")).expect_problems(&["acme.yaml:1:", "built-in"]);
    with_pack("id: acme.release\nname: [\n").hook("ls").says(&["acme.yaml:", "invalid YAML"]);
}

#[test]
fn a_regex_that_backtracks_too_far_does_not_pass_silently() {
    let sandbox = with_config("[general]\nhook_timeout_ms = 60000\n[overrides]\nblock = ['^tool (a|aa)+\\1(?=b)c']\n");
    let command = format!("tool {} bc", "a".repeat(80));
    sandbox.expect("indeterminate", &[&command]);
    sandbox.hook(&command).says(&["backtracking"]);
    sandbox.expect("deny", &[&format!("{command}; {RESET}")]);
}

#[test]
fn a_pattern_list_adds_blocks() {
    for file in [".dcg/patterns.txt", ".kaijutsu/dcg-patterns.txt"] {
        let sandbox = Sandbox::new();
        sandbox.write(file, "# ours\n\nprod deploy: .*deploy[[:space:]]+prod\nno label here\nsql:(?i)^vacuum full\n");
        assert_eq!(sandbox.report(&[], "./deploy prod")["rule_id"], "patterns:prod-deploy");
        sandbox.expect("deny", &["psql <<EOF\nselect 1;\nVACUUM FULL;\nEOF"]);
        sandbox.expect("allow", &["./deploy staging", "echo deploy prod"]);
        sandbox.expect_problems(&["patterns.txt:4: expected `label:regex`"]);
    }
}

#[test]
fn a_pack_as_people_save_it_reads_like_a_clean_one() {
    for pack in [REGEX_PACK, STRUCTURAL_PACK] {
        let other_case = pack.replace("severity: critical", "Severity: CRITICAL").into();
        for saved in as_people_save(pack).into_iter().chain([other_case]) {
            let sandbox = with_pack(saved);
            assert_eq!(sandbox.report(&[], "shipit wipe")["severity"], "critical");
            sandbox.succeeds(&["config", "validate", "--strict"]);
        }
    }
}
