//! When a snapshot lets a command pass, and when it must not.

use std::time::{Duration, Instant};

use rusqlite::Connection;

use super::*;

const MODES: &str =
    "[policy.rules]\n'core.filesystem:rm-rf-general' = 'snapshot'\n'core.filesystem:rm-rf-root' = 'snapshot'\n";

impl Sandbox {
    pub fn vault(&self) -> PathBuf {
        self.home.join(".local/state/dcg/snapshots/store.db")
    }

    fn write_noise(&self, path: &str, kilobytes: usize, seed: u64) -> Vec<u8> {
        let mut noise = vec![0; kilobytes * 1024];
        fastrand::Rng::with_seed(seed).fill(&mut noise);
        self.write(path, &noise);
        noise
    }

    #[track_caller]
    fn assert_denied(&self, command: &str, why: &str) {
        let reply = self.hook(command);
        assert_eq!(reply.decision(), "deny", "{command}");
        assert!(reply.stdout.contains(why), "{command}: {}", reply.stdout);
    }
}

#[test]
fn the_default_denies_and_saves_nothing() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.hook("rm -rf src").decision(), "deny");
    assert!(!sandbox.vault().exists());
}

#[test]
fn a_snapshot_that_would_not_be_whole_denies() {
    let sandbox = Sandbox::unattended();
    sandbox.sh("mkdir app piped; echo work > app/file; mkfifo piped/pipe; echo edit >> src/main.rs; echo new > new; git branch old");
    for (command, why) in [
        ("rm -rf \"$folder\"", "not known"),
        ("rm -rf app \"$folder\"", "not known"),
        ("git checkout -- \"$file\"", "not known"),
        ("git reset --hard \"$commit\"", "not known"),
        ("ssh host rm -rf app", ""),
        ("ssh host git reset --hard", ""),
        ("mv docs app/ && rm -rf app", "moves"),
        ("mv docs fresh && rm -rf fresh", "moves"),
        ("mv docs \"$somewhere\"; rm -rf app", "moves"),
        ("mv new src/main.rs; git checkout src/main.rs", "moves"),
        ("while true; do rm -rf app; mv docs app; done", "moves"),
        ("ln -s docs link && rm -rf link/", "link"),
        ("git add -A && git reset --hard", "git add"),
        ("git stash pop && git checkout -- .", "git stash"),
        ("git stash pop && rm -rf app", "git stash"),
        ("git stash && git stash clear", "git stash"),
        ("git fetch && git reset --hard origin/main", "git fetch"),
        ("git commit -am work && git branch -D old", "git commit"),
        ("rm .gitignore && git clean -fd", "git's own files"),
        ("GIT_DIR=../other git reset --hard", ""),
        ("git --work-tree=.. reset --hard", ""),
        ("shopt -s dotglob; rm -rf app/*", "wildcard"),
        ("rm -rf piped", "pipe"),
        ("rm -rf ~/.local", ""),
        ("rm -rf app && git push --force", "core.git:force-push"),
    ] {
        sandbox.assert_denied(command, why);
    }
    sandbox.configure(MODES);
    for command in ["rm -rf ~", "rm -rf ~/*", "rm -rf /", "rm -rf ..", "rm -rf ~/.."] {
        sandbox.assert_denied(command, "");
    }
    assert_eq!(sandbox.snapshots().len(), 0);
}

#[test]
fn what_agents_chain_around_a_discard_does_not_stop_it() {
    let sandbox = Sandbox::unattended();
    sandbox
        .sh("mkdir app; echo work > app/file; echo edit >> src/main.rs; git branch old; git config alias.co checkout");
    for command in [
        "cargo test; rm -rf app && git status",
        "rm -rf app && mv docs app",
        "mv app/file . && rm -rf app",
        "cp src/main.rs main.bak; git diff; git checkout src/main.rs",
        "git reset HEAD src/main.rs && git checkout src/main.rs",
        "git diff --name-only | xargs git checkout --",
        "git co src/main.rs",
        "git checkout docs/notes.md; git checkout src/main.rs && git commit -am 'done for today'",
        "git checkout main && git pull && git branch -D old",
        "for name in app docs; do rm -rf $name; done",
        "python3 -c \"import shutil; shutil.rmtree('app')\"",
    ] {
        let reply = sandbox.hook(command);
        assert_eq!(reply.decision(), "allow", "{command}: {}", reply.stdout);
        assert_eq!(sandbox.snapshots()[0]["command"], command);
    }
}

