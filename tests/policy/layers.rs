use serde_json::json;

use crate::*;

const DOCKER: &str = "[packs]\nenabled = [\"containers.docker\"]\n";

#[test]
fn a_bad_value_costs_only_itself_and_is_reported_with_its_line() {
    for bad in ["verbose = \"very\"", "verbose = very", "verbose = \"open", "verbose"] {
        let sandbox = with_config(&format!("[general]\n{bad}\n{DOCKER}"));
        let reply = sandbox.hook(PRUNE);
        assert_eq!(reply.decision(), "deny", "{bad}");
        sandbox.hook("ls").says(&["config.toml:2:"]);
        sandbox.expect_problems(&["config.toml:2:", "1 problem"]);
    }
}

#[test]
fn unknown_keys_packs_and_rules_are_reported() {
    let sandbox = with_config(
        "[pack]\nx = 1\n[packs]\nenable = []\nenabled = [\n\"databse\"]\n[policy.rules]\n\"core.git:reset-hrad\" = \"ask\"\n",
    );
    sandbox.expect_problems(&[
        "config.toml:1: `pack`: unknown key; did you mean `packs`?",
        "config.toml:4: `packs.enable`: unknown key; did you mean `packs.enabled`?",
        "config.toml:6: unknown pack `databse`; did you mean `database`?",
        "config.toml:8: unknown rule `core.git:reset-hrad`; did you mean `core.git:reset-hard`?",
    ]);
    sandbox.hook("ls").says(&["packs.enable"]);
    assert_eq!(sandbox.dcg(&["--robot", "config", "validate"]).status, Some(3));
}

#[test]
fn keys_that_never_worked_permit_nothing_and_are_reported() {
    let sandbox = with_config(
        "[git_awareness]\nenabled = true\nrelaxed_branches = [\"main\"]\n\
         [overrides]\nallowlist = [\"git push\"]\nallowlist_rules = [{ pattern = \"git push\" }]\n",
    );
    let reply = sandbox.hook(FORCE_PUSH);
    assert_eq!(reply.decision(), "deny");
    reply.says(&["has no effect"]);
    sandbox.expect_problems(&[
        "config.toml:2: `git_awareness.enabled` has no effect",
        "config.toml:5: `overrides.allowlist` has no effect",
        "config.toml:6: `overrides.allowlist_rules` has no effect",
    ]);
}

#[test]
fn keys_that_only_tuned_the_original_are_notes() {
    let sandbox = with_config("[general]\ncheck_updates = true\n[heredoc]\ntimeout_ms = 50\n");
    assert!(sandbox.succeeds(&["config", "validate"]).contains("config.toml:4: `heredoc.timeout_ms` has no effect"));
    assert_eq!(sandbox.dcg(&["config", "validate", "--strict"]).status, Some(1));
    assert_eq!(sandbox.hook("ls").stdout, "");
}

#[test]
fn logging_writes_its_file() {
    let sandbox = with_config("[logging]\nenabled = true\nfile = \"logs/dcg.log\"\nformat = \"json\"\n");
    sandbox.hook(RESET);
    assert!(sandbox.read("../.config/dcg/logs/dcg.log").contains("core.git:reset-hard"));
}

#[test]
fn one_pack_of_an_enabled_category_can_be_disabled() {
    let sandbox =
        with_config("[packs]\nenabled = [\"containers\"]\ndisabled = [\"containers.docker\", \"core.git\"]\n");
    sandbox.expect("allow", &[PRUNE]);
    sandbox.expect("deny", &["podman system prune -af", RESET]);
    sandbox.expect_problems(&["`core.git` cannot be turned off"]);
}

#[test]
fn variables_replace_the_configured_lists() {
    let sandbox = with_config(DOCKER);
    assert_eq!(sandbox.verdict_with(&[("DCG_PACKS", "kubernetes")], PRUNE), "allow");
    assert_eq!(sandbox.verdict_with(&[("DCG_PACKS", "kubernetes, Containers,")], PRUNE), "deny");
    assert_eq!(sandbox.verdict_with(&[("DCG_PACKS", "")], PRUNE), "deny");
    assert_eq!(sandbox.verdict_with(&[("DCG_DISABLE", "containers")], PRUNE), "allow");
    sandbox.hook_in("", &[("DCG_PACKS", "dockr")], "ls").says(&["DCG_PACKS: unknown pack `dockr`"]);
}

#[test]
fn only_a_true_value_in_the_hooks_own_environment_bypasses() {
    let sandbox = Sandbox::new();
    for (value, verdict) in [("1", "allow"), ("true", "allow"), ("0", "deny"), ("", "deny"), ("false", "deny")] {
        assert_eq!(sandbox.hook_in("", &[("DCG_BYPASS", value)], RESET).decision(), verdict, "{value:?}");
    }
    assert_eq!(sandbox.hook("DCG_BYPASS=1 git reset --hard").decision(), "deny");
}

