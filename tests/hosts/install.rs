//! `dcg install` and `dcg uninstall`.

use serde_json::{Value, json};

use super::support::{Run, Sandbox, run};

const CLAUDE: &str = "../.claude/settings.json";
pub(crate) const CLAUDE_TOOLS: &str = "Bash|PowerShell|Monitor|Write|Edit|MultiEdit|NotebookEdit|ExitWorktree";
const HERMES: &str = "../.hermes/config.yaml";

/// Each host's flag, its user file and its project file.
#[rustfmt::skip]
pub(crate) const HOSTS: [(&str, &str, &str); 26] = [
    ("--claude", ".claude/settings.json", ".claude/settings.json"),
    ("--codex", ".codex/hooks.json", ".codex/hooks.json"),
    ("--gemini", ".gemini/settings.json", ".gemini/settings.json"),
    ("--copilot", ".copilot/hooks/dcg.json", ".github/hooks/dcg.json"),
    ("--vscode", ".copilot/hooks/dcg.json", ".github/hooks/dcg.json"),
    ("--cursor", ".cursor/hooks.json", ".cursor/hooks.json"),
    ("--augment", ".augment/settings.json", ".augment/settings.json"),
    ("--hermes", ".hermes/config.yaml", ""),
    ("--grok", ".grok/hooks/dcg.json", ".grok/hooks/dcg.json"),
    ("--crush", ".config/crush/crush.json", "crush.json"),
    ("--muse", ".config/muse/settings.json", ".muse/hooks.json"),
    ("--antigravity", ".gemini/config/hooks.json", ".agents/hooks.json"),
    ("--reasonix", ".reasonix/settings.json", ".reasonix/settings.json"),
    ("--posit", ".posit/assistant/settings.json", ".posit/assistant/settings.json"),
    ("--windsurf", ".codeium/windsurf/hooks.json", ".windsurf/hooks.json"),
    ("--pi", ".pi/agent/extensions/dcg-guard.js", ".pi/extensions/dcg-guard.js"),
    ("--omp", ".omp/agent/extensions/dcg-guard.ts", ".omp/extensions/dcg-guard.ts"),
    ("--opencode", ".config/opencode/plugins/dcg-guard.js", ".opencode/plugins/dcg-guard.js"),
    ("--amp", ".config/amp/plugins/dcg-guard.ts", ".amp/plugins/dcg-guard.ts"),
    ("--qwen", ".qwen/settings.json", ".qwen/settings.json"),
    ("--kimi", ".kimi-code/config.toml", ""),
    ("--droid", ".factory/hooks.json", ".factory/hooks.json"),
    ("--cline", "Documents/Cline/Hooks/PreToolUse", ".clinerules/hooks/PreToolUse"),
    ("--goose", ".agents/plugins/dcg/hooks/hooks.json", ".agents/plugins/dcg/hooks/hooks.json"),
    ("--kiro", ".kiro/hooks/dcg.json", ".kiro/hooks/dcg.json"),
    ("--devin", ".config/devin/config.json", ".devin/hooks.v1.json"),
];

/// With no `PATH`, so that the hosts on this machine are not found.
pub(crate) fn dcg(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    run(sandbox.dcg_command().env_remove("PATH").args(arguments), b"")
}

pub(crate) fn succeed(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let run = dcg(sandbox, arguments);
    assert_eq!(run.status, Some(0), "{arguments:?}: {run:?}");
    run.stdout
}

pub(crate) fn settings(sandbox: &Sandbox, file: &str) -> Value {
    serde_json::from_str(&sandbox.read(file)).unwrap()
}

