//! The registered hook outlives upgrades and caches, and its loss locks nobody out.

use std::fs;

use serde_json::Value;

use super::install::{HOSTS, settings, succeed};
use super::support::{Run, Sandbox, run};

const CLAUDE: &str = "../.claude/settings.json";
const COPY: &str = ".local/share/dcg/bin/dcg";

/// Puts dcg at a path below the home folder.
fn place(sandbox: &Sandbox, file: &str) {
    let file = sandbox.home.join(file);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::hard_link(env!("CARGO_BIN_EXE_dcg"), file).unwrap();
}

pub(crate) fn put_on_path(sandbox: &Sandbox) {
    place(sandbox, ".local/bin/dcg");
}

fn start(sandbox: &Sandbox, file: &str, arguments: &[&str]) -> String {
    let run = run(sandbox.command(sandbox.home.join(file)).args(arguments), b"");
    assert_eq!(run.status, Some(0), "{run:?}");
    run.stdout
}

/// The first command that is registered for the event.
fn line(sandbox: &Sandbox, file: &str, event: &str) -> String {
    let item = settings(sandbox, file)["hooks"][event][0].take();
    [&item["hooks"][0]["command"], &item["bash"]].into_iter().find_map(Value::as_str).unwrap().to_owned()
}

/// Sends a destructive command's text to a registered line, with no dcg on `PATH` but the sandbox's.
fn fire(sandbox: &Sandbox, line: &str) -> Run {
    let mut shell = sandbox.command("/bin/sh");
    shell.env("PATH", sandbox.home.join(".local/bin")).args(["-c", line]);
    run(&mut shell, sandbox.payload(super::RESET).to_string().as_bytes())
}

#[test]
fn each_installer_gets_a_path_that_lasts() {
    let version = env!("CARGO_PKG_VERSION");
    // Where the binary is, what else its installer makes, and what the hook must name if not that.
    #[rustfmt::skip]
    let layouts = [
        (".cargo/bin/dcg", "", ""),
        (".local/bin/dcg", "", ""),
        (".local/share/uv/tools/dcg-cli/bin/dcg", "cd .local/share/uv/tools/dcg-cli; touch CACHEDIR.TAG pyvenv.cfg", ""),
        (".local/share/pipx/venvs/dcg-cli/bin/dcg", "", ""),
        (".nvm/versions/node/v22.1.0/lib/node_modules/dcg-cli/node_modules/dcg-cli-linux-x64/bin/dcg", "", ""),
        ("brew/Cellar/dcg/VERSION_1/bin/dcg", "mkdir brew/opt; ln -s ../Cellar/dcg/VERSION_1 brew/opt/dcg", "brew/opt/dcg/bin/dcg"),
        ("mise/installs/dcg/VERSION/dcg", "ln -s VERSION mise/installs/dcg/latest", "mise/installs/dcg/latest/dcg"),
        ("store/abc-dcg-VERSION/bin/dcg", "mkdir -p .local/bin; ln -s ~/store/abc-dcg-VERSION/bin/dcg .local/bin", ".local/bin/dcg"),
        (".cache/uv/archive-v0/Xy/bin/dcg", "", COPY),
        ("moved/archive-v0/Xy/bin/dcg", "touch moved/CACHEDIR.TAG", COPY),
        ("Library/Caches/pipx/ab/bin/dcg", "mkdir -p .local/bin; ln -s ~/Library/Caches/pipx/ab/bin/dcg .local/bin", COPY),
        (".npm/_npx/ab/node_modules/dcg-cli-linux-x64/bin/dcg", "", COPY),
        ("pnpm/global/5/.pnpm/dcg-cli-linux-x64@VERSION/node_modules/dcg-cli-linux-x64/bin/dcg", "", COPY),
        ("project/node_modules/dcg-cli-linux-x64/bin/dcg", "", COPY),
        ("project/.venv/bin/dcg", "", COPY),
    ];
    for (file, script, expected) in layouts {
        let (sandbox, file) = (Sandbox::new(), file.replace("VERSION", version));
        place(&sandbox, &file);
        sandbox.sh(&format!("cd ..\n{}", script.replace("VERSION", version)));
        start(&sandbox, &file, &["install", "--claude"]);
        let line = line(&sandbox, CLAUDE, "PreToolUse");
        let named = sandbox.home.join(if expected.is_empty() { &file } else { expected });
        assert_eq!(shlex::split(&line).unwrap(), [named.to_str().unwrap()], "{file}");
        if expected == COPY {
            fs::remove_file(sandbox.home.join(&file)).unwrap();
        }
        assert_eq!(fire(&sandbox, &line).decision(), "deny", "{file}");
    }
}