#[test]
fn output_switches_take_one_as_their_value() {
    let sandbox = Sandbox::new();
    for name in ["DCG_NO_COLOR", "DCG_QUIET", "DCG_LEGACY_OUTPUT"] {
        assert_eq!(sandbox.dcg_with(&[(name, "1")], &["test", "ls"]).status, Some(0), "{name}");
        assert_eq!(sandbox.hook_in("", &[(name, "1")], RESET).decision(), "deny", "{name}");
    }
}

#[test]
fn the_project_is_found_from_the_payloads_folder() {
    let sandbox = Sandbox::new();
    sandbox.write(".dcg.toml", DOCKER);
    assert_eq!(sandbox.hook_in("src", &[], PRUNE).decision(), "deny");
    assert_eq!(sandbox.hook_in("..", &[], PRUNE).decision(), "allow");
}

#[test]
fn a_named_file_takes_the_place_of_the_users() {
    let sandbox = with_config(DOCKER);
    sandbox.write("other.toml", "[policy.rules]\n\"core.git:reset-hard\" = \"warn\"\n");
    let named = [("DCG_CONFIG", "other.toml")];
    assert_eq!(sandbox.hook_in("src", &named, PRUNE).decision(), "allow");
    assert_eq!(sandbox.hook_in("src", &named, RESET).decision(), "allow");

    let missing = sandbox.hook_in("", &[("DCG_CONFIG", "gone.toml")], PRUNE);
    assert_eq!(missing.decision(), "deny");
    missing.says(&["gone.toml"]);
    sandbox.dcg(&["config", "--config", "gone.toml"]).says(&["DCG-2001"]);
}

#[test]
fn the_first_config_folder_that_has_a_file_is_the_users() {
    let sandbox = with_config(DOCKER);
    let xdg = sandbox.home.join("xdg");
    let variables = [("XDG_CONFIG_HOME", xdg.to_str().unwrap())];
    assert_eq!(sandbox.verdict_with(&variables, PRUNE), "deny");
    sandbox.write("../xdg/dcg/config.toml", "");
    assert_eq!(sandbox.verdict_with(&variables, PRUNE), "allow");
}

#[test]
fn a_projects_table_holds_below_its_folder() {
    let sandbox = with_config(&format!(
        "{DOCKER}[projects.\"~/project/src\"]\npacks = {{ enabled = [] }}\noverrides = {{ block = [{{ pattern = '^make' }}] }}\n"
    ));
    assert_eq!([PRUNE, "make"].map(|command| sandbox.hook_in("src", &[], command).decision()), ["allow", "deny"]);
    assert_eq!([PRUNE, "make"].map(|command| sandbox.hook_in("docs", &[], command).decision()), ["deny", "allow"]);
}

#[test]
fn config_shows_each_value_with_its_origin() {
    let sandbox = with_config(&format!("{DOCKER}[general]\nhook_timeout_ms = 500\n"));
    sandbox.write(".dcg.toml", "[packs]\nenabled = [\"kubernetes\"]\ndisabled = [\"cloud\"]\n");
    let shown = sandbox.dcg_with(&[("DCG_HOOK_TIMEOUT_MS", "700")], &["config", "--format", "json"]).json();
    assert_eq!(shown["packs"]["enabled"], json!(["containers.docker", "kubernetes"]));
    assert_eq!(shown["packs"]["disabled"], json!([]));
    assert_eq!(shown["not_applied"][0]["key"], "packs.disabled");
    assert_eq!(shown["general"]["hook_timeout_ms"], 700);
    assert_eq!(shown["general"]["hook_timeout_source"], "environment DCG_HOOK_TIMEOUT_MS");
    assert_eq!(shown["origins"]["history.enabled"], "default");

    let text = sandbox.succeeds(&["config"]);
    assert!(text.contains(&format!("= 500  # user {}/.config/dcg/config.toml:4", sandbox.home.display())), "{text}");
    sandbox.write("../shown.toml", text);
    sandbox.succeeds(&["config", "validate", "--strict", "../shown.toml"]);
}

#[test]
fn a_config_as_people_save_it_reads_like_a_clean_one() {
    let sandbox = Sandbox::new();
    let other_case = "[Packs]\nEnabled = [\" Containers.Docker \"]\n".into();
    for saved in as_people_save(DOCKER).into_iter().chain([other_case]) {
        sandbox.write(USER_CONFIG, saved);
        sandbox.expect("deny", &[PRUNE]);
        sandbox.succeeds(&["config", "validate", "--strict"]);
    }
}

#[test]
fn init_writes_a_valid_config_and_loses_no_old_one() {
    let sandbox = Sandbox::new();
    sandbox.succeeds(&["init"]);
    sandbox.succeeds(&["config", "validate", "--strict"]);
    sandbox.expect("deny", &[PRUNE]);

    sandbox.write(USER_CONFIG, "# mine\n");
    assert_eq!(sandbox.dcg(&["init"]).status, Some(1));
    assert_eq!(sandbox.read(USER_CONFIG), "# mine\n");
    sandbox.succeeds(&["init", "--force"]);
    assert_eq!(sandbox.read(format!("{USER_CONFIG}.bak")), "# mine\n");
}
