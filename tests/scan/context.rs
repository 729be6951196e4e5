//! What one file's result owes to the others, and what it must not owe to the checkout's place.

use serde_json::json;

use crate::support::{Sandbox, run};
use crate::{FORCE_PUSH, listed, report};

const WIPE: &str = "#!/bin/sh\nrm -rf /boot\n";
const EMPTY_OUT: &str = "rm -rf \"$OUT\"/*\n";

/// The files that have errors, in a project with these files.
#[track_caller]
fn failing(files: &[(&str, &str)], arguments: &[&str]) -> Vec<String> {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    let found = report(&sandbox, arguments);
    assert_eq!(found["incomplete"], json!([]));
    listed(&found, &["severity", "file"])
        .iter()
        .filter_map(|row| Some(row.strip_prefix("error ")?.to_owned()))
        .collect()
}

fn workflow(runner: &str, command: &str) -> String {
    format!("jobs:\n  a:\n    runs-on: {runner}\n    steps:\n      - run: {command}\n")
}

#[test]
fn a_script_runs_where_all_its_callers_do() {
    let (hosted, own) = (workflow("ubuntu-latest", "bash tools/wipe.sh"), workflow("[self-hosted]", "./tools/wipe.sh"));
    let image = ("Dockerfile", "FROM a\nCOPY tools/wipe.sh /tmp/step\nRUN /tmp/step\n");
    let throwaway: [&[(&str, &str)]; 7] = [
        &[("Dockerfile", "FROM a\nCOPY tools /steps\nRUN with-compiler /steps/wipe.sh\n")],
        &[("Dockerfile", "FROM {{ base }}\n{% if wipes %}\nRUN tools/wipe.sh\n{% endif %}\n")],
        &[image],
        &[("Dockerfile", "FROM a\nCOPY tools /steps\nRUN for step in /steps/*.sh; do sh \"$step\"; done\n")],
        &[("Dockerfile", "FROM a\nRUN --mount=type=bind,source=tools,target=/mnt /mnt/wipe.sh\n")],
        &[(".github/workflows/a.yml", &hosted)],
        &[(".gitlab-ci.yml", "a: {script: ./ci.sh}\n"), ("ci.sh", "\"$(dirname \"$0\")/tools/wipe.sh\"\n")],
    ];
    let lasting: [&[(&str, &str)]; 4] = [
        &[image, ("Makefile", "a:\n\ttools/wipe.sh\n")],
        &[image, ("by-hand.sh", ". tools/wipe.sh\n")],
        &[(".github/workflows/a.yml", &own)],
        &[("Dockerfile", "FROM a\nRUN curl -o /tmp/wipe.sh example.com && sh /tmp/wipe.sh\n")],
    ];
    for (expected, projects) in [(0, &throwaway[..]), (1, &lasting[..])] {
        for callers in projects {
            let files = [callers, &[("tools/wipe.sh", WIPE)][..]].concat();
            // A scan of the one file asks the others too.
            assert_eq!(
                [&[][..], &["tools/wipe.sh"]].map(|paths| failing(&files, paths).len()),
                [expected; 2],
                "{callers:?}"
            );
        }
    }
}

#[test]
fn what_belongs_to_tests_fails_no_scan() {
    let removal = "#!/bin/sh\nkubectl delete namespace shop\n";
    let files = [("bin/test-cleanup", removal), ("testdata/broken.sh", "if then\n"), ("bin/cleanup", removal)];
    assert_eq!(failing(&files, &[]), ["bin/cleanup"]);
}

#[test]
fn a_files_name_says_what_it_looks_after() {
    let files = [
        ("ci/check.sh", "git clean -dfx\n"),
        ("check.sh", "git clean -fdx\n"),
        ("veeam/verify.sh", "rm -rf /var/lib/veeam/*\n"),
        ("verify.sh", "rm -rf /var/lib/veeam\n"),
        ("install-os.sh", "dd if=os.bin of=/dev/vda\necho x > /etc/fstab\n"),
        ("image.sh", "parted -s /dev/nbd0 mklabel gpt\ndd if=boot.bin of=/dev/loop0\n"),
        ("Makefile", "PLUGINS = /var/lib/app/plugins\ncopy:\n\trm -rf $(PLUGINS)/*\n"),
        (
            "a.mk",
            "distclean:\n\tgit clean -fxd\nB = $(notdir $(wildcard b/*))\nun:\n\tfor f in $(B); do rm -f /usr/bin/$$f; done\n",
        ),
        ("switch.sh", "o=(); [ -n \"$1\" ] && o+=(--force)\ngit checkout \"${o[@]}\" main\n"),
        ("release.sh", "ns=${1:-pulsar}\nkubectl delete namespace \"$ns\"\n"),
        ("bench.sh", "kubectl apply -f disk.yaml\nkubectl delete pvc block\n"),
        ("tap.mk", "A = 1\nif TESTS\nclean:\n\trm -rf $(OUT)/*\nelse\nB = 1\nendif\n"),
    ];
    assert_eq!(failing(&files, &[]), ["check.sh", "tap.mk", "verify.sh"]);
}