#[test]
fn the_user_is_told_how_to_get_it_back_once_for_each_call() {
    let sandbox = Sandbox::unattended();
    assert_eq!(sandbox.dcg(&["test", "rm -rf src"]).status, Some(0));
    assert_eq!(sandbox.hook("rm -rf missing").decision(), "allow");
    assert!(!sandbox.vault().exists());
    let replies = [(); 2].map(|()| sandbox.send(&sandbox.call("rm -rf src", "one")).json());
    let [snapshot] = &sandbox.snapshots()[..] else { panic!("not one snapshot") };
    assert!(
        replies[0]["systemMessage"]
            .as_str()
            .unwrap()
            .contains(&format!("dcg undo {}", snapshot["id"].as_str().unwrap()))
    );
    assert_eq!(texts(&sandbox.records(), "allowlist_layer"), ["snapshot"; 2]);
}

#[test]
fn a_person_who_lets_it_through_gets_a_snapshot_too() {
    let sandbox = Sandbox::new();
    sandbox.succeed(&["allow-once", &sandbox.code_for("rm -rf src")]);
    sandbox.discard("rm -rf src");
    sandbox.configure("[policy.rules]\n'core.filesystem:rm-rf-general' = 'ask'");
    let mut attended = sandbox.payload("rm -rf docs");
    attended["permission_mode"] = "default".into();
    assert_eq!(sandbox.send(&attended).decision(), "ask");
    sandbox.sh("rm -rf docs");
    sandbox.succeed(&["undo"]);
    sandbox.succeed(&["undo"]);
    assert_eq!(sandbox.sh("git status --short"), "");

    sandbox.succeed(&["allow-once", &sandbox.code_for("rm -rf \"$folder\"")]);
    let unsaved = sandbox.hook("rm -rf \"$folder\"");
    assert!(unsaved.decision() == "allow" && unsaved.stdout.contains("could not save"), "{unsaved:?}");
}

#[test]
fn limits_deny_and_a_full_store_evicts_nothing_young() {
    let sandbox = Sandbox::new();
    sandbox.configure(&format!("{MODES}[snapshots]\nmax_size_mb = 1\nmax_store_mb = 2\nmax_age_days = 7"));
    sandbox.write_noise("large/file", 1100, 0);
    sandbox.assert_denied("rm -rf large", "larger than");
    for (seed, name) in [(1, "one"), (1, "same"), (2, "two"), (3, "three")] {
        sandbox.write_noise(&format!("{name}/file"), 800, seed);
    }
    for name in ["one", "same", "two"] {
        sandbox.discard(&format!("rm -rf {name}"));
    }
    sandbox.assert_denied("rm -rf three", "full");
    assert_eq!(sandbox.snapshots().len(), 3);

    let age = "UPDATE snapshots SET taken_at = taken_at - 8 * 24 * 3600 WHERE command IN ('rm -rf one', 'rm -rf two')";
    Connection::open(sandbox.vault()).unwrap().execute(age, []).unwrap();
    sandbox.discard("rm -rf three");
    assert_eq!(texts(&sandbox.snapshots(), "command"), ["rm -rf three", "rm -rf same"]);
    sandbox.write_noise("three/file", 3000, 4);
    sandbox.succeed(&["undo"]);
    sandbox.succeed(&["undo"]);
    assert_eq!(sandbox.project.join("same/file").metadata().unwrap().len(), 800 * 1024);

    for id in texts(&sandbox.snapshots(), "id") {
        sandbox.succeed(&["undo", "--forget", id]);
    }
    assert!(sandbox.vault().metadata().unwrap().len() < 100_000);
}

