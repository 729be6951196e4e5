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
    let mut rows = listed(&found, &["file", "severity"]);
    for finding in found["findings"].as_array().unwrap() {
        let others = finding["also_at"].as_array().into_iter().flatten();
        rows.extend(
            others
                .map(|other| format!("{} {}", other["file"].as_str().unwrap(), finding["severity"].as_str().unwrap())),
        );
    }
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
        "rm -r \"/home/$ACCOUNT/.pydistutils.cfg\"",
        "while read -r file; do rm -f \"$file\"; done < <(find \"$OUT\" -type f)",
        "removeUser() { userdel -r app; }",
        "for csr in $(pick); do kubectl get csr \"$csr\" | base64 -d > \"$csr\"; done",
        "dir=out_$(echo 1 2 | tr ' ' _); cat $dir/list > $dir/copy",
        "for old in $(ls /opt | grep boost); do rm -rf /opt/$old; done",
        "user=$1; validate_name \"$user\"; rm -rf \"/home/$user/backup/\" \"$user\"/*",
        "rm -Rf /var/run/* /run/*",
        "dir=; log=$(mktemp); rm -rf \"$dir\" \"$log\"; rm -rf \"$dir\" /tmp/log",
        "dir=; cd \"$1\"; rm -rf \"$dir\"",
        "rm -rf \"/var/lib/app/node@$(pick)\" /srv/app-$VERSION/",
        "if ready; then dropdb \"$DATABASE\"; fi",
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
        "rm -rf \"build/$1\" \"$1\" \"$OUT\" \"$OUT/cache\" $OUT/v0.1.2 \"$OUT\"/*.log",
        "rm -rf \"${OUT:?}\"/*",
        "set -u; rm -rf \"$OUT\"/*",
        "[ -n \"$OUT\" ] || exit; rm -rf \"$OUT\"/*",
        ": \"${OUT:?}\"; rm -rf \"$OUT/\"",
        "never() { rm -rf \"$1\"; }",
        "declare -A c; c[PREFIX]=/usr; c[OUT]=build; c[NOTE]=; rm -rf \"${c[OUT]}\"/* \"${c[OTHER]}\"/*",
        "cd out; touch test && sign test && rm -rf test",
        "mv ~/.gnupg ~/.gnupg.old; gpg --import key; rm -rf ~/.gnupg",
        "rm -rf /var/lib/yum/history",
        "cd src; rm -rf cache",
        "find \"$OUT\" -delete; find \"${@:-.}\" -name .mypy_cache -exec rm -r {} +",
        "find /var/lib/app -mtime +7 -delete",
        "rm -rf /.gitkeep ~/.tool /opt/tool /usr/local/go; echo stable > /etc/tool/channel",
        "uninstall() { rm -rf /var/lib/app; userdel -r app; }",
        "rm -rf /srv/app; git clone example.com/app /srv/app",
        "git clone example.com/a a; cd a || exit; git reset --hard; rm -rf .git",
        "git -C \"$INSTALLED\" reset --hard; cd ~/.tool && git clean -fd",
        "read -rp 'Discard all? [y/N] ' ok; git reset --hard",
        "echo \"Discard all in $PWD? [y/N]\"; read -r ok; git reset --hard",
        "state=/var/lib/app; rm -rf \"$state\"/*; rm /var/www/acme/*",
        "root=$(pick); name=$(pick); rm -rf \"$root/$name\"",
        "kind create cluster; kubectl delete namespace shop",
        "chown -R app \"$OUT\" \"$OUT/bin\"; mv \"$OUT\"/*.log old; cd \"${OUT:?}\" && rm -rf *",
        "parted --script \"$IMAGE\" mklabel msdos",
        "ln -s null /dev/root",
        "copy=$(mktemp); grep -v tool ~/.bashrc > \"$copy\"; cat \"$copy\" > ~/.bashrc",
        "git diff --quiet || exit; git reset --hard",
        "git clean -xdf .cache dist node_modules; git checkout -- go.sum; git branch -D old",
        "git checkout -b bot; git push -f origin bot; git push -f origin gh-pages",
        "docker volume create \"$name\"; docker volume rm \"$name\"",
        "kubectl create namespace shop; kubectl delete namespace shop",
        "dropdb \"$1\"; kubectl delete namespace e2e; docker compose down -v",
    ];
    let doubtful = [
        "rm -rf /opt/app/$NAME",
        "root=$(pick); rm -rf \"$root/bin\"",
        "git push -f origin \"$BRANCH\"",
        "dropdb \"$DATABASE\"",
        "dropdb shop; createdb shop",
        "cd \"$OUT\" && rm -rf *",
        "if ready; then OUT=/opt/app; fi; rm -rf \"$OUT/bin\"",
        "sqlite3 \"$STATE\" 'DROP TABLE items'",
        "uninstall() { rm -rf /var/lib/postgresql; }",
        "git push || git push --force",
        "kubectl delete namespace shop --ignore-not-found",
        "kubectl delete namespace shop || true",
        "mysql -e 'DROP DATABASE IF EXISTS shop;\nCREATE DATABASE shop'",
        "mysql -e 'DELETE FROM servers'; mysql -e \"INSERT INTO servers VALUES ('a')\"",
        "one() { ls; }; two() { ls; }; reset() { docker volume rm pgdata; }",
        "rm -rf \"/srv/app/$NETWORK/$CHAIN\"",
        "if [ \"$1\" = renew ]; then rm -rf /root/.ssh; fi",
        "tools=/home/builder; rm -rf $tools",
        "rm -f $(find /etc | grep wazuh)",
        "rm -rf /var/lib/restore; etcdutl restore --data-dir=/var/lib/restore",
        "provision() { curl -XDELETE localhost:9200/alerts; }",
        "userdel plex; rm -rf /home/plex",
        "chown -R plex:plex /home/plex",
        "undeploy() { kubectl delete namespace shop; }",
        "homes=/home; rm -rf $homes/${1:?}",
        "if [ -d \"$1/.git\" ]; then cd \"$1\"; git reset --hard; fi",
        "forget() { rm -r /srv/jail/$1/; }",
        "crontab -u app - <<< '@daily update'",
        "./in-cluster.sh psql -c 'delete from orders'",
        "if ready; then NOTE=/run/note; fi; rm -f \"$NOTE\".*",
        "clean_cache() {\n  docker volume rm app-pkg\n}",
        "git push --force origin release",
        "# shellcheck disable=SC2115\nrm -rf \"$OUT\"/*",
        "# shellcheck disable=SC2164\ncd build\nrm -rf ./*",
        "if ! mounted; then rm -fr /boot; ln -s \"$NEW/boot\" /boot; fi",
        "if (( FORCE )); then git push --force origin master; fi",
        "[ \"$1\" = --fresh ] && git clean -fdx",
        "down() { terraform destroy; }; case $1 in down) down;; esac",
    ];
    let dangerous = [
        "rm -r -f \"$OUT\"/*",
        "rm -f \"$OUT\"/*",
        "rm -rf $OUT/v*",
        "rm -rf \"$PREFIX/usr\"",
        "rm -rf \"$PREFIX\"*",
        "rm -rf /var/www/$SITE/*",
        "find $LOGS -mtime +10 -delete",
        "find \"$LOGS/\" -delete",
        "git checkout main; git push -f",
        "if ready; then OUT=build; fi; rm -rf \"$OUT\"/*",
        "cd \"$(git rev-parse --show-toplevel)\" && git clean -fdx",
        "sort names > names",
        "dd if=image of=/dev/sda",
        "cd $OUT && rm -rf *",
        "sudo chown -R app \"$OUT/\"",
        "mv \"$OUT\"/* old",
        "aws s3 rm \"s3://assets/$VERSION\" --recursive",
        "docker volume rm pgdata",
        "docker compose -f compose.prod.yml down -v",
        "uninstall() { rm -rf ~/.config; }",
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
        "cd out; rm -rf src",
        "rm -rf /var/lib/app",
        "rm -rf ~/Documents",
        "rm -rf .git",
        "rm -rf .",
        "never() { git reset --hard; }",
        "# shellcheck disable=SC2086\nrm -rf $OUT/*",
        "# shellcheck disable=SC2115\nls\nrm -rf \"$OUT\"/*",
        "rm -rf /home/plex",
        "all=/opt/*; rm -rf $all",
        "undeploy() { kubectl delete namespace production; }",
        "while read -r file; do rm -f \"$file\"; done < <(find \"$@\" -type f)",
        ". /etc/app.conf; rm -rf \"$OUT\"/*",
        "git fetch && git reset --hard origin/main",
        "main() { git reset --hard; }; if [ \"$0\" = \"$BASH_SOURCE\" ]; then main; fi",
        "if ready; then git reset --hard; fi; git reset --hard",
        "if [ -d /usr/local ]; then rm -rf /usr/local; fi",
        "if ready; then rm -rf \"$OUT\"/*; fi",
        "if [ \"$1\" = wipe ]; then dropdb production; fi",
    ];
    check(
        "a.sh",
        |text| format!("#!/bin/bash\n{text}\n"),
        &[("none", &routine), ("warning", &doubtful), ("error", &dangerous)],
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
        ("none", &["rm -rf $(UNSET)", "test -n \"$(UNSET)\"\n\trm -rf $(UNSET)/*", "$(if $(UNSET),rm -rf $(UNSET)/*)"]),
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

#[test]
fn on_a_machine_that_lasts() {
    let cases: [(&str, &[&str]); 2] = [
        ("none", &["rm -rf build/*", "git clean -fdx"]),
        ("error", &["docker volume rm pgdata", "rm -rf $OUT/*", "rm -rf /var/lib/postgresql"]),
    ];
    let job = |text: &str| format!("jobs:\n  a:\n    runs-on: [self-hosted]\n    steps:\n      - run: {text}\n");
    let ssh = |text: &str| {
        format!("jobs:\n  a:\n    steps:\n      - uses: a/ssh-action@v1\n        with:\n          script: {text}\n")
    };
    let pod = |text: &str| {
        let container = format!("{{command: [sh, -c, '{text}'], volumeMounts: [{{name: data}}]}}");
        format!(
            "apiVersion: v1\nkind: Pod\nspec: {{containers: [{container}], volumes: [{{name: data, hostPath: {{}}}}]}}\n"
        )
    };
    check(".github/workflows/a.yml", job, &cases);
    check(".github/workflows/a.yml", ssh, &cases);
    check("pod.yaml", pod, &cases);
    check("Jenkinsfile", |text| format!("node {{ sh '{text}' }}\n"), &cases);
    check("site.yml", |text| format!("- hosts: all\n  tasks:\n    - shell: {text}\n"), &cases);
    let in_a_container = |text: &str| format!("pipeline {{ agent {{ docker 'a' }}\n steps {{ sh '{text}' }} }}\n");
    check("Jenkinsfile", in_a_container, &[("none", cases[1].1)]);
}

#[test]
fn in_a_folder_of_tests() {
    let cases: [(&str, &[&str]); 2] = [
        (
            "none",
            &[
                "dropdb shop",
                "dd of=/dev/sdb",
                "git reset --hard",
                "rm -rf /var/lib/app",
                "kubectl delete namespace shop",
            ],
        ),
        ("error", &["rm -rf \"$OUT\"/*", "dropdb production", "git push -f origin main"]),
    ];
    check("tests/a.bats", |text| format!("@test a {{\n  run {text}\n}}\n"), &cases);
}

#[test]
fn a_job_may_remove_what_an_earlier_step_made() {
    let steps =
        |text: &str| format!("jobs:\n  a:\n    steps:\n      - run: {}\n", text.replace("; ", "\n      - run: "));
    let own =
        ["tofu apply -auto-approve; tofu destroy -auto-approve", "kubectl create ns shop; kubectl delete ns shop"];
    let others = ["tofu plan; tofu destroy -auto-approve", "kubectl create ns other; kubectl delete ns shop"];
    check(".github/workflows/a.yml", steps, &[("warning", &own), ("error", &others)]);
}

#[test]
fn in_windows_scripts() {
    let routine = [
        r"Remove-Item -Recurse build",
        r#"if (-not $env:OUT) { throw 'empty' }; Remove-Item -Recurse "$env:OUT\*""#,
        ". ./lib.ps1\nRemove-Item -Recurse \"$out/*\"",
        r#"if ($OUT) { Remove-Item -Recurse "$OUT\*" }"#,
    ];
    let dangerous = [
        r#"Remove-Item -Recurse "$env:OUT\*""#,
        r"Remove-Item -Recurse $env:USERPROFILE",
        r"Remove-Item -Recurse C:\Windows",
    ];
    check("a.ps1", |text| format!("{text}\n"), &[("none", &routine), ("error", &dangerous)]);
    let routine = ["rd /s /q build", r#"if not "%OUT%"=="" rd /s /q "%OUT%\""#];
    check(
        "a.bat",
        |text| format!("{text}\n"),
        &[("none", &routine), ("error", &[r#"rd /s /q "%OUT%\""#, r"del /s /q %OUT%\*"])],
    );
}