#[test]
fn variables_come_from_sourced_files_callers_and_includes() {
    let sourcing = format!(". \"$(dirname \"$0\")/lib/config.sh\"\n{EMPTY_OUT}");
    let bats = format!("load helper\n@test a {{\n{EMPTY_OUT}}}\n");
    let job = "jobs:\n  a:\n    runs-on: self-hosted\n    env: {OUT: build}\n    steps: [{run: ./a.sh}]\n";
    let given: [&[(&str, &str)]; 7] = [
        &[("a.sh", &sourcing), ("lib/config.sh", "OUT=build\n")],
        &[("a.sh", EMPTY_OUT), ("main.sh", "OUT=build\n. ./a.sh\n")],
        &[("a.sh", EMPTY_OUT), ("main.sh", "OUT=build ./a.sh\n")],
        &[("a.sh", EMPTY_OUT), (".github/workflows/a.yml", job)],
        &[("t/a.bats", &bats), ("t/helper.bash", "setup() { OUT=build; }\n")],
        &[("clean.mk", "clean:\n\trm -rf $(OUT)/*\n"), ("Makefile", "OUT = build\ninclude clean.mk\n")],
        &[
            (".gitlab-ci.yml", "include: /ci/*.yml\nvariables: {OUT: build}\n"),
            ("ci/a.yml", "a: {tags: [own], script: 'rm -rf $OUT/*'}\n"),
        ],
    ];
    given.iter().for_each(|files| assert_eq!(failing(files, &[]), [""; 0], "{files:?}"));
    let wrong: [&[(&str, &str)]; 5] = [
        &[("a.sh", &sourcing), ("lib/config.sh", "OTHER=build\n")],
        &[("a.sh", &sourcing), ("lib/config.sh", "OUT=/usr\n")],
        &[("a.sh", EMPTY_OUT), ("main.sh", "OUT=build\n./a.sh\n")],
        &[("a.sh", EMPTY_OUT), ("main.sh", "OUT=build ./a.sh\n"), ("other.sh", "./a.sh\n")],
        &[
            ("ci/a.yml", "a: {script: 'git push $FLAG'}\n"),
            (".gitlab-ci.yml", "include: [{local: ci/a.yml}]\nvariables: {FLAG: -f}\n"),
        ],
    ];
    wrong.iter().for_each(|files| assert_eq!(failing(files, &[]), [files[0].0], "{files:?}"));
}

#[test]
fn where_the_checkout_lies_changes_no_result() {
    let sandbox = Sandbox::new();
    let temp = tempfile::tempdir().unwrap();
    let script = "#!/bin/sh\nrm -rf ../..\ngit reset --hard\nrm -rf build\ncd out\nrm -rf *\n";
    let folders = [sandbox.home.join("a"), sandbox.home.join(".cache/.circleci/node_modules/a"), temp.path().join("a")];
    let reports = folders.map(|folder| {
        sandbox.write(folder.join("a.sh"), script);
        sandbox.sh(&format!("git init -q '{}'", folder.display()));
        sandbox.write(folder.join("config.yml"), "- run: git push -f\n");
        run(sandbox.dcg_command().current_dir(folder).args(["scan", "--format", "json"]), b"").json()
    });
    assert_eq!(listed(&reports[0], &["line", "severity"]), ["2 error", "3 error", "6 error"]);
    assert!(reports.iter().all(|report| *report == reports[0]));
}

