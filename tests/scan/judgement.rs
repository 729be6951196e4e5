//! The judgement that fits a file.

use crate::support::Sandbox;
use crate::{listed, report};

/// Checks the most severe finding in each text, when `wrap` has put it into a file of this name.
#[track_caller]
fn check(name: &str, wrap: fn(&str) -> String, cases: &[(&str, &[&str])]) {
    let sandbox = Sandbox::new();
    let cases = || cases.iter().flat_map(|(level, texts)| texts.iter().map(move |text| (*level, *text))).enumerate();
    for (index, (_, text)) in cases() {
        sandbox.write(format!("{index}/{name}"), wrap(text));
    }
    let found = report(&sandbox, &["--max-findings", "0"]);
    assert_eq!(found["incomplete"], serde_json::json!([]));
    let rows = listed(&found, &["file", "severity"]);
    let wrong = cases().filter_map(|(index, (expected, text))| {
        let level = ["error", "warning"].into_iter().find(|level| rows.contains(&format!("{index}/{name} {level}")));
        (level.unwrap_or("none") != expected).then(|| format!("expected {expected}, got {level:?}: {text:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn in_a_script() {
    let routine = [
        "rm -rf build dist/* src",
        "out=$(pick); rm -rf \"$out\"",
        "out=$(pick); rm -rf \"$out/cache\"",
        "out=/opt/app/cache; rm -rf \"$out\"",
        "out=${OUT:-build}; rm -rf \"$out\"",
        "work=$(mktemp -d); trap 'rm -rf \"$work\"' EXIT",
        "work=$(mktemp -d); rm -rf \"$work\"/*",
        "clean() { rm -rf \"$work\"; }; work=$(mktemp -d)",
        "cd \"$(dirname \"$0\")/..\" || exit; rm -rf build",
        "rm -rf \"$(dirname \"$0\")/out\"",
        "cd build && rm -rf *",
        "set -e; cd build; rm -rf ./*",
        "for part in $(parts); do rm -rf \"$part\"; done",
        "find . -name '*.o' -delete; rm -f *.o",
        "echo 'rm -rf /' # git reset --hard",
        "echo KEY=value > .env",
    ];
    let unknown = [
        "rm -rf \"build/$1\"",
        "rm -rf \"$1\"",
        "rm -rf \"$OUT\"",
        "rm -rf \"$OUT/cache\"",
        "rm -rf \"${OUT:?}\"/*",
        "[ -n \"$OUT\" ] || exit; rm -rf \"$OUT\"/*",
        ": \"${OUT:?}\"; rm -rf \"$OUT/\"",
        "never() { rm -rf \"$1\"; }",
    ];
    let dangerous = [
        "rm -rf /",
        "rm -rf ~",
        "rm -rf \"$OUT/\"",
        "rm -rf \"$OUT\"/*",
        "rm -rf \"$A/$B\"",
        "rm -rf ~/\"$NAME\"",
        "rm -rf \"$HOME/$NAME\"",
        "root=$(cd \"$1\" && pick); rm -rf \"$root/\"*",
        "out=\"$1/\"; rm -rf \"$out\"",
        "out=/; rm -rf \"$out\"",
        "cd \"$1\"; rm -rf *",
        "cd build\nrm -rf ./*",
        "cd src; rm -rf cache",
        "rm -rf /var/lib/app",
        "rm -rf ~/Documents",
        "rm -rf .git",
        "rm -rf .",
        "never() { git reset --hard; }",
        "if [ \"$1\" = wipe ]; then dropdb production; fi",
    ];
    check(
        "a.sh",
        |text| format!("#!/bin/bash\n{text}\n"),
        &[("none", &routine), ("warning", &unknown), ("error", &dangerous)],
    );
}

const OWN_FILES: [&str; 7] = [
    "rm -rf /var/lib/apt/lists/* /tmp/* /root/.cache",
    "sudo rm -rf /usr/share/dotnet /opt \"$AGENT_TOOLSDIRECTORY\"",
    "cd out; rm -rf * \"$OUT\"/* .git",
    "git reset --hard && git clean -fdx && git checkout -- . && git branch -D old",
    "echo \"$KEY\" > ~/.ssh/id_rsa; echo a > /etc/hosts; rm .env",
    "docker system prune -af --volumes; docker compose down -v",
    "python3 -c 'import shutil; shutil.rmtree(\"/opt/a\")'",
];
const OTHERS_DATA: [&str; 4] = [
    "git push --force origin main",
    "psql -h db.example.com -c 'DROP DATABASE app'",
    "terraform destroy -auto-approve",
    "ssh host 'rm -rf /var/lib/app'",
];

#[test]
fn in_an_image_build() {
    check("Dockerfile", |text| format!("FROM debian\nRUN {text}\n"), &[("none", &OWN_FILES), ("error", &OTHERS_DATA)]);
}

#[test]
fn in_a_ci_job() {
    let workflow =
        |text: &str| format!("jobs:\n  a:\n    env: {{FLAG: --force}}\n    steps:\n      - run: |\n          {text}\n");
    let cases: [(&str, &[&str]); 3] =
        [("none", &OWN_FILES), ("error", &OTHERS_DATA), ("error", &["git push $FLAG ${{ inputs.remote }}"])];
    check(".github/workflows/a.yml", workflow, &cases);
}

#[test]
fn in_a_makefile() {
    let cases: [(&str, &[&str]); 3] = [
        ("none", &["rm -rf $(OUT) $(OUT)/*", "$(RM) -r $(CURDIR)/out", "cd out && rm -rf *", "rm -rf $(PICKED)"]),
        ("warning", &["rm -rf $(UNSET)"]),
        ("error", &["rm -rf $(UNSET)/*", "rm -rf $(EMPTY)/", "rm -rf $(HOME)", "cd out; rm -rf *", "$(WIPE)"]),
    ];
    check(
        "Makefile",
        |text| format!("OUT = build\nEMPTY =\nPICKED := $(shell pick)\nWIPE = git clean -fdx\nclean:\n\t{text}\n"),
        &cases,
    );
}

#[test]
fn in_a_compose_service() {
    let alone = |text: &str| format!("services:\n  a:\n    command: [sh, -c, \"{text}\"]\n");
    check("compose.yml", alone, &[("none", &["rm -rf /var/lib/app"]), ("error", &["dropdb -h db app"])]);
    let mounting = |volumes: &str| format!("services:\n  a:\n    volumes: [{volumes}]\n    command: rm -rf /srv/app\n");
    let lasting = [
        "data:/srv/app",
        "/tmp/a:/a, ./data:/srv/app:rw",
        "/tmp/../srv:/srv/app",
        "'${DATA}:/srv/app'",
        "{type: volume, source: data, target: /srv/app}",
    ];
    let scratch = [
        "/tmp/a:/srv/app",
        "'${DATA:-/tmp/a}0:/srv/app'",
        "'./config:/etc/app:ro,z'",
        "{type: tmpfs, target: /srv/app}",
        "{type: bind, source: ., target: /src, read_only: true}",
    ];
    check("compose.yml", mounting, &[("error", &lasting), ("none", &scratch)]);
}

#[test]
fn a_rule_that_two_packs_hold_is_one_finding() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sh", "aws s3 rb s3://assets --force\n");
    assert_eq!(listed(&report(&sandbox, &[]), &["rule_id"]), ["cloud.aws:s3-rb"]);
}