fn program() -> String {
    let path = std::fs::canonicalize(env!("CARGO_BIN_EXE_dcg")).unwrap();
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

fn listing(sandbox: &Sandbox) -> String {
    sandbox.sh("find .. -name .git -prune -o -name .local -prune -o -print | sort")
}

#[test]
fn each_host_gets_its_own_layout() {
    let sandbox = Sandbox::new();
    succeed(&sandbox, &[&["install"], &HOSTS.map(|host| host.0)[..]].concat());
    let dcg = program();
    let group = |matcher: &str, timeout: u32| json!({"matcher": matcher, "hooks": [{"type": "command", "command": dcg, "timeout": timeout}]});
    let closed = |matcher: &str| json!({"matcher": matcher, "hooks": [{"type": "command", "command": dcg, "timeout": 10, "onFailure": "block"}]});
    let usual = "PostToolUse PostToolUseFailure PreToolUse UserPromptSubmit";
    let copilot = "bash|powershell|create|edit|apply_patch|str_replace_editor|write_bash|write_powershell|.*-.*";
    let antigravity = "run_command|write_to_file|replace_file_content|multi_replace_file_content|send_command_input|call_mcp_tool|mcp_.*";
    let reasonix =
        "bash|pwsh|write_file|edit_file|multi_edit|notebook_edit|delete_range|delete_symbol|move_file|mcp__.*";
    let augment = "launch-process|bash|save-file|str-replace-editor|remove-files|apply_patch";
    #[rustfmt::skip]
    let layouts = [
        ("--claude", usual, "/hooks/PreToolUse", json!([closed(CLAUDE_TOOLS), closed("mcp__.*")])),
        ("--claude", usual, "/hooks/PostToolUse", json!([group(CLAUDE_TOOLS, 10), group("mcp__.*", 10)])),
        ("--codex", "PostToolUse PreToolUse UserPromptSubmit", "/hooks/PreToolUse", json!([group("^(Bash|apply_patch)$", 10), group("^mcp__.*", 10)])),
        ("--gemini", "AfterTool BeforeAgent BeforeTool", "/hooks/BeforeTool", json!([group("^(run_shell_command|write_file|replace|mcp_.*)$", 10_000)])),
        ("--copilot", "postToolUse postToolUseFailure preToolUse userPromptSubmitted", "/hooks/preToolUse", json!([{"matcher": copilot, "type": "command", "bash": dcg, "timeoutSec": 10}])),
        ("--cursor", "beforeMCPExecution beforeShellExecution beforeSubmitPrompt postToolUse postToolUseFailure preToolUse", "/hooks/beforeShellExecution", json!([{"command": dcg, "timeout": 10}])),
        ("--augment", "PostToolUse PreToolUse PromptSubmit", "/hooks/PreToolUse", json!([group(augment, 10_000), group("mcp:*", 10_000)])),
        ("--grok", usual, "/hooks/PostToolUse", json!([group("Bash|Write|Edit", 10), group(".*__.*", 10)])),
        ("--crush", "PreToolUse", "/hooks/PreToolUse", json!([{"name": "dcg", "matcher": "^(bash|write|edit|multiedit|mcp_.*)$", "command": dcg, "timeout": 10}])),
        ("--muse", usual, "/hooks/UserPromptSubmit/0/hooks", json!([{"type": "command", "command": format!("{dcg} --agent muse"), "timeout": 10}])),
        ("--antigravity", "PreToolUse", "/dcg/PreToolUse", json!([group(antigravity, 10)])),
        ("--reasonix", usual, "/hooks/PreToolUse", json!([{"match": reasonix, "command": dcg, "timeout": 10_000}])),
        ("--posit", "PreToolUse", "/hooks/PreToolUse", json!([{"matcher": "bash|write|edit", "hooks": [{"type": "command", "command": dcg}]}])),
        ("--windsurf", "post_mcp_tool_use post_run_command post_write_code pre_mcp_tool_use pre_run_command pre_user_prompt pre_write_code", "/hooks/pre_run_command", json!([{"command": dcg}])),
    ];
    let written = |flag| settings(&sandbox, &format!("../{}", HOSTS.iter().find(|host| host.0 == flag).unwrap().1));
    for (flag, events, place, expected) in layouts {
        let written = written(flag);
        let lists = written[place.split('/').nth(1).unwrap()].as_object().unwrap();
        assert_eq!(lists.keys().cloned().collect::<Vec<_>>().join(" "), events, "{flag}");
        assert_eq!(written.pointer(place), Some(&expected), "{flag}");
    }
    for (flag, key) in [("--copilot", "version"), ("--cursor", "version"), ("--muse", "schema_version")] {
        assert_eq!(written(flag)[key], 1, "{flag}");
    }
    let fields = format!("command: \"{dcg}\", timeout: 10");
    let item = format!("{{matcher: \"terminal|write_file|patch|execute_code|mcp_.*\", {fields}}}");
    assert_eq!(
        sandbox.read(HERMES),
        format!(
            "hooks:\n  pre_llm_call:\n    - {{{fields}}}\n  post_tool_call:\n    - {item}\n  pre_tool_call:\n    - {item}\n"
        )
    );
}

#[test]
fn what_0_7_0_installed_is_upgraded_and_removed_to_the_byte() {
    for upgrades in [false, true] {
        let sandbox = Sandbox::new();
        sandbox.write(CLAUDE, include_str!("installed-0.7.0/settings.json"));
        let name = dcg::model::text::sha256(sandbox.home.join(".claude/settings.json").to_str().unwrap());
        sandbox
            .write(format!("../.local/state/dcg/installs/{name}.json"), include_str!("installed-0.7.0/receipt.json"));
        if upgrades {
            assert!(succeed(&sandbox, &["install"]).contains("updated in"));
            assert!(!succeed(&sandbox, &["doctor"]).contains("stale"));
        }
        succeed(&sandbox, &["uninstall"]);
        assert_eq!(sandbox.read(CLAUDE), "{\n\t\"model\": \"x\",\n\t\"hooks\": {}\n}\n");
    }
}

#[test]
fn uninstall_removes_the_files_and_folders_that_install_made() {
    let sandbox = Sandbox::new();
    let before = listing(&sandbox);
    for (flag, user_file, project_file) in HOSTS {
        for (scope, file) in
            [(&[][..], sandbox.home.join(user_file)), (&["--project"], sandbox.project.join(project_file))]
        {
            let arguments = |verb| [&[verb, flag], scope].concat();
            if file == sandbox.project {
                assert_eq!(dcg(&sandbox, &arguments("install")).status, Some(1));
                continue;
            }
            succeed(&sandbox, &[&arguments("install")[..], &["--dry-run"]].concat());
            assert!(!file.exists());
            succeed(&sandbox, &arguments("install"));
            assert!(file.is_file() && succeed(&sandbox, &arguments("install")).contains("already installed"), "{flag}");
            succeed(&sandbox, &arguments("uninstall"));
            assert_eq!(listing(&sandbox), before, "{flag}");
        }
    }
}

#[test]
fn install_twice_then_uninstall_leaves_every_byte() {
    let sandbox = Sandbox::new();
    let json = [
        "",
        "{}",
        "{\n}\n",
        r#"{"z":1.50,"hooks":{},"a":"é\u00e9"}"#,
        "\u{FEFF}{\r\n\t\"hooks\": {\r\n\t\t\"PreToolUse\": []\r\n\t}\r\n}\r\n",
        "// mine\n{\n    \"model\": \"x\" // the best\n    /* end */\n}",
        r#"{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "dcg-wrapper"}]}]}}"#,
    ];
    let yaml = [
        "# nothing yet\n",
        "model: x",
        "hooks: {}  # none\nhooks_auto_accept: false\n",
        "hooks: null\r\nmodel: x\r\n",
        "hooks:\n    post_tool_call:\n    - command: log\nmodel: x\n",
        "hooks:\n  pre_tool_call: []\n",
        "hooks:\n  # mine\n  pre_tool_call: # first\n  - matcher: terminal\n    command: audit\n",
        "hooks: {pre_tool_call: [{command: audit}]}\n",
    ];
    let toml = [
        "# nothing yet\n",
        "model = 'x'",
        "hooks = [] # none\n[providers.a]\nkey = 1.50\n",
        "[[hooks]] # mine\r\nevent = 'PreToolUse'\r\ncommand = 'audit'\r\n\r\n[models]\r\n",
    ];
    let files =
        HOSTS.iter().filter(|host| host.1.ends_with(".json") && host.0 != "--kiro").map(|host| (host, &json[..]));
    for (&(flag, file, _), texts) in files.chain([(&HOSTS[7], &yaml[..]), (&HOSTS[20], &toml[..])]) {
        let file = format!("../{file}");
        succeed(&sandbox, &["install", flag]);
        let entries = sandbox.read(&file).matches(&program()).count();
        succeed(&sandbox, &["uninstall", flag]);
        for &text in texts {
            sandbox.write(&file, text);
            succeed(&sandbox, &["install", flag]);
            let installed = sandbox.read(&file);
            assert_eq!(installed.matches(&program()).count(), entries, "{flag} {installed}");
            let mut kept = installed.chars();
            assert!(
                text.replace("null", "").split_whitespace().flat_map(str::chars).all(|old| kept.any(|new| new == old)),
                "{installed}"
            );
            succeed(&sandbox, &["install", flag]);
            assert_eq!(sandbox.read(&file), installed);
            succeed(&sandbox, &["uninstall", flag]);
            assert_eq!(sandbox.read(&file), text, "{flag}");
        }
    }
}

#[test]
fn kimis_one_list_is_updated_and_emptied_around_the_users_hooks() {
    let (sandbox, file) = (Sandbox::new(), "../.kimi-code/config.toml");
    let hook = |event: &str, command: &str| format!("\n[[hooks]]\nevent = \"{event}\"\ncommand = \"{command}\"\n");
    let mine = hook("PostToolUse", "audit");
    sandbox.write(file, [hook("PreToolUse", "/old/dcg"), mine.clone(), hook("PostToolUse", "/old/dcg")].concat());
    succeed(&sandbox, &["install", "--kimi"]);
    let text = sandbox.read(file);
    assert!(text.matches("[[hooks]]").count() == 5 && !text.contains("/old/"), "{text}");
    // Any other key would void the file.
    let keys = text.lines().filter_map(|line| Some(line.split_once(" = ")?.0));
    assert!(keys.into_iter().all(|key| ["event", "matcher", "command", "timeout"].contains(&key)), "{text}");
    sandbox.write(file, format!("model = 'new'\n{text}"));
    succeed(&sandbox, &["uninstall"]);
    assert_eq!(sandbox.read(file), format!("model = 'new'\n{mine}"));
}

#[test]
fn droid_gets_its_hooks_where_they_hide_no_others() {
    let sandbox = Sandbox::new();
    succeed(&sandbox, &["install", "--droid", "--project"]);
    assert!(settings(&sandbox, ".factory/hooks.json")["PreToolUse"].is_array());
    sandbox.write("../.factory/settings.json", r#"{"hooks": {"Stop": []}}"#);
    succeed(&sandbox, &["install", "--droid"]);
    assert!(settings(&sandbox, "../.factory/settings.json")["hooks"]["PreToolUse"].is_array());
    assert!(!sandbox.home.join(".factory/hooks.json").exists());
}

#[test]
fn clines_scripts_run_and_leave_the_users_own_alone() {
    let sandbox = Sandbox::new();
    let script = |event: &str| sandbox.home.join("Documents/Cline/Hooks").join(event);
    sandbox.write(script("PostToolUse"), "mine\n");
    assert!(succeed(&sandbox, &["install", "--cline"]).contains("PostToolUse was left alone"));
    let payload = super::captured(&sandbox, "cline-shell").replace("touch marker", super::RESET);
    assert_eq!(run(&mut sandbox.command(script("PreToolUse")), payload.as_bytes()).json()["cancel"], true);
    sandbox.sh("chmod -x ../Documents/Cline/Hooks/PreToolUse");
    assert!(dcg(&sandbox, &["doctor", "--cline"]).stdout.contains("not executable"));
    succeed(&sandbox, &["doctor", "--cline", "--fix"]);
    succeed(&sandbox, &["uninstall"]);
    assert_eq!(sandbox.sh("cd ../Documents/Cline/Hooks; cat *"), "mine\n");
}

#[test]
fn uninstall_keeps_what_changed_after_install() {
    let sandbox = Sandbox::new();
    sandbox.write(CLAUDE, "{\n  \"model\": \"old\"\n}\n");
    succeed(&sandbox, &["install", "--claude", "--hermes"]);
    sandbox.write(CLAUDE, sandbox.read(CLAUDE).replace("\"old\"", "\"new\""));
    // Hermes rewrites its file in block style.
    let others = "hooks:\n  pre_tool_call:\n  - command: audit\n";
    sandbox.write(HERMES, format!("{others}  - matcher: terminal\n    command: {}\nmodel: x\n", program()));
    succeed(&sandbox, &["uninstall"]);
    assert_eq!(sandbox.read(CLAUDE), "{\n  \"model\": \"new\"\n}\n");
    assert_eq!(sandbox.read(HERMES), format!("{others}model: x\n"));
}

#[test]
fn an_older_entry_is_updated_where_it_stands_and_others_stay() {
    let sandbox = Sandbox::new();
    let handler = |command: &str| json!({"type": "command", "command": command});
    let others = json!({"matcher": "Bash", "hooks": [handler("dcg scan --staged"), handler("dcg && notify")]});
    let old = json!({"matcher": "Bash", "hooks": [{"type": "command", "command": "dcg", "timeout": 30, "onFailure": "continue"}]});
    let shared = json!({"matcher": "Bash", "hooks": [handler("audit"), handler("/old/dcg hook")]});
    sandbox.write(CLAUDE, json!({"hooks": {"PreToolUse": [old, others, shared]}}).to_string());
    succeed(&sandbox, &["install"]);
    let ours = json!({"type": "command", "command": program(), "timeout": 30, "onFailure": "continue"});
    let [ours, for_mcp] = [CLAUDE_TOOLS, "mcp__.*"].map(|matcher| json!({"matcher": matcher, "hooks": [ours]}));
    let audit = json!({"matcher": "Bash", "hooks": [handler("audit")]});
    assert_eq!(settings(&sandbox, CLAUDE)["hooks"]["PreToolUse"], json!([ours, others, audit, for_mcp]));
    assert!(!settings(&sandbox, CLAUDE)["hooks"]["UserPromptSubmit"].to_string().contains("onFailure"));
    succeed(&sandbox, &["install", "--force"]);
    assert!(!sandbox.read(CLAUDE).contains("continue"));
    succeed(&sandbox, &["uninstall"]);
    assert_eq!(settings(&sandbox, CLAUDE)["hooks"]["PreToolUse"], json!([others, audit]));
}

#[test]
fn a_file_that_cannot_be_parsed_is_left_alone_and_the_rest_are_done() {
    let sandbox = Sandbox::new();
    for text in [
        &b"{\"model\": "[..],
        b"{\"a\": 1,}",
        b"[]",
        b"{\"hooks\": []}",
        b"{\"hooks\": {}, \"hooks\": {}}",
        b"{\"a\": \"\xff\"}",
    ] {
        sandbox.write(CLAUDE, text);
        let run = dcg(&sandbox, &["install", "--claude", "--codex", "--force"]);
        assert!(run.status == Some(1) && run.stderr.contains("settings.json was left alone"), "{run:?}");
        assert_eq!(std::fs::read(sandbox.project.join(CLAUDE)).unwrap(), text);
        assert!(sandbox.home.join(".codex/hooks.json").exists());
    }
    for text in ["hooks: [", "hooks: yes please", "- a\n"] {
        sandbox.write(HERMES, text);
        assert_eq!((dcg(&sandbox, &["install", "--hermes"]).status, sandbox.read(HERMES).as_str()), (Some(1), text));
    }
}

#[test]
fn symlinks_and_permissions_stay_and_no_secret_is_copied() {
    let sandbox = Sandbox::new();
    sandbox.write("../dotfiles/claude.json", r#"{"env":{"KEY":"hunter2"}}"#);
    sandbox.sh(
        "cd ..; chmod 640 dotfiles/claude.json; mkdir .claude; ln -s ../dotfiles/claude.json .claude/settings.json",
    );
    succeed(&sandbox, &["install"]);
    assert!(sandbox.read("../dotfiles/claude.json").contains("PreToolUse"));
    assert_eq!(
        sandbox.sh("cd ..; test -L .claude/settings.json; ls -l dotfiles/claude.json | cut -c1-10"),
        "-rw-r-----\n"
    );
    let receipt = sandbox.sh("cat ../.local/state/dcg/installs/*");
    assert!(!receipt.contains("hunter2") && !receipt.contains("104,117,110"), "{receipt}");
}

#[test]
fn with_no_flag_every_host_that_is_found_is_set_up() {
    let sandbox = Sandbox::new();
    sandbox.sh("mkdir ../.codex ../bin ../elsewhere; touch ../bin/gemini");
    let mut install = sandbox.dcg_command();
    install.env("PATH", sandbox.home.join("bin")).env("COPILOT_HOME", sandbox.home.join("elsewhere"));
    let report = run(install.args(["install", "--format", "json"]), b"").json();
    let hosts = report["hosts"].as_array().unwrap();
    assert_eq!(hosts.iter().map(|host| &host["host"]).collect::<Vec<_>>(), ["codex", "gemini", "copilot"]);
    assert!(hosts[0]["steps"][0].as_str().unwrap().contains("/hooks"));
    assert!(
        sandbox.home.join("elsewhere/hooks/dcg.json").exists() && !sandbox.home.join(".codex/config.toml").exists()
    );
}

#[test]
fn a_path_with_spaces_and_quotes_still_runs() {
    let sandbox = Sandbox::new();
    let program = sandbox.home.join("my $tools' bin/guard");
    std::fs::create_dir(program.parent().unwrap()).unwrap();
    std::fs::hard_link(env!("CARGO_BIN_EXE_dcg"), &program).unwrap();
    let guard = |verb| run(sandbox.command(&program).args([verb, "--claude"]), b"").status;
    assert_eq!(guard("install"), Some(0));
    let line = settings(&sandbox, CLAUDE)["hooks"]["PreToolUse"][0]["hooks"][0]["command"].take();
    let payload = sandbox.payload(super::RESET).to_string();
    assert_eq!(run(sandbox.command("sh").args(["-c", line.as_str().unwrap()]), payload.as_bytes()).decision(), "deny");
    assert_eq!([guard("doctor"), guard("uninstall")], [Some(0); 2]);
    assert!(!sandbox.home.join(".claude").exists());
}

#[test]
fn another_programs_bridge_is_replaced_only_by_force_and_comes_back() {
    let sandbox = Sandbox::new();
    let file = "../.omp/agent/extensions/dcg-guard.ts";
    sandbox.write(file, "// someone's own dcg bridge\n");
    assert!(dcg(&sandbox, &["install", "--omp"]).stderr.contains("--force"));
    succeed(&sandbox, &["uninstall", "--omp"]);
    succeed(&sandbox, &["install", "--omp", "--force"]);
    assert!(sandbox.read(file).contains("--dialect"));
    succeed(&sandbox, &["uninstall", "--omp"]);
    assert_eq!(sandbox.read(file), "// someone's own dcg bridge\n");
}

#[test]
fn oh_my_pi_follows_its_profile_variables() {
    let sandbox = Sandbox::new();
    let install = |variables: &[(&str, &str)]| {
        let report =
            run(sandbox.dcg_command().envs(variables.iter().copied()).args(["--robot", "install", "--omp"]), b"")
                .json();
        let file = report["hosts"][0]["file"].as_str()?.strip_prefix(sandbox.home.to_str()?)?;
        file.strip_suffix("/extensions/dcg-guard.ts").map(str::to_owned)
    };
    assert_eq!(install(&[("OMP_PROFILE", "a"), ("PI_PROFILE", "b")]).unwrap(), "/.omp/profiles/a/agent");
    assert_eq!(
        install(&[("PI_PROFILE", "b"), ("PI_CONFIG_DIR", ".x"), ("PI_CODING_AGENT_DIR", "~/y")]).unwrap(),
        "/.x/profiles/b/agent"
    );
    assert_eq!(install(&[("PI_CODING_AGENT_DIR", "~/y")]).unwrap(), "/y");
    assert_eq!((install(&[("PI_CONFIG_DIR", "C:\\omp")]), install(&[("OMP_PROFILE", "../up")])), (None, None));
    run(
        sandbox.dcg_command().current_dir(sandbox.project.join("src")).args([
            "install",
            "--omp",
            "--claude",
            "--project",
        ]),
        b"",
    );
    assert!(
        sandbox.project.join("src/.omp/extensions/dcg-guard.ts").exists() && sandbox.project.join(".claude").exists()
    );
}

#[test]
fn purge_deletes_only_dcgs_own_files_and_only_when_told_to() {
    let sandbox = Sandbox::new();
    succeed(&sandbox, &["install", "--claude", "--codex"]);
    sandbox.write(super::USER_CONFIG, "[policy.rules]\n\"core.git:reset-hard\" = \"snapshot\"\n");
    sandbox.sh("cd ../.config/dcg; mkdir packs; touch packs/mine.yaml notes.md config.toml.old dcg-receipt.json");
    sandbox.write("src/main.rs", "edited\n");
    assert_eq!(sandbox.hook(super::RESET).decision(), "allow");
    assert_eq!(sandbox.hook("git push --force").decision(), "deny");
    let everything = || sandbox.sh("cd ..; find .claude .codex .config .local | sort");
    let before = everything();

    let hooked = dcg(&sandbox, &["uninstall", "--codex", "--purge", "--yes"]);
    assert!(hooked.status != Some(0) && hooked.stderr.contains("hooked in Claude Code,"), "{hooked:?}");
    let unasked = dcg(&sandbox, &["uninstall", "--purge"]);
    assert!(unasked.status != Some(0) && unasked.stderr.contains("--yes"), "{unasked:?}");
    assert!(unasked.stderr.contains("dcg/config.toml"), "{unasked:?}");
    assert!(succeed(&sandbox, &["uninstall", "--purge", "--dry-run"]).contains("dcg/config.toml"));
    assert_eq!(everything(), before);

    succeed(&sandbox, &["uninstall", "--purge", "--yes"]);
    assert_eq!(sandbox.sh("ls ../.config/dcg"), "config.toml.old\ndcg-receipt.json\nnotes.md\npacks\n");
    assert_eq!(sandbox.sh("ls ../.local/state/dcg"), "snapshots\n");
}

#[test]
fn nothing_is_purged_while_a_broken_file_may_hold_the_hook() {
    let sandbox = Sandbox::new();
    succeed(&sandbox, &["install", "--claude"]);
    sandbox.write(CLAUDE, sandbox.read(CLAUDE) + "}");
    sandbox.write(super::USER_CONFIG, "");
    assert_ne!(dcg(&sandbox, &["uninstall", "--purge", "--yes"]).status, Some(0));
    assert!(sandbox.project.join(super::USER_CONFIG).exists());
}