#[test]
fn an_exception_for_a_folder_still_holds_there() {
    let entry = "[[allow]]\nrule = \"core.git:force-push\"\nreason = \"generated\"\npaths = [\"site\"]\n";
    let makefiles = [format!("a:\n\t{FORCE_PUSH}"), format!("b:\n\t{FORCE_PUSH}")];
    let files = [(".dcg/allowlist.toml", entry), ("site/Makefile", &makefiles[0]), ("Makefile", &makefiles[1])];
    assert_eq!(failing(&files, &[]), ["Makefile"]);
}

#[test]
fn a_broken_pack_makes_the_scan_incomplete() {
    let sandbox = Sandbox::new();
    sandbox.write(".dcg.toml", "[packs]\ncustom_paths = [\".dcg/packs/*.yaml\"]\n");
    let rule = "{name: wipe, match: {program: shipit}, severity: critcal, reason: Wipes it.}";
    sandbox.write(".dcg/packs/a.yaml", format!("schema_version: 2\nid: team.shipit\nname: Shipit\nrules: [{rule}]\n"));
    assert_eq!(sandbox.dcg(&["scan"]).status, Some(2));
    assert_eq!(report(&sandbox, &[])["incomplete"][0]["file"], ".dcg/packs/a.yaml");
}

#[test]
fn a_malformed_or_oversized_file_of_any_format_is_named_and_the_rest_is_scanned() {
    let malformed = [
        (".devcontainer/devcontainer.json", "{\"postCreateCommand\": "),
        (".gitlab-ci/jobs.yml", "a: {script: [\n"),
        ("Jenkinsfile", "node { sh 'a'\n"),
        ("Taskfile.yml", "tasks: {a: [\n"),
        ("a.bats", "@test \"a {\n"),
        ("a.zsh", "echo 'a\n"),
        ("app/project.json", "{\"targets\": {\n"),
        ("justfile", "a:\n  echo {{ 'b\n"),
        ("mise.toml", "[tasks.a\n"),
        ("pod.yaml", "apiVersion: v1\nkind: Pod\nspec: {containers: [\n"),
        ("roles/a/tasks/main.yml", "- shell: [\n"),
    ];
    let sandbox = Sandbox::new();
    sandbox.write(".gitlab-ci.yml", "include: .gitlab-ci/jobs.yml\n");
    sandbox.write("push.sh", FORCE_PUSH);
    for (padding, reason) in [(0, ""), (2000, "larger than")] {
        malformed.iter().for_each(|(name, text)| sandbox.write(name, format!("{text}{}", "\n".repeat(padding))));
        let found = report(&sandbox, &["--max-file-size", "1000"]);
        let gaps = found["incomplete"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|gap| gap["reason"].as_str().unwrap().starts_with(reason));
        assert_eq!(gaps.map(|gap| gap["file"].as_str().unwrap()).collect::<Vec<_>>(), malformed.map(|(name, _)| name));
        assert_eq!(listed(&found, &["file"]), ["push.sh"]);
    }
}

#[test]
fn a_file_that_calls_another_scripts_function_has_its_variables_and_folder() {
    let host = ("main.sh", "say() { echo \"$1\"; }\n. \"$(pick)\"\n");
    let module = format!("say start\n{EMPTY_OUT}git reset --hard\n");
    assert_eq!(failing(&[host, ("module.sh", &module), ("alone.sh", EMPTY_OUT)], &[]), ["alone.sh"]);
    assert_eq!(failing(&[("module.sh", &module)], &[]), ["module.sh"; 2]);
}

#[test]
fn what_need_not_parse_leaves_a_scan_complete() {
    let files = [
        ("tests/bad/Dockerfile", "BOGUS a\n"),
        ("templates/env.sh", "<% if set?(:a) %>\nif <%= @a %>\n"),
        ("fix.dpatch", "#! /bin/sh /usr/share/dpatch/dpatch-run\n+  if (a) {\n"),
        ("utils.py", "#!/usr/bin/env bash\ndef main():\n"),
        ("pages.mk", "a:\n\ttrue\n\x0c\n# The next page\n"),
        ("boot.cmd", "# U-Boot\nfor overlay in ${overlays}; do\n  load\ndone\n"),
    ];
    assert_eq!(failing(&files, &[]), [""; 0]);
}

#[test]
fn a_variable_of_an_image_counts_as_exported() {
    let image = ("Dockerfile", "FROM debian\nENV OUT=/var/lib/app\nRUN true\n");
    assert_eq!(failing(&[image, ("clear.sh", EMPTY_OUT)], &[]), [""; 0]);
}