#[test]
fn a_store_that_stays_busy_denies_when_the_time_is_up() {
    let sandbox = Sandbox::new();
    sandbox.configure(&format!("{MODES}[snapshots]\ntimeout_ms = 200"));
    sandbox.snapshots();
    let other = Connection::open(sandbox.vault()).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    sandbox.assert_denied("rm -rf src", "No snapshot");
}

/// Whether a pass came with everything saved, and a snapshot is whole if it is there at all.
fn check_whole_or_absent(sandbox: &Sandbox, passed: bool, content: &[u8]) {
    let snapshots = sandbox.snapshots();
    assert!(!passed || snapshots.len() == 1);
    for id in texts(&snapshots, "id") {
        sandbox.succeed(&["undo", id, "--to", "../copy"]);
        assert_eq!(fs::read(sandbox.home.join("copy/app/file")).unwrap(), content);
        fs::remove_dir_all(sandbox.home.join("copy")).unwrap();
        sandbox.succeed(&["undo", "--forget", id]);
    }
}

#[test]
fn a_full_disk_never_passes_without_a_whole_snapshot() {
    let sandbox = Sandbox::unattended();
    let content = sandbox.write_noise("app/file", 300, 0);
    let passes = [0, 1, 8, 32, 128, 300, 1024].map(|kilobytes| {
        let passed = sandbox.hook_on_full_disk("rm -rf app", kilobytes).decision() == "allow";
        check_whole_or_absent(&sandbox, passed, &content);
        passed
    });
    assert_eq!(passes, [false, false, false, false, false, false, true]);
}

#[test]
fn a_killed_hook_never_passes_without_a_whole_snapshot() {
    let sandbox = Sandbox::unattended();
    let content = sandbox.write_noise("app/file", 2500, 0);
    let start = Instant::now();
    check_whole_or_absent(&sandbox, sandbox.hook("rm -rf app").decision() == "allow", &content);
    let whole_run: Duration = start.elapsed();
    fs::remove_file(sandbox.vault()).unwrap();
    for step in 0..24 {
        let mut hook = sandbox.start(&sandbox.payload("rm -rf app"));
        drop(hook.stdin.take());
        std::thread::sleep(whole_run * step / 48);
        hook.kill().unwrap();
        check_whole_or_absent(&sandbox, passes(vec![hook]) == [Some(true)], &content);
    }
}

#[test]
fn nothing_that_the_repository_configures_runs() {
    let sandbox = Sandbox::unattended();
    sandbox.sh(r#"
        git branch old; echo stashed >> src/main.rs; git stash -q; echo staged >> src/main.rs; git add -A; echo new > new
        printf '#!/bin/sh\ntouch ~/ran; cat\n' > ~/marker; chmod +x ~/marker; echo '* filter=x diff=x' > .gitattributes
        for name in reference-transaction post-index-change; do cp ~/marker .git/hooks/$name; done; touch docs/notes.md
        for key in core.fsmonitor filter.x.clean diff.x.textconv diff.external core.pager gpg.program; do git config $key ~/marker; done
    "#);
    for command in [RESET, "git clean -fd", "git branch -D old", "git stash clear"] {
        assert_eq!(sandbox.hook(command).decision(), "allow");
    }
    assert_eq!(sandbox.snapshots().len(), 4);
    assert!(!sandbox.home.join("ran").exists());
    assert!(sandbox.project.join("new").exists());
}

#[test]
fn a_home_that_is_a_repository_neither_commits_nor_cleans_the_store() {
    let sandbox = Sandbox::unattended();
    sandbox.sh("git init -q ~");
    sandbox.assert_denied("git -C ~ clean -fdx", "dcg's snapshots");
    sandbox.discard("rm -rf src");
    assert_eq!(sandbox.sh("git -C ~ status --short --untracked-files=all .local"), "");
}