#[test]
fn the_copy_is_renewed_and_purged() {
    let (sandbox, cached) = (Sandbox::new(), ".cache/uv/a/bin/dcg");
    place(&sandbox, cached);
    start(&sandbox, cached, &["install", "--claude", "--dry-run"]);
    assert!(!sandbox.home.join(COPY).exists());
    assert!(start(&sandbox, cached, &["install", "--claude"]).contains(COPY));
    sandbox.sh(&format!("echo older >> ~/{COPY}"));
    assert!(start(&sandbox, cached, &["doctor", "--claude"]).contains("not this version"));
    assert!(start(&sandbox, cached, &["install", "--claude"]).contains("updated in"));
    sandbox.sh(&format!("cmp ~/{COPY} ~/{cached}"));
    assert!(start(&sandbox, COPY, &["install", "--claude"]).contains("already installed"));
    start(&sandbox, cached, &["uninstall", "--purge", "--yes"]);
    assert!(!sandbox.home.join(".local/share/dcg").exists());
}

#[test]
fn once_dcg_is_removed_only_calls_fail_and_the_user_hears_what_to_delete() {
    let sandbox = Sandbox::new();
    place(&sandbox, "bin/dcg");
    start(&sandbox, "bin/dcg", &["install", "--claude", "--codex", "--gemini", "--copilot"]);
    fs::remove_file(sandbox.home.join("bin/dcg")).unwrap();
    for (file, prompt, before, key) in [
        (".claude/settings.json", "UserPromptSubmit", "PreToolUse", "systemMessage"),
        (".codex/hooks.json", "UserPromptSubmit", "PreToolUse", "systemMessage"),
        (".gemini/settings.json", "BeforeAgent", "BeforeTool", "systemMessage"),
        (".copilot/hooks/dcg.json", "userPromptSubmitted", "preToolUse", "message"),
    ] {
        let fired = |event| fire(&sandbox, &line(&sandbox, &format!("../{file}"), event));
        let told = fired(prompt);
        assert_eq!((told.status, fired(before).status), (Some(0), Some(127)));
        assert!(told.json()[key].as_str().unwrap().ends_with(sandbox.home.join(file).to_str().unwrap()));
    }
}

#[test]
fn a_projects_files_suit_any_clone_with_or_without_dcg() {
    let sandbox = Sandbox::new();
    for (flag, _, file) in HOSTS.iter().filter(|host| !host.2.is_empty()) {
        succeed(&sandbox, &["install", "--project", flag]);
        let text = sandbox.read(file);
        assert!(!text.contains(env!("CARGO_BIN_EXE_dcg")) && !text.contains(sandbox.home.to_str().unwrap()), "{file}");
        assert!(!["onFailure", "on_failure", "fail_mode"].iter().any(|key| text.contains(key)), "{file}");
        sandbox.write(file, text.replace('\n', "\r\n"));
        assert!(succeed(&sandbox, &["install", "--project", flag]).contains("already installed"), "{file}");
    }
    let copilot = settings(&sandbox, ".github/hooks/dcg.json")["hooks"]["preToolUse"][0].take();
    assert_eq!(copilot["bash"], copilot["powershell"]);
    // These two hosts would block every call on a failure.
    let lines =
        [line(&sandbox, ".github/hooks/dcg.json", "preToolUse"), line(&sandbox, ".gemini/settings.json", "BeforeTool")];
    assert!(lines.iter().all(|line| fire(&sandbox, line).decision() == "allow"));
    put_on_path(&sandbox);
    assert!(lines.iter().all(|line| fire(&sandbox, line).decision() == "deny"));
    assert_eq!(sandbox.dcg(&["doctor", "--claude", "--copilot", "--pi", "--cursor"]).status, Some(0));
}
